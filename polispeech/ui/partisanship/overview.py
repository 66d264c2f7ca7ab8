"""The top of the Partisanship page: the finding, the series and its placebo."""

import streamlit as st

from polispeech.analyses.partisanship.model import Fit
from polispeech.analyses.partisanship.report.methods import ESTIMATES
from polispeech.analyses.partisanship.report.period import PeriodPresenter
from polispeech.analyses.partisanship.report.phrases import PhrasesPresenter
from polispeech.analyses.partisanship.report.trends import PAIRS_NOTE, TrendsPresenter
from polispeech.ui import query_params, text
from polispeech.ui.context import PageContext
from polispeech.ui.fits import PUBLISHED
from polispeech.ui.partisanship.phrases import show_sentences
from polispeech.ui.partisanship.view import OF_PERIOD, lead, link_to_phrases, show_notes

_MOST_GAPS = 5
_PHRASES = 6  # of each side
_PAPER = {PUBLISHED: "Congress since 1873: what the paper found"}
#: For a fit that is too short or too thin to show a trend, the fits that do.
_LONGER = {"floor": _PAPER | {"canada": "Twelve years of Canada’s Commons"}, "record": _PAPER}


def show_series(context: PageContext, view: PeriodPresenter) -> None:
    """The finding; the chart with its switches; and the chosen period's phrases and sentences."""
    fit, top = view.fit, st.container()
    series, behind = st.columns([3, 2], gap="medium")
    with series:
        drawing = st.container()
        with st.container(horizontal=True, vertical_alignment="center"):
            estimator = _pick_estimator(fit)
            classroom = query_params.switch(
                "Classroom: add the naive estimate", "classroom", "on", st.toggle
            )
        for name, label in _LONGER.get(view.record.source.reference, {}).items():
            st.page_link(
                "pages/partisanship.py", label=label, icon=":material/timeline:",
                query_params={"fit": name},
            )  # fmt: skip
        with drawing:
            chart = view.series_chart(estimator, classroom)
            query_params.chart(
                chart, "series", sets=["period"], clears=[*OF_PERIOD, "phrase"], behind="phrases"
            )
    first, *rest = view.headlines(estimator, trend_first="period" not in st.query_params)
    with top:
        lead(view, first)
    with behind:
        phrase = _show_phrases(PhrasesPresenter.within(view))
    if classroom:
        text.notice(_lesson(fit, view.name))
    if phrase is not None:
        show_sentences(context, PhrasesPresenter.within(view), phrase)

    text.heading("The measure")
    for finding in rest:
        text.plain(finding)
    text.note(view.series_note(estimator, classroom))
    gaps = fit.periods[fit.periods["gap"] != ""]
    for gap in gaps.head(_MOST_GAPS).itertuples():
        text.note(f"No estimate for {gap.label}. {gap.gap}")
    if len(gaps) > _MOST_GAPS:
        text.note(f"Under Downloads, the table “periods” has the reasons for all {len(gaps)} gaps.")
    show_notes(view)


def show_pairs(view: PeriodPresenter) -> None:
    """Every two groups over time, and government against opposition."""
    trends = TrendsPresenter.within(view)
    if not (matrix := trends.pairs_chart()):
        return
    text.heading("Every pair")
    if finding := trends.pairs_finding():
        text.plain(finding)
    query_params.chart(matrix, "pairs", sets=["period"], clears=OF_PERIOD, behind="phrases")
    text.note(f"{PAIRS_NOTE} For another pair’s phrases, run the fit again with it under Compare.")
    if benches := trends.benches_chart():
        query_params.chart(benches, "benches", sets=["period"], clears=OF_PERIOD, behind="phrases")
        text.note(
            "Governments answer and oppositions ask, so part of what tells two parties apart can "
            "be the bench that they sit on."
        )


def _pick_estimator(fit: Fit) -> str:
    offered = [name for name in ESTIMATES if name != "adjusted" or name == fit.leading_estimator]
    return query_params.choose(
        "Estimate", offered, "estimate", fit.leading_estimator, ESTIMATES.__getitem__,
        widget=st.segmented_control, required=True, label_visibility="collapsed",
    )  # fmt: skip


def _show_phrases(view: PhrasesPresenter) -> int | None:
    """Each side's top phrases. Returns the one whose sentences are to be shown."""
    chosen = None
    if view.are_clear and len(leaning := view.leaning()):
        text.note(f"The phrases behind it in {view.period.about['label']}. Click one.")
        query_params.chart(view.top_chart(most=_PHRASES), "top", sets=["phrase"], behind="phrases")
        clicked = leaning.index[leaning["stems"] == st.query_params.get("phrase", "")]
        chosen = int(clicked[0] if len(clicked) else leaning.index[0])
    else:
        text.plain(view.finding())
    selected = {} if chosen is None else {"phrase": view.fit.vocabulary["stems"][chosen]}
    link_to_phrases(view.period, "Search all phrases", **selected)
    return chosen


def _lesson(fit: Fit, period: str) -> str:
    naive, direct = (
        fit.line(estimator, "random").set_index("period")["value"][period]
        for estimator in ("plug_in", "leave_out")
    )
    return (
        f"Shuffle the {fit.sides.noun} labels, and there is nothing left to find. Yet the naive "
        f"estimate still says {naive:.1%}, where the direct one says {direct:.1%}. Many phrases "
        "are said only a few times, and by luck all on one side. The naive listener takes those "
        "for signs, and is then tested on the very speech it learned from. The less speech there "
        "is, the more it finds."
    )
