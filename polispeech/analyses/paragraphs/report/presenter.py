"""The findings, charts and paragraphs of an anti-elite fit, ranked by one column."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import NamedTuple

import pandas as pd

from polispeech.analyses.paragraphs import charts
from polispeech.analyses.paragraphs.model import Fit, changes, comparisons, elites, findings
from polispeech.analyses.paragraphs.report.methods import title
from polispeech.analyses.paragraphs.report.speech import scored
from polispeech.report.pieces import Chart, Finding, NotedChart
from polispeech.report.presenter import FitPresenter, cached
from polispeech.report.rate_charts import has_dates, ranked_intervals, trend_chart, trend_table
from polispeech.report.sources import (
    CLASSIFIER_ERRORS,
    byline,
    inferred_dates,
    left_off,
    longest,
    sample,
    with_date_sources,
)
from polispeech.report.style import party_name
from polispeech.report.tables import Plot, percentage, table_of
from polispeech.speech.comparison.scores import OVER_PASSAGES
from polispeech.stats import rates
from polispeech.wording import Statement, count_of, heading_of, party_members, with_and

_MOST_RANKED = 25
_MOST_BY_DEFAULT = 150  # names: past this, the page opens on something coarser
_CLOSEST = 3
_LEFT_OUT = f"{elites.CAVEAT} So they have no mark."


class Columns(NamedTuple):
    titles: dict[str, str]
    default: str


class Paragraphs(NamedTuple):
    spans: pd.DataFrame  # id, start, end, probability; the highest first
    flagged: bool  # if not, they are only the closest


def columns(fit: Fit) -> Columns:
    """What can be ranked, by title; and the first with few names, most with several speeches."""
    titles = {"group": heading_of(fit.group_column), "speaker": "Speaker", "party": "Party"}
    if fit.group_column.lower() in ("speaker", "party"):
        del titles["group"]
    counts = {by: fit.speeches[by].replace("", None).value_counts() for by in titles}
    offered = [by for by in titles if len(counts[by])] or ["speaker"]
    suitable = (
        by
        for by in offered
        if (counts[by] > 1).mean() > 0.5 and len(counts[by]) <= _MOST_BY_DEFAULT
    )
    return Columns({by: titles[by] for by in offered}, next(suitable, offered[0]))


@dataclass(frozen=True)
class RankingPresenter(FitPresenter):
    """With an `elite`, only the attacks on it count. The name "" stands for everyone."""

    fit: Fit
    by: str
    elite: str = ""

    @property
    def selection(self) -> Hashable:
        return self.by, self.elite

    @property
    @cached
    def speeches(self) -> pd.DataFrame:
        speeches = comparisons.counted(self.fit, self.by)
        if self.elite:
            speeches = elites.narrowed(self.fit, speeches, self.elite)
        if self.by == "party" or (self.by == "group" and self.fit.group_column == "party"):
            speeches["name"] = speeches["party"].map(lambda p: party_members(p) or party_name(p))
        return with_date_sources(speeches, self.record)

    @property
    @cached
    def ranked(self) -> pd.DataFrame:
        return comparisons.ranking(self.speeches)

    @property
    @cached
    def shifts(self) -> pd.DataFrame:
        return comparisons.shifts(self.speeches)

    @property
    def leader(self) -> str:
        return str(comparisons.contenders(self.ranked)["name"].iloc[0])

    @property
    def axis(self) -> str:
        return "Share of words" if self.fit.gives_shares else "Mean score"

    @property
    @cached
    def dated(self) -> bool:
        return has_dates(self.speeches)

    def of(self, name: str, phase: str = "") -> pd.DataFrame:
        """One name's speeches, or those of one phase."""
        own = self.speeches[self.speeches["name"] == name] if name else elites.pooled(self.speeches)
        return own[own["phase"] == phase] if phase else own

    @cached
    def headline(self) -> Finding:
        found = findings.ranking_finding(self.fit, self.speeches, self.ranked, self.elite)
        return self._finding(found, self.speeches)

    @cached
    def shift_findings(self, name: str) -> list[Finding]:
        own = self.of(name)
        return [
            self._finding(
                changes.shift_finding(self.fit, shift, own, self.elite),
                own[own["phase"].isin([shift["from_phase"], shift["to_phase"]])],
            )
            for shift in self.shifts[self.shifts["name"] == name].to_dict("records")
        ]

    @cached
    def trend_finding(self, name: str) -> Finding | None:
        """The later half of a name's months or years against the earlier, if there are enough."""
        trend = changes.trend_finding(self.fit, self.of(name), self.elite)
        return self._finding(*trend) if trend else None

    @cached
    def elite_finding(self, name: str) -> Finding:
        """Only where the fit `names_elites`, as are the next two."""
        found = findings.elite_finding(self._elite_shares(name), name)
        return replace(self, elite="")._finding(found, self.of(name))

    @cached
    def elites_chart(self, name: str) -> NotedChart:
        """How much of a name's words attack each elite."""
        shares = elites.reported(self._elite_shares(name))
        figure = ranked_intervals(shares.assign(group=shares["elite"]), self.axis, self.elite, "%")
        ordered = shares.sort_values("value", ascending=False, kind="stable")
        plot = Plot(figure, table_of(ordered, {"elite": "Elite", **self._values}))
        note = f"{self._over(shares)} A paragraph counts for one elite only. {_LEFT_OUT}"
        return self._chart(plot, f"Elites attacked: {name or 'everyone'}", note, self.of(name))

    @cached
    def elite_trend_chart(self, name: str) -> NotedChart | None:
        """The same, by month or year, if there are several."""
        dated = elites.with_periods(self.of(name))
        if dated["period"].nunique() < 2:
            return None
        shares = elites.reported(elites.elite_shares(self.fit, dated, ["period"]))
        labels = {"elite": "Elite", "period": "Period", **self._values, "speeches": "Speeches"}
        plot = Plot(charts.elite_trends(shares, self.elite), table_of(shares, labels))
        note = f"The panels share one scale, and a long line runs off it. {self._over(shares)}"
        if len(phases := sorted(set(dated["phase"]) - {""})) > 1:
            note += f" It pools {with_and(phases)} speeches, whose mix changes over time."
        return self._chart(plot, f"Elites attacked over time: {name or 'everyone'}", note, dated)

    @cached
    def speech_finding(self, id: str) -> Finding:
        speech = self.speeches[self.speeches["id"] == id].iloc[0]
        about = f"Speech: {byline(speech)}; {speech['words']:,} words. {OVER_PASSAGES}"
        paragraphs = self.fit.paragraphs[self.fit.paragraphs["id"] == id]
        sentence = scored(self.fit, paragraphs, self.elite).sentence
        return Finding(sentence, f"A classifier made the scores. {about} {self.source}")

    @cached
    def ranking_chart(self, name: str = "") -> NotedChart:
        """The highest names and the chosen one; and what a reader must know of its lines."""
        firm = comparisons.contenders(self.ranked)
        # Among many, the highest would otherwise be those with one or two lucky speeches.
        pool = firm if len(self.ranked) > _MOST_RANKED and len(firm) > 1 else self.ranked
        shown = self.ranked[self.ranked["name"].isin([name, *pool["name"][:_MOST_RANKED]])]
        axis = f"{self.axis} in flagged paragraphs" if self.fit.counts_flagged else self.axis
        figure = ranked_intervals(shown.rename(columns={"name": "group"}), axis, name, "%")
        # Two speeches give so wide an interval that it would squeeze all the others.
        reach = 1.15 * max(0.01, *shown["value"], *shown["high"][comparisons.units(shown) > 2])
        figure.update_xaxes(range=[-0.02 * reach, reach])
        notes = [self._over(self.ranked)]
        if (shown["high"] > reach).any():
            notes.append("A line that runs off the chart rests on very few speeches or speakers.")
        if shown["low"].isna().any():
            notes.append("A mark with no line rests on one speech.")
        if len(pool) < len(self.ranked):
            notes.append(f"Of {len(self.ranked):,}, {len(pool):,} said enough to be compared.")
        if len(pool) > _MOST_RANKED:
            notes.append(f"These are the highest {_MOST_RANKED} of {len(pool):,}.")
        drawn = self.speeches[self.speeches["name"].isin(shown["name"])]
        table = table_of(shown, {"name": self._heading, **self._values, "speeches": "Speeches"})
        heading = f"{self._title}, by {self._heading.lower()}"
        return self._chart(Plot(figure, table), heading, " ".join(notes), drawn, self.elite)

    @cached
    def trend_chart(self, name: str = "", chosen: str = "") -> NotedChart:
        """One name's speeches over time, or everyone's; and what is missing from it."""
        own = self.of(name)
        dated = own[own["date"] != ""]
        band = rates.trend(own, "events", "chances")
        drawn = longest(dated)
        points = drawn.assign(
            value=drawn["share"], name=list(map(byline, drawn.to_dict("records")))
        )
        figure = trend_chart(points, band, self.axis, chosen, "%")
        note = "Each mark is a speech, drawn with no interval; any band is the trend’s 95% one."
        if band.dropna().empty:
            note += " There are too few for a trend."
        note += inferred_dates(dated) + left_off(figure, len(drawn), len(dated), len(own))
        plot = Plot(figure, trend_table(points, band, self._values))
        heading = f"{self._title} over time: {name or 'everyone'}"
        return self._chart(plot, heading, note, dated, self.elite)

    @cached
    def phases_chart(self) -> NotedChart:
        """Only where there are `shifts`."""
        names = self.ranked["name"][self.ranked["name"].isin(self.shifts["name"])]
        order = names[:_MOST_RANKED].tolist()
        drawn = self.speeches[self.speeches["name"].isin(order) & (self.speeches["phase"] != "")]
        shares = comparisons.phase_shares(drawn)
        labels = {"name": self._heading, "phase": "Phase"}
        table = table_of(shares, {**labels, **self._values, "speeches": "Speeches"})
        figure = charts.phases(shares, order).update_xaxes(title=self.axis)
        note = self._over(self.ranked)
        if len(order) < len(names):
            note += f" These are the highest {_MOST_RANKED} of {len(names):,}."
        heading = f"{self._title}, by {self._heading.lower()} and phase"
        return self._chart(Plot(figure, table), heading, note, drawn, self.elite)

    def paragraphs(self, speeches: pd.DataFrame) -> Paragraphs:
        """Every flagged paragraph of some speeches, or else the closest few."""
        flagged = self.fit.flagged(self.elite)
        flagged = flagged[flagged["id"].isin(speeches["id"])]
        if len(flagged) or self.elite:
            return Paragraphs(flagged.sort_values("probability", ascending=False), True)
        own = self.fit.paragraphs[self.fit.paragraphs["id"].isin(speeches["id"])]
        return Paragraphs(own.nlargest(_CLOSEST, "probability"), False)

    @cached
    def _elite_shares(self, name: str) -> pd.DataFrame:
        return elites.elite_shares(self.fit, self.of(name), [])

    @property
    def _title(self) -> str:
        return f"Attacks on {self.elite}" if self.elite else title(self.fit)

    @property
    def _heading(self) -> str:
        return heading_of(self.fit.group_column if self.by == "group" else self.by)

    @property
    def _values(self) -> dict[str, str]:
        return percentage(self.axis, "value", "low", "high")

    @staticmethod
    def _over(shares: pd.DataFrame) -> str:
        pooled = ", or over speakers where there are several" if shares["speakers"].any() else ""
        return f"Lines are 95% intervals over speeches{pooled}."

    def _finding(self, found: Statement, speeches: pd.DataFrame) -> Finding:
        basis = (
            f"A classifier gave the {findings.quantity(self.fit, self.elite)}. "
            f"Sample: {sample(speeches)}. {CLASSIFIER_ERRORS} {self.source}"
        )
        level = findings.level_caveat(self.fit)
        level = "" if level in found.sentence else level
        figures = f"{found.figures} {count_of(len(speeches), 'speech')}{level}.".strip()
        return Finding(f"{found.sentence} {self.fit.caveat}".strip(), basis, figures)

    def _chart(
        self, plot: Plot, heading: str, note: str, speeches: pd.DataFrame, elite: str = ""
    ) -> NotedChart:
        caption = (
            f"The {findings.quantity(self.fit, elite)}, by a classifier. {note} "
            f"{CLASSIFIER_ERRORS} Sample: {sample(speeches)}."
        )
        caveat = f"{self.fit.caveat} {findings.delivery_caveat(speeches)}".strip()
        chart = Chart(plot.figure, heading, caption, self.source, table=plot.table, caveat=caveat)
        return NotedChart(chart, note)
