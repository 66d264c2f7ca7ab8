"""One speech against others, and against one other."""

import math
import statistics

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from polispeech.corpus import Corpus
from polispeech.speech.charts import MOST_DOTS, among
from polispeech.speech.comparison import (
    ComparisonGroup,
    Measure,
    Others,
    Score,
    compare,
    gap_between,
    over_passages,
)
from polispeech.speech.comparison import groups as groups_module
from polispeech.speech.comparison.findings import (
    comparison_finding,
    gap_finding,
    gaps_headline,
    headline,
)
from polispeech.speech.comparison.groups import OWN, PEERS, nearest
from polispeech.speech.comparison.standing import verdict_among
from polispeech.stats.rates import ratio

HEDGES = Measure("hedge", "Hedges per 1,000 words", 1000, "Format may explain it.")


def spoken(random, rate, words):
    """The score of a speech whose passages differ around `rate`."""
    counts = random.poisson(rate * words / 8 * random.gamma(8, 1 / 8, 8))
    return over_passages(HEDGES, counts, np.full(8, words / 8), words)


def group(random, count, spread):
    words = random.integers(500, 6000, count)
    return random.poisson(0.006 * random.lognormal(0, spread, count) * words) / words, words


def others(values, speakers, **columns):
    table = {"id": [f"s{n}" for n in range(len(values))], "speaker": speakers, "value": values}
    rest = {"party": "", "date": "2101-05-01", "title": "", "words": 4000} | columns
    return Others(pd.DataFrame(table | rest), "Made up", fictional=True)


def obvious_verdict(score, values, words):
    def angle(share):
        return math.asin(math.sqrt(share))

    angles, count = [angle(value) for value in values], len(values)
    middle = statistics.mean(angles)
    variance = max(statistics.variance(angles), statistics.mean(1 / (4 * n) for n in words))
    low, high = stats.t.interval(0.99, count - 1, middle, math.sqrt(variance * (1 + 1 / count)))
    low, high = min(low, np.percentile(angles, 0.5)), max(high, np.percentile(angles, 99.5))
    error = stats.t.interval(0.99, count - 1, 0, math.sqrt(variance / count))[1]
    middles = [middle, angle(statistics.median(values)), angle(np.average(values, weights=words))]
    own, stretch = angle(score.value), stats.norm.ppf(0.995) / stats.norm.ppf(0.975)
    down, up = stretch * (own - angle(score.low)), stretch * (angle(score.high) - own)
    if own - max(middles) > math.hypot(error, down):
        return "high" if own - middle > math.hypot(high - middle, down) else "above"
    if min(middles) - own > math.hypot(error, up):
        return "low" if middle - own > math.hypot(middle - low, up) else "below"
    return "unclear"


def test_the_verdict_is_that_of_an_obvious_implementation():
    random, seen = np.random.default_rng(0), set()
    for _ in range(200):
        values, words = group(random, random.integers(5, 80), random.choice([0.1, 0.6]))
        score = spoken(random, 0.006 * random.lognormal(0, 1.5), 8000)
        verdict = verdict_among(score, values, words)
        assert verdict == obvious_verdict(score, values, words.tolist())
        seen.add(verdict)
    assert seen == {"high", "above", "unclear", "below", "low"}


@pytest.mark.parametrize(
    ("count", "spread", "words"), [(5, 0.4, 8000), (60, 0.4, 8000), (60, 0, 300)]
)
def test_one_more_speech_of_the_same_kind_does_not_stand_out(count, spread, words):
    random = np.random.default_rng(1)
    verdicts = [
        verdict_among(
            spoken(random, 0.006 * random.lognormal(0, spread), words),
            *group(random, count, spread),
        )
        for _ in range(400)
    ]
    assert verdicts.count("high") + verdicts.count("low") <= 6
    assert spread or verdicts.count("unclear") >= 394  # where all have one rate, none differs


def test_a_planted_outlier_stands_out_unless_it_is_too_short_to_tell():
    random = np.random.default_rng(2)

    def found(rate, words, verdict):
        trials = (
            verdict_among(spoken(random, rate, words), *group(random, 40, 0.2)) for _ in range(100)
        )
        return sum(trial == verdict for trial in trials)

    assert found(0.03, 5000, "high") >= 90
    assert found(0.0, 8000, "low") >= 80
    assert found(0.0, 300, "unclear") == 100


def test_short_speeches_that_agree_by_luck_prove_nothing():
    score = Score(HEDGES, 0.003, 0.002, 0.004, 20_000)
    assert verdict_among(score, np.zeros(5), np.full(5, 300)) == "unclear"
    assert verdict_among(score, np.zeros(5), np.full(5, 20_000)) == "high"


def test_a_long_speech_is_not_above_short_ones_of_the_same_rate():
    counts = np.random.default_rng(5).poisson(0.002 * 300, 5000)  # most have none at all
    score = Score(HEDGES, 0.002, 0.0016, 0.0025, 50_000)
    assert verdict_among(score, counts / 300, np.full(5000, 300)) == "unclear"


def test_groups_leave_the_speech_out_and_are_named():
    values = [0.05, *np.linspace(0.004, 0.006, 6), *np.linspace(0.004, 0.1, 8), np.nan]
    speakers = ["Lind"] * 7 + ["Oak"] * 4 + ["Pell"] * 5
    score = Score(HEDGES, 0.05, 0.04, 0.06, 4000)
    found = compare(score, ComparisonGroup("made-up", "s0", "Lind"), others(values, speakers))
    assert [(s.group, len(s.speeches), s.verdict, s.above) for s in found.standings] == [
        (OWN, 6, "high", (6, 6, 6)),
        (PEERS, 8, "unclear", (4, 3, 5)),
    ]
    sentence = comparison_finding(found)
    assert "50.0 (95% interval 40.0 to 60.0; 4,000 words)" in sentence
    assert "6 other speeches by Lind in “Made up” (2101; fictional): unusually high" in sentence
    assert "8 speeches by 2 other speakers" in sentence and sentence.count("Format may") == 1
    assert "above 4 of them (anywhere from 3 to 5" in sentence
    own = "Against other speeches by Lind in “Made up”, it is higher on “Hedges per 1,000 words”"
    said, briefly = headline([found]), headline([found], briefly=True)
    assert said.text.startswith(
        f"{own} than most. Against speeches by other speakers, nothing clearly stands out."
    )
    assert briefly.text == f"{own} than most. {HEDGES.caveat}"
    assert "50.0 (95% interval 40.0 to 60.0), against a median of" in said.figures


def test_a_pasted_copy_is_not_its_own_peer():
    score = Score(HEDGES, 0.05, 0.04, 0.06, 4000)
    (peers,) = compare(
        score, ComparisonGroup("made-up"), others([0.05, *[0.005] * 5], "Lind")
    ).standings
    assert peers.speeches["id"].tolist() == ["s1", "s2", "s3", "s4", "s5"]


def test_too_few_and_too_short_are_said():
    table = others([0.005] * 11, ["Lind"] * 5 + ["Oak"] * 6, party=["D"] * 7 + ["R"] * 4)
    peers = ComparisonGroup("made-up", "s0", "Lind", party="D")
    found = compare(Score(HEDGES, 0.5, 0.4, 0.6, 4000), peers, table)
    assert [(len(s.speeches), s.verdict) for s in found.standings] == [(4, "few"), (2, "few")]
    assert comparison_finding(found).count("too few to compare") == 2
    assert headline([found]).text.startswith("There are too few other speeches by Lind to compare.")
    short = compare(over_passages(HEDGES, [1], [2], 40), ComparisonGroup("made-up"), table)
    assert headline([short]).text == "This speech is too short to compare with other speeches."


def test_a_large_group_is_drawn_thinned_with_its_extremes():
    values = np.random.default_rng(3).uniform(0, 0.01, 2000)
    table = others(values, "<b>$x$")
    dots = among(
        compare(Score(HEDGES, 0.005, 0.004, 0.006, 1), ComparisonGroup("made-up"), table)
    ).figure.data[0]
    assert len(dots.x) == MOST_DOTS and "<b>" not in dots.hovertext[0]
    assert list(dots.customdata[-1]) == ["made-up", f"s{values.argmax()}"]


def test_the_nearest_speeches_of_each_group_are_scored(monkeypatch):
    monkeypatch.setattr(groups_module, "MOST_SPEECHES", 3)
    years = [str(year) for year in range(2100, 2110)]
    frame = pd.DataFrame({"id": years, "date": years, "speaker": ["Lind"] * 3 + ["Oak"] * 7})
    corpus = Corpus.from_frame(frame.assign(text=years), language="english")
    some, limited = nearest(corpus, ComparisonGroup("made-up", "2101", "Lind", date="2101"))
    assert some.documents["id"].tolist() == ["2100", "2102", "2103", "2104", "2105"]
    assert limited == {PEERS: "those nearest in date"}


@given(st.lists(st.booleans(), min_size=1, max_size=30).map(lambda marks: marks * 8))
def test_passages_are_eighths(marks):
    score = over_passages(HEDGES, sorted(marks), np.ones(len(marks)), len(marks))
    eighths = np.reshape(sorted(marks), (8, -1))
    expected = ratio(eighths.sum(axis=1).astype(float), np.full(8, len(marks) / 8))
    assert (score.value, score.low, score.high) == pytest.approx(expected)
    assert 0 <= score.low <= score.value <= score.high <= 1


def test_the_gap_between_two_speeches_covers_the_planted_one_and_finds_no_placebo():
    random = np.random.default_rng(4)
    planted = [
        gap_between(spoken(random, 0.005, 4000), spoken(random, 0.02, 4000)) for _ in range(200)
    ]
    assert sum(gap.low <= 0.015 <= gap.high for gap in planted) >= 184
    assert sum(gap.verdict == "higher" for gap in planted) >= 160
    placebo = [
        gap_between(spoken(random, 0.01, 600), spoken(random, 0.01, 6000)) for _ in range(200)
    ]
    assert sum(gap.verdict in ("higher", "lower") for gap in placebo) <= 3


def test_a_gap_that_five_measures_could_give_is_not_called_clear():
    gap = gap_between(
        Score(HEDGES, 0.010, 0.007, 0.013, 900), Score(HEDGES, 0.016, 0.012, 0.02, 800)
    )
    assert "B looks higher, but chance" in gap_finding(gap).text
    assert gap_finding(gap).figures.endswith("B minus A is +6.0 (95% interval +1.0 to +11.0).")
    assert "not clearly different" in gaps_headline([gap])
