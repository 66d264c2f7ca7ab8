"""What a newcomer does, with no data folder, no model and no network."""

import socket

import pandas as pd
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from polispeech.paths import SAMPLES
from tests.browser.conftest import address

HOSTILE = "<img src=http://localhost/x> ![x](http://localhost/y) $a$ **b**"


def upload(dashboard, table, name):
    page = dashboard.open("corpora")
    file = {"name": name, "mimeType": "text/csv", "buffer": table.to_csv(index=False).encode()}
    page.locator("input[type=file]").first.set_input_files(file)
    return page


def paste(dashboard, text, date=""):
    page = dashboard.open()
    page.get_by_label("Paste a speech").fill(text)
    page.get_by_label("Date or year").fill(date)
    page.get_by_role("button", name="Read it").click()
    page.locator(".ps-speech").wait_for()
    dashboard.settle()
    return page


def test_a_click_on_the_map_reaches_sentences_and_the_link_reopens(dashboard):
    page = dashboard.open("candidates", fit="sotu")
    before = dashboard.findings()[0]
    dashboard.click_mark("map", 0)
    assert "group=" in page.url and dashboard.findings()[0] != before
    dashboard.click_mark("phrases", 2)
    assert "cue=" in page.url
    finding, quote = dashboard.findings()[0], page.locator(".ps-quote").first.inner_text()
    page.reload()
    page.get_by_role("link", name="Read in the speech").first.wait_for()
    assert dashboard.findings()[0] == finding
    page.get_by_role("link", name="Read in the speech").first.click()
    assert page.locator(".ps-focus").inner_text().split() == quote.split()
    assert page.locator(".ps-focus mark").count() > 0
    assert dashboard.findings()[0].startswith("This speech ")


def test_a_click_on_home_opens_that_candidate(dashboard):
    page = dashboard.open()
    dashboard.click_mark("preview_Candidates", 0)
    page.get_by_role("heading", name="Candidates").wait_for()
    dashboard.settle()
    group = address(page)["group"]
    assert group in dashboard.findings()[0]


def test_a_dropped_file_is_read_like_a_paste(dashboard):
    words = pd.read_csv(SAMPLES / "speeches.csv")["text"][0]
    file = {"name": "speech.txt", "mimeType": "text/plain", "buffer": words.encode("utf-16")}
    page = dashboard.open()
    page.locator("input[type=file]").set_input_files(file)
    assert words.split()[:5] == page.locator(".ps-speech").inner_text().split()[:5]
    assert "source=paste" in page.url


def test_pasted_text_is_scored_and_stays_text(dashboard):
    page = paste(dashboard, pd.read_csv(SAMPLES / "speeches.csv")["text"][0] + HOSTILE)
    assert "95% interval" in page.locator(".ps-scores").inner_text()
    assert HOSTILE in page.locator(".ps-speech").inner_text()
    assert page.locator(".ps-speech .ps-skipped").first.inner_text() == "(Applause.)"


def test_an_upload_is_fitted_in_the_background_and_opens_its_sentences(dashboard):
    table = pd.read_csv(SAMPLES / "speeches.csv").query("speaker == 'Marta Lind'")
    page = upload(dashboard, table.assign(speaker=HOSTILE), "$own$.csv")
    page.get_by_text("20 documents of your own").wait_for()
    dashboard.settle()
    page.get_by_text("Run one analysis with your own settings").click()
    page.get_by_role("button", name="Run", exact=True).click()
    page.locator("[class*=st-key-job_]").wait_for()
    page.reload()
    page.get_by_role("button", name="Open the result").click()
    page.locator(".ps-quote").first.wait_for()
    assert f"{HOSTILE} moved left" in dashboard.findings()[0]
    assert "<img src" in page.locator(".st-key-map .ytick").last.text_content()


def test_one_button_queues_the_quickest_first_and_each_can_be_cancelled(dashboard):
    page = dashboard.open("corpora", corpus="sample")
    assert "Needs at least 5 speakers" in page.locator(".st-key-plan").inner_text()
    page.get_by_role("button", name="Run everything").click()
    queue = page.locator("[class*=st-key-job_]")
    queue.nth(3).wait_for()
    titles = [title.split(",")[0] for title in queue.all_inner_texts()]
    assert titles == ["Topics", "Left and right", "Hedges", "Anti-elite rhetoric"]
    for number in (3, 2):
        queue.nth(number).get_by_role("button", name="Cancel").click()
        queue.nth(number).get_by_text("Cancelled").wait_for()
    page.get_by_role("link", name="Done: see what it found").first.click()
    page.locator(".ps-quote").first.wait_for()
    assert "fictional" in page.locator(".ps-notice").first.inner_text()


def test_a_bad_upload_names_the_cause(dashboard):
    page = upload(dashboard, pd.DataFrame({"who": ["Lind"], "said": ["Hello"]}), "bad.csv")
    assert "no text column" in page.locator(".ps-notice", has_text="column").inner_text()


def test_another_host_name_is_refused(server):
    port = int(server[0].rsplit(":", 1)[1])
    with socket.create_connection(("127.0.0.1", port)) as own, pytest.raises(InvalidStatus):
        connect(f"ws://other.example:{port}/_stcore/stream", sock=own).__enter__()
    with connect(f"ws://127.0.0.1:{port}/_stcore/stream", proxy=None) as accepted:
        assert accepted.response.status_code == 101


def test_each_new_paste_replaces_the_last(dashboard):
    page = dashboard.open("speech", source="paste")
    for words in ("The first speech.", "The second speech.", "The third speech."):
        dashboard.paste_box().fill(words)
        page.get_by_role("button", name="Read it").click()
        page.locator(".ps-speech", has_text=words).wait_for()
        dashboard.settle()
    page.reload()
    page.locator(".ps-speech", has_text="The third speech.").wait_for()
