"""The commands that list, rename, delete, publish and pass on what is saved."""

import io
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from polispeech.cli.arguments import Subcommand
from polispeech.corpus.builtin import builtins
from polispeech.errors import InputError
from polispeech.progress import Progress
from polispeech.services import saved_items
from polispeech.services.export import contents_of, pack
from polispeech.services.importing import unpack
from polispeech.store import Workspace
from polispeech.store.bundles import SUFFIX
from polispeech.store.corpora import available_corpora, open_corpus
from polispeech.store.drafts import write_file
from polispeech.store.saved_items import KINDS
from polispeech.wording import printable

_CORPUS = "the name of a saved or built-in corpus"


def _list(args: Namespace, workspace: Workspace, progress: Progress) -> None:
    items = sorted(saved_items.saved_items(workspace), key=lambda item: KINDS.index(item.kind))
    print(f"In {workspace.root}:" if items else f"Nothing is saved in {workspace.root}.")
    width = max((len(item.name) for item in items), default=0)
    for item in items:
        about = f"{printable(item.title)}, {item.date[:10]}, {item.size}"
        print(f"{item.kind:8} {item.name:{width}}  {about}")
    if references := workspace.published():
        print(f"Published to visitors: {', '.join(sorted(references))}.")


def _rename_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("kind", choices=("corpus", "fit", "concept", "model"))
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("new", metavar="NEW_NAME")


def _rename(args: Namespace, workspace: Workspace, progress: Progress) -> None:
    item = saved_items.find(workspace, args.kind, args.name)
    saved_items.rename(workspace, item, args.new)
    same = f" Commands and links still call it {item.name}."
    print(f"Renamed.{same if args.kind in ('corpus', 'fit') else ''}")


def _delete_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("--yes", action="store_true", help="do not ask")


def _delete(args: Namespace, workspace: Workspace, progress: Progress) -> None:
    item = saved_items.find(workspace, args.kind, args.name)
    lost = saved_items.consequences(workspace, item)
    print(f"This deletes {item.size}, and cannot be undone:", *lost, sep="\n  ")
    if not args.yes and not _confirmed():
        raise InputError("Nothing was deleted. To confirm without being asked, add --yes.")
    saved_items.delete(workspace, item)
    print("Deleted.")


def _confirmed() -> bool:
    try:
        return sys.stdin.isatty() and input("Delete it? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


def _publish_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", metavar="CORPUS", help=_CORPUS)
    parser.add_argument("--undo", action="store_true", help="stop showing it")


def _publish(args: Namespace, workspace: Workspace, progress: Progress) -> None:
    reference = _reference(workspace, args.corpus)
    workspace.publish(reference, not args.undo)
    built_in = reference in builtins()
    what = f"your fits of {reference}" if built_in else f"{reference} and your fits of it"
    print(f"Visitors {'no longer see' if args.undo else 'now see'} {what}.")


def _export_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", metavar="CORPUS", help=_CORPUS)
    parser.add_argument("file", type=Path, metavar="FILE", help=f"such as speeches{SUFFIX}")
    parser.add_argument(
        "--all-labels", action="store_true", help="also the same concepts' labels on other text"
    )
    parser.add_argument("--replace", action="store_true", help="write over FILE if it exists")


def _export(args: Namespace, workspace: Workspace, progress: Progress) -> None:
    if args.file.exists() and not (args.replace and args.file.is_file()):
        raise InputError(f"{args.file} exists. Name a new file, or add --replace.")
    reference = _reference(workspace, args.corpus)
    here = reference in available_corpora(workspace)
    corpus = open_corpus(workspace, reference) if here or reference not in builtins() else None
    contents, file = contents_of(workspace, reference, corpus, args.all_labels), io.BytesIO()
    pack(contents, file)
    write_file(args.file, file.getvalue())
    print(f"Wrote {args.file}:", *contents.described(), sep="\n  ")


def _import_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="what export-corpus wrote")


def _import(args: Namespace, workspace: Workspace, progress: Progress) -> None:
    with args.file.open("rb") as file:
        reference, lines = unpack(workspace, file, args.file.name)
    print(*map(printable, lines), f"Commands call the corpus {reference}.", sep="\n")


def _reference(workspace: Workspace, name: str) -> str:
    return name if name in builtins() else saved_items.find(workspace, "corpus", name).name


SUBCOMMANDS = (
    Subcommand(
        "saved",
        "List your saved corpora, fits, labels and models, by the names that other commands take.",
        lambda parser: None,
        _list,
    ),
    Subcommand(
        "rename", "Rename a saved corpus, fit, concept or model.", _rename_arguments, _rename
    ),
    Subcommand(
        "delete",
        "Delete something that you saved, after saying what goes.",
        _delete_arguments,
        _delete,
    ),
    Subcommand(
        "publish",
        'Show a corpus, with all your fits of it, to the visitors of "polispeech --serve".',
        _publish_arguments,
        _publish,
    ),
    Subcommand(
        "export-corpus",
        "Write a corpus, with your labels and fits of it, as one file for a colleague to import.",
        _export_arguments,
        _export,
    ),
    Subcommand(
        "import-corpus",
        "Add a colleague's exported corpus, labels and fits. Nothing of yours is replaced.",
        _import_arguments,
        _import,
    ),
)
