"""The box that takes a speech: pasted, or dropped as a file or a recording."""

from collections.abc import Sequence

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from polispeech.corpus import Corpus, pasted
from polispeech.corpus.limits import limits_for
from polispeech.errors import InputError
from polispeech.store import Workspace
from polispeech.store.quota import MB
from polispeech.ui import query_params, session, text
from polispeech.ui.paste.held import Paste, hold
from polispeech.ui.paste.whose_words import as_chosen
from polispeech.ui.recording import dropping
from polispeech.ui.speech.slots import Slots

LONGEST_PASTE = 1_000_000  # characters
_TOO_LONG = f"That is over {LONGEST_PASTE:,} characters. Load it on Corpora instead."
_LARGEST_FILE = 25  # MB
_ABOUT_FILES = "Text, Word, PDF, a web page or captions. It is read, and never saved."
_ABOUT_RECORDINGS = (
    "Audio or video, text, Word, PDF or captions. Drop a recording together with its transcript, "
    "if you have one. It is deleted when you close it."
)
_OPENS_FIRST = {"paste", "recording"}  # in the address; speech B has "paste2"
#: In the address, what holds for one speech alone.
PLACE = ("at", "find", "forms", "inside", "person", "earlier", "until", "phrase")


def paste_form(key: str = "paste") -> dict[str, str]:
    """An empty box for a speech, its file or its recording.

    Once one is handed in, returns its token, under its name in the address: `key` or "recording".
    """
    round = st.session_state.setdefault("pastes_made", 0)  # new keys, so nothing is carried over
    box, drop = st.columns([3, 2], gap="medium")
    with box:
        paste = _form(f"{key}_{round}", Paste("", "", ""))
    with drop:
        address = {key: hold(paste)} if paste else _dropped(key, f"{key}_{round}_file")
    if address:
        st.session_state["pastes_made"] += 1
    return address


def offer_paste(key: str) -> None:
    """`paste_form`, whose speech is then opened."""
    if address := paste_form(key):
        _open(address)


def pasted_corpus(paste: Paste, key: str, slots: Slots) -> Corpus | None:
    """A paste as the user's choices read it. None until they have answered any question."""
    label = "Correct the text, the speaker or the date"
    with slots.corrections, st.expander(label, key=f"correct_{paste.token}"):
        if corrected := _form(f"{key}_{paste.token}_correct", paste):
            if (corrected.words, corrected.speaker) == (paste.words, paste.speaker):
                corrected.choices = paste.choices
            _open({key: hold(corrected)})
    with slots.whose:
        for note in paste.notes:
            text.note(note)
        return as_chosen(paste, slots.corrections, headed=key == "paste")


def _open(address: dict[str, str]) -> None:
    first = not _OPENS_FIRST.isdisjoint(address)
    query_params.select(address, (*PLACE, *_OPENS_FIRST, "as", "voice") if first else ())
    st.rerun()


def _form(key: str, filled: Paste) -> Paste | None:
    new = not filled.words
    with st.form(key, border=False):
        label = "Paste a speech" if new else "Text"
        words = st.text_area(label, filled.words, height=150, key=f"{key}_words")
        who, when = st.columns(2)
        speaker = who.text_input(
            "Speaker (optional)" if new else "Speaker",
            filled.speaker,
            key=f"{key}_speaker",
            help="In a transcript, you can also pick the speaker afterwards.",
        )
        label = "Date or year (optional)" if new else "Date or year"
        date = when.text_input(label, filled.date, key=f"{key}_date", placeholder="2012-04-25")
        if not st.form_submit_button("Read it" if new else "Apply", type="primary"):
            return None
    if not words.strip():
        text.problem("The box is empty. Paste the words of a speech.")
    elif len(words) > LONGEST_PASTE:
        text.problem(_TOO_LONG)
    else:
        return Paste(words, speaker.strip(), date)
    return None


def _dropped(key: str, widget: str) -> dict[str, str]:
    """As `paste_form`. Speech B is never a recording, since a page has one player."""
    workspace, listens = session.current_workspace(), key in _OPENS_FIRST
    label = "Or drop a recording, or a file of its words" if listens else "Or drop its file"
    files = st.file_uploader(label, accept_multiple_files=True, key=widget)
    problem = st.container()
    text.note(
        f"{_ABOUT_RECORDINGS} {dropping.length_limit(workspace)}" if listens else _ABOUT_FILES
    )
    options = dropping.pick_options() if listens else None
    # A refusal is remembered, or each rerun would copy and read the files again.
    asked, refusals = (options, *(file.file_id for file in files)), f"refused_{key}"
    if not (refusal := st.session_state.get(refusals, {}).get(asked)):
        try:
            if options and dropping.has_recording(files):
                return {"recording": dropping.start_dropped(workspace, files, options)}
            return {key: hold(_read(workspace, files))} if files else {}
        except (InputError, OSError) as error:
            refusal = session.explained(workspace, error)
            st.session_state[refusals] = {asked: refusal}
    with problem:
        text.problem(refusal)
    return {}


def _read(workspace: Workspace, files: Sequence[UploadedFile]) -> Paste:
    """A file of one speech or transcript, as if its words had been pasted."""
    if dropping.has_recording(files):
        raise InputError("Speech B cannot be a new recording. Open it alone and save it first.")
    if len(files) > 1:
        raise InputError("Drop one speech here. Several make a corpus, on Corpora.")
    (file,) = files
    if file.size > _LARGEST_FILE * MB:
        raise InputError(f"{file.name} is over {_LARGEST_FILE} MB. Load it on Corpora instead.")
    with session.heavy(workspace):
        found = pasted.read_document(file.name, file.getvalue(), limits_for(workspace.visitor))
    if len(found.text) > LONGEST_PASTE:
        raise InputError(_TOO_LONG)
    speaker, date = (found.cells.get(name, "") for name in ("speaker", "date"))
    return Paste(found.text, speaker, date, tuple(map(str, found.notes)))
