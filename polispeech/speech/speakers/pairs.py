"""Any two sets of speeches on one measure: the gap, its interval, and what makes it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import pandas as pd
import plotly.graph_objects as go

from polispeech.report.pieces import Chart, Finding
from polispeech.report.rate_charts import ranked_intervals
from polispeech.report.sources import heaviest, sample
from polispeech.report.style import GREY
from polispeech.report.tables import measured, percentage, table_of
from polispeech.speech.comparison import Gap, Score, gap_between
from polispeech.speech.speakers.rates import SpeechRates, has_several_speakers, pooled
from polispeech.stats.delivery import deliveries_differ
from polispeech.stats.rates import difference
from polispeech.stats.uncertainty import Interval, t_margin
from polispeech.wording import interval, with_and, with_interval

_MOST_PARTS, _NAMED_PARTS = 8, 3
_FEWEST_ALIKE = 3  # speeches of one delivery on each side
_ENDS = ("value", "low", "high")


class Side(NamedTuple):
    name: str  # as a sentence names it
    speeches: pd.DataFrame  # rows of `SpeechRates.speeches`


@dataclass(frozen=True, eq=False)
class Pair:
    """Two sets that share no speech. Every gap is the first's rate minus the second's."""

    rates: SpeechRates
    first: Side
    second: Side
    source: str
    delivery: str = ""  # the one kind of text that both sides were narrowed to, if they were

    def like_with_like(self) -> "Pair":
        """For a measure that moves with delivery: only the kind of which both have most."""
        kinds = [side.speeches.groupby("delivery")["words"] for side in self.sides]
        words = pd.concat([kind.sum()[kind.size() >= _FEWEST_ALIKE] for kind in kinds], axis=1)
        shared = words.drop("", errors="ignore").dropna().min(axis=1)
        mixed = pd.concat(side.speeches["delivery"] for side in self.sides).nunique() > 1
        if not (self.rates.moves_with_delivery and mixed and len(shared)):
            return self
        kind = str(shared.idxmax())
        first, second = (Side(name, rows[rows["delivery"] == kind]) for name, rows in self.sides)
        return replace(self, first=first, second=second, delivery=kind)

    @property
    def narrowed(self) -> str:
        """Which texts count, if not all do."""
        return f"Only texts marked “{self.delivery}” count." if self.delivery else ""

    @cached_property
    def gap(self) -> Gap:
        """Its `second` is this pair's first."""
        return gap_between(*(self.rates.score(s.speeches) for s in (self.second, self.first)))

    @property
    def caveat(self) -> str:
        """What else could make the gap."""
        if deliveries_differ(self.first.speeches, self.second.speeches):
            return "Their texts were written down in different ways, which could explain a gap."
        if self.first.speeches["speaker"].isin(self.second.speeches["speaker"]).any():
            return ""
        one, other = (
            side.speeches["date"].replace("", None).dropna().str[:4] for side in self.sides
        )
        if len(one) and len(other) and (one.max() < other.min() or other.max() < one.min()):
            return "They spoke in different years."
        return ""

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.first, self.second

    @property
    def within_party_error(self) -> bool:
        """Whether the model's errors for the two parties could give a gap that misses zero."""
        parties = {"".join(set(side.speeches["party"])) for side in self.sides}
        least = max(self.gap.low, -self.gap.high)
        return parties == {"D", "R"} and 0 < least <= self.rates.party_error

    def is_clear_among(self, tried: int) -> bool:
        """Whether the gap misses zero at 5% over so many gaps."""
        gap = self.gap
        arm = gap.change - gap.low if gap.change > 0 else gap.high - gap.change
        fewest = min(len(side.speeches) for side in self.sides)
        strict, usual = (t_margin(1, max(fewest - 1, 1), 1 - 0.05 / n) for n in (tried, 1))
        return bool(abs(gap.change) > arm * strict / usual)

    def finding(self) -> Finding:
        """A gap is called clear only at `STRICT_LEVEL`, because a reader can try many pairs."""
        gap, more = self.gap, self.rates.more
        ahead, behind = (side.name for side in (self.sides if gap.change > 0 else self.sides[::-1]))
        names = f"{self.first.name} or {self.second.name}"
        if gap.verdict == "short":
            said = f"There are too few speeches or words to say whether {names} {more}."
        elif gap.verdict == "unclear":
            said = f"We cannot say whether {names} {more}."
        elif self.within_party_error:
            errors = "the classifier’s errors for the two parties could give such a gap"
            said = f"We cannot say whether {names} {more}: {errors}."
        elif gap.verdict == "chance":
            said = f"It seems that {ahead} {more} than {behind} did, but the gap may be chance."
        else:
            said = f"On average, {ahead} {more} than {behind} did. {self.caveat}".strip()
        return Finding(said, self._basis, self._figures)

    def chart(self) -> Chart | None:
        """Both rates with their intervals."""
        rates, scores = self.rates, (self.gap.second, self.gap.first)
        rows = pd.DataFrame(
            [
                (side.name, len(side.speeches), *self._scaled(score))
                for side, score in zip(self.sides, scores, strict=True)
            ],
            columns=["group", "speeches", *_ENDS],
        ).dropna(subset="value")
        if rows.empty:
            return None
        figure = ranked_intervals(rows, "", spec=rates.spec).update_layout(height=110)
        table = table_of(rows, {"group": "Who", **rate_headings(rates), "speeches": "Speeches"})
        return self._chart(figure, f"{rates.measure.title}: {self._names}", table)

    @cached_property
    def parts(self) -> pd.DataFrame:
        """The parts with the largest gaps: `group`, and the gap's `value`, `low` and `high`.

        Over all the parts, the gaps add up to the whole one.
        """
        spans = self.rates.spans
        spans = spans[spans["part"] != ""]
        counts = [
            spans[spans["id"].isin(side.speeches["id"])].groupby(["part", "id"])["events"].sum()
            for side in self.sides
        ]
        first, second = (
            count.groupby("part").sum() / side.speeches["chances"].sum()
            for count, side in zip(counts, self.sides, strict=True)
        )
        rows = []
        for part in first.sub(second, fill_value=0).abs().nlargest(_MOST_PARTS).index:
            ours, theirs = (
                pooled(side.speeches.assign(events=_events_of(count, part, side.speeches["id"])))
                for count, side in zip(counts, self.sides, strict=True)
            )
            rows.append((part, *(self.rates.measure.per * e for e in difference(theirs, ours))))
        return pd.DataFrame(rows, columns=["group", *_ENDS])

    def parts_finding(self) -> Finding | None:
        """Which parts make most of a clear gap."""
        sign = {"higher": 1, "lower": -1}.get(self.gap.verdict)
        if sign is None or self.within_party_error:
            return None
        parts = self.parts
        clear = parts[parts["low"] > 0] if sign > 0 else parts[parts["high"] < 0]
        if clear.empty:
            return None
        named = clear[:_NAMED_PARTS]
        listed = with_and([f"“{part}”" for part in named["group"]])
        whole = abs(self.rates.measure.per * self.gap.change)
        figures = f"{abs(named['value'].sum()):.1f} of a net gap of {whole:.1f} {self._unit}."
        return Finding(f"The gap comes most from {listed}.", self._basis, figures)

    def parts_chart(self, chosen: str = "") -> Chart:
        """Only where there are `parts`. A mark's custom data is its part."""
        rows = self.parts.assign(speeches=sum(len(side.speeches) for side in self.sides))
        axis = f"Gap, {self._unit}"
        figure = ranked_intervals(rows, axis, chosen, ".2f").update_xaxes(tickformat="~g")
        figure.add_vline(0, line={"color": GREY, "width": 1})
        table = table_of(rows, {"group": "Part", **measured("Gap", self._unit, *_ENDS)})
        title = f"{self.rates.measure.title}: {self.first.name} minus {self.second.name}"
        return self._chart(figure, title, table)

    def spans(self, side: Side, part: str = "") -> pd.DataFrame:
        """What was counted on one side, or of one part."""
        spans = self.rates.spans
        spans = spans[spans["id"].isin(side.speeches["id"])]
        return spans[spans["part"] == part] if part else spans

    def _scaled(self, score: Score) -> Interval:
        return Interval(*(self.rates.scale * end for end in (score.value, score.low, score.high)))

    @property
    def _names(self) -> str:
        return f"{self.first.name} and {self.second.name}"

    @property
    def _unit(self) -> str:
        per = self.rates.measure.per
        return "points" if per == 100 else f"per {per:,} words"

    @property
    def _figures(self) -> str:
        gap, rates = self.gap, self.rates
        each = [
            f"{side.name} {with_interval(*self._scaled(score), rates.spec)}"
            for side, score in zip(self.sides, (gap.second, gap.first), strict=True)
            if pd.notna(score.value)
        ]
        said = f"{rates.measure.title}: {', '.join(each) or 'no rate'}."
        if gap.verdict != "short":
            change, low, high = (rates.measure.per * e for e in (gap.change, gap.low, gap.high))
            unit = " points" if rates.spec == "%" else ""
            said += f" Gap {change:+.1f}{unit} ({interval(low, high, '+.1f')})."
            if "person" in (others := self.second.speeches):  # several, pooled as one
                said += heaviest(others["chances"], others["person"])
        counts = " and ".join(f"{len(side.speeches):,}" for side in self.sides)
        return f"{said} Speeches: {counts}. {self.narrowed}".strip()

    @property
    def _method(self) -> str:
        several = any(has_several_speakers(side.speeches) for side in self.sides)
        return (
            f"Intervals are 95%, over speeches{', and over a group’s speakers' if several else ''}"
            f", and do not cover the model’s errors. Sample: {sample(self.first.speeches)} and "
            f"{sample(self.second.speeches)}."
        )

    @property
    def _basis(self) -> str:
        return f"{self.rates.measure.caveat} {self._method} {self.source}".strip()

    def _chart(self, figure: go.Figure, title: str, table: pd.DataFrame) -> Chart:
        caption = f"{self.rates.measure.caveat} {self._method} {self.narrowed}".strip()
        return Chart(figure, title, caption, self.source, table=table, caveat=self.caveat)


def rate_headings(rates: SpeechRates) -> dict[str, str]:
    """For `table_of`: the headings of a scaled `value`, `low` and `high`."""
    if rates.spec == "%":
        return percentage("Share", *_ENDS)
    return measured("Rate", f"per {rates.measure.per:,} words", *_ENDS)


def _events_of(counts: pd.Series, part: str, ids: pd.Series) -> pd.Series:
    own = counts[counts.index.get_level_values("part") == part].droplevel("part")
    return ids.map(own).fillna(0).astype(float)
