"""Passages that several speakers sign, which are one piece of evidence and so count once.

Texts are compared by their shingles (Broder 1997): hashes of a few phrases in a row. A passage is
a copy if its shingles are in another speaker's text in the same order. Which signer keeps it is
decided by a hash, and not by the order of the file, which is often the order of the parties.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from polispeech.analyses.partisanship.model.procedural import among

SHORTEST = 25  # phrases, or about 65 words; anything shorter may be a stock line
_SHINGLE = 4  # phrases
_LONGEST_GAP = 25  # phrases that a signer may have changed within a passage
_FEWEST_SHINGLES = 7  # in a passage; half of all shingles are kept
_NEARLY_ALL = 0.7  # a text with this share copied is a copy from end to end
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_SHARD_BITS = 5
_TEXTS_AT_A_TIME = 500
#: A shingle. Places count the phrases of one period's texts, laid end to end.
_RECORD = np.dtype([("hash", np.uint64), ("place", np.uint32)])


class Copies(NamedTuple):
    """The stretches of places to leave out. Starts and stops are each sorted."""

    start: np.ndarray
    stop: np.ndarray
    texts: int  # that hold one

    def cover(self, places: np.ndarray) -> np.ndarray:
        """Which places lie in a copy."""
        begun, ended = (np.searchsorted(ends, places, "right") for ends in (self.start, self.stop))
        return np.asarray(begun > ended)


class CopyFinder:
    """Gathers one period's shingles, in shards by hash so that comparing them takes little room."""

    def __init__(self) -> None:
        self._shards = [bytearray() for _ in range(2**_SHARD_BITS)]  # of _RECORD
        self._bounds = [0]  # the place at which each text starts, and the end
        self._rows: list[int] = []

    def add(self, keys: np.ndarray, text: np.ndarray, row: np.ndarray) -> None:
        """Take the next texts' phrases in order, each with its `text`. `row` has their speakers."""
        count = max(len(keys) - _SHINGLE + 1, 0)
        hashes = np.zeros(count, np.uint64)
        for step in range(_SHINGLE):
            hashes = (hashes ^ keys[step : step + count]) * _MIXER
        within = text[:count] == text[_SHINGLE - 1 :]
        # A hash whose top bit is set falls in no shard, which drops half of the shingles.
        number = (hashes >> np.uint64(63 - _SHARD_BITS)).astype(np.uint8)
        for wanted, shard in enumerate(self._shards):
            place = np.flatnonzero(within & (number == wanted))
            shard += np.rec.fromarrays([hashes[place], self._bounds[-1] + place], _RECORD).tobytes()
        self._bounds += (self._bounds[-1] + np.bincount(text, minlength=len(row)).cumsum()).tolist()
        self._rows += row.tolist()

    def find(self) -> Copies:
        """The copies among all that was added, which this uses up."""
        bounds, row = np.array(self._bounds), np.array(self._rows, np.int64)
        lot = pd.util.hash_array((np.diff(bounds) << 32) + row)  # the lowest keeps a passage
        shards = (np.frombuffer(self._shards.pop(), _RECORD) for _ in range(len(self._shards)))
        matches = [np.sort(_matches(shard, bounds, row, lot)) for shard in shards]
        edges = bounds[::_TEXTS_AT_A_TIME] << 32
        pieces = [np.split(some, np.searchsorted(some, edges)) for some in matches]
        parts = (np.sort(np.concatenate(part)) for part in zip(*pieces, strict=True))
        start, last = np.hstack([_passages(part, bounds) for part in parts])
        text = _text_at(start, bounds)
        first, end = bounds[text], bounds[text + 1]
        # The shingles at a passage's two ends may be among those that were not kept.
        start, stop = np.maximum(start - 2, first), np.minimum(last + _SHINGLE + 2, end)
        whole = np.bincount(text, stop - start, len(row))[text] >= _NEARLY_ALL * (end - first)
        start, stop = np.where(whole, first, start), np.where(whole, end, stop)
        return Copies(np.sort(start), np.sort(stop), len(np.unique(text)))


def _matches(shard: np.ndarray, bounds: np.ndarray, row: np.ndarray, lot: np.ndarray) -> np.ndarray:
    """Each text's first use of a shingle whose original is another speaker's.

    A match is one number: its place in the upper 32 bits, and the original's in the lower.
    """
    ordered = np.sort(shard["hash"])
    shard = shard[among(shard["hash"], ordered[1:][ordered[1:] == ordered[:-1]])]
    text = _text_at(shard["place"], bounds)
    order = np.lexsort((lot[text], shard["hash"]))
    text, place = text[order], shard["place"][order].astype(np.int64)
    opens = _changes(shard["hash"][order])
    original = np.flatnonzero(opens)[opens.cumsum() - 1]
    copied = _changes(text) & (row[text] != row[text[original]])
    return np.asarray(place[copied] << 32 | place[original[copied]])


def _passages(matches: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    """The first and last places of each long run of some whole texts' `_matches`, as two rows."""
    place, original = np.divmod(matches, 2**32)
    texts = _text_at(place, bounds) * len(bounds) + _text_at(original, bounds)
    order = np.argsort(texts, kind="stable")
    place, step = place[order], np.diff(original[order], prepend=0)
    opens = _changes(texts[order]) | (np.diff(place, prepend=0) > _LONGEST_GAP)
    first = np.flatnonzero(opens | (step < 1) | (step > _LONGEST_GAP))
    size = np.diff(first, append=len(place))
    start, last = place[first], place[first + size - 1]
    return np.array([start, last])[
        :, (size >= _FEWEST_SHINGLES) & (last + _SHINGLE - start >= SHORTEST)
    ]


def _text_at(places: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    return np.searchsorted(bounds, places, "right") - 1


def _changes(values: np.ndarray) -> np.ndarray:
    """Which values differ from the one before. The first does."""
    return np.append(True, values[1:] != values[:-1])[: len(values)]
