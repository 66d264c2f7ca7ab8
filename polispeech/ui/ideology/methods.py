"""The folded part of the Candidates page."""

import pandas as pd
import streamlit as st

from polispeech.analyses.ideology.model import Fit, Lexicon
from polispeech.analyses.ideology.model.sides import side_name
from polispeech.analyses.ideology.report import methods
from polispeech.analyses.ideology.report.presenter import GroupPresenter
from polispeech.report.tables import percentage, table_of
from polispeech.ui import text
from polispeech.ui.context import PageContext


def show_methods(context: PageContext, view: GroupPresenter) -> None:
    """How to read the page, how far to trust it, and the lexicon."""
    fit, source = context.fit, view.source
    lexicon = fit.lexicon

    def show_mixture() -> None:
        text.plain(
            f"Below are this fit's shares, beside the paper's bag-of-words mixture. R-hat compares "
            f"{fit.settings.chains} chains, and should be under 1.1."
        )
        text.table(
            context.presenter.get("mixture", lambda: _beside_mixture(fit)), "mixture", source
        )

    context.show_small_print(show_mixture)
    with st.expander("Each side's top cues"):
        described = f"{methods.describe_lexicon(lexicon)}. {lexicon.credit}"
        text.note(described)
        text.table(
            context.presenter.get("top cues", lambda: _top_cues(lexicon)), "top cues", described
        )
    if view.split:
        text.note(
            f"With the date {view.split}, the tables and methods below are those of {view.group} "
            "alone. The settings and the report are those of the saved fit."
        )
    context.show_downloads(view.fit)


def _beside_mixture(fit: Fit) -> pd.DataFrame:
    shares = fit.groups.shares.dropna(subset="right")
    headings = {"group": "Group", "phase": "Phase", **percentage("Right", "right")}
    headings |= {**percentage("Right, by the mixture", "mixture_right"), "r_hat": "R-hat"}
    return table_of(shares, headings).round(2)


def _top_cues(lexicon: Lexicon) -> pd.DataFrame:
    sides = ("left", "right")
    top = pd.concat([lexicon.top_cues(side, 100) for side in sides])
    rates = {f"{s}_rate": f"In a million words of {side_name(lexicon, s)}" for s in sides}
    return table_of(top, {"phrase": "Phrase", "side": "Cue of", **rates})
