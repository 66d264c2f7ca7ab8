"""Pleasant and unpleasant words, after Black, Treul, Johnson and Goldman (2011).

The lexicon is VADER's (C. J. Hutto and Eric Gilbert, 2014), whose raters scored each word from
-4 to 4. It stands in for the Dictionary of Affect in Language, which is not free.
"""

import functools
import itertools
import re
from importlib import resources

import pandas as pd

from polispeech.analyses.court.model.hearings import NOTE
from polispeech.parallel import spread

PLEASANT, UNPLEASANT = "pleasant", "unpleasant"
STRENGTH = 1.5  # milder words, such as "well" and "no", do not count
#: Names, courtesies and terms of art, which the lexicon rates by their everyday sense.
_FORMULAS = re.compile(
    r"""\b(?: justices? | (?:your|his|her)\s+honors? | please\s+the\s+court | thank(?:s|\s+you)
    | good\s+(?:morning|afternoon|faith|cause) | bad\s+faith | faith\s+and\s+credit | supreme
    | united | (?:your|my|his|her)\s+(?:good\s+)?friends? | friends?\s+of\s+the\s+court
    | (?:with|in)\s+(?:\w+\s+){0,2}respects? | kinds?\s+of | argu(?:e[sd]?|ing|ments?)
    | part(?:y|ies) | merits | relief | grant(?:s|ed|ing)? | damages | interests? | easements?
    | determinations? | security | like | pretty | yes | certainly | clearly
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_KINDS = (PLEASANT, UNPLEASANT)
_BATCH = 5000  # texts
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")


def affect_spans(text: str) -> list[tuple[int, int, str]]:
    """The start, end and kind of each pleasant or unpleasant word."""
    lexicon = _lexicon()
    plain = _FORMULAS.sub(_blank, NOTE.sub(_blank, text))
    found = ((word, lexicon.get(word[0].lower())) for word in _WORD.finditer(plain))
    return [(*word.span(), kind) for word, kind in found if kind]


def count_affect(texts: pd.Series) -> pd.DataFrame:
    """For each text: its number of `words`, how many are of each kind, and which those are."""
    batches = (texts.iloc[at : at + _BATCH].tolist() for at in range(0, len(texts), _BATCH))
    rows = list(itertools.chain.from_iterable(spread(_count, batches)))
    columns = ["words", *_KINDS, *(f"{kind}_words" for kind in _KINDS)]
    return pd.DataFrame(rows, texts.index, columns)


def _count(texts: list[str]) -> list[tuple]:
    rows = []
    for text in texts:
        spans = affect_spans(text)
        found = [[text[a:b].lower() for a, b, its in spans if its == kind] for kind in _KINDS]
        words = len(_WORD.findall(NOTE.sub(" ", text)))
        rows.append((words, *map(len, found), *map(" ".join, found)))
    return rows


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


@functools.cache
def _lexicon() -> dict[str, str]:
    text = (resources.files("vaderSentiment") / "vader_lexicon.txt").read_text("utf-8")
    rated = (line.split("\t")[:2] for line in text.splitlines() if line)
    return {
        word: PLEASANT if float(rating) > 0 else UNPLEASANT
        for word, rating in rated
        if abs(float(rating)) >= STRENGTH
    }
