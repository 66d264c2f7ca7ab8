"""Write text that may hold users' words. Streamlit's own labels and alerts read Markdown."""

import html
import re
from typing import Any

import pandas as pd
import streamlit as st


def finding(text: str) -> None:
    """The one plain sentence that a page or section leads with."""
    _paragraph("finding", text)


def plain(text: str) -> None:
    """Ordinary text."""
    _paragraph("plain", text)


def note(text: str) -> None:
    """Small print."""
    _paragraph("note", text)


def notice(text: str) -> None:
    """Something that the reader should not miss."""
    _paragraph("notice", text, ' role="status"')


def problem(text: str) -> None:
    """Why something cannot be done."""
    _paragraph("problem", text, ' role="alert"')


def heading(text: str) -> None:
    """A section's title."""
    st.html(f'<h2 class="ps-heading">{html.escape(text)}</h2>')


def label(text: str) -> str:
    """Text for a widget's label, with a break in anything that Markdown would act on."""
    return re.sub(r"([!-/:-@\[-`{-~])", "\u2060\\\\\\1", " ".join(text.split()))


def table(rows: pd.DataFrame, **options: Any) -> None:
    """A table, whose cells Streamlit shows as they are."""
    st.dataframe(rows, hide_index=True, placeholder="–", **options)


def _paragraph(kind: str, text: str, attributes: str = "") -> None:
    st.html(f'<p class="ps-{kind}"{attributes}>{html.escape(text)}</p>')
