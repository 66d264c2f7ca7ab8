"""Find a speech in a corpus, or take a pasted one."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from polispeech.corpus import Corpus
from polispeech.corpus.concordance import Query
from polispeech.corpus.dates import checked_date
from polispeech.report import byline
from polispeech.services.recordings import recording_of
from polispeech.speech.layers import Speech
from polispeech.store import Workspace
from polispeech.store.corpora import list_corpora, source_of
from polispeech.ui import query_params, text
from polispeech.ui.lookup import catalogue, hit_counts, pick_corpus
from polispeech.ui.paste.form import PLACE, offer_paste, pasted_corpus
from polispeech.ui.paste.held import held_paste
from polispeech.ui.recording.dropping import list_open
from polispeech.ui.recording.keeping import show_keeping
from polispeech.ui.recording.opening import linked_recording, recorded_speech
from polispeech.ui.recording.player import show_player
from polispeech.ui.recording.voices import name_voices
from polispeech.ui.speech.slots import Slots

_SOURCES = {"corpus": "Find a speech", "paste": "Paste or drop one"}
_FILTERS = ("speaker", "date", "words")
_COMPARED = ("against", "as", "peers")
_ASKED = ("fit", "learned", "as_of")
_MOST_LISTED = 500


def pick_speech(
    workspace: Workspace, beside: Speech | None = None, slots: Slots | None = None
) -> Speech | None:
    """The page's speech or, `beside` that, a second one, whose names in the address end in 2."""
    end, slots = "2" if beside else "", slots or Slots.here()
    # The sidebar's link names nothing, and leads back to what the reader brought.
    if not st.query_params:
        query_params.select(st.session_state.get("speech_brought", {}))
    brought = query_params.selected(f"source{end}", list(_SOURCES)) == "paste"
    asked = {name: st.query_params[name] for name in _ASKED if name in st.query_params}
    with slots.whose:
        recording = linked_recording(workspace) if brought and not beside else None
        paste = held_paste(f"paste{end}") if brought and not recording else None
    if not beside:
        address = {"source": "paste", "recording": recording.token if recording else None}
        st.session_state["speech_brought"] = address if brought else {}

    held = recording or paste
    unsettled = not held if brought else _needs_menus(workspace)
    if beside and not held:
        fold = slots.another
    else:
        fold = slots.another.expander(
            "Choose a speech" if unsettled else "Find or paste another speech", unsettled,
            key=f"another{end}_{held.token if held else ''}", type="compact",
        )  # fmt: skip
    with fold:
        query_params.choose(
            "Source of speech B" if beside else "Source", list(_SOURCES), f"source{end}",
            shown=_SOURCES.__getitem__,
            clears=() if beside else (*PLACE, *_COMPARED, "view", "recording", "voice"),
            widget=st.radio, horizontal=True, label_visibility="collapsed",
        )  # fmt: skip
        if not brought:
            return _from_corpus(workspace, beside, asked, slots)
        offer_paste(f"paste{end}")
        if not beside:
            list_open(workspace, but=recording.token if recording else "")
    if recording:
        return recorded_speech(workspace, recording, asked, slots, (*PLACE, "as"))
    corpus = paste and pasted_corpus(paste, f"paste{end}", slots)
    return Speech(corpus, "", asked) if corpus else None


def _needs_menus(workspace: Workspace) -> bool:
    """Whether the reader is narrowing a corpus down, or has asked for one that is not here."""
    absent = [one.reference for one in list_corpora(workspace).values() if not one.available]
    return st.query_params.get("corpus") in absent or any(n in st.query_params for n in _FILTERS)


def _from_corpus(
    workspace: Workspace, beside: Speech | None, asked: dict[str, str], slots: Slots
) -> Speech | None:
    end = "2" if beside else ""
    place = ("id2",) if beside else ("id", *PLACE)
    depending = () if beside else ("fit", *_COMPARED)
    first, second = st.columns(2)
    with first:
        reference, corpus = pick_corpus(
            workspace,
            "Corpus of speech B" if beside else "Corpus",
            f"corpus{end}",
            beside.reference if beside and beside.reference else "sotu",
            (*place, *depending, *(name + end for name in _FILTERS)),
            st.query_params.get(f"id{end}", ""),
        )
    if corpus is None:
        return None
    narrowed = any(name + end in st.query_params for name in _FILTERS)
    with st.expander("Narrow by speaker, date or words", narrowed):
        keep = _narrow(workspace, reference, corpus, end, place)
    order = catalogue(corpus).latest_first
    if not len(rows := order[keep[order]]):
        text.notice("No speech matches. Clear the speaker, the date or the words.")
        return None
    usual = _neighbour(corpus, rows, beside) if beside and beside.reference == reference else None
    with second:
        id = _menu(corpus, rows, end, usual)
    chosen = corpus.subset(corpus.documents["id"] == id)
    recording = None if beside else recording_of(workspace, chosen.documents.iloc[0])
    with slots.whose:
        if not beside:
            text.heading(byline(chosen.documents.iloc[0]))
        if corpus.fictional:
            text.notice("This speaker and this speech are fictional.")
        if recording:
            show_keeping(workspace, recording)
            name_voices(workspace, recording)
            show_player(workspace, recording)
    chosen = replace(chosen, name=source_of(corpus, reference).name)
    return Speech(chosen, reference, asked, recording)


def _menu(corpus: Corpus, rows: np.ndarray, end: str, usual: str | None) -> str:
    """The latest of some documents, and always the one that is asked for."""
    documents = corpus.documents.drop(columns="text")
    wanted = documents["id"].isin([st.query_params.get(f"id{end}", ""), usual or ""]).to_numpy()
    listed = documents.iloc[rows[wanted[rows] | (np.arange(len(rows)) < _MOST_LISTED)]]
    titles = {document["id"]: byline(document) for document in listed.to_dict("records")}
    uses = Counter(titles.values())
    titles = {id: f"{title} [{id}]" if uses[title] > 1 else title for id, title in titles.items()}
    count = (f"latest {len(listed)} of " if len(listed) < len(rows) else "") + f"{len(rows):,}"
    label = f"Speech B ({count})" if end else f"Speech ({count})"
    return query_params.choose(
        label, list(titles), f"id{end}", usual, titles.__getitem__, () if end else PLACE
    )


def _neighbour(corpus: Corpus, rows: np.ndarray, speech: Speech) -> str | None:
    """The speaker's speech before this one, else another of theirs, else anyone's."""
    documents = corpus.documents[["id", "speaker", "date"]].iloc[rows]
    others = documents[documents["id"] != speech.id]
    own = others[others["speaker"] == speech.document["speaker"]]
    earlier = own[own["date"] <= speech.document["date"]]
    return next(iter(pd.concat([earlier[:1], own[-1:], others[:1]])["id"]), None)


def _narrow(
    workspace: Workspace, reference: str, corpus: Corpus, end: str, place: tuple[str, ...]
) -> np.ndarray:
    documents, keep = corpus.documents, np.ones(len(corpus), bool)
    who, when, what = st.columns(3)
    with who:
        speaker = query_params.choose(
            "Speaker", ["", *catalogue(corpus).speakers], f"speaker{end}",
            shown=lambda name: name or "Anyone", clears=place,
        )  # fmt: skip
    with when:
        date = query_params.typed("Year, month or day", f"date{end}", place, placeholder="2012-04")
    with what:
        words = query_params.typed(
            "With these words", f"words{end}", place, placeholder="health care"
        )
    if speaker:
        keep &= (documents["speaker"] == speaker).to_numpy()
    if date:
        keep &= documents["date"].str.startswith(checked_date(date)).to_numpy()
    if words:
        keep &= hit_counts(workspace, reference, corpus, Query(words))[0] > 0
    return keep
