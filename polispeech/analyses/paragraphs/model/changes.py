"""Changes between phases, and over time, as plain sentences."""

from typing import NamedTuple

import pandas as pd

from polispeech.analyses.paragraphs.model import comparisons, elites
from polispeech.analyses.paragraphs.model.comparisons import UNNAMED
from polispeech.analyses.paragraphs.model.findings import DELIVERY, Row, did_what
from polispeech.analyses.paragraphs.model.fitting import Fit
from polispeech.stats.delivery import deliveries_differ
from polispeech.wording import Statement, interval, number, percent, with_and

_FEWEST_PERIODS = 4  # two events a month apart are no trend


class Trend(NamedTuple):
    statement: Statement
    speeches: pd.DataFrame  # those that were compared


def shift_finding(fit: Fit, shift: Row, speeches: pd.DataFrame, elite: str = "") -> Statement:
    """One row of `comparisons.shifts`, of one name's `speeches`."""
    before, after = (f"in the {shift[end]} phase" for end in ("from_phase", "to_phase"))
    return _change(did_what(fit, elite), shift, speeches, before, after)


def trend_finding(fit: Fit, speeches: pd.DataFrame, elite: str = "") -> Trend | None:
    """The later half of one name's months or years against the earlier, if there are enough.

    For everyone, a phase that only one half has is left out: it would pass for a trend.
    """
    dated = elites.with_periods(speeches)
    if dated["period"].nunique() < _FEWEST_PERIODS:
        return None
    halves, aside = elites.in_halves(dated), ""
    in_one_half = halves["phase"].groupby(dated["phase"]).transform("nunique") == 1
    lone = in_one_half & (dated["phase"] != "")
    if (speeches["name"] == "").all() and lone.any() and halves["phase"][~lone].nunique() == 2:
        aside = f", leaving out {with_and(sorted(set(dated['phase'][lone])))} speeches"
        halves = halves[~lone]
    shift = comparisons.shifts(halves).to_dict("records")[0]
    before, after = (_span(own["period"]) for _, own in halves.groupby("phase"))
    return Trend(_change(did_what(fit, elite), shift, halves, before, after, aside), halves)


def _change(
    did: str, shift: Row, speeches: pd.DataFrame, before: str, after: str, aside: str = ""
) -> Statement:
    name = "" if shift["name"] == UNNAMED else shift["name"]
    figures = f"{percent(shift['before'])} {before}, {percent(shift['after'])} {after}"
    if pd.isna(shift["low"]):
        return Statement("There are too few speeches to judge a change.", f"{figures}.")
    points, low, high = (100 * shift[end] for end in ("change", "low", "high"))
    limits = interval(low, high, "+.1f")
    figures += f": a change of {number(points, '+.1f')} points (95% interval {limits})"
    compared = f"{after} than {before}{aside}"
    if not shift["clear"]:
        if shift["low"] > 0 or shift["high"] < 0:
            figures += f", which chance could give among {shift['compared']} comparisons"
        sentence = f"We cannot say that {name or 'these speeches'} {did} more or less {compared}."
        return Statement(sentence, f"{figures}.")
    ends = (speeches[speeches["phase"] == shift[end]] for end in ("from_phase", "to_phase"))
    caveat = DELIVERY if deliveries_differ(*ends) else ""
    direction = "more" if shift["change"] > 0 else "less"
    return Statement(
        f"{name or 'These speeches'} {did} {direction} {compared}{caveat}.", f"{figures}."
    )


def _span(periods: pd.Series) -> str:
    """Such as "from 2008 to 2016", or "in July 2016"."""
    first, last = (
        period if period.isdigit() else pd.Period(period).strftime("%B %Y")
        for period in (periods.min(), periods.max())
    )
    return f"in {first}" if first == last else f"from {first} to {last}"
