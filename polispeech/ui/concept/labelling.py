"""Label paragraphs with one key each, and import or export the labels."""

import streamlit as st

from polispeech.analyses.concept.model.level import RANDOM_WANTED
from polispeech.analyses.concept.model.suggest import Pool
from polispeech.analyses.concept.storage import NO, SKIPPED, YES, Concept
from polispeech.analyses.paragraphs.model.splits import shortfall
from polispeech.caching import Cache
from polispeech.corpus import Corpus
from polispeech.errors import InputError
from polispeech.paths import SAMPLES
from polispeech.store import Workspace
from polispeech.store.corpora import available_corpora
from polispeech.ui import problems, query_params, session, text
from polispeech.ui.corpus_text import corpus_named
from polispeech.ui.downloads import table_files

_ANSWERS = {YES: ("Yes", "Y"), NO: ("No", "N"), SKIPPED: ("Skip", "S")}
_POOLS = Cache(8)


def pick_corpus(workspace: Workspace, label: str) -> tuple[str, str]:
    """The reference and title of a corpus whose text is on this machine."""
    titles = {name: one.title for name, one in available_corpora(workspace).items()}
    reference = query_params.choose(
        label, list(titles), "corpus", "sotu_modern", titles.__getitem__
    )
    return reference, titles[reference]


def show_labelling(concept: Concept) -> None:
    """The next paragraph, its buttons, and the count so far."""
    first, second = st.columns(2)
    with first:
        reference, _ = pick_corpus(concept.workspace, "Paragraphs from")
    with second:
        words = query_params.typed(
            "Words that such paragraphs might use (optional)",
            "words",
            help="They find the first examples. After three of each kind, your labels take over.",
        )
    corpus = corpus_named(concept.workspace, reference)
    card = st.container(border=True)
    with st.expander("Import and export"):
        _exchange(concept)

    examples, seen = concept.examples(), concept.labels.table()["item"]
    pool = _POOLS.get(corpus.digest, lambda: _pool(corpus, concept.workspace))
    found = pool.suggest(examples, seen, f"{concept.name} {words}")
    with card:
        text.finding(
            f"Does this paragraph show “{concept.name}”?" if found else "All are labelled."
        )
        # The buttons come first, so that they stay in place. Their keys name the paragraph, so a
        # key pressed twice cannot label one that was never on screen.
        with st.container(horizontal=True):
            if found:
                for label, (name, key) in _ANSWERS.items():
                    st.button(
                        name,
                        f"{label}_{found[0]['item']}",
                        shortcut=key,
                        on_click=problems.callback(concept.add),
                        args=(found[0], label),
                    )
            st.button(
                "Undo",
                f"undo_{len(seen)}",
                "Takes back the last label, or the last import.",
                shortcut="U",
                type="tertiary",
                disabled=seen.empty,
                on_click=problems.callback(concept.labels.undo),
            )
        if found:
            text.passage(found[0]["text"])
            text.note(found[1])
        labels = examples["label"].to_numpy()
        lacking = shortfall(labels, examples["speech"].to_numpy(str))
        advice = lacking or "That is enough for a search; a few hundred make a better one."
        if (wanted := RANDOM_WANTED - (examples["draw"] == "random").sum()) > 0 and not lacking:
            advice += f" To measure shares too, go on until {wanted} more are drawn at random."
        counts = f"Saved: {labels.sum():,} yes, {len(labels) - labels.sum():,} no."
        text.note(f"{counts} {advice}")


def _exchange(concept: Concept) -> None:
    file = st.file_uploader(
        "Import a CSV file with the columns text, label (1 or 0) and, if you have it, speech",
        key=f"labels_{concept.model_path.name}",
    )
    if file and st.session_state.get("imported", ("",))[0] != file.file_id:
        try:
            with session.heavy(concept.workspace):
                report = concept.import_file(file.getvalue(), file.name)
            st.session_state["imported"] = (file.file_id, report)
        except InputError as error:
            text.problem(str(error))
            file = None
    if file:
        text.notice(st.session_state["imported"][1])
    example = SAMPLES / "paragraph_labels.csv"
    st.download_button(
        "A fictional example file", example.read_bytes(), example.name, icon=":material/download:"
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        text.plain("Export your labels")
        table_files(concept.examples, f"{concept.name} labels")


def _pool(corpus: Corpus, workspace: Workspace) -> Pool:
    with st.spinner("Finding paragraphs…"), session.heavy(workspace):
        return Pool.of(corpus)
