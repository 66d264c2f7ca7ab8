"""Read speeches with every layer: quick ones now, slow ones after the page."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from cachetools import LRUCache

from polispeech.caching import Cache
from polispeech.corpus import Corpus
from polispeech.errors import InputError
from polispeech.progress import silent
from polispeech.services.earlier import with_last_heard
from polispeech.services.speech import layer_titles, scorer_for
from polispeech.services.voice_layers import voice_layers
from polispeech.speech.layers import (
    FitRepository,
    NeedsEncoder,
    Result,
    Speech,
    SpeechScorer,
)
from polispeech.speech.reading import Reading
from polispeech.store import Workspace
from polispeech.store.fits import FitRecord, Method
from polispeech.ui import session, text
from polispeech.ui.corpus_text import corpus_named
from polispeech.ui.fits import open_fit
from polispeech.ui.jobs import show_jobs
from polispeech.ui.offline import offer_encoder

_MOST_READINGS = 80  # readings, for one visitor
_LONGEST_UNASKED = 30_000  # words that go through an encoder with no click
_SCORES = Cache(64)


class _SharedRepository(FitRepository):
    """Caches across pages and visitors. Its keys hold digests of the text and the model."""

    def fit(self, record: FitRecord, analysis: Method) -> Any:
        return open_fit(record, analysis)

    def corpus(self, reference: str) -> Corpus:
        return corpus_named(self.workspace, reference)

    def remember(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        with st.spinner("Scoring the other speeches…"):
            return _SCORES.get(repr(key), compute)


@dataclass
class SpeechReadings:
    """One speech's readings, by layer's name, and why the other layers have none yet."""

    speech: Speech
    name: str = ""  # where there are several: a letter, or its speaker
    readings: dict[str, Reading] = field(default_factory=dict)
    missing: dict[str, InputError] = field(default_factory=dict)
    waiting: list[str] = field(default_factory=list)

    def add(self, layer: str, found: Reading | InputError) -> None:
        if isinstance(found, Reading):
            self.readings[layer] = found
        else:
            self.missing[layer] = found

    @property
    def label(self) -> str:
        return f"speech {self.name}" if len(self.name) == 1 else self.name


class LayerRunner:
    """The layers of one run of the page. The first speech settles each layer's model."""

    def __init__(self, workspace: Workspace, first: Speech) -> None:
        self.workspace, self.repository, self.first = workspace, _SharedRepository(workspace), first
        self.layers = layer_titles(workspace, first.asked.get("fit", ""))
        self.scorers: dict[str, SpeechScorer] = {}
        # In this visitor's memory alone: nothing of a pasted speech goes to disk.
        self._readings = st.session_state.setdefault("speech_readings", LRUCache(_MOST_READINGS))
        self._next: tuple[str, Speech, Callable[[float, str], Any]] | None = None

    def read(self, speech: Speech, name: str = "") -> SpeechReadings:
        """Every reading that is quick, or already made."""
        speech = with_last_heard(self.workspace, speech)
        result = SpeechReadings(speech, name)
        for layer in self.layers:
            try:
                if layer not in self.scorers:
                    self.scorers[layer] = scorer_for(layer, self.first, self.repository)
                scorer, key = self.scorers[layer], self._key(layer, speech)
                if key not in self._readings and scorer.is_slow(speech):
                    result.waiting.append(layer)
                    continue
                found = self._readings[key] = self._readings.get(key) or scorer.read(speech, silent)
            except InputError as error:
                found = error
            result.add(layer, found)
        return result

    def listen(self, result: SpeechReadings) -> None:
        """Add the layers of a recording's sound, which have no scorer and compare with nothing."""
        if (recording := result.speech.recording) is None:
            return
        spoken, turns = result.speech.corpus.spoken[0], recording.transcript.turns
        voices = {turn.voice for turn in turns if spoken[slice(*turn.span)].strip()}
        for layer, (title, found) in voice_layers(self.workspace, recording, voices).items():
            self.layers[layer] = title
            result.add(layer, found)

    def scored(self, result: SpeechReadings) -> list[tuple[SpeechScorer, Reading]]:
        """Each reading that has a scorer, with it."""
        return [(self.scorers[n], one) for n, one in result.readings.items() if n in self.scorers]

    def explain(self, *results: SpeechReadings) -> None:
        """Say which layers cannot read, and which are still to come."""
        slot, offered = st.empty(), set()
        queue = [
            (name, result)
            for result in results
            for name in result.waiting
            if self._is_wanted(name, result)
        ]
        if queue:
            label = f"Still reading: {', '.join(self._title(*waiting) for waiting in queue)}"
            slot.progress(0.0, label)
            layer, result = queue[0]
            self._next = layer, result.speech, lambda done, _: slot.progress(done, label)
        for result in results:
            for layer, error in result.missing.items():
                button = f"mend_{layer}_{result.name}"
                with st.container(horizontal=True, vertical_alignment="center"):
                    text.note(f"{self._title(layer, result)} is not shown. {error}")
                    if isinstance(error, NeedsEncoder) and error.repository not in offered:
                        offered.add(error.repository)
                        offer_encoder(self.workspace, error.repository, button)
                    elif (
                        layer in self.scorers and self._key(layer, result.speech) in self._readings
                    ):
                        forget = (self._key(layer, result.speech), None)
                        st.button("Try again", key=button, on_click=self._readings.pop, args=forget)
        if offered:
            show_jobs(self.workspace, "encoder")

    def finish(self) -> None:
        """With the rest of the page drawn, make the next slow reading and draw it again.

        A click on the page ends the reading at its next report of progress.
        """
        if self._next is None:
            return
        layer, speech, progress = self._next
        key = self._key(layer, speech)
        try:
            with session.heavy(self.workspace, speech.characters):
                self._readings[key] = self.scorers[layer].read(speech, progress)
        except InputError as error:
            self._readings[key] = InputError(str(error))
        st.rerun()

    def _is_wanted(self, layer: str, result: SpeechReadings) -> bool:
        """A very long text waits for a click."""
        asked = ("asked", self._key(layer, result.speech))
        if result.speech.words <= _LONGEST_UNASKED or asked in self._readings:
            return True
        with st.container(horizontal=True, vertical_alignment="center"):
            text.note(
                f"{self._title(layer, result)} is not shown. A text this long can take minutes."
            )
            button = f"ask_{layer}_{result.name}"
            st.button(
                "Read it anyway", button, on_click=self._readings.update, args=({asked: True},)
            )
        return False

    def _key(self, layer: str, speech: Speech) -> Hashable:
        return layer, self.scorers[layer].key, speech.reference, speech.corpus.digest

    def _title(self, layer: str, result: SpeechReadings) -> str:
        return f"“{self.layers[layer]}”" + (f" for {result.label}" if result.name else "")
