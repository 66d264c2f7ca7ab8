"""Charts of partisanship over time, by length of speech, by topic and by speaker."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from polispeech.analyses.partisanship.model.intervals import OF_MODEL, RUNS_LOW, SHUFFLES, TRUTH
from polispeech.report.style import (
    ACCENT,
    GREY,
    OTHERS,
    MarkerStyle,
    faded,
    figure,
    literal,
    party_styles,
)
from polispeech.report.tables import percentage, table_of
from polispeech.wording import interval

_MOST_TICKS = 6
_SURE = "How sure of the truth"
RULE = {"color": faded(GREY, 0.6), "width": 1}  # the line at 50%, or at zero


@dataclass(frozen=True)
class Line:
    """One series: a row for each period, with `value`, `low`, `high` and perhaps `interval`."""

    name: str
    table: pd.DataFrame
    shuffled: bool = False
    second: bool = False  # of another measure than the chart's first
    spec: str = ".1%"

    @property
    def meaning(self) -> str:
        """What the bounds are. Unless the table says otherwise, the cautious model's noise."""
        return str(self.table["interval"].iloc[0]) if "interval" in self.table else RUNS_LOW

    @property
    def color(self) -> str:
        return OTHERS[0] if self.second else GREY if self.shuffled else ACCENT

    @property
    def symbol(self) -> str:
        return ("diamond" if self.second else "circle") + ("-open" if self.shuffled else "")


def with_placebo(name: str, table: pd.DataFrame) -> list[Line]:
    """The line of a table that has its shuffled values in the column `random`."""
    random = table.assign(value=table["random"], low=np.nan, high=np.nan)
    return [Line(name, table), Line("Shuffled labels", random, shuffled=True)]


def side_styles(groups: Sequence[Sequence[str]]) -> list[MarkerStyle]:
    """Each side's colour and symbol: those of its first group, D and R before any other."""
    leaders = [min(side, key=lambda group: group not in ("D", "R")) for side in groups]
    return [party_styles(leaders)[leader] for leader in leaders]


def bar_markers(groups: Sequence[Sequence[str]]) -> list[dict[str, object]]:
    """Each side's bars, of which the second's are hatched."""
    return [
        {"color": color, "pattern": {"shape": shape, "solidity": 0.8}}
        for (color, _), shape in zip(side_styles(groups), ("", "/"), strict=True)
    ]


def series(lines: Sequence[Line], axis: str = _SURE, chance: bool = True) -> go.Figure:
    """Lines with their bands over time or, for one period, as intervals side by side."""
    periods = lines[0].table
    if len(periods) == 1:
        return _with_meaning(_one_period(lines, axis, chance), lines)
    chart = _with_meaning(over_time(periods, height=360), lines)
    x = positions(periods)
    for line in lines:
        table, alone = line.table, np.ones(len(x), dtype=bool)
        for run in runs(x, table["low"].notna().to_numpy()):
            if len(run) > 2:
                alone[run] = False
                _band(chart, x[run], table["low"].iloc[run], table["high"].iloc[run], line.color)
        dash = "dot" if line.shuffled else "solid"
        connect(chart, x, table["value"], color=line.color, dash=dash, width=2)
        chart.add_scatter(
            x=x,
            y=table["value"],
            name=line.name,
            mode="markers",
            marker={"color": line.color, "symbol": line.symbol, "size": 8},
            error_y=_whiskers(table.where(pd.Series(alone, table.index), axis=0), line.color),
            customdata=table[["period"]].to_numpy(),
            hovertext=[
                f"{literal(row.label)}<br>{_tip(line.name, row, line.meaning, line.spec)}"
                for row in table.itertuples()
            ],
            hoverinfo="text",
        )
    if chance:
        chart.add_hline(0.5, line=RULE, layer="below")
    return chart.update_yaxes(title=axis, **_scale(chance))


def marked(chart: go.Figure, periods: pd.DataFrame, number: int) -> go.Figure:
    """A chart over time, with a rule at the chosen period."""
    if len(periods) == 1:
        return chart
    x, line = positions(periods)[number], RULE | {"dash": "dash"}
    return chart.add_shape(
        type="line", x0=x, x1=x, yref="paper", y0=0, y1=1, line=line, layer="below"
    )


def series_table(lines: Sequence[Line], heading: str = _SURE) -> pd.DataFrame:
    """The rows of `series`: each line's periods that have a value."""
    rows = pd.concat(line.table.assign(line=line.name, range=line.meaning) for line in lines)
    rows = rows.dropna(subset="value")
    rows = rows.assign(range=rows["range"].where(rows["low"].notna(), ""))
    values = percentage(heading, "value", "low", "high")
    return table_of(rows, {"line": "Line", "label": "Period", **values, "range": "The range is"})


def over_time(periods: pd.DataFrame, height: int) -> go.Figure:
    """An empty chart with the periods along it, and each gap shaded, with its reason on hover."""
    chart, x = figure(height), positions(periods)
    step = np.diff(x).min() if len(x) > 1 else 1.0
    years = periods["years"].str[:4]
    ticks = years if years.all() and years.is_unique and len(periods) > 4 else periods["period"]
    if periods["period"].str.fullmatch(r"\d{4}-\d\d").all():
        ticks = periods["period"]
    every = slice(None, None, -(-len(x) // _MOST_TICKS))
    chart.update_xaxes(
        tickvals=x[every], ticktext=[literal(tick, 16) for tick in ticks[every]],
        range=[x[0] - 0.6 * step, x[-1] + 0.6 * step], showgrid=False,
    )  # fmt: skip
    gaps = (periods["gap"] != "").to_numpy()
    shade = {"type": "rect", "yref": "paper", "y0": 0, "y1": 1, "line_width": 0, "layer": "below"}
    shapes, notes = [], []
    for run in runs(x, gaps):
        low, high = x[run[0]] - step / 2, x[run[-1]] + step / 2
        shapes.append({**shade, "x0": low, "x1": high, "fillcolor": faded(GREY, 0.15)})
        notes.append(("gap", (low + high) / 2, literal(periods["gap"].iloc[run[0]], 120)))
    for at in np.flatnonzero(np.diff(x) > 2.5 * step):
        notes.append(("no data", (x[at] + x[at + 1]) / 2, ""))
    note = {"yref": "paper", "y": 0.5, "showarrow": False}
    annotations = [
        {**note, "text": text, "x": at, "hovertext": tip or None} for text, at, tip in notes
    ]
    return chart.update_layout(shapes=shapes, annotations=annotations)


def positions(periods: pd.DataFrame) -> np.ndarray:
    """Where each period lies: at its number or month if it is one, else in turn."""
    names = periods["period"]
    if names.str.fullmatch(r"\d{4}-\d\d").all():
        return np.array([12.0 * int(name[:4]) + int(name[5:]) for name in names])
    numbers = pd.to_numeric(names, errors="coerce").to_numpy(float)
    rising = np.isfinite(numbers).all() and (np.diff(numbers) > 0).all()
    return numbers if rising else np.arange(len(names), dtype=float)


def connect(chart: go.Figure, x: np.ndarray, y: pd.Series, **line: object) -> None:
    """Draw a line through each of the `runs` of known values."""
    for run in runs(x, y.notna().to_numpy()):
        chart.add_scatter(
            x=x[run], y=y.iloc[run], mode="lines", line=line, hoverinfo="skip", showlegend=False
        )


def runs(x: np.ndarray, known: np.ndarray) -> list[np.ndarray]:
    """Runs of neighbouring known periods. No line is drawn across a gap or a missing period."""
    at = np.flatnonzero(known)
    step = np.diff(x).min() if len(x) > 1 else 1.0
    breaks = np.flatnonzero(np.diff(x[at]) > 1.5 * step) + 1
    return [run for run in np.split(at, breaks) if len(run)]


def by_length(curve: pd.DataFrame, phrases_per_minute: float) -> go.Figure:
    """How sure a listener is after 1 to 100 phrases: on real passages, and by the model."""
    chart, x = figure(360).update_layout(_ranges_are(OF_MODEL)), curve["phrases"].to_numpy()
    for name, value, prefix, color, dash in (
        ("Real speech of unknown speakers", "held_out", "held_out_", ACCENT, "solid"),
        ("In theory, by the model", "value", "", OTHERS[1], "dash"),
        ("The model, labels shuffled", "random", None, GREY, "dot"),
    ):
        if prefix is not None and len(band := curve.dropna(subset=f"{prefix}low")):
            ends = band[f"{prefix}low"], band[f"{prefix}high"]
            _band(chart, band["phrases"].to_numpy(), *ends, color)
        if curve[value].notna().any():
            chart.add_scatter(
                x=x, y=curve[value], name=name, mode="lines", line={"color": color, "dash": dash},
                hovertemplate="%{y:.1%} after %{x} phrases<extra></extra>",
            )  # fmt: skip
    if x[0] <= phrases_per_minute <= x[-1]:
        chart.add_vline(
            phrases_per_minute, line={"color": GREY, "width": 1},
            annotation={"text": " one minute"}, annotation_position="top right",
        )  # fmt: skip
    chart.update_xaxes(title="Counted phrases heard")
    return chart.update_yaxes(title=_SURE, tickformat=".0%", range=[0.45, 1.03])


def by_topic(topics: pd.DataFrame) -> go.Figure:
    """Partisanship within each topic, the highest first, beside its placebo."""
    topics = topics.sort_values("value")
    y = np.arange(len(topics))
    chart = figure(130 + 22 * len(topics)).update_layout(_ranges_are(RUNS_LOW))
    chart.add_scatter(
        x=topics["random"], y=y, name="Labels shuffled", mode="markers", hoverinfo="skip",
        marker={"color": GREY, "symbol": "circle-open", "size": 8},
    )  # fmt: skip
    chart.add_scatter(
        x=topics["value"],
        y=y,
        name="Real labels",
        mode="markers",
        marker={"color": ACCENT, "size": 9},
        error_x=_whiskers(topics, ACCENT),
        customdata=topics[["topic"]].to_numpy(),
        hovertext=[
            f"{_tip(row.topic, row)}<br>{row.share:.1%} of speech" for row in topics.itertuples()
        ],
        hoverinfo="text",
    )
    chart.update_xaxes(title=f"{_SURE} after one phrase", **_scale(True))
    names = [literal(name, 22) for name in topics["topic"]]
    return chart.update_yaxes(
        tickvals=y, ticktext=names, range=[-0.7, len(y) - 0.3], zeroline=False
    )


def by_speaker(
    speakers: pd.DataFrame, groups: Sequence[Sequence[str]], labels: Sequence[str]
) -> go.Figure:
    """Speakers' scores against roll-call scores or, with none, against how much they say."""
    voted = speakers["roll_call"].notna().any()
    chart = figure(400)
    for side, (color, symbol) in enumerate(side_styles(groups)):
        own = speakers[speakers["side"] == side]
        chart.add_scatter(
            x=own["roll_call" if voted else "phrases"],
            y=own["held_out_score"],
            name=literal(labels[side]),
            mode="markers",
            marker={"color": faded(color, 0.65), "symbol": symbol, "size": 7},
            customdata=own[["speaker_id"]].to_numpy(),
            hovertext=[
                f"{literal(row.speaker)}: {row.held_out_score:.0%}, from {row.phrases:,} phrases"
                for row in own.itertuples()
            ],
            hoverinfo="text",
        )
    chart.add_hline(0.5, line=RULE, layer="below")
    if voted:
        chart.update_xaxes(title="Roll-call score", zeroline=False)
    else:
        chart.update_xaxes(title="Counted phrases", type="log", dtick="D2", tickformat=",d")
    return chart.update_yaxes(title=f"Sounds like {literal(labels[1], 24)}", tickformat=".0%")


def _one_period(lines: Sequence[Line], axis: str, chance: bool) -> go.Figure:
    chart = figure(90 + 50 * len(lines), showlegend=False)
    for line in lines:
        chart.add_scatter(
            x=line.table["value"],
            y=[line.name],
            mode="markers",
            marker={"color": line.color, "symbol": line.symbol, "size": 12},
            error_x=_whiskers(line.table, line.color),
            customdata=line.table[["period"]].to_numpy(),
            hovertext=[
                _tip(line.name, row, line.meaning, line.spec) for row in line.table.itertuples()
            ],
            hoverinfo="text",
        )
    if chance:
        chart.add_vline(0.5, line=RULE, layer="below")
    chart.update_yaxes(range=[len(lines) - 0.5, -0.5])
    return chart.update_xaxes(title=axis, **_scale(chance))


def _scale(chance: bool) -> dict[str, object]:
    """An axis of probabilities always spans 50% to 52%, so that noise is not blown up."""
    if not chance:
        return {"tickformat": ".1~%", "rangemode": "tozero"}
    return {"tickformat": ".1~%", "autorangeoptions": {"include": [0.498, 0.52]}}


def _band(chart: go.Figure, x: np.ndarray, low: pd.Series, high: pd.Series, color: str) -> None:
    chart.add_scatter(
        x=[*x, *x[::-1]], y=[*high, *low[::-1]], mode="lines", fill="toself", line={"width": 0},
        fillcolor=faded(color, 0.18), hoverinfo="skip", showlegend=False,
    )  # fmt: skip


def _whiskers(table: pd.DataFrame, color: str) -> dict[str, object]:
    above, below = table["high"] - table["value"], table["value"] - table["low"]
    return {"array": above, "arrayminus": below, "color": color, "thickness": 1.5, "width": 4}


def _with_meaning(chart: go.Figure, lines: Sequence[Line]) -> go.Figure:
    """Say on the chart itself, which may be copied alone, if its bounds are only noise."""
    first = lines[0]
    if first.meaning in (TRUTH, SHUFFLES) or first.table["low"].isna().all():
        return chart
    return chart.update_layout(_ranges_are(first.meaning))


def _ranges_are(meaning: str) -> dict[str, object]:
    title = {"text": f"Ranges: {meaning}", "font": {"size": 12, "weight": 400}}
    place = {"x": 0, "y": 0, "yref": "container", "yanchor": "bottom", "pad": {"b": 4}}
    return {"title": title | place | {"automargin": True}}


def _tip(name: str, row: Any, meaning: str = RUNS_LOW, spec: str = ".1%") -> str:
    ends = f"<br>{interval(row.low, row.high, spec)}: {meaning}" if pd.notna(row.low) else ""
    return f"{literal(name)}: {row.value:{spec}}{ends}"
