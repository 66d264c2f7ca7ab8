"""Which side a justice is speaking to. Where the record does not say, the side is "".

No field of Oyez states it. It follows from who is at the lectern, and from the free text that
describes that advocate: by role, or else by party. Failing both, the order of speaking may tell.
"""

import itertools
import re
from typing import NamedTuple

from polispeech.analyses.court.model.hearings import OPPOSITE, PETITIONER, RESPONDENT
from polispeech.analyses.court.model.names import docket_key, name_parts, party_words
from polispeech.analyses.court.readers.oyez import Argument, Case, Person, Turn

_ROLE = re.compile(
    r"\b(?:(pe\w{2,5}oner|appellant|plaintiff|applicant)|res?pond[ea]nt|appellee|defendant)"
)
_SUPPORT = re.compile(r"\b(?:supporting|in support|urging)\b(.*)")
_JUDGMENT = re.compile(r"\b(?:(revers|vacat)|affirm|judge?ments?\b|decision below)")
_DOCKET = re.compile(r"\d+-\d+")
_CLIENT = re.compile(r"\b(?:for|behalf of)\b(.*)")
_UNDECIDED = re.compile(r"neither|\bin part\b")
_FEDERAL_CLIENT = re.compile(r"\bunited states\b(?! house| senate)|\bfederal (?:part|govern)")
_FEDERAL_PARTY = re.compile(
    r"^(?:the )?united states(?: of america)?(?:,? et al\.?)?$|president of the united states"
    r"|attorney general(?:,? et al\.?)?$|^(?:federal \w+|securities and exchange) commission"
    r"|secretary of (?:the )?(?:army|commerce|education|health|homeland|interior|labor|treasury)"
    r"|^(?:environmental protection agency|department of)"
)
_UNNAMED_RUN = 3  # this many unnamed turns in a row are another advocate, not a stray remark
_STRAY_WORDS = 10


class SidedTurn(NamedTuple):
    section: int
    turn: Turn
    advocate: str  # at the lectern
    side: str


def advocate_sides(case: Case) -> dict[Person, str]:
    """Each listed advocate's side in the lead docket, which the votes are recorded under."""
    described: dict[Person, str] = {}
    for person, description in case.advocates:
        described[person] = described.get(person, "") + " " + _plain(description)
    roles = {person: _roles(text) for person, text in described.items()}
    lead = docket_key(case.docket)
    # When the petitioner argues for affirmance, as the government did in Windsor, "respondent"
    # does not say what the others want.
    upside_down = any(
        (_first_role(_SUPPORT.sub("", text)), _judgment_side(text)) == (PETITIONER, RESPONDENT)
        for text in described.values()
    )
    # A companion docket's petitioner is an ally only if one advocate opposes them all. Otherwise
    # it may be a cross-petition.
    crossed = any(len({side for side, _ in held}) > 1 for held in roles.values())
    opposed = {
        OPPOSITE[side]
        for held in roles.values()
        for side, dockets in held
        if not crossed and (not dockets or (lead in dockets and len(dockets) > 1))
    }
    sides = {}
    for person, text in described.items():
        held = roles[person]
        here = {side for side, dockets in held if not dockets or lead in dockets}
        here = here or {side for side, _ in held} & opposed
        by_role = here.pop() if len(here) == 1 else ""
        by_caption = by_role if held else _party_side(text, case.parties)
        wanted = _judgment_side(text) or ("" if upside_down else by_caption)
        sides[person] = "" if _UNDECIDED.search(text) else wanted
    return sides


def turn_sides(argument: Argument) -> list[SidedTurn]:
    """Each turn by a justice, in the order spoken."""
    sides = advocate_sides(argument.case)
    counsel = [
        [turn for turn in section if not argument.on_bench(turn)] for section in argument.sections
    ]
    by_order = _order_sides(argument, counsel, sides)
    found = []
    for number, section in enumerate(argument.sections):
        marks = _lectern_marks(section, argument)
        before, after = _carried(marks), _carried(marks[::-1])[::-1]
        stray = _is_stray(number, counsel)
        for turn, *neighbours in zip(section, before, after, strict=True):
            if argument.on_bench(turn):
                around = [] if stray else [mark[0] for mark in neighbours if mark]
                heard = {_side_of(person, sides) for person in around}
                name = around[0].name if around and around[0] else ""
                side = heard.pop() if len(heard) == 1 else ""
                found.append(SidedTurn(number, turn, name, side or by_order.get(number, "")))
    return found


def federal_sides(case: Case) -> tuple[str, str]:
    """The side that the United States is on as a party, and the one it supports as an amicus."""
    sides = advocate_sides(case)
    supported = {
        sides[person]
        for person, text in case.advocates
        if "united states" in text.lower() and "amic" in text.lower()
    }
    as_party = _one_side(*map(_is_federal, case.parties))
    return as_party, _one_side(PETITIONER in supported, RESPONDENT in supported)


def _plain(description: str) -> str:
    text = re.sub(r"[‐-―−]", "-", description.lower().replace("\u00ad", ""))
    return re.sub(r"cross[- ]\w+", " ", text)


def _first_role(text: str) -> str:
    found = _ROLE.search(text)
    return (PETITIONER if found[1] else RESPONDENT) if found else ""


def _roles(text: str) -> list[tuple[str, set[str]]]:
    """The roles that a description names, each with the dockets that follow it.

    What the advocate supports outranks who they are: "respondent in support of the petitioner".
    """
    if (support := _SUPPORT.search(text)) and _ROLE.search(support[1]):
        text = support[1]
    found = list(_ROLE.finditer(text))
    ends = [*(role.start() for role in found[1:]), len(text)]
    return [
        (_first_role(role[0]), set(map(docket_key, _DOCKET.findall(text[role.end() : end]))))
        for role, end in zip(found, ends, strict=False)
    ]


def _judgment_side(text: str) -> str:
    """The petitioner's side wants the judgment reversed, and the respondent's wants it kept."""
    support = _SUPPORT.search(text)
    wanted = {bool(found[1]) for found in _JUDGMENT.finditer(support[1])} if support else set()
    return (PETITIONER if wanted.pop() else RESPONDENT) if len(wanted) == 1 else ""


def _party_side(text: str, parties: tuple[str, str]) -> str:
    """The side of the one party that a description names: "for Texas", "supporting Russo"."""
    named = _SUPPORT.search(text) or ("amic" not in text and _CLIENT.search(text))
    if not named:
        return ""
    if _FEDERAL_CLIENT.search(named[1]):
        first, second = map(_is_federal, parties)
    elif "private part" in named[1]:
        second, first = map(_is_federal, parties)
    else:
        words, (ours, theirs) = party_words(named[1]), map(party_words, parties)
        first, second = bool(words & ours - theirs), bool(words & theirs - ours)
    return _one_side(first, second)


def _one_side(first: bool, second: bool) -> str:
    if first == second:
        return ""
    return PETITIONER if first else RESPONDENT


def _is_federal(party: str) -> bool:
    return bool(_FEDERAL_PARTY.search(party.lower().strip()))


def _order_sides(
    argument: Argument, counsel: list[list[Turn]], sides: dict[Person, str]
) -> dict[int, str]:
    """Sides by section, from the order of speaking, where the descriptions take no position.

    One side opens and has the rebuttal. The other speaks last before it, with all who follow its
    first advocate. A party in between is with the opener, but an amicus may be for neither.
    """
    case = argument.case
    voices = [{turn.speaker for turn in turns} - {None} for turns in counsel]
    if len(voices) < 3 or voices[0] != voices[-1] or any(len(heard) > 1 for heard in voices):
        return {}
    speakers = [next(iter(heard), None) for heard in voices]
    known = [_side_of(person, sides) for person in speakers]
    # Of several sittings or dockets, the one that is argued first need not be the caption's.
    alone = len(case.recordings) <= 1 and not case.other_dockets
    opener = known[0] or OPPOSITE[known[-2]] or (PETITIONER if alone else "")
    if not opener or known[-2] == opener or (speakers[0] and speakers[0] in speakers[1:-1]):
        return {}
    last = len(speakers) - 1
    answer = known.index(OPPOSITE[opener]) if OPPOSITE[opener] in known else last - 1
    if opener in known[answer:last]:
        return {}
    texts = {person.identifier: _plain(text) for person, text in case.advocates}
    found = {}
    for number, person in enumerate(speakers):
        text = texts.get(person.identifier, "") if person else ""
        if known[number] or _UNDECIDED.search(text) or _ROLE.search(text) or _JUDGMENT.search(text):
            continue
        if answer <= number < last:
            found[number] = OPPOSITE[opener]
        elif number in (0, last) or (known[answer] and _is_for_a_party(text)):
            found[number] = opener
    return found


def _is_for_a_party(text: str) -> bool:
    """Not for an amicus or an intervenor, nor the United States, which is often one of those."""
    return bool(_CLIENT.search(text)) and not re.search("amic|interven|united states", text)


def _side_of(person: Person | None, sides: dict[Person, str]) -> str:
    """Oyez sometimes holds one person twice, with and without a middle initial."""
    if person is None:
        return ""
    parts = name_parts(person.name)
    same = {side for other, side in sides.items() if other.identifier == person.identifier} - {""}
    for other, side in sides.items() if parts and not same else ():
        other_parts = name_parts(other.name)
        if side and other_parts[:1] == parts[:1] and other_parts[-1:] == parts[-1:]:
            same.add(side)
    return same.pop() if len(same) == 1 else ""


def _carried(marks: list[tuple[Person | None] | None]) -> list[tuple[Person | None] | None]:
    """Each mark, or else the last one before it."""
    last = None
    return [(last := mark or last) for mark in marks]


def _lectern_marks(
    section: tuple[Turn, ...], argument: Argument
) -> list[tuple[Person | None] | None]:
    """For each turn, who it shows to be at the lectern; None for a justice or a stray voice."""
    marks: list[tuple[Person | None] | None] = [None] * len(section)
    counsel = [(at, turn.speaker) for at, turn in enumerate(section) if not argument.on_bench(turn)]
    for speaker, turns in itertools.groupby(counsel, key=lambda turn: turn[1]):
        run = list(turns)
        for at, _ in run if speaker or len(run) >= _UNNAMED_RUN else ():
            marks[at] = (speaker,)
    return marks


def _is_stray(number: int, counsel: list[list[Turn]]) -> bool:
    """Whether a section is a few words, filed under the wrong advocate, inside another's time."""
    speakers = [{turn.speaker for turn in turns} - {None} for turns in counsel]
    if not 0 < number < len(counsel) - 1 or speakers[number] == speakers[number - 1]:
        return False
    words = sum(len(text.split()) for turn in counsel[number] for _, _, text in turn.blocks)
    broken_off = any(turn.blocks and "--" in turn.blocks[-1][2] for turn in counsel[number])
    speaks_elsewhere = speakers.count(speakers[number]) > 1
    inside = speakers[number - 1] == speakers[number + 1]
    return inside and speaks_elsewhere and broken_off and words < _STRAY_WORDS
