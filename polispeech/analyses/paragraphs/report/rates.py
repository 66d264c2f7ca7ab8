"""Flagged paragraphs speech by speech, for the pages that several analyses share."""

from functools import partial

import pandas as pd

from polispeech.analyses.paragraphs.model import Fit, comparisons, elites
from polispeech.analyses.paragraphs.model.findings import CONCEPT, party_error
from polispeech.report.pieces import Chart
from polispeech.report.previews import Preview, latest_speakers, small_ranking
from polispeech.speech.comparison import Measure
from polispeech.speech.speakers.rates import SpeechRates, by_speaker, speech_table
from polispeech.store.fits import FitRecord
from polispeech.text.paragraphs import TARGET_WORDS


def speech_rates(fit: Fit, elite: str = "") -> list[SpeechRates]:
    """With an `elite`, only the attacks on it count."""
    target = elite or "elites"
    title, more = f"Share of words in attacks on {target}", f"attacked {target} more"
    if fit.concept != CONCEPT:
        quantity = "Share of words in" if fit.gives_shares else "Mean score for"
        title, more = f"{quantity} “{fit.concept}”", f"scored higher on “{fit.concept}”"
    speeches = comparisons.counted(fit)
    if elite:
        speeches = elites.narrowed(fit, speeches, elite)
    table = speech_table(speeches, speeches["events"], speeches["chances"])
    measure = Measure(fit.concept, title, caveat=fit.caveat)
    spans = partial(_spans, fit, elite)
    return [SpeechRates(measure, more, table, spans, whole=True, party_error=party_error(fit))]


def _spans(fit: Fit, elite: str) -> pd.DataFrame:
    flagged = fit.flagged(elite).sort_values("probability", ascending=False)
    part = flagged["elite"].replace(elites.UNDERCOUNTED, "") if fit.names_elites else ""
    return flagged[["id", "start", "end"]].assign(part=part, events=flagged["words"] / TARGET_WORDS)


def _preview(fit: Fit, record: FitRecord) -> Chart:
    (attacks,) = speech_rates(fit)
    rows = by_speaker(attacks, latest_speakers(attacks.speeches))
    return small_ranking(record, rows, f"{attacks.measure.title}, in all their debates")


PREVIEW = Preview("debates", _preview, "who", {"by": "speaker"})
