"""Count the phrases in a file that is too large to hold in memory."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from polispeech.analyses.partisanship.model import Dataset, Settings
from polispeech.analyses.partisanship.model.counting import count_documents
from polispeech.analyses.partisanship.model.result import IN_BATCHES
from polispeech.analyses.partisanship.model.roster import build_roster
from polispeech.corpus.large import read_large_corpus
from polispeech.progress import Progress
from polispeech.store.corpora import source_of
from polispeech.store.data import Data
from polispeech.store.fits import Source

LARGEST_IN_MEMORY = 512 * 2**20  # bytes; a corpus takes several times its size while it is read


def count_in_batches(
    data: Data, settings: Settings, progress: Progress
) -> tuple[Source, Callable[[Progress], Dataset]]:
    """Read the file that `data` names. Returns what it is, and how to count it."""
    corpus = read_large_corpus(Path(data.name), data.choices, data.metadata, progress)
    outline = corpus.outline

    def count(progress: Progress) -> Dataset:
        roster = build_roster(outline.documents, settings)
        counts = count_documents(
            corpus.spoken, roster, outline.language, settings, progress, hold=False
        )
        return replace(counts, notes=(*counts.notes, *outline.notes, IN_BATCHES))

    source = source_of(outline, "")
    return replace(source, digest=f"{source.digest} in batches"), count
