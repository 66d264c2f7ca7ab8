"""Phrases, lengths of speech and topics."""

import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from polispeech.analyses.partisanship.model import posterior
from polispeech.analyses.partisanship.model.passages import Passages
from polispeech.analyses.partisanship.model.topics import (
    Topics,
    document_keywords,
    parse_topics,
    stem_keywords,
)
from polispeech.errors import InputError

RATES = arrays(float, (2, 4), elements=st.floats(1e-6, 1)).map(lambda q: q / q.sum(axis=1)[:, None])


@given(RATES)
def test_the_expected_posterior_equals_a_sum_over_every_speech(rates):
    curve = posterior.expected_posterior(*rates)
    for length in (1, 2, 5):
        speeches = np.array(list(itertools.product(range(4), repeat=length)))
        exact = posterior.partisanship(*rates[:, speeches].prod(axis=2))
        assert curve[length - 1] == pytest.approx(exact, abs=1e-6)
    assert (np.diff(curve) > -1e-6).all()


@given(RATES)
def test_a_phrases_partisanship_is_the_papers_formula(rates):
    a, b = rates
    expected = [
        0.5
        - sum(
            (b[k] / (1 - b[j]) + a[k] / (1 - a[j])) * b[k] / (a[k] + b[k])
            for k in range(4)
            if k != j
        )
        / 2
        for j in range(4)
    ]
    assert posterior.phrase_partisanship(a, b) == pytest.approx(expected, abs=1e-7)


def test_a_frequent_phrase_outranks_a_rare_one_with_higher_odds():
    zeta = posterior.phrase_partisanship(
        np.array([0.1, 1e-5, 0.89999]), np.array([0.2, 1e-3, 0.799])
    )
    assert zeta[0] > zeta[1] > 0 > zeta[2]


def test_passages_are_consecutive_and_never_run_into_the_next_speaker():
    passages = Passages(np.array([0, 5, 6]), np.array([0, 0, 1, 1, 0, 1]))
    leanings = passages.leanings(np.log([3, 1 / 3]), np.array([0, 1]))
    assert leanings[0, :3] == pytest.approx([0.55, (0.9 + 0.1) / 2, 0.75])
    assert leanings[1, 0] == pytest.approx(0.25)
    assert np.isnan(leanings[1, 1:]).all()


@pytest.mark.parametrize(
    ("rate_b", "within", "between"),
    [
        ([0.4, 0.1, 0.4, 0.1], 1 - 0.4 / 1.3 - 0.1 / 0.7, 0.5),
        ([0.4, 0.4, 0.1, 0.1], 0.5, 1 - 0.4 / 1.3 - 0.1 / 0.7),
    ],
)
def test_topics_tell_words_from_subjects(rate_b, within, between):
    stems = pd.Series(["death tax", "estat tax", "illeg immigr", "undocu immigr"])
    keywords = stem_keywords(parse_topics(["Tax: taxes", "Border: immigration"]), "english")
    topics = Topics.match(keywords, stems, np.arange(4), np.zeros(4, int), np.ones(4), 1)
    values = topics.partisanship(np.column_stack([[0.25] * 4, rate_b]))
    assert values[0] == pytest.approx([within, between, within, within])


def test_keywords_come_from_lines_or_from_a_document():
    assert parse_topics(["a: x, y z", "oil", " "]) == {"a": ["x", "y z"], "oil": ["oil"]}
    assert document_keywords("Repeal the taxes. Now.", "english", 2) == ["repeal tax"]
    with pytest.raises(InputError, match="no keywords"):
        parse_topics(["energy:"])
