"""What a partisanship request is about: a corpus, count tables or Stanford's files."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from polispeech.analyses.declaration import Request
from polispeech.analyses.partisanship import model as partisanship
from polispeech.analyses.partisanship.model import Dataset, Settings
from polispeech.analyses.partisanship.model.count_tables import COUNT_COLUMNS
from polispeech.analyses.partisanship.readers.large import LARGEST_IN_MEMORY, count_in_batches
from polispeech.analyses.partisanship.readers.stanford import CREDIT, count_record
from polispeech.analyses.partisanship.readers.stanford_files import Record
from polispeech.analyses.partisanship.readers.stanford_members import years_of
from polispeech.analyses.partisanship.readers.stanford_search import remember
from polispeech.corpus import Corpus
from polispeech.corpus.batches import unpacked_size
from polispeech.corpus.builtin import builtins, congress
from polispeech.corpus.limits import LimitExceeded
from polispeech.corpus.tables import parse_table, read_bytes, read_table
from polispeech.errors import InputError
from polispeech.options import option, path_option
from polispeech.paths import SAMPLES
from polispeech.progress import Progress
from polispeech.store import Workspace
from polispeech.store.data import open_data
from polispeech.store.fits import Source
from polispeech.store.folder import digest_of
from polispeech.text.languages import language_named
from polispeech.text.spelling import one_spelling


@dataclass(frozen=True)
class Inputs:
    counts: Path | None = path_option(
        "a table of speaker, phrase, count and perhaps period, in place of CORPUS"
    )
    speakers: Path | None = path_option(
        "with --counts: a table of speaker, party and any covariates"
    )
    topic_table: Path | None = path_option(
        "a table of topic and keyword, in place of the built-in topics"
    )
    topic_document: Path | None = path_option("a text file whose phrases count as one topic")
    congresses: str | None = option(
        None, "", "with Stanford's files: the Congresses to count, as in 97-114 (default: all)"
    )
    in_batches: bool | None = option(
        None,
        "",
        "read a CSV, JSON Lines or Parquet file without holding its text, and so show no "
        f"sentences (default: over {LARGEST_IN_MEMORY // 2**20} MiB)",
    )


class Countable(NamedTuple):
    """What is to be fitted, and how to count it."""

    source: Source
    counter: Callable[[Progress], Dataset]
    notes: Sequence[str] = ()
    fetchable: Corpus | None = None  # the text, if a reader of the fit can fetch parts of it


def open_counts(
    request: Request[Settings, Inputs], workspace: Workspace, progress: Progress
) -> Countable:
    """Identify a request's data. Counting it is left for later."""
    data, settings, inputs = request.data, request.settings, request.inputs
    if inputs.counts or inputs.speakers:
        if data.name or not (inputs.counts and inputs.speakers):
            raise InputError("Give --counts and --speakers together, and no corpus with them.")
        language = language_named(data.choices.language or "english")
        return _count_tables(inputs.counts, inputs.speakers, settings, language)
    if not data.name and data.corpus is None:
        raise InputError("Name a corpus, or give --counts FILE and --speakers FILE.")
    if data.name == congress.COUNTED:
        return _built_in_counts(settings)
    path, on_disk = Path(data.name), data.corpus is None and not workspace.visitor
    if on_disk and (record := Record.find(path)):
        return _stanford(record.only(inputs.congresses), path, settings, workspace)
    if inputs.congresses:
        raise InputError("--congresses is for Stanford's files. Name their archive or folder.")
    size = unpacked_size(path) if on_disk else 0
    if inputs.in_batches and not size:
        raise InputError(
            "--in-batches reads one CSV, JSON Lines or Parquet file. Name such a file."
        )
    if not (inputs.in_batches or (inputs.in_batches is None and size > LARGEST_IN_MEMORY)):
        try:
            corpus, source = open_data(workspace, data)
        except LimitExceeded:
            if not size or inputs.in_batches is False:
                raise
        else:
            count = partial(partisanship.count_corpus, corpus, settings)
            builtin = builtins().get(source.reference)
            fetchable = corpus if builtin and builtin.recipe else None
            return Countable(source, count, corpus.notes, fetchable)
    note = f"Reading {path.name} in batches, so the fit will have no sentences."
    return Countable(*count_in_batches(data, settings, progress), [note])


def _stanford(record: Record, path: Path, settings: Settings, workspace: Workspace) -> Countable:
    source = _source(path, record.digest(), CREDIT)
    if not source.fictional:
        first, last = years_of(record.congresses[0])[:4], years_of(record.congresses[-1])[-4:]
        source = replace(source, name=f"Congressional Record, {first} to {last}", until=last)
    remember(workspace, source.digest, path)
    return Countable(source, partial(count_record, record, settings))


def _built_in_counts(settings: Settings) -> Countable:
    builtin = builtins()[congress.COUNTED]
    if not (counts := builtin.locate()):
        raise InputError(f"Set POLISPEECH_DATA to a folder that holds {congress.COUNTED}.")
    tables = _count_tables(counts, counts.with_name(congress.COUNTED_SPEAKERS), settings)

    def with_warning(progress: Progress) -> Dataset:
        data = tables.counter(progress)
        return replace(data, notes=(*data.notes, builtin.description))

    source = Source(builtin.title, tables.source.digest, congress.COUNTED, builtin.credit)
    return Countable(source, with_warning)


def _count_tables(
    counts: Path, speakers: Path, settings: Settings, language: str = "english"
) -> Countable:
    contents = [read_bytes(counts), read_bytes(speakers)]
    digest = digest_of([language, *(hashlib.sha256(content).hexdigest() for content in contents)])

    def count(progress: Progress) -> Dataset:
        progress(0.0, "Reading the counts")
        return partisanship.from_count_tables(
            parse_table(contents[0], counts.name, COUNT_COLUMNS),
            parse_table(contents[1], speakers.name, ("speaker", settings.party)),
            settings,
            language,
        )

    return Countable(_source(counts, digest), count)


def _source(path: Path, digest: str, credit: str = "") -> Source:
    fictional = path.resolve().is_relative_to(SAMPLES.resolve())
    return Source(
        path.resolve().stem, digest, credit="" if fictional else credit, fictional=fictional
    )


def read_topic_table(path: Path) -> dict[str, list[str]]:
    """Each topic's keywords."""
    table = read_table(path, ("topic", "keyword"))
    if not {"topic", "keyword"} <= set(table) or table.empty:
        raise InputError(
            f"{path.name} needs the columns topic and keyword, and a row for each keyword."
        )
    topic, keyword = table["topic"].str.strip(), table["keyword"].str.strip()
    if (blank := (topic == "") | (keyword == "")).any():
        raise InputError(f"Row {blank.idxmax()} of {path.name} needs both a topic and a keyword.")
    return {
        str(name): list(words) for name, words in keyword.groupby(one_spelling(topic), sort=False)
    }
