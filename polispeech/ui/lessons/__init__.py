"""Home's guided lessons. The address holds the lesson, the step and the guesses."""

from typing import Any

import streamlit as st

from polispeech.report.sources import recency_line
from polispeech.store import Workspace
from polispeech.store.corpora import list_corpora
from polispeech.ui import query_params, text
from polispeech.ui.fetching import offer_installed_example

#: Each lesson's title and promise. Its module has a class `Lesson`, with the `record` of
#: its fit and a method for each step.
LESSONS = {
    "center": (
        "Did the candidate move to the center?",
        "Test a piece of folk wisdom on real campaigns.",
    ),
    "naive": ("Why the naive measure misleads", "Shuffle the parties, and see what is left."),
    "party": ("Guess the party from a phrase", "A few phrases. How much does each give away?"),
}
_STEPS = {"guess": "Guess", "see": "See", "read": "Read", "conclude": "Conclude"}
_ONWARD = {"guess": "Show the answer", "see": "Read the sentences", "read": "What can we say?"}


def lesson_links() -> None:
    """A card for each lesson."""
    for column, (name, (title, promise)) in zip(
        st.columns(len(LESSONS), border=True), LESSONS.items(), strict=True
    ):
        with column:
            st.markdown(f"**{title}**")
            text.note(promise)
            st.space("stretch")
            _link(name, "Start")


def show_lesson(workspace: Workspace) -> None:
    """The step of the lesson that the address names, and the way on."""
    name = query_params.selected("lesson", list(LESSONS))
    text.heading(LESSONS[name][0], "lesson")
    order = list(_STEPS)
    step = query_params.choose(
        "Step", order, "step", shown=lambda step: f"{order.index(step) + 1}. {_STEPS[step]}",
        widget=st.segmented_control, required=True, label_visibility="collapsed",
    )  # fmt: skip
    from polispeech.ui.lessons import center, naive, party  # only now, to keep Home quick

    lessons = {"center": center.Lesson, "naive": naive.Lesson, "party": party.Lesson}
    lesson: Any = lessons[name](workspace)
    with st.container(key="lesson_step"):
        getattr(lesson, step)()
    with st.container(horizontal=True, vertical_alignment="center"):
        if step in _ONWARD:
            onward = {"step": order[order.index(step) + 1]}
            st.button(
                _ONWARD[step], "to_lesson", None, query_params.select, (onward,), type="primary"
            )
        elif later := list(LESSONS)[list(LESSONS).index(name) + 1 :]:
            _link(later[0], "Go on to")
        st.page_link("app.py", label="Back to Home", icon=":material/home:")
        listings = list_corpora(workspace)
        if step != "read" and not listings[lesson.record.source.reference].available:
            offer_installed_example(workspace, lesson.record.analysis)  # "read" does, if it must
    text.note(recency_line(lesson.record))


def _link(name: str, verb: str) -> None:
    label = f"{verb} lesson {list(LESSONS).index(name) + 1}"
    st.page_link("app.py", label=label, icon=":material/school:", query_params={"lesson": name})
