"""One person's measures and topics in one corpus, beside another person or the other speakers."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import pandas as pd
import streamlit as st

from polispeech.report import Chart, Finding
from polispeech.report.sources import inferred_dates, sample
from polispeech.speech.speakers import charts
from polispeech.speech.speakers.pairs import Pair, Side
from polispeech.speech.speakers.rates import SpeechRates
from polispeech.ui import evidence, query_params, text
from polispeech.ui.context import PageContext
from polispeech.wording import percent, with_and

_MOST_TOPICS, _NAMED_TOPICS = 8, 2


@dataclass(frozen=True, eq=False)
class Sides:
    """A person and whom they are set against, as rows of `people.directory` in one corpus."""

    person: str
    own: pd.DataFrame
    beside: str  # a person, or "" for the other speakers
    others: pd.DataFrame

    def second(self, rates: SpeechRates) -> Side:
        """The claim is about these very people, so their interval is over speeches alone."""
        speeches = rates.of(self.others["id"])
        names = self.others["person"][self.others["id"].isin(speeches["id"])].unique()
        if self.beside or len(names) < 2:
            return Side(self.beside or next(iter(names), "anyone else"), speeches)
        return Side("the other speakers", speeches.assign(speaker="", person=speeches["speaker"]))

    @property
    def key(self) -> tuple[str, ...]:
        return self.person, self.beside, self.own["reference"].iloc[0]


class Measured(NamedTuple):
    context: PageContext
    pair: Pair


def measure(contexts: list[PageContext], sides: Sides) -> dict[str, Measured]:
    """By its name, each measure that has rated some of the person's speeches."""

    def pairs(context: PageContext) -> list[Pair]:
        return [
            Pair(
                rates,
                Side(sides.person, own),
                sides.second(rates),
                context.presenter.source,
            ).like_with_like()
            for rates in context.speech_rates().values()
            if len(own := rates.of(sides.own["id"]))
        ]

    return {
        pair.rates.measure.name: Measured(context, pair)
        for context in contexts
        for pair in context.presenter.get(sides.key, partial(pairs, context))
    }


def show_measures(found: dict[str, Measured]) -> None:
    """A card for each measure but the topics: both rates, and the gap."""
    cards = {name: one for name, one in found.items() if not one.pair.rates.topic}
    for number, (name, (context, pair)) in enumerate(cards.items()):
        if number % 2 == 0:
            columns = st.columns(2, border=True)
        with columns[number % 2]:
            text.plain(pair.finding())
            if chart := context.presenter.get(pair, pair.chart):
                query_params.chart(chart, f"pair_{name}")
            if pair.rates.measure.caveat:
                text.note(pair.rates.measure.caveat)


def note_unmeasured(contexts: list[PageContext], found: dict[str, Measured]) -> None:
    """Why an analysis has no card."""
    shown = {one.context.analysis for one in found.values()}
    for context in contexts:
        if context.analysis not in shown:
            why = dict.fromkeys(one.withheld for one in context.speech_rates().values())
            said = f"“{context.analysis.title}” has scored none of these speeches."
            text.note(" ".join(filter(None, [said, *why])))


def show_topics(found: dict[str, Measured]) -> None:
    """The person's largest topics, and the clear gaps among all of them."""
    topics = [one for one in found.values() if one.pair.rates.topic]
    pairs = sorted((one.pair for one in topics), key=lambda pair: -pair.gap.second.value)
    if not (pairs and pairs[0].gap.second.value > 0):
        return
    text.heading("Topics")
    first, shown = pairs[0], pairs[:_MOST_TOPICS]
    largest = "; ".join(f"{p.rates.topic} {percent(p.gap.second.value)}" for p in shown[:3])
    text.finding(
        Finding(
            _topic_gaps(pairs),
            f"A classifier gave the topics. Intervals are 95%. {first.source}",
            f"Largest shares of {first.first.name}’s words: {largest}. "
            f"Sample: {sample(first.first.speeches)}.",
        )
    )
    figure, table = charts.topics(shown)
    caption = (
        f"The {len(shown)} largest topics of {first.first.name}. Lines are 95% intervals, and a "
        "long one runs off the chart."
    )
    title = f"Topics: {first.first.name} and {first.second.name}"
    chart = Chart(figure, title, caption, first.source, table=table, caveat=first.caveat)
    query_params.chart(chart, "topics", sets=["measure"], clears=["speech"], behind="time")
    text.note(f"{caption} Click a mark to follow that topic over time, below.")


def _topic_gaps(pairs: list[Pair]) -> str:
    first, second = (side.name for side in pairs[0].sides)
    clear = [pair for pair in pairs if pair.is_clear_among(len(pairs))]
    clear.sort(key=lambda pair: -abs(pair.gap.change))
    parts = []
    for word, sign in (("more", 1), ("less", -1)):
        names = [p.rates.topic for p in clear if sign * p.gap.change > 0][:_NAMED_TOPICS]
        parts += [f"{word} time on {', and on '.join(names)}"] if names else []
    if not parts:
        return f"We cannot say that {first} spent more or less time on any topic than {second}."
    return (
        f"Compared with {second}, {first} spent {'; and '.join(parts)}. {pairs[0].caveat}".strip()
    )


def show_over_time(found: dict[str, Measured], sides: Sides) -> None:
    """One measure or topic speech by speech, and the sentences behind it."""
    text.heading("Over time, and the sentences", "time")
    name = query_params.choose(
        "Measure or topic", list(found), "measure", None,
        lambda one: found[one].pair.rates.measure.title, width=480,
    )  # fmt: skip
    context, pair = found[name]
    rates, second = pair.rates, pair.second if sides.beside else None
    speeches = pd.concat([side.speeches for side in (pair.first, second) if side])
    if st.query_params.get("speech", "") not in ["", *speeches["id"]]:  # this measure has no score
        query_params.select({"speech": None})
    chosen = st.query_params.get("speech", "")
    figure, table = context.presenter.get(
        (pair, chosen), lambda: charts.over_time(rates, pair.first, second, chosen)
    )
    if len(table):
        note = f"Each mark is a speech, drawn with no interval.{inferred_dates(speeches)}"
        note = f"{note} {pair.narrowed}".strip()
        whose = with_and([side.name for side in (pair.first, second) if side])
        title = f"{rates.measure.title}, over time: {whose}"
        chart = Chart(figure, title, note, pair.source, table=table, caveat=rates.measure.caveat)
        query_params.chart(chart, "over_time", sets=["speech"])
        text.note(f"{note} Click one for its sentences. {rates.measure.caveat}")
    latest = speeches.sort_values("date", ascending=False)
    if id := evidence.pick_speech(latest, "Choose, or click a mark"):
        spans = rates.spans[rates.spans["id"] == id]
        context.sentences(spans, "time", f"{name}_{id}", whole=rates.whole, first=3)
