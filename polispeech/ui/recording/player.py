"""The player at the foot of the page, and the corrections that are typed into it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from polispeech.errors import InputError
from polispeech.recording.transcript import Transcript
from polispeech.report.sources import text_digest
from polispeech.speech.reading import Mark, Reading
from polispeech.store import Workspace
from polispeech.store.recordings import Recording
from polispeech.ui import problems, session
from polispeech.ui.recording.editing import edit
from polispeech.wording import clock

_HERE = Path(__file__)
_DOUBTFUL = Mark("Doubtful word: listen to it", "#d9730d", "underline dotted")
#: It holds a digest, and no text of the user's.
_PLAYABLE = """<style>.ps-play[data-recording="%(digest)s"] { display: inline; }
.ps-quote[data-recording="%(digest)s"] { cursor: pointer; }</style>"""


def show_player(workspace: Workspace, recording: Recording) -> bool:
    """The sound and, once it is all transcribed, the form for the sentence that is heard.

    Streamlit serves the sound in ranges, at an address that nobody can guess (see `write_mp3`) and
    only this session is sent. The address and the place stay the same, so no rerun restarts it.
    Returns False in a job's first seconds, when there is no sound to play yet.
    """
    st.html(_HERE.with_suffix(".css"))
    if recording.playback is None:
        return False
    session.note_sound(recording.token)
    with st.bottom, st.container(key="player", gap="xsmall"):
        st.audio(recording.playback, "audio/mpeg", alt="The recording")
        if recording.transcript.finished:
            follow_text(workspace, recording)
    return True


def follow_text(workspace: Workspace, recording: Recording) -> None:
    """Makes the page's sentences and quotes play when they are clicked."""
    transcript, key = recording.transcript, f"player_{recording.token}"
    digest = text_digest(transcript.text)
    st.html(_PLAYABLE % {"digest": digest})
    sentences = [
        {"start": one.start, "end": one.end, "clock": clock(one.start), "offset": one.span[0],
         "voice": one.voice, "text": one.text}
        for one in transcript.sentences
    ]  # fmt: skip
    voices = [(voice, transcript.names[voice]) for voice in sorted(transcript.voices)]
    data = {
        "recording": digest,
        "revision": f"{digest} {transcript.names}",
        "editable": transcript.finished,
        "sentences": sentences,
        "voices": [*voices, (len(transcript.names), "A new voice")],
    }

    def apply() -> None:
        if asked := st.session_state[key].get("correction"):
            edit(workspace, recording, lambda now: corrected(now, asked))

    html, js = (_HERE.with_suffix(ending).read_text("utf-8") for ending in (".html", ".js"))
    mount = st.components.v2.component("player", html=html, js=js, isolate_styles=False)
    mount(key=key, data=data, on_correction_change=problems.callback(apply))


def corrected(transcript: Transcript, asked: Mapping[str, Any]) -> Transcript:
    """After the form's request: the `sentence` that `was` some words has other `words`, and it or
    its `whole_turn` is by `voice`. Words that stay as they were keep their times."""
    sentence = dict(enumerate(transcript.sentences)).get(asked["sentence"])
    if sentence is None or sentence.text != asked["was"]:
        raise InputError("That sentence has changed meanwhile. Click it again.")
    turn = next(one for one in transcript.turns if one.last > sentence.first)
    moved = turn if asked["whole_turn"] else sentence
    if asked["voice"] != sentence.voice:
        transcript = transcript.reassign(moved.first, moved.last, asked["voice"])
    first, last, typed = sentence.first, sentence.last, asked["words"].split()
    if typed == sentence.text.split():
        return transcript
    while last - first > 1 and typed and typed[0] == transcript.words[first].text:
        first, typed = first + 1, typed[1:]
    while last - first > 1 and typed and typed[-1] == transcript.words[last - 1].text:
        last, typed = last - 1, typed[:-1]
    return transcript.correct(first, " ".join(typed), last)


def doubts(transcript: Transcript) -> list[Reading]:
    """The words that the model was unsure of, as a layer, if there are any."""
    pairs = zip(transcript.words, transcript.spans, strict=True)
    spans = pd.DataFrame([span for word, span in pairs if word.doubtful], columns=["start", "end"])
    reading = Reading("", spans.assign(label="doubtful", score=0.0), {"doubtful": _DOUBTFUL})
    return [reading] if len(spans) else []


def sentence_tags(transcript: Transcript) -> list[tuple[int, int, str]]:
    """For `speech_html`: each sentence's number and, if it opens a paragraph, its time."""
    turns, tags = {turn.first for turn in transcript.turns}, []
    for number, one in enumerate(transcript.sentences):
        opens = one.first in turns or transcript.words[one.first].opens_paragraph
        time = f' data-clock="{clock(one.start)}"' if opens else ""
        tags.append((*one.span, f'data-sentence="{number}"{time}'))
    return tags
