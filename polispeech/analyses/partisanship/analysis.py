"""Measure how easily speech reveals party, and through which phrases.

Give a corpus, Stanford's Congressional Record archives, or --counts with --speakers.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from polispeech.analyses.declaration import (
    CORPUS,
    Analysis,
    Estimate,
    Page,
    Request,
    Task,
    million_words,
)
from polispeech.analyses.partisanship import model as partisanship
from polispeech.analyses.partisanship.layer import LAYER
from polispeech.analyses.partisanship.model import Fit, Settings
from polispeech.analyses.partisanship.model.examples import choose_examples
from polispeech.analyses.partisanship.model.findings import summary
from polispeech.analyses.partisanship.model.roster import build_roster
from polispeech.analyses.partisanship.model.tables import tables
from polispeech.analyses.partisanship.model.topics import document_keywords, parse_topics
from polispeech.analyses.partisanship.readers.sources import Inputs, open_counts, read_topic_table
from polispeech.analyses.partisanship.report import REPORTER
from polispeech.analyses.partisanship.report.previews import PHRASES, SERIES
from polispeech.corpus import Corpus
from polispeech.corpus.builtin import congress
from polispeech.corpus.formats.delimited import decode
from polispeech.corpus.tables import read_bytes
from polispeech.errors import InputError
from polispeech.paths import SAMPLES
from polispeech.progress import Progress, part
from polispeech.store import Workspace
from polispeech.store.folder import digest_of
from polispeech.store.saved_items import SavedItem, saved_files

# A menu on eight senators' web sites, and set openings, which would otherwise top the phrases.
_SENATE_BOILERPLATE = (
    "browse by current",
    "current record",
    "today announced",
    "made the following",
    "following comments",
)
# The rest of the earmark form (see `procedural`): words that are ordinary speech elsewhere.
_EARMARK_FIELDS = (
    "requesting member",
    "bill number",
    "description of request",
    "related agencies",
    "appropriations act",
    "housing and urban development",
)


def _prepare(request: Request[Settings, Inputs], workspace: Workspace, progress: Progress) -> Task:
    settings, inputs = request.settings, request.inputs
    parse_topics(settings.topics)  # refuse bad ones before the long part
    keywords = read_topic_table(inputs.topic_table) if inputs.topic_table else {}
    document = inputs.topic_document
    text = decode(read_bytes(document), document.name) if document else ""
    source, count, notes, fetchable = open_counts(request, workspace, progress)

    def compute(progress: Progress) -> Fit:
        data = count(part(progress, 0.0, 0.3))
        topics = dict(keywords)
        if document:
            topics[document.stem] = document_keywords(text, data.language, settings.length)
        fit = partisanship.fit(data, settings, part(progress, 0.3, 0.95), topics)
        if fetchable is None:
            return fit
        progress(0.95, "Choosing examples")
        return replace(fit, examples=choose_examples(fetchable, fit, settings))

    extra = [keywords, document and document.stem, text]
    return Task(source, compute, digest_of(extra) if any(extra) else "", notes)


def _estimate(corpus: Corpus) -> Estimate:
    settings, seconds = Settings(), 3 * million_words(corpus)
    needs = f"Needs at least {settings.min_speakers} speakers from each of two parties."
    if corpus.documents["party"][corpus.documents["party"] != ""].nunique() < 2:
        has = "one party" if corpus.has("party") else "no parties"
        raise InputError(f"{needs} This corpus names {has}.")
    roster = build_roster(corpus.documents, settings)
    by_period = roster.rows.groupby(["period", "side"]).size().unstack(fill_value=0)
    if by_period.shape[1] == 2 and by_period.min(axis=1).max() >= settings.min_speakers:
        return Estimate(seconds)
    in_all = roster.rows.groupby("side")["person"].nunique().reindex([0, 1], fill_value=0)
    if in_all.min() >= settings.min_speakers:
        note = "No single period has enough speakers, so all periods are pooled."
        return Estimate(seconds, Settings(period="none"), note)
    counted = "; ".join(f"{n}: {k}" for n, k in zip(roster.sides.labels, in_all, strict=True))
    raise InputError(f"{needs} ({counted}.)")


def _warm_up(scratch: Path) -> Iterator[Request]:
    record = str(SAMPLES / "fictional_record")
    yield ANALYSIS.request(record, Settings(subsamples=20, shuffles=2))
    yield ANALYSIS.request(record, Settings(subsamples=0, shuffles=1, covariates=("state",)))
    yield ANALYSIS.request(
        record, Settings(subsamples=0, shuffles=1, covariates=("state",), rule="robust")
    )


def _saved_items(workspace: Workspace) -> Iterator[SavedItem]:
    lost = "The tables. Their fits stay."
    return saved_files(workspace, "counts", "Uploaded count tables", lost, ["counts"])


ANALYSIS = Analysis(
    name="partisanship",
    title="Partisanship",
    about=__doc__,
    pages=[
        Page(
            "pages/partisanship.py",
            "Partisanship",
            "timeline",
            "How easily does speech reveal party?",
        ),
        Page("pages/phrases.py", "Phrases", "format_quote", "Which phrases give a party away?"),
    ],
    published="As published: Congress, 1873 to 2016",
    sentences_page="pages/phrases.py",
    version=2,
    settings_type=Settings,
    inputs_type=Inputs,
    fit_type=Fit,
    prepare=_prepare,
    tables=tables,
    summary=summary,
    reporter=REPORTER,
    previews={"pages/partisanship.py": SERIES, "pages/phrases.py": PHRASES},
    data=CORPUS._replace(required=False),
    estimate=_estimate,
    layer=LAYER,
    warm_up=_warm_up,
    saved_items=_saved_items,
    shipped_fits={
        "canada": Settings(),
        "floor": Settings(),
        "press_recent": Settings(covariates=("chamber",)),  # the Senate's share falls by half
        "campaigns_all": Settings(period="none"),  # an election has too few candidates
        "debates": Settings(period="none"),
        "press": Settings(period="year"),  # two of its four Congresses hold two days each
        "record": Settings(procedural=_EARMARK_FIELDS),
        "senate_press": Settings(period="year", procedural=_SENATE_BOILERPLATE),
        congress.COUNTED: Settings(),
        "conventions": Settings(),
        "sotu": Settings(period="none"),  # a year has one president
    },
)
