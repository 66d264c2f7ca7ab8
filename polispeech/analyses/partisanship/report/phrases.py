"""The phrases of one period of a partisanship fit, and their charts."""

from collections.abc import Hashable
from dataclasses import dataclass

import pandas as pd

from polispeech.analyses.partisanship import phrase_charts as charts
from polispeech.analyses.partisanship.model import Fit, phrase_findings
from polispeech.analyses.partisanship.model.tables import times_other_side
from polispeech.analyses.partisanship.model.topics import holds_keyword
from polispeech.analyses.partisanship.model.trends import top_over_time
from polispeech.analyses.partisanship.report.period import PeriodPresenter
from polispeech.analyses.partisanship.trend_charts import phrases_over_time
from polispeech.report.pieces import Chart, Finding
from polispeech.report.presenter import FitPresenter, cached
from polispeech.report.tables import measured, table_of

_TOP = 10  # phrases of each side
_ZETA = (
    "A phrase’s partisanship is how many points a listener’s belief would move without it. It "
    "grows with how one-sided the phrase is and how often it is said, and has no interval."
)


@dataclass(frozen=True)
class PhrasesPresenter(FitPresenter):
    fit: Fit
    period: PeriodPresenter
    names: bool = False  # whether names and turns of phrase are ranked too

    @classmethod
    def within(cls, period: PeriodPresenter, names: bool = False) -> "PhrasesPresenter":
        return cls(period.record, period.fit, period, names, cache=period.cache)

    @property
    def selection(self) -> Hashable:
        return self.period.selection, self.names

    @property
    @cached
    def are_clear(self) -> bool:
        return phrase_findings.phrases_are_clear(self.fit, self.period.name)

    @cached
    def finding(self, phrase: int | None = None) -> Finding:
        """On one phrase or, by default, on each side's most telling ones."""
        fit, period = self.fit, self.period.name
        if phrase is None:
            sentence = phrase_findings.top_phrases(fit, period, self.names)
        else:
            sentence = phrase_findings.one_phrase(fit, period, phrase)
        measure = "uses of stemmed phrases, counted in this corpus alone, with no interval"
        return self.period.finding(sentence, measure)

    @cached
    def said(self, topic: str = "") -> pd.DataFrame:
        """The phrases that are said in the period, or those of one topic."""
        if not topic:
            phrases = self.fit.phrases_in(self.period.name)
            return phrases.assign(times_other_side=times_other_side(phrases))
        phrases = self.said()
        return phrases[holds_keyword(phrases["stems"], self.fit.keywords[topic])]

    @cached
    def leaning(self, topic: str = "") -> pd.DataFrame:
        return self.fit.ranked(self.said(topic), self.names)

    @cached
    def history(self, phrase: int) -> pd.DataFrame:
        return self.fit.history(phrase)

    @property
    def chance_note(self) -> str:
        about = self.period.about
        return (
            f"{about['leaning']:,} phrases clearly lean in {about['label']}; shuffled labels "
            f"give about {about['leaning_random']:,.0f}."
        )

    @cached
    def top_chart(self, topic: str = "", most: int = _TOP) -> Chart:
        leaning = self.leaning(topic)
        top, sides = leaning.groupby(leaning["loading"] > 0).head(most), self.fit.sides
        return self.period.chart(
            charts.top_bars(top, sides.groups, sides.labels),
            charts.phrase_table(top, sides.labels),
            f"The most partisan phrases of each side{self._selected(topic)}",
            ("" if self.names else "Names and turns of phrase are left out. ")
            + self._phrase_caption,
        )

    @cached
    def frequency_chart(self, chosen: int | None, topic: str = "") -> Chart:
        phrases, sides = self.said(topic), self.fit.sides
        return self.period.chart(
            *charts.frequency_plot(phrases, sides.groups, sides.labels, chosen),
            f"Each phrase’s uses against its partisanship{self._selected(topic)}",
            f"Only the most partisan and the commonest are drawn. {self._phrase_caption}",
        )

    @cached
    def history_chart(self, phrase: int) -> Chart:
        history = self.history(phrase)
        drawn = history.dropna(subset=["per_100k_a", "per_100k_b"], how="all")
        sides, uses = self.fit.sides, history["uses_a"].sum() + history["uses_b"].sum()
        return self.period.chart(
            charts.history(history, sides.groups, sides.labels),
            table_of(drawn, {"label": "Period", **charts.rates_by_side(sides.labels)}),
            f"How often each side says “{self.fit.written[phrase]}”",
            f"Plain counts ({uses:,} in all), with no interval. A mark is filled where the phrase "
            f"leans by more than chance. {self.period.whole_sample}",
        )

    @cached
    def trend_chart(self, topic: str = "") -> Chart | None:
        """Figure 7. None if there are too few periods, or no phrase leans."""
        fit = self.fit
        if not fit.spans_time or (top := top_over_time(fit, topic, self.names)).empty:
            return None
        histories = pd.concat(
            self.history(row.Index).assign(
                written=row.written, stems=row.stems, side=int(row.loading > 0)
            )
            for row in top.itertuples()
        )
        headings = {
            "written": "Phrase",
            "label": "Period",
            **measured("Partisanship", "points", "partisanship", scale=100),
            **charts.rates_by_side(fit.sides.labels),
        }
        return self.period.chart(
            phrases_over_time(fit.periods, histories, fit.sides.groups),
            table_of(histories[histories["gap"] == ""], headings),
            "Each side’s most partisan phrases over time" + (f", on “{topic}”" if topic else ""),
            f"{self.up_and_down} {_ZETA} {self.period.whole_sample}",
        )

    @property
    def up_and_down(self) -> str:
        return f"Up is {self.fit.sides.labels[1]}, and down is {self.fit.sides.labels[0]}."

    def _selected(self, topic: str) -> str:
        return self.period.when + (f", on “{topic}”" if topic else "")

    @property
    def _phrase_caption(self) -> str:
        doubt = "" if self.are_clear else " These may be chance."
        return f"{_ZETA} {self.chance_note}{doubt} {self.period.sample}"
