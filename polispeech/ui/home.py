"""Home: the box for a speech, a small chart for each question, and the lessons."""

from functools import partial
from itertools import cycle

import streamlit as st

from polispeech.analyses import Analysis, registry
from polispeech.analyses.declaration import Page
from polispeech.report.previews import Preview
from polispeech.store import Workspace
from polispeech.store.fits import find_fits
from polispeech.ui import text
from polispeech.ui.context import PageContext
from polispeech.ui.lessons import lesson_links
from polispeech.ui.menu import SPEECH
from polispeech.ui.paste.form import paste_form
from polispeech.ui.recording.dropping import list_open

_EXAMPLE = {"corpus": "sotu_modern"}  # its text is installed, and Speech opens on its latest
_ACROSS = 2


def show_home(workspace: Workspace) -> None:
    """The box is drawn first, so that no chart holds it up."""
    text.finding(
        "Bring a speech or its recording, and see what it was about, what is new and what to quote."
    )
    if address := paste_form():
        st.switch_page(SPEECH.file, query_params={"source": "paste", **address})
    with st.container(horizontal=True, gap="medium"):
        st.page_link(
            SPEECH.file,
            label="Try an example: the latest State of the Union",
            icon=":material/play_arrow:",
            query_params=_EXAMPLE,
        )
        st.page_link("pages/corpora.py", label="Load many speeches", icon=":material/upload:")
    with st.container(gap=None):
        list_open(workspace)

    text.heading("Or start from a question")
    questions = st.container()
    text.note("Lines are 95% intervals. Click a mark or a question for the sentences behind it.")
    text.heading("Three short lessons")
    lesson_links()

    previews = [
        (analysis, page, analysis.previews[page.file])
        for analysis in registry().values()
        for page in analysis.pages
        if page.file in analysis.previews
    ]
    for place, (analysis, page, preview) in zip(cycle(range(_ACROSS)), previews):
        if place == 0:
            columns = questions.columns(_ACROSS, border=True)
        with columns[place]:
            _show_preview(workspace, analysis, page, preview)


def _show_preview(workspace: Workspace, analysis: Analysis, page: Page, preview: Preview) -> None:
    record = next((one for one in find_fits(workspace, analysis) if one.name == preview.fit), None)
    query = {"fit": preview.fit, **preview.query} if record else {}
    with st.container(gap="xxsmall", key=f"question_{page.name}"):
        st.page_link(
            page.file, label=page.question, icon=f":material/{page.icon}:", query_params=query
        )
        if record is None:
            return
        context = PageContext.open(workspace, analysis, record)
        chart = context.presenter.get(preview.draw, partial(preview.draw, context.fit, record))
        event = st.plotly_chart(
            chart.figure,
            key=f"preview_{page.name}",
            alt=chart.title,
            on_select="rerun",
            selection_mode="points",
            config={"displayModeBar": False},
        )
        text.note(f"{chart.title}. {chart.caveat}")
    for point in event["selection"]["points"]:
        if data := point.get("customdata"):
            first, *_ = data.values() if isinstance(data, dict) else data
            st.switch_page(page.file, query_params=query | {preview.sets: first})
