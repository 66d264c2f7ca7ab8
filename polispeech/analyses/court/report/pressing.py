"""The findings and charts of who pressed which side, over many cases."""

from collections.abc import Hashable
from dataclasses import dataclass

import pandas as pd

from polispeech.analyses.court import charts
from polispeech.analyses.court.model import Fit, pressed
from polispeech.analyses.court.model.findings import sample_of
from polispeech.analyses.court.model.names import surnames
from polispeech.analyses.court.model.questioning import Questioning, questions
from polispeech.analyses.court.model.shares import INTERRUPTIONS, SIDE_COLUMNS
from polispeech.analyses.court.report.presenter import LINES, quote_of_justice
from polispeech.report import Chart, Finding, Quote
from polispeech.report.presenter import FitPresenter, cached
from polispeech.report.tables import percentage, table_of


@dataclass(frozen=True)
class QuestioningPresenter(FitPresenter):
    """A fit that has its `questioning`."""

    fit: Fit

    @property
    def found(self) -> Questioning:
        assert self.fit.questioning is not None
        return self.fit.questioning

    @property
    def asked(self) -> pd.DataFrame:
        """The turns that count for a side. They are many, so every selection shares them."""
        whole = FitPresenter(self.record, self.fit, cache=self.cache)
        return whole.get("asked", lambda: questions(self.found.turns, self.found.arguments))

    def quote(self, row: pd.Series) -> Quote:
        """A row of `asked` that has its `text`."""
        return quote_of_justice(row, [], self.record)

    @cached
    def voice_and_words(self) -> pd.DataFrame:
        """How skeptical the turns that were heard are by each measure, by justice and side."""
        heard = self.fit.utterances.groupby(["argument", "turn"])["by_ear"].mean().dropna()
        rows = self.asked.join(heard, on=["argument", "turn"], how="inner")
        rows["justice"] = rows["justice"].map(surnames(set(rows["justice"])))
        means = rows.groupby(["justice", "side"], as_index=False).agg(
            by_ear=("by_ear", "mean"), skeptical=("skeptical", "mean"), turns=("turn", "size")
        )
        return table_of(
            means,
            {"justice": "Justice", "side": "To the side of the"}
            | percentage(f"{self.fit.label.capitalize()} by voice", "by_ear")
            | percentage("Skeptical by words", "skeptical")
            | {"turns": "Number of turns"},
        )


@dataclass(frozen=True)
class SharePresenter(QuestioningPresenter):
    measure: str
    toward: str
    everyone: bool = True  # or only the justices of the last term

    @property
    def selection(self) -> Hashable:
        return self.measure, self.toward, self.everyone

    @property
    def counted(self) -> pressed.Counted:
        return pressed.COUNTED[self.measure]

    @property
    def column(self) -> str:
        """The column of `asked` that names the sides in this way."""
        return SIDE_COLUMNS[self.toward]

    @property
    @cached
    def shares(self) -> pd.DataFrame:
        """The rows of `shares` for this selection."""
        shares = self.found.shares
        chosen = (shares["measure"] == self.measure) & (shares["toward"] == self.toward)
        if not self.everyone:
            chosen &= shares["justice"].isin(sitting_justices(shares))
        return shares[chosen]

    @property
    def justices(self) -> pd.DataFrame:
        rows = pressed.overall(self.shares, self.measure, self.toward)
        return rows.sort_values("share", ascending=False)

    def cells(self, by: str) -> pd.DataFrame:
        """The rows for each justice and "issue", or each justice and "term"."""
        return self.shares[self.shares[by].astype(bool)]

    @property
    @cached
    def sample(self) -> str:
        rows = self.asked[self.asked[self.column] != ""]
        return f"{sample_of(rows[rows['justice'].isin(self.justices['justice'])])}."

    @cached
    def headline(self) -> Finding:
        sentence = pressed.shares_headline(self.justices, self.measure, self.toward)
        basis = f"{self.counted.caution} {self.source}"
        if self.justices["low"].isna().all():
            return Finding(sentence, basis)
        figures = f"{pressed.share_figures(self.justices, self.toward)} {self.sample}"
        return Finding(sentence, f"Intervals are 95%. {basis}", figures=figures)

    def cell_finding(self, row: pd.Series) -> Finding:
        """One row of `shares`."""
        return Finding(pressed.share_sentence(row), f"{self.counted.caution} {self.source}")

    def table(self, rows: pd.DataFrame, **more: str) -> pd.DataFrame:
        """Rows of `shares` as a reader gets them. A share without an interval is left empty."""
        heading = f"{self.counted.title} to {pressed.side_name(self.toward)}"
        return table_of(
            rows.assign(share=rows["share"].where(rows["low"].notna())),
            {"justice": "Justice", **more, **percentage(heading, "share", "low", "high")}
            | {"clear": "Clear", "cases": "Number of cases"},
        )

    @cached
    def chart(self, chosen: str = "") -> Chart | None:
        rows = self.justices.dropna(subset="low")
        if rows.empty:
            return None
        return Chart(
            charts.shares(rows, self.counted, self.toward, chosen),
            f"Each justice’s {self.counted.noun}: the share to {pressed.side_name(self.toward)}",
            f"{LINES} {self.sample}",
            self.source,
            table=self.table(rows),
            caveat=self.counted.caution,
        )

    def sharpest(self, cell: pd.Series, side: str, most: int) -> pd.DataFrame:
        """The likeliest challenges to one side behind a row of `shares`, each from its own case."""
        asked = self.asked
        chosen = (asked["justice"] == cell["justice"]) & (asked[self.column] == side)
        for key in ("issue", "term"):
            if cell[key]:
                chosen &= asked[key] == cell[key]
        if self.measure == INTERRUPTIONS:
            chosen &= asked["interrupts"]
        return pressed.sharpest(asked[chosen], most, "case")


def sitting_justices(shares: pd.DataFrame) -> set[str]:
    """Those who spoke in the last term."""
    return set(shares["justice"][shares["term"] == shares["term"].max()])
