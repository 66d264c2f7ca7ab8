"""Gather saved fits and their text into a report."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from polispeech.analyses import Analysis, registry
from polispeech.corpus import Corpus
from polispeech.corpus.builtin import builtins
from polispeech.errors import InputError
from polispeech.report.document import stories_report
from polispeech.report.pieces import Caution
from polispeech.services.results import story_of
from polispeech.store import Workspace, folder
from polispeech.store.corpora import list_corpora, open_corpus
from polispeech.store.fits import FitRecord, find_fits

NOT_RUN = "It has not been run on this corpus, or only by an older method."


def expected_analyses() -> list[Analysis]:
    """The analyses that any corpus's report could hold, so that it says why one is missing."""
    return [one for one in registry().values() if one.takes_corpus and one.estimate]


def reported_fits(workspace: Workspace, reference: str) -> list[FitRecord]:
    """A corpus's newest current fit of each analysis, and of each concept of the user's own."""
    chosen: dict[tuple[str, str | None], FitRecord] = {}
    for analysis in registry().values():
        records = find_fits(workspace, analysis, [reference])
        for record in sorted(records, key=lambda record: record.shipped):
            chosen.setdefault((analysis.name, record.settings.get("classifier")), record)
    return list(chosen.values())


def corpus_report(
    workspace: Workspace, reference: str, reasons: Mapping[str, str] | None = None
) -> str:
    """The HTML report of every analysis that has been run. `reasons` says why some could not be."""
    records, reasons = reported_fits(workspace, reference), reasons or {}
    if not records:
        raise InputError(" ".join(["No analysis has a result for this corpus.", *reasons.values()]))
    missing = {
        analysis.title: reasons.get(analysis.name, NOT_RUN)
        for analysis in expected_analyses()
        if analysis.name not in {record.analysis for record in records}
    }
    return fits_report(workspace, records, missing)


def fits_report(
    workspace: Workspace, records: Sequence[FitRecord], missing: Mapping[str, str] | None = None
) -> str:
    """The HTML report of some fits of one source."""
    source, stories = records[0].source, []
    listing = list_corpora(workspace).get(source.reference)
    corpus: Corpus | None = None
    about = [listing.description] if listing else []
    if listing and listing.available:
        corpus = open_corpus(workspace, source.reference)
        about += corpus.notes
        if (builtin := builtins().get(source.reference)) and builtin.terms:
            about.append(f"Terms of the quoted text: {builtin.terms}")
    for record in records:
        analysis = registry()[record.analysis]
        own = corpus if corpus is not None and corpus.digest == record.source.digest else None
        fit: object = folder.load(record.path, analysis.fit_type)
        story = story_of(workspace, analysis, record, fit, own)
        if own is None and analysis.takes_corpus:
            about.append("Some results have no sentences, because their text was not at hand.")
        if record.method_version != analysis.version:
            stale = Caution("Another version of the method made this fit. Run it again.")
            story = replace(story, trust=[stale, *story.trust])
        stories.append(story)
    about = list(dict.fromkeys(about))
    return stories_report(source.name, about, stories, missing or {}, source.fictional)
