"""The lower half of the Court page: votes, the conversation, the voices, and the folded part."""

import numpy as np
import pandas as pd
import streamlit as st

from polispeech.charts import court as charts
from polispeech.commands.court import tables
from polispeech.court import fiction, published
from polispeech.court.findings import vote_finding
from polispeech.court.flow import TERMS
from polispeech.tone.scoring import finding
from polispeech.ui import address, text
from polispeech.ui.about import downloads
from polispeech.ui.court.view import View
from polispeech.ui.tone import voices


def show_votes(view: View) -> None:
    """Whether the gap within a case predicts the justice's vote in it."""
    text.heading("Does it predict the vote?")
    votes = view.fit.votes
    text.plain(vote_finding(votes, view.measure, view.words))
    liberal = votes[votes["outcome"] == "liberal_vote"]
    if liberal.empty:
        return
    address.chart(charts.vote_effects(liberal), "votes", "Each measure's link with the vote")
    blind = " The tone scores used here never saw a vote." * ("skepticism" in view.fit.measures)
    text.note(
        f"For one standard deviation more toward a side, from {liberal['rows'].iloc[0]:,} votes in "
        f"{liberal['cases'].iloc[0]:,} cases, with 95% intervals clustered by case. It is a "
        f"prediction, not a cause.{blind}"
    )


def show_conversation(view: View) -> None:
    """What makes the next utterance more likely to be skeptical."""
    effects = view.fit.conversation
    if view.measure != "skepticism" or not (known := effects["term"].isin(TERMS)).any():
        return
    text.heading("What moves the conversation")
    effects = effects[known].assign(name=effects["term"].map(TERMS))
    clear = effects[(effects["low"] > 0) | (effects["high"] < 0)]
    if clear.empty:
        text.plain("Neither the vote nor the previous tone clearly changes the odds of skepticism.")
    else:
        row = clear.loc[clear["log_odds"].abs().idxmax()]
        ratio, low, high = np.exp(row[["log_odds", "low", "high"]].astype(float))
        text.plain(
            f"When {row['name']}, the odds of a skeptical tone are {ratio:.1f} times what they "
            f"would otherwise be (95% interval {low:.1f} to {high:.1f})."
        )
    effects = effects.assign(name=[_two_lines(name.capitalize()) for name in effects["name"]])
    if view.planted:
        effects = effects.assign(planted=effects["term"].map(fiction.EFFECTS))
    address.chart(charts.odds(effects), "conversation", "What changes the odds of skepticism")


def show_voices(view: View, justice: str) -> None:
    """How the chosen justice's tones differ in sound, and whether their words would do."""
    fit = view.fit.voices
    if fit is None or view.measure != "skepticism":
        return
    text.heading("How the tones differ in sound")
    speakers = list(fit.speakers["speaker"])
    voices.show_voice(fit, address.choose("Voice", speakers, "voice", justice))
    with st.expander("How accurate is it, and would the words alone do?"):
        text.plain(finding(fit))
        voices.show_accuracy(fit)
        clear = view.fit.words[view.fit.words["clear"].astype(bool)]
        listed = "; ".join(
            f"“{row.word}” ({row.justice}, {'more' if row.log_odds > 0 else 'less'} skeptical)"
            for row in clear.itertuples()
        )
        text.plain(f"Words that clearly go with a justice's tone: {listed or 'none'}.")


def show_background(view: View) -> None:
    """How to read it, how far to trust it, downloads and how to cite."""
    record, fit = view.record, view.fit
    with st.expander("How to read this"):
        text.plain(
            "A side is liberal or conservative as the Supreme Court Database codes the outcome it "
            "asks for. A gap is the measure toward the liberal side less the measure toward the "
            "conservative side. It describes how a justice speaks, and not why."
        )
        text.plain(
            "Intervals treat cases as independent, and utterances within a case as not."
            if fit.unit == "case"
            else "With under five cases, intervals treat speaking turns as independent. They "
            "describe these arguments only, and not a justice in general."
        )
        text.plain(
            "“Clear” means surviving Benjamini and Hochberg's control of false discoveries at 5%, "
            "so an interval can just miss zero without its gap being clear. Issue cells are "
            "shrunk toward the justice's gap by empirical Bayes."
        )
    with st.expander("How far to trust it"):
        if fit.voices:
            text.plain(
                "The tone models are tested on actors' emotions and on the fictional court. They "
                "have not been tested on the Court's own recordings. The paper's authors were "
                "right on 68% of those, so judge a fit by its own held-out accuracy, above."
            )
        plain = fit.votes.query("outcome == 'petitioner_vote' and controls == 'none'")
        for row in plain.itertuples():
            text.plain(
                f"As a check, the source's own vote for the petitioner, on its pitch difference "
                f"with no controls, has a slope of {row.effect:.4f} on {row.rows:,} rows."
            )
        if len(fit.notes) > 8:
            text.table(pd.DataFrame({"Notes on the data": fit.notes}))
        for note in fit.notes if len(fit.notes) <= 8 else ():
            text.plain(note)
        if fit.voices:
            text.note("Settings: " + ", ".join(f"{k} {v}" for k, v in record.settings.items()))
    downloads(lambda: tables(fit))
    with st.expander("How to cite"):
        text.plain(f"Method: {published.CREDIT.partition(', appendix')[0]}.")
        text.plain(f"Data: {record.source.credit}")
        if view.measure in ("pleasant", "unpleasant"):
            text.plain("Lexicon: VADER, by C. J. Hutto and Eric Gilbert, 2014.")
        text.plain(
            f"Computed with PoliSpeech on {record.created[:10]} (method version "
            f"{record.method_version}, fit {record.key})."
        )


def _two_lines(name: str) -> str:
    words = name.split()
    half = (len(words) + 1) // 2
    return f"{' '.join(words[:half])}<br>{' '.join(words[half:])}"
