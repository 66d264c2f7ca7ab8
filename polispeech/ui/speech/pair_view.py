"""Two speeches side by side, read by the same models."""

import streamlit as st

from polispeech.report import Finding, byline, corpus_line
from polispeech.speech.comparison import gap_between
from polispeech.speech.comparison.findings import gap_finding, gaps_headline
from polispeech.speech.layers import Speech
from polispeech.ui import text
from polispeech.ui.speech.layer_runner import LayerRunner, SpeechReadings
from polispeech.ui.speech.pick import pick_speech
from polispeech.ui.speech.scores_view import shared_scores, show_scores, show_sentences
from polispeech.ui.speech.switches import layer_switches
from polispeech.ui.speech.text_view import draw_text, legend, note_skipped


def show(runner: LayerRunner, first: Speech) -> None:
    """A way to pick speech B, each difference with its interval, and the two texts."""
    with st.container(border=True, gap="xsmall"):
        text.note("The speech above is A. Pick speech B.")
        second = pick_speech(runner.workspace, beside=first)
    if second is None:
        return
    results = runner.read(first, "A"), runner.read(second, "B")
    with st.container():
        _differences(runner, *results)
    on = layer_switches(runner.layers)
    with st.container():
        marks = results[1].readings | results[0].readings
        legend([marks[name] for name in on if name in marks], [first, second])
    for column, result in zip(st.columns(2), results, strict=True):
        with column:
            with st.container(key=f"name_{result.name}"):
                text.plain(f"{result.name}: {_name(result.speech)}")
            readings, name = (
                [result.readings[n] for n in on if n in result.readings],
                f"Speech {result.name}",
            )
            draw_text(result.speech, readings, f"text_{result.name}", name=name)
            note_skipped(result.speech)
            text.note(corpus_line(result.speech.corpus))


def _differences(runner: LayerRunner, first: SpeechReadings, second: SpeechReadings) -> None:
    panels = shared_scores([first, second])
    gaps = [gap_between(*scores) for scores in panels]
    names = [_name(result.speech) for result in (first, second)]
    sources = " ".join(dict.fromkeys(corpus_line(s.speech.corpus) for s in (first, second)))
    which = f"Speech A: {names[0]}. Speech B: {names[1]}."
    basis = f"{which} {sources} Computed with PoliSpeech."
    each = " ".join(str(gap_finding(gap)) for gap in gaps)
    if first.speech.corpus.spoken == second.speech.corpus.spoken:
        text.notice("A and B are the same speech.")
    text.finding(Finding(gaps_headline(gaps), f"{each} {sources}".strip(), which))
    runner.explain(first, second)
    if gaps:
        drawn, beside = st.columns(2)
        with drawn:
            show_scores(panels, [first, second], f"A: {names[0]}. B: {names[1]}", sources)
        with beside, st.container(key="gaps"):
            for gap in gaps:
                text.plain(gap_finding(gap, basis))
        show_sentences(panels, [first, second])
    for result in (first, second):
        for name, reading in result.readings.items():
            if not reading.scores:
                title = runner.layers[name]
                text.note(f"“{title}” is not compared. Speech {result.name}: {reading.finding}")


def _name(speech: Speech) -> str:
    document = speech.document
    named = speech.reference or document["speaker"] or document["date"]
    return byline(document) if named else "a pasted speech"
