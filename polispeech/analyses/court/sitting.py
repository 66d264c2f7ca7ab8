"""The Court since 2005: the shipped models and fit, and what other fits borrow from them."""

import dataclasses
import functools
import hashlib
from collections.abc import Collection
from pathlib import Path

from polispeech.analyses.court.model import Fit, fit_questions
from polispeech.analyses.court.model.hearings import Hearings
from polispeech.analyses.court.model.questioning import (
    TEXTS,
    Models,
    Questioning,
    fit_questioning,
    score_turns,
    train_models,
)
from polispeech.analyses.court.readers import archive, hearings, scdb
from polispeech.analyses.court.readers.cases import as_database, code_cases
from polispeech.analyses.declaration import Task
from polispeech.corpus.tables import read_bytes
from polispeech.paths import CACHE, required_data
from polispeech.progress import Progress, part
from polispeech.store import Workspace, folder
from polispeech.store.fits import Source, fit_path, read_record
from polispeech.store.folder import digest_of
from polispeech.store.models import load_model

SITTING = "sitting"
DATABASE = ("court/scdb_cases.csv", "court/scdb_votes.csv.gz")
_NAME = "The sitting Court: who pressed which side"
_SHIPPED = fit_path(CACHE, "court", SITTING)


def load_models(workspace: Workspace) -> tuple[Models, str]:
    """The classifier and the forecaster, and their digest."""
    return load_model(workspace, "court", "default", Models)


def question(heard: Hearings, models: Models) -> Questioning:
    """Who pressed which side in these hearings."""
    turns = score_turns(heard.turns, models.turn_classifier)
    return fit_questioning(turns, heard.arguments, heard.votes, models)


def train(workspace: Workspace, progress: Progress) -> Models:
    """The shipped models, from the labelled turns and the votes in POLISPEECH_DATA."""
    heard = _read(workspace, progress)
    return train_models(heard.turns, heard.arguments, heard.votes, archive.turn_labels())


def sitting_task(workspace: Workspace) -> Task:
    """Every argument in the archive. It ships, so the transcripts' text is not kept."""
    models, model = load_models(workspace)

    def compute(progress: Progress) -> Fit:
        heard = _read(workspace, part(progress, 0, 0.6))
        progress(0.6, "Scoring the turns")
        found = question(heard, models)
        found = dataclasses.replace(found, turns=found.turns.drop(columns=TEXTS))
        return fit_questions(found, heard.notes)

    digest = digest_of([file.sha256 for file in archive.pinned_files().values()])
    return Task(Source(_NAME, digest, credit=hearings.CREDIT), compute, model)


def recoded_task(workspace: Workspace, cases: Path, votes: Path) -> Task:
    """The shipped turns under another release of the database. No transcript is needed."""
    models, model = load_models(workspace)

    def compute(progress: Progress) -> Fit:
        progress(0.0, "Reading the Supreme Court Database")
        found = shipped()
        coded = code_cases(found.arguments, found.turns, scdb.read_database(cases, votes))
        found = fit_questioning(found.turns, coded.arguments, coded.votes, models)
        return fit_questions(found, hearings.unmatched_note(coded.unmatched, cases.name))

    files = [hashlib.sha256(read_bytes(path)).hexdigest() for path in (cases, votes)]
    digest = digest_of([read_record(_SHIPPED, None).key, *files])
    name = f"The sitting Court, coded by {votes.name}"
    return Task(Source(name, digest, credit=hearings.CREDIT), compute, model)


def shipped_codes(days: Collection[str]) -> scdb.Database:
    """What the shipped fit knows of the cases that were argued on these ISO dates."""
    found = shipped()
    return as_database(found.arguments[found.arguments["day"].isin(days)], found.forecasts)


@functools.cache
def shipped() -> Questioning:
    """The shipped turns, arguments and forecasts."""
    questioning = folder.load(_SHIPPED, Fit).questioning
    assert questioning is not None
    return questioning


def _read(workspace: Workspace, progress: Progress) -> Hearings:
    database = scdb.read_database(*map(required_data, DATABASE))
    arguments = archive.read_archive(workspace.downloads, progress)
    return hearings.join_hearings(arguments, database, "the database", [])
