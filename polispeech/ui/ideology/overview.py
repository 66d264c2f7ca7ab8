"""The top of the Candidates page: whom to show, the finding and the map."""

import pandas as pd
import streamlit as st

from polispeech.charts.candidate_map import candidate_map
from polispeech.errors import InputError
from polispeech.ideology import Fit
from polispeech.ideology.findings import caution, share_finding, shift_finding, side_name
from polispeech.ideology.fit import LARGEST_R_HAT
from polispeech.store.fits import FitRecord
from polispeech.ui import address, text

#: Selections that belong to one group.
OF_GROUP = ("split", "phase", "speech", "cue")


def pick_election(fit: Fit) -> pd.DataFrame:
    """The rows of the shares table for the chosen election."""
    shares = fit.groups.shares
    elections = sorted(set(shares["election"]) - {""})
    if len(elections) < 2:
        return shares
    election = address.choose(
        "Election", ["", *elections], "election", shown=lambda name: name or "All",
        clears=("group", *OF_GROUP),
    )  # fmt: skip
    return shares[shares["election"] == election] if election else shares


def pick_group(shares: pd.DataFrame) -> str:
    """A menu of groups. The default is the one with most speeches, whatever its result."""
    most = shares.groupby("group")[["speeches", "words"]].sum().sort_values(["speeches", "words"])
    groups = list(shares["group"].unique())
    return address.choose("Speaker or group", groups, "group", most.index[-1], clears=OF_GROUP)


def with_split(record: FitRecord, fit: Fit, group: str) -> Fit:
    """The fit itself, or the group's own fit with the date that the address asks for."""
    if not (day := st.query_params.get("split")):
        return fit
    try:
        return _split(record.key, group, day, fit)
    except InputError as error:
        text.problem(str(error))
        del st.query_params["split"]
        return fit


def shift_of(fit: Fit, group: str) -> pd.Series | None:
    """The group's shift that the address names, or its last."""
    shifts = fit.groups.shifts[fit.groups.shifts["group"] == group].set_index(
        "to_phase", drop=False
    )
    if shifts.empty:
        return None
    return shifts.loc[address.selected("phase", list(shifts.index), shifts.index[-1])]


def finding(fit: Fit, group: str) -> str:
    """The group's shift, or its shares if it has one phase."""
    shares = fit.groups.shares
    if (shift := shift_of(fit, group)) is not None:
        return shift_finding(fit.lexicon, shift, shares)
    return share_finding(fit.lexicon, shares[shares["group"] == group].iloc[0])


def show_map(shares: pd.DataFrame, view: Fit, group: str) -> None:
    """The map, with the chosen group as `view` has it."""
    own = view.groups.shares[view.groups.shares["group"] == group]
    shares = pd.concat([shares[shares["group"] != group], own], ignore_index=True)
    if not view.converged:
        text.problem(
            f"The sampler's chains disagree (R-hat above {LARGEST_R_HAT}), so do not quote these "
            "numbers. Run the fit again with more rounds."
        )
    if warning := caution(view):
        text.notice(warning)
    if shares["right"].notna().any():
        alt = "Each group's share of speech that sounds right, against the share that sounds left"
        address.chart(candidate_map(shares, group), "map", alt, ["group"], OF_GROUP)
    left = side_name(view.lexicon, "left")
    missing = shares["group"].nunique() - shares.dropna(subset="right")["group"].nunique()
    text.note(
        f"Click a mark. “Left” means “sounds like {left}”, and likewise “right”. "
        "The shaded areas are 50% and 95% regions; a mark without one has too few speeches to "
        "judge."
        + (f" {missing} more could not be placed: choose one above to see why." if missing else "")
    )


def home_map(fit: Fit) -> None:
    """The map with no group chosen, under a count of the shifts."""
    shares, shifts = fit.groups.shares, fit.groups.shifts.dropna(subset="low")
    clear = shifts[(shifts["low"] > 0) | (shifts["high"] < 0)]
    moves = [
        f"{s.group} ({'rightward' if s.change > 0 else 'leftward'})" for s in clear.itertuples()
    ]
    text.finding(
        f"Of {len(shifts)} presidential nominees from 2008 to 2016, {len(clear) or 'none'} "
        "clearly changed how left or right they sounded after the "
        f"primary{': ' * bool(moves)}{', '.join(moves)}."
    )
    show_map(shares, fit, "")


@st.cache_resource(max_entries=16, show_spinner="Refitting with the new date…")
def _split(key: str, group: str, day: str, _fit: Fit) -> Fit:
    return _fit.split_at(group, day)
