"""The workspace: saved corpora, models, fits and background jobs."""

from polispeech.store.workspace import Workspace

__all__ = ["Workspace"]
