"""Every command that can be requested, and a request as the JSON that a job stores."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from polispeech.analyses import registry
from polispeech.analyses.declaration import Command, Request
from polispeech.corpus.choices import Choices
from polispeech.options import build
from polispeech.services import jobs
from polispeech.services.offline import DOWNLOAD, DOWNLOAD_MODEL, OFFLINE
from polispeech.services.run import authorize
from polispeech.services.transcribe_command import TRANSCRIBE
from polispeech.services.whats_new import WHATS_NEW
from polispeech.store import Workspace
from polispeech.store.data import Data


@cache
def commands() -> dict[str, Command]:
    """By name: each analysis with its actions, and then those of no analysis."""
    declared = [one for analysis in registry().values() for one in (analysis, *analysis.actions)]
    declared += [TRANSCRIBE, WHATS_NEW, DOWNLOAD, DOWNLOAD_MODEL, OFFLINE]
    return {command.name: command for command in declared}


def submit(workspace: Workspace, title: str, request: Request) -> jobs.Job:
    """Queue a request as a background job."""
    authorize(request, workspace)
    return jobs.start(workspace, title, to_json(request))


def to_json(request: Request) -> dict[str, Any]:
    """Plain values, which are equal for equal requests."""
    data = request.data
    plain = {
        "command": request.command.name,
        "data": {"name": data.name, "choices": asdict(data.choices), "metadata": data.metadata},
        "settings": asdict(request.settings),
        "inputs": asdict(request.inputs),
        "again": request.again,
    }
    return dict(json.loads(json.dumps(plain, default=str)))


def from_json(plain: Mapping[str, Any]) -> Request:
    """What `to_json` wrote, with its values checked."""
    command, data = commands()[plain["command"]], plain["data"]
    choices = Choices.from_json(data["choices"])
    return Request(
        command,
        Data(data["name"], choices, data["metadata"] and Path(data["metadata"])),
        build(command.settings_type, plain["settings"]),
        build(command.inputs_type, plain["inputs"]),
        plain["again"],
    )
