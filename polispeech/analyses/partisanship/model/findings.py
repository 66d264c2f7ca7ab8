"""A fit's measures of partisanship as plain sentences."""

import numpy as np
import pandas as pd

from polispeech.analyses.partisanship.model.intervals import TRUTH
from polispeech.analyses.partisanship.model.posterior import LENGTHS
from polispeech.analyses.partisanship.model.resampling import FEWEST_FOR_INTERVAL
from polispeech.analyses.partisanship.model.result import Fit
from polispeech.analyses.partisanship.model.roster import BENCHES
from polispeech.stats.uncertainty import Interval
from polispeech.wording import Statement, interval, percent, with_and, with_interval

_WITHOUT_MINUTES = 10  # the phrases that are quoted where their rate is unknown
_BY_DELIVERY = (
    " The sides’ texts differ in delivery (prepared or transcribed), which could explain it."
)


def default_period(fit: Fit) -> str:
    """The latest period that has an interval, or else the latest that is no gap."""
    line = fit.line(fit.leading_estimator)
    return str(pd.concat([fit.measured, line.dropna(subset="low")])["period"].iloc[-1])


def summary(fit: Fit) -> str:
    """The main findings, a line each, and then the notes."""
    period = default_period(fit)
    gaps = fit.periods[fit.periods["gap"] != ""]
    lines = [
        f"A: {fit.sides.labels[0]}. B: {fit.sides.labels[1]}.",
        *headlines(fit, fit.leading_estimator, period),
        pairs(fit, period),
        *(f"No estimate for {row.label}. {row.gap}" for row in gaps.head(10).itertuples()),
        *fit.notes,
    ]
    return "\n".join(map(str, filter(None, lines)))


def headlines(fit: Fit, estimator: str, period: str, trend_first: bool = True) -> list[Statement]:
    """The findings in the order that a reader wants them. A clear trend may lead."""
    found = [longer_speech(fit, period), level(fit, estimator, period)]
    if fit.held_constant:  # which the longer listener does not hold
        found.reverse()
    row = _change(fit, estimator)
    is_trend = row is not None and _direction(row) and fit.spans_time
    found.insert(0 if trend_first and is_trend else len(found), change(fit, estimator))
    return list(filter(None, found))


def level(fit: Fit, estimator: str, period: str) -> Statement:
    """How sure one phrase makes a listener, beside the placebo."""
    real, random = (at(fit.line(estimator, parties), period) for parties in ("real", "random"))
    noun, who = fit.sides.noun, fit.sides.together
    where = f"In {real['label']}{_holding(fit, estimator, [period])}"
    if np.isnan(real["value"]):
        shared = "covariates" if estimator == "adjusted" else "phrases"
        return Statement(f"{where}, the sides share too few {shared} to measure.")
    listener = "the cautious model" if estimator == "penalized" else "a listener"
    placebo = "" if np.isnan(random["value"]) else f"; {random['value']:.1%} with shuffled labels"
    sample = f"{placebo}; {real['speakers_a'] + real['speakers_b']:,} speakers."
    sure = f"One phrase leaves {listener} {real['value']:.1%} sure"
    if np.isnan(real["low"]):
        thin = min(real["speakers_a"], real["speakers_b"]) < FEWEST_FOR_INTERVAL
        reason = "too few speakers for an interval" if thin else "no interval was computed"
        return Statement(
            f"{where}, we cannot say whether wording set {who} apart: {reason}."
            + delivery(fit, [period]).replace("explain it", "pass for a difference"),
            f"{sure}, which may be chance{sample}",
        )
    ends = interval(real["low"], real["high"], ".1%")
    figures = f"{sure} (95% interval {ends}){sample}"
    if real["interval"] != TRUTH:
        figures = (
            f"{sure} (sampling noise alone spans {ends}){sample} That model runs low, so the true "
            "figure may be well above this range."
        )
    if not is_clear(fit, estimator, period):
        return Statement(
            f"{where}, this sample gives no clear sign of {noun}: we cannot say that {who} "
            "talked differently.",
            figures,
        )
    return Statement(
        f"{where}, wording set {who} apart: a single phrase left {listener} "
        f"{percent(real['value'])} sure of the speaker’s {noun}.{delivery(fit, [period])}"
        + _not_held(fit, estimator, [period]),
        f"{figures} 50% is a coin toss.",
    )


def is_clear(fit: Fit, estimator: str, period: str) -> bool:
    """Whether the interval is above one half, and the estimate above what shuffles give."""
    real, random = (at(fit.line(estimator, parties), period) for parties in ("real", "random"))
    return bool(real["low"] > 0.5 and real["value"] > np.fmax(random["high"], random["value"]))


def after_a_minute(fit: Fit, period: str) -> Interval:
    """On real passages by unseen speakers; after ten phrases if minutes are unknown."""
    phrases = at(fit.periods, period)["phrases_per_minute"]
    phrases = phrases if _knows_minutes(fit, period) else _WITHOUT_MINUTES
    curve = fit.posterior[fit.posterior["period"] == period]
    columns = ("held_out", "held_out_low", "held_out_high")
    return Interval(*(float(np.interp(phrases, curve["phrases"], curve[c])) for c in columns))


def longer_speech(fit: Fit, period: str) -> Statement:
    """`after_a_minute`; empty if it may be chance."""
    value, low, high = after_a_minute(fit, period)
    if not (low > 0.5 and is_clear(fit, fit.leading_estimator, period)):
        return Statement()
    length, pace = f"{_WITHOUT_MINUTES} of these phrases", ""
    if _knows_minutes(fit, period):
        length, pace = "one minute of speech", f" A minute is {fit.words_per_minute} words."
    single = percent(at(fit.line(fit.leading_estimator), period)["value"])
    return Statement(
        f"In {at(fit.periods, period)['label']}, after {length}, a listener could be "
        f"about {percent(value)} sure of an unknown speaker’s {fit.sides.noun} "
        f"({' or '.join(fit.sides.labels)}).{delivery(fit, [period])}",
        f"{percent(value)} on average (95% interval {interval(low, high)}), tested on speakers "
        f"that the listener never heard; {single} after a single phrase.{pace}",
    )


def change(fit: Fit, estimator: str) -> Statement:
    """From the earliest periods to the latest; empty if there is only one.

    The penalised model cannot show a change, since it also rises with the amount of speech.
    """
    if (row := _change(fit, estimator)) is None:
        return Statement()
    when = f"between {row['from_periods']} and {row['to_periods']}"
    periods = list(fit.measured["period"])
    held, who = _holding(fit, row["estimator"], periods), fit.sides.together
    if fit.held_constant and row["estimator"] == "leave_out":
        held = ", with nothing held constant"
    figures = (
        f"After one phrase, a listener went from {row['before']:.1%} to {row['after']:.1%} sure: "
        f"{100 * row['change']:+.1f} points (95% interval "
        f"{interval(100 * row['low'], 100 * row['high'], '+.1f')}). 50% is a coin toss."
    )
    if not (direction := _direction(row)):
        return Statement(
            f"There is no clear change in how easily wording told {who} apart {when}{held}.",
            figures,
        )
    return Statement(
        f"{who[0].upper()}{who[1:]} became {direction} to tell apart by their words {when}{held}."
        + delivery(fit, periods)
        + _not_held(fit, row["estimator"], periods),
        figures,
    )


def pairs(fit: Fit, period: str) -> Statement:
    """The two groups that are easiest to tell apart against the two that are hardest."""
    if fit.pairs.empty:
        return Statement()
    rows = fit.pairs[(fit.pairs["period"] == period) & (fit.pairs["first"] != BENCHES[0])]
    rows = rows.dropna(subset="low").sort_values("value")
    if len(rows) < 2:
        return Statement()
    (high, low), label = (rows.iloc[-1], rows.iloc[0]), at(fit.periods, period)["label"]
    most, least = (fit.sides.pair_name(row["first"], row["second"]) for row in (high, low))
    figures = "After one phrase: " + "; ".join(
        f"{name} {with_interval(row['value'], row['low'], row['high'], '.1%')}"
        for name, row in ((most, high), (least, low))
    )
    if high["low"] <= low["high"]:
        said = f"we cannot say that {most} were easier to tell apart than {least}"
    else:
        said = f"{most} were easier to tell apart by their words than {least}"
    return Statement(f"In {label}, {said}.", f"{figures}.")


def roll_call(fit: Fit, speakers: pd.DataFrame) -> Statement:
    """How speakers' scores go with their roll-call scores, overall and within each side."""
    known = speakers[["held_out_score", "roll_call", "side"]].dropna()
    within = known - known.groupby("side").transform("mean")
    if len(known) < FEWEST_FOR_INTERVAL or not within[["held_out_score", "roll_call"]].std().all():
        return Statement()
    overall, inside = (_correlation(table) for table in (known, within))
    if overall.low <= 0 <= overall.high:
        said = "We cannot say that speakers’ wording went with their roll-call scores."
    elif inside.low * overall.value > 0 and inside.high * overall.value > 0:
        said = (
            f"Speakers’ wording went with their roll-call scores, even within a {fit.sides.noun}."
        )
    else:
        said = (
            "Speakers’ wording went with their roll-call scores, but we cannot say that it did "
            f"within a {fit.sides.noun}."
        )
    return Statement(
        said,
        f"Correlation {with_interval(*overall, '.2f')} over {len(known):,} speakers; within each "
        f"{fit.sides.noun} {with_interval(*inside, '.2f')}.",
    )


def at(table: pd.DataFrame, period: str) -> pd.Series:
    """A period's row."""
    return table[table["period"] == period].iloc[0]


def _correlation(table: pd.DataFrame) -> Interval:
    value = table["held_out_score"].corr(table["roll_call"])
    reach = np.array([-1.96, 1.96]) / np.sqrt(len(table) - 4)
    return Interval(value, *np.tanh(np.arctanh(np.clip(value, -0.9999, 0.9999)) + reach))


def _knows_minutes(fit: Fit, period: str) -> bool:
    return bool(LENGTHS[0] <= at(fit.periods, period)["phrases_per_minute"] <= LENGTHS[-1])


def _change(fit: Fit, estimator: str) -> pd.Series | None:
    """The row of `changes` that can speak for an estimator."""
    wanted = ["leave_out"] if estimator == "leave_out" else ["adjusted", "leave_out"]
    rows = pd.concat(fit.changes[fit.changes["estimator"] == name] for name in wanted)
    return rows.iloc[0] if len(rows) else None


def _direction(change: pd.Series) -> str:
    low, high = round(100 * change["low"], 1), round(100 * change["high"], 1)
    return "easier" if low > 0 else "harder" if high < 0 else ""


def _holding(fit: Fit, estimator: str, periods: list[str]) -> str:
    """What an estimator holds constant in all of some periods."""
    held = [name for name in fit.held_constant if name not in _confounded(fit, estimator, periods)]
    return f", holding {with_and(held)} constant" if held and estimator != "leave_out" else ""


def _not_held(fit: Fit, estimator: str, periods: list[str]) -> str:
    """A sentence to add to a finding, if a covariate that was to be held could explain it."""
    names = with_and([f"“{name}”" for name in _confounded(fit, estimator, periods)])
    return f" The sides also differed in {names}, which could explain it." if names else ""


def _confounded(fit: Fit, estimator: str, periods: list[str]) -> list[str]:
    if estimator != "adjusted":
        return []
    not_held = ", ".join(fit.periods["not_held"][fit.periods["period"].isin(periods)]).split(", ")
    return [name for name in fit.held_constant if name in not_held]


def delivery(fit: Fit, periods: list[str]) -> str:
    """A sentence to add to a finding, if how the words were written down could explain it."""
    rows = fit.periods[fit.periods["period"].isin(periods)]
    return _BY_DELIVERY if "by_delivery" in rows and rows["by_delivery"].any() else ""
