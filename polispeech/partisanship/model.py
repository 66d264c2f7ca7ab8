"""A fitted model of speech, and its measures averaged over each period's speakers."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from polispeech.partisanship.counts import OUT, A, B, Counts
from polispeech.partisanship.design import Design
from polispeech.partisanship.path import Estimates
from polispeech.partisanship.posterior import LENGTHS, expected_posterior, phrase_partisanship

_LARGEST_BLOCK = 2**21  # probabilities held at once


@dataclass(frozen=True)
class Measures:
    """Averages over speakers' covariates, as in equation 5."""

    posterior: np.ndarray  # periods by LENGTHS; the first column is π_t
    rates: np.ndarray  # pairs by sides: q_jt
    phrase_partisanship: np.ndarray | None  # ζ, by pair
    leaning: np.ndarray  # by period: how many phrases have a loading
    balance: np.ndarray  # by row: ρ_jt(x_it) = exp φ_jt / (exp φ_jt + balance)


@dataclass(frozen=True, eq=False)
class Model:
    """The parameters of equation 2, with the speakers that they were fitted to."""

    counts: Counts
    side: np.ndarray
    design: Design
    estimates: Estimates

    def means(self, phrase: int) -> np.ndarray:
        """The Poisson mean of one phrase's count in each row."""
        counts, design, estimates = self.counts, self.design, self.estimates
        pairs = slice(*counts.phrase_start[phrase : phrase + 2])
        rate, loading = np.zeros((counts.periods, design.strata)), np.zeros(counts.periods)
        rate[counts.pair_period[pairs]] = estimates.rate[pairs]
        loading[counts.pair_period[pairs]] = estimates.loading[pairs]
        utility = (design.features @ estimates.effects[phrase])[design.profile]
        utility += loading[counts.period] * (self.side == B)
        return counts.words * rate[counts.period, design.stratum] * np.exp(utility)

    def measures(self, phrases: bool = False) -> Measures:
        """Evaluate the model at every speaker's covariates. ζ is computed only with `phrases`."""
        counts = self.counts
        speakers = counts.side_sums(self.side)
        posterior = np.full((counts.periods, len(LENGTHS)), np.nan)
        rates = np.zeros((len(counts.pair_period), 2))
        zeta = np.zeros(len(counts.pair_period)) if phrases else None
        balance = np.ones(len(self.side))
        for period in np.flatnonzero(speakers.all(axis=1)).tolist():
            posterior[period] = 0.0
            for pairs, rows, kind, rate_a in self._side_a(period):
                weight = np.bincount(kind) / speakers[period].sum()
                loading = self.estimates.loading[pairs]
                rate_b = rate_a * np.exp(loading)
                total = rate_b.sum(axis=1, keepdims=True)
                rate_b /= total
                balance[rows] = total[kind, 0]
                rates[pairs, A] += weight @ rate_a
                rates[pairs, B] += weight @ rate_b
                # Phrases with no loading all tell a listener the same, so they count as one.
                told = (
                    np.column_stack([rate[:, loading != 0], rate @ (loading == 0)])
                    for rate in (rate_a, rate_b)
                )
                posterior[period] += weight @ expected_posterior(*told)
                if zeta is not None:
                    zeta[pairs] += weight @ phrase_partisanship(rate_a, rate_b)
        leaning = np.bincount(counts.pair_period, self.estimates.loading != 0, counts.periods)
        return Measures(np.clip(posterior.round(12), 0.5, 1), rates, zeta, leaning, balance)

    def _side_a(self, period: int) -> Iterator[tuple[np.ndarray, ...]]:
        """Blocks of pairs, of rows, each row's kind, and q_A(x) as kinds by pairs."""
        counts, design = self.counts, self.design
        in_period = counts.period_pairs[period]
        active = np.flatnonzero((counts.period == period) & (self.side != OUT))
        for stratum in np.unique(design.stratum[active]):
            pairs = in_period[self.estimates.rate[in_period, stratum] > 0]
            rate = self.estimates.rate[pairs, stratum]
            effects = self.estimates.effects[counts.pair_phrase[pairs]]
            rows = active[design.stratum[active] == stratum]
            profiles, kind = np.unique(design.profile[rows], return_inverse=True)
            size = max(1, _LARGEST_BLOCK // len(pairs))
            for first in range(0, len(profiles), size):
                rate_a = np.exp(design.features[profiles[first : first + size]] @ effects.T) * rate
                inside = (first <= kind) & (kind < first + size)
                rate_a /= rate_a.sum(axis=1, keepdims=True)
                yield pairs, rows[inside], kind[inside] - first, rate_a
