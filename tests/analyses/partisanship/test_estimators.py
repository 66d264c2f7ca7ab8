"""The plug-in, the leave-out and the Jensen index, against dense, obvious versions."""

from unittest import mock

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse

from benchmarks.partisanship_simulation import simulate
from benchmarks.partisanship_validation import penalized
from polispeech.analyses.partisanship.model.counts import OUT, Counts
from polispeech.analyses.partisanship.model.leave_out import leave_out
from polispeech.analyses.partisanship.model.penalized import fit_penalized
from polispeech.analyses.partisanship.model.plug_in import jensen, plug_in

SIDE = np.array([0, 0, 0, 1, 1, 1, 1], dtype=np.int8)
TABLES = arrays(np.int64, (7, 6), elements=st.integers(0, 9), fill=st.nothing())


def counts_of(table, period=None):
    period = np.zeros(len(table), int) if period is None else period
    return Counts.from_matrix(sparse.csc_array(table), period, period.max() + 1)


def lasso(counts, side):
    return fit_penalized(counts, side).measures().posterior[:, 0]


def rates(table, side):
    return [table[side == s].sum(axis=0) / table[side == s].sum() for s in (0, 1)]


def slow_leave_out(table, side):
    table = table[:, (table > 0).sum(axis=0) > 1]
    scores = {0: [], 1: []}
    for speaker in np.flatnonzero(table.sum(axis=1)):
        a, b = rates(np.delete(table, speaker, axis=0), np.delete(side, speaker))
        scores[side[speaker]].append(table[speaker] / table[speaker].sum() @ (b / (a + b)))
    return np.mean(scores[1]) / 2 + (1 - np.mean(scores[0])) / 2


def everyone_shares_a_phrase(table):
    return table[:, (table > 0).sum(axis=0) > 1].sum(axis=1).all()


@given(TABLES)
def test_estimators_equal_their_formulas(table):
    assume(everyone_shares_a_phrase(table))
    counts, table = counts_of(table), table[:, table.any(axis=0)]
    a, b = rates(table, SIDE)
    assert plug_in(counts, SIDE) == pytest.approx(b @ (b / (a + b)) / 2 + a @ (a / (a + b)) / 2)
    assert leave_out(counts, SIDE) == pytest.approx(slow_leave_out(table, SIDE))
    spread = [c.sum() * abs(np.corrcoef(c, SIDE)[0, 1]) for c in table.T if c.std() > 0]
    assert jensen(counts, SIDE) == pytest.approx(sum(spread) / table.sum())


@given(TABLES, TABLES)
@mock.patch.dict("os.environ", LOKY_MAX_CPU_COUNT="1")  # a pool starts slower than these fit
def test_periods_are_separate_and_sides_interchangeable(first, second):
    assume(everyone_shares_a_phrase(first) and everyone_shares_a_phrase(second))
    both, side = counts_of(np.vstack([first, second]), np.repeat([0, 1], 7)), np.tile(SIDE, 2)
    for estimator in (plug_in, leave_out, jensen):
        apart = [estimator(counts_of(table), SIDE)[0] for table in (first, second)]
        assert estimator(both, side) == pytest.approx(apart)
    for estimator in (plug_in, leave_out, jensen, lasso, penalized):
        assert estimator(both, 1 - side) == pytest.approx(estimator(both, side))


def test_a_speaker_who_is_out_is_as_if_absent():
    table = np.random.default_rng(0).poisson(0.8, (40, 60)) * np.repeat([1, 1, 1, 9], 15)
    table[20:, :5] *= 20
    side = np.repeat([0, 1], 20).astype(np.int8)
    kept = np.arange(40) % 3 > 0
    for estimator in (plug_in, leave_out, jensen, lasso):
        masked = estimator(counts_of(table), np.where(kept, side, np.int8(OUT)))
        assert masked == pytest.approx(estimator(counts_of(table[kept]), side[kept]))


def test_a_period_with_one_side_has_no_estimate():
    counts = counts_of(np.ones((7, 3), int))
    for estimator in (plug_in, leave_out, jensen, lasso, penalized):
        assert np.isnan(estimator(counts, np.zeros(7, np.int8))).all()


def test_only_the_plug_in_mistakes_growing_verbosity_for_a_trend():
    made = simulate([1.5] * 3, [100, 400, 1600], speakers=(100, 100))
    assert leave_out(made.counts, made.side) == pytest.approx(made.truth, abs=0.005)
    for estimator in (lasso, penalized):
        assert estimator(made.counts, made.side) == pytest.approx(made.truth, abs=0.005)
    naive = plug_in(made.counts, made.side)
    assert naive[0] - naive[-1] > 0.015


def test_a_planted_rise_is_recovered():
    made = simulate([0.5, 0.5, 2.0], [1000] * 3, speakers=(100, 100))
    assert made.truth[-1] - made.truth[0] > 0.04
    for estimator in (leave_out, lasso, penalized):
        assert estimator(made.counts, made.side) == pytest.approx(made.truth, abs=0.003)


def test_the_default_finds_nothing_in_speakers_habits_and_the_papers_rule_does():
    made = simulate([0.0], [500], speakers=(100, 100), habit=100)
    assert leave_out(made.counts, made.side) == pytest.approx(0.5, abs=0.003)
    for estimator in (lasso, penalized):
        assert estimator(made.counts, made.side) == pytest.approx(0.5, abs=0.002)
    assert fit_penalized(made.counts, made.side, rule="bic").measures().posterior[0, 0] > 0.51
