"""What the user says about their files, and the part of it that works on columns alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from polispeech.corpus.columns import NAMING_COLUMNS, USUAL_NAMES, standard_party
from polispeech.corpus.dates import DATE_ORDERS, checked_date, split_at
from polispeech.corpus.frames import plain_name
from polispeech.corpus.notes import Note
from polispeech.errors import InputError
from polispeech.text.spelling import spelling_key, tidy_spelling

ROLES = (*USUAL_NAMES, "phase", "campaign", "title")
FILLED = ("speaker", "party", "date")
#: What a transcript becomes.
TURNS = {
    "auto": "A document for each participant, unless the speaker is named",
    "speakers": "Always a document for each participant",
    "each": "A document for each turn",
    "whole": "One document: the named speaker, or whoever says most",
    "none": "One document, and all of it is the speaker’s",
}


@dataclass(frozen=True)
class Choices:
    """How to read a corpus. With the defaults, nothing is merged, filled in or removed."""

    columns: Mapping[str, str] = field(default_factory=dict)  # role: column, or "" for none
    sheets: tuple[str, ...] = ()  # by default, all that hold speeches
    missing: tuple[str, ...] = ()  # such as "NA"
    same_speaker: Mapping[str, str] = field(default_factory=dict)  # spelling: name
    same_party: Mapping[str, str] = field(default_factory=dict)
    fill: Mapping[str, str] = field(default_factory=dict)  # one of FILLED: its value where empty
    party_of: Mapping[str, str] = field(default_factory=dict)  # speaker: party, where empty
    phases_at: str = ""  # the last day of the phase "before"
    dates: str | None = None  # one of DATE_ORDERS
    language: str | None = None
    encoding: str | None = None  # of text files; by default it is detected
    drop_duplicates: bool = False
    turns: str = "auto"
    moderators: tuple[str, ...] = ()
    participants: tuple[str, ...] = ()  # kept, though they look like moderators
    headings: tuple[str, ...] = ()  # labels that are not people

    @classmethod
    def from_json(cls, plain: Mapping[str, Any]) -> "Choices":
        """What `dataclasses.asdict` gave, once it has been through JSON."""
        values: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in plain.items()
        }
        return cls(**values)

    def __post_init__(self) -> None:
        for given, known in (
            (self.columns, ROLES),
            (self.fill, FILLED),
            ([self.turns], TURNS),
            ([self.dates], (None, *DATE_ORDERS)),
        ):
            if unknown := [name for name in given if name not in known]:
                raise InputError(f"“{unknown[0]}” is not one of {', '.join(filter(None, known))}.")
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, ValueError) as error:
            raise InputError(
                f"“{self.encoding}” is not an encoding. Try utf-8, windows-1252 or mac-roman."
            ) from error


def assign_roles(frame: pd.DataFrame, columns: Mapping[str, str]) -> pd.DataFrame:
    """`frame` with the chosen columns in their roles. A column that loses its role is kept."""
    chosen = {
        role: plain_name(column)
        for role, column in columns.items()
        if plain_name(column) != role and (plain_name(column) in frame or not column)
    }
    values = {role: frame[column] if column else "" for role, column in chosen.items()}
    frame = frame.drop(columns=[chosen["text"]] if chosen.get("text") else [])
    return frame.rename(columns={role: f"{role} as given" for role in chosen}).assign(**values)


def without_missing(frame: pd.DataFrame, missing: tuple[str, ...]) -> pd.DataFrame:
    """Cells such as "NA" emptied, in every column but the text and the id."""
    if not missing:
        return frame
    marks = [mark.strip().lower() for mark in missing]
    columns = frame.columns.drop(["id", "text"])
    return frame.assign(
        **{c: frame[c].mask(frame[c].str.strip().str.lower().isin(marks), "") for c in columns}
    )


def _key(column: str, value: str) -> str:
    """What two spellings in a column share if they are surely the same."""
    return spelling_key(standard_party(spelling_key(value)) if column == "party" else value)


def merge_spellings(frame: pd.DataFrame, choices: Choices) -> tuple[pd.DataFrame, list[Note]]:
    """Spellings that are surely the same made one, and then those that the user named."""
    notes, changed = [], {}
    asked = {"speaker": choices.same_speaker, "party": choices.same_party}
    for column in frame.columns.intersection(NAMING_COLUMNS):
        keys = {value: _key(column, value) for value in frame[column].value_counts().index}
        usual = {key: tidy_spelling(value) for value, key in reversed(keys.items())}
        wanted = {_key(column, old): new for old, new in asked.get(column, {}).items()}
        for key in usual.keys() & wanted.keys():
            name = wanted[key]
            for _ in wanted:  # "Lind" is "M. Lind", who is "Marta Lind"
                name = wanted.get(_key(column, name), name)
            usual[key] = name
        changed[column] = frame[column].map({value: usual[key] for value, key in keys.items()})
        absent = [old for old in asked.get(column, {}) if _key(column, old) not in usual]
        notes += Note.at(f"Not merged, because no {column} is spelled so", absent)
    return frame.assign(**changed), notes


def fill_gaps(frame: pd.DataFrame, choices: Choices) -> tuple[pd.DataFrame, list[Note]]:
    """What the user typed, in the cells that are empty."""
    notes = []

    def fill(column: str, values: pd.Series | str) -> None:
        nonlocal frame
        frame = frame.assign(
            **{column: frame[column].mask(frame[column].str.strip() == "", values)}
        )

    if speaker := choices.fill.get("speaker"):
        fill("speaker", speaker)
    if choices.party_of:
        party = {spelling_key(name): party for name, party in choices.party_of.items()}
        known = {name: party.get(spelling_key(name), "") for name in frame["speaker"].unique()}
        fill("party", frame["speaker"].map(known))
        present = set(map(spelling_key, known))
        absent = [name for name in choices.party_of if spelling_key(name) not in present]
        notes += Note.at("Given a party, but not among the speakers", absent)
    if typed := choices.fill.get("party"):
        fill("party", typed)
    if date := checked_date(choices.fill.get("date"), choices.dates):
        fill("date", date)
    return frame, notes


def with_phases(documents: pd.DataFrame, choices: Choices) -> tuple[pd.DataFrame, list[Note]]:
    """Standardized documents with the phases "before" and "after" any date that the user chose."""
    if not choices.phases_at.strip():
        return documents, []
    phases = split_at(documents["date"], choices.phases_at, choices.dates)
    undated = documents["id"][phases == ""]
    notes = Note.at("In no phase, because the date cannot tell", (f"id {id}" for id in undated))
    if len(sides := set(phases) - {""}) == 1:
        notes.append(Note(f"Every dated document is in the phase “{sides.pop()}”"))
    return documents.rename(columns={"phase": "phase as given"}).assign(phase=phases), notes
