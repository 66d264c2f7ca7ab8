"""Save a dataclass as a folder of Parquet tables and a JSON manifest, and open it again."""

import dataclasses
import hashlib
import io
import json
import os
import shutil
import tempfile
import typing
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from polispeech.errors import InputError

FORMAT = 1
MANIFEST = "manifest.json"
Stored = TypeVar("Stored")


def save(path: Path, value: Any, manifest: dict[str, Any] | None = None) -> None:
    """Write a dataclass of DataFrames, arrays, JSON values and other such dataclasses.

    The folder appears whole or not at all. A DataFrame's index is not kept.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=path.parent) as scratch:
        draft = Path(scratch, "new")
        draft.mkdir()
        content = _pack(value, draft, "")
        whole = {"format": FORMAT, **(manifest or {}), "content": content}
        _write(draft / MANIFEST, json.dumps(whole, indent=1, default=_plain).encode())
        if path.exists():
            path.rename(Path(scratch, "old"))
        try:
            draft.rename(path)
        except OSError:
            if not (path / MANIFEST).exists():  # otherwise another process has just saved it
                raise


def load(path: Path, kind: type[Stored]) -> Stored:
    """Open what `save` wrote, checking each table against its digest."""
    content = read_manifest(path)["content"]
    try:
        return typing.cast(Stored, _unpack(content, kind, path))
    except (OSError, KeyError, TypeError) as error:
        raise damaged(path, "a part is missing") from error


def read_manifest(path: Path) -> dict[str, Any]:
    """A saved folder's description."""
    try:
        manifest = json.loads((path / MANIFEST).read_bytes())
        newer = manifest["format"] > FORMAT
        manifest["content"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise damaged(path, "its manifest cannot be read") from error
    if newer:
        raise InputError(f"{path} was saved by a newer PoliSpeech. Upgrade to open it.")
    return dict(manifest)


def digest(path: Path) -> str:
    """A digest of all that a saved folder holds."""
    return digest_of(read_manifest(path)["content"])


def digest_of(value: Any) -> str:
    """A digest of JSON values."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=_plain).encode()).hexdigest()


def children(parent: Path) -> list[Path]:
    """The saved folders in `parent`, leaving out any that are still being written."""
    return sorted(path for path in parent.glob("[!.]*") if path.is_dir())


def remove(path: Path) -> None:
    """Delete a saved folder, which disappears at once."""
    hidden = tempfile.mkdtemp(prefix=".", dir=path.parent)
    path.rename(Path(hidden, "old"))
    shutil.rmtree(hidden)


def damaged(path: Path, reason: str) -> InputError:
    """The error for a folder that cannot be trusted."""
    return InputError(f"{path} is damaged: {reason}. Run it again, or load it again.")


def _pack(value: Any, folder: Path, name: str) -> dict[str, Any]:
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value)]
        return {"fields": {n: _pack(getattr(value, n), folder, f"{name}{n}.") for n in names}}
    if isinstance(value, np.ndarray):
        table = _pack(pd.DataFrame({"value": value.ravel()}), folder, name)
        return {**table, "shape": value.shape, "dtype": value.dtype.str}
    if isinstance(value, pd.DataFrame):
        data = value.to_parquet(index=False, compression="zstd", compression_level=9)
        _write(folder / f"{name}parquet", data)
        return {"file": f"{name}parquet", "sha256": hashlib.sha256(data).hexdigest()}
    return {"value": value}


def _unpack(packed: dict[str, Any], kind: Any, folder: Path) -> Any:
    choices = (kind, *typing.get_args(kind))  # looks inside "X | None"
    if "fields" in packed:
        kind = next(choice for choice in choices if dataclasses.is_dataclass(choice))
        hints = typing.get_type_hints(kind)
        return kind(**{n: _unpack(p, hints[n], folder) for n, p in packed["fields"].items()})
    if "value" in packed:
        is_tuple = any(typing.get_origin(choice) is tuple for choice in choices)
        value = packed["value"]
        return _tuples(value) if is_tuple else value
    data = (folder / Path(packed["file"]).name).read_bytes()
    if hashlib.sha256(data).hexdigest() != packed["sha256"]:
        raise damaged(folder, f"{packed['file']} is not what was saved")
    table = pd.read_parquet(io.BytesIO(data))
    if "shape" in packed:
        return np.array(table["value"], dtype=packed["dtype"]).reshape(packed["shape"])
    return table


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"{type(value).__name__} cannot be stored")


def _write(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
