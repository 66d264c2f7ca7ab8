"""Results in a form that stays true away from the page. The dashboard and reports both draw these.

Nothing here knows Streamlit. Each analysis's own findings, charts and methods are in its `report`.
"""

from polispeech.report.pieces import Chart, Finding, Prose, Quote, Section, Story
from polispeech.report.sources import byline, corpus_line, quote_of, source_line
from polispeech.report.stories import Reporter

__all__ = [
    "Chart",
    "Finding",
    "Prose",
    "Quote",
    "Reporter",
    "Section",
    "Story",
    "byline",
    "corpus_line",
    "quote_of",
    "source_line",
]
