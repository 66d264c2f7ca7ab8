"""The sentences behind a number, each with a link into its speech."""

import html

import pandas as pd
import streamlit as st

from polispeech.corpus import Corpus
from polispeech.store.fits import FitRecord
from polispeech.text import sentence_around
from polispeech.ui import text

_PER_PAGE = 5


def sentences(
    corpus: Corpus,
    record: FitRecord,
    spans: pd.DataFrame,
    layer: str,
    key: str,
    whole: bool = False,
) -> None:
    """List `spans` (`id`, `start`, `end`) in their sentences, or with `whole` as they stand.

    Each link opens Speech with that layer on. `key` should change when the list does.
    """
    if spans.empty:
        text.note("There are no such sentences.")
        return
    shown = st.session_state.get(f"shown_{key}", _PER_PAGE)
    spans_shown = spans[:shown]
    rows = pd.Index(corpus.documents["id"]).get_indexer(spans_shown["id"])
    for row, start, end in zip(rows, spans_shown["start"], spans_shown["end"], strict=True):
        document = corpus.documents.iloc[row]
        with st.container(gap="xsmall"):
            st.html(_quote(document["text"], int(start), int(end), whole))
            with st.container(horizontal=True, vertical_alignment="center"):
                text.note(byline(document))
                speech_link(record, document["id"], layer, "Read in the speech", int(start))
    if len(spans) > shown:
        st.button(
            f"Show more ({len(spans) - shown:,} left)",
            key=f"more_{key}",
            on_click=st.session_state.update,
            args=({f"shown_{key}": shown + 2 * _PER_PAGE},),
        )


def speech_link(record: FitRecord, id: str, layer: str, label: str, at: int | None = None) -> None:
    """A link to one speech of a fit's corpus, scrolled to the offset `at`."""
    wanted = {"corpus": record.source.reference, "id": id, "layer": layer, "fit": record.name}
    wanted |= {} if at is None else {"at": str(at)}
    st.page_link("pages/speech.py", label=label, icon=":material/article:", query_params=wanted)


def byline(document: pd.Series | dict[str, str]) -> str:
    """Who, when and what: as much as is known of a document."""
    date = document["date"]
    if date and document.get("date_source", "given") != "given":
        date += " (inferred)"
    parts = [document["speaker"], date, document.get("title", "")[:90]]
    return " · ".join(filter(None, parts)) or f"Document {document['id']}"


def _quote(source: str, start: int, end: int, whole: bool) -> str:
    if whole:
        return f'<p class="ps-quote">{html.escape(source[start:end])}</p>'
    first, last = sentence_around(source, start, end)
    before, marked, after = map(
        html.escape, (source[first:start], source[start:end], source[end:last])
    )
    return f'<p class="ps-quote">{before}<mark>{marked}</mark>{after}</p>'
