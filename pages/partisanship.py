"""How easily does speech reveal party?"""

import streamlit as st

from polispeech.ui.fits import wants_published
from polispeech.ui.page import page
from polispeech.ui.partisanship import details, overview
from polispeech.ui.partisanship.own_counts import offer_own_counts
from polispeech.ui.partisanship.own_record import offer_own_record
from polispeech.ui.partisanship.published import show_published_series
from polispeech.ui.partisanship.view import pick_view, show_methods

with page("pages/partisanship.py") as workspace:
    if wants_published():
        show_published_series(workspace)
        st.stop()
    context, view = pick_view(workspace)
    overview.show_series(context, view)
    overview.show_pairs(view)
    if view.has_leaning_phrases:
        details.show_longer_speech(view)
        details.show_topics(context, view)
    details.show_speakers(context, view)
    details.show_votes(view)
    details.show_jensen(view)
    offer_own_counts(workspace)
    offer_own_record(workspace)
    show_methods(context, view)
