"""Train a classifier for a concept of the user's own: name it, label, search, apply."""

from collections.abc import Iterable
from typing import Any

import streamlit as st

from polispeech.analyses.concept.actions import SEARCH, SearchInputs
from polispeech.analyses.concept.analysis import ANALYSIS
from polispeech.analyses.concept.model.learners import RESAMPLINGS, SPACES
from polispeech.analyses.concept.model.search import Searched, digest_of
from polispeech.analyses.concept.model.settings import METRICS, SearchSettings
from polispeech.analyses.concept.storage import Concept
from polispeech.analyses.paragraphs.model import Settings
from polispeech.analyses.paragraphs.model.splits import shortfall
from polispeech.store import Workspace
from polispeech.store.models import load_model
from polispeech.text.encoders import ENCODERS
from polispeech.ui import query_params, text
from polispeech.ui.concept.labelling import pick_corpus, show_labelling
from polispeech.ui.concept.results import show_results
from polispeech.ui.jobs import show_jobs, start_job

_NEW = "NEW"  # names are kept in lower case, so this is never one
_STEPS = {"label": "1. Label", "search": "2. Search", "apply": "3. Apply"}


def render(workspace: Workspace) -> None:
    """The text half of the Train page."""
    name = ""
    names = [concept.name for concept in Concept.all(workspace)]
    if names or "concept" in st.query_params:
        name = query_params.choose(
            "Concept",
            [*names, _NEW],
            "concept",
            shown=lambda name: "A new concept…" if name == _NEW else name,
            clears=("step", "words"),
        )
    if name in ("", _NEW):
        _start(workspace)
        return
    step = query_params.choose(
        "Step",
        list(_STEPS),
        "step",
        shown=_STEPS.__getitem__,
        widget=st.segmented_control,
        required=True,
        label_visibility="collapsed",
    )
    show = {"label": show_labelling, "search": _search, "apply": _apply}[step]
    show(Concept.named(workspace, name))


def _start(workspace: Workspace) -> None:
    with st.form("new_concept", border=False):
        name = st.text_input(
            "Name something that a paragraph can show",
            placeholder="such as nostalgia, blame or a promise",
            max_chars=60,
        )
        started = st.form_submit_button("Start labelling", type="primary")
        if started and not name.strip():
            text.problem("Type a name for your concept first.")
        elif started:
            concept = Concept.named(workspace, name)
            concept.labels.add_all([])
            query_params.select({"concept": concept.name}, ("step", "words"))
            st.rerun()
    text.note(
        "You answer yes or no for some paragraphs. PoliSpeech then searches for the classifier "
        "that best predicts your answers, and you apply it to any corpus."
        + ("" if workspace.visitor else " It all stays on this machine.")
    )
    text.heading("What you will get")
    text.note("An example, on 1,000 of our own model-labelled paragraphs.")
    show_results(load_model(workspace, "anti-elite", "example-search", Searched)[0])


def _search(concept: Concept) -> None:
    examples = concept.examples()
    if lacking := shortfall(examples["label"].to_numpy(), examples["speech"].to_numpy(str)):
        text.notice(lacking)
    with st.form("search", border=False):
        full = st.radio(
            "How much to try",
            [False, True],
            format_func=lambda full: "The full grid" if full else "A quick search",
            captions=["8 combinations; a minute or two", "900 of them; days, and it can resume"],
            horizontal=True,
        )
        with st.expander("Choose the combinations yourself"):
            choices: dict[str, Iterable[str]] = {
                "encoders": ENCODERS,
                "learners": SPACES,
                "resamplings": RESAMPLINGS,
                "metrics": METRICS,
            }
            chosen: dict[str, Any] = {
                axis: tuple(st.multiselect(axis.title(), list(values), placeholder="Automatic"))
                for axis, values in choices.items()
            }
        if st.form_submit_button("Run the search", type="primary", disabled=bool(lacking)):
            request = SEARCH.request("", SearchSettings(full, **chosen), SearchInputs(concept.name))
            start_job(concept.workspace, f"Search for “{concept.name}”", request, "search")
    show_jobs(concept.workspace, "search")
    if concept.model_path.is_dir():
        show_results(_current(concept))


def _apply(concept: Concept) -> None:
    if not concept.model_path.is_dir():
        text.notice("There is no classifier to apply yet. Label some paragraphs, then search.")
        return
    text.note(_current(concept).accuracy)
    reference, title = pick_corpus(concept.workspace, "Apply it to")
    if st.button("Score every paragraph", type="primary"):
        request = ANALYSIS.request(reference, Settings(concept.name))
        start_job(concept.workspace, f"“{concept.name}” in {title}", request, "apply")
    show_jobs(concept.workspace, "apply")
    text.note("A corpus takes some minutes for each million words the first time, then seconds.")
    st.page_link("pages/corpora.py", label="Load another corpus", icon=":material/folder_open:")


def _current(concept: Concept) -> Searched:
    found = concept.classifier()
    if found.labels_digest != digest_of(concept.examples()):
        text.notice("Your labels have changed since this search. Run it again to use them.")
    return found
