"""Paragraphs that attack an elite, or that show a concept of the user's own."""

from functools import cached_property, partial

from polispeech.analyses.paragraphs.charts import strip
from polispeech.analyses.paragraphs.model import Classifier, Fit, Settings, findings, fit
from polispeech.analyses.paragraphs.report.methods import PAPER, Describer
from polispeech.analyses.paragraphs.report.speech import scored
from polispeech.analyses.paragraphs.task import FindClassifier
from polispeech.errors import InputError
from polispeech.progress import Progress
from polispeech.report.style import ACCENT
from polispeech.speech.comparison import ComparisonGroup, Measure, Others
from polispeech.speech.comparison.scores import OVER_PASSAGES
from polispeech.speech.layers import (
    FitRepository,
    Speech,
    SpeechScorer,
    family,
    no_fit,
    require_encoder,
)
from polispeech.speech.reading import Mark, Reading
from polispeech.store.fits import FitRecord, Method
from polispeech.text.encoders import encode, encoder_spec


class Scorer(SpeechScorer):
    """The classifier of the fit that a link came from, or else the analysis's default one."""

    def __init__(
        self,
        find: FindClassifier,
        describer: Describer,
        analysis: Method,
        speech: Speech,
        repository: FitRepository,
    ) -> None:
        super().__init__(analysis, repository)
        self.describe, self.find = describer.speech_methods, partial(find, repository.workspace)
        records = repository.records(analysis)
        if linked := next((one for one in records if one.name == speech.asked.get("fit")), None):
            self.concept, self.key = linked.settings["classifier"], linked.model
        else:
            self.concept, self.key = None, self.find(None).digest

    @cached_property
    def _classifier(self) -> Classifier:
        saved = self.find(self.concept)
        if saved.digest != self.key:
            raise InputError("The classifier has changed since that fit. Run it again on Corpora.")
        return saved.load()

    def _records(self, reference: str) -> list[FitRecord]:
        return [
            r
            for r in self.repository.records(self.analysis, family(reference))
            if r.model == self.key
        ]

    def _holding(self, speech: Speech) -> FitRecord | None:
        return self.repository.holding(speech, self.analysis, self._records(speech.reference))

    def is_slow(self, speech: Speech) -> bool:
        if self._holding(speech):
            return False
        model = self._classifier
        speech.corpus.require_language(model.language)
        require_encoder(encoder_spec(model.encoder).repository)
        return True

    def read(self, speech: Speech, progress: Progress) -> Reading:
        if record := self._holding(speech):
            result: Fit = self.repository.fit(record, self.analysis)
        else:  # with no cache of vectors: nothing of a pasted speech goes to disk
            result = fit(speech.corpus, self._classifier, Settings(), encode, progress)
        paragraphs = result.paragraphs[result.paragraphs["id"] == speech.id]
        if paragraphs.empty:
            raise InputError(
                "This speech has no score: it has no words in the classifier's language."
            )
        score, finding = scored(result, paragraphs)
        flagged = paragraphs[paragraphs["probability"] >= result.threshold]
        short = "Anti-elite" if result.concept == findings.CONCEPT else result.concept
        used = result if record else self._classifier
        return Reading(
            finding=finding,
            spans=flagged.assign(label=result.concept, score=flagged["probability"]),
            marks={result.concept: Mark(f"Flagged for {result.concept}", ACCENT, "hatch", short)},
            note=f"A paragraph is flagged from a probability of {result.threshold:.0%}, and a "
            f"deeper tint is a higher one. {result.accuracy}",
            strip=partial(strip, paragraphs, len(speech.text), result.threshold),
            scores=(score,),
            methods=lambda: f"{self.describe(record, used)} {OVER_PASSAGES}",
            paper=PAPER,
            record=record,
        )

    def others(self, measure: Measure, peers: ComparisonGroup) -> Others:
        for record in self._records(peers.reference):
            speeches = self.repository.fit(record, self.analysis).speeches
            return self.repository.scored_in(peers, record, speeches, speeches["share"])
        raise no_fit(self.analysis)
