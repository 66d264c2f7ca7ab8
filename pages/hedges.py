"""Who hedges, and who claims authority?"""

import streamlit as st

from polispeech.commands.markers import ANALYSIS
from polispeech.ui.fits import pick_fit
from polispeech.ui.markers import sections
from polispeech.ui.markers.background import show_background
from polispeech.ui.markers.terms import show_terms
from polispeech.ui.markers.view import OF_FIT, pick_view
from polispeech.ui.page import page

with page("pages/hedges.py") as workspace:
    first, *others = st.columns([2.4, 1.1, 1.5])
    with first:
        record, fit = pick_fit(workspace, ANALYSIS, "sotu_modern", OF_FIT)
    view = pick_view(workspace, record, fit, others)

    sections.show_map(view)
    sections.show_favourites(view)
    sections.show_trend(view)
    sections.show_departures(view)
    show_terms(view)
    show_background(view)
