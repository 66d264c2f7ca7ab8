"""Uncertainty from how speeches differ: a jackknife over blocks of neighbouring speeches.

The paper's posterior treats every cue as fresh evidence, but a speech's cues share a subject and
a week's speeches share a script. So each estimate comes with every speech's influence on it, and
its variance is that of leaving out one block at a time (the CR2 estimator, with the degrees of
freedom of Bell and McCaffrey, 2002).
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from polispeech.analyses.ideology.model import hmm
from polispeech.analyses.ideology.model.clip import PRIOR, Parameters
from polispeech.analyses.ideology.model.hmm import Sequences
from polispeech.analyses.ideology.model.tree import Walk
from polispeech.stats.uncertainty import t_margin

FEWEST_SPEECHES = 5  # in a phase, for an interval
_MOST_BLOCKS = 60
_REFIT_STEPS = 50


@dataclass(frozen=True)
class Estimate:
    """Some quantities, and how much each speech moved each of them."""

    value: np.ndarray
    influence: np.ndarray  # [speech, quantity], summing to zero over speeches
    weight: np.ndarray  # each speech's part of the whole, summing to one
    replicates: tuple["Estimate", ...] = ()  # the same, by the lexicon without each fold of authors

    @classmethod
    def ratio(cls, sums: np.ndarray, sizes: np.ndarray) -> "Estimate":
        """The estimate sum(sums) / sum(sizes), where both have a row for each speech."""
        value = sums.sum(axis=0) / sizes.sum()
        return cls(value, (sums - np.outer(sizes, value)) / sizes.sum(), sizes / sizes.sum())

    def of(self, matrix: np.ndarray) -> "Estimate":
        """The estimate of linear combinations of the quantities."""
        replicates = tuple(one.of(matrix) for one in self.replicates)
        return Estimate(self.value @ matrix, self.influence @ matrix, self.weight, replicates)

    def within(self, speeches: np.ndarray) -> "Estimate":
        """To first order, the estimate from some of the speeches."""
        sums = np.outer(self.weight, self.value) + self.influence
        replicates = tuple(one.within(speeches) for one in self.replicates)
        return replace(Estimate.ratio(sums[speeches], self.weight[speeches]), replicates=replicates)


@dataclass(frozen=True)
class Spread:
    """A multivariate t distribution."""

    value: np.ndarray
    covariance: np.ndarray
    df: float

    def interval(self) -> tuple[np.ndarray, np.ndarray]:
        """The ends of each quantity's 95% interval."""
        half = t_margin(np.sqrt(np.diag(self.covariance)), self.df)
        return self.value - half, self.value + half

    def draw(self, count: int, random: np.random.Generator) -> np.ndarray:
        normal = random.multivariate_normal(0 * self.value, self.covariance, count, method="eigh")
        return self.value + normal / np.sqrt(random.chisquare(self.df, (count, 1)) / self.df)


def expected_shares(sequences: Sequences, walk: Walk, parameters: Parameters) -> Estimate:
    """States' shares of the time, with the transitions taken as given."""
    time = sequences.totals(parameters.expect(sequences, walk).states * sequences.time[:, None])
    return Estimate.ratio(time, time.sum(axis=1))


def time_shares(sequences: Sequences, walk: Walk, parameters: Parameters) -> Estimate:
    """States' shares of the time, with each speech's influence on them.

    A speech adds its own time, and also moves the transitions, which moves every other speech's
    states. That refit is linearised: it is the EM map's derivative, applied over and over.
    """
    going_on = sequences.going_on(parameters.restart_rate)

    def expect(options: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        found = hmm.expect(sequences, going_on, parameters.emissions, walk.matrix(options))
        timed = found.states * sequences.time[:, None]
        return walk.count(found.transitions), sequences.totals(timed)

    counts, time = expect(parameters.options)
    direct = Estimate.ratio(time, time.sum(axis=1))
    taken = counts.sum(axis=0)
    # The pseudo-counts that give these very probabilities, so that the derivative is taken here.
    weights = parameters.options * np.bincount(walk.choice, taken + PRIOR)[walk.choice]
    on_counts = np.zeros((len(taken), len(taken)))
    on_shares = np.zeros((len(taken), time.shape[1]))
    for option in np.flatnonzero(parameters.options < 1):
        step = 1e-4 * weights[option]
        new_counts, new_time = expect(walk.normalize(weights + step * np.eye(len(taken))[option]))
        on_counts[option] = (new_counts.sum(axis=0) - taken) / step
        on_shares[option] = (new_time - time).sum(axis=0) / time.sum() / step
    on_counts /= max(1.0, np.abs(np.linalg.eigvals(on_counts)).max())  # refitting cannot diverge
    after_refit = on_shares
    for _ in range(_REFIT_STEPS):
        after_refit = on_shares + on_counts @ after_refit
    indirect = (counts - np.outer(direct.weight, taken)) @ after_refit
    return Estimate(direct.value, direct.influence + indirect, direct.weight)


def blocks(phase: np.ndarray, dated: np.ndarray, occasion: np.ndarray) -> np.ndarray:
    """A block for each of a group's speeches, which are in order of date.

    A phase of n dated speeches fills about √n blocks. Phases that overlap in time share blocks,
    so that what moved both cancels. An undated speech is its own block. An occasion is never split.
    """
    _, original, copy_of = np.unique(occasion, return_index=True, return_inverse=True)
    step = np.zeros(len(phase))
    for name in np.unique(phase):
        rows = np.flatnonzero(phase == name)
        rows = rows[np.unique(occasion[rows], return_index=True)[1]]
        wanted = max(FEWEST_SPEECHES, np.ceil(np.sqrt(len(rows))))
        count = np.where(dated[rows], wanted, len(rows))
        step[rows] = np.minimum(count, min(len(rows), _MOST_BLOCKS)) / len(rows)
    return np.floor(np.cumsum(step) - step / 2).astype(int)[original][copy_of]


def spread_of(
    parts: Sequence[tuple[Estimate, np.ndarray]], combine: np.ndarray | None = None
) -> Spread | None:
    """The uncertainty of estimates, each with its speeches' blocks, laid end to end.

    `combine` first forms linear combinations, such as a difference. None if blocks are too few.
    """
    count = max(block.max() for _, block in parts) + 1
    if any(len(np.unique(block)) < 3 for _, block in parts):
        return None
    columns, expected = [], np.zeros((count, count))
    for estimate, block in parts:
        weight = np.bincount(block, estimate.weight, count)
        sums = np.zeros((count, len(estimate.value)))
        np.add.at(sums, block, estimate.influence)
        scale = 1 / np.sqrt(1 - weight)
        columns.append(sums * scale[:, None])
        variance = (columns[-1] ** 2).sum() + 1e-30
        expected += variance * np.outer(scale, scale) * (np.diag(weight) - np.outer(weight, weight))
    value = np.concatenate([estimate.value for estimate, _ in parts])
    combine = np.eye(len(value)) if combine is None else combine
    left_out = np.hstack(columns) @ combine
    df = np.trace(expected) ** 2 / (expected**2).sum()
    spread = Spread(value @ combine, left_out.T @ left_out, df)
    if not parts[0][0].replicates:
        return spread
    values = np.hstack([[one.value for one in estimate.replicates] for estimate, _ in parts])
    return _with_jackknife(spread, values @ combine)


def _with_jackknife(spread: Spread, values: np.ndarray) -> Spread:
    """Add the variance of `values` [fold, quantity], with Satterthwaite's degrees of freedom."""
    folds, gaps = len(values), values - values.mean(axis=0)
    added = gaps.T @ gaps * (folds - 1) / folds
    own, more = np.trace(spread.covariance) + 1e-30, np.trace(added)
    df = (own + more) ** 2 / (own**2 / spread.df + more**2 / (folds - 1))
    return Spread(spread.value, spread.covariance + added, df)
