"""Charts for one group or one speech on the left/right scale."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from polispeech.analyses.ideology.model.findings import POINTS
from polispeech.report.rate_charts import whiskers
from polispeech.report.style import (
    ACCENT,
    GREY,
    OTHERS,
    SIDE_COLORS,
    SIDE_SYMBOLS,
    faded,
    figure,
    literal,
)
from polispeech.report.tables import Plot
from polispeech.wording import with_interval

_PHASE_SYMBOLS = ("circle-open", "circle", "diamond-open", "diamond", "square-open", "square")
_PHASE_COLORS = (OTHERS[0], ACCENT, *OTHERS[1:5])


def shift_beside_drift(shift: pd.Series, drifts: pd.DataFrame) -> go.Figure:
    """The change between two phases, above the change within each. Custom data is that phase."""
    rows = [(f"{literal(shift['from_phase'], 14)} to {literal(shift['to_phase'], 14)}", shift)]
    rows += [(f"within {literal(row['phase'], 14)}", row) for _, row in drifts.iterrows()]
    table = POINTS * pd.DataFrame([row[["change", "low", "high"]] for _, row in rows], dtype=float)
    phases = ["", *drifts["phase"]]
    reach = 1.15 * max(np.abs(table).max().max(), 1)
    chart = figure(
        90 + 40 * len(rows),
        xaxis={"title": "← left · change in points · right →", "range": [-reach, reach]},
        yaxis={"autorange": "reversed", "type": "category"},
        showlegend=False,
    )
    chart.add_vline(0, line={"color": GREY, "width": 1})
    for at, (label, _) in enumerate(rows):
        row, color = table.iloc[[at]], GREY if at else ACCENT
        chart.add_scatter(
            x=row["change"], y=[label], mode="markers",
            marker={"color": color, "size": 11, "symbol": "diamond" if at else "circle"},
            error_x=whiskers(row["change"], row["low"], row["high"], color), name="",
            customdata=[[phases[at], *row.iloc[0][["low", "high"]]]],
            hovertemplate="%{x:+.1f} (%{customdata[1]:+.1f} to %{customdata[2]:+.1f})",
            unselected={"marker": {"opacity": 1}},
        )  # fmt: skip
    return chart


def speeches_over_time(speeches: pd.DataFrame, phases: list[str]) -> go.Figure:
    """The right's share of each speech. A point's custom data is the speech's id."""
    dated = (speeches["date"] != "").any()
    if dated:
        speeches = speeches[speeches["date"] != ""]
    speeches = speeches.assign(at=speeches["date"] if dated else range(1, len(speeches) + 1))
    chart = figure(
        340,
        xaxis={"type": "date"} if dated else {"title": "Speeches, in the corpus's order"},
        yaxis={"title": "Share that sounds right", "tickformat": ".0%", "range": [-0.04, 1.04]},
        showlegend=len(phases) > 1,
    )
    for at, phase in enumerate(phases):
        rows = speeches[speeches["phase"] == phase]
        tips = [
            f"{literal(row.title or row.id)}<br>{row.date}<br>Sounds right: "
            + with_interval(row.right, row.right_low, row.right_high)
            for row in rows.itertuples()
        ]
        chart.add_scatter(
            x=rows["at"], y=rows["right"], mode="markers", name=literal(phase),
            marker=_phase_marker(at, np.clip(np.sqrt(rows["cues"]) / 1.8, 5, 13)),
            customdata=rows[["id"]], hovertext=tips, hoverinfo="text",
        )  # fmt: skip
    return chart


def phrase_bars(phrases: pd.DataFrame, value: str, title: str) -> go.Figure:
    """Cues, in order, marked by their side. A bar's custom data is its cue's number."""
    # Zero-width spaces keep apart two phrases that are cut to the same label.
    labels = [literal(phrase, 26) + "\u200b" * at for at, phrase in enumerate(phrases["phrase"])]
    phrases = phrases.assign(label=labels)
    chart = figure(
        110 + 24 * len(phrases),
        xaxis={"title": title},
        yaxis={"categoryorder": "array", "categoryarray": labels[::-1], "type": "category"},
        barmode="overlay",
    )
    for side, rows in phrases.groupby("side"):
        color = SIDE_COLORS[str(side)]
        shared = {"x": rows[value], "y": rows["label"], "customdata": rows[["cue"]].astype("str")}
        shared |= {"hovertemplate": "%{y}: %{x:.1f}<extra></extra>"}
        chart.add_bar(**shared, orientation="h", marker_color=faded(color, 0.55), showlegend=False)
        marker = {"color": color, "symbol": SIDE_SYMBOLS[str(side)], "size": 11}
        chart.add_scatter(**shared, mode="markers", marker=marker, name=f"Cue of the {side}")
    return chart


def strip(offsets: np.ndarray, length: int, right: np.ndarray) -> Plot:
    """A speech from start to end: at each cue, how likely it is to be on the right.

    The ticks along its top can be clicked, and carry a cue's offset.
    """
    position = offsets / length
    chart = figure(
        150,
        xaxis={"range": [0, 1], "tickvals": [0.02, 0.98], "ticktext": ["Start", "End"]},
        yaxis={"range": [0, 1.14], "visible": False, "tickformat": ".0%"},
        legend={"traceorder": "normal"},
    )
    for side, values, pattern in (("left", 1 - right, ""), ("right", right, "/")):
        color = SIDE_COLORS[side]
        chart.add_scatter(
            x=np.r_[0, position, 1], y=np.r_[values[0], values, values[-1]], stackgroup="sides",
            name=side.title(), mode="lines", line={"width": 0, "color": color},
            fillcolor=faded(color, 0.8),
            fillpattern={"shape": pattern, "bgcolor": faded(color, 0.8), "solidity": 0.15},
            hoverinfo="skip",
        )  # fmt: skip
    ticks = np.unique((50 * position).astype(int), return_index=True)[1]
    chart.add_scatter(
        x=position[ticks], y=np.full(len(ticks), 1.07), customdata=offsets[ticks, None].tolist(),
        mode="markers", marker={"color": SIDE_COLORS["center"], "size": 5}, showlegend=False,
        unselected={"marker": {"opacity": 1}}, hoverinfo="text", meta="guide",
        hovertext=[f"Left {1 - chance:.0%}, right {chance:.0%}" for chance in right[ticks]],
    )  # fmt: skip
    table = pd.DataFrame(
        {"Cue at character": offsets, "Left (%)": 100 * (1 - right), "Right (%)": 100 * right}
    )
    return Plot(chart.update_layout(hoverdistance=100), table)


def _phase_marker(at: int, size: float | pd.Series) -> dict:
    at %= len(_PHASE_SYMBOLS)
    color = _PHASE_COLORS[at]
    return {"symbol": _PHASE_SYMBOLS[at], "color": color, "size": size, "line": {"color": color}}
