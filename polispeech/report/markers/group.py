"""The findings, charts and sentences of one group of a marker fit."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd
import plotly.graph_objects as go

from polispeech.charts import markers as charts
from polispeech.charts.rates import trend_chart
from polispeech.markers import findings
from polispeech.markers.departures import departures
from polispeech.markers.fit import NOT_STATED, Fit
from polispeech.markers.scores import MARKERS
from polispeech.markers.summaries import PER, counted, favourites
from polispeech.rates import trend
from polispeech.report.markers.groups import GROUP, NOT_GIVEN
from polispeech.report.pieces import Chart, Finding
from polispeech.report.sources import (
    MOST_DRAWN,
    byline,
    inferred_dates,
    sample,
    source_line,
)
from polispeech.store.fits import FitRecord

MEASURE = (
    "A hedge softens a claim (“I think”, “maybe”); an authority marker presses it (“of course”, "
    "“we must”). A classifier judged each in its sentence."
)
UNIT = " unit"  # the user's own name for it may be one of ours, such as "title" or "label"
_NO_LIE = "A marker is a way of speaking, and no evidence of lying."
_MOST_POINTS = 50
_FAVOURITES = _DEPARTURES = 8


@dataclass(frozen=True)
class Group:
    """`speeches` are those of one kind of delivery, with their `GROUP`; `rates` has every group."""

    record: FitRecord
    fit: Fit
    speeches: pd.DataFrame
    by: str
    rates: pd.DataFrame
    group: str

    @property
    def own(self) -> pd.DataFrame:
        """The chosen group's speeches."""
        return self.speeches[self.speeches[GROUP] == self.group]

    @property
    def name(self) -> str:
        """The chosen group, as a sentence names it."""
        if self.group == NOT_GIVEN:
            return f"the group with no {self.by} given"
        if self.by == "speaker":
            return self.group
        speakers = len(set(self.own["speaker"]) - {""})
        size = f" ({speakers:,} speaker{'s' * (speakers != 1)})" if speakers else ""
        return f"the {self.by} group “{self.group}”{size}"

    @property
    def others(self) -> pd.DataFrame:
        """The speeches of other groups. One with no group given might belong to the chosen one."""
        return self.speeches[~self.speeches[GROUP].isin([self.group, NOT_GIVEN])]

    @property
    def alike(self) -> bool:
        """Whether all the speeches are known to have one kind of delivery."""
        return bool(self.fit.delivery) and self.speeches[self.fit.delivery].iloc[0] != NOT_STATED

    @property
    def where(self) -> str:
        """The corpus, and the kind of delivery if it has several."""
        column, title = self.fit.delivery, f"“{self.record.source.name}”"
        several = column and self.fit.speeches[column].nunique() > 1
        return f"{title} ({self.speeches[column].iloc[0]})" if several else title

    @property
    def warning(self) -> str:
        """What a marker is not, and what else can make a gap."""
        said = f"{_NO_LIE} Prepared text hedges less than a transcript of the same speaker"
        if self.alike:
            kind = self.speeches[self.fit.delivery].iloc[0]
            return f"{said}, so only texts marked “{kind}” are compared here."
        unmarked = "These texts are not marked as one or the other, so a gap may be one of format."
        return f"{said}. {unmarked}"

    def spans(self, ids: pd.Series | list[str], label: str, term: str = "") -> pd.DataFrame:
        """Counted markers of some speeches. The order is random, so the first few are typical."""
        spans = counted(self.fit)
        spans = spans[spans["id"].isin(ids) & (spans["label"] == label)]
        return (spans[spans["term"] == term] if term else spans).sample(frac=1, random_state=0)

    def headline(self) -> Finding:
        rest = "the other named speakers" if self.by == "speaker" else f"the other {self.by} groups"
        sentence = findings.rate_finding(
            self.name, self.where, self.own, self.others, self.fit.min_words, self.alike, rest
        )
        return self._finding(sentence, f"Sample: {sample(self.own)}; intervals are over speeches.")

    def speech_finding(self, speech: pd.Series) -> Finding:
        hedges, authority, words = (int(speech[column]) for column in (*MARKERS, "words"))
        said = findings.speech_finding(hedges, authority, words, self.fit.min_words)
        return self._finding(said, f"Speech: {byline(speech)}. No interval is given here.")

    def rate_table(self) -> pd.DataFrame:
        """Every group's rates per 1,000 words, to be read."""
        rates = self.rates.sort_values("words", ascending=False)
        table = {self.by.capitalize() + " ": rates["group"]}
        for label, name in charts.NAMES.items():
            ends = rates[[f"{label}_low", f"{label}_high"]].itertuples(index=False)
            table[name] = rates[label].round(1)
            table[f"95% interval ({label})"] = [
                "–" if pd.isna(low) else f"{low:.1f} to {high:.1f}" for low, high in ends
            ]
        sizes = {name.capitalize(): rates[name] for name in ("speeches", "words", "note")}
        return pd.DataFrame(table | sizes)

    def map_chart(self) -> tuple[Chart | None, str]:
        """The groups' two rates, and what is and is not drawn."""
        rated = self.rates.dropna(subset="hedge")
        largest = rated["words"].rank(ascending=False, method="first") <= _MOST_POINTS
        drawn = rated[(largest & (rated["group"] != NOT_GIVEN)) | (rated["group"] == self.group)]
        notes = ["Lines are 95% intervals over speeches."] * bool(len(drawn))
        if len(drawn) > charts.CROWDED:
            notes.append("Only those of the group in bold are drawn.")
        if drawn["hedge_low"].isna().any():
            notes.append("A hollow mark rests on one speech, and has no interval.")
        if short := len(self.rates) - len(rated):
            notes.append(f"{short:,} with under {self.fit.min_words:,} words got no rate.")
        if hidden := len(rated) - len(drawn):
            notes.append(f"{hidden:,} more are not drawn.")
        if self.by != "speaker":
            notes.append("A group's intervals describe its speakers, and nobody else.")
        note = " ".join(notes)
        if drawn.empty:
            return None, note
        speeches = self.speeches[self.speeches[GROUP].isin(drawn["group"])]
        title = f"Hedges and authority markers, by {self.by}"
        return self._chart(charts.marker_map(drawn, self.group), title, note, speeches), note

    @cached_property
    def favourites(self) -> pd.DataFrame:
        liked = favourites(self.fit, self.speeches, GROUP, _FAVOURITES)
        return liked[liked["group"] == self.group]

    def favourites_chart(self, label: str) -> Chart | None:
        rows = self.favourites[self.favourites["label"] == label]
        if rows.empty:
            return None
        title = f"{self.group}: the most used {findings.PLURALS[label]}"
        plain = "Bars are plain rates, with no interval."
        return self._chart(charts.favourite_bars(rows, label), title, plain, self.own)

    def trend_points(self, label: str, everyone: bool) -> pd.DataFrame:
        """The dated speeches that are long enough to draw, the highest `value` first."""
        dated = (self.speeches if everyone else self.own).query("date != ''")
        points = dated[dated["words"] >= self.fit.min_words].nlargest(MOST_DRAWN, "words")
        points = points.assign(
            value=PER * points[label] / points["words"],
            name=list(map(byline, points.to_dict("records"))),
        )
        return points.sort_values("value", ascending=False)

    def trend_chart(
        self, points: pd.DataFrame, label: str, everyone: bool, chosen: str = ""
    ) -> tuple[Chart | None, str]:
        """`trend_points` over their trend, and what a reader must know of them."""
        speeches = self.speeches if everyone else self.own
        dated = speeches[speeches["date"] != ""]
        band = trend(dated, label, "words", per=PER)
        if points.empty and band.empty:
            return None, "There are too few dated speeches of any length to draw."
        undrawn = len(speeches) - len(points)
        note = (
            "Each mark is a speech."
            + " The trend mixes speakers, so it also moves when the speaker changes." * everyone
            + f" Left off the chart: {undrawn:,} short or undated." * (undrawn > 0)
            + inferred_dates(points)
        )
        figure = trend_chart(points, band, f"{charts.NAMES[label]} per 1,000 words", chosen, ".0f")
        title = f"{charts.NAMES[label]} over time: {'everyone' if everyone else self.group}"
        return self._chart(figure, title, f"{note} Any band is a 95% interval.", dated), note

    @cached_property
    def habits(self) -> pd.DataFrame:
        """Every speech of the group's named speakers."""
        return self.speeches[self.speeches["speaker"].isin(set(self.own["speaker"]) - {""})]

    def departures(self, unit: str) -> pd.DataFrame:
        """The least usual values of a column, each with a `key`, a `title` and a short `name`."""
        speeches = self.habits.assign(**{UNIT: self.habits[unit]})
        table = departures(speeches, ["speaker"], UNIT, self.fit.min_words, jointly=True)
        in_group = pd.MultiIndex.from_frame(self.own[["speaker", unit]])
        table = table[pd.MultiIndex.from_frame(table[["speaker", UNIT]]).isin(in_group)]
        table = table[:_DEPARTURES]
        documents = speeches.set_index("id", drop=False)
        several = table["speaker"].nunique() > 1
        keys, titles, names = [], [], []
        for label, speaker, value in table[["label", "speaker", UNIT]].to_numpy():
            title, short = f"{unit.capitalize()} “{value}”", value
            if unit == "id":
                title, short = byline(documents.loc[value]), documents.loc[value, "date"] or value
                short += " (inferred)" * bool(inferred_dates(documents.loc[[value]]))
            keys.append(f"{label}:{speaker}:{value}")
            titles.append(title)
            names.append(f"{short}, {speaker}" if several else short)
        return table.assign(key=keys, name=names, title=titles)

    def departures_chart(self, table: pd.DataFrame) -> Chart:
        lines = (
            "A line runs from the speaker’s usual rate, and is no interval. A filled mark is "
            "beyond chance, allowing for how many were searched."
        )
        title = f"{self.group}: the largest departures from habit"
        return self._chart(charts.departure_lines(table), title, lines, self.habits)

    def departure_finding(self, row: pd.Series) -> Finding:
        sentence = findings.departure_finding(row["title"], row["speaker"], row, self.alike)
        own = self.habits[self.habits["speaker"] == row["speaker"]]
        return self._finding(sentence, f"It was picked as unusual among {sample(own)}.")

    def _finding(self, sentence: str, about: str) -> Finding:
        return Finding(sentence, f"{MEASURE} {_NO_LIE} {about} {source_line(self.record)}")

    def _chart(self, figure: go.Figure, title: str, lines: str, speeches: pd.DataFrame) -> Chart:
        caption = f"{MEASURE} {lines} Sample: {sample(speeches)}. {self.warning}"
        return Chart(figure, title, caption, source_line(self.record))
