"""The findings, charts and sentences of one group of a marker fit."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import NamedTuple

import pandas as pd
import plotly.graph_objects as go

from polispeech.analyses.markers import charts
from polispeech.analyses.markers.model import Fit, findings
from polispeech.analyses.markers.model.departures import departures
from polispeech.analyses.markers.model.scores import MARKERS
from polispeech.analyses.markers.model.summaries import PER, favourites
from polispeech.analyses.markers.report.groups import GROUP, NOT_GIVEN, GroupingPresenter, groupings
from polispeech.analyses.markers.report.speech import scored
from polispeech.corpus import Corpus
from polispeech.report.pieces import Chart, Finding
from polispeech.report.presenter import FitPresenter, cached
from polispeech.report.rate_charts import trend_chart, trend_table
from polispeech.report.sources import byline, heaviest, inferred_dates, left_off, longest, sample
from polispeech.report.tables import measured, table_of
from polispeech.speech.comparison.scores import OVER_PASSAGES
from polispeech.stats.rates import trend
from polispeech.wording import count_of, heading_of

MEASURE = (
    "A hedge softens a claim (“I think”, “maybe”); an authority marker presses it (“of course”, "
    "“we must”). A classifier judged each in its sentence."
)
UNIT = " unit"  # the user's own name for it may be one of ours, such as "title" or "label"
_REST = {"speaker": "the other speakers", "campaign": "the other campaigns"}
_RATE = "per 1,000 words"
_MOST_POINTS = 50
_SOLID = 5  # speeches; a group with fewer is left off a map that has this many with more
_FAVOURITES = _DEPARTURES = 8


class ChartIfAny(NamedTuple):
    chart: Chart | None
    note: str  # what is and is not drawn


@dataclass(frozen=True)
class GroupPresenter(FitPresenter):
    fit: Fit
    grouping: GroupingPresenter
    group: str

    @classmethod
    def within(cls, grouping: GroupingPresenter, group: str) -> "GroupPresenter":
        return cls(grouping.record, grouping.fit, grouping, group, cache=grouping.cache)

    @property
    def selection(self) -> Hashable:
        return self.grouping.selection, self.group

    @property
    @cached
    def own(self) -> pd.DataFrame:
        """The chosen group's speeches."""
        return self.grouping.speeches[self.grouping.speeches[GROUP] == self.group]

    @property
    def name(self) -> str:
        """The chosen group, as a sentence names it."""
        if self.group == NOT_GIVEN:
            return f"the group with no {self.grouping.noun} given"
        if self.grouping.by in _REST:
            return self.group
        speakers = len(set(self.own["speaker"]) - {""})
        if self.grouping.by == "party" and speakers:
            party = "Democratic" if self.group == "Democrat" else self.group
            return f"the {count_of(speakers, f'{party} speaker')}"
        size = f" ({count_of(speakers, 'speaker')})" if speakers else ""
        return f"the {self.grouping.noun} group “{self.group}”{size}"

    @property
    def others(self) -> pd.DataFrame:
        """The speeches of other groups. One with no group given might belong to the chosen one."""
        return self.grouping.speeches[~self.grouping.speeches[GROUP].isin([self.group, NOT_GIVEN])]

    @cached
    def spans(self, label: str, term: str = "", ids: tuple[str, ...] = ()) -> pd.DataFrame:
        """The group's counted markers, or some speeches'. In random order, to be typical."""
        markers = self.fit.markers
        spans = markers[markers["id"].isin(ids)] if ids else self._own_markers
        spans = spans[spans["counted"] & (spans["label"] == label)]
        return (spans[spans["term"] == term] if term else spans).sample(frac=1, random_state=0)

    @property
    @cached
    def _own_markers(self) -> pd.DataFrame:
        return self.fit.markers[self.fit.markers["id"].isin(self.own["id"])]

    @cached
    def headline(self) -> Finding:
        grouping = self.grouping
        rest = (_REST | {"party": "the other parties"}).get(grouping.by, "the other groups")
        sentence, figures = findings.rate_finding(
            self.name,
            self.own,
            self.others,
            self.fit.min_words,
            grouping.format_column,
            rest,
            grouping.delivery,
            heaviest(self.others["words"], self.others[GROUP]),
        )
        about = f"Sample: {sample(self.own)}; intervals are over speeches."
        return replace(self._finding(sentence, about), figures=figures)

    def speech_finding(self, id: str, corpus: Corpus | None) -> Finding:
        """Its intervals take the text, which places each marker among the words."""
        speeches, markers = self.grouping.speeches, self.fit.markers
        speech = speeches[speeches["id"] == id].iloc[0]
        if corpus is None:
            hedges, authority, words = (int(speech[column]) for column in (*MARKERS, "words"))
            said = findings.speech_finding(hedges, authority, words, self.fit.min_words)
            if words >= self.fit.min_words:
                said += " An interval needs its text, which is not at hand."
            return self._finding(said, f"Speech: {byline(speech)}.")
        spoken = corpus.subset(corpus.documents["id"] == id).spoken[0]
        own = markers[markers["counted"] & (markers["id"] == id)]
        said = scored(spoken, own, self.fit.min_words).sentence
        return self._finding(said, f"Speech: {byline(speech)}. {OVER_PASSAGES}")

    @cached
    def map_chart(self) -> ChartIfAny:
        """The groups' two rates, and what is and is not drawn."""
        rated = self.grouping.rates.dropna(subset="hedge")
        solid = rated["speeches"] >= _SOLID
        thin = ~solid & (solid.sum() >= _SOLID)  # their intervals would fill the map
        largest = rated["words"].mask(thin).rank(ascending=False, method="first") <= _MOST_POINTS
        drawn = rated[(largest & (rated["group"] != NOT_GIVEN)) | (rated["group"] == self.group)]
        notes = ["Lines are 95% intervals over speeches."] if len(drawn) else []
        if len(drawn) > charts.CROWDED:
            notes.append("Only those of the group in bold are drawn; the table has all.")
        if len(drawn) and charts.cuts_intervals(drawn, self.group):
            notes.append("An arrow marks one that runs past the edge.")
        if drawn["hedge_low"].isna().any():
            notes.append("A hollow mark rests on one speech, and has no interval.")
        if short := len(self.grouping.rates) - len(rated):
            notes.append(f"{short:,} with under {self.fit.min_words:,} words got no rate.")
        if hidden := len(rated) - len(drawn):
            notes.append(f"{hidden:,} more, with fewer speeches or words, are not drawn.")
        if self.grouping.by not in _REST:
            notes.append("A group's intervals describe its speakers, and nobody else.")
        note = " ".join(notes)
        if drawn.empty:
            return ChartIfAny(None, note)
        speeches = self.grouping.speeches[self.grouping.speeches[GROUP].isin(drawn["group"])]
        title = f"Hedges and authority markers, by {self.grouping.noun}"
        headings = {"group": f"Group ({self.grouping.noun})"}
        for label, name in charts.NAMES.items():
            headings |= measured(name, _RATE, label, f"{label}_low", f"{label}_high")
        table = table_of(drawn, headings | {"speeches": "Speeches", "words": "Words"})
        chart = self._chart(charts.marker_map(drawn, self.group), table, title, note, speeches)
        return ChartIfAny(chart, note)

    @property
    @cached
    def favourites(self) -> pd.DataFrame:
        liked = favourites(self.fit, self.grouping.speeches, GROUP, _FAVOURITES)
        return liked[liked["group"] == self.group]

    @cached
    def favourites_chart(self, label: str) -> Chart | None:
        rows = self.favourites[self.favourites["label"] == label]
        if rows.empty:
            return None
        title = f"{self.group}: the most used {findings.PLURALS[label]}"
        plain = "Bars are plain rates, with no interval."
        rates = measured(self.group, _RATE, "rate")
        rates |= measured("Everyone else", _RATE, "others_rate")
        table = table_of(rows, {"term": "Marker", "uses": "Uses", **rates})
        return self._chart(charts.favourite_bars(rows, label), table, title, plain, self.own)

    @cached
    def trend_points(self, label: str, everyone: bool) -> pd.DataFrame:
        """The dated speeches that are long enough to draw, the highest `value` first."""
        dated = (self.grouping.speeches if everyone else self.own).query("date != ''")
        points = dated[dated["words"] >= self.fit.min_words]
        points = points.assign(value=PER * points[label] / points["words"])
        return points.sort_values("value", ascending=False)

    @cached
    def trend_chart(self, label: str, everyone: bool, chosen: str = "") -> ChartIfAny:
        """`trend_points` over their trend, and what a reader must know of them."""
        speeches = self.grouping.speeches if everyone else self.own
        points = longest(drawable := self.trend_points(label, everyone))
        points = points.assign(name=list(map(byline, points.to_dict("records"))))
        dated = speeches[speeches["date"] != ""]
        band = trend(dated, label, "words", per=PER)
        if points.empty and band.empty:
            return ChartIfAny(None, "There are too few dated speeches of any length to draw.")
        figure = trend_chart(points, band, f"{charts.NAMES[label]} per 1,000 words", chosen)
        figure.update_yaxes(tickformat="~g")
        note = "Each mark is a speech."
        if everyone:
            note += " The trend mixes speakers, so it also moves when the speaker changes."
        note += left_off(figure, len(points), len(drawable), len(speeches)) + inferred_dates(points)
        title = f"{charts.NAMES[label]} over time: {'everyone' if everyone else self.group}"
        values = measured(charts.NAMES[label], _RATE, "value", "low", "high")
        table = trend_table(points, band, values)
        chart = self._chart(figure, table, title, f"{note} Any band is a 95% interval.", dated)
        return ChartIfAny(chart, note)

    @property
    @cached
    def habits(self) -> pd.DataFrame:
        """Every speech of the group's named speakers."""
        speeches = self.grouping.speeches
        return speeches[speeches["speaker"].isin(set(self.own["speaker"]) - {""})]

    @property
    @cached
    def units(self) -> list[str]:
        """The columns in which a departure can be looked for."""
        by_speaker = self.habits.groupby("speaker")
        varying = (name for name in groupings(self.habits) if by_speaker[name].nunique().max() > 1)
        return ["id", *(name for name in varying if name != GROUP)]

    @cached
    def departures(self, unit: str) -> pd.DataFrame:
        """The least usual values of a column, each with a `key`, a `title` and a short `name`."""
        speeches = self.habits.assign(**{UNIT: self.habits[unit]})
        table = departures(speeches, self.fit.habit, UNIT, self.fit.min_words, jointly=True)
        in_group = pd.MultiIndex.from_frame(self.own[["speaker", unit]])
        table = table[pd.MultiIndex.from_frame(table[["speaker", UNIT]]).isin(in_group)]
        table = table.drop_duplicates(["label", "speaker", UNIT])[:_DEPARTURES]
        documents = speeches.set_index("id", drop=False)
        several = table["speaker"].nunique() > 1
        keys, titles, names = [], [], []
        for label, speaker, value in table[["label", "speaker", UNIT]].to_numpy():
            title, short = f"{heading_of(unit)} “{value}”", value
            if unit == "id":
                title, short = byline(documents.loc[value]), documents.loc[value, "date"] or value
                short += " (inferred)" if inferred_dates(documents.loc[[value]]) else ""
            keys.append(f"{label}:{speaker}:{value}")
            titles.append(title)
            names.append(f"{short}, {speaker}" if several else short)
        return table.assign(key=keys, name=names, title=titles)

    @cached
    def departures_chart(self, unit: str) -> Chart:
        lines = (
            "A line runs from the speaker’s usual rate, and is no interval. A filled mark is "
            "beyond chance, allowing for how many were searched."
        )
        title = f"{self.group}: the largest departures from habit"
        rows = self.departures(unit)
        names = {"title": "Where", "name": "Label", "speaker": "Speaker", "label": "Marker"}
        rates = measured("Here", _RATE, "rate") | measured("Usually", _RATE, "usual")
        table = table_of(rows, {**names, **rates, "clear": "Beyond chance"})
        return self._chart(charts.departure_lines(rows), table, title, lines, self.habits)

    def departure_finding(self, row: pd.Series) -> Finding:
        sentence = findings.departure_finding(
            row["title"], row["speaker"], row, not self.grouping.unmarked
        )
        own = self.habits[self.habits["speaker"] == row["speaker"]]
        return self._finding(sentence, f"It was picked as unusual among {sample(own)}.")

    def _finding(self, sentence: str, about: str) -> Finding:
        return Finding(sentence, f"{MEASURE} {findings.NO_LIE} {about} {self.source}")

    def _chart(
        self, figure: go.Figure, table: pd.DataFrame, title: str, lines: str, speeches: pd.DataFrame
    ) -> Chart:
        caption = f"{MEASURE} {lines} Sample: {sample(speeches)}."
        title += f" ({self.grouping.delivery})" if self.grouping.delivery else ""
        return Chart(figure, title, caption, self.source, table=table, caveat=self.grouping.warning)
