"""Subsamples, shuffles and folds of speakers, and the intervals that subsamples give.

Sections 4.4 and 4.5 of the paper.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from polispeech.analyses.partisanship.model.counts import OUT, ratio
from polispeech.stats.uncertainty import t_margin

FEWEST_IN_SUBSAMPLE = 10  # speakers of each side
FEWEST_FOR_INTERVAL = 12
FEWEST_SUBSAMPLES = 20
FOLDS = 5
#: Streams of random numbers.
SUBSAMPLE, SHUFFLE, TEST_FOLDS, PENALTY_FOLDS, HALVING, SIGNS = range(6)


@dataclass(frozen=True)
class Speakers:
    """Each row's person, period and side. A person may have a row in many periods."""

    person: np.ndarray
    period: np.ndarray
    side: np.ndarray
    periods: int

    @property
    def cell(self) -> np.ndarray:
        return 2 * self.period + self.side

    @property
    def sizes(self) -> np.ndarray:
        """Periods by sides."""
        return np.bincount(self.cell, minlength=2 * self.periods).reshape(-1, 2)

    @property
    def subsample_sizes(self) -> np.ndarray:
        """Half of each side, or the larger share that makes ten; all of a too thin period."""
        fewest = self.sizes.min(axis=1, keepdims=True)
        share = np.maximum(0.5, FEWEST_IN_SUBSAMPLE / np.maximum(fewest, 1))
        taken = np.ceil(share * self.sizes - 1e-9).astype(np.int64)
        return np.where(fewest >= FEWEST_FOR_INTERVAL, taken, self.sizes)

    def subsample(self, random: np.random.Generator, mirrored: bool = False) -> np.ndarray:
        """Sides for a subsample, or for its mirror: the speakers that the same draw puts last.

        One draw for each person keeps their periods together.
        """
        rank = self._rank(-self._draw(random) if mirrored else self._draw(random))
        return np.where(rank < self.subsample_sizes.ravel()[self.cell], self.side, np.int8(OUT))

    def subsampled(self, seed: int, number: int) -> np.ndarray:
        """A seed's subsample of that number; an odd one mirrors the one before."""
        return self.subsample(
            np.random.default_rng([seed, SUBSAMPLE, number // 2]), number % 2 == 1
        )

    def shuffled(self, seed: int, number: int) -> np.ndarray:
        """Random sides: one draw for each person, with B as likely as it is in their periods."""
        share = pd.Series(self.side).groupby(self.period).transform("mean")
        chance = share.groupby(self.person).transform("mean").to_numpy()
        return (self._draw(np.random.default_rng([seed, SHUFFLE, number])) < chance).astype(np.int8)

    def half(self, random: np.random.Generator) -> np.ndarray:
        """Which rows are in a random half of each side."""
        return self._rank(self._draw(random)) % 2 == 0

    def folds(self, random: np.random.Generator) -> np.ndarray:
        """Each row's fold. People are dealt out in turn, one side after the other."""
        order = np.lexsort((self._draw(random), self.side))
        people = pd.unique(self.person[order])
        fold = np.zeros(self.person.max() + 1, dtype=np.int64)
        fold[people] = np.arange(len(people)) % FOLDS
        return fold[self.person]

    def errors(self, draws: np.ndarray) -> np.ndarray:
        """Rescale estimates from subsamples (draws by periods by …) to the whole sample's errors.

        A subsample of b from n differs from the whole by √(1/b − 1/n), and the whole from the
        truth by √(1/n). The result is NaN for a period that is too thin.
        """
        taken, size = self.subsample_sizes.sum(axis=1), self.sizes.sum(axis=1)
        scale = np.sqrt(taken / np.where(taken < size, size - taken, np.nan))
        return (draws - known_mean(draws)) * scale.reshape(-1, *[1] * (draws.ndim - 2))

    def leave_out_errors(self, draws: np.ndarray) -> np.ndarray:
        """`errors` for the leave-out, as draws by periods; an odd draw mirrors the one before.

        Much of its error comes from pairs of speakers who share a rare phrase, and halving the
        sample triples that part's variance. Minus the correlation of mirrored halves, between
        1/3 and 1, is the factor that undoes it. Being noisy, it is not taken below 1/2.
        """
        errors = self.errors(draws)
        factor = ratio(-known_mean(errors[1::2] * errors[:-1:2]), known_mean(errors**2), 1.0)
        halved = self.sizes.min(axis=1) >= 2 * FEWEST_IN_SUBSAMPLE
        return errors * np.sqrt(np.where(halved, np.clip(factor, 0.5, 1.0), 1.0))

    def margins(self, errors: np.ndarray) -> np.ndarray:
        """Half the width of each 95% interval, given how few speakers and draws there are."""
        speakers = np.maximum(self.sizes.min(axis=1) - 1, 1).reshape(-1, *[1] * (errors.ndim - 2))
        mirrors = np.maximum(np.isfinite(errors).sum(axis=0) // 2, 1)
        freedom = 1 / (1 / speakers + 1 / mirrors)
        return t_margin(known_deviation(errors, FEWEST_SUBSAMPLES), freedom)

    def _rank(self, draws: np.ndarray) -> np.ndarray:
        """Each row's place among those of its period and side."""
        order = np.lexsort((draws, self.cell))
        return np.argsort(order) - np.searchsorted(self.cell[order], self.cell)

    def _draw(self, random: np.random.Generator) -> np.ndarray:
        return random.random(self.person.max() + 1)[self.person]


def known_mean(draws: np.ndarray) -> np.ndarray:
    """The mean over the first axis of the values that are not NaN; NaN if there are none."""
    known = np.isfinite(draws).sum(axis=0)
    return np.nansum(draws, axis=0) / np.where(known > 0, known, np.nan)


def known_deviation(draws: np.ndarray, fewest: int) -> np.ndarray:
    """Their standard deviation; NaN if there are under `fewest`."""
    known = np.isfinite(draws).sum(axis=0)
    squares = np.nansum((draws - known_mean(draws)) ** 2, axis=0)
    return np.sqrt(squares / np.where(known >= fewest, known - 1, np.nan))
