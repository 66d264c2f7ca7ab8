"""Find speaker labels in a transcript, and tell the speaker's turns from other people's."""

import re
from collections import Counter
from dataclasses import dataclass

_CROWD = r"audience(?: members?)?|crowd|protest[eo]rs?|hecklers?|all|voices?"
_ROLES = (
    rf"{_CROWD}|moderator(?: \w+)?|q|question(?:er)?|reporter|interviewer|host|announcer|staff|"
    r"interpreter|operator|unknown|unidentified(?: \w+){0,2}"
)
_OFFICES = r"the (?:vice )?president|the speaker|the first lady|the prime minister|a|answer"
_TITLES = (
    "mr mrs ms dr sen senator rep representative gov governor president vice secretary sec "
    "speaker mayor congressman congresswoman justice judge gen general former the jr sr ii iii iv"
)
_NAME = r"[A-ZÀ-Þ][\w'’.-]{0,25}"
_CAPITALS = r"(?:Mc|Mac|De)?[A-ZÀ-Þ][A-ZÀ-Þ'’-]{0,25}"
_ASIDE = r"(?: ?[(\[][^()\[\]\n]{1,40}[)\]])?"
_LABEL = re.compile(
    rf"^[ \t]*(?:>> ?)?(?P<colon>(?i:{_ROLES})|{_NAME}(?: {_NAME}){{0,3}}){_ASIDE}:(?=\s)"
    rf"|^(?P<stop>Q|Audience members?|Moderator|The (?:Vice )?President|The Speaker"
    rf"|(?:Representative|Rep\.|Senator|Sen\.|Speaker|Mrs?\.|Ms\.)(?: {_NAME}){{1,4}}?)"
    r"(?<!\b[A-Z](?<!Q)(?<!\.[A-Z]))\.(?= \S)"
    rf"|(?<=[.!?)\]\"”] )(?P<inline>(?:[A-Z]{{2,4}}\. )?{_CAPITALS}(?: {_CAPITALS}){{0,2}}):(?= )",
    re.MULTILINE,
)
_HEADINGS = re.compile(
    r"\b(quote|note|fact|myth|background|contacts?|date|source|subject|title|update|release|first|"
    r"second|third|one|two|three|number|part|section|step|remember|summary|conclusion|re|ps)\b"
)
_SENTENCE = re.compile(r".*?(?:[.!?](?=\s)|$)", re.DOTALL)
_MOST_NAMES = 300  # more is a list or a table, not a transcript
_LONGEST_SHOUT = 200  # characters
_LONGEST_HEADING = 500  # what may stand above a transcript's first turn


@dataclass(frozen=True)
class _Label:
    name: str  # lower case, without full stops
    start: int
    end: int
    dotted: bool  # "Rep. Greene." rather than "GREENE:"


def other_turns(text: str, speaker: str) -> list[tuple[int, int]]:
    """The spans of all speaker labels, and of the turns of everyone but `speaker`.

    Where no label names the speaker, the person who says the most is taken to be them. A
    heading or a colon in a sentence is no label: a name counts only in a text that has turns.
    """
    labels = [
        _Label(
            " ".join(match[match.lastgroup or 0].lower().replace(".", " ").split()),
            *match.span(),
            dotted=match.lastgroup == "stop",
        )
        for match in _LABEL.finditer(text)
    ]
    labels = [label for label in labels if not _HEADINGS.search(label.name)]
    if not labels or len({label.name for label in labels}) > _MOST_NAMES:
        return []
    own = _own_names(labels, speaker, len(text))
    labels = _real_labels(labels, own)
    gap = re.compile(r"\n[ \t\r]*\n" if re.search(r"\n[ \t\r]*\n", text) else r"\n")

    spans = []
    speaking = True
    for label, limit in zip(labels, _limits(labels, len(text)), strict=True):
        words_start = limit - len(text[label.end : limit].lstrip())
        found = gap.search(text, words_start, limit)
        paragraph_end = found.start() if found else limit
        if label.name in own:
            speaking, end = True, label.end
        elif re.fullmatch(_CROWD, label.name):
            # After a shout, whoever had the floor goes on, often with no new label.
            end = paragraph_end if speaking else limit
            shout = label.name != "audience member" and end - words_start > _LONGEST_SHOUT
            if speaking and shout and (first := _SENTENCE.match(text, words_start, end)):
                end = first.end()
        elif own and not label.dotted:
            speaking, end = False, limit
        else:
            end = paragraph_end
        spans.append((label.start, end))
    return spans


def _limits(labels: list[_Label], length: int) -> list[int]:
    """Where each label's turn must end."""
    return [*(label.start for label in labels), length][1:]


def _own_names(labels: list[_Label], speaker: str, length: int) -> set[str]:
    """The labels under which the speaker speaks."""
    said: Counter[str] = Counter()
    for label, limit in zip(labels, _limits(labels, length), strict=True):
        if not re.fullmatch(_ROLES, label.name):
            said[label.name] += limit - label.end
    surname_last = " ".join(reversed(re.sub(r"\(.*\)|,? [JS]r\b", "", speaker).split(",")))
    own = _naming(surname_last, said)
    if own or not said:
        return own
    main = max(said, key=lambda name: sum(said[alias] for alias in _naming(name, said) | {name}))
    if "the president" in said and said["the president"] >= said[main] / 2:
        return {"the president"}
    own = _naming(main, said) | {main}
    turns = Counter(main if label.name in own else label.name for label in labels)
    asked = any(re.fullmatch(_ROLES, name) for name in turns)
    dialogue = len(turns) > 1 and (asked or max(turns.values()) > 1)
    opens_with_label = labels[0].start < min(said[main], _LONGEST_HEADING)
    return own if dialogue and opens_with_label else set()


def _naming(person: str, said: Counter[str]) -> set[str]:
    """The labels that have a person's surname, and no other first name."""
    wanted = _name_parts(person)
    family = {name: _name_parts(name) for name in said}
    family = {name: parts for name, parts in family.items() if parts and parts[-1:] == wanted[-1:]}
    if len(wanted) == 1 and (full := [name for name in family if len(family[name]) > 1]):
        wanted = family[max(full, key=said.__getitem__)]
    own = {name for name, parts in family.items() if len(parts) == 1 or parts[0][0] == wanted[0][0]}
    couple = sorted(name for name in own if name.split()[0] in ("mr", "mrs"))
    if len({name.split()[0] for name in couple}) > 1:
        own.remove(min(couple, key=said.__getitem__))
    return own


def _real_labels(labels: list[_Label], own: set[str]) -> list[_Label]:
    """Drop what only looks like a label: a bare name that neither recurs nor gets an answer."""
    turns = Counter(label.name for label in labels)
    last_own = max((label.start for label in labels if label.name in own), default=-1)

    def is_real(label: _Label) -> bool:
        if label.name in own or re.fullmatch(_ROLES, label.name):
            return True
        titled = label.name.split()[0] in _TITLES.split() or re.fullmatch(_OFFICES, label.name)
        if label.dotted:  # "Mr. Speaker. Members of Congress" opens a speech
            return label.start < last_own and bool(_name_parts(label.name))
        return bool(own) and (label.start < last_own or turns[label.name] > 1 or bool(titled))

    return [label for label in labels if is_real(label)]


def _name_parts(name: str) -> list[str]:
    return [part for part in re.findall(r"[^\W\d]+", name.lower()) if part not in _TITLES.split()]
