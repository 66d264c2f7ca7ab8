"""Charts of the Court: shares and gaps between the sides, effects, an argument's timeline."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from polispeech.analyses.court.model.findings import Measure
from polispeech.analyses.court.model.hearings import (
    CONSERVATIVE,
    LIBERAL,
    OPPOSITE,
    PETITIONER,
    RESPONDENT,
)
from polispeech.analyses.court.model.names import surnames
from polispeech.analyses.court.model.pressed import Counted, side_name
from polispeech.report.rate_charts import whiskers
from polispeech.report.style import ACCENT, GREY, OTHERS, faded, figure, literal
from polispeech.wording import with_interval

#: A mark shows the side that a justice spoke to. In party colours it would read as their leaning.
SIDE_COLORS = {
    LIBERAL: OTHERS[0],
    CONSERVATIVE: OTHERS[1],
    PETITIONER: OTHERS[0],
    RESPONDENT: OTHERS[1],
    "": GREY,
}
_SYMBOLS = {
    LIBERAL: "triangle-up",
    CONSERVATIVE: "square",
    PETITIONER: "triangle-up",
    RESPONDENT: "square",
    "": "circle",
}
_CONTROLS = {
    "none": ("No controls", GREY, "circle", 0.22),
    "justice": ("Allowing for the justice", OTHERS[1], "triangle-up", 0.0),
    "justice and case": ("For the justice and the case", ACCENT, "square", -0.22),
}


def shares(justices: pd.DataFrame, counted: Counted, toward: str, chosen: str = "") -> go.Figure:
    """Each justice's `share` with its interval. A point's custom data is the justice."""
    title = f"Share of their {counted.noun}<br>that went to {side_name(toward)}"
    table = justices.assign(value=justices["share"])
    chart = _leanings(table, 0.5, toward, chosen, title, "%", counted.legend)
    reach = 0.03 + max(justices["high"].max() - 0.5, 0.5 - justices["low"].min(), 0.1)
    chart.add_vline(0.5, line={"color": faded(GREY, 0.8), "width": 1})
    return chart.update_xaxes(tickformat=".0%", range=[0.5 - reach, 0.5 + reach])


def gaps(
    justices: pd.DataFrame, measure: Measure, chosen: str = "", truth: pd.Series | None = None
) -> go.Figure:
    """Each justice's gap with its interval. A point's custom data is the justice."""
    table = justices.dropna(subset="low").sort_values("gap").rename(columns={"gap": "value"})
    table[["value", "low", "high"]] *= measure.scale
    title = f"Liberal side minus conservative side,<br>in {measure.units}"
    legend = "Higher when addressing {side}"
    chart = _leanings(table, 0, LIBERAL, chosen, title, f"+.{measure.digits}f", legend)
    if truth is not None:
        chart.add_scatter(
            x=table["justice"].map(truth) * measure.scale, y=np.arange(len(table)),
            mode="markers", name="The true gap", hoverinfo="skip",
            unselected={"marker": {"opacity": 1}},
            marker={"color": ACCENT, "symbol": "line-ns-open", "size": 18, "line": {"width": 2}},
        )  # fmt: skip
    return chart


def vote_effects(votes: pd.DataFrame, titles: Mapping[str, str]) -> go.Figure:
    """Each measure's effect on the vote under each set of controls (the paper's Figure 6)."""
    measures = list(dict.fromkeys(votes["measure"]))[::-1]
    title = "Chance of a vote for that side,<br>change in points"
    chart = _rows_chart([literal(titles[measure]) for measure in measures], title, 56)
    for controls, rows in votes.groupby("controls", sort=False):
        name, color, symbol, nudge = _CONTROLS[controls]
        effect, low, high = (100 * rows[column] for column in ("effect", "low", "high"))
        chart.add_scatter(
            x=effect, y=rows["measure"].map(measures.index) + nudge, mode="markers", name=name,
            marker={"color": color, "symbol": symbol, "size": 10}, hoverinfo="text",
            error_x=whiskers(effect, low, high, color),
            hovertext=[with_interval(*ends, ".1f") for ends in zip(effect, low, high, strict=True)],
        )  # fmt: skip
    return chart


def odds(effects: pd.DataFrame, tone: str) -> go.Figure:
    """Rows of `name`, `odds`, `low`, `high` and maybe `planted`, as multiples of the odds."""
    effects = effects[::-1]
    places = np.arange(len(effects))
    names = [_two_lines(name) for name in effects["name"]]
    chart = _rows_chart(names, f"Odds of sounding {literal(tone)}", 46)
    chart.update_xaxes(
        type="log", tickvals=2.0 ** np.arange(-4, 5), tickprefix="×", tickformat=".2~r"
    )
    drawn = np.log10([1, *effects.filter(["odds", "low", "high", "planted"]).stack().dropna()])
    chart.update_xaxes(range=[drawn.min() - 0.05, drawn.max() + 0.05], zeroline=False)
    line = {"color": faded(GREY, 0.8), "width": 1}
    chart.add_shape(type="line", x0=1, x1=1, yref="paper", y0=0, y1=1, line=line, layer="below")
    value, low, high = (effects[column] for column in ("odds", "low", "high"))
    chart.add_scatter(
        x=value, y=places, mode="markers", name="Estimate",
        marker={"color": ACCENT, "size": 10},
        error_x=whiskers(value, low, high, ACCENT), hoverinfo="text",
        hovertext=[with_interval(r.odds, r.low, r.high, ".1f") for r in effects.itertuples()],
    )  # fmt: skip
    if "planted" in effects:
        chart.add_scatter(
            x=effects["planted"], y=places, mode="markers", name="Planted", hoverinfo="skip",
            marker={"color": OTHERS[0], "symbol": "line-ns-open", "size": 18, "line": {"width": 2}},
        )  # fmt: skip
    return chart


def argument_counts(counts: pd.DataFrame) -> go.Figure:
    """The rows of `pressed.argument_counts`: each justice's skeptical questions to each side."""
    short = surnames(set(counts["justice"]))
    by_side = counts.pivot(index="justice", columns="side", values="skeptical")
    order = list((by_side[PETITIONER] - by_side[RESPONDENT]).sort_values().index)
    names = [literal(short[name], 22) for name in order]
    chart = _rows_chart(names, "Skeptical questions, estimated number", 36)
    for side, nudge in ((PETITIONER, 0.16), (RESPONDENT, -0.16)):
        rows, color = counts[counts["side"] == side], SIDE_COLORS[side]
        value, low, high = rows["skeptical"], rows["low"], rows["high"]
        chart.add_scatter(
            x=value, y=rows["justice"].map(order.index) + nudge, mode="markers",
            name=f"To {side_name(side)}",
            marker={"color": color, "symbol": _SYMBOLS[side], "size": 10},
            error_x=whiskers(value, low, high, color), hoverinfo="text",
            hovertext=[with_interval(*row, ".0f") for row in zip(value, low, high, strict=True)],
        )  # fmt: skip
    return chart


def timeline(
    utterances: pd.DataFrame, strength: pd.Series, chosen: str, sides: str, axis: str
) -> go.Figure:
    """One argument, with marks that grow with `strength` (0 to 1). Custom data is the `id`.

    Each row stands `at` its place on the `axis`, in the colour of its column `sides`.
    """
    short = surnames(utterances["justice"])
    order = sorted(short, key=short.__getitem__, reverse=True)
    chart = _rows_chart([literal(short[name], 22) for name in order], axis, 30)
    chart.update_xaxes(zeroline=False, showgrid=False, rangemode="normal")
    chart.update_yaxes(showgrid=True)
    moments, places = utterances["at"], utterances["justice"].map(order.index)
    strength = strength.fillna(0)
    said = utterances.get("text", pd.Series("", utterances.index))
    for side, rows in utterances.groupby(sides):
        at = rows.index
        chart.add_scatter(
            x=moments[at], y=places[at], mode="markers", customdata=rows[["id"]], showlegend=True,
            name=f"To {side_name(side)}" if side else "To no side",
            marker={
                "color": SIDE_COLORS[side], "symbol": _SYMBOLS[side], "line": {"width": 0},
                "size": 6 + 9 * strength[at], "opacity": 0.4 + 0.55 * strength[at],
            },
            hoverinfo="text", hovertext=[literal(text or "Click to open", 70) for text in said[at]],
        )  # fmt: skip
    picked = utterances["id"] == chosen
    chart.add_scatter(
        x=moments[picked], y=places[picked], mode="markers", showlegend=False, hoverinfo="skip",
        marker={"color": ACCENT, "symbol": "circle-open", "size": 24, "line": {"width": 2.5}},
    )  # fmt: skip
    return chart.update_layout(legend_itemsizing="constant")


def _leanings(
    justices: pd.DataFrame,
    even: float,
    toward: str,
    chosen: str,
    title: str,
    spec: str,
    legend: str,
) -> go.Figure:
    """Each justice's `value` and interval. One that is `clear` of `even` has its side's colour.

    `legend` names such marks, with "{side}" where the side goes.
    """
    table = justices.sort_values("value", kind="stable").assign(place=np.arange(len(justices)))
    short = {name: literal(last, 22) for name, last in surnames(table["justice"]).items()}
    names = [f"<b>{short[name]}</b>" if name == chosen else short[name] for name in short]
    chart = _rows_chart(names, title, 26)
    higher, other = table["value"] > even, OPPOSITE[toward]
    kinds = [
        (table["clear"] & higher, toward, "triangle-right"),
        (table["clear"] & ~higher, other, "triangle-left"),
        (~table["clear"], "", "circle"),
    ]
    for members, side, symbol in kinds:
        if len(rows := table[members]):
            color = SIDE_COLORS[side]
            name = legend.format(side=side_name(side)) if side else "No clear gap"
            chart.add_scatter(
                x=rows["value"], y=rows["place"], mode="markers", name=name, showlegend=True,
                marker={"color": color, "symbol": symbol, "size": 14 if side else 9},
                error_x=whiskers(rows["value"], rows["low"], rows["high"], color),
                customdata=rows[["justice"]], unselected={"marker": {"opacity": 1}},
                hoverinfo="text", hovertext=[
                    f"<b>{literal(row.justice)}</b><br>"
                    + with_interval(row.value, row.low, row.high, spec)
                    for row in rows.itertuples()
                ],
            )  # fmt: skip
    return chart


def _rows_chart(names: list[str], title: str, row_height: int) -> go.Figure:
    return figure(
        150 + row_height * len(names),
        xaxis={
            "title": title,
            "zeroline": True,
            "zerolinecolor": faded(GREY, 0.8),
            "showgrid": True,
            "rangemode": "tozero",
        },
        yaxis={
            "tickvals": list(range(len(names))),
            "ticktext": names,
            "range": [-0.6, len(names) - 0.4],
            "showgrid": False,
            "zeroline": False,
        },
    )


def _two_lines(name: str) -> str:
    words = literal(name, 90).split()
    half = (len(words) + 1) // 2
    return f"{' '.join(words[:half])}<br>{' '.join(words[half:])}"
