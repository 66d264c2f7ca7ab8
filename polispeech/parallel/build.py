"""What two processes must have in common to give the same numbers."""

import functools
import hashlib
import sys
from importlib.metadata import version
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_LIBRARIES = ("numba", "numpy", "pandas", "PyStemmer", "scikit-learn", "scipy")


@functools.cache
def build() -> dict[str, str]:
    """Versions by name. Ours is a digest of the source, since commits share a version number."""
    source = hashlib.sha256()
    for name in sorted(path.relative_to(_PACKAGE).parts for path in _PACKAGE.rglob("*.py")):
        if name[0] != "bundle":  # a wheel's copy of the pages
            source.update(_PACKAGE.joinpath(*name).read_bytes().replace(b"\r\n", b"\n"))
    return {
        "PoliSpeech": f"build {source.hexdigest()[:10]}",
        "Python": "{}.{}".format(*sys.version_info),
        **{library: version(library) for library in _LIBRARIES},
    }
