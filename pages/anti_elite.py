"""Who attacks elites, and when?"""

from polispeech.ui.antielite import sections
from polispeech.ui.antielite.background import show_background
from polispeech.ui.antielite.view import pick_view
from polispeech.ui.page import page

with page("pages/anti_elite.py") as workspace:
    view = pick_view(workspace)
    sections.show_ranking(view)
    sections.show_trend(view)
    sections.show_paragraphs(view)
    sections.show_phases(view)
    show_background(view)
