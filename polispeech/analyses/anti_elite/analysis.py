"""Score each paragraph for anti-elite rhetoric."""

from functools import partial

from polispeech.analyses.anti_elite.building import build_example, build_model
from polispeech.analyses.anti_elite.model.network import ENCODER
from polispeech.analyses.anti_elite.model.shipped import Shipped
from polispeech.analyses.anti_elite.report import DESCRIBER
from polispeech.analyses.declaration import Analysis, Estimate, Page, million_words, require_english
from polispeech.analyses.paragraphs.layer import Scorer
from polispeech.analyses.paragraphs.model import Fit, Settings
from polispeech.analyses.paragraphs.model.findings import summary
from polispeech.analyses.paragraphs.model.tables import tables
from polispeech.analyses.paragraphs.report import reporter
from polispeech.analyses.paragraphs.report.rates import PREVIEW, speech_rates
from polispeech.analyses.paragraphs.task import SavedClassifier, prepare
from polispeech.corpus import Corpus
from polispeech.speech.layers import Layer
from polispeech.store import Workspace, folder
from polispeech.store.models import find_model, shipped_encoder
from polispeech.text.encoders import encoder_key

NAME = "anti-elite"
_SHIPPED_FITS = {
    "campaigns_all": Settings(),
    "debates": Settings(phase="kind"),  # only recent years have primary debates
    "floor": Settings(),
    "campaigns": Settings(),
    "conventions": Settings(),
    "sotu_modern": Settings(),
}


def classifier(workspace: Workspace, concept: str | None = None) -> SavedClassifier:
    """The shipped classifier. A request that names a concept goes to that analysis instead."""
    path = find_model(workspace, NAME, "default")
    digest = f"{folder.digest(path)} {encoder_key(ENCODER)}"
    return SavedClassifier(digest, partial(folder.load, path, Shipped))


def _estimate(corpus: Corpus) -> Estimate:
    require_english(corpus)
    return Estimate(65 * million_words(corpus))


ANALYSIS = Analysis(
    name=NAME,
    title="Anti-elite rhetoric",
    about=__doc__,
    pages=[Page("pages/anti_elite.py", "Anti-elite", "campaign", "Who attacks elites, and when?")],
    version=2,
    settings_type=Settings,
    fit_type=Fit,
    prepare=partial(prepare, classifier),
    tables=tables,
    summary=summary,
    reporter=reporter(DESCRIBER),
    previews={"pages/anti_elite.py": PREVIEW},
    speech_rates=speech_rates,
    delegate=lambda settings: "concept" if settings.classifier else None,
    estimate=_estimate,
    encoder=partial(shipped_encoder, NAME),
    layer=Layer("Anti-elite", partial(Scorer, classifier, DESCRIBER)),
    shipped_models={"default": build_model, "example-search": build_example},
    shipped_fits=_SHIPPED_FITS,
)
