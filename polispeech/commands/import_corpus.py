"""Add a colleague's exported corpus, labels and fits. Nothing of yours is replaced."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from polispeech.commands._unpacking import unpack
from polispeech.progress import Progress
from polispeech.store import Workspace


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="what export-corpus wrote")


def run(args: Namespace, workspace: Workspace, progress: Progress) -> None:
    with args.file.open("rb") as file:
        reference, lines = unpack(workspace, file, args.file.name)
    printable = ("".join(filter(str.isprintable, line)) for line in lines)
    print(*printable, f"Commands call the corpus {reference}.", sep="\n")
