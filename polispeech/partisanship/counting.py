"""From text to counts, one period at a time. Section 2 of the paper."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from scipy import sparse

from polispeech.corpus import Corpus
from polispeech.parallel import spread
from polispeech.partisanship.counts import OUT
from polispeech.partisanship.dataset import (
    Dataset,
    Spoken,
    assemble,
    frequent,
    threshold_in_period,
    thresholds,
)
from polispeech.partisanship.passages import middle
from polispeech.partisanship.procedural import (
    among,
    clear_of,
    procedural_stems,
    procedural_tokens,
    stem_phrases,
    without_asides,
)
from polispeech.partisanship.roster import Roster, build_roster
from polispeech.partisanship.settings import Settings
from polispeech.progress import Progress, part, silent
from polispeech.text import (
    Phrases,
    Tokens,
    batches,
    find_phrases,
    name_phrases,
    phrase_keys,
    tokenize,
)

_MOST_HELD = 20_000_000  # nonzero counts; past this, periods are read again, not held
_SETTLED = 100  # sightings that settle a phrase's written form
_SUFFIX = re.compile(r"\(.*\)|,? (?:[JS]r|I{2,3}|IV)\b\.?")


@dataclass(frozen=True)
class Texts:
    """Spoken texts, each with its row of the roster."""

    texts: Sequence[str]
    row: np.ndarray


@dataclass(frozen=True)
class Preparation:
    """All that decides which phrases a text holds."""

    language: str
    length: int
    procedural: tuple[str, ...]
    surname: np.ndarray  # by row: the key of a word that its own speech is not counted for


def count_corpus(corpus: Corpus, settings: Settings, progress: Progress = silent) -> Dataset:
    """Count the phrases of each speaker in each period."""
    roster = build_roster(corpus.documents.drop(columns="text"), settings)
    progress(0.0, "Reading the text")
    period = np.where(roster.row_of != OUT, roster.rows["period"].to_numpy()[roster.row_of], OUT)

    def read(number: int) -> Texts:
        chosen = np.flatnonzero(period == number)
        return Texts([corpus.spoken[index] for index in chosen], roster.row_of[chosen])

    return count_texts(read, roster, corpus.language, settings, progress)


def count_texts(
    read: Callable[[int], Texts],
    roster: Roster,
    language: str,
    settings: Settings,
    progress: Progress = silent,
) -> Dataset:
    """Count the texts that `read` gives for each period, holding one period's at a time."""
    procedural = procedural_stems(settings.procedural, not settings.keep_procedural, language)
    surnames = stem_phrases(map(_surname, roster.rows["speaker"]), language)
    preparation = Preparation(language, settings.length, procedural, phrase_keys(surnames))
    words = np.zeros(len(roster.rows))

    def tally(period: int, step: Progress) -> pd.DataFrame:
        found = spread(
            partial(_tally, preparation), _batches(read(period)), step, "Counting phrases"
        )
        words[roster.rows["period"] == period] = 0  # a period may be read twice
        for _, said in found:
            words[said.index] += said.to_numpy()
        return pd.concat([_EMPTY, *(table for table, _ in found)], ignore_index=True)

    notes: list[str] = []
    matrix, keys = frequent_counts(tally, roster, settings, notes, part(progress, 0.0, 0.6))
    phrases, said = _read_again(read, roster, preparation, keys, part(progress, 0.6, 1.0))
    order = np.argsort(phrases["stems"].to_numpy(), kind="stable")
    place = np.argsort(order).astype(np.int32)
    spoken = Spoken(settings.length, words, [place[columns] for columns in said])
    return assemble(
        matrix[:, order], phrases.iloc[order], roster, settings, notes, language, spoken
    )


def frequent_counts(
    tally: Callable[[int, Progress], pd.DataFrame],
    roster: Roster,
    settings: Settings,
    notes: list[str],
    progress: Progress,
) -> tuple[sparse.csc_array, np.ndarray]:
    """The matrix of the phrases that pass the thresholds, and their keys.

    `tally` gives a period's `row`, `key` and `count`. In a large corpus it is asked twice: to
    find the phrases that are frequent in some period, and then to count those alone.
    """
    periods = len(roster.periods)
    held: dict[int, pd.DataFrame] = {}
    nominees, total = [], 0
    for period in range(periods):
        table = tally(period, part(progress, period / periods, (period + 1) / periods))
        uses = table.groupby("key", sort=False)["count"].sum()
        nominees.append(uses.index[uses >= threshold_in_period(uses.sum(), settings)].to_numpy())
        total += uses.sum()
        if len(table) + sum(map(len, held.values())) <= _MOST_HELD:
            held[period] = table
    keys = pd.Index(pd.unique(np.concatenate(nominees)))
    starts = np.searchsorted(roster.rows["period"], np.arange(periods + 1))
    blocks = []
    for period in range(periods):
        progress(1.0, f"Counting the frequent phrases of {roster.periods['label'][period]}")
        table = held.pop(period) if period in held else tally(period, silent)
        column = keys.get_indexer(table["key"]).astype(np.int32)
        row, count = (table[name].to_numpy(np.int32)[column >= 0] for name in ("row", "count"))
        shape = (starts[period + 1] - starts[period], len(keys))
        places = (row - np.int32(starts[period]), column[column >= 0])
        blocks.append(sparse.csr_array((count, places), shape=shape))
    matrix = sparse.vstack(blocks, format="csr")
    del blocks
    matrix = matrix.tocsc()
    kept = frequent(matrix, *thresholds(total, settings), notes)
    return matrix[:, kept], keys.to_numpy()[kept]


def phrases_in(texts: Sequence[str], language: str, length: int) -> tuple[Tokens, Phrases]:
    """Every phrase of some spoken texts, procedural or not."""
    tokens = tokenize([without_asides(text) for text in texts], language, join_hyphens=True)
    return tokens, find_phrases(tokens, length)


_EMPTY = pd.DataFrame(
    {"row": np.zeros(0, np.int32), "key": np.zeros(0, np.uint64), "count": np.zeros(0, np.int32)}
)


def _batches(texts: Texts) -> list[Texts]:
    return [Texts(texts.texts[run], texts.row[run]) for run in batches(texts.texts, 2_000_000)]


def _counted(preparation: Preparation, batch: Texts) -> tuple[Tokens, Phrases]:
    tokens, phrases = phrases_in(batch.texts, preparation.language, preparation.length)
    own_name = tokens.stem_key[tokens.word] == preparation.surname[batch.row][tokens.document]
    return tokens, clear_of(phrases, own_name | procedural_tokens(tokens, preparation.procedural))


def _tally(preparation: Preparation, batch: Texts) -> tuple[pd.DataFrame, pd.Series]:
    """A batch's counts, and its number of words by row."""
    tokens, phrases = _counted(preparation, batch)
    row = batch.row[tokens.document].astype(np.int32)
    uses = pd.DataFrame({"row": row[phrases.first], "key": phrases.key})
    table = uses.groupby(["row", "key"], sort=False).size().astype(np.int32)
    return table.reset_index(name="count"), pd.Series(row).value_counts()


def _read_again(
    read: Callable[[int], Texts],
    roster: Roster,
    preparation: Preparation,
    keys: np.ndarray,
    progress: Progress,
) -> tuple[pd.DataFrame, list[np.ndarray]]:
    """For each key, its commonest written `phrase` and `stems`; for each row, a stretch of keys."""
    forms, unsettled, periods = pd.DataFrame(), keys, len(roster.periods)
    said = [np.zeros(0, np.int32)] * len(roster.rows)
    for period in reversed(range(periods)):
        step = part(progress, 1 - (period + 1) / periods, 1 - period / periods)
        work = partial(_forms, preparation, keys, unsettled)
        if found := spread(work, _batches(read(period)), step, "Naming phrases"):
            forms = pd.concat([*(names for names, _ in found), *[forms] * (len(forms) > 0)])
            forms = forms.groupby(["key", "stems", "written"], as_index=False)["count"].sum()
            unsettled = keys[~among(keys, forms["key"][forms["count"] >= _SETTLED].to_numpy())]
            for row, columns in pd.concat([uses for _, uses in found]).groupby(level=0):
                said[row] = middle(columns.to_numpy())
    best = forms.sort_values("count", ascending=False, kind="stable").drop_duplicates("key")
    named = best.set_index("key").loc[keys].rename(columns={"written": "phrase"})
    return named[["phrase", "stems"]], said


def _forms(
    preparation: Preparation, keys: np.ndarray, unsettled: np.ndarray, batch: Texts
) -> tuple[pd.DataFrame, pd.Series]:
    """A batch's forms of the unsettled keys, and its kept phrases in order, indexed by row."""
    tokens, phrases = _counted(preparation, batch)
    names = name_phrases(batch.texts, tokens, phrases.take(among(phrases.key, unsettled)))
    column = pd.Index(keys).get_indexer(phrases.key).astype(np.int32)
    return names, pd.Series(column, batch.row[tokens.document[phrases.first]])[column >= 0]


def _surname(speaker: str) -> str:
    """The last name in "Ann Lind Jr." or "Lind, Ann"."""
    return "".join(_SUFFIX.sub("", speaker).split(",")[0].split()[-1:])
