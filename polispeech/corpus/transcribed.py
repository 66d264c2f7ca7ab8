"""A recording's transcript as documents, which know when each of their sentences was said."""

from bisect import bisect_right
from collections.abc import Collection, Mapping
from dataclasses import replace

import pandas as pd

from polispeech.corpus.cleaning import all_but, mask, unspoken_spans
from polispeech.corpus.dates import checked_date
from polispeech.corpus.formats import Document
from polispeech.corpus.limits import Limits
from polispeech.corpus.model import RECORDING, SKIPPED, TIMES, Corpus, machine_credit, spans_cell
from polispeech.corpus.participants import CARRIED
from polispeech.corpus.pasted import read_document
from polispeech.corpus.transcripts import Transcript as Turns
from polispeech.corpus.transcripts import Turn, read_transcript
from polispeech.errors import InputError
from polispeech.recording.transcript import Transcript, Word, unnamed
from polispeech.text import SKIP
from polispeech.text.spans import merge_spans
from polispeech.wording import count_of, first_few


def voice_document(
    transcript: Transcript,
    voices: Collection[int],
    date: str = "",
    title: str = "",
    id: str = "recording",
) -> Corpus:
    """One document whose text is `transcript.text`, in which only some voices' words count.

    It names its speaker if that is one voice, and one that has been given a name.
    """
    if not (own := [voice for voice in voices if voice in transcript.voices]):
        raise InputError("No words were heard from that voice. Choose another.")
    named = len(own) == 1 and transcript.names[own[0]] != unnamed(own[0])
    speaker = transcript.names[own[0]] if named else ""
    row = {"id": id, "text": "", "speaker": speaker, "party": "", "date": checked_date(date)}
    row |= {"title": title} | _cells(transcript, own, speaker)
    documents = pd.DataFrame([row], dtype="str")
    return Corpus(documents, title or "recording", transcript.language, machine_credit(documents))


def file_document(name: str, transcript: Transcript, token: str) -> Document:
    """A recording among a corpus's files. It is then split by speaker as any transcript is."""
    if not transcript.words:
        raise InputError(f"No speech was heard in {name}.")
    several = len(transcript.voices) > 1
    voices = tuple(transcript.names[voice] for voice in transcript.voices if several)
    cells = {CARRIED[TIMES]: _times(transcript), CARRIED[RECORDING]: token}
    return Document(
        name, transcript.text, voices=voices, cells={"delivery": transcript.delivery} | cells
    )


def with_recording(
    corpus: Corpus, token: str, now: Transcript, before: Transcript, occasion: Mapping[str, str]
) -> Corpus:
    """`corpus` with a document for each voice of a recording.

    Documents that were made from it as it was `before` keep their ids and their other cells.
    `occasion` has cells for all of them. A new recording's must hold its `title`.
    """
    documents = corpus.documents
    own = documents.get(RECORDING, pd.Series("", documents.index)) == token
    earlier: dict[int, dict[str, str]] = {}
    if own.any():
        old = corpus.subset(own)
        for row, spoken in zip(old.documents.to_dict("records"), old.spoken, strict=True):
            first = before.word_at(len(spoken) - len(spoken.lstrip()))
            earlier.setdefault(before.words[first].voice, row)
    shared = next(iter(earlier.values()), {})
    blank = {"id": "", "text": "", "speaker": "", "party": "", "date": shared.get("date", "")}
    title, rows = occasion.get("title") or shared.get("title", ""), []
    for voice in now.voices:
        if earlier and voice not in earlier and voice in before.voices:
            continue  # it was left out, as a moderator is
        row = earlier.get(voice, blank | {"id": f"{token[:8]}-{voice + 1}", "title": title})
        if voice not in earlier or now.names[voice] != before.names[voice]:
            # "Speaker 1" of one recording is not "Speaker 1" of the next.
            name = now.names[voice]
            row = row | {"speaker": f"{name} ({title})" if name == unnamed(voice) else name}
        rows.append(
            row | dict(occasion) | _cells(now, [voice], row["speaker"]) | {RECORDING: token}
        )
    if not rows:
        raise InputError("That would leave its corpus with no words of this recording.")
    at = int(own.argmax()) if earlier else len(documents)
    parts = [documents[:at], pd.DataFrame(rows, dtype="str"), documents[at:][~own[at:]]]
    documents = pd.concat(parts, ignore_index=True).fillna("")
    return replace(corpus, documents=documents, credit=machine_credit(documents))


def given_transcript(name: str, content: bytes, limits: Limits) -> Transcript:
    """The spoken words of a transcript or of captions, with their speakers and no times.

    A label that may be a heading is a speaker's only among others. Else the sound must decide.
    """
    document = read_document(name, content, limits)
    text, found = document.text, read_transcript(document.text, document.voices)
    by_ear = () if found.is_exchange else found.doubtful
    if found.doubtful:
        found = read_transcript(text, document.voices, sure=True, people=found.doubtful)
    unspoken = merge_spans([*found.shouts, *found.asides, *found.furniture, *unspoken_spans(text)])
    spoken = mask(text, unspoken).replace(SKIP, " ")
    words: list[Word] = []
    names: dict[str, int] = {}
    for turn in found.turns or [Turn("", 0, 0, len(text), 0)]:
        for paragraph in spoken[turn.start : turn.end].split("\n\n" if "\n\n" in text else "\n"):
            for at, word in enumerate(paragraph.split()):
                voice = names.setdefault("" if by_ear else turn.speaker, len(names))
                words.append(Word(word, 0.0, 0.0, voice=voice, opens_paragraph=not at))
    if not words:
        raise InputError(f"{name} has no spoken words. Give the recording alone.")
    notes = list(map(str, document.notes))
    if by_ear:
        notes.append(
            f"In {name}, these may be speakers or headings: {first_few(by_ear)}. They were left "
            "out, and the voices were told apart by ear."
        )
    if left_out := found.heading + sum(len(text[start:end].split()) for start, end in unspoken):
        notes.append(
            f"Left out of {name}: {count_of(left_out, 'word')} of headings, times, stage "
            "directions and the crowd's."
        )
    speakers = tuple(name or unnamed(voice) for name, voice in names.items())
    return Transcript(tuple(words), speakers, given=True, notes=tuple(notes))


def time_at(document: pd.Series | Mapping[str, str], offset: int) -> float | None:
    """In a recording's document, when the sentence at a character began, or past a turn its end."""
    if not (cells := document.get(TIMES, "").split()):
        return None
    begun = bisect_right(cells[::2], offset, key=int)
    return float(cells[1::2][max(0, begun - 1)])


def _cells(transcript: Transcript, voices: Collection[int], speaker: str) -> dict[str, str]:
    own = (turn for turn in transcript.turns if turn.voice in voices)
    turns = [Turn(speaker, turn.span[0], *turn.span, turn.last - turn.first) for turn in own]
    return {
        "text": transcript.text,
        "delivery": transcript.delivery,
        SKIPPED: spans_cell(all_but(transcript.text, Turns(), turns, speaker)),
        TIMES: _times(transcript),
    }


def _times(transcript: Transcript) -> str:
    """An offset and a time for each sentence's start, and for each turn's end."""
    starts = [(one.span[0], one.start) for one in transcript.sentences]
    ends = [(turn.span[1], turn.end) for turn in transcript.turns]
    return " ".join(f"{offset} {time:.2f}" for offset, time in sorted(starts + ends))
