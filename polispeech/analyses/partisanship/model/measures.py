"""A fitted model of speech, and its measures averaged over each period's speakers."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from polispeech.analyses.partisanship.model.counts import OUT, A, B, Counts, ratio
from polispeech.analyses.partisanship.model.design import Design
from polispeech.analyses.partisanship.model.path import Estimates
from polispeech.analyses.partisanship.model.posterior import (
    LENGTHS,
    expected_posterior,
    phrase_partisanship,
)
from polispeech.parallel import stream

_LARGEST_BLOCK = 2**21  # probabilities held at once


@dataclass(frozen=True)
class Measures:
    """Averages over speakers' covariates, as in equation 5."""

    posterior: np.ndarray  # periods by LENGTHS; the first column is π_t
    rates: np.ndarray  # pairs by sides: q_jt
    phrase_partisanship: np.ndarray | None  # ζ, by pair
    balance: np.ndarray  # by row: ρ_jt(x_it) = exp φ_jt / (exp φ_jt + balance)
    loading: np.ndarray  # φ, by pair
    clear: np.ndarray  # by pair: whether the loading is more than chance is likely to give
    log_odds: np.ndarray  # by pair: how far a use moves a listener toward B
    failed: int = 0  # regressions that did not converge


@dataclass(frozen=True, eq=False)
class Model:
    """The parameters of equation 2, with the speakers that they were fitted to."""

    counts: Counts
    side: np.ndarray
    design: Design
    estimates: Estimates

    def measures(self, phrases: bool = False) -> Measures:
        """Evaluate the model at every speaker's covariates. ζ is computed only with `phrases`."""
        counts = self.counts
        measures = Measures(
            np.full((counts.periods, len(LENGTHS)), np.nan),
            np.zeros((len(counts.pair_period), 2)),
            np.zeros(len(counts.pair_period)) if phrases else None,
            np.ones(len(self.side)),
            self.estimates.loading,
            self.estimates.loading != 0,
            np.zeros(len(counts.pair_period)),
            int((~self.estimates.converged).sum()),
        )
        periods = np.flatnonzero(counts.side_sums(self.side).all(axis=1)).tolist()
        # Periods fill separate parts of the arrays, which the threads of one machine can share.
        list(stream(partial(self._measure, measures), periods, local=True))
        np.log(ratio(measures.rates[:, B], measures.rates[:, A], 1.0), out=measures.log_odds)
        return measures

    def _measure(self, into: Measures, period: int) -> None:
        """Fill in one period. Rates are kinds of speaker by pairs, before normalising."""
        speakers = ((self.counts.period == period) & (self.side != OUT)).sum()
        posterior = np.zeros(len(LENGTHS))
        for pairs, blocks in self._strata(period):
            odds = np.exp(self.estimates.loading[pairs])
            leans = odds != 1
            mean_a, mean_b, zeta = np.zeros((3, len(pairs)))
            for rows, kind, rate in blocks:
                weight = np.bincount(kind) / speakers
                # Phrases with no loading all tell a listener the same, so they count as one.
                told_a = np.column_stack([rate[:, leans], rate.sum(axis=1, where=~leans)])
                told_b = told_a * np.append(odds[leans], 1.0)
                total_a, total_b = (told.sum(axis=1, keepdims=True) for told in (told_a, told_b))
                posterior += weight @ expected_posterior(told_a / total_a, told_b / total_b)
                into.balance[rows] = (total_b / total_a)[kind, 0]
                mean_a += weight / total_a[:, 0] @ rate
                mean_b += weight / total_b[:, 0] @ rate
                if into.phrase_partisanship is not None:
                    for share, one, of_a, of_b in zip(weight, rate, total_a, total_b, strict=True):
                        zeta += share * phrase_partisanship(one / of_a, one * odds / of_b)
            into.rates[pairs, A] += mean_a
            into.rates[pairs, B] += mean_b * odds
            if into.phrase_partisanship is not None:
                into.phrase_partisanship[pairs] += zeta
        into.posterior[period] = np.clip(posterior.round(12), 0.5, 1)

    def _strata(self, period: int) -> Iterator[tuple[np.ndarray, Iterator[tuple[np.ndarray, ...]]]]:
        """For each stratum, the pairs that are said in it, and its `_blocks`."""
        in_period = self.counts.period_pairs[period]
        active = np.flatnonzero((self.counts.period == period) & (self.side != OUT))
        for stratum in np.unique(self.design.stratum[active]):
            rate = self.estimates.rate[in_period, stratum]
            pairs, rows = in_period[rate > 0], active[self.design.stratum[active] == stratum]
            yield pairs, self._blocks(pairs, rate[rate > 0], rows)

    def _blocks(
        self, pairs: np.ndarray, rate: np.ndarray, rows: np.ndarray
    ) -> Iterator[tuple[np.ndarray, ...]]:
        """Blocks of rows, each row's kind, and exp(α + x·γ) as kinds by pairs."""
        effects = self.estimates.effects[self.counts.pair_phrase[pairs]]
        profiles, kind = np.unique(self.design.profile[rows], return_inverse=True)
        size = max(1, _LARGEST_BLOCK // len(pairs))
        for first in range(0, len(profiles), size):
            block = self.design.features[profiles[first : first + size]] @ effects.T
            np.exp(block, out=block)
            block *= rate
            inside = (first <= kind) & (kind < first + size)
            yield rows[inside], kind[inside] - first, block
