"""The charts of a partisanship fit that span its periods, beyond the series itself."""

from collections.abc import Hashable
from dataclasses import dataclass

import pandas as pd

from polispeech.analyses.partisanship import charts, trend_charts
from polispeech.analyses.partisanship.model import Fit, findings, trends
from polispeech.analyses.partisanship.model.intervals import RUNS_LOW, TRUTH
from polispeech.analyses.partisanship.model.roster import BENCHES
from polispeech.analyses.partisanship.model.topics import BETWEEN, WITHIN
from polispeech.analyses.partisanship.report.period import PeriodPresenter
from polispeech.report.pieces import Chart, Finding
from polispeech.report.presenter import FitPresenter, cached
from polispeech.report.tables import measured, percentage, table_of

PAIRS_NOTE = (
    "Each figure is how sure one phrase leaves a listener, in percent, of which of the two it came "
    "from; 50 is a coin toss. Nothing is held constant. A “?” has too few speakers for an "
    "interval, and a blank too few for an estimate."
)
VOTES_NOTE = (
    "Above, how sure one phrase makes a listener. Below, the distance between the two sides’ mean "
    "roll-call scores, among the speakers who have one. Both have 95% intervals. That two lines "
    "move together does not show that one causes the other."
)


@dataclass(frozen=True)
class TrendsPresenter(FitPresenter):
    """A chart is None if the fit lacks what it draws."""

    fit: Fit
    period: PeriodPresenter

    @classmethod
    def within(cls, period: PeriodPresenter) -> "TrendsPresenter":
        return cls(period.record, period.fit, period, cache=period.cache)

    @property
    def selection(self) -> Hashable:
        return self.period.selection

    @cached
    def pairs_finding(self) -> Finding | None:
        sentence = findings.pairs(self.fit, self.period.name)
        return self.period.finding(sentence, sample=self._pairs_sample) if sentence else None

    @cached
    def pairs_chart(self) -> Chart | None:
        fit = self.fit
        if fit.pairs.empty or fit.pairs["value"].isna().all():
            return None
        cells = fit.pairs.dropna(subset="value").merge(fit.periods[["period", "label"]], how="left")
        cells["pair"] = [
            " against ".join(map(fit.sides.group_name, pair)).replace(BENCHES[0], "Government")
            for pair in zip(cells["first"], cells["second"], strict=True)
        ]
        headings = {
            "pair": "Pair",
            "label": "Period",
            **percentage("How sure after one phrase", "value", "low", "high"),
            **percentage("With labels shuffled", "random"),
            "speakers_first": "Speakers of the first",
            "speakers_second": "Speakers of the second",
        }
        return self.period.chart(
            trend_charts.pair_matrix(fit.periods, cells),
            table_of(cells, headings),
            "How easily one phrase tells each pair apart",
            f"{PAIRS_NOTE} {self._pairs_sample}",
        )

    @cached
    def benches_chart(self) -> Chart | None:
        """Government against opposition, with its interval."""
        fit = self.fit
        if fit.pairs.empty or len(fit.measured) < 2:
            return None
        rows = fit.periods.assign(gap="").merge(fit.pairs[fit.pairs["first"] == BENCHES[0]])
        if rows["value"].isna().all():
            return None
        lines = charts.with_placebo("Government against opposition", rows.assign(interval=TRUTH))
        return self.period.chart(
            charts.series(lines, "How sure after one phrase").update_layout(height=280),
            charts.series_table(lines),
            "How sure one phrase makes a listener: government against opposition",
            f"Every party is counted, on the bench where it sat. The range is a {TRUTH}. "
            + self._pairs_sample,
        )

    @cached
    def within_and_between_chart(self) -> Chart | None:
        """Figure 5."""
        fit = self.fit
        if not (fit.spans_time and {WITHIN, BETWEEN} <= set(fit.topics["topic"])):
            return None
        lines = [
            charts.Line("Words within a topic", trends.topic_series(fit, WITHIN)),
            charts.Line("The topic alone", trends.topic_series(fit, BETWEEN), second=True),
        ]
        return self.period.chart(
            charts.series(lines, "How sure after one phrase").update_layout(height=320),
            charts.series_table(lines),
            "Partisanship within and between topics, over time",
            f"{self.period.by_model} The ranges hold 95% of {RUNS_LOW}. {self.period.whole_sample}",
        )

    @cached
    def votes_chart(self) -> Chart | None:
        """Figure 8, panel A."""
        fit, distance = self.fit, trends.roll_call_distance(self.fit)
        if not fit.spans_time or distance["value"].count() < 2:
            return None
        speech = charts.Line("Speech", fit.line(fit.leading_estimator))
        votes = charts.Line(
            "Roll-call votes", distance.assign(interval=TRUTH), second=True, spec=".2f"
        )
        both = speech.table.join(distance[["value", "low", "high", "scored"]].add_prefix("votes_"))
        headings = {
            "label": "Period",
            **percentage("How sure after one phrase", "value", "low", "high"),
            **measured("Distance in votes", "score", "votes_value", "votes_low", "votes_high"),
            "votes_scored": "Speakers with a score",
        }
        return self.period.chart(
            trend_charts.speech_and_votes(speech, votes),
            table_of(both.dropna(subset=["value", "votes_value"], how="all"), headings),
            f"Speech and roll-call votes over time: {' against '.join(fit.sides.labels)}",
            f"{VOTES_NOTE} {self.period.whole_sample}",
        )

    @property
    def _pairs_sample(self) -> str:
        sizes: pd.DataFrame = self.fit.pairs.dropna(subset="value").filter(like="speakers_")
        return f"Sample: {sizes.min().min():,} to {sizes.max().max():,} speakers a side and period."
