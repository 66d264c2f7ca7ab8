"""Read each justice's utterances, with their target, their issue and a vote."""

from pathlib import Path

import pandas as pd

from polispeech.analyses.court.model.hearings import COLUMNS, Hearings, direction_of
from polispeech.analyses.court.readers import oyez, scdb
from polispeech.analyses.court.readers.cases import argument_table, code_cases
from polispeech.analyses.court.readers.exchanges import exchanges
from polispeech.analyses.court.readers.lectern import turn_sides
from polispeech.errors import InputError
from polispeech.wording import first_few

CREDIT = f"Transcripts: {oyez.CREDIT}. Issues, sides and votes: {scdb.CREDIT}."
COURT_CREDIT = f"Transcript: the Supreme Court. Any issue, direction or vote: {scdb.CREDIT}."


def read_folder(folder: Path) -> tuple[list[oyez.Argument], list[str]]:
    """As `oyez.read_arguments`, but there must be one."""
    arguments, notes = oyez.read_arguments(folder)
    if not arguments:
        raise InputError(
            f"{folder} holds no Oyez case with a transcript. It needs files such as "
            f"2014.13-895.json and 2014.13-895-t01.json. {' '.join(notes[:5])}".strip()
        )
    return arguments, notes


def join_hearings(
    arguments: list[oyez.Argument], database: scdb.Database, database_name: str, notes: list[str]
) -> Hearings:
    """Give each justice's words their side, and what the database has on their case."""
    arguments = sorted(
        arguments, key=lambda one: (one.case.term, one.case.docket, one.day, one.name)
    )
    turns = exchanges(arguments)
    if turns.empty:
        raise InputError(f"No justice speaks in the transcript of {arguments[0].case.name}.")
    coded = code_cases(argument_table(arguments), turns, database)
    rows = _blocks(arguments).merge(coded.arguments, on="argument")
    rows = rows.merge(coded.votes, how="left", on=["term", "docket", "justice"])
    target = direction_of(rows["side"], rows["petitioner"])
    utterances = rows.assign(target=target, vote=rows["vote"].fillna("").astype(str))[COLUMNS]
    media = {argument.name: argument.media for argument in arguments}
    notes = [*notes, *unmatched_note(coded.unmatched, database_name), *_gaps_in(utterances)]
    return Hearings(utterances, media, tuple(notes), turns, coded.arguments, coded.votes)


def unmatched_note(cases: list[str], database_name: str) -> list[str]:
    """A message on the cases that the database lacks, if there are any."""
    if not cases:
        return []
    return [f"Not found in {database_name}, so without target, issue or vote: {', '.join(cases)}."]


def spoken_texts(folder: Path, argument: str) -> dict[tuple[str, float], str]:
    """One argument's words by `id` and `start`, for a fit that was shipped without them."""
    arguments, _ = oyez.read_arguments(folder, only=f"{argument.rsplit('-t', 1)[0]}*")
    return _blocks(arguments).set_index(["id", "start"])["text"].to_dict()


def _blocks(arguments: list[oyez.Argument]) -> pd.DataFrame:
    """A row for each text block by a justice."""
    rows = []
    for argument in arguments:
        count = 0
        for number, (section, turn, advocate, side) in enumerate(turn_sides(argument)):
            place = (argument.name, section, number, turn.speaker and turn.speaker.name)
            for start, stop, text in turn.blocks:
                count += 1
                said = (f"{argument.name}#{count}", start, max(start, stop), text)
                rows.append((*place, advocate, side, *said))
    columns = ["argument", "section", "turn", "justice", "advocate", "side"]
    return pd.DataFrame(rows, columns=[*columns, "id", "start", "end", "text"])


def _gaps_in(utterances: pd.DataFrame) -> list[str]:
    """Messages on what the record leaves open."""
    sideless = utterances["side"] == ""
    reasons = {
        "have no side, since the advocate is unnamed, undescribed or for neither party": sideless,
        "have a side but no target, since the database gives it no clear direction": (
            ~sideless & (utterances["target"] == "")
        ),
        "have a target but no vote, since the database holds none with a direction": (
            (utterances["target"] != "") & (utterances["vote"] == "")
        ),
        "end no later than they start, so only their words count": (
            (utterances["end"] <= utterances["start"]) & utterances["end"].any()
        ),
    }
    notes = []
    for reason, concerned in reasons.items():
        if concerned.any():
            dockets = utterances.loc[concerned, "docket"].value_counts().index
            notes.append(
                f"{concerned.sum():,} of {len(utterances):,} utterances {reason} "
                f"(in {first_few(dockets, 8)})."
            )
    return notes
