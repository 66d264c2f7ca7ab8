"""The sentences that a page leads with. They name what was counted, and claim no motive."""

import re

import numpy as np
import pandas as pd

from polispeech.analyses.markers.model.comparisons import Verdict, compare, usual_format
from polispeech.analyses.markers.model.fitting import AUDIENCE_NOTES, NOT_STATED, Fit
from polispeech.analyses.markers.model.scores import MARKERS
from polispeech.analyses.markers.model.summaries import PER, rates
from polispeech.corpus.grouping import thin_groups
from polispeech.stats.rates import ratio
from polispeech.stats.uncertainty import Interval
from polispeech.wording import Statement, count_of, with_interval

PLURALS = {"hedge": "hedges", "authority": "authority markers"}
NO_LIE = "A marker is a way of speaking, and no evidence of lying."
_DIRECTIONS = {"higher": "more often", "lower": "less often"}
_KINDS = {
    "prepared": "prepared texts",
    "transcript": "transcripts",
    "machine transcript": "machine transcripts",
}
_DELIVERY = "Delivery (prepared text or transcript)"
_UNMARKED = "; an unmarked mix of scripts and transcripts could explain this"
_SPEAKERS_PRINTED = 20
_MIXED = "; prepared texts and transcripts are not marked as such"


def summary(fit: Fit) -> str:
    """The rates of those who say most, a line each, and then the cautions."""
    advice = thin_groups(fit.speeches, "speaker", "on Hedges, with “Compare by”")
    lines = [advice] if advice else _speaker_lines(fit)
    if len(fit.suggestions):
        best = ", ".join(fit.suggestions["term"].unique()[:8])
        lines.append(f"Possible new markers, to add with markers-terms: {best}.")
    if not fit.delivery:
        lines.append(
            "Prepared text hedges less than a transcript, so a gap may be one of format. "
            "If a column tells them apart, name it with --delivery."
        )
    return "\n".join([*lines, NO_LIE])


def _speaker_lines(fit: Fit) -> list[str]:
    table = rates(fit.speeches, fit.habit, fit.min_words)
    lines = [f"{len(fit.markers):,} terms judged. Markers per 1,000 words, with 95% intervals:"]
    for row in table.nlargest(_SPEAKERS_PRINTED, "words").to_dict("records"):
        name = ", ".join(row[column] or "(no speaker)" for column in fit.habit)
        figures = ", ".join(
            f"{label} {row[label]:.1f}"
            + ("" if row["note"] else f" ({row[f'{label}_low']:.1f} to {row[f'{label}_high']:.1f})")
            for label in MARKERS
            if pd.notna(row[label])
        )
        lines.append(f"  {name}: " + ". ".join(filter(None, [figures, row["note"]])))
    if len(table) > _SPEAKERS_PRINTED:
        lines.append(f"  and {len(table) - _SPEAKERS_PRINTED:,} more, in rates.csv (see --out).")
    return lines


def rate_finding(
    name: str,
    own: pd.DataFrame,
    others: pd.DataFrame,
    min_words: int,
    format_column: str,
    rest: str = "the other speeches",
    delivery: str = "",
    of_rest: str = "",
) -> Statement:
    """How one group's two rates differ from those of `others`, pooled by words and named `rest`.

    `format_column` is as for `compare`. `delivery` is the one kind that was picked out, if any.
    `of_rest` follows the figures of a comparison.
    """
    kind = _KINDS.get(delivery, f"texts marked “{delivery}”")
    subject = f"In {kind}, {name}" if delivery else re.sub("^the ", "The ", name)
    words = int(own["words"].sum())
    if words < min_words:
        return Statement(f"{subject} gets no rate: {_too_few(words, min_words)}")
    ours, theirs = ({label: _rate(side, label) for label in MARKERS} for side in (own, others))
    rates_only = (
        f"{subject} used {ours['hedge'].value:.1f} hedges and {ours['authority'].value:.1f} "
        "authority markers per 1,000 words"
    )
    if np.isnan(ours["hedge"].low):
        too_few = "That is too few for an interval or a comparison."
        return Statement(f"{rates_only}, in one speech. {too_few}")
    compared = others["words"].sum() >= min_words and not np.isnan(theirs["hedge"].low)
    figures = "; ".join(
        f"{plural} {with_interval(*ours[label], '.1f')}"
        + (f", against {theirs[label].value:.1f}" if compared else "")
        for label, plural in PLURALS.items()
    )
    speeches = count_of((own["words"] > 0).sum(), "speech")
    figures = f"Per 1,000 words, with 95% intervals: {figures}; {speeches}."
    if not compared:
        return Statement(f"{rates_only}.", figures)
    verdicts = {plural: compare(own, others, x, format_column) for x, plural in PLURALS.items()}
    unmarked = format_column == AUDIENCE_NOTES or (
        bool(format_column) and usual_format(own, format_column) == NOT_STATED
    )
    sentence, aside = _compared(subject, rest, verdicts, unmarked)
    return Statement(sentence, f"{figures}{of_rest} {aside}".strip())


def _compared(subject: str, rest: str, verdicts: dict[str, Verdict], unmarked: bool) -> Statement:
    """The clear gaps; and for the figures, why the other kind has none. `verdicts` go by plural."""

    def kinds(*wanted: Verdict) -> str:
        return " and ".join(plural for plural, verdict in verdicts.items() if verdict in wanted)

    clear = [f"{plural} {_DIRECTIONS[v]}" for plural, v in verdicts.items() if v in _DIRECTIONS]
    given = ", given how much the speakers differ" if kinds("speakers") else ""
    if not clear and kinds("format"):
        gap = f"{subject} used {kinds('format')} at a different rate from the average for {rest}"
        return Statement(f"{gap}, but {_DELIVERY.lower()} could explain that.")
    if not clear:
        neither = "neither kind of marker clearly more or less often"
        return Statement(f"{subject} used {neither} than the average for {rest}{given}.")
    gaps = f"{clear[0]}, and {clear[1]}," if len(clear) > 1 else clear[0]
    said = f"{subject} used {gaps} than the average for {rest}"
    if explained := kinds("format"):
        aside = f"{_DELIVERY} could explain the gap in {explained}."
    elif unclear := kinds("unclear", "speakers"):
        aside = f"{unclear.capitalize()} show no clear gap{given}."
    else:
        aside = ""
    return Statement(f"{said}{_UNMARKED if unmarked else ''}.", aside)


def departure_finding(name: str, speaker: str, row: pd.Series, alike: bool) -> str:
    """One row of `departures.departures`."""
    verdict = (
        f"That is beyond the usual variation between their speeches{'' if alike else _MIXED}."
        if row["clear"]
        else "That is no clear departure: it could be the usual variation between speeches."
    )
    return (
        f"{name}: {row['rate']:.1f} {PLURALS[row['label']]} per 1,000 words, against "
        f"{row['usual']:.1f} in the other speeches of {speaker}. {verdict}"
    )


def speech_finding(hedges: int, authority: int, words: int, min_words: int) -> str:
    """One speech's counts, and its rates if it is long enough."""
    counts = (
        f"This speech has {count_of(hedges, 'hedge')} and {count_of(authority, 'authority marker')}"
    )
    if words < min_words:
        return f"{counts}. It gets no rate: {_too_few(words, min_words)}"
    both = f"{PER * hedges / words:.1f} and {PER * authority / words:.1f}"
    return f"{counts} in {words:,} words, or {both} per 1,000."


def _too_few(words: int, min_words: int) -> str:
    return f"that takes {min_words:,} words, and only {words:,} can be counted."


def _rate(speeches: pd.DataFrame, label: str) -> Interval:
    found = ratio(speeches[label].to_numpy(float), speeches["words"].to_numpy(float))
    return Interval(*(PER * value for value in found))
