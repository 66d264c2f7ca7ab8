"""Charts of paragraph scores."""

import pandas as pd
import plotly.graph_objects as go

from polispeech.analyses.paragraphs.model.elites import REPORTED
from polispeech.report.rate_charts import whiskers
from polispeech.report.style import ACCENT, GREY, OTHERS, faded, figure, literal
from polispeech.report.tables import Plot, percentage, table_of
from polispeech.stats.rates import midpoints
from polispeech.wording import with_interval

_PANEL = 105  # pixels


def strip(paragraphs: pd.DataFrame, length: int, threshold: float) -> Plot:
    """Each paragraph's probability, from the start of a speech to its end. A bar has its offset."""
    chart = figure(130, xaxis_range=[0, length], yaxis_range=[0, 1])
    chart.add_bar(
        x=(paragraphs["start"] + paragraphs["end"]) / 2,
        width=paragraphs["end"] - paragraphs["start"],
        y=paragraphs["probability"],
        marker_color=[
            ACCENT if p >= threshold else faded(GREY, 0.6) for p in paragraphs["probability"]
        ],
        customdata=paragraphs[["start"]],
        unselected={"marker": {"opacity": 1}},
        hovertemplate="%{y:.0%}<extra></extra>",
    )
    chart.add_hline(threshold, line={"color": GREY, "dash": "dot", "width": 1})
    chart.update_xaxes(tickvals=[0.03 * length, 0.97 * length], ticktext=["Start", "End"])
    chart.update_yaxes(tickformat=".0%", tickvals=[0, 0.5, 1])
    places = {"start": "From character", "end": "To character"}
    return Plot(chart, table_of(paragraphs, {**places, **percentage("Probability", "probability")}))


def phases(shares: pd.DataFrame, order: list[str]) -> go.Figure:
    """Each name's share in each phase, with its interval. A mark carries its name and phase."""
    kinds = list(shares["phase"].unique())
    chart = figure(90 + (16 + 14 * len(kinds)) * len(order), showlegend=True)
    for at, phase in enumerate(kinds):
        rows = shares[shares["phase"] == phase]
        color = (GREY, ACCENT, *OTHERS)[at % (2 + len(OTHERS))]
        chart.add_scatter(
            x=rows["value"],
            y=rows["name"].map(order.index) + 0.6 * ((at + 0.5) / len(kinds) - 0.5),
            error_x=whiskers(rows["value"], rows["low"], rows["high"], color),
            mode="markers",
            name=literal(phase),
            marker={"color": color, "size": 10, "symbol": at},
            customdata=rows[["name", "phase"]].to_numpy().tolist(),
            text=[
                f"{literal(n)}, {literal(phase)}: {s} speeches"
                for n, s in zip(rows["name"], rows["speeches"], strict=True)
            ],
            hovertemplate="%{text}<br>%{x:.1%}<extra></extra>",
            unselected={"marker": {"opacity": 1}},
        )
    chart.update_xaxes(tickformat=".0%", rangemode="tozero", showgrid=True, title="Share of words")
    return chart.update_yaxes(
        tickvals=list(range(len(order))),
        ticktext=[literal(name, 24) for name in order],
        range=[len(order) - 0.5, -0.5],
        showgrid=False,
        zeroline=False,
    )


def elite_trends(shares: pd.DataFrame, chosen: str = "") -> go.Figure:
    """A panel for each elite, of its share in each `period`. A mark carries both."""
    chart = figure(40 + _PANEL * len(REPORTED), showlegend=False, margin_t=28)
    chart.set_subplots(len(REPORTED), 1, shared_xaxes=True, vertical_spacing=0.08)
    for row, elite in enumerate(REPORTED, start=1):
        own = shares[shares["elite"] == elite]
        color = ACCENT if chosen in ("", elite) else GREY
        chart.add_scatter(
            x=midpoints(own["period"]),
            y=own["value"],
            error_y=whiskers(own["value"], own["low"], own["high"], faded(color, 0.55)),
            mode="markers",
            marker={"color": color, "size": 8},
            customdata=own[["elite", "period"]].to_numpy().tolist(),
            hovertext=[
                f"{one.period}: {with_interval(one.value, one.low, one.high)}"
                f"<br>Speeches: {one.speeches:,}"
                for one in own.itertuples()
            ],
            hoverinfo="text",
            unselected={"marker": {"opacity": 1}},
            row=row,
            col=1,
        )
        chart.add_annotation(
            text=f"<b>{elite[0].upper()}{elite[1:]}</b>", showarrow=False, x=0, y=1,
            xref="x domain", yref="y domain", xanchor="left", yanchor="bottom", row=row, col=1,
        )  # fmt: skip
    top = max(0.01, 1.5 * shares["value"].max())  # a wide interval would flatten every panel
    chart.update_yaxes(range=[-0.08 * top, top], tickformat=".1~%", nticks=3, fixedrange=True)
    return chart.update_xaxes(fixedrange=True)
