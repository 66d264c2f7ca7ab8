"""Load uploaded files. A clean one needs no more than that; every choice is folded away."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from polispeech.corpus import Corpus
from polispeech.corpus.assembly import columns_of
from polispeech.corpus.choices import Choices
from polispeech.corpus.columns import NoTextColumn
from polispeech.corpus.dates import DATE_ORDERS, AmbiguousDates
from polispeech.corpus.formats import ACCEPTED
from polispeech.corpus.limits import in_words, limits_for
from polispeech.corpus.read import import_sources
from polispeech.corpus.sources import File, Sources, read_sources
from polispeech.errors import InputError
from polispeech.paths import SAMPLES
from polispeech.services.importing import unpack
from polispeech.store import Workspace, corpora, uploads
from polispeech.store.bundles import SUFFIX
from polispeech.ui import doubts, query_params, session, text
from polispeech.ui.intake.findings import Findings, findings_of
from polispeech.ui.intake.form import choices_form, show_hints
from polispeech.ui.recording import dropping

_STATE, _ARRIVAL = "intake", "intake_arrival"
_KNOWN = "You had loaded this text already, so it opens under that name, with its fits."


@dataclass
class _Intake:
    """Some files, the choices that they are read with, and what came of it."""

    files: list[File]
    choices: Choices = field(default_factory=Choices)
    reference: str = ""  # the corpus that they are saved as
    upload: tuple[str, ...] = ()  # until then, their ids in the uploader
    known: bool = False  # the workspace held this text before the upload
    confirmed: bool = False  # the user has said whose words are whose
    sources: Sources | None = None
    error: InputError | None = None
    findings: Findings = field(default_factory=Findings)
    key: str = ""  # of the widgets, which start from the choices so far after each reading


def upload(workspace: Workspace) -> None:
    """Read uploaded files into the workspace, and select the corpus that they make."""
    limits = limits_for(workspace.visitor)
    sent = st.file_uploader(
        "Load speeches: a spreadsheet, transcripts, captions, a zip of them, or recordings",
        accept_multiple_files=True,
        key=session.uploader_key("speeches"),
        help=f"{ACCEPTED}. A table has one speech in each row. With documents, you can add a "
        "table with the columns file, speaker, party and date. "
        f"Up to {in_words(limits, 'size')} and {in_words(limits, 'documents')}. "
        + (
            "Other visitors cannot see them." if workspace.visitor else "They stay on this machine."
        ),
    )
    show_arrival("speeches")
    if not sent:
        example = (SAMPLES / "speeches.csv").read_bytes()
        st.download_button("An example file", example, "speeches.csv", icon=":material/download:")
        return
    if all(file.name.lower().endswith(SUFFIX) for file in sent):
        receive_bundles(workspace, sent, "speeches")
    if dropping.has_recording(sent):
        dropping.offer_corpus(workspace, sent, "speeches")
        st.stop()  # another corpus's preview would look like this upload's
    ids, intake = tuple(file.file_id for file in sent), st.session_state.get(_STATE)
    if intake is None or intake.upload != ids:
        if reference := uploads.uploaded_before(workspace, _files(sent)):
            _arrived("speeches", reference, _KNOWN)
        intake = st.session_state[_STATE] = _Intake(_files(sent), upload=ids)
        _read(workspace, intake)
    if not intake.error:
        _arrived("speeches", intake.reference, _KNOWN if intake.known else "")
    if not _ask(workspace, intake) and intake.sources:
        with st.expander("Adjust how it is read"):
            _form(workspace, intake)
    text.note("Nothing is loaded yet. To go back to the other corpora, remove the upload.")
    st.stop()  # another corpus's preview would look like this upload's


def adjust(workspace: Workspace, reference: str) -> None:
    """For a corpus that was uploaded, the fold that reads it again and corrects it in its place."""
    if not uploads.has_uploads(workspace, reference):
        return
    choices = corpora.choices_of(corpora.corpus_path(workspace, reference))
    intake = st.session_state.get(_STATE)
    if intake and (
        intake.reference != reference or not (intake.error or intake.choices == choices)
    ):
        intake = None  # it is another corpus's, or was corrected in another tab
    with st.container():
        if intake:
            show_hints(intake.findings)
    fold = st.expander("Adjust how it is read", key="adjust", on_change="rerun")
    if not fold.open:
        return
    with fold:
        if intake is None:
            files = uploads.open_uploads(workspace, reference)
            intake = st.session_state[_STATE] = _Intake(files, choices, reference)
            _read(workspace, intake, save=False)
        if not _ask(workspace, intake):
            _form(workspace, intake)
        label = "Add files, such as a table of speakers and parties"
        if sent := st.file_uploader(
            label, accept_multiple_files=True, key=session.uploader_key("more")
        ):
            replaced = {file.name for file in sent}
            saved = uploads.open_uploads(workspace, reference)
            intake.files = [*(file for file in saved if file.name not in replaced), *_files(sent)]
            intake.sources = None
            _read(workspace, intake)
            session.empty_uploader("more")
            st.rerun()


def receive_bundles(workspace: Workspace, sent: Sequence[UploadedFile], uploader: str) -> None:
    """Import colleagues' files, and open the last one's corpus."""
    with st.spinner("Checking the file…"), session.heavy(workspace):
        imported = [unpack(workspace, file, file.name) for file in sent]
    report = " ".join(line for bundle in imported for line in bundle.lines)
    _arrived(uploader, imported[-1].reference, report)


def show_arrival(uploader: str) -> None:
    """What came of an uploader's last files, while their corpus is the one that is open."""
    where, reference, report = st.session_state.get(_ARRIVAL, ("", "", ""))
    if report and (where, reference) == (uploader, st.query_params.get("corpus")):
        text.notice(report)


def _arrived(uploader: str, reference: str, report: str) -> None:
    """The files are saved, so the uploader lets go of them: it could only save them again."""
    st.session_state[_ARRIVAL] = (uploader, reference, report)
    session.empty_uploader(uploader)
    query_params.select({"corpus": reference})
    st.rerun()


def _files(sent: Sequence[UploadedFile]) -> list[File]:
    return [File.of(file.name, file.getvalue()) for file in sent]


def _form(workspace: Workspace, intake: _Intake) -> None:
    if intake.sources and (
        wanted := choices_form(intake.sources, intake.choices, intake.findings, intake.key)
    ):
        _apply(workspace, intake, wanted)


def _apply(workspace: Workspace, intake: _Intake, choices: Choices) -> None:
    before = intake.sources
    if choices.encoding != intake.choices.encoding:
        intake.sources = None
    intake.choices = choices
    _read(workspace, intake)
    intake.sources = intake.sources or before  # so that the form can take the choice back
    st.rerun()


def _read(workspace: Workspace, intake: _Intake, save: bool = True) -> None:
    """Read the files with the choices. If that fails, what was saved stays as it is."""
    intake.key, limits = f"intake_{secrets.token_hex(4)}", limits_for(workspace.visitor)
    try:
        with st.spinner("Reading…"), session.heavy(workspace):
            intake.sources = intake.sources or read_sources(
                intake.files, limits=limits, encoding=intake.choices.encoding
            )
            imported = import_sources(intake.sources, intake.choices)
            if not (intake.reference or intake.confirmed):
                doubts.require_certain(imported)
            if save:
                _save(workspace, intake, imported.corpus)
            intake.findings, intake.error = findings_of(imported), None
    except InputError as error:
        intake.error = error


def _save(workspace: Workspace, intake: _Intake, corpus: Corpus) -> None:
    if intake.reference:
        corpora.revise_corpus(workspace, intake.reference, corpus, intake.choices)
    else:
        intake.known = bool(corpora.reference_of(workspace, corpus.digest))
        intake.reference = corpora.save_corpus(workspace, corpus, intake.choices)
    uploads.save_uploads(workspace, intake.reference, intake.files)


def _ask(workspace: Workspace, intake: _Intake) -> bool:
    """Say why the files cannot be read. True if that is a question, which must be answered."""
    if wanted := _answer(intake):
        _apply(workspace, intake, wanted)
    return isinstance(intake.error, AmbiguousDates | NoTextColumn | doubts.DoubtfulSpeakers)


def _answer(intake: _Intake) -> Choices | None:
    error, key = intake.error, f"{intake.key}_question"
    if isinstance(error, doubts.DoubtfulSpeakers):
        answered = doubts.ask(error, intake.choices, key)
        intake.confirmed = answered is not None
        return answered
    if isinstance(error, AmbiguousDates):
        text.notice(f"The date {error.example} could be day-first or month-first.")
        order = st.radio(
            "Which are these dates?",
            DATE_ORDERS,
            None,
            captions=["03/04 is 3 April", "03/04 is March 4"],
            key=key,
            horizontal=True,
        )
        return replace(intake.choices, dates=order) if order else None
    if isinstance(error, NoTextColumn) and intake.sources:
        text.notice("There is no text column under a name that we know.")
        first = intake.sources.tables[0].frame[:3]
        text.table(first.apply(lambda cells: cells.str[:120]), None)
        column = st.selectbox(
            "Which column holds the speeches?", columns_of(intake.sources), None, key=key
        )
        return replace(intake.choices, columns={"text": column}) if column else None
    if error:
        text.problem(str(error))
    return None
