"""What the visitors of `polispeech --serve` may see, run and store, and when it expires."""

import contextlib
import os
import shutil
import time
from argparse import Namespace
from pathlib import Path

from polispeech.errors import InputError
from polispeech.store import drafts
from polispeech.store.workspace import VISITORS, Workspace

MB = 2**20
UPLOAD_BYTES = 25 * MB  # one file
SENT_BYTES, SENT_SECONDS = 200 * MB, 600  # uploads wait in the server's memory
UNPACKED_BYTES = 100 * MB  # what an imported bundle may grow to
STORED_BYTES = 250 * MB  # all of one visitor's work
CLASS_BYTES = 5000 * MB  # all visitors together
FREE_BYTES = 1000 * MB  # left on the disk for the host
JOB_SECONDS = 600
JOB_MEMORY = 4000 * MB
KEPT_HOURS = 24  # after the last visit, unless the host chooses otherwise
#: Holds BLAS, torch, tokenizers and our own pool to one thread each.
ONE_THREAD = {
    "LOKY_MAX_CPU_COUNT": "1",
    **{f"{pool}_NUM_THREADS": "1" for pool in ("OMP", "OPENBLAS", "MKL", "RAYON")},
}

#: The commands that a visitor's job may be. None of them downloads or deletes.
COMMANDS = ("ideology", "partisanship", "anti-elite", "markers", "search", "court")
_HOURS = "hours.txt"


def require_command(workspace: Workspace, argv: list[str]) -> None:
    """Refuse a visitor any command that is not an analysis."""
    if argv[0] not in COMMANDS:
        downloads = argv[0].startswith("download") or argv[0] == "oyez"
        workspace.require_host("start a download" if downloads else f"run “{argv[0]}”")


def require_arguments(workspace: Workspace, args: Namespace) -> None:
    """Refuse a visitor's parsed command line if it reaches outside their own workspace."""
    if not workspace.visitor:
        return
    from polispeech.text.encoders import ENCODERS

    for name, given in vars(args).items():
        for value in given if isinstance(given, list | tuple) else [given]:
            if isinstance(value, Path):
                allowed = value.resolve().is_relative_to(workspace.root.resolve())
            elif not value:
                allowed = True
            elif name in ("corpus", "reference"):
                allowed = all(letter.isalnum() or letter in "-_" for letter in value)
            elif name == "folder":
                allowed = value == "fictional" and not args.votes
            else:
                allowed = name != "encoders" or value in ENCODERS
            if not allowed:
                workspace.require_host("name a file or folder on the server")
    if getattr(args, "scheduler", None):
        workspace.require_host("use a cluster")


def require_room(path: Path, needed: int = 0) -> None:
    """Refuse to write `needed` bytes at `path` if it is a visitor's and that would pass a limit."""
    owner = next((one for one in map(Workspace, (path, *path.parents)) if one.visitor), None)
    if owner is None:
        return
    if drafts.size_of(owner.root) + needed > STORED_BYTES:
        raise InputError(
            f"A visitor can keep {STORED_BYTES // MB} MB here, and this would pass that. "
            "Delete something under “Everything that you have saved” on Corpora."
        )
    disk = next(place for place in owner.root.parents if place.exists())
    crowded = shutil.disk_usage(disk).free - needed < FREE_BYTES
    if crowded or drafts.size_of(owner.root.parent) + needed > CLASS_BYTES:
        raise InputError("The server has no room for more of its visitors' work. Tell the host.")


def everyone(host: Workspace) -> list[Workspace]:
    """The workspaces of a host's visitors."""
    return [one for one in map(Workspace, drafts.children(host.root / VISITORS)) if one.visitor]


def kept_hours(workspace: Workspace) -> float:
    """How long a visitor's work outlasts their last visit, as the host last chose."""
    try:
        return float((workspace.host.root / VISITORS / _HOURS).read_text())
    except (OSError, ValueError):
        return KEPT_HOURS


def keep_for(host: Workspace, hours: float | None) -> None:
    """Get ready for visitors. `hours` holds until another number is given, serving or not."""
    hours = kept_hours(host) if hours is None else hours
    if not 0 < hours <= 24 * 365:
        raise InputError("--keep-hours must be above 0, and at most a year's 8760.")
    (host.root / VISITORS).mkdir(parents=True, exist_ok=True)
    (host.root / VISITORS).chmod(0o700)
    drafts.write_file(host.root / VISITORS / _HOURS, str(hours).encode())


def mark_seen(visitor: Workspace) -> None:
    """Put off a visitor's expiry. One who has saved nothing has no folder."""
    with contextlib.suppress(OSError):
        os.utime(visitor.root)


def expired(visitor: Workspace) -> bool:
    """Whether a visitor who has a folder has been away for too long."""
    return time.time() - visitor.root.stat().st_mtime > kept_hours(visitor) * 3600


def published(workspace: Workspace) -> set[str]:
    """The references of the corpora that the host shows, with their fits, to visitors."""
    return {path.name for path in (workspace.host.root / "published").glob("[!.]*")}


def publish(workspace: Workspace, reference: str, visible: bool = True) -> None:
    """Show a corpus and its fits to visitors, or stop showing it."""
    workspace.require_host("publish a corpus")
    marker = workspace.root / "published" / reference
    if visible:
        marker.parent.mkdir(parents=True, exist_ok=True)
        marker.touch()
    else:
        marker.unlink(missing_ok=True)
