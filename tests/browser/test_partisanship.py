import re

from polispeech.paths import SAMPLES


def test_the_series_leads_with_its_placebo_and_the_classroom_switch_adds_the_naive_one(dashboard):
    page = dashboard.open("partisanship", fit="canada")
    assert "became easier to tell apart" in dashboard.findings()[0]
    legend = page.locator(".st-key-series .legendtext")
    legend.first.wait_for()
    assert legend.all_text_contents() == ["Real labels", "Shuffled labels"]
    page.get_by_text("Classroom: add the naive estimate").click()
    legend.get_by_text("Naive, shuffled").wait_for()
    dashboard.settle()
    assert "classroom=on" in page.url
    dashboard.click_mark("series")
    assert dashboard.findings()[0].startswith("In 2006")


def test_a_phrase_opens_its_sentences_and_then_its_speech(dashboard):
    page = dashboard.open("phrases", fit="sotu", q="middle class")
    assert "may be chance" in dashboard.findings()[0]
    assert "class" in page.locator(".ps-quote mark").first.inner_text().lower()
    page.get_by_role("link", name="Read in the speech").first.click()
    page.locator(".ps-focus").first.wait_for()
    dashboard.settle()
    assert "lean" in dashboard.findings()[0]


def test_uploaded_counts_are_fitted_and_show_their_own_groups_and_gaps(dashboard, tmp_path):
    counts = (SAMPLES / "fictional_counts.csv").read_text() + "Odile Quill,boat tax,3,3\n"
    speakers = (SAMPLES / "fictional_speakers.csv").read_text()
    (tmp_path / "counts.csv").write_text(counts)
    (tmp_path / "speakers.csv").write_text(
        speakers.replace(",D,", ",$Sea$,").replace(",R,", ",<i>Hill,")
    )
    page = dashboard.open("partisanship")
    page.get_by_text("Run it on your own speeches or counts").click()
    for at, name in enumerate(("counts.csv", "speakers.csv")):
        page.locator("input[type=file]").nth(at).set_input_files(tmp_path / name)
        dashboard.settle()
    page.get_by_role("button", name=re.compile(r"Run$")).click()
    page.get_by_role("button", name="Open the result").click(timeout=300_000)
    page.get_by_text("Source: counts.").wait_for()
    dashboard.settle()
    (saved,) = (dashboard.home / "fits" / "partisanship").iterdir()
    assert page.get_by_text("$Sea$ against <i>Hill").is_visible()
    assert page.get_by_text("No estimate for period 3. Only one party speaks").is_visible()
    dashboard.open("phrases", fit=saved.name)
    assert "$Sea$ speakers stood out" in dashboard.findings()[0]
