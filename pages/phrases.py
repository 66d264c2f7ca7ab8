"""Which phrases give a party away?"""

import streamlit as st

from polispeech.ui.fits import wants_published
from polispeech.ui.page import page
from polispeech.ui.partisanship.phrases import show_phrases
from polispeech.ui.partisanship.published import show_published_phrases
from polispeech.ui.partisanship.view import pick_view, show_methods

with page("pages/phrases.py") as workspace:
    if wants_published():
        show_published_phrases(workspace)
        st.stop()
    context, view = pick_view(workspace)
    show_phrases(context, view)
    show_methods(context, view)
