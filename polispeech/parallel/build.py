"""What two processes must have in common to give the same numbers."""

import functools
import hashlib
import sys
from importlib.metadata import version
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_ONLY_SHOWING = ("bundle", "charts", "report", "ui")
#: Those whose code or word lists reach the result of a piece of work.
_LIBRARIES = (
    *("imbalanced-learn", "librosa", "numba", "numpy", "pandas", "PyStemmer", "scikit-learn"),
    *("scipy", "soxr", "stop-words", "vaderSentiment"),
)


@functools.cache
def build() -> dict[str, str]:
    """Versions by name. Ours is a digest of the source, since commits share a version number."""
    source = hashlib.sha256()
    for name in sorted(path.relative_to(_PACKAGE).parts for path in _PACKAGE.rglob("*.py")):
        if name[0] not in _ONLY_SHOWING:
            source.update(_PACKAGE.joinpath(*name).read_bytes().replace(b"\r\n", b"\n"))
    return {
        "PoliSpeech": f"build {source.hexdigest()[:10]}",
        "Python": "{}.{}".format(*sys.version_info),
        **{library: version(library) for library in _LIBRARIES},
    }
