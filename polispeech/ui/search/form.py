"""What is searched for, where, how, and between which dates."""

import streamlit as st

from polispeech.corpus.concordance import Query, tallies
from polispeech.corpus.dates import checked_date
from polispeech.errors import InputError
from polispeech.store import Workspace
from polispeech.text.languages import LANGUAGES
from polispeech.ui import query_params, text
from polispeech.ui.lookup import pick_corpus
from polispeech.ui.search.meaning import show_by_meaning
from polispeech.ui.search.scope import Scope
from polispeech.ui.search.words import show_words

EXAMPLE = "health care"
MOST_TERMS = 5
_MATCHES = {"forms": "Any form of the words", "exact": "As typed", "meaning": "By meaning"}


def show_search(workspace: Workspace) -> None:
    """The form, and its results. A link that does not say how to match means "as typed"."""
    if "q" not in st.query_params:
        opening = {} if st.session_state.get("search_opened") else {"q": EXAMPLE}
        if "inside" not in st.query_params:
            opening["match"] = st.query_params.get("match", "forms")
        query_params.select(opening)
    st.session_state["search_opened"] = True
    first, second = st.columns(2)
    with first:
        typed = query_params.typed("Word or phrase", "q", ["term"], icon=":material/search:")
    with second:
        reference, corpus = pick_corpus(
            workspace, "Corpus", "corpus", "sotu_modern", ("who", "when")
        )
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        has_forms = corpus is None or corpus.language in LANGUAGES.values()  # it has a stemmer
        ways = [way for way in _MATCHES if has_forms or way != "forms"]
        match = query_params.choose(
            "Match", ways, "match", "exact", _MATCHES.__getitem__, ["inside"],
            widget=st.radio, horizontal=True, label_visibility="collapsed",
        )  # fmt: skip
        inside = match == "exact" and query_params.switch("Inside longer words too", "inside")
    in_use = any(map(st.query_params.get, ("also", "from", "to")))
    fold = st.expander("Compare terms, or choose dates", in_use, type="compact")
    also, since, until = fold.columns([2, 1, 1])
    with also:
        more = query_params.typed(
            "Compare with", "also", ["term"], placeholder="other terms, with commas between",
            disabled=match == "meaning",
        )  # fmt: skip
    with since:
        start = query_params.typed("From", "from", ["when"], placeholder="year or date")
    with until:
        end = query_params.typed("To", "to", ["when"], placeholder="year or date")
    if corpus is None:
        return
    if corpus.fictional:
        text.notice("These speakers and speeches are fictional.")
    if not typed:
        text.notice(f"Type a word or a phrase, such as {EXAMPLE}, and press Enter.")
        return
    scope = Scope(workspace, reference, corpus, checked_date(start), checked_date(end))
    if scope.start and scope.end and scope.start[: len(scope.end)] > scope.end:
        raise InputError("The first date is after the last. Swap them.")
    if unplaced := tallies.between(corpus.documents["date"], scope.start, scope.end).isna().sum():
        text.note(f"Left out, with no date that can be placed in that range: {unplaced:,}.")
    if match == "meaning":
        show_by_meaning(scope, Query(typed))
        return
    terms = list(dict.fromkeys([typed, *filter(None, map(str.strip, more.split(",")))]))
    if len(terms) > MOST_TERMS:
        raise InputError(f"Up to {MOST_TERMS} terms can be drawn together. Leave some out.")
    language = corpus.language if match == "forms" else ""
    show_words(scope, [Query(term, not inside, language) for term in terms])
