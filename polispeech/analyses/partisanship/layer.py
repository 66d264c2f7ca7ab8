"""The partisan phrases in one speech."""

from contextlib import suppress

import numpy as np
import pandas as pd

from polispeech.analyses.partisanship.charts import side_styles
from polispeech.analyses.partisanship.model import Fit
from polispeech.analyses.partisanship.model.findings import default_period
from polispeech.analyses.partisanship.model.periods import period_of
from polispeech.analyses.partisanship.model.phrase_findings import one_speech, phrases_are_clear
from polispeech.analyses.partisanship.model.spans import leaning_spans
from polispeech.analyses.partisanship.report.methods import PAPER, speech_methods
from polispeech.corpus import Corpus
from polispeech.errors import InputError
from polispeech.progress import Progress
from polispeech.speech.comparison import ComparisonGroup, Measure, Others, over_passages
from polispeech.speech.comparison.scores import OVER_PASSAGES
from polispeech.speech.layers import Choice, FitRepository, Layer, Speech, SpeechScorer
from polispeech.speech.reading import Mark, Reading
from polispeech.store.fits import Method

FEWEST_PHRASES = 10  # that make a score
DEFAULT_FIT = "floor"  # for one speech, and on both pages
_NO_MIDDLE = "Half is no neutral point: compare the share with other speeches’."


class _Scorer(SpeechScorer):
    def __init__(self, analysis: Method, speech: Speech, repository: FitRepository) -> None:
        super().__init__(analysis, repository)
        records = {record.name: record for record in repository.records(self.analysis)}
        if not records:
            raise InputError("There is no partisanship fit yet. Run one on Corpora.")
        titles = {
            name: (record.title or record.source.name)
            + ("" if record.shipped else f" (fit {name[:6]})")
            for name, record in records.items()
        }
        usual = self._usual_fit(speech) or (DEFAULT_FIT if DEFAULT_FIT in records else min(records))
        self.record = records.get(speech.asked.get("learned", "")) or records[usual]
        self.fit: Fit = repository.fit(self.record, self.analysis)
        periods = dict(zip(self.fit.measured["period"], self.fit.measured["label"], strict=True))
        self.periods = periods
        nearest, asked = self._nearest_period(speech), speech.asked.get("as_of", "")
        self.period = asked if asked in periods else nearest
        self.key = (self.record.key, self.period)
        self.choices = [Choice("learned", "Phrases learned from", titles, usual, ("as_of",))]
        if len(periods) > 1:
            self.choices.append(Choice("as_of", "As of", periods, nearest))

    def _usual_fit(self, speech: Speech) -> str:
        """The fit that a link came from, or one of the speech's corpus with clear phrases."""
        for record in self.repository.records_for(self.analysis, speech)[:1]:
            if record.name == speech.asked.get("fit"):
                return record.name
            fit = self.repository.fit(record, self.analysis)
            if phrases_are_clear(fit, default_period(fit)):
                return record.name
        return ""

    def _nearest_period(self, speech: Speech) -> str:
        """The speech's own period, else the one nearest its year, else the latest."""
        periods = self.fit.measured
        if self.record.source.reference == speech.reference:
            with suppress(InputError):
                own = period_of(speech.corpus.documents, self.record.settings["period"]).iloc[0]
                if own in set(periods["period"]):
                    return str(own)
        year = speech.document["date"][:4]
        if year and periods["years"].all():
            first, last = periods["years"].str[:4].map(int), periods["years"].str[-4:].map(int)
            distance = np.maximum(first - int(year), int(year) - last)
            return str(periods["period"][distance.idxmin()])
        return default_period(self.fit)

    def _spans(self, corpus: Corpus) -> pd.DataFrame:
        if not self.fit.length:
            raise InputError(
                "That corpus came as counts, so its phrases cannot be found in a text."
            )
        corpus.require_language(self.fit.language)
        return leaning_spans(corpus, self.fit, self.period)

    def read(self, speech: Speech, progress: Progress) -> Reading:
        fit, source = self.fit, self.record.source
        spans = self._spans(speech.corpus)
        finding, scores = one_speech(fit, self.period, spans["label"], source.name), []
        doubt = " Those phrases were learned from made-up speeches." if source.fictional else ""
        doubt += "" if fit.converged else " That fit did not converge."
        name_a, name_b = fit.sides.labels
        if len(spans) >= FEWEST_PHRASES:
            when = f" in {self.periods[self.period]}" if len(self.periods) > 1 else ""
            measure = Measure(
                "partisan",
                f"Share of partisan phrases that lean to {name_b}",
                label="B",
                caveat="" if phrases_are_clear(fit, self.period) else "The leanings may be chance.",
                basis=f"The phrases are those of “{source.name}”{when}.{doubt} {_NO_MIDDLE}",
                relative=True,
                more=f"leans more to {name_b} in its phrases",
                less=f"leans more to {name_a} in its phrases",
            )
            score = over_passages(measure, spans["label"] == "B", np.ones(len(spans)), speech.words)
            share = f"{(spans['label'] == 'B').mean():.0%}"
            finding = finding.replace(f"({share}) lean", f"({share}; {score.limits}) lean")
            finding += f" {_NO_MIDDLE}"
            scores.append(score)
        elif len(spans):
            finding += f" That is too few for a score, which takes {FEWEST_PHRASES}."
        (color_a, _), (color_b, _) = side_styles(fit.sides.groups)
        own = source.reference == speech.reference
        return Reading(
            finding=finding + doubt,
            spans=spans,
            marks={
                "A": Mark(f"Leans to {name_a}", color_a, "frame dashed"),
                "B": Mark(f"Leans to {name_b}", color_b, "frame solid"),
            },
            note="A deeper tint is a more one-sided phrase. This marks wording, not positions: "
            "quoting an opponent counts too."
            + (" This speech is among those that the phrases come from." if own else ""),
            scores=tuple(scores),
            methods=lambda: f"{speech_methods(self.record, fit)} {OVER_PASSAGES}",
            paper=PAPER,
            record=self.record,
        )

    def others(self, measure: Measure, peers: ComparisonGroup) -> Others:
        return self.repository.scored_now(peers, (self.record.path, self.key), self._shares)

    def _shares(self, corpus: Corpus) -> pd.Series:
        spans = self._spans(corpus)
        leaning = (spans["label"] == "B").groupby(spans["id"])
        return leaning.mean().where(leaning.size() >= FEWEST_PHRASES)


LAYER = Layer("Partisan phrases", _Scorer)
