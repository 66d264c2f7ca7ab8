"""What a fit can say over time beyond its own series: figures 5, 7 and 8A of the paper."""

import numpy as np
import pandas as pd

from polispeech.analyses.partisanship.model.counts import A, B
from polispeech.analyses.partisanship.model.resampling import FEWEST_FOR_INTERVAL
from polispeech.analyses.partisanship.model.result import Fit
from polispeech.analyses.partisanship.model.topics import holds_keyword
from polispeech.stats.uncertainty import t_margin

_OF_EACH_SIDE = 4  # phrases


def topic_series(fit: Fit, topic: str) -> pd.DataFrame:
    """`Fit.periods`, with a topic's `value`, `low`, `high`, `random` and `share`."""
    return fit.periods.merge(fit.topics[fit.topics["topic"] == topic], on="period", how="left")


def top_over_time(fit: Fit, topic: str = "", names: bool = False) -> pd.DataFrame:
    """Each side's phrases with the most partisanship over all periods, as `Fit.ranked` has them.

    Only a phrase that clearly leans in some period is eligible. `loading` has the sign of the sum.
    """
    phrases = fit.modelled.groupby("phrase")[
        ["partisanship", "uses_a", "uses_b", "users", "clear"]
    ].sum()
    phrases = phrases[phrases["clear"] > 0].assign(clear=True)
    stems = fit.vocabulary["stems"][phrases.index]
    phrases = phrases.assign(loading=phrases["partisanship"], stems=stems)
    if topic:
        phrases = phrases[holds_keyword(phrases["stems"], fit.keywords[topic])]
    ranked = fit.ranked(phrases, names)
    return ranked.groupby(ranked["loading"] > 0).head(_OF_EACH_SIDE)


def roll_call_distance(fit: Fit) -> pd.DataFrame:
    """`Fit.periods`, with the distance between the sides' mean roll-call scores.

    That is `value`, with Welch's 95% interval as `low` and `high`, among the `scored` speakers. It
    is NaN where a side has too few.
    """
    sides = fit.speakers.groupby(["period", "side"])["roll_call"].agg(["mean", "sem", "count"])
    sides = sides.unstack("side").reindex(fit.periods["period"])
    fewest = sides["count"].min(axis=1).where(lambda n: n >= FEWEST_FOR_INTERVAL)
    value = (sides["mean"][B] - sides["mean"][A]).abs().where(fewest.notna())
    margin = t_margin(np.hypot(sides["sem"][A], sides["sem"][B]), fewest - 1)
    figures = {"value": value, "low": value - margin, "high": value + margin}
    return fit.periods.join(
        pd.DataFrame(figures).assign(scored=sides["count"].sum(axis=1)), on="period"
    )
