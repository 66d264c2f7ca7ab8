"""How tones were learnt, how to read the result, and how far to trust it."""

import pandas as pd

from polispeech.analyses.tone.model import PAPER, Fit
from polispeech.report.pieces import Block
from polispeech.report.sources import cite, paragraph
from polispeech.store.fits import FitRecord
from polispeech.wording import count_of

_MOST_NOTES = 8


def title(fit: Fit) -> str:
    return "Tone of voice"


def reading(fit: Fit) -> list[Block]:
    """How to read the result."""
    return [
        "A tone is whatever the labels call so, as a model of one speaker's voice hears it. It is "
        "not a motive. Read each accuracy beside what always guessing the commonest tone would get."
    ]


def trust(fit: Fit, record: FitRecord) -> list[Block]:
    """The limit of the accuracy, and what was left out."""
    flattering = (
        "Settings that were chosen by cross-validation saw the labels that also give the accuracy. "
        "With one speaker and few labels, that accuracy is somewhat flattering."
    )
    chosen = not (record.settings["sounds"] and record.settings["ridge"])
    held_out = "Each labelled utterance is scored only by models that did not train on it."
    return [held_out, *([flattering] if chosen else []), *note_blocks(fit.notes)]


def note_blocks(notes: list[str]) -> list[Block]:
    """A fit's notes as paragraphs or, if they are many, as one table."""
    return [pd.DataFrame({"Notes on the data": notes})] if len(notes) > _MOST_NOTES else [*notes]


def methods(fit: Fit, record: FitRecord) -> str:
    """What was done, with this fit's settings."""
    return paragraph(
        record,
        "We classified the tone of "
        f"{count_of(fit.utterances['predicted'].ne('').sum(), 'utterance')} "
        f"in “{record.source.name}” from their sound, by the method of Knox and Lucas as "
        "PoliSpeech implements it.",
        models(fit, record),
        "Accuracy is out of bag, with Wilson's 95% intervals.",
    )


def models(fit: Fit, record: FitRecord) -> str:
    """The tone models of a tone fit or of a court's."""
    settings, speakers = record.settings, fit.speakers
    labels = count_of(speakers["labels"].sum(), "label")

    def used(name: str) -> str:
        values = " or ".join(f"{value:g}" for value in sorted(set(speakers[name])))
        return values + ("" if settings[name] else " (by cross-validation)")

    return (
        f"For each of {count_of(len(speakers), 'speaker')} and each tone ({', '.join(fit.tones)}), "
        f"Gaussian hidden Markov models on {81 if settings['differences'] else 27} audio features "
        f"were trained on {settings['bags']} resamples of {labels}"
        f" in all, with {used('sounds')} hidden states, a ridge of {used('ridge')}, and "
        f"{count_of(settings['restarts'], 'starting point')} (seed {settings['seed']})."
    )


def citation(fit: Fit, record: FitRecord) -> str:
    """The paper and the data."""
    return cite(record, PAPER)
