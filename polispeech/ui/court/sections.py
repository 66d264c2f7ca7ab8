"""The lower half of the Court page: votes, the conversation and the voices."""

import streamlit as st

from polispeech.analyses.court.model.findings import tone_word
from polispeech.analyses.court.report.presenter import MeasurePresenter
from polispeech.analyses.tone.report.voices import accuracy_finding
from polispeech.ui import query_params, text
from polispeech.ui.tone import voices


def show_votes(view: MeasurePresenter) -> None:
    """Whether the gap within a case predicts the justice's vote in it."""
    text.heading("Does it predict the vote?")
    text.plain(view.vote_finding())
    if chart := view.votes_chart():
        query_params.chart(chart, "votes")
        text.note(view.votes_note)


def show_conversation(view: MeasurePresenter) -> None:
    """What makes the next utterance more likely to be skeptical."""
    if found := view.conversation():
        text.heading("What moves the conversation")
        text.plain(found.finding)
        query_params.chart(found.chart, "conversation")


def show_voices(view: MeasurePresenter, justice: str) -> None:
    """How the chosen justice's tones differ in sound, and whether their words would do."""
    fit = view.fit.voices
    if fit is None or view.measure != "skepticism":
        return
    text.heading("How the tones differ in sound")
    speakers = list(fit.speakers["speaker"])
    voices.show_voice(fit, query_params.choose("Voice", speakers, "voice", justice), view.source)
    with st.expander("How accurate is it, and would the words alone do?"):
        text.plain(accuracy_finding(fit, view.source))
        voices.show_accuracy(fit, view.source)
        clear = view.fit.words[view.fit.words["clear"].astype(bool)]
        tone = tone_word(view.fit)
        listed = "; ".join(
            f"“{row.word}” ({row.justice}, {'more' if row.log_odds > 0 else 'less'} {tone})"
            for row in clear.itertuples()
        )
        text.plain(f"Words that clearly go with a justice's tone: {listed or 'none'}.")
