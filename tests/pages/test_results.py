"""What each page says for an address."""

from pathlib import Path

import pytest

PAGES = ["", *(path.stem for path in sorted((Path(__file__).parents[2] / "pages").glob("*.py")))]


@pytest.mark.parametrize("name", PAGES)
def test_every_page_shows_a_result(view, name):
    page = view(name)
    assert len(page.findings[0]) > 30 and page.of_class("problem") == []


def test_the_date_can_be_moved(view):
    page = view("candidates", group="Romney 2008", split="2007-08-31")
    assert "from before to after" in page.findings[0].lower()


def test_a_bad_link_says_so(view):
    assert "“Nobody”, was not found" in view("candidates", group="Nobody").of_class("problem")[0]


def test_lincoln_gets_no_score(view):
    page = view("speech", corpus="sotu", speaker="Abraham Lincoln", layer="ideology")
    assert "no left/right score. Before 2000" in page.findings[0]


def test_a_pasted_speech_says_why_a_layer_is_missing(view):
    page = view("speech", source="paste", layer="anti-elite")
    page.app.text_area[0].set_value("The bankers wrote these rules for themselves.")
    page.buttons["Read it"].click().run()
    assert "“Anti-elite” is not shown." in page.text
    assert "needs an encoder" in page.text
    assert "no left/right score" in page.findings[0]


def test_a_topic_of_ones_own(view):
    assert "phrases match, and make up" in view("partisanship", keywords="border, <b>wall</b>").text


def test_a_phrase_of_a_corpus_without_text_says_so(view):
    assert "This corpus is numbers only" in view("phrases", fit="congress109").text


def test_the_courts_sources_say_what_they_are(view):
    pitch = view("court", fit="pitch")
    assert "Scalia spoke at a higher pitch toward the liberal" in pitch.findings[0]
    assert "It is not a measure of skepticism" in pitch.text
    assert "Of 99 justice-and-issue cells" in pitch.text
    assert "as published. PoliSpeech did" in view("court", fit="published").text
    words = view("court", fit="transcripts")
    assert (
        "Get this transcript from Oyez" in words.buttons and "unpleasant words" in words.findings[0]
    )
    assert "Import" in view("court", fit="own").buttons
