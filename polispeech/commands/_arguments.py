"""Arguments that commands share: the corpus, and the flags that a Settings class implies."""

import re
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path
from typing import Any, TypeVar

from polispeech.commands._reading import add_reading_arguments, choices_from
from polispeech.corpus import Corpus
from polispeech.corpus.builtin import builtins
from polispeech.corpus.choices import Choices
from polispeech.corpus.formats import ACCEPTED
from polispeech.corpus.read import Import, import_path
from polispeech.errors import InputError
from polispeech.options import options_of
from polispeech.store import Workspace
from polispeech.store.corpora import open_corpus, save_corpus, source_of
from polispeech.store.fits import Source

Settings = TypeVar("Settings")


def add_corpus_arguments(parser: ArgumentParser, required: bool = True) -> None:
    """CORPUS, and the options for reading it."""
    parser.add_argument(
        "corpus",
        metavar="CORPUS",
        nargs=None if required else "?",
        help=f"a file ({ACCEPTED}), a folder or a zip of them, or a built-in or saved corpus",
    )
    add_reading_arguments(parser)


def corpus_from(
    args: Namespace, workspace: Workspace, argument: str = "corpus", keep: bool = True
) -> tuple[Corpus, Source]:
    """The corpus that an argument names. A file is kept, so that its sentences can be shown."""
    reference = getattr(args, argument)
    if imported := import_from(args, workspace, argument):
        corpus = imported.corpus
        reference = save_corpus(workspace, corpus) if keep else ""
    else:
        corpus = open_corpus(workspace, reference)
    for note in corpus.notes:
        print(note, file=sys.stderr)
    return corpus, source_of(corpus, reference)


def import_from(args: Namespace, workspace: Workspace, argument: str = "corpus") -> Import | None:
    """The files that an argument names, or None if it names a built-in or saved corpus."""
    reference = getattr(args, argument)
    general = Choices(language=args.language, dates=args.dates)
    # A second corpus, such as a reference, has columns and speakers of its own.
    choices, metadata = (
        (choices_from(args), args.metadata) if argument == "corpus" else (general, None)
    )
    if not re.fullmatch(r"[\w-]+", reference):
        workspace.require_host("name a file or folder on the server")
    path = Path(reference)
    if not workspace.visitor and (
        path.is_file() or (path.exists() and reference not in builtins())
    ):
        return import_path(path, choices, metadata)
    if metadata or choices != general:
        open_corpus(workspace, reference)  # a mistyped file name is the likelier cause
        raise InputError(
            f"{reference} has been read already, so options for reading files cannot change it. "
            "Name its file instead."
        )
    return None


def add_settings(parser: ArgumentParser, settings_type: type) -> None:
    """A flag for each option of a Settings class."""
    for option in options_of(settings_type):
        details: dict[str, Any] = {"dest": option.name, "help": option.help.replace("%", "%%")}
        if option.kind is bool:
            details["action"] = BooleanOptionalAction
        else:
            details |= {"type": option.kind, "choices": option.choices or None}
            if option.column:
                details["metavar"] = "COL"
            if option.nargs:
                details["nargs"] = option.nargs
            elif option.many:
                details["action"] = "append"
        parser.add_argument(option.flag, **details)


def settings_from(args: Namespace, settings_type: type[Settings]) -> Settings:
    """The Settings that the flags spell."""
    values = {}
    for option in options_of(settings_type):
        if (value := getattr(args, option.name)) is not None:
            option.check(value)
            values[option.name] = tuple(value) if option.many else value
    return settings_type(**values)


def settings_argv(settings: Any) -> list[str]:
    """The flags that spell `settings`."""
    argv = []
    for option in options_of(type(settings)):
        value = getattr(settings, option.name)
        if value == option.default or value is None:
            continue
        if option.kind is bool:
            argv.append(option.flag if value else f"--no-{option.flag[2:]}")
        elif option.nargs:
            argv += [option.flag, *map(str, value)]
        else:
            argv += [f"{option.flag}={one}" for one in (value if option.many else [value])]
    return argv
