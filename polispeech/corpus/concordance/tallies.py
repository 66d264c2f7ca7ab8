"""A search's hits as counts and rates: in all, by period and by speaker.

Each function takes one row for each speech, with `hits` and `words`.
"""

import operator
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

import numpy as np
import pandas as pd

from polispeech.corpus import Corpus
from polispeech.corpus.concordance.index import Query
from polispeech.stats.rates import rates_by
from polispeech.text import sentence_around
from polispeech.wording import Statement, count_of, with_and

PER = 10_000  # words
MOST_PERIODS = 30
_ENOUGH = (8, 2)  # speeches in a typical period: for a useful interval, and for any
#: The ways to cut time, finest first: a day, a month, then so many years. Each has the length of
#: the ISO date that it needs.
_UNITS = ((10, 0), (7, 0), (4, 1), (4, 5), (4, 10), (4, 25), (4, 100))
_YEARS = re.compile(r"(\d{4})-(\d{4})")
#: A word can hold several hits, and `rates` takes shares. So a word counts as this many chances,
#: which makes the limits Poisson's.
_CHANCES = 1000


def rates(speeches: pd.DataFrame, by: str) -> pd.DataFrame:
    """For each `group`: `hits`, `words`, `speeches`, and the rate's `value`, `low` and `high`."""
    spoken = speeches[speeches["words"] > 0]
    counts = spoken[["hits", "words"]].assign(group=spoken[by], chances=spoken["words"] * _CHANCES)
    table = rates_by(counts, "group", "hits", "chances", PER * _CHANCES).drop(columns="chances")
    return table.join(counts.groupby("group")[["hits", "words"]].sum(), on="group")


def by_speaker(speeches: pd.DataFrame, most: int | None = None) -> pd.DataFrame:
    """`rates` with `party`, for the `most` named speakers with the most hits, and then words."""
    named = speeches[speeches["speaker"] != ""]
    totals = named.groupby("speaker")[["hits", "words"]].sum()
    order = totals.sort_values(["hits", "words"], ascending=False, kind="stable").index[:most]
    named = named[named["speaker"].isin(order)]
    parties = named[["speaker", "party"]].drop_duplicates().drop_duplicates("speaker", keep=False)
    table = rates(named, "speaker").sort_values("hits", ascending=False, ignore_index=True)
    return table.assign(party=table["group"].map(parties.set_index("speaker")["party"]).fillna(""))


def periods(dates: pd.Series) -> pd.Series:
    """Each date's period, such as "2012-04" or "1990-1999"; "" where the date cannot tell.

    Periods are as short as keeps them few, and most of them full enough for an interval.
    """
    known = dates[dates != ""].value_counts()
    if known.empty:
        return dates
    choices = []
    for length, years in _UNITS:
        named = {date: _period(date, length, years) for date in known.index if len(date) >= length}
        sizes = known.groupby(named).sum()
        if sizes.sum() >= 0.9 * known.sum() and _span(sizes.index, years) <= MOST_PERIODS:
            choices.append((named, sizes))
    full = (
        named
        for enough in _ENOUGH
        for named, sizes in choices
        if sizes.median() >= enough and len(sizes) > 3
    )
    return dates.map(next(full, choices[0][0] if choices else {})).fillna("").astype("str")


def between(dates: pd.Series, start: str, end: str) -> pd.Series:
    """Whether each ISO date is in a range, whose ends may be ""; NA if it is too vague to say."""
    inside = pd.Series(True, dates.index, dtype="boolean")
    for bound, within in ((start, operator.ge), (end, operator.le)):
        if bound:
            cut = dates.str[: len(bound)]
            vague = cut.isin([bound[:length] for length in (0, 4, 7) if length < len(bound)])
            inside &= within(cut, bound).astype("boolean").mask(vague)
    return inside


def period_name(period: str) -> str:
    """A period as readers see it."""
    return _YEARS.sub(r"\1 to \2", period)


def hits(corpus: Corpus, query: Query, rows: np.ndarray) -> Iterator[tuple[int, int, int]]:
    """The row, start and end of each hit in those documents, read only as far as is asked."""
    place = np.arange(len(corpus))
    for first in range(0, len(rows), 50):
        wanted = rows[first : first + 50]
        spoken = corpus.subset(np.isin(place, wanted)).spoken
        texts = dict(zip(np.sort(wanted), spoken, strict=True))
        for row in wanted:
            yield from ((int(row), start, end) for start, end in query.spans(texts[row]))


def in_sentences(
    corpus: Corpus, found: Iterable[tuple[int, int, int]]
) -> Iterator[tuple[int, list[tuple[int, int]]]]:
    """The row and the spans of each sentence that holds some of `hits`."""
    for row, own in groupby(found, key=lambda hit: hit[0]):
        text, spans, limit = corpus.documents["text"].iloc[row], list[tuple[int, int]](), 0
        for _, start, end in own:
            if end > limit:
                if spans:
                    yield row, spans
                spans, limit = [], sentence_around(text, start, end)[1]
            spans.append((start, end))
        yield row, spans


def finding(query: Query, speeches: pd.DataFrame, scope: str) -> Statement:
    """The count and the rate in some speeches. `scope` follows "speeches", as in "by Lind"."""
    found, count = int(speeches["hits"].sum()), len(speeches)
    said = f"“{query.words}”{_how_matched(query, 'its')}"
    among = f"{count_of(count, 'speech')} {scope}"
    if not count:
        return Statement(f"There are no speeches {scope}.")
    if not found or not speeches["words"].sum():
        return Statement(
            f"{said} does not occur in the {among}.", f"{speeches['words'].sum():,} words."
        )
    rate = rates(speeches.assign(all=0), "all").iloc[0]
    limits = (
        "one speech gives no interval"
        if pd.isna(rate["low"])
        else f"95% interval {figure_of(rate['low'])} to {figure_of(rate['high'])}"
    )
    some = f"{int((speeches['hits'] > 0).sum()):,} of " if count > 1 else ""
    times = "once" if found == 1 else f"{found:,} times"
    return Statement(
        f"{said} occurs {times}, in {some}the {among}.",
        f"That is {figure_of(rate['value'])} per {PER:,} words ({limits}).",
    )


def terms_finding(like: Query, terms: Mapping[str, pd.DataFrame], scope: str) -> Statement:
    """Which term, matched `like` a query, occurs most. It is a count, and needs no test."""
    counts = pd.Series({term: int(rows["hits"].sum()) for term, rows in terms.items()})
    counts, among = counts.sort_values(ascending=False, kind="stable"), next(iter(terms.values()))
    where = f"the {count_of(len(among), 'speech')} {scope}"
    if not counts.any():
        return Statement(f"None of these terms occurs in {where}.")
    leaders = [f"“{term}”" for term in counts.index[counts == counts.max()]]
    figures = "; ".join(f"“{term}” {count_of(count, 'time')}" for term, count in counts.items())
    verb = "occurs" if len(leaders) == 1 else "occur"
    among_them = f"Of these terms{_how_matched(like, 'their') or ','}"
    return Statement(f"{among_them} {with_and(leaders)} {verb} most in {where}.", f"{figures}.")


def figure_of(rate: float) -> str:
    """A rate with two significant digits, or as a whole number."""
    if rate >= 10 or rate == 0:
        return f"{rate:,.0f}"
    return f"{rate:.{1 - int(np.floor(np.log10(rate)))}f}"


def _how_matched(query: Query, whose: str) -> str:
    if query.forms_in:
        return f", in any of {whose} forms,"
    return "" if query.whole_words else ", alone or inside longer words,"


def _period(date: str, length: int, years: int) -> str:
    if years <= 1:
        return date[:length]
    first = int(date[:4]) // years * years
    return f"{first:04}-{first + years - 1:04}"


def _span(names: pd.Index, years: int) -> int:
    """How many periods run from the first of these to the last."""
    if years:
        return (int(names.max()[:4]) - int(names.min()[:4])) // years + 1
    return int((np.datetime64(names.max()) - np.datetime64(names.min())).astype(int)) + 1
