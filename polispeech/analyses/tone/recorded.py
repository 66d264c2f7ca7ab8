"""A tone model on a recording: its sentences as utterances, and a fit's tones as marks on them."""

from collections.abc import Collection
from itertools import cycle
from pathlib import Path

import pandas as pd

from polispeech.analyses.tone.model import PAPER, Fit
from polispeech.errors import InputError
from polispeech.recording.transcript import unnamed
from polispeech.report.style import ACCENT, OTHERS
from polispeech.speech.reading import Mark, Reading
from polispeech.store.recordings import PLAYBACK, Recording
from polispeech.wording import count_of, percent, with_and, with_interval

TONE_TITLE = "Your tone model"
COLUMNS = ["id", "file", "speaker", "start", "end", "recording", "text"]
_SHORTEST, _LONGEST = 1.0, 60.0  # seconds of a sentence that is labelled or scored
_LIKELY = 0.7  # the probability from which a sentence is given a tone


def speaker_name(recording: Recording, voice: int) -> str:
    """Voices of one name are one speaker, but two recordings' "Speaker 1" are not."""
    name = recording.transcript.names[voice]
    return f"{name} in {recording.title}" if name == unnamed(voice) else name


def utterances_of(recording: Recording) -> pd.DataFrame:
    """Its sentences, with the COLUMNS of `Recordings.utterances`, and their `voice` and `span`.

    An id is a start time, so a label outlasts corrected words and renamed voices.
    """
    speakers = {voice: speaker_name(recording, voice) for voice in recording.transcript.voices}
    token, file = recording.token, str(recording.path / PLAYBACK)
    rows = [
        (f"{token}@{start:.3f}", file, speakers[voice], start, end, token, text, voice, span)
        for _, _, voice, start, end, span, text in recording.transcript.sentences
        if _SHORTEST <= end - start <= _LONGEST
    ]
    return pd.DataFrame(rows, columns=[*COLUMNS, "voice", "span"]).round(3)


def holds(fit: Fit, recording: Recording) -> bool:
    """Whether a fit has scored any of a recording's sentences."""
    rows = fit.utterances
    return bool(((rows["recording"] == recording.token) & (rows["predicted"] != "")).any())


def shared_speakers(fit: Fit, recording: Recording) -> list[str]:
    """A fit's speakers who have the name of one of the recording's voices."""
    transcript = recording.transcript
    names = {transcript.names[voice] for voice in transcript.voices}
    return [speaker for speaker in fit.speakers["speaker"] if speaker in names]


def with_recording(fit: Fit, recording: Recording) -> pd.DataFrame:
    """A table of labels: the fit's own for its `shared_speakers`, and the recording's sentences."""
    earlier = fit.utterances[[*COLUMNS, "label"]]
    earlier = earlier.assign(
        file=[str(Path(fit.folder, file)) for file in earlier["file"]],
        label=earlier["label"].where(earlier["label"].isin(fit.tones), ""),  # coders may have tied
    )
    table = pd.concat([earlier, utterances_of(recording)[COLUMNS].assign(label="")])
    return table[table["speaker"].isin(shared_speakers(fit, recording))]


def tone_reading(fit: Fit, recording: Recording, voices: Collection[int]) -> Reading:
    """The tones of some voices' sentences, by a fit that `holds` the recording."""
    scored = _scored(fit, recording)
    scored = scored[scored["voice"].isin(list(voices))]
    if scored.empty:
        raise InputError("It has not scored this voice. Label some of it, and fit again.")
    models = fit.speakers[fit.speakers["speaker"].isin(scored["speaker"])]
    accuracy = " ".join(map(_accuracy, models.itertuples()))
    useful = models.loc[models["accuracy"] > models["majority"], "speaker"]
    if (scored := scored[scored["speaker"].isin(useful)]).empty:
        raise InputError(f"It does no better than guessing. {accuracy} Label more, and fit again.")
    own = scored["label"].isin(fit.tones)
    guesses = scored["probability"].map(lambda p: f"{percent(p)} likely, by your model")
    spans = pd.DataFrame(scored["span"].tolist(), scored.index, ["start", "end"]).assign(
        label=scored["label"].where(own, scored["predicted"]),
        score=scored["probability"].mask(own, 1.0),
        note=guesses.mask(own, "your own label"),
    )
    spans = spans[spans["score"] >= _LIKELY]
    counts = [f"{n} {tone}" for tone, n in spans["label"].value_counts().items()]
    counts += [f"{len(scored) - len(spans)} unclear"] if len(spans) < len(scored) else []
    finding = f"Your model sorts {count_of(len(scored), 'sentence')} into {with_and(counts)}"
    if own.any():
        finding += f", counting the {own.sum()} that you labelled."
    else:
        finding += ". It was tested only on other recordings."
    if (models["low"] <= models["majority"]).any():
        finding += " It is not yet clearly better than guessing."
    colors = dict(zip(fit.tones, cycle((ACCENT, *OTHERS)), strict=False))
    return Reading(
        finding=finding,
        figures=accuracy,
        spans=spans,
        marks={
            tone: Mark(tone.capitalize(), colors[tone], "tag")
            for tone in fit.tones
            if tone != "neutral"
        },
        note="The tones are the ones that you named, told from sound alone. A sentence is unclear "
        f"if no tone is {percent(_LIKELY)} likely. One that is neutral is not marked.",
        methods=lambda: f"Hidden Markov models of each speaker's labelled tones. {accuracy}",
        paper=PAPER,
    )


def _scored(fit: Fit, recording: Recording) -> pd.DataFrame:
    """The fit's rows with the `voice` and `span` of their sentences, if those are as they were."""
    rows = fit.utterances.query("recording == @recording.token and predicted != ''")
    now = utterances_of(recording)[["start", "end", "voice", "span"]]
    rows = rows.merge(now, on=["start", "end"])
    # A sentence that has since been given to another voice was scored by the wrong model.
    usual = rows.groupby("speaker")["voice"].transform(lambda voices: voices.mode().iloc[0])
    return rows[rows["voice"] == usual]


def _accuracy(model: pd.Series) -> str:
    return (
        f"{model.speaker}: right on {with_interval(model.accuracy, model.low, model.high)} of "
        f"{count_of(model.labels, 'held-out label')}; guessing gets {percent(model.majority)}."
    )
