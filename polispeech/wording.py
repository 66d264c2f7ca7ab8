"""A finding's sentence, and the counts, lists and numbers that stand in one."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

_QUOTED_OR_MINUS = re.compile(r"(“[^“”]*”)|(?<![^\s(])-(?=\d)")


class Statement(NamedTuple):
    """A sentence that a newspaper could run, and the figures that go under it. False if empty."""

    sentence: str = ""
    figures: str = ""

    def __str__(self) -> str:
        return f"{self.sentence} {self.figures}".strip()

    def __bool__(self) -> bool:
        return bool(self.sentence)


def count_of(number: float, noun: str) -> str:
    """Such as "1 speech" or "1,043 speeches"."""
    ending = "" if number == 1 else "es" if noun.endswith(("ch", "ss")) else "s"
    return f"{int(number):,} {noun}{ending}"


def first_few(names: Iterable[str], most: int = 5, width: int | None = None) -> str:
    """Such as "a, b, c, …". Each name is cut to `width` characters."""
    listed = list(names)
    return ", ".join(
        [name[:width] for name in listed[:most]] + (["…"] if len(listed) > most else [])
    )


def with_and(names: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def year_span(dates: Iterable[str]) -> str:
    """Such as "2008 to 2024" or "2012", from ISO dates. It is empty if they all are."""
    years = sorted({date[:4] for date in dates if date})
    return " to ".join(dict.fromkeys(years[:1] + years[-1:]))


def printable(text: str) -> str:
    """Text for a terminal, without the control characters that one would act on."""
    return "".join(filter(str.isprintable, text))


def party_members(party: str) -> str:
    """A party as its people are called, such as "Democrats" for "D". Any other keeps its name."""
    return {"D": "Democrats", "R": "Republicans", "I": "Independents"}.get(party, party)


def heading_of(column: str) -> str:
    """A column's name as a menu or a table shows it: "Home state" for "home_state"."""
    words = " ".join(column.replace("_", " ").split()) or column
    return words[:1].upper() + words[1:]


def percent(share: float) -> str:
    """A share as a whole percentage. Near 0% and 100% it has a decimal, and never reaches them."""
    if 0 < share < 0.02 or 0.99 < share < 1:
        return f"{min(max(share, 0.001), 0.999):.1%}"
    return f"{share:.0%}"


def true_minus(text: str) -> str:
    """With a minus sign for the hyphen of each negative number, but not in “users' words”."""
    return _QUOTED_OR_MINUS.sub(lambda found: found[1] or "−", text)


def number(value: float, spec: str = "%") -> str:
    """A value in a format such as "+.1f", or with "%" as `percent` writes it."""
    return true_minus(percent(value) if spec == "%" else format(value, spec))


def interval(low: float, high: float, spec: str = "%") -> str:
    """An interval's ends, as "31% to 99.6%". Every interval that a reader sees is written so."""
    if spec == "%" and 0 < low < 0.0005:  # as "0.1%", it would rule out what the interval holds
        low = 0
    return "no interval" if math.isnan(low) else f"{number(low, spec)} to {number(high, spec)}"


def with_interval(value: float, low: float, high: float, spec: str = "%") -> str:
    """As "53% (31% to 99.6%)"."""
    return f"{number(value, spec)} ({interval(low, high, spec)})"


def clock(seconds: float) -> str:
    """A time in a recording, as "2:05" or "1:02:05"."""
    minutes, rest = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )
