"""The sentences behind a number, each with a link into its speech."""

import html
from typing import Any

import pandas as pd
import streamlit as st

from polispeech.corpus import Corpus
from polispeech.corpus.builtin import builtins
from polispeech.report import Quote, byline
from polispeech.report.sources import quotes_of
from polispeech.report.tools import copy_button, play_button
from polispeech.store import Workspace
from polispeech.store.fits import FitRecord
from polispeech.ui import query_params, text
from polispeech.ui.corpus_text import documents_of
from polispeech.wording import count_of

_PER_PAGE = 5
_MOST_LISTED = 500
_NONE = "There are no such sentences."


def fit_sentences(
    workspace: Workspace, record: FitRecord, spans: pd.DataFrame, key: str, **layout: Any
) -> None:
    """`sentences` for a fit's own spans. Only the documents of those on show are fetched."""
    if spans.empty:
        text.note(_NONE)
        return
    shown = st.session_state.get(f"shown_{key}", layout.get("first", _PER_PAGE))
    if corpus := documents_of(workspace, record, spans["id"][:shown], key):
        sentences(corpus, record, spans, record.analysis, key, **layout)


def sentences(
    corpus: Corpus,
    record: FitRecord,
    spans: pd.DataFrame,
    layer: str,
    key: str,
    whole: bool = False,
    first: int = _PER_PAGE,
    terms: bool = True,
) -> None:
    """List `spans` (`id`, `start`, `end`, any `note`) in their sentences, or `whole` as they are.

    Each link opens Speech with that layer on. `key` should change when the list does.
    """
    if spans.empty:
        text.note(_NONE)
        return
    shown = st.session_state.get(f"shown_{key}", first)
    found = spans[:shown][spans["id"][:shown].isin(corpus.documents["id"])]
    quotes = quotes_of(corpus, found, whole, shown)
    for one, span in zip(quotes, found.to_dict("records"), strict=True):
        fit = {"corpus": record.source.reference, "fit": record.name, "layer": layer}
        linked(one, fit | {"id": span["id"], "at": str(int(span["start"]))}, span.get("note", ""))
    if missing := len(spans[:shown]) - len(found):
        text.note(f"Left out, being no longer at the source: {count_of(missing, 'sentence')}.")
    if len(spans) > shown:
        st.button(
            f"Show more ({len(spans) - shown:,} left)",
            key=f"more_{key}",
            on_click=st.session_state.update,
            args=({f"shown_{key}": shown + 2 * _PER_PAGE},),
        )
    if terms:
        show_terms(record.source.reference)


def show_terms(reference: str, before: str = "") -> None:
    """The terms of a built-in corpus's source, to stand with its text, after any other note."""
    builtin = builtins().get(reference)
    terms = f"Terms: {builtin.terms}" if builtin and builtin.terms else ""
    if before or terms:
        text.note(f"{before} {terms}".strip())


def quote(one: Quote, more: str = "") -> None:
    """One quote, over its byline, any `more` small print, and a button that copies it."""
    st.html(one.html)
    _credit(one, more)


def linked(one: Quote, query: dict[str, str], note: str = "") -> None:
    """One quote, with any note on it and a link to the Speech page at `query`."""
    with st.container(gap="xxsmall"):  # so that the link stays nearer its own quote than the next
        st.html(one.html)
        if note:
            text.note(note)
        with st.container(horizontal=True, vertical_alignment="center", gap="xxsmall"):
            _credit(one)
            st.page_link(
                "pages/speech.py", label="Read in the speech", icon=":material/article:",
                query_params=query,
            )  # fmt: skip


def pick_speech(speeches: pd.DataFrame, none: str = "") -> str:
    """The keyboard's twin of a click on a speech's mark: a menu of the first of `speeches`.

    It opens on the entry `none`, whose id is "", if that is given.
    """
    linked = speeches["id"] == st.query_params.get("speech", "")
    listed = speeches[linked | (pd.RangeIndex(len(speeches)) < _MOST_LISTED)]
    names = {"": none} if none else {}
    for row in listed.to_dict("records"):
        name = byline(row)
        names[row["id"]] = f"{name} [{row['id']}]" if name in names.values() else name
    return query_params.choose(
        "One speech", list(names), "speech", shown=names.__getitem__, width=480
    )


def _credit(one: Quote, more: str = "") -> None:
    said = html.escape(" · ".join(filter(None, [one.byline, more])))
    play = play_button(one.cue, "this quote") if one.cue else ""
    st.html(f'<p class="ps-note">{said}{play}{copy_button(one, "quote")}</p>')
