"""Every two parties by the leave-out, and government against opposition, with nothing held."""

import itertools
from functools import partial

import numpy as np
import pandas as pd

from polispeech.analyses.partisanship.model.counts import OUT, A, B, Counts
from polispeech.analyses.partisanship.model.dataset import Everyone, passing, thresholds
from polispeech.analyses.partisanship.model.leave_out import leave_out
from polispeech.analyses.partisanship.model.resampling import Speakers, known_mean
from polispeech.analyses.partisanship.model.roster import BENCHES
from polispeech.analyses.partisanship.model.settings import Settings
from polispeech.analyses.partisanship.model.sides import Sides
from polispeech.parallel import spread
from polispeech.progress import Progress

_FIGURES = ["value", "low", "high", "random"]
COLUMNS = ["period", "first", "second", *_FIGURES, "speakers_first", "speakers_second"]


def compare_pairs(
    everyone: Everyone, periods: pd.Series, settings: Settings, progress: Progress
) -> pd.DataFrame:
    """COLUMNS, for each period and pair. With too few speakers, the figures are NaN."""
    rows = everyone.rows
    groups = [group for group in rows["group"].value_counts().index if group]
    pairs = [("group", *pair) for pair in itertools.combinations(groups, 2)]
    if set(BENCHES) <= set(rows["bench"]):
        pairs.append(("bench", *BENCHES))
    tables = spread(
        partial(_compare, everyone, periods, settings), pairs, progress, "Comparing each pair"
    )
    return pd.concat(tables, ignore_index=True)[COLUMNS]


def agreeing(pairs: pd.DataFrame, series: pd.DataFrame, sides: Sides) -> pd.DataFrame:
    """`pairs`, with the series' own figures for the two sides.

    Counted with everyone, they could differ a little, as a joint text may go to a third party.
    """
    pairs, groups = pairs.copy(), [group for side in sides.groups for group in side]
    same = pairs["first"].isin(groups) & pairs["second"].isin(groups)
    if len(groups) == 2 and same.any():
        real, random = (
            series.query(f"estimator == 'leave_out' and parties == '{kind}'")
            for kind in ("real", "random")
        )
        pairs.loc[same, ["value", "low", "high"]] = real[["value", "low", "high"]].to_numpy()
        pairs.loc[same, "random"] = random["value"].to_numpy()
    return pairs


def _compare(
    everyone: Everyone, periods: pd.Series, settings: Settings, pair: tuple[str, str, str]
) -> pd.DataFrame:
    column, first, second = pair
    side = everyone.rows[column].map({first: A, second: B}).fillna(OUT).to_numpy(np.int8)
    matrix = everyone.matrix[side != OUT]
    least = settings.min_uses or 1, settings.min_users or 1
    if everyone.from_text:
        least = thresholds(matrix.sum(), settings)
    matrix = matrix[:, passing(matrix, *least)]
    speaks = matrix.sum(axis=1) > 0
    rows, side = everyone.rows[side != OUT][speaks], side[side != OUT][speaks]
    counts = Counts.from_matrix(matrix[speaks], rows["period"].to_numpy(), len(periods))
    speakers = Speakers(
        pd.factorize(rows["person"], sort=True)[0], counts.period, side, len(periods)
    )
    sizes = speakers.sizes
    table = pd.DataFrame(
        {"period": periods, "first": first, "second": second}
        | {"speakers_first": sizes[:, A], "speakers_second": sizes[:, B]}
    )
    enough = sizes.min(axis=1) >= settings.min_speakers
    if not enough.any():
        return table.reindex(columns=COLUMNS)

    def estimates(sides: list[np.ndarray]) -> np.ndarray:
        return np.array([leave_out(counts, one) for one in sides]).reshape(-1, len(periods))

    value = leave_out(counts, side)
    draws = estimates([speakers.subsampled(settings.seed, n) for n in range(settings.draws)])
    margin = speakers.margins(speakers.leave_out_errors(draws))
    random = estimates([speakers.shuffled(settings.seed, n) for n in range(settings.shuffles)])
    figures = np.array([value, value - margin, value + margin, known_mean(random)])
    table[_FIGURES] = np.where(enough, figures.clip(0, 1), np.nan).T
    return table
