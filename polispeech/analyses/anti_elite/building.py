"""Build the shipped anti-elite classifier from our labels and the text in POLISPEECH_DATA."""

from dataclasses import replace

import pandas as pd

from polispeech.analyses.anti_elite.examples import (
    GRADED,
    PASSAGES,
    overlapping,
    read_data,
    shipped_examples,
)
from polispeech.analyses.anti_elite.model import validation
from polispeech.analyses.anti_elite.model.network import ENCODER, LAYERS
from polispeech.analyses.anti_elite.model.shipped import Shipped
from polispeech.analyses.anti_elite.model.training import train
from polispeech.analyses.concept.model.search import Searched, search
from polispeech.analyses.concept.model.settings import SearchSettings
from polispeech.analyses.paragraphs.model import Settings, fit
from polispeech.analyses.paragraphs.model.findings import CONCEPT
from polispeech.corpus import Corpus
from polispeech.progress import Progress, part
from polispeech.store import Workspace
from polispeech.store.vectors import cached_encoder
from polispeech.text.encoders import Encode, token_states


def build_model(workspace: Workspace, progress: Progress) -> Shipped:
    """Train on our labels, and only then score the sets that people labelled."""
    examples = shipped_examples(workspace)
    examples = examples[~overlapping(examples)].drop(columns="spoken").reset_index(drop=True)
    texts = examples["text"].tolist()
    states = token_states(ENCODER, texts, LAYERS, part(progress, 0.0, 0.15))
    cascade, threshold, held_out = train(examples, states, progress=part(progress, 0.15, 0.75))
    examples = examples.assign(
        classifier=held_out["probability"],
        unsettled=held_out["unsettled"],
        guessed=held_out["elite"],
        keywords=validation.keyword_counts(texts),
    )

    model, encode = Shipped(cascade, threshold), cached_encoder(workspace.root)
    by_people = measure_on_people(model, encode, part(progress, 0.75, 0.95))
    return replace(
        model,
        measures=pd.concat([by_people, validation.measure_labels(examples)], ignore_index=True),
        errors=validation.errors(examples, threshold),
        errors_by_elite=validation.errors_by_elite(examples, threshold),
    )


def measure_on_people(model: Shipped, encode: Encode, progress: Progress) -> pd.DataFrame:
    """The rows of `Shipped.measures` for the two sets that people labelled."""
    passages = _scored(PASSAGES, "max_probability", model, encode, part(progress, 0.0, 0.5))
    graded = _scored(GRADED, "share", model, encode, part(progress, 0.5, 1.0))
    graded = graded.assign(keywords=graded["keywords"] / graded["words"], speech=graded["id"])
    return pd.concat([validation.measure_passages(passages), validation.measure_speeches(graded)])


def build_example(workspace: Workspace, progress: Progress) -> Searched:
    """The default search on 1,000 of our labels, for the Train page to show. It is not applied."""
    examples = shipped_examples(workspace, only_first=True).sample(1000, random_state=0)
    encode = cached_encoder(workspace.root)
    found = search(examples, CONCEPT, "english", SearchSettings(), encode, progress)
    return replace(found, vectors=found.vectors[:0])


def _scored(
    relative: str, score: str, model: Shipped, encode: Encode, progress: Progress
) -> pd.DataFrame:
    """A validation set, scored just as a user's corpus would be.

    It gains `words`, a count of `keywords`, and the speeches' column `score` twice: as
    `classifier`, and as `unsettled` when the word model settles nothing.
    """
    table = read_data(relative)
    corpus = Corpus.from_frame(table[["id", "speaker", "text"]], relative, "english")
    calibration = replace(model.cascade.calibration, settled_below=0.0)
    thorough = replace(model, cascade=replace(model.cascade, calibration=calibration))
    unsettled = fit(corpus, thorough, Settings(), encode, progress).speeches
    speeches = fit(corpus, model, Settings(), encode).speeches
    scores = speeches[["id", "words"]].assign(
        classifier=speeches[score],
        unsettled=unsettled[score],
        keywords=validation.keyword_counts(corpus.spoken),
    )
    return table.merge(scores, on="id")
