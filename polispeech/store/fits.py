"""Fits, in the workspace and shipped, each described by a FitRecord."""

import datetime
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from polispeech.errors import InputError
from polispeech.paths import CACHE
from polispeech.store import folder
from polispeech.store.workspace import Workspace


@dataclass(frozen=True)
class Source:
    """What a fit was made from."""

    name: str  # as shown to users
    digest: str  # of all its content
    reference: str = ""  # what `corpora.open_corpus` takes, if it is a corpus
    credit: str = ""
    fictional: bool = False


@dataclass(frozen=True)
class FitRecord:
    """A saved fit's manifest."""

    path: Path
    source: Source
    analysis: str
    method_version: int
    key: str  # see `fit_key`
    settings: dict[str, Any]
    model: str  # the digest of the model that was used, if any
    converged: bool | None
    created: str

    @property
    def name(self) -> str:
        """Identifies the fit in an address."""
        return self.path.name

    @property
    def shipped(self) -> bool:
        return self.path.is_relative_to(CACHE)


def fit_key(analysis: str, version: int, source: Source, settings: Any, model: str) -> str:
    """Changes with anything that could change the result."""
    return folder.digest_of([analysis, version, source.digest, asdict(settings), model])[:16]


def save_fit(
    path: Path, fit: Any, analysis: str, version: int, source: Source, settings: Any, model: str
) -> FitRecord:
    """Save a fit at `path`, one of `fit_path`'s."""
    manifest = {
        "source": asdict(source),
        "analysis": analysis,
        "method_version": version,
        "key": fit_key(analysis, version, source, settings, model),
        "settings": asdict(settings),
        "model": model,
        "converged": getattr(fit, "converged", None),
        "created": datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds"),
    }
    folder.save(path, fit, manifest)
    return read_record(path)


def fit_path(root: Path, analysis: str, name: str) -> Path:
    """Where a fit goes, below a workspace's root or the cache."""
    return root / "fits" / analysis / name


def read_record(path: Path) -> FitRecord:
    """The record of the fit saved at `path`."""
    manifest = folder.read_manifest(path)
    try:
        described = {field.name: manifest[field.name] for field in fields(FitRecord)[2:]}
        return FitRecord(path, Source(**manifest["source"]), **described)
    except (KeyError, TypeError) as error:
        raise folder.damaged(path, "its manifest is incomplete") from error


def list_fits(workspace: Workspace, analysis: str) -> tuple[list[FitRecord], list[str]]:
    """The shipped fits, then the user's, newest first; and why any others cannot be opened."""
    records, problems = [], []
    for root in (CACHE, workspace.root):
        found = []
        for path in folder.children(fit_path(root, analysis, "")):
            try:
                found.append(read_record(path))
            except InputError as error:
                problems.append(str(error))
        records += found if root == CACHE else sorted(found, key=lambda r: r.created, reverse=True)
    return records, problems
