"""From a list of dockets to the user's own fit."""

import re
from pathlib import Path

import streamlit as st

from polispeech.analyses.court import sitting
from polispeech.analyses.court.actions import OYEZ, Cases, downloads_folder
from polispeech.analyses.court.analysis import ANALYSIS, Inputs
from polispeech.analyses.court.readers.oyez_download import parse_reference
from polispeech.analyses.declaration import Request
from polispeech.errors import InputError
from polispeech.recording.sound import is_recording
from polispeech.store import Workspace
from polispeech.ui import text
from polispeech.ui.context import PageContext
from polispeech.ui.court.argument import argument_titles, latest_first
from polispeech.ui.jobs import show_jobs, start_job
from polispeech.ui.tone.pools import court_key

_DATABASE = (
    "get the justice-centered data, organized by citation, as CSV, from the "
    "[Supreme Court Database](http://scdb.wustl.edu/data.php). The zip file can stay as it is."
)


def show_steps(workspace: Workspace) -> None:
    """Download cases, import them, then label."""
    if workspace.visitor:
        text.notice(
            "Only the host can download arguments or name files on this server. You can practise "
            "on the fictional court, or run PoliSpeech on your own computer."
        )
        wanted = {"kind": "tone"}
        st.page_link("pages/train.py", label="Label the fictional court", query_params=wanted)
        return
    text.finding(
        "To measure skepticism by voice, get some arguments with their recordings, and label "
        "about 50 utterances by each justice."
    )
    downloads = downloads_folder(workspace)
    text.heading("1. Get the arguments")
    with st.form("download", border=False):
        listed = sitting.shipped().arguments.drop_duplicates(["term", "docket"])
        titles = argument_titles(latest_first(listed))
        chosen = st.multiselect("Cases since 2005", list(titles), format_func=titles.__getitem__)
        typed = st.text_area(
            "Others: term and docket, or the address at Oyez; one case a line",
            placeholder="2014/13-895",
        )
        if st.form_submit_button("Download from Oyez", icon=":material/download:"):
            picked = listed[listed["argument"].isin(chosen)]
            lines = [*picked["term"].map(str) + "/" + picked["docket"], *re.split(r"[\n;]", typed)]
            cases = ["/".join(parse_reference(line)) for line in lines if line.strip()]
            if not cases:
                raise InputError("Choose at least one case, or name one, as in 2014/13-895.")
            start_job(
                workspace, "Downloading from Oyez", OYEZ.request(inputs=Cases(tuple(cases))), "oyez"
            )
    show_jobs(workspace, "oyez")
    text.note(
        "Each is about 15 MB. Oyez shares them for non-commercial use. Skip this if you have them."
    )
    text.heading("2. Import them")
    with st.form("join", border=False):
        folder = st.text_input("Folder of Oyez files", str(downloads))
        with st.expander("More files"):
            st.markdown(
                f"Cases of the 2005 to 2022 terms need no database. For others, {_DATABASE}"
            )
            given = {
                "votes": st.text_input("The database's file"),
                "cases": st.text_input("The case-centered file, if the other lacks its columns"),
                "audio": st.text_input("Folder of recordings, if they are elsewhere"),
                "labels": st.text_input("Tone labels, if you have some"),
            }
        if st.form_submit_button("Import", type="primary", icon=":material/play_arrow:"):
            start_job(workspace, "Importing the arguments", _request(folder, given), "import")
    show_jobs(workspace, "import")
    text.heading("3. Label, and fit")
    text.plain(
        "The result shows the words at once, and has a link to Train, where you listen and label."
    )


def offer_labelling(context: PageContext) -> None:
    """For the user's own court, or their own labels of the fictional one, the way on to Train."""
    fit = context.fit
    if "audio" in fit.inputs or (fit.voices and not context.record.shipped):
        label = "Label more utterances" if fit.voices else "Label utterances to measure their tone"
        wanted = {"kind": "tone", "pool": court_key(fit.inputs) if fit.inputs else "fictional"}
        st.page_link("pages/train.py", label=label, icon=":material/hearing:", query_params=wanted)


def offer_recoding(context: PageContext) -> None:
    """For the sitting Court, a way to give the later terms their directions and issues."""
    workspace = context.workspace
    if workspace.visitor or "text" in context.fit.questioning.turns:
        return
    with st.expander("Use a newer release of the database"), st.form("recode", border=False):
        st.markdown(f"To code the later terms, {_DATABASE}")
        file = st.file_uploader("The database's file", type=["csv", "zip", "gz"])
        if st.form_submit_button("Code the cases again"):
            if not file:
                raise InputError("Drop the database's file first.")
            path = downloads_folder(workspace) / f"database{Path(file.name).suffix.lower()}"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(file.getvalue())
            request = ANALYSIS.request(sitting.SITTING, inputs=Inputs(votes=path))
            start_job(workspace, "Coding the cases", request, "recode")
    show_jobs(workspace, "recode")


def _request(folder: str, given: dict[str, str]) -> Request:
    if not folder.strip():
        raise InputError("Give the folder of Oyez files.")
    paths = {
        name: Path(typed.strip().strip("\"'")).expanduser().absolute()
        for name, typed in {"folder": folder, **given}.items()
        if typed.strip()
    }
    place = paths.pop("folder")
    if any(map(is_recording, place.glob("*"))):
        paths.setdefault("audio", place)
    return ANALYSIS.request(str(place), inputs=Inputs(**paths))
