"""Say which phrases one speech uses for the first time, more or less than earlier ones.

It is set against its speaker's earlier speeches in the same corpus, unless options choose others.
"""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from polispeech.analyses.declaration import CORPUS, Action, Outcome, Request
from polispeech.analyses.topics.keywords import policy_words
from polispeech.corpus.dates import checked_date
from polispeech.errors import InputError
from polispeech.options import option
from polispeech.progress import Progress
from polispeech.services import people
from polispeech.services.earlier import ALL, described
from polispeech.services.speech import one_speech
from polispeech.speech.story.novelty import Novelty
from polispeech.speech.story.recycling import copies_of
from polispeech.store import Workspace
from polispeech.store.data import Data, general_choices, open_data
from polispeech.wording import with_and

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Texts:
    """Which speech, and what it is set against."""

    id: str = option("", "", "the speech; “inspect CORPUS --out DIR” lists the ids")
    against: str | None = option(
        None, "", "take the other speeches from this corpus or file", metavar="CORPUS"
    )
    speaker: str | None = option(
        None, "", "whose speeches to compare with, or “all” (default: the same speaker's)"
    )
    since: str | None = option(None, "", "only speeches from this date on", metavar="DATE")
    before: str | None = option(
        None, "", "only speeches before this date (default: the speech's own)", metavar="DATE"
    )


def compare_within(workspace: Workspace, data: Data, asked: Texts) -> Novelty:
    """For the command line and the API, which name the texts themselves."""
    corpus = open_data(workspace, data, save=False).corpus
    speech = one_speech(corpus, asked.id)
    others = corpus.subset(corpus.documents["id"] != speech.documents["id"].iloc[0])
    if asked.against:
        others = open_data(
            workspace, Data(asked.against, general_choices(data.choices)), False
        ).corpus
        others.require_language(corpus.language)
        others = others.subset(~copies_of(speech, others))
    document = speech.documents.iloc[0]
    name, speakers = asked.speaker or document["speaker"], others.documents["speaker"]
    if name and name.lower() != ALL:
        names = others.documents.assign(person=speakers)
        name = _only(people.match(names, name).candidates, name)
        others = others.subset(speakers == name)
    before = checked_date(asked.before) or (document["date"] if others.has("date") else "")
    dates = others.documents["date"]
    in_time = (dates < before) & (dates != "") if before else True
    others = others.subset((dates >= checked_date(asked.since)) & in_time)
    if not len(others):
        whose = (f" by {name}" if name else "") + (f" before {before}" if before else "")
        raise InputError(
            f"There is no speech{whose} to compare with. "
            "Choose others, with --against, --speaker or --before."
        )
    which = "earlier " if before and before <= document["date"] else "other "
    references = pd.Series(asked.against or data.name, others.documents.index)
    by = "" if name.lower() == ALL else name
    against = described(references, others.documents["date"], which, by)
    return Novelty.of(speech, others, against, policy_words())


def _only(candidates: Sequence[str], name: str) -> str:
    if len(candidates) > 1:
        raise InputError(f"“{name}” may be {with_and(candidates)}. Say which, with --speaker.")
    return candidates[0] if candidates else name


def _run(request: Request, workspace: Workspace, progress: Progress) -> Outcome:
    novelty = compare_within(workspace, request.data, request.inputs)
    for note in novelty.speech.notes:
        log.warning(note)
    lines = (f"{finding.text} {finding.figures}".strip() for finding in novelty.findings())
    return Outcome("\n".join(lines), novelty.tables)


WHATS_NEW = Action(
    name="whats-new", about=__doc__, data=CORPUS, inputs_type=Texts, run=_run, computes=True
)
