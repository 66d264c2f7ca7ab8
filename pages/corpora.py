"""Load a set of speeches, and analyse it."""

import streamlit as st

from polispeech.corpus.model import RECORDING
from polispeech.store.corpora import list_corpora, source_of
from polispeech.ui import corpora, evidence, intake, manage, query_params, text
from polispeech.ui.corpus_text import corpus_named, offer_text
from polispeech.ui.everything import everything, results_without_text
from polispeech.ui.offline import allow_fetching, prepare_offline
from polispeech.ui.page import page
from polispeech.ui.run_form import run_one

with page("pages/corpora.py") as workspace:
    intake.upload(workspace)

    listings = list_corpora(workspace)
    reference = query_params.choose(
        "Or choose a corpus", list(listings), "corpus", "sotu", lambda name: listings[name].label
    )
    listing = listings[reference]
    text.finding(listing.description)
    if listing.available:
        corpus = corpus_named(workspace, reference)
        if RECORDING in corpus.documents:
            st.page_link(
                "pages/speech.py", label="Hear its recordings, and name their voices",
                icon=":material/graphic_eq:", query_params={"corpus": reference},
            )  # fmt: skip
        text.heading("How it was read")
        corpora.preview(corpus)
        evidence.show_terms(reference)
        intake.adjust(workspace, reference)
        text.heading("Analyses")
        name = source_of(corpus, reference).name
        everything(workspace, corpus, reference, name)
        run_one(workspace, corpus, reference, name)
    else:
        offer_text(workspace, listing, "corpus", "Analysing it yourself")
        results_without_text(workspace, reference)

    text.heading("Keep and share")
    manage.manage_corpus(workspace, reference)
    manage.import_bundle(workspace)
    manage.manage_saved(workspace)
    allow_fetching(workspace)
    prepare_offline(workspace)
