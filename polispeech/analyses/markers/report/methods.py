"""How markers were judged, how to read their rates, and how far to trust them."""

from contextlib import suppress
from pathlib import Path

import pandas as pd

from polispeech.analyses.markers.model import Fit
from polispeech.analyses.markers.model.model import ENOUGH_EXAMPLES, Model
from polispeech.analyses.markers.model.summaries import counted
from polispeech.errors import InputError
from polispeech.paths import CACHE
from polispeech.report.pieces import Block, Prose
from polispeech.report.sources import cite, intervals_of, models_beside, paragraph, sample
from polispeech.store import folder
from polispeech.store.fits import FitRecord
from polispeech.store.models import model_path
from polispeech.store.workspace import slug
from polispeech.wording import count_of

PAPER = (
    "Matt Wise and Houda Nait El Barj, “PragMaBERT: Analyzing Pragmatic Markers in Political "
    "Speech”, Stanford CS224N project report."
)
_HOW_TO_READ = """
Every listed term is found as whole words and judged **in its sentence**: “I may go” hedges, and
“in May” does not. A **rate** is the markers among 1,000 of the speaker's own words. Applause,
other people's turns and marked quotations are left out.

An **interval** shows how much the rate depends on which speeches were given. It does not cover the
classifier's mistakes, or markers that are on no list. Compare rates with each other, not with
those of another tool.

A **difference** is called clear only if it holds over speeches and over speakers, so that it is not
the doing of whoever spoke most. Where prepared texts and transcripts are mixed, it must also hold
within the group's main kind. If they are not marked, audience notes stand for a transcript.

A **departure** sets a speech or topic against the same speaker's other speeches. It is called
clear only if it is unlikely by chance, allowing for how much those speeches vary and for how many
were searched. It shows a change of wording, and says nothing of belief or honesty.
"""
_PAPERS_LABELS = (
    "The paper reports 0.880 for its fine-tuned BERT and 0.753 for GPT-4-turbo. Its labels are "
    "from English news broadcasts, and keep only the cases on which two people agreed, so expect "
    "less on speeches, on older language and on hard cases. Their conventions carry over, so "
    "“should” counts as authority. They also call “the kind of” a hedge, which rates leave out."
)
_OWN_LABELS = (
    "This is not the shipped classifier. Its scores hold for text like that of the labels it was "
    "given, so expect less elsewhere."
)
_TESTS = {"transcripts": "New transcripts", "terms": "Terms never seen"}
_METHODS = {"classifier": "This classifier", "lookup": "Each term's most common label"}


def title(fit: Fit) -> str:
    return "Hedges and authority markers"


def reading(fit: Fit) -> list[Block]:
    """How to read the result."""
    return [Prose(_HOW_TO_READ)]


def trust(fit: Fit, record: FitRecord) -> list[Block]:
    """The classifier's test scores, and how much of this corpus they speak for."""
    scores = fit.scores[fit.scores["method"].isin(list(_METHODS))]
    table = {
        "Tested on": scores["test"].map(_TESTS),
        "Method": scores["method"].map(_METHODS),
        "Macro-F1 (95% interval)": intervals_of(scores[["macro_f1", "low", "high"]], ".3f"),
        "Labels": scores["examples"],
    }
    return [
        "Macro-F1 runs from 0 to 1, and weighs hedge, authority and neither equally. It is "
        "measured only on labels made by people, which the classifier had not seen. Always "
        "read it beside the baseline that ignores context.",
        pd.DataFrame(table),
        _coverage(fit),
        _PAPERS_LABELS if record.settings["model"] == "default" else _OWN_LABELS,
    ]


def methods(fit: Fit, record: FitRecord) -> str:
    """What was done, with this fit's settings and classifier."""
    column = record.settings["delivery"] or "delivery"
    return paragraph(
        record,
        f"We counted hedges and authority markers in {sample(fit.speeches)} in "
        f"“{record.source.name}”, following Wise and Nait El Barj as PoliSpeech implements it.",
        speech_methods(record, fit),
        f"It judged {count_of(len(fit.markers), 'occurrence')}. Rates are per 1,000 of the "
        f"speaker's own words, and are given from {count_of(fit.min_words, 'word')}. They have "
        "Korn and Graubard's 95% intervals, from a jackknife over speeches, which do not "
        "cover the classifier's errors.",
        f"Prepared texts and transcripts, told apart by the column “{column}”, were compared "
        "separately."
        if fit.delivery
        else "Prepared texts and transcripts were not marked, so a gap may be one of format.",
    )


def speech_methods(record: FitRecord | None, used: Fit | Model) -> str:
    """How terms are judged, by a saved fit or by the classifier itself."""
    model = used if isinstance(used, Model) else _model_of(record, used)
    kind = f"a classifier built on {used.encoder}"
    if model and model.head:
        kind = f"a logistic regression on layer {model.head.layer} of frozen {used.encoder}"
    elif model:
        kind = f"a fine-tuned {used.encoder}"
    if model and model.words:
        kind += " (or, in clear cases, one on the words beside it)"
    terms = used.terms
    human, made = terms["human_examples"].sum(), terms["model_labelled_examples"].sum()
    added = ", ".join(f"“{term}”" for term in terms.loc[terms["added"], "term"])
    tested = used.scores.query("method == 'classifier' and test == 'transcripts'")
    score = intervals_of(tested[["macro_f1", "low", "high"]], ".2f")
    return (
        f"Each use of {terms['counted'].sum():,} terms, of {len(terms):,} that are listed, was "
        f"judged in its sentence as a hedge, an authority marker or neither by {kind}, trained on "
        f"{human:,} examples labelled by people"
        + (f" and {made:,} model-labelled ones" if made else "")
        + "."
        + (f" The user added these terms: {added}." if added else "")
        + "".join(f" Its macro-F1 on held-out transcripts is {one}." for one in score)
    )


def citation(fit: Fit, record: FitRecord) -> str:
    """The report, the encoder and the data."""
    shipped = _model_paths(record)[:1] == [model_path(CACHE, "markers", "default")]
    paper = f"{PAPER} The human labels and the term list are theirs." if shipped else PAPER
    return cite(record, paper, f"Encoder: {fit.encoder}.")


def _model_paths(record: FitRecord) -> list[Path]:
    name = slug(record.settings["model"])
    return [path for path in models_beside(record, "markers") if path.name == name]


def _model_of(record: FitRecord | None, fit: Fit) -> Model | None:
    """The classifier that made a fit, unless it has been retrained or deleted."""
    for path in _model_paths(record) if record else ():
        with suppress(InputError):
            if (model := folder.load(path, Model)).scores.equals(fit.scores):
                return model
    return None


def _coverage(fit: Fit) -> str:
    terms, used = fit.terms.set_index("term"), counted(fit)["term"]
    if used.empty:
        return "No marker was counted in this corpus."
    thin = (terms.loc[used, "human_examples"] < ENOUGH_EXAMPLES).mean()
    return (
        f"{terms['counted'].sum():,} of {len(terms):,} terms count. Of the markers counted here, "
        f"{thin:.0%} are terms with under {ENOUGH_EXAMPLES} labels by people. The classifier knows "
        "those from model-labelled examples or not at all, and the scores above say little of them."
    )
