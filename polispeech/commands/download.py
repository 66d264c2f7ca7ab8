"""Fetch the text of a built-in corpus."""

from argparse import ArgumentParser, Namespace

from polispeech.progress import Progress
from polispeech.store import Workspace
from polispeech.store.corpora import download_corpus


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", help="such as campaigns")


def run(args: Namespace, workspace: Workspace, progress: Progress) -> None:
    corpus = download_corpus(workspace, args.name, progress)
    print(f"Saved {len(corpus):,} documents. Source: {corpus.credit}.")
