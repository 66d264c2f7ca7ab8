"""Fits, in the workspace and shipped, each described by a FitRecord."""

import contextlib
import datetime
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from polispeech.errors import InputError
from polispeech.paths import CACHE
from polispeech.store import drafts, folder
from polispeech.store.visitors import published
from polispeech.store.workspace import Workspace, checked_title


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
    title: str = ""  # the name that the user gave it
    imported: bool = False  # it came in a colleague's file

    @property
    def name(self) -> str:
        """Identifies the fit in an address."""
        return self.path.name

    @property
    def shipped(self) -> bool:
        return self.path.is_relative_to(CACHE)

    def belongs_to(self, workspace: Workspace) -> bool:
        """Whether it is this workspace's own, rather than shipped or the host's."""
        return self.path.parents[2] == workspace.root


def fit_key(analysis: str, version: int, source: Source, settings: Any, model: str) -> str:
    """Changes with anything that could change the result."""
    return key_of(analysis, version, source, asdict(settings), model)


def key_of(analysis: str, version: int, source: Source, settings: dict, model: str) -> str:
    """`fit_key`, from the settings as a manifest holds them."""
    return folder.digest_of([analysis, version, source.digest, settings, model])[:16]


def save_fit(
    path: Path, fit: Any, analysis: str, version: int, source: Source, settings: Any, model: str
) -> FitRecord:
    """Save a fit at `path`, one of `fit_path`'s. It keeps the name of one that it replaces."""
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
    with contextlib.suppress(folder.Damaged, KeyError):
        manifest["title"] = folder.read_manifest(path)["title"]
    folder.save(path, fit, manifest)
    return read_record(path)


def fit_path(root: Path, analysis: str, name: str) -> Path:
    """Where a fit goes, below a workspace's root or the cache."""
    return root / "fits" / analysis / name


def read_record(path: Path) -> FitRecord:
    """The record of the fit saved at `path`."""
    manifest = folder.read_manifest(path)
    try:
        described = {f.name: manifest[f.name] for f in fields(FitRecord)[2:] if f.name in manifest}
        return FitRecord(path, Source(**manifest["source"]), **described)
    except (KeyError, TypeError) as error:
        raise folder.damaged(path, "its manifest is incomplete") from error


def list_fits(workspace: Workspace, analysis: str) -> tuple[list[FitRecord], list[str]]:
    """The fits that a workspace can open, and why any others cannot be opened.

    First come the shipped ones, then any that the host has published, then its own, newest first.
    """
    shipped, problems = _read_all(CACHE, analysis)
    own, own_problems = _read_all(workspace.root, analysis)
    hosts = []
    if workspace.visitor and (references := published(workspace)):
        taken = {record.name for record in own}
        for record in _read_all(workspace.host.root, analysis)[0]:
            if record.source.reference in references and record.name not in taken:
                hosts.append(record)
    return [*shipped, *_newest_first(hosts), *_newest_first(own)], problems + own_problems


def own_fits(workspace: Workspace) -> list[FitRecord]:
    """A workspace's own fits that can be opened, of every analysis, newest first."""
    analyses = (path.name for path in drafts.children(workspace.root / "fits"))
    return _newest_first([fit for name in analyses for fit in _read_all(workspace.root, name)[0]])


def rename_fit(record: FitRecord, title: str) -> None:
    """Give a fit the name that menus show."""
    folder.amend(record.path, {**folder.read_manifest(record.path), "title": checked_title(title)})


def _read_all(root: Path, analysis: str) -> tuple[list[FitRecord], list[str]]:
    records, problems = [], []
    for path in drafts.children(fit_path(root, analysis, "")):
        try:
            records.append(read_record(path))
        except InputError as error:
            if path.exists():  # otherwise it has just been deleted
                problems.append(str(error))
    return records, problems


def _newest_first(records: list[FitRecord]) -> list[FitRecord]:
    return sorted(records, key=lambda record: record.created, reverse=True)
