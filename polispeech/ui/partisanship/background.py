"""The folded part of the Partisanship and Phrases pages."""

import streamlit as st

from polispeech.charts import partisanship as charts
from polispeech.commands.partisanship import ANALYSIS
from polispeech.partisanship import Fit
from polispeech.ui import address, text
from polispeech.ui.about import settings_and_downloads
from polispeech.ui.partisanship.overview import ESTIMATES, lines_of
from polispeech.ui.partisanship.view import View

CITATION = (
    "Matthew Gentzkow, Jesse M. Shapiro and Matt Taddy (2018), “Measuring Group Differences in "
    "High-Dimensional Choices: Method and Application to Congressional Speech”."
)
_HOW_TO_READ = """
Imagine a listener who knows how often each side says each phrase, and hears one phrase from a
speaker who is as likely to be on either side. **Partisanship** is the probability that the
listener then gives, on average, to the true side. It is 50% when the sides talk alike. A **phrase**
is two (or three) words in a row, reduced to their stems, with very common words skipped.

The **direct estimate** is the paper's leave-out estimator, the **cautious model** its penalised
Poisson estimator, and the **naive estimate** its plug-in. A phrase **leans** if the model gives it
a party loading. Its partisanship is the paper's ζ, in percentage points: how much the listener's
expected belief would move if the phrase were taken out of the language.

The figure describes **wording**: subjects, framing, names and boilerplate alike. It shows no
cause, motive or policy position. Its level depends on the kind of text and on which phrases are
counted, so compare periods within one corpus, and never one corpus with another.
"""
_TRUST = """
**Shuffled labels** should give 50%. **Unseen speakers** are a fifth of the speakers, held out in
turn: an honest estimate is close to that column, and the naive one is far above it.

Intervals come from refitting on halves of the speakers. The cautious model runs low where speech
is thin, so its 95% interval is widened to hold the direct estimate's. Topics, longer speech and
fits that hold something constant have no direct estimate: their ranges show sampling noise only,
and the truth may be higher. Judge a trend by the direct estimate.
"""


def show_background(view: View) -> None:
    """How to read the page, the placebo and the validation, and the Jensen index."""
    fit = view.fit
    with st.expander("How to read this"):
        st.markdown(_HOW_TO_READ)
    with st.expander("How far to trust it"):
        if view.record.settings.get("rule", "robust") != "robust":
            text.problem("This fit's penalty rule tends to find partisanship in shuffled labels.")
        st.markdown(_TRUST)
        _show_checks(fit, view.period)
    fold = st.expander("The index of Jensen and co-authors", key="jensen", on_change="rerun")
    if fold.open:
        with fold:
            text.note(
                "An earlier measure: how strongly a phrase's count is correlated with party, on "
                "average. It should be zero with shuffled labels, and is not."
            )
            chart = charts.series(lines_of(fit, "jensen"), "Mean correlation", chance=False)
            address.chart(chart, "jensen_chart", "The Jensen index, real and shuffled")
    settings_and_downloads(view.record, ANALYSIS, fit, CITATION)


def _show_checks(fit: Fit, period: str) -> None:
    random = fit.series[fit.series["parties"] == "random"]
    checks = fit.validation[fit.validation["period"] == period].merge(
        random, on=["period", "estimator"]
    )
    names = {"in_sample": "Real labels", "out_of_sample": "Unseen speakers", "value": "Shuffled"}
    table = checks[list(names)].rename(columns=names).map("{:.1%}".format, na_action="ignore")
    table.insert(0, "Estimate", checks["estimator"].map(ESTIMATES | {"plug_in": "Naive estimate"}))
    text.table(table)
    about = fit.periods.iloc[fit.number(period)]
    text.note(
        f"In {about['label']}: {about['uses']:,} uses of counted phrases. Speakers: "
        f"{about['speakers_a']:,} ({fit.sides.labels[0]}) and {about['speakers_b']:,} "
        f"({fit.sides.labels[1]})."
    )
