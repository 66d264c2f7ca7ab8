"""Mark what the speaker did not say: stage directions, the crowd and other people's turns."""

import re

from polispeech.corpus.turns import other_turns
from polispeech.text import SKIP

Span = tuple[int, int]

_EVENTS = (
    r"applau\w*|laugh\w*|cheer\w*|boo(?:s|ing|ed)?|chant\w*|jeer\w*|chuckl\w*|inaudible|"
    r"unintelligible|indiscernible|cross ?-?talk|off[ -]mi(?:c|ke)|audience|crowd|music|"
    r"shout\w*|interrupt\w*|ovation|clapping|murmur\w*|chorus|video\w*|audio|commercial break|"
    r"interpreter|beifall|zuruf\w*|heiterkeit|lachen|aplausos|risas|applaudissements|rires"
)
_DIRECTION = re.compile(
    rf"""\[ [^\[\]]{{0,300}} \]                                     # editors' brackets
      | \( (?: [^\s()]+ \s+ ){{0,3}}? (?i:{_EVENTS}) \b [^()]{{0,300}} \)    # (Sustained applause.)
      | \( (?i: ph | sic | sp\?? | pause | break | sighs? | coughs? | \s* ) \.? \)
      | \( [A-Z]+ (?: [ ,]+ [A-Z]+ )+ [.\\]* \)                     # (END OF COVERAGE)
      | \( \d{{1,2}} (?: :\s?\d\d ){{1,2}} \)                       # time stamps
      | [*<{{] (?i:{_EVENTS}) [*>}}]
    """,
    re.VERBOSE,
)
_CLIP = re.compile(r"\(BEGIN (VIDEO|AUDIO)[A-Z ]*\).{0,5000}?\(END \1[A-Z ]*\)", re.DOTALL)
# Some transcripts lost their labels, and the crowd's lines stand alone, unmarked.
_CROWD_LINE = re.compile(
    r"""^[ \t]*(?:
        (?:(?:applause|laughter|cheers|cheering|booing|crosstalk|and)[,.]?[ ]?){1,4}
      | (?:(?:boo+|no+|yes|yeah|yay|u\.?s\.?a\.?|four[ ]more[ ]years|obama|that's[ ]right
            |(?:we|i)[ ]love[ ]you(?:,[ ][\w. ]{1,20})?)![ ]?){1,8}
    )[ \t\r]*$""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)


def skipped_spans(text: str, speaker: str = "") -> list[Span]:
    """The stretches of `text` that are not `speaker`'s words, in order and not overlapping."""
    patterns = (_DIRECTION, _CLIP, _CROWD_LINE)
    found = [match.span() for pattern in patterns for match in pattern.finditer(text)]
    merged: list[Span] = []
    for start, end in sorted(found + other_turns(text, speaker)):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def mask(text: str, skipped: list[Span]) -> str:
    """`text` with each skipped character overwritten by SKIP, so that offsets still hold."""
    pieces, at = [], 0
    for start, end in skipped:
        pieces += [text[at:start], SKIP * (end - start)]
        at = end
    return "".join(pieces) + text[at:]
