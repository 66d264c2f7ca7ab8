"""A partisanship fit, as it is stored."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from polispeech.partisanship.sides import Sides


@dataclass(frozen=True, eq=False)
class Fit:
    """Probabilities run from 0 to 1. `low` and `high` bound a 95% interval, where there is one."""

    sides: Sides
    #: period, label, years, speakers_a, speakers_b, uses, words, gap, phrases_per_minute
    periods: pd.DataFrame
    #: period, estimator, parties, value, low, high. For random parties: the mean over shuffles,
    #: and the range that holds 95% of single shuffles.
    series: pd.DataFrame
    #: estimator, from_periods, to_periods (as labels), before, after, change, low, high
    changes: pd.DataFrame
    #: period, estimator, in_sample, out_of_sample
    validation: pd.DataFrame
    #: period, phrases, value, low, high, random
    posterior: pd.DataFrame
    #: period, topic, value, low, high, random, share
    topics: pd.DataFrame
    #: period, speaker, party, side, score, held_out_score, phrases, roll_call
    speakers: pd.DataFrame
    #: phrase, stems
    vocabulary: pd.DataFrame
    #: A row for each phrase in each period in which it is said, both by number: phrase, period,
    #: uses_a, uses_b, users, rate_a, rate_b (the model's), loading (φ), partisanship (ζ)
    usage: pd.DataFrame
    language: str
    length: int  # words in a phrase; 0 where the phrases came ready counted
    held_constant: tuple[str, ...]
    words_per_minute: int
    converged: bool
    notes: tuple[str, ...]

    @cached_property
    def measured(self) -> pd.DataFrame:
        """The periods that are not gaps, indexed by their numbers."""
        return self.periods[self.periods["gap"] == ""]

    @cached_property
    def written(self) -> pd.Series:
        """Each phrase as a page shows it."""
        return self.vocabulary["phrase" if self.length else "stems"]

    def line(self, estimator: str, parties: str = "real") -> pd.DataFrame:
        """One series, beside its periods' descriptions."""
        chosen = (self.series["estimator"] == estimator) & (self.series["parties"] == parties)
        return self.periods.merge(self.series[chosen], on="period")

    def tables(self) -> dict[str, pd.DataFrame]:
        """The tables for export, with names in place of numbers."""
        phrases = self.usage.iloc[np.lexsort((-self.usage["partisanship"], self.usage["period"]))]
        phrases = phrases.assign(
            period=self.periods["period"].array.take(phrases["period"]),
            phrase=self.vocabulary["phrase"].array.take(phrases["phrase"]),
            stems=self.vocabulary["stems"].array.take(phrases["phrase"]),
        )
        first = ["period", "phrase", "partisanship"]
        series = self.series.merge(self.periods[["period", "gap"]], on="period")
        return {
            "series": series[series["estimator"] != "jensen"],
            "phrases": phrases[[*first, *phrases.columns.drop(first)]],
            "speakers": self.speakers.assign(side=np.array(["A", "B"])[self.speakers["side"]]),
            "periods": self.periods,
            "changes": self.changes,
            "validation": self.validation,
            "posterior": self.posterior,
            "topics": self.topics,
            "jensen": series[series["estimator"] == "jensen"],
        }
