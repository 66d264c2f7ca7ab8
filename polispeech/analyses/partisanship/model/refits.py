"""Every estimate for one assignment of speakers to sides: the real one, or a resampled one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

import numpy as np

from polispeech.analyses.partisanship.model.adjusted import (
    HALVINGS_OF_A_SHUFFLE,
    Halving,
    adjusted,
    halve,
)
from polispeech.analyses.partisanship.model.counts import OUT, Counts, true_side
from polispeech.analyses.partisanship.model.design import Design
from polispeech.analyses.partisanship.model.leave_out import leave_out
from polispeech.analyses.partisanship.model.measures import Measures
from polispeech.analyses.partisanship.model.passages import Passages
from polispeech.analyses.partisanship.model.penalized import fit_penalized
from polispeech.analyses.partisanship.model.plug_in import jensen, plug_in
from polispeech.analyses.partisanship.model.pooled import Pools, pooled_measures
from polispeech.analyses.partisanship.model.posterior import LENGTHS
from polispeech.analyses.partisanship.model.resampling import (
    HALVING,
    PENALTY_FOLDS,
    TEST_FOLDS,
    Speakers,
)
from polispeech.analyses.partisanship.model.topics import Topics
from polispeech.parallel import spread
from polispeech.progress import Progress, silent

ESTIMATORS = ("plug_in", "leave_out", "penalized")
SERIES = (*ESTIMATORS, "jensen")
MOST_MODEL_SUBSAMPLES = 30  # the model is slow, and its ranges are not the ones that are quoted
_MOST_PAIRS_SIDE_BY_SIDE = 10_000_000  # a refit holds about 100 bytes for each

Result = TypeVar("Result")


class Values(NamedTuple):
    """Arrays with a row for each period."""

    series: np.ndarray  # by SERIES
    posterior: np.ndarray  # by length of speech
    topics: np.ndarray  # by topic measure
    leaning: np.ndarray


class HeldOut(NamedTuple):
    """How one fold's speakers are judged by a listener who learned from the rest."""

    series: np.ndarray  # periods by ESTIMATORS
    rows: np.ndarray
    leanings: np.ndarray  # those rows by length of passage


@dataclass(frozen=True)
class Refitter:
    """All that a refit needs, so that each can run on its own, with its own seed."""

    counts: Counts
    passages: Passages
    speakers: Speakers
    design: Design
    pools: Pools
    topics: Topics
    rule: str
    seed: int

    def measures(
        self, side: np.ndarray, phrases: bool = False, progress: Progress = silent
    ) -> Measures:
        """The penalised model's. With `phrases`, a lasso also gives each phrase's ζ."""
        if self.rule == "pooled":
            return pooled_measures(self.counts, side, self.design, self.pools)
        fold = self._folds(PENALTY_FOLDS) if self.rule == "cv" else None
        model = fit_penalized(self.counts, side, self.design, self.rule, fold, progress)
        return model.measures(phrases)

    def values(self, side: np.ndarray, measures: Measures | None) -> Values:
        """Without `measures`, those of the penalised model are NaN."""
        counts, unknown = self.counts, np.full(self.counts.periods, np.nan)
        posterior, leaning = np.tile(unknown, (len(LENGTHS), 1)).T, unknown
        topics = np.tile(unknown, (len(self.topics.keywords) + 2, 1)).T
        if measures:
            posterior, topics = measures.posterior, self.topics.partisanship(measures.rates)
            leaning = np.bincount(counts.pair_period[measures.clear], minlength=counts.periods)
        series = (
            plug_in(counts, side),
            leave_out(counts, side),
            posterior[:, 0],
            jensen(counts, side),
        )
        return Values(np.column_stack(series), posterior, topics, leaning)

    def subsampled(self, number: int) -> Values:
        side = self.speakers.subsampled(self.seed, number)
        return self.values(side, self.measures(side) if number < MOST_MODEL_SUBSAMPLES else None)

    def shuffled(self, number: int) -> Values:
        side = self.speakers.shuffled(self.seed, number)
        return self.values(side, self.measures(side))

    def halved(self, number: int) -> Halving:
        return halve(self.counts, self.design, self.speakers, [self.seed, HALVING, number])

    def adjusted_shuffle(self, number: int) -> np.ndarray:
        """The adjusted estimate for a shuffle, from fewer halvings than the real one."""
        shuffled = replace(
            self, speakers=replace(self.speakers, side=self.speakers.shuffled(self.seed, number))
        )
        return adjusted(self.counts, [shuffled.halved(n) for n in range(HALVINGS_OF_A_SHUFFLE)])

    def held_out(self, number: int) -> HeldOut:
        """Learn ρ without one fold, and try it on that fold (figure 4)."""
        counts, side = self.counts, self.speakers.side
        tested = self._folds(TEST_FOLDS) == number
        train, test = (np.where(chosen, side, np.int8(OUT)) for chosen in (~tested, tested))
        naive, words = counts.row_scores(counts.rates(train))
        log_odds = self.measures(train).log_odds
        modelled, known = counts.row_scores(
            np.column_stack([np.ones(len(log_odds)), np.exp(log_odds)])
        )
        weighted = [(naive, words), (naive, np.sign(words)), (modelled, known)]
        values = np.column_stack([true_side(counts.side_means(test, *pair)) for pair in weighted])
        values[~counts.side_sums(train).all(axis=1)] = np.nan
        rows = np.flatnonzero(tested)
        return HeldOut(values, rows, self.passages.leanings(log_odds, rows))

    def repeat(
        self, refit: Callable[[int], Result], times: int, progress: Progress, message: str
    ) -> list[Result]:
        """Refits by number. Large ones take turns, and each spreads its own phrases."""
        if len(self.counts.pair_period) <= _MOST_PAIRS_SIDE_BY_SIDE:
            return spread(refit, range(times), progress, message)
        results = []
        for number in range(times):
            progress(number / times, message)
            results += spread(refit, [number])  # so that it is kept for resuming
        return results

    def _folds(self, stream: int) -> np.ndarray:
        return self.speakers.folds(np.random.default_rng([self.seed, stream, 0]))
