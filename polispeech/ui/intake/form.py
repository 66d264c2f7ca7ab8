"""The folded choices about how to read an upload. Each tab gives some fields of Choices."""

from dataclasses import replace
from typing import Any

import streamlit as st

from polispeech.corpus.assembly import columns_of
from polispeech.corpus.choices import TURNS, Choices
from polispeech.corpus.columns import recognise
from polispeech.corpus.dates import DATE_ORDERS
from polispeech.corpus.sources import Sources
from polispeech.text.languages import LANGUAGES
from polispeech.ui import text
from polispeech.ui.intake.findings import Findings

_MOST_OFFERED = 30  # suggestions, or speakers without a party
_NONE = "(none)"
_ENCODINGS = (
    "utf-8", "utf-16", "mac-roman", *(f"windows-{page}" for page in range(1250, 1258)),
)  # fmt: skip
_ASSIGNED = ("text", "speaker", "party", "date", "phase", "id")


def choices_form(sources: Sources, choices: Choices, found: Findings, key: str) -> Choices | None:
    """The new choices, when the user has just applied them."""
    with st.form(key, border=False):
        columns, names, gaps, dates, turns = st.tabs(
            ["Columns", "Spellings", "Gaps", "Dates", "Transcripts"],
            default="Spellings" if _hints(found) else None,
        )
        with columns:
            changes = _columns(sources, choices, found, key)
        with names:
            changes |= _spellings(choices, found, key)
        with gaps:
            changes |= _gaps(choices, found, key)
        with dates:
            changes |= _dates(choices, key)
        with turns:
            changes |= _transcripts(choices, found, key)
        applied = st.form_submit_button("Apply", type="primary")
    if len(found.notes) > 3:
        text.note("Everything that was left out or changed:")
        text.table(found.notes, "notes", height=min(215, 38 + 35 * len(found.notes)))
    return replace(choices, **changes) if applied else None


def show_hints(found: Findings) -> None:
    """A line above the folded form, if something in it is worth a look."""
    if hints := _hints(found):
        text.note(f"Worth a look below: {'; '.join(hints)}.")


def _hints(found: Findings) -> list[str]:
    pairs = [pair for merges in found.suggested.values() for pair in merges.items()]
    hints = [f"“{old}” may be “{new}”" for old, new in pairs]
    hints += [f"“{mark}” may mean missing" for mark in found.missing_marks]
    return hints[:3] + ([f"and {len(hints) - 3} more"] if len(hints) > 3 else [])


def _columns(sources: Sources, choices: Choices, found: Findings, key: str) -> dict[str, Any]:
    available = columns_of(sources)
    usual = recognise(available) | ({"phase": "phase"} if "phase" in available else {})
    chosen = {}
    places = [*st.columns(3), *st.columns(3)]
    for place, role in zip(places, _ASSIGNED, strict=True):
        automatic = f"Automatic ({usual.get(role, 'none found')})"
        options = [automatic, *available, *([_NONE] if role != "text" else [])]
        if (now := choices.columns.get(role, automatic) or _NONE) not in options:
            options.append(now)  # its file was replaced
        column = place.selectbox(role.title(), options, options.index(now), key=f"{key}_{role}")
        if column != automatic:
            chosen[role] = "" if column == _NONE else column
    changes: dict[str, Any] = {"columns": chosen}
    sheets = [table.sheet for table in sources.tables if table.sheet]
    if sheets := list(dict.fromkeys([*sheets, *choices.sheets])):
        picked = st.multiselect(
            "Sheets", sheets, choices.sheets, key=f"{key}_sheets", placeholder="All with speeches"
        )
        changes["sheets"] = tuple(picked)
    languages = sorted(LANGUAGES.values())
    changes["language"] = st.selectbox(
        "Language",
        languages,
        languages.index(choices.language) if choices.language else None,
        format_func=str.title,
        key=f"{key}_language",
        placeholder="Identified from the text",
    )
    changes["encoding"] = st.selectbox(
        "Encoding, if accents look wrong",
        _ENCODINGS,
        _ENCODINGS.index(choices.encoding) if choices.encoding else None,
        key=f"{key}_encoding",
        placeholder="Detected from the file",
    )
    if found.duplicates or choices.drop_duplicates:
        changes["drop_duplicates"] = st.checkbox(
            "Leave out a speaker’s repeated texts", choices.drop_duplicates, key=f"{key}_copies"
        )
    return changes


def _spellings(choices: Choices, found: Findings, key: str) -> dict[str, Any]:
    text.note("Nothing is merged until you tick it or pick it, and apply.")
    changes: dict[str, Any] = {}
    merges = {"speaker": choices.same_speaker, "party": choices.same_party}
    for column, made in merges.items():
        offered = dict(list(found.suggested.get(column, {}).items())[:_MOST_OFFERED]) | dict(made)
        changes[f"same_{column}"] = {
            old: new
            for old, new in offered.items()
            if st.checkbox(
                text.label(f"“{old}” is “{new}”"), old in made, key=f"{key}_{column}_is_{old}"
            )
        }
    changes["missing"] = tuple(
        mark
        for mark in dict.fromkeys([*choices.missing, *found.missing_marks])
        if st.checkbox(
            text.label(f"“{mark}” means missing"), mark in choices.missing, key=f"{key}_no_{mark}"
        )
    )
    for column, plural in (("speaker", "speakers"), ("party", "parties")):
        if values := found.values.get(column):
            left, right = st.columns(2)
            picked = left.multiselect(f"Merge or rename {plural}", values, key=f"{key}_{plural}")
            name = right.text_input(
                f"Into this {column}", key=f"{key}_{column}_as", placeholder="The first one picked"
            )
            name = name.strip() or "".join(picked[:1])
            changes[f"same_{column}"] |= {old: name for old in picked if old != name}
    return changes


def _gaps(choices: Choices, found: Findings, key: str) -> dict[str, Any]:
    fill, party_of = {}, {}
    needed = [role for role in ("speaker", "party", "date") if found.empty.get(role, 1) or
              role in choices.fill]  # fmt: skip
    if not needed and not choices.party_of:
        text.note("Every document has a speaker, a party and a date.")
    for place, role in zip(st.columns(3), needed, strict=False):
        count = found.empty.get(role)
        fill[role] = place.text_input(
            f"{role.title()}, where there is none" + (f" ({count:,})" if count else ""),
            choices.fill.get(role, ""),
            key=f"{key}_fill_{role}",
            placeholder="2012-04-25" if role == "date" else None,
        ).strip()
    speakers = list(dict.fromkeys([*choices.party_of, *found.without_party[:_MOST_OFFERED]]))
    for first in range(0, len(speakers), 3):
        for place, name in zip(st.columns(3), speakers[first : first + 3], strict=False):
            party_of[name] = place.text_input(
                text.label(f"Party of {name}"),
                choices.party_of.get(name, ""),
                key=f"{key}_party_of_{name}",
            ).strip()
    if len(found.without_party) > _MOST_OFFERED:
        text.note(
            "For more speakers, add a file below: a table with the columns speaker and party."
        )
    return {
        "fill": {role: value for role, value in fill.items() if value},
        "party_of": {name: party for name, party in party_of.items() if party},
    }


def _dates(choices: Choices, key: str) -> dict[str, Any]:
    left, right = st.columns(2)
    phases_at = left.text_input(
        "Split the phases at",
        choices.phases_at,
        key=f"{key}_phases",
        placeholder="2012-04-25",
        help="Speeches up to and including this date are “before”, and the rest “after”.",
    )
    order = right.selectbox(
        "A date like 03/04/2020 is",
        DATE_ORDERS,
        DATE_ORDERS.index(choices.dates) if choices.dates else None,
        key=f"{key}_order",
        placeholder="As the other dates show",
    )
    return {"phases_at": phases_at.strip(), "dates": order}


def _transcripts(choices: Choices, found: Findings, key: str) -> dict[str, Any]:
    modes, cast = list(TURNS), found.cast
    turns = st.radio(
        "A debate or an interview becomes",
        modes,
        modes.index(choices.turns),
        format_func=TURNS.__getitem__,
        key=f"{key}_turns",
    )
    voices = [name for name, _ in cast.words.most_common(500)]
    apart = list(dict.fromkeys([*sorted(cast.moderators), *choices.moderators]))
    people = list(dict.fromkeys([*apart, *(voices or found.values.get("speaker", []))]))
    moderators = st.multiselect(
        "Moderators, whose words are kept apart", people, apart, key=f"{key}_moderators"
    )
    headings = list(dict.fromkeys([*choices.headings, *sorted(cast.passed_over)]))
    if voices or headings:
        labels = list(dict.fromkeys([*headings, *voices]))
        headings = st.multiselect("Labels that are not people", labels, headings, key=f"{key}_not")
    named = dict.fromkeys([*choices.participants, *apart, *sorted(cast.passed_over)])
    return {
        "turns": turns,
        "moderators": tuple(
            name for name in moderators if name in choices.moderators or name not in cast.moderators
        ),
        "participants": tuple(name for name in named if name not in (*moderators, *headings)),
        "headings": tuple(name for name in headings if name not in cast.passed_over),
    }
