"""Run the grid, pick the winner by log loss, and test it once."""

import hashlib
import warnings
from dataclasses import asdict, dataclass
from functools import partial

import numpy as np
import pandas as pd

from polispeech.analyses.concept.model.level import (
    FEWEST_RANDOM,
    calibration_line,
    describe_level,
    level_range,
)
from polispeech.analyses.concept.model.settings import Combination, SearchSettings
from polispeech.analyses.concept.model.trial import (
    CrossValidation,
    Trial,
    run_trial,
    summary,
    train_and_score,
)
from polispeech.analyses.paragraphs.model.fitting import NOT_ABOVE_CHANCE
from polispeech.analyses.paragraphs.model.splits import hold_out
from polispeech.errors import InputError
from polispeech.parallel import spread
from polispeech.progress import Progress, part, parts, silent
from polispeech.stats.classification import auc_interval, best_threshold, calibrated
from polispeech.text.encoders import Encode
from polispeech.wording import count_of

SCORES = ["log_loss", "auc", "average_precision", "mcc_f1"]


@dataclass(frozen=True)
class Searched:
    """A search's winner, kept as the vectors, labels and settings from which it is refitted."""

    concept: str
    language: str
    winner: Combination
    parameters: dict[str, float]
    calibration: tuple[float, float]
    threshold: float
    vectors: np.ndarray
    labels: np.ndarray
    seed: int
    labels_digest: str
    leaderboard: pd.DataFrame  # best first; failed combinations last, each with its `failure`
    test: pd.DataFrame  # `label`, `probability` and `random` of the held-out paragraphs
    test_scores: dict[str, float]  # SCORES, `auc_low` and `auc_high`
    random_yes: int = 0
    random_count: int = 0  # the labels drawn at random that set the calibration
    encoder_key: str = ""  # the revision that made `vectors`, which so enters its fits' keys

    counts_flagged = False

    @property
    def encoder(self) -> str:
        return self.winner.encoder

    @property
    def gives_shares(self) -> bool:
        return self.random_count >= FEWEST_RANDOM

    @property
    def level_range(self) -> tuple[float, ...]:
        return level_range(self.random_yes, self.random_count) if self.gives_shares else ()

    @property
    def beats_chance(self) -> bool:
        return self.test_scores["auc_low"] > 0.5

    @property
    def accuracy(self) -> str:
        """What is known of how well it works, in a sentence or two."""
        scores = self.test_scores
        chance = "" if self.beats_chance else f" {NOT_ABOVE_CHANCE}"
        return (
            f"On {len(self.test):,} labelled {self.language.title()} paragraphs held out from the "
            f"search, the AUC is {scores['auc']:.2f} (95% interval {scores['auc_low']:.2f} to "
            f"{scores['auc_high']:.2f}; 0.5 is chance, 1 is perfect).{chance} "
            f"{describe_level(self.random_yes, self.random_count)}"
        )

    def classify(self, texts: list[str], encode: Encode, progress: Progress) -> pd.DataFrame:
        """For each text, the `probability` that it shows the concept."""
        others = encode(self.encoder, texts, progress)
        scores = train_and_score(
            self.winner, self.parameters, self.vectors, self.labels, others, self.seed
        )
        return pd.DataFrame({"probability": calibrated(scores, self.calibration)})


def digest_of(examples: pd.DataFrame) -> str:
    """Identifies a set of labels, in whatever order they were given."""
    content = examples.filter(["text", "label", "speech", "draw"])
    rows = content.sort_values("text").to_numpy().tolist()
    return hashlib.sha256(repr(rows).encode()).hexdigest()


def search(
    examples: pd.DataFrame,
    concept: str,
    language: str,
    settings: SearchSettings,
    encode: Encode,
    progress: Progress = silent,
) -> Searched:
    """Find the best classifier for `examples`: `text`, `label` (1 or 0) and `speech`.

    An optional `draw` is "random" for those that were drawn at random from a corpus.
    The test rows play no part in tuning, ranking, calibration or the threshold.
    """
    examples = examples.sort_values("text")
    labels, speeches = examples["label"].to_numpy(int), examples["speech"].to_numpy(str)
    random = (examples.reindex(columns=["draw"])["draw"] == "random").to_numpy(bool)
    train, test = hold_out(labels, speeches, settings.seed)
    grid = settings.grid(language)
    encoders = list(dict.fromkeys(cell.encoder for cell in grid))

    vectors: dict[str, np.ndarray] = {}
    data: dict[str, CrossValidation] = {}
    trials: dict[Combination, Trial] = {}
    for encoder, step in parts(progress, encoders):
        cells = [cell for cell in grid if cell.encoder == encoder]
        try:
            vectors[encoder] = encode(encoder, examples["text"].tolist(), part(step, 0.0, 0.1))
            data[encoder] = CrossValidation.by_speech(
                vectors[encoder][train],
                labels[train],
                speeches[train],
                settings.repeat_count,
                settings.seed,
            )
        except InputError as error:
            trials |= dict.fromkeys(cells, Trial(failure=str(error)))
            continue
        message = f"Trying {count_of(len(cells), 'combination')} on {encoder}"
        step(0.1, message)
        with warnings.catch_warnings(action="ignore"):  # trials in threads share one filter
            found = spread(partial(run_trial, data[encoder]), cells, part(step, 0.1, 1), message)
        trials |= zip(cells, found, strict=True)

    ranked = sorted(grid, key=lambda cell: trials[cell].scores.get("log_loss", np.inf))
    winner, best = ranked[0], trials[ranked[0]]
    if best.failure:
        raise InputError(f"No combination could be fitted. {best.failure}")
    held_out = data[winner.encoder].held_out_scores(winner, best.parameters)
    repeated = np.tile(labels[train], len(held_out))
    line = calibration_line(labels[train], held_out, random[train])
    chosen = vectors[winner.encoder]
    tested = calibrated(
        train_and_score(
            winner, best.parameters, chosen[train], labels[train], chosen[test], settings.seed
        ),
        line,
    )
    low, high = auc_interval(labels[test], tested, speeches[test], settings.seed)
    return Searched(
        concept=concept,
        language=language,
        winner=winner,
        parameters=best.parameters,
        calibration=line,
        threshold=best_threshold(repeated, calibrated(held_out.ravel(), line)),
        vectors=chosen,
        labels=labels,
        seed=settings.seed,
        labels_digest=digest_of(examples),
        leaderboard=_leaderboard({cell: trials[cell] for cell in ranked}),
        test=pd.DataFrame({"label": labels[test], "probability": tested, "random": random[test]}),
        test_scores={**summary(labels[test], tested), "auc_low": low, "auc_high": high},
        random_yes=int(labels[train][random[train]].sum()),
        random_count=int(random[train].sum()),
    )


def _leaderboard(trials: dict[Combination, Trial]) -> pd.DataFrame:
    rows = [
        {
            "rank": None if trial.failure else rank,
            **asdict(cell),
            **{name: trial.scores.get(name, np.nan) for name in SCORES},
            "parameters": ", ".join(f"{name}={value}" for name, value in trial.parameters.items()),
            "points_tried": trial.points_tried,
            "failure": trial.failure,
        }
        for rank, (cell, trial) in enumerate(trials.items(), start=1)
    ]
    return pd.DataFrame(rows).astype({"rank": "Int64"})
