"""The three views of a speech, and what they have in common."""

from pathlib import Path

import streamlit as st

from polispeech.commands._layers import Speech
from polispeech.commands._speech import summary
from polispeech.comparison import Circle
from polispeech.store import Workspace
from polispeech.ui import address
from polispeech.ui.reports import speech_report_button
from polispeech.ui.speech import pair_view, summary_view, text_view
from polispeech.ui.speech.desk import Desk, Sheet

_VIEWS = {"text": "The text", "summary": "Against others", "pair": "Side by side"}
_STYLE = Path(__file__).with_name("style.css")


def show_speech(workspace: Workspace, speech: Speech) -> None:
    """The view that the address names. Slow layers join it as they finish."""
    st.html(_STYLE)
    view = address.choose(
        "View", list(_VIEWS), "view", shown=_VIEWS.__getitem__, widget=st.segmented_control,
        required=True, label_visibility="collapsed", wrap=True,
    )  # fmt: skip
    desk = Desk(workspace, speech)
    # A slot for each view, so that the last one goes at once, and not when the slow layers end.
    slots = {name: st.empty() for name in _VIEWS}
    with slots[view].container():
        if view == "pair":
            pair_view.show(desk, speech)
        else:
            circle = summary_view.pick_circle(desk, speech, menus=view == "summary")
            sheet = desk.read(speech)
            if view == "summary":
                summary_view.show(desk, sheet, circle)
            else:
                text_view.show(desk, sheet)
                text_view.details(desk, sheet)
        _settings(desk)
        if view != "pair":
            _report(desk, sheet, circle)
    desk.finish()


def _settings(desk: Desk) -> None:
    if choices := [choice for lens in desk.lenses.values() for choice in lens.choices]:
        with st.expander("Settings"):
            for choice in choices:
                options = choice.options
                address.choose(
                    choice.label, list(options), choice.name, choice.default, options.__getitem__,
                    choice.clears,
                )  # fmt: skip


def _report(desk: Desk, sheet: Sheet, circle: Circle) -> None:
    titles = {name: layer.title for name, layer in desk.layers.items()}
    missing = {titles[name]: str(error) for name, error in sheet.missing.items()}
    missing |= {titles[name]: "It had not read the speech yet." for name in sheet.waiting}
    speech_report_button(
        sheet.speech.corpus,
        {titles[name]: reading for name, reading in sheet.readings.items()},
        lambda: summary(*summary_view.comparisons_of(desk, sheet, circle)),
        missing,
    )
