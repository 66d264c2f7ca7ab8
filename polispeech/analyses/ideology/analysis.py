"""Who sounds left or right, and who shifted."""

from dataclasses import dataclass, replace
from functools import partial

import pandas as pd

from polispeech.analyses.declaration import (
    Analysis,
    Estimate,
    Page,
    Request,
    Task,
    million_words,
    require_english,
)
from polispeech.analyses.ideology import model as ideology
from polispeech.analyses.ideology.congress_reference import congress_reference, train_on_congress
from polispeech.analyses.ideology.layer import LAYER
from polispeech.analyses.ideology.model import Fit, Lexicon, Settings
from polispeech.analyses.ideology.model.findings import summary
from polispeech.analyses.ideology.model.lexicon import FIRST_YEAR, is_early
from polispeech.analyses.ideology.model.parties import party_reference
from polispeech.analyses.ideology.model.speeches import TOO_EARLY
from polispeech.analyses.ideology.model.tables import tables
from polispeech.analyses.ideology.report import REPORTER
from polispeech.analyses.ideology.report.rates import PREVIEW, speech_rates
from polispeech.corpus import Corpus
from polispeech.corpus.grouping import groups_of, phases_of
from polispeech.errors import InputError
from polispeech.options import option
from polispeech.progress import Progress, part
from polispeech.store import Workspace, folder
from polispeech.store.corpora import open_corpus
from polispeech.store.data import Data, general_choices, open_data
from polispeech.store.models import find_model, model_path
from polispeech.store.saved_items import saved_models
from polispeech.wording import with_and

VERSION = 3
DEFAULT_LEXICON = "congress"
DEFAULT_FIT = "campaigns_all"
_PHASE_SECONDS = 0.03  # on one core, to sample one group's phase however little it says
_QUESTION = "Who sounds left or right, and who shifted?"


@dataclass(frozen=True)
class Inputs:
    reference: str | None = option(
        None,
        "",
        "learn left and right from these documents, whose column “class” says left, center or "
        "right (default: the shipped lexicon, learned from Congress)",
        metavar="CORPUS",
    )


def _prepare(request: Request[Settings, Inputs], workspace: Workspace, _: Progress) -> Task:
    (corpus, source), settings = open_data(workspace, request.data), request.settings
    by_party = bool(settings.left or settings.right)
    if not (request.inputs.reference or by_party):
        _require_recent(corpus)
        path = find_model(workspace, "ideology", DEFAULT_LEXICON)

        def with_shipped(progress: Progress) -> Fit:
            return ideology.fit(corpus, folder.load(path, Lexicon), settings, progress)

        return Task(source, with_shipped, folder.digest(path), corpus.notes)
    reference, notes = replace(corpus, name=f"your corpus “{corpus.name}”"), corpus.notes
    if request.inputs.reference:
        named = Data(request.inputs.reference, general_choices(request.data.choices))
        reference = open_data(workspace, named, save=False).corpus
        reference = replace(reference, name=f"your reference “{reference.name}”")
        notes = (*notes, *reference.notes)
    if by_party:
        reference = party_reference(reference, settings.left, settings.right)
    corpus.require_language(reference.language)

    def with_own(progress: Progress) -> Fit:
        own = _own_lexicon(reference, settings, workspace, part(progress, 0.0, 0.7))
        if by_party:
            names = (f"{with_and(side)} speakers" for side in (settings.left, settings.right))
            own = replace(own, side_names=tuple(names))
        return ideology.fit(corpus, own, settings, part(progress, 0.7, 1.0))

    return Task(source, with_own, reference.digest, notes)


def _require_recent(corpus: Corpus) -> None:
    if is_early(corpus.documents["date"], FIRST_YEAR - 1).all():
        raise InputError(
            f"Every speech is too early. {TOO_EARLY} Learn left and right from these speeches "
            "instead, with --left and --right."
        )


def _estimate(corpus: Corpus) -> Estimate:
    require_english(corpus)
    phases = pd.DataFrame({"group": groups_of(corpus, None), "phase": phases_of(corpus, None)})
    return Estimate(2.5 * million_words(corpus) + _PHASE_SECONDS * len(phases.drop_duplicates()))


def _own_lexicon(
    reference: Corpus, settings: Settings, workspace: Workspace, progress: Progress
) -> Lexicon:
    """The lexicon of a user's reference corpus, which is learned only once."""
    name = folder.digest_of([VERSION, reference.digest, settings.seed])[:16]
    path = model_path(workspace.root, "ideology", name)
    if not path.exists():
        folder.save(path, ideology.train(reference, settings, progress))
    return folder.load(path, Lexicon)


def _congress_lexicon(workspace: Workspace, progress: Progress) -> Lexicon:
    return train_on_congress(congress_reference(partial(open_corpus, workspace)), progress)


ANALYSIS: Analysis = Analysis(
    name="ideology",
    title="Left and right",
    about=__doc__,
    pages=[Page("pages/candidates.py", "Candidates", "explore", _QUESTION)],
    version=VERSION,
    settings_type=Settings,
    inputs_type=Inputs,
    fit_type=Fit,
    prepare=_prepare,
    tables=tables,
    summary=summary,
    reporter=REPORTER,
    previews={"pages/candidates.py": PREVIEW},
    speech_rates=speech_rates,
    estimate=_estimate,
    layer=LAYER,
    published="As published: Acree and co-authors, 2008 and 2012",
    warm_up=lambda scratch: [ANALYSIS.request("sample")],
    saved_items=lambda workspace: saved_models(workspace, "ideology", "Learned lexicon"),
    shipped_models={DEFAULT_LEXICON: _congress_lexicon},
    shipped_fits={
        DEFAULT_FIT: Settings(),
        "campaigns": Settings(),
        "debates": Settings(),
        "floor": Settings(),
        "conventions": Settings(group="party"),
        "sotu": Settings(),
    },
)
