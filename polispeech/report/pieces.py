"""The elements of a result: findings, charts and quotes, each with what it rests on."""

import html
import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import pandas as pd
import plotly.graph_objects as go

from polispeech.report.style import literal
from polispeech.wording import true_minus

_WIDTH, _TITLE_CHARACTERS, _CAPTION_CHARACTERS = 900, 80, 135  # of a titled figure
_EMPTY_BRACKETS = re.compile(r" ?\[\s*\]")  # where a source has dropped its “applause”
FICTIONAL = "Fictional data: the speakers and their words are made up."
PROVISIONAL = "Provisional: this fit did not converge."


def tidied(words: str) -> str:
    """Quoted words, without the brackets that hold nothing."""
    return _EMPTY_BRACKETS.sub("", words)


class Prose(str):
    """Our own Markdown. Every other string is shown as it stands, so users' text is never Prose."""


class Caution(str):
    """A warning that the reader must not miss."""


#: A paragraph or a table of the small print.
Block: TypeAlias = str | pd.DataFrame


@dataclass(frozen=True)
class Finding:
    """A sentence, and in `basis` its measure, sample and source."""

    text: str
    basis: str
    figures: str = ""  # estimate, interval and sample, for a smaller line under the sentence

    def __post_init__(self) -> None:
        for name, words in vars(self).items():
            object.__setattr__(self, name, true_minus(words))

    def __str__(self) -> str:
        return " ".join(filter(None, [self.text, self.figures, self.basis]))


@dataclass(frozen=True)
class Chart:
    """A figure with all that must leave the page with it."""

    figure: go.Figure
    title: str  # names the selection: whose, which period, by what
    caption: str = ""  # what is measured, in what sample, and what any interval is
    source: str = ""
    table: pd.DataFrame = field(kw_only=True)  # the rows that it draws: see `tables.table_of`
    caveat: str = field(default="", kw_only=True)  # changes the meaning, so no export is without it

    @property
    def full_title(self) -> str:
        """For an image, whose small print may be cropped away."""
        return self.title + (" (fictional)" if FICTIONAL in self.source else "")

    @property
    def about(self) -> str:
        """All its words, to go beside its table."""
        return "\n".join(filter(None, [self.full_title, self.caveat, self.caption, self.source]))

    def exported(self) -> pd.DataFrame:
        """`table`, with the columns Chart, any Caveat, and Source, so that a row stands alone."""
        words = {"Chart": self.full_title, "Caveat": self.caveat, "Source": self.source}
        return self.table.assign(**{name: said for name, said in words.items() if said})

    def titled(self) -> go.Figure:
        """A copy of the figure with all its words on it, to be shown alone."""
        title = textwrap.wrap(self.full_title, _TITLE_CHARACTERS)
        small = [
            line
            for part in (self.caveat, self.caption, self.source)
            for line in textwrap.wrap(part, _CAPTION_CHARACTERS)
        ]
        room = 24 * len(title) + 16 * len(small) + 80  # the legend goes below the words
        figure = go.Figure(self.figure)
        figure.layout.title = {
            "text": "<br>".join(literal(line, _WIDTH) for line in title),
            "subtitle": {
                "text": "<br>".join(literal(line, _WIDTH) for line in small),
                "font": {"size": 12},
            },
            "x": 0.01,
            "y": 1,
            "yanchor": "top",
            "pad": {"t": 28},
        }
        height = (figure.layout.height or 400) + room
        return figure.update_layout(
            template="plotly_white", width=_WIDTH, height=height, margin_t=room
        )


class NotedChart(NamedTuple):
    """A chart, and the part of its caption that a page prints below it."""

    chart: Chart
    note: str


class Cue(NamedTuple):
    """Where a quote stands in a recording's transcript, so that a page can play it."""

    digest: str  # of the transcript's text
    start: int
    end: int

    @property
    def attributes(self) -> str:
        return f' data-recording="{self.digest}" data-heard="{self.start} {self.end}"'


@dataclass(frozen=True)
class Quote:
    """Words as they were said. Spans of `text` are `marked` as counted, or `skipped` as others'."""

    text: str
    marked: Sequence[tuple[int, int]]
    byline: str
    source: str
    skipped: Sequence[tuple[int, int]] = ()
    cue: Cue | None = None

    @property
    def html(self) -> str:
        spans = [(*span, "<mark>", "</mark>") for span in self.marked]
        spans += [(*span, '<span class="ps-skipped">', "</span>") for span in self.skipped]
        parts, at = [], 0
        for start, end, opening, closing in sorted(spans):
            if start >= at:  # a marked phrase may hold a skipped timestamp
                before, inside = html.escape(self.text[at:start]), html.escape(self.text[start:end])
                parts.append(before + opening + inside + closing)
                at = end
        words = tidied("".join(parts) + html.escape(self.text[at:]))
        return f'<p class="ps-quote"{self.cue.attributes if self.cue else ""}>{words}</p>'

    def __str__(self) -> str:
        """The speaker's own words alone, with who said them, when and where."""
        words = self.text
        for start, end in sorted(self.skipped, reverse=True):
            gap = " […] " if any(map(str.isalpha, words[start:end])) else " "
            words = words[:start] + gap + words[end:]
        words = " ".join(tidied(words).split()).removeprefix("[…] ").removesuffix(" […]")
        return f"“{words}”\n— {self.byline}. {self.source}"


@dataclass(frozen=True)
class Section:
    """Findings, the charts that show them, and under each heading the words behind them."""

    heading: str
    findings: Sequence[Finding] = ()
    charts: dict[str, Chart] = field(default_factory=dict)
    quotes: dict[str, list[Quote]] = field(default_factory=dict)
    notes: Sequence[Block] = ()


@dataclass(frozen=True)
class Story:
    """All that one fit has to say."""

    title: str
    source: str
    sections: list[Section]
    reading: list[Block]  # how to read it
    trust: list[Block]  # how far to trust it
    methods: str
    citation: str

    @property
    def lead(self) -> str:
        """The first finding's sentence."""
        return next((one.text for section in self.sections for one in section.findings), "")

    @property
    def cautions(self) -> list[Caution]:
        """The warnings that a report puts before its findings."""
        return [block for block in self.trust if isinstance(block, Caution)]

    @property
    def findings(self) -> list[str]:
        """Each finding as it can be quoted alone."""
        return [str(finding) for section in self.sections for finding in section.findings]

    @property
    def figures(self) -> dict[str, go.Figure]:
        """Each chart, titled, by name."""
        charts = (item for section in self.sections for item in section.charts.items())
        return {name: chart.titled() for name, chart in charts}
