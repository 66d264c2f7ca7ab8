"""One speech, sentence by sentence, with all its layers."""

import html
from collections.abc import Sequence

import pandas as pd
import streamlit as st

from polispeech.corpus.cleaning import share_counted
from polispeech.corpus.concordance import Query
from polispeech.report import Chart, byline, corpus_line
from polispeech.report.sources import heard_span
from polispeech.speech.charts import tracks
from polispeech.speech.comparison import Score
from polispeech.speech.highlights import legend_html, speech_html
from polispeech.speech.layers import Speech
from polispeech.speech.reading import Mark, Reading
from polispeech.speech.report import Brief, reading_finding, strip_chart
from polispeech.text import sentence_around
from polispeech.ui import query_params, text
from polispeech.ui.recording.player import doubts, sentence_tags
from polispeech.ui.speech.layer_runner import LayerRunner, SpeechReadings
from polispeech.ui.speech.story_view import show_brief
from polispeech.ui.speech.switches import layer_switches

_FOUND = "#e0b400"
_BY_EAR = (
    "Click a sentence to hear it, and double-click a word to correct it. With the keyboard in the "
    "text: ← and → step through it, Space plays or pauses, and Enter corrects."
)
#: Brings the linked sentence into view. It holds a number and a digest, and no text of the user's.
_SCROLL = """<script>/* %s %d */ for (const wait of [300, 1200]) setTimeout(() => {
  const focus = document.querySelector(".ps-focus"), box = focus?.closest(".st-key-text");
  if (!box) return;
  box.scrollIntoView({block: "nearest"});
  const from = focus.getBoundingClientRect().top - box.getBoundingClientRect().top;
  box.scrollTop += from - box.clientHeight / 3;
}, wait)</script>"""


def show(runner: LayerRunner, result: SpeechReadings, brief: Brief) -> None:
    """The brief, every score, where the marks fall, and the text."""
    speech, readings = result.speech, result.readings
    with st.container():  # so that the text keeps its place, and its scroll, as this part changes
        if linked := readings.get(st.query_params.get("layer", "")):
            text.finding(reading_finding(linked, speech.corpus))  # what the link was about
        elif brief.lines:
            show_brief(brief, speech)
        elif readings:  # too short for a brief's lines, though it may hold a quote
            lead = reading_finding(next(iter(readings.values())), speech.corpus)
            show_brief(Brief([lead], brief.quotes), speech)
        if readings:
            st.html(_scores_html(runner, result))
        if heard := heard_span(speech.corpus):
            text.note(heard)
        runner.explain(result)
    on = layer_switches(runner.layers)
    shown = [reading for name, reading in readings.items() if name in on]
    with st.container():
        _tracks(speech, shown)

    at = st.query_params.get("at", "")
    inside = at.isdecimal() and len(at) < 12 and int(at) < len(speech.text)
    focus = sentence_around(speech.text, int(at), int(at) + 1) if inside else None
    transcript = speech.recording.transcript if speech.recording else None
    drawn = [*shown, *_found(speech), *(doubts(transcript) if transcript else ())]
    with st.container():
        if at and not inside:
            text.problem("This link's place in the speech was not found.")
        if transcript:
            text.note(_BY_EAR)
        else:
            note_skipped(speech)
        legend(drawn, [speech])
    draw_text(speech, drawn, "text", focus)
    with st.container():
        text.note(corpus_line(speech.corpus))
        if focus:
            script = _SCROLL % (speech.corpus.digest[:8], int(at))
            st.html(script, unsafe_allow_javascript=True)


def details(runner: LayerRunner, result: SpeechReadings) -> None:
    """A fold with each layer's finding in full, its own chart, and how to read it."""
    fold = st.expander("What each layer found, and how to read it", key="found", on_change="rerun")
    if not fold.open:
        return
    with fold:
        for name, reading in result.readings.items():
            title = runner.layers[name]
            text.heading(title)
            text.plain(reading_finding(reading, result.speech.corpus))
            if reading.strip:
                chart = strip_chart(title, reading, result.speech.corpus)
                query_params.chart(chart, f"strip_{name}", sets=["at"])
            text.note(reading.note)


def legend(readings: Sequence[Reading], speeches: Sequence[Speech]) -> None:
    """What the marks in these speeches' text mean."""
    skipped = any(speech.corpus.skipped[0] for speech in speeches)
    st.html(legend_html(readings, skipped))


def draw_text(
    speech: Speech,
    readings: Sequence[Reading],
    key: str,
    focus: tuple[int, int] | None = None,
    name: str = "The speech",
) -> None:
    """The text in a box that scrolls."""
    tags = sentence_tags(speech.recording.transcript) if speech.recording else []
    with st.container(key=key):
        st.html(speech_html(speech.text, speech.corpus.skipped[0], readings, focus, name, tags))


def note_skipped(speech: Speech) -> None:
    """Say so if much of a text is not counted."""
    part = 1 - share_counted(speech.text, speech.corpus.spoken[0])
    if part > 0.1:
        text.notice(
            f"{part:.0%} of this text is other voices, quotations or passages that were left "
            "out. It is greyed out and not counted."
        )


def _scores_html(runner: LayerRunner, result: SpeechReadings) -> str:
    tiles = []
    for name, reading in result.readings.items():
        if reading.subjects or name not in runner.scorers:
            continue  # the brief has the subjects, and the sound has no score
        if not reading.scores:
            tiles.append((runner.layers[name], "Cannot say", "see “What each layer found”, below"))
        tiles += [_tile(score) for score in reading.scores if not score.measure.relative]
    cells = (
        "<div><dt>{}</dt><dd><b>{}</b> {}</dd></div>".format(*map(html.escape, tile))
        for tile in tiles
    )
    return f'<dl class="ps-scores">{"".join(cells)}</dl>'


def _tile(score: Score) -> tuple[str, str, str]:
    measure, figure = score.measure, score.measure.figure(score.value)
    if measure.middle is not None and score.low <= measure.middle <= score.high:
        return measure.title, "No clear lean", f"{figure}; {score.limits}"
    return measure.title, figure, score.limits


def _tracks(speech: Speech, readings: Sequence[Reading]) -> None:
    rows = []
    for reading in readings:
        drawn = reading.drawn
        for label, mark in reading.marks.items():
            offsets = drawn.loc[drawn["label"] == label, "start"].to_numpy("int64")
            rows.append((mark.short or mark.name, mark.color, offsets))
    if any(len(offsets) for _, _, offsets in rows):
        figure, table = tracks(rows, len(speech.text))
        chart = Chart(
            figure,
            f"From start to end: {byline(speech.document)}",
            f"Where each kind of mark falls in the speech's {speech.words:,} words. A larger dot "
            "is more marks in that stretch. These are counts, with no interval.",
            corpus_line(speech.corpus),
            table=table,
        )
        query_params.chart(chart, "tracks", sets=["at"])


def _found(speech: Speech) -> list[Reading]:
    """The hits of the search that a link came from."""
    if not (typed := st.query_params.get("find", "").strip()):
        return []
    language = speech.corpus.language if "forms" in st.query_params else ""
    query = Query(typed, "inside" not in st.query_params, language)
    spans = pd.DataFrame(query.spans(speech.corpus.spoken[0]), columns=["start", "end"], dtype=int)
    marks = {"hit": Mark(f"Found: {query.words}", _FOUND, "ring")}
    return [Reading("", spans.assign(label="hit", score=1.0), marks)]
