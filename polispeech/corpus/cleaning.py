"""Mark what the speaker did not say: stage directions, other voices, quotations and timestamps."""

import re
from collections.abc import Iterable

from polispeech.corpus.caption_gaps import caption_gaps, closed
from polispeech.corpus.quotations import quoted_spans
from polispeech.corpus.transcripts import NO_LABELS, Transcript, Turn, attribute, read_transcript
from polispeech.corpus.transcripts.labels import EVENTS
from polispeech.corpus.transcripts.recognition import furniture, recognise
from polispeech.text import SKIP
from polispeech.text.invisible import Visible
from polispeech.text.spans import Span, merge_spans, overwrite

#: The title and date above a Markdown file.
FRONT_MATTER = re.compile(r"\A\s*---[ \t\r]*\n(\w[\w -]*:(?s:.*?))\n---[ \t\r]*$", re.MULTILINE)
#: By their first characters. A search for one plain character is several times faster.
_DIRECTIONS = [
    ("[", re.compile(r"\[(?:\[[^\[\]]{0,300}\]|[^\[\]]{0,300})\]")),  # editors' brackets
    ("ParlaMint-", re.compile(r"ParlaMint-[A-Z]{2}\S*_\d{4}\S+(?=\s)")),  # an utterance's id
    ("---", FRONT_MATTER),
    (
        "(",
        re.compile(
            rf"""\( (?: (?: [^\s()]++ \s+ ){{0,3}}? (?i:{EVENTS}) \b [^()]{{0,300}}  # (Applause.)
                | (?i: ph | sic | sp\?? | pause | break | sighs? | coughs? | \s* ) \.?
                | [A-Z]+ (?: [ ,]+ [A-Z]+ )+ [.\\]*                     # (END OF COVERAGE)
                | (?:The|A)\ [\w ,]{{2,60}}?\ (?:is|was|are|were)\ (?:signed|presented|played|
                  shown|administered|read|sung|observed|awarded)\.
                | \d{{1,2}} (?: :\s?\d\d ){{1,2}} ) \)                  # time stamps
            """,
            re.VERBOSE,
        ),
    ),
    *((mark, re.compile(rf"\{mark}(?i:{EVENTS})[*>}}]")) for mark in "*<{"),
]
_CLIP = re.compile(r"\(BEGIN (VIDEO|AUDIO)[A-Z ]*\).{0,5000}?\(END \1[A-Z ]*\)", re.DOTALL)
# Some transcripts lost their labels, and the crowd's lines stand alone, unmarked.
_CROWD_LINE = re.compile(
    r"""\n[ \t]*+(?:
        (?:(?:applause|laughter|cheers|cheering|booing|crosstalk|and)[,.]?[ ]?){1,4}
      | (?:(?:boo+|no+|yes|yeah|yay|u\.?s\.?a\.?|four[ ]more[ ]years|obama|that['’]s[ ]right
            |(?:we|i)[ ]love[ ]you(?:,[ ][\w. ]{1,20})?)![ ]?){1,8}
    )[ \t\r]*$""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)


def skipped_spans(text: str, speaker: str = "", unlabelled: bool = False) -> list[Span]:
    """The stretches of `text` that are not `speaker`'s words, in order and not overlapping."""
    transcript = NO_LABELS if unlabelled else read_transcript(text, speaker=speaker)
    turns = attribute(text, transcript, speaker).turns if transcript.turns else None
    return all_but(text, transcript, turns, speaker)


def all_but(
    text: str, transcript: Transcript, turns: Iterable[Turn] | None, speaker: str = ""
) -> list[Span]:
    """What to skip so that only the speaker's own words in some turns count, or in all if None."""
    found = [*transcript.shouts, *transcript.asides, *transcript.furniture]
    if turns is not None or transcript.heading:
        edges = [0, *(edge for turn in turns or () for edge in (turn.start, turn.end)), len(text)]
        found += [_trimmed(text, *span) for span in zip(edges[::2], edges[1::2], strict=True)]
    return merge_spans([*found, *unspoken_spans(text), *quoted_spans(text, speaker)])


def unspoken_spans(text: str) -> list[Span]:
    """Stage directions, played clips, bare shouts and captions' timestamps, in order."""
    visible = Visible(text)
    found = [
        match.span()
        for mark, pattern in _DIRECTIONS
        if mark in text
        for match in pattern.finditer(visible.text)
    ]
    found += [match.span() for match in _CLIP.finditer(visible.text)] if found else []
    found += [(m.start(), m.end() - 1) for m in _CROWD_LINE.finditer(f"\n{visible.text}")]
    return merge_spans([*(visible.original_span(*span) for span in found), *caption_gaps(text)])


def mask(text: str, skipped: list[Span]) -> str:
    """`text` with each skipped character overwritten, so that offsets still hold.

    A gap between captions or pages becomes space. Anything else becomes SKIP, which ends the
    sentence.
    """
    gaps = set()
    if any(text[a].isspace() or text[b - 1].isspace() for a, b in skipped):  # as every gap does
        gaps = {*caption_gaps(text), *furniture(text, recognise(text).layout)}
    covers = (closed(text[a:b]) if (a, b) in gaps else SKIP * (b - a) for a, b in skipped)
    return overwrite(text, zip((start for start, _ in skipped), covers, strict=True))


def share_counted(text: str, spoken: str) -> float:
    """The part of a text's words that count, stage directions and timestamps aside."""
    words = len(mask(text, unspoken_spans(text)).split())
    return min(1.0, len(spoken.split()) / max(1, words))


def _trimmed(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    return end - len(piece.lstrip()), start + len(piece.rstrip())
