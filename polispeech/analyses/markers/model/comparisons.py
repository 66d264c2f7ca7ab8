"""Whether a group's rate differs from that of other speeches, and not through speaker or format."""

from typing import Literal

import numpy as np
import pandas as pd

from polispeech.stats.rates import difference, ratio
from polispeech.stats.uncertainty import Interval, jackknife_variance, t_margin

#: A clear gap; none; or one between the speeches that a few speakers, or the format, may explain.
Verdict = Literal["higher", "lower", "unclear", "speakers", "format"]
_FEWEST_WORDS = 300  # of a speaker whose rate stands beside the others'


def compare(own: pd.DataFrame, others: pd.DataFrame, label: str, format_column: str) -> Verdict:
    """How the `label` rate of the speeches `own` stands to that of `others`.

    A gap must also show among the texts that are alike in `format_column`, in whichever of its
    values holds most of the group's words. It is "" if the speeches have one known delivery.
    """
    verdict = _gap(own, others, label)
    if not format_column or verdict not in ("higher", "lower"):
        return verdict
    usual = usual_format(own, format_column)
    own, others = (side[side[format_column] == usual] for side in (own, others))
    return verdict if _gap(own, others, label) == verdict else "format"


def usual_format(speeches: pd.DataFrame, format_column: str) -> str:
    """The value of the column that holds most of the words."""
    return str(speeches.groupby(format_column)["words"].sum().idxmax())


def _gap(own: pd.DataFrame, others: pd.DataFrame, label: str) -> Verdict:
    theirs, ours = (
        ratio(side[label].to_numpy(float), side["words"].to_numpy(float)) for side in (others, own)
    )
    gap, low, high = difference(theirs, ours)
    if not (low > 0 or high < 0):
        return "unclear"
    members, rest = (_by_speaker(side, label) for side in (own, others))
    if len(members) == 1:
        _, low, high = difference(_mean_speaker(rest, label), ours)
        holds = low > 0 if gap > 0 else high < 0
    else:
        holds = abs(gap) > _margin_over_speakers(members, rest, label)
    if not holds:
        return "speakers"
    return "higher" if gap > 0 else "lower"


def _mean_speaker(speakers: pd.DataFrame, label: str) -> Interval:
    """The mean of speakers' rates, each counted once, with Student's interval cut to their range.

    A rate pooled by words may be little more than that of whoever spoke most.
    """
    rated = speakers[speakers["words"] >= min(_FEWEST_WORDS, speakers["words"].median())]
    rates = rated[label] / rated["words"]
    mean, margin = rates.mean(), t_margin(rates.sem(), len(rates) - 1)
    return Interval(mean, np.fmax(mean - margin, rates.min()), np.fmin(mean + margin, rates.max()))


def _margin_over_speakers(ours: pd.DataFrame, theirs: pd.DataFrame, label: str) -> float:
    """The gap's 95% margin from the leave-one-speaker-out jackknife.

    A speaker leaves both sides at once, so a change that each of them makes is still found.
    """
    sizes = [side["words"] for side in (ours, theirs) if len(side) > 1]
    freedom = max(min(words.sum() ** 2 / (words**2).sum() for words in sizes) - 1, 1.0)
    first, second = (side.sum() - side for side in ours.align(theirs, fill_value=0))
    gaps = (first[label] / first["words"] - second[label] / second["words"]).dropna().to_numpy()
    return float(t_margin(np.sqrt(jackknife_variance(gaps)), freedom))


def _by_speaker(speeches: pd.DataFrame, label: str) -> pd.DataFrame:
    """Counts and words. A speech with no speaker stands alone."""
    speeches = speeches[speeches["words"] > 0]
    person = speeches["speaker"].where(speeches["speaker"] != "", " " + speeches["id"])
    return speeches[[label, "words"]].astype(float).groupby(person).sum()
