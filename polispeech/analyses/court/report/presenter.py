"""The findings, charts and utterances of one measure of a court's fit."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from polispeech.analyses.court import charts
from polispeech.analyses.court.model import Fit, fiction
from polispeech.analyses.court.model.affect import affect_spans
from polispeech.analyses.court.model.findings import (
    Measure,
    headline,
    measure_of,
    sample_of,
    tone_word,
    vote_finding,
)
from polispeech.analyses.court.model.fitting import SKEPTICISM
from polispeech.analyses.court.model.flow import TERMS
from polispeech.analyses.court.model.hearings import CONSERVATIVE, LIBERAL, as_counted
from polispeech.analyses.court.report.methods import independence
from polispeech.report.pieces import Chart, Finding, Quote
from polispeech.report.presenter import FitPresenter, cached
from polispeech.report.sources import data_line
from polispeech.report.tables import measured, percentage, table_of
from polispeech.store.fits import FitRecord
from polispeech.wording import clock, count_of

LINES = (
    "Lines are 95% intervals. A gap is called clear only if it stands out after allowing for "
    "the number of justices compared."
)


class Conversation(NamedTuple):
    finding: Finding
    chart: Chart


@dataclass(frozen=True)
class MeasurePresenter(FitPresenter):
    fit: Fit
    measure: str

    @property
    def selection(self) -> Hashable:
        return self.measure

    @property
    def words(self) -> Measure:
        return measure_of(self.fit, self.measure)

    @property
    def planted(self) -> bool:
        """Whether the true tones are known."""
        return "true_tone" in self.fit.utterances and self.measure == SKEPTICISM

    @property
    def justices(self) -> pd.DataFrame:
        return self.of(self.fit.justices)

    @property
    def leader(self) -> str:
        """The justice with the clearest gap."""
        return str(self.justices.sort_values("p_value")["justice"].iloc[0])

    @property
    @cached
    def sample(self) -> str:
        return f"Sample: {sample_of(self.of(self.fit.cases))}."

    @property
    @cached
    def unheard(self) -> str:
        """Which justices have no tone, if any."""
        if self.measure != SKEPTICISM:
            return ""
        names = sorted(set(self.fit.utterances["justice"]) - set(self.justices["justice"]))
        if not names:
            return ""
        return (
            f"Not shown: {'; '.join(names)}. They have too few labels or recordings, or a "
            "model that does no better than guessing. See “How far to trust it”."
        )

    def of(self, table: pd.DataFrame) -> pd.DataFrame:
        """The rows of one of the fit's tables that hold this measure."""
        return table[table["measure"] == self.measure]

    @cached
    def headline(self) -> Finding:
        sentence, figures = headline(self.fit, self.measure)
        return replace(self._finding(sentence, independence(self.fit)), figures=figures)

    def level_finding(self, row: pd.Series) -> Finding:
        """One row of `justices` or of `cells`."""
        sentence = _levels(row, self.words, self.measure, self.fit.unit)
        return self._finding(self.words.judged(sentence), independence(self.fit))

    @cached
    def gaps_chart(self, chosen: str = "") -> Chart | None:
        if self.justices["low"].isna().all():
            return None
        truth = fiction.true_gaps(self.fit.utterances) if self.planted else None
        rows = self.justices.dropna(subset="low").sort_values("gap", ascending=False)
        headings = {"justice": "Justice", **self._gap_headings}
        if truth is not None:
            rows = rows.assign(truth=rows["justice"].map(truth))
            headings |= measured("The true gap", self.words.units, "truth", scale=self.words.scale)
        return self._chart(
            charts.gaps(self.justices, self.words, chosen, truth),
            table_of(rows, headings),
            f"{self.words.title}: each justice’s gap between the two sides",
            f"{LINES} {independence(self.fit)} {self.sample}",
        )

    @property
    def _gap_headings(self) -> dict[str, str]:
        units, scale = self.words.units, self.words.scale
        gap = measured("Liberal minus conservative", units, "gap", "low", "high", scale=scale)
        return gap | {"clear": "Clear", "units": f"Number of {self.fit.unit}s"}

    @property
    def _votes(self) -> pd.DataFrame:
        return self.fit.votes[self.fit.votes["outcome"] == "liberal_vote"]

    @property
    @cached
    def votes_note(self) -> str:
        votes = self.of(self._votes)
        if votes.empty:
            return ""
        blind = " The tone scores used here never saw a vote." if self.fit.voices else ""
        return (
            f"For one standard deviation more toward a side, from {votes['rows'].iloc[0]:,} votes "
            f"in {votes['cases'].iloc[0]:,} cases, with 95% intervals clustered by case. It is a "
            f"prediction, not a cause.{blind}"
        )

    @cached
    def vote_finding(self) -> Finding:
        sentence = vote_finding(self.fit.votes, self.measure, self.words)
        return self._finding(self.words.judged(sentence), self.votes_note)

    @cached
    def votes_chart(self) -> Chart | None:
        if not self.votes_note:
            return None
        title = "How a justice speaks to a side, and the chance of a vote for it"
        names = {one: measure_of(self.fit, one).title for one in self.fit.measures}
        rows = self._votes.assign(measure=self._votes["measure"].map(names))
        effect = measured("Change in the chance", "points", "effect", "low", "high", scale=100)
        table = table_of(rows, {"measure": "Measure", "controls": "Controls", **effect})
        return self._chart(charts.vote_effects(self._votes, names), table, title, self.votes_note)

    @cached
    def conversation(self) -> Conversation | None:
        """What makes the next utterance more likely to be skeptical."""
        effects = self.fit.conversation
        if self.measure != SKEPTICISM or not (known := effects["term"].isin(TERMS)).any():
            return None
        tone = tone_word(self.fit)
        names = {term: name.replace("skeptical", tone) for term, name in TERMS.items()}
        effects = effects[known].assign(name=effects["term"].map(names))
        odds = f"odds of sounding {tone}"
        clear = effects[(effects["low"] > 0) | (effects["high"] < 0)]
        sentence = f"Neither the vote nor the previous tone clearly changes the {odds}."
        if len(clear):
            row = clear.loc[clear["log_odds"].abs().idxmax()]
            ratio, low, high = np.exp(row[["log_odds", "low", "high"]].astype(float))
            sentence = (
                f"When {row['name']}, the {odds} are {ratio:.1f} times what they would "
                f"otherwise be (95% interval {low:.1f} to {high:.1f})."
            )
        effects = effects.assign(name=effects["name"].str.capitalize())
        if self.planted:
            effects = effects.assign(planted=effects["term"].map(fiction.EFFECTS))
        heard = count_of(self.fit.utterances[SKEPTICISM].count(), "utterance")
        model = f"From a logistic model of {heard}."
        caption = f"{model} Lines are 95% bootstrap intervals. {self.sample}"
        logs = effects.columns.intersection(["log_odds", "low", "high", "planted"])
        effects = effects.assign(**np.exp(effects[logs])).rename(columns={"log_odds": "odds"})
        headings = {"name": "When", **measured("Odds", "times", "odds", "low", "high")}
        if self.planted:
            headings |= measured("Planted", "times", "planted")
        table = table_of(effects, headings)
        chart = self._chart(charts.odds(effects, tone), table, f"What changes the {odds}", caption)
        return Conversation(self._finding(self.words.judged(sentence), model), chart)

    @property
    def larger_marks(self) -> str:
        if self.measure == SKEPTICISM:
            return f"Larger marks sound more {tone_word(self.fit)}."
        return f"Larger marks have more {self.measure} words."

    def issue_table(self, cells: pd.DataFrame) -> pd.DataFrame:
        """Rows of `cells` as a reader gets them. A gap without an interval is left empty."""
        headings = {"justice": "Justice", "issue": "Issue", **self._gap_headings}
        return table_of(cells.assign(gap=cells["gap"].where(cells["low"].notna())), headings)

    def timeline_chart(self, rows: pd.DataFrame, chosen: str) -> Chart:
        """The utterances of one argument."""
        score = rows[self.measure]
        strength = score if self.measure == SKEPTICISM else score.clip(upper=3) / 3
        headings = {
            "justice": "Justice",
            **measured("Time into the argument", "minutes", "start", scale=1 / 60),
            "target": "To the side",
            **(
                percentage(f"Likely {tone_word(self.fit)}", SKEPTICISM)
                if self.measure == SKEPTICISM
                else measured(self.measure.capitalize(), "words", self.measure)
            ),
            "id": "Id",
        }
        placed = as_counted(rows).assign(at=rows["start"] / 60)
        return self._chart(
            charts.timeline(placed, strength, chosen, "target", "Minutes into the argument"),
            table_of(placed, headings),
            f"{rows['name'].iloc[0]}: each justice’s utterances through the argument",
            f"{self.larger_marks} Sample: {count_of(len(rows), 'utterance')}, "
            "each with no interval.",
        )

    def strongest(self, utterances: pd.DataFrame, target: str, most: int) -> pd.DataFrame:
        """The utterances toward one side that score highest."""
        rows = as_counted(utterances[utterances[self.measure] > 0])
        return rows[rows["target"] == target].nlargest(most, self.measure)

    def strongest_title(self, target: str) -> str:
        tone = self.measure == SKEPTICISM
        top = f"The most {tone_word(self.fit)}" if tone else f"Most {self.measure} words"
        return f"{top}, to the {target} side"

    def quote(self, row: pd.Series) -> Quote:
        """An utterance, with the measure's words marked."""
        marked = [(a, b) for a, b, kind in affect_spans(row["text"]) if kind == self.measure]
        return quote_of_justice(row, marked, self.record)

    def _finding(self, sentence: str, about: str) -> Finding:
        return Finding(sentence, f"{self.words.caution} {about} {self.sample} {self.source}")

    def _chart(self, figure: go.Figure, table: pd.DataFrame, title: str, caption: str) -> Chart:
        return Chart(figure, title, caption, self.source, table=table, caveat=self.words.caution)


def quote_of_justice(row: pd.Series, marked: list[tuple[int, int]], record: FitRecord) -> Quote:
    """An utterance or a turn, with its time if the transcript has times."""
    facts = [row["justice"], row["name"], f"{row['term']} term"]
    if row["end"]:
        facts.append(clock(row["start"]))
    return Quote(row["text"], marked, " · ".join(facts), data_line(record))


def _levels(row: pd.Series, words: Measure, measure: str, unit: str) -> str:
    number = words.number
    if pd.isna(row["gap"]):
        return f"{row['justice']} speaks to only one of the two sides here, so there is no gap."
    mark = "%" if measure == SKEPTICISM else ""
    units = "" if mark else f", in {words.units}"
    who = f"{row['justice']}, {row.get('issue', 'all issues')}"
    levels = (
        f"{who}. {words.title}{units}: {number(row[LIBERAL])}{mark} toward the liberal side and "
        f"{number(row[CONSERVATIVE])}{mark} toward the conservative side."
    )
    size = count_of(row["units"], unit)
    if pd.isna(row["low"]):
        return f"{levels} With {size}, that is too little to say whether the sides differ."
    return (
        f"{levels} The gap, {number(row['gap'], True)} (95% interval {number(row['low'], True)} to "
        f"{number(row['high'], True)}, from {size}), is {'' if row['clear'] else 'not '}clear "
        "after allowing for the number of comparisons."
    )
