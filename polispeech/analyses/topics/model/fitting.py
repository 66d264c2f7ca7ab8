"""Find the topic of every passage of a corpus."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from polispeech.analyses.topics.model.classifier import Classifier, find_passages
from polispeech.analyses.topics.model.shares import word_counts
from polispeech.corpus import Corpus
from polispeech.corpus.grouping import group_option, groups_of
from polispeech.errors import InputError
from polispeech.options import seed_option
from polispeech.progress import Progress, part, silent
from polispeech.text.languages import is_foreign
from polispeech.wording import count_of, first_few


@dataclass(frozen=True)
class Settings:
    group: str | None = group_option()
    seed: int = seed_option()


@dataclass(frozen=True)
class Fit:
    """A corpus's passages. It holds offsets, and none of the text."""

    passages: pd.DataFrame  # see `find_passages`
    speeches: pd.DataFrame  # id, speaker, party, date, title, group, words: those with passages
    group_column: str
    notes: tuple[str, ...]
    accuracy: pd.DataFrame  # this and the next are the classifier's
    by_topic: pd.DataFrame

    @cached_property
    def counts(self) -> pd.DataFrame:
        """The words on each topic, with a row for each row of `speeches`."""
        return word_counts(self.passages).loc[self.speeches["id"]].set_axis(self.speeches.index)

    def others_of(self, id: str) -> pd.Index:
        """The rows of the other speeches by the speaker of one."""
        speeches = self.speeches
        speaker = speeches["speaker"][speeches["id"] == id].iloc[0]
        same = (speeches["speaker"] == speaker) & (speeches["id"] != id)
        return speeches.index[same] if speaker else speeches.index[:0]


def fit(
    corpus: Corpus, classifier: Classifier, settings: Settings, progress: Progress = silent
) -> Fit:
    """Apply the classifier to a corpus, or to one pasted speech."""
    group = groups_of(corpus, settings.group)
    progress(0.0, "Finding the speakers' own words")
    passages = find_passages(corpus, classifier, part(progress, 0.2, 1.0))
    ids = corpus.documents["id"]
    foreign = np.array([is_foreign(text, "english") for text in corpus.spoken])
    passages = passages[~passages["id"].isin(ids[foreign])].reset_index(drop=True)
    if passages.empty:
        raise InputError(f"{corpus.name} has no English speech to find topics in.")

    described = ["id", "speaker", "party", "date", "title", "delivery"]
    words = ids.map(passages.groupby("id")["words"].sum()).fillna(0).astype("int64")
    speeches = corpus.documents.reindex(columns=described, fill_value="")
    left_out = {
        "not in English": ids[foreign],
        "without spoken words": ids[~foreign & (words == 0)],
    }
    return Fit(
        passages=passages,
        speeches=speeches.assign(group=group, words=words)[words > 0].reset_index(drop=True),
        group_column=settings.group or str(group.name),
        notes=tuple(
            f"No topics for {count_of(len(some), 'document')} {reason}: {first_few(some)}."
            for reason, some in left_out.items()
            if len(some)
        ),
        accuracy=classifier.accuracy,
        by_topic=classifier.by_topic,
    )
