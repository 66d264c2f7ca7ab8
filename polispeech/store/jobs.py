"""Background jobs: our own command lines, run one at a time in subprocesses.

A job is a folder. The dashboard writes job.json, and the subprocess writes state.json, so
a job outlives the page, and the dashboard, that started it.
"""

import contextlib
import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

import polispeech
from polispeech.errors import InputError
from polispeech.store import folder
from polispeech.store.workspace import Workspace

MOST_ACTIVE = 8
_STOPPED = "The job stopped before it finished. The machine may have run out of memory."


@dataclass(frozen=True)
class Job:
    """A job as it stands now."""

    path: Path
    title: str
    argv: list[str]
    state: str = "waiting"  # then running, and at last done, failed or cancelled
    fraction: float = 0.0
    message: str = "Waiting to start"
    result: str = ""  # the name of the fit that it made

    @property
    def active(self) -> bool:
        return self.state in ("waiting", "running")


def start(workspace: Workspace, title: str, argv: list[str]) -> Job:
    """Queue the command line `argv`, unless it is queued already."""
    active = [job for job in list_jobs(workspace) if job.active]
    if same := [job for job in active if job.argv == argv]:
        return same[0]
    if len(active) >= MOST_ACTIVE:
        raise InputError(f"{MOST_ACTIVE} jobs are in the queue. Wait for one, or cancel one.")
    path = workspace.root / "jobs" / str(time.time_ns())
    path.mkdir(parents=True)
    search_path = [str(Path(polispeech.__file__).parents[1]), os.environ.get("PYTHONPATH", "")]
    environment = {
        **os.environ,
        "POLISPEECH_HOME": str(workspace.root),
        "PYTHONPATH": os.pathsep.join(filter(None, search_path)),
    }
    with (path / "log.txt").open("wb") as log:
        process = psutil.Popen(
            [sys.executable, "-P", "-m", "polispeech", "--job", str(path), *argv],
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    _write(path / "job.json", {"title": title, "argv": argv, "pid": process.pid})
    return Job(path, title, argv)


def list_jobs(workspace: Workspace) -> list[Job]:
    """All jobs that have not been dismissed, oldest first."""
    jobs = []
    for path in folder.children(workspace.root / "jobs"):
        with contextlib.suppress(OSError, ValueError):  # being started or dismissed
            jobs.append(_read(path))
    return jobs


def cancel(job: Job) -> None:
    """Stop a job. What it had not saved is dropped."""
    if process := _process(job.path):
        with contextlib.suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            for member in family:
                member.kill()
            psutil.wait_procs(family, timeout=2)
        report(job.path, "cancelled", message="Cancelled")


def dismiss(job: Job) -> None:
    """Forget a job that has ended."""
    with contextlib.suppress(FileNotFoundError):
        folder.remove(job.path)


def wait_for_turn(path: Path) -> None:
    """Called by a job's own process: return once every earlier job has ended."""
    workspace = Workspace(path.parents[1])
    while any(job.active and job.path < path for job in list_jobs(workspace)):
        time.sleep(0.5)


def report(path: Path, state: str, **details: Any) -> None:
    """Record a job's state, with its `fraction`, `message` or `result`."""
    _write(path / "state.json", {"state": state, **details})


def _read(path: Path) -> Job:
    started = json.loads((path / "job.json").read_bytes())
    alive = _process(path) is not None  # asked first, since a job reports and then exits
    file = path / "state.json"
    state = json.loads(file.read_bytes()) if file.exists() else {}
    job = Job(path, started["title"], started["argv"], **state)
    if job.active and not alive:
        return Job(path, job.title, job.argv, "failed", message=_STOPPED)
    return job


def _process(path: Path) -> psutil.Process | None:
    """The job's live process. Its id alone is not enough: ids are reused."""
    try:
        process = psutil.Process(json.loads((path / "job.json").read_bytes())["pid"])
        if process.status() == psutil.STATUS_ZOMBIE:
            return None
        command = process.cmdline()  # empty for a moment while a process starts
        just_started = not command and time.time() - path.stat().st_mtime < 5
        return process if just_started or str(path) in command else None
    except psutil.Error:
        return None


def _write(path: Path, content: dict[str, Any]) -> None:
    draft = path.with_suffix(f".{os.getpid()}")
    draft.write_text(json.dumps(content))
    draft.replace(path)
