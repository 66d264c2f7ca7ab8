"""A fit's results as plain sentences."""

import numpy as np
import pandas as pd

from polispeech.partisanship.posterior import LENGTHS
from polispeech.partisanship.resampling import FEWEST_FOR_INTERVAL
from polispeech.partisanship.result import Fit

_WITHOUT_MINUTES = 10  # the phrases that are quoted where their rate is unknown


def leading_estimator(fit: Fit) -> str:
    """The leave-out, which is not shrunk by thin data, unless something is to be held constant."""
    return "penalized" if fit.held_constant else "leave_out"


def default_period(fit: Fit) -> str:
    """The latest period that has an interval, or else the latest that is no gap."""
    line = fit.line(leading_estimator(fit))
    return str(pd.concat([fit.measured, line.dropna(subset="low")])["period"].iloc[-1])


def summary(fit: Fit) -> str:
    """The main findings, a line each, and then the notes."""
    estimator, period = leading_estimator(fit), default_period(fit)
    gaps = fit.periods[fit.periods["gap"] != ""]
    lines = [
        f"A: {fit.sides.labels[0]}. B: {fit.sides.labels[1]}.",
        level(fit, estimator, period),
        longer_speech(fit, period),
        change(fit, estimator),
        *(f"No estimate for {row.label}. {row.gap}" for row in gaps.head(10).itertuples()),
        *fit.notes,
    ]
    return "\n".join(filter(None, lines))


def level(fit: Fit, estimator: str, period: str) -> str:
    """How sure one phrase makes a listener, beside the placebo."""
    real, random = (_at(fit.line(estimator, parties), period) for parties in ("real", "random"))
    noun = fit.sides.noun
    where = f"In {real['label']}" + _holding(fit, estimator)
    if np.isnan(real["value"]):
        return f"{where}, the speakers share too few phrases to measure."
    placebo = "" if np.isnan(random["value"]) else f"; {random['value']:.1%} with shuffled labels"
    sure = f"on average {real['value']:.1%} sure of the speaker’s true {noun}"
    if np.isnan(real["low"]):
        thin = min(real["speakers_a"], real["speakers_b"]) < FEWEST_FOR_INTERVAL
        reason = "too few speakers for an interval" if thin else "no interval was computed"
        estimate = f"the estimate is {real['value']:.1%}, which may be chance"
        return f"{where}, {estimate} ({reason}{placebo})."
    details = f"95% interval {real['low']:.1%} to {real['high']:.1%}{placebo}"
    if is_clear(fit, estimator, period):
        return f"{where}, one phrase leaves a listener {sure} ({details})."
    return (
        f"{where}, speech gives no clear sign of {noun}: one phrase leaves a listener "
        f"{real['value']:.1%} sure ({details})."
    )


def is_clear(fit: Fit, estimator: str, period: str) -> bool:
    """Whether the interval is above one half, and the estimate above what shuffles give."""
    real, random = (_at(fit.line(estimator, parties), period) for parties in ("real", "random"))
    return bool(real["low"] > 0.5 and real["value"] > np.fmax(random["high"], random["value"]))


def longer_speech(fit: Fit, period: str) -> str:
    """The same after a minute, or ten phrases if minutes are unknown; "" if it may be chance."""
    if not is_clear(fit, "penalized", period) or not is_clear(fit, leading_estimator(fit), period):
        return ""
    phrases = _at(fit.periods, period)["phrases_per_minute"]
    length = f"one minute ({fit.words_per_minute} words)"
    if not LENGTHS[0] <= phrases <= LENGTHS[-1]:
        phrases, length = _WITHOUT_MINUTES, f"{_WITHOUT_MINUTES} phrases"
    curve = fit.posterior[fit.posterior["period"] == period]
    value, low, high, random = (
        np.interp(phrases, curve["phrases"], curve[column])
        for column in ("value", "low", "high", "random")
    )
    return (
        f"After {length}, the model’s listener is on average {_percent(value)} sure of the true "
        f"{fit.sides.noun} (95% interval {_percent(low)} to {_percent(high)}; {_percent(random)} "
        "with shuffled labels)."
    )


def change(fit: Fit, estimator: str) -> str:
    """From the earliest periods to the latest; "" if there is only one."""
    found = fit.changes[fit.changes["estimator"] == estimator]
    if found.empty:
        return ""
    row = found.iloc[0]
    ends = (
        f"{row['before']:.1%} in {row['from_periods']} to {row['after']:.1%} in {row['to_periods']}"
    )
    low, high = 100 * row["low"], 100 * row["high"]
    if low <= 0 <= high:
        interval = f"95% interval {low:+.1f} to {high:+.1f} points"
        return f"There is no clear change from {ends} ({interval})."
    verb, noun = ("rose", "rise") if low > 0 else ("fell", "fall")
    least, most = sorted(map(abs, (low, high)))
    caution = " More speech alone can raise this estimate." * (estimator == "penalized")
    return (
        f"What one phrase reveals {verb} from {ends} (95% interval for the {noun}, {least:.1f} to "
        f"{most:.1f} points).{caution}"
    )


def _holding(fit: Fit, estimator: str) -> str:
    held = " and ".join(fit.held_constant)
    return f", holding {held} constant" if held and estimator == "penalized" else ""


def _at(table: pd.DataFrame, period: str) -> pd.Series:
    return table[table["period"] == period].iloc[0]


def _percent(share: float) -> str:
    return "over 99%" if share >= 0.995 else f"{share:.0%}"
