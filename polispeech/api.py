"""The Python API, for notebooks: `read` a corpus, `fit` an analysis, and use its `Result`."""

import dataclasses
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
import plotly.graph_objects as go

from polispeech.analyses import Analysis, registry
from polispeech.analyses.declaration import Request
from polispeech.corpus import Corpus
from polispeech.corpus.builtin import builtins
from polispeech.corpus.choices import Choices
from polispeech.corpus.frames import as_strings
from polispeech.corpus.read import import_sources
from polispeech.corpus.sources import File, read_sources
from polispeech.errors import InputError
from polispeech.options import build, options_of
from polispeech.parallel import on_cluster
from polispeech.progress import Progress, silent
from polispeech.recording.transcript import Transcript
from polispeech.report import Story
from polispeech.services import cleanup
from polispeech.services.results import story_of, tables_of
from polispeech.services.run import Fitted, run_fit
from polispeech.services.transcribe_command import Inputs, transcript_of
from polispeech.services.transcription import Options, transcribe_named
from polispeech.services.whats_new import Texts, compare_within
from polispeech.store import Workspace, recordings
from polispeech.store.corpora import open_corpus, save_corpus
from polispeech.store.data import Data, open_data
from polispeech.store.export import write_tables

Location = str | PathLike[str]
_CHOICES = [choice.name for choice in dataclasses.fields(Choices)]


@dataclass(frozen=True, repr=False)
class Result:
    """A fit, which is also saved where the dashboard finds it."""

    _fitted: Fitted = field(compare=False)
    _workspace: Workspace = field(compare=False)

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """The tables that the command's --out writes, by name."""
        return tables_of(
            self._workspace, self._fitted.analysis, self._fitted.record, self._fitted.fit
        )

    @cached_property
    def figures(self) -> dict[str, go.Figure]:
        """Plotly figures by name, each with its title, measure, sample and source."""
        return self._story.figures

    @property
    def findings(self) -> list[str]:
        """Sentences that can be quoted alone."""
        return self._story.findings

    @property
    def cautions(self) -> list[str]:
        """What a reader must know before trusting the findings."""
        return list(map(str, self._story.cautions))

    @property
    def notes(self) -> list[str]:
        """What reading the data left out or changed."""
        return list(self._fitted.notes)

    @property
    def methods(self) -> str:
        """A methods paragraph for the settings, model and data that were used."""
        return self._story.methods

    @property
    def citation(self) -> str:
        return self._story.citation

    def save(self, folder: Location) -> None:
        """Write each table as CSV, with formulas neutralised."""
        write_tables(Path(folder), self.tables)

    @cached_property
    def _story(self) -> Story:
        return story_of(
            self._workspace, self._fitted.analysis, self._fitted.record, self._fitted.fit
        )

    def __repr__(self) -> str:
        lines = [f"{self._story.title}. {self._story.source}", self._story.lead, *self.cautions]
        return "\n".join([*filter(None, lines), f"Tables: {', '.join(self.tables)}."])


def read(
    source: Location | pd.DataFrame, metadata: Location | None = None, **choices: Any
) -> Corpus:
    """A corpus from a file, a folder, a DataFrame, or the name of a built-in or saved one.

    `choices` are the fields of `corpus.choices.Choices`, such as `dates="day-first"`.
    """
    _require_known(choices, _CHOICES, "read")
    table = Path(metadata) if metadata else None
    if isinstance(source, pd.DataFrame):
        if table:
            raise InputError("Merge the metadata into the DataFrame before reading it.")
        file = File.of("table.parquet", as_strings(source).to_parquet(index=False))
        return import_sources(read_sources([file]), Choices(**choices)).corpus
    path = Path(source).expanduser()
    workspace = Workspace()
    if path.is_file() or (path.exists() and str(source) not in builtins()):
        data = Data(str(path), Choices(**choices), table)
        transcribe_named(workspace, data, silent)
        return open_data(workspace, data, save=False).corpus
    corpus = open_corpus(workspace, str(source))
    if choices or table:
        raise InputError(f"{source} has been read already. Read its file, or its `documents`.")
    return corpus


def transcribe(recording: Location, *, progress: Progress = silent, **options: Any) -> Transcript:
    """A recording's words, times and voices. `options` are those of the command `transcribe`."""
    known = [option.name for kind in (Options, Inputs) for option in options_of(kind)]
    _require_known(options, known, "transcribe")
    workspace, file = Workspace(), Path(recording).expanduser()
    cleanup.tidy(workspace)
    return transcript_of(workspace, file, progress, build(Options, options), build(Inputs, options))


def fit(
    analysis: str,
    data: Corpus | Location | pd.DataFrame | None = None,
    *,
    progress: Progress = silent,
    scheduler: str | None = None,
    again: bool = False,
    **options: Any,
) -> Result:
    """Run an analysis, named as on the command line, or reopen the same fit if it is saved.

    `options` are its settings, and its command's other inputs, with underscores for hyphens.
    """
    known, workspace = registry(), Workspace()
    if (chosen := known.get(analysis.replace("_", "-"))) is None:
        raise InputError(f"There is no analysis “{analysis}”. There are: {', '.join(known)}.")
    values = _by_field(chosen, options)
    settings, inputs = build(chosen.settings_type, values), build(chosen.inputs_type, values)
    cleanup.tidy(workspace)
    request = Request(chosen, _data(chosen, data, values, workspace), settings, inputs, again)
    with on_cluster(scheduler) if scheduler else nullcontext():
        return Result(run_fit(request, workspace, progress), workspace)


class Changes(NamedTuple):
    """What is new in one speech."""

    tables: dict[str, pd.DataFrame]  # those that the command's --out writes
    findings: list[str]  # sentences that can be quoted alone


def whats_new(data: Corpus | Location | pd.DataFrame, id: str = "", **options: Any) -> Changes:
    """Set the speech `id` against earlier ones. `options` are those of the command `whats-new`."""
    _require_known(options, [option.name for option in options_of(Texts)], "whats_new")
    corpus = data if isinstance(data, Corpus) else read(data)
    texts = build(Texts, options | {"id": id})
    novelty = compare_within(Workspace(), Data(corpus.name, corpus=corpus), texts)
    return Changes(novelty.tables(), list(map(str, novelty.findings())))


def _by_field(analysis: Analysis, options: dict[str, Any]) -> dict[str, Any]:
    """Keywords under their fields' names. An option may also be named as its flag is."""
    declared = [*options_of(analysis.settings_type), *options_of(analysis.inputs_type)]
    fields = {option.flag[2:].replace("-", "_"): option.name for option in declared}
    values = {fields.get(name, name): value for name, value in options.items()}
    reading = [*_CHOICES, "metadata"] if analysis.takes_corpus else []
    _require_known(values, [*fields.values(), *reading], analysis.name)
    return values


def _data(analysis: Analysis, data: Any, values: dict[str, Any], workspace: Workspace) -> Data:
    choices = {name: values[name] for name in _CHOICES if values.get(name) is not None}
    metadata = Path(values["metadata"]).expanduser() if values.get("metadata") else None
    if isinstance(data, Corpus | pd.DataFrame) and not analysis.takes_corpus:
        raise InputError(f"{analysis.name} reads files of its own, not a corpus. Give their path.")
    if isinstance(data, pd.DataFrame):
        return Data(_saved(workspace, read(data, metadata, **choices)))
    if isinstance(data, Corpus):
        return Data(_saved(workspace, data), Choices(**choices), metadata)
    if data is None and analysis.data.required:
        raise InputError(f"Give {analysis.name} its data: {analysis.data.metavar}.")
    return Data(str(Path(data).expanduser()) if data else "", Choices(**choices), metadata)


def _saved(workspace: Workspace, corpus: Corpus) -> str:
    """The reference that opens a corpus as it stands now: a notebook may have changed it."""
    current = dataclasses.replace(corpus, documents=corpus.documents.astype("str").fillna(""))
    builtin = builtins().get(corpus.name)
    if builtin and builtin.credit == corpus.credit:
        if open_corpus(workspace, builtin.name).digest == current.digest:
            return builtin.name
        current = dataclasses.replace(current, name=f"{corpus.name}, changed")
    reference = save_corpus(workspace, current)
    recordings.keep(workspace, current, reference)
    return reference


def _require_known(given: dict[str, Any], known: list[str], taker: str) -> None:
    if unknown := [name for name in given if name not in known]:
        raise InputError(f"{taker} has no option “{unknown[0]}”. It has: {', '.join(known)}.")
