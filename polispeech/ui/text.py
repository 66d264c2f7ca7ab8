"""Write text that may hold users' words. Streamlit's own labels and alerts read Markdown."""

import html
import re
from collections.abc import Mapping
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from polispeech.report.pieces import Finding
from polispeech.report.tools import copy_button
from polispeech.ui.downloads import table_files
from polispeech.ui.flags import without_flags
from polispeech.wording import number, true_minus

_MOST_STYLED = 10_000  # cells. Python formats each, and Streamlit refuses past 262,144.


def finding(text: str | Finding, ending: str = "") -> None:
    """The one plain sentence that a page or section leads with.

    A Finding can be copied, with its basis in place of the `ending`.
    """
    _paragraph("finding", text, ending=ending)


def plain(text: str | Finding) -> None:
    """Ordinary text. A Finding can be copied."""
    _paragraph("plain", true_minus(text) if isinstance(text, str) else text)


def note(text: str) -> None:
    """Small print."""
    _paragraph("note", true_minus(without_flags(text)))


def passage(text: str) -> None:
    """Someone's words, with nothing marked."""
    _paragraph("quote", text)


def notice(text: str) -> None:
    """Something that the reader should not miss."""
    _paragraph("notice", without_flags(text), ' role="status"')


def problem(text: str) -> None:
    """Why something cannot be done."""
    _paragraph("problem", without_flags(text), ' role="alert"')


def heading(text: str, anchor: str = "") -> None:
    """A section's title. A chart can lead to it by its `anchor`."""
    goal = f' data-anchor="{anchor}"' if anchor else ""
    st.html(f'<h2 class="ps-heading"{goal}>{html.escape(text)}</h2>')


def copyable(text: str, noun: str) -> None:
    """Lines of text that are there to be copied."""
    st.html(f'<p class="ps-plain ps-lines">{html.escape(text)} {copy_button(text, noun)}</p>')


def label(text: str) -> str:
    """Text for a widget's label, with a break in anything that Markdown would act on."""
    return re.sub(r"([!-/:-@\[-`{-~])", "\u2060\\\\\\1", " ".join(text.split()))


def moment(iso: str) -> str:
    """When something was made, to the second, so that two fits of one corpus differ."""
    return f"{iso[:19].replace('T', ' ')} UTC"


def table(
    rows: pd.DataFrame,
    name: str | None = "table",
    source: str = "",
    specs: Mapping[str, str] | None = None,
    **options: Any,
) -> None:
    """A table, whose cells Streamlit shows as they are. With a `name`, it can be downloaded.

    `specs` are columns' formats, as for `number`. Streamlit's own have a hyphen for a minus, and
    serve only for a large table.
    """
    shown: Any = rows
    floats = rows.select_dtypes("float")
    if rows.size <= _MOST_STYLED and (specs or (floats < 0).any(axis=None)):
        specs = {**dict.fromkeys(floats.columns, "g"), **(specs or {})}
        formats = {column: partial(number, spec=spec) for column, spec in specs.items()}
        # Repeated row labels would make this quadratic.
        shown = rows.reset_index(drop=True).style.format(formats, na_rep="–")
    with st.container(gap="xxsmall", horizontal_alignment="right"):
        st.dataframe(shown, hide_index=True, placeholder="–", **options)
        if name:
            table_files(lambda: rows, name, source)


def figures(rows: pd.DataFrame) -> None:
    """A chart's table, a few rows high, with each column rounded to suit its largest figure."""
    largest = rows.select_dtypes("float").abs().max()
    specs = {str(name): ".1f" if size >= 10 else ".3f" for name, size in largest.items()}
    table(rows, None, specs=specs, height=min(38 + 35 * len(rows), 283))


def _paragraph(kind: str, text: str | Finding, attributes: str = "", ending: str = "") -> None:
    words, tool = (text, "") if isinstance(text, str) else (text.text, copy_button(text, "finding"))
    below = ""
    if isinstance(text, Finding) and text.figures:
        below = f'<p class="ps-note ps-figures">{html.escape(text.figures + ending)}</p>'
        ending = ""
    st.html(f'<p class="ps-{kind}"{attributes}>{html.escape(words + ending)}{tool}</p>{below}')
