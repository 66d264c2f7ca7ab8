"""The flow of tones through a conversation (Knox and Lucas 2021, appendix, sections 1.4, 1.5).

An utterance's tone is a multinomial logit, Δ, of covariates W with coefficients ζ. W holds the
user's covariates, the previous tone (by the same speaker or another), and the older history. The
tones are hidden, so ζ is fitted by EM, with the corrected audio likelihoods as emissions.
"""

import functools
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numba import njit
from scipy import sparse

from polispeech.analyses.tone.model import logit
from polispeech.parallel import spread
from polispeech.progress import Progress, silent

_REMEMBERED = 8  # EM steps to extrapolate from
HISTORY = 10  # utterances before the previous one that make up the older history
_PENALTY, _SHRUNK_PENALTY = 0.1, 1.0  # normal priors with standard deviations of about 3, and 1


@dataclass(frozen=True)
class Talk:
    """Utterances in the order spoken, one conversation after another."""

    tones: tuple[str, ...]  # the first is the reference
    speakers: pd.Categorical  # each gets an intercept
    covariates: pd.DataFrame  # numbers
    opens: np.ndarray  # the first utterance of a conversation
    clusters: np.ndarray  # 0, 1, ...: the units that the bootstrap resamples
    shrunk: tuple[str, ...] = ()  # covariates, such as many interactions, held nearer to zero

    @property
    def terms(self) -> list[str]:
        """The name of each row of the coefficients."""
        kinds = ("previous_same", "previous_other", "history")
        dynamic = [f"{kind}:{tone}" for kind in kinds for tone in self.tones[1:]]
        speakers = [f"speaker:{name}" for name in self.speakers.categories]
        return [*speakers, *self.covariates.columns, "opens", "same_speaker", *dynamic]

    @functools.cached_property
    def design(self) -> sparse.csr_array:
        """A row for each utterance and possible previous tone. The history's columns hold 1."""
        count, tones = len(self.opens), len(self.tones)
        speaker = self.speakers.codes
        same = (speaker == np.roll(speaker, 1)) & ~self.opens
        intercepts = sparse.eye_array(len(self.speakers.categories), format="csr")[speaker]
        columns = [self.covariates.to_numpy(), np.column_stack([self.opens, same])]
        static = sparse.hstack([intercepts, *map(sparse.csr_array, columns)], dtype=float)
        previous = np.eye(tones)[:, 1:]
        parts = [
            sparse.kron(static, np.ones((tones, 1)), format="csr"),
            np.kron(same[:, None], previous),
            np.kron((~same & ~self.opens)[:, None], previous),
            np.ones((count * tones, tones - 1)),
        ]
        return sparse.hstack(list(map(sparse.csr_array, parts)), format="csr").sorted_indices()


@dataclass(frozen=True)
class Flow:
    """A fitted conversation model."""

    coefficients: np.ndarray  # terms by tones other than the reference
    posteriors: np.ndarray  # utterances by tones, given the sound and the context
    converged: bool


def fit_flow(
    talk: Talk,
    emissions: np.ndarray,
    proportions: np.ndarray | None = None,
    weights: np.ndarray | None = None,
    start: np.ndarray | None = None,
    tolerance: float = 1e-4,
    iterations: int = 500,
) -> Flow:
    """Fit by EM. `emissions` is utterances by tones: likelihoods, up to a factor for each row.

    If the `proportions` (speakers by tones) are known, each M step ends by moving each speaker's
    intercepts until the fitted probabilities agree with them. Without that anchor, EM magnifies
    any bias in a speaker's audio model into a wrong share.
    """
    count, tones = emissions.shape
    emissions = np.maximum(emissions / emissions.max(axis=1, keepdims=True), 1e-12)
    weights = np.ones(count) if weights is None else weights
    rows = talk.design.copy()
    history_cells = rows.indptr[1:, None] + np.arange(1 - tones, 0)
    penalty = np.where(np.isin(talk.terms, talk.shrunk), _SHRUNK_PENALTY, _PENALTY)
    speaker = np.repeat(talk.speakers.codes, tones)
    coefficients = np.zeros((rows.shape[1], tones - 1)) if start is None else start
    heard = emissions / emissions.sum(axis=1, keepdims=True)
    usual = (heard if proportions is None else proportions[talk.speakers.codes]).mean(axis=0)
    steps: list[tuple[np.ndarray, np.ndarray]] = []
    converged = False
    for _ in range(iterations):
        rows.data[history_cells] = 0.0
        scores = (rows @ coefficients).reshape(count, tones, tones - 1)
        pairs, history = _expect(scores, coefficients[1 - tones :], emissions, talk.opens, usual)
        if converged:
            break
        rows.data[history_cells] = np.repeat(history, tones, axis=0)
        counts = (pairs * weights[:, None, None]).reshape(count * tones, tones)
        updated = logit.fit_logit(rows, counts, penalty, coefficients, steps=1).coefficients
        if proportions is not None:
            scores, totals = rows @ updated, counts.sum(axis=1)
            for number, known in enumerate(proportions):
                own = (speaker == number) & (totals > 0)
                updated[number] += _intercept_shift(scores[own], totals[own], known)
        steps = [*steps[-_REMEMBERED:], (updated, updated - coefficients)]
        converged = bool(np.abs(updated - coefficients).max() < tolerance)
        coefficients = updated if converged else _extrapolate(steps)
    return Flow(coefficients, pairs.sum(axis=1), converged)


def bootstrap_flow(
    talk: Talk,
    flow: Flow,
    emissions: np.ndarray,
    proportions: np.ndarray | None,
    draws: int,
    seed: int,
    progress: Progress = silent,
) -> list[tuple[np.ndarray, Flow]]:
    """Refits to resampled clusters, each with its utterance weights.

    `emissions` holds one table for each bag of the audio models and `proportions` one for
    each draw, so the refits carry the uncertainty of the labels as well as of the conversations.
    """
    task = functools.partial(_refit, talk, flow, emissions, proportions, seed)
    return spread(task, range(draws), progress, "Bootstrapping the conversation")


def _refit(
    talk: Talk,
    flow: Flow,
    emissions: np.ndarray,
    proportions: np.ndarray | None,
    seed: int,
    draw: int,
) -> tuple[np.ndarray, Flow]:
    clusters = talk.clusters.max() + 1
    drawn = np.random.default_rng([seed, draw]).multinomial(clusters, [1 / clusters] * clusters)
    weights = drawn[talk.clusters].astype(float)
    bag = emissions[draw % len(emissions)].astype(float)
    known = None if proportions is None else proportions[draw]
    return weights, fit_flow(talk, bag, known, weights, flow.coefficients, tolerance=1e-3)


def _extrapolate(steps: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """Anderson's acceleration, from recent updates and their changes.

    Plain EM takes hundreds of steps when the sound says little.
    """
    latest, change = steps[-1]
    updates, changes = (
        np.diff([one.ravel() for one in part], axis=0).T for part in zip(*steps, strict=True)
    )
    mix = np.linalg.lstsq(changes, change.ravel(), rcond=1e-4)[0]
    leap = -(updates @ mix).reshape(latest.shape)
    if np.vdot(leap + change, change) < 0:  # against EM's own direction, toward a saddle
        return latest
    return latest + leap / max(1.0, 2 * np.abs(leap).max())


def _intercept_shift(scores: np.ndarray, totals: np.ndarray, proportions: np.ndarray) -> np.ndarray:
    shift = np.zeros(scores.shape[1])
    ones = np.ones((len(scores), 1))
    for _ in range(50 if len(scores) else 0):
        fitted = logit.probabilities(scores + shift)
        miss = (proportions * totals.sum() - totals @ fitted)[1:]
        step = np.linalg.solve(logit.information(ones, totals, fitted), miss)
        shift += step / max(1.0, np.abs(step).max())
        if np.abs(step).max() < 1e-3:  # the next step would be about the square of this
            break
    return shift


@njit(cache=True, nogil=True)
def _expect(
    scores: np.ndarray,
    history_effects: np.ndarray,
    emissions: np.ndarray,
    opens: np.ndarray,
    usual: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Forward-backward: the posterior of each (previous tone, tone), and the history.

    The mean-field history is how far the older utterances' tones exceed the `usual` shares. It
    uses what was known when each was spoken, so that no utterance helps to predict itself.
    """
    count, tones = emissions.shape
    pairs = np.zeros((count, tones, tones))
    alpha, scale = np.zeros((count, tones)), np.empty(count)
    history = np.zeros((count, tones - 1))
    odds = np.ones(tones)
    first = 0
    for at in range(count):
        first = at if opens[at] else first
        for older in range(max(first, at - 1 - HISTORY), at - 1):
            for tone in range(1, tones):
                history[at, tone - 1] += (alpha[older, tone] - usual[tone]) / HISTORY
        for previous in range(1 if opens[at] else tones):
            for tone in range(1, tones):
                score = scores[at, previous, tone - 1]
                for other in range(tones - 1):
                    score += history[at, other] * history_effects[other, tone - 1]
                odds[tone] = np.exp(score)
            reached = (1.0 if opens[at] else alpha[at - 1, previous]) / odds.sum()
            for tone in range(tones):
                pairs[at, previous, tone] = reached * odds[tone] * emissions[at, tone]
                alpha[at, tone] += pairs[at, previous, tone]
        scale[at] = alpha[at].sum()
        for tone in range(tones):
            alpha[at, tone] /= scale[at]
    for at in range(count - 1, -1, -1):
        last = at == count - 1 or opens[at + 1]
        for tone in range(tones):
            smoothed = alpha[at, tone] if last else pairs[at + 1, tone].sum()
            for previous in range(tones):
                pairs[at, previous, tone] *= smoothed / (alpha[at, tone] * scale[at])
    return pairs, history
