"""What an analysis declares about itself, and the request that runs it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from polispeech.errors import InputError
from polispeech.options import NoOptions
from polispeech.progress import Progress
from polispeech.store.data import Data

if TYPE_CHECKING:
    from pathlib import Path

    import pandas as pd

    from polispeech.corpus import Corpus
    from polispeech.report.previews import Preview
    from polispeech.report.stories import Reporter
    from polispeech.speech.layers import Layer
    from polispeech.speech.speakers.rates import SpeechRates
    from polispeech.store import Workspace
    from polispeech.store.bundles import Section
    from polispeech.store.fits import FitRecord, Source
    from polispeech.store.saved_items import SavedItem

Settings = TypeVar("Settings")
Inputs = TypeVar("Inputs")


@dataclass(frozen=True)
class Request(Generic[Settings, Inputs]):
    """One piece of work, as the command line, the API and the dashboard all ask for it."""

    command: Command
    data: Data
    settings: Settings  # part of a fit's identity
    inputs: Inputs  # further files and names; their content is part of it, through the Task
    again: bool = False  # refit even if this fit is saved


@dataclass(frozen=True)
class Task:
    """A fit whose inputs have been read and checked."""

    source: Source
    compute: Callable[[Progress], Any]
    model: str = ""  # the digest of any model, or other input, that the result depends on
    notes: Sequence[str] = ()  # what reading left out or changed


@dataclass(frozen=True)
class Outcome:
    """What a request gives back."""

    summary: str
    tables: Callable[[], Mapping[str, pd.DataFrame]] = dict  # what --out writes
    record: FitRecord | None = None  # the fit that it made or found
    files: Callable[[], Mapping[str, str]] = dict  # by name, the texts that --out writes too


class Page(NamedTuple):
    """An entry of the dashboard's menu."""

    file: str
    name: str
    icon: str  # one of Material's
    question: str


TRAIN = Page("pages/train.py", "Train", "school", "Label examples, and train your own classifier.")
CONCEPTS = Page("pages/concept.py", "Your concepts", "label", "Who uses a concept of your own?")


class DataArgument(NamedTuple):
    """What stands after an analysis's name on the command line."""

    metavar: str
    help: str = ""  # a corpus has its own
    required: bool = True


CORPUS = DataArgument("CORPUS")


class Estimate(NamedTuple):
    """How "Run everything" would run an analysis. `benchmarks.plan_speed` checks the times."""

    core_seconds: float  # on one core
    settings: Any = None  # if the defaults do not suit the corpus
    note: str = ""  # what a user should know before it runs


@dataclass(frozen=True, kw_only=True, eq=False)
class Command:
    """Something that can be requested. Its settings and inputs are dataclasses of `option`s."""

    name: str
    about: str  # its help; the first line stands alone
    data: DataArgument | None = None
    settings_type: type[Any] = NoOptions
    inputs_type: type[Any] = NoOptions
    for_visitors: bool = False  # a class's visitors may run it, so it downloads and deletes nothing

    @property
    def takes_corpus(self) -> bool:
        return self.data is not None and self.data.metavar == CORPUS.metavar

    def request(self, data: Data | str = "", settings: Any = None, inputs: Any = None) -> Request:
        """A request for this command, with the defaults for what is not given."""
        data = Data(data) if isinstance(data, str) else data
        return Request(self, data, settings or self.settings_type(), inputs or self.inputs_type())


@dataclass(frozen=True, kw_only=True, eq=False)
class Action(Command):
    """A command that makes no fit, such as training a model or a download."""

    run: Callable[[Request, Workspace, Progress], Outcome]
    computes: bool = False  # it has tables for --out, and can use a cluster


@dataclass(frozen=True, kw_only=True, eq=False)
class Analysis(Command):
    """All that the rest of PoliSpeech knows about an analysis."""

    title: str
    pages: Sequence[Page]  # the first shows its fits
    version: int  # raise it when the same input would give another result
    fit_type: type
    #: Reads and checks a request. It is called to find a saved fit too, so the work is `compute`'s.
    prepare: Callable[[Request, Workspace, Progress], Task]
    tables: Callable[[Any], Mapping[str, pd.DataFrame]]
    summary: Callable[[Any], str]
    reporter: Reporter
    for_visitors: bool = True
    data: DataArgument = CORPUS
    sentences_page: str = ""  # the page that opens on sentences, if that is not the first
    published: str = ""  # the title of its paper's own results, if its pages draw those too
    warnings: Callable[[Any], Iterable[str]] = lambda fit: ()
    #: The name of another analysis, if some settings are a way of asking for that one.
    delegate: Callable[[Any], str | None] = lambda settings: None
    #: Puts it in "Run everything" and in reports. Raises InputError to say what a corpus lacks.
    estimate: Callable[[Corpus], Estimate] | None = None
    encoder: Callable[[], str] | None = None  # the hub model that its shipped classifier needs
    layer: Layer | None = None  # how it marks one speech
    previews: Mapping[str, Preview] = field(default_factory=dict)  # Home's chart, by page's file
    #: A fit's measures speech by speech, which puts them on a speaker's page.
    speech_rates: Callable[[Any], Sequence[SpeechRates]] | None = None
    actions: Sequence[Action] = ()
    #: Small fictional fits that compile its kernels. Any files go in the given folder.
    warm_up: Callable[[Path], Iterable[Request]] = lambda scratch: ()
    #: What a user keeps for it beside fits, and how that travels to a colleague.
    saved_items: Callable[[Workspace], Iterable[SavedItem]] = lambda workspace: ()
    bundle_section: Section | None = None
    #: What `rebuild` makes: each model's builder, and each source's settings.
    shipped_models: Mapping[str, Callable[[Workspace, Progress], Any]] = field(default_factory=dict)
    shipped_fits: Mapping[str, Any] = field(default_factory=dict)

    @property
    def page(self) -> str:
        """The file of the page that shows its fits."""
        return self.pages[0].file


def million_words(corpus: Corpus) -> float:
    """A quick estimate of a corpus's size, from its characters."""
    return float(corpus.documents["text"].str.len().sum()) / 5.7 / 1e6


def require_english(corpus: Corpus) -> None:
    """For the `estimate` of an analysis whose shipped model reads no other language."""
    if corpus.language != "english":
        raise InputError("Needs English text: its ready-made model reads no other language.")
