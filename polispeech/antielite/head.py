"""The shipped classifier's head: logistic regression on a paragraph's vector and its words."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
import Stemmer

from polispeech.antielite.metrics import calibrated, platt
from polispeech.antielite.splits import folds
from polispeech.parallel import spread

ENCODER = "e5-small"
_INVERSE_PENALTY = 8.0
_CLOSE_CALL_DOUBT = 0.3  # a close call counts this much towards the other class
_FEWEST_PARAGRAPHS = 3  # that hold a term
_BATCH = 2000  # paragraphs whose terms are in memory at once
_WORD = re.compile(r"[a-z]{2,}")
_APOSTROPHE = re.compile("['’]")
#: Left out of the word features, so that they cannot learn who is being attacked.
_NAMES = re.compile(
    r"\b(?:hillary|clinton|obama|barack|trump|donald|mccain|john|romney|bush|george|bernie|sanders"
    r"|cruz|biden|republican|democrat|democratic)s?\b"
)


@dataclass(frozen=True)
class Head:
    """The score is `weights` . vector + the terms' weights . TF-IDF + `intercept`."""

    weights: np.ndarray
    terms: pd.DataFrame  # `term`, `idf`, `weight`
    intercept: float
    calibration: tuple[float, float] = (1.0, 0.0)

    def scores(self, texts: list[str], vectors: np.ndarray) -> np.ndarray:
        """Log odds before calibration."""
        batches = (texts[at : at + _BATCH] for at in range(0, len(texts), _BATCH))
        words = np.concatenate(spread(partial(_word_scores, self.terms), batches))
        return np.asarray(vectors @ self.weights + words + self.intercept)

    def probabilities(self, texts: list[str], vectors: np.ndarray) -> np.ndarray:
        return calibrated(self.scores(texts, vectors), self.calibration)


def terms_of(text: str) -> list[str]:
    """Stems, and pairs of neighbouring stems. Some transcripts have lost their apostrophes."""
    words = _WORD.findall(_NAMES.sub(" ", _APOSTROPHE.sub("", text.lower())))
    stems = Stemmer.Stemmer("english", 0).stemWords(words)
    return [*stems, *map(" ".join, pairwise(stems))]


def train_head(
    examples: pd.DataFrame, vectors: np.ndarray, seed: int = 0
) -> tuple[Head, np.ndarray]:
    """A calibrated head, and each example's probability from folds that did not see its speech.

    `examples` has `text`, `label`, `close`, `speech` and `draw`. Only those drawn at random set
    the calibration, since the others were picked for being doubtful.
    """
    labels = examples["label"].to_numpy()
    held_out = np.empty(len(examples))
    for train, held in folds(labels, examples["speech"].to_numpy(str), seed):
        head = _fit(examples.iloc[train], vectors[train])
        held_out[held] = head.scores(examples["text"].iloc[held].tolist(), vectors[held])
    random = (examples["draw"] == "random").to_numpy()
    line = platt(labels[random], held_out[random])
    return replace(_fit(examples, vectors), calibration=line), calibrated(held_out, line)


def _fit(examples: pd.DataFrame, vectors: np.ndarray) -> Head:
    from scipy import sparse
    from sklearn.linear_model import LogisticRegression

    found = list(map(terms_of, examples["text"]))
    holders = pd.Series(Counter(term for terms in found for term in set(terms))).sort_index()
    holders = holders[holders >= _FEWEST_PARAGRAPHS]
    idf = 1 + np.log((1 + len(found)) / (1 + holders.to_numpy()))
    terms = pd.DataFrame({"term": holders.index, "idf": idf})

    centre = vectors.mean(axis=0, dtype=float)
    length = np.sqrt(vectors.var(axis=0, dtype=float).sum())
    features = sparse.hstack([(vectors - centre) / length, _tfidf(found, terms)], format="csr")
    target = np.abs(examples["label"] - _CLOSE_CALL_DOUBT * examples["close"]).to_numpy()
    weight = np.concatenate([target, 1 - target])
    rows = np.flatnonzero(weight)  # a close call is two rows, one of each class
    model = LogisticRegression(C=_INVERSE_PENALTY, max_iter=1000).fit(
        features[rows % len(target)], rows < len(target), sample_weight=weight[rows]
    )
    dense, words = np.split(model.coef_[0], [vectors.shape[1]])
    intercept = float(model.intercept_[0] - centre @ dense / length)
    return Head(dense / length, terms.assign(weight=words), intercept)


def _word_scores(terms: pd.DataFrame, texts: list[str]) -> np.ndarray:
    return np.asarray(_tfidf(list(map(terms_of, texts)), terms) @ terms["weight"].to_numpy())


def _tfidf(found: list[list[str]], terms: pd.DataFrame) -> Any:
    """Rows of unit length, with 1 + log(count) times idf."""
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.preprocessing import normalize

    counter = CountVectorizer(analyzer=list, vocabulary=terms["term"].tolist(), dtype=float)
    counts = counter.transform(found)
    counts.data = (1 + np.log(counts.data)) * terms["idf"].to_numpy()[counts.indices]
    return normalize(counts)
