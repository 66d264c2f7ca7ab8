"""What does this one speech do, sentence by sentence?"""

import streamlit as st

from polispeech.ui import address
from polispeech.ui.page import page
from polispeech.ui.speech import find_speech, pasted_speech, read_speech

SOURCES = {"corpus": "Find a speech", "paste": "Paste one"}

with page("pages/speech.py") as workspace:
    source = address.choose(
        "Source",
        list(SOURCES),
        "source",
        shown=SOURCES.__getitem__,
        clears=["at"],
        widget=st.radio,
        horizontal=True,
        label_visibility="collapsed",
    )
    if speech := pasted_speech() if source == "paste" else find_speech(workspace):
        read_speech(speech, workspace)
