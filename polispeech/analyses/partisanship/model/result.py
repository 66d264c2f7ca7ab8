"""A partisanship fit, as it is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from polispeech.analyses.partisanship.model.intervals import reported_series
from polispeech.analyses.partisanship.model.posterior import phrase_partisanship_by_period, rates_at
from polispeech.analyses.partisanship.model.sides import Sides
from polispeech.analyses.partisanship.model.subjects import Subjects
from polispeech.analyses.partisanship.model.topics import Topics

_FEWEST_USERS = 3  # of a ranked phrase, whose lean may be known from other periods
#: The note of a fit whose text was not kept.
IN_BATCHES = (
    "This file was counted in batches and its text was not kept, so there are no sentences to "
    "show. The numbers are not affected. For sentences, fit a smaller part of the file."
)


@dataclass(frozen=True, eq=False)
class Examples:
    """Documents to quote from, by `id`. Phrases, periods and sides are given by number."""

    phrases: pd.DataFrame  # phrase, period, side, id
    speakers: pd.DataFrame  # period, speaker_id, id

    def of_phrase(self, phrase: int, period: int) -> pd.DataFrame:
        """Its rows of `phrases`."""
        rows = self.phrases[(self.phrases["phrase"] == phrase) & (self.phrases["period"] == period)]
        return rows.astype({"id": "str"})

    def of_speaker(self, speaker_id: str, period: int) -> pd.Series:
        """The ids of their documents."""
        rows = self.speakers[self.speakers["speaker_id"] == speaker_id]
        return rows.loc[rows["period"] == period, "id"]


@dataclass(frozen=True, eq=False)
class Fit:
    """Probabilities run from 0 to 1.

    The stored `low` and `high` hold 95% of sampling noise, and no bias. Show them to a reader
    only through `line` and `tables`, which say what they mean (see `intervals`).
    """

    sides: Sides
    #: period, label, years, speakers_a, speakers_b, uses, words, gap, phrases_per_minute; and how
    #: many phrases clearly lean: leaning, and leaning_random for the mean shuffle; not_held (the
    #: covariates that the adjusted estimate cannot hold constant there); and
    #: by_delivery (whether the sides' words were mostly written down in different ways)
    periods: pd.DataFrame
    #: period, estimator, parties, value, low, high. For random parties: the mean over shuffles,
    #: and the range that holds 95% of single shuffles.
    series: pd.DataFrame
    #: estimator, from_periods, to_periods (as labels), before, after, change, low, high
    changes: pd.DataFrame
    #: period, estimator, in_sample, out_of_sample
    validation: pd.DataFrame
    #: period, phrases; the model's value, low, high, random; and on real passages by unseen
    #: speakers, held_out, held_out_low, held_out_high
    posterior: pd.DataFrame
    #: period, topic, value, low, high, random, share
    topics: pd.DataFrame
    #: period, speaker, party, side, score, held_out_score, phrases, roll_call
    speakers: pd.DataFrame
    #: phrase, stems; from text also cased ("" if it has no capitals) and the phrases that
    #: usually come before and after it (see `Passages.neighbours`)
    vocabulary: pd.DataFrame
    #: A row for each phrase in each period in which it is said, both by number: phrase, period,
    #: uses_a, uses_b, users, loading (φ), clear. Read it through `modelled`.
    usage: pd.DataFrame
    keywords: dict[str, list[str]]  # of each topic, stemmed
    language: str
    length: int  # words in a phrase; 0 where the phrases came ready counted
    held_constant: tuple[str, ...]
    words_per_minute: int
    converged: bool
    notes: tuple[str, ...]
    examples: Examples | None = None  # for a corpus whose documents can be fetched one by one
    #: `pairs.COLUMNS`; empty if there are only the two sides
    pairs: pd.DataFrame = field(default_factory=pd.DataFrame)

    @cached_property
    def modelled(self) -> pd.DataFrame:
        """`usage`, with the model's rate_a and rate_b, and partisanship (ζ)."""
        usage = self.usage
        if "clear" not in usage:  # a fit of the first method version
            return usage.assign(clear=usage["loading"] != 0)
        if "partisanship" in usage:
            return usage
        period, uses = usage["period"].to_numpy(), (usage["uses_a"] + usage["uses_b"]).to_numpy()
        words = self._totals.reindex(self.periods.index, fill_value=0).to_numpy(float)
        rates, _ = rates_at(uses, usage["loading"].to_numpy(float), period, words)
        return with_rates(usage, rates, phrase_partisanship_by_period(rates, period))

    @cached_property
    def leading_estimator(self) -> str:
        """The one with a true interval that holds constant what was asked, if there is one."""
        if self.reported.query("estimator == 'adjusted'")["value"].notna().any():
            return "adjusted"
        return "penalized" if self.held_constant else "leave_out"

    @cached_property
    def measured(self) -> pd.DataFrame:
        """The periods that are not gaps, indexed by their numbers."""
        return self.periods[self.periods["gap"] == ""]

    @property
    def spans_time(self) -> bool:
        """Whether there are enough periods to speak of a trend."""
        return len(self.measured) >= 3

    @property
    def why_no_sentences(self) -> str:
        """Empty if the fit came from a corpus that may be at hand."""
        if not self.length:
            return "This corpus is numbers only: it came as counts. Choose another for sentences."
        return IN_BATCHES if IN_BATCHES in self.notes else ""

    @cached_property
    def written(self) -> pd.Series:
        """Each phrase as a page shows it."""
        plain = self.vocabulary["phrase" if self.length else "stems"]
        cased = self.vocabulary.get("cased", plain)
        return cased.where(cased != "", plain)

    @cached_property
    def reported(self) -> pd.DataFrame:
        """`series` as it is shown and exported."""
        return reported_series(self.series, bool(self.held_constant))

    def line(self, estimator: str, parties: str = "real") -> pd.DataFrame:
        """One series, beside its periods' descriptions."""
        return self._lines[estimator, parties].copy(deep=False)

    @cached_property
    def _lines(self) -> dict[tuple[str, str], pd.DataFrame]:
        lines = self.reported.groupby(["estimator", "parties"])
        return {key: self.periods.merge(rows, on="period") for key, rows in lines}

    def number(self, period: str) -> int:
        """A period's place in `periods`."""
        return self.periods["period"].tolist().index(period)

    def phrases_in(self, period: str) -> pd.DataFrame:
        """A period's rows of `modelled`, indexed by phrase, with its `written` form and `stems`."""
        usage = self.modelled[self.usage["period"] == self.number(period)].set_index("phrase")
        return usage.assign(
            written=self.written.array.take(usage.index),
            stems=self.vocabulary["stems"].array.take(usage.index),
        )

    def leaning_in(self, period: str) -> pd.DataFrame:
        """The rows of `phrases_in` that clearly lean."""
        return self.phrases_in(period).query("clear")

    def ranked(self, phrases: pd.DataFrame, names: bool = False) -> pd.DataFrame:
        """Those of some `phrases_in` that clearly lean, the most partisan first.

        They are folded (see `Subjects.fold`), and `written` is the whole phrase.
        """
        leaning = phrases[phrases["clear"] & (phrases["users"] >= _FEWEST_USERS)]
        leaning = leaning.sort_values("partisanship", key=abs, ascending=False)
        chosen = self.subjects.fold(leaning["uses_a"] + leaning["uses_b"], names)
        leaning = leaning[leaning.index.isin(chosen)]
        return leaning.assign(written=[self.subjects.whole(phrase) for phrase in leaning.index])

    @cached_property
    def subjects(self) -> Subjects:
        return Subjects(self.vocabulary, self.written, self.language)

    def history(self, phrase: int) -> pd.DataFrame:
        """A phrase's usage in every period, with its uses in 100,000 phrases of each side."""
        usage = self.modelled[self.usage["phrase"] == phrase].set_index("period")
        usage = usage.astype({"clear": int}).reindex(self.periods.index, fill_value=0)
        usage = usage.astype({"clear": bool})
        totals = self._totals.reindex(usage.index)
        return self.periods.assign(
            **usage,
            **{f"per_100k_{s}": 1e5 * usage[f"uses_{s}"] / totals[f"uses_{s}"] for s in "ab"},
        )

    @cached_property
    def _totals(self) -> pd.DataFrame:
        return self.usage.groupby("period")[["uses_a", "uses_b"]].sum()

    def topic_partisanship(self, keywords: Sequence[str]) -> pd.DataFrame:
        """For each period, the `value` and `share` of one more topic, from its stemmed keywords."""
        usage = self.modelled
        topic = Topics.match(
            {"": keywords},
            self.vocabulary["stems"],
            usage["phrase"].to_numpy(),
            usage["period"].to_numpy(),
            (usage["uses_a"] + usage["uses_b"]).to_numpy(),
            len(self.periods),
        )
        value = topic.partisanship(usage[["rate_a", "rate_b"]].to_numpy(float))[:, -1]
        return self.periods.assign(value=value, share=topic.uses[:, 0] / self.periods["uses"])


def with_rates(usage: pd.DataFrame, rates: np.ndarray, partisanship: np.ndarray) -> pd.DataFrame:
    """See `Fit.modelled`."""
    usage = usage.assign(partisanship=partisanship.round(14).astype(np.float32))
    usage[["rate_a", "rate_b"]] = rates.astype(np.float32)
    first = ["phrase", "period", "uses_a", "uses_b", "users", "rate_a", "rate_b", "loading"]
    return usage[[*first, "partisanship", "clear"]]
