"""Bring the tables and the documents that were read into one table, with their metadata."""

import re
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

import pandas as pd

from polispeech.corpus.choices import Choices, assign_roles
from polispeech.corpus.columns import NoTextColumn, only_long_column, recognise, with_roles
from polispeech.corpus.dates import iso_dates
from polispeech.corpus.formats import Document, Table
from polispeech.corpus.frames import plain_name
from polispeech.corpus.metadata import file_column, join_files, join_ids
from polispeech.corpus.notes import Note, place
from polispeech.corpus.participants import CARRIED
from polispeech.corpus.sources import Sources
from polispeech.errors import InputError

_DATE_IN_NAME = re.compile(r"(?<!\d)((?:1[789]|20)\d\d)[-_.]?(0[1-9]|1[0-2])[-_.]?([0-3]\d)(?!\d)")


@dataclass
class Assembly:
    """A row for each document, whose index says where it came from."""

    frame: pd.DataFrame
    people: list[Table] = field(default_factory=list)  # to join once the speakers are known
    notes: list[Note] = field(default_factory=list)


def columns_of(sources: Sources) -> list[str]:
    """Every column that can be given a role."""
    frames = [table.frame for table in (*sources.tables, *sources.metadata)]
    frames += [_files(sources.documents).drop(columns="text")] if sources.documents else []
    found = dict.fromkeys(column for frame in frames for column in frame.columns)
    return [column for column in found if column not in CARRIED.values()]


def assemble(sources: Sources, choices: Choices) -> Assembly:
    """Decide what each table is: speeches, or metadata by file, by id or by speaker."""
    _check(sources, choices)
    files = _files(sources.documents)
    notes: list[Note] = []
    people, speeches, rest = [], [], []
    for table in (*sources.tables, *sources.metadata):
        named_so = table in sources.metadata
        frame = assign_roles(table.frame, choices.columns)
        if column := sources.documents and file_column(table, list(files.index)):
            files, several, found = join_files(files, table, column, choices.columns)
            notes += found
            if len(several) and "speaker" in several:
                people.append(replace(table, frame=several))
        elif named_so or "text" not in recognise(frame.columns):
            rest.append(replace(table, frame=frame))
        elif table.sheet and choices.sheets and not _among(table.sheet, choices.sheets):
            notes.append(Note("Left out, as you chose", (table.title,)))
        elif len(frame):
            speeches.append(replace(table, frame=frame))
        elif len(sources.tables) + len(sources.documents) == 1:
            raise InputError(f"{table.name} has a header and no rows. Add a row for each speech.")
    if not (speeches or sources.documents):
        if not (filled := [table for table in rest if not table.frame.empty]):
            name = sources.tables[0].name if sources.tables else sources.name
            raise InputError(f"{name} has no rows. Add a row for each speech.")
        unnamed = [table for table in filled if table.name in {t.name for t in sources.tables}]
        for table in unnamed:
            if column := only_long_column(table.frame, table.title):
                taken = "Taken for the text, being the only long column"
                notes.append(Note(taken, (f"{column} in {table.title}",)))
                speeches.append(replace(table, frame=assign_roles(table.frame, {"text": column})))
                rest.remove(table)
        if not speeches:
            raise NoTextColumn(filled[0].frame.columns, filled[0].title)

    several_sources = len(speeches) + bool(sources.documents) > 1
    frames = [_rows(table, choices, several_sources) for table in speeches]
    if sources.documents:
        own = {role: column for role, column in choices.columns.items() if role != "text"}
        frames.insert(0, with_roles(assign_roles(files, own)))
    frame = pd.concat(frames).fillna("") if several_sources else frames[0]
    for table in _stacked(rest):
        roles = recognise(table.frame.columns)
        if "id" in roles and table.frame[roles["id"]].isin(frame["id"][frame["id"] != ""]).any():
            frame, found = join_ids(frame, table)
            notes += found
        elif "speaker" in roles and len(table.frame.columns) > 1:
            people.append(table)
        else:
            unusable = "Left out, having no column of texts, files, ids or speakers"
            notes.append(Note(unusable, (table.title,)))
    return Assembly(frame, people, notes)


def _stacked(tables: list[Table]) -> list[Table]:
    """Tables with the same columns as one, such as ParlaMint's metadata for each sitting."""
    alike: dict[tuple[str, ...], list[Table]] = {}
    for table in tables:
        alike.setdefault(tuple(table.frame.columns), []).append(table)
    return [
        Table(
            f"{first.title} and {len(others):,} more",
            pd.concat(
                table.frame.rename(index=lambda row, table=table: f"{table.title}, row {row}")
                for table in (first, *others)
            ),
        )
        if others
        else first
        for first, *others in alike.values()
    ]


def _check(sources: Sources, choices: Choices) -> None:
    columns = columns_of(sources) if choices.columns else []
    for role, column in choices.columns.items():
        if (column or role == "text") and plain_name(column) not in columns:
            raise InputError(f"There is no column “{column}”. They are: {', '.join(columns)}.")
    sheets = tuple(table.sheet for table in sources.tables if table.sheet)
    for sheet in choices.sheets:
        if sheets and not _among(sheet, sheets):
            raise InputError(f"There is no sheet “{sheet}”. They are: {', '.join(sheets)}.")


def _among(sheet: str, sheets: tuple[str, ...]) -> bool:
    return plain_name(sheet) in map(plain_name, sheets)


def _files(documents: list[Document]) -> pd.DataFrame:
    """What a file's name and place say. Only the user can make a speaker or a date of them."""
    rows = []
    for document in documents:
        path = PurePosixPath(document.name)
        date = _DATE_IN_NAME.search(path.stem)
        rows.append(
            {
                "id": str(path.with_suffix("")),
                "text": document.text,
                "title": document.title or path.stem,
                "file": document.name,
                "folder": "/".join(path.parts[:-1]),
                "date in file name": "-".join(date.groups()) if date else "",
            }
            | document.cells
        )
    frame = pd.DataFrame(rows, [document.name for document in documents], dtype="str").fillna("")
    return frame[[column for column in frame if column == "text" or frame[column].any()]]


def _rows(table: Table, choices: Choices, among_others: bool) -> pd.DataFrame:
    frame = with_roles(table.frame)
    if not among_others:
        return frame
    # One file's dates prove nothing about the order of another's.
    dates = iso_dates(frame["date"].str.strip(), choices.dates)
    origin = {"sheet": table.sheet} if table.sheet else {"file": table.name}
    frame = frame.assign(
        date=dates.mask(dates == "", frame["date"]),
        **{column: value for column, value in origin.items() if column not in frame},
    )
    return frame.set_axis([f"{table.title}, {place(number)}" for number in frame.index])
