"""The layers of one speech, with no encoder, and how they are drawn together."""

import html
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polispeech.commands import _layers, markers
from polispeech.commands._layers import Shelf, Speech, layers
from polispeech.commands._speech import circle_of, compare_all, read_all
from polispeech.corpus import Corpus
from polispeech.markers import Settings
from polispeech.progress import silent
from polispeech.report.highlights import speech_html
from polispeech.report.reading import Mark, Reading
from polispeech.store import Workspace
from polispeech.store.corpora import save_corpus, source_of
from polispeech.store.fits import fit_path, save_fit


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    return Shelf(Workspace(tmp_path_factory.mktemp("layers")))


@pytest.fixture(scope="module")
def address(shelf):
    corpus = shelf.corpus("sotu")
    return Speech(corpus.subset(corpus.documents["date"].str.startswith("2012")), "sotu")


@pytest.fixture(autouse=True)
def no_encoder(monkeypatch):
    monkeypatch.setattr("polispeech.text.hub.torch_installed", lambda: False)


def read(speech, shelf):
    lenses = [layer.lens(speech, shelf) for layer in layers().values()]
    return [(lens, lens.read(speech, silent)) for lens in lenses if not lens.is_slow(speech)]


def test_a_speech_has_the_score_that_it_would_have_as_a_peer(shelf, address, monkeypatch):
    monkeypatch.setattr("polispeech.comparison.groups.MOST_SPEECHES", 5)
    found = read(address, shelf)
    as_peer = _layers.Circle("sotu", date=address.document["date"])
    scores = [(lens, score) for lens, reading in found for score in reading.scores]
    assert len(scores) == 5
    for lens, score in scores:
        speeches = lens.others(score.measure, as_peer).speeches.set_index("id")
        assert speeches["value"][address.id] == pytest.approx(score.value, abs=1e-4)
        assert score.low < score.value < score.high

    assert all("95% interval" in reading.finding for _, reading in found)
    marks = [mark for _, reading in found for mark in reading.marks.values()]
    assert len({mark.shape for mark in marks}) == len(marks) == 8

    comparisons, lacking = compare_all(found, circle_of(address, "sotu_modern", "Barack Obama"))
    modern = set(shelf.corpus("sotu_modern").documents["id"]) - {address.id}
    assert len(comparisons) == 5 and not lacking
    for own, peers in (comparison.standings for comparison in comparisons):
        assert set(own.speeches["speaker"]) == {"Barack Obama"} and len(own.speeches) >= 5
        assert "Barack Obama" not in set(peers.speeches["speaker"])
        assert {*own.speeches["id"], *peers.speeches["id"]} <= modern


def test_scores_of_another_model_are_not_compared(shelf, address, workspace):
    corpus = Corpus.from_text("We will build the bridge.")
    reference, shipped = save_corpus(workspace, corpus), shelf.records(markers.ANALYSIS)[0]
    fit, path = shelf.fit(shipped, markers.ANALYSIS), fit_path(workspace.root, "markers", "own")
    fit = replace(fit, markers=fit.markers[:0])

    def compared(model, settings):
        identity = ("markers", markers.ANALYSIS.version, source_of(corpus, reference))
        save_fit(path, fit, *identity, settings, model)
        lens = layers()["markers"].lens(address, Shelf(workspace))
        return compare_all([(lens, lens.read(address, silent))], circle_of(address, reference, ""))

    assert len(compared(shipped.model, Settings())[0]) == 2
    for model, settings in (("another", Settings()), (shipped.model, Settings(all_terms=True))):
        comparisons, lacking = compared(model, settings)
        assert not comparisons and "two classifiers do not compare" in lacking[0]


def test_layers_that_cannot_read_say_why_and_leave_the_rest(workspace):
    readings, missing, summary = read_all(Corpus.from_text("We will win."), "", workspace)
    assert list(readings) == ["Left and right", "Partisan phrases"]
    assert len(missing) == 2 and all("PyTorch" in reason for reason in missing.values())
    assert summary == ["This speech has no score that can be compared."]
    german = replace(Corpus.from_text("Wir werden gewinnen."), language="german")
    readings, missing, _ = read_all(german, "", workspace)
    assert not readings and all("is in German" in reason for reason in missing.values())


TEXT = "<b>a & b</b> $x$ =SUM(1) and more"
SPANS = st.lists(st.tuples(st.integers(0, len(TEXT) - 4), st.integers(1, 4), st.sampled_from("AB")))


@given(SPANS)
def test_overlapping_marks_cover_their_own_characters_and_change_none(spans):
    rows = [(start, start + length, label, 0.5) for start, length, label in spans]
    table = pd.DataFrame(rows, columns=["start", "end", "label", "score"])
    marks = {"A": Mark("A", "#000000"), "B": Mark("B", "#000000", "frame dashed")}
    page = speech_html(TEXT, [(2, 9)], [Reading("", table, marks)], focus=(5, 20))
    opened, drawn = [], []
    for piece in re.split("(<[^>]*>)", page):
        if piece.startswith("</"):
            opened.pop()
        elif piece.startswith("<"):
            opened.append(piece)
        else:
            labels = sorted(re.findall('title="(.)"', "".join(opened)))
            drawn += [(character, labels) for character in html.unescape(piece)]
    covering = [
        sorted({row[2] for row in rows if row[0] <= at < row[1]}) for at in np.arange(len(TEXT))
    ]
    assert not opened and drawn == list(zip(TEXT, covering, strict=True))
    assert page.count("ps-focus") == 1
