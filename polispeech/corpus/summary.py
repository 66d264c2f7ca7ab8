"""A corpus in a few lines, so that users can check how it was read."""

import numpy as np
import pandas as pd

from polispeech.corpus.model import UNSHOWN, Corpus
from polispeech.wording import first_few, party_members

_MOST_NAMED = 8


def describe(corpus: Corpus, most_characters: int | None = None) -> dict[str, str]:
    """Plain facts about the corpus, by name. Past `most_characters`, words are estimated."""
    documents = corpus.documents
    dates = documents["date"][documents["date"] != ""]
    facts = {
        "Documents": f"{len(corpus):,}",
        **_words(corpus, most_characters),
        "Language": corpus.language.title(),
        "Speakers": _tally(documents["speaker"]),
        "Parties": _tally(documents["party"].map(party_members)),
        "Dates": f"{dates.min()} to {dates.max()}" if len(dates) else "none",
        "Other columns": ", ".join(documents.columns[5:].drop(UNSHOWN, errors="ignore")) or "none",
    }
    if 0 < len(dates) < len(corpus):
        facts["Dates"] += f"; {len(corpus) - len(dates):,} not given"
    return facts | (
        {"Fictional": "the speakers and speeches are made up"} if corpus.fictional else {}
    )


def _words(corpus: Corpus, most_characters: int | None) -> dict[str, str]:
    sizes = corpus.documents["text"].str.len()
    share = min(1.0, most_characters / sizes.sum()) if most_characters else 1.0
    count = max(1, round(share * len(corpus)))
    drawn = np.random.default_rng(0).permutation(len(corpus)) < count
    part = corpus if drawn.all() else corpus.subset(drawn)
    spoken = int(part.words.sum())
    skipped = sum(
        len(text[start:end].split())
        for text, spans in zip(part.documents["text"], part.skipped, strict=True)
        for start, end in spans
    )
    what = "skipped as stage directions, timestamps, other voices or quotations"
    if part is not corpus:
        words = int(float(f"{spoken * sizes.sum() / sizes[drawn].sum():.2g}"))
        lost = skipped / max(1, spoken + skipped)
        return {"Words": f"about {words:,}; in a sample of documents, {lost:.1%} were {what}"}
    silent = corpus.documents["id"][corpus.words == 0]
    facts = {"Words": f"{spoken:,}, and {skipped:,} {what}"}
    if len(silent):
        named = first_few(silent, _MOST_NAMED)
        facts["With no words of their speaker"] = f"{len(silent):,} (id {named})"
    return facts


def _tally(values: pd.Series) -> str:
    if (values == "").all():
        return "none"
    counts = values.replace("", "not given").value_counts().sort_index()
    counts = counts.sort_values(ascending=False, kind="stable")
    named = ", ".join(f"{name} ({count:,})" for name, count in counts.head(_MOST_NAMED).items())
    return named + (f" and {len(counts) - _MOST_NAMED:,} more" if len(counts) > _MOST_NAMED else "")
