"""JSON, JSON Lines and Parquet: a list of records, however it is wrapped."""

import io
import json
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import pandas as pd
import pyarrow as pa

from polispeech.corpus.columns import USUAL_NAMES, recognise
from polispeech.corpus.formats.parts import Table
from polispeech.corpus.frames import MOST_COLUMNS, as_strings, frame_of_arrow, plain_name
from polispeech.corpus.limits import Quota
from polispeech.errors import InputError

# Numbers stay as they were written.
_DECODER = json.JSONDecoder(
    parse_int=str,
    parse_float=lambda number: number.removesuffix(".0"),
    parse_constant=lambda _: None,
    strict=False,
)
_SPACE = re.compile(r"\s*")
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
parse_json = _DECODER.decode


def read(name: str, text: str, quota: Quota) -> Table:
    """One row for each record. A nested field is a column such as "speaker.name"."""
    values, at = [], len(text) - len(text.lstrip())
    try:
        while at < len(text):
            value, at = _DECODER.raw_decode(text, at)
            at += len(_SPACE.match(text, at)[0])  # type: ignore[index]
            values.append(value)
            quota.check("documents", len(values), name)
        records = _records(values[0]) if len(values) == 1 else values
        records = [one for record in records for one in _speeches_in(record)]
        quota.check("documents", len(records), name)
        return Table(name, frame_of_records(records))
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name} is not valid JSON at line {error.lineno}, column {error.colno}: "
            f"{error.msg.removesuffix(' at')}. Mend it there, or export it again."
        ) from error
    except RecursionError as error:
        raise InputError(f"{name} is nested too deeply. Export it as a list of records.") from error


def parse_parquet(content: bytes, name: str, quota: Quota) -> pd.DataFrame:
    """A Parquet file, in batches, because a small one can unpack to any size."""
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(io.BytesIO(content))
        quota.check("documents", file.metadata.num_rows, name)
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        quota.check("unpacked", sum(group.total_byte_size for group in groups), name)
        batches = []
        for batch in file.iter_batches(256):
            quota.spend("unpacked", batch.nbytes, name)
            batches.append(batch)
        table = pa.Table.from_batches(batches, file.schema_arrow)
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{name} is not a whole Parquet file. Export it again.") from error
    return frame_of_arrow(table)


def frame_of_records(records: Sequence[Any], first_number: int = 1) -> pd.DataFrame:
    """Records as a table of strings. A bare string is a text."""
    rows = [_flat(record if isinstance(record, dict) else {"text": record}) for record in records]
    if len({column for row in rows for column in row}) > MOST_COLUMNS:
        raise InputError(f"The records have over {MOST_COLUMNS:,} fields. Keep those needed.")
    return as_strings(pd.DataFrame(rows, index=range(first_number, first_number + len(rows))))


def _speeches_in(record: Any) -> list[Any]:
    """A record, or those that it holds: {"speaker": "Lind", "speeches": [{"text": …}, …]}."""
    parts = record.values() if isinstance(record, dict) else ()
    lists = [part for part in parts if isinstance(part, list) and part]
    holds = any(isinstance(part[0], dict) and "text" in recognise(part[0]) for part in lists)
    if not holds or isinstance(record.get(recognise(record).get("text", "")), str):
        return [record]
    return _records(record)


def _records(value: Any) -> list[Any]:
    if isinstance(value, list) and value and all(isinstance(row, list) for row in value):
        value = {"columns": value[0], "data": value[1:]}
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        rows = [row if isinstance(row, list) else [row] for row in value["data"]]
        return [dict(zip(map(str, value["columns"]), row, strict=False)) for row in rows]
    text = value.get(recognise(value).get("text", ""))
    parts = list(value.values())
    if all(isinstance(part, dict) for part in parts) and len(parts) > (text is None):
        if text is None:  # {"a": {"text": …}, "b": {"text": …}}
            return [{"id": key} | record for key, record in value.items()]
        if all(part.keys() == text.keys() for part in parts):  # column by column, as pandas writes
            return [{column: cells[row] for column, cells in value.items()} for row in text]
    if isinstance(text, list) and all(isinstance(p, list) and len(p) == len(text) for p in parts):
        if not any(isinstance(cell, dict) for cell in text):
            return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
        return text
    lists = {
        key: part
        for key, part in value.items()
        if isinstance(part, list) and part and all(isinstance(item, dict) for item in part)
        if not isinstance(text, str) or _are_turns(part[0])
    }
    if not lists:
        inner = [part for part in parts if isinstance(part, dict)]
        wrapped = text is None and len(inner) == 1 and "text" not in recognise(inner[0])
        return _records(inner[0]) if wrapped else [value]
    # {"speaker": "Lind", "speeches": […]}: what stands beside the list holds for all of it.
    shared = {
        key: part
        for key, part in value.items()
        if not isinstance(part, list | dict)
        if plain_name(key) not in (*USUAL_NAMES["text"], *USUAL_NAMES["id"], "name")
    }
    worded = {key: part for key, part in lists.items() if "text" in recognise(part[0])} or lists
    return [
        shared | ({"list": key} if len(worded) > 1 else {}) | record
        for key, part in worded.items()
        for record in part
    ]


def _are_turns(record: dict[str, Any]) -> bool:
    """Whether a list beside a whole text gives it again by speaker, or by time as Whisper does."""
    roles = recognise(record)
    return "text" in roles and ("speaker" in roles or {"start", "end"} <= record.keys())


def _flat(record: dict[str, Any], prefix: str = "") -> dict[str, str]:
    cells: dict[str, str] = {}
    for key, value in record.items():
        column = _column(prefix, key)
        if isinstance(value, dict):
            cells |= _flat(value, f"{column}.")
        elif isinstance(value, list) and all(isinstance(item, str) for item in value):
            cells[column] = _cell(("\n\n" if "text" in recognise([key]) else "; ").join(value))
        else:
            cells[column] = _cell(value)
    return cells


@lru_cache(MOST_COLUMNS)
def _column(prefix: str, key: str) -> str:
    return _cell(prefix + plain_name(key))


def _cell(value: Any) -> str:
    if not isinstance(value, str):
        value = "" if value is None else json.dumps(value, ensure_ascii=False)
    return value if value.isascii() else _HALF_A_CHARACTER.sub("\ufffd", value)
