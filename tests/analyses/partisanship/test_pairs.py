"""More than two groups, what a side talks about, and the charts over time."""

import numpy as np
import pandas as pd
import pytest

from polispeech.analyses.partisanship.model import Settings, count_corpus, findings, fit, trends
from polispeech.analyses.partisanship.model.phrase_findings import one_phrase, top_phrases
from polispeech.analyses.partisanship.model.tables import tables
from polispeech.corpus import Corpus

COMMON = [f"{a} {b}" for a in ("stone", "iron", "oak", "clay") for b in ("mill", "gate", "road")]
OWN = {
    "Harbor": ["Fair Ferry Fares", "dock wages", "Mayor Quill", "Quill promised", "will continue"],
    "Upland": ["sheep tax", "hill farms", "wool prices", "dry walls", "mountain rescue"],
}
FAST = {"subsamples": 20, "shuffles": 2}


@pytest.fixture(scope="module")
def parliament():
    """Moor talks as Upland does, and both are the opposition. Pirate is too small to compare."""
    random, rows = np.random.default_rng(0), []
    for party, size in {"Harbor": 30, "Upland": 25, "Moor": 20, "Pirate": 2}.items():
        phrases = COMMON + OWN.get(party, OWN["Upland"])
        for number, year in np.ndindex(size, 2):
            rows.append(
                {
                    "speaker": f"{party} {number}",
                    "party": party,
                    "status": "Coalition" if party == "Harbor" else "Opposition",
                    "date": f"200{year}",
                    "nominate": (number % 5) / 10 + (0 if party == "Harbor" else 1 + year),
                    "delivery": "prepared" if party == "Harbor" else "transcript",
                    "text": " ".join(f"It is {phrase}." for phrase in random.choice(phrases, 40)),
                }
            )
    return pd.DataFrame(rows)


def fitted(frame, **settings):
    settings = Settings(**FAST | settings)
    return fit(count_corpus(Corpus.from_frame(frame), settings), settings)


@pytest.fixture(scope="module")
def result(parliament):
    return fitted(parliament)


def test_each_pair_is_what_comparing_it_alone_gives_and_nobody_is_dropped_in_silence(
    parliament, result
):
    pairs = tables(result)["pairs"].set_index(["first", "second"]).sort_index()
    for pair in (("Harbor", "Upland"), ("Harbor", "Moor"), ("Upland", "Moor")):
        alone = fitted(parliament[parliament["party"].isin(pair)], compare=pair).line("leave_out")
        figures = ["value", "low", "high"]
        assert pairs.loc[pair][figures].to_numpy() == pytest.approx(alone[figures].to_numpy())
    assert pairs.loc["government", "opposition"]["speakers_second"].tolist() == [47, 47]
    assert any(note.endswith("That leaves out: Pirate.") for note in result.notes)
    assert findings.pairs(result, "2001").sentence.endswith("than Upland and Moor speakers.")


def test_two_parties_have_no_table_of_pairs(parliament):
    two = parliament[parliament["party"].isin(OWN)].drop(columns="status")
    assert "pairs" not in tables(fitted(two, subsamples=0))


def test_phrases_keep_capitals_are_folded_and_leave_out_names_until_asked(result):
    phrases = result.phrases_in("2001")
    subjects, everything = (
        set(result.ranked(phrases, names).query("loading < 0")["written"])
        for names in (False, True)
    )
    assert "dock wages" in subjects
    assert everything - subjects >= {"Mayor Quill", "Quill promised", "will continue"}
    assert [written for written in everything if "Ferry" in written] == ["Fair Ferry Fares"]
    assert "Quill" not in top_phrases(result, "2001").sentence
    wages = result.vocabulary["phrase"].tolist().index("dock wages")
    uses = int(result.history(wages)["uses_a"].iloc[result.number("2001")])
    said = one_phrase(result, "2001", wages).sentence
    assert f"“dock wages” {uses:,} times, and Upland speakers never did" in said


def test_a_headline_names_delivery_where_it_goes_with_the_side(parliament, result):
    assert "delivery" in findings.level(result, "leave_out", "2001").sentence
    assert "delivery" in top_phrases(result, "2001").sentence
    two = parliament[parliament["party"].isin(OWN)].drop(columns="status")
    mixed = fitted(two.assign(delivery=two["date"]))
    assert "delivery" not in findings.level(mixed, "leave_out", "2001").sentence


def test_the_distance_in_votes_is_between_the_sides_means(result):
    distance = trends.roll_call_distance(result)
    assert distance["value"].tolist() == pytest.approx([1, 2])
    assert (distance["high"] - distance["value"]).between(0.06, 0.1).all()
