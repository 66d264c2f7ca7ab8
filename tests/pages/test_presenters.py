"""What a result says when it is copied, drawn in part, or cached for the next visitor."""

import json
import re
from dataclasses import replace
from urllib.parse import unquote

import pytest
from streamlit.testing.v1 import AppTest

from polispeech.analyses import registry
from polispeech.analyses.ideology.report import presenter as ideology
from polispeech.analyses.markers.report import group as markers
from polispeech.analyses.markers.report.groups import GroupingPresenter
from polispeech.analyses.paragraphs.report.presenter import RankingPresenter
from polispeech.caching import Cache
from polispeech.corpus import Corpus
from polispeech.errors import InputError
from polispeech.paths import CACHE
from polispeech.report import sources
from polispeech.store import folder
from polispeech.store.corpora import corpus_path, save_corpus
from polispeech.store.fits import fit_path, read_record
from polispeech.ui.context import PageContext
from polispeech.ui.corpus_text import corpus_named


def shipped(analysis, name):
    record = read_record(fit_path(CACHE, analysis, name))
    return record, folder.load(record.path, registry()[analysis].fit_type)


def copied(page):
    return [json.loads(unquote(job)).get("text", "") for job in jobs(page)]


def jobs(page):
    return re.findall(r'data-job="([^"]*)"', "".join(e.proto.body for e in page.app.get("html")))


@pytest.mark.parametrize(("name", "layer"), [("anti_elite", "anti-elite"), ("hedges", "markers")])
def test_one_speech_has_the_interval_that_speech_gives_it(view, name, layer):
    id = shipped(layer, "sotu_modern")[1].speeches["id"].iloc[-1]
    said = view("speech", corpus="sotu_modern", id=id, layer=layer).findings[0]
    assert "95% interval" in said
    assert said in view(name, fit="sotu_modern", speech=id, scope="all").of_class("plain")


def test_a_chart_of_only_the_longest_speeches_says_so(monkeypatch):
    monkeypatch.setattr(sources, "MOST_DRAWN", 5)
    speakers = GroupingPresenter(*shipped("markers", "sotu_modern"), "speaker", "")
    hedges = markers.GroupPresenter.within(speakers, "Barack Obama")
    for chart, note in (
        hedges.trend_chart("hedge", False),
        RankingPresenter(*shipped("anti-elite", "sotu_modern"), "speaker").trend_chart(
            "Barack Obama"
        ),
        ideology.GroupPresenter(
            *shipped("ideology", "sotu"), "Barack Obama", None
        ).speeches_chart(),
    ):
        for words in (chart.figure.layout.xaxis.title.text, chart.caption, note):
            assert (
                re.search("Only the 5 longest of [78] speeches", words) and "undated" not in words
            )


def test_the_methods_follow_a_moved_date(view):
    page = view("candidates", fit="sotu", group="Barack Obama", split="2012-12-31")
    page.run(unfolded="methods")
    methods = next(text for text in copied(page) if text.startswith("We measured"))
    assert "up to 2012-12-31" in methods and "for “Barack Obama”" in methods
    assert "Before" not in view("candidates", fit="sotu", group="Barack Obama").findings[0]


def test_side_by_side_leads_to_sentences_and_a_copied_verdict_to_its_basis(view):
    page = view("speech", corpus="sotu_modern", view="pair", measure="hedge")
    assert len(page.texts("//p[@class='ps-quote']/mark")) == 6
    verdict = copied(view("speech", corpus="sotu_modern", view="summary"))[0]
    assert "Compared within “" in verdict and verdict.count("95% interval") >= 4


def test_what_is_cached_is_shared_only_by_those_who_open_the_same_fit(workspace):
    record, fit = shipped("anti-elite", "conventions")

    def headline(owner, name, by="party"):
        path = fit_path(owner.root, "anti-elite", record.key)
        own = replace(record, path=path, source=replace(record.source, name=name))
        return RankingPresenter(own, fit, by, cache=PageContext.cache).headline()

    first, second = (workspace.for_visitor(token) for token in "ab")
    assert headline(first, "My diary") is headline(first, "My diary")
    assert headline(first, "My diary") is not headline(second, "My diary")
    assert "My diary" not in str(headline(second, "Homework")) + str(headline(first, "Renamed"))
    assert headline(first, "My diary") != headline(first, "My diary", "speaker")


def test_a_corpus_that_failed_to_open_is_tried_again(workspace):
    reference = save_corpus(workspace, Corpus.from_text("We will mend the bridge."))
    table = corpus_path(workspace, reference) / "documents.parquet"
    whole = table.read_bytes()
    table.write_bytes(whole[:-1])
    with pytest.raises(InputError, match="damaged"):
        corpus_named(workspace, reference)
    table.write_bytes(whole)
    assert corpus_named(workspace, reference) is corpus_named(workspace, reference)


def test_visitors_cannot_push_out_what_the_class_reads(workspace):
    cache, visitor = Cache(2), workspace.for_visitor("a")
    shared = cache.get("fit", object, workspace)
    own = [cache.get(key, object, visitor) for key in ("fit", 1, 2, 3)]
    assert shared not in own and cache.get("fit", object, workspace) is shared


def test_a_page_of_three_lines_draws_a_whole_story(workspace):
    def page():
        from polispeech.analyses import registry
        from polispeech.store import Workspace
        from polispeech.ui.story import show_story

        show_story(Workspace(), registry()["court"])

    app = AppTest.from_function(page, default_timeout=120).run()
    assert not app.exception and app.get("plotly_chart")
    assert sum("ps-finding" in element.proto.body for element in app.get("html")) == 1
    assert "How far to trust it" in [fold.label for fold in app.expander]
