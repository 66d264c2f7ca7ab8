"""Speech and Search, with no encoder."""

import pandas as pd
import pytest

from polispeech.corpus import Corpus
from polispeech.paths import SAMPLES
from polispeech.store import Workspace, drafts
from polispeech.store.corpora import save_corpus
from tests.browser.conftest import address

HOSTILE = "=SUM(1) <img src=http://localhost/x> ![x](http://localhost/y) $a$ **b**"
FRAMED = '.ps-speech mark[title^="Leans to"]'


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path().read_text("utf-8-sig")


@pytest.fixture
def hostile(dashboard):
    """The fictional campaign, with markup in a name, in every title and in one text."""
    table = pd.read_csv(SAMPLES / "speeches.csv", dtype=str).assign(title=HOSTILE)
    table = table.replace("Marta Lind", HOSTILE)
    table.loc[table["speaker"].eq(HOSTILE).idxmax(), "text"] += f"\n\n{HOSTILE} is what we say."
    corpus = Corpus.from_frame(table, HOSTILE, "english", fictional=True)
    reference = save_corpus(Workspace(dashboard.home), corpus)
    yield reference
    drafts.remove(dashboard.home / "corpora" / reference)


def test_all_layers_show_and_a_peers_dot_opens_that_speech(dashboard):
    link = {"corpus": "sotu_modern", "date": "2012", "layer": "markers", "off": "markers"}
    page = dashboard.open("speech", **link, at=30_000)
    assert "authority markers in" in dashboard.findings()[0]
    titles = page.locator(".ps-speech mark").evaluate_all("marks => marks.map(m => m.title)")
    assert {"Authority marker", "Energy"} < set(titles)
    assert page.locator(FRAMED).count() == 0  # one red and blue layer at a time
    page.wait_for_function(
        "() => { const at = document.querySelector('.ps-focus').getBoundingClientRect();"
        "return at.top > 0 && at.bottom < innerHeight }"
    )
    page.get_by_text("Partisan phrases", exact=True).click()
    page.locator(FRAMED).first.wait_for()
    assert address(page)["off"] == "ideology" and page.locator(".ps-speech mark").count()

    page.get_by_text("What each layer found").click()
    dashboard.click_mark("strip_ideology", 3)
    page.wait_for_url(lambda url: "at=30000" not in url)

    page.get_by_text("Against others").click()
    page.locator(".st-key-among_authority .point").first.wait_for()
    dashboard.settle()
    assert "Against other speeches by Barack Obama in" in dashboard.findings()[0]
    dashboard.click_mark("among_hedge", 0)
    page.locator(".ps-speech").wait_for()
    dashboard.settle()
    assert "view" not in address(page) and "Obama" in address(page)["id"]
    assert "2012" not in address(page)["id"]


def test_a_search_narrows_and_leads_into_a_speech_and_markup_stays_text(dashboard, hostile):
    page = dashboard.open("search", corpus=hostile, q="the")
    everyone = dashboard.findings()[0]
    assert HOSTILE in everyone and "95% interval" in page.locator(".ps-figures").inner_text()
    dashboard.click_mark("over_time", 0)
    page.locator(".ps-finding", has_not_text=everyone).wait_for()
    dashboard.settle()
    dashboard.click_mark("by_speaker", 0)
    page.locator(".ps-heading", has_text="The sentences by").wait_for()
    dashboard.settle()
    who, when = address(page)["who"], address(page)["when"]
    assert f"by {who} in {when}" in dashboard.findings()[0]
    assert all(
        who in line and when in line
        for line in page.locator(".ps-note:has(button)").all_inner_texts()
    )

    page = dashboard.open("search", corpus=hostile, q="=sum(1) <IMG")
    assert "occurs once" in dashboard.findings()[0]
    assert page.locator(".ps-quote mark").all_inner_texts() == ["=SUM(1) <img"]
    assert "=SUM(1) <img" in page.locator(".st-key-by_speaker .ytick").last.text_content()
    page.get_by_text("Downloads").click()
    saved = downloaded(page, page.get_by_role("button", name="CSV").first)
    assert saved.count("'=SUM(1)") == 2  # the name and the sentence

    page.get_by_role("link", name="Read in the speech").click()
    assert page.locator('.ps-focus mark[title^="Found"]').inner_text() == "=SUM(1) <img"
    assert HOSTILE in page.locator(".ps-speech").inner_text()
    page.get_by_text("“Anti-elite” is not shown.").wait_for()
    report = downloaded(page, page.get_by_role("button", name="Download a report"))
    assert "Against 19 other speeches by =SUM(1) &lt;img" in report
    assert "<img src=http" not in report


def test_a_pasted_speech_is_compared_and_set_beside_another_on_a_phone(dashboard, hostile):
    page = dashboard.page
    page.set_viewport_size({"width": 390, "height": 800})
    dashboard.open("speech", source="paste", view="summary", against=hostile, corpus2=hostile)
    dashboard.paste_box().fill(pd.read_csv(SAMPLES / "speeches.csv")["text"][0] + HOSTILE)
    page.get_by_role("textbox", name="Speaker (optional)").fill(HOSTILE)
    page.get_by_role("button", name="Read it").click()
    page.locator(".ps-finding", has_text=f"other speeches by {HOSTILE} in “").wait_for()
    dashboard.settle()

    page.get_by_text("Side by side").click()
    page.get_by_role("region", name="Speech B").wait_for()
    dashboard.settle()
    assert page.locator(".ps-figures").first.inner_text().startswith(f"Speech A: {HOSTILE}.")
    assert "points (95% interval" in page.locator(".st-key-gaps").inner_text()
    assert HOSTILE in page.get_by_role("region", name="Speech A").inner_text()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= 390")
