"""The flags that say how to read a corpus from files. The dashboard offers the same choices."""

import logging
from argparse import ArgumentParser, Namespace
from pathlib import Path

from polispeech.corpus.choices import ROLES, TURNS, Choices
from polispeech.corpus.dates import DATE_ORDERS
from polispeech.corpus.formats import ACCEPTED
from polispeech.errors import InputError
from polispeech.progress import Progress
from polispeech.services.transcription import transcribe_named
from polispeech.store import Workspace
from polispeech.store.data import Data, Opened, open_data

log = logging.getLogger(__name__)
#: Each flag that can be repeated: the field of Choices, what follows it, and its help.
_REPEATED = {
    "--column": ("columns", "ROLE=NAME", f"use this column for one of: {', '.join(ROLES)}"),
    "--sheet": ("sheets", "NAME", "read only this sheet of a workbook"),
    "--missing": ("missing", "MARK", "read cells such as NA as empty"),
    "--same-speaker": ("same_speaker", "SPELLING=NAME", "merge a spelling of a speaker's name"),
    "--same-party": ("same_party", "SPELLING=PARTY", "merge a spelling of a party"),
    "--fill": ("fill", "ROLE=VALUE", "the speaker, party or date of documents that have none"),
    "--party-of": ("party_of", "SPEAKER=PARTY", "a speaker's party, where none is given"),
    "--moderator": ("moderators", "NAME", "keep this person's words apart"),
    "--participant": ("participants", "NAME", "keep someone taken for a moderator or heading"),
    "--heading": ("headings", "LABEL", "a label that is not a speaker"),
}


def add_corpus_arguments(parser: ArgumentParser, required: bool = True) -> None:
    """CORPUS, and a flag for each choice in reading it."""
    parser.add_argument(
        "corpus",
        metavar="CORPUS",
        nargs=None if required else "?",
        help=f"a file ({ACCEPTED}), a folder or a zip of them, a recording or a folder of "
        "those, or a built-in or saved corpus",
    )
    group = parser.add_argument_group("reading CORPUS from files")
    group.add_argument("--language", help="the text's language (default: identified from it)")
    group.add_argument("--encoding", help="such as cp1252 (default: identified from the file)")
    group.add_argument("--dates", choices=DATE_ORDERS, help="how to read a date like 03/04/2020")
    group.add_argument(
        "--metadata", type=Path, metavar="FILE", help="a table with a row for each file or speaker"
    )
    for flag, (name, metavar, help) in _REPEATED.items():
        group.add_argument(flag, dest=f"read_{name}", action="append", metavar=metavar, help=help)
    group.add_argument(
        "--turns",
        choices=list(TURNS),
        default="auto",
        help="what a transcript becomes. " + " ".join(f"{k}: {v}." for k, v in TURNS.items()),
    )
    group.add_argument(
        "--phases-at", default="", metavar="DATE", help="phases: up to this date, and after it"
    )
    group.add_argument(
        "--drop-duplicates", action="store_true", help="leave out a speaker's repeated texts"
    )


def data_from(args: Namespace) -> Data:
    """What `add_corpus_arguments`'s arguments name."""
    return Data(args.corpus or "", _choices_from(args), args.metadata)


def corpus_from(
    args: Namespace, workspace: Workspace, progress: Progress, save: bool = True
) -> Opened:
    """The same, opened, with its notes printed."""
    transcribe_named(workspace, data := data_from(args), progress)
    opened = open_data(workspace, data, save)
    for note in opened.corpus.notes:
        log.warning(note)
    return opened


def _choices_from(args: Namespace) -> Choices:
    repeated = {}
    for flag, (name, metavar, _) in _REPEATED.items():
        values = getattr(args, f"read_{name}") or []
        pairs = [value.rpartition("=") for value in values]
        if "=" in metavar and not all(left.strip() for left, _, _ in pairs):
            raise InputError(f"Write {flag} {metavar}, in quotation marks if it has spaces.")
        lower = str.lower if metavar.startswith("ROLE") else str
        mapping = {lower(left.strip()): right.strip() for left, _, right in pairs}
        repeated[name] = mapping if "=" in metavar else tuple(values)
    return Choices(
        language=args.language,
        dates=args.dates,
        encoding=args.encoding,
        turns=args.turns,
        phases_at=args.phases_at,
        drop_duplicates=args.drop_duplicates,
        **repeated,  # type: ignore[arg-type]
    )
