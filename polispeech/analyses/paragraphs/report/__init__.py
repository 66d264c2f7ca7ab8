"""The findings, charts and methods of scored paragraphs, whichever classifier scored them."""

from polispeech.analyses.paragraphs.model import Fit
from polispeech.analyses.paragraphs.report import methods
from polispeech.analyses.paragraphs.report.presenter import RankingPresenter, columns
from polispeech.corpus import Corpus
from polispeech.report.pieces import Section
from polispeech.report.sources import quotes_of
from polispeech.report.stories import Reporter
from polispeech.store.fits import FitRecord

_QUOTED_NAMES = 3
_MOST_SHIFTS = 8


def sections(fit: Fit, record: FitRecord, corpus: Corpus | None) -> list[Section]:
    view, quotes = RankingPresenter(record, fit, columns(fit).default), {}
    for name in list(dict.fromkeys([view.leader, *view.ranked["name"]]))[:_QUOTED_NAMES]:
        spans, flagged = view.paragraphs(view.of(name))
        which = "the highest-scoring paragraphs" if flagged else "none is flagged; the closest"
        quotes[f"{name}: {which}"] = quotes_of(corpus, spans, whole=True, most=2)
    charts = {"ranking": view.ranking_chart().chart}
    parts = [Section("Who scores highest", [view.headline()], charts, quotes, fit.notes)]
    if fit.names_elites:
        drawn = {"elites": view.elites_chart(""), "elite_trends": view.elite_trend_chart("")}
        charts = {name: noted.chart for name, noted in drawn.items() if noted}
        parts.append(Section("Which elite", [view.elite_finding("")], charts))
    if view.dated:
        change = view.trend_finding("")
        charts = {"trend": view.trend_chart().chart}
        parts.append(Section("Over time", [change] if change else [], charts))
    if len(view.shifts):
        ranked = view.ranked[view.ranked["name"].isin(view.shifts["name"])]
        names = ranked.nlargest(_MOST_SHIFTS, "speeches")["name"]
        found = [finding for name in names for finding in view.shift_findings(name)]
        rest = f"The sentences are of the {len(names)} with most speeches, of {len(ranked):,}."
        notes = [rest] if len(names) < len(ranked) else []
        parts.append(Section("By phase", found, {"phases": view.phases_chart().chart}, notes=notes))
    return parts


def reporter(describer: methods.Describer) -> Reporter[Fit]:
    """The reporter of the fits by one kind of classifier."""
    card_of = describer.card_of
    return Reporter(
        title=methods.title,
        sections=sections,
        reading=methods.reading,
        trust=lambda fit, record: methods.trust(fit, card_of(record)),
        methods=lambda fit, record: methods.methods(fit, record, card_of(record)),
        citation=lambda fit, record: methods.citation(record, card_of(record)),
    )
