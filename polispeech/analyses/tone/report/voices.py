"""The findings and charts of tone models. `source` says where the recordings come from."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from polispeech.analyses.tone import charts
from polispeech.analyses.tone.model import Fit
from polispeech.analyses.tone.model.findings import finding
from polispeech.report.pieces import Chart, Finding
from polispeech.report.tables import percentage, table_of
from polispeech.stats.uncertainty import t_margin
from polispeech.wording import Statement, count_of, with_and, with_interval

SOUNDS = (
    "Each mark is one model's main voiced sound, learnt from its own resample of the labels. "
    "Tones whose marks lie apart are easy to tell by pitch and loudness."
)


class _Cue(NamedTuple):
    name: str
    units: str
    spec: str
    more: str
    less: str


_CUES = {
    "pitch": _Cue("pitch", "Hz", "+.0f", "higher", "lower"),
    "loudness": _Cue("loudness", "dB", "+.1f", "louder", "quieter"),
    "pitch_range": _Cue("spread of pitch", "semitones", "+.1f", "more varied in pitch", "flatter"),
}


def accuracy_finding(fit: Fit, source: str) -> Finding:
    tones = ", ".join(fit.tones)
    speakers = count_of(len(fit.speakers), "speaker")
    sentence, figures = finding(fit)
    basis = f"Tones: {tones}; told from sound alone, for {speakers}. {source}"
    return Finding(sentence, basis, figures)


def accuracy_chart(fit: Fit, source: str) -> Chart:
    caption = (
        "The share of labelled utterances whose tone is named rightly by models that did not train "
        f"on them. Lines are Wilson’s 95% intervals. Sample: {_labels(fit.speakers)} of "
        f"{count_of(len(fit.speakers), 'speaker')}."
    )
    figure = charts.accuracy_by_speaker(fit.speakers)
    headings = {
        "speaker": "Speaker",
        **percentage("Right from the sound", "accuracy", "low", "high"),
        **percentage("Right from the words", "text_accuracy"),
        **percentage("Right by guessing", "majority"),
        "labels": "Labels",
    }
    title = "How often each speaker’s tone models are right"
    return Chart(figure, title, caption, source, table=table_of(fit.speakers, headings))


def voice_finding(fit: Fit, speaker: str, source: str) -> Finding:
    labels = _labels(fit.speakers[fit.speakers["speaker"] == speaker])
    sentence, figures = _contrast(fit.cues[fit.cues["speaker"] == speaker], speaker)
    return Finding(sentence, f"Measured over the voiced parts of {labels}. {source}", figures)


def voice_chart(fit: Fit, speaker: str, source: str) -> Chart:
    sounds = fit.sounds[(fit.sounds["speaker"] == speaker) & fit.sounds["main"]]
    labels = _labels(fit.speakers[fit.speakers["speaker"] == speaker])
    caption = f"{SOUNDS} Their spread stands in for an interval. Sample: {labels}."
    title = f"{speaker}: pitch and loudness, by tone"
    headings = {"tone": "Tone", "pitch": "Pitch (Hz)", "loudness": "Loudness after levelling (dB)"}
    table = table_of(sounds, headings)
    return Chart(charts.voiced_sounds(sounds), title, caption, source, table=table)


def _contrast(cues: pd.DataFrame, speaker: str) -> Statement:
    """How the tone furthest in pitch from the neutral, or commonest, one differs from it."""
    cues = cues[~cues["tone"].str.contains(" / ", regex=False)].dropna()
    pitch = cues[cues["cue"] == "pitch"].set_index("tone")
    if len(pitch) < 2:
        return Statement(f"{speaker} has too few voiced examples to compare the tones.")
    base = "neutral" if "neutral" in pitch.index else pitch["n"].idxmax()
    other = (pitch["mean"] - pitch.at[base, "mean"]).abs().drop(base).idxmax()
    clear, figures = [], []
    for column, cue in _CUES.items():
        pair = cues[cues["cue"] == column].set_index("tone").loc[[other, base]]
        change = pair["mean"].iloc[0] - pair["mean"].iloc[1]
        margin = t_margin(np.hypot(*pair["error"]), pair["n"].min() - 1)
        ends = with_interval(change, change - margin, change + margin, cue.spec)
        figures.append(f"{cue.name} {ends} {cue.units}")
        if abs(change) > margin:
            clear.append(cue.more if change > 0 else cue.less)
    verdict = (
        f"{with_and(clear)} than" if clear else "not clearly different in pitch or loudness from"
    )
    return Statement(
        f"As recorded, {speaker}'s “{other}” utterances are {verdict} the “{base}” ones.",
        f"Differences, with 95% intervals: {'; '.join(figures)}.",
    )


def _labels(speakers: pd.DataFrame) -> str:
    return count_of(speakers["labels"].sum(), "labelled utterance")
