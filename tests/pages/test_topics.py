"""The Topics page, on shipped fits and on the smallest corpora."""

import pandas as pd
import pytest

from polispeech.store.fits import own_fits


def test_a_name_its_passages_a_speech_and_a_measure_follow_the_address(view):
    page = view("topics", fit="sotu_modern", who="George W. Bush", topic="Energy", measure="hedge")
    assert "George W. Bush" in page.findings[0] and "foreign affairs" in page.findings[0]
    assert "energy" in page.of_class("quote")[0].lower()
    assert set(page.charts) == {"shares", "ranking", "trend", "habit", "measure"}
    assert page.charts["ranking"].title == "Time on energy, by speaker"
    assert page.charts["measure"].title.startswith("Hedges per 1,000 words")


@pytest.mark.parametrize("measure", ["anti-elite", "authority"])
def test_other_measures_are_by_topic_and_a_weak_topic_carries_its_warning(view, measure):
    page = view("topics", fit="sotu_modern", by="party", measure=measure, topic="Labor")
    assert len(page.charts["measure"].table) > 5
    caveat = page.charts["ranking"].caveat
    assert caveat and caveat in page.of_class("notice")


@pytest.mark.parametrize("speeches", [1, 2])
def test_nameless_undated_speeches_with_no_policy_still_draw(
    view, cli, workspace, tmp_path, speeches
):
    texts = ["Thank you all, and good night to you.", "Thank you so much, and God bless you."]
    pd.DataFrame({"text": texts[:speeches]}).to_csv(tmp_path / "thanks.csv", index=False)
    assert cli("topics", tmp_path / "thanks.csv").status == 0
    page = view("topics", fit=own_fits(workspace)[0].name)
    assert "no policy topic" in page.findings[0]
