"""A user's file as a Corpus."""

from pathlib import Path

from polispeech.corpus.columns import USUAL_NAMES
from polispeech.corpus.model import Corpus
from polispeech.corpus.tables import parse_table, read_bytes
from polispeech.errors import InputError

_HEADER_NAMES = {
    name.replace(" ", space) for names in USUAL_NAMES.values() for name in names for space in " _"
}


def read_corpus(
    path: Path | str, language: str | None = None, date_order: str | None = None
) -> Corpus:
    """Read a CSV or Parquet file with one row for each document."""
    return parse_corpus(read_bytes(Path(path)), Path(path).name, language, date_order)


def parse_corpus(
    content: bytes, file_name: str, language: str | None = None, date_order: str | None = None
) -> Corpus:
    """Like `read_corpus`, for a file that is already in memory."""
    table = parse_table(content, file_name, _HEADER_NAMES)
    if table.empty and _HEADER_NAMES.intersection(table.columns):
        raise InputError(f"{file_name} has a header and no rows. Add a row for each speech.")
    return Corpus.from_frame(table, Path(file_name).stem, language, date_order)
