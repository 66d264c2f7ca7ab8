"""Results as plain sentences, which say what was measured and claim nothing more."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from polispeech.analyses.paragraphs.model import comparisons, elites
from polispeech.analyses.paragraphs.model.comparisons import FEWEST_TO_CONTEND, UNNAMED, estimate
from polispeech.analyses.paragraphs.model.fitting import Fit
from polispeech.corpus.grouping import thin_groups
from polispeech.stats import rates
from polispeech.stats.delivery import deliveries_differ
from polispeech.wording import Statement, count_of, percent, with_and, with_interval

CONCEPT = "anti-elite rhetoric"
#: The shipped classifier's errors in the two parties' shares may differ by this much (95% limit).
PARTY_ERROR = 0.016
_MOST_NAMED = 3
#: Ends a sentence whose gap goes with how the speeches were written down.
DELIVERY = "; the kind of text (prepared, transcribed or machine-made) could explain this"

Row = Mapping[Any, Any]


def summary(fit: Fit) -> str:
    """Who is highest, whom the attacks are aimed at, what was left out, and the accuracy."""
    speeches = comparisons.counted(fit)
    found = [ranking_finding(fit, speeches, comparisons.ranking(speeches))]
    if fit.names_elites:
        found.append(elite_finding(elites.elite_shares(fit, elites.pooled(speeches), [])))
    if advice := thin_groups(speeches, "name"):
        found[0] = Statement(advice, "")
    return "\n".join([*map(str, found), *fit.notes, fit.accuracy])


def measured(fit: Fit, elite: str = "") -> str:
    """What a paragraph is scored for, to follow "paragraphs"."""
    if fit.concept == CONCEPT:
        return f"that attack {elite or 'an elite'}"
    return f"classified as “{fit.concept}”"


def quantity(fit: Fit, elite: str = "") -> str:
    """What a `share` is. It is a share of words only if random labels set its level."""
    if not fit.gives_shares:
        return f"mean score for “{fit.concept}” (a ranking, not a share of words)"
    return f"estimated share of words in paragraphs {measured(fit, elite)}{level_caveat(fit)}"


def ranking_finding(
    fit: Fit, speeches: pd.DataFrame, ranked: pd.DataFrame, elite: str = ""
) -> Statement:
    """Who is highest, or that the intervals cannot tell. `ranked` is the `speeches`' ranking.

    Up to three lead together if each is clearly above all the rest. That needs no further
    correction for their number.
    """
    firm, did = comparisons.contenders(ranked).to_dict("records"), did_what(fit, elite)
    if not ranked["value"].any():
        what = f"attacking {elite or 'an elite'}" if fit.concept == CONCEPT else f"“{fit.concept}”"
        return Statement(f"No paragraph was flagged as {what}.", "")
    if fit.caveat:
        return Statement(
            f"We cannot say who {did} most.", "Label more paragraphs, and search again."
        )
    if len(firm) == 1:
        return _alone(fit, firm[0], len(ranked), elite)
    for count in range(1, min(_MOST_NAMED + 1, len(firm))):
        leaders, rest = firm[:count], firm[count:]
        if all(_above(fit, leader, other) for leader in leaders for other in rest):
            opening = f"{with_and([row['name'] for row in leaders])} {did} most"
            among, extent = _among(fit, ranked, firm, leaders[-1]), _extent(fit, leaders)
            sentence = f"{opening}{among}{extent}{_delivery(speeches, leaders, rest[0])}."
            return Statement(sentence, _figures(firm[: count + 1], "name"))
    below = [row for row in firm[1:] if _above(fit, firm[0], row)]
    close, among = [row for row in firm if row not in below], _among(fit, ranked, firm, firm[0])
    unit = "Share of words" if fit.gives_shares else "Mean score"
    figures = f"{unit}: {_figures(close[:_MOST_NAMED], 'name')}"
    if _gap(*close[:2]) > 0:
        figures += " The classifier’s errors for the two parties could give such a gap."
    if below and len(close) == 2:
        either = f"{close[0]['name']} or {close[1]['name']} {did} most{among}"
        caveat = _delivery(speeches, close, below[0])
        return Statement(f"{either}, but we cannot say which{caveat}.", figures)
    sentence = f"We cannot say who {did} most{among}: {_some(close)} are too close to call."
    return Statement(sentence, figures)


def elite_finding(shares: pd.DataFrame, name: str = "") -> Statement:
    """The elite that one name, or everyone, attacked most. `shares` has a row for each elite."""
    shares = shares.sort_values("value", ascending=False, kind="stable")
    rows, listed = (table.to_dict("records") for table in (shares, elites.reported(shares)))
    visible = [row for row in listed if row["value"] >= 0.0005]  # the others would read "0.0%"
    top, figures = rows[0], _figures(visible or listed[:1], "elite")
    whose = f"{name}’s attacks" if name and name != UNNAMED else "Across all the speeches, attacks"
    if name.endswith("s"):
        whose = f"Attacks by {name}"
    if not top["value"]:
        return Statement("No paragraph here was flagged as attacking an elite.", figures)
    close = [row["elite"] for row in rows if row is top or _gap(top, _fully_counted(row)) <= 0]
    if len(close) > 2 or elites.UNDERCOUNTED in close:
        return Statement("We cannot say which elite was attacked most often here.", figures)
    if pd.isna(top["low"]):
        return Statement(f"In this one speech, {top['elite']} drew the most attack.", figures)
    unsure = "; we cannot say which" if len(close) == 2 else ""
    return Statement(f"{whose} were aimed most often at {' or at '.join(close)}{unsure}.", figures)


def delivery_caveat(speeches: pd.DataFrame) -> str:
    """For a chart of speeches that were written down in different ways."""
    if "delivery" not in speeches or len(set(speeches["delivery"]) - {""}) < 2:
        return ""
    return "Prepared texts and transcripts are mixed here, which can pass for a difference."


def _fully_counted(row: Row) -> Row:
    """An elite's share, were its attacks recognised as often as the others' are."""
    if row["elite"] != elites.UNDERCOUNTED:
        return row
    return {**row, **{end: elites.UNDERCOUNT * row[end] for end in ("value", "low", "high")}}


def _alone(fit: Fit, row: Row, names: int, elite: str) -> Statement:
    """For a corpus of one name, or of names with too few speeches to compare."""
    if names > 1:
        sentence = f"There are too few speeches by each to say who {did_what(fit, elite)} most."
        return Statement(sentence, f"The highest of {names:,}: {_figures([row], 'name')}")
    whose = "" if row["name"] == UNNAMED else f"For {row['name']}, "
    sentence = f"{whose}the {quantity(fit, elite)} is {percent(row['value'])}."
    return Statement(sentence[0].upper() + sentence[1:], _figures([row], "name"))


def _delivery(speeches: pd.DataFrame, leaders: list[Any], next_best: Row) -> str:
    ahead = speeches[speeches["name"].isin([row["name"] for row in leaders])]
    behind = speeches[speeches["name"] == next_best["name"]]
    return DELIVERY if deliveries_differ(ahead, behind) else ""


def _among(fit: Fit, ranked: pd.DataFrame, firm: list[Any], leader: Row) -> str:
    """The limit of a claim, if a name that cannot be compared is not clearly below the leader."""
    compared = ranked["name"].isin([row["name"] for row in firm])
    if all(_above(fit, leader, other) for other in ranked[~compared].to_dict("records")):
        return ""
    fewest = min(FEWEST_TO_CONTEND, comparisons.units(ranked[compared]).min())
    return f", of those with {fewest} {'speakers' if leader['speakers'] else 'speeches'} or more"


def did_what(fit: Fit, elite: str) -> str:
    """What a speaker did, to follow a name."""
    if fit.concept == CONCEPT:
        return f"attacked {elite or 'elites'}"
    return f"showed “{fit.concept}”"


def _extent(fit: Fit, leaders: list[Any]) -> str:
    if not fit.gives_shares:
        return " (by a score that only ranks, not a share of words)"
    values = dict.fromkeys(percent(row["value"]) for row in (leaders[-1], leaders[0]))
    return f": in about {' to '.join(values)} of what they said{level_caveat(fit)}"


def level_caveat(fit: Fit) -> str:
    """How far off every share may be, in brackets after a space; or "" if labels do not tell."""
    if not fit.level_range:
        return ""
    low, high = fit.level_range
    return f" (the true level may be {low:.1f} to {high:.1f} times the classifier's)"


def _some(rows: list[Any]) -> str:
    names = [row["name"] for row in rows]
    if len(names) > _MOST_NAMED:
        named = min(_MOST_NAMED - 1, sum(row["value"] > 0 for row in rows))
        names[named:] = [count_of(len(names) - named, "other")]
    return with_and(names)


def _figures(rows: list[Any], label: str) -> str:
    """Such as "Lind 24% (17% to 31%), Okafor 23% (14% to 35%); 95% intervals over speeches."."""
    listed = ", ".join(f"{row[label]} {_estimate(row)}" for row in rows).removeprefix(f"{UNNAMED} ")
    listed = listed[0].upper() + listed[1:] if label == "elite" else listed
    if all(pd.isna(row["low"]) for row in rows):
        return f"{listed}."
    over = "speakers" if any(row["speakers"] for row in rows) else "speeches"
    return f"{listed}; 95% intervals over {over}."


def _estimate(row: Row) -> str:
    """A narrow interval gets a decimal, or it would read "4% (4% to 4%)"."""
    share, low, high = estimate(row)
    return with_interval(share, low, high, ".1%" if high - low < 0.02 else "%")


def _gap(top: Row, other: Row) -> float:
    """The least by which one share exceeds another."""
    return rates.difference(estimate(other), estimate(top)).low


def party_error(fit: Fit) -> float:
    """What a gap between a Democrat's share and a Republican's must clear."""
    return PARTY_ERROR if fit.concept == CONCEPT else 0.0


def _above(fit: Fit, top: Row, other: Row) -> bool:
    across_parties = {top["party"], other["party"]} == {"D", "R"}
    return _gap(top, other) > (party_error(fit) if across_parties else 0)
