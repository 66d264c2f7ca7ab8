"""Charts over time of several pairs of parties, of several phrases, and of votes beside speech."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from polispeech.analyses.partisanship import charts
from polispeech.report.style import ACCENT, faded, literal
from polispeech.wording import with_interval

_MOST_NUMBERED = 14  # periods whose cells have room for their figure
_DASHES = ("solid", "dash", "dot", "dashdot")
_SYMBOLS = (("triangle-up", "diamond", "circle", "pentagon"), ("square", "x", "star", "hexagon"))


def pair_matrix(periods: pd.DataFrame, cells: pd.DataFrame) -> go.Figure:
    """A row for each `pair` and a column for each period. `cells` has `value`, `low` and `high`."""
    names = list(cells["pair"].unique())
    chart = charts.over_time(periods.assign(gap=""), height=60 + 44 * len(names))
    x = cells["period"].map(dict(zip(periods["period"], charts.positions(periods), strict=True)))
    depth = ((cells["value"] - 0.5) / max(cells["value"].max() - 0.5, 0.02)).clip(0, 1)
    figures = [
        f"{100 * row.value:.0f}" + ("" if pd.notna(row.low) else "?") for row in cells.itertuples()
    ]
    chart.add_scatter(
        x=x,
        y=cells["pair"].map(names.index),
        mode="markers+text" if len(periods) <= _MOST_NUMBERED else "markers",
        text=figures,
        textfont={"size": 12, "weight": 600},
        marker={
            "symbol": "square",
            "size": 18 + 14 * depth if len(periods) <= _MOST_NUMBERED else 4 + 10 * depth,
            "color": [faded(ACCENT, 0.08 + 0.4 * one) for one in depth],
            "line": {"width": 0},
            "opacity": 1,
        },
        customdata=cells[["period"]].to_numpy(),
        hovertext=[
            f"{literal(row.pair)}, {literal(row.label)}<br>"
            f"{with_interval(row.value, row.low, row.high, '.1%')}"
            for row in cells.itertuples()
        ],
        hoverinfo="text",
    )
    ticks = ["<br>".join(literal(part, 18) for part in name.split(" against ")) for name in names]
    return chart.update_yaxes(
        tickvals=list(range(len(names))), ticktext=ticks, range=[len(names) - 0.5, -0.5],
        showgrid=False, zeroline=False,
    )  # fmt: skip


def phrases_over_time(
    periods: pd.DataFrame, histories: pd.DataFrame, groups: Sequence[Sequence[str]]
) -> go.Figure:
    """A line for each phrase of `histories`: `written`, `stems`, `side`, and a row a period."""
    chart, x = charts.over_time(periods, height=420), charts.positions(periods)
    for side, (color, _) in enumerate(charts.side_styles(groups)):
        phrases = histories[histories["side"] == side].groupby("stems", sort=False)
        for (_, rows), dash, symbol in zip(phrases, _DASHES, _SYMBOLS[side], strict=False):
            name = literal(rows["written"].iloc[0], 26)
            y = 100 * rows["partisanship"].where(rows["gap"] == "")
            charts.connect(chart, x, y, color=color, dash=dash, width=1.5)
            chart.add_scatter(
                x=x, y=y, name=name, mode="markers",
                marker={"color": color, "symbol": symbol, "size": 8},
                customdata=rows[["stems", "period"]].to_numpy(), hoverinfo="text",
                hovertext=[f"{name}<br>{literal(label)}" for label in rows["label"]],
            )  # fmt: skip
    chart.add_hline(0, line=charts.RULE, layer="below")
    return chart.update_yaxes(title="Partisanship (points)")


def speech_and_votes(speech: charts.Line, votes: charts.Line) -> go.Figure:
    """Two panels over the same periods, since the two measures have no common scale."""
    chart = charts.series([speech], "Sure after one phrase").update_layout(height=440)
    for trace in charts.series([votes], chance=False).data:
        chart.add_trace(trace.update(yaxis="y2"))
    span = np.array([votes.table["low"].min(), votes.table["high"].max()])
    lower = {"title": "Distance in votes", "domain": [0, 0.45], "fixedrange": True, "anchor": "x"}
    return chart.update_layout(
        yaxis_domain=[0.55, 1],
        yaxis2=lower | {"range": span + 0.1 * np.ptp(span) * np.array([-1, 1]), "automargin": True},
        xaxis_anchor="y2",
    )
