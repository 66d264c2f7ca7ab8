"""The findings and charts of one period of a partisanship fit."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from polispeech.analyses.partisanship import charts
from polispeech.analyses.partisanship.model import Fit, findings
from polispeech.analyses.partisanship.model.intervals import OF_MODEL, RUNS_LOW
from polispeech.analyses.partisanship.model.topics import BETWEEN, WITHIN
from polispeech.analyses.partisanship.model.trends import topic_series
from polispeech.analyses.partisanship.report.methods import ESTIMATES
from polispeech.corpus.builtin import builtins
from polispeech.report.pieces import Chart, Finding
from polispeech.report.presenter import FitPresenter, cached
from polispeech.report.tables import percentage, table_of
from polispeech.wording import Statement, count_of

FEWEST_PHRASES = 30  # of a speaker whose score is drawn
#: Built-in corpora whose descriptions warn of something that lifts the estimate.
_FLAWED = ("record", "congress109")
_EXPLAINED = {
    "leave_out": "The direct estimate judges each speaker by what everyone else said.",
    "adjusted": "The adjusted estimate judges each speaker by what others said, and compares "
    "like with like.",
    "penalized": "The cautious model shrinks each phrase’s lean toward none, so it runs low where "
    "there is little speech.",
}
_MEASURE = "how sure a listener is, on average, of a speaker’s true {} from wording alone"


@dataclass(frozen=True)
class PeriodPresenter(FitPresenter):
    fit: Fit
    name: str  # as in the column `period`

    @property
    def selection(self) -> Hashable:
        return self.name

    @cached_property
    def about(self) -> pd.Series:
        """The period's row of `periods`."""
        return self.fit.periods.iloc[self.fit.number(self.name)]

    @property
    def has_leaning_phrases(self) -> bool:
        """Without any, the model has too little to go on for longer speech or topics."""
        return bool(self.about["leaning"])

    @property
    def caveat(self) -> str:
        """What must go with any partisanship measured in this corpus."""
        by_delivery = findings.delivery(self.fit, list(self.fit.measured["period"]))
        return self.flaw or by_delivery.replace("explain it", "pass for partisanship").strip()

    @property
    def flaw(self) -> str:
        """The warning in a built-in corpus's description, if it has one."""
        reference = self.record.source.reference
        return builtins()[reference].description if reference in _FLAWED else ""

    @property
    def when(self) -> str:
        """Ends a title with the period, if the fit has several."""
        return f", {self.about['label']}" if len(self.fit.measured) > 1 else ""

    @property
    def sample(self) -> str:
        about, (first, second) = self.about, self.fit.sides.labels
        return (
            f"Sample for {about['label']}: {count_of(about['uses'], 'use')} of phrases, by "
            f"{count_of(about['speakers_a'], 'speaker')} ({first}) and {about['speakers_b']:,} "
            f"({second})."
        )

    @property
    def whole_sample(self) -> str:
        measured = self.fit.measured
        if len(measured) == 1:
            return self.sample
        speakers = measured["speakers_a"] + measured["speakers_b"]
        return (
            f"Sample: {count_of(measured['uses'].sum(), 'use')} of phrases in {len(measured):,} "
            f"periods, each with {speakers.min():,} to {speakers.max():,} speakers."
        )

    def rows(self, table: pd.DataFrame) -> pd.DataFrame:
        """The period's rows of one of the fit's tables."""
        return table[table["period"] == self.name]

    def finding(self, said: Statement, measure: str = "", sample: str = "") -> Finding:
        """A sentence on this period. By default its measure is partisanship."""
        measure = measure or f"{_MEASURE.format(self.fit.sides.noun)}; 50% is a coin toss"
        basis = f"{self.caveat} Measure: {measure}. {sample or self.sample} {self.source}".strip()
        return Finding(said.sentence, basis, said.figures)

    @cached
    def headlines(self, estimator: str, trend_first: bool = True) -> list[Finding]:
        """After a minute and after one phrase, and the change over time."""
        change = findings.change(self.fit, estimator)
        return [
            self.finding(sentence, sample=self.whole_sample if sentence == change else "")
            for sentence in findings.headlines(self.fit, estimator, self.name, trend_first)
        ]

    @cached
    def topics_finding(self) -> Finding | None:
        """Partisanship between topics and within them."""
        topics = self.rows(self.fit.topics).set_index("topic")
        if not {WITHIN, BETWEEN} <= set(topics.index):
            return None
        within, between = topics.loc[WITHIN], topics.loc[BETWEEN]
        said = "we cannot say whether the sides differed more in their topics or in their words"
        # The model runs lower within topics than between them, so only this order is safe.
        if within["low"] > between["high"]:
            said = (
                "the sides differed more in their words for a topic than in which topics they chose"
            )
        figures = (
            f"Within a topic, one phrase leaves the cautious model {_sure(within)}; the topic "
            f"alone leaves it {_sure(between)}. That model runs low, so both may be higher."
        )
        return self.finding(Statement(f"In {self.about['label']}, {said}.", figures))

    def lines(self, estimator: str) -> list[charts.Line]:
        """An estimator's series with real labels and with shuffled ones."""
        plug_in = estimator == "plug_in"
        names = (
            ("Naive, real", "Naive, shuffled") if plug_in else ("Real labels", "Shuffled labels")
        )
        naive = estimator not in ESTIMATES
        return [
            charts.Line(name, self.fit.line(estimator, parties), parties == "random", naive)
            for name, parties in zip(names, ("real", "random"), strict=True)
        ]

    @cached
    def series_note(self, estimator: str, naive: bool = False) -> str:
        """What the series' lines and ranges are."""
        fit, held = self.fit, " and ".join(self.fit.held_constant)
        return (
            f"{' against '.join(fit.sides.labels)}. 50% is a coin toss, which is what shuffling "
            f"the labels among speakers should give. {_EXPLAINED[estimator]} "
            + _ranges(self._series_lines(estimator, naive))
            + (f" It does not hold {held} constant." if held and estimator == "leave_out" else "")
        )

    @cached
    def series_chart(self, estimator: str, naive: bool = False) -> Chart:
        """An estimate over time beside its placebo, and with `naive` the plug-in's too."""
        lines = self._series_lines(estimator, naive)
        figure = charts.series(lines, "How sure after one phrase")
        biased = " The naive estimate is biased upward." if naive else ""
        return self.chart(
            charts.marked(figure, self.fit.periods, self.fit.number(self.name)),
            charts.series_table(lines, "How sure after one phrase"),
            f"How sure one phrase makes a listener of the speaker’s {self.fit.sides.noun}: "
            f"{' against '.join(self.fit.sides.labels)}, {ESTIMATES[estimator].lower()}",
            f"{self.series_note(estimator, naive)}{biased} {self.whole_sample}",
        )

    @cached
    def jensen_chart(self) -> Chart:
        lines = self.lines("jensen")
        return self.chart(
            charts.series(lines, "Mean correlation", chance=False),
            charts.series_table(lines, "Mean correlation"),
            "The index of Jensen and co-authors, with real and with shuffled labels",
            f"The mean correlation of a phrase’s count with {self.fit.sides.noun}. It is biased: "
            f"with shuffled labels it should be zero. {_ranges(lines)} {self.whole_sample}",
        )

    @property
    def length_note(self) -> str:
        source = "passages" if self.fit.length else "phrases, drawn at random,"
        pace = "Minutes are not shown, because these counts do not say how many words were spoken."
        if np.isfinite(rate := self.about["phrases_per_minute"]):
            words = self.fit.words_per_minute
            pace = f"Here, {words} words (about a minute) hold {rate:.0f} counted phrases."
        return (
            f"The solid line is tested on real {source} from speakers that the listener never "
            "heard, and ends where a side has under 12 who say that much. The "
            f"theory treats every phrase as fresh evidence, and so runs too high. {pace}"
        )

    @cached
    def length_chart(self) -> Chart:
        curve = self.rows(self.fit.posterior)
        headings = {
            "phrases": "Counted phrases heard",
            **percentage("How sure, real speech", "held_out", "held_out_low", "held_out_high"),
            **percentage("How sure, in theory", "value", "low", "high"),
            **percentage("How sure, labels shuffled", "random"),
        }
        return self.chart(
            charts.by_length(curve, self.about["phrases_per_minute"]),
            table_of(curve, headings),
            f"How sure a listener is of the speaker’s {self.fit.sides.noun} after 1 to 100 phrases"
            f"{self.when}",
            f"{self.length_note} Bands hold 95% of {OF_MODEL}. {self.sample}",
        )

    @property
    def topics(self) -> pd.DataFrame:
        """A row for each topic."""
        topics = self.rows(self.fit.topics)
        return topics[~topics["topic"].isin([WITHIN, BETWEEN])]

    @cached
    def topics_chart(self) -> Chart:
        headings = {
            "topic": "Topic",
            **percentage("How sure after one phrase", "value", "low", "high"),
            **percentage("With labels shuffled", "random"),
            **percentage("Share of speech", "share"),
        }
        return self.chart(
            charts.by_topic(self.topics),
            table_of(self.topics.sort_values("value", ascending=False), headings),
            f"Partisanship within each topic{self.when}",
            f"{self.by_model} Lines hold 95% of {RUNS_LOW}. {self.sample}",
        )

    @cached
    def topic_chart(self, name: str) -> Chart:
        """One topic over time."""
        lines = charts.with_placebo("Real labels", topic_series(self.fit, name))
        return self.chart(
            charts.series(lines).update_layout(height=260),
            charts.series_table(lines),
            f"Partisanship within the topic “{name}”, over time",
            f"{self.by_model} The range holds 95% of {RUNS_LOW}. {self.whole_sample}",
        )

    def own_topic_chart(self, table: pd.DataFrame, name: str) -> Chart:
        """`table` is from `Fit.topic_partisanship`."""
        line = charts.Line("Your topic", table.assign(low=np.nan, high=np.nan))
        return self.chart(
            charts.series([line]).update_layout(height=260),
            charts.series_table([line]),
            f"Partisanship within {name}, over time",
            f"{self.by_model} A first look, with no interval and no placebo. {self.whole_sample}",
        )

    @property
    @cached
    def speakers(self) -> pd.DataFrame:
        """Those whose score can be drawn."""
        everyone = self.rows(self.fit.speakers)
        drawn = everyone[everyone["phrases"] >= FEWEST_PHRASES].dropna(subset="held_out_score")
        return drawn.dropna(subset="roll_call") if drawn["roll_call"].notna().any() else drawn

    @cached
    def roll_call_finding(self) -> Finding | None:
        sentence = findings.roll_call(self.fit, self.speakers)
        return self.speaker_finding(sentence) if sentence else None

    def speaker_finding(self, sentence: Statement) -> Finding:
        listener = "a listener who learned from everyone else"
        side = self.fit.sides.labels[1]
        return self.finding(
            sentence, f"how much a speaker’s average phrase sounds like {side} to {listener}"
        )

    @cached
    def speakers_chart(self) -> Chart:
        sides = self.fit.sides
        headings = {
            "speaker": "Speaker",
            "party": f"Their {sides.noun}",
            **percentage(f"Sounds like {sides.labels[1]}", "held_out_score"),
            "phrases": "Counted phrases",
            "roll_call": "Roll-call score",
        }
        named = self.speakers.assign(party=self.speakers["party"].map(sides.group_name))
        return self.chart(
            charts.by_speaker(self.speakers, sides.groups, sides.labels),
            table_of(named, headings).dropna(axis=1, how="all"),
            f"How much each speaker sounds like {sides.labels[1]}{self.when}",
            "A score is what the speaker’s average phrase suggests to a listener who learned from "
            f"everyone else. Scores have no interval. Drawn: "
            f"{count_of(len(self.speakers), 'speaker')} with at least {FEWEST_PHRASES} phrases. "
            f"{self.sample}",
        )

    def _series_lines(self, estimator: str, naive: bool) -> list[charts.Line]:
        return self.lines(estimator) + (self.lines("plug_in") if naive else [])

    @property
    def by_model(self) -> str:
        measure = _MEASURE.format(self.fit.sides.noun)
        return f"The measure is {measure}, after one phrase, by the cautious model."

    def chart(self, figure: go.Figure, table: pd.DataFrame, title: str, caption: str) -> Chart:
        return Chart(figure, title, caption, self.source, table=table, caveat=self.caveat)


def _ranges(lines: list[charts.Line]) -> str:
    ranged = [line for line in lines if line.table["low"].notna().any()]
    said = " ".join(f"The range around “{line.name}”: {line.meaning}." for line in ranged)
    return said if ranged and ranged[0] is lines[0] else f"The estimate has no interval. {said}"


def _sure(row: pd.Series) -> str:
    interval = (
        f"noise spans {row['low']:.1%} to {row['high']:.1%}; " if pd.notna(row["low"]) else ""
    )
    return f"{row['value']:.1%} sure ({interval}{row['random']:.1%} shuffled)"
