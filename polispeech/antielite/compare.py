"""Shares by speaker, by phase and over time, with intervals over speeches, and what they show."""

from itertools import pairwise

import numpy as np
import pandas as pd

from polispeech import rates
from polispeech.antielite.fit import Fit
from polispeech.text.paragraphs import TARGET_WORDS

CONCEPT = "anti-elite rhetoric"
UNNAMED = "(unnamed)"
#: The shipped classifier's errors in the two parties' shares differ by this much.
PARTY_ERROR = 0.016
_ESTIMATE = ["value", "low", "high"]
_PHASES = {"primary": 0, "general": 1}


def counted(fit: Fit, by: str = "group") -> pd.DataFrame:
    """The scored speeches with a `name` from column `by`, and `events` out of `chances`.

    A chance is a paragraph's worth of words: neighbouring words are no separate evidence.
    Nor are one person's speeches for a party: `person` is the speaker where names pool people.
    """
    speeches = fit.speeches[fit.speeches["words"] > 0]
    chances = speeches["words"] / TARGET_WORDS
    name = speeches[by].replace("", UNNAMED)
    column = fit.group_column.lower() if by == "group" else by
    person = "" if column in ("speaker", "campaign") else speeches["speaker"]
    events = chances * speeches["share"]
    return speeches.assign(name=name, person=person, chances=chances, events=events)


def _shares(speeches: pd.DataFrame, by: list[str], level: float = 0.95) -> pd.DataFrame:
    """Intervals are over `speakers` where a row has several, and otherwise that column is 0.

    They are never narrower than those over speeches.
    """
    table = rates.rates_by(speeches, by, "events", "chances", level=level).drop(columns="chances")
    named = speeches[speeches["person"] != ""]
    several = named.groupby(by)["person"].transform("nunique") > 1
    pooled = speeches.merge(named.loc[several, by].drop_duplicates())
    if pooled.empty:
        return table.assign(speakers=0)
    pooled["person"] = pooled["person"].mask(pooled["person"] == "", UNNAMED + pooled["id"])
    people = pooled.groupby([*by, "person"], as_index=False)[["events", "chances"]].sum()
    wider = table[by].merge(
        rates.rates_by(people, by, "events", "chances", level=level), how="left"
    )
    return table.assign(
        low=np.fmin(table["low"], wider["low"]),
        high=np.fmax(table["high"], wider["high"]),
        speakers=wider["speeches"].fillna(0).astype(int),
    )


def ranking(speeches: pd.DataFrame) -> pd.DataFrame:
    """`name`, `value`, `low`, `high`, `speeches`, `speakers` and `party`, highest first."""
    table = _shares(speeches, ["name"])
    parties = speeches.groupby("name")["party"].agg(lambda p: p.iloc[0] * (p.nunique() == 1))
    table["party"] = table["name"].map(parties)
    return table.sort_values("value", ascending=False, ignore_index=True)


def phase_shares(speeches: pd.DataFrame, level: float = 0.95) -> pd.DataFrame:
    """The share in each `name` and `phase`: primary, then general, then any others by date."""
    phased = speeches[speeches["phase"] != ""].sort_values("date", kind="stable")
    table = _shares(phased, ["name", "phase"], level)
    order = sorted(phased["phase"].unique(), key=lambda p: _PHASES.get(p.lower(), len(_PHASES)))
    position = table["phase"].map(order.index)
    return table.loc[position.sort_values(kind="stable").index].reset_index(drop=True)


def shifts(speeches: pd.DataFrame) -> pd.DataFrame:
    """The change from each phase to the next, with its 95% interval.

    It is `clear` if it stands after Bonferroni's correction for the number `compared`.
    """
    table = _changes(speeches, 0.95)
    compared = int(table["low"].count())
    strict = _changes(speeches, 1 - 0.05 / compared) if compared > 1 else table
    return table.assign(clear=(strict["low"] > 0) | (strict["high"] < 0), compared=compared)


def _changes(speeches: pd.DataFrame, level: float) -> pd.DataFrame:
    rows = [
        (
            name,
            first["phase"],
            second["phase"],
            first["value"],
            second["value"],
            *rates.difference(first[_ESTIMATE].tolist(), second[_ESTIMATE].tolist()),
        )
        for name, phases in phase_shares(speeches, level).groupby("name")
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


def quantity(fit: Fit) -> str:
    """What a `share` is. It is a share of words only if random labels set its level."""
    if fit.level_range:
        low, high = fit.level_range
        return (
            f"estimated share of words in paragraphs {measured(fit)} (the true level may be "
            f"{low:.1f} to {high:.1f} times the classifier's)"
        )
    if fit.gives_shares:
        return f"estimated share of words in paragraphs {measured(fit)}"
    return f"mean score for “{fit.concept}” (a ranking, not a share of words)"


def contenders(ranked: pd.DataFrame) -> pd.DataFrame:
    """The names that have an interval, if at least half do. Otherwise only the first."""
    firm = ranked.dropna(subset="low")
    return firm if 2 * len(firm) >= len(ranked) else ranked[:1]


def ranking_finding(fit: Fit, ranked: pd.DataFrame, corpus: str = "") -> str:
    """Who is highest, and in the same sentence whether the intervals can tell.

    A leader is clear only if it is clearly above every other, which needs no further correction
    for their number.
    """
    firm = contenders(ranked)
    top, others = firm.iloc[0], firm.iloc[1:]
    value = percent(top["value"])
    if pd.notna(top["low"]):
        units = f"{top['speakers']} speakers" if top["speakers"] else f"{top['speeches']} speeches"
        value += f" (95% interval over {units}, {percent(top['low'])} to {percent(top['high'])})"
    if others.empty:
        whose = "" if top["name"] == UNNAMED else f" for {top['name']},"
        if len(ranked) > 1:
            value += f", the highest of {len(ranked):,} but with too few speeches to rank them"
        lone = "; it rests on one speech, so it has no interval" * pd.isna(top["low"])
        return f"{_within(corpus)},{whose} the {quantity(fit)} is {value}{lone}."
    among = " among those with several speeches" * (len(firm) < len(ranked))
    opening = (
        f"{_within(corpus)}, the {quantity(fit)} is highest{among} for {top['name']}, at {value}"
    )
    close = [other["name"] for _, other in others.iterrows() if not _above(fit, top, other)]
    if not close:
        second = others.iloc[0]
        return (
            f"{opening}, clearly more than the next, {second['name']} at "
            f"{percent(second['value'])}."
        )
    rest = f" or {len(close) - 1} other{'s' * (len(close) > 2)}" if len(close) > 1 else ""
    return f"{opening}, but not clearly more than for {close[0]}{rest}."


def _above(fit: Fit, top: pd.Series, other: pd.Series) -> bool:
    across = fit.concept == CONCEPT and {top["party"], other["party"]} == {"D", "R"}
    _, low, _ = rates.difference(other[_ESTIMATE].tolist(), top[_ESTIMATE].tolist())
    return bool(low > PARTY_ERROR * across)


def _within(corpus: str) -> str:
    return f"In “{corpus}”" if corpus else "In this corpus"


def shift_finding(fit: Fit, shift: pd.Series, corpus: str = "") -> str:
    """One row of `shifts` as a sentence."""
    subject = f"{_within(corpus)}, for {shift['name']}, the {quantity(fit)}"
    before = f"{percent(shift['before'])} ({shift['from_phase']})"
    after = f"{percent(shift['after'])} ({shift['to_phase']})"
    if pd.isna(shift["low"]):
        return f"{subject} was {before} and {after}, from too few speeches to judge the change."
    points = f"95% interval for the change, {100 * shift['low']:+.1f} to {100 * shift['high']:+.1f}"
    if shift["low"] <= 0 <= shift["high"]:
        return f"{subject} shows no clear change: {before} and {after}; {points} points."
    if not shift["clear"]:
        return (
            f"{subject} was {before} and {after}, a gap that chance could give among "
            f"{shift['compared']} comparisons; {points} points."
        )
    verb = "rose" if shift["change"] > 0 else "fell"
    return f"{subject} {verb} from {before} to {after}; {points} points."


def speech_finding(fit: Fit, id: str) -> str:
    """One speech's share, and how many of its paragraphs are flagged."""
    share = fit.speeches.loc[fit.speeches["id"] == id, "share"].iloc[0]
    scores = fit.paragraphs.loc[fit.paragraphs["id"] == id, "probability"]
    flagged = int((scores >= fit.threshold).sum())
    return (
        f"In this speech, the {quantity(fit)} is {percent(share)}. "
        f"Paragraphs flagged: {flagged}\u00a0of\u00a0{len(scores)}."
    )


def percent(share: float) -> str:
    """A share as a whole percentage, with a decimal below 2%."""
    return f"{share:.1%}" if share < 0.02 else f"{share:.0%}"
