"""A small copy of a recording's sound that every browser plays."""

import secrets
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from polispeech.recording.sound import RATE

BIT_RATE = 48_000  # 22 MB an hour. It is constant, or a browser's seeks would be seconds off


def write_mp3(blocks: Iterable[np.ndarray], path: Path) -> None:
    """Mono sound at `RATE`, with none of the original's picture or tags.

    The dashboard serves it at a hash of its content. A random tag keeps that address from being
    worked out by somebody who has the same recording.
    """
    import av

    with av.open(str(path), "w", format="mp3") as file:
        file.metadata["comment"] = secrets.token_hex(16)
        stream = file.add_stream("libmp3lame", RATE, {"compression_level": "7"}, layout="mono")
        assert isinstance(stream, av.AudioStream)
        stream.bit_rate = BIT_RATE
        for block in filter(len, blocks):
            frame = av.AudioFrame.from_ndarray(np.clip(block, -1, 1)[None], "fltp", "mono")
            frame.sample_rate = RATE
            file.mux(stream.encode(frame))
        file.mux(stream.encode(None))
