"""The Candidates page's sections on one group: its shift, speeches, phrases and wings."""

from dataclasses import dataclass

import pandas as pd
import streamlit as st

from polispeech.charts import ideology as charts
from polispeech.ideology import Fit
from polispeech.ideology.findings import share_finding, speech_finding
from polispeech.store import Workspace
from polispeech.store.fits import FitRecord
from polispeech.ui import address, evidence, text
from polispeech.ui.fits import text_of

_PHRASES = 8  # in each direction
_TELLING = 0.25  # the least pull of a phrase that is listed


@dataclass(frozen=True)
class Details:
    """One group of one fit."""

    workspace: Workspace
    record: FitRecord
    fit: Fit
    group: str
    shift: pd.Series | None

    def own(self, table: pd.DataFrame) -> pd.DataFrame:
        """The group's rows of a table."""
        return table[table["group"] == self.group]

    def show_shift(self) -> None:
        """The shift with its interval, beside drift, and the date that splits the phases."""
        shares, shift = self.own(self.fit.groups.shares), self.shift
        dated = (self.own(self.fit.speeches)["date"] != "").sum() > 1
        if shift is None and not dated:
            return
        text.heading("Did it shift?")
        if len(shifts := self.own(self.fit.groups.shifts)) > 1:
            before = dict(zip(shifts["to_phase"], shifts["from_phase"], strict=True))
            address.choose(
                "Compare", list(before), "phase", list(before)[-1],
                lambda phase: f"{before[phase]} to {phase}", ["cue"],
            )  # fmt: skip
        if shift is None:
            text.plain("These speeches have one phase. Split them at a date to compare.")
        else:
            pair = [shift["from_phase"], shift["to_phase"]]
            for _, share in shares[shares["phase"].isin(pair)].iterrows():
                text.plain(share_finding(self.fit.lexicon, share))
            if pd.notna(shift["low"]):
                drifts = self.own(self.fit.groups.drifts)
                _show_change(shift, drifts[drifts["phase"].isin(pair)])
        if dated:
            address.typed(
                "Split the phases at another date", "split", ["phase", "cue"], width=280,
                placeholder="Last day of the first phase, as 2012-04-25",
                help="Trying many dates will turn up a shift by chance. Choose the date first.",
            )  # fmt: skip

    def show_speeches(self) -> None:
        """Each speech's own score, and the chosen one's strongest cues."""
        speeches = self.own(self.fit.speeches)
        scored = speeches.dropna(subset="right")
        if scored.empty:
            return
        text.heading("Speech by speech")
        side = address.choose(
            "Side", ["right", "left"], "side", shown=str.title, widget=st.radio, horizontal=True,
            label_visibility="collapsed",
        )  # fmt: skip
        phases = list(self.own(self.fit.groups.shares)["phase"])
        chart = charts.speeches_over_time(scored, phases, side)
        address.chart(chart, "speeches", "Each speech's share, over time", ["speech"])
        drawn = sum(len(trace.x) for trace in chart.data)
        text.note(
            "Each mark is a speech scored on its own; larger marks rest on more cues. Click one."
            + (f" {len(speeches) - drawn} lack a score or a date." if drawn < len(speeches) else "")
        )
        ids = list(scored.sort_values("date", kind="stable")["id"])
        chosen = scored[scored["id"] == address.selected("speech", ids, ids[-1])]
        with st.container(border=True):
            text.note(evidence.byline(chosen.iloc[0]))
            peers = scored["right"].drop(chosen.index)
            text.plain(speech_finding(self.fit.lexicon, chosen.iloc[0], peers, self.group))
            if text_of(self.workspace, self.record, "speech"):
                label = "Read it, with its cues highlighted"
                evidence.speech_link(self.record, chosen["id"].iloc[0], "ideology", label)

    def show_phrases(self) -> None:
        """The cues that changed most, or are used most, and the sentences of the chosen one."""
        phases = list(self.own(self.fit.groups.shares)["phase"])
        shift = self.shift
        pair = phases[:1] * 2 if shift is None else [shift["from_phase"], shift["to_phase"]]
        phrases = self.fit.phrase_changes(self.group, *pair)
        phrases = phrases[(phrases["side"] != "center") & (phrases["pull"] >= _TELLING)]
        if shift is None:
            heading, value, axis = "The phrases behind it", "later_rate", "Uses per 10,000 words"
            top = phrases.sort_values(value, ascending=False).groupby("side").head(_PHRASES)
        else:
            heading, value = "Phrases that rose and fell most", "change"
            axis = "Change per 10,000 words"
            top = pd.concat([phrases.nlargest(_PHRASES, value), phrases.nsmallest(_PHRASES, value)])
            top = top.drop_duplicates("cue").sort_values(value, ascending=False)
        if top.empty:
            return
        text.heading(heading)
        address.chart(charts.phrase_bars(top, value, axis), "phrases", heading, ["cue"])
        names = dict(zip(top["cue"].astype("str"), top["phrase"], strict=True))
        cue = address.choose("Sentences with", list(names), "cue", shown=names.__getitem__)
        if shift is not None:
            row = top[top["cue"] == int(cue)].iloc[0]
            text.note(
                f"Uses: {row['earlier']:,.0f} in {pair[0]}, {row['later']:,.0f} in {pair[1]}."
            )
        if corpus := text_of(self.workspace, self.record, "phrases"):
            speeches = self.own(self.fit.speeches)
            uses = self.fit.uses[self.fit.uses["cue"] == int(cue)]
            uses = uses.join(speeches[speeches["phase"].isin(pair)], on="document", how="inner")
            # One use from each speech first, so that the list is not all one speech.
            uses = uses.assign(turn=uses.groupby("document").cumcount()).sort_values(
                ["turn", "date"]
            )
            evidence.sentences(corpus, self.record, uses, "ideology", f"{self.group}{cue}")

    def show_wings(self) -> None:
        """The shares of the tree's subclasses."""
        states = self.own(self.fit.groups.states)
        if (states["state"] != states["side"]).any():
            text.heading("By wing")
            address.chart(charts.wings(states), "wings", "Shares by wing, with 95% intervals")
            text.note(
                "A wing's share counts only phrases that set it apart from the rest of its side. "
                "Few do, so wings are measured far less well than sides."
            )


def _show_change(shift: pd.Series, drifts: pd.DataFrame) -> None:
    chart = charts.shift_beside_drift(shift, drifts)
    address.chart(chart, "shift", "The shift and the drift, with 95% intervals")
    chance = shift["toward_center"]
    said = "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"{chance:.0%}"
    text.plain(f"The probability that the move was toward the balance line is {said}.")
    if len(drifts):
        text.note(
            "Campaigns drift without any primary. The grey lines compare each phase's later half "
            "with its earlier half: a shift no larger than those may be only drift."
        )
    text.note(
        f"Two simpler measures, as checks. Ignoring word order (the paper's mixture), the change "
        f"is {100 * shift['mixture_change']:+.0f} points. The plain average of the cues' log-odds "
        f"changed by {shift['plain_change']:+.3f} (95% interval {shift['plain_low']:+.3f} to "
        f"{shift['plain_high']:+.3f}). Positive is toward the right."
    )
