"""Write a corpus, or one speech of it, as one HTML file that opens offline.

A corpus's report has the newest saved fit of each analysis. A corpus with none first gets the
analyses that need no download. In place of a corpus, ANALYSIS/FIT names one saved fit, such as
court/pitch. A file of one speech with no fit gives its brief, and a recording that of the voice
that says the most.
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from polispeech.analyses import registry
from polispeech.cli.arguments import Subcommand
from polispeech.cli.reading import add_corpus_arguments, corpus_from
from polispeech.corpus import Corpus
from polispeech.corpus.builtin import builtins
from polispeech.errors import InputError
from polispeech.options import build
from polispeech.progress import Progress, part, parts
from polispeech.recording.sound import is_recording
from polispeech.services.report import (
    NOT_RUN,
    corpus_report,
    expected_analyses,
    fits_report,
    reported_fits,
)
from polispeech.services.run import run_fit
from polispeech.services.speech import one_speech, read_all
from polispeech.speech.report import speech_report
from polispeech.store import Workspace
from polispeech.store.drafts import write_file
from polispeech.store.fits import Source, list_fits


def add_arguments(parser: ArgumentParser) -> None:
    add_corpus_arguments(parser)
    parser.add_argument("--id", help="report on the one speech that has this id")
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="the HTML file")
    parser.add_argument(
        "--all",
        action="store_true",
        help="first run every analysis that has no fit, which may download language models",
    )


def run(args: Namespace, workspace: Workspace, progress: Progress) -> None:
    if args.out.suffix.lower() not in (".html", ".htm") or args.out.is_dir():
        raise InputError("Give --out a file whose name ends in .html.")
    if args.out.exists() and Path(args.corpus).exists() and args.out.samefile(args.corpus):
        raise InputError("--out names the corpus itself. Choose another file for the report.")
    args.out.parent.mkdir(parents=True, exist_ok=True)  # fail now, not after a long fit
    analysis, _, fit = args.corpus.partition("/")
    if args.id is not None or is_recording(args.corpus):
        report = _of_speech(*corpus_from(args, workspace, progress), args.id, workspace, progress)
    elif analysis in registry() and not Path(args.corpus).exists():
        report = _of_fit(workspace, analysis, fit)
    else:
        report = _of_corpus(args, workspace, progress)
    write_file(args.out, report.encode())
    progress(1.0, "Done")
    print(f"Wrote {args.out}.")


def _of_speech(
    corpus: Corpus, source: Source, id: str | None, workspace: Workspace, progress: Progress
) -> str:
    longest = corpus.documents["id"].iloc[corpus.words.argmax()]
    speech = one_speech(corpus, longest if id is None else id)
    readings, missing, summary, brief = read_all(speech, source.reference, workspace, progress)
    _say(missing)
    return speech_report(speech, readings, summary, missing, brief)


def _of_fit(workspace: Workspace, analysis: str, name: str) -> str:
    records = {record.name: record for record in list_fits(workspace, analysis).records}
    if name not in records:
        known = ", ".join(f"{analysis}/{other}" for other in records) or "none"
        raise InputError(f"There is no fit named “{analysis}/{name}”. There are: {known}.")
    return fits_report(workspace, [records[name]])


def _of_corpus(args: Namespace, workspace: Workspace, progress: Progress) -> str:
    reference = args.corpus
    # A built-in corpus may have fits and no text.
    if reference not in builtins() or Path(reference).is_file():
        corpus, source = corpus_from(args, workspace, progress)
        if len(corpus) == 1 and not (args.all or reported_fits(workspace, source.reference)):
            return _of_speech(corpus, source, None, workspace, progress)
        reference = source.reference
    done = {record.analysis for record in reported_fits(workspace, reference)}
    missing = [analysis for analysis in expected_analyses() if analysis.name not in done]
    due, reasons = [one for one in missing if args.all or not (done or one.encoder)], {}
    for analysis, step in parts(part(progress, 0.0, 0.95), due):
        request = analysis.request(reference, build(analysis.settings_type, {"seed": args.seed}))
        try:
            run_fit(request, workspace, step)
        except InputError as error:
            reasons[analysis.name] = str(error)
    progress(0.95, "Writing the report")
    report = corpus_report(workspace, reference, reasons)
    unrun = [analysis.name for analysis in missing if analysis not in due]
    _say(reasons | dict.fromkeys(unrun, f"{NOT_RUN} Add --all to run it."))
    return report


def _say(missing: dict[str, str]) -> None:
    for name, reason in missing.items():
        print(f"Not in the report: {name}. {reason}", file=sys.stderr)


SUBCOMMAND = Subcommand("report", __doc__, add_arguments, run)
