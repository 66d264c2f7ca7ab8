"""Measure which side each justice pressed at oral argument, and forecast their votes.

From Oyez's transcripts, or the Court's own PDF of one argument, it finds skeptical questions, words
and interruptions toward each side. With --audio and --labels it also learns each justice's
skeptical tone. In place of a folder, name a built-in source: sitting, fictional, or, with
POLISPEECH_DATA, pitch or transcripts.
"""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from polispeech.analyses.court import model as court
from polispeech.analyses.court import sitting
from polispeech.analyses.court.actions import FICTIONAL_COURT, OYEZ, FictionalCourt, write_fictional
from polispeech.analyses.court.model import fiction
from polispeech.analyses.court.model.findings import summary
from polispeech.analyses.court.model.hearings import Hearings
from polispeech.analyses.court.model.questioning import score_turns
from polispeech.analyses.court.model.synthesis import voice_reader
from polispeech.analyses.court.model.tables import tables
from polispeech.analyses.court.readers import hearings, scdb, transcript
from polispeech.analyses.court.readers import pitch as court_pitch
from polispeech.analyses.court.readers.audio import court_recordings, find_audio
from polispeech.analyses.court.readers.oyez import Argument
from polispeech.analyses.court.report import REPORTER
from polispeech.analyses.court.report.preview import PREVIEW
from polispeech.analyses.court.sitting import DATABASE, SITTING
from polispeech.analyses.declaration import Analysis, DataArgument, Estimate, Page, Request, Task
from polispeech.corpus import Corpus
from polispeech.corpus.recordings import Recordings
from polispeech.corpus.tables import read_bytes
from polispeech.errors import InputError
from polispeech.options import path_option
from polispeech.paths import required_data
from polispeech.progress import Progress, silent
from polispeech.store import Workspace
from polispeech.store.fits import Source
from polispeech.store.folder import digest_of
from polispeech.store.saved_items import SavedItem, saved_files

_QUESTION = "Which side did each justice press?"


@dataclass(frozen=True)
class Inputs:
    cases: Path | None = path_option("the Supreme Court Database, by case")
    votes: Path | None = path_option("the same by justice; it can serve for both")
    audio: Path | None = path_option("recordings, named like their transcripts", "DIR")
    labels: Path | None = path_option("tone labels for some of the utterances")


def _prepare(
    request: Request[court.Settings, Inputs], workspace: Workspace, progress: Progress
) -> Task:
    name, files, settings = request.data.name, request.inputs, request.settings
    if name == "fictional" and not files.votes:
        return _fictional(files.labels, settings)
    workspace.require_host("name a file or folder on the server")
    if files.cases and not files.votes:
        raise InputError("Add --votes FILE: the Supreme Court Database's justice-centered file.")
    if name == SITTING and files.votes:
        return sitting.recoded_task(workspace, files.cases or files.votes, files.votes)
    if name == SITTING:
        return sitting.sitting_task(workspace)
    if name in ("pitch", "transcripts") and not files.votes:
        return _pitch() if name == "pitch" else _transcripts(workspace)
    if files.labels and not files.audio:
        raise InputError("Labels need their recordings. Add --audio DIR.")
    progress(0.0, "Reading the transcripts")
    path = Path(name)
    if path.is_file():
        argument, notes = transcript.read_argument(path.name, read_bytes(path))
        arguments = [argument]
    else:
        arguments, notes = hearings.read_folder(path)
    return arguments_task(workspace, arguments, notes, files, settings, path)


def arguments_task(
    workspace: Workspace,
    arguments: list[Argument],
    notes: list[str],
    files: Inputs,
    settings: court.Settings,
    folder: Path | None = None,
) -> Task:
    """The fit of arguments that have been read. With no database, it takes the shipped codes."""
    if files.votes:
        cases = files.cases or files.votes
        database, coded_by = scdb.read_database(cases, files.votes), cases.name
    else:
        database = sitting.shipped_codes({one.day.isoformat() for one in arguments})
        coded_by = "the codes that ship with PoliSpeech"
    heard = hearings.join_hearings(arguments, database, coded_by, notes)
    paths = {"folder": folder, **vars(files)}
    inputs = {role: str(path.absolute()) for role, path in paths.items() if path}
    recordings = None
    if files.audio:
        utterances = heard.utterances.assign(file=find_audio(heard, files.audio))
        heard = dataclasses.replace(heard, utterances=utterances)
        recordings = court_recordings(utterances, inputs["audio"], files.labels)
    labelled = recordings if files.labels else None
    digest = digest_of([heard.digest, heard.notes, inputs, labelled and labelled.digest])
    models, model = sitting.load_models(workspace)

    def compute(progress: Progress) -> court.Fit:
        questioning = sitting.question(heard, models)
        marked = heard.with_housekeeping(questioning.turns)
        if labelled:
            fit = court.fit_tone(marked, labelled, settings, progress)
        else:
            fit = court.fit_words(marked)
            fit.notes.extend(recordings.notes if recordings else ())
        return dataclasses.replace(fit, inputs=inputs, questioning=questioning)

    name = folder.absolute().name if folder and folder.is_dir() else arguments[0].case.name
    invented = set(heard.utterances["justice"]) <= {justice.name for justice in fiction.BENCH}
    credit = hearings.CREDIT if heard.utterances["end"].any() else hearings.COURT_CREDIT
    source = Source(
        f"{name}, {'tone of voice' if labelled else 'words'}",
        digest,
        credit=fiction.CREDIT if invented else credit,
        fictional=invented,
    )
    return Task(source, compute, model)


def fictional_recordings(heard: Hearings, labels: pd.DataFrame | Path) -> Recordings:
    """The fictional court's synthesised sound, with its true labels or a file of the user's."""
    read = voice_reader(heard.utterances)
    if isinstance(labels, Path):
        return court_recordings(heard.utterances, "", labels, read)
    return dataclasses.replace(court_recordings(heard.utterances, "", None, read), labels=labels)


def _fictional(labels_file: Path | None, settings: court.Settings) -> Task:
    heard, labels = fiction.fictional_court()
    recordings = fictional_recordings(heard, labels_file or labels)
    name = "The fictional court" + (", by your labels" if labels_file else "")
    source = Source(name, heard.digest + recordings.digest, credit=fiction.CREDIT, fictional=True)
    return Task(source, lambda progress: court.fit_tone(heard, recordings, settings, progress))


def _pitch() -> Task:
    database = scdb.read_database(*map(required_data, DATABASE))
    rows = court_pitch.read_pitch(required_data("court/pitch_by_justice.csv"), database)
    name = f"Real justices: vocal pitch, {rows['term'].min()}–{rows['term'].max()}"
    source = Source(name, digest_of(rows.to_csv()), credit=court_pitch.CREDIT)
    return Task(source, lambda progress: court.fit_pitch(rows))


def _transcripts(workspace: Workspace) -> Task:
    """It ships, so the transcripts' text is not kept."""
    models, model = sitting.load_models(workspace)
    database = scdb.read_database(*map(required_data, DATABASE))
    arguments, notes = hearings.read_folder(required_data("court/oyez"))
    heard = hearings.join_hearings(arguments, database, "the database", notes)
    terms = heard.utterances["term"]

    def compute(progress: Progress) -> court.Fit:
        scored = score_turns(heard.turns, models.turn_classifier)
        fit = court.fit_words(heard.with_housekeeping(scored))
        return dataclasses.replace(fit, utterances=fit.utterances.assign(text=""))

    name = f"Real justices: pleasant and unpleasant words, {terms.min()}–{terms.max()}"
    return Task(Source(name, heard.digest, credit=hearings.CREDIT), compute, model)


def _estimate(corpus: Corpus) -> Estimate:
    raise InputError("Needs the Court's transcripts and votes, which are loaded on its page.")


def _warm_up(scratch: Path) -> Iterator[Request]:
    folder = scratch / "court"
    write_fictional(FictionalCourt(folder, cases=4, labels=20), silent)
    tables = {name: folder / f"{name}.csv" for name in ("cases", "votes", "labels")}
    quick = court.Settings(sounds=2, ridge=1, bags=10, restarts=1)
    yield ANALYSIS.request(str(folder / "oyez"), quick, Inputs(audio=folder / "audio", **tables))


def _saved_items(workspace: Workspace) -> Iterator[SavedItem]:
    lost = "The transcripts and recordings. Their fits stay."
    return saved_files(workspace, "oyez", "Downloads from Oyez", lost, ["oyez"])


ANALYSIS = Analysis(
    name="court",
    title="Court",
    about=__doc__,
    pages=[Page("pages/court.py", "Court", "gavel", _QUESTION)],
    version=3,
    settings_type=court.Settings,
    inputs_type=Inputs,
    fit_type=court.Fit,
    prepare=_prepare,
    tables=tables,
    summary=summary,
    warnings=lambda fit: fit.notes,
    reporter=REPORTER,
    previews={"pages/court.py": PREVIEW},
    data=DataArgument("OYEZ_FOLDER", "Oyez's JSON files, the Court's PDF, or a built-in source"),
    estimate=_estimate,
    actions=[OYEZ, FICTIONAL_COURT],
    warm_up=_warm_up,
    saved_items=_saved_items,
    shipped_models={"default": sitting.train},
    shipped_fits=dict.fromkeys((SITTING, "pitch", "transcripts", "fictional"), court.Settings()),
)
