"""Paragraphs that attack an elite, or that show a concept of the user's own."""

from functools import cached_property, partial

from polispeech.antielite import Classifier, Fit, Settings, findings, fit
from polispeech.charts.antielite import strip
from polispeech.charts.style import ACCENT
from polispeech.commands._layers import (
    Layer,
    Lens,
    Shelf,
    Speech,
    family,
    no_fit,
    require_encoder,
)
from polispeech.commands.anti_elite import ANALYSIS, classifier
from polispeech.comparison import Circle, Measure, Others
from polispeech.errors import InputError
from polispeech.progress import Progress
from polispeech.report.antielite.speech import scored
from polispeech.report.reading import Mark, Reading
from polispeech.store.fits import FitRecord
from polispeech.text.encoders import encode, encoder_spec


class _Lens(Lens):
    """The classifier of the fit that a link came from, or else the default one."""

    def __init__(self, speech: Speech, shelf: Shelf) -> None:
        self.shelf, self.concept = shelf, None
        records = shelf.records_for(ANALYSIS, speech)
        if records and records[0].name == speech.asked.get("fit"):
            self.concept, self.key = records[0].settings["classifier"], records[0].model
        else:
            self.key = self._opened[1]

    @cached_property
    def _opened(self) -> tuple[Classifier, str]:
        return classifier(self.shelf.workspace, self.concept)

    def _records(self, reference: str) -> list[FitRecord]:
        return [r for r in self.shelf.records(ANALYSIS, family(reference)) if r.model == self.key]

    def _holding(self, speech: Speech) -> FitRecord | None:
        return self.shelf.holding(speech, ANALYSIS, self._records(speech.reference))

    def is_slow(self, speech: Speech) -> bool:
        if self._holding(speech):
            return False
        model, digest = self._opened
        if digest != self.key:
            raise InputError("The classifier has changed since that fit. Run it again on Corpora.")
        speech.corpus.require_language(model.language)
        require_encoder(encoder_spec(model.encoder).repository)
        return True

    def read(self, speech: Speech, progress: Progress) -> Reading:
        if record := self._holding(speech):
            result: Fit = self.shelf.fit(record, ANALYSIS)
        else:  # with no cache of vectors: nothing of a pasted speech goes to disk
            result = fit(speech.corpus, self._opened[0], Settings(), encode, progress)
        paragraphs = result.paragraphs[result.paragraphs["id"] == speech.id]
        if paragraphs.empty:
            raise InputError(
                "This speech has no score: it has no words in the classifier's language."
            )
        score, finding = scored(result, paragraphs)
        flagged = paragraphs[paragraphs["probability"] >= result.threshold]
        short = "Anti-elite" if result.concept == findings.CONCEPT else result.concept
        return Reading(
            finding=finding,
            spans=flagged.assign(label=result.concept, score=flagged["probability"]),
            marks={result.concept: Mark(f"Flagged for {result.concept}", ACCENT, "hatch", short)},
            note=f"A paragraph is flagged from a probability of {result.threshold:.0%}, and a "
            f"deeper tint is a higher one. {result.accuracy}",
            strip=partial(strip, paragraphs, len(speech.text), result.threshold),
            scores=(score,),
            analysis=ANALYSIS.name,
            record=record,
            model=None if record else self._opened[0],
        )

    def others(self, measure: Measure, circle: Circle) -> Others:
        for record in self._records(circle.reference):
            speeches = self.shelf.fit(record, ANALYSIS).speeches
            return self.shelf.scored_in(circle, record, speeches, speeches["share"])
        raise no_fit(ANALYSIS)


LAYER = Layer("anti-elite", "Anti-elite", _Lens, order=20)
