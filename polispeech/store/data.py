"""The data that a request names: a file, a folder or a corpus's reference."""

import re
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from polispeech.corpus import Corpus
from polispeech.corpus.builtin import builtins
from polispeech.corpus.choices import Choices
from polispeech.corpus.read import Import, import_path
from polispeech.errors import InputError
from polispeech.store import recordings
from polispeech.store.bundles import SUFFIX
from polispeech.store.corpora import open_corpus, save_corpus, source_of
from polispeech.store.fits import Source
from polispeech.store.workspace import Workspace


@dataclass(frozen=True)
class Data:
    """What a request is about: a file, a folder or a corpus's reference, and how to read it."""

    name: str = ""
    choices: Choices = field(default_factory=Choices)
    metadata: Path | None = None
    #: The corpus that `name` refers to, if the caller has it open. A job opens it again.
    corpus: Corpus | None = field(default=None, compare=False, repr=False)

    @property
    def is_reference(self) -> bool:
        """Whether the name could not lead to another folder."""
        return bool(re.fullmatch(r"[\w-]*", self.name))


class Opened(NamedTuple):
    corpus: Corpus
    source: Source


def open_data(workspace: Workspace, data: Data, save: bool = True) -> Opened:
    """The corpus that `data` names. A file is saved, so that its sentences can be shown."""
    corpus, reference = data.corpus, data.name
    if corpus is None and (imported := import_data(workspace, data)):
        corpus = imported.corpus
        reference = save_corpus(workspace, corpus) if save else ""
        recordings.keep(workspace, corpus, reference)
    elif corpus is None:
        corpus = open_corpus(workspace, reference)
    return Opened(corpus, source_of(corpus, reference))


def import_data(workspace: Workspace, data: Data) -> Import | None:
    """The files that `data` names, or None if it names a built-in or saved corpus."""
    if path := files_named(workspace, data):
        listener = partial(recordings.document_of, workspace)
        return import_path(path, data.choices, data.metadata, listener=listener)
    if data.metadata or data.choices != general_choices(data.choices):
        open_corpus(workspace, data.name)  # a mistyped file name is the likelier cause
        raise InputError(
            f"{data.name} has been read already, so options for reading files cannot change it. "
            "Name its file instead."
        )
    return None


def files_named(workspace: Workspace, data: Data) -> Path | None:
    """The file or folder that `data` names, if it names one."""
    if not data.is_reference:
        workspace.require_host("name a file or folder on the server")
    path = Path(data.name)
    if path.suffix.lower() == SUFFIX:
        raise InputError(f"{path.name} is an exported corpus. Add it with “import-corpus”.")
    on_disk = path.is_file() or (path.exists() and data.name not in builtins())
    return path if data.name and on_disk and not workspace.visitor else None


def general_choices(choices: Choices) -> Choices:
    """The choices that hold for a second corpus too, which has columns and speakers of its own."""
    return Choices(language=choices.language, dates=choices.dates)
