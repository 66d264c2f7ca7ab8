"""The Supreme Court: ` 7      JUSTICE OKAFOR: But where`"""

import itertools
import re

from polispeech.corpus.transcripts.labels import CAPITALS, is_flat
from polispeech.corpus.transcripts.layouts.model import (
    Layout,
    has,
    in_capitals,
    labels_like,
    onwards_from,
)
from polispeech.text.spans import Span

_RUNNING_HEAD = re.compile(
    r"(?:(?:Official\s*[-–—]\s*Subject to Final Review|^[ \t]*Official[ \t\r]*$"
    r"|(?i:[a-z]+ Reporting (?:Company|Corporation)(?:, Inc\.)?))"
    r"(?:\s+\d{1,3}(?=\s+1\s))?|^ {20,}\d{1,3}[ \t\r]*$)",
    re.MULTILINE,
)
_LINE_NUMBER = re.compile(r"^[ \t\f]*(\d{1,2})(?!\S)", re.MULTILINE)
_NUMBER = re.compile(r"(?<!\S)(\d{1,2})(?!\S)")
_LONGEST_NUMBERED = 200  # characters to a number, on average


def _court_furniture(text: str) -> list[Span]:
    """Running heads, and the numbers that count the lines of each page from 1."""
    heads = [match.span() for match in _RUNNING_HEAD.finditer(text)]
    numbers = [match.span(1) for match in _LINE_NUMBER.finditer(text)]
    if is_flat(text):
        pages = [0, *(end for _, end in heads), len(text)]
        numbers = []
        for start, end in itertools.pairwise(pages):
            expected = 1
            for match in _NUMBER.finditer(text, start, end):
                if int(match[1]) == expected:
                    numbers.append(match.span(1))
                    expected = expected % 25 + 1
    return heads + (numbers if len(numbers) > max(3, len(text) / _LONGEST_NUMBERED) else [])


COURT = Layout(
    "Supreme Court",
    has(r"JUSTICE (?<![A-EG-Z] JUSTICE )[A-Z][\w'’]+:", r"Subject to Final Review", mark=":"),
    labels_like(
        rf"(?<!\S)(?P<marked>(?:CHIEF JUSTICE|(?<![A-Z] )JUSTICE|M(?:RS?|S)\.|GENERAL)"
        rf"(?: +{CAPITALS}){{1,2}}|QUESTION):"
    ),
    accepts=lambda label: in_capitals(label) and (label.is_titled or label.is_role),
    masthead=re.compile(
        r"(?s)(?=.*?(?:SUPREME COURT|Subject to Final))"
        r"(?:.*?[a-z]day, +(?P<date>\w+ +\d+, +\d{4}))?.*"
    ),
    asides=onwards_from(r"\(Whereupon,|(?:ORAL|REBUTTAL) +ARGUMENT +(?:OF|BY)\b"),
    furniture=_court_furniture,
    has_hosts=False,
)
