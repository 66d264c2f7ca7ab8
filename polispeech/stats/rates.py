"""Rates with intervals over speeches: by group, as a difference, and smoothed over time.

Every function takes one row per speech (or other independent unit) with a count of events and
a count of chances: hedges and words, or flagged paragraphs and paragraphs. The rate is the ratio
of their sums. Its interval is Korn and Graubard's: a Clopper-Pearson interval on the effective
number of chances, here from the leave-one-speech-out jackknife. So it widens when speeches differ
or are few, stays inside the possible range, and is not empty when nothing was counted.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special

from polispeech.stats.uncertainty import Interval, jackknife_variance

Floats = NDArray[np.float64]

FEWEST_FOR_TREND = 5
_TREND_POINTS = 120
_NORMAL_95 = float(special.ndtri(0.975))
_DAY = np.timedelta64(1, "D")


def ratio(
    events: Floats, chances: Floats, weights: Floats | None = None, level: float = 0.95
) -> Interval:
    """The pooled share and its interval. One speech alone has no interval (NaN)."""
    weights = np.ones(len(events)) if weights is None else weights
    used = chances * weights > 0
    hits, sizes = (events * weights)[used], (chances * weights)[used]
    total, count = sizes.sum(), len(sizes)
    if count == 0:
        return Interval(np.nan, np.nan, np.nan)
    share = float(hits.sum() / total)
    if count == 1:
        return Interval(share, np.nan, np.nan)

    without = (hits.sum() - hits) / np.maximum(total - sizes, total * 1e-12)
    variance = jackknife_variance(without)
    effective = total**2 / (sizes * weights[used]).sum()
    if variance > 0:
        effective = min(effective, share * (1 - share) / variance)
    tail = (1 - level) / 2
    freedom = max(total**2 / (sizes**2).sum() - 1, 1.0)
    if 0 < share < 1:
        effective *= (special.ndtri(tail) / special.stdtrit(freedom, tail)) ** 2
    yes, no = share * effective, (1 - share) * effective
    low = special.betaincinv(yes, no + 1, tail) if yes > 0 else 0.0
    high = special.betaincinv(yes + 1, no, 1 - tail) if no > 0 else 1.0
    return Interval(share, float(low), float(high))


def rates_by(
    speeches: pd.DataFrame,
    by: str | Sequence[str],
    events: str,
    chances: str,
    per: float = 1.0,
    level: float = 0.95,
) -> pd.DataFrame:
    """One row per group: the `by` columns, `value`, `low`, `high`, `speeches` and `chances`."""
    keys = [by] if isinstance(by, str) else list(by)
    hits, sizes = speeches[events].to_numpy(float), speeches[chances].to_numpy(float)
    rows = []
    for key, members in speeches.groupby(keys, dropna=False).indices.items():
        estimate = per * np.array(ratio(hits[members], sizes[members], level=level))
        names = key if isinstance(key, tuple) else (key,)
        rows.append((*names, *estimate, int((sizes[members] > 0).sum()), sizes[members].sum()))
    return pd.DataFrame(rows, columns=[*keys, "value", "low", "high", "speeches", "chances"])


def difference(first: Sequence[float], second: Sequence[float]) -> Interval:
    """`second` minus `first` with its interval, from two independent (value, low, high).

    The limits combine as in Newcombe's square-and-add method, which keeps their skew.
    """
    (a, a_low, a_high), (b, b_low, b_high) = first, second
    change = b - a
    return Interval(
        change,
        change - float(np.hypot(b - b_low, a_high - a)),
        change + float(np.hypot(b_high - b, a - a_low)),
    )


def wilson(share: Any, trials: Any) -> tuple[Any, Any]:
    """Wilson's 95% interval for a share of independent trials, or for arrays of them."""
    pull = _NORMAL_95**2 / trials
    half = np.sqrt(pull * (np.clip(share * (1 - share), 0, None) + pull / 4))
    low, high = ((share + pull / 2 + sign * half) / (1 + pull) for sign in (-1, 1))
    return np.clip(low, 0, share), np.clip(high, share, 1)


def midpoints(dates: pd.Series) -> pd.Series:
    """ISO dates as timestamps; a bare year or month is its middle, and "" is NaT."""
    middle = dates.str.len().map({4: "-07-02", 7: "-15"}).fillna("").astype(str)
    return pd.to_datetime(dates + middle, format="%Y-%m-%d", errors="coerce")


def trend(speeches: pd.DataFrame, events: str, chances: str, per: float = 1.0) -> pd.DataFrame:
    """A Gaussian-weighted running rate with a pointwise 95% band: `date, value, low, high`.

    `speeches` has a `date` in ISO text. The window adapts to how densely they lie. Stretches with
    no speech nearby are NaN, so a line breaks there; too few dated speeches give no rows.
    """
    moments = midpoints(speeches["date"])
    known = (moments.notna() & (speeches[chances] > 0)).to_numpy()
    columns = ["date", "value", "low", "high"]
    if known.sum() < FEWEST_FOR_TREND or moments[known].nunique() < 2:
        return pd.DataFrame(columns=columns)
    origin = moments[known].min().to_datetime64()
    days = (moments[known].to_numpy() - origin) / _DAY
    hits, sizes = (speeches[name].to_numpy(float)[known] for name in (events, chances))
    width = _bandwidth(days)
    rows = []
    for day in np.linspace(0, days.max(), _TREND_POINTS):
        distance = np.abs(days - day) / width
        weights = np.where(distance < 4, np.exp(-(distance**2) / 2), 0.0)
        near = distance.min() <= 1 and (distance <= 2).sum() >= 3
        estimate = ratio(hits, sizes, weights) if near else (np.nan,) * 3
        rows.append((origin + np.timedelta64(round(day * 24), "h"), *(per * np.array(estimate))))
    return pd.DataFrame(rows, columns=columns)


def _bandwidth(days: Floats) -> float:
    """Half the typical stretch that holds n^0.7 of the n speeches, and no less than a date gap."""
    ordered = np.sort(days)
    reach = min(max(4, round(len(days) ** 0.7)), len(days) - 1)
    stretch = np.median(ordered[reach:] - ordered[:-reach])
    return float(max(stretch / 2, np.median(np.diff(np.unique(days)))))
