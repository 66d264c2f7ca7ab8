"""A corpus too large for memory: its columns are held, and its texts wait in a temporary file.

Each long cell is swapped for a digest, and the slim table is then imported like any other, so
spellings, dates and duplicates are settled over the whole file, by the same code.
"""

import hashlib
import json
import sqlite3
import weakref
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from polispeech.corpus.batches import LIMITS, read_shortened
from polispeech.corpus.choices import Choices, assign_roles, without_missing
from polispeech.corpus.cleaning import mask, skipped_spans, unspoken_spans
from polispeech.corpus.columns import (
    HEADER_NAMES,
    LONGEST_TEXT,
    only_long_column,
    recognise,
    text_column,
    with_roles,
)
from polispeech.corpus.formats import Table
from polispeech.corpus.frames import plain_name
from polispeech.corpus.model import SKIPPED, Corpus
from polispeech.corpus.read import import_sources
from polispeech.corpus.sources import Sources, files_at, read_sources
from polispeech.corpus.transcripts import read_transcript
from polispeech.errors import InputError
from polispeech.progress import Progress, silent
from polispeech.text.languages import identify_language
from polispeech.text.spans import Span

_LONGEST_HELD = 100  # characters in a cell
_MOST_IN_TRANSCRIPTS = 256 * 2**20  # characters
_MARK = "#"


class Spool:
    """Long cells by their digests, in a database that vanishes with the process."""

    def __init__(self) -> None:
        self.lengths: Counter[str] = Counter()  # of all that each column held
        self._database = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, self._database.close)
        self._database.executescript(
            "PRAGMA journal_mode = OFF;"
            "CREATE TABLE texts (digest TEXT PRIMARY KEY, text TEXT);"
            "CREATE TABLE skipped (document INTEGER PRIMARY KEY, spans TEXT);"
        )

    def shorten(self, column: str, cells: list[str]) -> list[str]:
        """The cells, with digests in place of the long ones."""
        self.lengths[plain_name(column)] += sum(map(len, cells))
        with _disk_errors():
            return [self._put(cell) if len(cell) > _LONGEST_HELD else cell for cell in cells]

    def text(self, cell: str) -> str:
        """What a cell held."""
        query = "SELECT text FROM texts WHERE digest = ?"
        found = self._database.execute(query, [cell]).fetchone() if cell[:1] == _MARK else None
        return found[0] if found else cell

    def skipped(self, document: int, text: str, speaker: str) -> list[Span]:
        """The spans that an import would skip, found once however often the document is read."""
        query = "SELECT spans FROM skipped WHERE document = ?"
        if found := self._database.execute(query, [document]).fetchone():
            return [(start, end) for start, end in json.loads(found[0])]
        spans = skipped_spans(text, speaker)
        with _disk_errors():
            row = [document, json.dumps(spans)]
            self._database.execute("INSERT INTO skipped VALUES (?, ?)", row)
        return spans

    def _put(self, cell: str) -> str:
        if len(cell) > LONGEST_TEXT:
            raise InputError(
                f"A text is over {LONGEST_TEXT:,} characters. Put each speech in a row."
            )
        if len(bare := cell.strip()) <= _LONGEST_HELD:  # padded, as a database's export may be
            return bare
        digest = _MARK + hashlib.sha256(cell.encode()).hexdigest()[:32]
        self._database.execute("INSERT OR IGNORE INTO texts VALUES (?, ?)", [digest, cell])
        return digest


@dataclass(frozen=True, eq=False)
class LargeCorpus:
    """`outline` is the corpus with digests for its long cells: all but its text is true."""

    outline: Corpus
    spool: Spool
    everything: bool = False  # is the speaker's, other voices and quotations too

    def spoken(self, document: int) -> str:
        """What `Corpus.spoken` holds for one document."""
        cell, speaker, settled = (column[document] for column in self._columns)
        if settled:  # a transcript, whose words are in the outline
            return Corpus(self.outline.documents.iloc[[document]]).spoken[0]
        text = self.spool.text(cell)
        if self.everything:
            return mask(text, unspoken_spans(text))
        return mask(text, self.spool.skipped(document, text, speaker))

    @cached_property
    def _columns(self) -> list[Any]:
        documents = self.outline.documents
        settled = documents[SKIPPED].array if SKIPPED in documents else [""] * len(documents)
        return [documents["text"].array, documents["speaker"].array, settled]


def read_large_corpus(
    path: Path, choices: Choices, metadata: Path | None = None, progress: Progress = silent
) -> LargeCorpus:
    """Like `read_corpus`, for one CSV, JSON Lines or Parquet file of any size."""
    spool, everything = Spool(), choices.turns == "none"
    choices = replace(choices, turns="whole") if everything else choices
    expect = {*HEADER_NAMES, *choices.columns.values()}
    frame = read_shortened(path, expect, spool.shorten, progress, choices.encoding)
    if "text" not in choices.columns and "text" not in recognise(frame.columns):
        if len(frame) and (column := only_long_column(frame[:1000].map(spool.text), path.name)):
            choices = replace(choices, columns={**choices.columns, "text": column})
    elif "text" not in choices.columns:
        # The longest of the candidates, by what they held and not by their digests.
        column = text_column(frame.columns, spool.lengths.__getitem__)
        choices = replace(choices, columns={**choices.columns, "text": column})
    # Speakers and ids are matched by their spelling, however long they are.
    roles = recognise(frame.columns) | {r: plain_name(c) for r, c in choices.columns.items()}
    for column in set(roles.values()).intersection(frame) - {roles.get("text")}:
        frame[column] = frame[column].map(spool.text)
    if (column := plain_name(choices.columns.get("text", ""))) in frame:
        frame[column] = _with_transcripts(frame, spool, choices, path.name)

    sources = Sources(path.stem, LIMITS, [Table(path.name, frame)])
    if metadata:
        sources.metadata.extend(read_sources(files_at(metadata), encoding=choices.encoding).tables)
    outline = import_sources(sources, replace(choices, language=choices.language or "en")).corpus
    if not choices.language:
        texts = _Texts(outline.documents["text"].array, spool)
        outline = replace(outline, language=identify_language(texts))
    return LargeCorpus(outline, spool, everything)


def _with_transcripts(frame: pd.DataFrame, spool: Spool, choices: Choices, name: str) -> pd.Series:
    """The text column, with the words put back in the rows that are to be split into turns."""
    rows = without_missing(with_roles(assign_roles(frame, choices.columns)), choices.missing)
    sure, found, size = choices.turns != "auto", {}, 0
    looked_at = ((rows["speaker"].str.strip() == "") | sure) & (choices.turns != "whole")
    for row, cell in rows["text"][looked_at].items():
        if read_transcript(text := spool.text(cell), (), choices.headings, sure).turns:
            found[row] = text
            if (size := size + len(text)) > _MOST_IN_TRANSCRIPTS:
                raise InputError(
                    f"{name} has too many transcripts to split into turns (row {row} is one). "
                    "Give each speaker's words a row, with their name in a speaker column."
                )
    texts = rows["text"].copy()
    texts.loc[list(found)] = list(found.values())
    return texts


@dataclass(frozen=True)
class _Texts(Sequence):
    """A column's texts, fetched only when they are asked for."""

    cells: Any
    spool: Spool

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return _Texts(self.cells[at], self.spool)
        return self.spool.text(self.cells[at])


@contextmanager
def _disk_errors() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise InputError(
            f"Cannot keep a temporary copy of the text ({error}). It needs about as much disk as "
            "the text. Free some, or set TMPDIR to a folder that has room."
        ) from error
