"""From recordings to features, an utterance at a time, with gain levelled for each speaker."""

import functools
from collections.abc import Callable
from typing import TypeVar

import numpy as np
import pandas as pd

from polispeech.corpus.audio import Reader
from polispeech.parallel import spread
from polispeech.progress import Progress, silent
from polispeech.tone.features import ENERGY, FLOOR, extract, frame_energy

Result = TypeVar("Result")

USUAL_LEVEL = -20.0  # dB that a speaker's typical utterance is brought to
_FEWEST_TO_LEVEL, _MOST_TO_LEVEL = 5, 40  # utterances
_PLAINLY = 4.0  # standard errors
_LEAD_IN = -55.0  # dB: quieter frames before and after the speech are not part of it
_BATCH = 64  # utterances to a piece of parallel work
_NAMED = 5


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
    return features[heard[0] : heard[-1] + 1]


def each_sound(
    utterances: pd.DataFrame,
    read: Reader,
    function: Callable[[dict, np.ndarray], Result],
    progress: Progress = silent,
    message: str = "",
) -> tuple[dict[int, Result], dict[int, str]]:
    """Apply `function` to each utterance's row and samples, keeping only what it returns.

    Returns the results and the problems met, both by the table's index.
    """
    ordered = utterances.sort_values(["file", "start"])
    batches = [ordered.iloc[at : at + _BATCH] for at in range(0, len(ordered), _BATCH)]
    results, problems = {}, {}
    for done, met in spread(functools.partial(_hear, read, function), batches, progress, message):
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
            more = f" and {len(times) - _NAMED} more" if len(times) > _NAMED else ""
            messages.append(f"{file} at {', '.join(times[:_NAMED])}{more} {problem}; {outcome}.")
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


def _hear(
    read: Reader, function: Callable[[dict, np.ndarray], Result], batch: pd.DataFrame
) -> tuple[dict[int, Result], dict[int, str]]:
    by_file: dict[str, dict[int, dict]] = {}
    for index, row in batch.to_dict("index").items():
        by_file.setdefault(row["file"], {})[index] = row
    results, problems = {}, {}
    for file, rows in by_file.items():
        sounds = read(file, [(row["start"], row["end"]) for row in rows.values()])
        for (index, row), sound in zip(rows.items(), sounds, strict=True):
            if sound.problem:
                problems[index] = sound.problem
            if len(sound.samples):
                results[index] = function(row, sound.samples)
    return results, problems
