import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polispeech.analyses.concept.model import trial, tuning
from polispeech.analyses.concept.model.learners import RESAMPLINGS, SPACES, Range, resample
from polispeech.analyses.concept.model.search import Searched, search
from polispeech.analyses.concept.model.settings import Combination, SearchSettings
from polispeech.analyses.paragraphs.model.splits import folds, hold_out
from polispeech.errors import InputError
from polispeech.progress import silent
from polispeech.stats.classification import auc
from polispeech.store import folder

pytestmark = pytest.mark.usefixtures("short_tuning")
ONE = {"learners": ("logistic",), "resamplings": ("none",), "repeats": 1}


def planted(count=300, shift=2.5, seed=0):
    """Examples whose text is a row number, and an encoder that looks the row up."""
    rng = np.random.default_rng(seed)
    labels = (rng.random(count) < 0.3).astype(int)
    vectors = rng.normal(size=(count, 6))
    vectors[:, 0] += shift * labels
    rows = np.arange(count)
    examples = pd.DataFrame({"text": [f"{row:04}" for row in rows], "label": labels})

    def encode(encoder, texts, progress=silent):
        if encoder == "owner/absent":
            raise InputError("The model owner/absent could not be downloaded.")
        return vectors[list(map(int, texts))]

    return examples.assign(speech=(rows // 5).astype(str)), vectors, encode


def run(examples, encode, **settings):
    return search(examples, "test", "english", SearchSettings(**ONE | settings), encode)


def probabilities(found, texts, encode):
    return found.classify(list(texts), encode, silent)["probability"]


def test_the_full_grid_is_every_combination():
    assert len(SearchSettings(full=True).grid("english")) == 5 * 10 * 9 * 2
    assert {cell.encoder for cell in SearchSettings().grid("german")} == {"multilingual"}


@pytest.mark.parametrize("learner", SPACES)
def test_each_learner_finds_a_planted_signal(learner):
    examples, vectors, _ = planted()
    labels = examples["label"].to_numpy()
    middle = {name: span.at(0.5) for name, span in SPACES[learner].items()}
    cell = Combination("", learner, "none", "")
    scores = trial.train_and_score(cell, middle, vectors[:200], labels[:200], vectors[200:], 0)
    assert auc(labels[200:], scores) > 0.85


@pytest.mark.parametrize("kind", RESAMPLINGS[1:])
def test_each_resampling_raises_the_rare_class_share(kind):
    examples, vectors, _ = planted(shift=1)
    labels = examples["label"].to_numpy()
    assert labels.mean() < resample(kind, vectors, labels, 0)[1].mean() < 0.55


def test_tuning_finds_a_peak_and_stops_after_five_steps_without_gain(monkeypatch):
    monkeypatch.undo()
    space = {"x": Range(0.001, 1000), "y": Range(0.001, 1000)}
    best, tried = tuning.tune(
        lambda p: -(np.log10(p["x"] / 30) ** 2) - np.log10(p["y"]) ** 2, space, 0
    )
    assert np.log10([best["x"] / 30, best["y"]]) == pytest.approx([0, 0], abs=0.25)
    assert 20 < tried <= 45
    assert tuning.tune(lambda parameters: 0.0, space, 0)[1] == 20


@given(st.integers(0, 1000))
def test_no_speech_is_on_both_sides(seed):
    rng = np.random.default_rng(seed)
    labels, speeches = np.arange(80) % 2, rng.integers(25, size=80)
    splits = folds(labels, speeches, seed)
    assert sorted(np.concatenate([held for _, held in splits])) == list(range(80))
    for train, held in [*splits, hold_out(labels, speeches, seed)]:
        assert not set(speeches[train]) & set(speeches[held])


def test_the_winner_has_the_lowest_log_loss_and_reopens_the_same(tmp_path):
    examples, _, encode = planted()
    found = run(examples, encode, learners=("tree", "logistic"), resamplings=("none", "upsample"))
    assert found.leaderboard["log_loss"].is_monotonic_increasing
    assert found.winner.learner == "logistic"
    assert found.test_scores["auc_low"] > 0.8
    folder.save(tmp_path / "model", found)
    again = probabilities(folder.load(tmp_path / "model", Searched), examples["text"], encode)
    assert np.array_equal(again, probabilities(found, examples["text"], encode))


def test_resampling_does_not_inflate_the_share():
    examples, _, encode = planted(count=600, shift=1)
    found = run(examples, encode, resamplings=("upsample",))
    share = probabilities(found, examples["text"], encode).mean()
    assert share == pytest.approx(examples["label"].mean(), abs=0.03)


def test_noise_stays_at_chance_because_resampling_is_inside_the_folds():
    examples, _, encode = planted(count=800, shift=0)
    found = run(examples, encode, learners=("neighbours",), resamplings=("upsample",))
    assert found.leaderboard["auc"][0] == pytest.approx(0.5, abs=0.08)
    assert found.test_scores["auc_low"] < 0.5 < found.test_scores["auc_high"]
    assert "not clearly better than chance" in found.accuracy


def test_the_test_rows_decide_nothing():
    examples, vectors, encode = planted()
    before = run(examples, encode)
    _, test = hold_out(examples["label"].to_numpy(), examples["speech"].to_numpy(str), 0)
    vectors[test] *= -3
    after = run(examples, encode)
    pd.testing.assert_frame_equal(before.leaderboard, after.leaderboard)
    assert (before.threshold, before.calibration) == (after.threshold, after.calibration)
    assert after.test_scores["auc"] < 0.2


def test_failures_are_listed_with_their_reasons():
    examples, _, encode = planted(shift=30)  # so far apart that ADASYN has no hard cases
    found = run(examples, encode, encoders=("a/b", "owner/absent"), resamplings=("none", "adasyn"))
    assert found.leaderboard["rank"].notna().tolist() == [True, False, False, False]
    assert "ADASYN" in found.leaderboard["failure"][1]
    assert "could not be downloaded" in found.leaderboard["failure"][3]
    with pytest.raises(InputError, match="could not be downloaded"):
        run(examples, encode, encoders=("owner/absent",))


def test_too_few_labels_or_speeches_are_refused():
    examples, _, encode = planted()
    with pytest.raises(InputError, match="label 7 more yes"):
        run(examples.assign(label=(examples.index < 3) * 1), encode)
    with pytest.raises(InputError, match="come from 1 speech"):
        run(examples.assign(speech="only"), encode)


@pytest.mark.parametrize("drawn", [150, 600])  # too few yes for a slope of their own, and enough
def test_random_labels_keep_picked_ones_from_inflating_the_share(drawn):
    rng = np.random.default_rng(0)
    truth = (rng.random(8000) < 0.05).astype(int)
    vectors = rng.normal(size=(8000, 6)) + np.outer(truth, [1.5, 0, 0, 0, 0, 0])
    rows = np.append(np.arange(drawn), np.flatnonzero(truth)[-200:])
    examples = pd.DataFrame({"text": rows.astype(str), "label": truth[rows]})
    examples["speech"] = examples["text"]

    def encode(encoder, texts, progress=silent):
        return vectors[list(map(int, texts))]

    blind = run(examples, encode)
    found = run(examples.assign(draw=np.where(rows < drawn, "random", "picked")), encode)
    corpus = list(map(str, range(8000)))
    assert probabilities(blind, corpus, encode).mean() > 0.15 and not blind.gives_shares
    share = probabilities(found, corpus, encode).mean()
    assert share == pytest.approx(0.05, abs=0.025)
    assert share * found.level_range[0] < 0.05 < share * found.level_range[1]
    assert found.gives_shares and "drawn at random, of which" in found.accuracy
