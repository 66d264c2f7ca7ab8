"""How often words are said, when and by whom, and each hit in its sentence."""

from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from polispeech.caching import Cache
from polispeech.corpus.concordance import Query, tallies
from polispeech.report import Chart, Finding, quote_of
from polispeech.report import concordance_charts as charts
from polispeech.report.pieces import tidied
from polispeech.report.sources import inferred_dates
from polispeech.ui import evidence, query_params, text
from polispeech.ui.downloads import table_files
from polispeech.ui.lookup import catalogue, hit_counts, search_index
from polispeech.ui.search.scope import Scope
from polispeech.wording import first_few, with_and

_MOST_SPEAKERS = 12  # in the chart
_PER_PAGE = 5
_FORMS = Cache(32)
_MOST_FORMS = 8
_MOST_SAVED = 10_000  # sentences in one file
_BASIS = "Only the speakers' own words count. Any interval is over speeches, and not speakers."
_HOW = """
- “Any form of the words” finds *taxes* and *taxed* for *tax*, and lists the forms that it found.
  It knows regular endings only, so *child* does not find *children*. For other spellings, such as
  *health-care* and *healthcare*, compare terms.
- Words are matched in any case, and across line breaks. No character is a wildcard.
  Curly and straight quotes are the same, and soft hyphens are ignored.
- A whole word ends at a hyphen or an apostrophe, so *America* finds *America's*. But *can* does
  not find *can't*, nor *5* find *5,000*. *Tax* finds *taxpayer* only inside longer words.
- Only the speaker's own words count, in the hits and in the rates. Other people's turns, stage
  directions and what the speaker quotes from somebody else are left out.
- A 95% interval shows how much a rate would vary with other speeches of the same kind. It is wide
  when a few speeches hold most of the hits, and one speech alone has none. Rates whose intervals
  overlap a lot are not clearly different.
"""


@dataclass(frozen=True)
class _Search:
    scope: Scope
    query: Query
    speeches: pd.DataFrame  # the scope's, with words and hits

    @classmethod
    def of(cls, scope: Scope, query: Query) -> "_Search":
        hits, words = hit_counts(scope.workspace, scope.reference, scope.corpus, query)
        rows = scope.speeches.index
        return cls(scope, query, scope.speeches.assign(words=words[rows], hits=hits[rows]))

    def chart(
        self,
        figure: go.Figure,
        table: pd.DataFrame,
        title: str,
        speeches: pd.DataFrame,
        more: str = "",
    ) -> Chart:
        matched = "whole words" if self.query.whole_words else "also inside longer words"
        matched += ", in any of their forms" if self.query.forms_in else ""
        caption = (
            f"Uses per {tallies.PER:,} of the speakers' own words ({matched}), in "
            f"{len(speeches):,} speeches. Lines are 95% intervals over speeches; one speech alone "
            f"has none. {more}"
        )
        title = f"{title}{self.scope.dates}"
        return Chart(figure, title, caption.strip(), self.scope.source, table=table)


@dataclass(frozen=True)
class _Selection:
    """The speaker and the period that were clicked. Each may be ""."""

    who: str
    when: str = ""

    @property
    def by(self) -> str:
        return f" by {self.who}" if self.who else ""

    @property
    def during(self) -> str:
        return f" in {tallies.period_name(self.when)}" if self.when else ""

    def theirs(self, speeches: pd.DataFrame) -> pd.DataFrame:
        return speeches[speeches["speaker"] == self.who] if self.who else speeches

    def then(self, speeches: pd.DataFrame) -> pd.DataFrame:
        return speeches[speeches["period"] == self.when] if self.when else speeches


def show_words(scope: Scope, queries: list[Query]) -> None:
    """Any several terms together; then one's finding, its two charts, and its hits."""
    searches = {query.typed: _Search.of(scope, query) for query in queries}
    term = queries[0].typed
    if len(searches) > 1:
        _together(searches)
        term = query_params.choose("Look closer at", list(searches), "term", width=320)
    _results(searches[term])


def _together(searches: dict[str, _Search]) -> None:
    first = next(iter(searches.values()))
    scope = first.scope
    chosen = _Selection(query_params.selected("who", ["", *catalogue(scope.corpus).speakers]))
    theirs = {term: chosen.theirs(one.speeches) for term, one in searches.items()}
    where = f"{chosen.by}{scope.dates} in “{scope.name}”".strip()
    said = tallies.terms_finding(first.query, theirs, where)
    text.finding(Finding(said.sentence, f"{_BASIS} {scope.source}", said.figures))
    dated = {term: _dated(rows) for term, rows in theirs.items()}
    tables = {term: tallies.rates(rows, "period") for term, rows in dated.items()}
    if len(tables[first.query.typed]):
        table = pd.concat(charts.rate_table(t, "Period").assign(Term=k) for k, t in tables.items())
        title = f"{with_and([f'“{term}”' for term in tables])} over time{chosen.by}"
        chart = first.chart(charts.terms_over_time(tables), table, title, dated[first.query.typed])
        query_params.chart(chart, "terms", sets=["when", "term"], behind="hits")


def _forms_note(search: _Search, rows: pd.Index) -> str:
    scope = search.scope
    index = search_index(scope.workspace, scope.reference, scope.corpus)
    key = scope.corpus.digest, search.query, rows.to_numpy().tobytes()
    forms = _FORMS.get(key, lambda: index.forms(search.query, rows))
    listed = (f"{form} ({count:,})" for form, count in forms.most_common())
    return f"Forms found: {first_few(listed, _MOST_FORMS)}"


def _results(search: _Search) -> None:
    speeches, speakers = search.speeches, catalogue(search.scope.corpus).speakers
    periods = sorted(set(speeches["period"].unique()) - {""})
    chosen = _Selection(
        query_params.selected("who", ["", *speakers]), query_params.selected("when", ["", *periods])
    )
    within = chosen.theirs(chosen.then(speeches))
    where = f"{chosen.by}{chosen.during}{search.scope.dates} in “{search.scope.name}”".strip()
    said = tallies.finding(search.query, within, where)
    text.finding(Finding(said.sentence, f"{_BASIS} {search.scope.source}", said.figures))
    rows = within[within["hits"] > 0].sort_values("date", ascending=False, kind="stable").index
    if search.query.forms_in and len(rows):
        text.note(_forms_note(search, rows))
    if not speeches["hits"].any():
        if search.query.whole_words:
            text.note(
                "Only whole words were looked for. "
                "Try “By meaning”, or “Inside longer words too” under “As typed”."
            )
        return

    # Each chart is narrowed by the other's choice, so that its own other marks stay in reach.
    columns = iter(st.columns(max(bool(periods) + bool(speakers), 1), gap="medium"))
    if periods:
        with next(columns):
            _over_time(search, chosen, periods)
    if speakers:
        with next(columns):
            _by_speaker(search, chosen, speakers)
    order, total = ", latest first" if periods else "", int(within["hits"].sum())
    text.heading(f"The sentences{chosen.by}{chosen.during}{order}", anchor="hits")
    _sentences(search, rows.to_numpy(), total, f"{search.scope.key}_{search.query}_{chosen}")
    with st.expander("How to read this"):
        st.markdown(_HOW)
    with st.expander("Downloads"):
        _downloads(search, chosen, rows.to_numpy(), total)


def _over_time(search: _Search, chosen: _Selection, periods: list[str]) -> None:
    query_params.choose(
        "When", ["", *periods], "when", shown=lambda p: tallies.period_name(p) or "Any time"
    )
    theirs = chosen.theirs(search.speeches)
    dated = _dated(theirs)
    undated = len(theirs) - len(dated)
    note = f"Left out, with no date that fits: {undated:,} of the speeches." if undated else ""
    note = f"{note}{inferred_dates(dated)}".strip()
    if len(rates := tallies.rates(dated, "period")):
        figure, table = charts.over_time(rates, chosen.when), charts.rate_table(rates, "Period")
        title = f"“{search.query.words}” over time{chosen.by}"
        chart = search.chart(figure, table, title, dated, note)
        query_params.chart(chart, "over_time", sets=["when"], behind="hits")
    if note:
        text.note(note)


def _by_speaker(search: _Search, chosen: _Selection, speakers: list[str]) -> None:
    query_params.choose("Who", ["", *speakers], "who", shown=lambda name: name or "Anyone")
    then = chosen.then(search.speeches)
    if len(rates := tallies.by_speaker(then, _MOST_SPEAKERS)):
        more = then["speaker"].mask(then["speaker"] == "").nunique() > len(rates)
        note = f"The {len(rates)} speakers with the most hits. " if more else ""
        note += "Hits are in brackets."
        figure, table = charts.by_speaker(rates, chosen.who), charts.rate_table(rates, "Speaker")
        title = f"“{search.query.words}” by speaker{chosen.during}"
        chart = search.chart(figure, table, title, then[then["speaker"].isin(rates["group"])], note)
        query_params.chart(chart, "by_speaker", sets=["who"], behind="hits")
        text.note(note)


def _downloads(search: _Search, chosen: _Selection, rows: np.ndarray, total: int) -> None:
    def over_time() -> pd.DataFrame:
        return _named(tallies.rates(_dated(chosen.theirs(search.speeches)), "period"), "period")

    def by_speaker() -> pd.DataFrame:
        return _named(tallies.by_speaker(chosen.then(search.speeches)), "speaker")

    first = f"The first {_MOST_SAVED:,} sentences" if total > _MOST_SAVED else "The sentences"
    for label, name, table in (
        (first, "sentences", lambda: _sentence_table(search, rows)),
        (f"Counts and rates over time{chosen.by}", "over time", over_time),
        (f"Counts and rates of every speaker{chosen.during}", "by speaker", by_speaker),
    ):
        with st.container(horizontal=True, vertical_alignment="center"):
            text.plain(label)
            table_files(table, name, f"Search for “{search.query.words}”. {search.scope.source}")


def _dated(speeches: pd.DataFrame) -> pd.DataFrame:
    return speeches[speeches["period"] != ""]


def _sentences(search: _Search, rows: np.ndarray, total: int, key: str) -> None:
    if not total:
        text.note("There are no such sentences.")
        return
    counts = st.session_state.setdefault("search_shown", {})
    shown = counts.get(key, _PER_PAGE)
    link = {"find": search.query.typed} | ({"forms": "1"} if search.query.forms_in else {})
    link |= {} if search.query.whole_words else {"inside": "1"}
    hits = tallies.hits(search.scope.corpus, search.query, rows[:shown])
    for row, spans in islice(tallies.in_sentences(search.scope.corpus, hits), shown):
        quote = quote_of(search.scope.corpus, row, *spans[0], name=search.scope.name)
        shift = quote.marked[0][0] - spans[0][0]
        quote = replace(quote, marked=[(start + shift, end + shift) for start, end in spans])
        evidence.linked(quote, search.scope.link(row, spans[0][0]) | link)
        total -= len(spans)
    if total:
        more = {key: shown + 2 * _PER_PAGE}
        st.button(f"Show more ({total:,} left)", on_click=counts.update, args=(more,))


def _sentence_table(search: _Search, rows: np.ndarray) -> pd.DataFrame:
    found = islice(tallies.hits(search.scope.corpus, search.query, rows), _MOST_SAVED)
    hits = pd.DataFrame(found, columns=["row", "start", "end"], dtype=int)
    described = search.scope.corpus.documents.filter(
        ["id", "speaker", "party", "date", "date_source"]
    )
    sentences = [
        tidied(quote_of(search.scope.corpus, *hit).text) for hit in hits.itertuples(index=False)
    ]
    table = described.iloc[hits["row"]].reset_index(drop=True)
    return table.assign(start=hits["start"], end=hits["end"], sentence=sentences)


def _named(table: pd.DataFrame, group: str) -> pd.DataFrame:
    return table.rename(columns={"group": group, "value": f"per_{tallies.PER}_words"})
