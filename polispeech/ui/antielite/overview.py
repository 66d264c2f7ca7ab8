"""The sections of the Anti-elite page, from the ranking down to paragraphs."""

from dataclasses import dataclass

import streamlit as st

from polispeech.antielite.fit import Fit
from polispeech.report.antielite.ranking import Ranking, columns, has_dates
from polispeech.store import Workspace
from polispeech.ui import address, evidence, text
from polispeech.ui.fits import text_of

#: What the address holds below each choice.
OF_NAME = ("phase", "speech")
OF_FIT = ("by", "who", *OF_NAME)


def pick_column(fit: Fit) -> str:
    """What to rank."""
    titles, default = columns(fit)
    return address.choose("Compare by", list(titles), "by", default, titles.__getitem__, OF_FIT[1:])


@dataclass(frozen=True)
class Overview(Ranking):
    """One fit, ranked by one column."""

    workspace: Workspace

    def pick_name(self) -> str:
        """Whose speeches the sections below the ranking show."""
        names = self.ranked["name"].tolist()
        return address.choose("Look closer at", names, "who", self.leader, clears=OF_NAME)

    def show_ranking(self, name: str) -> None:
        text.finding(self.headline())
        chart, note = self.ranking_chart(name)
        address.chart(chart, "ranking", sets=["who"], clears=OF_NAME, behind="paragraphs")
        text.note(" ".join([note, "Click a mark to look closer.", *self.fit.notes]))
        text.note(self.fit.accuracy)

    def show_trend(self, name: str) -> None:
        if not has_dates(self.speeches):
            return
        text.heading("Over time")
        whose = "one"
        if len(self.ranked) > 1:
            titles = {"one": text.label(name), "all": "Everyone"}
            whose = address.choose(
                "Whose speeches", list(titles), "trend", shown=titles.__getitem__,
                widget=st.radio, horizontal=True, label_visibility="collapsed",
            )  # fmt: skip
        if whose == "one" and not has_dates(self.of(name)):
            text.note(f"The speeches of {name} have fewer than two different dates.")
            return
        chart, note = self.trend_chart(name * (whose == "one"), st.query_params.get("speech", ""))
        address.chart(chart, "trend", sets=["speech"], clears=["phase"])
        text.note(f"Each mark is a speech. Click one for its paragraphs.{note}")

    def show_paragraphs(self, name: str) -> None:
        """Of the chosen speech, or else phase, or else of all this name's speeches."""
        own, scope = self.of(name), name
        heading = st.container()
        with st.container(horizontal=True):
            phase = ""
            phases = [phase for phase in own["phase"].unique() if phase]
            if len(phases) > 1 or "phase" in st.query_params:
                phase = address.choose(
                    "Phase", ["", *phases], "phase", shown=lambda phase: phase or "Any",
                    clears=["speech"], width=180,
                )  # fmt: skip
            if phase:
                own, scope = own[own["phase"] == phase], f"{name}, {phase}"
            # A click on everyone's trend can choose another's speech.
            linked = self.speeches["id"] == st.query_params.get("speech", "")
            offered = self.speeches[self.speeches["id"].isin(own["id"]) | linked]
            id = evidence.pick_speech(offered.sort_values("share", ascending=False), "All of them")
        if id:
            own = offered[offered["id"] == id]
            scope = evidence.byline(own.iloc[0])
            text.plain(self.speech_finding(id))
        with heading:
            text.heading(f"Highest-scoring paragraphs: {scope}", "paragraphs")
        spans, flagged = self.paragraphs(own)
        if not flagged:
            text.notice("No paragraph is flagged here. These come closest.")
        if corpus := text_of(self.workspace, self.record):
            key = f"{self.record.name}_{name}_{phase}_{id}"
            evidence.sentences(corpus, self.record, spans, "anti-elite", key, whole=True)

    def show_phases(self, name: str) -> None:
        if self.shifts.empty:
            return
        chart = self.phases_chart()
        pairs = self.shifts[["from_phase", "to_phase"]].drop_duplicates()
        first, second = pairs.iloc[0]
        text.heading(f"{first.capitalize()} against {second}" if len(pairs) == 1 else "By phase")
        findings = self.shift_findings(name)
        for finding in findings:
            text.finding(finding)
        if not findings:
            text.plain(f"{name} has speeches in only one phase. These have more:")
        address.chart(
            chart, "phases", sets=["who", "phase"], clears=["speech"], behind="paragraphs"
        )
        text.note(f"{self.lines} Click a mark for its paragraphs, above.")
