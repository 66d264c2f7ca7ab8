"""Speaker labels as transcription services and parliaments set them.

Cleaning knows the common layouts. These matter when every voice must be told apart. A label found
by the group `marked` is surely a speaker's; any other may still be a heading.
"""

import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

from polispeech.corpus.cleaning import EVENTS
from polispeech.corpus.speaker_labels import ASIDE, HEADING, NAME, Label, find_labels
from polispeech.text.languages import stop_list

_CLOCK = r"\d{1,2}(?::\d\d?){1,2}(?:[.,]\d{1,3})?(?: ?[AP]M)?"
_TIME = rf"(?:\[{_CLOCK}\]|\({_CLOCK}\)|{_CLOCK})"
_TIMING = rf"{_TIME}(?: --> {_CLOCK}.*)?[ \t\r]*\n[ \t\r]*\n?"
_APART = r"(?: [-–|])?[ \t]{1,9}"
_END = r"[ \t\r]*$"
_WORDS_BELOW = rf"{_END}(?!\s*(?:\d+\s+)?[(\[]?\d+:\d)"
# Whatever somebody typed as their name in a meeting: "Lind, Marta (Guest)".
_SHOWN = rf"(?P<marked>[^\W\d_][^:\[\]()!?\n]{{0,60}}?(?<![.,;\s])){ASIDE}"

#: Each is a text's layout only if the names that it finds keep coming back.
_RECURRING = [
    re.compile(rf"^[ \t]*(?:{layout})", re.MULTILINE)
    for layout in (
        rf"\[?{_SHOWN}\]?{_APART}{_TIME}{_WORDS_BELOW}",  # Otter, Teams, Zoom
        rf"{_TIME}{_APART}{_SHOWN}{_WORDS_BELOW}",
        rf"{_TIMING}{_SHOWN}{_WORDS_BELOW}",  # C-SPAN, older Teams
        rf"{_TIMING}{_SHOWN}:(?= )",  # Zoom's captions
        rf"{_SHOWN} (?=[(\[]){_TIME}(?= \S)",  # Trint
        rf"(?:{_TIME} +)?\[{_SHOWN}\]:",  # WhisperX
        rf"(?:{_TIME} +)?\[(?![^\]\n]{{0,40}}\b(?i:{EVENTS})\b)(?P<colon>{NAME})\](?= \S)",
        rf"(?P<dashed>{NAME}) (?:--?|–|—)(?= \S)",
        rf"{_TIME}[ \t]+From +{_SHOWN}(?: +[Tt]o +[^:\n]{{1,60}}?)? ?:(?=\s)",  # Zoom's chat
        # "LIND. We will", but no numeral, and no line of captions in capitals
        r"(?![IVXLC]+\.)(?P<dotted>[A-Z][A-Z'’-]{2,25}(?: [A-Z][A-Z'’-]{1,25}){0,2})\."
        r"(?= [A-Z][^\n]{0,20}?[a-z])",
    )
]
_RETURNING = 0.25  # of the changes of name bring back an earlier one

# Longer names, and other alphabets: "FORMER VICE PRESIDENT ŁUCJA NOWAK (I), CNN:"
_LETTER = r"[\w'’.\xad\u0300-\u036f-]"
_LONG = re.compile(
    rf"^[ \t]*(?:>> ?|- )?(?:{_TIME} +)?(?P<colon>[^\W\d_]{_LETTER}{{0,25}}"
    rf"(?: +{_LETTER}{{1,26}}){{0,7}}?)(?: reporting)?(?: ?\([^()\n]{{1,120}}\))?"
    rf"(?:, [^:\n]{{1,100}})?(?: +{_TIME})?:(?=\s)",
    re.MULTILINE,
)
_NOT_OF_THE_NAME = re.compile(
    r"\(.*\)|\b(de|da|del|van|von|der|al|bin|of|and|for|host|moderator|anchor|reporting)\b"
)
_CONGRESS = re.compile(
    r"^[ \t]*(?:(?P<marked>The (?:ACTING |Acting )?(?:SPEAKER|PRESIDENT|PRESIDING OFFICER|CHAIR\w*"
    r"|Chair\w*|CLERK|Clerk)(?: pro tempore)?)(?: \([^()\n]{1,40}\))?"
    rf"|(?P<dotted>(?:Mrs?\.|Ms\.|Miss) {NAME} of [A-Z][a-z]+(?: [A-Z][a-z]+)?"
    r"|(?:Chair(?:man|woman)?|Dr\.|General|Admiral|Ambassador|Judge|Miss)"
    r"(?: [A-Z][\w'’-]{1,25}){1,3}))\.(?= \S)",
    re.MULTILINE,
)

_RISES = r"(?::(?=\s)|(?: rose ?[—–-]+)?[ \t\r]*$)"
_MEMBER = rf"{NAME}(?: of {NAME})?"
_INTRODUCED = re.compile(
    rf"^(?:(?P<office>The [^():\n]{{0,90}}?\b(?:Minister|Secretary|Chancellor|General|Leader)\b"
    rf"[^():\n]{{0,120}}) \((?={_MEMBER}\))|(?={_MEMBER} \([^()\n]{{1,60}}\) \([A-Z])"
    rf"|(?=(?:Lord|Baroness) {_MEMBER} \())"
    rf"(?P<marked>{_MEMBER})\)?(?: \([^()\n]{{1,60}}\)){{0,2}}{_RISES}",
    re.MULTILINE,
)
_AGAIN = re.compile(rf"^(?P<marked>[A-Z][^():\n]{{2,200}}?)(?: \({NAME}\))?{_RISES}", re.MULTILINE)
_BENCHES = re.compile(
    rf"^(?P<marked>(?:(?:Some|Several|An) hon|Hon)\. [Mm]embers?){_RISES}", re.MULTILINE
)
_STAMP_AFTER = re.compile(rf"[ \t]+(?:(?=[(\[]){_TIME}|{_CLOCK}(?=[\t\r\n]))")


def all_labels(text: str, plain: str) -> list[Label]:
    """Candidates, in order. `plain` is `for_labels(text)`, in which times are blank."""
    found = [*_recurring(text), *_hansard(text), *_congress(text)]
    found += [*find_labels(plain), *_long(plain)]
    labels: list[Label] = []
    for label in sorted(found, key=lambda label: label.start):
        if not labels or label.start >= labels[-1].end:
            stamp = _STAMP_AFTER.match(text, label.end)
            labels.append(replace(label, end=stamp.end()) if stamp else label)
    return labels


def _take_turns(names: list[str]) -> bool:
    """Whether names take turns, as the first lines of captions do not."""
    order = [name for name, _ in itertools.groupby(names)]
    return len(order) - len(set(order)) >= max(1, _RETURNING * len(order))


def _recurring(text: str) -> list[Label]:
    if text.count("\n") < 2:
        return []
    found = (list(filter(_may_name, map(Label.of, way.finditer(text)))) for way in _RECURRING)
    fitting = [labels for labels in found if _take_turns([label.name for label in labels])]
    return max(fitting, key=len, default=[])


def _may_name(label: Label) -> bool:
    if label.layout == "dashed" and (" " not in label.name and not label.capitals):
        return False  # "Well — I", in a transcript that keeps false starts
    if label.layout == "dashed" and stop_list("english").intersection(label.name.split()):
        return False
    return label.layout == "marked" or not HEADING.search(label.name)


def _long(text: str) -> Iterator[Label]:
    for match in _LONG.finditer(text) if ":" in text else ():
        label, words = Label.of(match), _NOT_OF_THE_NAME.sub("", match[0]).split()
        if not any(word[0].islower() for word in words) and not HEADING.search(label.name):
            yield label


def _congress(text: str) -> Iterator[Label]:
    """ "Ms. LIND of Ohio." keeps her state, which tells her from another Lind."""
    for label in map(Label.of, _CONGRESS.finditer(text)):
        written = re.sub(r" of (.*)", r" (\1)", label.written)
        yield replace(label, written=written, name=re.sub(r" of (.*)", r" (\1)", label.name))


def _hansard(text: str) -> Iterator[Label]:
    """A member's seat and party, or their office, is given only when they first speak."""
    yield from map(Label.of, _BENCHES.finditer(text)) if "on. " in text else ()
    introduced = list(_INTRODUCED.finditer(text)) if "(" in text else []
    if not introduced:
        return
    yield from map(Label.of, introduced)
    known = {match[part]: Label.of(match) for match in introduced for part in ("office", "marked")}
    for label in map(Label.of, _AGAIN.finditer(text)):
        if first := known.get(label.written):
            yield replace(first, start=label.start, end=label.end)
        elif re.fullmatch(NAME, label.written) and " " in label.name and label.written[-1] != ".":
            alone = text[label.end - 1] != ":"
            yield (
                label if alone or label.name.endswith("speaker") else replace(label, layout="colon")
            )
