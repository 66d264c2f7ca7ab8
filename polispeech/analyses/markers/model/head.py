"""The default classifier: a small linear head over a frozen encoder's vector of each term."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import Protocol

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from polispeech.analyses.markers.model.contexts import Passage, Span, passages
from polispeech.analyses.markers.model.model import Head, offsets_for, softmax
from polispeech.analyses.markers.model.scores import LABELS, codes
from polispeech.parallel import stream
from polispeech.progress import Progress, part, parts, silent
from polispeech.text.engine import network_key
from polispeech.text.hub import REVISIONS
from polispeech.text.vector_cache import VectorCache, chunks, compute_vectors

REACH = 8  # words on each side of a term, for a new head
CHUNK = 20_000  # passages that are in memory at once
_FEATURES = ("term", "kind")


class Encode(Protocol):
    """See `text.span_vectors.SpanEncoder`."""

    @property
    def name(self) -> str: ...

    def __call__(
        self, passages: Sequence[str], spans: Sequence[Sequence[Span]], layer: int
    ) -> NDArray[np.float32]: ...


@dataclass(frozen=True)
class Tuning:
    """The head's settings, which cross-validation chooses."""

    layer: int
    penalty: float  # L2, on the weights of the standardised vector; scikit-learn's 1 / C
    term_scale: float  # how much larger than those a term's own offset may be


def fit_head(vectors: NDArray[np.float32], examples: pd.DataFrame, tuning: Tuning) -> Head:
    """Multinomial logistic regression. Classes are not reweighted: that would inflate rates."""
    from sklearn.linear_model import LogisticRegression

    mean, spread = vectors.mean(axis=0), vectors.std(axis=0) + 1e-6
    dummies = [pd.get_dummies(examples[feature]) for feature in _FEATURES]
    columns = [(vectors - mean) / spread, *(d.to_numpy() * tuning.term_scale for d in dummies)]
    regression = LogisticRegression(C=1 / tuning.penalty, max_iter=2000, tol=1e-3)
    regression.fit(np.hstack(columns, dtype=np.float32), codes(examples["label"]))

    width = vectors.shape[1]
    coefficients = regression.coef_.T.astype(np.float64)
    weights = coefficients[:width] / spread[:, None]
    names = [(f, value) for f, d in zip(_FEATURES, dummies, strict=True) for value in d.columns]
    offsets = pd.DataFrame(names, columns=["feature", "value"])
    offsets[list(LABELS)] = coefficients[width:] * tuning.term_scale
    return Head(tuning.layer, weights, regression.intercept_ - mean @ weights, offsets, REACH)


def predict(head: Head, vectors: NDArray[np.float32], rows: pd.DataFrame) -> NDArray[np.float64]:
    """Each label's probability, for occurrences that are already encoded."""
    return softmax(vectors @ head.weights + offsets_for(head, rows))


def encode_all(
    occurrences: pd.DataFrame, encode: Encode, layers: Sequence[int], progress: Progress = silent
) -> dict[int, NDArray[np.float32]]:
    """Each layer's vector of every occurrence, for training."""
    found = list(passages(occurrences, REACH))
    distinct = sorted(dict.fromkeys(found), key=_size)
    vectors = {}
    for layer, step in parts(progress, layers):
        read = partial(_vectors, encode, layer)
        done = stream(read, chunks(distinct, _size), step, "Reading the examples", local=True)
        of = dict(zip(distinct, chain.from_iterable(done), strict=True))
        vectors[layer] = np.concatenate([of[passage] for passage in found])
    return vectors


@dataclass(frozen=True)
class HeadJudge:
    """Judges occurrences a chunk at a time, so that memory does not grow with the text.

    Each distinct passage is encoded once. What its context adds to the logits goes in `cache`,
    so a cancelled run resumes, and adding a term rereads only the passages that hold it.
    """

    head: Head
    encode: Encode
    cache: VectorCache | None = None

    def __call__(
        self, occurrences: pd.DataFrame, progress: Progress = silent
    ) -> NDArray[np.float64]:
        encoder = f"{network_key(self.encode.name)} {self.head.layer}".encode()
        salt = hashlib.blake2b(encoder + self.head.weights.tobytes()).digest()
        logits = offsets_for(self.head, occurrences)
        remaining, row = passages(occurrences, self.head.reach), 0
        while chunk := list(islice(remaining, CHUNK)):
            end = row + sum(len(passage.spans) for passage in chunk)
            keys = [_key(passage, salt) for passage in chunk]
            step = part(progress, row / len(logits), end / len(logits))
            read = self._read(dict(zip(keys, chunk, strict=True)), step)
            logits[row:end] += np.concatenate([read[key] for key in keys]).reshape(-1, len(LABELS))
            row = end
        return softmax(logits)

    def _read(self, wanted: dict[bytes, Passage], progress: Progress) -> dict[bytes, np.ndarray]:
        known = self.cache.get(list(wanted)) if self.cache else {}
        return known | compute_vectors(
            partial(_context_logits, self.encode, self.head.layer, self.head.weights),
            {key: passage for key, passage in wanted.items() if key not in known},
            size=_size,
            cache=self.cache,
            progress=progress,
            message="Judging each term in its sentence",
            local=self.encode.name not in REVISIONS,
        )


def _vectors(encode: Encode, layer: int, chunk: list[Passage]) -> list[np.ndarray]:
    """Each passage's (span, width) vectors."""
    texts, spans = zip(*chunk, strict=True)
    return np.split(encode(texts, spans, layer), np.cumsum(list(map(len, spans)))[:-1])


def _context_logits(
    encode: Encode, layer: int, weights: np.ndarray, chunk: list[Passage]
) -> list[np.ndarray]:
    return [(vectors @ weights).ravel() for vectors in _vectors(encode, layer, chunk)]


def _size(passage: Passage) -> int:
    return len(passage.text)


def _key(passage: Passage, salt: bytes) -> bytes:
    spans = [int(at) for span in passage.spans for at in span]
    content = f"{spans}{passage.text}".encode(errors="replace")
    return hashlib.blake2b(content, digest_size=16, key=salt).digest()
