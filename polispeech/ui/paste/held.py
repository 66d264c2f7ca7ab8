"""A pasted text, which lives in its owner's memory and in no file."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from polispeech.ui import session, text

_MOST_PASTES = 6


@dataclass
class Paste:
    """A pasted text, with what was chosen about it. It is held in memory, and in no file."""

    words: str
    speaker: str
    date: str
    notes: tuple[str, ...] = ()  # what reading its file left out or changed
    choices: dict[str, Any] = field(default_factory=dict)
    token: str = field(default_factory=lambda: secrets.token_hex(4))  # names it in the address

    def widget(
        self, draw: Callable[..., Any], name: str, default: Any, *args: Any, **details: Any
    ) -> Any:
        """A widget whose value outlasts the page: Streamlit forgets one that is not drawn."""
        key = self._key(name)
        st.session_state.setdefault(key, self.choices.get(name, default))
        self.choices[name] = draw(*args, key=key, **details)
        return self.choices[name]

    def is_answered(self, name: str) -> bool:
        """Whether a `widget` with no default has been given a value."""
        return st.session_state.get(self._key(name), self.choices.get(name)) is not None

    def _key(self, name: str) -> str:
        return f"paste_{self.token}_{name}"


def held_paste(key: str) -> Paste | None:
    """The paste whose token the address holds under `key`, or else the last one that was read."""
    token = st.query_params.get(key) or session.private_state().get(f"last_{key}", "")
    if paste := _pastes().get(token):
        session.private_state()[f"last_{key}"] = token
    elif key in st.query_params:
        text.notice(
            "That pasted text is no longer here. It is never saved, so it goes when PoliSpeech "
            "stops, and a link does not carry it. Paste it again."
        )
    return paste


def _pastes() -> dict[str, Paste]:
    """This person's last few pastes by token, so that each tab, and Back, finds its own."""
    pastes: dict[str, Paste] = session.private_state().setdefault("pastes", {})
    return pastes


def hold(paste: Paste) -> str:
    pastes = _pastes()
    pastes[paste.token] = paste
    for token in list(pastes)[:-_MOST_PASTES]:
        del pastes[token]
    return paste.token
