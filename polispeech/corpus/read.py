"""A user's files as a Corpus."""

from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from polispeech.corpus.assembly import assemble
from polispeech.corpus.choices import (
    Choices,
    fill_gaps,
    merge_spellings,
    with_phases,
    without_missing,
)
from polispeech.corpus.columns import standardize
from polispeech.corpus.formats.parliaments import join_members
from polispeech.corpus.limits import HOST, Limits, Quota
from polispeech.corpus.metadata import join_people
from polispeech.corpus.model import Corpus, language_of, machine_credit
from polispeech.corpus.notes import Note, merge_notes
from polispeech.corpus.participants import CARRIED, UNLABELLED, Participants, split_transcripts
from polispeech.corpus.sources import Listener, Sources, files_at, read_sources
from polispeech.errors import InputError
from polispeech.text.languages import languages_of
from polispeech.text.spelling import spelling_key, spelling_keys
from polispeech.wording import first_few


@dataclass(frozen=True)
class Import:
    """A corpus, and what the user needs in order to check and to change how it was read."""

    corpus: Corpus
    notes: list[Note]
    cast: Participants


def read_corpus(
    path: Path | str,
    language: str | None = None,
    choices: Choices | None = None,
    metadata: Path | str | None = None,
    limits: Limits = HOST,
) -> Corpus:
    """Read a file in any accepted format, or a folder or a zip of them."""
    choices = choices or Choices()
    choices = replace(choices, language=language or choices.language)
    return import_path(Path(path), choices, Path(metadata) if metadata else None, limits).corpus


def import_path(
    path: Path,
    choices: Choices,
    metadata: Path | None = None,
    limits: Limits = HOST,
    listener: Listener | None = None,
) -> Import:
    """Like `read_corpus`, with every note in full."""
    if metadata and metadata.is_dir():
        raise InputError(f"{metadata} is a folder. Name the table of metadata in it.")
    table = files_at(metadata)[0] if metadata else None
    name = path.resolve().name if path.is_dir() else ""
    sources = read_sources(
        files_at(path, limits),
        name,
        limits,
        table,
        choices.columns.values(),
        choices.encoding,
        listener,
    )
    return import_sources(sources, choices)


def import_sources(sources: Sources, choices: Choices) -> Import:
    """The corpus that some files make under some choices."""
    assembly = assemble(sources, choices)
    notes = [*sources.notes, *assembly.notes]

    def noting(result: tuple[pd.DataFrame, list[Note]]) -> pd.DataFrame:
        notes.extend(result[1])
        return result[0]

    voices = {document.name: document.voices for document in sources.documents}
    frame = without_missing(_with_line_feeds(assembly.frame), choices.missing)
    frame, cast = split_transcripts(frame, voices, choices)
    notes += cast.notes
    Quota(sources.limits).check("documents", len(frame), sources.name)
    if sources.members:
        frame = noting(join_members(frame, pd.concat(table.frame for table in sources.members)))
    frame = noting(_without_moderators(frame, choices, cast))
    frame = noting(merge_spellings(frame, choices))
    for table in assembly.people:
        frame = without_missing(noting(join_people(frame, table, set(cast.words))), choices.missing)
    frame = noting(fill_gaps(frame, choices))
    if choices.drop_duplicates:
        copies = frame.duplicated(["speaker", "text"]) & (frame["text"].str.strip() != "")
        notes += Note.on("Left out, because the same speaker has the same text earlier", copies)
        frame = frame[~copies]
    documents = noting(standardize(frame, choices.dates))
    documents = noting(with_phases(documents, choices))

    documents = documents.rename(columns={carried: own for own, carried in CARRIED.items()})
    unlabelled = documents.pop(UNLABELLED) if UNLABELLED in documents else None
    language = language_of(documents, choices.language)
    if not choices.language and len(mixture := languages_of(documents["text"].array)) > 1:
        language = next(iter(mixture))
        notes.append(_mixture_note(mixture, documents["id"], language))
    notes = merge_notes(notes)
    corpus = Corpus(
        documents, sources.name, language, machine_credit(documents), notes=tuple(map(str, notes))
    )
    if unlabelled is not None:
        vars(corpus)["unlabelled"] = (unlabelled != "").tolist()
    return Import(corpus, notes, cast)


def _mixture_note(mixture: dict[str, list[int]], ids: pd.Series, language: str) -> Note:
    places = (f"{name.title()} in {first_few(ids.iloc[rows], 3)}" for name, rows in mixture.items())
    what = f"In several languages, and all read as {language.title()} (load each apart)"
    return Note(what, tuple(places))


def _with_line_feeds(frame: pd.DataFrame) -> pd.DataFrame:
    """Excel for Mac ends a cell's lines with a bare carriage return, which no pattern expects."""
    texts = frame["text"]
    if not (bare := texts.str.fullmatch("[^\r\n]*\r[^\n]*")).any():
        return frame
    return frame.assign(text=texts.mask(bare, texts.str.replace("\r", "\n")))


def _without_moderators(
    frame: pd.DataFrame, choices: Choices, cast: Participants
) -> tuple[pd.DataFrame, list[Note]]:
    """In a table with a row for each turn, the rows of those whom the user calls moderators."""
    notes = []
    if choices.moderators:
        names = list(map(spelling_key, choices.moderators))
        speakers = spelling_keys(frame["speaker"])
        notes = Note.on("Kept apart, as a moderator's rows", speakers.isin(names))
        heard = " ".join([*speakers.unique(), *map(spelling_key, cast.words)])
        absent = [name for name in choices.moderators if spelling_key(name) not in heard]
        notes += Note.at("Named as moderators, but not found", absent)
        frame = frame[~speakers.isin(names)]
    if frame.empty and not cast.moderators and not choices.moderators:
        raise InputError(
            "Nobody speaks here: it holds only headings and printed matter. To count it all the "
            "same, say that all of it is the speaker’s (--turns none)."
        )
    if frame.empty:
        raise InputError(
            "Only moderators speak here. Say who is a participant (--participant NAME), or keep "
            "the text whole (--turns whole)."
        )
    return frame, notes
