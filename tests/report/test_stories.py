import re
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest

from polispeech.analyses import registry
from polispeech.analyses.concept.model.search import Searched
from polispeech.analyses.ideology.report.presenter import GroupPresenter
from polispeech.analyses.paragraphs.report.presenter import RankingPresenter
from polispeech.analyses.tone.report import REPORTER as TONE
from polispeech.corpus import Corpus
from polispeech.paths import CACHE
from polispeech.report import byline, quote_of, source_line
from polispeech.store import Workspace, folder
from polispeech.store.fits import fit_path, read_record


@cache
def shipped(analysis, name):
    record = read_record(fit_path(CACHE, analysis, name))
    return folder.load(record.path, registry()[analysis].fit_type), record


def methods(analysis, fit, record, **settings):
    record = replace(record, settings=record.settings | settings)
    return registry()[record.analysis].reporter.methods(fit, record)


@pytest.mark.parametrize(
    ("analysis", "name", "size"),
    [
        ("ideology", "conventions", "speeches"),
        ("partisanship", "conventions", "uses of phrases"),
        ("anti-elite", "conventions", "speeches"),
        ("markers", "conventions", "speech"),
        ("topics", "debates", "speech"),
        ("court", "pitch", "cases"),
    ],
)
def test_every_finding_and_chart_stands_alone(analysis, name, size):
    fit, record = shipped(analysis, name)
    record = replace(record, source=replace(record.source, fictional=True), converged=False)
    told = registry()[record.analysis].reporter.story(fit, record)
    charts = [chart for section in told.sections for chart in section.charts.values()]
    assert told.findings and len(charts) == len(told.figures) > 0
    for words in [*told.findings, *(f"{chart.caption} {chart.source}" for chart in charts)]:
        assert re.search("interval|95%|noise spans", words, re.IGNORECASE)
        assert size in words and "nan" not in words.split()
        for part in (record.source.name, record.created[:10], "Fictional", "Provisional"):
            assert part in words
    assert "did not converge" in told.methods and record.key in told.citation
    assert all("Fictional" in one.layout.title.subtitle.text for one in told.figures.values())


def test_left_and_right_methods_follow_the_settings():
    fit, record = shipped("ideology", "conventions")
    usual = methods("ideology", fit, record)
    assert "2 groups by “party”" in usual and "jackknife" in usual and "fixed by" in usual
    settings = replace(fit.settings, intervals="paper", learn_emissions=True, chains=7, seed=5)
    own = replace(fit, settings=settings, lexicon=replace(fit.lexicon, reference="your reference"))
    said = methods("ideology", own, record)
    for part in ("too narrow", "relearned", "7 Gibbs chains (seed 5)", "from your reference"):
        assert part in said
    assert "jackknife" not in said and "Congress" not in said
    assert "too narrow" in registry()[record.analysis].reporter.story(own, record).findings[0]


def test_partisanship_methods_follow_the_settings():
    fit, record = shipped("partisanship", "conventions")
    assert "widened" in methods("partisanship", fit, record)
    held = replace(fit, held_constant=("state",), length=3)
    said = methods(
        "partisanship", held, record, rule="bic", covariates=["state"], procedural=["my friend"]
    )
    for part in ("BIC", "holds constant state", "3 stemmed", "“my friend”", "noise only"):
        assert part in said
    confounded = replace(held, periods=fit.periods.assign(not_held="state"))
    assert "empirical Bayes" not in methods("partisanship", confounded, record)
    bare = replace(fit, series=fit.series.assign(low=np.nan, high=np.nan))
    assert "No intervals were computed" in methods("partisanship", bare, record, subsamples=0)


def test_a_concept_is_described_by_its_own_classifier_and_no_later_one(tmp_path):
    fit, record = shipped("anti-elite", "conventions")
    assert "e5-small-v2" in methods("anti-elite", fit, record)
    model = folder.load(CACHE / "models/anti-elite/example-search", Searched)
    model = replace(model, winner=replace(model.winner, encoder="minilm"), labels=np.ones(77))
    path = tmp_path / "models/concepts/mine"
    folder.save(path, model)
    record = replace(
        record, owner=Workspace(tmp_path), analysis="concept", model=folder.digest(path)
    )
    said = methods("concept", fit, record, classifier="mine")
    assert "77 paragraphs" in said and "all-MiniLM-L6-v2" in said and "e5" not in said
    folder.save(path, replace(model, labels=np.ones(78)))
    assert "replaced or deleted" in methods("concept", fit, record, classifier="mine")


def test_marker_methods_name_the_model_and_the_added_terms():
    fit, record = shipped("markers", "conventions")
    usual = methods("markers", fit, record)
    assert "layer 5 of frozen" in usual and "model-labelled" in usual and "not marked" in usual
    terms = fit.terms.assign(added=fit.terms["term"] == "maybe")
    own = replace(fit, terms=terms, delivery="delivery", scores=fit.scores[1:], encoder="my/own")
    said = methods("markers", own, record, delivery="format")
    assert "“maybe”" in said and "“format”" in said and "built on my/own" in said
    assert "layer 5" not in said


def test_court_and_tone_methods_name_only_what_was_used():
    pitch, words, tone = (
        methods("court", *shipped("court", name)) for name in ("pitch", "transcripts", "fictional")
    )
    assert "Dietrich" in pitch and "VADER" not in pitch and "Markov" not in pitch
    assert "VADER" in words and "Dietrich" not in words and "Markov" not in words
    assert "27 audio features" in tone and "420 labels" in tone and "Fictional" in tone
    fit, record = shipped("court", "fictional")
    record = replace(record, settings=record.settings | {"differences": True, "bags": 12})
    told = TONE.story(fit.voices, record)
    assert "81 audio features were trained on 12 resamples" in told.methods
    assert "420 utterances (95% interval" in told.findings[0]


def test_an_inferred_date_is_marked_even_where_the_fit_does_not_hold_its_source():
    fit, record = shipped("anti-elite", "campaigns")
    speeches = RankingPresenter(record, fit, "group").speeches
    marked = speeches.apply(byline, axis=1).str.contains("(inferred)", regex=False)
    assert marked[speeches["speaker"] == "Barack Obama"].any()
    assert not marked[speeches["speaker"] == "Donald Trump"].any()


def test_a_drift_is_explained_by_the_halves_that_it_compares():
    fit, record = shipped("ideology", "campaigns")
    shift = fit.groups.shifts.query("group == 'Obama 2008'").iloc[0]
    group = GroupPresenter(record, fit, "Obama 2008", shift, split="2008-06-03")
    phrases = group.phrases(within="primary")
    early, late = (phrases.speeches.query("phase == @part")["date"] for part in phrases.parts)
    assert len(early) == len(late) == 42 and early.max() <= late.min()
    top = phrases.top.iloc[0]
    assert len(group.uses_of(top["cue"], phrases.speeches)) == top["earlier"] + top["later"]
    assert "up to 2008-06-03" in str(group.headline()) and source_line(record) in str(
        group.headline()
    )


def test_a_copied_quote_has_only_the_speakers_words_and_shows_its_cuts():
    text = "We will build. (Applause.) We will  win.\n\n" + "and on " * 200 + "to the end."
    row = {"text": text, "speaker": "Lind", "date": "2020-05-01", "date_source": "guessed"}
    corpus = Corpus.from_frame(pd.DataFrame([row] * 1), "Rallies", "english", fictional=True)
    quote = quote_of(corpus, 0, 0, text.index("\n"), whole=True)
    assert str(quote).startswith(
        "“We will build. […] We will win.”\n— Lind · 2020-05-01 (inferred)"
    )
    assert "Fictional" in str(quote) and "“Rallies”" in str(quote)
    assert '<span class="ps-skipped">(Applause.)</span>' in quote.html
    long = quote_of(corpus, 0, len(text) - 4, len(text) - 1)
    assert long.text.startswith("… ") and long.html.endswith("<mark>end</mark>.</p>")
