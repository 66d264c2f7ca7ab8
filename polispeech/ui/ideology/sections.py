"""The Candidates page's sections on one group: its shift, speeches and phrases."""

import pandas as pd
import streamlit as st

from polispeech.analyses.ideology.model.findings import POINTS, cue_finding
from polispeech.analyses.ideology.report.presenter import STEEPER, GroupPresenter
from polispeech.ui import evidence, problems, query_params, text
from polispeech.ui.context import PageContext
from polispeech.ui.ideology.overview import leading_finding
from polispeech.wording import interval, number

_OF_PAIR = ("within", "cue")


def show_shift(context: PageContext, view: GroupPresenter) -> None:
    """The shift with its interval, beside drift, and the date that splits the phases."""
    shift = view.shift
    dated = (view.speeches["date"] != "").sum() > 1
    if shift is None and not dated:
        problems.show_held(context.workspace, "split")
        return
    text.heading(f"Did {view.group} shift?")
    if leading_finding(context, view) != view.headline():
        text.plain(view.headline())
    if len(shifts := view.own(view.fit.groups.shifts)) > 1:
        before = dict(zip(shifts["to_phase"], shifts["from_phase"], strict=True))
        query_params.choose(
            "Compare", list(before), "phase", list(before)[-1],
            lambda phase: f"{before[phase]} to {phase}", _OF_PAIR,
        )  # fmt: skip
    if shift is None:
        text.plain("These speeches have one phase. Split them at a date to compare.")
    else:
        for column, finding in zip(st.columns(2), view.share_findings(), strict=False):
            with column:
                text.plain(finding)
        if pd.notna(shift["low"]):
            query_params.chart(
                view.shift_chart(), "shift", sets=["within"], clears=["cue"], behind="phrases"
            )
            _explain_change(shift, view.drifts)
    if dated:
        query_params.typed(
            "Split the phases at another date", "split", ["phase", *_OF_PAIR], width=280,
            placeholder="Last day of the first phase, as 2012-04-25",
            help="Trying many dates will turn up a shift by chance. Choose the date first.",
        )  # fmt: skip
    problems.show_held(context.workspace, "split")


def show_speeches(context: PageContext, view: GroupPresenter) -> None:
    """Each speech's own score, and the chosen one's strongest cues."""
    scored = view.speeches.dropna(subset="right")
    if scored.empty:
        return
    text.heading("Speech by speech")
    chart, note = view.speeches_chart()
    query_params.chart(chart, "speeches", sets=["speech"])
    marks = "Each mark is a speech scored on its own; larger marks rest on more cues."
    text.note(f"{marks} Click one. {STEEPER}{note}")
    with st.container(border=True):
        id = evidence.pick_speech(scored.sort_values("date", kind="stable")[::-1])
        text.plain(view.speech_finding(id))
        context.sentences(view.uses_in(id), "speech", id, first=2, terms=False)


def show_phrases(context: PageContext, view: GroupPresenter) -> None:
    """The cues that changed most, or are used most, and the sentences of the chosen one."""
    shift, within = view.shift, ""
    title = "The phrases behind it" if shift is None else "Phrases that rose and fell most"
    text.heading(title, "phrases")
    if shift is not None and len(view.drifts):
        spans = {"": f"From {shift['from_phase']} to {shift['to_phase']}"}
        spans |= {phase: f"Within {phase}" for phase in view.drifts["phase"]}
        within = query_params.choose(
            "Over which time", list(spans), "within", shown=lambda key: text.label(spans[key]),
            clears=["cue"], widget=st.radio, horizontal=True, label_visibility="collapsed",
        )  # fmt: skip
    if not (phrases := view.phrases(within)):
        text.note("These speeches have no strong cue of the left or the right.")
        return
    top, parts = phrases.top, phrases.parts
    left, right = st.columns(2, gap="medium")
    with left:
        query_params.chart(phrases.chart, "phrases", sets=["cue"])
    with right:
        names = dict(zip(top["cue"].astype("str"), top["phrase"], strict=True))
        cue = int(
            query_params.choose("Sentences with", list(names), "cue", shown=names.__getitem__)
        )
        row = top[top["cue"] == cue].iloc[0]
        said = cue_finding(view.fit.lexicon, row)
        if len(parts) > 1:
            said += f" Uses here: {row['earlier']:,.0f} in {parts[0]},"
            said += f" {row['later']:,.0f} in {parts[1]}."
        text.note(said)
        uses = view.uses_of(cue, phrases.speeches, latest=bool(row["change"] >= 0))
        context.sentences(uses, "phrases", f"{view.group}_{within}_{cue}", first=2, terms=False)


def _explain_change(shift: pd.Series, drifts: pd.DataFrame) -> None:
    if len(drifts):
        text.note(
            "Wording drifts without any primary. The grey lines compare each phase's later half "
            "with its earlier half: a shift no larger than those may be only drift."
        )
    chance = shift["toward_center"]
    said = "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"{chance:.0%}"
    with st.expander("Checks on this shift"):
        text.plain(
            f"The probability that the move was toward 50% is {said}. Ignoring word order (the "
            f"paper's mixture), the change is {number(POINTS * shift['mixture_change'], '+.0f')} "
            "points. The simpler count, which is the cues' mean log-odds, changed by "
            f"{number(shift['plain_change'], '+.3f')} (95% interval "
            f"{interval(shift['plain_low'], shift['plain_high'], '+.3f')}). Positive is toward "
            "the right."
        )
