"""Paragraphs that attack an elite, or that show a concept of the user's own."""

import streamlit as st

from polispeech.antielite import compare
from polispeech.antielite.fit import Fit, Settings, fit
from polispeech.charts.antielite import strip
from polispeech.charts.style import ACCENT
from polispeech.commands.anti_elite import ANALYSIS, classifier
from polispeech.errors import InputError
from polispeech.store import Workspace
from polispeech.store.fits import list_fits
from polispeech.text.encoders import encode, encoder_spec
from polispeech.text.hub import local_model, require_torch
from polispeech.ui.fits import open_fit
from polispeech.ui.jobs import start_job
from polispeech.ui.layers import Layer, Mark, Reading, Speech


def _read(speech: Speech, workspace: Workspace) -> Reading:
    result = _saved(speech, workspace) or _computed(speech, workspace)
    paragraphs = result.paragraphs[result.paragraphs["id"] == speech.id]
    if paragraphs.empty:
        raise InputError("This speech has no score: it has no words in the classifier's language.")
    return Reading(
        finding=compare.speech_finding(result, speech.id),
        spans=result.spans[result.spans["id"] == speech.id],
        marks={result.concept: Mark(f"Flagged for {result.concept}", ACCENT, "dotted")},
        note=f"A paragraph is flagged from a probability of {result.threshold:.0%}, and a deeper "
        f"tint is a higher one. {result.accuracy}",
        strip=strip(paragraphs, len(speech.text), result.threshold),
    )


def _saved(speech: Speech, workspace: Workspace) -> Fit | None:
    """The fit that a link came from, or else one of this corpus by the shipped classifier."""
    records = [
        record
        for record in list_fits(workspace, ANALYSIS.name)[0]
        if speech.reference and record.source.reference == speech.reference
        if record.method_version == ANALYSIS.version
        if record.name == speech.fit or record.settings["classifier"] is None
    ]
    records.sort(key=lambda record: record.name != speech.fit)
    return open_fit(records[0], ANALYSIS) if records else None


def _computed(speech: Speech, workspace: Workspace) -> Fit:
    model, digest = classifier(workspace)
    speech.corpus.require_language(model.language)
    require_torch()
    repository = encoder_spec(model.encoder).repository
    if local_model(repository) is None:
        if st.button("Get the encoder (130 MB)", type="primary"):
            start_job(workspace, "Getting the encoder", ["download-model", repository])
        raise InputError("Scoring a new speech needs the encoder, which is downloaded once.")
    # Kept for this visitor alone: nothing of a pasted speech goes to disk.
    key, kept = (digest, speech.corpus.digest), st.session_state.get("anti_elite_reading")
    if kept is None or kept[0] != key:
        kept = (key, fit(speech.corpus, model, Settings(), encode))
        st.session_state["anti_elite_reading"] = kept
    return kept[1]


LAYER = Layer("anti-elite", "Anti-elite", _read, order=20)
