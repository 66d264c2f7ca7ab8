"""What a recording is, and the buttons that save it, export it and close it."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from polispeech.recording import exports
from polispeech.recording.transcript import Transcript
from polispeech.services import recordings
from polispeech.store import Workspace
from polispeech.store.export import csv_bytes
from polispeech.store.recordings import KEPT_HOURS, Recording
from polispeech.store.workspace import slug
from polispeech.ui import problems, query_params, session, text
from polispeech.ui.recording.editing import undo_button
from polispeech.wording import clock

_EXPORTS: dict[str, tuple[str, str, Callable[[Transcript], str | bytes]]] = {
    "Transcript (text)": ("txt", "text/plain", exports.plain_text),
    "Turns (CSV)": ("csv", "text/csv", lambda t: csv_bytes(exports.turns_table(t), for_excel=True)),
    "Captions (SRT)": ("srt", "application/x-subrip", exports.srt),
    "Captions (WebVTT)": ("vtt", "text/vtt", exports.vtt),
}


def show_keeping(workspace: Workspace, recording: Recording) -> None:
    """One line: the file, its length, how it was written down, and what can be done with it."""
    transcript = recording.transcript
    how = "Your own transcript, timed by machine." if transcript.given else "Machine transcript."
    kept = "" if recording.corpus else f" Unless you save it, it goes in {KEPT_HOURS} hours."
    row = st.container(horizontal=True, vertical_alignment="center", gap="xxsmall", key="keeping")
    with row:
        text.note(f"{recording.name}, {clock(transcript.duration)}. {how}{kept}")
    with row.container(horizontal=True, vertical_alignment="center", width="content"):
        undo_button(workspace, recording)
        if recording.corpus:
            st.page_link(
                "pages/corpora.py", label="Saved: open its corpus", icon=":material/folder_open:",
                query_params={"corpus": recording.corpus},
            )  # fmt: skip
        elif transcript.finished:
            _save(workspace, recording)
        if transcript.finished:
            _export(recording)
        if not recording.corpus:
            _close(workspace, recording)
    for note in transcript.notes:
        text.notice(note)


def _save(workspace: Workspace, recording: Recording) -> None:
    popover = st.popover("Save", type="tertiary", icon=":material/save:")
    with popover.form(f"save_{recording.token}", border=False, width=320):
        name = st.text_input("Name of its corpus", recording.title)
        text.note(
            "Each voice becomes a document, and the sound is kept. Give the name of an earlier "
            "corpus of recordings to add it there."
        )
        if st.form_submit_button("Save the recording", type="primary"):
            with problems.explaining(workspace):
                recordings.save(workspace, recording.token, name)
                st.rerun()


def _export(recording: Recording) -> None:
    stem = slug(recording.title)
    popover = st.popover("Export", type="tertiary", icon=":material/download:")
    with popover.container(gap="xsmall"):
        for label, (ending, kind, write) in _EXPORTS.items():
            st.download_button(
                label, partial(write, recording.transcript), f"{stem}.{ending}", kind,
                on_click="ignore", type="tertiary",
            )  # fmt: skip


def _close(workspace: Workspace, recording: Recording) -> None:
    def close() -> None:
        recordings.close(workspace, recording.token)
        session.release_sound(recording.token)
        query_params.select({"source": "paste"}, st.query_params.to_dict())

    with st.popover("Close", type="tertiary", icon=":material/close:"), st.container(width=320):
        text.plain("This deletes the recording, its transcript and your corrections.")
        st.button("Close and delete", type="primary", on_click=problems.callback(close))
