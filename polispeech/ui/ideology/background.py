"""The folded part of the Candidates page."""

import pandas as pd
import streamlit as st

from polispeech.commands.ideology import ANALYSIS
from polispeech.ideology import Fit
from polispeech.ideology.published import TABLE_3
from polispeech.ideology.tree import CLASSES
from polispeech.report import source_line
from polispeech.report.ideology import background
from polispeech.store import Workspace
from polispeech.store.fits import FitRecord
from polispeech.ui import about, text


def show_background(workspace: Workspace, record: FitRecord, fit: Fit) -> None:
    """How to read the page, how far to trust it, the lexicon, and the paper's own results."""
    lexicon, shares, source = fit.lexicon, fit.groups.shares, source_line(record)
    with st.expander("How to read this"):
        about.blocks(background.reading(fit), source)
    with st.expander("How far to trust it"):
        about.blocks(background.trust(fit, record), source)
        text.plain(
            f"Below are this fit's shares, beside the paper's bag-of-words mixture. R-hat compares "
            f"{fit.settings.chains} chains, and should be under 1.1."
        )
        placed = shares.dropna(subset="right")
        mixture = placed.set_index(["group", "phase"])
        text.table(background.beside(placed, mixture, "mixture_", "Mixture"), "mixture", source)
    with st.expander("Each side's top cues"):
        described = f"{background.describe_lexicon(lexicon)}. {lexicon.credit}"
        text.note(described)
        sides = [side for side in CLASSES if side in lexicon.tree.names]
        top = {side.title(): lexicon.top_cues(side, 100)["phrase"].tolist() for side in sides}
        cues = pd.DataFrame({side: pd.Series(cues) for side, cues in top.items()})
        text.table(cues, "top cues", described)
    if record.source.reference == "campaigns":
        with st.expander("Beside the paper's published results"):
            caveat = (
                "The published columns are Table 3 of Acree and co-authors. Their lexicon came "
                "from books and ours from Congress, so compare directions, not levels."
            )
            text.note(caveat)
            published = TABLE_3.set_index(["group", "phase"])
            ours = shares[shares.set_index(["group", "phase"]).index.isin(published.index)]
            both = background.beside(ours, published, "", "Published").drop(columns="R-hat")
            text.table(both, "beside the paper", f"{caveat} {source}")
    about.settings_and_downloads(workspace, record, ANALYSIS, fit)
