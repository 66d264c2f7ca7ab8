"""The counted phrases of each period's texts, in order and without copies."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from polispeech.analyses.partisanship.model.copies import Copies, CopyFinder
from polispeech.analyses.partisanship.model.counts import ratio
from polispeech.analyses.partisanship.model.procedural import (
    clear_of,
    procedural_stems,
    procedural_tokens,
    stem_phrases,
    without_asides,
)
from polispeech.analyses.partisanship.model.settings import Settings
from polispeech.parallel import stream
from polispeech.progress import Progress
from polispeech.text import Phrases, Tokens, find_phrases, phrase_keys, tokenize
from polispeech.wording import count_of

_BATCH = 3_000_000  # characters; a third of it where memory is short
_SUFFIX = re.compile(r"\(.*\)|,? (?:[JS]r|I{2,3}|IV)\b\.?")


@dataclass(frozen=True)
class Texts:
    """Spoken texts, each with its row of the roster. They may be fetched as they are asked for."""

    texts: Iterable[str]
    row: np.ndarray


class Batch(NamedTuple):
    """What a worker is sent."""

    texts: list[str]
    row: np.ndarray


class Uses(NamedTuple):
    """A batch's phrases in order."""

    key: np.ndarray
    text: np.ndarray  # within the batch
    start: np.ndarray  # characters
    end: np.ndarray
    words: np.ndarray  # by text

    def take(self, which: np.ndarray) -> "Uses":
        return Uses(
            self.key[which], self.text[which], self.start[which], self.end[which], self.words
        )


@dataclass(frozen=True)
class _Preparation:
    """All that decides which phrases a text holds."""

    language: str
    length: int
    procedural: tuple[str, ...]
    surname: np.ndarray  # by row: the key of a word that its own speech is not counted for


class PhraseReader:
    """Reads periods as often as asked. With `hold` it tokenises them once, and keeps the phrases.

    Copies are found in a period's first reading, and left out of every later one.
    """

    def __init__(
        self,
        read: Callable[[int], Texts],
        speakers: Iterable[str],
        language: str,
        settings: Settings,
        hold: bool,
    ) -> None:
        procedural = procedural_stems(settings.procedural, not settings.keep_procedural, language)
        surnames = phrase_keys(stem_phrases(map(_surname, speakers), language))
        self._find = partial(_uses, _Preparation(language, settings.length, procedural, surnames))
        self._read, self._hold = read, hold
        self._held: dict[int, list[tuple[Batch, Uses]]] = {}
        self._copies: dict[int, Copies] = {}

    def __call__(self, period: int, progress: Progress) -> Iterator[tuple[Batch, Uses]]:
        if period not in self._copies:
            return self._first_reading(period, progress)
        if self._hold:
            return iter(self._held[period])
        return _without(self._copies[period], self._tokenise(period, progress))

    @property
    def notes(self) -> list[str]:
        """What was left out as a copy, in the periods read so far."""
        if not (texts := sum(copies.texts for copies in self._copies.values())):
            return []
        return [
            "A passage that several speakers sign counts once, for one of them. Such passages "
            f"were left out of {count_of(texts, 'text')}."
        ]

    def _first_reading(self, period: int, progress: Progress) -> Iterator[tuple[Batch, Uses]]:
        held: deque[tuple[Batch, Uses]] = deque()
        finder = CopyFinder()
        for batch, uses in self._tokenise(period, progress):
            finder.add(uses.key, uses.text, batch.row)
            if self._hold:
                held.append((batch, uses))
            yield batch, uses
        self._copies[period] = finder.find()
        one_by_one = (held.popleft() for _ in range(len(held)))  # so that none is held twice
        self._held[period] = list(_without(self._copies[period], one_by_one))

    def _tokenise(self, period: int, progress: Progress) -> Iterator[tuple[Batch, Uses]]:
        sent: deque[Batch] = deque()

        def send() -> Iterator[Batch]:
            characters = _BATCH if self._hold else _BATCH // 3
            for batch in _batches(self._read(period), characters, progress):
                sent.append(batch)
                yield batch

        for uses in stream(self._find, send()):
            yield sent.popleft(), uses


def phrases_in(texts: Sequence[str], language: str, length: int) -> tuple[Tokens, Phrases]:
    """Every phrase of some spoken texts, procedural or not."""
    tokens = tokenize([without_asides(text) for text in texts], language, join_hyphens=True)
    return tokens, find_phrases(tokens, length)


def _batches(texts: Texts, characters: int, progress: Progress) -> Iterator[Batch]:
    batch, size = [], 0
    for stop, text in enumerate(texts.texts, start=1):
        batch.append(text)
        size += len(text)
        if size >= characters or stop == len(texts.row):
            progress((stop - len(batch)) / len(texts.row), "Counting phrases")
            yield Batch(batch, texts.row[stop - len(batch) : stop])
            batch, size = [], 0


def _uses(preparation: _Preparation, batch: Batch) -> Uses:
    tokens, phrases = phrases_in(batch.texts, preparation.language, preparation.length)
    own_name = tokens.stem_key[tokens.word] == preparation.surname[batch.row][tokens.document]
    phrases = clear_of(phrases, own_name | procedural_tokens(tokens, preparation.procedural))
    return Uses(
        phrases.key,
        tokens.document[phrases.first],
        tokens.start[phrases.first],
        tokens.end[phrases.last],
        np.bincount(tokens.document, minlength=len(batch.row)),
    )


def _without(copies: Copies, found: Iterable[tuple[Batch, Uses]]) -> Iterator[tuple[Batch, Uses]]:
    """A text's words shrink with its phrases."""
    place = 0
    for batch, uses in found:
        copied = copies.cover(place + np.arange(len(uses.key)))
        place += len(copied)
        lost, of = (
            np.bincount(text, minlength=len(batch.row)) for text in (uses.text[copied], uses.text)
        )
        yield batch, uses.take(~copied)._replace(words=np.rint(uses.words * (1 - ratio(lost, of))))


def _surname(speaker: str) -> str:
    """The last name in "Ann Lind Jr." or "Lind, Ann"."""
    return "".join(_SUFFIX.sub("", speaker).split(",")[0].split()[-1:])
