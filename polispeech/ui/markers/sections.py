"""The Hedges page: its menus, the map, favourite markers, the trend and departures."""

import streamlit as st

from polispeech.analyses.markers.analysis import ANALYSIS
from polispeech.analyses.markers.charts import NAMES
from polispeech.analyses.markers.model.departures import FEWEST_OTHERS
from polispeech.analyses.markers.model.findings import PLURALS
from polispeech.analyses.markers.model.fitting import AUDIENCE_NOTES
from polispeech.analyses.markers.model.model import ENOUGH_EXAMPLES
from polispeech.analyses.markers.model.scores import MARKERS
from polispeech.analyses.markers.report.group import MEASURE, UNIT, GroupPresenter
from polispeech.analyses.markers.report.groups import (
    ALL_KINDS,
    GROUP,
    GroupingPresenter,
    columns,
    deliveries,
)
from polispeech.corpus.grouping import thin_groups
from polispeech.store import Workspace
from polispeech.ui import evidence, query_params, text
from polispeech.ui.context import PageContext
from polispeech.ui.corpus_text import text_at_hand
from polispeech.wording import heading_of

_OWN_TREND = 15  # dated speeches, below which the trend opens on everyone
_LONG_VIEW = 30  # years, from which it does so too
#: Selections that belong to one group.
OF_GROUP = ("marker", "scope", "speech", "unit", "departure")
_OF_FIT = ("by", "delivery", "group", "suggestion", *OF_GROUP)
_MOST_LISTED = 1000


def pick_view(workspace: Workspace) -> tuple[PageContext, GroupPresenter]:
    """Menus for the fit, the grouping, the group and the delivery."""
    first, second, third, fourth = st.columns([2.2, 1.2, 1.5, 1.3])
    with first:
        context = PageContext.pick(workspace, ANALYSIS, "campaigns_all", _OF_FIT)
    fit = context.fit
    with second:
        (names, default), kinds = context.presenter.get(
            "menus", lambda: (columns(fit), deliveries(fit))
        )
        if default == "campaign" and st.query_params.get("group") in set(fit.speeches["speaker"]):
            default = "speaker"  # a link that names one
        by = query_params.choose(
            "Compare by", names, "by", default, heading_of, ("group", *OF_GROUP)
        )
    kind = ""
    if kinds:
        with fourth:
            kind = query_params.choose(
                "Delivery", [*kinds[:_MOST_LISTED], ALL_KINDS], "delivery", None, str.capitalize,
                ("group", *OF_GROUP),
            )  # fmt: skip
        kind = "" if kind == ALL_KINDS else kind
    with third:
        grouping = GroupingPresenter(context.record, fit, by, kind, cache=context.cache)
        ranked = grouping.rates["group"]
        listed = {*ranked[:_MOST_LISTED], *ranked[ranked == st.query_params.get("group")]}
        group = query_params.choose(
            "Show", sorted(listed), "group", ranked.iloc[0], clears=OF_GROUP
        )
    return context, GroupPresenter.within(grouping, group)


def show_map(view: GroupPresenter) -> None:
    """The finding, every group's two rates, and what they do not show."""
    text.finding(view.headline())
    if advice := thin_groups(view.grouping.speeches, GROUP):
        text.notice(advice)
    chart, note = view.map_chart()
    if chart:
        query_params.chart(chart, "map", sets=["group"], clears=OF_GROUP, behind="favourites")
    text.note(f"Click a mark. {MEASURE} {note}" if chart else note)
    noted = view.grouping.unmarked and view.grouping.speeches[AUDIENCE_NOTES].nunique() > 1
    check = " To check, compare by audience notes such as “(applause)”, a sign of a transcript."
    text.notice(view.grouping.warning + (check if noted else ""))


def show_favourites(context: PageContext, view: GroupPresenter) -> None:
    """The group's most used markers, and the sentences of the chosen one."""
    text.heading(f"Favourite markers: {view.group}", "favourites")
    for place, label in zip(st.columns(2), MARKERS, strict=True):
        if chart := view.favourites_chart(label):
            with place:
                query_params.chart(chart, f"top_{label}", sets=["marker"])
    names = {f"{label}:": f"All {plural}" for label, plural in PLURALS.items()}
    for row in view.favourites.itertuples():
        names[f"{row.label}:{row.term}"] = f"“{row.term}” as {row.label}"
    marker = query_params.choose(
        "Sentences with", list(names), "marker", shown=names.__getitem__, width=420
    )
    label, _, term = marker.partition(":")
    context.sentences(view.spans(label, term), "favourites", f"{view.group}_{marker}")


def show_trend(context: PageContext, view: GroupPresenter) -> None:
    """Each speech's rate over time, and the sentences of the chosen speech."""
    if not view.grouping.dated:
        return
    text.heading("Over time")
    radio: dict = {"widget": st.radio, "horizontal": True, "label_visibility": "collapsed"}
    first, second = st.columns(2)
    with first:
        label = query_params.choose("Marker", MARKERS, "kind", shown=NAMES.__getitem__, **radio)
    with second:
        scopes = {"group": text.label(view.group), "all": "Everyone"}
        enough = (view.own["date"] != "").sum() >= _OWN_TREND
        default = "group" if enough and view.grouping.years < _LONG_VIEW else "all"
        scope = query_params.choose(
            "Whose", list(scopes), "scope", default, scopes.__getitem__, ["speech"], **radio
        )
    points = view.trend_points(label, scope == "all")
    chart, note = view.trend_chart(label, scope == "all", st.query_params.get("speech", ""))
    if chart:
        query_params.chart(chart, "trend", sets=["speech"])
    text.note(note)
    if len(points) and (chosen := evidence.pick_speech(points, "Choose, or click a mark")):
        text.plain(view.speech_finding(chosen, text_at_hand(context.workspace, view.record)))
        context.sentences(
            view.spans(label, ids=(chosen,)), "speech", f"{chosen}_{label}", terms=False
        )


def show_departures(context: PageContext, view: GroupPresenter) -> None:
    """The speeches or topics in which the group's speakers are least like themselves."""
    speeches = view.habits
    if speeches.empty:
        return
    text.heading("Departures from habit")
    unit = query_params.choose(
        "Look for an unusual", view.units, "unit", clears=["departure"], width=280,
        shown=lambda name: "Speech" if name == "id" else heading_of(name),
    )  # fmt: skip
    table = view.departures(unit)
    if table.empty:
        text.note(
            f"A departure takes {view.fit.min_words:,} words, and a habit at least "
            f"{FEWEST_OTHERS} other speeches by the same speaker."
        )
        return
    query_params.chart(view.departures_chart(unit), "departures", sets=["departure"])
    shown = dict(
        zip(table["key"], table["title"] + ": " + table["label"].map(PLURALS), strict=True)
    )
    key = query_params.choose("Sentences from", list(shown), "departure", shown=shown.__getitem__)
    row = table[table["key"] == key].iloc[0]
    text.plain(view.departure_finding(row))
    own = (speeches["speaker"] == row["speaker"]) & (speeches[unit] == row[UNIT])
    spans = view.spans(row["label"], ids=tuple(speeches.loc[own, "id"]))
    context.sentences(spans, "departure", key, terms=False)


def show_methods(context: PageContext, view: GroupPresenter) -> None:
    """Every rate, how to read and trust the page, the terms, and downloads."""
    fit, source = view.fit, view.source
    fold = st.expander("All rates", key="rates", on_change="rerun")
    if fold.open:
        with fold:
            text.table(view.grouping.rate_table(), "rates per 1000 words", source)
    context.show_small_print()
    with st.expander("The terms"):
        text.note(
            f"A term counts once it has {ENOUGH_EXAMPLES} labelled examples, or when you add it. "
            "The others are judged, and are in the table “markers”, but are left out of the rates."
        )
        terms = fit.terms.sort_values(["added", "counted"], ascending=False, kind="stable")
        named = terms.rename(columns=heading_of)
        text.table(named, "terms", source)
    context.show_downloads()
