"""Left and right speech by speech, for the pages that several analyses share."""

from functools import partial

import pandas as pd

from polispeech.analyses.ideology.model import Fit, findings
from polispeech.analyses.ideology.model.sides import caveat, side_name
from polispeech.analyses.ideology.model.speeches import TOO_EARLY
from polispeech.report.pieces import Chart
from polispeech.report.previews import ROWS, Preview, small_ranking
from polispeech.speech.comparison import Measure
from polispeech.speech.speakers.rates import SpeechRates, speech_table
from polispeech.store.fits import FitRecord

_CAVEAT = (
    "This is wording, not positions. It averages single speeches, so it can differ from the "
    "estimate on Candidates."
)


def speech_rates(fit: Fit) -> list[SpeechRates]:
    """Pooled, it is the mean of the speeches' own scores, weighted by their cues."""
    speeches, right = fit.speeches, side_name(fit.lexicon, "right")
    early = f"{TOO_EARLY} Such speeches are left out." if TOO_EARLY in set(speeches["note"]) else ""
    said = " ".join(filter(None, [_CAVEAT, caveat(fit.lexicon, speeches), early]))
    measure = Measure("right", f"Share that sounds like {right}", caveat=said)
    table = speech_table(speeches, speeches["right"] * speeches["cues"], speeches["cues"])
    more = f"sounded more like {right}"
    spans = partial(telling_cues, fit)
    return [SpeechRates(measure, more, table, spans, withheld=early, has_phrases=True)]


def telling_cues(fit: Fit) -> pd.DataFrame:
    """Each use of a cue that means something on its own, in random order."""
    uses = fit.telling_uses.sample(frac=1, random_state=0)
    return uses[["start", "end"]].assign(
        id=fit.speeches["id"].loc[uses["document"]].array,
        part=fit.lexicon.cues["phrase"].iloc[uses["cue"]].array,
        events=1.0,
    )


def _preview(fit: Fit, record: FitRecord) -> Chart:
    """One phase alone: whether they moved from another is a lesson's question."""
    shares = findings.with_positions(fit.groups.shares).dropna(subset="low")
    latest = shares[shares["phase"] == "general"].sort_values(["election", "speeches"])[-ROWS:]
    right = side_name(fit.lexicon, "right")
    title = f"Share of wording that sounds like {right}, in the general election"
    return small_ranking(record, latest.assign(value=latest["position"]), title)


PREVIEW = Preview("campaigns_all", _preview, "group")
