"""Tell the speaker's turns in a transcript from other people's."""

import itertools
import re
from collections import Counter

from polispeech.corpus.speaker_labels import CROWD, OFFICES, TITLES, Label, find_labels

_SENTENCE = re.compile(r".*?(?:[.!?](?=\s)|$)", re.DOTALL)
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_NOT_NAME_PARTS = (*TITLES, "the", "jr", "sr", "ii", "iii", "iv")
_COURTESIES = ("mrs", "ms", "dr")
_DOMINANT = 0.65  # of all that named people say
_LONGEST_SHOUT = 200  # characters
_LONGEST_HEADING = 500  # what may stand above a transcript's first turn


def other_turns(text: str, speaker: str) -> list[tuple[int, int]]:
    """The spans of all speaker labels, and of the turns of everyone but `speaker`.

    With no speaker named, whoever says the most is taken to be them. A named speaker who has no
    label in an exchange between others has no words in it.
    """
    labels = find_labels(text)
    if not labels:
        return []
    is_transcript = _is_transcript(labels, speaker, len(text))
    own = _own_names(labels, speaker, len(text), is_transcript)
    labels = _real_labels(labels, own, is_transcript)
    last_own = max((label.start for label in labels if label.name in own), default=-1)
    turns = Counter(label.name for label in labels)
    gap = _BLANK_LINE if _BLANK_LINE.search(text) else re.compile(r"\n")

    spans = []
    speaking = True
    for label, limit in zip(labels, _limits(labels, len(text)), strict=True):
        words_start = limit - len(text[label.end : limit].lstrip())
        found = gap.search(text, words_start, limit)
        paragraph_end = found.start() if found else limit
        if label.name in own:
            speaking, end = True, label.end
        elif re.fullmatch(CROWD, label.name):
            # After a shout, whoever had the floor goes on, often with no new label.
            end = paragraph_end if speaking else limit
            shout = label.name != "audience member" and end - words_start > _LONGEST_SHOUT
            if speaking and shout and (first := _SENTENCE.match(text, words_start, end)):
                end = first.end()
        elif label.start < last_own or _in_exchange(label, turns, own, is_transcript):
            speaking, end = False, limit
        else:  # the speaker may go on with no label, so only a paragraph is given up
            end = paragraph_end
        spans.append((label.start, end))
    return spans


def _in_exchange(label: Label, turns: Counter[str], own: set[str], is_transcript: bool) -> bool:
    """Whether every turn here has a label, so that this one runs to the next."""
    if own:
        return sum(turns[name] for name in own) > 1 and (turns[label.name] > 1 or label.is_role)
    return is_transcript and sum(count > 1 for count in turns.values()) > 1


def _limits(labels: list[Label], length: int) -> list[int]:
    """Where each label's turn must end."""
    return [*(label.start for label in labels), length][1:]


def _is_transcript(labels: list[Label], speaker: str, length: int) -> bool:
    """Whether the text opens with a label, and is an exchange between people."""
    turns = Counter(
        label.name if label.name[-1].isdigit() else label.name.split()[-1] for label in labels
    )
    asked = any(label.is_role for label in labels)
    returning = sum(count for count in turns.values() if count > 1) > len(labels) / 2
    if speaker and not _naming(speaker, Counter(label.name for label in labels)):
        # Much is lost if "Amount:" and "Account:" are taken for other people.
        personal = [x.capitals or x.is_titled or len(x.name.split()) == 2 for x in labels]
        returning &= sum(personal) > 0.8 * len(labels)
    opens = labels[0].start < min(_LONGEST_HEADING, length // 2)
    return opens and len(turns) > 1 and (asked or returning)


def _own_names(labels: list[Label], speaker: str, length: int, is_transcript: bool) -> set[str]:
    """The labels under which the speaker speaks."""
    said: Counter[str] = Counter()
    for label, limit in zip(labels, _limits(labels, length), strict=True):
        if not label.is_role:
            said[label.name] += limit - label.end
    offices = [name for name, _ in said.most_common() if re.fullmatch(OFFICES, name)]
    main = _main_talker(labels, said)
    if not _name_parts(speaker) and is_transcript:
        return main

    surname_last = " ".join(reversed(re.sub(r"\(.*\)|,? [JS]r\b", "", speaker).split(",")))
    own = _naming(surname_last, said) or _naming(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", speaker), said)
    if offices and (is_transcript or offices[0].startswith("the ")):
        office = offices[0]
        # "MRS. OBAMA" introduces "THE PRESIDENT", who says far more.
        relatives = all(name.split()[0] in _COURTESIES for name in own)
        if relatives and said[office] > sum(said[name] for name in own):
            return {office}
        if any(name.startswith(office.removeprefix("the ") + " ") for name in own):
            own.add(office)
    # One person's speech, with interruptions, is the same speech under any name.
    first = labels[0]
    opens = first.name in main and first.start == 0 and first.is_titled and first.capitals
    answers = opens or any(a.is_role and b.name in main for a, b in itertools.pairwise(labels))
    dominant = sum(said[name] for name in main) > _DOMINANT * said.total()
    return own or (main if answers and dominant else set())


def _main_talker(labels: list[Label], said: Counter[str]) -> set[str]:
    """The labels of whoever says the most."""
    neighbours = {frozenset((a.name, b.name)) for a, b in itertools.pairwise(labels)}
    people = []
    for name in said:
        # Nobody answers themselves: "ANN LIND" before "MR. LIND" is someone else.
        others = {o for o in said if {name, o} in neighbours and o != name}
        people.append(
            _naming(name, Counter({o: said[o] for o in said if o not in others})) | {name}
        )
    top = max(said, key=said.__getitem__, default="")
    biggest = max(people, key=lambda names: sum(said[name] for name in names), default=set())
    return people[list(said).index(top)] if top in biggest else biggest


def _naming(person: str, said: Counter[str]) -> set[str]:
    """The labels that have a person's surname and no other first name, or their first name."""
    wanted = _name_parts(person)
    family = {name: _name_parts(name) for name in said}
    by_first_name = {name for name, parts in family.items() if parts and parts == wanted[:1]}
    family = {name: parts for name, parts in family.items() if parts and parts[-1:] == wanted[-1:]}
    if len(wanted) == 1 and (full := [name for name in family if len(family[name]) > 1]):
        wanted = family[max(full, key=said.__getitem__)]
    own = {
        name
        for name, parts in family.items()
        if parts == wanted[-len(parts) :] or parts[0][0] == wanted[0][0]
    }
    couple = sorted(name for name in own if name.split()[0] in ("mr", "mrs"))
    if len({name.split()[0] for name in couple}) > 1:
        own.remove(min(couple, key=said.__getitem__))
    return own or (set(family) if len(family) == 1 and len(said) > 1 else by_first_name)


def _real_labels(labels: list[Label], own: set[str], is_transcript: bool) -> list[Label]:
    """Drop headings: names that neither recur, nor look like the speaker's and get an answer."""
    turns = Counter(label.name for label in labels)
    own_labels = [label for label in labels if label.name in own]
    last_own = own_labels[-1].start if own_labels else -1
    styles = {label.capitals for label in own_labels}

    def is_real(label: Label) -> bool:
        if label.name in own or label.is_role:
            return True
        if not own:
            return is_transcript and (turns[label.name] > 1 or label.is_titled)
        if label.dotted:  # "Mr. Speaker. Members of Congress" opens a speech
            answered = label.start < last_own or turns[label.name] > 1
            return answered and bool(_name_parts(label.name) or label.name.startswith("the "))
        alike = label.capitals or label.capitals in styles
        answered = label.start < last_own and alike
        recurring = turns[label.name] > 1 and (alike or " " in label.name)
        return label.is_titled or answered or recurring

    return [label for label in labels if is_real(label)]


def _name_parts(name: str) -> list[str]:
    return [part for part in re.findall(r"[^\W\d_]+", name.lower()) if part not in _NOT_NAME_PARTS]
