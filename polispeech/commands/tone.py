"""Learn each speaker's tones of voice from labelled recordings, and score the unlabelled ones.

LABELS.csv has the columns file, speaker and label, and may have start, end and text. Files are
WAV, FLAC, MP3 or OGG, named relative to the table.
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import pandas as pd

from polispeech import tone
from polispeech.commands._analysis import Analysis, Task
from polispeech.corpus.recordings import read_recordings
from polispeech.progress import Progress, part
from polispeech.store import Workspace
from polispeech.store.fits import Source
from polispeech.tone.scoring import finding


def _add_inputs(parser: ArgumentParser) -> None:
    parser.add_argument("labels", type=Path, metavar="LABELS.csv", help="file, speaker and label")


def _prepare(
    args: Namespace, settings: tone.Settings, workspace: Workspace, progress: Progress
) -> Task:
    recordings = read_recordings(args.labels)

    def compute(progress: Progress) -> tone.Fit:
        levelled = tone.level(recordings, part(progress, 0, 0.05))
        model = tone.train(recordings, levelled, settings, part(progress, 0.05, 0.85))
        return tone.fit(recordings, levelled, model, settings, part(progress, 0.85, 1))[0]

    name = f"{args.labels.absolute().parent.name}/{args.labels.name}"
    return Task(Source(name, recordings.digest), compute)


def _tables(fit: tone.Fit) -> dict[str, pd.DataFrame]:
    return {name: getattr(fit, name) for name in ("utterances", "speakers", "cues", "sounds")}


def _summary(fit: tone.Fit) -> str:
    for note in fit.notes:
        print(note, file=sys.stderr)
    columns = ["speaker", "labels", "accuracy", "low", "high", "majority", "sounds", "ridge"]
    return f"{finding(fit)}\n{fit.speakers[columns].round(2).to_string(index=False)}"


ANALYSIS = Analysis(
    name="tone",
    title="Tone of voice",
    page="pages/train.py",
    version=1,
    settings_type=tone.Settings,
    fit_type=tone.Fit,
    prepare=_prepare,
    tables=_tables,
    summary=_summary,
    add_inputs=_add_inputs,
    takes_corpus=False,
)
