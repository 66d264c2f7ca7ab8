"""Charts of hedges and authority markers."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from polispeech.report.label_placement import named_points
from polispeech.report.rate_charts import by_party, whiskers
from polispeech.report.style import GREY, OTHERS, faded, figure, literal
from polispeech.wording import with_interval

COLORS = {"hedge": OTHERS[0], "authority": OTHERS[1]}
SYMBOLS = {"hedge": "circle", "authority": "diamond"}
NAMES = {"hedge": "Hedges", "authority": "Authority markers"}
_ALL_NAMED, _FEW_NAMES = 20, 8  # with more groups than the first, only the second are named
CROWDED = 6  # groups, beyond which only the chosen one's intervals are drawn


def marker_map(rates: pd.DataFrame, chosen: str) -> go.Figure:
    """Each `group`'s hedge rate across and authority rate up. Custom data is the group."""
    rates = rates.dropna(subset="hedge")
    points = rates[["hedge", "authority"]].to_numpy(float)
    with_arms, frame = _with_arms(rates, chosen), _frame(rates, chosen)
    ranges = frame.T.tolist()
    axis = {"zeroline": False, "showgrid": True}
    chart = figure(
        500,
        xaxis={**axis, "title": "Hedges per 1,000 words", "range": ranges[0]},
        yaxis={**axis, "title": "Authority markers per 1,000 words", "range": ranges[1]},
    )
    for rows, marker, options in by_party(rates):
        picked = rows["group"] == chosen
        armed = rows["group"].isin(with_arms["group"])
        for part, opacity in ((rows[armed & ~picked], 0.3), (rows[armed & picked], 1)):
            if len(part):
                color = faded(marker["color"], opacity)
                arms = {
                    f"error_{side}": whiskers(part[x], part[f"{x}_low"], part[f"{x}_high"], color)
                    for side, x in (("x", "hedge"), ("y", "authority"))
                }
                chart.add_scatter(
                    x=part["hedge"], y=part["authority"], mode="lines", line={"width": 0},
                    hoverinfo="skip", showlegend=False, **arms,
                )  # fmt: skip
                _mark_cut_ends(chart, _cut_ends(part, frame), color)
        hollow = rows["hedge_low"].isna()
        if options.get("name") == "No party given":
            options = options | {"name": "Mixed or no party"}
        # The legend would copy the first mark, which may be hollow.
        chart.add_scatter(x=[None], y=[None], mode="markers", marker=marker, **options)
        chart.add_scatter(
            x=rows["hedge"], y=rows["authority"], mode="markers", customdata=rows[["group"]],
            marker={
                "color": marker["color"], "size": np.where(picked, 15, 10), "opacity": 1,
                "symbol": np.where(hollow, f"{marker['symbol']}-open", marker["symbol"]),
                "line": {"width": 1.5, "color": marker["color"]},
            },
            unselected={"marker": {"opacity": 1}}, hoverinfo="text",
            hovertext=[_tooltip(row) for row in rows.to_dict("records")], showlegend=False,
        )  # fmt: skip

    groups = rates[["hedge", "authority", "group", "words"]]
    level = with_arms[["hedge_low", "authority", "hedge_high", "authority"]].to_numpy(float)
    upright = with_arms[["hedge", "authority_low", "hedge", "authority_high"]].to_numpy(float)
    most = _ALL_NAMED if len(rates) <= _ALL_NAMED else _FEW_NAMES
    names = named_points(groups, chosen, most, points, frame, np.vstack([level, upright]))
    return chart.update_layout(annotations=names)


def cuts_intervals(rates: pd.DataFrame, chosen: str) -> bool:
    """Whether an interval of `marker_map` runs past the edge, where it ends in an arrow."""
    return bool(_cut_ends(_with_arms(rates, chosen), _frame(rates, chosen)))


def _with_arms(rates: pd.DataFrame, chosen: str) -> pd.DataFrame:
    """The rows whose intervals are drawn."""
    rows = rates if len(rates) <= CROWDED else rates[rates["group"] == chosen]
    return rows.dropna(subset="hedge_low")


def _frame(rates: pd.DataFrame, chosen: str) -> np.ndarray:
    """The plot's lowest and highest corner. It holds every point, and intervals unless huge."""
    points, arms = rates[list(NAMES)].to_numpy(float), _with_arms(rates, chosen)
    limits = [arms[[f"{label}_{end}" for label in NAMES]] for end in ("low", "high")]
    shown = np.vstack([points, *limits]).astype(float)
    reach = np.maximum(0.3 * np.ptp(points, axis=0), 0.25 * points.max(axis=0) + 1)
    low = np.maximum(shown.min(axis=0), points.min(axis=0) - reach)
    high = np.minimum(shown.max(axis=0), points.max(axis=0) + reach)
    margin = np.maximum(0.08 * (high - low), 0.5)
    return np.array([np.maximum(low - margin, -0.2 * margin), high + margin])


def _cut_ends(rows: pd.DataFrame, frame: np.ndarray) -> list[tuple[float, float, int]]:
    """Where intervals leave the frame, and at what angle clockwise from the top."""
    (left, bottom), (right, top) = frame
    ends = []
    for row in rows.itertuples():
        if row.hedge_low < left:
            ends.append((left, row.authority, -90))
        if row.hedge_high > right:
            ends.append((right, row.authority, 90))
        if row.authority_low < bottom:
            ends.append((row.hedge, bottom, 180))
        if row.authority_high > top:
            ends.append((row.hedge, top, 0))
    return ends


def _mark_cut_ends(chart: go.Figure, ends: list[tuple[float, float, int]], color: str) -> None:
    if ends:
        across, up, angles = zip(*ends, strict=True)
        arrows = {"symbol": "arrow-wide", "angle": angles, "size": 7, "color": color}
        chart.add_scatter(
            x=across, y=up, mode="markers", marker=arrows, cliponaxis=False, meta="guide",
            unselected={"marker": {"opacity": 1}}, hoverinfo="skip", showlegend=False,
        )  # fmt: skip


def _tooltip(row: dict) -> str:
    lines = [
        f"{name}: {with_interval(row[label], row[f'{label}_low'], row[f'{label}_high'], '.1f')}"
        for label, name in NAMES.items()
    ]
    size = f"Speeches: {row['speeches']:,}; words: {row['words']:,}"
    return "<br>".join([f"<b>{literal(row['group'])}</b>", *lines, size])


def favourite_bars(favourites: pd.DataFrame, label: str) -> go.Figure:
    """One group's most used markers of one label. A bar's custom data is "label:term"."""
    places = -np.arange(len(favourites))
    chart = figure(
        110 + 26 * len(favourites),
        xaxis={"title": f"{NAMES[label]} per 1,000 words", "showgrid": True},
        yaxis={"tickvals": places, "ticktext": [literal(t, 24) for t in favourites["term"]]},
    ).update_yaxes(showgrid=False, zeroline=False)
    shared = {
        "y": places,
        "customdata": [[f"{label}:{term}"] for term in favourites["term"]],
        "unselected": {"marker": {"opacity": 1}},
    }
    chart.add_bar(
        x=favourites["rate"], orientation="h", marker_color=COLORS[label], showlegend=False,
        hoverinfo="text", **shared,
        hovertext=[
            f"<b>{literal(row.term)}</b>: {row.rate:.2f}<br>Uses: {row.uses:,}"
            for row in favourites.itertuples()
        ],
    )  # fmt: skip
    if favourites["others_rate"].notna().any():
        chart.add_scatter(
            x=favourites["others_rate"], mode="markers", name="Everyone else", showlegend=True,
            marker={"symbol": "line-ns", "size": 15, "line": {"width": 3, "color": GREY}},
            hovertemplate="Everyone else: %{x:.2f}<extra></extra>", **shared,
        )  # fmt: skip
    return chart


def departure_lines(departures: pd.DataFrame) -> go.Figure:
    """A line from the usual rate to each departure's. Rows also have a `key` and a `name`."""
    departures = departures.assign(place=-np.arange(len(departures)))
    names = [literal(name, 30) for name in departures["name"]]
    chart = figure(
        120 + 30 * len(departures),
        xaxis={"title": "Markers per 1,000 words", "rangemode": "tozero", "showgrid": True},
        yaxis={"tickvals": departures["place"], "ticktext": names},
    ).update_yaxes(showgrid=False, zeroline=False)
    gap = np.full(len(departures), np.nan)
    chart.add_scatter(
        x=np.c_[departures["usual"], departures["rate"], gap].ravel(),
        y=np.repeat(departures["place"], 3), mode="lines", line={"color": GREY, "width": 1.5},
        hoverinfo="skip", showlegend=False,
    )  # fmt: skip
    chart.add_scatter(
        x=departures["usual"], y=departures["place"], mode="markers", name="Usual rate",
        marker={"symbol": "line-ns", "size": 13, "line": {"width": 2, "color": GREY}},
        customdata=departures[["key"]], unselected={"marker": {"opacity": 1}}, legendrank=2000,
        hovertemplate="Usual: %{x:.1f}<extra></extra>",
    )  # fmt: skip
    for (label, clear), rows in departures.groupby(["label", "clear"]):
        chart.add_scatter(
            x=rows["rate"], y=rows["place"], mode="markers", customdata=rows[["key"]],
            name=NAMES[label] + ("" if clear else ", may be chance"),
            marker={
                "color": COLORS[label], "size": 11, "line": {"width": 2, "color": COLORS[label]},
                "symbol": SYMBOLS[label] + ("" if clear else "-open"),
            },
            unselected={"marker": {"opacity": 1}}, hoverinfo="text",
            hovertext=[
                f"<b>{literal(row.name)}</b><br>{row.rate:.1f}, against {row.usual:.1f} usually"
                for row in rows.itertuples()
            ],
        )  # fmt: skip
    return chart
