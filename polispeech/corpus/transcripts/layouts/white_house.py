"""The White House: `THE PRESIDENT:  Thank you.` and `Q    Why?`"""

import re

from polispeech.corpus.transcripts.labels import CAPITALS
from polispeech.corpus.transcripts.layouts.model import (
    OPENS,
    Layout,
    has,
    in_capitals,
    labels_like,
    spans_like,
)

_STAMP = r"\d{1,2}:\d\d +[AP]\.M\.(?: +[A-Z]{2,4}\b| +\([Ll]ocal\))"
WHITE_HOUSE = Layout(
    "White House",
    has(r"PRESIDENT:", r"Q(?<!\SQ)[ \t]"),
    labels_like(
        r"(?<!\S)(?P<marked>THE (?:VICE )?PRESIDENT|THE FIRST LADY|AUDIENCE(?: MEMBERS?)?"
        r"|(?<!DEAR )(?:M(?:RS?|S)|DR)\. (?!PRESIDENT|SECRETARY|SPEAKER|CHAIR)"
        rf"{CAPITALS}(?: {CAPITALS})?)(?: \([^()\n]{{1,40}}\))?:(?=\s)"
        rf"|{OPENS}(?P<asked>Q)(?=[ \t]{{2}}| [A-Z“\"(\[—-]|(?<=\n\nQ) (?!&|and A))"
    ),
    accepts=lambda x: x.style == "colon" or x.is_role or x.is_office or in_capitals(x),
    masthead=re.compile(rf"(?s).{{0,800}}?{_STAMP}"),
    asides=spans_like(rf"(?:\bEND\s+)?{_STAMP}(?=\s*\Z)|\bEND\s+{_STAMP}(?s:.*)|^END\s*\Z"),
)
