"""What the Hedges page is looking at: a fit, a way to group its speeches, and one group."""

from dataclasses import dataclass

import pandas as pd
import streamlit as st

from polispeech.charts.style import party_name
from polispeech.markers.fit import NOT_STATED, Fit
from polispeech.markers.scores import MARKERS
from polispeech.markers.summaries import counted, rates
from polispeech.store import Workspace
from polispeech.store.fits import FitRecord
from polispeech.ui import address, evidence
from polispeech.ui.fits import text_of

#: Selections that belong to one group, and to one fit.
OF_GROUP = ("marker", "scope", "speech", "unit", "departure")
OF_FIT = ("by", "delivery", "group", "suggestion", *OF_GROUP)

GROUP = " group"  # no column of a corpus begins with a space
NOT_GIVEN = "Not given"
_MOST_LISTED = 1000


@dataclass(frozen=True)
class View:
    """`speeches` are those of one kind of delivery, with their `GROUP`; `rates` has every group."""

    workspace: Workspace
    record: FitRecord
    fit: Fit
    speeches: pd.DataFrame
    by: str
    rates: pd.DataFrame
    group: str

    @property
    def own(self) -> pd.DataFrame:
        """The chosen group's speeches."""
        return self.speeches[self.speeches[GROUP] == self.group]

    @property
    def name(self) -> str:
        """The chosen group, as a sentence names it."""
        if self.group == NOT_GIVEN:
            return f"the group with no {self.by} given"
        if self.by == "speaker":
            return self.group
        speakers = len(set(self.own["speaker"]) - {""})
        size = f" ({speakers:,} speaker{'s' * (speakers != 1)})" if speakers else ""
        return f"the {self.by} group “{self.group}”{size}"

    @property
    def others(self) -> pd.DataFrame:
        """The speeches of other groups. One with no group given might belong to the chosen one."""
        return self.speeches[~self.speeches[GROUP].isin([self.group, NOT_GIVEN])]

    @property
    def alike(self) -> bool:
        """Whether all the speeches are known to have one kind of delivery."""
        return bool(self.fit.delivery) and self.speeches[self.fit.delivery].iloc[0] != NOT_STATED

    @property
    def where(self) -> str:
        """The corpus, and the kind of delivery if it has several."""
        column, title = self.fit.delivery, f"“{self.record.source.name}”"
        several = column and self.fit.speeches[column].nunique() > 1
        return f"{title} ({self.speeches[column].iloc[0]})" if several else title

    def sentences(self, ids: pd.Series | list[str], label: str, key: str, term: str = "") -> None:
        """Counted markers of some speeches. The order is random, so the first few are typical."""
        if corpus := text_of(self.workspace, self.record, key):
            spans = counted(self.fit)
            spans = spans[spans["id"].isin(ids) & (spans["label"] == label)]
            spans = spans[spans["term"] == term] if term else spans
            listing = f"{key}{self.record.key}{self.group}{label}{term}{len(spans)}"
            shuffled = spans.sample(frac=1, random_state=0)
            evidence.sentences(corpus, self.record, shuffled, "markers", listing)


def groupings(speeches: pd.DataFrame) -> list[str]:
    """The columns that put speeches into groups."""
    columns = speeches.columns.drop(["id", "speaker", "date", "words", *MARKERS])
    return [name for name in columns if 1 < speeches[name].nunique() < len(speeches)]


def pick_view(workspace: Workspace, record: FitRecord, fit: Fit, places: list) -> View:
    """Menus for the grouping and the group, in `places`, and below them for the delivery."""
    speeches = fit.speeches
    if "year" not in speeches and "date" in speeches:
        speeches = speeches.assign(year=speeches["date"].str[:4])
    columns = ["speaker", *(name for name in groupings(speeches) if name != fit.delivery)]
    # Where most people speak once, no speaker has an interval, so open on larger groups.
    once = speeches["speaker"].value_counts().median() == 1
    default = next((name for name in ("occupation", "party") if once and name in columns), None)
    with places[0]:
        by = address.choose(
            "Compare by", columns, "by", default, str.capitalize, ("group", *OF_GROUP)
        )
    if fit.delivery and speeches[fit.delivery].nunique() > 1:
        kinds = speeches.groupby(fit.delivery)["words"].sum().sort_values(ascending=False)
        kind = address.choose(
            "Prepared texts and transcripts are compared separately. Show:",
            list(kinds.index[:_MOST_LISTED]), "delivery", clears=("group", *OF_GROUP), width=420,
        )  # fmt: skip
        speeches = speeches[speeches[fit.delivery] == kind]
    values = speeches[by].where(speeches[by] != "", NOT_GIVEN)
    speeches = speeches.assign(**{GROUP: values.map(party_name) if by == "party" else values})

    table = _rates(record.key, by, st.query_params.get("delivery", ""), speeches, fit.min_words)
    # The default has most to go on, whatever its result.
    ranked = table.assign(named=table["group"] != NOT_GIVEN, rated=table["hedge_low"].notna())
    ranked = ranked.sort_values(["named", "rated", "words"], ascending=False)["group"]
    listed = {*ranked[:_MOST_LISTED], *ranked[ranked == st.query_params.get("group")]}
    with places[1]:
        group = address.choose("Show", sorted(listed), "group", ranked.iloc[0], clears=OF_GROUP)
    return View(workspace, record, fit, speeches, by, table, group)


@st.cache_data(max_entries=32, show_spinner=False)
def _rates(key: str, by: str, kind: str, _speeches: pd.DataFrame, min_words: int) -> pd.DataFrame:
    known = _speeches[(_speeches["party"] != "") | (by != "speaker")].groupby(GROUP)["party"]
    parties = known.first().where(known.nunique() == 1, "")
    table = rates(_speeches, [GROUP], min_words).rename(columns={GROUP: "group"})
    return table.assign(party=parties.reindex(table["group"], fill_value="").array)
