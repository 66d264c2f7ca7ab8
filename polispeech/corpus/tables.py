"""Read a table as people really save it, with every cell as the text that was typed."""

import csv
import io
import itertools
import re
from collections.abc import Collection, Iterator
from pathlib import Path

import chardet
import pandas as pd
import pyarrow as pa

from polispeech.errors import InputError

LARGEST_FILE = 2 * 2**30
_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 30  # rows
_OTHER_FORMATS = {
    b"PK\x03\x04": "an Excel, Word or zip file",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"%PDF": "a PDF",
}

csv.field_size_limit(2**31 - 1)


def read_table(path: Path | str, expect: Collection[str] = ()) -> pd.DataFrame:
    """Read a CSV, TSV or Parquet file. See `parse_table`."""
    return parse_table(read_bytes(Path(path)), Path(path).name, expect)


def read_bytes(path: Path) -> bytes:
    """A file's content, or an InputError that says why it cannot be had."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file in it.")
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise InputError(f"{path.name} is over the limit of 2 GiB. Split it into parts.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def decode(content: bytes, name: str) -> str:
    """Bytes as text, in whichever encoding they were saved."""
    encoding = chardet.detect(content, max_bytes=len(content) + 1, prefer_superset=True)["encoding"]
    try:
        return content.decode(encoding or "utf-8").lstrip("\ufeff")
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is not text, or mixes encodings. Save it as UTF-8.") from error


def parse_table(content: bytes, name: str, expect: Collection[str] = ()) -> pd.DataFrame:
    """A table of strings, with lower-case column names and "" for empty cells.

    The header is the row that holds most of the names in `expect`, so a title above it does no
    harm. Empty rows are dropped. The index is each row's number as a spreadsheet shows it.
    """
    if content.startswith(b"PAR1") or name.lower().endswith(".parquet"):
        try:
            frame = pd.read_parquet(io.BytesIO(content), dtype_backend="numpy_nullable")
        except (pa.ArrowException, OSError) as error:
            raise InputError(f"{name} is not a whole Parquet file. Export it again.") from error
        frame = frame.reset_index(drop=frame.index.names == [None])
        return as_strings(frame.set_axis(range(1, len(frame) + 1)))
    for signature, kind in _OTHER_FORMATS.items():
        if content.startswith(signature):
            raise InputError(f"{name} is {kind}. Save it as CSV, with one row for each entry.")
    text = decode(content, name)
    if not text.strip():
        raise InputError(f"{name} is empty.")
    separator, header = _layout(text, {plain_name(column) for column in expect})
    try:
        rows = list(_rows(text, separator, strict=True))
    except csv.Error as error:
        if separator != "\t":
            raise InputError(
                f"{name} has a quotation mark that is not closed or not doubled, near row "
                f"{_rows_before_error(text, separator) + 1}. Save it again from a spreadsheet."
            ) from error
        rows = list(_rows(text, separator, quoting=csv.QUOTE_NONE))  # plain TSV has no quoting
    return _frame(rows, header, name)


def plain_name(column: object) -> str:
    """A column's name without differences of case and spacing."""
    return " ".join(str(column).lower().split())


def as_strings(frame: pd.DataFrame) -> pd.DataFrame:
    """`frame` with plain column names and every cell a string."""
    names = [plain_name(column) for column in frame.columns]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"Two columns are named “{repeated[0]}”. Rename or remove one.")
    columns = {}
    for name, (_, values) in zip(names, frame.items(), strict=True):
        if pd.api.types.is_float_dtype(values):
            values = values.convert_dtypes()  # 2008.0 is 2008
        columns[name] = values.astype("str").fillna("")
    return pd.DataFrame(columns, index=frame.index)


def _rows(
    text: str, separator: str, strict: bool = False, quoting: int = csv.QUOTE_MINIMAL
) -> Iterator[list[str]]:
    lines = (line[0] for line in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))
    return csv.reader(
        lines,
        delimiter=separator,
        skipinitialspace=True,
        strict=strict,
        quoting=quoting,  # type: ignore[arg-type]
    )


def _rows_before_error(text: str, separator: str) -> int:
    count = 0
    try:
        for _ in _rows(text, separator, strict=True):
            count += 1
    except csv.Error:
        pass
    return count


def _layout(text: str, expect: set[str]) -> tuple[str, int]:
    """The separator and the header's row: most known names, then most even width, then first."""
    candidates = []
    for separator in _SEPARATORS:
        rows = list(itertools.islice(_rows(text[:1_000_000], separator), _HEADER_WITHIN))
        widths = [len(row) for row in rows]
        for index, row in enumerate(rows):
            cells = [plain_name(cell) for cell in row if cell.strip()]
            if cells:
                even = widths.count(len(row)) if len(cells) > 1 else 0
                rank = (len(expect.intersection(cells)), even, -index)
                candidates.append((rank, separator, index))
    return max(candidates, key=lambda found: found[0], default=((), ",", 0))[1:]


def _frame(rows: list[list[str]], header: int, name: str) -> pd.DataFrame:
    names = rows[header]
    numbers, kept = [], []
    for number, row in enumerate(rows[header + 1 :], start=header + 2):
        if any(cell.strip() for cell in row[len(names) :]):
            raise InputError(
                f"Row {number} of {name} has {len(row)} cells, but the header has {len(names)}. "
                "Put quotation marks around text that holds the separator."
            )
        if any(cell.strip() for cell in row) and row not in (names, ["```"]):
            numbers.append(number)
            kept.append(row[: len(names)] + [""] * (len(names) - len(row)))
    frame = pd.DataFrame(kept, index=numbers, columns=range(len(names)), dtype="str")
    used = [at for at, cell in enumerate(names) if cell.strip() or frame[at].str.strip().any()]
    return as_strings(
        frame[used].set_axis([names[at].strip() or f"column {at + 1}" for at in used], axis=1)
    )
