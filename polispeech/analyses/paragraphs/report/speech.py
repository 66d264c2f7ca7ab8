"""One speech's anti-elite score, which the Anti-elite page and the Speech page both give."""

from typing import NamedTuple

import pandas as pd

from polispeech.analyses.paragraphs.model import Fit, findings
from polispeech.analyses.paragraphs.model.elites import UNDERCOUNTED
from polispeech.analyses.paragraphs.model.findings import CONCEPT
from polispeech.speech.comparison import Measure, Score, over_passages
from polispeech.text.paragraphs import TARGET_WORDS
from polispeech.wording import count_of, with_and


class Scored(NamedTuple):
    score: Score
    sentence: str


def scored(fit: Fit, paragraphs: pd.DataFrame, elite: str = "") -> Scored:
    """From one speech's paragraphs: its score, and a sentence that leads with the evidence."""
    flagged = paragraphs["elite"] == elite if elite else paragraphs["probability"] >= fit.threshold
    chances = paragraphs["words"] / TARGET_WORDS  # neighbouring words are no separate evidence
    events = (
        chances.where(flagged, 0) if fit.counts_flagged else chances * paragraphs["probability"]
    )
    score = over_passages(_measure(fit), events, chances, int(paragraphs["words"].sum()))
    figure = f"{score.measure.figure(score.value)} ({score.limits})"
    what = (
        f"as attacking {elite or 'an elite'}" if fit.concept == CONCEPT else f"for “{fit.concept}”"
    )
    counted, count = count_of(len(paragraphs), "paragraph"), flagged.sum()
    opening = (
        f"Of this speech’s {counted}, {f'{count:,}' if count else 'none'} "
        f"{'were' if count > 1 else 'was'} flagged {what}"
    )
    if not fit.counts_flagged:
        weighed = f"With every paragraph weighed by its probability, the {findings.quantity(fit)}"
        return Scored(score, f"{opening}. {weighed} is {figure}. {fit.caveat}".strip())
    if fit.names_elites and count and not elite:
        opening += _targets(paragraphs["elite"][flagged])
    return Scored(score, f"{opening}. That is {figure} of its words.")


def _targets(elites: pd.Series) -> str:
    counts = elites.value_counts()
    most = counts.index[counts == counts.max()].tolist()
    if UNDERCOUNTED in most:
        return ""
    return f", namely {most[0]}" if len(counts) == 1 else f", most often {with_and(most)}"


def _measure(fit: Fit) -> Measure:
    title = f"Share of words in paragraphs {findings.measured(fit)}{findings.level_caveat(fit)}"
    if not fit.gives_shares:
        title = f"Mean score for “{fit.concept}” (a ranking, not a share)"
    if fit.concept == CONCEPT:
        more, less = "attacks elites more", "attacks elites less"
    else:
        more, less = (f"scores {way} on “{fit.concept}”" for way in ("higher", "lower"))
    return Measure("anti-elite", title, caveat=fit.caveat, label=fit.concept, more=more, less=less)
