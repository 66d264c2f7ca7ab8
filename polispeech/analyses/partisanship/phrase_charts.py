"""Charts of partisan phrases. Each takes rows of a fit's usage, indexed by phrase."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from polispeech.analyses.partisanship import charts
from polispeech.report.style import GREY, faded, figure, literal
from polispeech.report.tables import Plot, measured, table_of

Groups = Sequence[Sequence[str]]
_MOST_POINTS = 600  # of each kind


def top_bars(phrases: pd.DataFrame, groups: Groups, labels: Sequence[str]) -> go.Figure:
    """The given phrases, side A's to the left and side B's to the right."""
    phrases = phrases.sort_values("partisanship", ascending=False).assign(y=range(len(phrases)))
    chart = figure(110 + 23 * len(phrases), barmode="overlay", bargap=0.25)
    for side, marker in enumerate(charts.bar_markers(groups)):
        own = phrases[(phrases["loading"] > 0) == side]
        chart.add_bar(
            x=100 * own["partisanship"], y=own["y"], orientation="h", name=literal(labels[side]),
            marker=marker, **_pointing(own, labels),
        )  # fmt: skip
    names = [literal(name, 26) for name in phrases["written"]]
    chart.update_yaxes(tickvals=phrases["y"], ticktext=names, range=[-0.7, len(phrases) - 0.3])
    return chart.update_xaxes(title="Partisanship (points)")


def frequency_plot(
    phrases: pd.DataFrame, groups: Groups, labels: Sequence[str], chosen: int | None
) -> Plot:
    """Frequency against partisanship, for the most partisan phrases and the commonest others."""
    phrases = phrases.assign(uses=phrases["uses_a"] + phrases["uses_b"])
    phrases = phrases.assign(strength=phrases["partisanship"].abs())
    kinds = [("No clear lean", (GREY, "circle"), phrases[~phrases["clear"]], "uses")]
    for side, style in enumerate(charts.side_styles(groups)):
        leaning = phrases[phrases["clear"] & ((phrases["loading"] > 0) == side)]
        kinds.append((labels[side], style, leaning, "strength"))
    chart, drawn = figure(420), []
    for name, (color, symbol), own, rank in kinds:
        own = own.nlargest(_MOST_POINTS, rank)
        drawn.append(own)
        chart.add_scatter(
            x=own["uses"], y=100 * own["partisanship"], name=literal(name), mode="markers",
            marker={"color": faded(color, 0.6), "symbol": symbol, "size": 7},
            **_pointing(own, labels),
        )  # fmt: skip
    if chosen in phrases.index:
        row = phrases.loc[chosen]
        chart.add_annotation(
            x=np.log10(row["uses"]), y=100 * float(row["partisanship"]), ax=-45, ay=0,
            text=literal(row["written"], 26), xanchor="right", arrowcolor=GREY, standoff=4,
        )  # fmt: skip
    chart.update_xaxes(title="Uses", type="log", dtick=1, tickformat=",d")
    chart.update_yaxes(title="Partisanship (points)")
    return Plot(chart, phrase_table(pd.concat(drawn), labels))


def phrase_table(phrases: pd.DataFrame, labels: Sequence[str]) -> pd.DataFrame:
    """The rows of a chart of phrases, which also have their `times_other_side`."""
    lean = np.select(
        [~phrases["clear"], phrases["loading"] < 0], ["No clear lean", labels[0]], labels[1]
    )
    rows = phrases.assign(lean=lean, uses=phrases["uses_a"] + phrases["uses_b"])
    headings = {
        "written": "Phrase",
        "stems": "Stems counted",
        "lean": "Leans to",
        **measured("Partisanship", "points", "partisanship", scale=100),
        "times_other_side": "Times the other side’s rate",
        "uses": "Uses",
        "uses_a": f"Uses by {labels[0]}",
        "uses_b": f"Uses by {labels[1]}",
    }
    return table_of(rows.sort_values("partisanship", key=abs, ascending=False), headings)


def rates_by_side(labels: Sequence[str]) -> dict[str, str]:
    """The headings of each side's `per_100k` and `uses`."""
    headings = {}
    for side, label in zip("ab", labels, strict=True):
        headings[f"per_100k_{side}"] = f"{label} (uses per 100,000 counted phrases)"
        headings[f"uses_{side}"] = f"Uses by {label}"
    return headings


def history(table: pd.DataFrame, groups: Groups, labels: Sequence[str]) -> go.Figure:
    """How often each side says a phrase in each period. Filled marks are periods when it leans."""
    chart, x = charts.over_time(table, height=300), charts.positions(table)
    for side, (color, symbol) in enumerate(charts.side_styles(groups)):
        rate, uses = table[f"per_100k_{'ab'[side]}"], table[f"uses_{'ab'[side]}"]
        charts.connect(chart, x, rate, color=color, width=1.5)
        chart.add_scatter(
            x=x,
            y=rate,
            name=literal(labels[side]),
            mode="markers",
            marker={
                "color": color,
                "size": 9,
                "symbol": np.where(table["clear"], symbol, f"{symbol}-open"),
            },
            customdata=table[["period"]].to_numpy(),
            hovertext=[
                f"{literal(label)}: {count:,} uses<br>partisanship {100 * zeta:+.3f}"
                for label, count, zeta in zip(
                    table["label"], uses, table["partisanship"], strict=True
                )
            ],
            hoverinfo="text",
        )
    return chart.update_yaxes(title="Per 100,000 counted phrases", rangemode="tozero")


def _pointing(phrases: pd.DataFrame, labels: Sequence[str]) -> dict[str, Any]:
    """What a mark says on hover, and puts in the address on a click."""
    first, second = map(literal, labels)
    tips = [
        f"<b>{literal(row.written)}</b><br>{first}: {row.uses_a:,}<br>{second}: {row.uses_b:,}"
        for row in phrases.itertuples()
    ]
    return {"customdata": phrases[["stems"]].to_numpy(), "hovertext": tips, "hoverinfo": "text"}
