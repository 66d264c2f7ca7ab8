"""The parts of the Speech page: find or paste a speech, and read it with its layers."""

import pandas as pd
import streamlit as st

from polispeech.corpus import Corpus
from polispeech.corpus.dates import iso_dates
from polispeech.errors import InputError
from polispeech.store import Workspace
from polispeech.store.corpora import list_corpora
from polispeech.text import sentence_around
from polispeech.ui import address, reader, text
from polispeech.ui.evidence import byline
from polispeech.ui.fits import corpus_named, offer_text
from polispeech.ui.layers import Speech, layers

LONGEST_PASTE = 1_000_000  # characters
_MOST_LISTED = 500
_PLACE = ("id", "at")


def paste_form() -> bool:
    """A box for a speech. True when one has just been handed in."""
    pasted = st.session_state.get("pasted", ("", "", ""))
    # With keys, the boxes keep what is typed when their default becomes the last speech.
    with st.form("paste", border=False):
        words = st.text_area("Paste a speech", pasted[0], height=150, key="paste_words")
        who, when = st.columns(2)
        speaker = who.text_input(
            "Speaker (optional)",
            pasted[1],
            key="paste_speaker",
            help="In a transcript, only this person's turns count.",
        )
        date = when.text_input(
            "Date or year (optional)", pasted[2], key="paste_date", placeholder="2012-04-25"
        )
        if not st.form_submit_button("Read it", type="primary"):
            return False
    if not words.strip():
        text.problem("The box is empty. Paste the words of a speech.")
    elif len(words) > LONGEST_PASTE:
        text.problem(f"That is over {LONGEST_PASTE:,} characters. Load it on Corpora instead.")
    else:
        st.session_state["pasted"] = (words, speaker, date)
        return True
    return False


def pasted_speech() -> Speech | None:
    """The speech that this visitor pasted. It is kept in no file and no address."""
    paste_form()
    if "pasted" not in st.session_state:
        return None
    corpus = Corpus.from_text(*st.session_state["pasted"])
    if corpus.has("date as typed"):
        raise InputError("That date cannot be read. Write it like 2012-04-25, or give the year.")
    return Speech(corpus)


def find_speech(workspace: Workspace) -> Speech | None:
    """Menus that lead to one speech of a corpus."""
    listings = {
        listing.reference: listing
        for listing in list_corpora(workspace)
        if listing.available or listing.download_size
    }
    first, second = st.columns(2)
    with first:
        reference = address.choose(
            "Corpus", list(listings), "corpus", "sotu", lambda name: listings[name].title,
            clears=(*_PLACE, "speaker", "date", "words", "fit"),
        )  # fmt: skip
    if not listings[reference].available:
        offer_text(workspace, listings[reference], "speech")
        return None
    corpus = corpus_named(workspace, reference)
    with st.expander("Narrow by speaker, date or words", _is_narrowed()):
        found = _narrow(corpus.documents)
    if found.empty:
        text.notice("No speech matches. Clear the speaker, the date or the words.")
        return None

    found = found.sort_values("date", ascending=False, kind="stable")
    linked = found["id"] == st.query_params.get("id")
    listed = found[linked | (pd.RangeIndex(len(found)) < _MOST_LISTED)].drop(columns="text")
    titles: dict[str, str] = {}
    for document in listed.to_dict("records"):
        title = byline(document)
        titles[document["id"]] = (
            f"{title} [{document['id']}]" if title in titles.values() else title
        )
    count = (
        f"{len(found):,}"
        if len(listed) == len(found)
        else f"latest {len(listed)} of {len(found):,}"
    )
    with second:
        id = address.choose(
            f"Speech ({count})", list(titles), "id", None, titles.__getitem__, ["at"]
        )
    if corpus.fictional:
        text.notice("This speaker and this speech are fictional.")
    chosen = corpus.subset(corpus.documents["id"] == id)
    return Speech(chosen, reference, st.query_params.get("fit"))


def read_speech(speech: Speech, workspace: Workspace) -> None:
    """The chosen layer's finding and strip, and the text."""
    known = layers()
    name = next(iter(known))
    if len(known) > 1:
        name = address.choose(
            "Show", list(known), "layer", shown=lambda name: known[name].title,
            widget=st.segmented_control, required=True, label_visibility="collapsed", wrap=True,
        )  # fmt: skip
    readings = []
    try:
        with st.spinner("Reading the speech…"):
            readings.append(known[name].read(speech, workspace))
    except InputError as error:
        text.notice(str(error))
    for reading in readings:
        text.finding(reading.finding)
        if reading.strip:
            address.chart(reading.strip, "strip", "The speech from start to end")
        elif len(reading.spans):
            st.html(reader.strip_html(reading, len(speech.text)))
        if reading.note:
            text.note(reading.note)

    at = st.query_params.get("at", "")
    linked = at.isdecimal() and int(at) < len(speech.text)
    focus = sentence_around(speech.text, int(at), int(at) + 1) if linked else None
    skipped = speech.corpus.skipped[0]
    if (part := sum(end - start for start, end in skipped) / len(speech.text)) > 0.1:
        text.notice(
            f"{part:.0%} of this text is other voices or stage directions. It is greyed out and "
            "not counted. In a transcript, the named speaker’s turns count or, with no name, those "
            "of whoever says most."
        )
    st.html(reader.legend_html([r for r in readings if len(r.spans)], bool(skipped)))
    st.html(reader.speech_html(speech.text, skipped, readings, focus))
    if focus:
        st.html(reader.SCROLL_TO_FOCUS, unsafe_allow_javascript=True)
    if speech.corpus.credit:
        text.note(f"Source: {speech.corpus.credit}.")


def _is_narrowed() -> bool:
    return any(name in st.query_params for name in ("speaker", "date", "words"))


def _narrow(documents: pd.DataFrame) -> pd.DataFrame:
    who, when, what = st.columns(3)
    with who:
        speakers = ["", *sorted(set(documents["speaker"]) - {""})]
        speaker = address.choose(
            "Speaker", speakers, "speaker", shown=lambda name: name or "Anyone", clears=_PLACE
        )
    with when:
        date = address.typed("Year, month or day", "date", _PLACE, placeholder="2012 or 2012-04")
    with what:
        words = address.typed("With these words", "words", _PLACE, placeholder="health care")
    if speaker:
        documents = documents[documents["speaker"] == speaker]
    if date:
        start = iso_dates(pd.Series([date])).iloc[0]
        if not start:
            raise InputError(f"“{date}” is not a date. Write it like 2012, 2012-04 or 2012-04-25.")
        documents = documents[documents["date"].str.startswith(start)]
    if words:
        documents = documents[documents["text"].str.contains(words, case=False, regex=False)]
    return documents
