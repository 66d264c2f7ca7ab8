"""Name and merge a recording's voices, and choose whose words count."""

import html

import streamlit as st

from polispeech.recording.transcript import Transcript, unnamed
from polispeech.report.pieces import Cue
from polispeech.report.sources import text_digest
from polispeech.report.tools import play_button
from polispeech.services import recordings
from polispeech.store import Workspace
from polispeech.store.recordings import Recording
from polispeech.ui import problems, query_params, text
from polispeech.ui.recording.editing import edit
from polispeech.wording import percent

_EVERYONE = "all"
_IN_VIEW = 4  # voices
_SAMPLED = 12  # words that show who a voice is


def pick_voices(transcript: Transcript, clears: tuple[str, ...]) -> list[int]:
    """A heading and, with several voices, a menu. At first the one who says most counts."""
    names = {str(voice): transcript.names[voice] for voice in transcript.voices}
    chosen = next(iter(names))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        heading = st.empty()
        names[_EVERYONE] = "Everyone"
        if st.query_params.get("voice", chosen) not in names:  # it has been merged into another
            query_params.select({"voice": None})
        if len(transcript.voices) > 1:
            chosen = query_params.choose(
                "Whose words count?", list(names), "voice", None, names.__getitem__, clears,
                width=280,
            )  # fmt: skip
    with heading:
        text.heading(f"What {'everyone' if chosen == _EVERYONE else names[chosen]} said")
    return list(transcript.voices) if chosen == _EVERYONE else [int(chosen)]


def name_voices(workspace: Workspace, recording: Recording) -> None:
    """A fold with a row for each voice, the most heard first. It is open while none is named."""
    transcript, token = recording.transcript, recording.token
    nameless = all(transcript.names[voice] == unnamed(voice) for voice in transcript.voices)
    starts_open = st.session_state.setdefault(f"naming_{token}", nameless)
    label = "Name the voices" if len(transcript.voices) > 1 else "Name the speaker"
    fold = st.expander(label, starts_open, key=f"voices_{token}", type="compact")
    crowded = len(transcript.voices) > _IN_VIEW  # the brief would be pushed out of sight
    with fold.container(border=True, gap="xsmall", height=290 if crowded else "content"):
        for voice in transcript.voices:
            _row(workspace, recording, voice)
        with st.container(horizontal=True, vertical_alignment="center", key="voice_date"):
            key = f"date_{token}_{recording.date}"
            redate = problems.callback(
                lambda: recordings.set_date(workspace, token, st.session_state[key])
            )
            st.text_input(
                "Date or year", recording.date, key=key, on_change=redate, width=220,
                placeholder="Date or year (optional)", label_visibility="collapsed",
            )  # fmt: skip
            text.note("With a full name, the brief says what is new against earlier speeches.")


def _row(workspace: Workspace, recording: Recording, voice: int) -> None:
    transcript = recording.transcript
    name, others = transcript.names[voice], sorted(transcript.voices.keys() - {voice})
    # With the name in their keys, the widgets start afresh after an edit or its undoing.
    typed, same = (f"{what}_{recording.token}_{voice}_{name}" for what in ("name", "same"))

    def rename() -> None:
        edit(workspace, recording, lambda now: now.rename(voice, st.session_state[typed]))

    def merge() -> None:
        edit(workspace, recording, lambda now: now.merge(voice, st.session_state[same]))

    with st.container(horizontal=True, vertical_alignment="center", key=f"voice_{voice}"):
        st.text_input(
            f"Name of {unnamed(voice)}", "" if name == unnamed(voice) else name, key=typed,
            on_change=problems.callback(rename), placeholder=unnamed(voice), width=220,
            label_visibility="collapsed",
        )  # fmt: skip
        st.html(_sample_html(transcript, voice))
        if others:
            st.selectbox(
                f"{unnamed(voice)} is the same person as", others, None,
                transcript.names.__getitem__, same, on_change=problems.callback(merge), width=170,
                placeholder="Same person as…", label_visibility="collapsed",
            )  # fmt: skip


def _sample_html(transcript: Transcript, voice: int) -> str:
    """A voice's share of the words, and the opening of its longest turn, to be played."""
    own = (turn for turn in transcript.turns if turn.voice == voice)
    turn = max(own, key=lambda one: one.last - one.first)
    sample = transcript.passage(turn.first, min(turn.last, turn.first + _SAMPLED))
    share = percent(transcript.voices[voice] / len(transcript.words))
    said = html.escape(sample.text) + (" …" if sample.last < turn.last else "")
    play = play_button(Cue(text_digest(transcript.text), *sample.span), unnamed(voice))
    return f'<p class="ps-note">{share} of the words. “{said}” {play}</p>'
