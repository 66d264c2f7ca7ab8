"""Who sounds left or right, and who shifted?"""

from polispeech.ui.fits import wants_published
from polispeech.ui.ideology import overview, sections
from polispeech.ui.ideology.methods import show_methods
from polispeech.ui.ideology.published import show_published
from polispeech.ui.page import page

with page("pages/candidates.py") as workspace:
    if wants_published():
        show_published(workspace)
    else:
        context, view = overview.pick_view(workspace)
        overview.show_map(context, view)
        if view.has_cues:
            sections.show_shift(context, view)
            sections.show_phrases(context, view)
            sections.show_speeches(context, view)
        show_methods(context, view)
