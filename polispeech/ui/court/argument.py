"""One argument: open it by its name, its docket or the Court's PDF, and see who pressed whom."""

import pandas as pd
import streamlit as st

from polispeech.analyses.court.actions import downloads_folder
from polispeech.analyses.court.analysis import ANALYSIS, Inputs, arguments_task
from polispeech.analyses.court.model import Settings, pressed
from polispeech.analyses.court.model.hearings import PETITIONER, RESPONDENT
from polispeech.analyses.court.model.names import docket_key
from polispeech.analyses.court.readers.oyez import Argument
from polispeech.analyses.court.readers.oyez_download import find_argued
from polispeech.analyses.court.readers.transcript import read_argument
from polispeech.analyses.court.report.argument import ArgumentPresenter
from polispeech.corpus.limits import limits_for
from polispeech.errors import InputError
from polispeech.progress import silent
from polispeech.store import Workspace
from polispeech.store.fits import save_fit
from polispeech.ui import query_params, session, text
from polispeech.ui.context import PageContext
from polispeech.ui.court.exchanges import ONE_ARGUMENT, offer_steps, show_exchange, with_words

_QUOTED = 2


def argument_titles(arguments: pd.DataFrame) -> dict[str, str]:
    """Each argument as a menu names it, in the order given."""
    again = arguments.duplicated(["term", "docket"], keep=False)
    part = (", part " + arguments["argument"].str[-1]).where(again, "")
    cited = arguments["term"].map(str) + "/" + arguments["docket"] + part
    titles = arguments["name"] + " (" + cited + ")"
    return dict(zip(arguments["argument"], titles, strict=True))


def latest_first(arguments: pd.DataFrame) -> pd.DataFrame:
    return arguments.sort_values("day", ascending=False, kind="stable")


def pick_argument(context: PageContext) -> ArgumentPresenter:
    """The menu of the fit's arguments, and the ways to add a new one."""
    titles = argument_titles(latest_first(context.fit.questioning.arguments))
    menu, new = st.columns([3, 1], vertical_alignment="bottom")
    with menu:
        argument = query_params.choose(
            "Argument (type a name or a docket)",
            list(titles),
            "argument",
            shown=titles.__getitem__,
            clears=("turn",),
        )
    shown = f"new_{context.record.name}_{argument}"  # so that it closes on what it opened
    with new, st.popover("A new argument", icon=":material/add:", width="stretch", key=shown):
        _offer_new(context)
    return ArgumentPresenter(context.record, context.fit, argument, cache=context.cache)


def show_argument(context: PageContext, view: ArgumentPresenter) -> None:
    """Whom each justice pressed, the timeline, the sharpest exchanges and, last, the forecasts."""
    text.finding(view.headline())
    if view.rows.empty:
        return
    text.note(view.parties)
    drawn = st.container()
    rows = with_words(context.workspace, view.rows, "argument", "argument" in st.query_params)
    sharpest = pressed.sharpest(rows, 1, "justice")
    turn = query_params.selected("turn", list(rows["id"]), next(iter(sharpest["id"]), None))
    with drawn:
        query_params.chart(view.timeline_chart(turn), "timeline", sets=["turn"])
        text.note("Larger marks are more likely to be skeptical. Click one to read it.")
    show_exchange(view, rows.set_index("id").loc[turn], "timeline", link=False)
    with st.container(horizontal=True):
        offer_steps("turn", list(rows["id"]), turn)
    text.heading("Whom each justice pressed")
    counts = view.counts_chart()
    query_params.chart(counts, "pressed")
    text.note(f"{counts.caveat} {counts.caption} A side with more advocates gets more questions.")
    text.heading("The sharpest exchanges")
    for place, side in zip(st.columns(2), (PETITIONER, RESPONDENT), strict=True):
        with place:
            st.html(f"<b>To {pressed.side_name(side)}</b>")
            quoted = pressed.sharpest(rows[rows["side"] == side], _QUOTED, "justice")
            for _, row in quoted.iterrows():
                show_exchange(view, row, "sharpest", link=False)
    _show_forecasts(view)


def _show_forecasts(view: ArgumentPresenter) -> None:
    forecasts = view.forecasts()
    if forecasts.empty:
        return
    text.heading("How might they vote?")
    text.plain(view.forecast_record)
    about = f"{view.facts['name']}. {view.forecast_record} {view.source}"
    text.table(forecasts, "forecasts", about, height="content")
    text.note(
        "The model never saw this case's votes, or any of its term's. A justice who asked nothing "
        "has no forecast."
    )


def _offer_new(context: PageContext) -> None:
    workspace = context.workspace
    with st.form("new_argument", border=False, clear_on_submit=True):
        file = st.file_uploader("The Court's transcript, as PDF or text", type=["pdf", "txt"])
        docket = ""
        if not workspace.visitor:
            docket = st.text_input("Or its docket, to get it from Oyez", placeholder="24-1287")
        if not st.form_submit_button("Open it", type="primary"):
            return
    try:
        with st.spinner("Reading the argument"), session.heavy(workspace):
            if file:
                limits = limits_for(workspace.visitor)
                argument, notes = read_argument(file.name, file.getvalue(), limits)
                goal = _save(workspace, [argument], notes)
            elif docket.strip():
                goal = _known(context, docket) or _save(
                    workspace, find_argued(docket, downloads_folder(workspace)), []
                )
            else:
                raise InputError("Drop a transcript, or give a docket.")
    except InputError as error:
        text.problem(str(error))
        return
    query_params.select(goal | {"view": ONE_ARGUMENT}, ("argument", "turn", "measure"))
    st.rerun()


def _known(context: PageContext, docket: str) -> dict[str, str]:
    """The address of an argument that this fit has already, if it has."""
    arguments = context.fit.questioning.arguments
    same = arguments[arguments["docket"].map(docket_key) == docket_key(docket)]
    return {"argument": same["argument"].iloc[-1]} if len(same) else {}


def _save(workspace: Workspace, arguments: list[Argument], notes: list[str]) -> dict[str, str]:
    """Fit them now, which takes a second. Returns the fit's address."""
    settings = Settings()
    task = arguments_task(workspace, arguments, notes, Inputs(), settings)
    record = save_fit(workspace, ANALYSIS, task.compute(silent), task.source, settings, task.model)
    return {"fit": record.name}
