import re

import numpy as np
import pandas as pd
import pytest

from polispeech.analyses.markers.analysis import ANALYSIS
from polispeech.analyses.markers.classifier import Classifier, accepted_terms
from polispeech.analyses.markers.model import Settings, fit
from polispeech.corpus import Corpus
from polispeech.store.corpora import save_corpus, source_of
from polispeech.store.fits import save_fit


@pytest.fixture
def own_fit(workspace):
    """Saves the fit "made-up", of speeches in which every term is judged a hedge."""

    def save(**columns):
        corpus = Corpus.from_frame(pd.DataFrame(columns), language="english")
        model = Classifier.open(workspace, Settings()).model
        result = fit(corpus, model, Settings(), lambda rows, _: np.eye(3)[[0] * len(rows)])
        source = source_of(corpus, save_corpus(workspace, corpus))
        save_fit(workspace, ANALYSIS, result, source, Settings(), name="made-up")

    return save


@pytest.mark.parametrize(
    ("name", "by"), [("interviews", "occupation"), ("campaigns", "phase"), ("conventions", "party")]
)
def test_shipped_fits_compare_by_a_column(view, name, by):
    page = view("hedges", fit=name, by=by)
    assert "95% intervals" in page.of_class("figures")[0]
    assert all("the connection failed" in problem for problem in page.of_class("problem"))


def test_it_opens_on_the_campaigns_of_one_delivery(view):
    page = view("hedges")
    assert page.findings[0].startswith("In transcripts, Trump 2016 used authority markers less")
    assert "Harris 2024" in page.charts["map"].table.to_numpy()
    linked = view("hedges", fit="campaigns", group="John McCain")
    assert linked.findings[0].startswith("John McCain used")


def test_a_suggestion_is_accepted_and_taken_back(view, workspace):
    page = view("hedges", fit="conventions")
    page.run(unfolded="terms")
    page.buttons["Accept as a hedge"].click()
    page.run(unfolded="terms")
    assert "Count them in this corpus" in page.buttons
    assert list(accepted_terms(workspace).values()) == ["hedge"]
    next(one for one in page.app.button if (one.key or "").startswith("remove_")).click().run()
    assert accepted_terms(workspace) == {}


def test_prepared_text_and_transcripts_are_kept_apart(view, own_fit):
    name = "<b>Lind</b> $x$ ![i](http://example.invalid/i.png)"
    texts = [
        "Maybe so. " * hedges + "Build. " * (1000 - 2 * hedges) for hedges in (2, 4, 30, 40, 50)
    ]
    own_fit(text=texts, speaker=name, delivery=["prepared"] * 2 + ["transcript"] * 3)
    page = view("hedges", fit="made-up")
    assert f"In transcripts, {name} used 40.0 hedges" in page.findings[0]
    page = view("hedges", fit="made-up", delivery="prepared")
    assert f"In prepared texts, {name} used 3.0 hedges" in page.findings[0]
    page = view("hedges", fit="made-up", delivery="All")
    assert page.findings[0].startswith(f"{name} used 25.2 hedges")
    assert "of several kinds" in page.charts["map"].caveat


@pytest.mark.parametrize("column", ["title", "label"])
def test_a_topic_opens_its_sentences_whatever_its_column_is_called(view, own_fit, column):
    texts = ["Maybe so. " * hedges + "Build. " * 500 for hedges in range(2, 14)]
    own_fit(text=texts, speaker="Lind", **{column: ["farms", "ports"] * 6})
    page = view("hedges", fit="made-up", unit=column, marker="authority:")
    assert "in the other speeches of Lind" in page.text
    assert page.texts("//mark")[0] == "Maybe"


def test_a_party_is_not_compared_with_speeches_of_no_party(view, own_fit):
    texts = ["Maybe so. " * hedges + "Build. " * (1000 - 2 * hedges) for hedges in (5, 5, 8, 8, 90)]
    own_fit(text=texts, speaker=list("abcde"), party=["D", "D", "R", "R", ""])
    page = view("hedges", fit="made-up", by="party")
    assert (
        re.match(r"The 2 \w+ speakers used", page.findings[0])
        and "against 8.0;" in page.of_class("figures")[0]
    )


def test_a_few_words_get_no_rate_and_the_reason(view, own_fit):
    own_fit(text=["Maybe we will."])
    page = view("hedges", fit="made-up")
    assert "gets no rate: that takes 300 words, and only 3" in page.findings[0]


def test_new_text_offers_the_model_that_it_needs(view):
    page = view("speech", corpus="sotu", date="1790", layer="markers")
    assert "Get the encoder (500 MB)" in page.buttons
