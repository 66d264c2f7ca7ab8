"""PoliSpeech measures political speech."""

import os

from polispeech.paths import home

# numba's cache must be writable even where the package is not. numba reads this on import.
os.environ.setdefault("NUMBA_CACHE_DIR", str(home() / "compiled"))
