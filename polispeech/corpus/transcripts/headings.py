"""Tell people's labels from headings: "HEALTH CARE:", "Look: we won", "Mr. Speaker. I rise"."""

import re
from collections import Counter
from collections.abc import Iterable

from polispeech.corpus.names import titles_and_parts
from polispeech.corpus.speaker_labels import OFFICES, Label
from polispeech.text.languages import english_words, stop_list

CHAIRS = (
    r"moderators?|(?:the )?(?:chair(?:man|woman|person)?|clerk|presiding officer|anchor|narrator)"
)
TOP = 500  # characters
_FIELD = re.compile(r"( +[A-Z0-9][\w'’,-]*){1,5} *\n")
_COMMON = 10  # uses of a word in lower case
_ALSO_HEADINGS = ("all", "staff")  # of the roles
#: Words of headings and forms. A label made of nothing else is no one's name.
_TOPICS = frozenset(
    """abortion account agenda also america amount and answered attendees border but by
    candidates care change china climate closing con crime crosstalk debate defense economy editor
    education energy environment event example fifth folks foreign fourth friends guests
    guns health healthcare housing immigration infrastructure intro introduction jobs listen
    location look national now of on opening overview participants place policy present pro
    purpose questions remarks rights round security segment sixth social speakers sponsor
    statement statements tax taxes the time today topic total trade transcript venue warning
    """.split()  # noqa: SIM905
)


def without_headings(labels: list[Label], person: dict[str, str], text: str) -> list[Label]:
    """The labels that may be people's. `person` has each label's person."""
    turns = Counter(person[label.name] for label in labels)
    uses = Counter(label.written for label in labels)
    layout = Counter(label.layout for label in labels).most_common(1)[0][0]
    usual = [label for label in labels if turns[person[label.name]] > 1] or labels
    in_capitals = sum(label.capitals for label in usual) > 0.7 * len(usual)
    words = set(re.findall(r"\w+", text))
    mentioned = set(re.findall(r"(?<=[a-z,] )[A-Z]\w+", text))

    function_words = stop_list("english") - {"a", "i", "an", "do", "he", "so"}

    def is_person(label: Label) -> bool:
        if label.layout == "marked":
            return True
        once = turns[person[label.name]] == 1
        if once and label.start < TOP and label.name != "moderator" and not label.capitals:
            rest = text[label.end : label.end + TOP]
            if _FIELD.match(rest) and "." in rest:  # "Host: Alder Library"
                return False
        if label.is_role or re.fullmatch(rf"{OFFICES}|{CHAIRS}", label.name):
            return True
        parts = titles_and_parts(label.name)[1]
        if not parts or _TOPICS.issuperset(parts):
            return False
        if once and not label.is_titled and function_words.intersection(label.name.split()):
            return False  # "The Bottom Line:"
        goes_on = text[label.end : label.end + 9].lstrip()[:1].islower()
        if goes_on and (uses[label.written] == 1 or in_capitals) and not label.capitals:
            return False
        if label.layout != layout and label.layout != "colon":
            return turns[person[label.name]] > 1 and (label.capitals or not in_capitals)
        if turns[person[label.name]] > 1 or label.is_titled:
            return True
        ordinary = words.issuperset(parts) and parts[-1].title() not in mentioned
        return not ordinary and (label.capitals or not in_capitals or len(parts) > 1)

    return [label for label in labels if is_person(label)]


def names_nobody(labels: Iterable[Label]) -> bool:
    """Whether all are everyday words, such as "COST:" and "BENEFIT:", or bare forms of address."""
    words = set()
    for label in {label.name: label for label in labels}.values():
        titles, parts = titles_and_parts(label.name)
        official = label.name != "a" and re.fullmatch(rf"{OFFICES}|{CHAIRS}", label.name)
        if official or (titles and parts) or (label.is_role and label.name not in _ALSO_HEADINGS):
            return False
        words.update(parts)
    return all(len(word) == 1 or english_words()[word] >= _COMMON for word in words)
