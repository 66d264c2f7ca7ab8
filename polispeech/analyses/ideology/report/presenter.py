"""The findings, charts and sentences of one group of a left/right fit."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from polispeech.analyses.ideology import charts
from polispeech.analyses.ideology.model import Fit, findings
from polispeech.analyses.ideology.model.sides import caveat, side_name
from polispeech.analyses.ideology.report.overview import finding, intervals, measure
from polispeech.report.pieces import Chart, Finding, NotedChart
from polispeech.report.presenter import FitPresenter, cached
from polispeech.report.sources import (
    byline,
    inferred_dates,
    left_off,
    longest,
    sample,
    with_date_sources,
)
from polispeech.report.tables import measured, percentage, table_of
from polispeech.wording import Statement

_PHRASES = 8  # in each direction
_MOST_QUOTED = 30  # cues
STEEPER = "Single speeches are scored on a steeper scale than groups, so lie further from 50%."


@dataclass(frozen=True)
class Phrases:
    """Cues that a chart shows, and the speeches that they were counted in."""

    chart: Chart
    top: pd.DataFrame  # rows of `Fit.phrase_changes`
    parts: list[str]  # the earlier and the later, or the only one
    speeches: pd.DataFrame


@dataclass(frozen=True)
class GroupPresenter(FitPresenter):
    fit: Fit
    group: str
    shift: pd.Series | None
    split: str = ""  # the date at which the phases were split, if the fit's settings do not say

    @property
    def selection(self) -> Hashable:
        return self.group, None if self.shift is None else self.shift["to_phase"], self.split

    def own(self, table: pd.DataFrame) -> pd.DataFrame:
        """The group's rows of a table."""
        return table[table["group"] == self.group]

    @property
    @cached
    def speeches(self) -> pd.DataFrame:
        return with_date_sources(self.own(self.fit.speeches), self.record)

    @property
    @cached
    def shares(self) -> pd.DataFrame:
        """The shares of the shift's two phases, or else of the first."""
        shares, shift = self.own(self.fit.groups.shares), self.shift
        if shift is None:
            return shares[:1]
        return shares[shares["phase"].isin([shift["from_phase"], shift["to_phase"]])]

    @property
    @cached
    def drifts(self) -> pd.DataFrame:
        drifts = self.own(self.fit.groups.drifts)
        return drifts[drifts["phase"].isin(self.shares["phase"])]

    @property
    def has_cues(self) -> bool:
        return bool(self.speeches["cues"].any())

    @property
    def split_note(self) -> str:
        day = self.split or self.fit.settings.split
        return f"“Before” is up to {day}, a date that the user chose. " if day else ""

    @cached
    def headline(self) -> Finding:
        """The group's shift, or its shares if it has one phase."""
        if self.shift is None:
            return self.share_findings()[0]
        said = findings.shift_finding(self.fit, self.shift)
        return self._finding(said, self._in_phases(self.shares["phase"]))

    @cached
    def share_findings(self) -> list[Finding]:
        return [
            self._finding(
                findings.share_finding(self.fit.lexicon, share), self._in_phases([share["phase"]])
            )
            for _, share in findings.with_positions(self.shares).iterrows()
        ]

    @cached
    def speech_finding(self, id: str) -> Finding:
        chosen = self.speeches["id"] == id
        speech = self.speeches[chosen].iloc[0]
        said = findings.speech_finding(self.fit.lexicon, speech)
        rank = findings.rank_of(speech, self.speeches["right"][~chosen], self.group)
        found = finding(self.record, self.fit, said, self.speeches[chosen])
        basis = f"Speech: {byline(speech)}. {measure(self.fit)} {self.source}"
        return Finding(found.text, basis, f"{said.figures} {rank}".strip())

    @cached
    def shift_chart(self) -> Chart:
        """Only for a shift that has an interval."""
        assert self.shift is not None
        sizes = " and ".join(f"{row.speeches:,} ({row.phase})" for row in self.shares.itertuples())
        drift = " Grey lines compare the later half of a phase with its earlier half."
        between = f"{self.shift['from_phase']} to {self.shift['to_phase']}"
        rows = pd.concat([pd.DataFrame([self.shift]), self.drifts])
        rows = rows.assign(span=[between, *("within " + self.drifts["phase"])])
        change = measured(
            "Change in sounding right", "points", "change", "low", "high", scale=findings.POINTS
        )
        return self._chart(
            charts.shift_beside_drift(self.shift, self.drifts),
            table_of(rows, {"span": "Comparison", **change}),
            "the change in the share that sounds right",
            f"{measure(self.fit)}{drift if len(self.drifts) else ''} Lines are 95% intervals. "
            f"{intervals(self.fit)} Speeches: {sizes}.",
        )

    @cached
    def speeches_chart(self) -> NotedChart:
        """Each speech's own score, and which speeches have no mark."""
        scored = self.speeches.dropna(subset="right")
        phases = list(self.own(self.fit.groups.shares)["phase"])
        dated = scored[scored["date"] != ""]
        drawn = longest(drawable := dated if len(dated) else scored)
        figure = charts.speeches_over_time(drawn, phases)
        note = left_off(figure, len(drawn), len(drawable), len(self.speeches))
        width = 100 * (drawn["right_high"] - drawn["right_low"]).median()
        caption = (
            f"{measure(self.fit)} Each mark is one speech. Its 95% interval, which is not drawn, "
            f"is typically {width:.0f} points wide. {STEEPER} Sample: {sample(drawn)}."
            f"{note}{inferred_dates(drawn)}"
        )
        when = {"date": "Date"} if len(dated) else {"order": "Order in the corpus"}
        headings = {"id": "Id", "title": "Title", **when, "phase": "Phase", "cues": "Cue phrases"}
        rows = drawn.assign(order=range(1, len(drawn) + 1))
        table = table_of(rows, {**headings, **percentage("Sounds right", "right")})
        title = "how much of each speech sounds right"
        return NotedChart(self._chart(figure, table, title, caption), note)

    @cached
    def phrases(self, within: str = "") -> Phrases | None:
        """The cues that changed most in the shift or `within` a phase, or else the most used."""
        speeches, parts = self._in_phases(self.shares["phase"]), list(self.shares["phase"])
        if within:  # the halves that the drift compares
            speeches = speeches[speeches["phase"] == within].query("cues > 0 and date != ''")
            speeches = speeches.sort_values(["date", "text_digest"])
            parts = [f"early {within}", f"late {within}"]
            late = np.arange(len(speeches)) >= len(speeches) // 2
            speeches = speeches.assign(phase=np.where(late, parts[1], parts[0]))
        cues = self._alone(speeches).phrase_changes(self.group, parts[0], parts[-1])
        if len(parts) == 1:
            title, value, axis = "the commonest cue phrases", "later_rate", "Uses per 10,000 words"
            top = cues.sort_values(value, ascending=False).groupby("side").head(_PHRASES)
        else:
            title = f"phrases that rose and fell most, from {parts[0]} to {parts[1]}"
            value, axis = "change", "Change per 10,000 words"
            top = pd.concat([cues.nlargest(_PHRASES, value), cues.nsmallest(_PHRASES, value)])
            top = top.drop_duplicates("cue").sort_values(value, ascending=False)
        if top.empty:
            return None
        left, right = (side_name(self.fit.lexicon, side) for side in ("left", "right"))
        caption = (
            f"A cue is a phrase that sets {left} and {right} apart. These are plain "
            f"counts, picked for being the largest, with no interval. Sample: {sample(speeches)}."
        )
        headings = {"phrase": "Phrase", "side": "Cue of", value: axis}
        for column, part in zip(("later", "earlier"), parts[::-1], strict=False):
            headings[column] = f"Uses, {part}"
            headings[f"{column}_rate"] = f"Uses per 10,000 words, {part}"
        for side, name in (("left", left), ("right", right)):
            headings[f"{side}_rate"] = f"Uses in a million words of {name}"
        table = table_of(top, headings)
        chart = self._chart(charts.phrase_bars(top, value, axis), table, title, caption)
        return Phrases(chart, top, parts, speeches)

    def uses_of(self, cue: int, speeches: pd.DataFrame, latest: bool = False) -> pd.DataFrame:
        """A cue's spans (`id`, `start`, `end`): one from each speech first, and then the rest.

        They run from the earliest, or from the `latest`.
        """
        uses = self._uses(speeches).query("cue == @cue")
        uses = uses.assign(turn=uses.groupby("document").cumcount())
        return uses.sort_values(["turn", "date"], ascending=[True, not latest])

    @cached
    def weightiest_uses(self) -> pd.DataFrame:
        """A span of each telling cue: the group's side first, then the strong and common."""
        uses = self._uses(self.speeches).join(self.fit.lexicon.described["lean"], on="cue")
        weight = uses["lean"] * uses.groupby("cue")["document"].transform("nunique")
        leans_left = self.shares["left"].sum() > self.shares["right"].sum()
        uses = uses.assign(weight=weight.abs(), own=(weight < 0) == leans_left)
        uses = uses.sort_values(["own", "weight", "date"], ascending=False)
        return self._noted(uses.drop_duplicates("cue")[:_MOST_QUOTED])

    @cached
    def uses_in(self, id: str) -> pd.DataFrame:
        """A span of each of one speech's telling cues, the strongest first."""
        uses = self._uses(self.speeches[self.speeches["id"] == id]).drop_duplicates("cue")
        uses = uses.join(self.fit.lexicon.described["pull"], on="cue")
        return self._noted(uses.sort_values("pull", ascending=False, kind="stable"))

    def _noted(self, uses: pd.DataFrame) -> pd.DataFrame:
        """Spans with a `note` on how often either side uses their cue."""
        lexicon = self.fit.lexicon
        cues = lexicon.described.loc[uses["cue"]].iterrows()
        return uses.assign(note=[findings.cue_finding(lexicon, cue) for _, cue in cues])

    @property
    @cached
    def _own_uses(self) -> pd.DataFrame:
        own = self.fit.uses[self.fit.uses["document"].isin(self.speeches.index)]
        return replace(self.fit, uses=own).telling_uses

    def _alone(self, speeches: pd.DataFrame) -> Fit:
        return replace(self.fit, speeches=speeches, uses=self._own_uses)

    def _uses(self, speeches: pd.DataFrame) -> pd.DataFrame:
        uses = self._own_uses[self._own_uses["document"].isin(speeches.index)]
        return uses.join(speeches[["id", "date"]], on="document")

    def _in_phases(self, phases: pd.Series | list[str]) -> pd.DataFrame:
        return self.speeches[self.speeches["phase"].isin(phases)]

    def _finding(self, said: Statement, speeches: pd.DataFrame) -> Finding:
        found = finding(self.record, self.fit, said, speeches)
        return replace(found, basis=self.split_note + found.basis)

    def _chart(self, figure: go.Figure, table: pd.DataFrame, title: str, caption: str) -> Chart:
        caption, title = f"{self.split_note}{caption}", f"{self.group}: {title}"
        whose = caveat(self.fit.lexicon, self.speeches)
        return Chart(figure, title, caption, self.source, table=table, caveat=whose)
