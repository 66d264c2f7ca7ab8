"""Downloads, and getting ready for a room with no network."""

import os
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path

from polispeech.analyses import registry
from polispeech.analyses.declaration import Action, Outcome, Request
from polispeech.corpus.builtin import builtins
from polispeech.corpus.builtin.published_phrases import published_files, published_phrases
from polispeech.corpus.concordance.folding import fold
from polispeech.errors import InputError
from polispeech.options import option
from polispeech.paths import source_digest
from polispeech.progress import Progress, parts, silent
from polispeech.recording import whisper
from polispeech.services.run import run_fit
from polispeech.services.voices import encoder_path, fetch_encoder
from polispeech.store import Workspace
from polispeech.store.corpora import download_corpus, list_corpora
from polispeech.text.hub import MEGABYTES, fetch_model, local_model


@dataclass(frozen=True)
class Download:
    name: str = option(
        "", "", "such as campaigns, or FacebookAI/roberta-base for a model", positional=True
    )


@dataclass(frozen=True)
class Preparation:
    only_list: bool = option(False, "", "state the sizes, and fetch nothing", flag="list")


@dataclass(frozen=True)
class Need:
    """One thing that would otherwise be fetched or compiled on its first use."""

    what: str
    size: str
    ready: bool
    get: Callable[[Progress], object]

    def __str__(self) -> str:
        return f"{self.what}: {'ready' if self.ready else self.size}"


def needs(workspace: Workspace) -> list[Need]:
    """What offline use needs, and whether each is here."""
    found = [
        Need(
            f"The text of “{listing.title}”",
            listing.download_size,
            listing.available,
            partial(download_corpus, workspace, listing.reference),
        )
        for listing in list_corpora(workspace).values()
        if listing.download_size
    ]
    here = all(file.is_here(workspace.downloads) for file in published_files())
    get = partial(published_phrases, workspace.downloads)
    found.append(Need("The published phrases of Congress", "2 MB", here, get))
    for analysis in registry().values():
        if analysis.encoder:
            name = analysis.encoder()
            what, size = f"The language model for “{analysis.title}”", f"{MEGABYTES[name]} MB"
            found.append(Need(what, size, bool(local_model(name)), partial(fetch_model, name)))
    for kind, name in whisper.MODELS.items():
        what, size = f"The {kind} model for transcribing recordings", f"{MEGABYTES[name]} MB"
        found.append(Need(what, size, bool(local_model(name)), partial(fetch_model, name)))
    what = "The model that tells voices apart"
    found.append(Need(what, "16 MB", encoder_path().is_file(), fetch_encoder))
    size = "no download, about a minute"
    return [*found, Need("Compiled code", size, _stamp().exists(), compile_kernels)]


def compile_kernels(progress: Progress) -> None:
    """Run each analysis's warm-up, in a workspace that is thrown away."""
    fold("Search has a kernel too.")
    analyses = registry().values()
    with tempfile.TemporaryDirectory() as scratch:
        for number, analysis in enumerate(analyses):
            for request in analysis.warm_up(Path(scratch)):
                progress(number / len(analyses), f"Compiling: {analysis.title}")
                run_fit(request, Workspace(Path(scratch)), silent)
    _stamp().parent.mkdir(parents=True, exist_ok=True)
    _stamp().touch()


def _stamp() -> Path:
    versions = f"{sys.implementation.cache_tag}-{version('numba')}-{source_digest()}"
    return Path(os.environ["NUMBA_CACHE_DIR"], f"ready-{versions}")


def _prepare(request: Request, workspace: Workspace, progress: Progress) -> Outcome:
    listed = needs(workspace)
    if request.inputs.only_list:
        return Outcome("\n".join(map(str, listed)))
    missing, problems = [need for need in listed if not need.ready], []
    for need, step in parts(progress, missing):
        try:
            need.get(step)
        except InputError as error:  # the rest is still worth having
            problems.append(f"{need.what}: {error}")
    if problems:
        raise InputError(" ".join(["Not everything is ready.", *problems]))
    return Outcome("Everything is ready for use offline.")


def _download(request: Request, workspace: Workspace, progress: Progress) -> Outcome:
    corpus = download_corpus(workspace, request.inputs.name, progress)
    terms = builtins()[request.inputs.name].terms
    return Outcome(f"Saved {len(corpus):,} documents. Source: {corpus.credit}. {terms}")


def _download_model(request: Request, workspace: Workspace, progress: Progress) -> Outcome:
    return Outcome(f"The model is in {fetch_model(request.inputs.name, progress)}.")


DOWNLOAD = Action(
    name="download",
    about="Fetch the text of a built-in corpus.",
    inputs_type=Download,
    run=_download,
)
DOWNLOAD_MODEL = Action(
    name="download-model",
    about="Fetch a pretrained encoder from the Hugging Face hub, ahead of its first use.",
    inputs_type=Download,
    run=_download_model,
)
OFFLINE = Action(
    name="offline",
    about="Fetch and compile everything now, so that a class needs no network and no waiting.",
    inputs_type=Preparation,
    run=_prepare,
)
