"""One person's signature phrases: from a saved fit at once, and from the whole text on request."""

import math

import pandas as pd
import streamlit as st

from polispeech.report import Finding
from polispeech.report.tables import table_of
from polispeech.speech.speakers import signature
from polispeech.ui import query_params, session, text
from polispeech.ui.context import PageContext
from polispeech.ui.corpus_text import text_of
from polispeech.ui.speaker.measures import Measured, Sides
from polispeech.wording import with_and

_NAMED = 3
_METHOD = (
    "A phrase is listed if it is said at least twice as often, by more than chance would give "
    "among so many phrases. The ratios have no interval, and being picked as the "
    "largest they run high."
)


def show_phrases(found: dict[str, Measured], sides: Sides) -> None:
    """The phrases that set the person apart, and the chosen one's sentences."""
    text.heading("Signature phrases")
    saved = next((one for one in found.values() if one.pair.rates.has_phrases), None)
    context, pair = saved or next(iter(found.values()))
    if query_params.switch("Look at every phrase, which takes the whole text", "text"):
        if (read := _from_text(context, sides)) is None:
            return
        uses, table = read
        among = (
            f"Among all pairs of words, in up to {signature.MOST_CHARACTERS:,} characters of "
            "either side’s speeches, drawn at random."
        )
    elif saved:
        uses, words = pair.rates.spans, (s.speeches.set_index("id")["words"] for s in pair.sides)
        table = context.presenter.get((pair, "phrases"), lambda: signature.signature(uses, *words))
        among = "Only among the political phrases that the saved fit counts."
    else:
        return
    against = sides.beside or "the other speakers"
    if table.empty:
        text.finding(f"None of the phrases tried clearly sets {sides.person} apart from {against}.")
        text.note(f"{among} It takes a good many speeches to tell.")
        return
    listed = with_and([f"“{part}”" for part in table["part"][:_NAMED]])
    said = f"{sides.person} said {listed} far more often than {against}."
    text.finding(Finding(said, f"{_METHOD} {pair.source}", among))
    headings = {"part": "Phrase", "uses": "Uses", "speeches": "In speeches"}
    headings |= {"others": f"Uses by {against}", "times": "Times as often"}
    shown = table.assign(times=table["times"].replace(math.inf, math.nan).round(1))
    text.table(table_of(shown, headings), "signature phrases", pair.source)
    text.note(_METHOD)
    phrases = ["", *table["part"]]
    if st.query_params.get("phrase", "") not in phrases:  # it is of the other list
        query_params.select({"phrase": None})
    if phrase := query_params.choose(
        "Sentences with", phrases, "phrase", shown=lambda one: one or "Choose a phrase", width=320
    ):
        spans = uses[(uses["part"] == phrase) & uses["id"].isin(sides.own["id"])]
        context.sentences(spans, "phrase", f"{sides.person}_{phrase}", first=3)


def _from_text(context: PageContext, sides: Sides) -> tuple[pd.DataFrame, pd.DataFrame] | None:
    """The uses of the signature phrases, and their table."""
    if (corpus := text_of(context.workspace, context.record, "phrases")) is None:
        return None

    def read() -> tuple[pd.DataFrame, pd.DataFrame]:
        own, others = (signature.within_limit(corpus, s["id"]) for s in (sides.own, sides.others))
        some = corpus.subset(corpus.documents["id"].isin([*own, *others]))
        with session.heavy(context.workspace):
            uses = signature.phrase_uses(some)
        words = pd.Series(some.words, some.documents["id"])
        table = signature.signature(uses, words[own], words[others])
        return uses[uses["part"].isin(table["part"])].sample(frac=1, random_state=0), table

    with st.spinner("Reading the speeches…"):
        return context.presenter.get((sides.key, "phrases"), read)
