"""Show how a corpus is read."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from polispeech.commands import add_corpus_arguments, corpus_from
from polispeech.corpus.summary import describe
from polispeech.progress import Progress
from polispeech.store import Workspace
from polispeech.store.export import write_tables


def add_arguments(parser: ArgumentParser) -> None:
    add_corpus_arguments(parser)
    parser.add_argument("--out", type=Path, metavar="DIR", help="write documents.csv here")


def run(args: Namespace, workspace: Workspace, progress: Progress) -> None:
    corpus, _ = corpus_from(args, workspace, keep=False)
    print("\n".join(f"{name}: {value}" for name, value in describe(corpus).items()))
    if args.out:
        documents = corpus.documents.rename(columns={"words": "words as given"})
        first = ["id", "speaker", "party", "date", "words", "text"]
        table = documents.assign(words=corpus.words)
        write_tables(args.out, {"documents": table[[*first, *table.columns.drop(first)]]})
