"""The parts of the Phrases page."""

import pandas as pd
import streamlit as st

from polispeech.corpus import Corpus
from polispeech.partisanship import Settings, findings, spans
from polispeech.partisanship.topics import phrases_in_topics
from polispeech.report.partisanship.period import by_strength
from polispeech.report.sources import settings_of
from polispeech.ui import address, evidence, text
from polispeech.ui.fits import text_of
from polispeech.ui.partisanship.view import View

_MOST_LISTED = 200


def show_phrases(view: View) -> None:
    """The finding, the top phrases, the chosen phrase, and the plot of them all."""
    fit = view.fit
    view.lead(view.phrase_finding())
    ranking, details = st.columns(2, gap="medium")
    with ranking:
        topic, phrases = _of_topic(view)
        leaning = by_strength(phrases)
        _show_top(view, leaning, topic)
    with details:
        commonest = (phrases["uses_a"] + phrases["uses_b"]).nlargest(_MOST_LISTED).index
        chosen = _pick_phrase(view, [*leaning.index, *commonest])
        if chosen is not None:
            _show_history(view, chosen)
    if chosen is not None:
        _show_sentences(view, chosen)

    text.heading("Frequent, partisan, or both")
    chart = view.frequency_chart(phrases, chosen, topic)
    address.chart(chart, "frequency", sets=["phrase"], clears=["q"], behind="phrases")
    if chosen is not None:
        text.plain(f"Chosen: “{fit.written[chosen]}”. {_use_of(view, fit.history(chosen))}")
    text.note(
        f"Up is {fit.sides.labels[1]}, and down is {fit.sides.labels[0]}. Click a mark to see "
        "its sentences above. Only the most partisan phrases and the commonest others are drawn."
    )
    view.show_notes()


def _of_topic(view: View) -> tuple[str, pd.DataFrame]:
    phrases, keywords = view.fit.phrases_in(view.period), view.fit.keywords
    topic = keywords and address.choose(
        "Topic",
        ["", *keywords],
        "topic",
        shown=lambda name: name or "All topics",
        clears=["phrase", "q"],
    )
    if not topic:
        return "", phrases
    return topic, phrases[phrases_in_topics({"": keywords[topic]}, phrases["stems"])[0]]


def _show_top(view: View, leaning: pd.DataFrame, topic: str) -> None:
    if leaning.empty:
        text.note("No phrase here leans clearly. You can still look up any phrase.")
        return
    address.chart(view.top_chart(leaning, topic), "top", sets=["phrase"], clears=["q"])
    text.note(
        "Partisanship grows with how one-sided a phrase is and how often it is said. "
        f"{view.chance_note} Click a bar."
    )


def _pick_phrase(view: View, offered: list[int]) -> int | None:
    fit, stems = view.fit, view.fit.vocabulary["stems"]
    if query := address.typed("Search", "q", ["phrase"], placeholder="Any word or phrase"):
        offered = list(spans.search(fit, query))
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
    return int(numbers[address.choose("Phrase", list(numbers), "phrase", shown=names.__getitem__)])


def _use_of(view: View, history: pd.DataFrame) -> str:
    fit = view.fit
    now, (first, second) = history.iloc[fit.number(view.period)], fit.sides.labels
    said = f"Nobody says it in {now['label']}."
    if now["users"]:
        lean = "Any lean is within chance."
        if now["loading"]:
            lean = f"It leans to {fit.sides.labels[int(now['loading'] > 0)]}"
            lean += "." if findings.phrases_are_clear(fit, view.period) else ", perhaps by chance."
        said = (
            f"In {now['label']}, {now['users']:,} speaker{'s' * int(now['users'] != 1)} said it. "
            f"{first}: {now['uses_a']:,} uses ({now['per_100k_a']:,.0f} in 100,000 phrases). "
            f"{second}: {now['uses_b']:,} ({now['per_100k_b']:,.0f}). {lean}"
        )
    return said


def _show_history(view: View, phrase: int) -> None:
    fit = view.fit
    history = fit.history(phrase)
    text.plain(view.phrase_finding(f"“{fit.written[phrase]}”: {_use_of(view, history)}"))
    if len(fit.measured) > 1:
        address.chart(view.history_chart(phrase, history), "history", sets=["period"])
        text.note("Plain counts. A mark is filled where the phrase leans by more than chance.")


def _show_sentences(view: View, phrase: int) -> None:
    fit = view.fit
    text.heading(f"“{fit.written[phrase]}” in their own words", "phrases")
    if fit.why_no_sentences:
        text.notice(fit.why_no_sentences)
        return
    if not (corpus := text_of(view.workspace, view.record)):
        return
    places = _places(view.record.key, corpus, settings_of(view.record, Settings))
    places = places[places["period"] == fit.number(view.period)]
    for side, column in enumerate(st.columns(2, gap="medium")):
        with column:
            text.plain(fit.sides.labels[side])
            found = spans.examples(corpus, fit, phrase, places[places["side"] == side])
            key = f"{view.record.key}_{view.period}_{phrase}_{side}"
            evidence.sentences(corpus, view.record, found, "partisanship", key)
    text.note(f"The sentences come from up to {spans.MOST_DOCUMENTS} documents of each side.")


@st.cache_resource(max_entries=8, show_spinner=False)
def _places(key: str, _corpus: Corpus, _settings: Settings) -> pd.DataFrame:
    return spans.places(_corpus, _settings)
