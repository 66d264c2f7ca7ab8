"""The frame around every page."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import streamlit as st

from polispeech.errors import InputError
from polispeech.paths import BUNDLE
from polispeech.store import Workspace
from polispeech.ui import text
from polispeech.ui.jobs import job_panel

#: Each page's file, name, icon and question.
PAGES = {
    "app.py": ("Home", "home", "Measure political speech, and read the sentences behind it."),
    "pages/candidates.py": ("Candidates", "explore", "Who sounds left or right, and who shifted?"),
    "pages/partisanship.py": ("Partisanship", "timeline", "How easily does speech reveal party?"),
    "pages/phrases.py": ("Phrases", "format_quote", "Which phrases give a party away?"),
    "pages/anti_elite.py": ("Anti-elite", "campaign", "Who attacks elites, and when?"),
    "pages/hedges.py": ("Hedges", "tune", "Who hedges, and who claims authority?"),
    "pages/court.py": ("Court", "gavel", "Which side does each justice sound skeptical of?"),
    "pages/speech.py": ("Speech", "article", "What does one speech do, sentence by sentence?"),
    "pages/search.py": ("Search", "search", "Who said these words, and when?"),
    "pages/corpora.py": ("Corpora", "folder_open", "Load your speeches, and run or reopen a fit."),
    "pages/train.py": ("Train", "school", "Label examples, and train your own classifier."),
}
_STYLE = Path(__file__).with_name("style.css")


@contextmanager
def page(file: str) -> Iterator[Workspace]:
    """Draw the sidebar, the title and any jobs. Inside, an InputError becomes a message."""
    name, _, question = PAGES[file]
    title = "PoliSpeech" if file == "app.py" else name
    st.set_page_config(page_title=title, page_icon="🗣️", layout="wide")
    st.html(_STYLE)
    with st.sidebar:
        for other, (other_name, icon, _) in PAGES.items():
            if (BUNDLE / other).exists():
                st.page_link(other, label=other_name, icon=f":material/{icon}:")
    st.title(title, anchor=False)
    text.note(question)
    workspace = Workspace()
    try:
        with st.container():
            job_panel(workspace)
        yield workspace
    except InputError as error:
        text.problem(str(error))
    except OSError as error:
        text.problem(f"Cannot use {error.filename or 'the disk'}: {error.strerror or error}.")
