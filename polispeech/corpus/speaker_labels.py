"""Find what may be speaker labels in a text, in the layouts that transcripts come in."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

CROWD = r"audience(?: members?)?|crowd|protest[eo]rs?|hecklers?|all|voices?"
ROLES = (
    rf"{CROWD}|moderator(?: \w+)?|q|question(?:er)?|reporter|interviewer|host|announcer|staff|"
    r"interpreter|operator|unknown|unidentified(?: \w+){0,2}"
)
#: Labels that name no one, and so may be the speaker's.
OFFICES = (
    r"the (?:vice )?president|the (?:speaker|first lady|prime minister|secretary|governor)|"
    r"a|answer|speaker \d+"
)
TITLES = (
    *("mr", "mrs", "ms", "dr", "sen", "senator", "rep", "representative", "gov", "governor"),
    *("president", "vice", "secretary", "sec", "speaker", "mayor", "congressman", "congresswoman"),
    *("justice", "judge", "gen", "prime", "minister", "chairman", "former"),
)

_WORD = r"[A-ZÀ-Þ][\w'’.-]{0,25}"
NAME = rf"{_WORD}(?: (?:(?:de|da|del|van|von|der|al|bin) )?{_WORD}){{0,3}}"
_CAPITALS = r"(?:Mc|Mac|De)?[A-ZÀ-Þ][A-ZÀ-Þ'’-]{0,25}"
_TIME = r"[(\[]?\d{1,2}(?::\d\d){1,2}[)\]]?"
ASIDE = r"(?: ?[(\[][^()\[\]\n]{1,40}[)\]])?"
_WHO = rf"(?i:{ROLES}|speaker \d+)|{NAME}"
_LABEL = re.compile(
    # [00:14] **SMITH, CNN ANCHOR (voice-over):**
    rf"^[ \t]*(?:>> ?)?(?:{_TIME} +)?(?:\*\*)?(?P<colon>{_WHO}){ASIDE}"
    rf"(?:, [A-Z][A-Z .,'\"-]{{1,50}}{ASIDE})?(?:\*\*)? ?:(?:\*\*)?(?=\s|[A-Z])"
    # Jane Smith  1:23
    rf"|^(?P<timed>{_WHO}) +{_TIME}[ \t\r]*$"
    # Rep. Smith. The words follow.
    r"|^[ \t]*(?P<dotted>Q|Audience members?|Moderator|The (?:Vice )?President|The Speaker"
    r"|(?:Representative|Rep\.|Senator|Sen\.|Speaker|Mrs?\.|Ms\.|Gov\.|Governor|Secretary"
    rf"|(?:Vice )?President|Prime Minister)(?: {_WORD}){{1,4}}?)"
    r"(?<!\b[A-Z](?<!Q)(?<!\.[A-Z]))\.(?= \S)"
    r"|^(?P<asked>Q)[ \t\xa0]{2,}"
    rf"|^(?P<alone>{NAME})(?<![.])[ \t\r]*$"
    # In text whose line breaks are lost:
    rf"|(?<=[.!?)\]\"”] )(?:(?P<inline>(?:[A-Z]{{2,4}}\. )?{_CAPITALS}(?: {_CAPITALS}){{0,2}})"
    r"|(?P<running>(?:[A-Z][a-z]{1,2}\. )?[A-Z][\w'’-]+(?: [A-Z][\w'’-]+){0,2})):(?= )",
    re.MULTILINE,
)
HEADING = re.compile(
    r"['’]s\b|\b(quote|note|fact|myth|background|contacts?|date|source|subject|title|update|release|"
    r"first(?! lady)|second|third|one|two|three|number|part|section|step|remember|summary|"
    r"conclusion|re|ps|problem|solution|plan|our|their|claim|reality|truth|rhetoric|record|goal|"
    r"result|why|what|when|where|who|provisions?|applause|laughter|amen|thank|dear)\b"
)
OPENS_WITH_LABEL = re.compile(rf"(?:>> ?|- )?(?:{_TIME} +)?(?:{_WHO}){ASIDE}:(?= |$)")
_LINE_BREAK, _COLON = re.compile(r"\n(?!\n)"), re.compile(": ")
_LONGEST_INLINE = 4  # words of a label inside a line
_FEWEST_WEAK = 3  # uses of a name in a layout that ordinary text has too
_MOST_NAMES = 300  # more is a list or a table, not a transcript


@dataclass(frozen=True)
class Label:
    """Something that looks like a speaker's label."""

    name: str  # lower case, without full stops
    start: int
    end: int
    capitals: bool
    layout: str  # the group of _LABEL that found it
    written: str  # the name as it stands in the text

    @classmethod
    def of(cls, match: re.Match[str]) -> "Label":
        """The label whose name is a match's last group."""
        layout = str(match.lastgroup)
        written = match[layout].replace("\xad", "")
        name = " ".join(written.lower().replace(".", " ").split()) or "?"
        return cls(name, *match.span(), written[-2:].isupper(), layout, written)

    @property
    def dotted(self) -> bool:
        """ "Rep. Smith." rather than "SMITH:"."""
        return self.layout == "dotted"

    @property
    def is_role(self) -> bool:
        return bool(re.fullmatch(ROLES, self.name))

    @property
    def is_titled(self) -> bool:
        return self.name.split()[0] in TITLES or bool(re.fullmatch(OFFICES, self.name))


def find_labels(text: str) -> list[Label]:
    """Candidates, in order. `turns` decides which of them are real."""
    found = []
    for label in map(Label.of, _label_matches(text)):
        if not HEADING.search(label.name):
            found.append((label, label.layout in ("alone", "running")))
    uses = Counter(label.name for label, _ in found)
    if len(uses) > _MOST_NAMES:
        return []
    recurring = {label.name for label, weak in found if weak and uses[label.name] >= _FEWEST_WEAK}
    recurring = recurring if len(recurring) > 1 else set()
    return [label for label, weak in found if not weak or label.name in recurring]


def _label_matches(text: str) -> Iterator[re.Match[str]]:
    """What `_LABEL.finditer` finds, trying only the starts of lines and the words before colons."""
    starts = {0, *(found.end() for found in _LINE_BREAK.finditer(text))}
    for colon in _COLON.finditer(text):
        at = colon.start()
        for _ in range(_LONGEST_INLINE):
            at = text.rfind(" ", 0, max(at, 0))
            starts.add(at + 1)
    end = 0
    for start in sorted(starts):
        if start >= end and (match := _LABEL.match(text, start)):
            end = match.end()
            yield match
