"""Play an utterance, and show how a speaker's tones differ in sound."""

import numpy as np
import pandas as pd
import streamlit as st
from scipy import stats

from polispeech import tone
from polispeech.charts import tone as charts
from polispeech.corpus.audio import Reader, Sound, as_wav
from polispeech.tone.features import extract
from polispeech.ui import address, text

_CUES = {
    "pitch": ("pitch", "Hz", "higher", "lower", 0),
    "loudness": ("loudness", "dB", "higher", "lower", 1),
    "pitch_range": ("the spread of pitch", "semitones", "wider", "narrower", 1),
}


def sound_of(read: Reader, row: pd.Series) -> Sound:
    """The sound of one row of utterances."""
    (sound,) = read(row["file"], [(row["start"], row["end"])])
    return sound


def play(sound: Sound, file: str, autoplay: bool, contours: bool = True) -> None:
    """A player, and under it the pitch and loudness; or why there is nothing to hear."""
    if sound.problem:
        text.notice(f"{file} {sound.problem}.")
    if len(sound.samples):
        st.audio(as_wav(sound.samples), format="audio/wav", autoplay=autoplay)
        if contours:
            alt = "Pitch and loudness through the utterance"
            address.chart(charts.contours(extract(sound.samples)), "contours", alt)


def show_voice(fit: tone.Fit, speaker: str) -> None:
    """One speaker's tones, in a sentence and as the models hear them."""
    text.plain(contrast(fit.cues[fit.cues["speaker"] == speaker], speaker))
    sounds = fit.sounds[(fit.sounds["speaker"] == speaker) & fit.sounds["main"]]
    alt = "Pitch and loudness of the main voiced sound, by tone"
    address.chart(charts.voiced_sounds(sounds), "voiced_sounds", alt)
    text.note(
        "Each mark is one model's main voiced sound, learnt from its own resample of the labels. "
        "Tones whose marks lie apart are easy to tell by pitch and loudness."
    )


def show_accuracy(fit: tone.Fit) -> None:
    """How often each speaker's models are right on labels that they did not train on."""
    alt = "Out-of-bag accuracy for each speaker, with baselines"
    address.chart(charts.accuracy_by_speaker(fit.speakers), "accuracy_by_speaker", alt)


def contrast(cues: pd.DataFrame, speaker: str) -> str:
    """How the tone furthest in pitch from the neutral, or commonest, one differs from it."""
    cues = cues[~cues["tone"].str.contains(" / ", regex=False)].dropna()
    pitch = cues[cues["cue"] == "pitch"].set_index("tone")
    if len(pitch) < 2:
        return f"{speaker} has too few voiced examples to compare the tones."
    base = "neutral" if "neutral" in pitch.index else pitch["n"].idxmax()
    other = (pitch["mean"] - pitch.at[base, "mean"]).abs().drop(base).idxmax()
    parts = []
    for cue, (name, units, up, down, digits) in _CUES.items():
        pair = cues[cues["cue"] == cue].set_index("tone").loc[[other, base]]
        change = pair["mean"].iloc[0] - pair["mean"].iloc[1]
        margin = stats.t.ppf(0.975, pair["n"].min() - 1) * np.hypot(*pair["error"])
        size, low, high = (f"{abs(change) + step * margin:.{digits}f}" for step in (0, -1, 1))
        clear = f"{name} is {size} {units} {up if change > 0 else down} ({low} to {high})"
        parts.append(clear if abs(change) > margin else f"{name} is not clearly different")
    return (
        f"In {speaker}'s utterances labelled {other} rather than {base}, {parts[0]}, {parts[1]}, "
        f"and {parts[2]}. Brackets are 95% intervals."
    )
