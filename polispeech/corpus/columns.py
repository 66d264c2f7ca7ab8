"""Recognise a table's columns, and bring their values to one form."""

import re
import unicodedata

import pandas as pd

from polispeech.corpus.dates import iso_dates
from polispeech.corpus.tables import as_strings
from polispeech.errors import InputError

#: For each role, the column names that fill it, the likeliest first.
USUAL_NAMES = {
    "text": ("text", "speech text", "full text", "speech", "content", "body", "transcript",
             "remarks", "statement", "utterance"),
    "id": ("id", "doc id", "document id", "speech id"),
    "speaker": ("speaker", "speaker name", "candidate", "author", "president", "politician",
                "member", "name"),
    "party": ("party", "party name", "political party", "affiliation"),
    "date": ("date", "speech date", "datetime", "timestamp", "year"),
}  # fmt: skip
MOST_DOCUMENTS = 2_000_000
LONGEST_TEXT = 10_000_000  # characters
_PARTIES = {
    "D": r"d|dems?|democrat(s|ic)?",
    "R": r"r|reps?|republicans?|gop",
    "I": r"i|ind|independents?",
}
_NAMING_COLUMNS = ("speaker", "party", "campaign", "phase")


def standard_party(party: str) -> str:
    """ "D", "R" or "I" for their usual spellings; any other party as it was typed."""
    for letter, spellings in _PARTIES.items():
        if re.fullmatch(rf"({spellings})\.?( party)?", party.strip(), re.IGNORECASE):
            return letter
    return party.strip()


def standardize(frame: pd.DataFrame, date_order: str | None) -> tuple[pd.DataFrame, list[str]]:
    """A Corpus's documents from any table, and notes on all that was left out or changed."""
    if len(frame) > MOST_DOCUMENTS:
        raise InputError(f"A corpus can hold {MOST_DOCUMENTS:,} documents. Split this one.")
    frame = _with_roles(as_strings(frame))
    for column in frame.columns.drop("text"):
        frame[column] = frame[column].str.strip()
    if (frame["text"].str.len() > LONGEST_TEXT).any():
        raise InputError(f"A text is over {LONGEST_TEXT:,} characters. Put each speech in a row.")

    notes = []
    empty = frame["text"].str.strip() == ""
    if empty.all():
        raise InputError("Every text is empty. Put each speech's words in the text column.")
    if empty.any():
        notes.append(f"Left out, having no text: {_rows(empty)}.")
        frame = frame[~empty]

    frame["party"] = frame["party"].map({p: standard_party(p) for p in frame["party"].unique()})
    for column in frame.columns.intersection(_NAMING_COLUMNS):
        frame[column] = _one_spelling(frame[column])

    dates = iso_dates(frame["date"], date_order)
    if (unread := (dates == "") & (frame["date"] != "")).any():
        example = frame["date"][unread].iloc[0][:40]
        notes.append(f"Kept with no date, because “{example}” is not one: {_rows(unread)}.")
        frame["date as typed"] = frame["date"]
    frame["date"] = dates

    numbers = pd.Series(range(1, len(frame) + 1), index=frame.index).astype("str")
    frame["id"] = frame["id"].mask(frame["id"] == "", numbers)
    if (repeated := frame["id"].duplicated()).any():
        notes.append(f"A number was added to ids that repeat: {_rows(repeated)}.")
    while (repeated := frame["id"].duplicated()).any():
        frame["id"] = frame["id"].mask(repeated, frame["id"] + "~" + numbers)
    if (copies := frame.duplicated(["speaker", "text"])).any():
        notes.append(f"Kept, though the same speaker has the same text earlier: {_rows(copies)}.")
    return frame.reset_index(drop=True), notes


def _with_roles(frame: pd.DataFrame) -> pd.DataFrame:
    """Put a column for each role first. Only the text's own column is renamed, not copied."""
    by_name = {re.sub(r"[_.-]", " ", column): column for column in frame.columns}
    roles = {}
    for role, names in USUAL_NAMES.items():
        found = [by_name[name] for name in names if name in by_name]
        if role == "text" and not found:
            shown = ", ".join(column[:30] for column in frame.columns[:20])
            raise InputError(
                f"There is no text column: the columns are {shown}. "
                "Name the one that holds the speeches “text”."
            )
        if role == "text" and found[0] != "text":  # "speech" may be only an id
            found.sort(key=lambda column: -frame[column].str.len().sum())
        roles[role] = frame[found[0]] if found else ""
        if role == "text":
            frame = frame.drop(columns=found[0])
    rest = [column for column in frame.columns if column not in roles]
    return frame.assign(**roles)[["id", "text", "speaker", "party", "date", *rest]]


def _one_spelling(values: pd.Series) -> pd.Series:
    """Values that differ only in case, spacing or a last full stop take their usual spelling."""

    def key(value: str) -> str:
        return " ".join(unicodedata.normalize("NFKC", value).casefold().split()).rstrip(".")

    spellings: dict[str, str] = {}
    chosen = {
        value: spellings.setdefault(key(value), " ".join(value.split()))
        for value in values.value_counts().index
    }
    return values.map(chosen)


def _rows(marked: pd.Series) -> str:
    numbers = [str(number) for number in marked.index[marked][:8]]
    count = int(marked.sum())
    listed = ", ".join(numbers) + (", …" if count > len(numbers) else "")
    return f"row {listed}" if count == 1 else f"{count:,} rows ({listed})"
