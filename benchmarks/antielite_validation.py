"""Accuracy of the anti-elite classifier, and its placebos. Needs POLISPEECH_DATA and the encoder.

    python -m benchmarks.antielite_validation [CHECK...]

A check is a function below.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from benchmarks.harness import run_checks
from polispeech.analyses.anti_elite.building import measure_on_people
from polispeech.analyses.anti_elite.examples import shipped_examples
from polispeech.analyses.anti_elite.model.shipped import Shipped
from polispeech.analyses.concept.model.search import search
from polispeech.analyses.concept.model.settings import SearchSettings
from polispeech.analyses.paragraphs.model import Settings, fit
from polispeech.analyses.paragraphs.report.speech import scored
from polispeech.corpus import Corpus
from polispeech.progress import silent
from polispeech.store import Workspace
from polispeech.store.corpora import open_corpus
from polispeech.store.models import load_model
from polispeech.store.vectors import cached_encoder

WORKSPACE = Workspace()
ENCODE = cached_encoder(WORKSPACE.root)
MODEL = load_model(WORKSPACE, "anti-elite", "default", Shipped)[0]


def people() -> None:
    """The two sets that people labelled, scored now."""
    print(measure_on_people(MODEL, ENCODE, silent).round(3).to_string(index=False))


def cross_validated() -> None:
    """Our own labels, as `polispeech rebuild anti-elite/default` measured them."""
    print(MODEL.measures.query("data == 'our labels'").round(3).to_string(index=False))
    print(f"\nErrors at the threshold of {MODEL.threshold:.3f}")
    for errors in (MODEL.errors, MODEL.errors_by_elite):
        print(errors.round(3).to_string(index=False))


def layout() -> None:
    """Four speeches of each campaign, as written and with every line break removed."""
    documents = open_corpus(WORKSPACE, "campaigns").documents
    chosen = documents.sample(frac=1, random_state=0).groupby("campaign").head(4)
    corpus = Corpus.from_frame(chosen, language="english")
    # Other people's turns are found by their place on a line, so they are taken out first.
    flat = corpus.documents.assign(text=[" ".join(text.split()) for text in corpus.spoken])
    written, unbroken = (
        fit(version, MODEL, Settings(), ENCODE)
        for version in (corpus, Corpus.from_frame(flat, language="english"))
    )
    moves = unbroken.speeches["share"] - written.speeches["share"]
    gaps, after = moves.abs(), unbroken.speeches.set_index("id")["share"]
    scores = {id: scored(written, own).score for id, own in written.paragraphs.groupby("id")}
    outside = sum(after[id] < one.low or after[id] > one.high for id, one in scores.items())
    print(
        f"Without breaks, {len(gaps)} speeches: share moves by {gaps.mean():.3f} on average "
        f"({moves.mean():+.3f} signed), at most {gaps.max():.3f}; "
        f"{outside} leave their own 95% interval; "
        f"{(gaps <= 0.05).sum()} are within 0.05; words in the others: "
        f"{corpus.words[gaps > 0.05].tolist()}"
    )


def _placebos(settings: SearchSettings, seeds: int) -> Iterator[dict[str, float]]:
    """The test scores of searches on 1,000 of our labels, shuffled."""
    examples = shipped_examples(WORKSPACE, only_first=True).sample(1000, random_state=0)
    for seed in range(seeds):
        labels = np.random.default_rng(seed).permutation(examples["label"])
        placebo = examples.drop(columns="draw").assign(label=labels)
        yield search(
            placebo, "placebo", "english", replace(settings, seed=seed), ENCODE
        ).test_scores


def shuffled() -> None:
    """The default search, with three seeds."""
    for scores in _placebos(SearchSettings(), 3):
        print(pd.Series(scores)[["auc", "auc_low", "auc_high"]].round(3).to_dict())


def shuffled_often() -> None:
    """One test AUC has a standard error near 0.05, so here are twenty, of one combination."""
    one = SearchSettings(learners=("gaussian-svm",), resamplings=("smote",), repeats=1)
    aucs = [scores["auc"] for scores in _placebos(one, 20)]
    print(f"Twenty shuffles: mean test AUC {np.mean(aucs):.3f}, deviation {np.std(aucs):.3f}")


def level() -> None:
    """Shares from 100 random and 300 doubtful labels, on the other random paragraphs."""
    examples = shipped_examples(WORKSPACE, only_first=True)
    one = SearchSettings(learners=("logistic",), resamplings=("none",), repeats=1)
    for seed in range(5):
        random, picked = (
            examples[examples["draw"] == draw].sample(frac=1, random_state=seed)
            for draw in ("random", "unsure")
        )
        given, rest = pd.concat([random[:100], picked[:300]]), random[100:]
        blind, aware = (
            search(labels, "level", "english", one, ENCODE)
            .classify(rest["text"].tolist(), ENCODE, silent)["probability"]
            .mean()
            for labels in (given.drop(columns="draw"), given)
        )
        print(f"Labelled {rest['label'].mean():.3f}; {aware:.3f}, or without draws {blind:.3f}")


if __name__ == "__main__":
    run_checks(people, cross_validated, layout, shuffled, shuffled_often, level)
