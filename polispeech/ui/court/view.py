"""What the Court page is showing: one source, never mixed with another, and one measure of it."""

from functools import partial
from typing import NamedTuple

import pandas as pd
import streamlit as st

from polispeech.analyses.court.actions import downloads_folder
from polispeech.analyses.court.analysis import ANALYSIS
from polispeech.analyses.court.model import Fit
from polispeech.analyses.court.model.findings import measure_of
from polispeech.analyses.court.model.fitting import SKEPTICISM
from polispeech.analyses.court.model.pressed import COUNTED
from polispeech.analyses.court.model.synthesis import voice_reader
from polispeech.analyses.court.readers.hearings import spoken_texts
from polispeech.analyses.court.sitting import SITTING
from polispeech.caching import Cache
from polispeech.corpus.audio import Reader
from polispeech.corpus.recordings import folder_reader
from polispeech.paths import data_file
from polispeech.store import Workspace
from polispeech.store.fits import FitRecord, list_fits
from polispeech.ui import query_params, text
from polispeech.ui.context import PageContext
from polispeech.ui.court.exchanges import ONE_ARGUMENT

PUBLISHED, OWN = "published", "own"
_SHIPPED_ORDER = (SITTING, "pitch", "transcripts", PUBLISHED, "fictional")
_DETAILS = ("justice", "issue", "term", "by", "sides", "voice", "argument", "utterance", "turn")
_TEXTS = Cache(40)


class Picked(NamedTuple):
    context: PageContext
    measure: str  # or ONE_ARGUMENT


def reader(fit: Fit, utterances: pd.DataFrame) -> Reader | None:
    """How to hear these utterances, if there is sound."""
    if "voice" in utterances:
        return voice_reader(utterances)
    return folder_reader(fit.inputs["audio"]) if "audio" in fit.inputs else None


def with_text(context: PageContext, utterances: pd.DataFrame) -> pd.DataFrame:
    """Fill in the words of a fit that ships without them, from transcripts on this machine."""
    if not context.record.shipped or utterances["text"].any():
        return utterances
    folders = [data_file("court/oyez"), downloads_folder(context.workspace)]
    texts: dict[tuple[str, float], str] = {}
    for folder in (folder for folder in folders if folder and folder.is_dir()):
        for argument in utterances["argument"].unique():
            key = folder, argument, folder.stat().st_mtime_ns
            texts |= _TEXTS.get(key, partial(spoken_texts, folder, argument))
    places = zip(utterances["id"], utterances["start"], strict=True)
    return utterances.assign(text=[texts.get(place, "") for place in places])


def pick_view(workspace: Workspace) -> Picked | str:
    """The menus of source and measure. Gives PUBLISHED or OWN for a source that is no fit."""
    records, problems = list_fits(workspace, ANALYSIS.name)
    for problem in problems:
        text.problem(problem)
    by_name = {record.name: record for record in records}
    titles = {name: _title(record) for name, record in by_name.items()}
    titles[PUBLISHED] = "Real justices: skepticism, as published by Knox and Lucas"
    titles[OWN] = "Run it on your own cases and recordings…"
    order = list(dict.fromkeys([*(name for name in _SHIPPED_ORDER if name in titles), *titles]))
    first, second = st.columns([2, 3], vertical_alignment="bottom")
    with first:
        name = query_params.choose(
            "Source", order, "fit", shown=titles.__getitem__, clears=("view", "measure", *_DETAILS)
        )
    if name not in by_name:
        return name
    record = by_name[name]
    context = PageContext.open(workspace, ANALYSIS, record)
    fit = context.fit
    with second, st.container(horizontal=True, vertical_alignment="bottom"):
        measure = _pick_measure(fit)
    if record.method_version != ANALYSIS.version:
        text.notice("Another version of the method made this fit. Run it again.")
    if record.source.fictional:
        text.notice("This court is fictional: its justices, cases and voices are made by our code.")
    elif len(heard := fit.questioning.arguments if fit.questioning else fit.cases):
        text.note(f"The data ends with the {heard['term'].max()} term.")
    if not fit.converged:
        text.notice("A model did not converge, so these figures are provisional.")
    return Picked(context, measure)


def _pick_measure(fit: Fit) -> str:
    """A tone of voice comes first, then what the words show."""
    titles = {one: measure_of(fit, one).title for one in fit.measures}
    if fit.questioning:
        voice = {SKEPTICISM: titles[SKEPTICISM]} if fit.voices else {}
        titles = voice | {one: counted.title for one, counted in COUNTED.items()} | titles
        views = {"justices": "The justices", ONE_ARGUMENT: "One argument"}
        comparable = fit.voices or fit.questioning.shares["low"].notna().any()
        usual = "justices" if comparable or "measure" in st.query_params else ONE_ARGUMENT
        view = query_params.choose(
            "Show", list(views), "view", usual, views.__getitem__, widget=st.radio, horizontal=True
        )
        if view == ONE_ARGUMENT:
            return ONE_ARGUMENT
    if len(titles) == 1:
        return next(iter(titles))
    return query_params.choose(
        "Measure", list(titles), "measure", shown=titles.__getitem__, clears=_DETAILS[:3], width=230
    )


def _title(record: FitRecord) -> str:
    name = record.title or record.source.name
    return name if record.shipped else f"Your fit: {name} ({text.moment(record.created)})"
