"""The Speaker page, from what we hold down to sentences. It needs no text until those."""

import pandas as pd
import streamlit as st

from polispeech.services import people, speakers
from polispeech.store import Workspace
from polispeech.ui import query_params, text
from polispeech.ui.context import PageContext
from polispeech.ui.speaker import holdings, measures
from polispeech.ui.speaker.phrases import show_phrases
from polispeech.ui.speaker.pick import OF_CORPUS, pick_people

_HOW = f"""
- Speeches are compared only within one corpus, because a debate differs from a press release
  whoever is speaking.
- With nobody beside them, a person is set against the other speakers of that corpus within
  {speakers.NEAR_YEARS} years, of every party.
- An interval shows how a figure would vary with other speeches of the same kind. It does not cover
  the errors of the models, which each measure's own page gives.
- A gap is called clear only if its 99% interval misses zero, since several are tried at once.
  For topics the bar is higher still.
- Spellings are taken for one person only if they can be nobody else's, and lie near in time.
"""


def show_speaker(workspace: Workspace) -> None:
    known = people.directory(workspace)
    if (picked := pick_people(known)) is None:
        return
    person, beside = picked
    own = known[known["person"] == person]
    titles = holdings.corpus_titles(workspace, own)
    holdings.show_holdings(own, titles)
    _compare(workspace, known, own, beside, titles)
    with st.expander("How to read this"):
        st.markdown(_HOW)


def _compare(
    workspace: Workspace,
    known: pd.DataFrame,
    own: pd.DataFrame,
    beside: str,
    titles: dict[str, str],
) -> None:
    person, theirs = own["person"].iloc[0], known[known["person"] == beside]
    text.heading(f"{person} beside {beside or 'the other speakers'}")
    shared = [one for one in titles if not beside or (theirs["reference"] == one).any()]
    if not shared:
        text.notice(
            f"No corpus holds both {person} and {beside}. A gap between two kinds of text would "
            "measure the kind, and not the people. Choose someone else."
        )
        return
    fits = {one: speakers.measured_by(workspace, one) for one in shared}
    usual = max(shared, key=lambda one: bool(fits[one]))
    reference = query_params.choose(
        "Like with like, in", shared, "corpus", usual, titles.__getitem__, OF_CORPUS, width=480
    )
    own = own[own["reference"] == reference]
    others = (
        theirs[theirs["reference"] == reference] if beside else speakers.contemporaries(known, own)
    )
    sides = measures.Sides(person, own, beside, others)
    contexts = [PageContext.open(workspace, *one) for one in fits[reference]]
    if not (found := measures.measure(contexts, sides)):
        text.notice("No saved fit has measured these speeches.")
        st.page_link(
            "pages/corpora.py", label="Run the analyses", query_params={"corpus": reference}
        )
        return
    measures.show_measures(found)
    measures.note_unmeasured(contexts, found)
    measures.show_topics(found)
    measures.show_over_time(found, sides)
    show_phrases(found, sides)
