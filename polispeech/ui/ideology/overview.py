"""The top of the Candidates page: whom to show, the finding and the map."""

import pandas as pd
import streamlit as st

from polispeech.errors import InputError
from polispeech.ideology import Fit
from polispeech.ideology.findings import caution, side_name
from polispeech.ideology.fit import LARGEST_R_HAT
from polispeech.paths import CACHE
from polispeech.report import Finding, source_line
from polispeech.report.ideology.group import Group, map_chart, measure
from polispeech.report.sources import sample
from polispeech.store.fits import FitRecord, fit_path, read_record
from polispeech.ui import address, text

#: Selections that belong to one group.
OF_GROUP = ("split", "phase", "within", "speech", "cue", "wing")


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


def view_of(record: FitRecord, fit: Fit, group: str) -> Group:
    """The group, with the date that splits it and the shift that the address asks for."""
    if day := st.query_params.get("split", ""):
        try:
            fit = _split(record.key, group, day, fit)
        except InputError as error:
            text.problem(str(error))
            del st.query_params["split"]
            day = ""
    shifts = fit.groups.shifts[fit.groups.shifts["group"] == group]
    shifts, shift = shifts.set_index("to_phase", drop=False), None
    if len(shifts):
        shift = shifts.loc[address.selected("phase", list(shifts.index), shifts.index[-1])]
    return Group(record, fit, group, shift, day)


def show_map(shares: pd.DataFrame, chosen: Group) -> None:
    """The map, with the chosen group as its own view has it."""
    view, group = chosen.fit, chosen.group
    own = chosen.own(view.groups.shares)
    shares = pd.concat([shares[shares["group"] != group], own], ignore_index=True)
    if not view.converged:
        text.problem(
            f"The sampler's chains disagree (R-hat above {LARGEST_R_HAT}), so do not quote these "
            "numbers. Run the fit again with more rounds."
        )
    if warning := caution(view):
        text.notice(warning)
    if shares["right"].notna().any():
        chart = map_chart(chosen.record, view, shares, group, chosen.split_note)
        behind = "phrases" * bool(group)
        address.chart(chart, "map", sets=["group"], clears=OF_GROUP, behind=behind)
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
    sentence = (
        f"Of {len(shifts)} presidential nominees from 2008 to 2016, {len(clear) or 'none'} "
        "clearly changed how left or right they sounded after the "
        f"primary{': ' * bool(moves)}{', '.join(moves)}."
    )
    record = read_record(fit_path(CACHE, "ideology", "campaigns"))
    clearly = "A change is clear if its 95% interval leaves out zero."
    basis = f"{measure(fit)} {clearly} Sample: {sample(fit.speeches)}. {source_line(record)}"
    text.finding(Finding(sentence, basis))
    show_map(shares, Group(record, fit, "", None))


@st.cache_resource(max_entries=16, show_spinner="Refitting with the new date…")
def _split(key: str, group: str, day: str, _fit: Fit) -> Fit:
    return _fit.split_at(group, day)
