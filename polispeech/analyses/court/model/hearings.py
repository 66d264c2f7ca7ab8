"""Oral arguments as one table, and the names of a case's sides."""

import functools
import hashlib
import re
from dataclasses import dataclass, field, replace

import pandas as pd

PETITIONER, RESPONDENT = "petitioner", "respondent"
LIBERAL, CONSERVATIVE = "liberal", "conservative"
OPPOSITE = {
    LIBERAL: CONSERVATIVE,
    CONSERVATIVE: LIBERAL,
    PETITIONER: RESPONDENT,
    RESPONDENT: PETITIONER,
    "": "",
}
#: What a transcriber adds, and nobody said.
NOTE = re.compile(r"\[[^\]]{0,60}\]|\((?:laugh|inaudib|pause|short break|recess)[^)]{0,60}\)", re.I)
COLUMNS = [
    *("term", "docket", "justice", "start", "end", "target", "issue", "text"),
    *("id", "case", "name", "argument", "section", "turn", "advocate", "side", "vote"),
]


@dataclass(frozen=True)
class Hearings:
    """`utterances` has COLUMNS, in the order spoken: one row for each of Oyez's text blocks.

    `side` is the petitioner or the respondent, `target` that side's direction and `vote` the
    direction of the justice's vote. Each is "" where the record does not say. Once its turns are
    scored, it also has `housekeeping`.
    """

    utterances: pd.DataFrame
    media: dict[str, tuple[str, ...]]  # for each argument, the addresses of its recordings
    notes: tuple[str, ...] = ()
    turns: pd.DataFrame = field(default_factory=pd.DataFrame)  # see readers.exchanges
    arguments: pd.DataFrame = field(default_factory=pd.DataFrame)  # see readers.cases.CodedCases
    votes: pd.DataFrame = field(default_factory=pd.DataFrame)

    @functools.cached_property
    def digest(self) -> str:
        tables = (self.utterances, self.turns, self.arguments)
        text = "".join(table.to_csv(index=False) for table in tables if len(table))
        return hashlib.sha256(text.encode()).hexdigest()

    def with_housekeeping(self, scored: pd.DataFrame) -> "Hearings":
        """Each utterance takes the `housekeeping` of its turn among the `scored` turns."""
        marks = scored[["argument", "turn", "housekeeping"]]
        return replace(self, utterances=self.utterances.merge(marks, how="left"))


def as_counted(utterances: pd.DataFrame) -> pd.DataFrame:
    """Utterances as every measure takes them: housekeeping has no `target`."""
    if "housekeeping" not in utterances:  # the fictional court has none
        return utterances
    return utterances.assign(target=utterances["target"].mask(utterances["housekeeping"], ""))


def direction_of(side: pd.Series, petitioner: pd.Series) -> pd.Series:
    """Each side's direction, given the petitioner's. It is "" if either is."""
    return petitioner.where(side == PETITIONER, petitioner.map(OPPOSITE)).mask(side == "", "")
