"""What describes a layout.

Patterns of labels hold the name in a group: `marked` if it is surely a speaker's, `chair` if theirs
is only to keep order, or any other if it may still be a heading. `party` and `state` are optional.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from polispeech.corpus.transcripts.labels import AFTER_SENTENCE, Label
from polispeech.text.spans import Span


@dataclass(frozen=True)
class Layout:
    """One source's way of setting a transcript."""

    name: str
    sign: Callable[[str], bool]  # a quick test of the whole text
    labels: Callable[[str], Iterable[Label]]
    accepts: Callable[[Label], bool] = lambda _: False  # the generic labels that it uses too
    masthead: re.Pattern[str] | None = None  # what stands above the speech; may hold a `date`
    asides: Callable[[str], Iterable[Span]] = lambda _: ()  # each ends at the next label at last
    furniture: Callable[[str], Iterable[Span]] = lambda _: ()
    has_hosts: bool = True  # whether one who mostly asks questions is a moderator


def has(*sources: str, times: int = 1, mark: str = "") -> Callable[[str], bool]:
    """A test for any of some patterns, in a text that holds a `mark`.

    Every document is tested. Open each pattern with a plain character, which `re` finds fast.
    """
    patterns = [re.compile(source) for source in sources]

    def test(text: str) -> bool:
        for pattern in patterns if mark in text else ():
            if pattern.search(text) and (times == 1 or len(pattern.findall(text)) >= times):
                return True
        return False

    return test


def labels_like(source: str) -> Callable[[str], Iterator[Label]]:
    pattern = re.compile(source, re.MULTILINE)
    return lambda text: map(Label.of, pattern.finditer(text))


def spans_like(source: str) -> Callable[[str], list[Span]]:
    pattern = re.compile(source, re.MULTILINE)
    return lambda text: [match.span() for match in pattern.finditer(text)]


OPENS = rf"(?:^[ \t]*|{AFTER_SENTENCE} *)"  # a line or, where line breaks are lost, a sentence


def in_capitals(label: Label) -> bool:
    return label.capitals and label.style in ("colon", "inline")


def onwards_from(source: str) -> Callable[[str], list[Span]]:
    """Asides that run from each match to the next label."""
    starts = spans_like(source)
    return lambda text: [(start, len(text)) for start, _ in starts(text)]
