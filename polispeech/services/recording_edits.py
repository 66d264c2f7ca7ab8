"""Correct a recording's transcript, and save it in a corpus, which then follows the corrections."""

from collections.abc import Callable
from dataclasses import replace

import pandas as pd

from polispeech.corpus import Corpus
from polispeech.corpus.dates import checked_date
from polispeech.corpus.model import RECORDING
from polispeech.corpus.transcribed import with_recording
from polispeech.errors import InputError
from polispeech.recording.transcript import Transcript
from polispeech.store import Workspace, corpora, drafts, folder, recordings
from polispeech.store.recordings import Recording, recording_path
from polispeech.store.workspace import checked_title


def edit(workspace: Workspace, token: str, change: Callable[[Transcript], Transcript]) -> Recording:
    """Apply one of `Transcript`'s edits. A saved recording's corpus follows."""

    def edited(recording: Recording) -> Recording:
        _require_finished(recording)
        changed = replace(recording, transcript=change(recording.transcript))
        if recording.corpus:
            recordings.write(replace(recording, pending=changed.transcript))
        return _followed(workspace, changed, recording.transcript, {})

    return _update(workspace, token, edited)


def set_date(workspace: Workspace, token: str, date: str) -> Recording:
    """Say when it was spoken, or with "" that this is not known."""
    iso = checked_date(date)

    def dated(recording: Recording) -> Recording:
        return _followed(
            workspace, replace(recording, date=iso), recording.transcript, {"date": iso}
        )

    return _update(workspace, token, dated)


def save(workspace: Workspace, token: str, corpus_name: str = "") -> str:
    """Keep it with its sound, as a document for each voice. Returns its corpus's reference.

    If a corpus of recordings has that name, it is added to that one.
    """

    def saved(recording: Recording) -> Recording:
        _require_finished(recording)
        if recording.corpus:
            return recording
        name = checked_title(corpus_name or recording.title[:100])
        words, occasion = recording.transcript, {"title": recording.title, "date": recording.date}
        if reference := corpora_of_recordings(workspace).get(name):
            return _followed(workspace, replace(recording, corpus=reference), words, occasion)
        empty = Corpus(pd.DataFrame(), name, words.language)
        corpus = with_recording(empty, token, words, words, occasion)
        return replace(recording, corpus=corpora.save_corpus(workspace, corpus))

    return _update(workspace, token, saved).corpus


def corpora_of_recordings(workspace: Workspace) -> dict[str, str]:
    """By name, the references of the corpora that `save` can add to."""
    return {
        folder.read_manifest(path)["title"]: path.name
        for path in drafts.children(workspace.root / "corpora")
        if corpora.digests_of(path) and recordings.paths_in(workspace, path.name)
    }


def settled(workspace: Workspace, recording: Recording) -> Recording:
    """After a kill in the middle of an edit: with that edit if its corpus has it, else without."""
    if recording.pending is None:
        return recording
    documents = corpora.open_corpus(workspace, recording.corpus).documents
    texts = set(documents.loc[documents[RECORDING] == recording.token, "text"])
    if recording.pending.text in texts - {recording.transcript.text}:
        recording = replace(recording, transcript=recording.pending)
    return replace(recording, pending=None)


def _update(
    workspace: Workspace, token: str, change: Callable[[Recording], Recording]
) -> Recording:
    path = recording_path(workspace, token)
    return recordings.update(path, lambda stored: change(settled(workspace, stored)))


def _require_finished(recording: Recording) -> None:
    if not recording.transcript.finished:
        raise InputError("The recording is not yet transcribed to its end. Let that finish first.")
    if not recording.transcript.words:
        raise InputError(f"No speech was heard in {recording.name}.")


def _followed(
    workspace: Workspace, recording: Recording, before: Transcript, occasion: dict[str, str]
) -> Recording:
    """Bring a saved recording's documents up to date."""
    if reference := recording.corpus:
        corpus = corpora.open_corpus(workspace, reference)
        corpus = with_recording(corpus, recording.token, recording.transcript, before, occasion)
        corpora.revise_corpus(workspace, reference, corpus)
    return recording
