"""Results as plain sentences, which say what was measured and claim nothing more."""

import numpy as np
import pandas as pd

from polispeech.analyses.ideology.model.fitting import LARGEST_R_HAT, Fit
from polispeech.analyses.ideology.model.lexicon import CONGRESS, Lexicon
from polispeech.analyses.ideology.model.parties import other_parties
from polispeech.analyses.ideology.model.phases import ONLY_PHASE
from polispeech.analyses.ideology.model.sides import (
    MOST_NAMED,
    caution,
    caveat,
    side_and_other,
    side_name,
    some_of,
)
from polispeech.analyses.ideology.model.speeches import NOTHING_TELLING, TOO_EARLY
from polispeech.corpus.grouping import thin_groups
from polispeech.stats.delivery import deliveries_differ
from polispeech.stats.uncertainty import t_margin
from polispeech.wording import Statement, count_of, interval, number, percent

POINTS = 50  # of the share that sounds right, for a change of 1 in right minus left
SURE_OF_CENTER = 0.975  # one tail of a 95% interval
_NEAR_THE_END = 0.05  # of the scale, where a move further out cannot show
_OWN_TIME = (
    "To score such speeches, load enough of their time on Corpora, and name the parties of the "
    "left and of the right."
)


def with_positions(shares: pd.DataFrame) -> pd.DataFrame:
    """Shares with their `position` from 0 (left) to 1 (right), and its `low` and `high`.

    It is the right's share and half of any center's.
    """
    variance = shares["left_variance"] + shares["right_variance"] - 2 * shares["covariance"]
    margin = t_margin(np.sqrt(variance.clip(lower=0)) / 2, shares["df"])
    position = (1 + shares["right"] - shares["left"]) / 2
    low, high = (position - margin).clip(lower=0), (position + margin).clip(upper=1)
    return shares.assign(position=position, low=low, high=high)


def cue_finding(lexicon: Lexicon, cue: pd.Series) -> str:
    """How often either side uses a row of `Lexicon.described`."""
    side = "right" if cue["side"] == "right" else "left"
    name, other = side_and_other(lexicon, side)
    if pd.isna(cue["left_rate"]):
        return f"“{cue['phrase']}” is a phrase of {name}."
    more, less = sorted((cue["left_rate"], cue["right_rate"]), reverse=True)
    times = "far more often than" if more > 50 * less else f"{_rate(more / less)} times as often as"
    return (
        f"“{cue['phrase']}” is used by {name} {times} by {other}: {_rate(more)} against "
        f"{_rate(less)} in a million words."
    )


def share_finding(lexicon: Lexicon, share: pd.Series) -> Statement:
    """One row of the shares table, `with_positions`."""
    name = share["group"] + ("" if share["phase"] == ONLY_PHASE else f" ({share['phase']})")
    if pd.isna(share["right"]):
        return _no_score(name, share["note"])
    figures = (
        f"Sounds right: {_with_interval(*share[['position', 'low', 'high']])}, in "
        f"{count_of(share['speeches'], 'speech')}. {share['note']}"
    )
    if pd.isna(share["low"]):
        text = f"{name} has too few speeches to say which way its wording leans."
    elif share["low"] <= 0.5 <= share["high"]:
        text = f"{name} drew on both sides’ wording; we cannot say that it leaned either way."
    else:
        nearer, farther = side_and_other(lexicon, _side_of(share["position"]))
        text = f"{name} sounded more like {nearer} than like {farther}."
    return Statement(text, figures.strip())


def shift_finding(fit: Fit, shift: pd.Series) -> Statement:
    """One row of the shifts table."""
    group, span = shift["group"], _span(shift)
    if pd.isna(shift["low"]):
        return Statement(f"{group}: no shift can be measured {span}. {shift['note']}")
    shares = with_positions(fit.groups.shares[fit.groups.shares["group"] == group])
    earlier, later = (shares[shares["phase"] == name].iloc[0] for name in _phases(shift))
    figures = (
        f"Sounds right: {percent(earlier['position'])}, then {percent(later['position'])}. Change: "
        f"{_change(shift)}; {earlier['speeches']:,} and {later['speeches']:,} speeches."
    )
    if not _is_clear(shift):
        if abs(later["position"] - 0.5) > 0.5 - _NEAR_THE_END:
            figures += " It is so near the end of the scale that a move further out would not show."
        text = f"We cannot say that the wording of {group} moved left or right {span}."
        return Statement(text, figures)
    toward, away = ("right", "left") if shift["change"] > 0 else ("left", "right")
    text = f"The wording of {group} moved {toward} {span}, "
    if _delivery_changed(fit, shift):
        text += "but a change in how its speeches were written down could explain that"
    else:
        text += f"toward that of {side_name(fit.lexicon, toward)}"
        if later["high"] < 0.5 if toward == "right" else later["low"] > 0.5:
            text += f", but stayed on the {away}"
    if (way := _way(shift)) != toward:
        figures += f" That is a move {way}."
    if not _is_confirmed(shift):
        figures += " A simpler count of its phrases does not confirm it."
    return Statement(f"{text}.", figures)


def overall_finding(fit: Fit) -> Statement | None:
    """All the shifts, or else all the groups, so that none is read as if it were the only one."""
    shifts = fit.groups.shifts.dropna(subset="low")
    if len(shifts) > 1:
        return _all_shifts(fit, shifts)
    latest = with_positions(fit.groups.shares).dropna(subset="right")
    latest = latest.drop_duplicates("group", keep="last")
    left, right = (latest["high"] < 0.5).sum(), (latest["low"] > 0.5).sum()
    if len(latest) < 3 or not (left and right):
        return None
    first, second = side_and_other(fit.lexicon, "left")
    rest = len(latest) - left - right
    text = f"Of {len(latest):,} speakers or groups, {left:,} clearly sounded more like {first}"
    text += f" and {right:,} more like {second}"
    text += f"; for {rest:,} we cannot say." if rest else "."
    few = latest["low"].isna().sum()
    figures = "Clear means that the 95% interval of the share that sounds right leaves out 50%."
    return Statement(text, figures + (f" Too few speeches to judge: {few:,}." if few else ""))


def named_shifts(fit: Fit) -> pd.DataFrame:
    """The shifts that `overall_finding` names, in its order, with their `way`.

    They are clear, and no change in how speeches were written down could explain them.
    """
    rows = [row for row in _clear_shifts(fit) if not _delivery_changed(fit, row)]
    named = pd.DataFrame(rows, columns=fit.groups.shifts.columns).assign(way=list(map(_way, rows)))
    return named.sort_values("way", ascending=False, kind="stable")


def speech_finding(lexicon: Lexicon, speech: pd.Series) -> Statement:
    """One row of the speeches table."""
    if pd.isna(speech["right"]):
        return _no_score("This speech", speech["note"])
    text = "This speech draws on both sides’ wording; we cannot say that it leans either way."
    if speech["note"] == NOTHING_TELLING:
        text = f"We cannot say that this speech leans left or right. {NOTHING_TELLING}"
    elif speech["right_low"] > 0.5 or speech["right_high"] < min(0.5, speech["left"]):
        nearer, farther = side_and_other(lexicon, _side_of(speech["right"]))
        text = f"This speech sounds more like {nearer} than like {farther}."
    share = _with_interval(*speech[["right", "right_low", "right_high"]])
    return Statement(text, f"Sounds right: {share}, from {count_of(speech['cues'], 'cue')}.")


def rank_of(speech: pd.Series, peers: pd.Series, peers_name: str) -> str:
    """Where a scored speech stands among the `right` shares of its peers, if that can be said."""
    if peers.dropna().empty or speech["note"]:
        return ""
    rank, first, last = (
        (peers > speech[at]).sum() + 1 for at in ("right", "right_high", "right_low")
    )
    return (
        f"Ranked from the most right among the speeches of {peers_name}, it is about number "
        f"{rank:,} of {peers.count() + 1:,} (anywhere from {first:,} to {last:,})."
    )


def summary(fit: Fit) -> str:
    """The whole fit, a line for each finding."""
    fit = fit.with_party_names()
    lexicon, shares, shifts = fit.lexicon, with_positions(fit.groups.shares), fit.groups.shifts
    lines: list[object] = [caveat(lexicon, fit.speeches)]
    if advice := thin_groups(fit.speeches, "group"):
        lines.append(advice)
        shares, shifts = shares.dropna(subset="low"), shifts.dropna(subset="low")
    said = [share_finding(lexicon, share) for _, share in shares.iterrows()]
    said += [shift_finding(fit, shift) for _, shift in shifts.iterrows()]
    lines += [one for one in said if TOO_EARLY not in one.sentence]  # that is said once, below
    if unscored := int(fit.speeches["right"].isna().sum()):
        lines.append(
            f"{unscored:,} of {len(fit.speeches):,} speeches have no score of their own. "
            "The note in speeches.csv says why."
        )
    if early := int((fit.speeches["note"] == TOO_EARLY).sum()):
        lines.append(f"For {early:,} of them it is this: {TOO_EARLY}")
    if early or (lexicon.reference == CONGRESS and other_parties(fit.speeches["party"])):
        lines.append("To learn left and right from your speeches, add --left PARTY --right PARTY.")
    if not fit.converged:
        lines.append(f"The chains disagree (R-hat above {LARGEST_R_HAT}). Raise --rounds.")
    return "\n".join(filter(None, map(str, [*lines, caution(fit)])))


def doubts_of_shifts(fit: Fit) -> str:
    """What must go with any list of the clear shifts: sentences, each after a space."""
    rows, text = _clear_shifts(fit), ""
    if doubtful := [row["group"] for row in rows if not _is_confirmed(row)]:
        text += f" A simpler count does not confirm the move of {some_of(doubtful)}."
    if doubtful := [row["group"] for row in rows if _delivery_changed(fit, row)]:
        text += (
            " A change in how speeches were written down could explain the move of "
            f"{some_of(doubtful)}."
        )
    return text


def _all_shifts(fit: Fit, shifts: pd.DataFrame) -> Statement:
    spans = set(shifts.apply(_span, axis=1))
    span = spans.pop() if len(spans) == 1 else "between phases"
    named = named_shifts(fit)
    doubts = f"Each of {len(shifts):,} comparisons has a 1 in 20 risk of a false move."
    doubts += doubts_of_shifts(fit)
    if named.empty:
        text = f"We cannot say that any group’s wording moved toward the center or away {span}."
        return Statement(text, doubts)
    moves = [
        f"{way} for {some_of(rows['group'].unique())}"
        for way, rows in named.groupby("way", sort=False)
    ]
    text = f"{span[0].upper()}{span[1:]}, wording moved {', and '.join(moves)}"
    if rest := len(shifts) - len(named):
        text += f"; for {count_of(rest, 'other')} we cannot say"
    changes = "; ".join(
        f"{row['group']} {_change(row, short=True)}" for _, row in named[:MOST_NAMED].iterrows()
    )
    moved = f"Points toward {side_name(fit.lexicon, 'right')}, with 95% intervals: {changes}."
    return Statement(f"{text}.", f"{moved} {doubts}")


def _no_score(whose: str, note: str) -> Statement:
    if TOO_EARLY in note:
        return Statement(f"{whose} gets no left/right score. {TOO_EARLY}", _OWN_TIME)
    return Statement(f"{whose} gets no left/right score. {note}")


def _clear_shifts(fit: Fit) -> list[pd.Series]:
    return [shift for _, shift in fit.groups.shifts.iterrows() if _is_clear(shift)]


def _way(shift: pd.Series) -> str:
    """Where a clear shift went. One that crosses the center may end as far from it."""
    if shift["toward_center"] >= SURE_OF_CENTER:
        return "toward the center"
    if shift["toward_center"] <= 1 - SURE_OF_CENTER:
        return "away from the center"
    return "right" if shift["change"] > 0 else "left"


def _is_clear(shift: pd.Series) -> bool:
    return bool(shift["low"] > 0 or shift["high"] < 0)


def _is_confirmed(shift: pd.Series) -> bool:
    return bool(shift["plain_low"] > 0 if shift["change"] > 0 else shift["plain_high"] < 0)


def _delivery_changed(fit: Fit, shift: pd.Series) -> bool:
    own = fit.speeches[fit.speeches["group"] == shift["group"]]
    earlier, later = (own[own["phase"] == name] for name in _phases(shift))
    return deliveries_differ(earlier, later)


def _phases(shift: pd.Series) -> tuple[str, str]:
    return shift["from_phase"], shift["to_phase"]


def _span(shift: pd.Series) -> str:
    earlier, later = _phases(shift)
    if (earlier.lower(), later.lower()) == ("primary", "general"):
        return "after the primary"
    return f"from {earlier} to {later}"


def _change(shift: pd.Series, short: bool = False) -> str:
    change, low, high = (
        number(points, "+.0f" if abs(points) >= 1 else "+.1f")
        for points in POINTS * shift[["change", "low", "high"]]
    )
    if short:
        return f"{change} ({low} to {high})"
    return f"{change} point{'' if change[1:] == '1' else 's'} (95% interval {low} to {high})"


def _side_of(position: float) -> str:
    return "right" if position > 0.5 else "left"


def _with_interval(value: float, low: float, high: float) -> str:
    return percent(value) + ("" if pd.isna(low) else f" (95% interval {interval(low, high)})")


def _rate(rate: float) -> str:
    return f"{rate:,.0f}" if rate >= 10 else f"{rate:.2g}"
