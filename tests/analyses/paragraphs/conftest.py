import zlib

import numpy as np
import pytest

from polispeech.analyses.concept.model import tuning
from polispeech.stats import classification
from polispeech.text import encoders


@pytest.fixture
def short_tuning(monkeypatch):
    monkeypatch.setattr(tuning, "STARTS", 2)
    monkeypatch.setattr(tuning, "MOST_STEPS", 0)
    monkeypatch.setattr(classification, "_RESAMPLES", 50)


@pytest.fixture
def word_encoder(monkeypatch):
    """Hashed word counts in place of every neural encoder."""

    def embed(spec, pooling, texts):
        words = ([zlib.crc32(word.encode()) % 384 for word in text.split()] for text in texts)
        counts = np.array([np.bincount(row, minlength=384) for row in words], dtype=np.float16)
        return [pooling(row[None]) for row in counts] if pooling else counts

    monkeypatch.setattr(encoders, "fetch_model", lambda name, progress: name)
    monkeypatch.setattr(encoders, "network_key", lambda name, progress=None: name)
    monkeypatch.setattr(encoders, "_embed", embed)
