"""The sentences behind a phrase or a speaker, wherever the fit's text is."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path

import pandas as pd
import streamlit as st

from polispeech.analyses.partisanship.model import Fit, Settings, spans
from polispeech.analyses.partisanship.readers.stanford_files import Record
from polispeech.analyses.partisanship.readers.stanford_search import known_places, speeches_with
from polispeech.caching import Cache
from polispeech.corpus import Corpus
from polispeech.report import quote_of
from polispeech.report.sources import settings_of
from polispeech.store import Workspace
from polispeech.store.fits import FitRecord
from polispeech.ui import evidence, session, text
from polispeech.ui.corpus_text import documents_of, text_at_hand, text_of
from polispeech.ui.fetching import offer_installed_example

_LAYER = "partisanship"
_QUOTED = 3  # of each side, at first
_FOUND = Cache(256)


def show_phrase_sentences(
    workspace: Workspace, record: FitRecord, fit: Fit, period: str, phrase: int, spot: str = ""
) -> None:
    """Each side's uses of a phrase in a period, side by side. `spot` tells a page's lists apart."""
    if fit.why_no_sentences:
        text.notice(fit.why_no_sentences)
        offer_installed_example(workspace, record.analysis)
        return
    if place := known_places(workspace).get(record.source.digest):
        stems, sides = fit.vocabulary["stems"][phrase], fit.sides
        show_from_stanford(
            workspace, place, int(period), stems, sides.column, sides.groups, sides.labels
        )
        return
    key, number = f"{record.key}_{period}_{phrase}{spot}", fit.number(period)
    if not ((fit.usage["phrase"] == phrase) & (fit.usage["period"] == number)).any():
        return  # nobody says it
    listed = fit.examples.of_phrase(phrase, number) if fit.examples else pd.DataFrame()
    if len(listed) and not text_at_hand(workspace, record):
        if not (corpus := documents_of(workspace, record, listed["id"], key)):
            return
        among = corpus.documents[["id"]].merge(listed, how="left")
        among["row"] = among.index
    elif corpus := text_of(workspace, record, key):
        among = _places(record, corpus)
    else:
        return

    def show(side: int) -> None:
        own = among[(among["period"] == number) & (among["side"] == side)]
        find = partial(spans.examples, corpus, fit, phrase, own)
        uses = _FOUND.get((key, side, len(corpus)), find, record.owner)
        evidence.sentences(
            corpus, record, uses, _LAYER, f"{key}_{side}", first=_QUOTED, terms=False
        )

    _side_by_side(fit.sides.labels, show)
    evidence.show_terms(record.source.reference, "These are examples, and not every use.")


def show_speaker_sentences(
    workspace: Workspace, record: FitRecord, fit: Fit, period: str, speaker_id: str
) -> None:
    """Sentences in which a speaker uses the most one-sided of the period's phrases."""
    if fit.why_no_sentences or record.source.digest in known_places(workspace):
        return
    key, number = f"{record.key}_{period}_{speaker_id}", fit.number(period)
    if fit.examples:
        ids = fit.examples.of_speaker(speaker_id, number)
        corpus = documents_of(workspace, record, ids, "speaker")
    elif corpus := text_of(workspace, record, "speaker"):
        places = _places(record, corpus)
        own = (places["speaker_id"] == speaker_id) & (places["period"] == number)
        ids = corpus.documents["id"][own][-spans.MOST_DOCUMENTS :]
    if corpus:
        uses = spans.leaning_spans(corpus.subset(corpus.documents["id"].isin(ids)), fit, period)
        uses = uses.sort_values("score", ascending=False, kind="stable").drop_duplicates("phrase")
        evidence.sentences(corpus, record, uses, _LAYER, key, first=_QUOTED)


def show_from_stanford(
    workspace: Workspace,
    place: Path,
    congress: int,
    stems: str,
    column: str,
    groups: Sequence[Collection[str]],
    labels: Sequence[str],
) -> None:
    """The first uses of a phrase in one Congress of the user's own copy of Stanford's files."""
    files = Record.find(place)
    if not files or congress not in files.files["speeches"]:
        text.notice(
            f"The speeches are no longer in {place.name}. Put it back, or name its new place "
            "under “Make the paper's own series” on Partisanship."
        )
        return

    def search() -> Corpus | None:
        with st.spinner("Reading that Congress…"), session.heavy(workspace):
            return speeches_with(files, congress, stems, column, groups)

    found = _FOUND.get((place, congress, stems, column, repr(groups)), search)
    show_uses(found, stems, column, groups, labels)
    text.note(
        "In Stanford's files, commas became full stops and hyphens are gone. They are reported "
        "to be under the ODC-BY 1.0 licence."
    )


def show_uses(
    corpus: Corpus | None,
    stems: str,
    column: str,
    groups: Sequence[Collection[str]],
    labels: Sequence[str],
) -> None:
    """A phrase's uses in a few speeches that belong to no fit, each over its whole speech."""
    phrase = pd.DataFrame({"stems": [stems]})
    if corpus is None or (uses := spans.find_spans(corpus, phrase, len(stems.split()))).empty:
        text.note("The phrase does not occur in these speeches.")
        return
    uses = uses.merge(corpus.documents.reset_index(names="row")).drop_duplicates("speaker")

    def show(side: int) -> None:
        own = uses[uses[column].isin(groups[side])][:_QUOTED]
        if own.empty:
            text.note("None in these speeches.")
        for use in own.itertuples():
            evidence.quote(quote_of(corpus, use.row, use.start, use.end))
            with st.expander("Read the speech", type="compact"):
                text.passage(use.text)

    _side_by_side(labels, show)


def _places(record: FitRecord, corpus: Corpus) -> pd.DataFrame:
    find = partial(spans.places, corpus, settings_of(record, Settings))
    return _FOUND.get(record.key, find, record.owner)


def _side_by_side(labels: Sequence[str], show: Callable[[int], None]) -> None:
    for side, column in enumerate(st.columns(len(labels), gap="medium")):
        with column:
            text.plain(labels[side])
            show(side)
