"""A transcript and its turns."""

from collections import Counter
from dataclasses import dataclass


@dataclass(frozen=True)
class Turn:
    """What one person says before the next label. The label stands before `start`."""

    speaker: str
    label_start: int
    start: int
    end: int
    words: int


@dataclass(frozen=True)
class Transcript:
    """A text's turns. With none, the text is one speech."""

    turns: tuple[Turn, ...] = ()
    moderators: frozenset[str] = frozenset()
    doubtful: tuple[str, ...] = ()  # labels that were read as headings, and might be people

    @property
    def words(self) -> dict[str, int]:
        """How much each person says, the most first."""
        said: Counter[str] = Counter()
        for turn in self.turns:
            said[turn.speaker] += turn.words
        return dict(said.most_common())
