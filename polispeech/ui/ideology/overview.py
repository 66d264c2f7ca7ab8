"""The top of the Candidates page: its menus, its finding and its map."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from polispeech.analyses.ideology.analysis import ANALYSIS, DEFAULT_FIT
from polispeech.analyses.ideology.model import Fit
from polispeech.analyses.ideology.model.findings import named_shifts
from polispeech.analyses.ideology.model.fitting import LARGEST_R_HAT
from polispeech.analyses.ideology.model.sides import caution, side_name
from polispeech.analyses.ideology.report import overview
from polispeech.analyses.ideology.report.presenter import GroupPresenter
from polispeech.corpus.grouping import thin_groups
from polispeech.errors import InputError
from polispeech.report.pieces import Finding, NotedChart
from polispeech.store import Workspace
from polispeech.ui import problems, query_params, text
from polispeech.ui.context import PageContext
from polispeech.ui.ideology.parties import offer_own_parties
from polispeech.wording import party_members

#: Selections that belong to one group, and those that belong to one fit.
OF_GROUP = ("split", "phase", "within", "speech", "cue")
OF_FIT = ("election", "group", *OF_GROUP)
MAP_AND_WORDS = (3, 2)  # the columns' widths


def leading_finding(context: PageContext, view: GroupPresenter) -> Finding:
    """The finding on all groups until one is chosen, and then that on the chosen one."""
    chosen = any(name in st.query_params for name in ("election", "group", "split"))
    return (None if chosen else _overall(context)) or view.headline()


def show_map(context: PageContext, view: GroupPresenter) -> None:
    """The finding, and the map with the chosen group's own words beside it."""
    text.finding(leading_finding(context, view))
    if not view.fit.converged:
        text.problem(
            f"The sampler's chains disagree (R-hat above {LARGEST_R_HAT}), so do not quote these "
            "numbers. Run the fit again with more rounds."
        )
    if warning := caution(view.fit):
        text.notice(warning)
    if advice := context.presenter.get("thin", lambda: thin_groups(context.fit.speeches, "group")):
        text.notice(advice)
        again = {"corpus": context.record.source.reference, "analysis": ANALYSIS.name}
        st.page_link("pages/corpora.py", label="Run it again, grouped by party", query_params=again)
    offer_own_parties(context)
    left, right = st.columns(MAP_AND_WORDS, gap="medium")
    with left:
        _draw_map(context, view, st.query_params.get("election", ""))
    with right:
        show_words(context, view)


def show_words(context: PageContext, view: GroupPresenter) -> None:
    """A sentence for each of a group's weightiest telling cues."""
    if not view.has_cues:
        return
    text.heading(f"What puts {view.group} there")
    context.sentences(view.weightiest_uses(), "words", view.group, first=2)


def _overall(context: PageContext) -> Finding | None:
    record, fit = context.record, context.fit
    return context.presenter.get("overall", lambda: overview.overall_finding(record, fit))


def _draw_map(context: PageContext, view: GroupPresenter, election: str) -> None:
    """An election's groups, with the chosen one as it is shown; and what a reader must know."""

    def draw() -> NotedChart | None:
        shares = _of_election(context.fit, election)
        others = shares[shares["group"] != view.group]
        shares = pd.concat([others, view.own(view.fit.groups.shares)], ignore_index=True)
        if shares["right"].isna().all():
            return None
        chart = overview.map_chart(view.record, context.fit, shares, view.group, view.split_note)
        return NotedChart(chart, f"{overview.map_note(shares)} {chart.caveat}")

    if not (drawn := view.get(("map", election), draw)):
        return
    behind = "words" if view.has_cues else ""
    query_params.chart(drawn.chart, "map", sets=["group"], clears=OF_GROUP, behind=behind)
    left, right = (side_name(view.fit.lexicon, side) for side in ("left", "right"))
    text.note(f"Click a mark. Left is wording like that of {left}; right, {right}. {drawn.note}")


def pick_view(workspace: Workspace) -> tuple[PageContext, GroupPresenter]:
    """Menus for the fit, the election and the group. The address may add a date and a shift.

    With a date, the presenter's fit is that of its group alone.
    """
    first, second, third = st.columns([2.2, 1, 1.6])
    with first:
        context = PageContext.pick(workspace, ANALYSIS, DEFAULT_FIT, OF_FIT)
    fit = context.presenter.get("named", context.fit.with_party_names)
    context = replace(context, fit=fit)
    if fit.settings.group == "party" and (party := st.query_params.get("group")):
        query_params.select({"group": party_members(party)})  # a link may give its letter
    with second:
        election = _pick_election(fit)
    with third:
        group = _pick_group(fit, election)
    if day := st.query_params.get("split", ""):
        try:
            with st.spinner("Refitting with the new date…"):
                fit = context.presenter.get(("split", group, day), lambda: _split(fit, group, day))
        except InputError as error:
            problems.hold(error, "split")
            day = ""
    shifts = fit.groups.shifts[fit.groups.shifts["group"] == group]
    shifts, shift = shifts.set_index("to_phase", drop=False), None
    if len(shifts):
        shift = shifts.loc[query_params.selected("phase", list(shifts.index), shifts.index[-1])]
    return context, GroupPresenter(context.record, fit, group, shift, day, cache=context.cache)


def _pick_election(fit: Fit) -> str:
    elections = sorted(set(fit.groups.shares["election"]) - {""})
    if len(elections) < 2:
        query_params.select({"election": None})
        return ""
    return query_params.choose(
        "Election", ["", *elections], "election", shown=lambda name: name or "All",
        clears=("group", *OF_GROUP),
    )  # fmt: skip


def _of_election(fit: Fit, election: str) -> pd.DataFrame:
    shares = fit.groups.shares
    return shares[shares["election"] == election] if election else shares


def _pick_group(fit: Fit, election: str) -> str:
    """The default is the first that the page's finding names, or else the one with most words."""
    shares = _of_election(fit, election)
    named = [] if election else named_shifts(fit)["group"].tolist()
    default = named[0] if named else shares.groupby("group")["words"].sum().idxmax()
    groups = list(shares["group"].unique())
    return query_params.choose("Speaker or group", groups, "group", str(default), clears=OF_GROUP)


def _split(fit: Fit, group: str, day: str) -> Fit:
    """Its settings hold the date, so that its methods paragraph does."""
    return replace(fit.split_at(group, day), settings=replace(fit.settings, split=day, phase=None))
