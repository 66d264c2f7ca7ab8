"""Which group and phase each speech belongs to, and the order of a group's phases."""

import itertools

import pandas as pd

from polispeech.corpus import Corpus
from polispeech.corpus.dates import split_at
from polispeech.errors import InputError
from polispeech.ideology.settings import Settings

ONLY_PHASE = "all"
NOT_GIVEN = "not given"
_USUAL_ORDER = (
    "before",
    "pre",
    "early",
    "primary",
    "primaries",
    "general",
    "late",
    "post",
    "after",
)


def assign(corpus: Corpus, settings: Settings) -> pd.DataFrame:
    """For each document: `group`, `phase`, and what pages show about it."""
    documents = corpus.documents

    def first_of(*names: str) -> pd.Series | str:
        return next((corpus.column(name) for name in names if corpus.has(name)), "")

    group = corpus.column(settings.group) if settings.group else first_of("campaign", "speaker")
    if not settings.group and isinstance(group, pd.Series):
        group = group.mask(group == "", documents["speaker"])
    if settings.split and settings.phase:
        raise InputError("Choose phases by a column or by a date, not both.")
    if settings.split:
        phase: pd.Series | str = split_at(documents["date"], settings.split)
    else:
        phase = corpus.column(settings.phase) if settings.phase else first_of("phase")
    assigned = documents[["speaker", "party", "date"]].assign(
        title=first_of("title"), election=first_of("election", "cycle"), group=group, phase=phase
    )
    for column, whole in (("group", "all speeches"), ("phase", ONLY_PHASE)):
        blank = assigned[column] == ""
        assigned.loc[blank, column] = whole if blank.all() else NOT_GIVEN
    return assigned


def in_order(speeches: pd.DataFrame) -> list[str]:
    """One group's phases: by date, else by their usual names, else as the corpus has them."""
    phases = [phase for phase in speeches["phase"].unique() if phase != NOT_GIVEN]
    dated = speeches[speeches["date"] != ""].sort_values("date").groupby("phase")["date"]
    middle = {phase: dates.iloc[len(dates) // 2] for phase, dates in dated}
    usual = all(phase.lower() in _USUAL_ORDER for phase in phases)
    if usual:
        phases.sort(key=lambda phase: _USUAL_ORDER.index(phase.lower()))
    elif all(phase.isdecimal() for phase in phases):
        phases.sort(key=int)
    if all(phase in middle for phase in phases):
        spans = sorted(zip(dated.min(), dated.max(), strict=True))
        if not usual or all(a[1] <= b[0] for a, b in itertools.pairwise(spans)):
            phases.sort(key=middle.__getitem__)
    return phases + [NOT_GIVEN] * bool((speeches["phase"] == NOT_GIVEN).any())
