"""Give each participant of a transcript their own documents, and keep the moderators apart."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from polispeech.corpus.choices import Choices
from polispeech.corpus.cleaning import all_but, unspoken_spans
from polispeech.corpus.model import RECORDING, SKIPPED, TIMES, spans_cell
from polispeech.corpus.names import the_one_named
from polispeech.corpus.notes import Note, place, word_count
from polispeech.corpus.transcripts import (
    NO_LABELS,
    Transcript,
    Turn,
    attribute,
    is_nameless,
    read_transcript,
)
from polispeech.text.spelling import spelling_key

#: The names that our own columns have until the documents are standardized.
CARRIED = {column: f"\ue000{column.lower()}" for column in (SKIPPED, TIMES, RECORDING)}
SETTLED = CARRIED[SKIPPED]
UNLABELLED = "\ue000unlabelled"  # a column that becomes `Corpus.unlabelled`
MOSTLY_LEFT_OUT = "Most of the text is not counted as its named speaker's"
ONE_LABEL = "Taken for speakers, though each has one label that may be a heading"
#: Columns that are true of the occasion, and so of everyone who spoke there.
_OCCASION = ("date", "title", "phase", "file", "folder", "sheet", "event", "location", "election")
_OF_A_RECORDING = ("text", "delivery", CARRIED[TIMES], CARRIED[RECORDING])
_NOT_SPLIT = "Not split by speaker, as the labels may be headings"
_PASSED_OVER = "Read as headings, so their words stay with the speaker before"
Row = dict[str, str]


@dataclass
class Participants:
    """Everyone who was found in the transcripts."""

    words: Counter[str] = field(default_factory=Counter)
    moderators: set[str] = field(default_factory=set)
    passed_over: set[str] = field(default_factory=set)  # labels that were read as headings
    unsure: set[str] = field(default_factory=set)  # people who might be headings
    notes: list[Note] = field(default_factory=list)

    def note(self, what: str, where: str) -> None:
        self.notes.append(Note(what, (where,)))


def split_transcripts(
    frame: pd.DataFrame, voices: Mapping[str, tuple[str, ...]], choices: Choices
) -> tuple[pd.DataFrame, Participants]:
    """`frame` with each transcript replaced. `voices` has an entry for each row that is a file.

    A row that names its speaker stays one document, in which the other voices are skipped.
    """
    cast = Participants()
    if choices.turns == "whole":
        return frame, cast
    if choices.turns == "none":
        cells = [spans_cell(unspoken_spans(text)) for text in frame["text"]]
        return frame.assign(**{SETTLED: cells}), cast
    transcripts, unlabelled, sure = {}, [], choices.turns != "auto"
    columns = (frame.index.tolist(), frame["text"].tolist(), frame["speaker"].str.strip().tolist())
    for at, (label, text, named) in enumerate(zip(*columns, strict=True)):
        speaker = named or choices.fill.get("speaker", "")
        transcript = read_transcript(
            text, voices.get(label, ()), choices.headings, sure, choices.participants, speaker
        )
        unlabelled.append("yes" if transcript is NO_LABELS and not voices.get(label) else "")
        if transcript.doubtful and (not named or label in voices):
            what = _PASSED_OVER if transcript.is_exchange else _NOT_SPLIT
            cast.note(what, f"{place(label)} ({', '.join(transcript.doubtful[:5])})")
        if transcript.turns or transcript.heading:
            transcripts[at] = transcript
            cast.passed_over.update(transcript.doubtful)
        elif choices.headings and read_transcript(text, speaker=speaker).turns:
            # Cleaning, which does not know of the headings, would take them for labels.
            transcripts[at] = transcript
    frame = frame.assign(**{UNLABELLED: pd.array(unlabelled, "str")})
    if not transcripts:
        return frame, cast

    numbers = pd.Series(range(1, len(frame) + 1), index=frame.index).astype("str")
    frame = frame.assign(id=frame["id"].mask(frame["id"] == "", numbers))
    rows, order, places = [], [], []
    several = sum(bool(transcript.turns) for transcript in transcripts.values()) > 1
    records = frame.iloc[list(transcripts)].to_dict("records")
    for (at, transcript), row in zip(transcripts.items(), records, strict=True):
        where = place(frame.index[at])
        for new in _documents(row, where, transcript, choices, cast, several, where in voices):
            rows.append(new)
            order.append(at)
            places.append(where if new["id"] == row["id"] else f"{where} ({new['id']})")
    others = [at for at in range(len(frame)) if at not in transcripts]
    new_rows = pd.DataFrame(_namesakes_apart(rows), index=places, dtype="str")
    whole = pd.concat([frame.iloc[others], new_rows]).fillna("")
    return whole.iloc[pd.Series([*others, *order]).argsort(kind="stable")], cast


def _documents(
    row: Row,
    where: str,
    transcript: Transcript,
    choices: Choices,
    cast: Participants,
    among_others: bool,
    is_file: bool,
) -> list[Row]:
    """A transcript as one document of its named speaker, or else as documents of each person."""
    text, said, named = row["text"], transcript.words, row["speaker"].strip()
    row = row | {"date": row["date"] or transcript.date}
    if transcript.heading:
        cast.note(
            "Left out: the words before the first label", word_count(where, transcript.heading)
        )
    if unspoken := sum(len(text[start:end].split()) for start, end in transcript.asides):
        cast.note(
            "Left out: the clerk, interjections and printed matter", word_count(where, unspoken)
        )
    if not transcript.turns:
        cell = spans_cell(all_but(text, transcript, None, named))
        return [] if transcript.heading else [row | {SETTLED: cell}]
    asked = {the_one_named(name, said) for name in choices.moderators}
    kept = {the_one_named(name, said) for name in (*choices.participants, named) if name}
    moderators = ((transcript.moderators | asked) - kept) & said.keys() - {""}
    people = [name for name in said if said[name] and name not in moderators]
    cast.words.update({name: words for name, words in said.items() if name})
    cast.moderators |= moderators
    if len(people) == 1 and not named:  # the text is one person's, whom the user may have named
        named = choices.fill.get("speaker", "")
        named = named if named and not attribute(text, transcript, named).is_guess else ""

    own = attribute(text, transcript, named) if named else None
    if unsure := [name for name in transcript.unsure if not (own and name in own.names)]:
        cast.unsure.update(unsure)
        cast.note(ONE_LABEL, f"{where} ({', '.join(unsure[:5])})")
    if own and choices.turns == "auto":
        if own.is_guess:
            cast.note("The named speaker has no label in the transcript", f"{where} ({named})")
        if not (own.is_guess and is_file and len(people) > 1):
            _note_others(where, transcript, own.names, cast)
            cell = spans_cell(all_but(text, transcript, own.turns, named))
            return [row | {"speaker": named, SETTLED: cell}]

    for name in [name for name in said if name in moderators]:
        cast.note("Kept apart, as moderators", word_count(f"{name} in {where}", said[name]))
    groups: dict[tuple[str, int], list[Turn]] = {}
    for number, turn in enumerate(transcript.turns, 1):
        if turn.words and turn.speaker not in moderators:
            key = (turn.speaker, number if choices.turns == "each" else 0)
            groups.setdefault(key, []).append(turn)
    if len(groups) > 1:
        cast.note("Split by speaker", f"{where} ({', '.join(filter(None, people))})")
    if "" in people and len(people) > 1:
        cast.note("The words before the first label are a document with no speaker", where)

    documents, gap = [], "\n\n" if "\n\n" in text else "\n"
    for (name, number), turns in groups.items():
        if own and name in own.names and not own.is_guess:
            cells, speaker = row, named
        else:
            cells = row if len(groups) == 1 and not named else _of_the_occasion(row, bool(named))
            # "Speaker 1" of one recording is not "Speaker 1" of the next.
            speaker = f"{name} ({row['id']})" if among_others and is_nameless(name) else name
        ending = spelling_key(name or "opening").replace(" ", "-") + (
            f"-{number}" if number else ""
        )
        given = {"party": transcript.parties.get(name), "state": transcript.states.get(name)}
        if row.get(CARRIED[TIMES]):  # a recording's text stays whole, so that its times hold
            words = {column: row[column] for column in _OF_A_RECORDING}
            words[SETTLED] = spans_cell(all_but(text, transcript, turns, name))
        else:
            words = {"text": gap.join(transcript.text_of(text, turn) for turn in turns)}
        documents.append(
            cells
            | {column: value for column, value in given.items() if value}
            | {"id": f"{row['id']}-{ending}" if len(groups) > 1 else row["id"]}
            | {"speaker": speaker}
            | words
        )
    return documents


def _note_others(
    where: str, transcript: Transcript, own: frozenset[str], cast: Participants
) -> None:
    said = transcript.words
    if others := [name or "the opening" for name in said if name not in own and said[name]]:
        cast.note("Only the named speaker counts; skipped in", f"{where}: {', '.join(others)}")
    if (share := transcript.share_of(own)) < 0.5:
        cast.note(MOSTLY_LEFT_OUT, f"{where} ({share:.0%} counts)")


def _namesakes_apart(rows: list[Row]) -> list[Row]:
    """The Lind of Ohio on one page of the Record is not the Lind of Iowa on the next."""

    def name(row: Row) -> str:
        return row["speaker"].partition(" (")[0]

    split = [row for row in rows if not row.get(SETTLED)]
    states = Counter(surname for surname, _ in {(name(x), x.get("state", "")) for x in split})
    return [
        row | {"speaker": f"{name(row)} ({row['state']})"}
        if row.get("state") and not row.get(SETTLED) and states[name(row)] > 1
        else row
        for row in rows
    ]


def _of_the_occasion(row: Row, is_one_persons: bool) -> Row:
    """A row's cells that hold for any participant: never its party or its campaign."""
    return {
        column: value
        for column, value in row.items()
        if column in _OCCASION or not (is_one_persons or column in ("party", "campaign"))
    }
