"""Is a justice's turn a challenge to the advocate? A logistic model of its words and the reply's.

The classes are those of `data/codebook.md`. The model never sees who spoke, to whom, or any vote.
"""

import collections
import itertools
import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse, special

from polispeech.analyses.court.model.hearings import NOTE

CHALLENGES, HELPS, NEUTRAL, HOUSEKEEPING = LABELS = (
    "challenges",
    "helps",
    "neutral",
    "housekeeping",
)
_PENALTY = 2.5  # scikit-learn's C, chosen by cross-validation
_FEWEST_USES = 3
_SHAPE_SCALE = 0.4  # of the counts and flags, beside word weights of unit length
_REPLY_WORDS = 6
_NAME = re.compile(r"\b(?:(?:Chief )?Justice|Mrs?\.|Ms\.|Miss|General) [A-Z][\w'-]+")
_TOKEN = re.compile(r"[a-z]+(?:'[a-z]+)?|\?")
_NEGATION = re.compile(r"n't\b|\b(?:not|no|never|nothing)\b")
_COURTESIES = re.compile(
    r"thank you|\b(?:someone|counsel|sorry|excuse me|go ahead|please|anything further|rebuttal"
    r"|the case is submitted|hear argument|minutes|remaining|good morning)\b"
)
_SHAPES = (
    *("length", "length to 12", "length to 33", "question", "negations", "buts", "courtesies"),
    *("interrupts", "broken off", "no reply", "length of reply", "length before"),
)


@dataclass(frozen=True)
class Classifier:
    """`weights` is indexed by feature, with its `idf` and a column for each of LABELS."""

    weights: pd.DataFrame

    def probabilities(self, turns: pd.DataFrame) -> pd.DataFrame:
        """A column for each of LABELS, from `text`, `before`, `reply` and `interrupts`."""
        design = _design(turns, self.weights["idf"].dropna())
        scores = design @ self.weights[list(LABELS)].to_numpy()
        return pd.DataFrame(special.softmax(scores, axis=1), turns.index, list(LABELS))


def train(turns: pd.DataFrame, labels: pd.Series) -> Classifier:
    """Fit to turns whose labels include all of LABELS."""
    from sklearn.linear_model import LogisticRegression

    uses = collections.Counter(
        phrase
        for text, reply in zip(turns["text"], turns["reply"], strict=True)
        for phrase in set(_phrases(_tokens(text), reply))
    )
    counts = pd.Series(uses).loc[lambda counts: counts >= _FEWEST_USES].sort_index()
    idf = np.log((1 + len(turns)) / (1 + counts)) + 1
    design = _design(turns, idf)
    model = LogisticRegression(C=_PENALTY, max_iter=1000).fit(design[:, :-1], labels)
    names = [*idf.index, *(f"({shape})" for shape in _SHAPES), "(intercept)"]
    weights = pd.DataFrame(np.vstack([model.coef_.T, model.intercept_]), names, model.classes_)
    return Classifier(weights[list(LABELS)].assign(idf=idf).rename_axis("feature"))


def count_words(texts: pd.Series) -> pd.Series:
    """How many words were spoken, without the transcriber's notes."""
    counts = [sum(word != "?" for word in _TOKEN.findall(_plain(text))) for text in texts]
    return pd.Series(counts, texts.index, dtype=int)


def _plain(text: str) -> str:
    return NOTE.sub(" ", text.replace("’", "'").lower())


def _tokens(text: str) -> list[str]:
    """Words and question marks, with names masked and stammers said once."""
    found = _TOKEN.findall(_plain(_NAME.sub("someone", text)))
    return [token for token, _ in itertools.groupby(found)]


def _phrases(words: list[str], reply: str) -> list[str]:
    """Words, pairs, how the turn opens (^) and closes ($), and how the reply (>) opens."""
    answer = _tokens(reply[:120])[:_REPLY_WORDS]
    return [
        *words,
        *map(" ".join, itertools.pairwise(words)),
        *("^" + " ".join(words[:count]) for count in (1, 2)),
        *("$" + " ".join(words[-count:]) for count in (1, 2)),
        *(">" + word for word in answer),
        *(">^" + " ".join(answer[:count]) for count in (1, 2)),
    ]


def _shape(words: list[str], text: str, before: str, reply: str, interrupts: bool) -> list[float]:
    """The values of _SHAPES."""
    spoken, length = " ".join(words), np.log1p(len(words))
    courtesies = len(" ".join(_COURTESIES.findall(spoken)).split())
    return [
        *(length / 2, min(length, 2.5), min(length, 3.5), "?" in words),
        *(np.log1p(len(_NEGATION.findall(spoken))), np.log1p(words.count("but"))),
        8 * courtesies / max(len(words) - words.count("?"), 1),
        *(interrupts, text.endswith(("-", "–", "—")), not reply),
        *(np.log1p(len(reply) / 6) / 3, np.log1p(len(before) / 6) / 3),
    ]


def _design(turns: pd.DataFrame, idf: pd.Series) -> sparse.csr_array:
    """Sublinear TF-IDF of unit length, then the turn's shape, then a column of ones."""
    column = {phrase: at for at, phrase in enumerate(idf.index)}
    places: list[int] = []
    ends, shapes = [0], []
    fields = (turns[name].tolist() for name in ("text", "before", "reply", "interrupts"))
    for text, before, reply, interrupts in zip(*fields, strict=True):
        words = _tokens(text)
        places += [column[phrase] for phrase in _phrases(words, reply) if phrase in column]
        ends.append(len(places))
        shapes.append(_shape(words, text, before, reply, interrupts))
    uses = sparse.csr_array((np.ones(len(places)), places, ends), (len(turns), len(idf)))
    uses.sum_duplicates()
    uses.data = (1 + np.log(uses.data)) * idf.to_numpy()[uses.indices]
    lengths = np.sqrt(uses.power(2).sum(axis=1))
    uses.data /= np.repeat(lengths, np.diff(uses.indptr))
    shape = _SHAPE_SCALE * np.array(shapes, float).reshape(len(turns), len(_SHAPES))
    return sparse.hstack([uses, shape, np.ones((len(turns), 1))], format="csr")
