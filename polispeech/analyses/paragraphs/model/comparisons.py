"""Shares by speaker and by phase, with intervals over speeches."""

from itertools import pairwise
from operator import itemgetter

import numpy as np
import pandas as pd

from polispeech.analyses.paragraphs.model.fitting import Fit
from polispeech.corpus.grouping import in_order
from polispeech.stats import rates
from polispeech.text.paragraphs import TARGET_WORDS

UNNAMED = "(unnamed)"
#: Fewer speeches, or speakers, give so wide an interval that nobody could be clearly above it.
FEWEST_TO_CONTEND = 5
_PHASES = {"primary": 0, "general": 1}

#: A row's value and its limits.
estimate = itemgetter("value", "low", "high")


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


def shares(speeches: pd.DataFrame, by: list[str], level: float = 0.95) -> pd.DataFrame:
    """The `by` columns, `value`, `low`, `high`, `speeches` and `speakers`.

    Intervals are over `speakers` where a row has several, and otherwise that column is 0. They are
    never narrower than those over speeches.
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
    table = shares(speeches, ["name"])
    parties = speeches.groupby("name")["party"].agg(lambda p: p.iloc[0] if p.nunique() == 1 else "")
    table["party"] = table["name"].map(parties)
    return table.sort_values("value", ascending=False, ignore_index=True)


def phase_shares(speeches: pd.DataFrame, level: float = 0.95) -> pd.DataFrame:
    """The share in each `name` and `phase`: primary, then general, then any others in order."""
    phased = speeches[speeches["phase"] != ""].sort_values("date", kind="stable")
    table = shares(phased, ["name", "phase"], level)
    order = sorted(in_order(phased), key=lambda p: _PHASES.get(p.lower(), len(_PHASES)))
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
            *rates.difference(estimate(first), estimate(second)),
        )
        for name, phases in phase_shares(speeches, level).groupby("name")
        for first, second in pairwise(phases.to_dict("records"))
    ]
    columns = ["name", "from_phase", "to_phase", "before", "after", "change", "low", "high"]
    return pd.DataFrame(rows, columns=columns)


def units(shares: pd.DataFrame) -> pd.Series:
    """How many speakers or, for one person, speeches each row's interval rests on."""
    return shares["speakers"].where(shares["speakers"] > 0, shares["speeches"])


def contenders(ranked: pd.DataFrame) -> pd.DataFrame:
    """The names that can be compared: those with five `units`, or else two.

    There must be half of all names, or five, with as many. Otherwise there is only the highest.
    """
    for fewest in (FEWEST_TO_CONTEND, 2):
        firm = ranked[units(ranked) >= fewest]
        if len(firm) >= max(2, min(len(ranked) / 2, FEWEST_TO_CONTEND)):
            return firm
    return ranked[:1]
