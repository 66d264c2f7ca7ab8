"""The passage in which each occurrence of a term is judged: its sentence, tidied."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import pandas as pd

from polispeech.markers.finder import APOSTROPHES
from polispeech.text import sentence_spans

Span = tuple[int, int]

LONGEST_SENTENCE = 500  # characters; a longer one is cut into overlapping windows
MARGIN = 150  # characters that a window keeps on each side of its terms

_PLAIN = str.maketrans(dict.fromkeys(APOSTROPHES, "'") | dict.fromkeys("\u201c\u201d", '"'))


class Passage(NamedTuple):
    """A stretch of text and the terms in it."""

    text: str
    spans: tuple[Span, ...]


def passages(occurrences: pd.DataFrame) -> Iterator[Passage]:
    """Passages whose spans, read in order, are the rows of `text`, `start` and `end`.

    Neighbouring rows that lie in one sentence, in order, share a passage.
    """
    rows = zip(occurrences["text"], occurrences["start"], occurrences["end"], strict=True)
    for text, found in groupby(rows, key=lambda row: row[0]):
        sentences = sentence_spans(text)
        starts = [start for start, _ in sentences]
        spans: list[Span] = []
        bounds = (0, 0)
        for _, start, end in found:
            first, last = (sentences[bisect_right(starts, at) - 1] for at in (start, end - 1))
            own = (first[0], last[1])
            if spans and not (own == bounds and _fits(spans, start, end)):
                yield _passage(text, bounds, spans)
                spans = []
            bounds = own
            spans.append((start, end))
        yield _passage(text, bounds, spans)


def _fits(spans: Sequence[Span], start: int, end: int) -> bool:
    return start >= spans[-1][1] and end - spans[0][0] <= LONGEST_SENTENCE


def _passage(text: str, sentence: Span, spans: Sequence[Span]) -> Passage:
    low, high = sentence
    if high - low > LONGEST_SENTENCE:
        first, last = spans[0][0], spans[-1][1]
        if first - MARGIN > low:
            low = text.find(" ", first - MARGIN, first) + 1 or first - MARGIN
        if last + MARGIN < high:
            high = max(text.rfind(" ", last, last + MARGIN), last)

    # The encoder reads case and spacing, which say nothing here when they are only layout.
    shouted = text[low:high].isupper()
    built, moved, at = "", [], low
    for start, end in spans:
        built += _tidy(text[at:start], shouted)
        term = _tidy(text[start:end], text[start:end].isupper())
        moved.append((len(built), len(built) + len(term)))
        built, at = built + term, end
    built += _tidy(text[at:high], shouted)
    return Passage(built[0].upper()[0] + built[1:], tuple(moved))


def _tidy(piece: str, lower: bool) -> str:
    piece = re.sub(r"\s+", " ", piece.translate(_PLAIN))
    return re.sub(r"\bi\b", "I", piece.lower()) if lower else piece
