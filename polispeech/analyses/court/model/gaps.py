"""Each justice's gap between the sides, overall and by issue: liberal less conservative.

Every measure comes as rows of `justice`, `issue`, `target`, `unit`, `total` and `weight`. A
side's level is the ratio of its sums. Rows of one unit, as a rule a case, are not independent,
so standard errors are from the leave-one-unit-out jackknife.
"""

from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from polispeech.analyses.court.model.hearings import CONSERVATIVE, LIBERAL
from polispeech.stats.uncertainty import jackknife_variance, t_margin

FEWEST_UNITS = 5  # on each side, for an interval and a test
FALSE_DISCOVERIES = 0.05
_FIGURES = [LIBERAL, CONSERVATIVE, "gap", "error", "freedom", "units"]


def gap_tables(
    rows: pd.DataFrame, draws: list[pd.DataFrame] | None = None, fewest: int = FEWEST_UNITS
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The gaps by justice, and by justice and issue. `clear` ones survive false-discovery control.

    `draws` are bootstrap copies of `rows`. They carry the uncertainty of a fitted model, which
    the jackknife cannot see, and the larger of the two errors is used.
    """
    rows = rows[rows["target"] != ""]
    justices = _tested(rows, ["justice"], draws, fewest)
    cells = _tested(rows[rows["issue"] != ""], ["justice", "issue"], draws, fewest)
    # A model's uncertainty is shared by a justice's cells, and is no part of their differences.
    sampled = _tested(rows, ["justice"], None, fewest) if draws else justices
    return justices, cells.assign(shrunk=shrink(cells, sampled))


def shrink(cells: pd.DataFrame, justices: pd.DataFrame) -> pd.Series:
    """Each cell's gap, pulled toward its justice's by empirical Bayes.

    A small cell's own standard error is too noisy to weigh it by, so it gets the justice's,
    scaled to its size. The spread of true gaps between issues is DerSimonian and Laird's. A rare
    large gap would be pulled too far, so a clear cell stays inside its own interval.
    """
    own = justices.set_index("justice").reindex(cells["justice"]).set_axis(cells.index)
    variance = (own["error"] ** 2 * own["units"] / cells["units"]).where(cells["gap"].notna())
    precision = 1 / variance.where(variance > 0)
    by_justice = precision.groupby(cells["justice"])
    freedom = precision.count() - (by_justice.count() > 0).sum()
    scale = precision.sum() - (precision**2 / by_justice.transform("sum")).sum()
    excess = (precision * (cells["gap"] - own["gap"]) ** 2).sum() - freedom
    between = max(excess / scale, 0.0) if freedom > 0 else 0.0
    shrunk = own["gap"] + (cells["gap"] - own["gap"]) * between / (between + 1 / precision)
    return shrunk.mask(cells["clear"], shrunk.clip(cells["low"], cells["high"]))


def widen_bootstrap(spread: Any, units: Any, freedom: Any, draws: int) -> tuple[Any, Any]:
    """A standard error and its degrees of freedom, from the spread of bootstrap copies.

    Resampling n units understates a variance by (n - 1) / n, and a finite number of draws makes
    the error itself uncertain (Satterthwaite).
    """
    return spread * np.sqrt(units / np.maximum(units - 1, 1)), 1 / (1 / freedom + 1 / (draws - 1))


def q_values(p_values: pd.Series) -> pd.Series:
    """Benjamini and Hochberg's adjustment, over the p-values that are not NaN."""
    from scipy.stats import false_discovery_control

    adjusted = pd.Series(np.nan, p_values.index)
    if p_values.notna().any():
        adjusted[p_values.notna()] = false_discovery_control(p_values.dropna())
    return adjusted


def _tested(
    rows: pd.DataFrame, keys: list[str], draws: list[pd.DataFrame] | None, fewest: int
) -> pd.DataFrame:
    sums = _side_sums(rows, [*keys, "unit"])
    found = [(*key, *_jackknife(part.to_numpy())) for key, part in sums.groupby(keys)]
    table = pd.DataFrame(found, columns=[*keys, *_FIGURES]).astype(dict.fromkeys(_FIGURES, float))
    if draws:
        copies = pd.concat(draws, keys=range(len(draws)), names=["draw"]).reset_index("draw")
        sums = _side_sums(copies[copies["target"] != ""], [*keys, "draw"])
        levels = sums["total"] / sums["weight"]
        spread = (levels[LIBERAL] - levels[CONSERVATIVE]).groupby(keys).std().rename("spread")
        resampled, table["freedom"] = widen_bootstrap(
            table.join(spread, on=keys)["spread"], table["units"], table["freedom"], len(draws)
        )
        table["error"] = np.fmax(table["error"], resampled)
    error = table["error"].where((table["units"] >= fewest) & (table["error"] > 0))
    freedom = table.pop("freedom")
    margin = t_margin(error, freedom)
    p_value = pd.Series(2 * special.stdtr(freedom, -table["gap"].abs() / error), table.index)
    adjusted = q_values(p_value)
    return table.assign(
        error=error,
        units=table["units"].astype(int),
        low=table["gap"] - margin,
        high=table["gap"] + margin,
        p_value=p_value,
        q_value=adjusted,
        clear=adjusted <= FALSE_DISCOVERIES,
    )


def _side_sums(rows: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Four columns: the totals toward the two sides, then the weights."""
    sums = rows.groupby([*keys, "target"])[["total", "weight"]].sum().unstack("target")
    order = pd.MultiIndex.from_product([["total", "weight"], [LIBERAL, CONSERVATIVE]])
    return sums.reindex(columns=order).fillna(0.0).astype(float)


def _jackknife(sums: np.ndarray) -> tuple[float, ...]:
    """The figures of one gap. Unequal units count for fewer degrees of freedom (Kish)."""
    totals, weights = sums[:, :2], sums[:, 2:]
    with np.errstate(divide="ignore", invalid="ignore"):
        levels = totals.sum(axis=0) / weights.sum(axis=0)
        without = (totals.sum(axis=0) - totals) / (weights.sum(axis=0) - weights)
        effective = (weights.sum(axis=0) ** 2 / (weights**2).sum(axis=0)).min()
        error = np.sqrt(jackknife_variance(without[:, 0] - without[:, 1]))
    units = (weights > 0).sum(axis=0).min()
    return *levels, levels[0] - levels[1], error, max(effective - 1, 1), units
