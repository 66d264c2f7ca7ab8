"""Every speech of one person's that a workspace can open."""

from urllib.parse import urlencode

import pandas as pd
import streamlit as st

from polispeech.report import Chart, Finding
from polispeech.report.pieces import FICTIONAL
from polispeech.services import people
from polispeech.speech.speakers import charts
from polispeech.store import Workspace
from polispeech.store.corpora import list_corpora
from polispeech.ui import query_params, text
from polispeech.ui.menu import SPEECH
from polispeech.wording import count_of, with_and, year_span


def corpus_titles(workspace: Workspace, own: pd.DataFrame) -> dict[str, str]:
    """The corpora that hold some speeches, by reference, the one with most first."""
    titles = {listing.reference: listing.title for listing in list_corpora(workspace).values()}
    return {one: titles.get(one, one) for one in own["reference"].value_counts().index}


def show_holdings(own: pd.DataFrame, titles: dict[str, str]) -> None:
    """How many there are and from when, a mark for each, and a list. Each opens on Speech."""
    if id := st.query_params.get("open"):  # a click on a mark
        corpus = st.query_params.get("open_in", "")
        query_params.select({"open": None, "open_in": None})
        st.switch_page(SPEECH.file, query_params={"corpus": corpus, "id": id})
    person, counts = own["person"].iloc[0], own["reference"].value_counts()
    genres = own["reference"].map(people.genre_of).value_counts()
    years = year_span(own["date"])
    when = f", {'from' if ' to ' in years else 'dated'} {years}" if years else ""
    held = with_and([count_of(count, genre) for genre, count in genres.items()])
    source = f"Sources: {with_and([f'“{title}”' for title in titles.values()])}."
    figures = "These are the texts in our corpora, and not all that was said."
    if len(spellings := own["speaker"].unique()) > 1:
        figures += f" They name this person {with_and([f'“{one}”' for one in spellings])}."
    text.finding(Finding(f"PoliSpeech holds {held} by {person}{when}.", source, figures))
    if own["fictional"].any():
        text.notice("This speaker and these speeches are fictional.")
    if years:
        kinds = {
            one: count_of(counts[one], people.genre_of(one)) if one in people.GENRES else title
            for one, title in titles.items()
        }
        figure, table = charts.timeline(own, kinds)
        fictional = f"{FICTIONAL} " if own["fictional"].any() else ""
        title = f"The texts that we hold by {person}"
        chart = Chart(figure, title, "Each mark is a text.", fictional + source, table=table)
        query_params.chart(chart, "held", sets=["open_in", "open"])
        text.note("Click a mark to read that speech.")
    fold = st.expander(f"List all {len(own):,}", key="all_speeches", on_change="rerun")
    if fold.open:
        with fold:
            _list(own.sort_values("date", ascending=False), titles)


def _list(own: pd.DataFrame, titles: dict[str, str]) -> None:
    links = [
        f"speech?{urlencode({'corpus': r, 'id': id})}"
        for r, id in own[["reference", "id"]].to_numpy()
    ]
    table = {"Date": own["date"], "Corpus": own["reference"].map(titles), "Id": own["id"]}
    link = st.column_config.LinkColumn(display_text="Read it")
    text.table(
        pd.DataFrame({"Speech": links} | {k: v.array for k, v in table.items()}),
        None,
        column_config={"Speech": link},
    )
