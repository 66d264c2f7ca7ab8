"""Rebuild the shipped models and fits in cache/ from the data in POLISPEECH_DATA."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from polispeech.analyses import Analysis, registry
from polispeech.cli.arguments import Subcommand
from polispeech.corpus.builtin.indexes import INDEXES, write_index
from polispeech.errors import InputError
from polispeech.paths import CACHE
from polispeech.progress import Progress, parts
from polispeech.services.run import run_fit
from polispeech.services.voices import rebuild_projection
from polispeech.speech.story.quotes import ranker, training
from polispeech.store import Workspace, folder
from polispeech.store.models import model_path

Step = Callable[[Workspace, Progress], None]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "targets",
        nargs="*",
        metavar="TARGET",
        help="an analysis, or one of its models or fits, as in ideology/sotu (default: all)",
    )
    parser.add_argument("--list", action="store_true", help="name the targets and stop")


def run(args: Namespace, workspace: Workspace, progress: Progress) -> None:
    steps: dict[str, Step] = {f"indexes/{name}": partial(_index, name) for name in INDEXES}
    steps["voices/default"] = lambda _, progress: rebuild_projection(progress)
    steps["quotes/default"] = _quotes
    for analysis in registry().values():
        for name in analysis.shipped_models:
            steps[f"{analysis.name}/{name}"] = partial(_model, analysis, name)
        for name in analysis.shipped_fits:
            steps[f"{analysis.name}/{name}"] = partial(_fit, analysis, name)
    if unknown := set(args.targets) - set(steps) - {name.split("/")[0] for name in steps}:
        raise InputError(f"There is no target “{unknown.pop()}”. There are: {', '.join(steps)}.")
    wanted = set(args.targets) or set(steps)
    chosen = [name for name in steps if wanted & {name, name.split("/")[0]}]
    for name, step in parts(progress, chosen):
        if not args.list:
            steps[name](workspace, step)
        print(name)


def _index(name: str, workspace: Workspace, progress: Progress) -> None:
    write_index(name)


def _quotes(workspace: Workspace, progress: Progress) -> None:
    folder.save(ranker.PATH, training.build_model(workspace, progress))


def _model(analysis: Analysis, name: str, workspace: Workspace, progress: Progress) -> None:
    model = analysis.shipped_models[name](workspace, progress)
    folder.save(model_path(CACHE, analysis.name, name), model)


def _fit(analysis: Analysis, name: str, workspace: Workspace, progress: Progress) -> None:
    for model in analysis.shipped_models:
        if (own := model_path(workspace.root, analysis.name, model)).exists():
            raise InputError(f"{own} hides the shipped model. Set another POLISPEECH_HOME.")
    request = replace(analysis.request(name, analysis.shipped_fits[name]), again=True)
    run_fit(request, workspace, progress, ship=name)


SUBCOMMAND = Subcommand("rebuild", __doc__, add_arguments, run, computes=True)
