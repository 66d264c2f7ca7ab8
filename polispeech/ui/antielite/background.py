"""The folded part of the Anti-elite page."""

from importlib.resources import files

import streamlit as st

from polispeech.antielite.fit import Fit
from polispeech.commands.anti_elite import ANALYSIS
from polispeech.report.antielite import background
from polispeech.store import Workspace
from polispeech.store.fits import FitRecord
from polispeech.ui import about


def show_background(workspace: Workspace, record: FitRecord, fit: Fit) -> None:
    """How to read the page and how far to trust it, then settings, downloads and citation."""
    with st.expander("How to read this"):
        about.blocks(background.reading(fit))
    with st.expander("How far to trust it"):
        about.blocks(background.trust(fit, record), fit.accuracy)
    if record.settings["classifier"] is None:
        with st.expander("What counts as attacking an elite"):
            codebook = (files("polispeech.antielite") / "data" / "codebook.md").read_text("utf-8")
            st.markdown(codebook.split("\n", 1)[1].replace("\n## ", "\n##### "))
    about.settings_and_downloads(workspace, record, ANALYSIS, fit)
