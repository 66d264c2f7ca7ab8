"""Counts that someone else made: a table of `speaker, phrase, count`, and a table of speakers."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from polispeech.analyses.partisanship.model.counts import OUT
from polispeech.analyses.partisanship.model.dataset import Dataset, Everyone, assemble, frequent
from polispeech.analyses.partisanship.model.procedural import procedural_stems
from polispeech.analyses.partisanship.model.roster import Roster, build_roster
from polispeech.analyses.partisanship.model.settings import Settings
from polispeech.analyses.partisanship.model.topics import holds_keyword
from polispeech.corpus.columns import standard_party
from polispeech.corpus.dates import iso_dates
from polispeech.corpus.frames import as_strings, plain_name
from polispeech.errors import InputError
from polispeech.text.spelling import one_spelling, spelling_keys
from polispeech.wording import first_few

COUNT_COLUMNS = ("speaker", "phrase", "count")
_LARGEST_COUNT = 10**9
_PERIOD_COLUMNS = ("period", "congress", "year")


def from_count_tables(
    counts: pd.DataFrame, speakers: pd.DataFrame, settings: Settings, language: str = "english"
) -> Dataset:
    """The phrases are taken as they are. Either table, or both, may have a period column."""
    counts, speakers = _tidy(counts), _tidy(speakers)
    _require(counts, COUNT_COLUMNS, "count table")
    _require(speakers, ("speaker",), "speaker table")
    uses = whole_counts(counts["count"], "the count table")
    records, record_of = _join(counts, speakers, settings)
    roster = build_roster(records, settings, unit="speaker")

    notes = []
    if silent := len(
        set(spelling_keys(speakers["speaker"])) - set(spelling_keys(records["speaker"]))
    ):
        notes.append(f"In the speaker table, but with no counts: {silent:,} speakers.")
    column, _ = pd.factorize(spelling_keys(counts["phrase"]))
    if repeats := int(pd.DataFrame({"record": record_of, "phrase": column}).duplicated().sum()):
        notes.append(f"Added to an earlier row with the same speaker and phrase: {repeats:,} rows.")
    typed = counts["phrase"].groupby(column).first()
    stems = spelling_keys(typed.str.replace(r"[._]", " ", regex=True))
    phrases = pd.DataFrame({"phrase": typed, "stems": stems})

    def matrix_of(of: Roster) -> sparse.csc_array:
        row = of.row_of[record_of]
        used = (row != OUT) & (uses > 0)
        return sparse.csc_array((uses[used], (row[used], column[used])), (len(of.rows), len(typed)))

    matrix = matrix_of(roster)
    if matrix.nnz and matrix.data.max() > _LARGEST_COUNT:
        raise InputError(f"A speaker's counts of one phrase add up to over {_LARGEST_COUNT:,}.")
    own = (
        *procedural_stems(settings.procedural, False, language),
        *map(plain_name, settings.procedural),
    )
    if (procedural := holds_keyword(stems, [re.sub(r"[._]", " ", p) for p in own])).any():
        notes.append(f"Left out as procedural: {procedural.sum():,} phrases.")
        matrix, phrases = matrix[:, ~procedural], phrases[~procedural]
    common = frequent(matrix, settings.min_uses or 1, settings.min_users or 1, notes)
    data = assemble(matrix[:, common], phrases[common], roster, settings, notes, language)
    if not roster.everyone:
        return data
    everyone = Everyone(matrix_of(roster.everyone)[:, ~procedural], roster.everyone.rows, False)
    return replace(data, everyone=everyone)


def whole_counts(typed: pd.Series, source: str) -> np.ndarray:
    """Counts as integers, or an InputError that names the first row that holds anything else."""
    codes, distinct = pd.factorize(typed)
    values = np.zeros(len(distinct), dtype=np.int64)
    for code, text in enumerate(distinct):
        plain = re.sub(r"(?<=\d)[\s'’](?=\d{3})", "", text.strip()).replace("−", "-")
        number = float(pd.to_numeric(plain.replace(",", "."), errors="coerce"))
        if re.fullmatch(r"[1-9]\d{0,2}([.,]\d{3})+", plain):
            problem = "could be a fraction or have a thousands separator. Write it as plain digits"
        elif np.isnan(number):
            problem = "is not a number. Give each row a whole number of uses"
        elif number < 0:
            problem = "is negative. A count is a whole number of uses, zero or more"
        elif number > _LARGEST_COUNT:
            problem = f"is over the limit of {_LARGEST_COUNT:,}"
        elif not number.is_integer():
            problem = "is fractional. Give whole numbers of uses, not rates or weights"
        else:
            values[code] = number
            continue
        row = typed.index[np.argmax(codes == code)]
        raise InputError(f"The count “{text[:30]}” in row {row} of {source} {problem}.")
    return values[codes]


def _tidy(table: pd.DataFrame) -> pd.DataFrame:
    return as_strings(table).apply(lambda values: values.str.strip()) if len(table) else table


def _require(table: pd.DataFrame, columns: tuple[str, ...], name: str) -> None:
    for column in columns:
        if column not in table:
            found = ", ".join(str(column)[:30] for column in table.columns[:20])
            raise InputError(
                f"The {name} needs the columns {', '.join(columns)}, and has {found}. "
                f"Name one of them “{column}”."
            )
    if table.empty:
        raise InputError(f"The {name} has a header and no rows.")
    for column in columns:
        if (blank := table[column] == "").any():
            raise InputError(f"Row {blank.idxmax()} of the {name} has no {column}. Fill it in.")


def _join(
    counts: pd.DataFrame, speakers: pd.DataFrame, settings: Settings
) -> tuple[pd.DataFrame, np.ndarray]:
    """A record for each speaker and period in the counts, and each count's record."""
    named = [plain_name(settings.period)] if settings.period else []
    period = [name for name in (*named, *_PERIOD_COLUMNS, "date") if name in counts]
    period = list(dict.fromkeys(period))
    keys = ["speaker", *(name for name in period if name in speakers)]

    def keyed(table: pd.DataFrame, columns: list[str]) -> pd.MultiIndex:
        return pd.MultiIndex.from_arrays([spelling_keys(table[column]) for column in columns])

    speakers = speakers.drop_duplicates()
    if (twice := keyed(speakers, keys).duplicated()).any():
        raise InputError(
            f"“{speakers['speaker'][twice].iloc[0][:60]}” has two different rows in the speaker "
            f"table (see row {speakers.index[twice][0]}). Give each speaker one row, or give both "
            "tables a period column."
        )
    record_of, _ = keyed(counts, ["speaker", *period]).factorize()
    firsts = counts.iloc[np.unique(record_of, return_index=True)[1]]
    match = keyed(speakers, keys).get_indexer(keyed(firsts, keys))
    if (match < 0).any():
        missing = firsts.loc[match < 0, keys].agg(" in ".join, axis=1).unique()
        listed = first_few(f"“{name[:60]}”" for name in missing)
        raise InputError(
            f"Missing from the speaker table, though in the counts: {listed} ({len(missing):,} in "
            f"all; first in row {firsts.index[match < 0][0]}). Add them, or remove their counts."
        )
    records = speakers.iloc[match].assign(
        **{name: one_spelling(firsts[name]).to_numpy() for name in period}
    )
    records["speaker"] = one_spelling(records["speaker"])
    if "party" in records:
        records["party"] = records["party"].map(standard_party)
    if "date" in records:
        records["date"] = iso_dates(records["date"], None)
    return records, record_of
