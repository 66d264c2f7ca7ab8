"""A query, and a corpus made ready to answer one without reading its text again."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from polispeech.concordance.folding import CLOSE, OPEN, fold
from polispeech.corpus import Corpus
from polispeech.errors import InputError
from polispeech.text import SKIP

LONGEST_QUERY = 1000  # characters
_BATCH_DOCUMENTS, _BATCH_CHARACTERS = 2000, 1_000_000


@dataclass(frozen=True)
class Query:
    """Words as they were typed. No character has a special meaning."""

    typed: str
    whole_words: bool = True

    @cached_property
    def words(self) -> str:
        """What is looked for. Quotes around it all only say that it is a phrase."""
        words = " ".join(self.typed.split())
        quoted = len(words) > 2 and words[0] in '"“„«' and words[-1] in '"”“»'
        return words[1:-1].strip() if quoted and not set(words[1:-1]) & set('"“”') else words

    @cached_property
    def folded(self) -> str:
        if len(self.words) > LONGEST_QUERY:
            raise InputError(f"That is over {LONGEST_QUERY:,} characters. Search for a phrase.")
        folded = fold(self.words)[0].replace(SKIP, " ").strip()
        if not folded:
            raise InputError("There is nothing to search for. Type a word or a phrase.")
        return folded if self.whole_words else folded.removeprefix(OPEN).removesuffix(CLOSE)

    def spans(self, spoken: str) -> Iterator[tuple[int, int]]:
        """The (start, end) of each hit in one of `Corpus.spoken`. Hits do not overlap."""
        text, offsets = fold(spoken)
        end = 0
        while (start := text.find(self.folded, end)) >= 0:
            end = start + len(self.folded)
            yield int(offsets[start]), int(offsets[end - 1]) + 1


class Index:
    """Each document's own words, folded, in about 1.4 bytes for a character.

    It is built a batch at a time, so that any thread can go on where another was stopped.
    """

    def __init__(self) -> None:
        self._folded: list[bytes] = []
        self._words: list[np.ndarray] = []
        self._lock = threading.Lock()

    @classmethod
    def of(cls, corpus: Corpus) -> "Index":
        """The whole of a corpus."""
        index = cls()
        while index.done < len(corpus):
            index.read_on(corpus)
        return index

    @property
    def done(self) -> int:
        """How many documents it holds."""
        return len(self._folded)

    @property
    def words(self) -> np.ndarray:
        """As `Corpus.words`."""
        return np.concatenate(self._words)

    def read_on(self, corpus: Corpus) -> None:
        """Add the next batch of a corpus."""
        with self._lock:
            ahead = corpus.documents.iloc[self.done : self.done + _BATCH_DOCUMENTS]
            size = int((ahead["text"].str.len().cumsum() < _BATCH_CHARACTERS).sum()) + 1
            some = replace(corpus, documents=ahead[:size].reset_index(drop=True))
            folded = [fold(text)[0].encode() for text in some.spoken]
            self._words.append(some.words)
            self._folded += folded

    def count(self, query: Query) -> np.ndarray:
        """How many of `query.spans` each document has."""
        wanted = query.folded.encode()
        return np.array([text.count(wanted) for text in self._folded], dtype=np.int64)
