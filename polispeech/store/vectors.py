"""Embeddings on disk, keyed by content, so that no text is encoded twice."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from polispeech.errors import InputError
from polispeech.store.workspace import shown
from polispeech.text.encoders import Encode, encode

_KEYS_PER_QUERY = 500


@dataclass(frozen=True)
class VectorFile:
    """Half-precision vectors in one SQLite file, which threads and jobs can share."""

    path: Path

    def get(self, keys: Sequence[bytes]) -> dict[bytes, np.ndarray]:
        found: dict[bytes, bytes] = {}
        with self._open() as database:
            for first in range(0, len(keys), _KEYS_PER_QUERY):
                chunk = keys[first : first + _KEYS_PER_QUERY]
                query = (
                    f"SELECT key, vector FROM vectors WHERE key IN ({','.join('?' * len(chunk))})"
                )
                found.update(database.execute(query, chunk))
        return {key: np.frombuffer(vector, "<f2") for key, vector in found.items()}

    def put(self, vectors: Mapping[bytes, np.ndarray]) -> None:
        rows = [(key, vector.astype("<f2").tobytes()) for key, vector in vectors.items()]
        with self._open() as database:
            database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self.path, timeout=60)) as database, database:
                database.execute(
                    "CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)"
                )
                yield database
        except sqlite3.DatabaseError as error:
            raise InputError(
                f"The saved vectors in {shown(self.path)} cannot be used ({error}). Make room on "
                "the disk, or delete the working files on Corpora, which are remade when needed."
            ) from error


def cached_encoder(root: Path) -> Encode:
    """`encode`, with its vectors kept in the workspace at `root`."""
    return partial(encode, cache=VectorFile(root / "embeddings-1.sqlite"))
