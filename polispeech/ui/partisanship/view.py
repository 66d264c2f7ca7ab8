"""What the Partisanship and Phrases pages share: their menus, notes and folded part."""

import streamlit as st

from polispeech.analyses.partisanship.analysis import ANALYSIS
from polispeech.analyses.partisanship.layer import DEFAULT_FIT
from polispeech.analyses.partisanship.model.findings import default_period
from polispeech.analyses.partisanship.report.methods import trust
from polispeech.analyses.partisanship.report.period import PeriodPresenter
from polispeech.corpus.builtin import builtins
from polispeech.report import Finding
from polispeech.store import Workspace
from polispeech.ui import query_params, text
from polispeech.ui.context import PageContext

#: Selections that belong to one period.
OF_PERIOD = ("topic", "speaker")


def lead(view: PeriodPresenter, finding: Finding) -> None:
    """The page's first finding, with its corpus named."""
    text.finding(finding, f" Source: {view.record.source.name}.")
    if view.flaw:
        text.note(view.flaw)


def link_to_phrases(view: PeriodPresenter, label: str, **selected: str) -> None:
    """A link to the Phrases page, on this fit and period."""
    wanted = {"fit": view.record.name, "period": view.name, **selected}
    icon = ":material/format_quote:"
    st.page_link("pages/phrases.py", label=text.label(label), icon=icon, query_params=wanted)


def show_notes(view: PeriodPresenter) -> None:
    """What the corpus is, and who was left out."""
    builtin = builtins().get(view.record.source.reference)
    notes = [builtin.description] if builtin else []
    with st.expander("What was counted, and who was left out", type="compact"):
        for note in dict.fromkeys([*notes, *view.fit.notes]):
            text.note(note)


def pick_view(workspace: Workspace) -> tuple[PageContext, PeriodPresenter]:
    """Menus for the fit and, if it has several, the period."""
    first, second = st.columns([3, 2])
    with first:
        clears = ("period", "phrase", *OF_PERIOD)
        context = PageContext.pick(workspace, ANALYSIS, DEFAULT_FIT, clears)
    fit = context.fit
    labels = dict(zip(fit.measured["period"], fit.measured["label"], strict=True))
    period = context.presenter.get("default period", lambda: default_period(fit))
    if len(labels) > 1:
        with second:
            period = query_params.choose(
                "Period", list(labels), "period", period,
                lambda name: labels[name].removeprefix("the "), OF_PERIOD,
            )  # fmt: skip
    if not fit.converged:
        text.problem("Some phrases' regressions did not converge. Do not quote the cautious model.")
    return context, PeriodPresenter(context.record, fit, period, cache=context.cache)


def show_methods(context: PageContext, view: PeriodPresenter) -> None:
    """How to read the page, the placebo and the validation, and the downloads."""
    context.show_small_print(
        trust=view.get("trust", lambda: trust(view.fit, view.record, view.name))
    )
    context.show_downloads()
