"""Sentence encoders: text in, one vector out, with the vectors cached by content."""

import hashlib
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from polispeech.errors import InputError
from polispeech.progress import Progress, part, silent
from polispeech.text.hub import fetch_model
from polispeech.text.span_vectors import has_fast_bfloat16

_SAVED_EVERY = 256  # texts
_BATCH = 16
_LOCK = threading.Lock()  # a fast tokenizer cannot serve two threads at once


@dataclass(frozen=True)
class EncoderSpec:
    """A model on the hub, and what it expects in front of each text."""

    repository: str
    prefix: str = ""
    multilingual: bool = False


ENCODERS = {
    "e5-small": EncoderSpec("intfloat/e5-small-v2", prefix="query: "),
    "minilm": EncoderSpec("sentence-transformers/all-MiniLM-L6-v2"),
    "mpnet": EncoderSpec("sentence-transformers/all-mpnet-base-v2"),
    "roberta": EncoderSpec("FacebookAI/roberta-base"),
    "bert": EncoderSpec("google-bert/bert-base-uncased"),
    "multilingual": EncoderSpec(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", multilingual=True
    ),
}


class VectorCache(Protocol):
    """Where vectors are kept between runs, under a digest of the encoder and the text."""

    def get(self, keys: Sequence[bytes]) -> dict[bytes, np.ndarray]: ...

    def put(self, vectors: Mapping[bytes, np.ndarray]) -> None: ...


class Encode(Protocol):
    """What an analysis is handed in place of a model and a disk: see `encode`."""

    def __call__(
        self, encoder: str, texts: Sequence[str], progress: Progress = silent
    ) -> np.ndarray: ...


def encoder_spec(encoder: str) -> EncoderSpec:
    """One of ENCODERS by its short name, or any model by its hub name or folder."""
    if encoder in ENCODERS:
        return ENCODERS[encoder]
    if "/" not in encoder and not Path(encoder).is_dir():
        raise InputError(
            f"There is no encoder “{encoder}”. Choose from {', '.join(ENCODERS)}, or give a "
            "Hugging Face name such as owner/model, or a model's folder."
        )
    return EncoderSpec(encoder, multilingual=True)


def encode(
    encoder: str,
    texts: Sequence[str],
    progress: Progress = silent,
    cache: VectorCache | None = None,
) -> np.ndarray:
    """A unit vector for each text. The model is loaded only if the cache lacks some of them."""
    spec = encoder_spec(encoder)
    keys = [
        hashlib.blake2b(f"{spec.repository}\0{spec.prefix}{text}".encode(), digest_size=16).digest()
        for text in texts
    ]
    known = cache.get(keys) if cache else {}
    missing = {key: text for key, text in zip(keys, texts, strict=True) if key not in known}
    if missing:
        model = _load(fetch_model(spec.repository, part(progress, 0.0, 0.1)))
        order = sorted(missing, key=lambda key: len(missing[key]))
        total, done = sum(map(len, missing.values())) or 1, 0
        for first in range(0, len(order), _SAVED_EVERY):
            progress(0.1 + 0.9 * done / total, f"Reading passage {first + 1:,} of {len(order):,}")
            chunk = {key: missing[key] for key in order[first : first + _SAVED_EVERY]}
            with _LOCK:
                vectors = _embed(model, list(chunk.values()), spec.prefix)
            fresh = dict(zip(chunk, vectors, strict=True))
            if cache:
                cache.put(fresh)
            known.update(fresh)
            done += sum(map(len, chunk.values()))
    return np.array([known[key] for key in keys], dtype=np.float32)


@lru_cache(maxsize=2)
def _load(folder: Path) -> Any:
    import torch
    import transformers
    from sentence_transformers import SentenceTransformer

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        model = SentenceTransformer(str(folder), model_kwargs={"use_safetensors": True})
    except (OSError, ValueError) as error:
        raise InputError(f"{folder} does not hold an encoder that loads: {error}") from error
    # Native bfloat16 is nearly three times as fast; emulated, it is far slower than float32.
    if model.device.type == "cpu" and has_fast_bfloat16():
        model.to(torch.bfloat16)
    return model


def _embed(model: Any, texts: list[str], prefix: str) -> np.ndarray:
    """Encoders cut long input off in silence, so it is split here and its pieces averaged."""
    room = model.max_seq_length - 16  # for the prefix, special tokens and a word cut in two
    offsets = model.tokenizer(texts, add_special_tokens=False, return_offsets_mapping=True)
    pieces: list[str] = []
    owners: list[int] = []
    weights: list[int] = []
    for owner, (text, tokens) in enumerate(zip(texts, offsets["offset_mapping"], strict=True)):
        parts = np.array_split(np.array(tokens or [(0, 0)]), max(1, -(-len(tokens) // room)))
        pieces += [prefix + text[spans[0, 0] : spans[-1, 1]] for spans in parts]
        owners += [owner] * len(parts)
        weights += map(len, parts)
    order = np.argsort(weights, kind="stable")  # batches of like token counts need no padding
    batches = np.split(order, range(_BATCH, len(order), _BATCH))
    vectors = np.vstack([model.encode([pieces[at] for at in batch]) for batch in batches])
    pooled = np.zeros((len(texts), vectors.shape[1]))
    np.add.at(pooled, np.take(owners, order), vectors * np.take(weights, order)[:, None])
    # Rounded as the cache stores it, so that a first run and a second agree exactly.
    return (pooled / np.linalg.norm(pooled, axis=1, keepdims=True)).astype(np.float16)
