"""Hedges and authority markers in one speech."""

from dataclasses import replace
from functools import cached_property, partial

from polispeech.analyses.markers.charts import COLORS
from polispeech.analyses.markers.classifier import Classifier
from polispeech.analyses.markers.model import Fit, Settings
from polispeech.analyses.markers.model.findings import NO_LIE
from polispeech.analyses.markers.model.fitting import mark
from polispeech.analyses.markers.report.methods import PAPER, speech_methods
from polispeech.analyses.markers.report.speech import scored
from polispeech.errors import InputError
from polispeech.progress import Progress
from polispeech.report.sources import settings_of
from polispeech.speech.comparison import ComparisonGroup, Measure, Others
from polispeech.speech.comparison.scores import OVER_PASSAGES
from polispeech.speech.layers import (
    FitRepository,
    Layer,
    Speech,
    SpeechScorer,
    family,
    no_fit,
    require_encoder,
)
from polispeech.speech.reading import Mark, Reading
from polispeech.store.fits import FitRecord, Method
from polispeech.text.hub import require_torch

_MARKS = {
    "hedge": Mark("Hedge", COLORS["hedge"], "underline wavy"),
    "authority": Mark("Authority marker", COLORS["authority"], "bold", "Authority"),
}


class _Scorer(SpeechScorer):
    """The classifier and terms of a fit that holds the speech, or else the default ones."""

    def __init__(self, analysis: Method, speech: Speech, repository: FitRepository) -> None:
        super().__init__(analysis, repository)
        self.settings = Settings()
        if record := repository.holding(speech, analysis, repository.records_for(analysis, speech)):
            self.settings = settings_of(record, Settings)
        self.digest = record.model if record else self._classifier.digest
        self.key = (self.digest, self.settings.all_terms, self.settings.min_words)

    @cached_property
    def _classifier(self) -> Classifier:
        return Classifier.open(self.repository.workspace, self.settings)

    def _records(self, reference: str) -> list[FitRecord]:
        return [
            record
            for record in self.repository.records(self.analysis, family(reference))
            if (record.model, record.settings["all_terms"])
            == (self.digest, self.settings.all_terms)
        ]

    def _holding(self, speech: Speech) -> FitRecord | None:
        return self.repository.holding(speech, self.analysis, self._records(speech.reference))

    def is_slow(self, speech: Speech) -> bool:
        speech.corpus.require_language("english")
        if self._holding(speech):
            return False
        if self._classifier.digest != self.digest:
            raise InputError(
                "The classifier or its terms have changed since the fit that holds the first "
                "speech. Run that fit again on Corpora."
            )
        if self._classifier.model.head:
            require_encoder(self._classifier.model.encoder)
        else:
            require_torch()
        return True

    def read(self, speech: Speech, progress: Progress) -> Reading:
        if record := self._holding(speech):
            markers = self.repository.fit(record, self.analysis).markers
            markers = markers[markers["id"] == speech.id]
        else:
            terms = self._classifier.model.terms
            terms = terms.assign(counted=terms["counted"] | self.settings.all_terms)
            markers = mark(speech.corpus, terms, self._classifier.judge(keep=False), progress)
        markers = markers[markers["counted"]]
        scores, finding = scored(speech.corpus.spoken[0], markers, self.settings.min_words)
        return Reading(
            finding=finding,
            spans=markers.rename(columns={"probability": "score"}),
            marks=_MARKS,
            note=f"A deeper tint is a surer judgement. {NO_LIE} Prepared text hedges less than a "
            "transcript.",
            scores=scores,
            methods=partial(self._methods, record),
            paper=PAPER,
            record=record,
        )

    def _methods(self, record: FitRecord | None) -> str:
        used = self.repository.fit(record, self.analysis) if record else self._classifier.model
        return f"{speech_methods(record, used)} {OVER_PASSAGES}"

    def others(self, measure: Measure, peers: ComparisonGroup) -> Others:
        """Where the fit knows the speech's delivery, only speeches of the same."""
        for record in self._records(peers.reference):
            fit: Fit = self.repository.fit(record, self.analysis)
            speeches, limited = fit.speeches[fit.speeches["words"] >= self.settings.min_words], {}
            if fit.delivery and speeches[fit.delivery].nunique() > 1:
                for kind in speeches.loc[speeches["id"] == peers.id, fit.delivery]:
                    speeches = speeches[speeches[fit.delivery] == kind]
                    limited = dict.fromkeys(peers.groups(speeches), f"delivery “{kind}”")
            rates = speeches[measure.name] / speeches["words"]
            return replace(
                self.repository.scored_in(peers, record, speeches, rates), limited=limited
            )
        raise no_fit(self.analysis)


LAYER = Layer("Hedges and authority", _Scorer)
