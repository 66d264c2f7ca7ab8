"""Whose left and right a lexicon measures, and what a reader must be told of that."""

from collections.abc import Iterable

import pandas as pd

from polispeech.analyses.ideology.model.fitting import Fit
from polispeech.analyses.ideology.model.lexicon import CONGRESS, FIRST_YEAR, Lexicon, is_early
from polispeech.analyses.ideology.model.parties import other_parties
from polispeech.wording import with_and

MOST_NAMED = 3


def side_name(lexicon: Lexicon, side: str) -> str:
    """Who the left or the right is, such as "Republicans in Congress"."""
    if lexicon.side_names:
        return lexicon.side_names[1 if side == "right" else 0]
    if lexicon.reference == CONGRESS:
        return f"the congressional {side}"
    return f"the {side} in {lexicon.reference}"


def side_and_other(lexicon: Lexicon, side: str) -> tuple[str, str]:
    """A side's name, and then the other's, without saying twice where they are."""
    other = side_name(lexicon, "left" if side == "right" else "right")
    return side_name(lexicon, side), other.removesuffix(f" in {lexicon.reference}")


def caveat(lexicon: Lexicon, speeches: pd.DataFrame) -> str:
    """For some speeches (`party`, `date`, `cues`): what must go with any finding on them, or ""."""
    if (read := speeches[speeches["cues"] > 0]).empty:
        return ""
    if lexicon.reference != CONGRESS:
        return f"Left and right come from {lexicon.reference}, and have not been validated."
    if is_early(read["date"], FIRST_YEAR - 1).any():  # only in a fit of an earlier version
        return f"Scores from before {FIRST_YEAR} are often wrong: run this fit again."
    if others := other_parties(read["party"]):
        named = some_of(others, "other parties")
        return f"This is the left and right of the US Congress, which may not fit {named}."
    return ""


def caution(fit: Fit) -> str:
    """Why a user's own lexicon may mislead, or "" for the shipped one."""
    lexicon = fit.lexicon
    if lexicon.reference == CONGRESS:
        return ""
    rate = 100 * fit.speeches["cues"].sum() / fit.speeches["words"].sum()
    covered = "include" if lexicon.is_resampled else "leave out"
    return (
        f"Left and right come from {lexicon.reference}, whose {len(lexicon.cues):,} cues tell its "
        f"held-out speakers apart with an AUC of {lexicon.separation:.2f}. They occur {rate:.1f} "
        f"times in 100 words here. The intervals {covered} the chance of which speakers it has. "
        "Whatever else sets its sides apart, such as being in government, counts as left and "
        "right. Nobody has read its cues: read them before quoting."
    )


def some_of(names: Iterable[str], others: str = "others") -> str:
    """Such as "a, b, c and others"."""
    named = list(names)
    return with_and(named if len(named) <= MOST_NAMED else [*named[:MOST_NAMED], others])
