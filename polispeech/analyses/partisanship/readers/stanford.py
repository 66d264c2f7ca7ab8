"""Count the phrases in Stanford's Congressional Record files."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, compress

import numpy as np
import pandas as pd

from polispeech.analyses.partisanship.model import Dataset, Settings
from polispeech.analyses.partisanship.model.count_tables import whole_counts
from polispeech.analyses.partisanship.model.counting import Texts, count_texts
from polispeech.analyses.partisanship.model.counts import OUT
from polispeech.analyses.partisanship.model.dataset import assemble
from polispeech.analyses.partisanship.model.procedural import among, procedural_stems
from polispeech.analyses.partisanship.model.roster import Roster, build_roster
from polispeech.analyses.partisanship.model.topics import holds_keyword
from polispeech.analyses.partisanship.model.vocabulary import frequent_counts
from polispeech.analyses.partisanship.readers.stanford_files import Record
from polispeech.analyses.partisanship.readers.stanford_members import members_of, years_of
from polispeech.errors import InputError
from polispeech.progress import Progress

CREDIT = (
    "Congressional Record for the 43rd–114th Congresses: Parsed Speeches and Phrase Counts "
    "(Matthew Gentzkow, Jesse Shapiro and Matt Taddy, Stanford Libraries)"
)


def count_record(record: Record, settings: Settings, progress: Progress) -> Dataset:
    """From the speeches or, where more Congresses have those, from Stanford's bigram counts."""
    if (settings.period or "congress").lower() != "congress":
        raise InputError("Stanford's files are read one Congress at a time. Leave out --period.")
    having = {
        kind: sorted(set(record.files[kind]) & set(record.files["speakers"]))
        for kind in ("speeches", "bigrams")[: 2 if settings.length == 2 else 1]
    }
    kind = max(having, key=lambda kind: len(having[kind]))
    congresses = having[kind]
    if not congresses:
        raise InputError(
            "No Congress here has both NNN_SpeakerMap.txt and speeches_NNN.txt (or, for "
            "two-word phrases, byspeaker_2gram_NNN.txt). Put them side by side."
        )
    members = pd.concat([members_of(record, one) for one in congresses], ignore_index=True)
    voting = members["nonvoting"] != "nonvoting"
    members = members[voting].reset_index(drop=True)
    roster = build_roster(members, settings, unit="member")
    notes = [] if voting.all() else [f"Left out, having no vote: {(~voting).sum():,} delegates."]
    if partial := sorted(set(record.congresses) - set(congresses)):
        notes.append(f"Left out, lacking a file: Congress {', '.join(map(str, partial))}.")
    congresses = [int(name) for name in roster.periods["period"]]
    years = list(map(years_of, congresses))
    periods = roster.periods.assign(
        years=years, label=roster.periods["label"] + [f" ({y})" for y in years]
    )
    roster = replace(roster, periods=periods, notes=(*roster.notes, *notes))

    reader = _Reader(record, congresses, members.assign(row=roster.row_of))
    if kind == "speeches":
        data = count_texts(reader.texts, roster, "english", settings, progress, hold=False)
    else:
        data = _from_bigrams(reader, roster, settings, progress)
    if unmatched := sum(reader.unmatched.values()):
        what = "speeches, such as clerks’ and chairs’," if kind == "speeches" else "counts"
        data = replace(
            data, notes=(*data.notes, f"Left out: {unmatched:,} {what} with no SpeakerMap row.")
        )
    return data


class _Reader:
    """One Congress's speeches or counts, in pieces, with each speaker's row of the roster."""

    def __init__(self, record: Record, congresses: list[int], members: pd.DataFrame) -> None:
        self.record, self.congresses, self.members = record, congresses, members
        self.unmatched: dict[int, int] = {}
        self._speech_rows: dict[int, np.ndarray] = {}

    def texts(self, period: int) -> Texts:
        congress = self.congresses[period]
        if congress not in self._speech_rows:
            rows = [piece["row"].to_numpy(np.int32) for piece in self._pieces("speeches", congress)]
            self._speech_rows[congress] = np.concatenate(rows)
        row = self._speech_rows[congress]
        pieces = self.record.pieces("speeches", congress)
        speeches = chain.from_iterable(piece["speech"].tolist() for piece in pieces)
        return Texts(compress(speeches, row != OUT), row[row != OUT])

    def bigrams(self, period: int, progress: Progress) -> Iterator[pd.DataFrame]:
        congress = self.congresses[period]
        for piece in self._pieces("bigrams", congress):
            progress(0.0, f"Reading Congress {congress}")
            table = piece.assign(
                key=pd.util.hash_array(piece["phrase"].to_numpy(object)),
                count=whole_counts(piece["count"], self.record.files["bigrams"][congress].name),
            )
            counted = (table["row"] != OUT) & (table["count"] > 0)
            yield table.loc[counted, ["row", "key", "count", "phrase"]]

    def _pieces(self, kind: str, congress: int) -> Iterator[pd.DataFrame]:
        """The pieces of a file, each with its lines' `row` of the roster."""
        link = "speech_id" if kind == "speeches" else "speakerid"
        members = self.members[self.members["congress"] == str(congress)]
        known = self.record.read("speakers", congress).drop_duplicates(link)
        rows = known["speakerid"].map(members.set_index("speakerid")["row"]).fillna(OUT)
        row_of = rows.set_axis(known[link])
        matched = self.unmatched[congress] = 0
        for piece in self.record.pieces(kind, congress):
            row = piece[link].map(row_of)
            matched += int(row.notna().sum())
            self.unmatched[congress] += int(row.isna().sum())
            yield piece.assign(row=row.fillna(OUT).astype(np.int64))
        if not matched:
            files = self.record.files
            raise InputError(
                f"No line of {files[kind][congress].name} matches a row of "
                f"{files['speakers'][congress].name}. Use whole files from the same edition."
            )


def _from_bigrams(
    reader: _Reader, roster: Roster, settings: Settings, progress: Progress
) -> Dataset:
    notes: list[str] = []
    matrix, keys = frequent_counts(reader.bigrams, roster, settings, notes, progress)
    names = pd.Series(dtype="str")
    for period in reversed(range(len(roster.periods))):
        if len(wanted := keys[~among(keys, names.index.to_numpy(np.uint64))]):
            pieces = reader.bigrams(period, lambda _, message: progress(1.0, message))
            table = pd.concat(
                piece[among(piece["key"].to_numpy(), wanted)].drop_duplicates("key")
                for piece in pieces
            )
            found = table.drop_duplicates("key").set_index("key")["phrase"]
            names = pd.concat([names, found]) if len(names) else found
    stems = names.loc[keys]
    procedural = procedural_stems(settings.procedural, not settings.keep_procedural, "english")
    kept = ~holds_keyword(stems, procedural) & ~stems.str.contains(r"\d").to_numpy()
    notes.append(f"Of those, left out as procedural or as numbers: {(~kept).sum():,}.")
    phrases = pd.DataFrame({"phrase": stems[kept], "stems": stems[kept]})
    return assemble(matrix[:, kept], phrases, roster, settings, notes)
