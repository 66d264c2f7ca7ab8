"""A table of justices by issue or by term, in which a click opens a cell."""

import math
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from polispeech.analyses.court.charts import SIDE_COLORS
from polispeech.analyses.court.model.hearings import OPPOSITE
from polispeech.analyses.court.model.names import surnames
from polispeech.report.style import faded
from polispeech.ui import query_params

TOO_LITTLE = "too little"
_ROW_HEIGHT, _ROOM = 30, 690  # pixels; the room is the page's, beside the rows' names
_MOST_ROWS = 12  # in view, so that what a click opens stays near


def show_grid(cells: pd.DataFrame, by: str, justices: list[str], toward: str) -> None:
    """`cells` has `justice`, the column `by`, the text that is `shown`, `low`, `clear`, `higher`.

    Rows keep their order. A clear cell is bold, in the colour of the side `toward` if it is
    `higher` and else of the other. Justices who do not fit side by side go on in another table.
    """
    cells = cells.assign(
        shown=cells["shown"].where(cells["low"].notna(), TOO_LITTLE),
        style=[_style(cell, toward) for cell in cells.itertuples()],
    )
    short = surnames(name for name in justices if name in set(cells["justice"]))
    width = 6 * max(map(len, [*cells["shown"], *short.values()])) + 16
    abreast = math.ceil(len(short) / math.ceil(len(short) / max(1, _ROOM // width)))
    for first in range(0, len(short), abreast):
        order, key = list(short)[first : first + abreast], f"{by}s_{first}"
        own = cells[cells["justice"].isin(order)]
        grid, styles = (
            own.pivot(index=by, columns="justice", values=values)
            .reindex(index=own[by].unique(), columns=order)
            .fillna("")
            .rename(index=str, columns=short)
            .rename_axis(index=by.capitalize(), columns=None)
            for values in ("shown", "style")
        )
        st.dataframe(
            grid.style.apply(lambda _, styles: styles, axis=None, styles=styles),
            key=key,
            on_select=partial(_open_cell, key, grid, order, by),
            selection_mode="single-cell",
            column_config=dict.fromkeys(grid, st.column_config.Column(width=width)),
            row_height=_ROW_HEIGHT,
            height=_ROW_HEIGHT * min(len(grid), _MOST_ROWS) + 38,
        )


def _open_cell(key: str, grid: pd.DataFrame, justices: list[str], by: str) -> None:
    for row, column in st.session_state[key]["selection"]["cells"]:
        if column in grid and grid[column].iloc[row]:
            justice = justices[grid.columns.get_loc(column)]
            query_params.select({"justice": justice, by: grid.index[row]})


def _style(cell: Any, toward: str) -> str:
    if pd.isna(cell.low):
        return f"color: {SIDE_COLORS['']}"
    if cell.clear:
        color = SIDE_COLORS[toward if cell.higher else OPPOSITE[toward]]
        return f"background-color: {faded(color, 0.25)}; font-weight: 600"
    return ""
