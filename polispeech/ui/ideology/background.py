"""The folded part of the Candidates page."""

import pandas as pd
import streamlit as st

from polispeech.commands.ideology import ANALYSIS
from polispeech.ideology import Fit
from polispeech.ideology.findings import CONGRESS, caution
from polispeech.ideology.published import CITATION, TABLE_3
from polispeech.ideology.tree import CLASSES
from polispeech.store.fits import FitRecord
from polispeech.ui import text
from polispeech.ui.about import settings_and_downloads

_HOW_TO_READ = """
A **cue** is a phrase of two to four words that one side uses more than the others, once topic,
source, period and each author's own habits are allowed for (the SAGE model). A speech is read as
a path from cue to cue, during which the speaker tends to stay on one side (the CLIP model).
A **share** is the part of the speaking time spent on a side. Left, center and right sum to 100%.

Each **region** is the smallest area that holds 50% or 95% of the probability. It reflects how much
the group's speeches differ, taking neighbouring speeches together. It does not cover the choice
of reference text: with another reference, every mark would move.

Shares describe **wording**. They show no policy position and no motive, and a change of subject
or of setting moves them too. Compare marks with each other: the balance line is where the two
shares are equal, and not the position of any voter.
"""
_VALIDATION = """
- **Placebo.** Between random halves of one campaign's speeches, it found a shift in 9 of 210
  tries, as a 95% interval should. The paper's own intervals found one in about a quarter.
- **A planted shift** (two in five later speeches swapped for the other party's) was found in 39 of
  40 tries.
- **Party.** Given one Republican and one Democratic campaign speech, it ranks the Republican's
  further right 95% of the time.
- **One speech says little:** its interval is typically 50 points wide.
- These checks are on American presidential campaigns of 2008 to 2016. Trust it less elsewhere.
"""


def show_background(record: FitRecord, fit: Fit) -> None:
    """How to read the page, how far to trust it, the lexicon, and the paper's own results."""
    lexicon, shares = fit.lexicon, fit.groups.shares
    with st.expander("How to read this"):
        st.markdown(_HOW_TO_READ)
    with st.expander("How far to trust it"):
        if lexicon.reference == CONGRESS:
            st.markdown(_VALIDATION)
        else:
            text.plain(caution(fit))
        if fit.settings.intervals == "paper":
            text.problem("This fit uses the paper's intervals, which are too narrow.")
        text.plain(
            f"Below are this fit's shares, beside the paper's bag-of-words mixture. R-hat compares "
            f"{fit.settings.chains} chains, and should be under 1.1."
        )
        placed = shares.dropna(subset="right")
        text.table(_beside(placed, placed.set_index(["group", "phase"]), "mixture_", "Mixture"))
    with st.expander("Each side's top cues"):
        years = " ({} to {})".format(*lexicon.years) if lexicon.years else ""
        text.note(f"{len(lexicon.cues):,} cues from {lexicon.reference}{years}. {lexicon.credit}")
        sides = [side for side in CLASSES if side in lexicon.tree.names]
        top = {side.title(): lexicon.top_cues(side, 100)["phrase"].tolist() for side in sides}
        text.table(pd.DataFrame({side: pd.Series(cues) for side, cues in top.items()}))
    if record.source.reference == "campaigns":
        with st.expander("Beside the paper's published results"):
            text.note(
                "The published columns are Table 3 of Acree and co-authors. Their lexicon came "
                "from books and ours from Congress, so compare directions, not levels."
            )
            published = TABLE_3.set_index(["group", "phase"])
            ours = shares[shares.set_index(["group", "phase"]).index.isin(published.index)]
            text.table(_beside(ours, published, "", "Published").drop(columns="R-hat"))
    settings_and_downloads(record, ANALYSIS, fit, CITATION)


def _beside(shares: pd.DataFrame, other: pd.DataFrame, prefix: str, name: str) -> pd.DataFrame:
    def percent(values: pd.Series) -> list[str]:
        return ["–" if pd.isna(value) else f"{value:.0%}" for value in values]

    other = other.reindex(pd.MultiIndex.from_frame(shares[["group", "phase"]]))
    table = {"Group": shares["group"], "Phase": shares["phase"]}
    table |= {side.title(): percent(shares[side]) for side in CLASSES}
    table |= {f"{name} {side}": percent(other[prefix + side]) for side in CLASSES}
    return pd.DataFrame(table | {"R-hat": shares["r_hat"].round(2)})
