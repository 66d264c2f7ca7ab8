"""Pick a fit, and open it."""

from operator import attrgetter
from typing import Any

import streamlit as st

from polispeech.analyses import Analysis
from polispeech.caching import Cache
from polispeech.errors import InputError
from polispeech.report.sources import OUTDATED, caution_of, recency_line
from polispeech.store import Workspace, folder
from polispeech.store.corpora import (
    Listing,
    list_corpora,
)
from polispeech.store.fits import FitRecord, Method, list_fits
from polispeech.ui import query_params, text
from polispeech.ui.corpus_text import open_ahead

PUBLISHED = "published"
_FITS = Cache(32)


def pick_fit(
    workspace: Workspace,
    analysis: Analysis,
    default: str | None = None,
    clears: tuple[str, ...] = (),
) -> FitRecord:
    """The fit that `source_menu` chooses, with what must be said of it."""
    record = source_menu(workspace, analysis, default, clears)
    if record is None:
        raise InputError("This page does not show the published results. Choose a corpus.")
    text.note(recency_line(record))
    if caution := caution_of(record):
        text.notice(caution)
    if record.method_version != analysis.version:
        text.notice("Another version of the method made this fit. Run it again on Corpora.")
    if record.outdated:
        text.problem(OUTDATED)
        again = {"corpus": record.source.reference, "analysis": analysis.name}
        st.page_link("pages/corpora.py", label="Run it on the corrected corpus", query_params=again)
    if record.source.fictional:
        text.notice("These speakers and speeches are fictional.")
    open_ahead(workspace, record.source.reference)
    return record


def wants_published() -> bool:
    """Whether the address asks for a paper's own results. If so, draw `source_menu` above them."""
    return st.query_params.get("fit") == PUBLISHED


def source_menu(
    workspace: Workspace,
    analysis: Analysis,
    default: str | None = None,
    clears: tuple[str, ...] = (),
) -> FitRecord | None:
    """A menu of the analysis's fits, tied to the address's `fit`, and the chosen one.

    It also lists the analysis's `published` results, for which this is None.
    """
    records, problems = list_fits(workspace, analysis.name)
    for problem in problems:
        text.problem(problem)
    if not records:
        st.page_link("pages/corpora.py", label="Run it on a corpus", icon=":material/play_arrow:")
        raise InputError("There is no fit of this analysis yet.")
    successors = {old.name: new.name for old in records if (new := _successor(old, records))}
    if linked := successors.get(st.query_params.get("fit", "")):
        query_params.select({"fit": linked})
    records = [record for record in records if record.name not in successors]
    listings = list_corpora(workspace)
    titles: dict[str, str] = {}
    for record in records:
        title = fit_title(record, listings.get(record.source.reference), workspace)
        titles[record.name] = f"{title} · {record.name[:6]}" if title in titles.values() else title
    if analysis.published:
        titles[PUBLISHED] = analysis.published
    name = query_params.choose("Corpus", list(titles), "fit", default, titles.__getitem__, clears)
    return next((record for record in records if record.name == name), None)


def _successor(record: FitRecord, records: list[FitRecord]) -> FitRecord | None:
    """For a fit whose corpus was corrected, the same fit of the corpus as it now reads."""
    asked = attrgetter("source.reference", "settings", "model")
    same = (other for other in records if not other.outdated and asked(other) == asked(record))
    return next(same, None) if record.outdated else None


def fit_title(
    record: FitRecord, listing: Listing | None, workspace: Workspace | None = None
) -> str:
    """A fit as a menu names it, marked where its sentences cannot be had."""
    title = record.title or record.source.name
    if not record.shipped:
        whose = "imported" if record.imported else "your"
        if workspace and record.owner != workspace:
            whose = "the host's"
        title += f" ({whose} fit, {record.created[:16].replace('T', ' ')} UTC)"
    if record.outdated:
        title += " (outdated)"
    if not (listing and (listing.available or listing.fetchable)):
        title += " (numbers only)"
    return title


def open_fit(record: FitRecord, analysis: Method) -> Any:
    """A fit, cached across pages and visitors. Do not change it."""
    key = record.path, record.key, record.created
    return _FITS.get(key, lambda: folder.load(record.path, analysis.fit_type), record.owner)
