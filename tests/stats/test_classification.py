import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit
from sklearn import metrics as reference

from polispeech.stats.classification import (
    auc,
    auc_interval,
    best_threshold,
    calibrated,
    cluster_bootstrap,
    mcc_f1,
    platt,
    threshold_curve,
)

scored = st.lists(st.tuples(st.integers(0, 1), st.integers(0, 6)), min_size=2, max_size=25).filter(
    lambda rows: len({label for label, _ in rows}) == 2
)


@given(scored)
def test_curve_and_auc_match_scikit_learn_with_ties(rows):
    labels, scores = np.array(rows).T
    assert auc(labels, scores) == pytest.approx(reference.roc_auc_score(labels, scores))
    point = threshold_curve(labels, scores).sample(random_state=0).iloc[0]
    flagged = scores >= point["threshold"]
    assert point["mcc"] == pytest.approx(reference.matthews_corrcoef(labels, flagged))
    assert point["f1"] == pytest.approx(reference.f1_score(labels, flagged))
    assert point["precision"] == pytest.approx(reference.precision_score(labels, flagged))
    assert 0 <= mcc_f1(labels, scores) <= 1


def test_mcc_f1_agrees_with_its_authors_example():
    """The mccf1 package's manual gives 0.351, at a threshold of 0.787, for one such draw."""
    labels = np.repeat([1, 0], [1000, 10000])
    found = []
    for rng in map(np.random.default_rng, range(20)):
        scores = np.concatenate([rng.beta(12, 2, 300), rng.beta(3, 4, 700), rng.beta(2, 3, 10000)])
        found.append((mcc_f1(labels, scores), best_threshold(labels, scores)))
    metric, threshold = np.mean(found, axis=0)
    assert metric == pytest.approx(0.351, abs=0.015)
    assert threshold == pytest.approx(0.787, abs=0.03)


def test_best_threshold_separates_separable_classes():
    assert best_threshold(np.array([0, 0, 1, 1]), np.array([0.1, 0.2, 0.8, 0.9])) == 0.5


def test_platt_recovers_a_planted_line_and_finds_none_in_noise():
    rng = np.random.default_rng(0)
    scores = rng.normal(3, 2, 20_000)
    labels = (rng.random(len(scores)) < expit(1.5 * scores - 6)).astype(int)
    assert platt(labels, scores) == pytest.approx((1.5, -6), rel=0.05)
    placebo = calibrated(scores, platt(rng.permutation(labels), scores))
    assert np.abs(placebo - labels.mean()).max() < 0.04


def test_interval_resamples_groups_not_rows():
    values = np.repeat(np.random.default_rng(0).normal(size=20), 50)
    _, low, high = cluster_bootstrap(lambda rows: values[rows].mean(), np.repeat(np.arange(20), 50))
    assert high - low == pytest.approx(2 * 1.96 * values.std() / np.sqrt(20), rel=0.15)


def test_a_few_perfect_rows_prove_nothing_and_many_do():
    few, many = (np.arange(count) % 2 for count in (4, 200))
    assert auc_interval(few, few, np.arange(4) // 2)[0] < 0.5
    assert auc_interval(many, many, np.arange(200) // 2)[0] > 0.95
