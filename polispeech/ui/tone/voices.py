"""Play an utterance, and show how a speaker's tones differ in sound."""

import pandas as pd
import streamlit as st

from polispeech.analyses.tone import charts
from polispeech.analyses.tone import model as tone
from polispeech.analyses.tone.model.features import extract
from polispeech.analyses.tone.report import voices
from polispeech.corpus.audio import Reader, Sound, as_wav
from polispeech.report import Chart
from polispeech.ui import query_params, text


def sound_of(read: Reader, row: pd.Series) -> Sound:
    """The sound of one row of utterances."""
    (sound,) = read(row["file"], [(row["start"], row["end"])])
    return sound


def play(sound: Sound, file: str, autoplay: bool, source: str = "") -> None:
    """A player, or why there is nothing to hear. With a `source`, a chart of the sound too."""
    if sound.problem:
        text.notice(f"{file} {sound.problem}.")
    if len(sound.samples):
        st.audio(as_wav(sound.samples), format="audio/wav", autoplay=autoplay)
        if source:
            title = "Pitch and loudness through one utterance"
            figure, table = charts.contours(extract(sound.samples))
            caption = f"As measured in {file}, with no interval."
            query_params.chart(Chart(figure, title, caption, source, table=table), "contours")


def show_voice(fit: tone.Fit, speaker: str, source: str) -> None:
    """One speaker's tones, in a sentence and as the models hear them."""
    text.plain(voices.voice_finding(fit, speaker, source))
    query_params.chart(voices.voice_chart(fit, speaker, source), "voiced_sounds")
    text.note(voices.SOUNDS)


def show_accuracy(fit: tone.Fit, source: str) -> None:
    """How often each speaker's models are right on labels that they did not train on."""
    query_params.chart(voices.accuracy_chart(fit, source), "accuracy_by_speaker")
