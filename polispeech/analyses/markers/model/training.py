"""Train the default classifier, and measure it on people's labels that it has not seen."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from polispeech.analyses.markers.model.head import Encode, Tuning, encode_all, fit_head, predict
from polispeech.analyses.markers.model.model import Head, Model, term_table
from polispeech.analyses.markers.model.neighbours import fit_words, settle
from polispeech.analyses.markers.model.scores import LABELS, codes, lookup, score_table
from polispeech.errors import InputError
from polispeech.options import option, seed_option
from polispeech.progress import Progress, part, silent

FOLDS, INNER_FOLDS = 5, 3
PENALTIES = (30.0, 100.0, 300.0)
TERM_SCALES = (10.0, 30.0)
FEWEST_TRANSCRIPTS = 10  # for each label

Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Training:
    """What the head is built on."""

    encoder: str = option("FacebookAI/roberta-base", "Encoder", "A hub name or a folder.")
    layers: tuple[int, ...] = option(
        (4, 5, 6), "Layers", "A layer to try (default: 4, 5 and 6); repeat it.", flag="layer"
    )
    seed: int = seed_option()


@dataclass(frozen=True)
class Encoded:
    """Examples with their vectors. Rows whose `source` is not "human" only ever train."""

    examples: pd.DataFrame
    vectors: dict[int, NDArray[np.float32]]

    def head(self, rows: Rows, tuning: Tuning) -> Head:
        return fit_head(self.vectors[tuning.layer][rows], self.examples.iloc[rows], tuning)

    def probabilities(self, head: Head, rows: Rows) -> NDArray[np.float64]:
        return predict(head, self.vectors[head.layer][rows], self.examples.iloc[rows])

    def folds(self, rows: Rows, by: str, count: int, seed: int) -> Iterator[tuple[Rows, Rows]]:
        """Training and test rows. No value of the column `by` is in both; tests are people's."""
        from sklearn.model_selection import StratifiedGroupKFold

        groups = self.examples[by].to_numpy()
        human = rows[self.examples["source"].to_numpy()[rows] == "human"]
        splitter = StratifiedGroupKFold(count, shuffle=True, random_state=seed % 2**32)
        for _, held in splitter.split(human, self.examples["label"].iloc[human], groups[human]):
            yield rows[~pd.Index(groups[rows]).isin(groups[human[held]])], human[held]

    def choose(self, rows: Rows, seed: int) -> Tuning:
        """The settings with the least log loss in cross-validation within `rows`."""
        truth = codes(self.examples["label"])
        folds = list(self.folds(rows, "transcript", INNER_FOLDS, seed))

        def loss(tuning: Tuning) -> float:
            return -sum(
                np.log(self.probabilities(self.head(fit, tuning), held))[
                    np.arange(len(held)), truth[held]
                ].sum()
                for fit, held in folds
            )

        grid = product(self.vectors, PENALTIES, TERM_SCALES)
        return min((Tuning(*values) for values in grid), key=loss)


def cross_validate(
    data: Encoded, by: str, seed: int, tuning: Tuning | None = None, progress: Progress = silent
) -> pd.DataFrame:
    """People's examples with the out-of-fold label codes of the `classifier` and the `lookup`.

    Without `tuning`, each fold chooses its own from its training rows alone.
    """
    examples, held_out = data.examples, []
    for number, (fit, held) in enumerate(data.folds(np.arange(len(examples)), by, FOLDS, seed)):
        progress(number / FOLDS, f"Testing on held-out {by}s, fold {number + 1} of {FOLDS}")
        known, tested = examples.iloc[fit], examples.iloc[held]
        by_head = data.probabilities(data.head(fit, tuning or data.choose(fit, seed)), held)
        by_words, settled = settle(fit_words(known), tested)
        probabilities = np.where(settled[:, None], by_words, by_head)
        held_out.append(
            tested.assign(
                classifier=probabilities.argmax(axis=1),
                probability=probabilities.max(axis=1),
                lookup=lookup(known[known["source"] == "human"], tested["term"]),
                lookup_with_extra=lookup(known, tested["term"]),
            )
        )
    return pd.concat(held_out).sort_index()


def encoded(
    examples: pd.DataFrame,
    terms: pd.DataFrame,
    encode: Encode,
    layers: tuple[int, ...],
    progress: Progress = silent,
) -> Encoded:
    """The examples with their kinds and vectors.

    A model-labelled term with a capital comes twice, once without it: the human-labelled texts
    lost that case, and so do captions, where the month reads "may".
    """
    ours = examples[examples["source"] == "model"]
    lowered = pd.Series(map(_without_capital, ours["text"], ours["start"]), ours.index, object)
    copies = ours.assign(text=lowered).dropna(subset="text")
    both = pd.concat([examples, copies], ignore_index=True)
    both["kind"] = both["term"].map(terms.set_index("term")["kind"])
    return Encoded(both, encode_all(both, encode, layers, progress))


def _without_capital(text: str, at: int) -> str | None:
    """`text` with a capital that follows a word lowered; None if there is no such capital."""
    if text[at].isupper() and text[max(0, at - 2) : at].strip().isalnum():
        return text[:at] + text[at].lower()[0] + text[at + 1 :]
    return None


def train(
    examples: pd.DataFrame,
    listed: pd.DataFrame,
    encode: Encode,
    training: Training,
    progress: Progress = silent,
) -> Model:
    """A head fitted to all the examples, with its scores on held-out transcripts and terms."""
    human = examples[examples["source"] == "human"]
    for label in LABELS:
        count = human.loc[human["label"] == label, "transcript"].nunique()
        if count < FEWEST_TRANSCRIPTS:
            raise InputError(
                f"Training needs the label “{label}” in at least {FEWEST_TRANSCRIPTS} transcripts, "
                f"to keep some aside for testing; it is in {count}. Add more labels."
            )
    terms = term_table(listed, examples, examples)
    data = encoded(examples, terms, encode, training.layers, part(progress, 0.0, 0.3))
    seed = training.seed
    tests = {
        "transcripts": cross_validate(data, "transcript", seed, None, part(progress, 0.3, 0.85))
    }
    progress(0.85, "Choosing the final settings")
    everything = np.arange(len(data.examples))
    tuning = data.choose(everything, seed)
    # Holding terms out must leave every label to learn from.
    if human.groupby("label")["term"].nunique().min() >= FEWEST_TRANSCRIPTS:
        tests["terms"] = cross_validate(data, "term", seed, tuning, part(progress, 0.97, 1))
    methods = ["classifier", "lookup", "lookup_with_extra"]
    scores = [
        score_table(held, {m: held[m].to_numpy() for m in methods}, seed).assign(test=name)
        for name, held in tests.items()
    ]
    head, words = data.head(everything, tuning), fit_words(data.examples)
    return Model(training.encoder, terms, pd.concat(scores), head, words=words)
