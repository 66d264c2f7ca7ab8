"""The partisan phrases in one speech."""

from contextlib import suppress

import pandas as pd
import streamlit as st

from polispeech.charts.partisanship import side_styles
from polispeech.commands.partisanship import ANALYSIS
from polispeech.errors import InputError
from polispeech.partisanship import Fit
from polispeech.partisanship.findings import default_period, one_speech, phrases_are_clear
from polispeech.partisanship.periods import period_of
from polispeech.partisanship.spans import leaning_spans
from polispeech.store import Workspace
from polispeech.store.fits import FitRecord, list_fits
from polispeech.ui import address
from polispeech.ui.fits import fit_of, open_fit
from polispeech.ui.layers import Layer, Mark, Reading, Speech
from polispeech.ui.partisanship.view import settings_of

_STANDARD = "press"


def _read(speech: Speech, workspace: Workspace) -> Reading:
    first, second = st.columns(2)
    with first:
        record = _pick_record(speech, workspace)
    fit: Fit = open_fit(record, ANALYSIS)
    if not fit.length:
        raise InputError("That corpus came as counts, so its phrases cannot be found in a text.")
    speech.corpus.require_language(fit.language)
    labels = dict(zip(fit.measured["period"], fit.measured["label"], strict=True))
    period = _nearest_period(speech, record, fit)
    if len(labels) > 1:
        with second:
            period = address.choose("As of", list(labels), "as_of", period, labels.__getitem__)

    spans = leaning_spans(speech.corpus, fit, period)
    name_a, name_b = fit.sides.labels
    (color_a, _), (color_b, _) = side_styles(fit.sides.groups)
    own = record.source.reference == speech.reference
    return Reading(
        one_speech(fit, period, spans["label"], record.source.name),
        spans,
        {
            "A": Mark(f"Leans to {name_a}", color_a),
            "B": Mark(f"Leans to {name_b}", color_b, "double"),
        },
        "A deeper tint is a more one-sided phrase. This marks wording, not positions: quoting an "
        "opponent counts too." + " This speech is among those that the phrases come from." * own,
    )


def _pick_record(speech: Speech, workspace: Workspace) -> FitRecord:
    """By default the fit that a link came from, or one of the speech's corpus, or the standard."""
    records = {
        record.name: record
        for record in list_fits(workspace, ANALYSIS.name)[0]
        if record.source.reference and record.method_version == ANALYSIS.version
    }
    if not records:
        raise InputError("There is no partisanship fit yet. Run one on Corpora.")
    own = fit_of(workspace, ANALYSIS, speech.reference, speech.fit)
    if own and own.name != speech.fit:
        fit = open_fit(own, ANALYSIS)
        own = own if phrases_are_clear(fit, default_period(fit)) else None

    def title(name: str) -> str:
        record = records[name]
        return record.source.name + f" (your fit {name[:6]})" * (not record.shipped)

    default = own.name if own else _STANDARD
    return records[
        address.choose("Phrases learned from", list(records), "learned", default, title, ["as_of"])
    ]


def _nearest_period(speech: Speech, record: FitRecord, fit: Fit) -> str:
    """The speech's own period, else the one nearest its year, else the latest."""
    documents, periods = speech.corpus.documents, fit.measured
    if record.source.reference == speech.reference:
        with suppress(InputError):
            own = period_of(documents, settings_of(record).period).iloc[0]
            if own in set(periods["period"]):
                return str(own)
    year = documents["date"].iloc[0][:4]
    if year and periods["years"].all():
        distance = (pd.to_numeric(periods["years"].str[-4:]) - int(year)).abs()
        return str(periods["period"][distance.idxmin()])
    return default_period(fit)


LAYER = Layer("partisanship", "Partisan phrases", _read, order=10)
