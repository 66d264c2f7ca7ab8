"""Fetch one file, with progress, and say plainly why when that fails."""

from pathlib import Path
from urllib.parse import urlsplit

import pooch
import requests

from polispeech.errors import InputError
from polispeech.progress import Progress

PATIENCE = 30.0  # seconds without a byte


def fetch(url: str, target: Path, progress: Progress, expected_bytes: int = 0) -> Path:
    """Download `url` to `target`. The caller checks the content."""
    host = urlsplit(url).netloc
    bar = _Bar(progress, f"Downloading from {host}", expected_bytes)
    try:
        pooch.HTTPDownloader(bar, chunk_size=2**16, timeout=PATIENCE)(url, str(target), None)
    except requests.RequestException as error:
        target.unlink(missing_ok=True)
        if error.response is not None:
            cause = f"it answered with error {error.response.status_code}"
        elif "timed out" in str(error):
            cause = "it stopped answering"
        else:
            cause = "the connection failed"
        raise InputError(
            f"Could not download from {host}: {cause}. Check the network and try again."
        ) from error
    return target


class _Bar:
    """The progress bar that pooch expects."""

    def __init__(self, progress: Progress, message: str, expected: int) -> None:
        self.progress, self.message, self.expected = progress, message, expected
        self.total = self.done = 0

    def update(self, count: int) -> None:
        self.done += count
        self.progress(min(1.0, self.done / (self.total or self.expected or 2**30)), self.message)

    def reset(self) -> None:
        pass

    def close(self) -> None:
        pass
