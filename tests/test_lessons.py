"""The lessons' answers follow the fit, and are as cautious as its intervals."""

import pandas as pd
import pytest

from polispeech.analyses.partisanship.analysis import ANALYSIS
from polispeech.analyses.partisanship.model.findings import default_period
from polispeech.analyses.partisanship.model.phrase_findings import phrases_are_clear
from polispeech.paths import CACHE
from polispeech.store import folder
from polispeech.ui.lessons import center, naive, party

SHIFTS = pd.DataFrame(
    [
        ("Lind", -0.3, -0.1, 0.99, "toward"),
        ("Okafor", 0.1, 0.3, 0.01, "away"),
        ("Varga", -0.3, 0.01, 0.98, "unclear"),  # the interval holds zero
        ("Quill", -0.3, -0.1, 0.5, "unclear"),  # across the center, to as far beyond it
    ],
    columns=["group", "low", "high", "toward_center", "expected"],
)


def test_a_move_counts_only_when_it_is_clear():
    assert SHIFTS.apply(center.verdict, axis=1).tolist() == SHIFTS["expected"].tolist()
    assert "none clearly moved toward" in center.tally(SHIFTS[1:]).sentence
    said, names = center.tally(SHIFTS, " Or not.")
    assert said.endswith("1 moved away, and 2 showed no clear move. Or not.")
    assert names == "Toward: Lind. Away: Okafor. Unclear: Varga, Quill."


def test_the_naive_answer_follows_the_placebo():
    assert [naive.verdict(0.7, value) for value in (0.51, 0.6, 0.72)] == ["gone", "half", "stays"]


@pytest.mark.parametrize("corpus", party.CORPORA)
def test_the_quiz_agrees_with_the_counts(corpus):
    fit = folder.load(CACHE / "fits" / "partisanship" / corpus, ANALYSIS.fit_type)
    quiz = party.quiz(fit, default_period(fit))
    assert phrases_are_clear(fit, default_period(fit))
    assert sorted(quiz["answer"]) == ["a", "a", "b", "b", "neither"]
    ratio = quiz["per_100k_b"] / quiz["per_100k_a"]
    assert pd.cut(ratio, [-1, 0.5, 2, float("inf")], labels=["a", "neither", "b"]).tolist() == list(
        quiz["answer"]
    )
