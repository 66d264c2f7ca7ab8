"""The shipped fits, and what the pages make of them."""

import json
from functools import cache

import numpy as np
import pandas as pd
import pytest

from polispeech.analyses.partisanship import charts, phrase_charts
from polispeech.analyses.partisanship.analysis import ANALYSIS
from polispeech.analyses.partisanship.model import Fit, Settings, findings, spans
from polispeech.analyses.partisanship.model.phrase_findings import (
    one_phrase,
    one_speech,
    top_phrases,
)
from polispeech.corpus import Corpus
from polispeech.paths import CACHE
from polispeech.speech.layers import FitRepository, Speech
from polispeech.stats.uncertainty import t_margin
from polispeech.store import folder
from polispeech.store.corpora import open_corpus
from polispeech.store.fits import fit_path, read_record


@cache
def shipped(name):
    return folder.load(fit_path(CACHE, "partisanship", name), Fit)


@pytest.mark.parametrize("name", ANALYSIS.shipped_fits)
def test_every_shipped_fit_is_current_and_passes_its_placebo(name):
    assert read_record(fit_path(CACHE, "partisanship", name)).method_version == ANALYSIS.version
    fit = shipped(name)
    assert fit.converged
    for estimator in {"leave_out", "penalized", fit.leading_estimator}:
        placebo = fit.line(estimator, "random").dropna(subset="value")
        # The band is where one more shuffle would fall. Periods share speakers, so their errors
        # are not taken to cancel.
        shuffles = Settings().shuffles
        one_shuffle = (placebo["high"] - placebo["value"]) / t_margin(1.0, shuffles - 1)
        error = one_shuffle.mean() / np.sqrt(shuffles + 1)
        within = 0.005 if estimator == "penalized" else 3 * error
        assert placebo["value"].mean() == pytest.approx(0.5, abs=within)
    assert fit.line("plug_in", "random")["value"].mean() > 0.52


def test_findings_claim_only_what_is_clear():
    assert "no clear sign of party" in findings.level(shipped("sotu"), "leave_out", "all").sentence
    assert "may be chance" in top_phrases(shipped("sotu"), "all").sentence
    assert not findings.longer_speech(shipped("sotu"), "all")
    assert "after one minute" in findings.longer_speech(shipped("press"), "2022").sentence
    assert "minute" not in str(findings.longer_speech(shipped("congress109"), "all"))
    assert "Democrats stood out" in top_phrases(shipped("conventions"), "2012").sentence
    few = findings.level(shipped("campaigns_all"), "leave_out", "all").sentence
    assert "cannot say" in few and "%" not in few


@pytest.mark.parametrize("name", ["canada", "floor", "press_recent", "press", "congress109"])
def test_the_model_keeps_half_of_the_leave_outs_height(name):
    model, direct = (
        shipped(name).line(e)["value"].mean() - 0.5 for e in ("penalized", "leave_out")
    )
    assert direct / 2 < model < direct * 1.1


def test_canada_opens_on_a_rise_and_has_every_pair():
    fit = shipped("canada")
    assert fit.sides.labels == ("Conservative", "Liberal")
    assert "became easier" in findings.headlines(fit, "leave_out", "2017")[0].sentence
    assert fit.pairs.groupby(["first", "second"]).ngroups == 7


@pytest.mark.parametrize(
    ("other_uses", "ending"),
    [
        (1, " times, while Democrats said it once."),
        (4, " times, while Democrats said it 4 times."),
        (5, " times as often as Democrats, for the amount they spoke."),
    ],
)
def test_a_ratio_needs_five_uses_by_the_other_side(monkeypatch, other_uses, ending):
    fit = shipped("record")
    leaning = fit.leaning_in("111")
    phrase = leaning[(leaning["loading"] > 0) & (leaning["uses_a"] > 0)].index[0]
    history = fit.history(phrase).assign(uses_a=other_uses)
    monkeypatch.setattr(Fit, "history", lambda *_: history)
    assert one_phrase(fit, "111", phrase).sentence.endswith(ending)


def test_the_top_phrases_are_subjects_and_not_names():
    fit = shipped("conventions")
    subjects, everything = (fit.ranked(fit.phrases_in("2012"), names) for names in (False, True))
    assert {"Mitt Romney", "President Obama"} <= set(everything["written"][:10])
    assert not subjects["written"].str.contains("Romney|Obama").any()


def test_the_earmark_form_is_not_counted_as_speech():
    form = {"request entiti", "descript request", "earmark declar", "regard earmark", "bill number"}
    assert not form & set(shipped("record").vocabulary["stems"])
    assert "earmark" not in str(top_phrases(shipped("record"), "111"))


def test_a_topic_tried_later_equals_the_same_topic_in_the_fit():
    fit = shipped("press")
    later = fit.topic_partisanship(fit.keywords["taxes"])
    fitted = fit.topics.query("topic == 'taxes'")
    assert later[["value", "share"]].to_numpy() == pytest.approx(
        fitted[["value", "share"]].to_numpy()
    )


def test_a_phrases_sentences_are_the_uses_that_were_counted(workspace):
    fit, corpus = shipped("sotu"), open_corpus(workspace, "sotu")
    phrase = spans.search(fit, "Middle classes")[0]
    places = spans.places(corpus, Settings(period="none"))
    texts = corpus.documents.set_index("id")["text"]
    for side, counted in enumerate(fit.history(phrase).loc[0, ["uses_a", "uses_b"]]):
        found = spans.examples(corpus, fit, phrase, places[places["side"] == side])
        assert len(found) == counted > 0
        assert all("class" in texts[s.id][s.start : s.end].lower() for s in found.itertuples())


def test_a_pasted_speech_gets_spans_for_each_side():
    text = "Secure the southern border (southern border) and end gun violence."
    found = spans.leaning_spans(Corpus.from_text(text), shipped("press"), "2022")
    marked = [(text[s.start : s.end], s.label) for s in found.itertuples()]
    assert marked.count(("southern border", "B")) == 1 and ("gun violence", "A") in marked
    said = one_speech(shipped("press"), "2022", pd.Series(list("BBBA")), "releases")
    assert "3 of this speech’s 4 partisan phrases (75%) lean to Republicans" in said


@pytest.mark.parametrize(("year", "congress"), [("2009", "111"), ("2010", "111"), ("1950", "93")])
def test_a_speech_is_read_with_the_congress_of_its_year(workspace, year, congress):
    corpus = Corpus.from_frame(pd.DataFrame({"text": ["Cut taxes."], "date": year}), "", "english")
    speech = Speech(corpus, asked={"learned": "record"})
    assert ANALYSIS.layer.scorer(ANALYSIS, speech, FitRepository(workspace)).period == congress


def test_no_line_crosses_absent_years_or_a_gap():
    def drawn(table):
        chart = charts.series([charts.Line("Real", table)])
        return [list(t.x) for t in chart.data if t.mode == "lines" and not t.fill], chart

    assert drawn(shipped("press").line("leave_out"))[0] == [[2013], [2021, 2022]]
    table = shipped("record").line("leave_out").head(4).copy()
    table.loc[1, ["value", "low", "high", "gap"]] = [np.nan, np.nan, np.nan, "Too few speakers."]
    lines, chart = drawn(table)
    assert lines == [[93], [95, 96]]
    assert chart.layout.annotations[0].hovertext == "Too few speakers."


def test_users_words_stay_text_in_charts():
    phrases = shipped("conventions").leaning_in("2012").assign(written="<i>x")
    chart = phrase_charts.top_bars(phrases, [["<i>"], ["b"]], ["<i>", "b"])
    assert "<i>" not in json.dumps(
        [*chart.layout.yaxis.ticktext, chart.data[0].name, *chart.data[0].hovertext]
    )
