"""A pasted text as one document, with all that the user left out marked as skipped."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from polispeech.corpus.cleaning import all_but, unspoken_spans
from polispeech.corpus.dates import checked_date
from polispeech.corpus.formats import Document, ending_of, read_file
from polispeech.corpus.limits import Limits, Quota
from polispeech.corpus.model import SKIPPED, Corpus, spans_cell
from polispeech.corpus.transcripts import Transcript, Turn, attribute, read_transcript
from polispeech.errors import InputError
from polispeech.text import sentence_spans
from polispeech.text.spans import Span, merge_spans


def read_document(name: str, content: bytes, limits: Limits) -> Document:
    """The words of a file that holds one speech or transcript."""
    if ending_of(name) == "zip":
        raise InputError(f"{name} is a zip of files. Load it on Corpora.")
    parts = read_file(name, content, Quota(limits))
    if len(parts) != 1 or not isinstance(found := parts[0], Document):
        raise InputError(f"{name} holds a table or several speeches. Load it on Corpora.")
    if not found.text.strip():
        raise InputError(f"{name} has no words that can be read.")
    return found


def kept_turns(turns: Sequence[Turn], speakers: Collection[str], fewest_words: int) -> list[Turn]:
    """The turns of some people, without the very short ones."""
    return [turn for turn in turns if turn.speaker in speakers and turn.words >= fewest_words]


def passages(text: str, turns: Sequence[Turn] | None) -> list[Span]:
    """What can be left out one by one: the turns, else the paragraphs, else the sentences."""
    if turns is not None:
        return [(turn.start, turn.end) for turn in turns]
    paragraph = r"\S.*(?:\n.*\S.*)*" if "\n\n" in text else r"\S.*"
    spans = [found.span() for found in re.finditer(paragraph, text)]
    return spans if len(spans) > 1 else list(sentence_spans(text))


def quoted(text: str, passage: str) -> list[Span]:
    """Everywhere that a passage stands, however it is spaced."""
    pattern = r"\s+".join(map(re.escape, passage.split()))
    spans = [found.span() for found in re.finditer(pattern, text, re.IGNORECASE)] if pattern else []
    if pattern and not spans:
        raise InputError("The words to leave out are not in the text. Copy them from it.")
    return spans


def pasted_document(
    text: str,
    speaker: str = "",
    date: str = "",
    turns: Sequence[Turn] | None = None,
    left_out: Sequence[Span] = (),
    transcript: Transcript | None = None,
    everything: bool = False,
) -> Corpus:
    """One document, in which `turns` of the `transcript` count, by default the speaker's.

    With `everything`, labels, other voices and quotations count too.
    """
    transcript = transcript or read_transcript(text, speaker=speaker)
    corpus = Corpus.from_text(text, speaker, checked_date(date) or transcript.date)
    if turns is None and transcript.turns:
        turns = attribute(text, transcript, speaker).turns
    skipped = unspoken_spans(text) if everything else all_but(text, transcript, turns, speaker)
    if (skipped := merge_spans([*skipped, *left_out])) != corpus.skipped[0]:
        corpus = replace(
            corpus, documents=corpus.documents.assign(**{SKIPPED: spans_cell(skipped)})
        )
    if skipped and not corpus.words[0]:
        raise InputError("Every word is left out. Choose another speaker, or leave out less.")
    return corpus
