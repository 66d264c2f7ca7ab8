"""Find and judge every term in a corpus, and count the markers of each speech."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from polispeech.analyses.markers.model.finder import Finder
from polispeech.analyses.markers.model.model import ENOUGH_EXAMPLES, Judge, Model
from polispeech.analyses.markers.model.scores import LABELS, MARKERS
from polispeech.analyses.markers.model.settings import Settings
from polispeech.analyses.markers.model.suggestions import suggest
from polispeech.corpus import Corpus
from polispeech.corpus.cleaning import unspoken_spans
from polispeech.errors import InputError
from polispeech.progress import Progress, part, silent

LONGEST_CELL = 300  # characters; a longer column is text, not a way to group speeches
AUDIENCE_NOTES = "audience notes"
NOT_STATED = "not stated"  # the delivery of a speech whose cell is empty
_COMPUTED = ("words", *MARKERS, AUDIENCE_NOTES)
#: After one of these, "kind of" and "sort of" name a type, as in "the kind of country we want".
#: People's labels call that a hedge, and so does the classifier.
_BEFORE_A_TYPE = re.compile(
    r"\b(?:the|this|that|these|those|what|whatever|which|any|every|no|one|another|other|same"
    r"|different|new|right|wrong)\s+\Z",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Fit:
    """A corpus's markers. It holds offsets and terms, and none of the text."""

    markers: pd.DataFrame  # id, start, end, term, label, probability (of that label), counted
    speeches: pd.DataFrame  # the corpus's columns, words, and its counted hedge and authority
    suggestions: pd.DataFrame  # see `suggestions.suggest`
    terms: pd.DataFrame  # see `model.term_table`
    scores: pd.DataFrame  # the model's
    encoder: str
    delivery: str  # the column that tells prepared text from transcripts, or ""
    min_words: int

    @property
    def habit(self) -> list[str]:
        """The columns of one way of speaking: a speaker, in one kind of delivery if known."""
        return ["speaker", self.delivery] if self.delivery else ["speaker"]


def mark(
    corpus: Corpus, terms: pd.DataFrame, judge: Judge, progress: Progress = silent
) -> pd.DataFrame:
    """Every occurrence of a term in the speakers' own words, as `Fit.markers` has them."""
    corpus.require_language("english")
    progress(0.0, "Finding terms")
    found = Finder(terms["term"]).table(corpus.spoken)
    found = found.join(terms.set_index("term")[["kind", "counted"]], on="term")
    probabilities = judge(found, progress) if len(found) else np.empty((0, len(LABELS)))
    return found.assign(
        id=corpus.documents["id"].iloc[found["document"]].array,
        label=pd.array(np.array(LABELS)[probabilities.argmax(axis=1)], dtype="str"),
        probability=probabilities.max(axis=1).round(3),
        counted=found["counted"] & ~_names_a_type(found),
    )[["id", "start", "end", "term", "label", "probability", "counted"]]


def _names_a_type(found: pd.DataFrame) -> np.ndarray:
    rows = found[found["term"].isin(["kind of", "sort of"])]
    places = rows[["text", "start"]].itertuples()
    return found.index.isin(
        [row for row, text, at in places if _BEFORE_A_TYPE.search(text, max(0, at - 40), at)]
    )


def fit(
    corpus: Corpus, model: Model, settings: Settings, judge: Judge, progress: Progress = silent
) -> Fit:
    """The markers of a corpus. `model.terms` already holds any that the user added."""
    delivery = settings.delivery or ("delivery" if corpus.has("delivery") else "")
    kinds = corpus.column(delivery) if delivery else None
    if kinds is not None and kinds.name in ("id", "text", "speaker", "party", "date"):
        raise InputError(
            f"The column “{kinds.name}” cannot tell prepared texts from transcripts. "
            "Name one that holds values such as “prepared” and “transcript”."
        )
    terms = model.terms.assign(counted=model.terms["counted"] | settings.all_terms)
    if not terms["counted"].any():
        raise InputError(
            f"This classifier saw no term {ENOUGH_EXAMPLES} times, so every rate would be zero. "
            "Train it on more labels, or count every term with --all-terms."
        )
    markers = mark(corpus, terms, judge, part(progress, 0.0, 0.95))
    speeches = _describe(corpus)
    if kinds is not None:
        delivery = "delivery"  # the user's own name for it may be that of a result, such as "note"
        if kinds.name != delivery:
            given = f"{kinds.name} as given" if kinds.name in _COMPUTED else kinds.name
            speeches = speeches.rename(columns={delivery: f"{delivery} as given", given: delivery})
        kinds = kinds.str.lower().str.split().str.join(" ")
        speeches[delivery] = kinds.where(kinds != "", NOT_STATED)
    for label in MARKERS:
        ids = markers.loc[markers["counted"] & (markers["label"] == label), "id"]
        speeches[label] = ids.value_counts().reindex(speeches["id"], fill_value=0).to_numpy()
    suggestions = suggest(corpus, terms["term"], judge, settings.seed, part(progress, 0.95, 1.0))
    return Fit(
        markers,
        speeches,
        suggestions,
        terms,
        model.scores,
        model.encoder,
        delivery,
        settings.min_words,
    )


def _describe(corpus: Corpus) -> pd.DataFrame:
    """The columns that can group speeches, and one more that hints at which are transcripts."""
    documents = corpus.documents.drop(columns="text")
    short = documents.apply(lambda column: column.str.len().mean() <= LONGEST_CELL)
    documents = documents.loc[:, short | documents.columns.isin(["id", "speaker", "party"])]
    documents = documents.rename(columns={name: f"{name} as given" for name in _COMPUTED})
    notes = np.array([len(unspoken_spans(text)) for text in corpus.documents["text"]])
    noted = np.where(notes >= np.maximum(3, corpus.words / 1000), "with notes", "few or no notes")
    return documents.assign(**{AUDIENCE_NOTES: noted, "words": corpus.words})
