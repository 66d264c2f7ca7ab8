"""Charts of tone: contours, a recording's sentences, a speaker's sounds, and accuracy."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from polispeech.analyses.tone.model.features import ENERGY, PITCH
from polispeech.analyses.tone.model.frames import FRAMES_PER_SECOND
from polispeech.analyses.tone.model.levels import CUES
from polispeech.report.rate_charts import whiskers
from polispeech.report.style import ACCENT, GREY, OTHERS, faded, figure, literal
from polispeech.report.tables import Plot
from polispeech.wording import clock, number, with_interval

_SYMBOLS = ("x", "diamond", "square", "triangle-up", "star", "cross", "pentagon")


def contours(features: np.ndarray) -> Plot:
    """Pitch above loudness. The pitch line breaks wherever the voice does."""
    seconds = np.arange(len(features)) / FRAMES_PER_SECOND
    pitch = np.where(features[:, PITCH] > 0, features[:, PITCH], np.nan)
    energy = features[:, ENERGY].clip(min=features[:, ENERGY].max() - 50)
    chart = figure(
        280,
        showlegend=False,
        xaxis={"title": "Seconds", "anchor": "y2"},
        yaxis={"title": "Pitch (Hz)", "domain": [0.48, 1]},
        yaxis2={"title": "Loudness (dB)", "domain": [0, 0.42], "fixedrange": True},
    )
    line = partial(chart.add_scatter, x=seconds, mode="lines")
    line(y=pitch, line_color=ACCENT, hovertemplate="%{y:.0f} Hz<extra></extra>")
    line(y=energy, yaxis="y2", line_color=GREY, hovertemplate="%{y:.0f} dB<extra></extra>")
    table = pd.DataFrame({"Seconds": seconds, "Pitch (Hz)": pitch, "Loudness (dB)": energy})
    return Plot(chart, table)


def sentence_levels(table: pd.DataFrame, names: Sequence[str], colors: Mapping[str, str]) -> Plot:
    """A panel for each cue of `levels.against_usual`. A dot's data is its sentence's offset."""
    chart = figure(
        60 + 90 * len(CUES),
        showlegend=False,
        xaxis={"title": "Minutes into the recording", "anchor": f"y{len(CUES)}", "zeroline": False},
    )
    speakers, times = [names[voice] for voice in table["voice"]], list(map(clock, table["time"]))
    drawn = {"Speaker": speakers, "Minutes into the recording": (table["time"] / 60).tolist()}
    for at, (name, cue) in enumerate(CUES.items()):
        axis, top = str(at + 1 if at else ""), 1 - at / len(CUES)
        domain, change = [top - 0.95 / len(CUES), top - 0.25 / len(CUES)], table[f"{name}_change"]
        title, stands = f"{cue.title} against the usual ({cue.unit})", table[f"{name}_stands"].abs()
        chart.layout[f"yaxis{axis}"] = {"domain": domain, "fixedrange": True, "nticks": 4}
        chart.add_annotation(
            text=title, x=0, y=domain[1], xref="paper", yref="paper", xanchor="left",
            yanchor="bottom", showarrow=False, font_size=12,
        )  # fmt: skip
        chart.add_scatter(
            x=table["time"] / 60, y=change, yaxis=f"y{axis}", mode="markers", hoverinfo="text",
            customdata=table[["start"]].to_numpy().tolist(), cliponaxis=False,
            marker={"color": np.where(stands >= 1, colors[name], faded(GREY, 0.6)),
                    "size": np.where(stands >= 1, 10, 5), "opacity": 1, "line": {"width": 0}},
            hovertext=[f"{literal(speaker)}, {time}: {number(value, '+.1f')} {cue.unit}"
                       for speaker, time, value in zip(speakers, times, change, strict=True)],
        )  # fmt: skip
        drawn[title] = change.tolist()
    return Plot(chart, pd.DataFrame(drawn))


def voiced_sounds(sounds: pd.DataFrame) -> go.Figure:
    """One speaker's main voiced sound in each bootstrap model, by tone (the paper's Figure 4)."""
    chart = figure(
        340, xaxis={"title": "Loudness after levelling (dB)"}, yaxis={"title": "Pitch (Hz)"}
    )
    colors = (ACCENT, *OTHERS)
    for at, (tone, rows) in enumerate(sounds.groupby("tone")):
        marker = {"color": colors[at % len(colors)], "symbol": _SYMBOLS[at % len(_SYMBOLS)]}
        marker = {"color": GREY, "symbol": "circle-open"} if tone == "neutral" else marker
        chart.add_scatter(
            x=rows["loudness"], y=rows["pitch"], mode="markers", name=literal(tone),
            showlegend=True,
            marker=marker | {"size": 9}, hovertemplate="%{y:.0f} Hz, %{x:.0f} dB<extra></extra>",
        )  # fmt: skip
    return chart


def accuracy_by_speaker(speakers: pd.DataFrame) -> go.Figure:
    """Out-of-bag accuracy, beside the words alone and beside always guessing one tone."""
    speakers = speakers.sort_values("accuracy")
    places = np.arange(len(speakers))
    chart = figure(
        140 + 26 * len(speakers),
        xaxis={
            "title": "Right on held-out labels",
            "tickformat": ".0%",
            "range": [0, 1.03],
            "showgrid": True,
        },
        yaxis={
            "tickvals": places,
            "ticktext": [literal(n, 24) for n in speakers["speaker"]],
            "showgrid": False,
            "zeroline": False,
        },
    )
    chart.add_scatter(
        x=speakers["accuracy"], y=places, mode="markers", name="From the sound",
        marker={"color": ACCENT, "size": 10}, hoverinfo="text",
        error_x=whiskers(speakers["accuracy"], speakers["low"], speakers["high"], ACCENT),
        hovertext=[with_interval(r.accuracy, r.low, r.high) for r in speakers.itertuples()],
    )  # fmt: skip
    baselines = [
        ("text_accuracy", "From the words", OTHERS[0], "diamond-open"),
        ("majority", "Guessing", GREY, "line-ns-open"),
    ]
    for column, name, color, symbol in baselines:
        if speakers[column].notna().any():
            chart.add_scatter(
                x=speakers[column], y=places, mode="markers", name=name, hovertemplate="%{x:.0%}",
                marker={"color": color, "size": 11, "symbol": symbol, "line": {"width": 2}},
            )  # fmt: skip
    return chart


def learning_curve(checks: pd.DataFrame) -> go.Figure:
    """Rows of `labels`, `accuracy`, `low`, `high` and `majority`."""
    chart = figure(
        280,
        xaxis={"title": "Labels", "tickvals": checks["labels"]},
        yaxis={"title": "Right on held-out labels", "tickformat": ".0%", "range": [0, 1.04]},
    )
    chart.add_scatter(
        x=checks["labels"], y=checks["accuracy"], mode="lines+markers", name="The model",
        line_color=ACCENT, marker_size=9, hovertemplate="%{y:.0%}<extra></extra>",
        error_y=whiskers(checks["accuracy"], checks["low"], checks["high"], faded(ACCENT, 0.5)),
    )  # fmt: skip
    chart.add_scatter(
        x=checks["labels"], y=checks["majority"], mode="lines+markers", name="Guessing",
        line={"color": GREY, "dash": "dot"}, marker_symbol="line-ew-open",
        hovertemplate="%{y:.0%}<extra></extra>",
    )  # fmt: skip
    return chart
