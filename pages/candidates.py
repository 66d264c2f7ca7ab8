"""Who sounds left or right, and who shifted?"""

import streamlit as st

from polispeech.commands.ideology import ANALYSIS
from polispeech.ui import text
from polispeech.ui.fits import pick_fit
from polispeech.ui.ideology import overview
from polispeech.ui.ideology.background import show_background
from polispeech.ui.ideology.details import Details
from polispeech.ui.page import page

with page("pages/candidates.py") as workspace:
    first, second, third = st.columns([2.2, 1, 1.6])
    with first:
        record, fit = pick_fit(
            workspace, ANALYSIS, "campaigns", ("election", "group", *overview.OF_GROUP)
        )
    with second:
        shares = overview.pick_election(fit)
    with third:
        group = overview.pick_group(shares)

    view = overview.view_of(record, fit, group)
    text.finding(view.headline())
    overview.show_map(shares, view)

    details = Details(workspace, view)
    details.show_shift()
    details.show_phrases()
    details.show_speeches()
    details.show_wings()
    show_background(workspace, record, fit)
