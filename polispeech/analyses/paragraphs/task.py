"""Prepare the scoring of a corpus by a saved classifier."""

from collections.abc import Callable
from typing import Any, NamedTuple

from polispeech.analyses.declaration import Request, Task
from polispeech.analyses.paragraphs.model import Classifier, Fit, Settings, fit
from polispeech.progress import Progress
from polispeech.store import Workspace
from polispeech.store.data import open_data
from polispeech.store.vectors import cached_encoder


class SavedClassifier(NamedTuple):
    digest: str
    load: Callable[[], Classifier]


#: Finds the classifier that the setting `classifier` names.
FindClassifier = Callable[[Workspace, str | None], SavedClassifier]


def prepare(
    find: FindClassifier, request: Request[Settings, Any], workspace: Workspace, progress: Progress
) -> Task:
    """An analysis's `prepare`, once it is given `find`."""
    classifier = find(workspace, request.settings.classifier)
    corpus, source = open_data(workspace, request.data)

    def compute(progress: Progress) -> Fit:
        encode = cached_encoder(workspace.root)
        return fit(corpus, classifier.load(), request.settings, encode, progress)

    return Task(source, compute, classifier.digest, corpus.notes)
