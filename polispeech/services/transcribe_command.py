"""The command `transcribe`, which is also the job that the dashboard runs."""

import logging
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from polispeech.analyses.declaration import Action, DataArgument, Outcome, Request
from polispeech.corpus.sources import files_at, recordings_among
from polispeech.errors import InputError
from polispeech.options import option, path_option
from polispeech.progress import Progress, parts
from polispeech.recording import exports
from polispeech.recording.sound import FORMATS
from polispeech.recording.transcript import Transcript
from polispeech.services.recording_edits import save
from polispeech.services.transcription import Options, transcribe, transcribe_file, transcribe_named
from polispeech.store import Workspace, recordings
from polispeech.store.data import Data, open_data
from polispeech.store.workspace import checked_title
from polispeech.wording import clock, count_of

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Inputs:
    transcript: Path | None = path_option(
        "a transcript or captions of it, whose words and speakers are kept and given times"
    )
    save: str = option(
        "", "", "keep it, with its sound, in the corpus of recordings of this name", metavar="NAME"
    )


def tokens_in(name: str) -> list[str]:
    """The workspace's recordings that a job of the dashboard names, with hyphens between."""
    tokens = name.split("-")
    return tokens if all(map(recordings.is_token, tokens)) else []


def outcome_of(transcript: Transcript) -> Outcome:
    """What the command prints and writes."""
    for note in transcript.notes:
        log.warning(note)
    summary = (
        f"{count_of(len(transcript.words), 'word')} by {count_of(len(transcript.voices), 'voice')} "
        f"in {clock(transcript.duration)}. {exports.provenance(transcript)}"
    )
    return Outcome(
        summary if transcript.words else f"No speech was heard in {clock(transcript.duration)}.",
        lambda: {
            "turns": exports.turns_table(transcript),
            "words": exports.words_table(transcript),
        },
        files=lambda: {
            "captions.srt": exports.srt(transcript),
            "captions.vtt": exports.vtt(transcript),
            "transcript.txt": exports.plain_text(transcript),
        },
    )


def transcript_of(
    workspace: Workspace, file: Path, progress: Progress, options: Options, inputs: Inputs
) -> Transcript:
    """A file's transcript. Nothing of it stays in the workspace, unless it is saved."""
    name = inputs.save and checked_title(inputs.save)
    recording = transcribe_file(workspace, file, progress, options, inputs.transcript)
    if name:
        log.warning("Saved in the corpus %s.", save(workspace, recording.token, name))
    elif not recording.corpus:
        recordings.delete(recording.path)
    return recording.transcript


def _run(request: Request, workspace: Workspace, progress: Progress) -> Outcome:
    name, inputs = request.data.name, request.inputs
    if (tokens := tokens_in(name)) and not Path(name).exists():
        return _of_uploads(workspace, tokens, inputs.save, progress)
    workspace.require_host("name a file or folder on the server")
    if not Path(name).is_dir():
        return outcome_of(transcript_of(workspace, Path(name), progress, request.settings, inputs))
    if inputs != Inputs():
        raise InputError("--transcript and --save go with one recording, and not with a folder.")
    folder = Data(str(Path(name).absolute()))
    if not (files := recordings_among(files_at(Path(name)))):
        raise InputError(f"{name} holds no recording ({FORMATS}) that lacks a transcript.")
    transcribe_named(workspace, folder, progress, request.settings)
    corpus, source = open_data(workspace, folder)
    for note in corpus.notes:
        log.warning(note)
    found = {name: recordings.transcribed(workspace, file) for name, file in files.items()}
    heard = {
        name: exports.turns_table(one.transcript)
        for name, one in found.items()
        if one and one.transcript.words
    }
    saved = f"Saved {count_of(len(heard), 'recording')} as the corpus {source.reference}."
    return Outcome(saved, lambda: {"turns": pd.concat(heard, names=["file"]).reset_index(level=0)})


def _of_uploads(
    workspace: Workspace, tokens: list[str], corpus_name: str, progress: Progress
) -> Outcome:
    problems = []
    for token, step in parts(progress, tokens):
        try:
            transcribe(recordings.recording_path(workspace, token), step)
            if corpus_name:
                save(workspace, token, corpus_name)
        except InputError as error:  # the rest are still worth having
            problems.append(str(error))
    if problems:
        done = len(tokens) - len(problems)
        rest = [f"The other {count_of(done, 'recording')} can be used."] if done else []
        raise InputError(" ".join([*dict.fromkeys(problems), *rest]))
    return Outcome(f"Transcribed {count_of(len(tokens), 'recording')}.")


TRANSCRIBE = Action(
    name="transcribe",
    about="Transcribe a recording on this machine, with each word's time and voice.\n\n"
    "--out gets turns.csv, words.csv, captions.srt, captions.vtt and transcript.txt. Stopped and "
    "run again, it goes on from where it had got.",
    data=DataArgument("RECORDING", f"a file ({FORMATS}), or a folder, which is saved as a corpus"),
    settings_type=Options,
    inputs_type=Inputs,
    run=_run,
    computes=True,
    for_visitors=True,
)
