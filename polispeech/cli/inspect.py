"""Show how a corpus is read."""

import shlex
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from polispeech.cli.arguments import Subcommand
from polispeech.cli.reading import add_corpus_arguments, data_from
from polispeech.corpus import Corpus, spellings
from polispeech.corpus.model import UNSHOWN
from polispeech.corpus.notes import as_table
from polispeech.corpus.summary import describe
from polispeech.progress import Progress
from polispeech.services.transcription import transcribe_named
from polispeech.store import Workspace
from polispeech.store.corpora import open_corpus
from polispeech.store.data import import_data
from polispeech.store.export import write_tables

_MOST_SUGGESTED = 20


def add_arguments(parser: ArgumentParser) -> None:
    add_corpus_arguments(parser)
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="write documents.csv and any notes.csv here"
    )


def run(args: Namespace, workspace: Workspace, progress: Progress) -> None:
    transcribe_named(workspace, data := data_from(args), progress)
    imported = import_data(workspace, data)
    corpus = imported.corpus if imported else open_corpus(workspace, args.corpus)
    for note in corpus.notes:
        print(note, file=sys.stderr)
    print("\n".join(f"{name}: {value}" for name, value in describe(corpus).items()))
    if imported and (flags := _suggested_flags(corpus)):
        print(f"You may want to add: {' '.join(flags[:_MOST_SUGGESTED])}")
    if args.out:
        documents = corpus.documents.drop(columns=UNSHOWN, errors="ignore")
        table = documents.rename(columns={"words": "words as given"}).assign(words=corpus.words)
        first = ["id", "speaker", "party", "date", "words", "text"]
        tables = {"documents": table[[*first, *table.columns.drop(first)]]}
        if imported and imported.notes:
            tables["notes"] = as_table(imported.notes)
        write_tables(args.out, tables)


def _suggested_flags(corpus: Corpus) -> list[str]:
    documents = corpus.documents
    flags = [("--missing", mark) for mark in spellings.missing_marks(documents)]
    flags += [
        ("--same-party", "=".join(pair)) for pair in spellings.same_parties(documents).items()
    ]
    flags += [("--same-speaker", "=".join(p)) for p in spellings.same_speakers(documents).items()]
    return [f"{flag}={shlex.quote(value)}" for flag, value in flags]


SUBCOMMAND = Subcommand("inspect", __doc__, add_arguments, run)
