"""A saved hedge classifier, with the terms that the user has added."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from polispeech.analyses.markers.finetune import SpanNetwork
from polispeech.analyses.markers.model import Settings
from polispeech.analyses.markers.model.finder import clean_term
from polispeech.analyses.markers.model.head import HeadJudge
from polispeech.analyses.markers.model.model import Judge, Model, with_added
from polispeech.analyses.markers.model.neighbours import Cascade
from polispeech.analyses.markers.model.scores import MARKERS
from polispeech.errors import InputError
from polispeech.progress import Progress, silent
from polispeech.store import Workspace, folder
from polispeech.store.labels import LabelSet
from polispeech.store.models import find_model, load_model
from polispeech.store.vectors import VectorFile
from polispeech.text.engine import network_key
from polispeech.text.hub import fetch_model, require_runtime, require_torch
from polispeech.text.span_vectors import SpanEncoder

NAME = "markers"
NETWORK = "network"  # see `network_folder`


def accepted_terms(workspace: Workspace) -> dict[str, str]:
    """The terms that the user added to every fit, each with its kind."""
    table = _term_log(workspace).table()
    return {t: k for t, k in zip(table["item"], table["label"], strict=True) if k in MARKERS}


def accept_terms(workspace: Workspace, terms: Sequence[str], kind: str) -> None:
    """Add terms as candidates of a kind."""
    _term_log(workspace).add_all([(clean_term(term), kind, {}) for term in terms])


def remove_terms(workspace: Workspace, terms: Sequence[str]) -> None:
    """Take back terms that the user added."""
    cleaned = list(map(clean_term, terms))
    if unknown := set(cleaned) - set(accepted_terms(workspace)):
        raise InputError(f"“{min(unknown)}” is not among the terms that you added.")
    _term_log(workspace).add_all([(term, "removed", {}) for term in cleaned])


def _term_log(workspace: Workspace) -> LabelSet:
    return LabelSet.named(workspace.root, NAME, "terms")


def network_digest(network: Path) -> str:
    """What a model's `network` holds: the digest of a folder's fine-tuned weights."""
    with (network / "model.safetensors").open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def network_folder(path: Path, model: Model) -> Path:
    """Where the model saved at `path` has its fine-tuned network.

    The name holds its digest, so that a new one can wait beside the one that it will replace.
    An imported model's has the plain name.
    """
    named, plain = path / f"{NETWORK}-{model.network[:16]}", path / NETWORK
    return plain if plain.is_dir() and not named.is_dir() else named


@dataclass(frozen=True)
class Classifier:
    """A saved model, with the user's terms among its own. Opening it loads no network."""

    workspace: Workspace
    path: Path
    model: Model
    digest: str  # of the model, its encoder's revision and the added terms

    @classmethod
    def open(cls, workspace: Workspace, settings: Settings) -> "Classifier":
        model, digest = load_model(workspace, NAME, settings.model, Model)
        if model.head:
            digest = folder.digest_of([digest, network_key(model.encoder)])
        added = accepted_terms(workspace)
        added |= dict.fromkeys(map(clean_term, settings.hedge_terms), "hedge")
        added |= dict.fromkeys(map(clean_term, settings.authority_terms), "authority")
        if added:
            model = replace(model, terms=with_added(model.terms, added))
            digest = folder.digest_of([digest, added])
        return cls(workspace, find_model(workspace, NAME, settings.model), model, digest)

    def judge(self, progress: Progress = silent, keep: bool = True) -> Judge:
        """What labels occurrences, and with `keep` remembers them in the workspace."""
        model = self.model
        if model.head is None:
            require_torch()
            return _network(network_folder(self.path, model), model.network)
        cache = VectorFile(self.workspace.root / "markers-1.sqlite") if keep else None
        by_head = HeadJudge(model.head, span_encoder(model.encoder, progress), cache)
        return Cascade(model.words, by_head) if model.words else by_head


def span_encoder(name: str, progress: Progress = silent) -> SpanEncoder:
    """An encoder that is ready to run, after downloading it if this is its first use."""
    require_runtime(name)
    fetch_model(name, progress)
    return SpanEncoder(name)


@lru_cache(maxsize=1)
def _network(path: Path, digest: str) -> SpanNetwork:
    return SpanNetwork(path)
