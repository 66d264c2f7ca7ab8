"""The shipped classifier, through the command line."""

import numpy as np
import pandas as pd
import pytest

from polispeech.analyses.markers.actions import read_examples
from polispeech.analyses.markers.analysis import ANALYSIS
from polispeech.analyses.markers.classifier import Classifier
from polispeech.analyses.markers.model import Settings
from polispeech.analyses.markers.model.finder import Finder
from polispeech.analyses.markers.model.head import HeadJudge, Tuning
from polispeech.analyses.markers.model.scores import codes, macro_f1
from polispeech.analyses.markers.model.training import (
    PENALTIES,
    TERM_SCALES,
    cross_validate,
    encoded,
)
from polispeech.store.fits import list_fits
from polispeech.text.span_vectors import SpanEncoder

CASES = [
    ("I may go to the meeting tomorrow.", "may", "hedge"),
    ("The harbor bill passed in May.", "may", "none"),
    ("the harbor bill passed in may of last year.", "may", "none"),
    ("I THINK THE BRIDGE IS SAFE.", "think", "hedge"),
    ("What do you think about the bridge?", "think", "none"),
    ("It was kind of strange to hear.", "kind of", "hedge"),
    ("Of course the plan will work.", "of course", "authority"),
    ("The school cost about 40 million dollars.", "about", "hedge"),
    ("Let us talk about the school.", "about", "none"),
    ("Thank you very much.", "very", "none"),
    ("and we build and we grow " * 200 + "until the vote in May", "may", "none"),
    ("and we build and we grow " * 200 + "and the vote may fail", "may", "hedge"),
]


@pytest.fixture
def run(cli, tmp_path, real_encoder):
    def markers(texts, *options):
        pd.DataFrame({"text": texts, "speaker": "Lind"}).to_csv(tmp_path / "in.csv", index=False)
        done = cli("markers", tmp_path / "in.csv", "--out", tmp_path, *options)
        assert done.status == 0, done.err
        return pd.read_csv(tmp_path / "markers.csv")

    return markers


def test_terms_are_judged_in_context(run, tmp_path):
    found = run([text for text, _, _ in CASES])
    assert list(found)[:6] == ["id", "start", "end", "term", "label", "probability"]
    labels = found.set_index(["id", "term"])["label"]
    assert [labels[n, term] for n, (_, term, _) in enumerate(CASES, 1)] == [c[2] for c in CASES]
    rates = pd.read_csv(tmp_path / "rates.csv")
    assert list(rates)[:4] == ["speaker", "words", "hedge", "authority"]
    assert rates["hedge"][0] == pytest.approx(1000 * 5 / rates["words"][0])


def test_added_terms_are_kept_and_can_be_taken_back(run, cli):
    text = ["Frankly, the bridge is safe, more or less, as far as one can tell."]
    assert "frankly" not in set(run(text)["term"])
    assert cli("markers-terms", "--authority", "Frankly,").out == "authority: frankly\n"
    found = run(text, "--hedge-term", "as far as one can tell").set_index("term")["counted"]
    assert found.to_dict() == {
        "frankly": True,
        "more or less": False,
        "as far as one can tell": True,
    }
    assert cli("markers-terms", "--remove", "never added").status == 2
    cli("markers-terms", "--remove", "frankly")
    assert "frankly" not in set(run(text)["term"])


def test_int8_agrees_with_exact_arithmetic(workspace, real_encoder):
    pytest.importorskip("torch")  # which runs any model that is named by its folder
    model = Classifier.open(workspace, Settings()).model
    found = Finder(model.terms["term"]).table(text for text, _, _ in CASES).assign(kind="hedge")
    exact, fast = (
        HeadJudge(model.head, SpanEncoder(name))(found)
        for name in (str(real_encoder), model.encoder)
    )
    assert np.abs(exact - fast).max() < 0.03


def test_the_method_beats_the_lookup_on_held_out_transcripts(workspace, real_encoder, shared_data):
    model = Classifier.open(workspace, Settings()).model
    examples = read_examples(shared_data / "markers" / "labels.jsonl")
    layer = model.head.layer
    data = encoded(examples, model.terms, SpanEncoder(model.encoder), (layer,))
    held = cross_validate(data, "transcript", 0, Tuning(layer, PENALTIES[1], TERM_SCALES[1]))
    truth = codes(held["label"])
    assert macro_f1(truth, held["classifier"]) > macro_f1(truth, held["lookup"])


def test_the_shipped_classifier_made_the_shipped_fits(workspace):
    classifier = Classifier.open(workspace, Settings())
    records = list_fits(workspace, "markers").records
    assert {record.name for record in records} == set(ANALYSIS.shipped_fits)
    assert {(r.model, r.method_version) for r in records} == {(classifier.digest, ANALYSIS.version)}


def test_the_finder_reaches_peoples_spans(workspace, shared_data):
    examples = read_examples(shared_data / "markers" / "labels.jsonl")
    finder = Finder(Classifier.open(workspace, Settings()).model.terms["term"])
    hits = [(e.start, e.end, e.term) in finder(e.text) for e in examples.itertuples()]
    assert np.mean(hits) >= 0.97
