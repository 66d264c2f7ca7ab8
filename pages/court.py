"""Which side did each justice press?"""

from polispeech.analyses.court.model.shares import MEASURES
from polispeech.analyses.court.report.presenter import MeasurePresenter
from polispeech.ui.court import argument, details, overview, own, pressing, sections
from polispeech.ui.court.exchanges import ONE_ARGUMENT
from polispeech.ui.court.view import PUBLISHED, Picked, pick_view
from polispeech.ui.page import page

with page("pages/court.py") as workspace:
    picked = pick_view(workspace)
    if isinstance(picked, Picked):
        context, measure = picked
        own.offer_labelling(context)
        if measure == ONE_ARGUMENT:
            argument.show_argument(context, argument.pick_argument(context))
        elif measure in MEASURES:
            shares = pressing.pick_shares(context, measure)
            if justice := pressing.show_justices(context, shares):
                pressing.show_cells(context, shares, justice)
            pressing.show_voice_and_words(context)
            own.offer_recoding(context)
        else:
            view = MeasurePresenter(context.record, context.fit, measure, cache=context.cache)
            overview.show_gaps(view)
            pressing.show_voice_and_words(context)
            overview.show_issues(view)
            justice = details.show_justice(context, view) if len(view.justices) else ""
            details.show_argument(context, view)
            sections.show_votes(view)
            sections.show_conversation(view)
            sections.show_voices(view, justice)
        context.show_small_print()
        context.show_downloads()
    elif picked == PUBLISHED:
        overview.show_published()
    else:
        own.show_steps(workspace)
