"""The views of a speech, and what they have in common."""

from functools import cache
from pathlib import Path

import streamlit as st

from polispeech.services.speech import compare_all, remarks_on, summary
from polispeech.speech.layers import Speech
from polispeech.speech.report import Brief
from polispeech.speech.story.brief import brief_of
from polispeech.speech.story.debate import Debate
from polispeech.speech.story.recorded_debate import RecordedDebate
from polispeech.store import Workspace
from polispeech.ui import query_params
from polispeech.ui.recording.player import doubts
from polispeech.ui.reports import speech_report_button
from polispeech.ui.speech import debate_view, pair_view, story_view, summary_view, text_view
from polispeech.ui.speech.layer_runner import LayerRunner
from polispeech.ui.tone.recording import show_tone_actions

_VIEWS = {
    "text": "Brief and text",
    "new": "What is new",
    "quotes": "Quotes",
    "debate": "The whole debate",
    "summary": "Against others",
    "pair": "Side by side",
}
_STYLE = Path(__file__).with_name("style.css")


def show_speech(workspace: Workspace, speech: Speech) -> None:
    """The view that the address names. Slow layers join it as they finish."""
    st.html(_STYLE)
    debate = _debate_of(speech)
    view = query_params.choose(
        "View", [name for name in _VIEWS if debate or name != "debate"], "view",
        shown=_VIEWS.__getitem__, widget=st.segmented_control, required=True,
        label_visibility="collapsed", wrap=True,
    )  # fmt: skip
    runner = LayerRunner(workspace, speech)
    # A slot for each view, so that the last one goes at once, and not when the slow layers end.
    slots = {name: st.empty() for name in _VIEWS}
    with slots[view].container():
        if view == "pair":
            pair_view.show(runner, speech)
        elif debate and view == "debate":
            debate_view.show(runner, debate)
        else:
            _show_one(runner, speech, view)
        _settings(runner)
    runner.finish()


def _debate_of(speech: Speech) -> Debate | None:
    if speech.recording:
        return RecordedDebate.heard_in(speech.recording)
    return None if speech.reference else speech.debate


def _show_one(runner: LayerRunner, speech: Speech, view: str) -> None:
    with st.container():
        row = st.container(horizontal=True) if view == "new" else None
        person = story_view.pick_person(runner.workspace, speech, row)
        novelty = story_view.pick_novelty(runner.workspace, speech, person, row)
        peers = summary_view.pick_comparison_group(runner, speech, person, menus=view == "summary")
    result = runner.read(speech)
    runner.listen(result)
    compared = cache(lambda: compare_all(runner.scored(result), peers))

    def brief() -> Brief:
        remarks = remarks_on(runner.scored(result), peers)
        return brief_of(speech, result.readings, novelty, compared()[0], remarks)

    if view == "summary":
        summary_view.show(runner, result, peers)
    elif view == "new":
        story_view.show_novelty(novelty, speech)
    elif view == "quotes":
        story_view.show_quotes(brief(), speech)
        runner.explain(result)
    else:
        text_view.show(runner, result, brief())
        text_view.details(runner, result)
        if speech.recording:
            show_tone_actions(runner.workspace, speech.recording)
    titles = runner.layers
    missing = {titles[name]: str(error) for name, error in result.missing.items()}
    missing |= {titles[name]: "It had not read the speech yet." for name in result.waiting}
    readings = {titles[name]: reading for name, reading in result.readings.items()}
    unsure = doubts(speech.recording.transcript) if speech.recording else []
    speech_report_button(
        speech.corpus, readings, lambda: summary(*compared()), missing, brief, unsure
    )


def _settings(runner: LayerRunner) -> None:
    if choices := [choice for scorer in runner.scorers.values() for choice in scorer.choices]:
        with st.expander("Settings"):
            for choice in choices:
                options = choice.options
                query_params.choose(
                    choice.label, list(options), choice.name, choice.default, options.__getitem__,
                    choice.clears,
                )  # fmt: skip
