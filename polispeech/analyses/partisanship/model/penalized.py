"""The penalised estimator. Gentzkow, Shapiro and Taddy (2018), section 4.3."""

from functools import partial

import numpy as np

from polispeech.analyses.partisanship.model import path
from polispeech.analyses.partisanship.model.counts import OUT, Counts
from polispeech.analyses.partisanship.model.design import Cells, Design, collapse
from polispeech.analyses.partisanship.model.measures import Model
from polispeech.parallel import stream
from polispeech.progress import Progress, silent

#: Under random parties, a price c for each loading keeps about P(χ²₃ > c) of the plug-in's bias.
#: BIC's log n is too low with few speakers; 8 keeps under 5%.
LEAST_PRICE = 8.0
_PHRASES_AT_A_TIME = 8192
_WITH_COVARIATES = 512


def fit_penalized(
    counts: Counts,
    side: np.ndarray,
    design: Design | None = None,
    rule: str = "robust",
    fold: np.ndarray | None = None,
    progress: Progress = silent,
) -> Model:
    """Fit every phrase, choosing its penalty by `rule`.

    "bic" is the paper's rule, "robust" is that with each loading priced by its dispersion over
    speakers, and "cv" minimises the deviance of each `fold` of rows given the others.
    """
    design = design or Design.none(len(side))
    cells_of = partial(collapse, design, counts.period, counts.periods, words=counts.words)
    cells = cells_of(side)
    if rule == "cv":
        assert fold is not None
        folds = [
            (cells_of(np.where(fold != k, side, OUT)), cells_of(np.where(fold == k, side, OUT)))
            for k in np.unique(fold)
        ]
        work = partial(_by_cross_validation, cells, folds)
    else:
        price = float(np.log(max(2, (cells.row_block != OUT).sum())))
        price = max(price, LEAST_PRICE) if rule == "robust" else price
        work = partial(_by_criterion, cells, price, rule == "robust")
    size = _WITH_COVARIATES if cells.effects else _PHRASES_AT_A_TIME
    firsts = range(0, counts.phrases, size)
    runs = (columns_of(counts, first, first + size) for first in firsts)
    estimates = empty_estimates(cells, columns_of(counts))
    pair = phrase = 0
    for part in stream(work, runs, progress, "Fitting each phrase", len(firsts)):
        pairs, phrases = slice(pair, pair + len(part.loading)), slice(phrase, phrase + size)
        estimates.loading[pairs], estimates.rate[pairs] = part.loading, part.rate
        estimates.effects[phrases], estimates.penalty[phrases] = part.effects, part.penalty
        estimates.converged[phrases] = part.converged
        pair, phrase = pairs.stop, phrases.stop
    return Model(counts, side, design, estimates)


def _by_criterion(
    cells: Cells, price: float, clustered: bool, columns: path.Columns
) -> path.Estimates:
    estimates = empty_estimates(cells, columns)
    # Stopping early is exact without covariates. With them, the paper's rule walks the whole path.
    whole = cells.effects > 0 and not clustered
    path.fit_by_criterion(cells, columns, price, clustered, whole, estimates)
    return estimates


def _by_cross_validation(
    cells: Cells, folds: list[tuple[Cells, Cells]], columns: path.Columns
) -> path.Estimates:
    tops = path.largest_penalties(cells, columns)
    losses = np.zeros((len(tops), len(path.PATH)))
    for train, test in folds:
        share = train.words.sum() / cells.words.sum()
        path.add_held_out_losses(train, test, columns, tops * share, losses)
    step = (losses <= losses.min(axis=1, keepdims=True) + 1e-9).argmax(axis=1)
    estimates = empty_estimates(cells, columns)
    path.fit_at(cells, columns, tops * path.PATH[step], step == 0, estimates)
    return estimates


def columns_of(counts: Counts, first: int = 0, stop: int | None = None) -> path.Columns:
    """A run of phrases, with nothing of the others: all that a worker is sent."""
    phrase_start = counts.phrase_start[first : None if stop is None else stop + 1]
    low, high = phrase_start[[0, -1]]
    start = counts.pair_start[low : high + 1]
    entries = slice(start[0], start[-1])
    return path.Columns(
        counts.row[entries],
        counts.count[entries],
        start - start[0],
        counts.pair_period[low:high],
        phrase_start - low,
    )


def empty_estimates(cells: Cells, columns: path.Columns) -> path.Estimates:
    """Room for what the kernels find of these phrases."""
    pairs, phrases = len(columns.pair_period), len(columns.phrase_start) - 1
    return path.Estimates(
        np.zeros(pairs),
        np.zeros((pairs, cells.strata)),
        np.zeros((phrases, cells.effects)),
        np.zeros(phrases),
        np.zeros(phrases, dtype=bool),
    )
