"""Left and right in one speech."""

from functools import partial

import numpy as np
import pandas as pd

from polispeech.analyses.ideology.charts import strip
from polispeech.analyses.ideology.model import Lexicon, findings
from polispeech.analyses.ideology.model.cues import sequences_of
from polispeech.analyses.ideology.model.sides import caveat, side_name
from polispeech.analyses.ideology.model.speeches import score_speeches, state_probabilities
from polispeech.analyses.ideology.report.methods import PAPER, speech_methods
from polispeech.corpus import Corpus
from polispeech.errors import InputError
from polispeech.progress import Progress
from polispeech.report.style import SIDE_COLORS
from polispeech.speech.comparison import ComparisonGroup, Measure, Others, Score
from polispeech.speech.layers import FitRepository, Layer, Speech, SpeechScorer, family
from polispeech.speech.reading import Mark, Reading
from polispeech.store.fits import FitRecord, Method

_STANDARD = "conventions"  # the smallest fit that holds the shipped lexicon
_LINES = {"left": "solid", "right": "double"}
_FULL_TINT = 0.7  # the pull at which a cue is fully tinted
_UNDATED = "It has no date, so it is read as a speech of today."


class _Scorer(SpeechScorer):
    def __init__(self, analysis: Method, speech: Speech, repository: FitRepository) -> None:
        super().__init__(analysis, repository)
        standard = repository.records(self.analysis, [_STANDARD])
        if not standard:
            raise InputError("The shipped fits are missing. Install PoliSpeech again.")
        self.shipped = standard[0].model
        self.record = [*repository.records_for(self.analysis, speech), *standard][0]
        self.lexicon: Lexicon = repository.fit(self.record, self.analysis).lexicon
        self.key = self._key(self.record)

    def _key(self, record: FitRecord) -> tuple[str, int]:
        """A user's lexicon also depends on the seed that it was learned with."""
        return record.model, 0 if record.model == self.shipped else record.settings["seed"]

    def read(self, speech: Speech, progress: Progress) -> Reading:
        lexicon, year = self.lexicon, speech.last_heard[:4]
        if year and int(year) < (lexicon.earliest_year or 0):
            raise InputError(
                f"It has no date, and the speeches that we hold by its speaker end in {year}: "
                f"this measure holds only from {lexicon.earliest_year}. If it is later, give its "
                "date."
            )
        scores, uses = score_speeches(speech.corpus, lexicon)
        score = scores.iloc[0]
        shown = uses[uses["telling"]]
        cues = lexicon.described.iloc[shown["cue"]]
        notes = {row: findings.cue_finding(lexicon, cue) for row, cue in cues.iterrows()}
        spans = shown[["start", "end"]].assign(
            label=cues["side"].array,
            score=np.minimum(cues["pull"].to_numpy() / _FULL_TINT, 1),
            note=shown["cue"].map(notes),
        )
        left, right = (side_name(lexicon, side) for side in _LINES)
        whose = caveat(lexicon, speech.corpus.documents.assign(cues=len(uses)))
        figure, scored = None, []
        if not score["note"]:
            sequences, _ = sequences_of(uses, lexicon, scores["edition"])
            position = state_probabilities(sequences, lexicon) @ (lexicon.tree.sides / 2)
            offsets = uses["start"][uses["time"] > 0].to_numpy()
            figure = partial(strip, offsets, len(speech.text), position)
            measure = Measure(
                "right",
                f"Share that sounds like {right}",
                basis=whose,
                middle=0.5,
                more="sounds further right",
                less="sounds further left",
            )
            value, low, high = score[["right", "right_low", "right_high"]].astype(float)
            scored.append(Score(measure, value, low, high, speech.words))
        said = findings.speech_finding(lexicon, score)
        return Reading(
            finding=f"{said.sentence} {whose}".strip(),
            figures=said.figures,
            spans=spans,
            marks={
                side: Mark(f"{side.title()} cue", SIDE_COLORS[side], f"underline {line}")
                for side, line in _LINES.items()
                if len(uses)
            },
            note=f"A cue is a phrase that sets {left} and {right} apart. Only those that mean "
            "something on their own are marked, and plainer words count too. Point at a mark to "
            "see how often either side uses it. This measures wording, not positions: quoting an "
            f"opponent counts too. {'' if speech.document['date'] else _UNDATED}".strip(),
            strip=figure,
            scores=tuple(scored),
            methods=partial(speech_methods, lexicon),
            paper=PAPER,
            record=self.record,
        )

    def others(self, measure: Measure, peers: ComparisonGroup) -> Others:
        for record in self.repository.records(self.analysis, family(peers.reference)):
            if self._key(record) == self.key:
                speeches = self.repository.fit(record, self.analysis).speeches
                return self.repository.scored_in(peers, record, speeches, speeches["right"])
        claimed = self.record.imported and self.record.path  # nothing vouches for its lexicon
        return self.repository.scored_now(
            peers, (self.analysis.name, self.key, claimed), self._shares
        )

    def _shares(self, corpus: Corpus) -> pd.Series:
        return score_speeches(corpus, self.lexicon)[0].set_index("id")["right"]


LAYER = Layer("Left and right", _Scorer)
