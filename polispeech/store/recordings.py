"""A workspace's recordings: each one's transcript and sound, kept until it is closed or saved."""

import contextlib
import hashlib
import os
import re
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path

from filelock import FileLock

from polispeech.corpus.formats import Document
from polispeech.corpus.model import RECORDING, Corpus
from polispeech.corpus.transcribed import file_document
from polispeech.errors import InputError
from polispeech.recording.sound import Track
from polispeech.recording.transcript import Transcript, Word
from polispeech.store import drafts, folder
from polispeech.store.workspace import Workspace

KEPT_HOURS = 24  # an unsaved recording is deleted this long after it was last opened
UPLOAD, PLAYBACK = "upload", "sound.mp3"
_STATE = "state"  # a folder of `store.folder`'s, which has a format's version


@dataclass(frozen=True)
class Recording:
    """A recording as it stands now."""

    path: Path
    name: str  # of its file
    transcript: Transcript  # while it is not `finished`, the words so far
    given: Transcript | None = None  # the user's own words, until they are timed
    language: str = ""  # if the user chose one
    date: str = ""
    corpus: str = ""  # the reference of the corpus that it is saved in
    pending: Transcript | None = None  # an edit that is on its way into that corpus

    @property
    def token(self) -> str:
        return self.path.name

    @property
    def title(self) -> str:
        return Path(self.name).stem

    @property
    def playback(self) -> Path | None:
        """Its sound as a mono MP3 of constant bit rate, once that is written."""
        return path if (path := self.path / PLAYBACK).is_file() else None

    @property
    def sound(self) -> Path:
        """The upload, or once that is transcribed and deleted, the `playback`."""
        return upload if (upload := self.path / UPLOAD).is_file() else self.path / PLAYBACK


def recording_path(workspace: Workspace, token: str) -> Path:
    """Where a recording is, or would be. The token may come from a link."""
    if not is_token(token):
        raise _gone()
    return workspace.root / "recordings" / token


def is_token(name: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{16}", name))


def new_token() -> str:
    return secrets.token_hex(8)


def token_of(file: Path) -> str:
    """The token under which a file on the host's disk is transcribed: a digest of its content."""
    return _digest(file.absolute(), file.stat().st_mtime_ns)


def write(recording: Recording) -> None:
    """Save all but its sound, whole or not at all. To change a saved one, use `update`."""
    stored = replace(
        recording,
        path=None,  # type: ignore[arg-type]
        transcript=_tabled(recording.transcript),
        given=recording.given and _tabled(recording.given),
        pending=recording.pending and _tabled(recording.pending),
    )
    folder.save(recording.path / _STATE, stored, {"corpus": recording.corpus})


def read(path: Path, touch: bool = True) -> Recording:
    """With `touch`, this counts as opening it, which puts off its expiry."""
    if not (path / _STATE).is_dir():
        raise _gone()
    if touch:
        with contextlib.suppress(OSError):
            os.utime(path)
    return _read(path, folder.digest(path / _STATE))


def update(path: Path, change: Callable[[Recording], Recording]) -> Recording:
    """Apply a change to what is saved now, so that two tabs, or a tab and a job, lose nothing."""
    read(path)  # the lock would make its folder again
    with FileLock(path / ".updating"):
        write(changed := change(read(path)))
    return changed


def delete(path: Path) -> None:
    """Delete a recording, and forget its words."""
    drafts.remove(path)
    _read.cache_clear()


def paths_in(workspace: Workspace, corpus: str = "") -> list[Path]:
    """The recordings that are saved in a corpus, or else in none. The last opened is first."""
    found = []
    for path in drafts.children(workspace.root / "recordings"):
        with contextlib.suppress(OSError, folder.NewerFormat):
            try:
                saved_in = folder.read_manifest(path / _STATE).get("corpus")
            except folder.Damaged:
                saved_in = ""
            if saved_in == corpus:
                found.append((path.stat().st_mtime, path))
    return [path for _, path in sorted(found, reverse=True)]


def transcribed(workspace: Workspace, file: Path) -> Recording | None:
    """The finished recording of a file on the host's disk."""
    path = recording_path(workspace, token_of(file))
    return found if path.is_dir() and (found := read(path)).transcript.finished else None


def document_of(workspace: Workspace, name: str, file: Path) -> Document:
    """A `corpus.sources.Listener`, for files that have been transcribed."""
    if (recording := transcribed(workspace, file)) is None:
        with Track(file, name) as track:
            track.length()  # raises the cause, if its sound cannot be used
        raise InputError(f"{name} is not transcribed. Give it to “polispeech transcribe”.")
    return file_document(name, recording.transcript, recording.token)


def keep(workspace: Workspace, corpus: Corpus, reference: str) -> None:
    """Mark a saved corpus's recordings as saved with it, unless another corpus has them."""
    for token in filter(is_token, set(corpus.documents.get(RECORDING, ())) if reference else ()):
        with contextlib.suppress(InputError):  # it is gone
            if not read(path := recording_path(workspace, token)).corpus:
                update(path, partial(replace, corpus=reference))


def expire(workspace: Workspace) -> None:
    """Delete the recordings that were neither saved nor closed."""
    for path in paths_in(workspace):
        if time.time() - path.stat().st_mtime > KEPT_HOURS * 3600:
            with contextlib.suppress(folder.Damaged):  # then it may be a saved one
                if (path / _STATE).exists():
                    folder.read_manifest(path / _STATE)
                delete(path)


@lru_cache(maxsize=4)
def _read(path: Path, digest: str) -> Recording:
    stored = folder.load(path / _STATE, Recording)
    given, pending = (one and _worded(one) for one in (stored.given, stored.pending))
    transcript = _worded(stored.transcript)
    return replace(stored, path=path, transcript=transcript, given=given, pending=pending)


def _tabled(transcript: Transcript) -> Transcript:
    """On disk its words are a table."""
    return replace(transcript, words=transcript.table())


def _worded(stored: Transcript) -> Transcript:
    rows = stored.words.to_dict("records")  # type: ignore[attr-defined]
    return replace(stored, words=tuple(Word(**row) for row in rows))


@lru_cache(maxsize=4096)
def _digest(file: Path, modified: int) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()[:16]


def _gone() -> InputError:
    return InputError(
        f"That recording is no longer here. One that is not saved goes when it is closed, or "
        f"{KEPT_HOURS} hours after it was last opened. Drop its file again."
    )
