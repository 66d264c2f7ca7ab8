"""Saved folders in one zip file, read without trusting anything in it.

Nothing is extracted by the names that the zip gives. The reader asks for the parts that it
expects, and checks their sizes before it unpacks them.
"""

import io
import json
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from polispeech.errors import InputError
from polispeech.store import drafts, folder

FORMAT = 1
INDEX = "bundle.json"
LARGEST = 2 * 2**30  # bytes of the file
LARGEST_UNPACKED = 8 * 2**30  # bytes of its parts, and of its tables in memory
MOST_PARTS = 20_000
_LARGEST_JSON = 200 * 2**20
_TABLE = re.compile(r"(\w+\.)+parquet")
#: A fine-tuned network's files. Other formats of weights are pickles, which can run code.
_ATTACHED = re.compile(r"\w[\w-]*\.(json|txt|model|safetensors)")


class Writer:
    """Adds parts to a zip file."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive

    def add_json(self, name: str, value: Any) -> None:
        self._archive.writestr(name, json.dumps(value, indent=1), zipfile.ZIP_DEFLATED)

    def add_folder(self, name: str, path: Path) -> None:
        """Add a saved folder, after checking its tables."""
        manifest = folder.read_manifest(path)
        self.add_json(f"{name}/{folder.MANIFEST}", manifest)
        for entry in folder.tables_in(manifest["content"]):
            self._archive.writestr(f"{name}/{entry['file']}", folder.read_table(path, entry))

    def add_files(self, name: str, path: Path) -> None:
        """Add the files of a network."""
        for file in sorted(path.iterdir()):
            if _ATTACHED.fullmatch(file.name):
                self._archive.write(file, f"{name}/{file.name}")


class Reader:
    """Takes parts out of a zip file, within a budget of unpacked bytes."""

    def __init__(self, archive: zipfile.ZipFile, name: str, budget: int) -> None:
        self._archive, self._name, self._budget = archive, name, budget
        self._left = budget

    def json(self, name: str) -> Any:
        if self._archive.getinfo(name).file_size > _LARGEST_JSON:
            raise ValueError(f"{name} is too long")
        return json.loads(self._read(name))

    def copy_folder(self, name: str, target: Path) -> dict[str, Any]:
        """Write a saved folder at `target`, and return its manifest."""
        manifest = self.json(f"{name}/{folder.MANIFEST}")
        if manifest["format"] > folder.FORMAT:
            raise newer(self._name)
        target.mkdir(parents=True)
        for entry in folder.tables_in(manifest["content"]):
            if not _TABLE.fullmatch(entry["file"]):
                raise ValueError("a table's name is not one of ours")
            data = self._read(f"{name}/{entry['file']}")
            self._weigh(data, np.dtype(entry.get("dtype", "f8")).itemsize)
            drafts.write_file(target / entry["file"], data)
        drafts.write_file(target / folder.MANIFEST, json.dumps(manifest, indent=1).encode())
        return dict(manifest)

    def copy_files(self, name: str, target: Path) -> None:
        """Write the files of a network in `target`."""
        target.mkdir()
        for member in self._archive.infolist():
            place, _, file = member.filename.rpartition("/")
            if place == name and _ATTACHED.fullmatch(file):
                self._spend(member.file_size)
                with self._archive.open(member) as source, (target / file).open("wb") as copy:
                    shutil.copyfileobj(source, copy)

    def _read(self, name: str) -> bytes:
        size = self._archive.getinfo(name).file_size
        self._spend(size)
        with self._archive.open(name) as member:
            return member.read(size + 1)  # with no size, it would unpack past what is declared

    def _weigh(self, data: bytes, cell_bytes: int) -> None:
        """Count what a table will take in memory. One long text can stand for a million cells."""
        described = pq.read_metadata(io.BytesIO(data))
        groups = [described.row_group(at) for at in range(described.num_row_groups)]
        columns = [group.column(at) for group in groups for at in range(group.num_columns)]
        self._spend(sum(c.total_uncompressed_size + c.num_values * cell_bytes for c in columns))
        texts = {c.path_in_schema for c in columns if c.physical_type == "BYTE_ARRAY"}
        file = pq.ParquetFile(io.BytesIO(data), read_dictionary=list(texts))
        for column in file.read([name for name in file.schema_arrow.names if name in texts]):
            for chunk in column.chunks:
                if pa.types.is_dictionary(chunk.type):
                    lengths = pc.binary_length(chunk.dictionary).take(chunk.indices)
                    self._spend(pc.sum(lengths).as_py() or 0)

    def _spend(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            raise InputError(
                f"{self._name} unpacks to more than the limit of {self._budget // 2**20:,} MB. "
                "Nothing was imported. Ask for a file with fewer fits or documents."
            )


@contextmanager
def writing(file: IO[bytes]) -> Iterator[Writer]:
    """Write a zip file that `reading` accepts."""
    with zipfile.ZipFile(file, "w") as archive:
        yield Writer(archive)
        parts = len(archive.infolist())
    if file.tell() > LARGEST or parts > MOST_PARTS:
        raise InputError(
            f"That would make a file over {LARGEST // 2**30} GB or {MOST_PARTS:,} parts, which "
            "could not be imported. Delete the fits that you do not need, then try again."
        )


@contextmanager
def reading(file: IO[bytes], name: str, budget: int) -> Iterator[tuple[Reader, dict[str, Any]]]:
    """A reader and the index. Whatever is wrong with a part becomes an InputError."""
    if file.seek(0, io.SEEK_END) > LARGEST:
        raise InputError(f"{name} is over the limit of {LARGEST // 2**30} GB.")
    try:
        archive = zipfile.ZipFile(file)
        archive.getinfo(INDEX)
    except (zipfile.BadZipFile, KeyError, ValueError, NotImplementedError, OSError) as error:
        raise InputError(
            f"{name} is not a whole file that PoliSpeech exported. If it is cut short, ask for it "
            "again. If it holds speeches, load it as a corpus instead."
        ) from error
    try:
        with archive:
            if len(archive.infolist()) > MOST_PARTS:
                raise ValueError("it has too many parts")
            reader = Reader(archive, name, budget)
            index = reader.json(INDEX)
            if index["format"] > FORMAT:
                raise newer(name)
            yield reader, index
    except folder.NewerFormat as error:
        raise newer(name) from error
    except Exception as error:
        unsound = (ValueError, LookupError, TypeError, AttributeError, RuntimeError, EOFError)
        broken = isinstance(error, (*unsound, zipfile.BadZipFile, zlib.error, pa.ArrowException))
        unreadable = isinstance(error, OSError) and error.errno in (None, 22)  # not the disk's
        if isinstance(error, folder.Damaged) or (
            (broken or unreadable) and not isinstance(error, InputError)
        ):
            raise InputError(
                f"{name} is damaged, so nothing was imported. Ask for it to be exported again."
            ) from error
        raise


def newer(name: str) -> InputError:
    """The refusal of a file from a later release."""
    return folder.NewerFormat(
        f"{name} was exported by a newer PoliSpeech. Upgrade to import it. Nothing was imported."
    )
