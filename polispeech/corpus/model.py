"""The Corpus: one row for each document, with the original text never altered."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from polispeech.corpus.cleaning import mask, skipped_spans
from polispeech.corpus.columns import standardize
from polispeech.corpus.frames import plain_name
from polispeech.errors import InputError
from polispeech.recording.transcript import MACHINE
from polispeech.text.languages import identify_language, language_named
from polispeech.text.spans import Span

#: Where a document's skipped spans were settled when it was read, as "start end start end …".
#: No column of a user's can have this name, because theirs are all in lower case.
SKIPPED = "Skipped"
#: For a recording, where and when each sentence starts, as "offset seconds offset seconds …".
TIMES = "Times"
RECORDING = "Recording"  # its token in the workspace
UNSHOWN = [SKIPPED, TIMES, RECORDING]
_DIGESTED_AT_ONCE = 2_000  # cells


def spans_cell(spans: list[Span]) -> str:
    """Spans as a cell of the column SKIPPED. An empty cell leaves them to be found."""
    return " ".join(f"{start} {end}" for start, end in spans) or "none"


def machine_credit(documents: pd.DataFrame) -> str:
    """What the source line of every figure says of documents that were transcribed here, or ""."""
    if TIMES not in documents:
        return ""
    by_machine = (documents[TIMES] != "") & (documents["delivery"] == MACHINE)
    return MACHINE if by_machine.all() else f"in part a {MACHINE}" if by_machine.any() else ""


def language_of(documents: pd.DataFrame, given: str | None) -> str:
    """The language that the user gave, or else that of the texts."""
    return language_named(given) if given else identify_language(documents["text"].array)


@dataclass(frozen=True, eq=False)
class Corpus:
    """Documents with `id`, `text`, `speaker`, `party`, `date` and any other columns.

    Every cell is a string, "" where unknown. Dates are ISO, to the year, month or day.
    """

    documents: pd.DataFrame
    name: str = "corpus"
    language: str = "english"
    credit: str = ""
    fictional: bool = False
    notes: tuple[str, ...] = ()  # what reading left out or changed

    @classmethod
    def from_frame(
        cls,
        frame: pd.DataFrame,
        name: str = "corpus",
        language: str | None = None,
        credit: str = "",
        fictional: bool = False,
    ) -> "Corpus":
        """A corpus from any table with a text column. The language is identified if not given."""
        documents, notes = standardize(frame, None)
        language = language_of(documents, language)
        return cls(documents, name, language, credit, fictional, tuple(map(str, notes)))

    @classmethod
    def from_text(cls, text: str, speaker: str = "", date: str = "") -> "Corpus":
        """A corpus of one pasted speech."""
        if not text.strip():
            raise InputError("The text is empty. Paste the words of a speech.")
        row = {"id": "pasted", "text": text, "speaker": speaker, "date": date}
        return cls.from_frame(pd.DataFrame([row]), name="pasted speech")

    def __len__(self) -> int:
        return len(self.documents)

    @cached_property
    def digest(self) -> str:
        """A digest of every cell and the language, whatever the order of the columns."""
        digest = hashlib.sha256(self.language.encode())
        for column in sorted(self.documents.columns):
            digest.update(f"{len(column)}:{column}".encode())
            cells = pa.array(self.documents[column], pa.large_string())
            for first in range(0, len(cells), _DIGESTED_AT_ONCE):
                digest.update(_with_lengths(cells[first : first + _DIGESTED_AT_ONCE]))
        return digest.hexdigest()

    @cached_property
    def skipped(self) -> list[list[Span]]:
        """For each document, the spans that are not the speaker's words."""
        texts, speakers = self.documents["text"], self.documents["speaker"].tolist()
        settled = self.documents.get(SKIPPED, [""] * len(self))
        rows = zip(settled, texts, speakers, self.unlabelled, strict=True)
        return [
            _spans(cell) if cell else skipped_spans(text, speaker, unlabelled)
            for cell, text, speaker, unlabelled in rows
        ]

    @cached_property
    def unlabelled(self) -> list[bool]:
        """Which texts are known to hold no speaker's label. Reading files has looked already."""
        return [False] * len(self)

    @cached_property
    def spoken(self) -> list[str]:
        """Each text with its skipped spans overwritten by SKIP, so that offsets still hold."""
        return list(map(mask, self.documents["text"], self.skipped))

    @cached_property
    def words(self) -> np.ndarray:
        """How many words the speaker says in each document."""
        return np.array([len(text.split()) for text in self.spoken], dtype=np.int64)

    def has(self, column: str) -> bool:
        """Whether the column exists and has a value in some row."""
        column = plain_name(column)
        return column in self.documents and bool((self.documents[column] != "").any())

    def column(self, name: str) -> pd.Series:
        """A column by its name in any case."""
        if plain_name(name) not in self.documents:
            known = ", ".join(column for column in self.documents if self.has(column))
            raise InputError(f"{self.name} has no column “{name}”. Its columns are: {known}.")
        return self.documents[plain_name(name)]

    def require_language(self, language: str) -> None:
        """Refuse a corpus that is not in the language that a model was made for."""
        if self.language != language:
            found = self.language.title() if len(self.language) > 3 else "another language"
            raise InputError(
                f"The text of {self.name} is in {found}, and this model reads only "
                f"{language.title()}. Use {language.title()} text, or a model of your own. "
                f"If it is {language.title()}, say so with --language {language}."
            )

    def subset(self, keep: np.ndarray | pd.Series) -> "Corpus":
        """The documents that a boolean mask picks."""
        return replace(self, documents=self.documents[np.asarray(keep)].reset_index(drop=True))


def _with_lengths(cells: pa.Array | pa.ChunkedArray) -> pa.Buffer:
    """The cells end to end in UTF-8, each after its length and a colon, as in "4:Lind1:R"."""
    kind = pa.large_string()
    lengths = pc.utf8_length(cells).cast(kind)
    joined = pc.binary_join_element_wise(lengths, cells, pa.scalar(":", kind))
    joined = joined.combine_chunks() if isinstance(joined, pa.ChunkedArray) else joined
    return joined.buffers()[2][: pc.sum(pc.binary_length(joined)).as_py()]


def _spans(cell: str) -> list[Span]:
    edges = [int(edge) for edge in cell.split() if edge != "none"]
    return list(zip(edges[::2], edges[1::2], strict=True))
