"""From recordings to features, an utterance at a time, with gain levelled for each speaker."""

import functools
from collections.abc import Callable
from typing import TypeVar

import numpy as np
import pandas as pd

from polispeech.analyses.tone.model.features import ENERGY, FLOOR, extract, frame_energy
from polispeech.corpus.audio import Reader, Sound
from polispeech.parallel import spread, stream
from polispeech.progress import Progress, silent
from polispeech.wording import first_few

Result = TypeVar("Result")

USUAL_LEVEL = -20.0  # dB that a speaker's typical utterance is brought to
_FEWEST_TO_LEVEL, _MOST_TO_LEVEL = 5, 40  # utterances
_PLAINLY = 4.0  # standard errors
_LEAD_IN = -55.0  # dB: quieter frames before and after the speech are not part of it
_BATCH = 60.0  # seconds of sound in a piece of parallel work
_WHOLE_FILE = 10.0  # seconds that an utterance with no times is taken to last


def measure_levels(
    utterances: pd.DataFrame, read: Reader, progress: Progress = silent
) -> pd.Series:
    """Levels in dB (the 90th percentile of frames) of enough utterances to level by."""
    groups = utterances.groupby(["recording", "speaker"])["id"]
    step = np.ceil(groups.transform("size") / _MOST_TO_LEVEL)
    sample = utterances[groups.cumcount() % step == 0]
    levels, _ = each_sound(sample, read, _level, progress, "Levelling the recordings")
    return pd.Series(levels, index=utterances.index, dtype=float)


def gains(utterances: pd.DataFrame, levels: pd.Series) -> pd.Series:
    """The gain in dB for each utterance: one for each speaker within a recording.

    Loudness is a cue, so an utterance is never levelled by itself: recordings of very few are
    levelled as one. Nor is a speaker's mean there taken at face value, since a dozen heated
    utterances would be turned down for being heated. It is the recording's level plus the
    speaker's, and as much of the remainder as is not chance.
    """
    speaker, recording = utterances["speaker"], utterances["recording"]
    recording = recording.where(_count(levels, recording) >= _FEWEST_TO_LEVEL, "")
    enough = _count(levels, recording) >= _FEWEST_TO_LEVEL
    usual = _mean(levels, speaker)
    levels = levels.where(enough)
    of_speaker = pd.Series(0.0, levels.index)
    for _ in range(30):
        of_recording = _mean(levels - of_speaker, recording)
        of_speaker = _mean(levels - of_recording, speaker)
    expected = of_recording + of_speaker
    level = expected + _beyond_chance(levels - expected, [recording, speaker])
    return (USUAL_LEVEL - level.fillna(usual)).fillna(0)


def features_of(samples: np.ndarray, gain: float) -> np.ndarray:
    """The features of a levelled utterance, without the silence before and after it."""
    features = extract(samples * np.float32(10 ** (gain / 20)))
    energy = features[:, ENERGY]
    heard = np.flatnonzero(energy >= max(min(_LEAD_IN, energy.max() - 25), FLOOR))
    return features[heard[0] : heard[-1] + 1] if len(heard) else features


def each_sound(
    utterances: pd.DataFrame,
    read: Reader,
    function: Callable[[dict, np.ndarray], Result],
    progress: Progress = silent,
    message: str = "",
) -> tuple[dict[int, Result], dict[int, str]]:
    """Apply `function` to each utterance's row and samples, keeping only what it returns.

    Returns the results and the problems met, both by the table's index. The sound is read on
    this machine, a few batches ahead of the workers that hear it.
    """
    ordered = utterances.sort_values(["file", "start"])
    seconds = (ordered["end"] - ordered["start"]).fillna(_WHOLE_FILE).clip(1, _BATCH)
    batch = seconds.cumsum() // _BATCH
    batches = (rows.to_dict("index") for _, rows in ordered.groupby(batch))
    sounds = stream(functools.partial(_read, read), batches, local=True)
    hear = functools.partial(_hear, function)
    results, problems = {}, {}
    for done, met in spread(hear, sounds, progress, message, batch.nunique()):
        results.update(done)
        problems.update(met)
    return results, problems


def describe_problems(utterances: pd.DataFrame, problems: dict[int, str]) -> list[str]:
    """One message for each recording and kind of problem, naming the times concerned."""
    messages = []
    troubled = utterances.loc[sorted(problems)].assign(problem=pd.Series(problems, dtype=str))
    totals = utterances["file"].value_counts()
    for (file, problem), rows in troubled.groupby(["file", "problem"], sort=False):
        outcome = "used all the same" if problem == "is clipped" else "left out"
        times = [f"{start:g} s" for start in rows["start"].dropna()]
        if not times:
            messages.append(f"{file} {problem}; {outcome}.")
        elif len(rows) == totals[file] > 1:
            messages.append(f"{file} {problem}; all {len(rows)} utterances {outcome}.")
        else:
            messages.append(f"{file} at {first_few(times)} {problem}; {len(times)} {outcome}.")
    return messages


def _mean(values: pd.Series, by: pd.Series | list[pd.Series]) -> pd.Series:
    return values.groupby(by).transform("mean")


def _count(values: pd.Series, by: pd.Series | list[pd.Series]) -> pd.Series:
    return values.groupby(by).transform("count")


def _beyond_chance(remainders: pd.Series, by: list[pd.Series]) -> pd.Series:
    """Each group's mean, shrunk by empirical Bayes; or whole, if a microphone plainly moved."""
    mean, count = _mean(remainders, by), _count(remainders, by)
    usable = count >= _FEWEST_TO_LEVEL
    chance = ((remainders - mean) ** 2 * count / (count - 1))[usable].mean() / count
    plain = mean**2 > _PLAINLY**2 * chance
    real = np.fmax((mean**2 - chance)[usable & ~plain].mean(), 0.0)
    return mean.where(plain, mean * real / (real + chance)).where(usable).fillna(0.0)


def _level(row: dict, samples: np.ndarray) -> float:
    energy = frame_energy(samples)
    return float(np.quantile(energy[energy >= energy.max() - 40], 0.9))


def _read(read: Reader, batch: dict[int, dict]) -> list[tuple[int, dict, Sound]]:
    by_file: dict[str, dict[int, dict]] = {}
    for index, row in batch.items():
        by_file.setdefault(row["file"], {})[index] = row
    found: list[tuple[int, dict, Sound]] = []
    for file, rows in by_file.items():
        sounds = read(file, [(row["start"], row["end"]) for row in rows.values()])
        found += zip(rows, rows.values(), sounds, strict=True)
    return found


def _hear(
    function: Callable[[dict, np.ndarray], Result], batch: list[tuple[int, dict, Sound]]
) -> tuple[dict[int, Result], dict[int, str]]:
    results = {at: function(row, sound.samples) for at, row, sound in batch if len(sound.samples)}
    return results, {at: sound.problem for at, _, sound in batch if sound.problem}
