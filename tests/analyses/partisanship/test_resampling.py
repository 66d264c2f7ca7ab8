import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.partisanship_validation import simulated_intervals
from polispeech.analyses.partisanship.model.counts import OUT
from polispeech.analyses.partisanship.model.leave_out import leave_out
from polispeech.analyses.partisanship.model.resampling import Speakers


def speakers_of(of_a, of_b, periods=1):
    side = np.repeat([0, 1], [of_a, of_b]).astype(np.int8)
    person, period = (
        np.tile(np.arange(len(side)), periods),
        np.repeat(np.arange(periods), len(side)),
    )
    return Speakers(person, period, np.tile(side, periods), periods)


@given(st.integers(12, 90), st.integers(12, 90), st.booleans())
def test_a_subsample_has_ten_of_each_side_and_leaves_some_out(of_a, of_b, mirrored):
    speakers = speakers_of(of_a, of_b, periods=2)
    side = speakers.subsample(np.random.default_rng(0), mirrored).reshape(2, -1)
    assert (side[0] == side[1]).all()
    assert 10 <= (side[0] == 0).sum() < of_a
    assert 10 <= (side[0] == 1).sum() < of_b


def test_mirrored_halves_share_nobody():
    speakers = speakers_of(20, 40)
    first, second = (speakers.subsample(np.random.default_rng(0), m) for m in (False, True))
    assert ((first == OUT) != (second == OUT)).all()


def test_a_shuffle_and_a_fold_keep_each_person_together():
    speakers = speakers_of(750, 250, periods=3)
    shuffled = speakers.shuffled(0, 0)
    folds = speakers.folds(np.random.default_rng(0))
    for drawn in (shuffled, folds):
        assert (drawn.reshape(3, -1) == drawn[:1000]).all()
    assert shuffled[speakers.side == 1].mean() == pytest.approx(0.25, abs=0.06)
    assert np.bincount(folds[speakers.side == 1]).tolist() == [150] * 5


def test_a_thin_period_has_no_interval():
    speakers = speakers_of(11, 50)
    assert np.isnan(speakers.margins(speakers.errors(np.random.default_rng(0).random((50, 1)))))


def test_leave_out_intervals_are_as_wide_as_the_estimates_scatter():
    truth, values, margins = simulated_intervals(leave_out, 50, 1.5, 100, phrases=200)
    assert np.mean(np.abs(values - truth) <= margins) >= 0.86
    assert 0.75 < margins.mean() / (2 * values.std()) < 1.4
