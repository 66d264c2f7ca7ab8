"""The leave-out that holds covariates constant."""

import numpy as np
import pandas as pd
import pytest

from benchmarks import partisanship_simulation as simulation
from benchmarks.partisanship_validation import adjusted_runs
from polispeech.analyses.partisanship.model import Settings, findings, fit, from_count_tables
from polispeech.analyses.partisanship.model.adjusted import adjusted, halve
from polispeech.analyses.partisanship.model.resampling import Speakers
from polispeech.analyses.partisanship.model.tables import tables


def dense(counts):
    table = np.zeros((len(counts.period), counts.phrases))
    table[counts.row, np.repeat(counts.pair_phrase, np.diff(counts.pair_start))] = counts.count
    return table


def slow_adjusted(table, side, place, first):
    """One halving, with each place's share of side B written out."""

    def residual(weights):
        share = {p: np.average(side[place == p], weights=weights[place == p]) for p in set(place)}
        return np.where(weights > 0, side - np.array([share[p] for p in place]), 0)

    gap = size = 0
    for tested in (first, ~first):
        words = np.where(tested, 0, table.sum(axis=1))
        taught, said = residual(words), table[~tested].sum(axis=0) > 0
        users, weighted = (table[~tested] > 0).sum(axis=0)[said], (abs(taught) @ table)[said]
        expected = table[~tested].sum(axis=0)[said] * np.average(abs(taught), weights=words)
        lean = (taught @ table)[said] / (weighted * (1 - 1 / users) + expected / users)
        score = table[:, said] @ lean / table[:, said].sum(axis=1)
        contrast = residual(tested.astype(float))
        gap, size = gap + contrast @ score, size + contrast @ contrast
    return 0.5 + gap / size / 4


def test_it_equals_a_dense_version():
    made, design = simulation.confounded(1.5, speakers=80, phrases=100, of_b=(0.3, 0.7))
    speakers = Speakers(np.arange(80), made.counts.period, made.side, 1)
    first = speakers.half(np.random.default_rng([3]))
    slow = slow_adjusted(dense(made.counts), made.side, design.profile, first)
    assert adjusted(made.counts, [halve(made.counts, design, speakers, [3])]) == pytest.approx(slow)


@pytest.mark.parametrize("shape", [{}, {"places": 30, "speakers": 120}])
def test_it_recovers_a_planted_height_and_its_intervals_cover(shape):
    runs = adjusted_runs(20, 1.5, halvings=8, phrases=200, **shape)
    height = runs.mean() - 0.5
    assert 0.9 < height["value"] / height["truth"] < 1.1
    assert ((runs["value"] - runs["truth"]).abs() <= runs["margin"]).mean() >= 0.85
    assert runs["margin"].mean() < 5 * runs["value"].std()


def test_a_confounder_alone_fools_only_the_plain_leave_out():
    runs = adjusted_runs(10, 0.0, halvings=4, phrases=200, habit=300)
    assert runs["value"].mean() == pytest.approx(0.5, abs=0.002)
    assert runs["leave_out"].mean() > 0.52


def test_a_fit_with_a_covariate_leads_with_it():
    made, design = simulation.confounded(1.5, phrases=200)
    counts, speakers = made.tables()
    settings = Settings(covariates=("coast",), subsamples=20, shuffles=5)
    speakers["coast"] = np.array(["east", "west"])[design.profile]
    result = fit(from_count_tables(counts, speakers, settings), settings)
    series = tables(result)["series"].set_index(["parties", "estimator"])
    for estimator in ("adjusted", "penalized"):
        row = series.loc["real", estimator]
        assert row["low"] < made.truth[0] < row["high"] and row["interval"] == "95% interval"
        assert series.loc["random", estimator]["value"] == pytest.approx(0.5, abs=0.003)
    lead = findings.summary(result).splitlines()[1]
    assert "holding coast constant" in lead and f"{series['value']['real', 'adjusted']:.1%}" in lead


def test_a_covariate_that_is_the_side_in_each_period_is_not_claimed_as_held():
    counts, speakers = simulation.simulate([1.5, 1.5], [200, 200], (20, 20), 200).tables()
    speakers = pd.concat(
        speakers.assign(period=period, majority=np.where(speakers["party"] == party, "yes", "no"))
        for period, party in ((1, "Harbor"), (2, "Upland"))
    )
    settings = Settings(covariates=("majority",), subsamples=0, shuffles=1)
    result = fit(from_count_tables(counts, speakers, settings), settings)
    assert any("“majority” gives the side away" in note for note in result.notes)
    said = findings.level(result, "adjusted", "2").sentence
    assert "holding" not in said and "differed in “majority”, which could explain it" in said
    assert "holding majority" in findings.level(result, "penalized", "2").sentence
