"""The style and the script that every page's Copy and Save image buttons need."""

import streamlit as st

from polispeech.report import tools


def install() -> None:
    """Call once on each page. The script holds none of the user's text."""
    st.html(tools.STYLE)
    script = tools.SCRIPT.read_text("utf-8")
    st.html(f'<script class="ps-script">{script}</script>', unsafe_allow_javascript=True)
