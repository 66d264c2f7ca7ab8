"""What Gentzkow, Shapiro and Taddy published, for Congress from 1873 to 2016. Nothing is refitted.

The paper states its series in figures for three Congresses only, and for a minute of speech.
"""

from dataclasses import dataclass

import pandas as pd
import plotly.graph_objects as go

from polispeech.analyses.partisanship.charts import RULE, bar_markers
from polispeech.analyses.partisanship.model.procedural import stem_phrases
from polispeech.analyses.partisanship.readers.stanford_members import years_of
from polispeech.report import Chart, Finding
from polispeech.report.style import ACCENT, figure, literal
from polispeech.report.tables import percentage, table_of

SOURCE = (
    "Source: Matthew Gentzkow, Jesse Shapiro and Matt Taddy, “Measuring Group Differences in "
    "High-Dimensional Choices”. As published, not computed with PoliSpeech."
)
TERMS = (
    "The phrases are from the authors' release at Stanford Libraries, reported to be under the "
    "ODC-BY 1.0 licence, in a copy kept by Anthony Tuckwell."
)
CONGRESSES = range(43, 115)
GROUPS, LABELS = (("D",), ("R",)), ("Democrats", "Republicans")
#: By Congress: the probability that a listener gives the true party after a minute of speech.
ONE_MINUTE = {43: 0.54, 101: 0.57, 110: 0.73}
_YEARS = (1869, 2020)
_SCORE = "Partisanship score, as published"
_SCORED = {"partisanship": f"{_SCORE} (Republican if positive)", "rank": "Rank in its party"}
_TOP = 10  # phrases of each party


def label_of(congress: int) -> str:
    """Such as "2007–2008 (Congress 110)"."""
    return f"{years_of(congress)} (Congress {congress})"


def _middle(congress: int) -> int:
    return 1788 + 2 * congress


def stated_finding() -> Finding:
    """The paper's main result."""
    values = ", ".join(f"{sure:.0%} in {years_of(one)}" for one, sure in ONE_MINUTE.items())
    return Finding(
        "For over a century, a minute of speech in Congress barely revealed the speaker's party. "
        "After 1994 it revealed far more, Gentzkow, Shapiro and Taddy find.",
        SOURCE,
        f"How sure a listener is of the true party after one minute: {values}.",
    )


def stated_chart() -> Chart:
    """The three values as marks. No line joins them, since we lack the values between."""
    rows = pd.DataFrame({"congress": list(ONE_MINUTE), "sure": list(ONE_MINUTE.values())})
    rows["year"] = rows["congress"].map(_middle)
    chart = figure(340, showlegend=False)
    chart.add_scatter(
        x=rows["year"], y=rows["sure"], mode="markers+text",
        text=[f"{sure:.0%}" for sure in ONE_MINUTE.values()], textposition="top center",
        marker={"color": ACCENT, "size": 14}, customdata=[[one] for one in ONE_MINUTE],
        hovertext=list(map(label_of, ONE_MINUTE)), hoverinfo="text",
    )  # fmt: skip
    chart.add_hline(0.5, line=RULE, annotation_text="A coin toss", annotation_position="bottom")
    chart.add_vline(
        1994, line=RULE | {"dash": "dot"}, annotation_text="1994 election ",
        annotation_position="top left",
    )  # fmt: skip
    chart.update_xaxes(range=_YEARS, showgrid=False)
    chart.update_yaxes(title="How sure after one minute", range=[0.46, 0.8], tickformat=".0%")
    headings = {"congress": "Congress", "year": "Year", **percentage("How sure", "sure")}
    return Chart(
        chart,
        "What a minute of speech in Congress reveals of party, as published",
        "The paper's text states these three, without intervals. We do not trace its figure.",
        SOURCE,
        table=table_of(rows, headings),
        caveat="These values are for a minute of speech, about 33 phrases, and not for one phrase.",
    )


@dataclass(frozen=True)
class PublishedPhrases:
    """One Congress of the table that `readers.published_phrases` gives."""

    phrases: pd.DataFrame
    congress: int

    @property
    def own(self) -> pd.DataFrame:
        """This Congress's rows, the most partisan first."""
        own = self.phrases[self.phrases["congress"] == self.congress]
        return own.sort_values("partisanship", key=abs, ascending=False)

    def search(self, query: str) -> list[str]:
        """The phrases of any Congress with the query's stems, the most partisan overall first."""
        stems = stem_phrases([query], "english")[0] or query.lower()
        found = self.phrases[(" " + self.phrases["phrase"]).str.contains(f" {stems}", regex=False)]
        total = found["partisanship"].abs().groupby(found["phrase"]).sum()
        return list(total.sort_values(ascending=False).index)

    def finding(self) -> Finding:
        first, last = self.own.sort_values("partisanship")["phrase"].iloc[[0, -1]]
        return Finding(
            f"In {years_of(self.congress)}, “{first}” was the phrase that most marked a Democrat "
            f"in Congress, and “{last}” a Republican, by the paper's measure.",
            SOURCE,
            "Words are cut to their stems, as published: “peopl” stands for people and peoples.",
        )

    def top_chart(self) -> Chart:
        top = self.own.query(f"rank <= {_TOP}").sort_values("partisanship", ascending=False)
        chart = figure(110 + 23 * len(top), barmode="overlay", bargap=0.25)
        _add_bars(chart, top.assign(x=top["partisanship"], y=range(len(top))), ["phrase"], "h")
        names = [literal(phrase, 26) for phrase in top["phrase"]]
        chart.update_yaxes(tickvals=list(range(len(top))), ticktext=names)
        chart.update_xaxes(title=_SCORE)
        caption = "A stemmed phrase's score grows with how one-sided and how frequent it is."
        title = f"The most partisan phrases of {label_of(self.congress)}"
        return Chart(
            chart, title, caption, SOURCE, table=table_of(top, {"phrase": "Phrase", **_SCORED})
        )

    def history_finding(self, phrase: str) -> Finding:
        history = self._history(phrase)
        parts = [
            f"{label} in {len(own)}"
            for label, own in zip(LABELS, _by_party(history), strict=True)
            if len(own)
        ]
        peak = history.loc[history["partisanship"].abs().idxmax()]
        return Finding(
            f"“{phrase}” marked {' and '.join(parts)} of the {len(CONGRESSES)} Congresses. It was "
            f"at its most partisan in {years_of(peak['congress'])}.",
            SOURCE,
        )

    def history_chart(self, phrase: str) -> Chart:
        history = self._history(phrase)
        chart = figure(300, barmode="overlay")
        marks = history.assign(x=history["congress"].map(_middle), y=history["partisanship"])
        _add_bars(chart, marks, ["congress", "phrase"], "v")
        chart.update_traces(width=1.7).update_xaxes(range=_YEARS).update_yaxes(title=_SCORE)
        caption = "A Congress has no bar if the phrase is not among its 1,000 most partisan."
        table = table_of(marks, {"congress": "Congress", "x": "Year", **_SCORED})
        return Chart(chart, f"“{phrase}” in Congress, 1873 to 2016", caption, SOURCE, table=table)

    def _history(self, phrase: str) -> pd.DataFrame:
        return self.phrases[self.phrases["phrase"] == phrase]


def _by_party(phrases: pd.DataFrame) -> list[pd.DataFrame]:
    return [phrases[phrases["partisanship"] < 0], phrases[phrases["partisanship"] > 0]]


def _add_bars(chart: go.Figure, marks: pd.DataFrame, clicked: list[str], orientation: str) -> None:
    """A bar at each row's `x` and `y`. A click on one gives its cells in the `clicked` columns."""
    for label, own, marker in zip(LABELS, _by_party(marks), bar_markers(GROUPS), strict=True):
        chart.add_bar(
            x=own["x"], y=own["y"], orientation=orientation, name=label, showlegend=True,
            marker=marker, customdata=own[clicked].to_numpy(), hoverinfo="text",
            hovertext=[
                f"<b>{literal(row.phrase)}</b><br>{label_of(row.congress)}<br>"
                f"number {row.rank} among {label}"
                for row in own.itertuples()
            ],
        )  # fmt: skip
