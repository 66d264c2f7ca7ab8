"""What is said of a left/right fit as a whole: its measure, its finding and its map."""

import pandas as pd

from polispeech.analyses.ideology.map_chart import MOST_NAMED, candidate_map
from polispeech.analyses.ideology.model import Fit, findings
from polispeech.analyses.ideology.model.findings import with_positions
from polispeech.analyses.ideology.model.lexicon import FIRST_YEAR
from polispeech.analyses.ideology.model.sides import caveat, side_name
from polispeech.analyses.ideology.model.speeches import TOO_EARLY
from polispeech.report.pieces import Chart, Finding
from polispeech.report.sources import sample, source_line
from polispeech.report.style import party_name
from polispeech.report.tables import percentage, table_of
from polispeech.stats.delivery import deliveries_differ
from polispeech.store.fits import FitRecord
from polispeech.wording import Statement, count_of

MAP_TITLE = "How left or right each sounds"
MAP_HEADINGS = {"group": "Group", "phase": "Phase", "party": "Party"}
CENTER_NOTE = "Time in the center counts half to each side."


def measure(fit: Fit) -> str:
    """What a share is."""
    left, right = (side_name(fit.lexicon, side) for side in ("left", "right"))
    center = f" {CENTER_NOTE}" if "center" in fit.lexicon.tree.names else ""
    return (
        f"“Sounds right” is the share of speaking time whose wording is like that of {right}, "
        f"rather than {left}.{center} It shows no policy position."
    )


def intervals(fit: Fit) -> str:
    """What the intervals cover."""
    if fit.settings.intervals == "paper":
        return "Intervals are the paper’s posterior, which is too narrow."
    if fit.lexicon.is_resampled:
        return "Intervals cover how speeches vary, and which speakers the reference has."
    return "Intervals cover how speeches vary, and not the choice of reference text."


def finding(record: FitRecord, fit: Fit, said: Statement, speeches: pd.DataFrame) -> Finding:
    """A statement about some speeches, with its caveat and its basis."""
    used = speeches[speeches["cues"] > 0]
    text = f"{said.sentence} {caveat(fit.lexicon, used)}".strip()
    basis = f"{measure(fit)} {intervals(fit)} Sample: {sample(used)}."
    figures = said.figures
    if len(used) and (early := (speeches["note"] == TOO_EARLY).sum()):
        figures += f" Left out: {count_of(early, 'speech')} from before {FIRST_YEAR}."
    return Finding(text, f"{basis} {source_line(record)}", figures)


def overall_finding(record: FitRecord, fit: Fit) -> Finding | None:
    """The finding on all groups, if there are enough of them."""
    said = findings.overall_finding(fit)
    return finding(record, fit, said, fit.speeches) if said else None


def map_note(shares: pd.DataFrame) -> str:
    """What a map's lines are, and which groups it leaves unnamed or out."""
    placed = shares.dropna(subset="right")["group"].nunique()
    note = "Lines are 95% intervals; a mark without one has too few speeches to judge."
    if placed > MOST_NAMED:
        note += f" Each of the {placed:,} rows is one speaker or group."
    if missing := shares["group"].nunique() - placed:
        note += f" {missing:,} more could not be placed: choose one to see why."
    return note


def delivery_caveat(speeches: pd.DataFrame) -> str:
    """A warning, if some group's texts are of another kind than the others'."""
    if "delivery" not in speeches or speeches["delivery"].nunique() < 2:
        return ""
    groups = speeches.groupby("group")
    if not any(deliveries_differ(own, speeches.drop(own.index)) for _, own in groups):
        return ""
    return (
        "Prepared texts, transcripts and machine transcripts go with the speaker here, which could "
        "explain a gap between two of one party."
    )


def map_chart(
    record: FitRecord, fit: Fit, shares: pd.DataFrame, chosen: str = "", more: str = ""
) -> Chart:
    """Some rows of a fit's shares as a map. `more` is added to the caption."""
    placed = with_positions(shares.dropna(subset="right"))
    caption = (
        f"{measure(fit)} {map_note(shares)} "
        f"{intervals(fit)} Sample: {count_of(placed['speeches'].sum(), 'speech')} in "
        f"{count_of(placed['group'].nunique(), 'group')}. {more}"
    )
    headings = MAP_HEADINGS | percentage("Sounds right", "position", "low", "high")
    named = placed.assign(party=placed["party"].map(party_name))
    speeches = fit.speeches[fit.speeches["group"].isin(placed["group"])]
    caveats = [caveat(fit.lexicon, speeches), delivery_caveat(speeches)]
    return Chart(
        candidate_map(placed, chosen),
        MAP_TITLE,
        caption,
        source_line(record),
        table=table_of(named, headings | {"speeches": "Speeches"}),
        caveat=" ".join(filter(None, caveats)),
    )
