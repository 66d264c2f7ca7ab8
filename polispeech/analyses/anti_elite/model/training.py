"""Train the shipped classifier. A user's own classifier comes from the concept search."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from polispeech.analyses.anti_elite.model.cascade import Calibration, Cascade, joint_scores
from polispeech.analyses.anti_elite.model.network import TokenNetwork
from polispeech.analyses.anti_elite.model.words import WordModel, train_words
from polispeech.analyses.paragraphs.model.elites import ELITES
from polispeech.analyses.paragraphs.model.splits import folds
from polispeech.progress import Progress, silent
from polispeech.stats.classification import platt

_CLOSE_CALL_DOUBT = 0.3  # a close call counts this much towards the other class


class Trained(NamedTuple):
    cascade: Cascade
    threshold: float
    #: For each example, from folds that did not see its speech: the cascade's `probability` and
    #: `elite`, and the probability with nothing settled by the word model (`unsettled`).
    held_out: pd.DataFrame


def train(
    examples: pd.DataFrame, states: Sequence[np.ndarray], seed: int = 0, progress: Progress = silent
) -> Trained:
    """Fit to `examples` (`text`, `label`, `close`, `elite`, `speech`, `draw`) and their tokens.

    Only those drawn at random set the calibration and the threshold, since the others were picked
    for being hard.
    """
    labels = examples["label"].to_numpy()
    word_scores, outputs = np.empty(len(labels)), np.empty((len(labels), 1 + len(ELITES)))
    splits = folds(labels, examples["speech"].to_numpy(str), seed)
    for done, (rows, held) in enumerate(splits):
        progress(done / (len(splits) + 1), "Cross-validating")
        words, network = _fit(examples.iloc[rows], [states[row] for row in rows], seed)
        word_scores[held] = words.scores(examples["text"].iloc[held].tolist())
        outputs[held] = [network(states[row]) for row in held]

    random = (examples["draw"] == "random").to_numpy()
    calibration = Calibration(
        words=platt(labels[random], word_scores[random]),
        both=platt(labels[random], joint_scores(word_scores, outputs)[random]),
    )
    held_out, thorough = (
        one.classify(word_scores, outputs.__getitem__)
        for one in (calibration, replace(calibration, settled_below=0))
    )
    held_out["unsettled"] = thorough["probability"]
    threshold = balanced_threshold(labels[random], held_out["probability"].to_numpy()[random])
    progress(len(splits) / (len(splits) + 1), "Training on every label")
    return Trained(Cascade(*_fit(examples, states, seed), calibration), threshold, held_out)


def balanced_threshold(labels: np.ndarray, probabilities: np.ndarray) -> float:
    """The threshold that flags as many paragraphs as are labelled 1.

    Misses and false alarms then cancel, so the flagged share estimates the true one.
    """
    descending, attacks = np.sort(probabilities)[::-1], labels.sum()
    return float(descending[attacks - 1 : attacks + 1].mean())


def _fit(
    examples: pd.DataFrame, states: Sequence[np.ndarray], seed: int
) -> tuple[WordModel, TokenNetwork]:
    from polispeech.analyses.anti_elite.model.network_training import train_network

    targets = np.abs(examples["label"] - _CLOSE_CALL_DOUBT * examples["close"]).to_numpy()
    kinds = pd.Index(ELITES).get_indexer(pd.Index(examples["elite"]))
    network = train_network(states, targets, kinds, len(ELITES), seed)
    return train_words(examples["text"].tolist(), targets), network
