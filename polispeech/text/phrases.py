"""Runs of stemmed words, with stop words dropped, that stay inside one sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from polispeech.text.tokens import Tokens, stem_keys

_MIXER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Phrases:
    """Occurrences of phrases, in the order of the text."""

    key: np.ndarray  # a hash of the stems, the same in every corpus
    first: np.ndarray  # the index of the first token
    last: np.ndarray  # the index of the last token

    def take(self, which: np.ndarray) -> "Phrases":
        """The occurrences that a mask or an array of indexes picks."""
        return Phrases(self.key[which], self.first[which], self.last[which])


def find_phrases(tokens: Tokens, length: int, barred: np.ndarray | None = None) -> Phrases:
    """Every run of `length` words that are not stop words.

    No phrase holds a number, or a distinct word that the mask `barred` marks.
    """
    kept = np.flatnonzero(~tokens.stop[tokens.word])
    count = max(0, len(kept) - length + 1)
    word = tokens.word[kept]
    unusable = (tokens.number if barred is None else tokens.number | barred)[word]
    first, last = kept[:count], kept[length - 1 :]
    usable = tokens.sentence[first] == tokens.sentence[last]
    for place in range(length):
        usable &= ~unusable[place : place + count]
    stems = tokens.stem_key[word]
    key = _combine([stems[place : place + count] for place in range(length)])
    return Phrases(key, first, last).take(usable)


def phrase_keys(phrases: Sequence[str]) -> np.ndarray:
    """The keys of phrases that are already stemmed, such as "illeg immigr"."""
    split = [phrase.split() for phrase in phrases]
    lengths = np.array([len(stems) for stems in split], dtype=np.int64)
    keys = np.zeros(len(split), dtype=np.uint64)
    for length in np.unique(lengths[lengths > 0]):
        rows = np.flatnonzero(lengths == length)
        stems = stem_keys([stem for row in rows for stem in split[row]])
        keys[rows] = _combine(list(stems.reshape(-1, length).T))
    return keys


def name_phrases(texts: Sequence[str], tokens: Tokens, phrases: Phrases) -> pd.DataFrame:
    """One row for each distinct phrase: `key`, `stems`, `written` and `count`.

    `written` is its commonest form, in lower case, and `count` how often that form occurs.
    """
    form = np.zeros(len(phrases.key), dtype=np.uint64)
    for step in range(int((phrases.last - phrases.first).max(initial=0)) + 1):
        inside = phrases.first + step <= phrases.last
        word = tokens.word[phrases.first[inside] + step].astype(np.uint64)
        form[inside] = (form[inside] + word + np.uint64(1)) * _MIXER
    _, example, count = np.unique(form, return_index=True, return_counts=True)
    forms = pd.DataFrame({"key": phrases.key[example], "example": example, "count": count})
    forms = forms.sort_values(["key", "count", "example"], ascending=[True, False, True])
    forms = forms.drop_duplicates("key", ignore_index=True)

    stems, written = [], []
    chosen = phrases.take(forms.pop("example").to_numpy())
    for first, last in zip(chosen.first.tolist(), chosen.last.tolist(), strict=True):
        words = tokens.word[first : last + 1].tolist()
        stems.append(" ".join(tokens.stems[word] for word in words if not tokens.stop[word]))
        text = texts[tokens.document[first]][tokens.start[first] : tokens.end[last]]
        written.append(" ".join(text.lower().split()))
    return forms.assign(stems=stems, written=written)[["key", "stems", "written", "count"]]


def _combine(columns: list[np.ndarray]) -> np.ndarray:
    key = columns[0]
    for column in columns[1:]:
        key = (key ^ (key >> np.uint64(31))) * _MIXER + column
    return key
