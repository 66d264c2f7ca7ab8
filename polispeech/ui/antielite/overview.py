"""The sections of the Anti-elite page, from the ranking down to paragraphs."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd
import streamlit as st

from polispeech import rates
from polispeech.antielite import compare
from polispeech.antielite.fit import Fit
from polispeech.charts import antielite as charts
from polispeech.charts.rates import ranked_intervals, trend_chart
from polispeech.charts.style import party_name
from polispeech.store import Workspace
from polispeech.store.fits import FitRecord
from polispeech.ui import address, evidence, text
from polispeech.ui.fits import text_of

#: What the address holds below each choice.
OF_NAME = ("phase", "speech")
OF_FIT = ("by", "who", *OF_NAME)
_MOST_RANKED = 25
_MOST_PARAGRAPHS = 50


def pick_column(fit: Fit) -> str:
    """What to rank. The default is the first under which most names have several speeches."""
    titles = {"group": fit.group_column.capitalize(), "speaker": "Speaker", "party": "Party"}
    if fit.group_column.lower() in ("speaker", "party"):
        del titles["group"]
    counts = {by: fit.speeches[by].replace("", None).value_counts() for by in titles}
    offered = [by for by in titles if len(counts[by])] or ["speaker"]
    default = next((by for by in offered if (counts[by] > 1).mean() > 0.5), None)
    return address.choose("Compare by", offered, "by", default, titles.__getitem__, OF_FIT[1:])


@dataclass(frozen=True)
class Overview:
    """One fit, ranked by one column."""

    workspace: Workspace
    record: FitRecord
    fit: Fit
    by: str

    @cached_property
    def speeches(self) -> pd.DataFrame:
        speeches = compare.counted(self.fit, self.by)
        if self.by == "party":
            known = {"D": "Democrats", "R": "Republicans", "I": "Independents"}
            speeches["name"] = speeches["party"].map(lambda p: known.get(p) or party_name(p))
        return speeches

    @cached_property
    def ranked(self) -> pd.DataFrame:
        return compare.ranking(self.speeches)

    @property
    def axis(self) -> str:
        return "Share of words" if self.fit.gives_shares else "Mean score"

    @property
    def lines(self) -> str:
        pooled = ", or over speakers where there are several" * bool(self.ranked["speakers"].any())
        return f"Lines are 95% intervals over speeches{pooled}."

    def pick_name(self) -> str:
        """Whose speeches the sections below the ranking show."""
        top = compare.contenders(self.ranked)["name"].iloc[0]
        return address.choose(
            "Look closer at", self.ranked["name"].tolist(), "who", top, clears=OF_NAME
        )

    def show_ranking(self, name: str) -> None:
        text.finding(compare.ranking_finding(self.fit, self.ranked, self.record.source.name))
        shown = self.ranked[(self.ranked.index < _MOST_RANKED) | (self.ranked["name"] == name)]
        axis = self.axis + " in such paragraphs" * self.fit.gives_shares
        chart = ranked_intervals(shown.rename(columns={"name": "group"}), axis, name, ".1%")
        # Two speeches give so wide an interval that it would squeeze all the others.
        reach = 1.15 * max(shown["value"].max(), *shown["high"].where(shown["speeches"] > 2, 0.01))
        chart.update_xaxes(tickformat=".1~%", range=[-0.02 * reach, reach])
        address.chart(chart, "ranking", "Shares, ranked, with 95% intervals", ["who"], OF_NAME)
        notes = [f"{self.lines} Click a mark to look closer."]
        if (shown["high"] > reach).any():
            notes.append("A line that runs off the chart rests on very few speeches.")
        if shown["low"].isna().any():
            notes.append("A mark with no line rests on one speech.")
        if len(shown) < len(self.ranked):
            notes.append(f"These are the highest {_MOST_RANKED} of {len(self.ranked):,}.")
        text.note(" ".join([*notes, *self.fit.notes]))
        text.note(self.fit.accuracy)

    def show_trend(self, name: str) -> None:
        if self.speeches["date"].replace("", None).nunique() < 2:
            return
        text.heading("Over time")
        own = self.speeches
        if len(self.ranked) > 1:
            whose = {"one": text.label(name), "all": "Everyone"}
            chosen = address.choose(
                "Whose speeches", list(whose), "trend", shown=whose.__getitem__,
                widget=st.radio, horizontal=True, label_visibility="collapsed",
            )  # fmt: skip
            own = own if chosen == "all" else own[own["name"] == name]
        if own["date"].replace("", None).nunique() < 2:
            text.note(f"The speeches of {name} have fewer than two different dates.")
            return
        undated = int((own["date"] == "").sum())
        band = rates.trend(own, "events", "chances")
        points = own.assign(
            value=own["share"], name=list(map(evidence.byline, own.to_dict("records")))
        )
        chart = trend_chart(points, band, self.axis, st.query_params.get("speech", ""), ".1%")
        chart.update_yaxes(tickformat=".1~%")
        address.chart(chart, "trend", "Each speech's share over time", ["speech"], ["phase"])
        notes = ["Each mark is a speech. Click one for its paragraphs."]
        if band.dropna().empty:
            notes.append("There are too few for a trend.")
        if undated:
            notes.append(f"Not drawn, for lack of a date: {undated:,}.")
        text.note(" ".join(notes))

    def show_paragraphs(self, name: str) -> None:
        """Of the chosen speech, or else phase, or else of all this name's speeches."""
        own = self.speeches[self.speeches["name"] == name]
        id = address.selected("speech", ["", *self.speeches["id"]])
        phase = address.selected("phase", ["", *own["phase"].unique()])
        scope = name
        if id:
            own = self.speeches[self.speeches["id"] == id]
            scope = evidence.byline(own.iloc[0])
        elif phase:
            own, scope = own[own["phase"] == phase], f"{name}, {phase}"
        text.heading(f"Highest-scoring paragraphs: {scope}")
        if id or phase:
            st.button("Back to all speeches", on_click=address.select, args=({}, OF_NAME))
        if id:
            text.plain(compare.speech_finding(self.fit, id))
        top = compare.highest_paragraphs(self.fit, own["id"], _MOST_PARAGRAPHS)
        flagged = top[top["probability"] >= self.fit.threshold]
        if flagged.empty:
            text.notice("No paragraph is flagged here. These come closest.")
        if corpus := text_of(self.workspace, self.record):
            shown = flagged if len(flagged) else top[:3]
            key = f"{self.record.name}_{name}_{phase}_{id}"
            evidence.sentences(corpus, self.record, shown, "anti-elite", key, whole=True)

    def show_phases(self, name: str) -> None:
        shifts = compare.shifts(self.speeches)
        if shifts.empty:
            return
        shares = compare.phase_shares(self.speeches)
        phases = shares["phase"].unique()
        text.heading(
            f"{phases[0].capitalize()} against {phases[1]}" if len(phases) == 2 else "By phase"
        )
        for _, shift in shifts[shifts["name"] == name].iterrows():
            text.finding(compare.shift_finding(self.fit, shift, self.record.source.name))
        if name not in set(shifts["name"]):
            text.plain(f"{name} has speeches in only one phase. These have more:")
        order = self.ranked["name"][self.ranked["name"].isin(shifts["name"])][
            :_MOST_RANKED
        ].tolist()
        chart = charts.phases(shares[shares["name"].isin(order)], order)
        chart.update_xaxes(title=self.axis)
        address.chart(chart, "phases", "Shares in each phase", ["who", "phase"], ["speech"])
        text.note(f"{self.lines} Click a mark for its paragraphs, above.")
