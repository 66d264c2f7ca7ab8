"""The default penalised model: each loading borrows strength from other phrases and periods.

The paper's lasso sets a penalty for each phrase from that phrase alone, so where speech is thin it
keeps almost none. Here the penalty is a prior that each period learns from all its phrases of
like frequency (empirical Bayes). A phrase leans somewhat as other phrases with its words do. A
share of phrases lean further, by a normal amount that is correlated with their lean in the periods
around. The prior comes only from products of *different* people's counts, so it is near zero when
sides are random, however much each person repeats themself.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from numba import njit

from polispeech.analyses.partisanship.model.counts import A, B, Counts
from polispeech.analyses.partisanship.model.design import Design
from polispeech.analyses.partisanship.model.evidence import AROUND, BOTH, OWN, Evidence, gather
from polispeech.analyses.partisanship.model.measures import Measures
from polispeech.analyses.partisanship.model.phrase_state import kernel
from polispeech.analyses.partisanship.model.posterior import expected_posterior, rates_at

#: Loadings are whole multiples of this, which makes a fit small and its measures quick.
STEP = 1 / 16
LARGEST_LOADING = 4.0
#: A loading is *clear* if its square is this many times its variance under random sides.
CLEAR = 6.0
_STEPS = round(2 * LARGEST_LOADING / STEP) + 1
_FEW_SPEAKERS = 18  # with this many, the prior's variances are so noisy that they are halved
_FREQUENCIES = (8, 24, 100)  # speaker-periods of a phrase at which the next prior starts
_SHARES = 0.5 ** np.arange(6)  # of phrases that lean further: the prior's choices
_WIDEST = 0.7  # variance of a lean, which lies between −1 and 1
_CLOSEST = 0.95  # correlation between periods
_MOST_FROM_WORDS = 0.4  # of the prior's variance
_TYPICAL = 0.1  # variance of a lean: weighs precise phrases against noisy ones
_WORD_PRECISION = 30.0  # weighs common words against rare ones
_TELLING = 0.1  # only pairs with less noise help to choose the share
_FLOOR = 1e-4  # on noise


class Loadings(NamedTuple):
    """By pair."""

    steps: np.ndarray  # φ, in STEPs
    clear: np.ndarray


@dataclass(frozen=True)
class Pools:
    """Who and what borrows from whom, whatever the sides."""

    person: np.ndarray  # by row
    words: np.ndarray  # phrases by their first and last word, as numbers
    groups: list[list[np.ndarray]]  # by period and frequency: the pairs that share a prior

    @classmethod
    def of(
        cls, counts: Counts, person: np.ndarray | None = None, stems: pd.Series | None = None
    ) -> "Pools":
        """By default each row is another person, and no two phrases share a word."""
        words = np.arange(counts.phrases).repeat(2)
        if stems is not None:
            ends = [stems.str.replace(pattern, "", regex=True) for pattern in (" .*", ".* ")]
            words, _ = pd.factorize(np.column_stack(ends).ravel())
        kind = np.digitize(np.diff(counts.pair_start[counts.phrase_start]), _FREQUENCIES)
        groups = [
            [pairs[kind[counts.pair_phrase[pairs]] == k] for k in np.unique(kind)]
            for pairs in counts.period_pairs
        ]
        person = np.arange(len(counts.period)) if person is None else person
        return cls(person, words.reshape(-1, 2), groups)


class _Prior(NamedTuple):
    by_words: float  # a lean's slope on that of its words
    own: float  # the covariance of what is left of it, in its period and around
    around: float
    both: float
    balance: float  # see `Evidence`


class _Posterior(NamedTuple):
    lean: float
    log_likelihood: float  # against leaning only as its words do
    clear: bool


def pooled_measures(counts: Counts, side: np.ndarray, design: Design, pools: Pools) -> Measures:
    """Fit the model. Its rates are those of each period's average speaker."""
    steps, clear = pooled_loadings(counts, side, design, pools)
    loading, period, words = steps * STEP, counts.pair_period, counts.side_sums(side, counts.words)
    uses = counts.uses(side)
    rates, balance = rates_at(uses[:, A] + uses[:, B], loading, period, words)
    # Phrases with one loading all tell a listener the same, so they count as one.
    cell, size = period.astype(np.int64) * _STEPS + steps + _STEPS // 2, counts.periods * _STEPS
    merged = (np.bincount(cell, rates[:, s], size).reshape(-1, _STEPS) for s in (A, B))
    posterior = np.clip(expected_posterior(*merged).round(12), 0.5, 1)
    posterior[~words.all(axis=1)] = np.nan
    log_odds = loading - np.log(balance)[period]
    return Measures(posterior, rates, None, balance[counts.period], loading, clear, log_odds)


def pooled_loadings(counts: Counts, side: np.ndarray, design: Design, pools: Pools) -> Loadings:
    """Every pair's loading, at its posterior mean lean."""
    evidence = gather(counts, side, design, pools.person)
    trust = evidence.speakers**2 / (evidence.speakers**2 + _FEW_SPEAKERS**2)
    size = len(counts.pair_period)
    result, of_words = Loadings(np.zeros(size, np.int8), np.zeros(size, bool)), np.zeros((size, 2))
    for period, pairs in enumerate(counts.period_pairs):
        _lean_of_words(evidence, pairs, counts.pair_phrase, pools.words, of_words)
        for group in pools.groups[period]:
            prior = _prior(evidence, group, of_words, evidence.balance[period], trust[period])
            if prior.own > 0:
                _shrink(evidence, group, of_words, prior, result)
    return result


@kernel
def _lean_of_words(
    evidence: Evidence, pairs: np.ndarray, phrase: np.ndarray, words: np.ndarray, into: np.ndarray
) -> None:
    """For one period's pairs: the lean of other phrases with their words, and the same flipped."""
    weights, leans, flipped = np.zeros((3, words.max() + 1))
    weight = np.zeros(len(pairs))
    for at, pair in enumerate(pairs):
        weight[at] = evidence.precision[pair] / (1 + _TYPICAL * evidence.precision[pair])
        first, last = words[phrase[pair], 0], words[phrase[pair], 1]
        for end in range(1 if first == last else 2):
            word = words[phrase[pair], end]
            weights[word] += weight[at]
            leans[word] += weight[at] * evidence.lean[pair, BOTH]
            flipped[word] += weight[at] * evidence.flipped[pair, BOTH]
    for at, pair in enumerate(pairs):
        for end in range(2):
            word = words[phrase[pair], end]
            others = weights[word] - weight[at] + _WORD_PRECISION
            into[pair, 0] += (leans[word] - weight[at] * evidence.lean[pair, BOTH]) / others
            into[pair, 1] += (flipped[word] - weight[at] * evidence.flipped[pair, BOTH]) / others


@kernel
def _prior(
    evidence: Evidence, pairs: np.ndarray, of_words: np.ndarray, balance: float, trust: float
) -> _Prior:
    """By the method of moments."""
    products, weights = np.zeros(3), np.full(3, 1e-9)
    with_words, words_squared, total = 0.0, 1e-9, 1e-9
    lean, noise = evidence.lean, evidence.noise
    for pair in pairs:
        if noise[pair, OWN] <= 0:
            continue
        weight = 1 / (noise[pair, OWN] + _TYPICAL)
        habit = evidence.flipped[pair, OWN] * of_words[pair, 1]
        with_words += weight * (lean[pair, OWN] * of_words[pair, 0] - habit)
        words_squared += weight * of_words[pair, 0] ** 2
        total += weight
        for column, one, other in ((OWN, OWN, OWN), (AROUND, AROUND, AROUND), (BOTH, OWN, AROUND)):
            if noise[pair, other] > 0:
                both = weight / (noise[pair, other] + _TYPICAL)
                product = lean[pair, one] * lean[pair, other] - evidence.squares[pair, column]
                products[column] += both * product
                weights[column] += both * _others(noise[pair, column], balance)
    products *= trust
    own = min(max(products[OWN] / weights[OWN], 0.0), _WIDEST)
    spread = words_squared / total
    slope = min(max(with_words / words_squared, 0.0), np.sqrt(_MOST_FROM_WORDS * own / spread))
    explained = slope**2 * spread
    own -= explained
    around = min(max(products[AROUND] / weights[AROUND] - explained, 0.0), _WIDEST)
    both = max(products[BOTH] / weights[BOTH] - explained, 0.0)
    return _Prior(slope, own, around, min(both, _CLOSEST * np.sqrt(own * around)), balance)


@kernel
def _shrink(
    evidence: Evidence, pairs: np.ndarray, of_words: np.ndarray, prior: _Prior, into: Loadings
) -> None:
    share, best = 1.0, -np.inf
    for choice in _SHARES:
        if choice < 1 and max(prior.own, prior.around) / choice > _WIDEST:
            break
        total = 0.0
        for pair in pairs:
            if 0 < evidence.noise[pair, OWN] < _TELLING:
                total += _posterior(evidence, pair, of_words[pair, 0], prior, choice).log_likelihood
        if total <= best:
            break
        share, best = choice, total
    most = np.tanh(LARGEST_LOADING / 2)
    for pair in pairs:
        found = _posterior(evidence, pair, of_words[pair, 0], prior, share)
        lean = min(max(found.lean, -most), most)
        into.steps[pair] = round(np.log((1 + lean) / (1 - lean)) / STEP)
        into.clear[pair] = found.clear and abs(into.steps[pair]) > 2


@kernel
def _others(noise: float, balance: float) -> float:
    """The share of a squared lean that is products of different people's counts."""
    return min(max(1 - noise * balance, 0.0), 1.0)


@njit(cache=True, nogil=True, error_model="numpy", inline="always")
def _posterior(
    evidence: Evidence, pair: int, of_words: float, prior: _Prior, share: float
) -> _Posterior:
    """One pair's lean, if `share` of the phrases hold all of the prior's variance."""
    expected, seen = prior.by_words * of_words, evidence.lean[pair, OWN]
    own, around = seen - expected, evidence.lean[pair, AROUND] - expected
    # Their covariance [[a, b], [b, d]] by noise alone. No uses count as endless noise.
    a, d = evidence.noise[pair, OWN], evidence.noise[pair, AROUND]
    a, d = a + _FLOOR if a > 0 else 1e6, d + _FLOOR if d > 0 else 1e6
    b = min(max(evidence.noise[pair, BOTH], 0.0), _CLOSEST * np.sqrt(a * d))
    # And if the phrase is one of those that lean further.
    big_a = a + prior.own / share * _others(a, prior.balance)
    big_d = d + prior.around / share * _others(d, prior.balance)
    big_b = b + prior.both / share * _others(b, prior.balance)
    big_b = min(big_b, _CLOSEST * np.sqrt(big_a * big_d))
    without, with_lean = a * d - b * b, big_a * big_d - big_b * big_b
    of_own = (prior.own * big_d - prior.both * big_b) / (with_lean * share)
    of_around = (prior.both * big_a - prior.own * big_b) / (with_lean * share)
    gain = (d * own**2 - 2 * b * own * around + a * around**2) / without
    gain -= (big_d * own**2 - 2 * big_b * own * around + big_a * around**2) / with_lean
    odds = share * np.sqrt(without / with_lean) * np.exp(min(gain / 2, 500.0))
    lean = expected + (of_own * own + of_around * around) * odds / (odds + 1 - share)
    # To be clear, a phrase's own counts must show its lean.
    shown = of_own * seen + of_around * evidence.lean[pair, AROUND]
    chance = max(
        of_own**2 * a + 2 * of_own * of_around * b + of_around**2 * d,
        of_own**2 * evidence.squares[pair, OWN]
        + 2 * of_own * of_around * evidence.squares[pair, BOTH]
        + of_around**2 * evidence.squares[pair, AROUND],
    )
    clear = shown**2 > CLEAR * chance and lean * shown > 0 and lean * seen > 0
    return _Posterior(lean, np.log(odds + 1 - share), clear)
