from urllib.parse import parse_qs, urlsplit

import numpy as np
import pandas as pd
import pytest

from polispeech.commands._markers import Classifier, accepted_terms
from polispeech.commands.markers import ANALYSIS
from polispeech.corpus import Corpus
from polispeech.markers.fit import Settings, fit
from polispeech.store import Workspace, drafts
from polispeech.store.corpora import save_corpus, source_of
from polispeech.store.fits import fit_path, save_fit


def address(page):
    return {name: values[0] for name, values in parse_qs(urlsplit(page.url).query).items()}


@pytest.fixture
def own_fit(dashboard):
    """Opens a fit of made-up speeches in which every term is judged a hedge."""
    workspace = Workspace(dashboard.home)
    path = fit_path(workspace.root, "markers", "made-up")

    def show(**columns):
        corpus = Corpus.from_frame(pd.DataFrame(columns), language="english")
        model = Classifier.open(workspace, Settings()).model
        result = fit(corpus, model, lambda rows, _: np.eye(3)[[0] * len(rows)], Settings())
        source = source_of(corpus, save_corpus(workspace, corpus))
        save_fit(path, result, "markers", ANALYSIS.version, source, Settings(), "")
        return dashboard.open("hedges", fit=path.name)

    yield show
    drafts.remove(path)


def test_a_mark_opens_its_sentences_and_then_the_speech(dashboard):
    page = dashboard.open("hedges")
    before = dashboard.findings()[0]
    assert "no evidence of lying" in page.inner_text("body")
    dashboard.click_mark("map", 1)
    speaker = address(page)["group"]
    assert f"{speaker} used" in dashboard.findings()[0] != before

    dashboard.click_mark("top_authority")
    term = address(page)["marker"].removeprefix("authority:")
    assert page.locator(".ps-quote mark").first.inner_text().lower() == term
    page.get_by_text("Read in the speech").first.click()
    page.locator(".ps-focus").first.wait_for()
    assert "authority markers in" in dashboard.findings()[0]
    assert term in page.locator('.ps-speech mark[title="Authority marker"]').all_inner_texts()


def test_trend_and_departure_marks_open_their_speeches(dashboard):
    page = dashboard.open("hedges")
    dashboard.click_mark("trend")
    assert "speech" in address(page)
    page.get_by_text("This speech has").wait_for()
    dashboard.click_mark("departures", 3)
    assert "departure" in address(page)


@pytest.mark.parametrize(
    ("name", "by"), [("interviews", "occupation"), ("campaigns", "phase"), ("conventions", "party")]
)
def test_shipped_fits_compare_by_a_column(dashboard, name, by):
    page = dashboard.open("hedges", fit=name, by=by)
    assert "95% intervals" in dashboard.findings()[0]
    assert page.locator(".ps-problem").count() == 0


def test_a_suggestion_is_accepted_and_taken_back(dashboard):
    page = dashboard.open("hedges")
    page.get_by_text("Add markers of your own").click()
    page.get_by_role("button", name="Accept as a hedge").click()
    page.get_by_role("button", name="Count them in this corpus").wait_for()
    assert list(accepted_terms(Workspace(dashboard.home)).values()) == ["hedge"]
    page.locator('[class*="st-key-remove_"] button').click()
    dashboard.settle()
    assert accepted_terms(Workspace(dashboard.home)) == {}


def test_prepared_text_and_transcripts_are_kept_apart(dashboard, own_fit):
    name = "<b>Lind</b> $x$ ![i](http://example.invalid/i.png)"
    texts = [
        "Maybe so. " * hedges + "Build. " * (1000 - 2 * hedges) for hedges in (2, 4, 30, 40, 50)
    ]
    own_fit(text=texts, speaker=name, delivery=["prepared"] * 2 + ["transcript"] * 3)
    assert f"(transcript), {name} used 40.0 hedges" in dashboard.findings()[0]
    dashboard.open("hedges", fit="made-up", delivery="prepared")
    assert f"(prepared), {name} used 3.0 hedges" in dashboard.findings()[0]


@pytest.mark.parametrize("column", ["title", "label"])
def test_a_topic_opens_its_sentences_whatever_its_column_is_called(dashboard, own_fit, column):
    texts = ["Maybe so. " * hedges + "Build. " * 500 for hedges in range(2, 14)]
    own_fit(text=texts, speaker="Lind", **{column: ["farms", "ports"] * 6})
    page = dashboard.open("hedges", fit="made-up", unit=column, marker="authority:")
    page.get_by_text("in the other speeches of Lind").wait_for()
    assert page.locator(".ps-quote mark").first.inner_text() == "Maybe"


def test_a_party_is_not_compared_with_speeches_of_no_party(dashboard, own_fit):
    texts = ["Maybe so. " * hedges + "Build. " * (1000 - 2 * hedges) for hedges in (5, 5, 8, 8, 90)]
    own_fit(text=texts, speaker=list("abcde"), party=["D", "D", "R", "R", ""])
    dashboard.open("hedges", fit="made-up", by="party")
    assert "(2 speakers) used" in dashboard.findings()[0]
    assert "the other party groups (8.0 and 0.0)" in dashboard.findings()[0]


def test_a_few_words_get_no_rate_and_the_reason(dashboard, own_fit):
    own_fit(text=["Maybe we will."])
    assert "gets no rate: that takes 300 words, and only 3" in dashboard.findings()[0]


def test_new_text_offers_the_model_that_it_needs(dashboard):
    pytest.importorskip("torch")
    page = dashboard.open("speech", corpus="sotu", date="1790", layer="markers")
    page.get_by_role("button", name="Get the encoder (500 MB)").wait_for()
