"""Learn each speaker's tones of voice from labelled recordings, and score the unlabelled ones.

LABELS.csv has the columns file, speaker and label, and may have start, end and text. Files are
sound or video, named relative to the table.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from polispeech.analyses.declaration import TRAIN, Analysis, DataArgument, Request, Task
from polispeech.analyses.tone import model as tone
from polispeech.analyses.tone.history import history, title_of
from polispeech.analyses.tone.model.findings import summary
from polispeech.analyses.tone.model.tables import tables
from polispeech.analyses.tone.report import REPORTER
from polispeech.corpus.recordings import read_recordings
from polispeech.progress import Progress, part
from polispeech.store import Workspace
from polispeech.store.fits import Source
from polispeech.store.saved_items import SavedItem, saved_labels


def _prepare(
    request: Request[tone.Settings, Any], workspace: Workspace, progress: Progress
) -> Task:
    labels, settings = Path(request.data.name), request.settings
    recordings = read_recordings(labels)

    def compute(progress: Progress) -> tone.Fit:
        levelled = tone.level(recordings, part(progress, 0, 0.05))
        model = tone.train(recordings, levelled, settings, part(progress, 0.05, 0.85))
        return tone.fit(recordings, levelled, model, settings, part(progress, 0.85, 1))[0]

    return Task(Source(title_of(labels), recordings.digest), compute)


def _saved_items(workspace: Workspace) -> Iterator[SavedItem]:
    titles = {name: labelled.title for name, labelled in history(workspace).items()}
    return saved_labels(workspace, "tone", lambda name: f"of tone, for {titles.get(name, name)}")


ANALYSIS = Analysis(
    name="tone",
    title="Tone of voice",
    about=__doc__,
    pages=[TRAIN],
    version=1,
    settings_type=tone.Settings,
    fit_type=tone.Fit,
    prepare=_prepare,
    tables=tables,
    summary=summary,
    warnings=lambda fit: fit.notes,
    reporter=REPORTER,
    data=DataArgument("LABELS.csv", "file, speaker and label"),
    for_visitors=False,
    saved_items=_saved_items,
)
