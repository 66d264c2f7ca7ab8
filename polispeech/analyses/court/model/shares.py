"""How much of each justice's questioning went to each side, overall, by issue and by term.

Cases are the independent units. Standard errors are from the leave-one-case-out jackknife, and
intervals are drawn on the log-odds scale.
"""

import numpy as np
import pandas as pd
from scipy import special

from polispeech.analyses.court.model.gaps import FALSE_DISCOVERIES, q_values
from polispeech.analyses.court.model.hearings import LIBERAL, PETITIONER
from polispeech.stats.uncertainty import t_margin

SKEPTICAL, WORDS, INTERRUPTIONS = MEASURES = ("skeptical", "words", "interruptions")
#: The sides that a share can be of, each with the column that names the sides in that way.
SIDE_COLUMNS = {LIBERAL: "target", PETITIONER: "side"}
FEWEST_CASES = 10
COLUMNS = [
    *("measure", "toward", "justice", "issue", "term", "share", "low", "high", "total", "cases"),
    *("p_value", "q_value", "clear"),
]


def share_table(questions: pd.DataFrame) -> pd.DataFrame:
    """COLUMNS, from rows of `case`, `justice`, `issue`, `term`, `side`, `target` and MEASURES.

    `share` is the part of `total` that went `toward` the liberal side or the petitioner. `issue`
    is "" and `term` 0 in a row that covers them all. With under FEWEST_CASES there is no interval.
    `clear` shares differ from a half, after false-discovery control within their table.
    """
    parts: list[pd.DataFrame] = []
    for toward, column in SIDE_COLUMNS.items():
        sided = questions[questions[column] != ""]
        places = [sided[key] for key in ("justice", "issue", "term", "case")]
        amounts = sided[list(MEASURES)].astype(float)
        totals = amounts.groupby(places).sum()
        firsts = amounts.where(sided[column] == toward).groupby(places).sum()
        for measure in MEASURES:
            cases = pd.DataFrame({"first": firsts[measure], "total": totals[measure]})
            cases = cases[cases["total"] > 0].reset_index().assign(measure=measure, toward=toward)
            by_issue = cases[cases["issue"] != ""].assign(term=0)
            for part in (cases.assign(issue="", term=0), by_issue, cases.assign(issue="")):
                parts.append(part.assign(table=len(parts)))
    return _shares(pd.concat(parts))[COLUMNS].astype({"term": int, "clear": bool})


def _shares(cases: pd.DataFrame) -> pd.DataFrame:
    keys = ["table", "measure", "toward", "justice", "issue", "term"]
    cases = cases.groupby([*keys, "case"], as_index=False)[["first", "total"]].sum()
    others = cases.groupby(keys)[["first", "total"]].transform("sum") - cases[["first", "total"]]
    cases = cases.assign(without=others["first"] / others["total"], squared=cases["total"] ** 2)
    groups = cases.groupby(keys)
    table = groups[["first", "total", "squared"]].sum().assign(cases=groups.size())
    share = table["first"] / table["total"]
    error = np.sqrt((table["cases"] - 1) * groups["without"].var(ddof=0)) / (share * (1 - share))
    error = error.where((table["cases"] >= FEWEST_CASES) & error.between(1e-9, 1e9))
    # Unequal cases count for fewer degrees of freedom (Kish).
    freedom = np.maximum(table["total"] ** 2 / table["squared"] - 1, 1)
    odds, margin = special.logit(share), t_margin(error, freedom)
    p_value = 2 * special.stdtr(freedom, -odds.abs() / error)
    q_value = p_value.groupby("table").transform(q_values)
    return table.assign(
        share=share,
        low=special.expit(odds - margin),
        high=special.expit(odds + margin),
        p_value=p_value,
        q_value=q_value,
        clear=q_value <= FALSE_DISCOVERIES,
    ).reset_index()
