"""Shares by speaker, by phase and over time, with intervals over speeches, and what they show."""

from itertools import pairwise

import pandas as pd

from polispeech import rates
from polispeech.antielite.fit import Fit
from polispeech.text.paragraphs import TARGET_WORDS

CONCEPT = "anti-elite rhetoric"
UNNAMED = "(unnamed)"
_ESTIMATE = ["value", "low", "high"]
_PHASES = {"primary": 0, "general": 1}


def counted(fit: Fit, by: str = "group") -> pd.DataFrame:
    """The scored speeches with a `name` from column `by`, and `events` out of `chances`.

    A chance is a paragraph's worth of words: neighbouring words are no separate evidence.
    """
    speeches = fit.speeches[fit.speeches["words"] > 0]
    chances = speeches["words"] / TARGET_WORDS
    name = speeches[by].replace("", UNNAMED)
    return speeches.assign(name=name, chances=chances, events=chances * speeches["share"])


def ranking(speeches: pd.DataFrame) -> pd.DataFrame:
    """`name`, `value`, `low`, `high`, `speeches` and `party` from `counted`, highest first."""
    table = rates.rates_by(speeches, "name", "events", "chances").drop(columns="chances")
    parties = speeches.groupby("name")["party"].agg(lambda p: p.iloc[0] * (p.nunique() == 1))
    table["party"] = table["name"].map(parties)
    return table.sort_values("value", ascending=False, ignore_index=True)


def phase_shares(speeches: pd.DataFrame) -> pd.DataFrame:
    """The share in each `name` and `phase`: primary, then general, then any others by date."""
    phased = speeches[speeches["phase"] != ""].sort_values("date", kind="stable")
    table = rates.rates_by(phased, ["name", "phase"], "events", "chances").drop(columns="chances")
    order = sorted(phased["phase"].unique(), key=lambda p: _PHASES.get(p.lower(), len(_PHASES)))
    position = table["phase"].map(order.index)
    return table.loc[position.sort_values(kind="stable").index].reset_index(drop=True)


def shifts(speeches: pd.DataFrame) -> pd.DataFrame:
    """The change from each phase to the next, with its 95% interval."""
    rows = [
        (
            name,
            first["phase"],
            second["phase"],
            first["value"],
            second["value"],
            *rates.difference(first[_ESTIMATE].tolist(), second[_ESTIMATE].tolist()),
        )
        for name, phases in phase_shares(speeches).groupby("name")
        for (_, first), (_, second) in pairwise(phases.iterrows())
    ]
    columns = ["name", "from_phase", "to_phase", "before", "after", "change", "low", "high"]
    return pd.DataFrame(rows, columns=columns)


def highest_paragraphs(fit: Fit, ids: pd.Series, count: int) -> pd.DataFrame:
    """The highest-scoring paragraphs of some speeches."""
    return fit.paragraphs[fit.paragraphs["id"].isin(ids)].nlargest(count, "probability")


def measured(fit: Fit) -> str:
    """What a paragraph is scored for, to follow "paragraphs"."""
    return "that attack an elite" if fit.concept == CONCEPT else f"classified as “{fit.concept}”"


def contenders(ranked: pd.DataFrame) -> pd.DataFrame:
    """The names that have an interval, if at least half do. Otherwise only the first."""
    firm = ranked.dropna(subset="low")
    return firm if 2 * len(firm) >= len(ranked) else ranked[:1]


def ranking_finding(fit: Fit, ranked: pd.DataFrame, corpus: str = "") -> str:
    """Who is highest, if the intervals can tell. A single speech is never called highest."""
    firm = contenders(ranked)
    top = firm.iloc[0]
    share = f"an estimated {percent(top['value'])} of words are in paragraphs {measured(fit)}"
    if len(firm) > 1:
        among = " among those with several speeches" * (len(firm) < len(ranked))
        share = f"the share is highest{among} for {top['name']}: {share}"
    else:
        share = share if top["name"] == UNNAMED else f"for {top['name']}, {share}"
    share = f"In {f'“{corpus}”' if corpus else 'this corpus'}, {share}"
    if pd.isna(top["low"]):
        return f"{share}. That rests on one speech, so it has no interval."
    share += f" (95% interval, {percent(top['low'])} to {percent(top['high'])})"
    if len(firm) == 1:
        return f"{share}."
    others = firm.iloc[1:]
    close = [
        other["name"]
        for _, other in others.iterrows()
        if rates.difference(other[_ESTIMATE].tolist(), top[_ESTIMATE].tolist())[1] <= 0
    ]
    if not close:
        second = others.iloc[0]
        return (
            f"{share}, clearly more than the next, {second['name']} at {percent(second['value'])}."
        )
    rest = f" or {len(close) - 1} other{'s' * (len(close) > 2)}" if len(close) > 1 else ""
    return f"{share}. That is not clearly more than for {close[0]}{rest}."


def shift_finding(fit: Fit, shift: pd.Series) -> str:
    """One row of `shifts` as a sentence."""
    subject = f"For {shift['name']}, the estimated share of words in paragraphs {measured(fit)}"
    before = f"{percent(shift['before'])} ({shift['from_phase']})"
    after = f"{percent(shift['after'])} ({shift['to_phase']})"
    if pd.isna(shift["low"]):
        return f"{subject} was {before} and {after}, from too few speeches to judge the change."
    points = f"95% interval for the change, {100 * shift['low']:+.1f} to {100 * shift['high']:+.1f}"
    if shift["low"] <= 0 <= shift["high"]:
        return f"{subject} shows no clear change: {before} and {after}; {points} points."
    verb = "rose" if shift["change"] > 0 else "fell"
    return f"{subject} {verb} from {before} to {after}; {points} points."


def speech_finding(fit: Fit, id: str) -> str:
    """One speech's share, and how many of its paragraphs are flagged."""
    share = fit.speeches.loc[fit.speeches["id"] == id, "share"].iloc[0]
    scores = fit.paragraphs.loc[fit.paragraphs["id"] == id, "probability"]
    flagged = int((scores >= fit.threshold).sum())
    return (
        f"An estimated {percent(share)} of this speech's words are in paragraphs {measured(fit)}. "
        f"Paragraphs flagged: {flagged}\u00a0of\u00a0{len(scores)}."
    )


def percent(share: float) -> str:
    """A share as a whole percentage, with a decimal below 2%."""
    return f"{share:.1%}" if share < 0.02 else f"{share:.0%}"
