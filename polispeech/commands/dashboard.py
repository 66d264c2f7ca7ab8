"""Open the dashboard (the default command)."""

import socket
from argparse import ArgumentParser, Namespace

from polispeech.errors import InputError
from polispeech.paths import BUNDLE
from polispeech.progress import Progress
from polispeech.store import Workspace


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: 8501, or the next that is free")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(args: Namespace, workspace: Workspace, progress: Progress) -> None:
    from streamlit.web import cli

    # Streamlit reads the rest from .streamlit/config.toml beside app.py, from any folder.
    argv = ["run", str(BUNDLE / "app.py"), f"--server.headless={args.no_browser}"]
    if args.port is not None:
        try:
            socket.create_server(("127.0.0.1", args.port)).close()
        except (OSError, OverflowError) as error:
            raise InputError(f"Port {args.port} cannot be used. Choose another.") from error
        argv.append(f"--server.port={args.port}")
    cli.main(argv, prog_name="streamlit", standalone_mode=False)
