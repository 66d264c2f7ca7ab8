"""Parse a command's arguments, with mistakes as InputError."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import NoReturn

from polispeech.commands._analysis import Analysis
from polispeech.errors import InputError


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See “{self.prog} --help”.")


def arguments_for(analysis: Analysis, argv: Sequence[str]) -> Namespace:
    """What an analysis's command would make of `argv`."""
    parser = Parser(prog=f"polispeech {analysis.name}", allow_abbrev=False)
    analysis.add_arguments(parser)
    return parser.parse_args(argv)
