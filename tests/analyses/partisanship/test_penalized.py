import numpy as np
import pandas as pd
import pytest
from scipy import sparse, special

from benchmarks import partisanship_simulation as simulation
from benchmarks.partisanship_validation import excess_bic, fit_at_penalties, poisson_means
from polispeech.analyses.partisanship.model import path, penalized
from polispeech.analyses.partisanship.model.counts import OUT, Counts
from polispeech.analyses.partisanship.model.design import Design, collapse
from polispeech.analyses.partisanship.model.penalized import columns_of, fit_penalized
from polispeech.analyses.partisanship.model.posterior import partisanship


@pytest.fixture(scope="module")
def congress():
    members = simulation.congress(600, 4, states=8)
    matrix = simulation.congress_counts(members, np.geomspace(15, 20_000, 24))
    counts = Counts.from_matrix(matrix, members["period"].to_numpy(), 4)
    counts.words[:] = np.ceil(members["speech"] * 1e6)
    members["age"] = np.random.default_rng(0).integers(30, 80, 600)
    static = members[["state", "chamber", "gender", "majority", "age"]]
    design = Design.from_tables(static, members[["region"]])
    return counts, members["side"].to_numpy(np.int8, copy=True), design


@pytest.mark.filterwarnings("ignore:Coordinate descent")
@pytest.mark.parametrize(("phrase", "penalty"), [(3, 0.4), (10, 1.0), (20, 5.0)])
def test_loadings_and_means_agree_with_glum(congress, phrase, penalty):
    pytest.importorskip("glum")
    from benchmarks.partisanship_glum import GlumProblem

    counts, side, design = congress
    assert design.numeric == ("age",)
    model = fit_at_penalties(counts, side, design, np.full(counts.phrases, penalty))
    problem = GlumProblem(counts, side, design, phrase)
    loadings, means = problem.fit(penalty)
    assert loadings.any()
    assert model.estimates.loading[counts.pair_phrase == phrase] == pytest.approx(
        loadings, abs=1e-4
    )
    assert poisson_means(model, phrase)[problem.rows] == pytest.approx(means, abs=1e-4)


@pytest.mark.parametrize("covariates", [False, True])
def test_the_papers_rule_picks_the_brute_force_minimum(congress, covariates):
    counts, side, design = congress
    design = design if covariates else Design.none(len(side))
    assert excess_bic(counts, side, design).max() < 1e-6
    leaning = np.bincount(
        counts.pair_phrase, fit_penalized(counts, side, design, "bic").estimates.loading != 0
    )
    assert len(set(leaning)) > 2  # the minima lie at different places on the path


@pytest.mark.parametrize("covariates", [False, True])
def test_stopping_early_changes_no_choice(congress, covariates):
    counts, side, design = congress
    design = design if covariates else Design.none(len(side))
    early, whole = (fit_penalized(counts, side, design).estimates for _ in range(2))
    cells = collapse(design, counts.period, counts.periods, side, counts.words)
    path.fit_by_criterion(cells, columns_of(counts), penalized.LEAST_PRICE, True, True, whole)
    assert early.converged.all()
    assert early.loading == pytest.approx(whole.loading, abs=1e-3)


def test_cross_validation_picks_the_least_held_out_deviance(congress):
    counts, side, _ = congress
    design, fold = Design.none(len(side)), np.arange(len(side)) % 5
    cells = collapse(design, counts.period, counts.periods, side, counts.words)
    penalties = np.outer(path.largest_penalties(cells, columns_of(counts)), path.PATH)
    loss = np.zeros(penalties.shape)
    for k in range(5):
        train, test = (np.where(m, side, np.int8(OUT)) for m in (fold != k, fold == k))
        share = counts.words[fold != k].sum() / counts.words.sum()
        uses, words = counts.uses(test), counts.side_sums(test, counts.words)[counts.pair_period]
        for step in range(100):
            loading = fit_at_penalties(
                counts, train, design, share * penalties[:, step]
            ).estimates.loading
            chance = special.expit(loading + np.log(words[:, 1] / words[:, 0]))
            binomial = uses[:, 1] * np.log(chance) + uses[:, 0] * np.log1p(-chance)
            loss[:, step] -= np.bincount(counts.pair_phrase, binomial)
    chosen = fit_penalized(counts, side, design, "cv", fold).estimates.penalty
    step = np.abs(penalties - chosen[:, None]).argmin(axis=1)
    assert loss[np.arange(len(loss)), step] == pytest.approx(loss.min(axis=1), abs=1e-6)
    assert len(set(step)) > 3


def test_a_covariate_explains_away_a_difference_that_is_not_partys():
    random = np.random.default_rng(0)
    side = np.repeat([0, 1], 150).astype(np.int8)
    coast = random.random(300) < np.where(side, 0.2, 0.8)
    rates = np.exp(np.outer(coast, np.tile([1.0, -1.0], 15)))
    table = random.multinomial(300, rates / rates.sum(axis=1, keepdims=True))
    counts = Counts.from_matrix(sparse.csc_array(table), np.zeros(300), 1)
    place, nothing = pd.DataFrame({"coast": coast}), pd.DataFrame(index=range(300))
    assert fit_penalized(counts, side).measures().posterior[0, 0] > 0.52
    for design in (Design.from_tables(place, nothing), Design.from_tables(nothing, place)):
        assert fit_penalized(counts, side, design).measures().posterior[0, 0] < 0.501


def test_measures_average_over_each_speakers_own_covariates(congress):
    counts, side, design = congress
    model = fit_penalized(counts, side, design, "bic")
    as_side = [type(model)(counts, np.full_like(side, s), design, model.estimates) for s in (0, 1)]
    means = [np.column_stack([poisson_means(m, j) for j in range(counts.phrases)]) for m in as_side]
    each = partisanship(*(mean / mean.sum(axis=1, keepdims=True) for mean in means))
    expected = pd.Series(each).groupby(counts.period).mean().to_numpy()
    assert model.measures().posterior[:, 0] == pytest.approx(expected, abs=1e-6)


def test_how_phrases_are_split_among_workers_changes_nothing(congress, monkeypatch):
    whole = fit_penalized(*congress).estimates
    monkeypatch.setattr(penalized, "_WITH_COVARIATES", 5)
    assert fit_penalized(*congress).estimates.loading == pytest.approx(whole.loading, abs=1e-9)
