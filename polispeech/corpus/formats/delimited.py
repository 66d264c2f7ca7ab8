"""CSV and TSV, and the decoding of any text file."""

import csv
import io
import itertools
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

import chardet
import pandas as pd

from polispeech.corpus.frames import HEADER_WITHIN, frame_of, known_names, plain_name
from polispeech.corpus.limits import Quota
from polispeech.errors import InputError

_SEPARATORS = ",;\t|"
_NEVER = ("hz", "utf-7", "iso8859-15")  # of no use today, and claimed for text in other encodings

csv.field_size_limit(2**31 - 1)


class Dialect(NamedTuple):
    separator: str
    header: int  # the row of column names, from 0


def encoding_of(content: bytes) -> str:
    """The encoding in which bytes were probably saved."""
    found = chardet.detect(
        content, max_bytes=len(content) + 1, prefer_superset=True, exclude_encodings=_NEVER
    )
    return found["encoding"] or "utf-8"


def decode(content: bytes, name: str, encoding: str | None = None) -> str:
    """Bytes as text, in the encoding that is given or else detected."""
    try:
        return content.decode(encoding or encoding_of(content)).lstrip("\ufeff")
    except UnicodeError as error:
        raise undecodable(name, encoding) from error


def undecodable(name: str, encoding: str | None) -> InputError:
    """The error for a file that is not in the encoding that was given or detected."""
    cause = f"in the encoding {encoding}" if encoding else "text, or mixes encodings"
    return InputError(f"{name} is not {cause}. Save it as UTF-8.")


def parse_text(text: str, name: str, expect: Collection[str], quota: Quota) -> pd.DataFrame:
    """A table whose cells are parted by commas, semicolons, tabs or bars."""
    if not text.strip():
        raise InputError(f"{name} is empty.")
    separator, header = sniff(text, expect)
    source, rows, count = strict_rows(_lines(text), separator, name), [], -header - 1
    while batch := list(itertools.islice(source, 10_000)):
        rows += batch
        count += sum(map(any, batch))
        quota.check("documents", count, name)
    return frame_of(rows[header], enumerate(rows[header + 1 :], header + 2), name)


def strict_rows(lines: Iterable[str], separator: str, name: str) -> Iterator[list[str]]:
    """Each row's cells. A stray quotation mark is refused, because it would swallow rows."""
    number = 1
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            if separator == "\t" and any(
                cell.count("\t") == cell.count("\n") * (len(row) - 1) > 0 for cell in row
            ):
                raise csv.Error  # closed by another stray mark, some whole rows later
            yield row
            number += 1
    except csv.Error as error:
        raise InputError(
            f"{name} has a quotation mark that is not closed or not doubled, near row {number}. "
            "Save it again from a spreadsheet, or export it with quoting."
        ) from error


def has_header(text: str, expect: Collection[str]) -> bool:
    """Whether a text file is a table: near its top is a row of names, two of them known."""
    separator, header = sniff(text[:20_000], expect)
    row = next(iter(_top_rows(text[:20_000], separator)[header:]), [])
    return known_names(row, set(expect)) > 1 and max(map(len, row)) < 40


def sniff(text: str, expect: Collection[str]) -> Dialect:
    """The separator and the header's row: most known names, then most even width, then first."""
    expect = set(map(plain_name, expect))
    ranks = {}
    for separator in _SEPARATORS:
        rows = _top_rows(text[:1_000_000], separator)
        widths = [len(row) for row in rows]
        for at, row in enumerate(rows):
            if filled := sum(bool(cell.strip()) for cell in row):
                evenness = widths.count(len(row)) if filled > 1 else 0
                ranks[Dialect(separator, at)] = (known_names(row, expect), evenness, -at)
    return max(ranks, key=ranks.__getitem__, default=Dialect(",", 0))


def _top_rows(text: str, separator: str) -> list[list[str]]:
    rows = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True)
    return list(itertools.islice(rows, HEADER_WITHIN))


def _lines(text: str) -> Iterator[str]:
    """StringIO would hold four bytes for each character."""
    return io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")
