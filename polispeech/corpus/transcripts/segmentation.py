"""Split a text into turns: find its layout, its labels, their people, and where each turn ends."""

import itertools
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterator

from polispeech.corpus.dates import iso_date
from polispeech.corpus.names import may_be_same_person
from polispeech.corpus.transcripts.headings import TOP, is_exchange, speech_labels, without_headings
from polispeech.corpus.transcripts.labels import CROWD, Label, is_flat
from polispeech.corpus.transcripts.model import LONGEST_HEADING, Transcript, Turn
from polispeech.corpus.transcripts.people import find_moderators, name_people, titles_of
from polispeech.corpus.transcripts.recognition import furniture, recognise
from polispeech.text.invisible import Visible
from polispeech.text.sentences import ends_sentence, sentence_spans
from polispeech.text.spans import Span, blank, merge_spans
from polispeech.text.spelling import spelling_key

_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_TITLE = 20  # words at most
_LONGEST_SHOUT = 200  # characters
_LONGEST_CHANT = 60  # characters to a sentence
#: What `read_transcript` gives for a text in which nothing even looks like a label.
NO_LABELS = Transcript()


def read_transcript(
    text: str,
    voices: Collection[str] = (),
    headings: Collection[str] = (),
    sure: bool = False,
    people: Collection[str] = (),
    speaker: str = "",
) -> Transcript:
    """Find who says what.

    `voices` are the only labels, where the format marks them. `people` are known to be no headings,
    and `headings` no people. Unless we are `sure` that this is a transcript, labels count only
    where they make an exchange, are plainly a person's, or name the text's `speaker`.
    """
    visible = Visible(text)
    layout, found, plain = recognise(visible.text, voices)
    first = found[0].start if found else len(plain)
    masthead = layout.masthead and layout.masthead.match(plain, 0, first)
    if not (found or masthead):
        return NO_LABELS
    shouts = {} if voices else dict(_shouts(found, plain))
    found = [label for label in found if label not in shouts]
    person = name_people(found, speaker)
    likely = set(without_headings(found, person, plain))
    are_people, not_people = set(map(spelling_key, people)), set(map(spelling_key, headings))
    likely |= {label for label in found if people and spelling_key(person[label]) in are_people}
    labels = [x for x in found if x in likely and spelling_key(person[x]) not in not_people]
    exchange = bool(labels) and (
        sure or bool(voices) or is_exchange(labels, person, plain, speaker)
    )
    if exchange:
        styles = {(label.style, label.capitals) for label in labels}
        later = (x for x in found if x not in likely and x.start > labels[0].start)
        doubtful = [person[x] for x in later if (x.style, x.capitals) in styles]
    else:
        order = [name for name, _ in itertools.groupby(person[x] for x in labels if not x.is_role)]
        near = len(set(order)) > 1 and (labels[0].start < TOP or len(order) > len(set(order)))
        labels = speech_labels(labels, speaker)
        doubtful = [name for name in order if near and name not in map(person.get, labels)]

    asides = _within_turns(list(layout.asides(visible.text)), labels) if labels else []
    spoken = blank(plain, merge_spans([*shouts.values(), *asides]))
    turns = list(_turns(labels, person, spoken, speaker))
    moderators = find_moderators(turns, labels, spoken, layout.has_hosts and exchange)
    heading = 0
    if labels or masthead:
        top = masthead.end() if masthead else 0
        opening = _turn("", top, top, labels[0].start if labels else len(plain), spoken)
        interrupted = any(label.start < labels[0].start for label in shouts) if labels else False
        opener = _opener(opening, labels, person, moderators, spoken, exchange, interrupted)
        heading = len(plain[:top].split()) + (opening.words if opener is None else 0)
        if opener is not None:
            turns = [turn._replace(speaker=turn.speaker or opener) for turn in (opening, *turns)]

    def original(turn: Turn) -> Turn:
        start, end = visible.original_span(turn.start, turn.end)
        label_start = visible.original_span(turn.label_start, turn.end)[0]
        return turn._replace(label_start=label_start, start=start, end=max(start, end))

    return Transcript(
        turns=tuple(map(original, turns)),
        moderators=moderators,
        doubtful=tuple(dict.fromkeys(doubtful)),
        unsure=() if sure else _unsure(labels, person, are_people),
        is_exchange=exchange,
        heading=heading,
        shouts=tuple(visible.original_span(*span) for span in shouts.values()),
        asides=tuple(visible.original_span(*span) for span in asides),
        furniture=tuple(furniture(text, layout)),
        date=iso_date(masthead.groupdict().get("date") or "") if masthead else "",
        titles=titles_of(labels, person),
        parties={person[label]: label.party for label in labels if label.party},
        states={person[label]: label.state for label in labels if label.state},
    )


def _limits(labels: list[Label], text: str) -> list[int]:
    """Where each label's words must end."""
    return [*(label.start for label in labels), len(text)][1:]


def _paragraph_ends(labels: list[Label], text: str) -> Iterator[int]:
    """Where the first paragraph after each label ends. With no blank lines, a line is one."""
    gap = _BLANK_LINE if _BLANK_LINE.search(text) else re.compile("\n")
    for label, limit in zip(labels, _limits(labels, text), strict=True):
        found = gap.search(text, limit - len(text[label.end : limit].lstrip()), limit)
        yield found.start() if found else limit


def _shouts(labels: list[Label], text: str) -> Iterator[tuple[Label, Span]]:
    """The crowd's lines. Whoever had the floor goes on after them, often with no new label."""
    places = zip(labels, _paragraph_ends(labels, text), _limits(labels, text), strict=True)
    for at, (label, end, limit) in enumerate(places):
        if not CROWD.fullmatch(label.name) or (label.name == "all" and not label.capitals):
            continue
        said = text[label.end : end]
        answered = at + 1 < len(labels) and not labels[at + 1].is_role
        asks = text[label.end : limit].rstrip().endswith("?")
        member = label.name == "audience member"
        answered_at_once = member and not text[end:limit].strip()
        if answered and (asks or answered_at_once) and not said.rstrip().endswith("!"):
            continue  # a question from the floor
        alone = end < limit or text[max(0, label.start - 1)] == "\n" or label.start == 0
        brief = len(said) <= _LONGEST_SHOUT and (alone or answered)
        if not (brief or (member and alone)):
            end = label.end + _chant_length(said)
        yield label, (label.start, end)


def _chant_length(said: str) -> int:
    """The first sentence, and the short exclamations that follow it."""
    first, *rest = sentence_spans(said) or [(0, len(said))]
    end = first[1]
    for start, stop in rest:
        if said[end - 1] != "!" or said[stop - 1] != "!" or stop - start > _LONGEST_CHANT:
            break
        end = stop
    return end


def _within_turns(asides: list[Span], labels: list[Label]) -> list[Span]:
    """Each aside cut off at the next label. One that holds a label's start holds no words."""
    starts = [label.start for label in labels]
    cut = []
    for start, end in asides:
        at = bisect_right(starts, start)
        if at and start >= labels[at - 1].end:
            cut.append((start, min([end, *starts[at : at + 1]])))
    return merge_spans(cut)


def _turn(speaker: str, label_start: int, start: int, limit: int, text: str) -> Turn:
    said = text[start:limit]
    start = limit - len(said.lstrip())
    return Turn(speaker, label_start, start, start + len(said.strip()), len(said.split()))


def _turns(
    labels: list[Label], person: dict[Label, str], text: str, speaker: str
) -> Iterator[Turn]:
    """A turn runs to the next label, unless the speaker goes on after it without one."""
    answers = any(a.is_role and not b.is_role for a, b in itertools.pairwise(labels))
    unlabelled = bool(speaker and labels) and labels[0].start > 0
    unlabelled &= not any(x.is_office or may_be_same_person(speaker, x.name) for x in labels)
    holder, flat = "", is_flat(text)
    places = zip(labels, _paragraph_ends(labels, text), _limits(labels, text), strict=True)
    for label, paragraph_end, limit in places:
        end = limit
        if label.is_role and not answers:
            end = paragraph_end
            if flat:
                end = text.rfind("?", label.end, min(limit, label.end + TOP)) + 1 or end
        elif unlabelled and limit == len(text) and len(text[: labels[0].start].split()) > _TITLE:
            end, holder = paragraph_end, ""
        elif not label.is_role:
            holder = person[label]
        yield _turn(person[label], label.start, label.end, end, text)
        if text[end:limit].strip():
            yield _turn(holder, end, end, limit, text)


def _opener(
    opening: Turn,
    labels: list[Label],
    person: dict[Label, str],
    moderators: frozenset[str],
    text: str,
    exchange: bool,
    interrupted: bool,
) -> str | None:
    """Who says the words before the first label: "" if we cannot tell, None if nobody does."""
    if not opening.words:
        return None
    people = [label for label in labels if person[label] not in moderators]
    if not people:
        return ""
    questioned = labels[0].is_role and labels[0].name not in ("moderator", "host", "announcer")
    if opening.words <= LONGEST_HEADING:
        words = text[opening.start : opening.end]
        is_prose = ends_sentence(words) or words.endswith((")", "]"))
        if not (is_prose and (interrupted or questioned or not exchange)):
            return None
    # A speech often gets its first label only when its speaker resumes after somebody else.
    alone = people[0].is_office or len({person[label] for label in people}) == 1
    return person[people[0]] if (interrupted or questioned) and alone else ""


def _unsure(labels: list[Label], person: dict[Label, str], known: set[str]) -> tuple[str, ...]:
    """Those whose only label is neither plainly a person's nor in the style of the others."""
    turns = Counter(person[label] for label in labels)
    usual = {(label.style, label.capitals) for label in labels if turns[person[label]] > 1}
    return tuple(
        person[label]
        for label in labels
        if turns[person[label]] == 1 and (label.style, label.capitals) not in usual
        if not (label.is_sure or label.is_role or label.is_office)
        if not (label.is_titled and label.capitals) and spelling_key(person[label]) not in known
    )
