"""The parts of the Phrases page."""

import streamlit as st

from polispeech.analyses.partisanship.model import Fit, spans
from polispeech.analyses.partisanship.report.period import PeriodPresenter
from polispeech.analyses.partisanship.report.phrases import PhrasesPresenter
from polispeech.ui import navigation, query_params, text
from polispeech.ui.context import PageContext
from polispeech.ui.partisanship.sentences import show_phrase_sentences
from polispeech.ui.partisanship.view import lead, show_notes

_MOST_LISTED = 200


def show_phrases(context: PageContext, period: PeriodPresenter) -> None:
    """The finding, the top phrases, the chosen phrase, and the plots of many."""
    fit, top = period.fit, st.container()
    ranking, details = st.columns(2, gap="medium")
    with ranking:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            topic = _pick_topic(fit)
            names = query_params.switch("Names and turns of phrase", "names", "on", st.toggle)
        view = PhrasesPresenter.within(period, names)
        _show_top(view, topic)
    with details:
        chosen = _pick_phrase(view, topic)
        if chosen is not None:
            _show_history(view, chosen)
    named = chosen if "phrase" in st.query_params else None
    with top:
        lead(period, view.finding(named))
    if chosen is not None:
        show_sentences(context, view, chosen)
    if named is not None:
        navigation.land_at("phrases")

    if trend := view.trend_chart(topic):
        text.heading("The top phrases over time" + (f", on “{topic}”" if topic else ""))
        query_params.chart(
            trend, "trend", sets=["phrase", "period"], clears=["q"], behind="phrases"
        )
        text.note(view.up_and_down + ("" if topic else " Choose a topic above to follow it."))

    text.heading("Frequent, partisan, or both")
    chart = view.frequency_chart(chosen, topic)
    query_params.chart(chart, "frequency", sets=["phrase"], clears=["q"], behind="phrases")
    text.note(
        f"{view.up_and_down} Click a mark to see its sentences above. Only the most partisan "
        "phrases and the commonest others are drawn."
    )
    show_notes(period)


def _pick_topic(fit: Fit) -> str:
    if not fit.keywords:
        return ""
    return query_params.choose(
        "Topic", ["", *fit.keywords], "topic", shown=lambda name: name or "All topics",
        clears=["phrase", "q"],
    )  # fmt: skip


def _show_top(view: PhrasesPresenter, topic: str) -> None:
    if view.leaning(topic).empty:
        text.note("No phrase here leans clearly. You can still look up any phrase.")
        return
    query_params.chart(view.top_chart(topic), "top", sets=["phrase"], clears=["q"])
    text.note(
        "Partisanship grows with how one-sided a phrase is and how often it is said. "
        f"{view.chance_note} Click a bar."
    )


def _pick_phrase(view: PhrasesPresenter, topic: str) -> int | None:
    fit, stems = view.fit, view.fit.vocabulary["stems"]
    if query := query_params.typed("Search", "q", ["phrase"], placeholder="Any word or phrase"):
        offered = list(spans.search(fit, query))
    else:
        uses = view.said(topic)["uses_a"] + view.said(topic)["uses_b"]
        offered = [*view.leaning(topic).index[:_MOST_LISTED], *uses.nlargest(_MOST_LISTED).index]
    linked = stems.index[stems == st.query_params.get("phrase", "")]
    listed = list(dict.fromkeys([*offered[:_MOST_LISTED], *linked]))
    if not listed:
        text.notice(
            "No counted phrase matches. Rare phrases, procedural ones and very common words are "
            "not counted. Try one word."
        )
        return None
    numbers = dict(zip(stems[listed], listed, strict=True))
    names = dict(zip(stems[listed], fit.written[listed], strict=True))
    return int(
        numbers[query_params.choose("Phrase", list(numbers), "phrase", shown=names.__getitem__)]
    )


def _show_history(view: PhrasesPresenter, phrase: int) -> None:
    if len(view.fit.measured) > 1:
        query_params.chart(view.history_chart(phrase), "history", sets=["period"])
        text.note("Plain counts. A mark is filled where the phrase leans by more than chance.")


def show_sentences(context: PageContext, view: PhrasesPresenter, phrase: int) -> None:
    """Each side's uses of a phrase in the period."""
    fit = view.fit
    text.heading(f"“{fit.subjects.whole(phrase)}” in their own words", "phrases")
    text.plain(view.finding(phrase))
    show_phrase_sentences(context.workspace, view.record, fit, view.period.name, phrase)
