"""The folder that holds one person's work."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from polispeech.paths import home


@dataclass(frozen=True)
class Workspace:
    """By default POLISPEECH_HOME, or else the platform's folder for user data."""

    root: Path = field(default_factory=home)


def slug(name: str) -> str:
    """A user's name for something, made safe as a folder's name."""
    return re.sub(r"[^a-z0-9_]+", "-", name.lower()).strip("-")[:60] or "untitled"
