"""The lower part of the Partisanship page: longer speech, topics, speakers and votes."""

import numpy as np
import streamlit as st

from polispeech.analyses.partisanship.model.topics import (
    document_keywords,
    holds_keyword,
    stem_keywords,
)
from polispeech.analyses.partisanship.report.period import FEWEST_PHRASES, PeriodPresenter
from polispeech.analyses.partisanship.report.phrases import PhrasesPresenter
from polispeech.analyses.partisanship.report.trends import VOTES_NOTE, TrendsPresenter
from polispeech.errors import InputError
from polispeech.ui import query_params, text
from polispeech.ui.context import PageContext
from polispeech.ui.corpus_text import text_at_hand
from polispeech.ui.partisanship.sentences import show_phrase_sentences, show_speaker_sentences
from polispeech.ui.partisanship.view import OF_PERIOD, link_to_phrases
from polispeech.ui.paste.form import LONGEST_PASTE
from polispeech.wording import Statement

_LINKED_PHRASES = 3


def show_longer_speech(view: PeriodPresenter) -> None:
    """The expected posterior after 1 to 100 phrases."""
    text.heading("The longer one listens")
    query_params.chart(view.length_chart(), "length")
    text.note(view.length_note)


def show_topics(context: PageContext, view: PeriodPresenter) -> None:
    """Within and between topics, each topic, and a topic of the reader's own."""
    text.heading("Different topics, or different words?")
    if finding := view.topics_finding():
        text.plain(finding)
    if over_time := TrendsPresenter.within(view).within_and_between_chart():
        query_params.chart(
            over_time, "within", sets=["period"], clears=["speaker"], behind="phrases"
        )
    if len(view.topics):
        query_params.chart(view.topics_chart(), "topics", sets=["topic"])
        names = list(view.topics.sort_values("value", ascending=False)["topic"])
        name = query_params.choose("Topic", names, "topic", width=320)
        if view.fit.spans_time:
            query_params.chart(view.topic_chart(name), "topic", sets=["period"], clears=["speaker"])
        text.note(
            "The model runs low where there is little speech, so the topics’ order partly shows "
            "which are talked about most."
        )
        leaning = PhrasesPresenter.within(view).leaning(name)
        if "topic" in st.query_params and len(leaning):
            text.plain(f"The most partisan phrase of “{name}” is “{leaning['written'].iloc[0]}”.")
            show_phrase_sentences(
                context.workspace, view.record, view.fit, view.name, int(leaning.index[0]), "_topic"
            )
        link_to_phrases(view, f"The phrases of “{name}”", topic=name)
    with st.expander("Try a topic of your own"):
        try:
            _own_topic(view)
        except InputError as error:
            text.problem(str(error))


def show_speakers(context: PageContext, view: PeriodPresenter) -> None:
    """Each speaker's score, against roll-call scores where there are any."""
    speakers = view.speakers
    if speakers.empty:
        return
    text.heading("Speaker by speaker")
    if finding := view.roll_call_finding():
        text.plain(finding)
    query_params.chart(view.speakers_chart(), "speakers", sets=["speaker"])
    hidden = len(view.rows(view.fit.speakers)) - len(speakers)
    text.note(
        "A score is what the speaker’s average phrase suggests to a listener who learned from "
        "everyone else. It describes wording, not positions, and is rough for those who say little."
        + (
            f" Not drawn, with under {FEWEST_PHRASES} phrases or no score: {hidden:,}."
            if hidden
            else ""
        )
    )
    speakers = speakers.sort_values("speaker").set_index("speaker_id")
    names = {"": "Choose, or click a mark", **speakers["speaker"]}
    if chosen := query_params.choose(
        "Speaker", list(names), "speaker", shown=names.__getitem__, width=320
    ):
        row = speakers.loc[chosen]
        said = Statement(
            f"{row['speaker']} ({row['party']}) scores {row['held_out_score']:.0%}, from "
            f"{row['phrases']:,} phrases. A single score has no interval."
        )
        text.plain(view.speaker_finding(said))
        show_speaker_sentences(context.workspace, view.record, view.fit, view.name, chosen)
        if (corpus := text_at_hand(context.workspace, view.record)) and corpus.has("speaker"):
            wanted = {"corpus": view.record.source.reference, "speaker": row["speaker"]}
            st.page_link(
                "pages/speech.py", label="Read their speeches", icon=":material/article:",
                query_params=wanted | {"layer": "partisanship", "fit": view.record.name},
            )  # fmt: skip


def show_votes(view: PeriodPresenter) -> None:
    """Speech beside roll-call polarisation, over time."""
    if chart := TrendsPresenter.within(view).votes_chart():
        text.heading("Speech and votes over time")
        query_params.chart(chart, "votes", sets=["period"], clears=OF_PERIOD, behind="phrases")
        text.note(VOTES_NOTE)


def show_jensen(view: PeriodPresenter) -> None:
    """A fold with an earlier measure, which is drawn only once it is opened."""
    fold = st.expander("The index of Jensen and co-authors", key="jensen", on_change="rerun")
    if fold.open:
        with fold:
            text.note(
                "An earlier measure: how strongly a phrase's count is correlated with party, on "
                "average. It should be zero with shuffled labels, and is not."
            )
            query_params.chart(
                view.jensen_chart(), "jensen_chart", sets=["period"], clears=OF_PERIOD,
                behind="phrases",
            )  # fmt: skip


def _own_topic(view: PeriodPresenter) -> None:
    fit = view.fit
    typed = query_params.typed(
        "Keywords, with commas between", "keywords", placeholder="oil, wind farm"
    )
    pasted = st.text_area("Or paste a document, such as a platform", max_chars=LONGEST_PASTE)
    if not (typed or pasted.strip()):
        return
    keywords = stem_keywords({"": typed.split(",")}, fit.language)[""]
    keywords += document_keywords(pasted, fit.language, fit.length or 2)
    table = fit.topic_partisanship(keywords)
    row = table.iloc[fit.number(view.name)]
    if np.isnan(row["value"]):
        raise InputError(f"No counted phrase of {row['label']} matches. Try other words.")
    phrases = PhrasesPresenter.within(view).said()
    phrases = phrases[holds_keyword(phrases["stems"], keywords)]
    text.plain(
        f"In {row['label']}, {len(phrases):,} phrases match, and make up {row['share']:.1%} of "
        f"speech. One of them leaves the cautious model {row['value']:.1%} sure."
    )
    if fit.spans_time:
        name = f"the topic “{typed}”" if not pasted.strip() else "a pasted document’s phrases"
        query_params.chart(view.own_topic_chart(table, name), "own_topic", sets=["period"])
    leaning = fit.ranked(phrases, names=True)
    for top in leaning.groupby(leaning["loading"] > 0).head(_LINKED_PHRASES).itertuples():
        link_to_phrases(
            view, f"{top.written}: {fit.sides.labels[top.loading > 0]}", phrase=top.stems
        )
    text.note(
        "This is a first look, with no range and no placebo. For those, run the fit again with "
        "the topic under More settings."
    )
