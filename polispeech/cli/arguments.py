"""Flags from declared options, and the subcommand that a declared command implies."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from polispeech.analyses.declaration import Action, Analysis, Command, Outcome, Request
from polispeech.cli.reading import add_corpus_arguments, data_from
from polispeech.options import build, options_of
from polispeech.progress import Progress
from polispeech.services.run import execute
from polispeech.store import Workspace
from polispeech.store.data import Data
from polispeech.store.drafts import write_file
from polispeech.store.export import write_tables


class Subcommand(NamedTuple):
    name: str
    about: str  # its help; the first line stands alone
    add_arguments: Callable[[ArgumentParser], None]
    run: Callable[[Namespace, Workspace, Progress], None]
    computes: bool = False  # it takes --scheduler


def subcommand_for(command: Command) -> Subcommand:
    """The subcommand of an analysis or an action."""
    computes = command.computes if isinstance(command, Action) else True
    add = partial(_add_arguments, command, computes)
    return Subcommand(command.name, command.about, add, partial(_run, command), computes)


def add_options(parser: ArgumentParser, options_type: type) -> None:
    """An argument for each option of a dataclass. `options.build` reads them back."""
    for option in options_of(options_type):
        details: dict[str, Any] = {"help": option.help.replace("%", "%%")}
        if option.kind is bool:
            details["action"] = BooleanOptionalAction
        else:
            metavar = "COL" if option.column else option.metavar
            details |= {"type": option.kind, "choices": option.choices or None}
            details |= {"metavar": metavar, "nargs": option.nargs}
            if option.many and not (option.positional or isinstance(option.nargs, int)):
                details["action"] = "extend" if option.nargs else "append"
        if option.positional:
            parser.add_argument(option.name, **details)
        else:
            parser.add_argument(option.flag, dest=option.name, **details)


def show(outcome: Outcome, out: Path | None) -> None:
    """Write an outcome's tables, if they are wanted, and print its summary."""
    if out:
        write_tables(out, outcome.tables())
        for name, text in outcome.files().items():
            write_file(out / name, text.encode())
    print(outcome.summary)


def _add_arguments(command: Command, computes: bool, parser: ArgumentParser) -> None:
    if data := command.data:
        if command.takes_corpus:
            add_corpus_arguments(parser, data.required)
        else:
            parser.add_argument("data", metavar=data.metavar, help=data.help)
    if isinstance(command, Analysis):
        parser.add_argument("--again", action="store_true", help="refit even if this fit is saved")
    add_options(parser, command.inputs_type)
    add_options(parser, command.settings_type)
    if computes:
        parser.add_argument("--out", type=Path, metavar="DIR", help="write the tables here as CSV")


def _run(command: Command, args: Namespace, workspace: Workspace, progress: Progress) -> None:
    given = vars(args)
    request = Request(
        command,
        data_from(args) if "corpus" in given else Data(given.get("data", "")),
        build(command.settings_type, given),
        build(command.inputs_type, given),
        given.get("again", False),
    )
    if out := given.get("out"):
        out.mkdir(parents=True, exist_ok=True)  # fail now, not after a long fit
    outcome = execute(request, workspace, progress)
    progress(1.0, "Done")
    show(outcome, out)
