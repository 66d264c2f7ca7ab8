"""Tables as CSV that a spreadsheet opens as data, never as formulas."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

_FORMULA = re.compile(r"(?![+-]?[\d.,]*$)\s*[=+@-]|[\t\r]")


def csv_bytes(table: pd.DataFrame) -> bytes:
    """UTF-8 CSV. Text that a spreadsheet would run gets an apostrophe in front."""
    safe = table.copy()
    for column in safe.select_dtypes(exclude=["number", "bool", "datetime"]):
        safe[column] = safe[column].astype(object).map(_inert)
    return str(safe.rename(columns=_inert).to_csv(index=False, lineterminator="\n")).encode()


def write_tables(out: Path, tables: Mapping[str, pd.DataFrame]) -> None:
    """Write each table as `out`/NAME.csv."""
    out.mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        (out / f"{name}.csv").write_bytes(csv_bytes(table))


def _inert(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
