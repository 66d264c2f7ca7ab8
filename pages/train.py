"""Label examples, and train your own classifier."""

import streamlit as st

from polispeech.ui import address
from polispeech.ui.page import page

KINDS = {"text": "A concept in text", "tone": "A tone of voice"}

with page("pages/train.py") as workspace:
    kind = address.choose(
        "What to classify",
        list(KINDS),
        "kind",
        shown=KINDS.__getitem__,
        widget=st.radio,
        horizontal=True,
        label_visibility="collapsed",
    )
    if kind == "text":
        from polispeech.ui.antielite.train import render
    else:
        from polispeech.ui.tone.train import render
    render(workspace)
