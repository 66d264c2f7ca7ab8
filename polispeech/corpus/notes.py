"""What reading left out or changed, with every place where it did."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from polispeech.wording import count_of

_MOST_LISTED = 8


@dataclass(frozen=True)
class Note:
    """`str` gives the count and the first few places."""

    what: str
    places: tuple[str, ...] = ()

    @classmethod
    def on(cls, what: str, marked: pd.Series) -> list["Note"]:
        """A note on the rows that a mask picks, or none. The index names each row's place."""
        return cls.at(what, map(place, marked.index[marked]))

    @classmethod
    def at(cls, what: str, places: Iterable[str]) -> list["Note"]:
        """A note on some places, or none if there are none."""
        places = tuple(places)
        return [cls(what, places)] if places else []

    def __str__(self) -> str:
        count = len(self.places)
        first = [textwrap.shorten(one, 250, placeholder=" …") for one in self.places[:_MOST_LISTED]]
        more = ["…"] if count > len(first) else []
        if count > 1 and all(one.startswith("row ") and one[4:].isdigit() for one in first):
            return f"{self.what}: {count:,} rows ({', '.join([one[4:] for one in first] + more)})."
        listed = "; ".join([*first, *more]) + (f" ({count:,} in all)" if count > 3 else "")
        return f"{self.what}: {listed}." if count else f"{self.what}."


def word_count(where: str, words: int) -> str:
    """A place with its number of words: "a.txt (12 words)"."""
    return f"{where} ({count_of(words, 'word')})"


def place(label: object) -> str:
    """A frame's index label in words. A number is a row, as a spreadsheet shows it."""
    return label if isinstance(label, str) else f"row {label}"


def merge_notes(notes: Iterable[Note]) -> list[Note]:
    """One note for each kind, with the places of all."""
    places: dict[str, list[str]] = {}
    for note in notes:
        places.setdefault(note.what, []).extend(note.places)
    return [Note(what, tuple(found)) for what, found in places.items()]


def as_table(notes: Iterable[Note]) -> pd.DataFrame:
    """Every place of every note."""
    rows = [(where, note.what) for note in notes for where in note.places or [""]]
    return pd.DataFrame(rows, columns=["where", "note"], dtype="str")
