"""A fit's measure speech by speech, in the one shape that any set of speeches is pooled from."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from polispeech.speech.comparison import Measure, Score
from polispeech.stats.rates import rates_by, ratio

DESCRIBED = ("id", "speaker", "party", "date", "title", "delivery")


@dataclass(frozen=True, eq=False)
class SpeechRates:
    """What an analysis counted in each speech of a fit."""

    measure: Measure
    more: str  # what one who has more of it did, as in "Lind *hedged more* than Okafor"
    speeches: pd.DataFrame  # see `speech_table`
    #: What was counted: `id`, `start`, `end`, the `part` that it is a case of (a marker, a kind of
    #: elite), and its `events`. The most telling come first.
    find_spans: Callable[[], pd.DataFrame]
    whole: bool = False  # its spans are quoted as they stand, and not in their sentences
    topic: str = ""  # its name, if it is the time on one topic
    fewest_words: int = 0  # that have a rate
    moves_with_delivery: bool = False  # prepared text and transcripts differ on it
    party_error: float = 0.0  # how far its model's errors for Democrats and Republicans may differ
    withheld: str = ""  # why some speeches have no rate, if a reader could not guess
    has_phrases: bool = False  # its parts are phrases, among which a signature can be looked for

    @cached_property
    def spans(self) -> pd.DataFrame:
        return self.find_spans()

    @property
    def spec(self) -> str:
        """How its figures are written, once multiplied by `scale`."""
        return "%" if self.measure.per == 100 else ".1f"

    @property
    def scale(self) -> int:
        return 1 if self.measure.per == 100 else self.measure.per

    def of(self, ids: pd.Series) -> pd.DataFrame:
        """The rows of some speeches."""
        return self.speeches[self.speeches["id"].isin(ids)]

    def score(self, speeches: pd.DataFrame) -> Score:
        """The rate of some rows together. With too few words, it is NaN."""
        score = Score(self.measure, *pooled(speeches), int(speeches["words"].sum()))
        if score.words < self.fewest_words:
            return replace(score, value=np.nan, low=np.nan, high=np.nan)
        return score


def speech_table(speeches: pd.DataFrame, events: pd.Series, chances: pd.Series) -> pd.DataFrame:
    """DESCRIBED, `words`, `events` and `chances`, for the speeches that have a rate."""
    table = speeches.reindex(columns=[*DESCRIBED, "words"], fill_value="")
    table = table.assign(events=events.astype(float), chances=chances.astype(float))
    return table[table["events"].notna() & (table["chances"] > 0)]


def pooled(speeches: pd.DataFrame) -> tuple[float, float, float]:
    """`events` over `chances`, with a 95% interval over speeches.

    One person's speeches are no separate evidence about a group. So with several speakers it is
    also at least as wide as the interval over those.
    """
    value, low, high = ratio(speeches["events"].to_numpy(), speeches["chances"].to_numpy())
    if has_several_speakers(speeches):
        person = speeches["speaker"].where(speeches["speaker"] != "", " " + speeches["id"])
        sums = speeches[["events", "chances"]].groupby(person).sum()
        wider = ratio(sums["events"].to_numpy(), sums["chances"].to_numpy())
        low, high = min(low, wider.low), max(high, wider.high)
    return value, low, high


def has_several_speakers(speeches: pd.DataFrame) -> bool:
    return len(set(speeches["speaker"]) - {""}) > 1


def by_speaker(rates: SpeechRates, speeches: pd.DataFrame) -> pd.DataFrame:
    """Each speaker's `group`, `party`, `speeches`, and scaled `value`, `low` and `high`."""
    table = rates_by(speeches, "speaker", "events", "chances", rates.scale)
    parties = speeches.groupby("speaker")["party"].last()
    return table.assign(group=table["speaker"], party=table["speaker"].map(parties))
