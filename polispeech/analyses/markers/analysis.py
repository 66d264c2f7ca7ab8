"""Mark hedges and claims of authority in context, and give each speaker's rates."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from polispeech.analyses.declaration import (
    Analysis,
    Estimate,
    Page,
    Request,
    Task,
    million_words,
    require_english,
)
from polispeech.analyses.markers import actions
from polispeech.analyses.markers.bundle import SECTION
from polispeech.analyses.markers.classifier import NAME, Classifier
from polispeech.analyses.markers.layer import LAYER
from polispeech.analyses.markers.model import Fit, Settings, fit
from polispeech.analyses.markers.model.findings import summary
from polispeech.analyses.markers.model.tables import tables
from polispeech.analyses.markers.report import REPORTER
from polispeech.analyses.markers.report.rates import PREVIEW, speech_rates
from polispeech.corpus import Corpus
from polispeech.progress import Progress, part
from polispeech.store import Workspace
from polispeech.store.data import open_data
from polispeech.store.models import shipped_encoder
from polispeech.store.saved_items import SavedItem, saved_labels, saved_models

_SHIPPED_FITS = "campaigns_all debates floor sotu_modern campaigns conventions interviews"


def _prepare(request: Request[Settings, Any], workspace: Workspace, progress: Progress) -> Task:
    corpus, source = open_data(workspace, request.data)
    corpus.require_language("english")
    classifier = Classifier.open(workspace, request.settings)

    def compute(progress: Progress) -> Fit:
        judge = classifier.judge(part(progress, 0.0, 0.05))
        return fit(corpus, classifier.model, request.settings, judge, part(progress, 0.05, 1.0))

    return Task(source, compute, classifier.digest, corpus.notes)


def _estimate(corpus: Corpus) -> Estimate:
    require_english(corpus)
    return Estimate(60 * million_words(corpus))


def _saved_items(workspace: Workspace) -> Iterator[SavedItem]:
    yield from saved_labels(workspace, NAME, "that add hedge or authority {}".format)
    yield from saved_models(workspace, NAME, "Hedge model", renamable=True)


ANALYSIS = Analysis(
    name=NAME,
    title="Hedges",
    about=__doc__,
    pages=[Page("pages/hedges.py", "Hedges", "tune", "Who hedges, and who claims authority?")],
    version=3,
    settings_type=Settings,
    fit_type=Fit,
    prepare=_prepare,
    tables=tables,
    summary=summary,
    reporter=REPORTER,
    previews={"pages/hedges.py": PREVIEW},
    speech_rates=speech_rates,
    estimate=_estimate,
    encoder=partial(shipped_encoder, NAME),
    layer=LAYER,
    actions=[actions.TRAIN, actions.FINETUNE, actions.TERMS],
    saved_items=_saved_items,
    bundle_section=SECTION,
    shipped_models={"default": actions.default_model},
    shipped_fits=dict.fromkeys(_SHIPPED_FITS.split(), Settings()),
)
