"""The shipped classifier on fictional text, and training on planted topics."""

import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special

from polispeech.analyses.topics.building import our_labels
from polispeech.analyses.topics.model import TOPICS, find_passages, word_counts
from polispeech.analyses.topics.model.context import context_features
from polispeech.analyses.topics.model.quotes import best_quotes
from polispeech.analyses.topics.model.segmentation import choose_topics
from polispeech.analyses.topics.model.sentences import term_matrix
from polispeech.analyses.topics.model.training import train
from polispeech.analyses.topics.model.vocabulary import Vocabulary
from polispeech.analyses.topics.shipped import shipped_classifier
from polispeech.corpus import Corpus

BORDER = (
    "Migrants wait years for an asylum hearing. It is not right. We will hire border agents and "
    "fix the visa system for every immigrant. "
)
SCHOOLS = (
    "Our teachers buy their own classroom supplies. It is not right. We will fund every school, "
    "and cut college tuition for students. "
)
THANKS = "Thank you all so much for coming tonight. What a crowd! God bless you, and good night."


def passages_of(text):
    return find_passages(Corpus.from_text(text, "Ada Lind"), shipped_classifier())


def test_a_sentence_that_names_no_topic_takes_its_neighbours():
    text = BORDER * 2 + SCHOOLS * 2 + THANKS
    passages = passages_of(text)
    assert passages["topic"].tolist() == ["Immigration", "Education", "Other"]
    assert passages["start"][1] == len(BORDER * 2)


@pytest.mark.parametrize("text", ["Thank you all, and good night.", "I yield back.", "Zqx."])
def test_a_lone_sentence_on_nothing_gets_no_rare_topic(text):
    assert passages_of(text)["topic"].tolist() == ["Other"]


def test_layout_and_capitals_change_nothing():
    text = BORDER * 3 + SCHOOLS * 3
    plain = word_counts(passages_of(text))
    for other in (text.replace(". ", ".\n\n"), text.upper()):
        assert word_counts(passages_of(other)).equals(plain)


def test_text_without_full_stops_is_still_divided():
    counts = word_counts(passages_of((BORDER * 8 + SCHOOLS * 8).replace(".", "").lower())).iloc[0]
    assert min(counts["Immigration"], counts["Education"]) > 0.4 * counts.sum()


def test_punctuated_passages_are_quoted_before_surer_ones_that_were_chopped():
    lengths = {"chopped": [40] * 4, "heard": [30, 40, 50, 60], "typed": [40] * 4}
    passages = pd.Series(lengths).explode().astype(int).rename_axis("id").reset_index(name="words")
    passages = passages.assign(topic="Energy", probability=np.repeat([0.9, 0.8, 0.7], 4))
    kinds = ["machine transcript", "machine transcript", "transcript"]
    quoted = best_quotes(passages, pd.DataFrame({"id": list(lengths), "delivery": kinds}), "Energy")
    assert quoted["id"].tolist() == ["typed"] * 4 + ["heard"] * 4 + ["chopped"] * 4


def test_other_peoples_turns_are_in_no_passage():
    text = f"ADA LIND: {SCHOOLS}\n\nBO OKAFOR: {BORDER}\n\n" * 3
    passages = passages_of(text)
    assert passages["topic"].tolist() == ["Education"] * 3
    assert not any("asylum" in text[row.start : row.end] for row in passages.itertuples())


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.sampled_from([BORDER, SCHOOLS, "(Applause.) ", "\n\n", "9 ", "… "]))))
def test_every_counted_word_is_in_one_passage_whatever_the_other_documents(documents):
    texts = ["".join(pieces) or "[…]" for pieces in documents[:4]] + ["[…]"]
    corpus = Corpus(pd.DataFrame({"id": list("abcde")[: len(texts)], "text": texts, "speaker": ""}))
    passages = find_passages(corpus, shipped_classifier())
    ids = corpus.documents["id"]
    assert ids.map(passages.groupby("id")["words"].sum()).fillna(0).tolist() == list(corpus.words)
    assert not (passages["start"] < passages.groupby("id")["end"].shift()).any()
    assert passages["probability"].between(0, 1).all() and set(passages["topic"]) <= set(TOPICS)
    alone = find_passages(corpus.subset(ids == "a"), shipped_classifier())
    assert alone.equals(passages[passages["id"] == "a"])


def test_terms_are_stems_and_pairs_within_a_sentence():
    idf = pd.Series({"social": 1.0, "secur": 2.0, "social secur": 2.0})
    rows = term_matrix(["Social Security, social!", "So social. Security first.", "None"], idf)
    lengths = np.sqrt([[25 + 9], [25 + 5], [25]])
    assert np.allclose(rows.toarray() * lengths, [[1, 2, 2], [1, 2, 0], [0, 0, 0]])


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.integers(0, 10_000))
def test_topics_are_the_best_of_all_paths(seed):
    rng = np.random.default_rng(seed)
    start, words = 10 * np.arange(5), rng.integers(1, 30, 5)
    sentences = pd.DataFrame({"document": [0, 0, 0, 1, 1], "start": start, "end": start + 9})
    logits = rng.normal(size=(5, 3))

    def score(path):
        changes = sum(path[at] != path[at - 1] for at in (1, 2, 4))
        return logits[range(5), path] @ np.minimum(words / 15, 1) - 0.7 * changes

    best = max(itertools.product(range(3), repeat=5), key=score)
    assert tuple(choose_topics(sentences.assign(words=words), logits)) == best


def test_context_is_the_obvious_weighted_mean():
    rng = np.random.default_rng(0)
    start = np.cumsum(rng.integers(60, 400, 12))
    sentences = pd.DataFrame({"document": [0] * 7 + [1] * 5, "start": start, "end": start + 50})
    sentences["words"] = rng.integers(1, 30, 12)
    scores = rng.normal(size=(12, len(TOPICS)))
    prior = rng.dirichlet(np.ones(len(TOPICS)))
    own, features = special.softmax(scores, axis=1), context_features(sentences, scores, prior)
    for row in range(12):
        for feature, side in ((1, start < start[row]), (2, start > start[row])):
            near = side & (sentences["document"] == sentences["document"][row])
            weights = (
                near * sentences["words"] * np.exp(-abs(start - start[row]) / 170)
            ).to_numpy()
            mean = (weights @ own + 0.2 * prior) / (weights.sum() + 0.2)
            assert np.allclose(features[row, :-1, feature], np.log(mean[:-1]), atol=1e-5)


@pytest.mark.parametrize(("shuffled", "least", "most"), [(False, 0.85, 1), (True, 0, 0.1)])
def test_training_recovers_planted_topics_and_not_shuffled_ones(shuffled, least, most):
    """Every other sentence names no topic, so only context can take accuracy above a half."""
    rng, words = np.random.default_rng(0), [f"zq{letter}k" for letter in "abcdefghijklmnopqrstuv"]
    texts, rows = [], []
    for document in range(6):
        text = ""
        for topic in rng.permutation(len(TOPICS)):
            for named in (True, False, True, False, True):
                sentence = f"We need {words[topic] if named else 'that'} very much indeed. "
                rows.append((document, len(text), len(text) + len(sentence) - 1, TOPICS[topic]))
                text += sentence
        texts.append(text)
    examples = pd.DataFrame(rows, columns=["document", "start", "end", "topic"])
    examples = examples.assign(fold=examples["document"] % 3, typical=True)
    if shuffled:
        examples["topic"] = rng.permutation(examples["topic"].to_numpy())
    vocabulary = Vocabulary(pd.Series(1.0, words), np.eye(len(words), dtype=np.float32))
    held_out = train(texts, examples, vocabulary).held_out
    assert len(held_out) == len(examples)
    assert least <= (held_out["predicted"] == held_out["topic"]).mean() <= most


def test_our_labels_hold_no_text_and_no_address_that_people_coded():
    labels = our_labels()
    assert list(labels) == ["corpus", "id", "start", "end", "sample", "topic"]
    assert set(labels["topic"]) == set(TOPICS)
    scored = shipped_classifier().accuracy.query("subset == 'all'").set_index("sample")["examples"]
    for sample in ("random", "targeted"):  # else the classifier is due to be rebuilt
        assert scored[sample] == (labels["sample"] == sample).sum()
    years = labels["id"][labels["corpus"] == "sotu_modern"].str[:4].astype(int)
    assert not years.isin([1948, 1965, 1968, 1973, 1976, 1992, 1995, 2001, 2003, 2004, 2016]).any()
