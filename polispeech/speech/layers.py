"""What an analysis needs in order to mark one speech, and to set it against others."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import pandas as pd

from polispeech.corpus import Corpus
from polispeech.errors import InputError
from polispeech.progress import Progress
from polispeech.report.pieces import Finding
from polispeech.speech.comparison import ComparisonGroup, Measure, Others
from polispeech.speech.comparison.groups import DESCRIBED, nearest
from polispeech.speech.reading import Reading
from polispeech.speech.story.debate import Debate
from polispeech.store import Workspace, folder
from polispeech.store.corpora import list_corpora, open_corpus, source_of
from polispeech.store.fits import FitRecord, Method, find_fits
from polispeech.store.recordings import Recording
from polispeech.text.hub import local_model, require_runtime

Result = TypeVar("Result")
_TWINS = ("sotu", "sotu_modern")  # the second's speeches are in the first, under the same ids


def family(reference: str) -> list[str]:
    """A corpus, and then any other in which its ids mean the same speeches."""
    twins = _TWINS if reference in _TWINS else ()
    return list(dict.fromkeys([reference, *twins])) if reference else []


@dataclass(frozen=True)
class Speech:
    """One speech, and what was asked of its layers."""

    corpus: Corpus  # holds this one document
    reference: str = ""  # the corpus that it comes from; empty if it was pasted
    #: "fit", the fit that a link came from, of whichever analysis; and the value of any `Choice`
    asked: Mapping[str, str] = field(default_factory=dict)
    recording: Recording | None = None  # whose transcript its text is
    last_heard: str = ""  # if it was brought undated: the latest date known of its speaker

    @property
    def document(self) -> pd.Series:
        return self.corpus.documents.iloc[0]

    @property
    def id(self) -> str:
        return str(self.document["id"])

    @property
    def text(self) -> str:
        return str(self.document["text"])

    @property
    def characters(self) -> int:
        """How much of the text is counted."""
        return len(self.text) - sum(end - start for start, end in self.corpus.skipped[0])

    @property
    def words(self) -> int:
        return int(self.corpus.words[0])

    @cached_property
    def debate(self) -> Debate | None:
        """The debate that its text holds, if it is a transcript of one."""
        return Debate.of(self.corpus)


class FitRepository:
    """Where layers get fits and text. The dashboard keeps them longer, in its own subclass."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._cache: dict[Hashable, Any] = {}
        self._records: dict[Hashable, list[FitRecord]] = {}

    def remember(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        """What `compute` gives, computed once for each key."""
        if key not in self._cache:
            self._cache[key] = compute()
        return self._cache[key]

    def fit(self, record: FitRecord, analysis: Method) -> Any:
        return self.remember(record.path, lambda: folder.load(record.path, analysis.fit_type))

    def corpus(self, reference: str) -> Corpus:
        return self.remember(reference, lambda: open_corpus(self.workspace, reference))

    def records(self, analysis: Method, references: Sequence[str] | None = None) -> list[FitRecord]:
        """The current fits of these corpora in turn, or of any: shipped first, then the newest."""
        key = (analysis.name, references if references is None else tuple(references))
        if key not in self._records:
            found = find_fits(self.workspace, analysis, references)
            self._records[key] = [record for record in found if record.source.reference]
        return self._records[key]

    def records_for(self, analysis: Method, speech: Speech) -> list[FitRecord]:
        """The fits that may hold a speech, led by the one that a link came from."""
        records = self.records(analysis, family(speech.reference))
        return sorted(records, key=lambda record: record.name != speech.asked.get("fit"))

    def holding(
        self, speech: Speech, analysis: Method, records: Sequence[FitRecord]
    ) -> FitRecord | None:
        """The first of some fits that has scored a speech."""
        held = (r for r in records if (self.fit(r, analysis).speeches["id"] == speech.id).any())
        return next(held, None)

    def scored_in(
        self, peers: ComparisonGroup, record: FitRecord, speeches: pd.DataFrame, values: pd.Series
    ) -> Others:
        """A fit's speeches with their `values`. The fit may be of another corpus of the family."""
        table = speeches.reindex(columns=[*DESCRIBED, "words"], fill_value="").assign(value=values)
        source = record.source
        if source.reference != peers.reference:
            corpus = self.corpus(peers.reference)
            if not (inside := table["id"].isin(corpus.documents["id"])).all():
                table, source = table[inside], source_of(corpus, peers.reference)
        return Others(table, source.name, source.fictional)

    def scored_now(
        self, peers: ComparisonGroup, model: Hashable, score: Callable[[Corpus], pd.Series]
    ) -> Others:
        """The speeches nearest to one, scored on the spot. `score` gives a value for each id."""
        listings = list_corpora(self.workspace)
        if not (listing := listings.get(peers.reference)) or not listing.available:
            name = listing.title if listing else peers.reference
            raise InputError(f"It needs the text of “{name}”, which is not on this machine.")
        corpus = self.corpus(peers.reference)
        name = source_of(corpus, peers.reference).name

        def compute() -> Others:
            some, limited = nearest(corpus, peers)
            speeches = some.documents.reindex(columns=DESCRIBED, fill_value="")
            values = speeches["id"].map(score(some)) if len(some) else []
            speeches = speeches.assign(words=some.words, value=pd.Series(values, dtype=float))
            return Others(speeches, name, corpus.fictional, limited)

        return self.remember((model, peers, corpus.digest, name), compute)


def no_fit(analysis: Method) -> InputError:
    """Why a measure that needs an encoder has nothing to be compared with."""
    return InputError(
        "That corpus has no fit by the classifier that read this speech, and the scores of two "
        f"classifiers do not compare. Run “{analysis.title}” for it on Corpora."
    )


class NeedsEncoder(InputError):
    """A layer could read the speech after one download."""

    def __init__(self, repository: str) -> None:
        super().__init__("Reading new text needs an encoder, which is downloaded once.")
        self.repository = repository


def require_encoder(repository: str) -> None:
    """Refuse to go on if that would start a download."""
    require_runtime(repository)
    if local_model(repository) is None:
        raise NeedsEncoder(repository)


@dataclass(frozen=True)
class Choice:
    """A setting of a layer, for a menu."""

    name: str  # in `Speech.asked`
    label: str
    options: Mapping[str, str]  # each value, and how it is shown
    default: str
    clears: tuple[str, ...] = ()


class SpeechScorer:
    """A layer with its model settled, so that whatever it scores can be compared.

    Each method may raise InputError to say why it cannot.
    """

    key: Hashable  # tells the model from all others
    choices: Sequence[Choice] = ()

    def __init__(self, analysis: Method, repository: FitRepository) -> None:
        self.analysis, self.repository = analysis, repository

    def is_slow(self, speech: Speech) -> bool:
        """Whether reading takes an encoder."""
        return False

    def read(self, speech: Speech, progress: Progress) -> Reading:
        raise NotImplementedError

    def others(self, measure: Measure, peers: ComparisonGroup) -> Others:
        """The scores, on one of its readings' measures, of the corpus that `peers` names."""
        raise NotImplementedError

    def remarks(self, reading: Reading, peers: ComparisonGroup) -> list[Finding]:
        """Lines for the brief, on how a reading differs from others in what has no `Score`."""
        return []


@dataclass(frozen=True)
class Layer:
    """How an analysis marks one speech."""

    title: str
    #: Given the analysis itself, the scorer whose model suits a speech.
    scorer: Callable[[Method, Speech, FitRepository], SpeechScorer]
    only_from_links: bool = False  # it has no model but that of the fit that a link came from
