"""Hedges and authority markers speech by speech, for the pages that several analyses share."""

from functools import partial

import pandas as pd

from polispeech.analyses.markers.model import Fit
from polispeech.analyses.markers.model.findings import NO_LIE
from polispeech.analyses.markers.model.fitting import NOT_STATED
from polispeech.analyses.markers.model.summaries import PER, counted
from polispeech.analyses.markers.report.groups import ALL_KINDS
from polispeech.report.pieces import Chart
from polispeech.report.previews import Preview, latest_speakers, small_ranking
from polispeech.speech.comparison import Measure
from polispeech.speech.speakers.rates import SpeechRates, by_speaker, speech_table
from polispeech.store.fits import FitRecord

_WORDING = {
    "hedge": ("Hedges per 1,000 words", "hedged more"),
    "authority": ("Claims of authority per 1,000 words", "claimed authority more often"),
}


def speech_rates(fit: Fit) -> list[SpeechRates]:
    speeches = fit.speeches
    if fit.delivery:
        speeches = speeches.assign(delivery=speeches[fit.delivery].replace(NOT_STATED, ""))
    return [
        SpeechRates(
            Measure(label, title, PER, caveat=NO_LIE),
            more,
            speech_table(speeches, speeches[label], speeches["words"]),
            partial(_spans, fit, label),
            fewest_words=fit.min_words,
            moves_with_delivery=True,
        )
        for label, (title, more) in _WORDING.items()
    ]


def _spans(fit: Fit, label: str) -> pd.DataFrame:
    """In random order, to be typical."""
    markers = counted(fit)
    markers = markers[markers["label"] == label].sample(frac=1, random_state=0)
    return markers[["id", "start", "end"]].assign(part=markers["term"], events=1.0)


def _preview(fit: Fit, record: FitRecord) -> Chart:
    hedges = speech_rates(fit)[0]
    rows = by_speaker(hedges, latest_speakers(hedges.speeches))
    return small_ranking(record, rows, "Hedges per 1,000 words, in all their debates", hedges.spec)


PREVIEW = Preview("debates", _preview, "group", {"by": "speaker", "delivery": ALL_KINDS})
