"""The pages of anti-elite rhetoric and of users' concepts, from the ranking down to paragraphs."""

from importlib.resources import files

import pandas as pd
import streamlit as st

from polispeech.analyses import Analysis
from polispeech.analyses.paragraphs.model.elites import REPORTED
from polispeech.analyses.paragraphs.report.presenter import RankingPresenter, columns
from polispeech.corpus.grouping import thin_groups
from polispeech.report import byline
from polispeech.report.rate_charts import has_dates
from polispeech.store import Workspace
from polispeech.ui import evidence, query_params, text
from polispeech.ui.any_two import show_any_two
from polispeech.ui.context import PageContext
from polispeech.wording import count_of

#: Selections that belong to one name.
OF_NAME = ("phase", "speech", "when")
_CODEBOOK = files("polispeech.analyses.anti_elite") / "data" / "codebook.md"


def show_fit(workspace: Workspace, analysis: Analysis) -> None:
    """The whole page."""
    context, view, name = pick_view(workspace, analysis)
    show_ranking(view, name)
    show_paragraphs(context, view, name)
    show_any_two(context, view.speeches, "name", name, view.selection, elite=view.elite)
    whose = pick_whose(view, name)
    show_elites(view, whose)
    show_trend(view, whose)
    show_phases(view, name)
    show_methods(context)


def pick_view(
    workspace: Workspace, analysis: Analysis
) -> tuple[PageContext, RankingPresenter, str]:
    """Menus for the fit, what to rank and which elite; and the name that the page goes on with."""
    first, second, third, fourth = st.columns([2.2, 1.1, 1.5, 1.6])
    with first:
        clears = ("by", "who", "elite", "trend", *OF_NAME)
        context = PageContext.pick(workspace, analysis, "campaigns_all", clears)
    with second:
        titles, default = context.presenter.get("columns", lambda: columns(context.fit))
        by = query_params.choose(
            "Compare by", list(titles), "by", default, titles.__getitem__, ("who", *OF_NAME)
        )
    elite = ""
    if context.fit.names_elites:
        with third:
            elite = query_params.choose(
                "Attacks on", ["", *REPORTED], "elite", shown=lambda elite: elite or "any elite"
            )
    with fourth if context.fit.names_elites else third:
        view = RankingPresenter(context.record, context.fit, by, elite, cache=context.cache)
        names = view.ranked["name"].tolist()
        name = query_params.choose("Look closer at", names, "who", view.leader, clears=OF_NAME)
    return context, view, name


def show_ranking(view: RankingPresenter, name: str) -> None:
    """The finding, and the highest names with their intervals."""
    text.finding(view.headline())
    if advice := thin_groups(view.speeches, "name"):
        text.notice(advice)
    chart, note = view.ranking_chart(name)
    query_params.chart(chart, "ranking", sets=["who"], clears=OF_NAME, behind="paragraphs")
    text.note(" ".join([note, "Click a mark for its paragraphs.", *view.fit.notes]))


def show_paragraphs(context: PageContext, view: RankingPresenter, name: str) -> None:
    """Of the chosen speech, or else period or phase, or else of all the name's speeches."""
    when, heading = st.query_params.get("when", ""), st.container()
    whose = _whose(view, name) if when else name  # a period's mark may be everyone's
    with st.container(horizontal=True, vertical_alignment="bottom"):
        phase = _pick_phase(view.of(whose))
        speeches = view.of(whose, phase)
        speeches = speeches[speeches["date"].str.startswith(when)]
        # A click on everyone's trend can choose another's speech.
        linked = view.speeches.index[view.speeches["id"] == st.query_params.get("speech", "")]
        offered = view.speeches.loc[speeches.index.union(linked)]
        id = evidence.pick_speech(offered.sort_values("share", ascending=False), "All of them")
        if when:
            st.button("Any date", on_click=query_params.select, args=({}, ["when"]))
    scope = ", ".join(filter(None, [whose or "everyone", phase, when]))
    if id:
        speeches = offered[offered["id"] == id]
        scope = byline(speeches.iloc[0])
        text.plain(view.speech_finding(id))
    with heading:
        target = f" that attack {view.elite}" if view.elite else ""
        text.heading(f"Paragraphs{target}: {scope}", "paragraphs")
    spans, flagged = view.paragraphs(speeches)
    if not flagged:
        text.notice("No paragraph is flagged here. These come closest.")
    elif len(spans):
        text.note(f"{count_of(len(spans), 'paragraph')} flagged, the surest first.")
    choice = f"{whose}_{view.elite}_{phase}_{when}_{id}"
    context.sentences(spans, "paragraphs", choice, whole=True)


def pick_whose(view: RankingPresenter, name: str) -> str:
    """Whether the sections on elites and time show one name, or with "" everyone."""
    if len(view.ranked) > 1 and (view.dated or view.fit.names_elites):
        titles = {"one": text.label(name), "all": "Everyone"}
        query_params.choose(
            "Whose speeches the charts below show", list(titles), "trend", _default_trend(),
            titles.__getitem__, ["when"], widget=st.radio, horizontal=True,
        )  # fmt: skip
    return _whose(view, name)


def show_elites(view: RankingPresenter, whose: str) -> None:
    """Which elite is attacked, in all and over time."""
    if not view.fit.names_elites:
        return
    text.heading("Which elite")
    text.finding(view.elite_finding(whose))
    chart, note = view.elites_chart(whose)
    query_params.chart(chart, "elites", sets=["elite"], clears=OF_NAME, behind="paragraphs")
    text.note(f"{note} Click a mark to count only the attacks on that elite.")
    if trends := view.elite_trend_chart(whose):
        query_params.chart(
            trends.chart, "elite_trends", sets=["elite", "when"], clears=["phase", "speech"],
            behind="paragraphs",
        )  # fmt: skip
        text.note(f"{trends.note} Click a mark for its paragraphs, above.")


def show_trend(view: RankingPresenter, whose: str) -> None:
    """Each speech's share over time."""
    if not view.dated:
        return
    text.heading("Over time")
    if not has_dates(view.of(whose)):
        text.note(f"The speeches of {whose} have fewer than two different dates.")
        return
    if finding := view.trend_finding(whose):
        text.finding(finding)
    chart, note = view.trend_chart(whose, st.query_params.get("speech", ""))
    query_params.chart(
        chart, "trend", sets=["speech"], clears=["phase", "when"], behind="paragraphs"
    )
    text.note(f"{note} Click a mark for its paragraphs, above.")


def show_phases(view: RankingPresenter, name: str) -> None:
    """The name's change from phase to phase, and the highest names' shares in each."""
    if view.shifts.empty:
        return
    pairs = view.shifts[["from_phase", "to_phase"]].drop_duplicates()
    first, second = pairs.iloc[0]
    text.heading(f"{first.capitalize()} against {second}" if len(pairs) == 1 else "By phase")
    findings = view.shift_findings(name)
    for finding in findings:
        text.finding(finding)
    if not findings:
        text.plain(f"{name} has speeches in only one phase. These have more:")
    chart, note = view.phases_chart()
    query_params.chart(
        chart, "phases", sets=["who", "phase"], clears=["speech", "when"], behind="paragraphs"
    )
    text.note(f"{note} Click a mark for its paragraphs, above.")


def _pick_phase(speeches: pd.DataFrame) -> str:
    phases = [phase for phase in speeches["phase"].unique() if phase]
    if len(phases) < 2 and "phase" not in st.query_params:
        return ""
    return query_params.choose(
        "Phase", ["", *phases], "phase", shown=lambda phase: phase or "Any",
        clears=["speech"], width=180,
    )  # fmt: skip


def _default_trend() -> str:
    """Everyone, until the reader chooses a name."""
    return "one" if "who" in st.query_params else "all"


def _whose(view: RankingPresenter, name: str) -> str:
    everyone = st.query_params.get("trend", _default_trend()) == "all" and len(view.ranked) > 1
    return "" if everyone else name


def show_methods(context: PageContext) -> None:
    """How to read the page and how far to trust it, then settings, downloads and citation."""
    context.show_small_print()
    if context.record.settings["classifier"] is None:
        with st.expander("What counts as attacking an elite"):
            codebook = _CODEBOOK.read_text("utf-8")
            st.markdown(codebook.split("\n", 1)[1].replace("\n## ", "\n##### "))
    context.show_downloads()
