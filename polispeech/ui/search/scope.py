"""The speeches that a search looks through."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from polispeech.caching import Cache
from polispeech.corpus import Corpus
from polispeech.corpus.concordance import tallies
from polispeech.report import corpus_line
from polispeech.store import Workspace
from polispeech.store.corpora import source_of

_PERIODS = Cache(8)


@dataclass(frozen=True)
class Scope:
    """A corpus between two ISO dates, each of which is included and may be ""."""

    workspace: Workspace
    reference: str
    corpus: Corpus
    start: str
    end: str

    @cached_property
    def speeches(self) -> pd.DataFrame:
        """`speaker`, `party`, `date` and `period`, by row of the corpus."""
        speeches = self.corpus.documents.filter(["speaker", "party", "date", "date_source"])
        speeches = speeches[tallies.between(speeches["date"], self.start, self.end).fillna(False)]
        return speeches.assign(
            period=_PERIODS.get(self.key, lambda: tallies.periods(speeches["date"]))
        )

    @property
    def key(self) -> tuple[str, str, str]:
        return self.corpus.digest, self.start, self.end

    @property
    def name(self) -> str:
        return source_of(self.corpus, self.reference).name

    @property
    def dates(self) -> str:
        """To follow other words, as " from 2016 to 2024"."""
        if self.start:
            return f" from {self.start} " + (f"to {self.end}" if self.end else "on")
        return f" up to {self.end}" if self.end else ""

    @property
    def source(self) -> str:
        return f"{corpus_line(self.corpus, self.name)} Counted with PoliSpeech."

    def link(self, row: int, at: int) -> dict[str, str]:
        """The address of a place in a speech."""
        return {
            "corpus": self.reference,
            "id": self.corpus.documents["id"].iloc[row],
            "at": str(at),
        }
