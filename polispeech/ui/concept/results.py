"""A search's leaderboard, and its winner on the test rows."""

import streamlit as st

from polispeech.analyses.concept import charts
from polispeech.analyses.concept.model.search import SCORES, Searched
from polispeech.analyses.concept.model.tables import (
    calibration_rows,
    describe_winner,
    report_tables,
)
from polispeech.analyses.paragraphs.model.fitting import NOT_ABOVE_CHANCE
from polispeech.report import Chart, Finding
from polispeech.report.tables import Plot
from polispeech.store.workspace import slug
from polispeech.ui import query_params, text
from polispeech.ui.about import downloads

_HEADINGS = {
    "rank": "Rank",
    "encoder": "Encoder",
    "learner": "Learner",
    "resampling": "Resampling",
    "tuned_on": "Tuned on",
    "log_loss": "Log loss",
    "auc": "AUC",
    "average_precision": "Average precision",
    "mcc_f1": "MCC-F1",
    "parameters": "Parameters",
    "failure": "Why it failed",
}


def show_results(found: Searched) -> None:
    """The finding and its chart. Folded: three more charts, and every combination tried."""
    tables = report_tables(found)
    _, false_alarms, missed, hits = tables["confusion"]["paragraphs"]
    sentence = (
        f"On paragraphs that it had not seen, the classifier found {hits} of the {hits + missed} "
        f"labelled “{found.concept}”, and wrongly flagged {false_alarms} of the other "
        f"{len(found.test) - hits - missed}."
    )
    if not found.beats_chance:
        sentence += f" {NOT_ABOVE_CHANCE}"
    basis = f"{found.accuracy} {describe_winner(found)}"
    source = f"Source: {len(found.labels):,} training labels for “{found.concept}”."
    text.finding(Finding(sentence, f"{basis} {source}"))

    def draw(title: str, plot: Plot) -> None:
        st.markdown(f"**{title}**")
        chart = Chart(plot.figure, f"“{found.concept}”: {title}", basis, source, table=plot.table)
        query_params.chart(chart, slug(title))

    with st.container(width=480):
        draw("Right and wrong", charts.confusion(tables["confusion"]))
    with st.expander("How far to trust it"):
        text.plain(found.accuracy)
    fold = st.expander("Calibration, and other thresholds", key="curves", on_change="rerun")
    if fold.open:
        with fold:
            draw("Calibration, with 95% intervals", charts.calibration(tables["calibration"]))
            if not calibration_rows(found).all():
                text.note("Calibration is shown for the paragraphs drawn at random.")
            first, second = st.columns(2)
            curves = tables["curves"], found.threshold
            with first:
                draw("Precision and recall", charts.precision_recall(*curves))
            with second:
                draw("MCC-F1 curve", charts.mcc_f1(*curves))
            text.note(
                "The diamond marks the threshold in use, which was chosen without the test "
                "paragraphs."
            )
    if failures := int((found.leaderboard["failure"] != "").sum()):
        text.notice(f"{failures} of the combinations could not run. The leaderboard says why.")
    with st.expander("Leaderboard: every classifier that was tried"):
        _show_leaderboard(found, source)
    downloads(lambda: tables, source)


def _show_leaderboard(found: Searched, source: str) -> None:
    text.plain(describe_winner(found))
    text.note("Cross-validated by speech on the other paragraphs. The lowest log loss wins.")
    board, failed = found.leaderboard, found.leaderboard["failure"] != ""
    scores = {_HEADINGS[name]: st.column_config.NumberColumn(format="%.3f") for name in SCORES}
    ranked = board.loc[~failed, [name for name in _HEADINGS if name != "failure"]]
    text.table(ranked.rename(columns=_HEADINGS), "leaderboard", source, column_config=scores)
    if failed.any():
        text.plain("These combinations could not run:")
        shown = ["encoder", "learner", "resampling", "tuned_on", "failure"]
        text.table(board.loc[failed, shown].rename(columns=_HEADINGS), "failures", source)
