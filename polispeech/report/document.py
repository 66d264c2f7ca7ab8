"""A report: one HTML file that opens offline, makes no request, and prints."""

import datetime
import html
import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import jinja2
import pandas as pd
from markdown_it import MarkdownIt
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from polispeech.report import tools
from polispeech.report.pieces import Block, Caution, Chart, Prose, Story
from polispeech.wording import number, true_minus

_MOST_ROWS = 60  # of a table


def stories_report(
    title: str,
    about: Sequence[str],
    stories: Sequence[Story],
    missing: Mapping[str, str],
    fictional: bool,
) -> str:
    """The report of a corpus. `missing` says why each other analysis is not in it."""
    return render(
        "stories.html", title=title, about=about, stories=stories, missing=missing,
        fictional=fictional,
    )  # fmt: skip


def render(template: str, **content: Any) -> str:
    """Fill one of our templates. Text is escaped unless it is marked as HTML."""
    return _environment().get_template(template).render(today=datetime.date.today(), **content)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("polispeech.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "style": Markup(tools.STYLE.read_text("utf-8")),
        "script": Markup("".join(path.read_text("utf-8") for path in tools.SCRIPTS)),
        "plotly": lambda: Markup(get_plotlyjs()),
        "copy_button": lambda what, noun: Markup(tools.copy_button(what, noun)),
        "csv_button": lambda chart: Markup(tools.csv_button(chart)),
        "vector_buttons": lambda chart: Markup(tools.vector_buttons(chart)),
        "image_button": lambda chart: Markup(tools.image_button(chart)),
    }
    environment.filters |= {"figure": _figure, "block": _block}
    return environment


def _figure(chart: Chart) -> dict[str, Any]:
    figure = json.loads(chart.figure.to_json())
    figure["layout"].pop("template", None)
    return figure


def _block(block: Block) -> Markup:
    if isinstance(block, pd.DataFrame):
        rows, notes = block[:_MOST_ROWS], ""
        if "Note" in rows:  # sentences would squeeze the other columns, so they go below
            numbers, texts = pd.factorize(rows["Note"].replace("", None))
            rows = rows.assign(Note=[str(at + 1) if at >= 0 else "" for at in numbers])
            rows = rows if len(texts) else rows.drop(columns="Note")
            notes = "".join(_note(f"{at}. {text}") for at, text in enumerate(texts, 1))
        with pd.option_context("display.max_colwidth", None):
            table = rows.to_html(
                index=False, border=0, na_rep="–", justify="left", float_format=_rounded
            )
        if rest := len(block) - len(rows):
            notes += _note(f"{rest:,} more rows are in the CSV files that PoliSpeech writes.")
        return Markup(f'<div class="table" tabindex="0">{table}</div>{notes}')
    if isinstance(block, Prose):
        return Markup(MarkdownIt("js-default").render(block))
    kind = "problem" if isinstance(block, Caution) else "plain"
    return Markup('<p class="ps-{}">{}</p>').format(kind, true_minus(block))


def _note(text: str) -> str:
    return f'<p class="ps-note">{html.escape(text)}</p>'


def _rounded(value: float) -> str:
    return number(value, ",.0f" if abs(value) >= 1000 else ".4g")
