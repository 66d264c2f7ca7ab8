"""One speech against its speaker's other speeches, and against peers."""

import pandas as pd
import streamlit as st

from polispeech.analyses import registry
from polispeech.report import Chart, Finding, byline
from polispeech.report.pieces import FICTIONAL
from polispeech.report.style import party_name
from polispeech.services.people import directory
from polispeech.services.speech import compare_all, comparison_group, usual_comparison
from polispeech.speech.charts import MOST_DOTS, among
from polispeech.speech.comparison import Comparison, ComparisonGroup
from polispeech.speech.comparison.findings import (
    comparison_finding,
    headline,
    score_finding,
    standing_finding,
)
from polispeech.speech.comparison.groups import OWN
from polispeech.speech.layers import Speech
from polispeech.speech.report import finding_of, sourced
from polispeech.store.corpora import list_corpora
from polispeech.ui import query_params, text
from polispeech.ui.lookup import Catalogue, catalogue
from polispeech.ui.paste.form import PLACE
from polispeech.ui.speech.layer_runner import LayerRunner, SpeechReadings

#: What no longer holds when a mark opens another speech.
_LEFT_BEHIND = ("view", "source", "speaker", "date", "words", "against", "as", *PLACE)
_METHOD = """
- **The diamond** is this speech. Its line and band are its 95% interval, which is wide if the
  speech is short or uneven. It does not cover a classifier's own errors.
- **A dot** is another speech, scored by the same model. Click one to read it.
- **Higher or lower than most** means that the speech is clearly off the group's middle, allowing
  for its own interval. Many ordinary speeches are.
- **Unusually high or low** means that it also lies beyond the range expected of one more speech of
  that group. Both are judged at 99%, because five measures are looked at.
- **Not clearly different** does not mean the same. With few speeches, only a large gap can show.
- The comparison holds for the speeches named, and gives no cause. Another occasion, decade or
  format can explain a gap.
"""


def pick_comparison_group(
    runner: LayerRunner, speech: Speech, person: str, menus: bool
) -> ComparisonGroup:
    """The speeches to compare with, as the address has them, and with `menus` a way to choose."""
    listings = list_corpora(runner.repository.workspace)
    scored = {
        record.source.reference: (record, analysis)
        for analysis in registry().values()
        if analysis.layer and "speeches" in analysis.fit_type.__annotations__
        for record in runner.repository.records(analysis)
    }
    titles = {r: one.label for r, one in listings.items() if one.available or r in scored}
    first, second, third = st.columns(3) if menus else (None, None, None)
    usual = usual_comparison(runner.workspace, speech, person)
    titles.setdefault(usual.reference, listings[usual.reference].label)
    reference = query_params.choose_in(
        first, "Compare with", "against", titles, usual.reference, "as", "peers"
    )
    if reference in scored:
        people = Catalogue.of(runner.repository.fit(*scored[reference]).speeches)
    elif listings[reference].available:
        people = catalogue(runner.repository.corpus(reference))
    else:
        return usual
    parties = {"": "Every other speaker"} | {p: f"Only: {party_name(p)}" for p in people.parties}
    party = query_params.choose_in(second, "Peers", "peers", parties, "")
    speaker = speech.document["speaker"]
    if not comparison_group(speech, reference, speaker).id:
        known = directory(runner.workspace)
        spellings = {speaker, *known.loc[known["person"] == person, "speaker"]}
        same = next((name for name in people.speakers if name in spellings), "-")
        names = {"-": "Not among them"} | {name: name for name in people.speakers}
        speaker = query_params.choose_in(third, "This speaker, in that corpus", "as", names, same)
        speaker = "" if speaker == "-" else speaker
    return comparison_group(speech, reference, speaker, party)


def show(runner: LayerRunner, result: SpeechReadings, peers: ComparisonGroup) -> None:
    """The verdict, and then each measure with its chart."""
    speech = result.speech
    comparisons, lacking = compare_all(runner.scored(result), peers)
    text.finding(sourced(headline(comparisons), speech.corpus))
    runner.explain(result)
    for comparison in comparisons:
        _measure(comparison, speech)
    for sentence in lacking:
        text.note(sentence)
    for name, reading in result.readings.items():
        if not reading.scores:
            text.note(f"“{runner.layers[name]}” is not compared. {reading.finding}")
    if lacking:
        query = {"corpus": peers.reference}
        st.page_link("pages/corpora.py", label="Open that corpus on Corpora", query_params=query)
    _listed(comparisons)
    with st.expander("How the comparison works"):
        st.markdown(_METHOD)


def _measure(comparison: Comparison, speech: Speech) -> None:
    score, measure = comparison.score, comparison.score.measure
    with st.container(border=True, gap="xsmall"):
        copied = finding_of(comparison_finding(comparison), speech.corpus)
        lead = score_finding(score)
        text.plain(Finding(lead, str(copied).removeprefix(lead).strip()))
        if any(len(standing.speeches) for standing in comparison.standings):
            thinned = any(len(standing.speeches) > MOST_DOTS for standing in comparison.standings)
            dots = (
                f" A large group is drawn as {MOST_DOTS} dots, evenly by rank." if thinned else ""
            )
            title = f"{measure.title}: {byline(speech.document)}"
            figure, table = among(comparison)
            chart = Chart(figure, title, copied.text + dots, copied.basis, table=table)
            query_params.chart(
                chart, f"among_{measure.name}", sets=("corpus", "id"), clears=_LEFT_BEHIND
            )
        for standing in comparison.standings:
            text.note(standing_finding(comparison, standing))


def _listed(comparisons: list[Comparison]) -> None:
    """The keyboard's way to the speeches behind the dots."""
    if not comparisons:
        return
    fold = st.expander("The speeches compared", key="compared", on_change="rerun")
    if not fold.open:
        return
    with fold:
        by_title = {comparison.score.measure.title: comparison for comparison in comparisons}
        comparison = by_title[st.selectbox("Measure", list(by_title))]
        measure = comparison.score.measure
        table = pd.concat(
            standing.speeches.assign(group="same speaker" if standing.group == OWN else "peers")
            for standing in comparison.standings
        ).sort_values("value", ascending=False, kind="stable")
        if table.empty:
            text.note("There are none.")
            return
        names = {
            row["id"]: f"{measure.figure(row['value'])} · {byline(row)} [{row['id']}]"
            for row in table.iloc[:: -(-len(table) // 1000)].to_dict("records")
        }
        id = st.selectbox("Speech, from the highest", list(names), format_func=names.__getitem__)
        query = {"corpus": comparison.peers.reference, "id": id}
        st.page_link(
            "pages/speech.py", label="Read it", icon=":material/article:", query_params=query
        )
        shown = table.assign(value=measure.per * table["value"])
        unit = " (%)" if measure.per == 100 else ""
        source = f"{measure.title}{unit}, in “{comparison.others.source}”."
        if comparison.others.fictional:
            source += f" {FICTIONAL}"
        text.table(shown, "speeches compared", source)
