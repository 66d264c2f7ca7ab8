"""The brief: a few plain lines on one speech, and the quotes that go with them."""

from collections.abc import Mapping, Sequence

from polispeech.report.pieces import Finding
from polispeech.report.sources import quote_of
from polispeech.speech.comparison import Comparison
from polispeech.speech.comparison.findings import headline
from polispeech.speech.layers import Speech
from polispeech.speech.reading import Reading
from polispeech.speech.report import Brief, Suggestion, reading_finding, sourced
from polispeech.speech.story.novelty import Novelty
from polispeech.speech.story.quotes import Reason, suggest_quotes

_SURE = 0.5  # the least probability at which a passage is quoted as being on its topic


def brief_of(
    speech: Speech,
    readings: Mapping[str, Reading],
    novelty: Novelty | None,
    comparisons: Sequence[Comparison],
    remarks: Sequence[Finding] = (),
) -> Brief:
    """What it was about, what is new, what stands out and what to quote, from what is at hand."""
    corpus = speech.corpus
    subjects = [reading for reading in readings.values() if reading.subjects]
    lines = [reading_finding(reading, corpus) for reading in subjects]
    lines += [sourced(one, corpus) for one in remarks]
    if speech.debate and (part := speech.debate.part_of(speech.document["speaker"])):
        lines.append(sourced(part, corpus))
    if novelty:
        lines += novelty.findings(briefly=True)
    if any(standing.judged for one in comparisons for standing in one.standings):
        lines.append(sourced(headline(comparisons, briefly=True), corpus))

    reasons = novelty.reasons() if novelty else []
    reasons += [
        Reason(
            f"From a passage on {name}, a main topic.",
            reading.spans[(reading.spans["label"] == label) & (reading.spans["score"] >= _SURE)],
            is_topic=True,
        )
        for reading in subjects
        for label, name in reading.subjects.items()
    ]
    quotes = [
        Suggestion(quote_of(corpus, 0, row.start, row.end, whole=True), row.reason, row.start)
        for row in suggest_quotes(corpus, reasons).itertuples()
    ]
    return Brief(lines, quotes)
