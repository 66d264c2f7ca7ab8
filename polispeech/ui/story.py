"""The page of an analysis that has none of its own design: its `Story`, from top to bottom."""

from polispeech.analyses import Analysis
from polispeech.store import Workspace
from polispeech.ui import about, evidence, query_params, text
from polispeech.ui.context import PageContext
from polispeech.ui.corpus_text import text_at_hand


def show_story(workspace: Workspace, analysis: Analysis) -> None:
    """A menu of the analysis's fits, and the chosen one's findings, charts, quotes and methods."""
    context = PageContext.pick(workspace, analysis)
    record, corpus = context.record, text_at_hand(workspace, context.record)
    story = context.presenter.get(
        ("story", corpus is not None),
        lambda: analysis.reporter.story(context.fit, record, corpus),
    )
    for caution in story.cautions:
        text.problem(caution)
    for number, section in enumerate(story.sections):
        if number:
            text.heading(section.heading)
        for finding in section.findings:
            (text.finding if finding.text == story.lead else text.plain)(finding)
        for name, chart in section.charts.items():
            query_params.chart(chart, f"story_{number}_{name}")
            text.note(chart.caption)
        about.blocks(section.notes, story.source)
        for heading, quotes in section.quotes.items():
            if quotes:
                text.plain(heading)
            for quote in quotes:
                evidence.quote(quote)
    context.show_small_print()
    context.show_downloads()
