"""Who attacks elites, and when?"""

import streamlit as st

from polispeech.antielite.compare import CONCEPT
from polispeech.commands.anti_elite import ANALYSIS
from polispeech.ui import text
from polispeech.ui.antielite.background import show_background
from polispeech.ui.antielite.overview import OF_FIT, Overview, pick_column
from polispeech.ui.fits import pick_fit
from polispeech.ui.page import page

with page("pages/anti_elite.py") as workspace:
    first, second, third = st.columns([2.2, 1, 1.6])
    with first:
        record, fit = pick_fit(workspace, ANALYSIS, "campaigns", OF_FIT)
    with second:
        overview = Overview(record, fit, pick_column(fit), workspace)
    with third:
        name = overview.pick_name()
    if fit.concept != CONCEPT:
        text.notice(f"This fit measures your own concept, “{fit.concept}”.")

    overview.show_ranking(name)
    overview.show_trend(name)
    overview.show_paragraphs(name)
    overview.show_phases(name)
    show_background(workspace, record, fit)
