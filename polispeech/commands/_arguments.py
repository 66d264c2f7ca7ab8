"""Arguments that commands share: the corpus, and the flags that a Settings class implies."""

import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path
from typing import Any, TypeVar

from polispeech.corpus import Corpus, read_corpus
from polispeech.corpus.builtin import builtins
from polispeech.corpus.dates import DATE_ORDERS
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
        help="a CSV or Parquet file, or the name of a built-in or saved corpus",
    )
    parser.add_argument("--language", help="the file's language (default: identified from it)")
    parser.add_argument("--dates", choices=DATE_ORDERS, help="how to read a date like 03/04/2020")


def corpus_from(
    args: Namespace, workspace: Workspace, argument: str = "corpus", keep: bool = True
) -> tuple[Corpus, Source]:
    """The corpus that an argument names. A file is kept, so that its sentences can be shown."""
    reference = getattr(args, argument)
    path = Path(reference)
    if path.is_file() or (path.exists() and reference not in builtins()):
        corpus = read_corpus(path, args.language, args.dates)
        reference = save_corpus(workspace, corpus) if keep else ""
    else:
        corpus = open_corpus(workspace, reference)
    for note in corpus.notes:
        print(note, file=sys.stderr)
    return corpus, source_of(corpus, reference)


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
