"""Read WAV, FLAC, MP3 and OGG an utterance at a time, as mono sound at one rate."""

import io
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import soundfile
import soxr

RATE = 16_000
SUFFIXES = (".wav", ".flac", ".mp3", ".ogg")
SHORTEST = 0.2  # seconds
LONGEST = 600.0
_OVERRUN = 0.5  # seconds by which a transcript's rounding may pass the end of its recording
_RUN_UP = 2.0  # seconds: a lossy frame depends on those before it, so decoding starts early
_SILENT = 1e-4  # a peak of -80 dB
_CLIPPED = 0.005  # share of samples on a flat peak

#: Start and end in seconds. NaN stands for the recording's own start or end.
Span = tuple[float, float]


@dataclass(frozen=True)
class Sound:
    """One utterance at `RATE`. It has no samples if `problem` made it unusable."""

    samples: np.ndarray = field(default_factory=lambda: np.zeros(0, np.float32))
    problem: str = ""


#: Given a recording's name and spans in it, yields one Sound for each span.
Reader = Callable[[str, Iterable[Span]], Iterator[Sound]]


def read_sounds(path: Path | str, spans: Iterable[Span]) -> Iterator[Sound]:
    """Each span of one file. Only the span in hand is ever in memory."""
    if not Path(path).is_file():
        yield from (Sound(problem="was not found") for _ in spans)
        return
    try:
        recording = soundfile.SoundFile(path)
    except (soundfile.SoundFileError, TypeError):  # TypeError: a .raw file, which has no header
        yield from (Sound(problem="is not readable as WAV, FLAC, MP3 or OGG") for _ in spans)
        return
    with recording:
        for start, end in spans:
            try:
                yield _read_span(recording, start, end)
            except soundfile.SoundFileError:
                yield Sound(problem="is damaged and cannot be decoded")


def as_wav(samples: np.ndarray) -> bytes:
    """Samples at `RATE` as a WAV file that a browser can play."""
    content = io.BytesIO()
    soundfile.write(content, np.clip(samples, -1, 1), RATE, format="WAV", subtype="PCM_16")
    return content.getvalue()


def _read_span(recording: soundfile.SoundFile, start: float, end: float) -> Sound:
    rate = recording.samplerate
    duration = recording.frames / rate
    start = 0.0 if math.isnan(start) else start
    end = duration if math.isnan(end) else end
    if start > duration or end > duration + _OVERRUN:
        return Sound(problem=f"has times past its end (it lasts {duration:.1f} seconds)")
    if min(end, duration) - start < SHORTEST:
        return Sound(problem=f"is too short (under {SHORTEST} seconds)")
    if end - start > LONGEST:
        return Sound(problem="is over 10 minutes long: give each utterance a start and an end")
    first = round(start * rate)
    run_up = min(first, round(_RUN_UP * rate)) if recording.format in ("MP3", "OGG") else 0
    wanted = min(round(end * rate), recording.frames) - first
    if recording.format == "OGG":
        recording.seek(0)  # libsndfile 1.2 lands in the wrong place after a short jump forward
    recording.seek(first - run_up)
    channels = recording.read(run_up + wanted, dtype="float32", always_2d=True)[run_up:]
    if len(channels) < max(wanted - _OVERRUN * rate, SHORTEST * rate / 2):
        return Sound(problem="is cut off before the time given")
    peak = float(np.abs(channels).max())
    if not math.isfinite(peak):
        return Sound(problem="is damaged and cannot be decoded")
    samples = _mono(channels)
    if np.ptp(samples) < 2 * _SILENT:
        return Sound(problem="is silent")
    if rate != RATE:
        samples = soxr.resample(samples, rate, RATE)
    return Sound(samples, "is clipped" if _is_clipped(channels, peak) else "")


def _mono(channels: np.ndarray) -> np.ndarray:
    if channels.shape[1] == 1:
        return channels[:, 0]
    mixed = channels.mean(axis=1)
    power = channels.var(axis=0)
    cancelled = mixed.var() < 0.1 * power.mean()  # one channel is wired the wrong way round
    return np.ascontiguousarray(channels[:, power.argmax()]) if cancelled else mixed


def _is_clipped(channels: np.ndarray, peak: float) -> bool:
    """Whether samples pile up at the peak, or at full scale (lossy coding ripples a flat top)."""
    on_top = np.abs(channels) >= (0.99 if 0.99 < peak < 2 else 0.999 * peak)
    return bool((on_top[1:] & on_top[:-1]).mean(axis=0).max() > _CLIPPED)
