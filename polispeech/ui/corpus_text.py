"""The text behind a page: opened if it is here, and otherwise fetched or offered."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

import streamlit as st

from polispeech.caching import Cache
from polispeech.corpus import Corpus
from polispeech.corpus.builtin import Builtin, builtins
from polispeech.progress import Progress
from polispeech.services.offline import DOWNLOAD, Download
from polispeech.store import Workspace, folder
from polispeech.store.corpora import (
    Listing,
    fetch_documents,
    list_corpora,
    open_corpus,
    saved_corpora,
)
from polispeech.store.fits import FitRecord
from polispeech.ui import text
from polispeech.ui.fetching import fetched, offer_installed_example
from polispeech.ui.jobs import show_jobs, start_job

_OPENERS = ThreadPoolExecutor(4, "opening")
_CORPORA, _FETCHED = Cache(12), Cache(64)


def corpus_named(workspace: Workspace, reference: str) -> Corpus:
    """A corpus, cached across pages and visitors. Do not change it."""
    with st.spinner("Opening the text…"):
        return _cached_corpus(workspace, reference)


def open_ahead(workspace: Workspace, reference: str) -> None:
    """Unpack a saved corpus on another core, while the page draws what needs no text."""
    if reference in saved_corpora(workspace):
        _OPENERS.submit(_cached_corpus, workspace, reference)


def text_at_hand(workspace: Workspace, record: FitRecord) -> Corpus | None:
    """The corpus behind a fit, if it is here."""
    if not ((listing := _listing(workspace, record)) and listing.available):
        return None
    corpus = corpus_named(workspace, listing.reference)
    return corpus if corpus.digest == record.source.digest else None


def text_of(workspace: Workspace, record: FitRecord, key: str = "text") -> Corpus | None:
    """The same. If it is not here, it is fetched if it is one file, and otherwise offered."""
    if corpus := text_at_hand(workspace, record):
        return corpus
    if (builtin := _to_fetch(workspace, record)) and builtin.recipe is None:
        return documents_of(workspace, record, (), key)
    if (listing := _listing(workspace, record)) and listing.available:
        text.problem("The text here is not the text of this fit. Run the fit again on Corpora.")
    else:
        offer_text(workspace, listing, key)
        offer_installed_example(workspace, record.analysis)
    return None


def documents_of(
    workspace: Workspace, record: FitRecord, ids: Iterable[str], key: str
) -> Corpus | None:
    """A corpus with these documents of a fit: its whole text if that is here, or else just them.

    They are fetched at this spot, which `key` names. None comes after a message that says why.
    """
    if not (builtin := _to_fetch(workspace, record)):
        return text_of(workspace, record, key)
    if not (corpus := fetched_documents(workspace, builtin.name, ids, key)):
        offer_installed_example(workspace, record.analysis)
    return corpus


def fetched_documents(
    workspace: Workspace, name: str, ids: Iterable[str], key: str
) -> Corpus | None:
    """Some documents of a built-in corpus that is not here. See `fetching.fetched`."""
    wanted = frozenset(ids)

    def fetch(progress: Progress, download: bool) -> Corpus:
        return _FETCHED.get(
            (name, wanted),
            lambda: fetch_documents(workspace, name, wanted, progress, download),
            workspace.host,
        )

    return fetched(workspace, key, fetch, (name, wanted))


def offer_text(workspace: Workspace, listing: Listing | None, key: str, what: str = "This") -> None:
    """For a corpus that is not on this machine: that `what` needs it, and how to get it."""
    if listing and listing.download_size:
        text.notice(f"{what} needs the whole text, which is one download away.")
        place = f"text_{listing.reference}_{key}"
        if st.button(f"Get the text ({listing.download_size})", key=f"get_{key}", type="primary"):
            start_job(
                workspace,
                f"Getting {listing.title}",
                DOWNLOAD.request(inputs=Download(listing.reference)),
                place,
            )
        show_jobs(workspace, place)
    elif workspace.visitor:
        text.notice(f"{what} needs the whole text, which the host has not put on the server.")
    elif listing and listing.fetchable:
        text.notice(f"{what} needs the whole text. Set POLISPEECH_DATA to a folder that holds it.")
    else:
        text.notice("This corpus is numbers only: its text is not on this machine.")


def _to_fetch(workspace: Workspace, record: FitRecord) -> Builtin | None:
    """A fit's corpus, if that is not here and fetching would give its very text."""
    builtin, listing = builtins().get(record.source.reference), _listing(workspace, record)
    is_here = listing is not None and listing.available
    return builtin if builtin and builtin.digest == record.source.digest and not is_here else None


def _listing(workspace: Workspace, record: FitRecord) -> Listing | None:
    return list_corpora(workspace).get(record.source.reference)


def _cached_corpus(workspace: Workspace, reference: str) -> Corpus:
    """`corpus_named`, for a thread that draws nothing."""
    saved = saved_corpora(workspace).get(reference)
    if saved is None and not ((builtin := builtins().get(reference)) and builtin.locate()):
        return open_corpus(workspace, reference)  # says why it cannot be opened
    owner = saved.owner if saved else workspace.host
    # The manifest tells a corpus that was renamed or saved again. A new search index is no change.
    changed = (saved.path / folder.MANIFEST).stat().st_mtime_ns if saved else 0

    def with_digest() -> Corpus:
        corpus = open_corpus(owner, reference)
        _ = corpus.digest
        return corpus

    return _CORPORA.get((reference, changed), with_digest, owner)
