"""The corpora that a workspace can open: built in, downloaded, published or its own."""

import itertools
from collections import Counter
from collections.abc import Collection, Container
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from polispeech.corpus import Corpus
from polispeech.corpus.builtin import builtins
from polispeech.corpus.choices import Choices
from polispeech.corpus.download import DownloadError
from polispeech.corpus.raw_files import NotDownloaded
from polispeech.errors import InputError
from polispeech.progress import Progress, silent
from polispeech.store import drafts, folder
from polispeech.store.fits import Source
from polispeech.store.workspace import Workspace, checked_title, slug
from polispeech.wording import count_of

_CARRIED_OVER = ("name", "credit", "fictional")  # of a corpus whose text is loaded again


@dataclass(frozen=True)
class Listing:
    """A corpus as a menu shows it."""

    reference: str
    title: str
    description: str
    available: bool  # its text is on this machine
    download_size: str = ""  # empty where it cannot be downloaded whole
    fetchable: bool = False  # its documents come when they are asked for

    @property
    def label(self) -> str:
        """The title, marked where sentences cannot be had."""
        return self.title + ("" if self.available or self.fetchable else " (numbers only)")


class SavedCorpus(NamedTuple):
    path: Path
    owner: Workspace


def save_corpus(
    workspace: Workspace, corpus: Corpus, choices: Choices | None = None, taken: Container[str] = ()
) -> str:
    """Keep a user's corpus, with the `choices` that read its upload, and return its reference.

    Fits go by the text, so a text is one corpus: loaded again, it keeps its reference and its name.
    A new reference is none of those that are `taken` elsewhere.
    """
    if reference := reference_of(workspace, corpus.digest):
        revise_corpus(workspace, reference, corpus, choices)
        return reference
    for number in itertools.count(1):  # a corrected corpus keeps the reference of its first text
        stem = slug(corpus.name) if number == 1 else f"{slug(corpus.name)}-{number}"
        reference = f"{stem}-{corpus.digest[:8]}"
        # A damaged folder has no digest, and saving the text again is what mends it.
        if reference not in taken and not digests_of(corpus_path(workspace, reference)):
            break
    _save(workspace, reference, corpus, choices=choices and asdict(choices))
    return reference


def revise_corpus(
    workspace: Workspace, reference: str, corpus: Corpus, choices: Choices | None = None
) -> None:
    """Put a corrected text in a corpus's place. Its reference, name and publishing stay."""
    if reference_of(workspace, corpus.digest) not in ("", reference):
        raise InputError(
            "Read in that way, it is the same as another corpus of yours. Open that one, or "
            "delete it and apply this again."
        )
    path = corpus_path(workspace, reference)
    manifest = folder.read_manifest(path)
    fields = {name: manifest["content"]["fields"][name]["value"] for name in _CARRIED_OVER}
    corpus = replace(corpus, **{name: value for name, value in fields.items() if value})
    _save(
        workspace,
        reference,
        corpus,
        created=saved_at(path),
        earlier=[digest for digest in digests_of(path) if digest != corpus.digest],
        choices=asdict(choices) if choices else manifest.get("choices"),
    )


def reference_of(workspace: Workspace, digest: str) -> str:
    """The reference of the workspace's own corpus that now has this text, or ""."""
    for reference, saved in _owned_by(workspace).items():
        now = digests_of(saved.path)[:1]
        if reference not in builtins() and now and digest.startswith(now[0]):
            return reference
    return ""


def digests_of(path: Path) -> list[str]:
    """A saved corpus's digest, then those of its earlier readings; none if it cannot be read."""
    try:
        manifest = folder.read_manifest(path)
    except InputError:
        return []
    return [manifest.get("digest", path.name[-8:]), *manifest.get("earlier", [])]


def choices_of(path: Path) -> Choices:
    """How a saved corpus's upload was last read."""
    return Choices.from_json(folder.read_manifest(path).get("choices") or {})


def saved_at(path: Path) -> str:
    """When a corpus was first saved, in ISO form. An early manifest has only its own time."""
    return folder.read_manifest(path).get("created") or drafts.changed_at(path / folder.MANIFEST)


def saved_corpora(workspace: Workspace) -> dict[str, SavedCorpus]:
    """The saved folders that a workspace may open, by reference.

    A visitor has, besides their own, those that the host has downloaded or published.
    """
    found = _owned_by(workspace.host)
    if workspace.visitor:
        visible = workspace.published() | set(builtins())
        found = {reference: saved for reference, saved in found.items() if reference in visible}
        found |= _owned_by(workspace)
    return found


def open_corpus(workspace: Workspace, reference: str) -> Corpus:
    """A built-in or saved corpus."""
    builtin = builtins().get(reference)
    if builtin and (location := builtin.locate()):
        return builtin.corpus(builtin.read(location))
    if saved := saved_corpora(workspace).get(reference):
        return _load(saved.path)
    if builtin:
        workspace.require_host(f"get the text of {reference}, which is not on the server")
        fetch = f"Run “polispeech download {reference}”, or set" if builtin.download else "Set"
        raise InputError(
            f"The text of {reference} is not on this machine. {fetch} POLISPEECH_DATA to a "
            "folder that holds it."
        )
    known = ", ".join(list_corpora(workspace))
    raise InputError(f"There is no file or corpus named “{reference}”. The corpora are: {known}.")


def list_corpora(workspace: Workspace) -> dict[str, Listing]:
    """By reference: the built-in corpora, then any that the host has published, then the user's."""
    saved = saved_corpora(workspace)
    listings = [
        Listing(
            name,
            builtin.title,
            builtin.description,
            available=name in saved or bool(builtin.locate()),
            download_size="" if workspace.visitor else builtin.download_size,
            fetchable=workspace.may_download and bool(builtin.recipe or builtin.download),
        )
        for name, builtin in builtins().items()
    ]
    loaded = [
        _listing(path, own=owner == workspace)
        for reference, (path, owner) in saved.items()
        if reference not in builtins()
    ]
    uses = Counter(listing.title for listing in loaded)
    listings += [
        replace(one, title=f"{one.title} · {one.reference[-8:]}") if uses[one.title] > 1 else one
        for one in loaded
    ]
    return {listing.reference: listing for listing in listings}


def available_corpora(workspace: Workspace) -> dict[str, Listing]:
    """Those of `list_corpora` whose text is on this machine."""
    return {name: one for name, one in list_corpora(workspace).items() if one.available}


def rename_corpus(workspace: Workspace, reference: str, name: str) -> None:
    """Give a saved corpus another name. Its reference stays, and so do links to it."""
    name, path = checked_title(name), corpus_path(workspace, reference)
    manifest = folder.read_manifest(path)
    manifest["title"] = manifest["content"]["fields"]["name"]["value"] = name
    folder.amend(path, manifest)


def download_corpus(workspace: Workspace, name: str, progress: Progress) -> Corpus:
    """Fetch a built-in corpus's text and keep it."""
    workspace.require_host("start a download")
    builtin = builtins().get(name)
    if builtin is None or builtin.download is None:
        known = ", ".join(name for name, builtin in builtins().items() if builtin.download)
        raise InputError(f"“{name}” cannot be downloaded. These can: {known}.")
    corpus = builtin.corpus(builtin.download(workspace.downloads, progress))
    if corpus.digest != builtin.digest:
        raise InputError(
            f"The download of {name} does not hold the expected documents, so nothing was kept. "
            "Try again later, or on another network."
        )
    _save(workspace, name, corpus)
    return corpus


def fetch_documents(
    workspace: Workspace,
    name: str,
    ids: Collection[str],
    progress: Progress = silent,
    download: bool = True,
) -> Corpus:
    """Those of `ids` that a built-in corpus has, from only the files that hold them.

    A corpus that comes as one file comes whole, and is kept. Raises NotDownloaded if a download is
    needed and either `download` or the host forbids it.
    """
    builtin, download = builtins()[name], download and workspace.may_download
    if builtin.recipe is None:
        if not download:
            raise NotDownloaded(f"The text of {name} is not on this machine.")
        return download_corpus(workspace.host, name, progress)
    documents = builtin.recipe.documents(workspace.downloads, progress, set(ids), download)
    if documents.empty:
        raise DownloadError(f"The source of {builtin.title} does not have this text.")
    return builtin.corpus(documents)


def source_of(corpus: Corpus, reference: str) -> Source:
    """How a fit's manifest describes the corpus."""
    builtin = builtins().get(reference)
    title = builtin.title if builtin else corpus.name
    until = corpus.documents["date"].max()
    return Source(title, corpus.digest, reference, corpus.credit, corpus.fictional, until)


def corpus_path(workspace: Workspace, reference: str) -> Path:
    """Where a workspace keeps a corpus of its own."""
    return workspace.root / "corpora" / reference


def _owned_by(owner: Workspace) -> dict[str, SavedCorpus]:
    return {path.name: SavedCorpus(path, owner) for path in drafts.children(owner.root / "corpora")}


def _listing(path: Path, own: bool) -> Listing:
    try:
        manifest = folder.read_manifest(path)
        title, about = manifest["title"], manifest["about"]
    except (InputError, KeyError) as error:
        if isinstance(error, KeyError):
            error = folder.damaged(path, "its manifest is incomplete")
        return Listing(path.name, path.name, str(error), False)
    if own:
        return Listing(path.name, f"{title} (yours)", about, True)
    about = about.replace("of your own", "that the host has published")
    return Listing(path.name, f"{title} (the host's)", about, True)


def _load(path: Path) -> Corpus:
    """Its table is checked as it is read, so the digest that was saved with it still holds."""
    manifest = folder.read_manifest(path)
    corpus = folder.load(path, Corpus)
    if "digest" in manifest and manifest == folder.read_manifest(path):  # not replaced meanwhile
        vars(corpus)["digest"] = manifest["digest"]
    return corpus


def _save(workspace: Workspace, reference: str, corpus: Corpus, **details: Any) -> None:
    about = f"{count_of(len(corpus), 'document')} of your own."
    described = {"title": corpus.name, "about": about, "digest": corpus.digest}
    described |= {"created": drafts.now(), **details}
    folder.save(corpus_path(workspace, reference), corpus, described)
