"""Get arguments to analyse: real ones from Oyez, or a fictional court's."""

import logging
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from polispeech.analyses.court.model.fiction import fictional_court
from polispeech.analyses.court.model.synthesis import voice_reader
from polispeech.analyses.court.readers.oyez_download import API, download_case, parse_reference
from polispeech.analyses.court.readers.writing import write_court, write_recording
from polispeech.analyses.declaration import Action, Outcome, Request
from polispeech.errors import InputError
from polispeech.options import option, path_option, seed_option
from polispeech.progress import Progress, parts
from polispeech.store import Workspace

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Cases:
    cases: tuple[str, ...] = option(
        (), "", "as in 2014/13-895", positional=True, nargs="+", metavar="TERM/DOCKET"
    )
    to: Path | None = path_option("default: oyez in the workspace", "DIR")
    audio: bool = option(True, "", "about 15 MB an argument")
    api: str = option(API, "", "a mirror of Oyez's API", metavar="URL")


@dataclass(frozen=True)
class FictionalCourt:
    folder: Path = option(Path(), "", "a new or empty folder", positional=True, metavar="DIR")
    cases: int = option(10, "", "how many (default: 10)", minimum=1, maximum=1000)
    labels: int = option(40, "", "for each justice (default: 40)", minimum=0)
    audio: bool = option(True, "", "about 4 MB a case")
    placebo: bool = option(False, "", "plant no effect at all")
    seed: int = seed_option()


def downloads_folder(workspace: Workspace) -> Path:
    """Where cases go by default. It serves `court` as both OYEZ_FOLDER and --audio."""
    return workspace.root / "oyez"


def write_fictional(court: FictionalCourt, progress: Progress) -> None:
    """Write oyez/, cases.csv, votes.csv, labels.csv and any audio/ in the court's folder."""
    heard, labels = fictional_court(court.cases, court.labels, court.seed, not court.placebo)
    write_court(court.folder, heard.utterances, labels)
    if court.audio:
        _write_audio(court.folder / "audio", heard.utterances, progress)


def _write_audio(folder: Path, utterances: pd.DataFrame, progress: Progress) -> None:
    read, arguments = voice_reader(utterances), utterances.groupby("file")
    for number, (file, rows) in enumerate(arguments):
        progress(number / len(arguments), "Synthesising the voices")
        write_recording(folder / file, rows, read)


def _download(request: Request, workspace: Workspace, progress: Progress) -> Outcome:
    wanted: Cases = request.inputs
    folder = wanted.to or downloads_folder(workspace)
    cases = list(dict.fromkeys("/".join(parse_reference(case)) for case in wanted.cases))
    failures = []
    for case, step in parts(progress, cases):
        try:
            for note in download_case(case, folder, step, wanted.audio, wanted.api):
                log.warning(note)
        except InputError as error:
            failures.append(f"{case}: {error}")
    saved = f"{len(cases) - len(failures)} of {len(cases)} cases are in {folder}."
    if failures:
        raise InputError(" ".join([saved, *failures]))
    return Outcome(saved)


def _invent(request: Request, workspace: Workspace, progress: Progress) -> Outcome:
    folder = request.inputs.folder
    if folder.exists() and any(folder.iterdir()):
        raise InputError(f"{folder} is not empty. Name a new folder, so that nothing is replaced.")
    write_fictional(request.inputs, progress)
    command = (
        f"court {folder / 'oyez'} --cases {folder / 'cases.csv'} --votes {folder / 'votes.csv'}"
    )
    if request.inputs.audio:
        command += f" --audio {folder / 'audio'} --labels {folder / 'labels.csv'}"
    return Outcome(f"Now run: polispeech {command}")


OYEZ = Action(
    name="oyez",
    about="Download Supreme Court cases from Oyez, with their transcripts and recordings.",
    inputs_type=Cases,
    run=_download,
)
FICTIONAL_COURT = Action(
    name="fictional-court",
    about="Write a fictional court as files, to try the court command or to see what it reads.",
    inputs_type=FictionalCourt,
    run=_invent,
)
