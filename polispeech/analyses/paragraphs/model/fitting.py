"""Score every paragraph of a corpus, and each speech by its paragraphs."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pandas as pd

from polispeech.analyses.paragraphs.model.settings import Settings
from polispeech.corpus import Corpus
from polispeech.corpus.grouping import groups_of, phases_of
from polispeech.errors import InputError
from polispeech.progress import Progress, part, silent
from polispeech.text.encoders import Encode
from polispeech.text.languages import is_foreign
from polispeech.text.paragraphs import find_paragraphs
from polispeech.wording import count_of, first_few

#: In the `accuracy` of a classifier whose test AUC may be 0.5.
NOT_ABOVE_CHANCE = "That is not clearly better than chance."
_DESCRIBED = ("group", "phase", "speaker", "party", "date", "title", "date_source", "delivery")


class Classifier(Protocol):
    """The shipped classifier, or the winner of a user's search."""

    @property
    def concept(self) -> str: ...

    @property
    def language(self) -> str: ...

    @property
    def encoder(self) -> str: ...

    @property
    def threshold(self) -> float: ...

    @property
    def accuracy(self) -> str: ...

    @property
    def gives_shares(self) -> bool:
        """Whether it was calibrated on random paragraphs. If not, its scores only rank."""

    @property
    def level_range(self) -> tuple[float, ...]:
        """The multiples of its shares between which the truth may lie, if a user's labels tell."""

    @property
    def counts_flagged(self) -> bool:
        """Whether its threshold was set so that the flagged share estimates the true one."""

    def classify(self, texts: list[str], encode: Encode, progress: Progress) -> pd.DataFrame:
        """Each paragraph's `probability`, and from the shipped classifier its `elite`."""


@dataclass(frozen=True)
class Fit:
    """A speech's `share` estimates how many of its words lie in paragraphs that show the concept.

    With `counts_flagged` it is `flagged_share`, that of the paragraphs at or above the threshold.
    Otherwise it is `mean_probability`, the paragraphs' mean weighted by their words.
    """

    paragraphs: pd.DataFrame  # id, start, end, probability, words, and maybe `elite`
    #: id, share, max_probability, flagged_share, words, mean_probability, and _DESCRIBED
    speeches: pd.DataFrame
    concept: str
    threshold: float
    accuracy: str
    group_column: str
    notes: tuple[str, ...]
    gives_shares: bool = True  # this and the next two as in Classifier
    level_range: tuple[float, ...] = ()
    counts_flagged: bool = False

    @property
    def names_elites(self) -> bool:
        """Whether each flagged paragraph has the kind of `elite` that it attacks."""
        return "elite" in self.paragraphs

    def flagged(self, elite: str = "") -> pd.DataFrame:
        """The `paragraphs` at or above the threshold, or only those that attack one elite."""
        flagged = self.paragraphs[self.paragraphs["probability"] >= self.threshold]
        return flagged[flagged["elite"] == elite] if elite else flagged

    @property
    def caveat(self) -> str:
        """What must be said with every figure if the classifier failed its test, or else ""."""
        if NOT_ABOVE_CHANCE not in self.accuracy:
            return ""
        return "In its test, the classifier was not clearly better than chance."


def fit(
    corpus: Corpus,
    model: Classifier,
    settings: Settings,
    encode: Encode,
    progress: Progress = silent,
) -> Fit:
    """Apply a classifier to a corpus, or to one pasted speech."""
    corpus.require_language(model.language)
    group = groups_of(corpus, settings.group)
    described = corpus.documents.reindex(columns=_DESCRIBED, fill_value="")
    described = described.assign(group=group, phase=phases_of(corpus, settings.phase))

    progress(0.0, "Finding paragraphs")
    foreign = np.array([is_foreign(text, model.language) for text in corpus.spoken])
    found = find_paragraphs(
        ["" if skip else t for t, skip in zip(corpus.spoken, foreign, strict=True)]
    )
    if found.empty:
        raise InputError(f"{corpus.name} has no {model.language.title()} speech to score.")
    scored = model.classify(found["text"].tolist(), encode, part(progress, 0.02, 1.0))
    found["probability"] = scored["probability"].astype(float).round(4)
    if "elite" in scored:
        found["elite"] = scored["elite"].where(found["probability"] >= model.threshold, "")

    ids = corpus.documents["id"]
    speeches = pd.concat([ids, _by_speech(found, model, len(ids)), described], axis=1)
    left_out = {
        f"not in {model.language.title()}": ids[foreign],
        "without spoken words": ids[~foreign & (speeches["words"] == 0)],
    }
    return Fit(
        paragraphs=found.assign(id=ids.to_numpy()[found["document"]]).filter(
            ["id", "start", "end", "probability", "words", "elite"]
        ),
        speeches=speeches,
        concept=model.concept,
        threshold=model.threshold,
        accuracy=model.accuracy,
        group_column=settings.group or str(group.name),
        notes=tuple(_note(reason, some) for reason, some in left_out.items() if len(some)),
        gives_shares=model.gives_shares,
        level_range=model.level_range,
        counts_flagged=model.counts_flagged,
    )


def _by_speech(paragraphs: pd.DataFrame, model: Classifier, count: int) -> pd.DataFrame:
    probability, words, document = (paragraphs[c] for c in ("probability", "words", "document"))
    total = words.groupby(document).sum()
    mean = (probability * words).groupby(document).sum() / total
    flagged = words.where(probability >= model.threshold, 0).groupby(document).sum() / total
    table = {
        "share": flagged if model.counts_flagged else mean,
        "max_probability": probability.groupby(document).max(),
        "flagged_share": flagged,
        "words": total.reindex(range(count), fill_value=0),
        "mean_probability": mean,
    }
    return pd.DataFrame(table).round(4)


def _note(reason: str, ids: pd.Series) -> str:
    return f"No score for {count_of(len(ids), 'document')} {reason}: {first_few(ids)}."
