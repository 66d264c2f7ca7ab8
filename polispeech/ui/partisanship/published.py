"""The source "As published" of the Partisanship and Phrases pages."""

import streamlit as st

from polispeech.analyses.partisanship.analysis import ANALYSIS
from polispeech.analyses.partisanship.readers.stanford_files import Record
from polispeech.analyses.partisanship.readers.stanford_members import years_of
from polispeech.analyses.partisanship.readers.stanford_search import known_places
from polispeech.analyses.partisanship.report import published
from polispeech.analyses.partisanship.report.published import CONGRESSES, PublishedPhrases
from polispeech.caching import Cache
from polispeech.corpus import Corpus
from polispeech.corpus.builtin.congress import RECORD, RECORD_RECIPE
from polispeech.corpus.builtin.published_phrases import published_phrases
from polispeech.store import Workspace
from polispeech.ui import evidence, query_params, text
from polispeech.ui.corpus_text import corpus_named, fetched_documents
from polispeech.ui.fetching import fetched, offer_installed_example
from polispeech.ui.fits import source_menu
from polispeech.ui.partisanship.own_record import offer_own_record
from polispeech.ui.partisanship.sentences import show_from_stanford, show_uses

_SAMPLED = range(93, 116)  # the Congresses of the Record sample
_MOST_LISTED = 1000
_SIDES = ("party", published.GROUPS, published.LABELS)
_PHRASES = Cache(1)


def show_published_series(workspace: Workspace) -> None:
    """The values that the paper states, and then a Congress's phrases."""
    congress = _menus(workspace, max(published.ONE_MINUTE))
    text.finding(published.stated_finding())
    chart = published.stated_chart()
    query_params.chart(chart, "series", sets=["period"], clears=["phrase", "q"], behind="congress")
    text.note(f"{chart.caveat} {chart.caption} Click a mark for that Congress's phrases.")
    text.heading(f"The phrases of {years_of(congress)}", "congress")
    if view := _phrases_of(workspace, congress):
        text.plain(view.finding())
        _show_phrases(workspace, view)
    _show_foot(workspace)


def show_published_phrases(workspace: Workspace) -> None:
    """Any Congress's most partisan phrases, and any phrase's history."""
    if view := _phrases_of(workspace, _menus(workspace, CONGRESSES[-1])):
        text.finding(view.finding())
        _show_phrases(workspace, view)
    _show_foot(workspace)


def _menus(workspace: Workspace, default: int) -> int:
    first, second = st.columns([3, 2])
    with first:
        source_menu(workspace, ANALYSIS, clears=("period", "phrase", "q"))
        text.note("The data ends in 2016.")
    with second:
        congress = query_params.choose(
            "Period", [str(one) for one in reversed(CONGRESSES)], "period", str(default),
            lambda one: published.label_of(int(one)),
        )  # fmt: skip
    return int(congress)


def _phrases_of(workspace: Workspace, congress: int) -> PublishedPhrases | None:
    phrases = fetched(
        workspace,
        "published",
        lambda *how: _PHRASES.get(
            workspace.downloads, lambda: published_phrases(workspace.downloads, *how)
        ),
    )
    if phrases is None:
        offer_installed_example(workspace, ANALYSIS.name)
        return None
    return PublishedPhrases(phrases, congress)


def _show_phrases(workspace: Workspace, view: PublishedPhrases) -> None:
    ranking, details = st.columns(2, gap="medium")
    with ranking:
        chart = view.top_chart()
        query_params.chart(chart, "top", sets=["phrase"], clears=["q"])
        text.note(f"{chart.caption} Click a bar.")
    with details:
        if not (phrase := _pick_phrase(view)):
            return
        text.plain(view.history_finding(phrase))
        chart = view.history_chart(phrase)
        query_params.chart(chart, "history", sets=["period", "phrase"])
        text.note(chart.caption)
    text.heading(f"“{phrase}” in {years_of(view.congress)}", "phrases")
    _show_sentences(workspace, view.congress, phrase)


def _pick_phrase(view: PublishedPhrases) -> str:
    query = query_params.typed("Search", "q", ["phrase"], placeholder="Any word, in any Congress")
    listed = (view.search(query) if query else list(view.own["phrase"]))[:_MOST_LISTED]
    linked = st.query_params.get("phrase", "")
    if linked not in listed and view.phrases["phrase"].eq(linked).any():
        listed.append(linked)
    if not listed:
        text.notice("No Congress has such a phrase among its 1,000 most partisan. Try one word.")
        return ""
    return query_params.choose("Phrase", listed, "phrase")


def _show_sentences(workspace: Workspace, congress: int, phrase: str) -> None:
    """From the user's copy of the paper's own speeches, or else from the Record sample."""
    for place in known_places(workspace).values() if not workspace.visitor else ():
        if (files := Record.find(place)) and congress in files.files["speeches"]:
            show_from_stanford(workspace, place, congress, phrase, *_SIDES)
            return
    if congress not in _SAMPLED:
        text.notice(
            "Speeches from before 1974 are only in Stanford's files. Once “Make the paper's own "
            "series” below has run on them, their sentences appear here."
        )
        return
    index = RECORD_RECIPE.index
    ids = index["id"][index["date"].str[:4].isin(years_of(congress).split("–"))]
    sample: Corpus | None
    if RECORD.locate():
        whole = corpus_named(workspace, RECORD.name)
        sample = whole.subset(whole.documents["id"].isin(ids))
    elif not (sample := fetched_documents(workspace, RECORD.name, ids, "sample")):
        offer_installed_example(workspace, ANALYSIS.name)
        return
    show_uses(sample, phrase, *_SIDES)
    about = f"From a sample of {len(sample):,} speeches of those years. The paper counted them all."
    evidence.show_terms(RECORD.name, about)


def _show_foot(workspace: Workspace) -> None:
    text.note(f"{published.SOURCE} {published.TERMS}")
    offer_own_record(workspace)
