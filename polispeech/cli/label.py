"""Label paragraphs for a concept of your own, or import, export or undo its labels.

With a corpus, shows the most informative paragraph and waits for one key. Each label is saved at
once. Then run "polispeech search".
"""

import sys
import textwrap
from argparse import ArgumentParser, Namespace
from pathlib import Path

import click

from polispeech.analyses.anti_elite.examples import shipped_examples
from polispeech.analyses.concept.model.suggest import Pool
from polispeech.analyses.concept.storage import NO, SKIPPED, YES, Concept
from polispeech.cli.arguments import Subcommand
from polispeech.cli.reading import add_corpus_arguments, corpus_from
from polispeech.corpus.tables import read_bytes
from polispeech.progress import Progress
from polispeech.store import Workspace
from polispeech.store.export import csv_bytes
from polispeech.wording import printable

_KEYS = {"y": YES, "1": YES, "n": NO, "0": NO, "s": SKIPPED}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("concept", metavar="CONCEPT", help="a name, such as nostalgia")
    add_corpus_arguments(parser, required=False)
    parser.add_argument("--words", default="", help="words that such paragraphs might use")
    parser.add_argument(
        "--import",
        dest="file",
        type=Path,
        metavar="FILE",
        help="add the labels in a table with the columns text, label and speech",
    )
    parser.add_argument(
        "--shipped-labels",
        action="store_true",
        help="add our anti-elite labels, whose text is read from POLISPEECH_DATA",
    )
    parser.add_argument("--export", type=Path, metavar="FILE", help="write the labels as CSV")
    parser.add_argument("--undo", action="store_true", help="take back the last label or import")


def run(args: Namespace, workspace: Workspace, progress: Progress) -> None:
    concept = Concept.named(workspace, args.concept)
    if args.undo:
        print(f"Labels taken back: {len(concept.labels.undo()):,}.")
    if args.shipped_labels:
        print(concept.import_examples(shipped_examples(workspace)))
    if args.file:
        print(concept.import_file(read_bytes(args.file), args.file.name))
    if args.corpus:
        pool = Pool.of(corpus_from(args, workspace, progress).corpus, args.seed)
        _ask(concept, pool, f"{concept.name} {args.words}")
    examples = concept.examples()
    if args.export:
        args.export.write_bytes(csv_bytes(examples))
    yes = int(examples["label"].sum())
    print(f"“{concept.name}” has {yes:,} yes and {len(examples) - yes:,} no.")


def _ask(concept: Concept, pool: Pool, hint: str) -> None:
    while found := pool.suggest(concept.examples(), concept.labels.table()["item"], hint):
        paragraph, reason = found
        print(f"\n{textwrap.fill(printable(paragraph['text']), 90)}\n({reason})")
        print(f"Is this {concept.name}?  [y]es  [n]o  [s]kip  [u]ndo  [q]uit", flush=True)
        key = _key()
        if key in _KEYS:
            concept.add(paragraph, _KEYS[key])
        elif key == "u":
            concept.labels.undo()
        elif key == "q":
            return
    print("Every paragraph is labelled.")


def _key() -> str:
    """One key from a terminal, or one line from a pipe. The end of input quits."""
    try:
        return (click.getchar() if sys.stdin.isatty() else input()).strip().lower()[:1]
    except EOFError:
        return "q"


SUBCOMMAND = Subcommand("label", __doc__, add_arguments, run)
