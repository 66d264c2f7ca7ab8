"""Estimate CLIP: Gibbs sampling with EM steps, as in section 8.2 of the paper, or EM alone.

The paper redraws one cue's state at a time. Here each sweep draws all of a speech's states and
restarts at once, then the edge probabilities θ from their Dirichlet posterior, then sets the
stop probabilities ζ to stops over stops plus departures. The posterior is the same, and the
chains mix far sooner.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numba import njit

from polispeech.analyses.ideology.model import hmm
from polispeech.analyses.ideology.model.hmm import Sequences
from polispeech.analyses.ideology.model.tree import Walk

_LONGEST_BURN_IN = 200  # sweeps
PRIOR = 1.0  # α: pseudo-counts for each option of each choice
#: Short documents on one subject drive γ to zero, and then every speech scores 0% or 100%.
_SLOWEST_RESTARTS = 0.001


@dataclass(frozen=True)
class Parameters:
    """All that the hidden Markov model needs."""

    options: np.ndarray  # see `Walk`
    emissions: np.ndarray  # ψ, [cue, state]
    restart_rate: float  # γ

    def expect(self, sequences: Sequences, walk: Walk) -> hmm.Expectations:
        """Forward-backward over some speeches."""
        going_on = sequences.going_on(self.restart_rate)
        return hmm.expect(sequences, going_on, self.emissions, walk.matrix(self.options))


@dataclass(frozen=True)
class Chain:
    """One chain's progress on one epoch (a group in a phase)."""

    shares: np.ndarray  # [sweep, state]: of the time
    last: Parameters
    mean: Parameters  # over the latest run's second half

    @classmethod
    def begin(cls, walk: Walk, reference: Parameters, random: np.random.Generator) -> "Chain":
        """A chain that starts from transitions drawn from the prior."""
        options = walk.normalize(random.gamma(PRIOR, size=len(walk.choice)))
        start = replace(reference, options=options)
        return cls(np.empty((0, walk.uses.shape[1])), start, start)

    @property
    def draws(self) -> np.ndarray:
        """The shares after the burn-in, which is the first third up to a limit."""
        return self.shares[min(len(self.shares) // 3, _LONGEST_BURN_IN) :]


def run_chain(
    epochs: Sequence[Sequences],
    chains: Sequence[Chain],
    walk: Walk,
    sweeps: int,
    random: np.random.Generator,
    emission_prior: np.ndarray | None = None,
) -> list[Chain]:
    """Carry on a chain that has a part for each epoch.

    Given a prior (β), the epochs also share emissions and a restart rate that are learned.
    """
    if emission_prior is not None:
        return _run_learning(epochs, chains, walk, sweeps, random, emission_prior)
    carried = []
    for epoch, chain in zip(epochs, chains, strict=True):
        draws = _draw(epoch, chain.last, walk, sweeps, random)
        last = replace(chain.last, options=draws.options[-1])
        mean = replace(last, options=draws.options[sweeps // 2 :].mean(axis=0))
        carried.append(Chain(np.vstack([chain.shares, draws.shares]), last, mean))
    return carried


class _Draws(NamedTuple):
    shares: np.ndarray  # [sweep, state]
    options: np.ndarray  # [sweep, option]
    states: np.ndarray  # for each cue, in the last sweep
    origins: np.ndarray  # likewise, the row of the transitions that led to it


def _draw(
    epoch: Sequences, start: Parameters, walk: Walk, sweeps: int, random: np.random.Generator
) -> _Draws:
    time = epoch.time / epoch.time.sum()
    cues = (epoch.cue, epoch.bounds, time, epoch.going_on(start.restart_rate))
    tree = (walk.uses, walk.choice, walk.stops)
    return _Draws(*_sweep(*cues, start.emissions, start.options, *tree, sweeps, random))


def _run_learning(
    epochs: Sequence[Sequences],
    chains: Sequence[Chain],
    walk: Walk,
    sweeps: int,
    random: np.random.Generator,
    prior: np.ndarray,
) -> list[Chain]:
    current, history = [chain.last for chain in chains], []
    mean_emissions, mean_rate, kept = np.zeros(prior.shape), 0.0, sweeps - sweeps // 2
    for sweep in range(sweeps):
        drawn = [_draw(*pair, walk, 1, random) for pair in zip(epochs, current, strict=True)]
        uses = prior.copy()
        for epoch, draws in zip(epochs, drawn, strict=True):
            np.add.at(uses, (epoch.cue, draws.states), 1)
        emissions = np.maximum(random.gamma(uses), 1e-100)
        emissions /= emissions.sum(axis=0)
        rate = best_restart_rate(epochs, [draws.origins == prior.shape[1] for draws in drawn])
        current = [Parameters(draws.options[0], emissions, rate) for draws in drawn]
        history.append([(draws.shares[0], draws.options[0]) for draws in drawn])
        if sweep >= sweeps // 2:
            mean_emissions, mean_rate = mean_emissions + emissions / kept, mean_rate + rate / kept
    carried = []
    for chain, last, own in zip(chains, current, zip(*history, strict=True), strict=True):
        shares, options = map(np.array, zip(*own, strict=True))
        mean = Parameters(options[-kept:].mean(axis=0), mean_emissions, mean_rate)
        carried.append(Chain(np.vstack([chain.shares, shares]), last, mean))
    return carried


@njit(cache=True, nogil=True, error_model="numpy")
def _sweep(
    cue: np.ndarray,
    bounds: np.ndarray,
    time: np.ndarray,
    going_on: np.ndarray,
    emissions: np.ndarray,
    options: np.ndarray,
    uses: np.ndarray,
    choice: np.ndarray,
    stops: np.ndarray,
    sweeps: int,
    random: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """The fields of `_Draws`. `uses`, `choice` and `stops` are those of a `Walk`."""
    rows, size, count = uses.shape
    shares, drawn = np.zeros((sweeps, size)), np.empty((sweeps, count))
    transitions, pairs = np.empty((rows, size)), np.empty((rows, size))
    counts = np.empty(count)
    for sweep in range(sweeps):
        for row, state in np.ndindex(rows, size):
            transitions[row, state], pairs[row, state] = 1.0, 0.0
            for option in range(count):
                if uses[row, state, option]:
                    transitions[row, state] *= options[option]
        states, origins = hmm.sample(cue, bounds, going_on, emissions, transitions, random)
        for at in range(len(cue)):
            pairs[origins[at], states[at]] += 1
            shares[sweep, states[at]] += time[at]
        for option in range(count):
            counts[option] = 0.0
            for row, state in np.ndindex(rows, size):
                counts[option] += pairs[row, state] * uses[row, state, option]
        options = draw_options(choice, stops, counts, random)
        for option in range(count):
            drawn[sweep, option] = options[option]
    return shares, drawn, states, origins


@njit(cache=True, nogil=True, error_model="numpy")
def draw_options(
    choice: np.ndarray, stops: np.ndarray, counts: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """ζ at its smoothed maximum (equation 25, corrected), and θ drawn from its posterior."""
    options = np.empty(len(choice))
    sums = np.zeros((3, len(choice)))
    taken, stopped, edges = sums[0], sums[1], sums[2]  # within each choice
    for option in range(len(choice)):
        weight = counts[option] + PRIOR
        taken[choice[option]] += weight
        if stops[option]:
            options[option] = stopped[choice[option]] = weight
        else:
            options[option] = random.standard_gamma(weight)
            edges[choice[option]] += options[option]
    for option in range(len(choice)):
        at = choice[option]
        if stops[option]:
            options[option] /= taken[at]
        else:
            options[option] *= (1 - stopped[at] / taken[at]) / edges[at]
    return options


def best_restart_rate(epochs: Sequence[Sequences], restarts: Sequence[np.ndarray]) -> float:
    """The γ that best explains restarts, drawn or expected, before all cues but the first."""
    from scipy.optimize import minimize_scalar

    lag = np.concatenate([np.delete(epoch.lag, epoch.bounds[:-1]) for epoch in epochs])
    pairs = zip(epochs, restarts, strict=True)
    restart = np.concatenate([np.delete(r, epoch.bounds[:-1]) for epoch, r in pairs])
    restarted, went_on = np.bincount(lag, restart), np.bincount(lag, 1.0 - restart)
    steps = np.arange(1, len(restarted) + 1)

    def loss(rate: float) -> float:
        log_going_on = steps * np.log1p(-rate)
        return -float(restarted @ np.log(-np.expm1(log_going_on)) + went_on @ log_going_on)

    return float(
        minimize_scalar(loss, bounds=(_SLOWEST_RESTARTS, 0.999), options={"xatol": 1e-7}).x
    )


def maximize(
    sequences: Sequences,
    walk: Walk,
    start: Parameters,
    steps: int,
    learn_restarts: bool = False,
    tolerance: float = 0.0,
) -> Parameters:
    """EM on the transitions, for `steps` or until the gain for each cue is under `tolerance`."""
    current, last = start, -np.inf
    for _ in range(steps):
        found = current.expect(sequences, walk)
        if abs(found.log_likelihood - last) < tolerance * len(sequences.cue):
            break
        last = found.log_likelihood
        counts = walk.count(found.transitions.sum(axis=0))
        current = replace(current, options=walk.normalize(counts + PRIOR))
        if learn_restarts:
            current = replace(
                current, restart_rate=best_restart_rate([sequences], [found.restarts])
            )
    return current


def r_hat(draws: np.ndarray) -> np.ndarray:
    """Split R-hat (Gelman and others, 2013) for draws of shape [chain, draw, quantity]."""
    length = draws.shape[1] // 2
    halves = np.concatenate([draws[:, :length], draws[:, -length:]])
    within = halves.var(axis=1, ddof=1).mean(axis=0)
    between = halves.mean(axis=1).var(axis=0, ddof=1)
    return np.sqrt((length - 1) / length + between / np.maximum(within, 1e-300))
