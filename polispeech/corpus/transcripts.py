"""Split a debate or an interview into turns, and tell its participants from its moderators."""

import itertools
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from polispeech.corpus.caption_gaps import caption_gaps, for_labels, merged
from polispeech.corpus.cleaning import Span, skipped_spans
from polispeech.corpus.names import folded, may_be_one, shown, titles_and_parts
from polispeech.corpus.speaker_labels import CROWD, OFFICES, ROLES, Label, find_all_labels
from polispeech.text.languages import stop_list

_CHAIRS = (
    r"moderators?|(?:the )?(?:chair(?:man|woman|person)?|clerk|presiding officer|anchor|narrator)"
)
_BYSTANDERS = r"audience member|unidentified (?:fe)?male"
_FIELD = re.compile(r"( +[A-Z0-9][\w'’,-]*){1,5} *\n")
_JOB = re.compile(r"[(,\[].*\b(moderator|host|anchor|correspondent|interviewer|reporter)\b", re.I)
_ODD_SPACE = re.compile("[\xa0\u2002-\u200b\u202f\ufeff\f]")
#: Words of headings and forms. A label made of nothing else is no one's name.
_TOPICS = frozenset(
    """abortion account agenda also america amount and answered attendees border but by
    candidates care change china climate closing con crime debate defense economy editor
    education energy environment event example fifth folks foreign fourth friends guests
    guns health healthcare housing immigration infrastructure intro introduction jobs listen
    location look national now of on opening overview participants place policy present pro
    purpose questions remarks rights round security segment sixth social speakers sponsor
    statement statements tax taxes the time today topic total trade transcript venue warning
    """.split()  # noqa: SIM905
)
LONGEST_HEADING = 80  # words before the first label; more may be a speech
_TOP = 500  # characters
_LONGEST_TURN = 4000  # characters, on average
_MOST_VOICES = 300
_LONGEST_HECKLE = 200  # characters
_FEWEST_QUESTIONS = 3
_ENDING = 150  # characters of a turn, in which a moderator asks or calls on the next speaker
_BRIEF = 0.75  # a moderator's turns are shorter than this part of the wordiest speaker's


@dataclass(frozen=True)
class Turn:
    """What one person says before the next label. The label stands before `start`."""

    speaker: str
    label_start: int
    start: int
    end: int
    words: int


@dataclass(frozen=True)
class Transcript:
    """A text's turns. With none, the text is one speech."""

    turns: tuple[Turn, ...] = ()
    moderators: frozenset[str] = frozenset()
    doubtful: tuple[str, ...] = ()  # labels that were read as headings, and might be people

    @property
    def words(self) -> dict[str, int]:
        """How much each person says, the most first."""
        said: Counter[str] = Counter()
        for turn in self.turns:
            said[turn.speaker] += turn.words
        return dict(said.most_common())


def read_transcript(
    text: str, voices: Collection[str] = (), headings: Collection[str] = (), sure: bool = False
) -> Transcript:
    """Find who says what.

    `voices` are names known to be labels, and `headings` are known not to be. Unless we are `sure`
    that this is a transcript, labels count only where they make an exchange.
    """
    if voices:
        known = "|".join(map(re.escape, voices))
        found = list(map(Label.of, re.finditer(rf"^(?P<colon>{known}):", text, re.MULTILINE)))
    else:
        text = for_labels(_ODD_SPACE.sub(" ", text))
        found = find_all_labels(text)
    labels = [label for label in found if voices or not _is_shout(label, text)]
    if not labels or len({label.name for label in labels}) > _MOST_VOICES:
        return Transcript()
    person = _people(found)
    if not voices:
        labels = _without_headings(labels, person, text)
    not_people = set(map(folded, headings))
    labels = [label for label in labels if folded(person[label.name]) not in not_people]
    order = [name for name, _ in itertools.groupby(person[label.name] for label in labels)]
    if not (voices or sure or _is_exchange(labels, order, text)):
        people = tuple(dict.fromkeys(person[x.name] for x in labels if not x.is_role))
        return Transcript(doubtful=people if len(people) > 1 and labels[0].start < _TOP else ())

    turns = []
    limits = [*(label.start for label in labels), len(text)][1:]
    for label, limit in zip(labels, limits, strict=True):
        said = text[label.end : limit]
        start = limit - len(said.lstrip())
        end = start + len(said.strip())
        turns.append(Turn(person[label.name], label.start, start, end, len(said.split())))
    return Transcript(tuple(turns), _moderators(turns, labels, text))


def opening_turn(text: str, transcript: Transcript) -> Turn:
    """The words before the first label, which belong to nobody that the text names."""
    opening = text[: transcript.turns[0].label_start].rstrip()
    return Turn("", 0, 0, len(opening), len(opening.split()))


def is_nameless(speaker: str) -> bool:
    """Whether a label such as "Speaker 1" may be somebody else in another transcript."""
    return bool(re.fullmatch(rf"{OFFICES}|{ROLES}|speaker[ _]?\w{{1,2}}", folded(speaker)))


def all_but(text: str, kept: Sequence[Turn]) -> list[Span]:
    """The spans to skip so that only the spoken words of some turns count."""
    spans, at = [], 0
    for turn in kept:
        inside = skipped_spans(text[turn.start : turn.end], turn.speaker)
        spans += [(at, turn.start), *((turn.start + a, turn.start + b) for a, b in inside)]
        at = turn.end
    spans += [(at, len(text)), *caption_gaps(text)]
    return merged([(start, end) for start, end in spans if start < end])


def _is_shout(label: Label, text: str) -> bool:
    """A crowd's line does not take the floor. Cleaning skips it inside the speaker's turn."""
    if not re.fullmatch(CROWD, label.name):
        return False
    line = text[label.end : label.end + _LONGEST_TURN].strip().split("\n")[0].strip()
    if label.name == "audience member":
        return len(line) < _LONGEST_HECKLE and line.endswith("!")
    return len(line) < _LONGEST_HECKLE or "?" not in line  # else a question from the floor


def _without_headings(labels: list[Label], person: dict[str, str], text: str) -> list[Label]:
    """Drop "HEALTH CARE:", "Look: we won" and "Mr. Speaker. I rise"."""
    turns = Counter(person[label.name] for label in labels)
    uses = Counter(label.written for label in labels)
    layout = Counter(label.layout for label in labels).most_common(1)[0][0]
    usual = [label for label in labels if turns[person[label.name]] > 1] or labels
    in_capitals = sum(label.capitals for label in usual) > 0.7 * len(usual)
    words = set(re.findall(r"\w+", text))
    mentioned = set(re.findall(r"(?<=[a-z,] )[A-Z]\w+", text))

    function_words = stop_list("english") - {"a", "i", "an", "do", "he", "so"}

    def is_person(label: Label) -> bool:
        once = turns[person[label.name]] == 1
        if once and label.start < _TOP and label.name != "moderator" and not label.capitals:
            rest = text[label.end : label.end + _TOP]
            if _FIELD.match(rest) and "." in rest:  # "Host: Alder Library"
                return False
        if label.is_role or re.fullmatch(rf"{OFFICES}|{_CHAIRS}", label.name):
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


def _people(labels: list[Label]) -> dict[str, str]:
    """Each label's person. "LIND" is "SEN. MARTA LIND", unless there is another Lind."""
    written = {label.name: label.written for label in reversed(labels)}
    neighbours = {frozenset((a.name, b.name)) for a, b in itertools.pairwise(labels)}
    fullest_first = sorted(written, key=lambda name: (-len(titles_and_parts(name)[1]), -len(name)))
    families: dict[str, list[list[str]]] = {}
    for name in fullest_first:
        family = families.setdefault(name.split()[-1], [])
        fitting = [
            group
            for group in family
            # Nobody answers themselves: "ANN LIND" before "MR. LIND" is someone else.
            if all(may_be_one(name, other) for other in group)
            and not (name.split()[0] in ("mr", "mrs") and {name, group[0]} in neighbours)
        ]
        if len(fitting) == 1:
            fitting[0].append(name)
        else:
            family.append([name])
    person = {}
    for family in families.values():
        for group in family:
            surname_only = len(titles_and_parts(group[0])[1]) == 1
            name = shown(written[group[0]], with_title=len(family) > 1 and surname_only)
            person |= dict.fromkeys(group, name)
    return person


def _is_exchange(labels: list[Label], order: list[str], text: str) -> bool:
    """Whether somebody answers, comes back, or is plainly a person."""
    if len({name for name in order if not re.fullmatch(_BYSTANDERS, name.lower())}) < 2:
        return False  # a speech, perhaps with interruptions
    returns = len(order) - len(set(order))
    prose_first = text[: labels[0].start].rstrip().endswith((".", "!", "?"))
    if {label.name for label in labels} <= {"question", "answer"}:
        return not prose_first or (returns > 0 and labels[0].start < _TOP)  # else rhetorical
    if any(x.is_role or x.is_titled or (x.capitals and x.layout != "alone") for x in labels):
        asked = any(label.is_role or re.fullmatch(_CHAIRS, label.name) for label in labels)
        return asked or returns > 0 or len({x.name for x in labels if x.is_titled}) > 1
    # Headings can recur too, but seldom, far apart, and after an opening.
    return returns > prose_first and len(text) < _LONGEST_TURN * len(labels)


def _moderators(turns: list[Turn], labels: list[Label], text: str) -> frozenset[str]:
    """Those labelled as such, those listed as such at the top, and those who hand the floor on."""
    found, titled = set(), set()
    taken, asked = Counter(turn.speaker for turn in turns), Counter[str]()
    for turn, label in zip(turns, labels, strict=True):
        named_so = label.is_role or re.fullmatch(_CHAIRS, label.name)
        if named_so or _JOB.search(text, label.start, label.end):
            found.add(turn.speaker)
        if label.is_titled and label.name.split()[0] not in ("mr", "mrs", "ms"):
            titled.add(turn.speaker)
    for turn, following in itertools.pairwise(turns):
        ending = text[max(turn.start, turn.end - _ENDING) : turn.end]
        called = re.search(rf"\b{re.escape(following.speaker.split()[-1])}\b", ending, re.I)
        asked[turn.speaker] += "?" in ending or bool(called and len(called[0]) > 1)
    said = Transcript(tuple(turns)).words
    others = [name for name in list(said)[1:] if name not in titled]
    first = turns[0]
    if first.speaker in ("Moderator", "Moderators") and taken[first.speaker] == 1:
        listed = re.split(r"[,;(\n]| and ", text[first.start : first.end][:200])
        listed = [name for name in listed if not titles_and_parts(name)[0] and " " in name.strip()]
        found |= {name for name in others if any(may_be_one(name, one) for one in listed)}
    longest = max((said[name] / taken[name] for name in said if taken[name] > 1), default=0)
    for name in others:
        brief = said[name] / taken[name] < longest * _BRIEF
        if brief and asked[name] >= max(_FEWEST_QUESTIONS, taken[name] / 2):
            found.add(name)
    return frozenset(found)
