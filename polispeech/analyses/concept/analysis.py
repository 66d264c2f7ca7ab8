"""Score each paragraph for a concept that you have trained, named by --classifier."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from polispeech.analyses.concept.actions import SEARCH
from polispeech.analyses.concept.bundle import SECTION
from polispeech.analyses.concept.model.search import Searched
from polispeech.analyses.concept.report import DESCRIBER
from polispeech.analyses.concept.storage import Concept
from polispeech.analyses.declaration import CONCEPTS, Analysis
from polispeech.analyses.paragraphs.layer import Scorer
from polispeech.analyses.paragraphs.model import Fit, Settings
from polispeech.analyses.paragraphs.model.findings import summary
from polispeech.analyses.paragraphs.model.tables import tables
from polispeech.analyses.paragraphs.report import reporter
from polispeech.analyses.paragraphs.report.rates import speech_rates
from polispeech.analyses.paragraphs.task import SavedClassifier, prepare
from polispeech.errors import InputError
from polispeech.speech.layers import Layer
from polispeech.store import Workspace, folder
from polispeech.store.saved_items import SavedItem, labels_lost
from polispeech.text.encoders import is_current


def _classifier(workspace: Workspace, name: str | None) -> SavedClassifier:
    if name is None:
        raise InputError("Name the concept that you have trained, with --classifier CONCEPT.")
    concept = Concept.named(workspace, name)
    concept.require_classifier()
    return SavedClassifier(folder.digest(concept.model_path), partial(_applicable, concept))


def _applicable(concept: Concept) -> Searched:
    """The classifier's digest holds its encoder's revision, so no other revision may run it."""
    model = concept.classifier()
    if model.encoder_key and not is_current(model.encoder, model.encoder_key):
        raise InputError(
            f"The encoder {model.encoder} has changed since “{concept.name}” was trained. Run its "
            "search again, on Train or with “polispeech search”. Its labels are kept."
        )
    return model


def _saved_items(workspace: Workspace) -> Iterator[SavedItem]:
    for concept in Concept.all(workspace):
        yield SavedItem(
            "concept",
            concept.name,
            concept.name,
            [concept.model_path, *concept.labels.files],
            partial(_lost, concept),
            concept.rename,
            used_by=partial(_uses, concept.name),
        )


def _lost(concept: Concept) -> list[str]:
    lines = labels_lost(concept.labels, f"for “{concept.name}”")
    if concept.model_path.is_dir():
        lines.append("Its classifier. The fits that it made stay.")
    return lines


def _uses(name: str, request: Mapping[str, Any]) -> bool:
    return name in (request["settings"].get("classifier"), request["inputs"].get("concept"))


ANALYSIS = Analysis(
    name="concept",
    title="Your own concept",
    about=__doc__,
    pages=[CONCEPTS],
    version=1,
    settings_type=Settings,
    fit_type=Fit,
    prepare=partial(prepare, _classifier),
    tables=tables,
    summary=summary,
    reporter=reporter(DESCRIBER),
    speech_rates=speech_rates,
    layer=Layer("Your concept", partial(Scorer, _classifier, DESCRIBER), only_from_links=True),
    actions=[SEARCH],
    saved_items=_saved_items,
    bundle_section=SECTION,
)
