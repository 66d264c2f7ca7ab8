"""Who pressed which side: by justice, by issue and by term, with the exchanges behind each."""

import pandas as pd
import streamlit as st

from polispeech.analyses.court.model import pressed
from polispeech.analyses.court.model.hearings import LIBERAL, OPPOSITE, PETITIONER
from polispeech.analyses.court.model.shares import FEWEST_CASES
from polispeech.analyses.court.report.pressing import (
    QuestioningPresenter,
    SharePresenter,
    sitting_justices,
)
from polispeech.ui import query_params, text
from polispeech.ui.context import PageContext
from polispeech.ui.court.exchanges import show_exchange, with_words
from polispeech.ui.court.grid import TOO_LITTLE, show_grid
from polispeech.ui.downloads import table_files

_SIDES = {LIBERAL: "Liberal or conservative", PETITIONER: "Petitioner or respondent"}
_CELL = ("justice", "issue", "term")
_FIGURES = ["share", "low", "high"]


def pick_shares(context: PageContext, measure: str) -> SharePresenter:
    """The switches for how to name the sides, and for earlier justices."""
    shares = context.fit.questioning.shares
    usual, everyone = pressed.usual_side(shares), True
    with st.container(horizontal=True, vertical_alignment="center"):
        toward = query_params.choose(
            "Sides",
            list(dict.fromkeys([usual, PETITIONER])),
            "sides",
            shown=_SIDES.__getitem__,
            clears=_CELL,
            widget=st.radio,
            horizontal=True,
            label_visibility="collapsed",
        )
        archived = "text" not in context.fit.questioning.turns
        if archived and sitting_justices(shares) != set(shares["justice"]):
            everyone = query_params.switch("Earlier justices too", "earlier", widget=st.toggle)
    return SharePresenter(
        context.record, context.fit, measure, toward, everyone, cache=context.cache
    )


def show_justices(context: PageContext, view: SharePresenter) -> str:
    """The finding, and the chart beside one justice's exchanges. Returns that justice, if any."""
    text.finding(view.headline())
    justices = view.justices.set_index("justice", drop=False)
    if justices.empty:
        return ""
    drawn, behind = st.columns(2, gap="medium")
    with behind:
        justice = query_params.choose(
            "Justice", list(justices.index), "justice", clears=("issue", "term")
        )
        asked_for = "justice" in st.query_params and not {"issue", "term"} & set(st.query_params)
        _show_behind(context, view, justices.loc[justice], "justice", asked_for)
    with drawn:
        if chart := view.chart(justice):
            query_params.chart(chart, "shares", sets=["justice"], clears=["issue", "term"])
        text.note(f"{view.counted.caution} Lines are 95% intervals. Click a justice.")
        _note_coverage(view)
    return justice


def show_cells(context: PageContext, view: SharePresenter, justice: str) -> None:
    """Each justice's share by issue or by term, and what lies behind one cell."""
    kinds = [by for by in ("issue", "term") if view.cells(by)["low"].notna().any()]
    if not kinds:
        return
    text.heading("By issue and by term", "cells")
    by = query_params.choose(
        "Table",
        kinds,
        "by",
        shown="By {}".format,
        clears=("issue", "term"),
        widget=st.radio,
        horizontal=True,
        label_visibility="collapsed",
    )
    cells = view.cells(by)
    size = cells.groupby(by)["cases"].transform("sum") if by == "issue" else cells[by]
    cells = cells.loc[size.sort_values(ascending=False, kind="stable").index]
    text.plain(
        f"The percentage of each justice's {view.counted.noun} that went to "
        f"{pressed.side_name(view.toward)}, with its 95% interval. Click a cell to open it."
    )
    # Nine justices fit side by side only with a dash for "to".
    shown = ["{:.0f} ({:.0f}–{:.0f})".format(*row) for row in 100 * cells[_FIGURES].to_numpy()]
    drawn = cells.assign(shown=shown, higher=cells["share"] > 0.5)
    show_grid(drawn, by, list(view.justices["justice"]), view.toward)
    with st.container(horizontal=True, vertical_alignment="center"):
        text.note(
            "Bold: clearly not half, allowing for so many comparisons. "
            f"“{TOO_LITTLE.capitalize()}”: under {FEWEST_CASES} cases, or nothing to one side."
        )
        about = f"{view.counted.caution} {view.source}"
        name = f"{view.counted.noun} by {by}"
        table_files(lambda: view.table(cells, **{by: by.capitalize()}), name, about)
    own = cells[cells["justice"] == justice]
    own = own.set_index(own[by].map(str))
    if len(own):
        label = text.label(f"{by.capitalize()}, for {justice}")
        chosen = query_params.choose(label, list(own.index), by, width=360)
        _show_behind(context, view, own.loc[chosen], "cell", by in st.query_params, columns=True)


def show_voice_and_words(context: PageContext) -> None:
    """The tone models' scores beside the words' scores, if the fit has both."""
    if not (context.fit.voices and context.fit.questioning):
        return
    view = QuestioningPresenter(context.record, context.fit, cache=context.cache)
    text.heading("Voice beside words")
    about = (
        "The mean chance that a turn is so, by its sound and by its words. These are two models' "
        "scores for these arguments alone, with no intervals."
    )
    text.note(about)
    text.table(view.voice_and_words().round(), "voice and words", f"{about} {view.source}")


def _show_behind(
    context: PageContext,
    view: SharePresenter,
    cell: pd.Series,
    key: str,
    asked_for: bool,
    columns: bool = False,
) -> None:
    """A row of `shares` in words, and its most skeptical exchanges with each side."""
    text.plain(view.cell_finding(cell))
    more = f"more_{key}_{'_'.join(str(cell[name]) for name in _CELL)}"
    most = st.session_state.get(more, 2 if columns else 1)
    sides = [view.toward, OPPOSITE[view.toward]]
    rows = pd.concat(view.sharpest(cell, side, most) for side in sides)
    rows = with_words(context.workspace, rows, key, asked_for)
    places = st.columns(2) if columns else [st.container() for _ in sides]
    for place, side in zip(places, sides, strict=True):
        with place:
            st.html(f"<b>Most skeptical to {pressed.side_name(side)}</b>")
            own = rows[rows[view.column] == side]
            for _, row in own.iterrows():
                show_exchange(view, row, key)
            if own.empty:
                text.note("No turn is likely to be skeptical.")
    if (rows[view.column].value_counts() == most).any():
        st.button(
            "Show more",
            key=f"show_{more}",
            on_click=st.session_state.update,
            args=({more: most + 2},),
        )


def _note_coverage(view: SharePresenter) -> None:
    arguments = view.found.arguments
    coded = arguments["term"][arguments["petitioner"] != ""].max()
    if view.toward == LIBERAL and coded < arguments["term"].max():
        text.note(
            f"Sides have no coded direction after the {coded} term. “{_SIDES[PETITIONER]}” has "
            "the later terms."
        )
    else:
        text.note(f"The last argument is of {arguments['day'].max()}.")
