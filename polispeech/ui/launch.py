"""Start Streamlit on the dashboard: for one person, or behind the gate for a class."""

import os

from streamlit import App
from streamlit.web import cli

from polispeech.errors import InputError
from polispeech.hosting.options import ServerOptions
from polispeech.hosting.server import free_port, serve
from polispeech.paths import BUNDLE
from polispeech.services import cleanup, jobs
from polispeech.store import Workspace


def launch(options: ServerOptions, workspace: Workspace) -> None:
    """Run until stopped."""
    if options.serve:
        os.environ[jobs.NO_DOWNLOADS] = "1"
        serve(App, options, workspace, every_minute=lambda: cleanup.expire(workspace))
        return
    if options.address or options.allow_host or options.keep_hours is not None:
        raise InputError("--address, --allow-host and --keep-hours go with --serve.")
    # Streamlit reads the rest from .streamlit/config.toml beside app.py, from any folder.
    argv = ["run", str(BUNDLE / "app.py"), f"--server.headless={not options.browser}"]
    if options.port is not None:
        argv.append(f"--server.port={free_port('127.0.0.1', options.port)}")
    cli.main(argv, prog_name="streamlit", standalone_mode=False)
