"""Tables of strings, with plain column names and every cell as the text that was typed."""

import re
from collections.abc import Collection, Iterable

import pandas as pd
import pyarrow as pa

from polispeech.errors import InputError

MOST_COLUMNS = 2_000
HEADER_WITHIN = 30  # rows
_LONGEST_NAME = 200  # characters of a column's name


def plain_name(column: object) -> str:
    """A column's name without differences of case and spacing."""
    return " ".join(re.sub("[\xad\u200b\ufeff]", "", str(column)).lower().split())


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


def frame_of_arrow(table: pa.Table) -> pd.DataFrame:
    """An Arrow table as strings, with its rows numbered from 1."""
    frame = table.to_pandas(integer_object_nulls=True)
    frame = frame.reset_index(drop=frame.index.names == [None])
    for field in table.schema:
        if pa.types.is_list(field.type) and field.name in frame:  # paragraphs, or tags
            cells = table[field.name].to_pylist()
            frame[field.name] = ["\n\n".join(map(str, cell or ())) for cell in cells]
    return as_strings(frame.set_axis(range(1, len(frame) + 1)))


def frame_from_rows(rows: dict[int, list[str]], expect: Collection[str], name: str) -> pd.DataFrame:
    """A table from a grid's rows, by their numbers. The header is found among the first."""
    numbers, cells = list(rows), list(rows.values())
    top = [[cell for cell in row if cell.strip()] for row in cells[:HEADER_WITHIN]]
    known = set(map(plain_name, expect))
    ranks = [(known_names(row, known), len(row) > 1, -at) for at, row in enumerate(top)]
    header = ranks.index(max(ranks))
    names = cells[header] + [""] * (max(map(len, cells)) - len(cells[header]))
    below = zip(numbers[header + 1 :], cells[header + 1 :], strict=True)
    return frame_of(names, ((n, row + [""] * (len(names) - len(row))) for n, row in below), name)


def known_names(row: list[str], expect: set[str]) -> int:
    """How many names a row holds. Beside a speech, "President" or "Remarks" is a value."""
    if max(map(len, row), default=0) >= _LONGEST_NAME:
        return 0
    return len(expect.intersection(map(plain_name, row)))


def frame_of(names: list[str], rows: Iterable[tuple[int, list[str]]], name: str) -> pd.DataFrame:
    """A table from a header and numbered rows. Empty rows and unused columns are dropped."""
    if len(names) > MOST_COLUMNS and any(names[MOST_COLUMNS:]):
        raise InputError(f"{name} has over {MOST_COLUMNS:,} columns. Remove those not needed.")
    names = names[:MOST_COLUMNS]
    numbers, kept, width = [], [], len(names)
    for number, row in rows:
        if any(map(str.strip, row[width:])):
            raise InputError(
                f"Row {number} of {name} has {len(row)} cells, but the header has {width}. "
                "Put quotation marks around text that holds the separator."
            )
        if any(map(str.strip, row)) and row not in (names, ["```"]):
            numbers.append(number)
            kept.append(row if len(row) == width else row[:width] + [""] * (width - len(row)))
    frame = pd.DataFrame(kept, index=numbers, columns=range(width), dtype="str")
    used = [at for at, cell in enumerate(names) if cell.strip() or frame[at].str.strip().any()]
    return as_strings(
        frame[used].set_axis([names[at].strip() or f"column {at + 1}" for at in used], axis=1)
    )
