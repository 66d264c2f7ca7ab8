"""Fetch a pretrained encoder from the Hugging Face hub, ahead of its first use."""

from argparse import ArgumentParser, Namespace

from polispeech.progress import Progress
from polispeech.store import Workspace
from polispeech.text.hub import fetch_model


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", help="such as FacebookAI/roberta-base")


def run(args: Namespace, workspace: Workspace, progress: Progress) -> None:
    print(f"The model is in {fetch_model(args.name, progress)}.")
