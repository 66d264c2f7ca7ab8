"""Read Oyez's JSON: cases, and the transcripts of their arguments."""

import datetime
import gzip
import json
import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dateutil import parser

from polispeech.errors import InputError

CREDIT = (
    "Oyez (Cornell's Legal Information Institute, Chicago-Kent College of Law and Justia), CC BY-NC"
)
LARGEST_JSON = 64 * 2**20
_PART = re.compile(r"-t\d+$")
_SUFFIX = re.compile(r"(?i)\.json(\.gz)?$")
_DATE = re.compile(r"[A-Z][a-z]+\.? \d{1,2}, \d{4}")
_MISSHAPEN = (AttributeError, KeyError, TypeError, ValueError, OverflowError)


@dataclass(frozen=True)
class Person:
    """`seats` holds the start and end of each spell as a justice, in Unix seconds."""

    identifier: str
    name: str
    seats: tuple[tuple[float, float], ...] = ()

    def is_justice(self, day: datetime.date) -> bool:
        """Roles cover a career, so a later justice may be counsel here."""
        noon = datetime.datetime.combine(day, datetime.time(17), datetime.UTC).timestamp()
        return any(start <= noon and not 0 != end < noon - 86_400 for start, end in self.seats)


@dataclass(frozen=True)
class Turn:
    speaker: Person | None
    blocks: tuple[tuple[float, float, str], ...]  # start, stop, text


@dataclass(frozen=True)
class Case:
    term: int
    docket: str
    other_dockets: tuple[str, ...]
    name: str
    parties: tuple[str, str]
    advocates: tuple[tuple[Person, str], ...]  # each with Oyez's description
    recordings: tuple[object, ...]  # the ids of its arguments


@dataclass(frozen=True)
class Argument:
    """One sitting. A reargued case has several."""

    name: str  # its file's, as in 2014.13-895-t01
    case: Case
    day: datetime.date
    media: tuple[str, ...]  # the addresses of its recordings
    sections: tuple[tuple[Turn, ...], ...]

    def on_bench(self, turn: Turn) -> bool:
        """Whether a turn is a justice's."""
        return turn.speaker is not None and turn.speaker.is_justice(self.day)


def read_arguments(folder: Path, only: str = "*") -> tuple[list[Argument], list[str]]:
    """The arguments in a folder and below it, and a message on each file that was left out.

    A transcript belongs to the case whose file has the same name, less "-t01", or else to the
    case that lists its id. `only` is a pattern that the files' names must begin with.
    """
    if not folder.is_dir():
        raise InputError(
            f"{folder} is not a folder or a file. Name Oyez's folder, or a transcript."
        )
    paths = sorted(folder.rglob(f"{only}.*"))
    return read_files(
        (path.name, path)
        for path in paths
        if _SUFFIX.search(path.name) and not path.name.startswith(".") and path.is_file()
    )


def read_files(files: Iterable[tuple[str, Path | bytes]]) -> tuple[list[Argument], list[str]]:
    """As `read_arguments`, from each file's name with its path or its content."""
    cases: dict[str, Case] = {}
    sittings: dict[str, tuple[Any, ...]] = {}
    notes = []
    for file, source in files:
        name = _SUFFIX.sub("", file)
        try:
            content = _load(source) if isinstance(source, Path) else json.loads(source)
            if "docket_number" in content:
                cases[name] = _case(content)
            elif content["transcript"]:
                sittings[name] = _sitting(content)
            else:
                notes.append(f"{file} has no transcript; left out.")
        except (OSError, EOFError, zlib.error, RecursionError, *_MISSHAPEN):
            notes.append(f"{file} is not a whole Oyez case or transcript in JSON; left out.")
    by_id = {one: case for case in cases.values() for one in case.recordings}
    arguments = []
    seen: dict[Any, str] = {}
    for name, (identifier, day, media, sections) in sittings.items():
        case = cases.get(_PART.sub("", name)) or by_id.get(identifier)
        if case is None:
            notes.append(f"{name} is a transcript without its case's file; left out.")
        elif (first := seen.setdefault((identifier or name, sections), name)) != name:
            notes.append(f"{name} is the same argument as {first}; counted once.")
        else:
            arguments.append(Argument(name, case, day or _mid_term(case.term), media, sections))
    argued = {argument.case for argument in arguments}
    if silent := [name for name, case in cases.items() if case not in argued]:
        notes.append(f"No transcript of its own was found for: {', '.join(silent)}.")
    return arguments, notes


def without_case(name: str, content: dict[str, Any]) -> Argument:
    """The argument in a file named like 2014.13-895-t01, for its words alone. It has no sides."""
    term, docket = _PART.sub("", name).split(".", 1)
    _, day, media, sections = _sitting(content)
    case = Case(int(term), docket, (), docket, ("", ""), (), ())
    return Argument(name, case, day or _mid_term(case.term), media, sections)


def first_date(text: str) -> datetime.date | None:
    """The first date that is written like "November 3, 2014", if any."""
    for found in _DATE.findall(text):
        with suppress(ValueError):
            return parser.parse(found).date()
    return None


def _mid_term(term: int) -> datetime.date:
    """Stands for the day of an argument that has no date."""
    return datetime.date(term + 1, 1, 15)


def _case(content: dict[str, Any]) -> Case:
    advocates = [
        (_person(entry["advocate"]), str(entry.get("advocate_description") or ""))
        for entry in content.get("advocates") or []
        if entry and entry.get("advocate")
    ]
    return Case(
        term=int(str(content["term"])[:4]),
        docket=str(content["docket_number"]).strip(),
        other_dockets=tuple(map(str, content.get("additional_docket_numbers") or ())),
        name=str(content.get("name") or content["docket_number"]),
        parties=(str(content.get("first_party") or ""), str(content.get("second_party") or "")),
        advocates=tuple(advocates),
        recordings=tuple(
            entry["id"] for entry in content.get("oral_argument_audio") or [] if entry.get("id")
        ),
    )


def _load(path: Path) -> Any:
    with path.open("rb") as file:
        packed = file.read(2) == b"\x1f\x8b"
    with gzip.open(path) if packed else path.open("rb") as file:
        return json.loads(file.read(LARGEST_JSON))


def _sitting(content: dict[str, Any]) -> tuple[Any, ...]:
    media = tuple(str(entry["href"]) for entry in content.get("media_file") or [] if entry)
    sections = tuple(
        tuple(_turn(turn) for turn in section["turns"] or [])
        for section in content["transcript"]["sections"]
    )
    return content.get("id"), first_date(content.get("title") or ""), media, sections


def _turn(turn: dict[str, Any]) -> Turn:
    blocks = tuple(
        (float(block["start"]), float(block["stop"] or 0), str(block["text"] or ""))
        for block in turn["text_blocks"] or []
    )
    return Turn(_person(turn["speaker"]) if turn.get("speaker") else None, blocks)


def _person(person: dict[str, Any]) -> Person:
    roles = person.get("roles") or []
    seats = tuple(
        (float(role.get("date_start") or -1e12), float(role.get("date_end") or 0))
        for role in (roles.values() if isinstance(roles, dict) else roles)
        if role and role.get("type") == "scotus_justice"
    )
    name = " ".join(str(person.get("name") or person["identifier"]).split())
    return Person(str(person.get("identifier") or name), name, seats)
