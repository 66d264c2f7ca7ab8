"""Who pressed which side, in plain sentences that name what was counted and claim no motive."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from polispeech.analyses.court.model.gaps import FALSE_DISCOVERIES, q_values
from polispeech.analyses.court.model.hearings import LIBERAL, OPPOSITE, PETITIONER, RESPONDENT
from polispeech.analyses.court.model.names import surnames
from polispeech.analyses.court.model.questioning import Questioning, questions
from polispeech.analyses.court.model.shares import FEWEST_CASES, INTERRUPTIONS, SKEPTICAL, WORDS
from polispeech.wording import count_of, interval, percent, with_and, with_interval

_SHORTEST_QUOTED = 20  # words


class Counted(NamedTuple):
    """How a measure is named."""

    noun: str
    more: str  # completes "These justices ... the liberal side", and ends in "to"
    legend: str  # of a justice's mark, with "{side}" for the side
    caution: str
    opening: str = ""  # of a headline, which is quoted without the caution

    @property
    def title(self) -> str:
        return self.noun.capitalize()


COUNTED = {
    SKEPTICAL: Counted(
        "skeptical questions",
        "put more of their skeptical questions to",
        "Pressed {side} more",
        "A model estimates from the words which questions are skeptical. They are not votes.",
        "By a model's estimate, ",
    ),
    WORDS: Counted(
        "words",
        "spoke more words to",
        "Spoke more to {side}",
        "This counts words, whether they help or challenge.",
    ),
    INTERRUPTIONS: Counted(
        "interruptions",
        "made more of their interruptions when speaking to",
        "Interrupted {side} more",
        "An interruption is where the transcript breaks off counsel with a dash.",
    ),
}


def side_name(side: str) -> str:
    """Such as "the liberal side" or "the petitioner's side"."""
    return f"the {side}'s side" if side in (PETITIONER, RESPONDENT) else f"the {side} side"


def shares_headline(rows: pd.DataFrame, measure: str, toward: str) -> str:
    """Which justices lean to which side, from their overall rows of `shares`. It ranks nobody."""
    rows = rows.dropna(subset="low")
    if rows.empty:
        return f"There is too little to compare the sides: no justice has {FEWEST_CASES} cases."
    clear = rows[rows["clear"]]
    lean = (clear["share"] - 0.5).set_axis(clear["justice"])
    return _who_leaned(lean, COUNTED[measure], toward)


def share_sentence(row: pd.Series) -> str:
    """One row of `shares`."""
    scope = f" in {row['issue']} cases" if row["issue"] else ""
    scope += f" in the {row['term']} term" if row["term"] else ""
    name, cases = surnames([row["justice"]])[row["justice"]], count_of(row["cases"], "case")
    noun = COUNTED[row["measure"]].noun
    if pd.isna(row["low"]):
        return f"With {cases}, there is too little to say where {name}'s {noun}{scope} went."
    verdict = "" if row["clear"] else " That is not clearly more or less than half."
    return (
        f"Of {name}'s {noun}{scope}, {percent(row['share'])} went to {side_name(row['toward'])} "
        f"(95% interval {interval(row['low'], row['high'], '%')}; {cases}).{verdict}"
    )


def share_figures(rows: pd.DataFrame, toward: str) -> str:
    """The two ends of the chart, with their intervals."""
    rows = rows.dropna(subset="low").sort_values("share", ascending=False)
    short = surnames(rows["justice"])
    ends = ", ".join(
        f"{short[row.justice]} {with_interval(row.share, row.low, row.high, '%')}"
        for row in rows.iloc[[0, -1]].drop_duplicates("justice").itertuples()
    )
    return f"Share to {side_name(toward)}: {ends}."


def argument_counts(asked: pd.DataFrame) -> pd.DataFrame:
    """For each `justice` and `side`: `turns`, `words`, `interruptions`, and `skeptical` questions.

    The last is an expected number. Its `variance`, `low` and `high` are for the doubt over each
    turn, and leave out any error that the model makes on all of them alike.
    """
    rows = asked.assign(turns=1, variance=asked[SKEPTICAL] * (1 - asked[SKEPTICAL]))
    columns = ["turns", WORDS, INTERRUPTIONS, SKEPTICAL, "variance"]
    every = pd.MultiIndex.from_product(
        [sorted(set(rows["justice"])), [PETITIONER, RESPONDENT]], names=["justice", "side"]
    )
    counts = rows.groupby(["justice", "side"])[columns].sum().reindex(every, fill_value=0)
    margin = special.ndtri(0.975) * np.sqrt(counts["variance"].astype(float))
    return counts.assign(
        low=np.maximum(counts[SKEPTICAL] - margin, 0),
        high=np.minimum(counts[SKEPTICAL] + margin, counts["turns"]),
    ).reset_index()


def argument_headline(asked: pd.DataFrame) -> str:
    """Whom the justices pressed in one argument, from its `questions`."""
    if asked["side"].nunique() < 2:
        return "The sides cannot be compared: this record does not show who argued for both."
    counts = argument_counts(asked).set_index(["side", "justice"])
    first, second = counts.loc[PETITIONER], counts.loc[RESPONDENT]
    lean = first[SKEPTICAL] - second[SKEPTICAL]
    error = np.sqrt(first["variance"] + second["variance"])
    clear = q_values(2 * special.ndtr(-lean.abs() / error)) <= FALSE_DISCOVERIES
    return _who_leaned(lean[clear], COUNTED[SKEPTICAL], PETITIONER)


def sharpest(asked: pd.DataFrame, most: int, one_for_each: str) -> pd.DataFrame:
    """The likeliest challenges, those long enough to follow first, one for each case or justice."""
    likely = asked[asked[SKEPTICAL] > 0.5]
    ranked = likely.assign(long=likely[WORDS] >= _SHORTEST_QUOTED)
    ranked = ranked.sort_values(["long", SKEPTICAL], ascending=False, kind="stable")
    return ranked.drop_duplicates(one_for_each).head(most).drop(columns="long")


def usual_side(shares: pd.DataFrame) -> str:
    """The liberal side, unless too few cases have a direction. Then the petitioner."""
    return LIBERAL if shares["low"][shares["toward"] == LIBERAL].notna().any() else PETITIONER


def overall(shares: pd.DataFrame, measure: str, toward: str) -> pd.DataFrame:
    """Each justice's row over all issues and terms."""
    chosen = (shares["measure"] == measure) & (shares["toward"] == toward)
    return shares[chosen & (shares["issue"] == "") & (shares["term"] == 0)]


def summary(questioning: Questioning) -> str:
    """The finding on skeptical questions, for the command line."""
    if len(questioning.arguments) == 1:
        return argument_headline(questions(questioning.turns, questioning.arguments))
    toward = usual_side(questioning.shares)
    return shares_headline(overall(questioning.shares, SKEPTICAL, toward), SKEPTICAL, toward)


def _who_leaned(lean: pd.Series, counted: Counted, toward: str) -> str:
    """`lean`, by justice, is positive `toward` that side."""
    short = surnames(lean.index)
    lean = lean[lean.abs().sort_values(ascending=False).index]
    clauses: list[str] = []
    for side, leaning in ((toward, lean > 0), (OPPOSITE[toward], lean < 0)):
        if leaning.any():
            names = with_and([short[name] for name in lean.index[leaning]])
            verb = ", to" if clauses else f" {counted.more}"
            clauses.append(f"{names}{verb} {side_name(side)}")
    if not clauses:
        nobody = f"{counted.opening}no justice clearly {counted.more} one side than the other."
        return nobody[0].upper() + nobody[1:]
    return f"{counted.opening}{'; '.join(clauses)}."
