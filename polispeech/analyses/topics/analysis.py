"""Find the policy topic of each passage, and each speaker's time on each topic."""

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
from polispeech.analyses.topics.building import build_model
from polispeech.analyses.topics.layer import LAYER
from polispeech.analyses.topics.model import Fit, Settings, fit
from polispeech.analyses.topics.model.findings import summary
from polispeech.analyses.topics.model.tables import tables
from polispeech.analyses.topics.report import REPORTER
from polispeech.analyses.topics.report.rates import PREVIEW, speech_rates
from polispeech.analyses.topics.shipped import NAME, shipped_classifier, shipped_digest
from polispeech.corpus import Corpus
from polispeech.progress import Progress
from polispeech.store import Workspace
from polispeech.store.data import open_data


def _prepare(request: Request[Settings, Any], workspace: Workspace, progress: Progress) -> Task:
    corpus, source = open_data(workspace, request.data)
    corpus.require_language("english")

    def compute(progress: Progress) -> Fit:
        return fit(corpus, shipped_classifier(), request.settings, progress)

    return Task(source, compute, shipped_digest(), corpus.notes)


def _estimate(corpus: Corpus) -> Estimate:
    require_english(corpus)
    return Estimate(3 * million_words(corpus))


ANALYSIS: Analysis = Analysis(
    name=NAME,
    title="Topics",
    about=__doc__,
    pages=[Page("pages/topics.py", "Topics", "topic", "What do they talk about?")],
    version=1,
    settings_type=Settings,
    fit_type=Fit,
    prepare=_prepare,
    tables=tables,
    summary=summary,
    reporter=REPORTER,
    previews={"pages/topics.py": PREVIEW},
    speech_rates=speech_rates,
    estimate=_estimate,
    layer=LAYER,
    warm_up=lambda scratch: [ANALYSIS.request("sample")],
    shipped_models={"default": build_model},
    shipped_fits=dict.fromkeys(("sotu_modern", "debates", "campaigns_all", "floor"), Settings()),
)
