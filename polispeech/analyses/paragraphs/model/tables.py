"""An anti-elite fit as the tables that are exported."""

import numpy as np
import pandas as pd

from polispeech.analyses.paragraphs.model import comparisons, elites
from polispeech.analyses.paragraphs.model.fitting import Fit

#: Stands beside `share`, whose name is fixed, where that column holds no share.
ONLY_RANKS = "a mean score that only ranks, not a share of words"


def tables(fit: Fit) -> dict[str, pd.DataFrame]:
    """Each table, by the name of its file."""
    speeches, names = comparisons.counted(fit), {"name": "group", "value": "share"}
    pooled = {
        "speeches": fit.speeches,
        "groups": comparisons.ranking(speeches).rename(columns=names),
        "phases": comparisons.phase_shares(speeches).rename(columns=names),
        "shifts": comparisons.shifts(speeches).rename(columns=names),
    }
    if fit.names_elites:
        dated = elites.with_periods(elites.pooled(speeches))
        for name, rows, by in (("elites", speeches, "name"), ("elite_trend", dated, "period")):
            shares = elites.elite_shares(fit, rows, [by]).rename(columns=names)
            note = np.where(shares["elite"] == elites.UNDERCOUNTED, elites.CAVEAT, "")
            pooled[name] = shares.assign(note=note)
    if not fit.gives_shares:
        pooled = {name: table.assign(measure=ONLY_RANKS) for name, table in pooled.items()}
    if fit.caveat:
        pooled = {name: table.assign(note=fit.caveat) for name, table in pooled.items()}
    return {"paragraphs": fit.paragraphs, **pooled}
