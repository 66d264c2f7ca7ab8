"""Where a number or a quote comes from, in words."""

import calendar
import zlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd
import plotly.graph_objects as go

from polispeech.corpus import Corpus
from polispeech.corpus.builtin import builtins
from polispeech.corpus.model import TIMES
from polispeech.corpus.transcribed import time_at
from polispeech.options import options_of
from polispeech.paths import CACHE
from polispeech.recording.transcript import MACHINE
from polispeech.report.pieces import FICTIONAL, PROVISIONAL, Cue, Quote
from polispeech.store.drafts import children
from polispeech.store.fits import FitRecord
from polispeech.text import sentence_around
from polispeech.version import __version__
from polispeech.wording import clock, count_of, with_interval, year_span

Settings = TypeVar("Settings")

SOFTWARE = f"Software: PoliSpeech {__version__}."
OUTDATED = "Outdated: the corpus has been corrected since this was computed."
CLASSIFIER_ERRORS = "Intervals do not cover the classifier’s errors."
_TITLE = 90  # characters
MOST_DRAWN = 3000  # speeches on one chart: the longest
QUOTED = 3  # sentences under one heading of a report


def source_line(record: FitRecord) -> str:
    """A fit's data, credit and date, after any warning that must stay with its numbers."""
    outdated = OUTDATED if record.outdated else ""
    provisional = PROVISIONAL if record.converged is False else ""
    computed = f"Computed with PoliSpeech on {record.created[:10]}."
    parts = [outdated, provisional, caution_of(record), data_line(record), computed]
    return " ".join(filter(None, parts))


def caution_of(record: FitRecord) -> str:
    """What must be said with any result from a fit's corpus, or ""."""
    builtin = builtins().get(record.source.reference)
    return builtin.caution if builtin else ""


def recency_line(record: FitRecord) -> str:
    """How recent a fit's data is."""
    builtin = builtins().get(record.source.reference)
    until = record.source.until or (builtin.until if builtin else "")
    if not until:
        return "This fit does not record how recent its data is."
    year, month, day = map(int, f"{until}-0-0".split("-")[:3])
    return f"The data ends {'on' if day else 'in'} " + " ".join(
        filter(None, [str(day or ""), calendar.month_name[month], f"{year}."])
    )


def data_line(record: FitRecord) -> str:
    """The name and credit of a fit's data."""
    return _data(record.source.name, record.source.credit, record.source.fictional)


def corpus_line(corpus: Corpus, name: str = "") -> str:
    """A corpus's title, or `name` in its place, and its credit."""
    builtin = builtins().get(corpus.name)
    title = builtin.title if builtin and builtin.credit == corpus.credit else corpus.name
    recorded = len(corpus) == 1 and TIMES in corpus.documents and not corpus.credit
    machine = recorded and corpus.documents["delivery"].iloc[0] == MACHINE
    return _data(name or title, MACHINE if machine else corpus.credit, corpus.fictional)


def byline(document: pd.Series | Mapping[str, str]) -> str:
    """Who, when and what: as much as is known of a document."""
    date = document["date"]
    if date and document.get("date_source", "given") not in ("given", ""):
        date += " (inferred)"
    title = document.get("title", "")
    parts = [document["speaker"], date, title[:_TITLE] + ("…" if len(title) > _TITLE else "")]
    return " · ".join(filter(None, parts)) or f"Document {document['id']}"


def with_date_sources(speeches: pd.DataFrame, record: FitRecord) -> pd.DataFrame:
    """A fit's speeches, with the column by which `byline` marks an inferred date."""
    builtin = builtins().get(record.source.reference)
    recipe = builtin.recipe if builtin else None
    if not recipe or "date_source" not in recipe.columns or "date_source" in speeches:
        return speeches
    sources = recipe.index.set_index("id")["date_source"]
    return speeches.assign(date_source=speeches["id"].map(sources))


def heaviest(weights: pd.Series, names: pd.Series) -> str:
    """A sentence, after a space, if one of several names has over a third of a pooled average."""
    shares = weights.groupby(names).sum() / weights.sum()
    if len(shares) < 2 or not shares.max() > 1 / 3:
        return ""
    return f" {shares.idxmax()} makes up {shares.max():.0%} of the others’ average."


def inferred_dates(speeches: pd.DataFrame) -> str:
    """For a chart over time: how many of its dates are inferred, if any are."""
    sources = speeches.get("date_source", pd.Series())
    inferred = int((~sources.isin(["given", ""])).sum())
    return f" The dates of {inferred:,} are inferred." if inferred else ""


def longest(speeches: pd.DataFrame) -> pd.DataFrame:
    """As many of some speeches as one chart draws."""
    return speeches.nlargest(MOST_DRAWN, "words").sort_index()


def left_off(figure: go.Figure, drawn: int, drawable: int, speeches: int) -> str:
    """Which speeches have no mark. A chart that has only the `longest` says so itself too."""
    said = (
        f" Left off the chart: {speeches - drawable:,} short or undated."
        if drawable < speeches
        else ""
    )
    if drawn == drawable:
        return said
    only = f"Only the {drawn:,} longest of {drawable:,} speeches have a mark"
    figure.update_xaxes(title={"text": only, "font": {"size": 11}})
    return f" {only}, and shorter ones scatter more.{said}"


def quote_of(
    corpus: Corpus, row: int, start: int, end: int, whole: bool = False, name: str = ""
) -> Quote:
    """A span of a document in its sentence, or with `whole` as it stands."""
    document = corpus.documents.iloc[row]
    text = document["text"]
    first, last = (start, end) if whole else sentence_around(text, start, end)
    # A very long sentence is cut, and a quote must show that it was.
    wider = (first, last) if whole else sentence_around(text, start, end, reach=400)
    before, after = ("… " if wider[0] < first else ""), (" …" if wider[1] > last else "")
    shift = len(before) - first
    marked = [] if whole else [(start + shift, end + shift)]
    words = before + text[first:last] + after
    alone = corpus if len(corpus) == 1 else replace(corpus, documents=corpus.documents.iloc[[row]])
    skipped = [
        (max(low, first) + shift, min(high, last) + shift)
        for low, high in alone.skipped[0]
        if low < last and high > first
    ]
    who = " · ".join(filter(None, [byline(document), heard_line(document, start)]))
    cue = Cue(text_digest(text), first, last) if document.get(TIMES) else None
    return Quote(words, marked, who, corpus_line(corpus, name), skipped, cue)


def text_digest(text: str) -> str:
    """Tells one transcript from the others whose quotes may be on the same page."""
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def heard_line(document: pd.Series | Mapping[str, str], offset: int) -> str:
    """For a quote at a character of a document: its time in a recording, and who wrote it down."""
    time, machine = time_at(document, offset), document.get("delivery") == MACHINE
    if time is None:
        caution = f"{MACHINE}, which may hold other voices: check against the recording"
        return caution if machine else ""
    at = f"at {clock(time)}"
    return f"{MACHINE}, {at}: check against the recording" if machine else at


def heard_span(speech: Corpus) -> str:
    """For a score of one document: which part of a recording it is from, if it is from one."""
    document, spoken = speech.documents.iloc[0], speech.spoken[0]
    edges = len(spoken) - len(spoken.lstrip()), len(spoken.rstrip())
    times = [clock(time) for edge in edges if (time := time_at(document, edge)) is not None]
    if not times:
        return ""
    return f"Measured on a {document['delivery']}, from {times[0]} to about {times[1]}."


def quotes_of(
    corpus: Corpus | None, spans: pd.DataFrame, whole: bool = False, most: int = QUOTED
) -> list[Quote]:
    """The first of a fit's `spans` (`id`, `start`, `end`); none if the text is not at hand."""
    if corpus is None:
        return []
    spans = spans[:most]
    rows = [(corpus.documents["id"] == id).argmax() for id in spans["id"]]
    return [
        quote_of(corpus, row, int(start), int(end), whole)
        for row, start, end in zip(rows, spans["start"], spans["end"], strict=True)
    ]


def sample(speeches: pd.DataFrame) -> str:
    """How many speeches and words there are, and from when."""
    when = f", {years}" if (years := year_span(speeches["date"].unique())) else ""
    return (
        f"{count_of(len(speeches), 'speech')} ({count_of(speeches['words'].sum(), 'word')}{when})"
    )


def intervals_of(figures: pd.DataFrame, spec: str) -> list[str]:
    """Rows of a value, its low and its high, as cells of a table."""
    return [
        "–" if pd.isna(value) else with_interval(value, low, high, spec)
        for value, low, high in figures.itertuples(index=False)
    ]


def cite(record: FitRecord, paper: str, *tools: str) -> str:
    """The method, the data, the fit and our version, a line each."""
    data = data_line(record).replace("Source:", "Data:", 1)
    computed = (
        f"Computed with PoliSpeech on {record.created[:10]} (method version "
        f"{record.method_version}, fit {record.key})."
    )
    return "\n".join([f"Method: {paper}", *tools, data, computed, SOFTWARE])


def paragraph(record: FitRecord, *sentences: str) -> str:
    """A methods paragraph from its sentences, some of which may be empty."""
    closing = [
        "The fit did not converge, so its figures are provisional."
        if record.converged is False
        else "",
        FICTIONAL if record.source.fictional else "",
    ]
    return " ".join(filter(None, [*sentences, *closing]))


def settings_of(record: FitRecord, settings_type: type[Settings]) -> Settings:
    """The settings that a fit was made with."""
    known = {name: record.settings[name] for name in record.settings.keys() & vars(settings_type())}
    known.update((name, tuple(v)) for name, v in list(known.items()) if isinstance(v, list))
    return settings_type(**known)


def settings_lines(record: FitRecord, settings_type: type) -> list[str]:
    """Each setting of a fit, under the label that the form gives it."""

    def shown(value: Any) -> Any:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, list):
            value = ", ".join(map(str, value)) or None
        return "default" if value is None else value

    options = options_of(settings_type)
    return [f"{option.label}: {shown(record.settings.get(option.name))}" for option in options]


def models_beside(record: FitRecord, kind: str) -> list[Path]:
    """The saved models of one kind that a fit may have used: its owner's, then the shipped."""
    roots = [record.owner.root, CACHE] if record.owner else [CACHE]
    return [path for root in roots for path in children(root / "models" / kind)]


def _data(name: str, credit: str, fictional: bool) -> str:
    credit = f" ({credit.rstrip('.')})" if credit else ""
    source = f"Source: “{name}”{credit}."
    return f"{FICTIONAL} {source}" if fictional else source
