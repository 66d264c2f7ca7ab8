"""A recording in the dashboard: from its upload, through the user's edits, to closing or saving."""

import contextlib
import io
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO

import pandas as pd

from polispeech.corpus.model import RECORDING
from polispeech.errors import InputError
from polispeech.recording.sound import is_recording
from polispeech.services import commands, jobs
from polispeech.services.recording_edits import corpora_of_recordings, edit, save, set_date, settled
from polispeech.services.transcribe_command import TRANSCRIBE, Inputs, tokens_in
from polispeech.services.transcription import Options, longest, new_recording
from polispeech.store import Workspace, drafts, quota, recordings
from polispeech.store.recordings import UPLOAD, Recording, recording_path
from polispeech.store.workspace import checked_title

#: For the pages, which need no other module.
__all__ = ["Options", "Recording", "corpora_of_recordings", "edit", "longest", "save", "set_date"]


def start(
    workspace: Workspace,
    name: str,
    stream: IO[bytes],
    words: tuple[str, bytes] | None = None,
    options: Options | None = None,
) -> str:
    """Keep an upload, queue its transcription, and return its token.

    `words` are the name and content of a transcript or captions. A file that has no sound, is cut
    off or is too long is refused at once, and nothing of it is kept.
    """
    return tokens_of(_begin(workspace, [(name, stream, words)], options, ""))[0]


def start_corpus(
    workspace: Workspace,
    corpus_name: str,
    files: Sequence[tuple[str, IO[bytes]]],
    options: Options | None = None,
) -> jobs.Job:
    """One job that transcribes each recording among named `files`, and saves it in a corpus.

    Any other file gives the words of the recording that has its name. Once the job is done,
    `corpora_of_recordings` has the corpus's reference.
    """
    sounds = [(name, stream) for name, stream in files if is_recording(name)]
    stems, written = {Path(name).stem.lower() for name, _ in sounds}, {}
    for name, stream in files:
        if is_recording(name):
            continue
        if (stem := Path(name).stem.lower()) not in stems or stem in written:
            raise InputError(
                f"{name} is not a recording, nor the one transcript that is named like one. Load "
                "texts apart from recordings."
            )
        stream.seek(0)
        written[stem] = name, stream.read()
    uploads = [(name, stream, written.get(Path(name).stem.lower())) for name, stream in sounds]
    return _begin(workspace, uploads, options, checked_title(corpus_name))


def tokens_of(job: jobs.Job) -> list[str]:
    """The recordings that a job transcribes. Any other job has none."""
    if job.request.get("command") != TRANSCRIBE.name:
        return []
    return tokens_in(job.request["data"]["name"])


def open_recording(workspace: Workspace, token: str) -> Recording:
    """As it stands now. Raises InputError if it is gone."""
    return settled(workspace, recordings.read(recording_path(workspace, token)))


def open_recordings(workspace: Workspace) -> list[Recording]:
    """Those that are neither saved nor closed, the last opened first. Their expiry is not moved."""
    found = []
    for path in recordings.paths_in(workspace):
        with contextlib.suppress(InputError):
            found.append(recordings.read(path, touch=False))
    return found


def recording_of(workspace: Workspace, document: pd.Series | Mapping[str, str]) -> Recording | None:
    """The recording whose transcript is a document's text, if the workspace has it."""
    with contextlib.suppress(InputError):
        recording = open_recording(workspace, document.get(RECORDING, ""))
        if recording.transcript.text == document["text"]:
            return recording
    return None


def job_of(workspace: Workspace, token: str) -> jobs.Job | None:
    """The recording's latest job, unless that was dismissed."""
    return next(reversed(_jobs(workspace, token)), None)


def cancel(workspace: Workspace, token: str) -> None:
    """Stop transcribing. The words so far stay."""
    for job in _jobs(workspace, token):
        jobs.cancel(job)


def resume(workspace: Workspace, token: str) -> None:
    """Go on from where a job that was cancelled, failed or was killed had got."""
    recording = open_recording(workspace, token)
    if last := job_of(workspace, token):  # it may have others to do, and a corpus to save them in
        jobs.start(workspace, last.title, last.request)
        if not last.active:
            jobs.dismiss(last)
    else:
        commands.submit(workspace, f"Transcribe {recording.name}", TRANSCRIBE.request(token))


def close(workspace: Workspace, token: str) -> None:
    """Stop its job and, unless it is saved, delete its sound and its words."""
    for job in _jobs(workspace, token):
        jobs.cancel(job)
        jobs.dismiss(job)
    if (path := recording_path(workspace, token)) in recordings.paths_in(workspace):
        recordings.delete(path)


def _begin(
    workspace: Workspace,
    uploads: Sequence[tuple[str, IO[bytes], tuple[str, bytes] | None]],
    options: Options | None,
    corpus_name: str,
) -> jobs.Job:
    """All of them are kept and queued, or none."""
    recordings.expire(workspace)
    paths = [recording_path(workspace, recordings.new_token()) for _ in uploads]
    try:
        for path, (name, stream, words) in zip(paths, uploads, strict=True):
            quota.require_room(path, stream.seek(0, io.SEEK_END))
            stream.seek(0)
            with drafts.draft_in(path.parent) as draft:
                with (sound := draft / UPLOAD).open("wb") as file:
                    shutil.copyfileobj(stream, file)
                new = new_recording(workspace, draft, sound, name, words, options or Options())
                recordings.write(new)
                drafts.move(draft, path)
        tokens = "-".join(path.name for path in paths)
        request = TRANSCRIBE.request(tokens, inputs=Inputs(save=corpus_name))
        return commands.submit(workspace, f"Transcribe {corpus_name or name}", request)
    except (InputError, OSError):
        for path in paths:
            recordings.delete(path)
        raise


def _jobs(workspace: Workspace, token: str) -> list[jobs.Job]:
    return [job for job in jobs.list_jobs(workspace) if token in tokens_of(job)]
