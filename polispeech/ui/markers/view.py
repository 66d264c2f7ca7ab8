"""What the Hedges page is looking at: a fit, a way to group its speeches, and one group."""

from dataclasses import dataclass

import pandas as pd
import streamlit as st

from polispeech.markers.fit import Fit
from polispeech.report.markers import groups
from polispeech.report.markers.group import Group
from polispeech.store import Workspace
from polispeech.store.fits import FitRecord
from polispeech.ui import address, evidence
from polispeech.ui.fits import text_of

#: Selections that belong to one group, and to one fit.
OF_GROUP = ("marker", "scope", "speech", "unit", "departure")
OF_FIT = ("by", "delivery", "group", "suggestion", *OF_GROUP)

_MOST_LISTED = 1000


@dataclass(frozen=True)
class View(Group):
    workspace: Workspace

    def sentences(self, ids: pd.Series | list[str], label: str, key: str, term: str = "") -> None:
        """Counted markers of some speeches."""
        if corpus := text_of(self.workspace, self.record, key):
            spans = self.spans(ids, label, term)
            listing = f"{key}{self.record.key}{self.group}{label}{term}{len(spans)}"
            with st.container(key=f"behind_{key}"):
                evidence.sentences(corpus, self.record, spans, "markers", listing)


def pick_view(workspace: Workspace, record: FitRecord, fit: Fit, places: list) -> View:
    """Menus for the grouping and the group, in `places`, and below them for the delivery."""
    speeches, kind = groups.with_year(fit), ""
    columns, default = groups.columns(speeches, fit)
    with places[0]:
        by = address.choose(
            "Compare by", columns, "by", default, str.capitalize, ("group", *OF_GROUP)
        )
    if kinds := groups.deliveries(speeches, fit):
        kind = address.choose(
            "Prepared texts and transcripts are compared separately. Show:",
            kinds[:_MOST_LISTED], "delivery", clears=("group", *OF_GROUP), width=420,
        )  # fmt: skip
        speeches = speeches[speeches[fit.delivery] == kind]
    speeches = groups.grouped(speeches, by)

    table = _rates(record.key, by, kind, speeches, fit.min_words)
    ranked = table["group"]
    listed = {*ranked[:_MOST_LISTED], *ranked[ranked == st.query_params.get("group")]}
    with places[1]:
        group = address.choose("Show", sorted(listed), "group", ranked.iloc[0], clears=OF_GROUP)
    return View(record, fit, speeches, by, table, group, workspace)


@st.cache_data(max_entries=32, show_spinner=False)
def _rates(key: str, by: str, kind: str, _speeches: pd.DataFrame, min_words: int) -> pd.DataFrame:
    return groups.group_rates(_speeches, by, min_words)
