"""The findings, charts and passages of a topics fit, with speeches pooled by one column."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from polispeech.analyses.topics.charts import Series, by_topic, topic_table
from polispeech.analyses.topics.model import (
    NAMES,
    OTHER,
    POLICY_TOPICS,
    Fit,
    against_habit,
    findings,
)
from polispeech.analyses.topics.model.quotes import best_quotes
from polispeech.analyses.topics.model.shares import (
    FEWEST_WORDS,
    independent_units,
    leading_topics,
    topic_shares,
)
from polispeech.analyses.topics.report.methods import weakness
from polispeech.report.pieces import Chart, Finding, NotedChart
from polispeech.report.presenter import FitPresenter, cached
from polispeech.report.rate_charts import ranked_intervals, trend_chart, trend_table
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
from polispeech.report.tables import percentage, table_of
from polispeech.stats import rates
from polispeech.wording import Statement, heading_of, party_members, percent

_AXIS = "Share of words"
_VALUES = percentage(_AXIS, "value", "low", "high")
_MOST_TOPICS, _MOST_RANKED, _MOST_PASSAGES = 12, 20, 50
#: Where some names have this many speeches, those with fewer are not ranked.
_FEWEST_RANKED = 3


def columns(fit: Fit) -> dict[str, str]:
    """The columns that speeches can be pooled by, with their titles."""
    titles = {"group": heading_of(fit.group_column), "speaker": "Speaker", "party": "Party"}
    if fit.group_column.lower() in ("speaker", "party"):
        titles["group"] = titles.pop(fit.group_column.lower())
    return {by: title for by, title in titles.items() if by == "group" or fit.speeches[by].any()}


@dataclass(frozen=True)
class TopicsPresenter(FitPresenter):
    fit: Fit
    by: str = "group"

    @property
    def selection(self) -> Hashable:
        return self.by

    @property
    @cached
    def speeches(self) -> pd.DataFrame:
        """The fit's, with the `name` that each is pooled under."""
        names = self.fit.speeches[self.by]
        if columns(self.fit)[self.by] == "Party":
            names = names.map(lambda party: party_members(party) or party_name(party))
        speeches = self.fit.speeches.assign(name=names.replace("", "Unnamed speakers"))
        return with_date_sources(speeches, self.record)

    @property
    @cached
    def names(self) -> list[str]:
        return sorted(self.speeches["name"].unique())

    @property
    @cached
    def usual_name(self) -> str:
        """Who has said most in the corpus's last year."""
        years = self.speeches["date"].str[:4]
        return str(self.speeches[years == years.max()].groupby("name")["words"].sum().idxmax())

    def of(self, name: str) -> pd.DataFrame:
        return self.speeches[self.speeches["name"] == name]

    def latest(self, name: str) -> pd.DataFrame:
        """A name's speeches: the latest first, and those too short to compare last."""
        own = self.of(name)
        own = own.assign(long=own["words"] >= FEWEST_WORDS)
        return own.sort_values(["long", "date"], ascending=False, kind="stable")

    @cached
    def shares(self, name: str) -> pd.DataFrame:
        """A name's `topic_shares` of policy topics, the largest first."""
        shares = topic_shares(self._units(self.of(name))).drop(OTHER)
        return shares.sort_values("value", ascending=False, kind="stable")

    @cached
    def headline(self, name: str) -> Finding:
        own = self.of(name)
        if len(own) == 1:
            said = findings.speech_finding(self.fit.counts.loc[own.index[0]], name)
        else:
            leaders = leading_topics(self._units(own))
            said = findings.leading_finding(self.shares(name), leaders, name, len(own))
        return self.finding(said, own)

    @cached
    def shares_chart(self, name: str, topic: str = "") -> NotedChart:
        """A name's largest topics and the chosen one, beside everyone else's shares of them."""
        own, rest = self.of(name), self.speeches[self.speeches["name"] != name]
        shares = self.shares(name)
        shown = shares[(np.arange(len(shares)) < _MOST_TOPICS) | (shares.index == topic)]
        main = Series(name, shown)
        total = topic_shares(self.fit.counts.loc[rest.index].sum().to_frame().T)
        others = Series("Everyone else", total) if len(rest) else None
        left = 1 - shares["value"].sum()
        note = (
            f"The {_MOST_TOPICS} largest of {len(POLICY_TOPICS)} topics; {percent(left)} of the "
            "words were on none. Lines are 95% intervals."
        )
        if others:
            note += " Everyone else’s marks are plain totals."
        figure = by_topic(main, others, _AXIS, topic)
        _clip_axis(figure, shown)
        table = topic_table([main, others] if others else [main], _VALUES)
        return NotedChart(self.chart(figure, table, f"Topics: {name}", note, own), note)

    @cached
    def ranking_chart(self, topic: str, name: str = "") -> NotedChart:
        """The names with the largest shares of a topic, and the chosen one.

        A mark's custom data is its name and the topic.
        """
        rows = []
        for one, own in self.speeches.groupby("name"):
            units = self._units(own)
            share = rates.ratio(units[topic].to_numpy(float), units.to_numpy(float).sum(axis=1))
            party = own["party"].iloc[0] if own["party"].nunique() == 1 else ""
            rows.append((one, *share, len(own), party))
        ranked = pd.DataFrame(rows, columns=["group", "value", "low", "high", "speeches", "party"])
        several = ranked[ranked["speeches"] >= _FEWEST_RANKED]
        eligible = several if len(several) > 1 else ranked
        top = eligible.nlargest(_MOST_RANKED, "value").index
        shown = ranked.loc[top.union(ranked.index[ranked["group"] == name], sort=False)]
        note = "Lines are 95% intervals: where they overlap, the order may be chance."
        if len(eligible) < len(ranked):
            note += f" A place needs {_FEWEST_RANKED} speeches."
        if len(top) < len(eligible):
            note += f" These are the highest {len(top)} of {len(eligible):,}."
        figure = ranked_intervals(shown, f"{_AXIS} on {NAMES[topic]}", name, "%")
        for trace in figure.data:
            trace.customdata = [[group, topic] for (group,) in trace.customdata]
        _clip_axis(figure, shown)
        heading = columns(self.fit)[self.by]
        table = table_of(shown, {"group": heading, **_VALUES, "speeches": "Speeches"})
        drawn = self.speeches[self.speeches["name"].isin(shown["group"])]
        title = f"Time on {NAMES[topic]}, by {heading.lower()}"
        return NotedChart(self.chart(figure, table, title, note, drawn, topic), note)

    @cached
    def trend_chart(self, topic: str, name: str, chosen: str = "") -> NotedChart | None:
        """A topic's share of a name's speeches over time, if they have several dates."""
        own = self.of(name).assign(events=self.fit.counts[topic])
        dated = own[(own["date"] != "") & (own["words"] >= FEWEST_WORDS)]
        if dated["date"].nunique() < 2:
            return None
        drawn, band = longest(dated), rates.trend(own, "events", "words")
        names = list(map(byline, drawn.to_dict("records")))
        points = drawn.assign(value=drawn["events"] / drawn["words"], name=names)
        figure = trend_chart(points, band, _AXIS, chosen, "%")
        note = "Each mark is a speech; any band is the trend’s 95% interval."
        note += inferred_dates(dated) + left_off(figure, len(drawn), len(dated), len(own))
        table, title = trend_table(points, band, _VALUES), f"Time on {NAMES[topic]}: {name}"
        return NotedChart(self.chart(figure, table, title, note, dated, topic), note)

    @cached
    def habit(self, id: str) -> pd.DataFrame:
        """`against_habit` for one speech."""
        counts = self.fit.counts
        return against_habit(counts.loc[self._speech(id).name], counts.loc[self.fit.others_of(id)])

    @cached
    def speech_findings(self, id: str) -> list[Finding]:
        """What one speech was about, and how that departs from its speaker's habit."""
        speech = self._speech(id)
        said = [
            findings.speech_finding(self.fit.counts.loc[speech.name]),
            findings.habit_finding(self.habit(id), speech["speaker"] or "this speaker"),
        ]
        basis = (
            f"Speech: {byline(speech)}. A classifier found the topics. One speech’s shares have "
            f"no interval, and can be off by several points. {self.source}"
        )
        return [Finding(sentence, basis, figures) for sentence, figures in said]

    @cached
    def habit_chart(self, id: str, topic: str = "") -> NotedChart:
        """The topics that are largest in one speech or in its speaker's others."""
        speech, habit = self._speech(id), self.habit(id)
        largest = habit[["share", "habit"]].max(axis=1).nlargest(_MOST_TOPICS).index
        habit = habit[habit.index.isin([*largest, topic]) | habit["verdict"].isin(["more", "less"])]
        habit = habit.sort_values("share", ascending=False, kind="stable")
        main = Series("This speech", habit.assign(value=habit["share"], low=np.nan, high=np.nan))
        others, note = None, "One speech’s share is a count, and has no interval."
        if habit["compared"].iloc[0]:
            others = Series("The speaker’s other speeches", habit.assign(value=habit["habit"]))
            note += " Lines are 95% intervals for the usual share: single speeches vary more."
        figure = by_topic(main, others, _AXIS, topic)
        _clip_axis(figure, pd.concat([main.rows, (others or main).rows]))
        table = topic_table([main, others] if others else [main], _VALUES)
        drawn = self.speeches.loc[[speech.name, *self.fit.others_of(id)]]
        return NotedChart(self.chart(figure, table, f"Topics: {byline(speech)}", note, drawn), note)

    @cached
    def passages(self, topic: str, name: str, id: str = "") -> pd.DataFrame:
        """A speech's passages on a topic, or a name's: the quotable and sure ones first."""
        passages, ids = self.fit.passages, [id] if id else self.of(name)["id"]
        own = passages[passages["id"].isin(ids)]
        return best_quotes(own, self.fit.speeches, topic)[:_MOST_PASSAGES]

    def finding(self, said: Statement, speeches: pd.DataFrame, more: str = "") -> Finding:
        basis = f"A classifier found the topics. Sample: {sample(speeches)}. {CLASSIFIER_ERRORS}"
        return Finding(said.sentence, f"{basis} {self.source} {more}".strip(), said.figures)

    def chart(
        self,
        figure: go.Figure,
        table: pd.DataFrame,
        title: str,
        note: str,
        speeches: pd.DataFrame,
        topic: str = "",
    ) -> Chart:
        caption = (
            f"A classifier found the topics. {note} {CLASSIFIER_ERRORS} Sample: {sample(speeches)}."
        )
        caveat = weakness(self.fit, topic) if topic else ""
        return Chart(figure, title, caption, self.source, table=table, caveat=caveat)

    def _speech(self, id: str) -> pd.Series:
        return self.speeches[self.speeches["id"] == id].iloc[0]

    def _units(self, speeches: pd.DataFrame) -> pd.DataFrame:
        return independent_units(self.fit.counts.loc[speeches.index], speeches["speaker"])


def _clip_axis(figure: go.Figure, rows: pd.DataFrame) -> None:
    """Two or three speeches give so wide an interval that it would squeeze all the marks."""
    largest = max(0.01, *(np.max(trace.x) for trace in figure.data))
    if rows["high"].max() > 2 * largest:
        figure.update_xaxes(range=[-0.03 * largest, 2 * largest])
