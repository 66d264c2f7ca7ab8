"""The corpora that a workspace can open: built in, downloaded, or the user's own."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

from polispeech.corpus import Corpus
from polispeech.corpus.builtin import builtins
from polispeech.errors import InputError
from polispeech.progress import Progress
from polispeech.store import folder
from polispeech.store.fits import Source
from polispeech.store.workspace import Workspace, slug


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
    """Keep a user's corpus, and return the reference that opens it."""
    reference = f"{slug(corpus.name)}-{corpus.digest[:8]}"
    _save(workspace, reference, corpus)
    return reference


def open_corpus(workspace: Workspace, reference: str) -> Corpus:
    """A built-in or saved corpus."""
    builtin = builtins().get(reference)
    if builtin and (location := builtin.locate()):
        return builtin.corpus(builtin.read(location))
    if reference in {path.name for path in folder.children(workspace.root / "corpora")}:
        return folder.load(_path(workspace, reference), Corpus)
    if builtin:
        fetch = f"Run “polispeech download {reference}”, or set" if builtin.download else "Set"
        raise InputError(
            f"The text of {reference} is not on this machine. {fetch} POLISPEECH_DATA to a "
            "folder that holds it."
        )
    known = ", ".join(listing.reference for listing in list_corpora(workspace))
    raise InputError(f"There is no file or corpus named “{reference}”. The corpora are: {known}.")


def list_corpora(workspace: Workspace) -> list[Listing]:
    """The built-in corpora, then the user's."""
    listings = [
        Listing(
            name,
            builtin.title,
            builtin.description,
            available=bool(builtin.locate()) or _path(workspace, name).is_dir(),
            download_size=builtin.download_size,
        )
        for name, builtin in builtins().items()
    ]
    for path in folder.children(workspace.root / "corpora"):
        if path.name not in builtins():
            try:
                manifest = folder.read_manifest(path)
                title = f"{manifest['title']} (yours, {path.name[-8:]})"
                listings.append(Listing(path.name, title, manifest["about"], True))
            except InputError as error:
                listings.append(Listing(path.name, path.name, str(error), False))
    return listings


def download_corpus(workspace: Workspace, name: str, progress: Progress) -> Corpus:
    """Fetch a built-in corpus's text and keep it."""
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


def _path(workspace: Workspace, reference: str) -> Path:
    return workspace.root / "corpora" / reference


def _save(workspace: Workspace, reference: str, corpus: Corpus) -> None:
    about = f"{len(corpus):,} document{'s' * (len(corpus) != 1)} of your own."
    folder.save(_path(workspace, reference), corpus, {"title": corpus.name, "about": about})
