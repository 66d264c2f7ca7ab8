"""Every estimate for one assignment of speakers to sides: the real one, or a resampled one."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from polispeech.partisanship.counts import OUT, Counts, true_side
from polispeech.partisanship.design import Design
from polispeech.partisanship.leave_out import leave_out
from polispeech.partisanship.model import Measures, Model
from polispeech.partisanship.penalized import fit_penalized
from polispeech.partisanship.plug_in import jensen, plug_in
from polispeech.partisanship.resampling import Speakers
from polispeech.partisanship.topics import Topics
from polispeech.progress import Progress, silent

ESTIMATORS = ("plug_in", "leave_out", "penalized")
SERIES = (*ESTIMATORS, "jensen")
_SUBSAMPLE, _SHUFFLE, _FOLDS, _PENALTY_FOLDS = range(4)  # streams of random numbers


class Values(NamedTuple):
    """Arrays with a row for each period."""

    series: np.ndarray  # by SERIES
    posterior: np.ndarray  # by length of speech
    topics: np.ndarray  # by topic measure


@dataclass(frozen=True)
class Refitter:
    """All that a refit needs, so that each can run on its own, with its own seed."""

    counts: Counts
    speakers: Speakers
    design: Design
    topics: Topics
    rule: str
    seed: int

    def model(self, side: np.ndarray, split: bool = False, progress: Progress = silent) -> Model:
        fold = self.speakers.folds(self._random(_PENALTY_FOLDS)) if self.rule == "cv" else None
        return fit_penalized(self.counts, side, self.design, self.rule, fold, split, progress)

    def values(self, side: np.ndarray, measures: Measures | None = None) -> Values:
        measures = measures or self.model(side).measures()
        counts = self.counts
        series = [
            plug_in(counts, side),
            leave_out(counts, side),
            measures.posterior[:, 0],
            jensen(counts, side),
        ]
        topics = self.topics.partisanship(measures.rates)
        return Values(np.column_stack(series), measures.posterior, topics)

    def subsampled(self, number: int) -> Values:
        return self.values(self.speakers.subsample(self._random(_SUBSAMPLE, number)))

    def shuffled(self, number: int) -> Values:
        return self.values(self.speakers.shuffle(self._random(_SHUFFLE, number)))

    def held_out(self, number: int) -> np.ndarray:
        """Periods by ESTIMATORS: learn ρ without one fold, and try it on that fold (figure 4)."""
        counts, side = self.counts, self.speakers.side
        tested = self.speakers.folds(self._random(_FOLDS)) == number
        train, test = (np.where(chosen, side, np.int8(OUT)) for chosen in (~tested, tested))
        naive, words = counts.row_scores(counts.rates(train))
        modelled, known = counts.row_scores(self.model(train).measures().rates)
        weighted = [(naive, words), (naive, np.sign(words)), (modelled, known)]
        values = np.column_stack([true_side(counts.side_means(test, *pair)) for pair in weighted])
        return np.where(counts.side_sums(train).all(axis=1, keepdims=True), values, np.nan)

    def _random(self, stream: int, number: int = 0) -> np.random.Generator:
        return np.random.default_rng([self.seed, stream, number])
