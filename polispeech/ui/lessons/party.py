"""Guess the party from a phrase."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from polispeech.analyses.partisanship.analysis import ANALYSIS
from polispeech.analyses.partisanship.charts import bar_markers
from polispeech.analyses.partisanship.model import Fit, findings
from polispeech.analyses.partisanship.phrase_charts import rates_by_side
from polispeech.analyses.partisanship.report.period import PeriodPresenter
from polispeech.report import Chart, source_line
from polispeech.report.style import figure, literal
from polispeech.report.tables import table_of
from polispeech.store import Workspace
from polispeech.ui import query_params, text
from polispeech.ui.lessons import pieces
from polispeech.ui.partisanship.sentences import show_phrase_sentences

CORPORA = {
    "floor": "Floor statements",
    "conventions": "Party conventions",
    "press": "Congressional press releases",
}
_EACH = 2  # phrases of each side
_ONE_SIDED = np.log(3)  # the least loading of a phrase that is asked about
_EVEN = np.log(1.25)  # the most by which the rates of the phrase with no lean differ
_GUESSES = tuple(f"guess{number}" for number in range(1, 2 * _EACH + 2))


def quiz(fit: Fit, period: str) -> pd.DataFrame:
    """Each side's most widespread one-sided phrases, and one that both use alike, shuffled.

    `answer` is "a", "b" or "neither". No two phrases share a word.
    """
    phrases = fit.phrases_in(period)
    for side in "ab":
        phrases[f"per_100k_{side}"] = 1e5 * phrases[f"uses_{side}"] / phrases[f"uses_{side}"].sum()
    ratio = np.log(phrases["per_100k_b"] + 1) - np.log(phrases["per_100k_a"] + 1)
    kinds = {
        "a": (phrases["clear"] & (phrases["loading"] <= -_ONE_SIDED), _EACH),
        "b": (phrases["clear"] & (phrases["loading"] >= _ONE_SIDED), _EACH),
        "neither": (~phrases["clear"] & (ratio.abs() < _EVEN), 1),
    }
    answers: dict[int, str] = {}
    heard: set[str] = set()
    for answer, (eligible, count) in kinds.items():
        wanted = len(answers) + count
        for phrase, stems in phrases[eligible].nlargest(50, "users")["stems"].items():
            if len(answers) < wanted and heard.isdisjoint(stems.split()):
                answers[phrase] = answer
                heard.update(stems.split())
    chosen = phrases.loc[list(answers)].assign(answer=list(answers.values()))
    return chosen.sample(frac=1, random_state=len(phrases))


class Lesson:
    """A quiz on a corpus whose phrases lean by more than chance."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        corpus = pieces.subject("Phrases from", CORPORA, "from", "floor", "phrase", *_GUESSES)
        self.record, fit = pieces.shipped_fit(workspace, ANALYSIS, corpus)
        self.fit: Fit = fit
        self.period = findings.default_period(fit)
        self.presenter = PeriodPresenter(self.record, fit, self.period)
        about = self.presenter.about
        self.phrases = quiz(fit, self.period)
        first, second = self.fit.sides.labels
        self.answers = {"a": first, "b": second, "neither": "No clear lean"}
        self.speakers = (
            f"{about['speakers_a']} {first} and {about['speakers_b']} {second} in "
            f"the {CORPORA[corpus].lower()} of {about['label']}"
        )

    def guess(self) -> None:
        text.finding(f"These phrases come from {self.speakers}. Which party favored each?")
        for name, phrase in zip(_GUESSES, self.phrases["written"], strict=False):
            pieces.ask(f"“{phrase}”", self.answers, name, horizontal=True)

    def see(self) -> None:
        guesses = [pieces.guessed(self.answers, name) for name in _GUESSES]
        rows = list(zip(self.phrases.itertuples(), guesses, strict=False))
        made = sum(guess is not None for _, guess in rows)
        right = sum(guess == row.answer for row, guess in rows)
        text.finding(f"Your score: {right} of {made}." if made else "Here is who favored each.")
        with st.container(gap="xsmall"):
            for row, guess in rows:
                mark = " ✓ As you guessed." if guess == row.answer else ""
                if guess and not mark:
                    mark = f" ✗ You guessed “{self.answers[guess]}”."
                text.plain(f"“{row.written}”: {self.answers[row.answer]}.{mark}")
        caption = (
            f"Plain counts from {self.speakers}, scaled to how much each side said. A phrase is "
            "said to lean only where the model finds the gap clear of chance."
        )
        figure = uses_by_side(self.phrases, self.fit.sides.groups, self.fit.sides.labels)
        table = table_of(
            self.phrases, {"written": "Phrase", **rates_by_side(self.fit.sides.labels)}
        )
        title = "How often each party used a phrase"
        chart = Chart(figure, title, caption, source_line(self.record), table=table)
        query_params.chart(chart, "lesson", sets=["phrase", "step"])
        text.note(f"{caption} Click a bar for its sentences.")

    def read(self) -> None:
        phrase = pieces.pick_phrase("Phrase", self.phrases)
        row, (first, second) = self.phrases.loc[phrase], self.fit.sides.labels
        text.finding(
            f"Uses of “{row['written']}”: {row['uses_a']:,} by {first}, and {row['uses_b']:,} by "
            f"{second}. In every 100,000 counted phrases of each side, that is "
            f"{row['per_100k_a']:,.0f} against {row['per_100k_b']:,.0f}."
        )
        text.note("Ask the class: is the phrase used to praise, or to attack?")
        show_phrase_sentences(self.workspace, self.record, self.fit, self.period, phrase)

    def conclude(self) -> None:
        text.plain(
            "Most of these phrases were picked for being telling. What about any counted phrase, "
            f"heard at random from the {self.speakers}? A coin toss would give 50%."
        )
        text.finding(self.presenter.finding(findings.level(self.fit, "leave_out", self.period)))
        if longer := findings.longer_speech(self.fit, self.period):
            text.plain(self.presenter.finding(longer))
        text.plain(
            "A phrase marks what a party talks about, and not what any one speaker believes."
        )
        st.page_link(
            "pages/phrases.py",
            label="Explore it on Phrases",
            icon=":material/format_quote:",
            query_params={"fit": self.record.name, "period": self.period},
        )


def uses_by_side(
    phrases: pd.DataFrame, groups: Sequence[Sequence[str]], labels: Sequence[str]
) -> go.Figure:
    """Two bars for each phrase. A bar's custom data is its stems, and the step that quotes them."""
    chart = figure(
        100 + 48 * len(phrases),
        xaxis={"title": "Uses in 100,000 counted phrases"},
        yaxis={"autorange": "reversed", "type": "category"},
    )
    for side, marker in enumerate(bar_markers(groups)):
        chart.add_bar(
            x=phrases[f"per_100k_{'ab'[side]}"],
            y=[literal(phrase, 26) for phrase in phrases["written"]],
            orientation="h",
            name=literal(labels[side]),
            marker=marker,
            customdata=[[stems, "read"] for stems in phrases["stems"]],
            hovertext=[f"{uses:,} uses" for uses in phrases[f"uses_{'ab'[side]}"]],
            hoverinfo="text",
        )
    return chart
