"""Another analysis's measure within each topic: its finding, chart and sentences."""

from collections.abc import Mapping
from typing import NamedTuple

import pandas as pd

from polispeech.analyses.topics.charts import Series, by_topic, topic_table
from polispeech.analyses.topics.model import NAMES, OTHER, Fit
from polispeech.analyses.topics.model.measures import (
    FEWEST_SPEECHES,
    FEWEST_WORDS,
    rates_by_topic,
    weight_inside,
)
from polispeech.analyses.topics.report.presenter import TopicsPresenter
from polispeech.report.pieces import Finding, NotedChart, Section
from polispeech.report.tables import measured
from polispeech.wording import Statement, number, with_interval

_MOST_TOPICS, _MOST_SPANS = 12, 50


class Measured(NamedTuple):
    """What another analysis found in the same corpus. Spans have `id, start, end, weight`."""

    title: str  # for an axis
    did: str  # follows a name, as in "hedged more"
    per: int  # 100 for a percentage, or else for so many chances
    events: pd.DataFrame
    chances: pd.DataFrame | None = None  # None if every word is a chance
    caveat: str = ""


class ByTopic(NamedTuple):
    finding: Finding
    chart: NotedChart | None  # None if fewer than two topics have enough text


def measure_by_topic(view: TopicsPresenter, measure: Measured, name: str, topic: str) -> ByTopic:
    """A name's rate in each of its largest topics, and in the chosen one."""
    own = view.of(name)
    passages = _counted(view.fit.passages[view.fit.passages["id"].isin(own["id"])], measure)
    rates = rates_by_topic(passages, own.set_index("id")["speaker"]).set_index("topic")
    if len(rates) < 2:
        said = Statement(
            f"This measure covers too little of the text of {name} to compare topics.",
            f"A topic needs {FEWEST_WORDS:,} words in {FEWEST_SPEECHES} speeches.",
        )
        return ByTopic(view.finding(said, own), None)

    spec, scale = ("%", 1) if measure.per == 100 else (".1f", measure.per)
    rates[["value", "low", "high", "rest"]] *= scale
    rates = rates.sort_values("value", ascending=False)
    said = Statement(
        f"No topic clearly stands out for {name} on this measure.", f"{measure.title}."
    )
    largest = [*view.shares(name).index[:_MOST_TOPICS], OTHER, topic]
    if rates["higher"].any():
        top = str((rates["low"] - rates["rest"])[rates["higher"]].idxmax())
        largest.append(top)
        when = (
            "off policy topics than on them" if top == OTHER else f"on {NAMES[top]} than elsewhere"
        )
        row = rates.loc[top]
        figure = with_interval(row["value"], row["low"], row["high"], spec)
        said = Statement(
            f"{name} {measure.did} when speaking {when}.",
            f"{measure.title}: {figure}, against {number(row['rest'], spec)}.",
        )
    series = Series(name, rates[rates.index.isin(largest)])
    unit = "%" if spec == "%" else f"per {measure.per:,}"
    values = measured("Rate", unit, "value", "low", "high", scale=measure.per / scale)
    note = f"The largest topics. Lines are 95% intervals. {measure.caveat}".strip()
    chart = view.chart(
        by_topic(series, None, measure.title, topic, spec),
        topic_table([series], values),
        f"{measure.title}, by topic: {name}",
        note,
        own,
    )
    return ByTopic(view.finding(said, own, measure.caveat), NotedChart(chart, note))


def measures_sections(view: TopicsPresenter, measures: Mapping[str, Measured]) -> list[Section]:
    """For a report: each measure by topic, for the name that the page opens on."""
    name, findings, charts = view.usual_name, [], {}
    for key, measure in measures.items():
        finding, drawn = measure_by_topic(view, measure, name, OTHER)
        if drawn:
            findings.append(finding)
            charts[f"measure: {key}"] = drawn.chart
    return [Section("Other measures, by topic", findings, charts)] if charts else []


def measures_table(fit: Fit, measures: Mapping[str, Measured]) -> pd.DataFrame:
    """Each `measure` and `group`, and `rates_by_topic`'s columns, with rates from 0 to 1."""
    speeches = fit.speeches.set_index("id")
    groups, tables = fit.passages["id"].map(speeches["group"]), []
    for name, measure in measures.items():
        for group, passages in _counted(fit.passages, measure).groupby(groups):
            if passages.groupby("topic")["words"].sum().max() >= FEWEST_WORDS:
                rates = rates_by_topic(passages, speeches["speaker"])
                tables.append(rates.assign(measure=name, group=group))
    columns = ["measure", "group", "topic", "value", "low", "high", "speeches", "rest", "higher"]
    rated = [table for table in tables if len(table)]
    return pd.concat(rated, ignore_index=True)[columns] if rated else pd.DataFrame(columns=columns)


def _counted(passages: pd.DataFrame, measure: Measured) -> pd.DataFrame:
    """Passages with the measure's `events` and `chances` in each."""
    chances = passages["words"].to_numpy(float)
    if measure.chances is not None:
        chances = weight_inside(passages, measure.chances)
    events = weight_inside(passages, measure.events).clip(max=chances)
    return passages.assign(events=events, chances=chances)


def spans_on(view: TopicsPresenter, measure: Measured, name: str, topic: str) -> pd.DataFrame:
    """The measure's spans that lie mostly in a name's passages on a topic, the surest first."""
    ids, passages = view.of(name)["id"], view.fit.passages
    spans = measure.events[measure.events["id"].isin(ids)]
    on = passages[(passages["topic"] == topic) & passages["id"].isin(ids)]
    sure = weight_inside(spans, on.assign(weight=(on["end"] - on["start"]) * on["probability"]))
    inside = weight_inside(spans, on.assign(weight=on["end"] - on["start"]))
    length = spans["end"] - spans["start"]
    spans = spans.assign(sure=sure / length)[inside > length / 2]
    return spans.nlargest(_MOST_SPANS, "sure")
