"""Out-of-bag accuracy as a speaker's labels grow, from quick models."""

import dataclasses
from functools import partial

import pandas as pd
import streamlit as st

from polispeech.analyses.tone import model as tone
from polispeech.analyses.tone.charts import learning_curve
from polispeech.analyses.tone.model import listening
from polispeech.analyses.tone.model.fitting import performance
from polispeech.caching import Cache
from polispeech.corpus.recordings import Recordings
from polispeech.errors import InputError
from polispeech.report import Chart
from polispeech.report.sources import FICTIONAL
from polispeech.report.tables import percentage, table_of
from polispeech.store import Workspace
from polispeech.ui import query_params, session, text
from polispeech.ui.tone.pools import Pool
from polispeech.wording import interval, percent

CHECKS = (10, 15, 20, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500)
_QUICK = tone.Settings(bags=15, sounds=3, ridge=0.1, restarts=1)
_SHOWN = 6
_ACCURACIES, _LEVELS = Cache(200), Cache(2000)


def show_progress(workspace: Workspace, pool: Pool, speaker: str) -> None:
    """The learning curve, at fixed counts of labelled utterances."""
    utterances = pool.recordings.utterances
    own = utterances[utterances["speaker"] == speaker]
    labels = pool.all_labels()[["id", "label"]]
    labels = labels[labels["id"].isin(own["id"])]
    order = labels["id"].unique()
    recordings = dataclasses.replace(pool.recordings, utterances=own)
    key = (str(pool.labels.path), speaker, len(own))
    reached = [count for count in CHECKS if count <= len(order)][-_SHOWN:]
    found = [
        _check(key, labels[labels["id"].isin(order[:n])], recordings, workspace) for n in reached
    ]
    checks = pd.DataFrame([figures for figures in found if figures])
    coming = next((f" The next check is at {n} labels." for n in CHECKS if n > len(order)), "")
    if checks.empty:
        text.note(f"Accuracy is checked here as you go.{coming}")
        return
    last = checks.iloc[-1]
    text.plain(
        f"With {last['labels']:.0f} labels, a quick model of {speaker} is right on "
        f"{percent(last['accuracy'])} of those it did not train on (95% interval "
        f"{interval(last['low'], last['high'])}). Guessing gets "
        f"{percent(last['majority'])}.{coming}"
    )
    right = percentage("Right", "accuracy", "low", "high") | percentage("Guessing", "majority")
    chart = Chart(
        learning_curve(checks),
        f"{speaker}: accuracy by the number of labels",
        "Out-of-bag accuracy of a quick model, with 95% intervals.",
        (f"{FICTIONAL} " if pool.fictional else "") + f"Your labels of {pool.title}.",
        table=table_of(checks, {"labels": "Labels", **right}),
    )
    query_params.chart(chart, "learning_curve")


def _check(
    key: tuple, labels: pd.DataFrame, recordings: Recordings, workspace: Workspace
) -> dict[str, float] | None:
    def measure() -> dict[str, float] | None:
        with st.spinner("Checking the accuracy…"), session.heavy(workspace):
            return _measure(key, labels, recordings)

    return _ACCURACIES.get((key, *labels.itertuples(index=False, name=None)), measure, workspace)


def _measure(key: tuple, labels: pd.DataFrame, recordings: Recordings) -> dict[str, float] | None:
    own = recordings.utterances
    near = own[own["recording"].isin(own.loc[own["id"].isin(labels["id"]), "recording"])]
    levels = [
        _LEVELS.get((key, name), partial(listening.measure_levels, rows, recordings.read))
        for name, rows in near.groupby("recording")
    ]
    gain = listening.gains(near, pd.concat(levels).reindex(near.index))
    try:
        model = tone.train(
            dataclasses.replace(recordings, labels=labels), near.assign(gain=gain), _QUICK
        )
    except InputError:  # too few of one tone as yet
        return None
    return performance(*model.voices.values())
