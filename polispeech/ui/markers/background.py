"""The folded part of the Hedges page."""

import pandas as pd
import streamlit as st

from polispeech.commands.markers import ANALYSIS
from polispeech.markers.model import ENOUGH_EXAMPLES
from polispeech.markers.scores import MARKERS
from polispeech.ui import text
from polispeech.ui.about import settings_and_downloads
from polispeech.ui.markers.view import View

CITATION = (
    "Matt Wise and Houda Nait El Barj, “PragMaBERT: Analyzing Pragmatic Markers in Political "
    "Speech”, Stanford CS224N project report. The human labels and the term list are theirs."
)
_HOW_TO_READ = """
Every listed term is found as whole words and judged **in its sentence**: “I may go” hedges, and
“in May” does not. A **rate** is the markers among 1,000 of the speaker's own words. Applause and
other people's turns are left out, but a speaker who quotes someone is credited with the quote.

An **interval** shows how much the rate depends on which speeches were given. It does not cover the
classifier's mistakes, or markers that are on no list. Compare rates with each other, not with
those of another tool.

A **difference** is called clear only if it holds over speeches and, for a group of several people,
over speakers too. Where prepared texts and transcripts are not marked, it must also hold among the
texts with audience notes, or among those without: whichever holds more of the group's words.

A **departure** sets a speech or topic against the same speaker's other speeches. It is called
clear only if it is unlikely by chance, allowing for how much those speeches vary and for how many
were searched. It shows a change of wording, and says nothing of belief or honesty.
"""
_TESTS = {"transcripts": "New transcripts", "terms": "Terms never seen"}
_METHODS = {"classifier": "This classifier", "lookup": "Each term's most common label"}


def show_background(view: View) -> None:
    """Every rate, how to read and trust the page, the terms, and downloads."""
    fit = view.fit
    fold = st.expander("All rates", key="rates", on_change="rerun")
    if fold.open:
        with fold:
            text.table(_rate_table(view))
    with st.expander("How to read this"):
        st.markdown(_HOW_TO_READ)
    with st.expander("How far to trust it"):
        scores = fit.scores[fit.scores["method"].isin(list(_METHODS))]
        text.plain(
            "Macro-F1 runs from 0 to 1, and weighs hedge, authority and neither equally. It is "
            "measured only on labels made by people, which the classifier had not seen. Always "
            "read it beside the baseline that ignores context."
        )
        text.table(
            pd.DataFrame(
                {
                    "Tested on": scores["test"].map(_TESTS),
                    "Method": scores["method"].map(_METHODS),
                    "Macro-F1": scores["macro_f1"].round(3),
                    "95% interval": _intervals(scores["low"], scores["high"], ".2f"),
                    "Labels": scores["examples"],
                }
            )
        )
        text.plain(_coverage(view))
        text.note(
            "The paper reports 0.880 for its fine-tuned BERT and 0.753 for GPT-4-turbo. Its labels "
            "are from English news broadcasts, and keep only the cases on which two people agreed, "
            "so expect less on speeches, on older language and on hard cases. Their conventions "
            "carry over: “the kind of” usually counts as a hedge, and “should” as authority."
        )
    with st.expander("The terms"):
        text.note(
            f"A term counts once it has {ENOUGH_EXAMPLES} labelled examples, or when you add it. "
            "The others are judged, and are in markers.csv, but are left out of the rates."
        )
        terms = fit.terms.sort_values(["added", "counted"], ascending=False, kind="stable")
        text.table(terms.rename(columns=lambda name: name.replace("_", " ").capitalize()))
    settings_and_downloads(view.record, ANALYSIS, fit, CITATION)


def _coverage(view: View) -> str:
    terms, markers = view.fit.terms.set_index("term"), view.fit.markers
    used = markers.loc[markers["counted"] & (markers["label"] != "none"), "term"]
    if used.empty:
        return "No marker was counted in this corpus."
    thin = (terms.loc[used, "human_examples"] < ENOUGH_EXAMPLES).mean()
    return (
        f"{terms['counted'].sum():,} of {len(terms):,} terms count. Of the markers counted here, "
        f"{thin:.0%} are terms with under {ENOUGH_EXAMPLES} labels by people. The classifier knows "
        "those from model-labelled examples or not at all, and the scores above say little of them."
    )


def _rate_table(view: View) -> pd.DataFrame:
    rates = view.rates.sort_values("words", ascending=False)
    table = {view.by.capitalize() + " ": rates["group"]}
    for label in MARKERS:
        table[label.capitalize()] = rates[label].round(1)
        table[f"95% ({label})"] = _intervals(rates[f"{label}_low"], rates[f"{label}_high"], ".1f")
    return pd.DataFrame(
        table | {name.capitalize(): rates[name] for name in ("speeches", "words", "note")}
    )


def _intervals(lows: pd.Series, highs: pd.Series, spec: str) -> list[str]:
    pairs = zip(lows, highs, strict=True)
    return ["–" if pd.isna(low) else f"{low:{spec}} to {high:{spec}}" for low, high in pairs]
