"""Where a fit's phrases occur in text."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from polispeech.analyses.partisanship.model.counts import OUT
from polispeech.analyses.partisanship.model.procedural import stem_phrases
from polispeech.analyses.partisanship.model.reading import phrases_in
from polispeech.analyses.partisanship.model.result import Fit
from polispeech.analyses.partisanship.model.roster import NoSpeakers, build_roster
from polispeech.analyses.partisanship.model.settings import Settings
from polispeech.corpus import Corpus
from polispeech.text import phrase_keys

MOST_DOCUMENTS = 60  # read for one phrase and side
_SCANNED_AT_A_TIME = 3000


def find_spans(corpus: Corpus, phrases: pd.DataFrame, length: int) -> pd.DataFrame:
    """`id, start, end, phrase` for each use of `phrases`: `stems`, indexed by phrase."""
    tokens, found = phrases_in(corpus.spoken, corpus.language, length)
    match = pd.Index(phrase_keys(phrases["stems"].tolist())).get_indexer(found.key)
    found = found.take(match >= 0)
    return pd.DataFrame(
        {
            "id": corpus.documents["id"].array.take(tokens.document[found.first]),
            "start": tokens.start[found.first],
            "end": tokens.end[found.last],
            "phrase": phrases.index[match[match >= 0]],
        }
    )


def leaning_spans(corpus: Corpus, fit: Fit, period: str) -> pd.DataFrame:
    """`id, start, end, label, score` of leaning phrases: label "A" or "B", score |2ρ − 1|."""
    phrases = fit.leaning_in(period)
    spans = find_spans(corpus, phrases, fit.length)
    loading = phrases["loading"][spans["phrase"]].to_numpy(float)
    return spans.assign(label=np.where(loading > 0, "B", "A"), score=np.tanh(np.abs(loading) / 2))


def places(corpus: Corpus, settings: Settings) -> pd.DataFrame:
    """Each document's `period` by number, `side` and `row`, as a fit counted it; else OUT.

    `speaker_id` is as in `Fit.speakers`.
    """
    try:
        roster = build_roster(corpus.documents, settings)
    except NoSpeakers:  # a stored fit of such a corpus took each document for a speaker
        roster = build_roster(corpus.documents, replace(settings, speaker="id"))
    rows = roster.rows[["period", "side"]].reindex(roster.row_of, fill_value=OUT)
    rows = rows.reset_index(names="row")
    return rows.assign(speaker_id=rows["row"].map(roster.rows["person"]))


def examples(corpus: Corpus, fit: Fit, phrase: int, among: pd.DataFrame) -> pd.DataFrame:
    """Uses of a phrase in some rows of `places`: one from each speaker before any second one.

    Those who were found to say it most come first.
    """
    written, stems = fit.vocabulary.loc[phrase, ["phrase", "stems"]]
    numbers = _likely(corpus.documents["text"], among, written, stems)
    chosen = replace(corpus, documents=corpus.documents.take(numbers))
    spans = find_spans(chosen, fit.vocabulary.loc[[phrase]], fit.length)
    row = spans["id"].map(dict(zip(chosen.documents["id"], among["row"][numbers], strict=True)))
    own = spans["id"].groupby(row)
    return spans.iloc[np.lexsort((-own.transform("size").to_numpy(int), own.cumcount()))]


def search(fit: Fit, query: str) -> np.ndarray:
    """The phrases that hold the query as it is typed, or its stems; the most used first."""
    found = fit.written.str.lower().str.contains(" ".join(query.lower().split()), regex=False)
    if stems := stem_phrases([query], fit.language)[0]:
        found |= (" " + fit.vocabulary["stems"] + " ").str.contains(f" {stems} ", regex=False)
    usage = fit.usage[found.to_numpy()[fit.usage["phrase"]]]
    uses = (usage["uses_a"] + usage["uses_b"]).groupby(usage["phrase"]).sum()
    return uses.sort_values(ascending=False, kind="stable").index.to_numpy()


def rough_pattern(stems: str) -> str:
    """A regular expression for words that begin as the stems do: quick, and sometimes wrong."""
    starts = (map(re.escape, stem[: max(2, len(stem) - 2)]) for stem in stems.split())
    return ".{1,40}".join("[-'’]?".join(start) for start in starts)


def _likely(texts: pd.Series, among: pd.DataFrame, written: str, stems: str) -> list[int]:
    """Documents with the commonest form; then those with words that begin as the stems do.

    Speakers take turns, and the search ends once it has plenty.
    """
    patterns = r"[\s\pZ]+".join(map(re.escape, written.split())), rough_pattern(stems)
    order = _in_turn(among)
    chosen: list[int] = []
    for pattern in patterns:
        found: list[int] = []
        for first in range(0, len(order), _SCANNED_AT_A_TIME):
            if len(chosen) >= MOST_DOCUMENTS or len(found) >= 4 * MOST_DOCUMENTS:
                break
            run = order[first : first + _SCANNED_AT_A_TIME]
            # pandas may hand a pattern to `re`, which takes ten times as long.
            matches = pc.match_substring_regex(pa.array(texts.take(run)), f"(?is){pattern}")
            found += run[np.asarray(matches)].tolist()
        chosen += _in_turn(among.loc[sorted(set(found) - set(chosen))]).tolist()
    return sorted(chosen[:MOST_DOCUMENTS])


def _in_turn(documents: pd.DataFrame) -> pd.Index:
    return documents.groupby("row").cumcount().sort_values(kind="stable").index
