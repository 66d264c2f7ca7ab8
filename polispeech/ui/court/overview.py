"""Each justice's gap between the sides, the table by issue, and the published table."""

import streamlit as st

from polispeech.analyses.court.model import published
from polispeech.analyses.court.model.hearings import CONSERVATIVE, LIBERAL
from polispeech.analyses.court.report.presenter import LINES, MeasurePresenter
from polispeech.report import Finding
from polispeech.ui import query_params, text
from polispeech.ui.court.grid import show_grid
from polispeech.ui.downloads import table_files


def show_gaps(view: MeasurePresenter) -> None:
    """The finding, and the chart of every justice."""
    justices = view.justices
    text.finding(view.headline())
    text.note(view.words.caution)
    if view.unheard:
        text.notice(view.unheard)
    if justices.empty or not (
        chart := view.gaps_chart(st.query_params.get("justice", view.leader))
    ):
        return
    query_params.chart(chart, "gaps", sets=["justice"], clears=["issue"], behind="justice")
    few = ", ".join(justices.loc[justices["low"].isna(), "justice"])
    text.note(
        f"{LINES} Click a justice for what lies behind the number."
        + (f" Too few {view.fit.unit}s to say: {few}." if few else "")
    )


def show_issues(view: MeasurePresenter) -> None:
    """The table of justices, issues and targets. Only cells that survive are coloured."""
    cells = view.of(view.fit.cells)
    justices = view.of(view.fit.justices).dropna(subset="low").sort_values("units", ascending=False)
    cells = cells[cells["justice"].isin(justices["justice"])]
    if cells["low"].isna().all():
        return
    text.heading("By issue")
    tested, clear = cells["p_value"].count(), int(cells["clear"].sum())
    text.plain(
        f"Of {tested} justice-and-issue cells with enough {view.fit.unit}s to test, "
        f"{clear or 'none'} show{'s' if clear <= 1 else ''} a clear gap, allowing for so many "
        "comparisons."
    )
    size = cells.groupby("issue")["units"].transform("sum")
    cells = cells.loc[size.sort_values(ascending=False, kind="stable").index]
    number = view.words.number
    shown = [f"{number(c.gap, True)} ±{number(c.high - c.gap)}" for c in cells.itertuples()]
    # With nothing clear, the table is mostly noise.
    with st.container() if clear else st.expander("The table"):
        drawn = cells.assign(shown=shown, higher=cells["gap"] > 0)
        show_grid(drawn, "issue", list(justices["justice"]), LIBERAL)
        with st.container(horizontal=True, vertical_alignment="center"):
            text.note(
                f"Liberal side minus conservative, in {view.words.units}, with the margin of its "
                "95% interval. Clear gaps are bold. Click a cell to open it."
            )
            about = f"{view.words.caution} {view.source}"
            table_files(lambda: view.issue_table(cells), f"{view.measure} by issue", about)


def show_published() -> None:
    """The paper's own table, marked as such."""
    text.notice("These figures are as published. PoliSpeech did not compute them.")
    sentence = (
        "Knox and Lucas report that Breyer and Ginsburg sounded skeptical more often toward the "
        "conservative side on some issues, Scalia toward the liberal side, and Kennedy either way."
    )
    caveat = (
        "The paper lists only the cells whose gap exceeds five points, gives no intervals, and "
        "calls the results suggestive. The largest of many cells tend to be overstated. Gaps were "
        f"rounded apart from their two sides. Source: {published.CREDIT}"
    )
    text.finding(Finding(sentence, caveat))
    table = published.table_3()
    text.table(
        table.assign(**{column: 100 * table[column] for column in table.columns[2:]}),
        "percent skeptical as published",
        caveat,
        {CONSERVATIVE: ".0f", LIBERAL: ".0f", "gap": "+.0f"},
        height="content",
        column_config={
            "justice": "Justice",
            "issue": "Issue",
            CONSERVATIVE: "To conservative (%)",
            LIBERAL: "To liberal (%)",
            "gap": "Gap (points)",
        },
    )
    text.note(caveat)
