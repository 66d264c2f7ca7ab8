"""The entry point: a background job, or the command line, which may open the dashboard."""

import atexit
import gc
import io
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from polispeech.hosting.options import ServerOptions
    from polispeech.store import Workspace


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit status. Each branch imports only what it needs."""
    argv = list(sys.argv[1:] if argv is None else argv)
    _write_utf8()
    # Collecting garbage during imports and again at exit takes a seventh of a short command.
    gc.set_threshold(20_000, 5, 5)
    atexit.register(gc.freeze)
    if argv[:1] == ["--job"]:
        from polispeech.services.worker import work

        return work(Path(argv[1]))
    from polispeech.cli.main import run

    return run(argv, _open_dashboard)


def _write_utf8() -> None:
    """Files and pipes get UTF-8, not the code page of Windows. A terminal keeps its own."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _open_dashboard(options: "ServerOptions", workspace: "Workspace") -> None:
    from polispeech.ui.launch import launch

    launch(options, workspace)


if __name__ == "__main__":
    sys.exit(main())
