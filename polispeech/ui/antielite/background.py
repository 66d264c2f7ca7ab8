"""The folded part of the Anti-elite page."""

from importlib.resources import files

import pandas as pd
import streamlit as st

from polispeech.antielite.fit import Fit
from polispeech.antielite.shipped import Shipped
from polispeech.charts.style import party_name
from polispeech.commands.anti_elite import ANALYSIS
from polispeech.store import Workspace
from polispeech.store.fits import FitRecord
from polispeech.store.models import load_model
from polispeech.ui import text
from polispeech.ui.about import settings_and_downloads

_PAPER = (
    "Caleb Ziolkowski, “Vox Populism: Analysis of the Anti-Elite Content of Presidential "
    "Candidates' Speeches”, master's thesis, UCLA, 2021."
)


def show_background(workspace: Workspace, record: FitRecord, fit: Fit) -> None:
    """How to read the page and how far to trust it, then settings, downloads and citation."""
    with st.expander("How to read this"):
        text.plain(
            "A classifier gives each paragraph a probability. A share is the mean of those "
            "probabilities, weighted by words, so it counts a whole paragraph even when one "
            "sentence earns the score. Applause and other people's turns are left out."
        )
        text.plain(
            "An interval shows how much the share varies between speeches, or for a party between "
            "its speakers. It does not cover the classifier's own errors. A change is called a "
            "rise or a fall only if it stands out among all the changes compared. The share "
            "measures what was said, not whether it is true."
        )
    model, digest = load_model(workspace, ANALYSIS.name, "default", Shipped)
    with st.expander("How far to trust it"):
        if record.model == digest:
            _show_validation(model)
        else:
            text.plain(fit.accuracy)
    if record.model == digest:
        with st.expander("What counts as attacking an elite"):
            codebook = (files("polispeech.antielite") / "data" / "codebook.md").read_text("utf-8")
            st.markdown(codebook.split("\n", 1)[1].replace("\n## ", "\n##### "))
    settings_and_downloads(record, ANALYSIS, fit, _PAPER)


def _show_validation(model: Shipped) -> None:
    text.plain(
        "The classifier was never trained or tuned on the human-coded passages (Dai and Kustov, "
        "2022) or the human-graded speeches (Hawkins and Team Populism). Our own labels are "
        "model-labelled and cross-validated by speech. AUC is the chance that a passage coded yes "
        "outscores one coded no, and Spearman is a rank correlation. Other genres, such as State "
        "of the Union addresses, and other periods have not been checked against people."
    )
    measures = model.measures[model.measures["method"] != "classifier minus keywords"]
    cells = measures.assign(
        tested=measures["data"].str.capitalize() + ", " + measures["subset"],
        cell=[f"{m.value:.2f} ({m.low:.2f} to {m.high:.2f})" for m in measures.itertuples()],
    )
    ours, keywords = (rows.reset_index() for _, rows in cells.groupby("method"))
    columns = {"Tested on": ours["tested"], "Count": ours["n"], "Measure": ours["statistic"]}
    text.table(
        pd.DataFrame(columns | {"Classifier": ours["cell"], "Keyword count": keywords["cell"]})
    )

    text.plain("Errors by party, on the paragraphs that were drawn at random:")
    errors = model.errors_by_party[model.errors_by_party["subset"] == "drawn at random"]
    by_party = [
        {
            "Party": party_name(row.party),
            "Attacks missed": f"{row.missed:.0%} of {row.positives}",
            "False alarms": f"{row.false_alarms:.1%}",
            "Error in the share, in points": f"{100 * row.bias:+.1f} "
            f"({100 * row.bias_low:+.1f} to {100 * row.bias_high:+.1f})",
        }
        for row in errors.itertuples()
    ]
    text.table(pd.DataFrame(by_party))
    text.plain(
        "Errors by the elite that is named, on all our labels, half of which are hard cases:"
    )
    by_elite = [
        {"Elite": row.elite, "Attacks missed": f"{row.missed:.0%} of {row.positives}"}
        for row in model.errors_by_elite.itertuples()
    ]
    text.table(pd.DataFrame(by_elite))
