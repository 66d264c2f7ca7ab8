"""Pass on, publish, rename and delete what the user has saved."""

import io
from collections.abc import Callable
from functools import partial

import streamlit as st

from polispeech.corpus.builtin import builtins
from polispeech.services import cleanup
from polispeech.services.export import contents_of, pack
from polispeech.services.saved_items import SavedItem, consequences, delete, rename, saved_items
from polispeech.store import Workspace
from polispeech.store.bundles import SUFFIX
from polispeech.store.corpora import list_corpora
from polispeech.store.quota import MB
from polispeech.store.workspace import LONGEST_TITLE, serving, slug
from polispeech.ui import query_params, session, text
from polispeech.ui.corpus_text import corpus_named
from polispeech.ui.intake import receive_bundles, show_arrival
from polispeech.ui.problems import explaining

_HEADINGS = {
    "corpus": "Corpora",
    "fit": "Fits",
    "concept": "Concepts",
    "labels": "Other labels",
    "model": "Models",
    "files": "Files",
}


def manage_corpus(workspace: Workspace, reference: str) -> None:
    """A fold for one corpus and its fits."""
    fold = st.expander("Share, rename or delete this corpus", key="manage", on_change="rerun")
    if not fold.open:
        return
    with fold:
        items = saved_items(workspace)
        own = [item for item in items if (item.kind, item.name) == ("corpus", reference)]
        for item in [*own, *(item for item in items if item.corpus == reference)]:
            _row(workspace, item, "corpus")
        if not workspace.visitor:
            _offer_publishing(workspace, reference)
        with explaining(workspace):
            _offer_export(workspace, reference)


def import_bundle(workspace: Workspace) -> None:
    """A fold that takes a colleague's file, as the box for speeches does too."""
    with st.expander("Import a colleague's corpus, with its labels and fits"):
        label = f"A {SUFFIX} file that they exported from this page"
        if file := st.file_uploader(label, key=session.uploader_key("bundle")):
            with explaining(workspace):
                receive_bundles(workspace, [file], "bundle")
        text.note("Nothing of yours is replaced. Import only from people whose numbers you trust.")
    show_arrival("bundle")


def manage_saved(workspace: Workspace) -> None:
    """A fold that lists everything saved."""
    fold = st.expander("Everything that you have saved", key="saved", on_change="rerun")
    if not fold.open:
        return
    with fold:
        items = saved_items(workspace)
        if not items:
            text.plain("Nothing yet. The corpora, labels and fits that you make will be here.")
        for kind, heading in _HEADINGS.items():
            if listed := [item for item in items if item.kind == kind]:
                text.heading(heading)
                for item in listed:
                    _row(workspace, item, "saved")
        if not workspace.visitor:
            text.note(f"It is all in {workspace.root}.")
        elif st.button("Delete all my work from this server", icon=":material/delete_forever:"):
            lost = ["All your corpora, recordings, labels, models, fits and pasted text."]
            _confirm(workspace, lost, lambda: _leave(workspace))


def _row(workspace: Workspace, item: SavedItem, place: str) -> None:
    key = f"{place}_{item.kind}_{item.paths[-1].parent.name}_{item.name}"
    with st.container(horizontal=True, vertical_alignment="center"):
        whole = " and all of its fits" if place == item.kind and item.name not in builtins() else ""
        with st.container(gap=None):
            text.plain(f"{item.title}{whole}")
            published = " · published to visitors" if item.published else ""
            text.note(f"{text.moment(item.date)} · {item.size}{published}")
        buttons = st.container(horizontal=True, width="content")
    if item.rename and buttons.button("Rename", f"rename_{key}", icon=":material/edit:"):
        _ask_name(workspace, item.title, partial(rename, workspace, item))
    if buttons.button("Delete", f"delete_{key}", icon=":material/delete:"):
        _confirm(workspace, consequences(workspace, item), lambda: _delete(workspace, item))


@st.dialog("Rename")
def _ask_name(workspace: Workspace, title: str, apply: Callable[[str], None]) -> None:
    text.plain(title)
    with st.form("rename", border=False):
        name = st.text_input("New name", max_chars=LONGEST_TITLE)
        if st.form_submit_button("Save the name", type="primary"):
            with explaining(workspace):
                apply(name)
                st.rerun()


@st.dialog("Delete for good?")
def _confirm(workspace: Workspace, lost: list[str], action: Callable[[], None]) -> None:
    for line in lost:
        text.plain(line)
    text.notice("This cannot be undone.")
    with st.container(horizontal=True):
        if st.button("Keep it"):
            st.rerun()
        confirmed = st.button("Delete for good", type="primary")
    if confirmed:
        with explaining(workspace):
            action()
            st.rerun()


def _delete(workspace: Workspace, item: SavedItem) -> None:
    delete(workspace, item)
    if item.name == st.query_params.get("corpus") and item.name not in builtins():
        query_params.select({"corpus": None})


def _leave(visitor: Workspace) -> None:
    cleanup.erase(visitor)
    session.forget(visitor)
    st.session_state.clear()  # which gives every uploader a new key, and so empties it
    st.query_params.clear()


def _offer_publishing(workspace: Workspace, reference: str) -> None:
    was = reference in workspace.published()
    what = "your fits of it" if reference in builtins() else "its text and your fits of it"
    if st.toggle(f"Publish: show {what} to visitors", was, f"publish_{reference}_{was}") != was:
        workspace.publish(reference, not was)
        st.rerun()
    when = "" if serving() else " It takes effect when you start PoliSpeech with --serve."
    text.note(f"Fits that you make later are shown too. Your labels and models are not.{when}")


def _offer_export(workspace: Workspace, reference: str) -> None:
    listing = list_corpora(workspace)[reference]
    here = listing.available or reference not in builtins()
    corpus = corpus_named(workspace, reference) if here else None
    contents = contents_of(workspace, reference, corpus)
    if contents.empty:
        text.note("Once you have labels or fits of this corpus, you can export them here.")
        return
    text.heading("One file for a colleague")
    summary = st.container()
    if contents.other_labels and st.checkbox("Include the labels on other text, which they quote"):
        contents = contents_of(workspace, reference, corpus, all_labels=True)
    with summary:
        text.plain(" ".join(contents.described()))
    if st.button("Make the file", icon=":material/package_2:"):
        file = io.BytesIO()
        with st.spinner("Packing…"), session.heavy(workspace):
            pack(contents, file)
        name = slug(corpus.name if corpus else reference) + SUFFIX
        label = f"Download it ({max(file.tell() / MB, 0.1):,.1f} MB)"
        st.download_button(label, file, name, "application/zip", on_click="ignore", type="primary")
