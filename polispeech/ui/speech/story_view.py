"""The reporter's views of a speech: its brief, what is new in it, and what to quote."""

from collections.abc import Collection

import streamlit as st
from cachetools import LRUCache
from streamlit.delta_generator import DeltaGenerator

from polispeech.corpus import Corpus
from polispeech.services import earlier
from polispeech.speech.layers import Speech
from polispeech.speech.report import Brief, Suggestion
from polispeech.speech.story.novelty import METHOD, Novelty
from polispeech.store import Workspace
from polispeech.store.corpora import available_corpora
from polispeech.ui import evidence, query_params, session, text
from polispeech.ui.corpus_text import corpus_named, fetched_documents

_NOBODY = "-"
_IN_BRIEF, _PER_PHRASE, _MOST_RECYCLED = 2, 4, 15
_KINDS = {"new": "new", "more": "said more", "less": "said less"}


def pick_person(workspace: Workspace, speech: Speech, menus: DeltaGenerator | None) -> str:
    """Who spoke, among the people whose speeches we hold.

    A doubtful match is asked, and any match if there is a row of `menus`.
    """
    found = earlier.who_spoke(workspace, speech)
    if speech.reference or not found.candidates:
        return found.person
    place = menus if found.person or menus else st.container(width=360)
    names = {name: name for name in found.candidates} | {_NOBODY: "Someone else"}
    chosen = query_params.choose_in(
        place, text.label(f"Who is “{speech.document['speaker']}”?"), "person", names,
        found.person or _NOBODY, "earlier", "against", "as", "phrase",
    )  # fmt: skip
    return "" if chosen == _NOBODY else chosen


def pick_novelty(
    workspace: Workspace, speech: Speech, person: str, menus: DeltaGenerator | None
) -> Novelty | None:
    """The speech against the earlier ones that the address names, fetched here if need be."""
    sets = {one.key: one for one in earlier.earlier_sets(workspace, speech, person)}
    if not sets:
        return None
    titles = {key: one.title + ("" if one.at_hand else ", a download") for key, one in sets.items()}
    key = query_params.choose_in(
        menus, "Compare with", "earlier", titles, next(iter(titles)), "until", "phrase"
    )
    chosen = sets[key]
    years = sorted({date[:4] for date in chosen.rows["date"] if date}, reverse=True)
    ends = {"": "The latest"} | {year: year for year in years[1:]}
    if until := query_params.choose_in(menus, "Up to", "until", ends, "", "phrase"):
        chosen = chosen._replace(rows=chosen.rows[chosen.rows["date"].str[:4] <= until])
    here = available_corpora(workspace)
    complete = True

    def open_documents(reference: str, ids: Collection[str]) -> Corpus | None:
        nonlocal complete
        if reference in here:
            return corpus_named(workspace, reference)
        corpus = fetched_documents(workspace, reference, ids, f"earlier_{reference}")
        complete = complete and corpus is not None
        return corpus

    # In this person's memory alone, as a paste is.
    made = st.session_state.setdefault("novelties", LRUCache(6))
    identity = (speech.corpus.digest, person, tuple(chosen.rows["id"]))
    if (novelty := made.get(identity)) is None:
        with st.spinner("Comparing with earlier speeches…"), session.heavy(workspace):
            novelty = earlier.novelty_of(speech, person, chosen, open_documents)
        if complete:
            made[identity] = novelty
    if menus and novelty and len(novelty.earlier) < len(chosen.rows):
        text.note(
            f"{len(novelty.earlier):,} of those {len(chosen.rows):,} are compared: the latest, "
            "without any copy of this speech or what came after it."
        )
    return novelty


def show_brief(brief: Brief, speech: Speech) -> None:
    """Its lines, the first as the page's finding, and its best quotes."""
    with st.container(key="brief", gap="small"):
        for number, line in enumerate(brief.lines):
            (text.plain if number else text.finding)(line)
        for suggestion in brief.quotes[:_IN_BRIEF]:
            _suggest(suggestion, speech)


def show_quotes(brief: Brief, speech: Speech) -> None:
    """Every suggested quote, with its reason."""
    if not brief.quotes:
        text.finding("No sentence of this speech is whole enough to be printed alone.")
        return
    text.finding("These whole sentences are the likeliest to make a quote.")
    for suggestion in brief.quotes:
        _suggest(suggestion, speech)
    text.note(
        "A model picked them, and about one in seven is not fit to print. It cannot hear irony, so "
        "read each in its place first. With the encoder downloaded, it finds more."
    )


def show_novelty(novelty: Novelty | None, speech: Speech) -> None:
    """The changes with their sentences, and the recycled lines beside their earlier wording."""
    if novelty is None:
        text.finding("There are no earlier speeches by this speaker to compare with.")
        text.note("Name the speaker in full, or load their speeches on Corpora.")
        return
    for number, finding in enumerate(novelty.findings()):
        (text.plain if number else text.finding)(finding)
    if len(phrases := novelty.phrases):
        kinds = dict(zip(phrases["phrase"], phrases["change"].map(_KINDS), strict=True))
        phrase = query_params.choose(
            "Sentences with", list(kinds), "phrase", shown=lambda one: f"{one} ({kinds[one]})"
        )
        for column, before in zip(st.columns(2), (False, True), strict=True):
            with column:
                quotes = novelty.uses_of(phrase, before, _PER_PHRASE)
                text.note(
                    ("Earlier" if before else "In this speech") + ("" if quotes else ": none")
                )
                for quote in quotes:
                    evidence.quote(quote)
    if len(changes := novelty.changes):
        with st.expander(f"All clear changes ({len(changes):,})"):
            columns = {"phrase": "Phrase", "change": "Change", "uses": "Uses here"}
            columns |= {"expected": "Uses at the earlier rate", "earlier_uses": "Earlier uses"}
            source = novelty.findings()[0].basis
            text.table(changes[list(columns)].rename(columns=columns), "changes", source)
    recycled = novelty.sentences[novelty.sentences["recycled"]]
    if len(recycled):
        text.heading("Said before")
        for row in recycled.nlargest(_MOST_RECYCLED, "words").sort_index().itertuples():
            now, then = st.columns(2)
            with now:
                evidence.quote(novelty.sentence(0, row.start, row.end))
            with then:
                evidence.quote(novelty.sentence(row.row + 1, row.earlier_start, row.earlier_end))
        if len(recycled) > _MOST_RECYCLED:
            text.note(f"These are the {_MOST_RECYCLED} longest of {len(recycled):,}.")
    with st.expander("How this is worked out"):
        text.plain(METHOD)


def _suggest(suggestion: Suggestion, speech: Speech) -> None:
    with st.container(gap="xxsmall"):
        with st.container(gap=None):
            evidence.quote(suggestion.quote, suggestion.reason)
        st.button(
            "Read in the speech", f"quote_{suggestion.start}", icon=":material/article:",
            type="tertiary", on_click=query_params.select,
            args=({"view": None, "at": suggestion.start},),
        )  # fmt: skip
