"""One phrase's Poisson regression at one penalty: a term of the paper's equation 9.

A cell's mean is words × exp(α + x·γ + φ·[side B]), with an intercept α for each stratum of each
period, static effects γ and a loading φ for each period. Given γ, the intercepts have a closed
form and each loading is the root of an equation in one unknown. What remains is a smooth convex
function of γ alone, which BFGS minimises from its exact Hessian. No step takes the exponential
of a cell, and a stratum in which the phrase is not said costs nothing.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from polispeech.partisanship.counts import OUT, A, B
from polispeech.partisanship.design import Cells

#: The penalty ½·RIDGE·‖γ‖² keeps effects finite. It has the role of the paper's ψ.
RIDGE = 0.1
#: A penalty that holds every loading at zero.
PROHIBITIVE = 1e300
FRESH, WARM = 0.0, np.inf
_MOST_STEPS = 200
_LONGEST_STEP = 4.0
_SLOW = 0.1  # a step that leaves more than this share of the gap calls for a fresh Hessian

kernel = njit(cache=True, nogil=True, error_model="numpy")


class Phrase(NamedTuple):
    """One phrase's sufficient statistics and current fit. `load` reuses it for the next."""

    uses: np.ndarray  # by block
    moments: np.ndarray  # Σ count × feature
    said: np.ndarray  # the strata in which the phrase is said,
    run_start: np.ndarray  # in a run for each period,
    run_period: np.ndarray
    runs: np.ndarray  # and how many runs there are
    effects: np.ndarray  # γ
    odds: np.ndarray  # exp φ, by period
    score: np.ndarray  # by period: the log-likelihood's slope in φ at zero
    tilt: np.ndarray  # exp x·γ, by profile
    mass: np.ndarray  # Σ words × tilt, by block
    rate: np.ndarray  # exp α, by stratum
    fitted: np.ndarray  # by profile
    gradient: np.ndarray
    inverse: np.ndarray  # of the Hessian in γ


@kernel
def new_phrase(cells: Cells) -> Phrase:
    """Room for any phrase."""
    strata = len(cells.block_start) // 2
    periods, profiles, effects = strata // cells.strata, len(cells.feature_start) - 1, cells.effects
    return Phrase(
        np.zeros(2 * strata),
        np.zeros(effects),
        np.zeros(strata, np.int64),
        np.zeros(periods + 1, np.int64),
        np.zeros(periods, np.int64),
        np.zeros(1, np.int64),
        np.zeros(effects),
        np.ones(periods),
        np.zeros(periods),
        np.ones(profiles),
        np.zeros(2 * strata),
        np.zeros(strata),
        np.zeros(profiles),
        np.zeros(effects),
        np.eye(effects),
    )


@kernel
def load(cells: Cells, phrase: Phrase, row: np.ndarray, count: np.ndarray) -> None:
    """Take in a phrase's nonzero counts."""
    phrase.uses[:] = 0.0
    phrase.fitted[:] = 0.0
    phrase.effects[:] = 0.0
    phrase.odds[:] = 1.0
    phrase.rate[:] = 0.0
    for at in range(len(row)):
        if cells.row_block[row[at]] != OUT:
            phrase.uses[cells.row_block[row[at]]] += count[at]
            phrase.fitted[cells.row_profile[row[at]]] += count[at]
    _by_feature(cells, phrase.fitted, phrase.moments)
    runs = said = 0
    for period in range(len(phrase.odds)):
        for stratum in range(period * cells.strata, (period + 1) * cells.strata):
            if phrase.uses[2 * stratum] + phrase.uses[2 * stratum + 1] > 0:
                phrase.said[said] = stratum
                said += 1
        if said > phrase.run_start[runs]:
            phrase.run_period[runs] = period
            runs += 1
            phrase.run_start[runs] = said
    phrase.runs[0] = runs


@kernel
def solve(cells: Cells, phrase: Phrase, penalty: float, tolerance: float, last_gap: float) -> float:
    """Fit from the current effects. Returns minus the log-likelihood, or NaN if not converged.

    It stops when twice the predicted gap to the minimum is under `tolerance`. `last_gap` is FRESH
    to start from the exact Hessian, or WARM to start from that of the last call.
    """
    loss, objective = _evaluate(cells, phrase, penalty)
    if cells.effects == 0:
        return loss
    effects, gradient, inverse = phrase.effects, phrase.gradient, phrase.inverse
    for _ in range(_MOST_STEPS):
        step = inverse @ gradient
        gap = step @ gradient
        if not 0 <= gap < _SLOW * last_gap:
            copy(np.linalg.inv(_hessian(cells, phrase)).ravel(), inverse.ravel())
            step = inverse @ gradient
            gap = step @ gradient
        if gap < tolerance:
            return loss
        last_gap = gap
        before, old_gradient = objective, gradient.copy()
        length = min(1.0, _LONGEST_STEP / np.abs(step).max())
        moved = 0.0
        while True:
            for effect in range(len(effects)):
                effects[effect] -= (length - moved) * step[effect]
            loss, objective = _evaluate(cells, phrase, penalty)
            rounding = 1e-13 * abs(before)
            if objective <= before - 1e-4 * length * gap + rounding or length < 1e-9:
                break
            moved, length = length, length / 3
        _update_inverse(inverse, -length * step, gradient - old_gradient)
    return np.nan


@kernel
def loss_at(cells: Cells, phrase: Phrase, effects: np.ndarray, odds: np.ndarray) -> float:
    """Minus the log-likelihood of other speakers' effects and loadings, with fresh intercepts."""
    copy(effects, phrase.effects)
    copy(odds, phrase.odds)
    _weigh(cells, phrase)
    return _set_rates(phrase)[0]


@kernel
def copy(source: np.ndarray, target: np.ndarray) -> None:
    """`target[:] = source`, which takes numba seconds to compile."""
    for at in range(len(source)):
        target[at] = source[at]


@kernel
def _evaluate(cells: Cells, phrase: Phrase, penalty: float) -> tuple[float, float]:
    """The best intercepts and loadings for the effects; then the loss, objective and gradient."""
    _weigh(cells, phrase)
    _set_odds(phrase, penalty)
    loss, loadings = _set_rates(phrase)
    objective = loss + penalty * loadings
    if cells.effects:
        fitted, profile, words = phrase.fitted, cells.profile, cells.words
        fitted[:] = 0.0
        for run in range(phrase.runs[0]):
            for stratum in phrase.said[phrase.run_start[run] : phrase.run_start[run + 1]]:
                rate = phrase.rate[stratum]
                for block in range(2 * stratum, 2 * stratum + 2):
                    for cell in range(cells.block_start[block], cells.block_start[block + 1]):
                        fitted[profile[cell]] += words[cell] * rate
                    rate *= phrase.odds[phrase.run_period[run]]
        for which in range(len(fitted)):
            fitted[which] *= phrase.tilt[which]
        _by_feature(cells, fitted, phrase.gradient)
        for effect in range(cells.effects):
            phrase.gradient[effect] += RIDGE * phrase.effects[effect] - phrase.moments[effect]
            objective += RIDGE * phrase.effects[effect] ** 2 / 2
    return loss, objective


@kernel
def _weigh(cells: Cells, phrase: Phrase) -> None:
    tilt, profile, words = phrase.tilt, cells.profile, cells.words
    if cells.effects:
        for which in range(len(tilt)):
            total = 0.0
            for at in range(cells.feature_start[which], cells.feature_start[which + 1]):
                total += cells.feature_value[at] * phrase.effects[cells.feature[at]]
            tilt[which] = np.exp(total)
    for at in range(phrase.run_start[phrase.runs[0]]):
        for block in range(2 * phrase.said[at], 2 * phrase.said[at] + 2):
            total = 0.0
            for cell in range(cells.block_start[block], cells.block_start[block + 1]):
                total += words[cell] * tilt[profile[cell]]
            phrase.mass[block] = total


@kernel
def _set_odds(phrase: Phrase, penalty: float) -> None:
    """A loading is zero, or brings side B's fitted uses to within `penalty` of the real ones."""
    uses, mass, said = phrase.uses, phrase.mass, phrase.said
    for run in range(phrase.runs[0]):
        period = phrase.run_period[run]
        first, stop = phrase.run_start[run], phrase.run_start[run + 1]
        by_a = by_b = expected = 0.0
        for at in range(first, stop):
            a, b = 2 * said[at] + A, 2 * said[at] + B
            if mass[a] > 0 and mass[b] > 0:  # a stratum with one side says nothing of φ
                by_a += uses[a]
                by_b += uses[b]
                expected += (uses[a] + uses[b]) * mass[b] / (mass[a] + mass[b])
        phrase.score[period] = by_b - expected
        if abs(by_b - expected) <= penalty:
            phrase.odds[period] = 1.0
            continue
        pull = np.copysign(penalty, by_b - expected)
        wanted = (by_b - pull) / (by_a + pull)
        if stop - first == 1:
            phrase.odds[period] = wanted * mass[2 * said[first] + A] / mass[2 * said[first] + B]
            continue
        # Newton's method on the fitted ratio of B to A, which is nearly linear in the odds.
        odds, low, high = phrase.odds[period], 0.0, np.inf
        for _ in range(_MOST_STEPS):
            for_a = for_b = variance = 0.0
            for at in range(first, stop):
                a, b = 2 * said[at] + A, 2 * said[at] + B
                if mass[a] > 0 and mass[b] > 0:
                    unit = 1 / (mass[a] + odds * mass[b])
                    for_a += (uses[a] + uses[b]) * mass[a] * unit
                    for_b += (uses[a] + uses[b]) * odds * mass[b] * unit
                    variance += (uses[a] + uses[b]) * mass[a] * unit * odds * mass[b] * unit
            change = (wanted * for_a - for_b) * for_a / (variance * (for_a + for_b))
            low, high = (odds, high) if change > 0 else (low, odds)
            odds *= 1 + change
            if abs(change) < 1e-6:  # so the error is now near its square
                break
            if not low < odds < high:
                odds = np.sqrt(low * high) if low > 0 else high / 10
        phrase.odds[period] = odds


@kernel
def _set_rates(phrase: Phrase) -> tuple[float, float]:
    """Set the intercepts. Returns the loss, up to a constant, and Σ |φ|."""
    loss = loadings = 0.0
    for effect in range(len(phrase.effects)):
        loss -= phrase.moments[effect] * phrase.effects[effect]
    for run in range(phrase.runs[0]):
        odds = phrase.odds[phrase.run_period[run]]
        loading = np.log(odds) if odds != 1 else 0.0
        loadings += abs(loading)
        for at in range(phrase.run_start[run], phrase.run_start[run + 1]):
            a, b = 2 * phrase.said[at] + A, 2 * phrase.said[at] + B
            uses, mass = phrase.uses[a] + phrase.uses[b], phrase.mass[a] + odds * phrase.mass[b]
            phrase.rate[phrase.said[at]] = uses / mass
            loss += uses * np.log(mass) - phrase.uses[b] * loading
    return loss, loadings


@kernel
def _hessian(cells: Cells, phrase: Phrase) -> np.ndarray:
    """The Hessian in γ, less what the intercepts and the nonzero loadings absorb."""
    start, feature, value = cells.feature_start, cells.feature, cells.feature_value
    hessian = RIDGE * np.eye(cells.effects)
    for which in range(len(phrase.fitted)):
        for at in range(start[which], start[which + 1]):
            for other in range(start[which], start[which + 1]):
                hessian[feature[at], feature[other]] += (
                    phrase.fitted[which] * value[at] * value[other]
                )
    sums, both = np.empty((2, cells.effects)), np.empty(cells.effects)
    cross = np.empty(cells.effects)
    for run in range(phrase.runs[0]):
        odds = phrase.odds[phrase.run_period[run]]
        cross[:] = 0.0
        variance = 0.0
        for stratum in phrase.said[phrase.run_start[run] : phrase.run_start[run + 1]]:
            sums[:] = 0.0
            for side in range(2):
                block, rate = 2 * stratum + side, phrase.rate[stratum] * (odds if side else 1.0)
                for cell in range(cells.block_start[block], cells.block_start[block + 1]):
                    which = cells.profile[cell]
                    mean = rate * cells.words[cell] * phrase.tilt[which]
                    for at in range(start[which], start[which + 1]):
                        sums[side, feature[at]] += mean * value[at]
            uses = phrase.uses[2 * stratum + A] + phrase.uses[2 * stratum + B]
            share = phrase.rate[stratum] * odds * phrase.mass[2 * stratum + B] / uses
            variance += uses * share * (1 - share)
            for effect in range(cells.effects):
                both[effect] = sums[A, effect] + sums[B, effect]
                cross[effect] += sums[B, effect] - share * both[effect]
            _add_outer(hessian, -1 / uses, both, both)
        if odds != 1:
            _add_outer(hessian, -1 / variance, cross, cross)
    return hessian


@kernel
def _update_inverse(inverse: np.ndarray, step: np.ndarray, change: np.ndarray) -> None:
    """The BFGS update for a step and the change in the gradient over it."""
    curvature = step @ change
    if curvature > 0:
        mapped = inverse @ change
        other = step * ((1 + (mapped @ change) / curvature) / 2) - mapped
        _add_outer(inverse, 1 / curvature, step, other)
        _add_outer(inverse, 1 / curvature, other, step)


@kernel
def _add_outer(matrix: np.ndarray, scale: float, left: np.ndarray, right: np.ndarray) -> None:
    for row in range(len(left)):
        weight = scale * left[row]
        if weight != 0:
            for column in range(len(right)):
                matrix[row, column] += weight * right[column]


@kernel
def _by_feature(cells: Cells, by_profile: np.ndarray, result: np.ndarray) -> None:
    result[:] = 0.0
    for which in range(len(by_profile)):
        for at in range(cells.feature_start[which], cells.feature_start[which + 1]):
            result[cells.feature[at]] += cells.feature_value[at] * by_profile[which]
