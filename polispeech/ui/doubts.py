"""Ask whose words are whose, where an upload or a pasted text leaves that in doubt."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from polispeech.corpus.choices import Choices
from polispeech.corpus.participants import MOSTLY_LEFT_OUT
from polispeech.corpus.read import Import
from polispeech.errors import InputError
from polispeech.ui import text
from polispeech.wording import first_few

_COUNTING = {
    "auto": "Only the named speaker’s own turns",
    "speakers": "Everyone’s, each under their own name",
    "none": "All of it is the named speaker’s",
}


class DoubtfulSpeakers(InputError):
    """A reading that the user must confirm or change."""

    def __init__(self, imported: Import) -> None:
        super().__init__("It is not clear who says what.")
        self.left_out = [
            x for note in imported.notes if note.what == MOSTLY_LEFT_OUT for x in note.places
        ]
        self.lone_labels = sorted(imported.cast.unsure)
        self.documents = len(imported.corpus)


def require_certain(imported: Import) -> None:
    """Raise DoubtfulSpeakers if there is anything to ask."""
    doubt = DoubtfulSpeakers(imported)
    if doubt.left_out or doubt.lone_labels:
        raise doubt


def ask(doubt: DoubtfulSpeakers, choices: Choices, key: str) -> Choices | None:
    """The choices with the user's answers, once every question has one."""
    turns: str | None = choices.turns
    are_people: bool | None = True
    if places := doubt.left_out:
        where = (
            f"{len(places):,} of {doubt.documents:,} documents" if places[1:] else "one document"
        )
        text.notice(
            f"In {where}, most of the text seems not to be the named speaker’s: "
            f"{first_few(places)}."
        )
        turns = st.radio(
            "Whose words count?",
            _COUNTING,
            None,
            format_func=_COUNTING.__getitem__,
            key=f"{key}_who",
        )
    if names := doubt.lone_labels:
        are_people = st.radio(key=f"{key}_label", index=None, **lone_label_question(names))
    if turns is None or are_people is None:
        return None
    if are_people:
        return replace(choices, turns=turns, participants=(*choices.participants, *names))
    return replace(choices, turns=turns, headings=(*choices.headings, *names))


def lone_label_question(names: Sequence[str]) -> dict[str, Any]:
    """The arguments of a radio whose answer is whether some labels are people's."""
    quoted = first_few([f"“{name}”" for name in names])
    if len(names) == 1:
        label, answers = (
            f"{quoted} opens only one passage. Is that a speaker?",
            ("a speaker", "a heading"),
        )
    else:
        label, answers = (
            f"{quoted} open one passage each. Are they speakers?",
            ("speakers", "headings"),
        )
    shown = {True: f"Yes, {answers[0]}", False: f"No, {answers[1]}"}
    return {
        "label": text.label(label),
        "options": list(shown),
        "format_func": shown.__getitem__,
        "horizontal": True,
    }
