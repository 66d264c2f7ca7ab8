"""How paragraphs were scored, how to read their shares, and how far to trust them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, TypeVar

from polispeech.analyses.paragraphs.model import Classifier, Fit, findings
from polispeech.errors import InputError
from polispeech.report.pieces import Block
from polispeech.report.sources import cite, models_beside, paragraph, sample
from polispeech.store import folder
from polispeech.store.fits import FitRecord
from polispeech.text.encoders import ENCODERS
from polispeech.wording import count_of

Model = TypeVar("Model", bound=Classifier)

PAPER = (
    "Caleb Ziolkowski, “Vox Populism: Analysis of the Anti-Elite Content of Presidential "
    "Candidates' Speeches”, master's thesis, UCLA, 2021."
)


@dataclass(frozen=True)
class ClassifierCard:
    """What the methods say of one classifier."""

    description: str
    encoder: str
    validation: Sequence[Block] = ()  # if there is more of it than the fit's own `accuracy`


@dataclass(frozen=True)
class Describer(Generic[Model]):
    """Writes the `card` of the saved classifiers of one `kind`."""

    kind: str
    model_type: type[Model]
    card: Callable[[Model], ClassifierCard]

    def card_of(self, record: FitRecord) -> ClassifierCard | None:
        """Describes the very classifier that made a fit, if it is still here."""
        for path in models_beside(record, self.kind):
            with suppress(InputError):  # another model's damage is no concern of this fit
                if record.model.startswith(folder.digest(path)):  # an encoder's revision may follow
                    return self.card(folder.load(path, self.model_type))
        return None

    def speech_methods(self, record: FitRecord | None, used: Fit | Classifier) -> str:
        """How one speech is scored, by a saved fit or by the classifier itself."""
        if isinstance(used, self.model_type):
            return _scoring(self.card(used), used)
        return _scoring(self.card_of(record) if record else None, used)


def title(fit: Fit) -> str:
    return "Anti-elite rhetoric" if fit.concept == findings.CONCEPT else f"“{fit.concept}”"


def reading(fit: Fit) -> list[Block]:
    """How to read the result."""
    noun = "share" if fit.gives_shares else "score"
    return [
        f"A classifier gives each paragraph a probability. {_share(fit)} A whole paragraph counts "
        "even when one sentence earns the score, and a repeated one counts each time. Applause "
        "and other people's turns are left out.",
        f"An interval shows how much the {noun} varies between speeches, or for a party between "
        "its speakers. It does not cover the classifier's own errors. A change is called a "
        f"rise or a fall only if it stands out among all the changes compared. The {noun} "
        "measures what was said, not whether it is true.",
    ]


def trust(fit: Fit, classifier: ClassifierCard | None) -> list[Block]:
    """The validation of the classifier that was used."""
    return list(classifier.validation) if classifier and classifier.validation else [fit.accuracy]


def methods(fit: Fit, record: FitRecord, classifier: ClassifierCard | None) -> str:
    """What was done, with this fit's classifier."""
    speeches = fit.speeches[fit.speeches["words"] > 0]
    phases = (
        f"Phases are from the column “{record.settings['phase'] or 'phase'}”, and a change is "
        "called clear only if it stands after Bonferroni's correction."
    )
    return paragraph(
        record,
        f"We scored {count_of(len(fit.paragraphs), 'paragraph')} of {sample(speeches)} in "
        f"“{record.source.name}” for “{fit.concept}”, following Ziolkowski as PoliSpeech "
        "implements it.",
        _scoring(classifier, fit),
        "Pooled figures have Korn and Graubard's 95% intervals, from a jackknife over speeches or, "
        "where a group pools several people, over speakers. They do not cover the classifier's "
        "errors.",
        phases if (speeches["phase"] != "").any() else "",
        *fit.notes,
    )


def _scoring(classifier: ClassifierCard | None, used: Fit | Classifier) -> str:
    gone = "Its classifier has since been replaced or deleted, and cannot be described."
    return (
        f"{classifier.description if classifier else gone} {_share(used)} A paragraph is flagged "
        f"from a probability of {used.threshold:.2f}. {used.accuracy}"
    )


def _share(used: Fit | Classifier) -> str:
    if used.counts_flagged:
        return "A speech's share is the part of its words that lies in flagged paragraphs."
    mean = "A speech's score is the mean probability of its paragraphs, weighted by their words."
    ranks = " With too few randomly drawn labels, it ranks speeches and is no share of words."
    return mean if used.gives_shares else mean + ranks


def citation(record: FitRecord, classifier: ClassifierCard | None) -> str:
    """The thesis, the encoder and the data."""
    return cite(record, PAPER, *([f"Encoder: {classifier.encoder}."] if classifier else []))


def encoder_name(encoder: str) -> str:
    """An encoder as it is published."""
    return ENCODERS[encoder].repository if encoder in ENCODERS else encoder
