"""The lower part of the Partisanship page: longer speech, topics and speakers."""

import numpy as np
import pandas as pd
import streamlit as st

from polispeech.charts import partisanship as charts
from polispeech.errors import InputError
from polispeech.partisanship import findings
from polispeech.partisanship.topics import (
    BETWEEN,
    WITHIN,
    document_keywords,
    phrases_in_topics,
    stem_keywords,
)
from polispeech.ui import address, text
from polispeech.ui.fits import text_of
from polispeech.ui.partisanship.view import View
from polispeech.ui.speech import LONGEST_PASTE

_FEWEST_PHRASES = 30  # of a speaker whose score is drawn
_LINKED_PHRASES = 3


def show_longer_speech(view: View) -> None:
    """The expected posterior after 1 to 100 phrases."""
    fit = view.fit
    about = fit.periods.iloc[fit.number(view.period)]
    text.heading("The longer one listens")
    chart = charts.by_length(_in_period(fit.posterior, view), about["phrases_per_minute"])
    address.chart(chart, "length", "How sure a listener is after 1 to 100 phrases")
    pace = "Minutes are not shown, because these counts do not say how many words were spoken."
    if np.isfinite(about["phrases_per_minute"]):
        pace = (
            f"Here, {fit.words_per_minute} words (about a minute) hold "
            f"{about['phrases_per_minute']:.0f} counted phrases."
        )
    source = "passages" if fit.length else "phrases, drawn at random,"
    text.note(
        f"The solid line tries the cautious model on real {source} from speakers that it never "
        "saw; it needs 12 speakers a side who say that much. The theory treats every phrase as "
        f"fresh evidence, and so runs too high. {pace}"
    )


def show_topics(view: View) -> None:
    """Within and between topics, each topic, and a topic of the reader's own."""
    topics = _in_period(view.fit.topics, view).set_index("topic", drop=False)
    text.heading("Different topics, or different words?")
    if {WITHIN, BETWEEN} <= set(topics.index):
        between, within = _sure(topics.loc[BETWEEN]), _sure(topics.loc[WITHIN])
        text.plain(
            f"Knowing only a phrase’s topic leaves the cautious model {between}. Within a topic, "
            f"the choice of phrase leaves it {within}. That model runs low, so both true figures "
            "may be higher."
        )
    each = topics.drop([WITHIN, BETWEEN], errors="ignore")
    if len(each):
        address.chart(charts.by_topic(each), "topics", "Partisanship within each topic", ["topic"])
        names = list(each.sort_values("value", ascending=False)["topic"])
        name = address.choose("Topic", names, "topic", width=320)
        if len(view.fit.measured) > 1:
            _topic_over_time(view, name)
        text.note(
            "The model sees only what is clear of chance, so a topic or a period with little "
            "speech stays near 50%. Their order partly shows which are talked about most."
        )
        view.link_to_phrases(f"The phrases of “{name}”", topic=name)
    with st.expander("Try a topic of your own"):
        try:
            _own_topic(view)
        except InputError as error:
            text.problem(str(error))


def show_speakers(view: View) -> None:
    """Each speaker's score, against roll-call scores where there are any."""
    fit = view.fit
    everyone = _in_period(fit.speakers, view)
    speakers = everyone[
        (everyone["phrases"] >= _FEWEST_PHRASES) & everyone["held_out_score"].notna()
    ]
    if speakers["roll_call"].notna().any():
        speakers = speakers.dropna(subset="roll_call")
    if speakers.empty:
        return
    text.heading("Speaker by speaker")
    if sentence := findings.roll_call(fit, speakers):
        text.plain(sentence)
    chart = charts.by_speaker(speakers, fit.sides.groups, fit.sides.labels)
    address.chart(chart, "speakers", "Each speaker's score", ["speaker"])
    hidden = len(everyone) - len(speakers)
    text.note(
        "A score is what the speaker’s average phrase suggests to a listener who learned from "
        "everyone else. It describes wording, not positions, and is rough for those who say little."
        + f" Not drawn, with under {_FEWEST_PHRASES} phrases or no score: {hidden:,}."
        * bool(hidden)
    )
    speakers = speakers.sort_values("speaker").set_index("speaker_id")
    names = {"": "Choose, or click a mark", **speakers["speaker"]}
    if chosen := address.choose(
        "Speaker", list(names), "speaker", shown=names.__getitem__, width=320
    ):
        row = speakers.loc[chosen]
        text.plain(
            f"{row['speaker']} ({row['party']}) scores {row['held_out_score']:.0%}, from "
            f"{row['phrases']:,} phrases."
        )
        if (corpus := text_of(view.workspace, view.record, "speaker")) and corpus.has("speaker"):
            wanted = {"corpus": view.record.source.reference, "speaker": row["speaker"]}
            st.page_link(
                "pages/speech.py", label="Read their speeches", icon=":material/article:",
                query_params=wanted | {"layer": "partisanship", "fit": view.record.name},
            )  # fmt: skip


def _topic_over_time(view: View, name: str) -> None:
    fit = view.fit
    table = fit.periods.merge(fit.topics[fit.topics["topic"] == name], on="period", how="left")
    random = table.assign(value=table["random"], low=np.nan, high=np.nan)
    lines = [charts.Line("Real labels", table), charts.Line("Shuffled labels", random, True)]
    address.chart(charts.series(lines).update_layout(height=260), "topic", "The topic over time")


def _own_topic(view: View) -> None:
    fit = view.fit
    typed = address.typed("Keywords, with commas between", "keywords", placeholder="oil, wind farm")
    pasted = st.text_area("Or paste a document, such as a platform", max_chars=LONGEST_PASTE)
    if not (typed or pasted.strip()):
        return
    keywords = stem_keywords({"": typed.split(",")}, fit.language)[""]
    keywords += document_keywords(pasted, fit.language, fit.length or 2)
    table = fit.topic_partisanship(keywords).assign(low=np.nan, high=np.nan)
    row = table.iloc[fit.number(view.period)]
    if np.isnan(row["value"]):
        raise InputError(f"No counted phrase of {row['label']} matches. Try other words.")
    phrases = fit.phrases_in(view.period)
    phrases = phrases[phrases_in_topics({"": keywords}, phrases["stems"])[0]]
    text.plain(
        f"In {row['label']}, {len(phrases):,} phrases match, and make up {row['share']:.1%} of "
        f"speech. One of them leaves the cautious model {row['value']:.1%} sure."
    )
    if len(fit.measured) > 1:
        chart = charts.series([charts.Line("Your topic", table)]).update_layout(height=260)
        address.chart(chart, "own_topic", "Your topic over time")
    leaning = phrases[phrases["loading"] != 0].sort_values("partisanship", key=abs, ascending=False)
    for top in leaning.groupby(leaning["loading"] > 0).head(_LINKED_PHRASES).itertuples():
        view.link_to_phrases(
            f"{top.written}: {fit.sides.labels[top.loading > 0]}", phrase=top.stems
        )
    text.note(
        "This is a first look, with no range and no placebo. For those, run the fit again with "
        "the topic under More settings."
    )


def _in_period(table: pd.DataFrame, view: View) -> pd.DataFrame:
    return table[table["period"] == view.period]


def _sure(row: pd.Series) -> str:
    interval = f"noise spans {row['low']:.1%} to {row['high']:.1%}; " * pd.notna(row["low"])
    return f"{row['value']:.1%} sure ({interval}{row['random']:.1%} shuffled)"
