"""Recognise a table's columns, and bring their values to one form."""

import re
from collections.abc import Callable, Collection, Iterable

import pandas as pd

from polispeech.corpus.dates import iso_dates
from polispeech.corpus.frames import as_strings, plain_name
from polispeech.corpus.notes import Note
from polispeech.errors import InputError
from polispeech.text.spelling import one_spelling

#: For each role, the column names that fill it, the likeliest first.
USUAL_NAMES = {
    "text": ("text", "speech text", "full text", "speech", "content", "body", "transcript",
             "remarks", "statement", "utterance", "texts", "raw text", "rawtext"),
    "id": ("id", "doc id", "document id", "speech id"),
    "speaker": ("speaker", "speaker name", "candidate", "author", "president", "politician",
                "member", "member name", "name"),
    "party": ("party", "party name", "political party", "affiliation", "speaker party"),
    "date": ("date", "speech date", "datetime", "timestamp", "year"),
}  # fmt: skip
HEADER_NAMES = {
    name.replace(" ", space) for names in USUAL_NAMES.values() for name in names for space in " _"
}
LONGEST_TEXT = 10_000_000  # characters
_PARTIES = {
    "D": r"d|dems?|democrat(s|ic)?",
    "R": r"r|reps?|republicans?|gop",
    "I": r"i|ind|independents?",
}
_FEWEST_WORDS = 8  # in the cells of a column that is taken for the text, on average
KEPT_COPIES = "Kept, though the same speaker has the same text earlier"
NAMING_COLUMNS = ("speaker", "party", "campaign", "phase")


class NoTextColumn(InputError):
    """No column is known to hold the speeches, and the user must say which does."""

    def __init__(self, columns: Iterable[str], where: str = "") -> None:
        shown = ", ".join(column[:30] for column in list(columns)[:20])
        super().__init__(
            f"There is no text column{where and f' in {where}'}: the columns are {shown}. Name "
            "the one that holds the speeches “text”, or say which it is (--column text=NAME)."
        )


def recognise(columns: Iterable[str]) -> dict[str, str]:
    """For each role that a column's name fills, the likeliest such column."""
    found = {role: _named_for(role, list(columns)) for role in USUAL_NAMES}
    return {role: columns[0] for role, columns in found.items() if columns}


def text_column(columns: Collection[str], characters: Callable[[str], int]) -> str:
    """The column that holds the speeches. `characters` says how much a column holds."""
    if not (found := _named_for("text", columns)):
        raise NoTextColumn(columns)
    return "text" if found[0] == "text" else max(found, key=characters)  # "speech" may be an id


def only_long_column(frame: pd.DataFrame, name: str) -> str:
    """The one column of running words, if every other is far shorter; else ""."""
    words = frame.head(1000).apply(lambda cells: cells.str.count(r"\S+").mean()).sort_values()
    shortest = max(_FEWEST_WORDS, 3 * max(words.tolist()[:-1], default=0))
    column = str(words.index[-1]) if words.iloc[-1] >= shortest else ""
    if len(column.split()) >= _FEWEST_WORDS and not column.endswith(("?", ":")):  # as a form asks
        raise InputError(
            f"{name} seems to have no header, since its first row holds “{column[:40]}…”. Start it "
            "with a row of column names, in which that column is “text”."
        )
    return column


def standard_party(party: str) -> str:
    """ "D", "R" or "I" for their usual spellings; any other party as it was typed."""
    for letter, spellings in _PARTIES.items():
        if re.fullmatch(rf"({spellings})\.?( party)?", party.strip(), re.IGNORECASE):
            return letter
    return party.strip()


def standardize(frame: pd.DataFrame, date_order: str | None) -> tuple[pd.DataFrame, list[Note]]:
    """A Corpus's documents from any table, and notes on all that was left out or changed."""
    frame = with_roles(as_strings(frame))
    for column in frame.columns.drop("text"):
        frame[column] = frame[column].str.strip()
    if (frame["text"].str.len() > LONGEST_TEXT).any():
        raise InputError(f"A text is over {LONGEST_TEXT:,} characters. Put each speech in a row.")

    empty = (frame["text"] == "") | frame["text"].str.isspace()
    if empty.all():
        raise InputError("Every text is empty. Put each speech's words in the text column.")
    notes = Note.on("Left out, having no text", empty)
    frame = frame[~empty] if notes else frame

    frame["party"] = frame["party"].map({p: standard_party(p) for p in frame["party"].unique()})
    for column in frame.columns.intersection(NAMING_COLUMNS):
        frame[column] = one_spelling(frame[column])

    dates = iso_dates(frame["date"], date_order)
    if (unread := (dates == "") & (frame["date"] != "")).any():
        example = frame["date"][unread].iloc[0][:40]
        notes += Note.on(f"Kept with no date, because “{example}” is not one", unread)
        frame["date as typed"] = frame["date"]
    frame["date"] = dates

    numbers = pd.Series(range(1, len(frame) + 1), index=frame.index).astype("str")
    frame["id"] = frame["id"].mask(frame["id"] == "", numbers)
    notes += Note.on("A number was added to ids that repeat", frame["id"].duplicated())
    while (repeated := frame["id"].duplicated()).any():
        frame["id"] = frame["id"].mask(repeated, frame["id"] + "~" + numbers)
    notes += Note.on(KEPT_COPIES, frame.duplicated(["speaker", "text"]))
    return frame.reset_index(drop=True), notes


def with_roles(frame: pd.DataFrame) -> pd.DataFrame:
    """Put a column for each role first. Only the text's own column is renamed, not copied."""
    text = text_column(frame.columns, lambda column: frame[column].str.len().sum())
    found = recognise(frame.columns) | {"text": text}
    roles = {role: frame[found[role]] if role in found else "" for role in USUAL_NAMES}
    rest = [column for column in frame.columns if column not in (*roles, found["text"])]
    return frame.assign(**roles)[["id", "text", "speaker", "party", "date", *rest]]


def _named_for(role: str, columns: Iterable[str]) -> list[str]:
    by_name = {re.sub(r"[_.-]", " ", plain_name(column)): column for column in columns}
    return [by_name[name] for name in USUAL_NAMES[role] if name in by_name]
