"""How well markers are found and judged. Needs POLISPEECH_DATA.

The cross-validated scores are those that `rebuild markers/default` stored with the classifier.
With --people-only, the head is also trained and tested without the model-labelled examples.
"""

import os
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from polispeech.__main__ import main
from polispeech.analyses.markers.actions import read_examples, train_head
from polispeech.analyses.markers.classifier import Classifier
from polispeech.analyses.markers.model import Settings
from polispeech.analyses.markers.model.finder import Finder
from polispeech.analyses.markers.model.head import HeadJudge
from polispeech.analyses.markers.model.model import Model
from polispeech.analyses.markers.model.neighbours import settle
from polispeech.analyses.markers.model.scores import codes, macro_f1
from polispeech.analyses.markers.model.training import Training
from polispeech.paths import required_data
from polispeech.progress import silent
from polispeech.store import Workspace
from polispeech.store.corpora import open_corpus
from polispeech.text.hub import fetch_model
from polispeech.text.span_vectors import SpanEncoder


def spans_found(examples: pd.DataFrame, scratch: Path) -> None:
    """Run the labelled statements, as raw text, through the `markers` command."""
    numbers, texts = pd.factorize(examples["text"])
    pd.DataFrame({"id": range(len(texts)), "text": texts}).to_parquet(scratch / "raw.parquet")
    main(["markers", str(scratch / "raw.parquet"), "--out", str(scratch)])
    marked = pd.read_csv(scratch / "markers.csv")
    both = examples.assign(id=numbers).merge(marked, on=["id", "start", "end"])
    print(
        f"Spans found with the same offsets: {len(both)} of {len(examples)} "
        f"({len(both) / len(examples):.1%}); counted in rates: {both['counted'].sum()}"
    )


def shortcuts_agree(model: Model) -> None:
    """Compare int8 with exact arithmetic, and the word model with the head, on new text."""
    texts = open_corpus(Workspace(), "sotu_modern").spoken[-8:]
    found = Finder(model.terms["term"]).table(texts).merge(model.terms, on="term", how="left")
    in_torch = SpanEncoder(str(fetch_model(model.encoder)))  # as any folder is
    exact = HeadJudge(model.head, in_torch)(found)
    int8 = HeadJudge(model.head, SpanEncoder(model.encoder))(found)
    by_words, settled = settle(model.words, found)
    same = by_words.argmax(axis=1) == int8.argmax(axis=1)
    print(
        f"Of {len(found):,} labels, int8 and 32 bits agree on "
        f"{np.mean(exact.argmax(axis=1) == int8.argmax(axis=1)):.1%}; probabilities differ by "
        f"{np.abs(exact - int8).mean():.3f} on average. The word model settles "
        f"{settled.mean():.0%}, and agrees with the head on {same[settled].mean():.1%} of those."
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["POLISPEECH_HOME"] = home
        model = Classifier.open(Workspace(), Settings()).model
        examples = read_examples(required_data("markers/labels.jsonl"))
        print(f"{model.encoder}, layer {model.head.layer}")
        print(f"{model.terms['counted'].sum()} of {len(model.terms)} terms count")
        print(model.scores.round(3).to_string(index=False))
        recorded = pd.read_json(required_data("markers/labels.jsonl"), lines=True).dropna(
            subset="start"
        )
        gpt4 = macro_f1(codes(recorded["label"]), codes(recorded["gpt4_label"]))
        print(f"GPT-4-turbo's recorded answers on the same labels: {gpt4:.3f}")
        spans_found(examples, Path(home))
        shortcuts_agree(model)
        if "--people-only" in sys.argv:
            alone = train_head(
                examples,
                model.terms[["term", "kind"]],
                Training(layers=(model.head.layer,)),
                silent,
            )
            print("Without the model-labelled examples:")
            print(alone.scores.round(3).to_string(index=False))
