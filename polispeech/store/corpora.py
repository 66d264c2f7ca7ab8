"""The corpora that a workspace can open: built in, downloaded, published or its own."""

import contextlib
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from polispeech.corpus import Corpus
from polispeech.corpus.builtin import builtins
from polispeech.errors import InputError
from polispeech.progress import Progress
from polispeech.store import drafts, folder
from polispeech.store.fits import Source, own_fits
from polispeech.store.visitors import published
from polispeech.store.workspace import Workspace, checked_title, slug
from polispeech.wording import count_of

_KEPT = ("name", "credit", "fictional")  # of a corpus whose text is loaded again


@dataclass(frozen=True)
class Listing:
    """A corpus as a menu shows it."""

    reference: str
    title: str
    description: str
    available: bool  # its text is on this machine
    download_size: str = ""  # empty where there is no recipe

    @property
    def label(self) -> str:
        """The title, marked where sentences cannot be had."""
        return self.title + ("" if self.available or self.download_size else " (numbers only)")


def save_corpus(workspace: Workspace, corpus: Corpus) -> str:
    """Keep a user's corpus, and return the reference that opens it.

    Fits go by the text, so a text is one corpus: loaded again, it keeps its reference and its name.
    """
    reference = f"{slug(corpus.name)}-{corpus.digest[:8]}"
    for path in sorted((workspace.root / "corpora").glob(f"*-{corpus.digest[:8]}")):
        with contextlib.suppress(folder.Damaged, KeyError):
            manifest = folder.read_manifest(path)
            if manifest.get("digest", corpus.digest) == corpus.digest:
                kept = {name: manifest["content"]["fields"][name]["value"] for name in _KEPT}
                corpus = replace(corpus, **{name: value for name, value in kept.items() if value})
                reference = path.name
                break
    _save(workspace, reference, corpus)
    return reference


def saved_corpora(workspace: Workspace) -> dict[str, Path]:
    """The saved folders that a workspace may open, by reference.

    A visitor has, besides their own, those that the host has downloaded or published.
    """
    found = {path.name: path for path in drafts.children(workspace.host.root / "corpora")}
    if workspace.visitor:
        visible = published(workspace) | set(builtins())
        found = {reference: path for reference, path in found.items() if reference in visible}
        found |= {path.name: path for path in drafts.children(workspace.root / "corpora")}
    return found


def open_corpus(workspace: Workspace, reference: str) -> Corpus:
    """A built-in or saved corpus."""
    builtin = builtins().get(reference)
    if builtin and (location := builtin.locate()):
        return builtin.corpus(builtin.read(location))
    if path := saved_corpora(workspace).get(reference):
        return folder.load(path, Corpus)
    if builtin:
        workspace.require_host(f"get the text of {reference}, which is not on the server")
        fetch = f"Run “polispeech download {reference}”, or set" if builtin.download else "Set"
        raise InputError(
            f"The text of {reference} is not on this machine. {fetch} POLISPEECH_DATA to a "
            "folder that holds it."
        )
    known = ", ".join(listing.reference for listing in list_corpora(workspace))
    raise InputError(f"There is no file or corpus named “{reference}”. The corpora are: {known}.")


def list_corpora(workspace: Workspace) -> list[Listing]:
    """The built-in corpora, then any that the host has published, then the user's."""
    saved = saved_corpora(workspace)
    listings = [
        Listing(
            name,
            builtin.title,
            builtin.description,
            available=name in saved or bool(builtin.locate()),
            download_size="" if workspace.visitor else builtin.download_size,
        )
        for name, builtin in builtins().items()
    ]
    for reference, path in saved.items():
        if reference not in builtins():
            listings.append(_listing(path, own=path == corpus_path(workspace, reference)))
    return listings


def rename_corpus(workspace: Workspace, reference: str, name: str) -> None:
    """Give a saved corpus another name. Its reference stays, and so do links to it."""
    name, path = checked_title(name), corpus_path(workspace, reference)
    manifest = folder.read_manifest(path)
    manifest["title"] = manifest["content"]["fields"]["name"]["value"] = name
    folder.amend(path, manifest)
    for record in own_fits(workspace):
        if record.source.reference == reference:
            manifest = folder.read_manifest(record.path)
            manifest["source"]["name"] = name
            folder.amend(record.path, manifest)


def download_corpus(workspace: Workspace, name: str, progress: Progress) -> Corpus:
    """Fetch a built-in corpus's text and keep it."""
    workspace.require_host("start a download")
    builtin = builtins().get(name)
    if builtin is None or builtin.download is None:
        known = ", ".join(name for name, builtin in builtins().items() if builtin.download)
        raise InputError(f"“{name}” cannot be downloaded. These can: {known}.")
    with tempfile.TemporaryDirectory() as scratch:
        corpus = builtin.corpus(builtin.download(Path(scratch), progress))
    if corpus.digest != builtin.digest:
        raise InputError(
            f"The download of {name} does not hold the expected documents, so nothing was kept. "
            "Try again later, or on another network."
        )
    _save(workspace, name, corpus)
    return corpus


def source_of(corpus: Corpus, reference: str) -> Source:
    """How a fit's manifest describes the corpus."""
    builtin = builtins().get(reference)
    title = builtin.title if builtin else corpus.name
    return Source(title, corpus.digest, reference, corpus.credit, corpus.fictional)


def corpus_path(workspace: Workspace, reference: str) -> Path:
    """Where a workspace keeps a corpus of its own."""
    return workspace.root / "corpora" / reference


def _listing(path: Path, own: bool) -> Listing:
    try:
        manifest = folder.read_manifest(path)
        title, about = manifest["title"], manifest["about"]
    except (InputError, KeyError) as error:
        if isinstance(error, KeyError):
            error = folder.damaged(path, "its manifest is incomplete")
        return Listing(path.name, path.name, str(error), False)
    if own:
        return Listing(path.name, f"{title} (yours, {path.name[-8:]})", about, True)
    about = about.replace("of your own", "that the host has published")
    return Listing(path.name, f"{title} (the host's, {path.name[-8:]})", about, True)


def _save(workspace: Workspace, reference: str, corpus: Corpus) -> None:
    about = f"{count_of(len(corpus), 'document')} of your own."
    described = {"title": corpus.name, "about": about, "digest": corpus.digest}
    folder.save(corpus_path(workspace, reference), corpus, described)
