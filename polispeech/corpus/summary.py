"""A corpus in a few lines, so that users can check how it was read."""

import pandas as pd

from polispeech.corpus.model import Corpus

_MOST_NAMED = 8


def describe(corpus: Corpus) -> dict[str, str]:
    """Plain facts about the corpus, by name."""
    documents = corpus.documents
    dates = documents["date"][documents["date"] != ""]
    spoken = int(corpus.words.sum())
    skipped = sum(
        len(text[start:end].split())
        for text, spans in zip(documents["text"], corpus.skipped, strict=True)
        for start, end in spans
    )
    facts = {
        "Documents": f"{len(corpus):,}",
        "Words": f"{spoken:,}, and {skipped:,} skipped as stage directions or other voices",
        "Language": corpus.language.title(),
        "Speakers": _tally(documents["speaker"]),
        "Parties": _tally(documents["party"]),
        "Dates": f"{dates.min()} to {dates.max()}" if len(dates) else "none",
        "Other columns": ", ".join(documents.columns[5:]) or "none",
    }
    if 0 < len(dates) < len(corpus):
        facts["Dates"] += f"; {len(corpus) - len(dates):,} not given"
    return facts | (
        {"Fictional": "the speakers and speeches are made up"} if corpus.fictional else {}
    )


def _tally(values: pd.Series) -> str:
    if (values == "").all():
        return "none"
    counts = values.replace("", "not given").value_counts().sort_index()
    counts = counts.sort_values(ascending=False, kind="stable")
    named = ", ".join(f"{name} ({count:,})" for name, count in counts.head(_MOST_NAMED).items())
    return named + (f" and {len(counts) - _MOST_NAMED:,} more" if len(counts) > _MOST_NAMED else "")
