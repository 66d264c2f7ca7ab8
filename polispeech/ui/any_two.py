"""Any two speakers or groups of a fit: the gap between them, and the words that make it."""

from collections.abc import Hashable

import pandas as pd
import streamlit as st

from polispeech.speech.speakers.pairs import Pair, Side
from polispeech.speech.speakers.signature import words_apart
from polispeech.ui import query_params, session, text
from polispeech.ui.context import PageContext
from polispeech.ui.corpus_text import text_of
from polispeech.wording import with_and

_MOST_LISTED = 1000


def show_any_two(
    context: PageContext,
    speeches: pd.DataFrame,
    by: str,
    name: str,
    selection: Hashable,
    **narrowing: str,
) -> None:
    """`name` beside a group that the reader chooses.

    Column `by` of `speeches` holds each one's group. `selection` is all that those depend on,
    and `narrowing` is what the measures are limited to, as for `PageContext.speech_rates`.
    """
    groups = speeches[by].set_axis(speeches["id"])
    sizes = groups.value_counts().drop(name, errors="ignore")
    if sizes.empty:
        return
    text.heading(f"{name} beside another", "two")
    linked = st.query_params.get("versus", "")
    names = sorted({*sizes.index[:_MOST_LISTED], *sizes.index.intersection([linked])})
    if linked and linked not in names:  # another grouping was chosen, or this very group
        query_params.select({"versus": None})
    measures = context.speech_rates(**narrowing)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        other = query_params.choose(
            "Compare with", ["", *names], "versus", shown=lambda one: one or "Choose one",
            clears=["part"], width=320,
        )  # fmt: skip
        measure = next(iter(measures))
        if other and len(measures) > 1:
            measure = query_params.choose(
                "On", list(measures), "on", shown=lambda one: measures[one].measure.title,
                clears=["part"], width=320,
            )  # fmt: skip
    if not other:
        return
    rates = measures[measure]

    def compare() -> Pair:
        first, second = (Side(one, rates.of(groups.index[groups == one])) for one in (name, other))
        return Pair(rates, first, second, context.presenter.source)

    _show_pair(context, context.presenter.get((selection, name, other, measure), compare))


def _show_pair(context: PageContext, pair: Pair) -> None:
    """The gap, its parts, and each side's sentences."""
    text.finding(pair.finding())
    if chart := pair.chart():
        query_params.chart(chart, "two")
    part = ""
    if pair.gap.verdict != "short" and len(parts := pair.parts["group"].tolist()) > 1:
        if st.query_params.get("part", "") not in ["", *parts]:  # it was another pair's
            query_params.select({"part": None})
        if finding := pair.parts_finding():
            text.plain(finding)
        chart = pair.parts_chart(st.query_params.get("part", ""))
        query_params.chart(chart, "two_parts", sets=["part"])
        text.note(
            f"Right of zero is more by {pair.first.name}; left, by {pair.second.name}. These "
            "are the largest gaps, with 95% intervals. Click one for its sentences."
        )
        part = query_params.choose(
            "Sentences of both", ["", *parts], "part", shown=lambda one: one or "All", width=320
        )
    if pair.rates.whole:
        _show_words(context, pair)
    for number, (column, side) in enumerate(
        zip(st.columns(2, gap="medium"), pair.sides, strict=True)
    ):
        with column:
            text.plain(side.name)
            choice = f"{side.name}_{pair.rates.measure.title}_{part}"
            context.sentences(
                pair.spans(side, part), f"two_{number}", choice,
                whole=pair.rates.whole, first=2, terms=number == 0,
            )  # fmt: skip


def _show_words(context: PageContext, pair: Pair) -> None:
    """The words that tell one side's paragraphs from the other's."""
    if not query_params.switch("Find the words that differ, which takes the whole text", "words"):
        return
    if (corpus := text_of(context.workspace, context.record, "two")) is None:
        return

    def read() -> list[list[str]]:
        with session.heavy(context.workspace):
            return words_apart(corpus, *map(pair.spans, pair.sides))

    for side, words in zip(pair.sides, context.presenter.get((pair, "words"), read), strict=True):
        listed = with_and([f"“{word}”" for word in words]) or "no word clearly"
        text.plain(f"Used at least twice as often in such paragraphs by {side.name}: {listed}.")
