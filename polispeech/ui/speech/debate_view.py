"""All of a debate's participants, side by side."""

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from polispeech.corpus.model import TIMES
from polispeech.report import Chart, Finding, corpus_line, quote_of
from polispeech.report.style import ACCENT, figure, literal
from polispeech.report.tables import percentage, table_of
from polispeech.speech.comparison import Score, gap_between
from polispeech.speech.comparison.findings import gaps_headline, score_finding
from polispeech.speech.layers import Speech
from polispeech.speech.story.debate import Debate
from polispeech.ui import evidence, query_params, text
from polispeech.ui.speech.layer_runner import LayerRunner, SpeechReadings
from polispeech.ui.speech.scores_view import in_columns, shared_scores, show_scores, show_sentences
from polispeech.wording import count_of, percent

_MOST_EXCHANGES, _MOST_MENTIONS = 5, 5


def show(runner: LayerRunner, debate: Debate) -> None:
    """Shares of the words, each one's measures, who named whom, and the exchanges."""
    _shares(debate, _source(runner.first))
    results = [
        runner.read(Speech(corpus, "", runner.first.asked), name)
        for name, corpus in debate.speeches.items()
    ]
    with st.container():
        runner.explain(*results)
        mentions = debate.mentions()
        for column, result in in_columns(results):
            with column:
                _participant(result, mentions[mentions["name"] == result.name])
        if panels := shared_scores(results):
            _measures(panels, results)
    if exchanges := debate.exchanges()[:_MOST_EXCHANGES]:
        text.heading("Where they went back and forth")
    for turns in exchanges:
        opening = " ".join(debate.transcript.text_of(debate.text, turns[0]).split()[:12])
        with st.expander(text.label(f"{count_of(len(turns), 'turn')}, from “{opening}…”")):
            for turn in turns:
                speech = debate.speeches[turn.speaker]
                evidence.quote(quote_of(speech, 0, turn.start, turn.end, whole=True))


def _source(speech: Speech) -> str:
    recorded = TIMES in speech.corpus.documents
    source = corpus_line(speech.corpus) if recorded else "Source: the pasted transcript."
    return f"{source} Counted with PoliSpeech."


def _shares(debate: Debate, source: str) -> None:
    shares = debate.shares().sort_values("words", ascending=False)
    most = shares.iloc[0]
    figures = "; ".join(f"{row.name}, {row.words:,}" for row in shares.itertuples())
    sentence = f"{most['name']} said most: {percent(most['share'])} of the participants’ words."
    text.finding(Finding(sentence, source, f"Words: {figures}."))
    names = [literal(name) for name in shares["name"]]
    drawn = figure(60 + 34 * len(shares))
    drawn.add_trace(go.Bar(x=shares["share"], y=names, orientation="h", marker_color=ACCENT))
    drawn.update_layout(xaxis_tickformat=".0%", yaxis_autorange="reversed")
    table = table_of(shares, {"name": "Participant", **percentage("Share of words", "share")})
    caption = "Each participant's own words, without moderators'. These are counts, not estimates."
    query_params.chart(Chart(drawn, "Share of the words", caption, source, table=table), "shares")


def _participant(result: SpeechReadings, mentions: pd.DataFrame) -> None:
    text.heading(result.name)
    for reading in result.readings.values():
        if reading.subjects:
            text.plain(Finding(reading.finding, _source(result.speech), reading.figures))
    if mentions.empty:
        text.plain("No other participant’s surname stands in their words.")
    for named, rows in mentions.groupby("named", sort=False):
        with st.expander(text.label(f"Named {named} {count_of(len(rows), 'time')}")):
            for row in rows[:_MOST_MENTIONS].itertuples():
                evidence.quote(quote_of(result.speech.corpus, 0, row.start, row.end))


def _measures(panels: list[tuple[Score, ...]], results: list[SpeechReadings]) -> None:
    """Everyone's scores. A gap is tested only between two, since more would make many pairs."""
    text.heading("How they spoke")
    source = _source(results[0].speech)
    if len(results) == 2:
        gaps, names = [gap_between(*scores) for scores in panels], [one.name for one in results]
        figures = [
            f"{one.name}: {score_finding(score)}"
            for gap in gaps
            if gap.verdict in ("higher", "lower")
            for one, score in zip(results, (gap.first, gap.second), strict=True)
        ]
        text.plain(Finding(gaps_headline(gaps, *names), source, " ".join(figures)))
    show_scores(panels, results, "Each participant’s scores", source)
    show_sentences(panels, results)
