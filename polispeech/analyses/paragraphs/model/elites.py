"""Which kind of elite is attacked, and when."""

import pandas as pd

from polispeech.analyses.paragraphs.model import comparisons
from polispeech.analyses.paragraphs.model.fitting import Fit
from polispeech.stats.rates import midpoints

#: As the `elite` column spells them, in the order of the shipped classifier's outputs.
ELITES = ("business and the rich", "Washington", "the media", "courts", "experts")
#: The classifier counts under half as many of the attacks on this elite as of those on the others,
#: so only the tables give a figure for it.
UNDERCOUNTED, UNDERCOUNT = "experts", 2
CAVEAT = f"The classifier misses most attacks on {UNDERCOUNTED}, or files them under Washington."
REPORTED = tuple(elite for elite in ELITES if elite != UNDERCOUNTED)
EARLIER, LATER = "earlier", "later"
_MOST_MONTHS = 36  # a longer span is told by year
_YEAR, _MONTH = len("2024"), len("2024-09")


def narrowed(fit: Fit, speeches: pd.DataFrame, elite: str) -> pd.DataFrame:
    """`comparisons.counted` speeches, whose `share` and `events` count attacks on one elite."""
    words = fit.flagged(elite).groupby("id")["words"].sum()
    share = words.reindex(speeches["id"], fill_value=0).to_numpy() / speeches["words"]
    return speeches.assign(share=share, events=share * speeches["chances"])


def elite_shares(fit: Fit, speeches: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """`comparisons.shares` by the `by` columns and `elite`. They add up to the whole share."""
    each = [narrowed(fit, speeches, elite).assign(elite=elite) for elite in ELITES]
    return comparisons.shares(pd.concat(each, ignore_index=True), [*by, "elite"])


def reported(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows whose `elite` a finding or a chart may name."""
    return rows[rows["elite"].isin(REPORTED)]


def pooled(speeches: pd.DataFrame) -> pd.DataFrame:
    """Everyone's speeches as one name's. They stand for these speakers, and for no others."""
    return speeches.assign(name="", person="")


def with_periods(speeches: pd.DataFrame) -> pd.DataFrame:
    """The dated speeches with a `period`: their month, or their year if they span over three."""
    dated = speeches[speeches["date"] != ""]
    days = midpoints(dated["date"])
    monthly = (dated["date"].str.len() >= _MONTH).all() and (
        days.max() - days.min() <= pd.Timedelta(days=31 * _MOST_MONTHS)
    )
    return dated.assign(period=dated["date"].str[: _MONTH if monthly else _YEAR])


def in_halves(speeches: pd.DataFrame) -> pd.DataFrame:
    """`with_periods` speeches whose `phase` is EARLIER or LATER: half of the periods each."""
    periods = sorted(set(speeches["period"]))
    later = speeches["period"].isin(periods[len(periods) // 2 :])
    return speeches.assign(phase=later.map({False: EARLIER, True: LATER}))
