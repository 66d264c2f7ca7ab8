"""From text to counts, one period at a time. Section 2 of the paper."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from polispeech.analyses.partisanship.model.dataset import Dataset, Everyone, Spoken, assemble
from polispeech.analyses.partisanship.model.passages import Middles
from polispeech.analyses.partisanship.model.procedural import stem_phrases
from polispeech.analyses.partisanship.model.reading import PhraseReader, Texts, Uses
from polispeech.analyses.partisanship.model.roster import Roster, build_roster
from polispeech.analyses.partisanship.model.settings import Settings
from polispeech.analyses.partisanship.model.vocabulary import frequent_counts
from polispeech.corpus import Corpus
from polispeech.errors import InputError
from polispeech.progress import Progress, part, silent

_SIGHTINGS = 20  # that settle a phrase's written form


def count_corpus(corpus: Corpus, settings: Settings, progress: Progress = silent) -> Dataset:
    """Count the phrases of each speaker in each period."""
    roster = build_roster(corpus.documents, settings)
    progress(0.0, "Reading the text")
    return count_documents(corpus.spoken.__getitem__, roster, corpus.language, settings, progress)


def count_documents(
    spoken: Callable[[int], str],
    roster: Roster,
    language: str,
    settings: Settings,
    progress: Progress = silent,
    hold: bool = True,
) -> Dataset:
    """Count the roster's records, asking `spoken` for each text, by number, when it is due."""

    def read(of: Roster, period: int) -> Texts:
        chosen = np.flatnonzero(np.isin(of.row_of, np.flatnonzero(of.rows["period"] == period)))
        return Texts((spoken(int(at)) for at in chosen), of.row_of[chosen])

    everyone = roster.everyone
    step = part(progress, 0.0, 0.5 if everyone else 1.0)
    data = count_texts(partial(read, roster), roster, language, settings, step, hold)
    if not everyone:
        return data
    reader = PhraseReader(
        partial(read, everyone), everyone.rows["speaker"], language, settings, hold
    )
    matrix, _ = frequent_counts(
        partial(_tally, reader), everyone, settings, [], part(progress, 0.5, 1)
    )
    return replace(data, everyone=Everyone(matrix, everyone.rows))


def count_texts(
    read: Callable[[int], Texts],
    roster: Roster,
    language: str,
    settings: Settings,
    progress: Progress = silent,
    hold: bool = True,
) -> Dataset:
    """Count the texts that `read` gives for each period, holding a few batches at a time.

    Without `hold`, they are read three times rather than have their phrases kept in memory.
    """
    reader = PhraseReader(read, roster.rows["speaker"], language, settings, hold)
    try:
        data = _count(reader, roster, language, settings, progress)
    except InputError as error:
        if not reader.notes:
            raise
        raise InputError(" ".join([str(error), *reader.notes])) from error
    return replace(data, notes=(*data.notes, *reader.notes))


def _count(
    reader: PhraseReader, roster: Roster, language: str, settings: Settings, progress: Progress
) -> Dataset:
    notes: list[str] = []
    tally = partial(_tally, reader)
    matrix, keys = frequent_counts(tally, roster, settings, notes, part(progress, 0.0, 0.8))
    middles, words, forms = Middles(matrix.sum(axis=1)), np.zeros(len(roster.rows)), _Forms(keys)
    periods = len(roster.periods)
    for period in reversed(range(periods)):
        done = 1 - 0.2 * period / periods
        for batch, uses in reader(period, part(progress, done - 0.2 / periods, done)):
            column = forms.columns.get_indexer(uses.key)
            known, column = uses.take(column >= 0), column[column >= 0]
            middles.add(batch.row[known.text], column)
            forms.add(batch.texts, column, known)
            np.add.at(words, batch.row, uses.words)
    phrases = forms.commonest(language)
    order = np.argsort(phrases["stems"].to_numpy(), kind="stable")
    spoken = Spoken(settings.length, words, middles.renumbered(np.argsort(order)))
    matrix = matrix[:, order]
    return assemble(matrix, phrases.iloc[order], roster, settings, notes, language, spoken)


def _tally(reader: PhraseReader, period: int, progress: Progress) -> Iterator[pd.DataFrame]:
    for batch, uses in reader(period, progress):
        row = batch.row[uses.text].astype(np.int32)
        yield pd.DataFrame({"row": row, "key": uses.key, "count": np.ones(len(row), np.int32)})


class _Forms:
    """How each phrase is written, in its first sightings."""

    def __init__(self, keys: np.ndarray) -> None:
        self.columns = pd.Index(keys)
        self._seen = np.zeros(len(keys), np.int64)
        self._forms: Counter[tuple[int, str]] = Counter()

    def add(self, texts: list[str], column: np.ndarray, uses: Uses) -> None:
        earlier = self._seen[column] + pd.Series(column).groupby(column).cumcount().to_numpy()
        np.add.at(self._seen, column, 1)
        wanted = (
            x[earlier < _SIGHTINGS].tolist() for x in (column, uses.text, uses.start, uses.end)
        )
        self._forms.update((j, texts[t][a:b]) for j, t, a, b in zip(*wanted, strict=True))

    def commonest(self, language: str) -> pd.DataFrame:
        """For each key: `phrase` in lower case, `stems`, and `cased` if it usually has capitals."""
        rows = [(j, " ".join(form.split()), n) for (j, form), n in self._forms.items()]
        table = pd.DataFrame(rows, columns=["column", "cased", "count"])
        table["phrase"] = [form.lower() for form in table["cased"].tolist()]
        table["total"] = table.groupby(["column", "phrase"])["count"].transform("sum")
        table["shouted"] = table["cased"].str.isupper()  # as captions and headlines are
        by = {"column": True, "total": False, "phrase": True, "shouted": True, "count": False}
        table = table.sort_values([*by, "cased"], ascending=[*by.values(), False])
        best = table.drop_duplicates("column", ignore_index=True)
        best["stems"] = stem_phrases(best["cased"].tolist(), language)
        best.loc[best["shouted"] | (best["cased"] == best["phrase"]), "cased"] = ""
        return best[["phrase", "stems", "cased"]].astype("str")
