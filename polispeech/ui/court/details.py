"""What lies behind one justice's number: the cases, the utterances, and the argument itself."""

import html
from typing import Any

import pandas as pd
import streamlit as st

from polispeech.analyses.court.actions import OYEZ, Cases
from polispeech.analyses.court.model.findings import tone_word
from polispeech.analyses.court.model.hearings import CONSERVATIVE, LIBERAL
from polispeech.analyses.court.readers.oyez_download import case_page
from polispeech.analyses.court.report.presenter import MeasurePresenter
from polispeech.store import Workspace
from polispeech.ui import evidence, query_params, text
from polispeech.ui.context import PageContext
from polispeech.ui.court.argument import argument_titles
from polispeech.ui.court.exchanges import offer_steps
from polispeech.ui.court.view import reader, with_text
from polispeech.ui.jobs import show_jobs, start_job
from polispeech.ui.tone import voices

ALL = "All issues"
_QUOTED = 3


def show_justice(context: PageContext, view: MeasurePresenter) -> str:
    """One justice, on one issue or all, and the evidence. Returns the justice."""
    text.heading("Behind the number", "justice")
    justices, cells = view.of(view.fit.justices), view.of(view.fit.cells)
    first, second = st.columns(2)
    with first:
        names = list(justices["justice"])
        justice = query_params.choose("Justice", names, "justice", view.leader, clears=("issue",))
    cells = cells[cells["justice"] == justice]
    with second:
        issue = query_params.choose("Issue", [ALL, *cells["issue"]], "issue")
    row = (
        justices[justices["justice"] == justice] if issue == ALL else cells[cells["issue"] == issue]
    )
    text.plain(view.level_finding(row.iloc[0]))

    def chosen(table: pd.DataFrame) -> pd.DataFrame:
        return table[(table["justice"] == justice) & ((table["issue"] == issue) | (issue == ALL))]

    if view.fit.utterances.empty:
        _show_cases(view, chosen(view.of(view.fit.cases)))
        text.note(
            "Cases run from the highest toward the liberal side to the highest toward the "
            "conservative. One case alone is mostly noise. This source is numbers only: “The "
            "sitting Court” has sentences and sound."
        )
    else:
        _show_utterances(context, view, chosen(view.fit.utterances))
        with st.expander("Case by case"):
            _show_cases(view, chosen(view.of(view.fit.cases)))
    return justice


def show_argument(context: PageContext, view: MeasurePresenter) -> None:
    """An argument's timeline. A click plays the utterance beside its words and its contours."""
    utterances = view.fit.utterances
    if utterances.empty:
        return
    text.heading("Follow an argument", "argument")
    titles = argument_titles(utterances.drop_duplicates("argument"))
    argument = query_params.choose(
        "Argument", list(titles), "argument", shown=titles.__getitem__, clears=("utterance",)
    )
    rows = with_text(context, utterances[utterances["argument"] == argument])
    score = rows[view.measure]
    picked = "utterance" in st.query_params
    strongest = rows["id"].iloc[score.fillna(-1).argmax()]
    utterance = query_params.selected("utterance", list(rows["id"]), strongest)
    query_params.chart(view.timeline_chart(rows, utterance), "timeline", sets=["utterance"])
    read = reader(view.fit, rows)
    text.note(f"{view.larger_marks} Click one to {'hear' if read else 'read'} it.")
    row = rows[rows["id"] == utterance].iloc[0]
    with st.container(border=True):
        words, sound = st.columns([2, 3]) if read else (st.container(), None)
        with words:
            _quote(view, row)
            if row["advocate"]:
                side = f", for the {row['side']}'s side" if row["side"] else ""
                text.note(f"At the lectern: {row['advocate']}{side}")
            with st.container(horizontal=True):
                offer_steps("utterance", list(rows["id"]), utterance)
            if not (row["text"] or context.workspace.visitor):
                _offer_transcript(context.workspace, f"{row['term']}/{row['docket']}")
        if read and sound:
            with sound:
                autoplay = picked and st.session_state.get("played") != utterance
                st.session_state["played"] = utterance
                if row["file"]:
                    voices.play(voices.sound_of(read, row), row["file"], autoplay, view.source)
                else:
                    text.note("This argument has no recording.")


def _offer_transcript(workspace: Workspace, case: str) -> None:
    if st.button("Get this transcript from Oyez", type="primary"):
        request = OYEZ.request(inputs=Cases((case,), audio=False))
        start_job(workspace, "Getting the transcript", request, "transcript")
    show_jobs(workspace, "transcript")


def _show_utterances(
    context: PageContext, view: MeasurePresenter, utterances: pd.DataFrame
) -> None:
    for place, target in zip(st.columns(2), (LIBERAL, CONSERVATIVE), strict=True):
        rows = view.strongest(utterances, target, _QUOTED)
        with place:
            st.html(f"<b>{html.escape(view.strongest_title(target))}</b>")
            if rows.empty:
                text.note("There are none.")
            for _, row in with_text(context, rows).iterrows():
                with st.container(gap="xsmall"):
                    _quote(view, row)
                    st.button(
                        "Open it in the argument below",
                        key=f"to_argument_{row['id']}",
                        type="tertiary",
                        icon=":material/south:",
                        on_click=query_params.select,
                        args=({"argument": row["argument"], "utterance": row["id"]},),
                    )


def _quote(view: MeasurePresenter, row: pd.Series) -> None:
    """An utterance with the measure's words marked, and where it is from."""
    one, more = view.quote(row), ""
    if pd.notna(skepticism := row.get("skepticism")):
        more = f"{min(max(skepticism, 0.01), 0.99):.0%} likely {tone_word(view.fit)}"
    if one.text:
        evidence.quote(one, more)
        return
    counted = html.escape(row[f"{view.measure}_words"].replace(" ", ", ") or "none")
    absent = "<i>The transcript is not on this machine. Words counted:</i>"
    st.html(f'<p class="ps-quote">{absent} {counted}</p>')
    text.note(one.byline)


def _show_cases(view: MeasurePresenter, cases: pd.DataFrame) -> None:
    levels = cases.pivot_table("level", ["term", "docket", "name", "issue"], "target")
    levels = levels.reindex(columns=[LIBERAL, CONSERVATIVE]) * view.words.scale
    table = levels.assign(gap=levels[LIBERAL] - levels[CONSERVATIVE]).reset_index()
    table = table.sort_values("gap", ascending=False)
    spec = f"z.{view.words.digits}f"
    specs = {"term": "d", LIBERAL: spec, CONSERVATIVE: spec, "gap": f"+{spec}"}
    columns: dict[str, Any] = {column: column.capitalize() for column in table}
    columns |= {side: f"To {side}" for side in (LIBERAL, CONSERVATIVE)}
    columns["name"] = "Case" if table["name"].any() else None
    if not view.record.source.fictional:
        table["link"] = list(map(case_page, table["term"], table["docket"]))
        columns["link"] = st.column_config.LinkColumn("Argument", display_text="Listen at Oyez")
    source = f"{view.words.title}, in {view.words.units}, toward each side. {view.source}"
    height = min(38 + 35 * len(table), 283)
    text.table(table, "cases", source, specs, column_config=columns, height=height)
