"""A formant synthesiser for the fictional court. It hums the vowels and hisses of the words.

Emphasis raises the pitch, widens its movement and adds loudness, as skepticism does in the paper.
"""

import functools
import re
import zlib
from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd
from numba import njit

from polispeech.corpus.audio import RATE, Reader, Sound, Span

_STEP = 80  # samples between changes of the controls
_VOWELS = {
    "a": (700, 1350, 2500),
    "e": (500, 1800, 2550),
    "i": (340, 2150, 2850),
    "o": (500, 920, 2450),
    "u": (380, 1050, 2300),
    "y": (320, 2100, 2800),
}
_MURMUR = (280, 1250, 2500)
_BANDWIDTHS = np.array([80.0, 110.0, 160.0, 250.0])
_SEGMENTS = re.compile(r"[aeiouy]+|[szfcxh]+|[ptkq]+|[a-z]|[,.?]")


def spoken_seconds(text: str) -> float:
    """How long `text` takes to say at an ordinary pace."""
    return sum(_segment(found)[0] for found in _SEGMENTS.findall(text.lower())) + 0.1


def speak(text: str, seconds: float, voice: float, emphasis: float, seed: int) -> np.ndarray:
    """`text` in `seconds`, by a `voice` of that usual pitch in Hz. `emphasis` is about 0 or 1."""
    rng = np.random.default_rng(seed)
    rest = (0.05, 0.0, 0.0, *_MURMUR)
    plan = np.array([rest, *map(_segment, _SEGMENTS.findall(text.lower())), rest])
    steps = int(np.ceil(seconds * RATE / _STEP))
    along = (np.arange(steps) + 0.5) / steps
    current = np.searchsorted(np.cumsum(plan[:, 0]) / plan[:, 0].sum(), along)
    glide = np.hanning(7) / np.hanning(7).sum()
    padded = np.pad(plan[current, 1:], ((3, 3), (0, 0)), mode="edge")
    voicing, hiss, *formants = (np.convolve(column, glide, "valid") for column in padded.T)
    beats = max(int(seconds * 4), 2)
    accents = np.interp(along, np.linspace(0, 1, beats), rng.normal(size=beats))
    ending = 3 * np.clip((along - 0.8) / 0.2, 0, 1) * (1 if text.endswith("?") else -0.5)
    semitones = 3 * emphasis + (1.1 + 0.9 * max(emphasis, -0.5)) * accents + 1 - 2 * along + ending
    loudness = 10 ** ((5 * emphasis + 1.5 * accents + rng.normal(0, 1.5)) / 20)
    tract = (voice / 120) ** 0.25
    resonances = np.column_stack([*formants, np.full(steps, 3400.0)]) * tract
    noise = rng.standard_normal(steps * _STEP)
    samples = _sound(
        voice * 2 ** (semitones / 12), voicing * loudness, hiss * loudness, resonances, noise
    )
    return samples[: round(seconds * RATE)].astype(np.float32)


def voice_reader(utterances: pd.DataFrame) -> Reader:
    """Reads the fictional court's recordings by saying its utterances, which are on no disk."""
    columns = ["file", "start", "end", "id", "text", "voice", "emphasis", "gain"]
    lines = {(row[0], row[1]): row[2:] for row in utterances[columns].itertuples(index=False)}
    return functools.partial(_read, lines)


def _read(lines: dict[tuple, tuple], file: str, spans: Iterable[Span]) -> Iterator[Sound]:
    for start, _ in spans:
        end, name, text, voice, emphasis, gain = lines[file, start]
        samples = speak(text, end - start, voice, emphasis, zlib.crc32(name.encode()))
        yield Sound(samples * np.float32(10 ** (gain / 20)))


def _segment(letters: str) -> tuple[float, ...]:
    """Seconds, voicing, hiss and three formants."""
    first = letters[0]
    if first in _VOWELS:
        return (0.085 + 0.015 * len(letters), 1.0, 0.0, *_VOWELS[first])
    if first in "szfcxh":
        return (0.05, 0.0, 1.0, *_MURMUR)
    if first in "ptkq":
        return (0.04, 0.0, 0.15, *_MURMUR)
    return (0.12, 0.0, 0.0, *_MURMUR) if first in ",.?" else (0.035, 0.5, 0.0, *_MURMUR)


@njit(cache=True, nogil=True)
def _sound(
    pitch: np.ndarray,
    voicing: np.ndarray,
    hiss: np.ndarray,
    formants: np.ndarray,
    noise: np.ndarray,
) -> np.ndarray:
    """A glottal pulse through four resonators in series, with hiss and the room's own noise."""
    samples = np.empty(len(noise))
    decay = np.exp(-np.pi * _BANDWIDTHS / RATE)
    feedback, last, before = np.empty(4), np.zeros(4), np.zeros(4)
    phase = level = 0.0
    for step in range(len(pitch)):
        for one in range(4):
            feedback[one] = 2 * decay[one] * np.cos(2 * np.pi * formants[step, one] / RATE)
        for at in range(step * _STEP, (step + 1) * _STEP):
            phase += pitch[step] / RATE
            if phase >= 1:
                phase -= 1
            opened = phase / 0.6
            level += 0.02 * (voicing[step] - level)
            value = level * ((2 * opened - 3 * opened**2 if opened < 1 else 0.0) + 0.01 * noise[at])
            for one in range(4):
                damping = decay[one] ** 2
                value = (1 - feedback[one] + damping) * value
                value += feedback[one] * last[one] - damping * before[one]
                before[one], last[one] = last[one], value
            rasp = hiss[step] * (noise[at] - noise[at - 1])
            samples[at] = 0.04 * value + 0.003 * rasp + 0.0002 * noise[-1 - at]
    return samples
