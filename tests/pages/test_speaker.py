"""One person's page, and any two."""

import re

import pytest

from tests.pages.test_presenters import shipped


def test_a_loose_name_opens_one_person_across_corpora_with_no_text(view):
    page = view("speaker", person="TRUMP", beside="Joe Biden", corpus="debates")
    assert re.search(r"campaign speeches, \d+ debates and \d+ State of the Union", page.findings[0])
    assert page.of_class("problem") == page.of_class("notice") == []
    speeches = shipped("markers", "debates")[1].speeches.query("speaker == 'Donald Trump'")
    rate = page.charts["pair_hedge"].table.set_index("Who").loc["Donald Trump"].iloc[0]
    assert round(rate, 6) == round(1000 * speeches["hedge"].sum() / speeches["words"].sum(), 6)
    assert "Gap +" in page.text and {"over_time", "topics"} <= set(page.charts)
    page.run(unfolded="all_speeches")
    assert len(page.app.dataframe[0].value) == len(page.charts["held"].table)


def test_a_doubtful_name_is_asked_about(view):
    page = view("speaker", person="Roosevelt")
    assert "Whom do you mean?" in page.findings[0] and not page.charts
    next(button for label, button in page.buttons.items() if "Theodore" in label).click().run()
    assert "by Theodore Roosevelt" in page.findings[0]


def test_a_measure_that_is_withheld_says_why(view):
    page = view("speaker", person="Ronald Reagan", corpus="sotu")
    (said,) = (note for note in page.of_class("note") if "has scored none" in note)
    assert "Left and right" in said and "Before 2000" in said and "pair_right" not in page.charts


def test_two_kinds_of_text_are_not_compared(view):
    page = view("speaker", person="Abraham Lincoln", beside="Ted Cruz")
    assert "No corpus holds both" in page.of_class("notice")[0]


def test_signature_phrases_from_the_text_lead_to_their_sentences(view):
    page = view("speaker", person="George W. Bush", corpus="sotu", text="1")
    menu = page.app.selectbox(key="address_phrase")
    menu.set_value(phrase := menu.options[1]).run()
    assert page.texts("//mark")[0].lower().startswith(phrase.lower()[:4])


def test_any_two_on_hedges_show_the_markers_and_both_sides_sentences(view):
    page = view("hedges", fit="sotu_modern", group="Barack Obama", versus="George W. Bush")
    assert any("Obama" in one and "Bush" in one for one in page.findings)
    assert len(page.charts["two_parts"].table) > 3
    assert "George W. Bush · 200" in page.text


def test_any_two_on_anti_elite_show_the_elites_and_the_words(view):
    page = view(
        "anti_elite",
        fit="sotu_modern",
        by="party",
        who="Democrats",
        versus="Republicans",
        words="1",
    )
    gaps, rates = (page.charts[key].table for key in ("two_parts", "two"))
    whole = rates["Share (%)"].iloc[0] - rates["Share (%)"].iloc[1]
    assert gaps["Gap (points)"].sum() == pytest.approx(whole, abs=0.01)
    assert page.text.count("twice as often in such paragraphs") == 2


def test_search_opens_on_word_forms_and_a_link_keeps_its_meaning(view):
    page = view("search", corpus="sample")
    page.app.text_input(key="address_q").set_value("tax").run()
    assert "in any of its forms" in page.findings[0] and "taxes (" in page.text
    assert view("search", corpus="sample", q="tax").findings[0].startswith("“tax” occurs")


def test_search_takes_a_range_of_dates(view):
    page = view("search", q="tax", **{"from": "2001", "to": "2003"})
    assert "speeches from 2001 to 2003 in" in page.findings[0]
    assert {line.split(" · ")[0] for line in page.of_class("note") if " · " in line} == {
        "George W. Bush"
    }
    assert "is not a date" in view("search", q="tax", to="soon").of_class("problem")[0]
    assert "no speeches" in view("search", q="tax", to="1700").findings[0]
