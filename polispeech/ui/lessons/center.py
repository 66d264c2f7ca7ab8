"""Did the candidate move to the center?"""

import pandas as pd
import streamlit as st

from polispeech.analyses.ideology.analysis import ANALYSIS, DEFAULT_FIT
from polispeech.analyses.ideology.model.findings import (
    SURE_OF_CENTER,
    cue_finding,
    doubts_of_shifts,
)
from polispeech.analyses.ideology.report.presenter import GroupPresenter
from polispeech.report import Finding, source_line
from polispeech.store import Workspace
from polispeech.ui import evidence, query_params, text
from polispeech.ui.lessons import pieces
from polispeech.wording import Statement

ANSWERS = {
    "toward": "The wording moved toward the center",
    "away": "The wording moved away from the center",
    "unclear": "The speeches show no clear move either way",
}
_PHRASES = 3  # that rose, and that fell


def verdict(shift: pd.Series) -> str:
    """One of ANSWERS. A move counts only if both it and its direction are clear."""
    if shift["low"] > 0 or shift["high"] < 0:
        if shift["toward_center"] >= SURE_OF_CENTER:
            return "toward"
        if shift["toward_center"] <= 1 - SURE_OF_CENTER:
            return "away"
    return "unclear"


def tally(shifts: pd.DataFrame, doubts: str = "") -> Statement:
    """Every campaign's verdict, with any `doubts` about the clear ones."""
    verdicts = shifts.apply(verdict, axis=1)
    groups = {answer: list(shifts["group"][verdicts == answer]) for answer in ANSWERS}
    toward, away, unclear = (len(groups[answer]) or "none" for answer in ANSWERS)
    return Statement(
        f"Of {len(shifts)} campaigns, {toward} clearly moved toward the center in wording, "
        f"{away} moved away, and {unclear} showed no clear move.{doubts}",
        " ".join(f"{kind.title()}: {', '.join(own)}." for kind, own in groups.items() if own),
    )


class Lesson:
    """One nominee's shift, from the campaigns' fit."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.record, fit = pieces.shipped_fit(workspace, ANALYSIS, DEFAULT_FIT)
        self.shifts = fit.groups.shifts.dropna(subset="low").set_index("group", drop=False)
        # The first on offer has the most speeches, whatever the result.
        most = fit.speeches["group"].value_counts()[self.shifts.index].idxmax()
        names = {name: name for name in self.shifts.index}
        name = pieces.subject("Campaign", names, "nominee", most, "guess", "cue")
        self.shift = self.shifts.loc[name]
        self.nominee = GroupPresenter(self.record, fit, name, self.shift)

    def guess(self) -> None:
        text.finding(
            "Folk wisdom says that candidates court their party in the primary, and then move to "
            "the center to win the general election."
        )
        text.plain(
            "We can check their wording. Some phrases are typical of Democrats in Congress, and "
            "others of Republicans. The center is where a candidate sounds equally like both."
        )
        text.plain(self.nominee.share_findings()[0])
        pieces.ask("What happened after the primary?", ANSWERS)

    def see(self) -> None:
        pieces.reveal(ANSWERS, verdict(self.shift))
        text.plain(self.nominee.headline())
        chart = self.nominee.shift_chart()
        for mark in chart.figure.data:  # a click leads to the sentences
            mark.customdata = [["read", *mark.customdata[0][1:]]]
        query_params.chart(chart, "lesson", sets=["step"])
        drifts = self.nominee.drifts
        drifted = drifts["phase"][(drifts["low"] > 0) | (drifts["high"] < 0)]
        text.note(
            "Each line is a 95% interval: one that crosses zero shows no clear change. The grey "
            "lines compare the two halves of one phase, since campaigns drift without any primary."
            + "".join(f" This campaign clearly drifted within the {phase}." for phase in drifted)
        )

    def read(self) -> None:
        if (phrases := self.nominee.phrases()) is None:
            text.plain("No single phrase stands out.")
            return
        earlier, later = phrases.parts
        top = pd.concat([phrases.top.head(_PHRASES), phrases.top.tail(_PHRASES)[::-1]])
        names = {
            str(row.cue): text.label(f"{row.phrase} ({'rose' if row.change > 0 else 'fell'})")
            for row in top.itertuples()
        }
        cue = query_params.choose(
            "The phrases that rose and fell most", list(names), "cue", shown=names.__getitem__,
            widget=st.pills, required=True,
        )  # fmt: skip
        row = top[top["cue"] == int(cue)].iloc[0]
        text.finding(
            f"In the speeches of {self.nominee.group}, “{row['phrase']}” went from "
            f"{row['earlier_rate']:.1f} uses in 10,000 words in the {earlier} to "
            f"{row['later_rate']:.1f} in the {later} ({row['earlier']:,.0f} and "
            f"{row['later']:,.0f} uses)."
        )
        text.plain(cue_finding(self.nominee.fit.lexicon, row))
        text.note("These are plain counts. Ask the class: is this a new position, or a new topic?")
        phase = later if row["change"] > 0 else earlier
        speeches = phrases.speeches[phrases.speeches["phase"] == phase]
        uses, key = self.nominee.uses_of(int(cue), speeches), f"lesson{self.nominee.group}{cue}"
        evidence.fit_sentences(self.workspace, self.record, uses, key, first=pieces.QUOTES)

    def conclude(self) -> None:
        basis = "By 95% intervals for the change in the share that sounds right."
        said = tally(self.shifts, doubts_of_shifts(self.nominee.fit))
        text.finding(Finding(said.sentence, f"{basis} {source_line(self.record)}", said.figures))
        text.plain(
            "An unclear result is no proof that nothing changed: a real move can hide inside a "
            "wide interval. And a clear one is a change of wording, which can come from new "
            "topics or a new opponent. It shows neither a motive nor a change of policy."
        )
        st.page_link(
            "pages/candidates.py",
            label="Explore it on Candidates",
            icon=":material/explore:",
            query_params={"fit": self.record.name, "group": self.nominee.group},
        )
