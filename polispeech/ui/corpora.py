"""The parts of the Corpora page: load a file, preview a corpus, and list its fits."""

import streamlit as st

from polispeech.commands import Analysis
from polispeech.corpus import Corpus
from polispeech.corpus.dates import DATE_ORDERS, AmbiguousDates
from polispeech.corpus.read import parse_corpus
from polispeech.corpus.summary import describe
from polispeech.errors import InputError
from polispeech.paths import SAMPLES
from polispeech.store import Workspace
from polispeech.store.corpora import save_corpus
from polispeech.store.fits import list_fits
from polispeech.ui import address, text

_PREVIEW_ROWS, _PREVIEW_CHARACTERS = 50, 200


def upload(workspace: Workspace) -> None:
    """Read an uploaded file into the workspace, and select it."""
    file = st.file_uploader(
        "Load a CSV or Parquet file: one speech in each row, with its words in a column “text”",
        help="The columns speaker, party, date, campaign and phase are used where they exist. "
        "The file stays on this machine.",
    )
    if file is None:
        example = (SAMPLES / "speeches.csv").read_bytes()
        st.download_button("An example file", example, "speeches.csv", icon=":material/download:")
        return
    if st.session_state.get("loaded") == file.file_id:
        return
    order_key = f"dates_{file.file_id}"
    try:
        with st.spinner("Reading the file…"):
            corpus = parse_corpus(file.getvalue(), file.name, None, st.session_state.get(order_key))
            reference = save_corpus(workspace, corpus)
    except AmbiguousDates as error:
        text.notice(f"The date {error.example} could be day-first or month-first.")
        st.radio("Which are this file's dates?", DATE_ORDERS, None, key=order_key, horizontal=True)
    except InputError as error:
        text.problem(str(error))
    else:
        st.session_state["loaded"] = file.file_id
        address.select({"corpus": reference})


def preview(corpus: Corpus) -> None:
    """How the corpus was read."""
    for note in corpus.notes:
        text.notice(note)
    with st.container(gap="xxsmall"):
        for name, value in _describe(corpus.digest, corpus).items():
            text.note(f"{name}: {value}")
    rows = corpus.documents[:_PREVIEW_ROWS]
    rows = rows.assign(text=rows["text"].str[:_PREVIEW_CHARACTERS])
    first = ["id", "speaker", "party", "date", "text"]
    text.table(rows[[*first, *rows.columns.drop(first)]], height=min(215, 38 + 35 * len(rows)))


def saved_fits(workspace: Workspace, analyses: dict[str, Analysis], reference: str) -> None:
    """A link to each fit of a corpus."""
    links = [
        (analysis, record)
        for analysis in analyses.values()
        for record in list_fits(workspace, analysis.name)[0]
        if record.source.reference == reference
    ]
    if links:
        text.heading("Reopen a fit")
    for analysis, record in links:
        when = "ready-made" if record.shipped else f"{record.created[:16].replace('T', ' ')} UTC"
        st.page_link(
            analysis.page,
            label=f"{analysis.title} ({when})",
            icon=":material/insights:",
            query_params={"fit": record.name},
        )


@st.cache_data(max_entries=32, show_spinner="Counting words…")
def _describe(digest: str, _corpus: Corpus) -> dict[str, str]:
    return describe(_corpus)
