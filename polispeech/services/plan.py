"""Which analyses a corpus can support, in which order, and how long each should take."""

from dataclasses import dataclass, replace

import numpy as np
from joblib import cpu_count

from polispeech.analyses import Analysis, registry
from polispeech.analyses.declaration import Request
from polispeech.corpus import Corpus
from polispeech.errors import InputError
from polispeech.hosting.visitors import JOB_SECONDS
from polispeech.options import build
from polispeech.progress import silent
from polispeech.services.run import key_for
from polispeech.store import Workspace
from polispeech.store.data import Data
from polispeech.store.fits import FitRecord, find_fits
from polispeech.store.workspace import serving
from polispeech.text.hub import MEGABYTES, local_model

LONG = 7200.0  # a plan that may take this many seconds gets the offer of a sample
SAMPLE_SECONDS = 900.0
_START_SECONDS = 1.5
_ENCODER_SECONDS = 1.0  # to load one
#: Estimates are for a recent processor. An older one takes up to this many times as long.
SLOWER = 3.0
_MOST_USEFUL_CORES = 4


@dataclass(frozen=True)
class Step:
    """One analysis of a corpus, with its default settings."""

    analysis: Analysis
    request: Request
    seconds: float = 0.0
    note: str = ""  # what a user should know before it runs
    lacks: str = ""  # why it cannot run
    saved: FitRecord | None = None  # the very fit that it asks for, if that exists already

    @property
    def due(self) -> bool:
        return not self.lacks and self.saved is None

    @property
    def outlook(self) -> str:
        """What to expect of it, in words."""
        if self.saved:
            return "Done already."
        return self.lacks or f"{duration(self.seconds).capitalize()}. {self.note}".strip()


def plan(corpus: Corpus, reference: str, workspace: Workspace, seed: int = 0) -> list[Step]:
    """A step for each analysis: those that are done, the others quickest first, and the rest."""
    data, steps = Data(reference, corpus=corpus), []
    for analysis in registry().values():
        if analysis.estimate:
            try:
                steps.append(_step(analysis, data, workspace, seed))
            except InputError as error:
                steps.append(Step(analysis, analysis.request(data), lacks=str(error)))
    return sorted(steps, key=lambda step: (bool(step.lacks), step.seconds))


def _step(analysis: Analysis, data: Data, workspace: Workspace, seed: int) -> Step:
    assert analysis.estimate and data.corpus
    core_seconds, settings, note = analysis.estimate(data.corpus)
    settings = build(analysis.settings_type, (vars(settings) if settings else {}) | {"seed": seed})
    request = analysis.request(data, settings)
    key = key_for(analysis, settings, analysis.prepare(request, workspace, silent))
    if saved := find_fits(workspace, analysis, key=key):
        return Step(analysis, request, saved=saved[0])
    seconds = _START_SECONDS + core_seconds / _cores(workspace)
    if analysis.encoder:
        seconds, note = seconds + _ENCODER_SECONDS, _download_note(analysis.encoder(), workspace)
    return Step(analysis, request, seconds, note)


def _download_note(encoder: str, workspace: Workspace) -> str:
    if local_model(encoder):
        return ""
    if workspace.visitor:
        raise InputError("Needs its language model, which the host has not downloaded.")
    return f"First downloads a language model of {MEGABYTES[encoder]} MB."


def _cores(workspace: Workspace) -> int:
    return 1 if serving() or workspace.visitor else min(cpu_count(), _MOST_USEFUL_CORES)


def slow_steps(steps: list[Step], workspace: Workspace) -> list[Step]:
    """The steps to run on a sample, if the plan may take hours or pass a visitor's time limit."""
    if not workspace.visitor and total_seconds(steps) * SLOWER < LONG:
        return []
    return [step for step in steps if step.seconds > _sample_seconds(workspace)]


def _sample_seconds(workspace: Workspace) -> float:
    return JOB_SECONDS / SLOWER if workspace.visitor else SAMPLE_SECONDS


def total_seconds(steps: list[Step]) -> float:
    return sum(step.seconds for step in steps)


def sample_for(corpus: Corpus, slow: list[Step], workspace: Workspace, seed: int = 0) -> Corpus:
    """A simple random sample of whole documents, which the slow steps finish in minutes."""
    size = max(1, int(len(corpus) * _sample_seconds(workspace) / total_seconds(slow)))
    chosen = np.random.default_rng(seed).permutation(len(corpus)) < size
    name = f"{corpus.name}, random sample of {size:,} of {len(corpus):,}"
    return replace(corpus.subset(chosen), name=name)


def duration(seconds: float) -> str:
    """An estimate in words, from a recent processor's time to an older one's."""
    longest = seconds * SLOWER
    if longest < 60:
        return "under a minute"
    unit, size = ("hours", 3600) if seconds >= 3600 else ("minutes", 60)
    low, high = _rounded(seconds / size), _rounded(longest / size)
    if high == 1:
        return "about a minute"
    return f"{low} to {high} {unit}" if low else f"up to {high} {unit}"


def _rounded(number: float) -> int:
    return round(number) if number < 20 else 5 * round(number / 5)
