from tests.browser.conftest import address


def test_a_mark_opens_its_sentences_and_then_the_speech(dashboard):
    page = dashboard.open("hedges", fit="sotu_modern")
    before = dashboard.findings()[0]
    assert "no evidence of lying" in page.inner_text("body")
    dashboard.click_mark("map", 2)
    speaker = address(page)["group"]
    assert f"{speaker} used" in dashboard.findings()[0] != before

    dashboard.click_mark("top_authority")
    term = address(page)["marker"].removeprefix("authority:")
    assert page.locator(".ps-quote mark").first.inner_text().lower() == term
    page.get_by_text("Read in the speech").first.click()
    page.locator(".ps-focus").first.wait_for()
    assert "authority markers in" in dashboard.findings()[0]
    assert term in page.locator('.ps-speech mark[title="Authority marker"]').all_inner_texts()


def test_trend_and_departure_marks_open_their_speeches(dashboard):
    page = dashboard.open("hedges", fit="sotu_modern")
    dashboard.click_mark("trend")
    assert "speech" in address(page)
    page.get_by_text("This speech has").wait_for()
    dashboard.click_mark("departures", 3)
    assert "departure" in address(page)
