"""Open a zip within the limits. Word and Excel files are zips too."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from polispeech.corpus.limits import Allowance
from polispeech.errors import InputError


@contextmanager
def naming_damage(name: str, kind: str) -> Iterator[None]:
    """Libraries fail on a damaged file in ways of their own, and all mean the same to the user."""
    try:
        yield
    except InputError:
        raise
    except (
        zipfile.BadZipFile, zlib.error, EOFError, OSError, SyntaxError, RuntimeError,
        LookupError, ValueError, TypeError, AttributeError,
    ) as error:  # fmt: skip
        raise InputError(f"{name} is not a whole {kind} file. Save it again.") from error


def open_zip(name: str, content: bytes, allowance: Allowance) -> zipfile.ZipFile:
    """Nothing is unpacked yet. `zipfile` never gives more than the sizes counted here."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    members = archive.infolist()
    allowance.spend("unpacked", sum(member.file_size for member in members), name)
    if any(member.flag_bits & 1 for member in members):
        raise InputError(f"{name} has a password. Unpack it, and load the files.")
    if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
        raise InputError(f"{name} is packed in an unusual way. Unpack it, and load the files.")
    return archive
