"""Westminster: a member's seat and party, or their office, is given only when they first speak."""

import re
from collections.abc import Iterator

from polispeech.corpus.transcripts.labels import NAME, AtLineStart, Label
from polispeech.corpus.transcripts.layouts.model import Layout, has

_RISES = r"(?::(?=\s)|(?: rose ?[—–-]+)?[ \t\r]*$)"
_BENCH = r"[A-Z]{2,4}|(?:Con|Lab|Lib|Ind|Green|Alliance|Alba|Reform|Non-Afl)[\w /-]{0,9}"
_PEER = rf"{NAME}(?: of {NAME})?"
_INTRODUCED = AtLineStart(
    rf"(?:The [^():\n]{{0,90}}?\b(?:Minister|Secretary|Chancellor|General|Leader)\b"
    rf"[^():\n]{{0,120}} \((?={_PEER}\))|(?={_PEER} \([^()\n]{{1,60}}\) \((?:{_BENCH})\))"
    rf"|(?=(?:Lord|Baroness) {_PEER} \())"
    rf"(?P<marked>{_PEER})\)?(?: \([^()\n]{{1,60}}\)){{0,2}}{_RISES}"
)
_AGAIN = AtLineStart(rf"(?P<marked>[A-Z][^():\n]{{2,200}}?)(?: \({NAME}\))?{_RISES}")
_BENCHES = AtLineStart(rf"(?P<chair>(?:(?:Some|Several|An) hon|Hon)\. [Mm]embers?){_RISES}")


def _hansard_labels(text: str) -> Iterator[Label]:
    yield from _BENCHES(text)
    if not (introduced := _INTRODUCED(text)):
        return
    yield from introduced
    known = {label.written: label for label in introduced}
    known |= {text[x.start : x.end].partition(" (")[0]: x for x in introduced}  # their offices
    for label in _AGAIN(text):
        if first := known.get(label.written):
            yield first._replace(start=label.start, end=label.end)
        elif re.fullmatch(NAME, label.written) and " " in label.name and label.written[-1] != ".":
            sure = text[label.end - 1] != ":" or label.name.endswith("speaker")
            yield label if sure else label._replace(style="colon")


HANSARD = Layout(
    "Hansard",
    has(r"\)(?::|(?<!\.\))[ \t\r]*\n| rose)", r"on\. [Mm]embers?[:\n]", mark="\n"),
    _hansard_labels,
    accepts=lambda _: True,
)
