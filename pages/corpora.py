"""Load your speeches, and run or reopen a fit."""

import streamlit as st

from polispeech.commands import analyses
from polispeech.store.corpora import list_corpora
from polispeech.ui import address, corpora, text
from polispeech.ui.fits import corpus_named, offer_text
from polispeech.ui.page import PAGES, page
from polispeech.ui.run_form import run_form

with page("pages/corpora.py") as workspace:
    corpora.upload(workspace)

    listings = {listing.reference: listing for listing in list_corpora(workspace)}
    reference = address.choose(
        "Or choose a corpus", list(listings), "corpus", "sotu", lambda name: listings[name].label
    )
    listing = listings[reference]
    text.finding(listing.description)
    known = dict(sorted(analyses().items(), key=lambda item: list(PAGES).index(item[1].page)))
    corpora.saved_fits(workspace, known, reference)
    if not listing.available:
        offer_text(workspace, listing, "corpus")
    else:
        corpus = corpus_named(workspace, reference)
        text.heading("How it was read")
        corpora.preview(corpus)

        text.heading("Run an analysis")
        name = address.choose(
            "Analysis",
            [name for name, analysis in known.items() if analysis.takes_corpus],
            "analysis",
            "ideology",
            lambda name: known[name].title,
            widget=st.radio,
            horizontal=True,
            label_visibility="collapsed",
        )
        run_form(workspace, known[name], corpus, reference, listing.title)
