"""An exchange: counsel's last words, the justice's turn, the reply, and its sound from Oyez."""

import html
import math

import pandas as pd
import streamlit as st

from polispeech.analyses.court.model.questioning import TEXTS
from polispeech.analyses.court.readers import archive
from polispeech.analyses.court.readers.oyez_download import is_oyez_media
from polispeech.analyses.court.report.pressing import QuestioningPresenter
from polispeech.caching import Cache
from polispeech.progress import Progress
from polispeech.store import Workspace
from polispeech.ui import evidence, query_params, text
from polispeech.ui.fetching import fetched
from polispeech.wording import percent

ONE_ARGUMENT = "argument"  # the `view` of one argument, in the address
_CONTEXT = 25  # words of counsel's, before and after
_LEAD = 4  # seconds that are played before the justice speaks
_READ = Cache(60)  # the words of a set of arguments


def with_words(workspace: Workspace, rows: pd.DataFrame, key: str, wanted: bool) -> pd.DataFrame:
    """Turns with their TEXTS, which a shipped fit lacks. They are "" until the reader asks.

    The reader has asked if the turns are `wanted`, or by the button that is drawn otherwise.
    """
    if "text" in rows:
        return rows
    without = rows.assign(**dict.fromkeys(TEXTS, ""))
    if rows.empty:
        return without
    if not (wanted or st.session_state.get("read_exchanges")):
        st.button(
            "Show what was said",
            key=f"read_{key}",
            type="primary",
            help="Reads these transcripts from a public copy of Oyez, about 0.4 MB each.",
            on_click=st.session_state.update,
            args=({"read_exchanges": True},),
        )
        return without
    names = frozenset(rows["argument"])

    def read(progress: Progress, download: bool) -> pd.DataFrame:
        return _READ.get(
            (workspace.downloads, names),
            lambda: archive.archived_exchanges(names, workspace.downloads, progress, download),
        )

    if (said := fetched(workspace, key, read, names)) is None:
        st.page_link(
            "pages/court.py", label="See an example with no download: a fictional court",
            icon=":material/offline_pin:", query_params={"fit": "fictional"},
        )  # fmt: skip
        return without
    return rows.merge(said, on=["argument", "turn"])


def show_exchange(view: QuestioningPresenter, row: pd.Series, key: str, link: bool = True) -> None:
    """One row of `with_words`. With `link`, a button opens it in its argument."""
    key = f"{key}_{row['argument']}_{row['turn']}"
    # Too few labelled turns score higher to vouch for more.
    odds = "over 90%" if row["skeptical"] > 0.9 else percent(row["skeptical"])
    chance = f"{odds} likely skeptical"
    with st.container(border=True, gap="xsmall"):
        counsel = row["advocate"] or "Counsel"
        if row["before"]:
            text.note(f"{counsel}: {_shortened(row['before'], from_end=True)}")
        if row["text"]:
            evidence.quote(view.quote(row), chance)
        else:
            st.html(f"<b>{html.escape(row['name'])}</b>")
            text.note(f"{row['justice']} to {counsel} · {row['term']} term · {chance}")
        if row["reply"]:
            text.note(f"{counsel}: {_shortened(row['reply'])}")
        recording = view.found.arguments.set_index("argument").at[row["argument"], "recording"]
        audible = row["end"] > row["start"] and is_oyez_media(recording)
        with st.container(horizontal=True):
            # The reader's browser asks Oyez for the sound, and only after this click.
            play = audible and st.button(
                "Play", key=f"play_{key}", type="tertiary", icon=":material/play_arrow:"
            )
            if link:
                goal = {"argument": row["argument"], "turn": str(row["turn"])}
                st.button(
                    "Open the argument",
                    key=f"open_{key}",
                    type="tertiary",
                    icon=":material/timeline:",
                    on_click=query_params.select,
                    args=(goal | {"view": ONE_ARGUMENT},),
                )
        if play:
            start, end = max(int(row["start"]) - _LEAD, 0), math.ceil(row["end"]) + 1
            st.audio(recording, "audio/mpeg", start, end_time=end, autoplay=True)


def offer_steps(name: str, ids: list[str], shown: str) -> None:
    """Buttons that put the neighbours of the id that is `shown` in the address, under `name`."""
    at = ids.index(shown)
    for label, to in (("Previous", at - 1), ("Next", at + 1)):
        goal, absent = {name: ids[to % len(ids)]}, not 0 <= to < len(ids)
        st.button(label, disabled=absent, on_click=query_params.select, args=(goal,))


def _shortened(said: str, from_end: bool = False) -> str:
    words = said.split()
    if len(words) <= _CONTEXT:
        return said
    return "… " + " ".join(words[-_CONTEXT:]) if from_end else " ".join(words[:_CONTEXT]) + " …"
