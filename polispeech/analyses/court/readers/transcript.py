"""Read the Court's own transcript of an argument, as a PDF or as text. It has no times."""

import datetime
import re
from pathlib import PurePath

from polispeech.analyses.court.readers.oyez import Argument, Case, Person, Turn, first_date
from polispeech.corpus.formats import read_file
from polispeech.corpus.limits import HOST, Limits, Quota
from polispeech.corpus.transcripts import read_transcript
from polispeech.errors import InputError
from polispeech.text.spans import blank

_ON_THE_BENCH = ((float("-inf"), 0.0),)
_HEADING = re.compile(r"(?:ORAL|REBUTTAL) ARGUMENT\b.*?\b((?:ON BEHALF OF|FOR|AS)\b.*)")
_DOCKET = re.compile(r"\bNos?\.\s*(\d+\s*[-–\u00ad]\s*\d+|\d+A\d+|\d+,?\s*Orig(?:inal|\.)?)")
_RULE = re.compile(r"(?:[-–\u00ad_]\s*){5,}x?|SUPREME COURT OF THE UNITED STATES")
_CAPTION = re.compile(
    r"(.+?),?\s+(?:Petitioner|Appellant|Plaintiff|Applicant)s?,?\s+v\.\s+(.+?)"
    r"(?:,?\s+(?:Respondent|Appellee|Defendant)s?\b.*)?",
)
_SMALL_WORDS = re.compile(r"(?<=\s)(?:Of|The|And|For|Et|Al)\b|(?<=\w['’])S\b")


def read_argument(name: str, content: bytes, limits: Limits = HOST) -> tuple[Argument, list[str]]:
    """The argument in a file, and notes on what its cover page lacks."""
    documents = read_file(name, content, Quota(limits))
    text = getattr(documents[0], "text", "") if len(documents) == 1 else ""
    text = text.replace("\u00a0", " ")
    transcript = read_transcript(text)
    plain = blank(text, transcript.furniture)
    sections: list[list[Turn]] = [[]]
    described: dict[Person, str] = {}
    lectern, last = None, 0
    for turn in transcript.turns:
        label = " ".join(text[turn.label_start : turn.start].upper().strip(": \n").split())
        person = Person(label, turn.speaker)
        if "JUSTICE" in label:
            person = Person(label, turn.speaker, _ON_THE_BENCH)
        elif person != lectern:
            if lectern:
                sections.append([])
            lectern = person
            heading = _HEADING.search(_spaced(plain[last : turn.label_start]))
            described[person] = described.get(person) or (heading[1] if heading else "")
        sections[-1].append(Turn(person, ((0.0, 0.0, _spaced(transcript.text_of(text, turn))),)))
        last = turn.start
    if not (described and any(t.speaker and t.speaker.seats for s in sections for t in s)):
        raise InputError(
            f"{name} is not the transcript of an argument: it needs turns by counsel and by "
            "justices, labelled like “JUSTICE KAGAN:”. Give the Court's own PDF."
        )
    cover = _spaced(plain[: transcript.turns[0].label_start])
    dated = first_date(cover)
    day = dated or datetime.date.today()
    stem, found = PurePath(name).stem, _DOCKET.search(cover)
    docket = re.sub(r"\s*[-–\u00ad]\s*", "-", found[1]) if found else stem
    parties = _parties(cover)
    title = " v. ".join(parties) if all(parties) else stem
    term = day.year if day.month >= 10 else day.year - 1
    case = Case(term, docket, (), title, parties, tuple(described.items()), ())
    notes = []
    if not dated:
        notes.append(f"{name} gives no date, so it is taken to be of the present term.")
    return Argument(f"{term}.{docket}-t01", case, day, (), tuple(map(tuple, sections))), notes


def _parties(cover: str) -> tuple[str, str]:
    """The first caption's petitioner and respondent, which stand between two rules."""
    for part in _RULE.split(cover):
        caption = _spaced(re.sub(r"(?<!\S)[):](?!\S)", " ", _DOCKET.sub(" ", part)))
        if found := _CAPTION.fullmatch(caption[:1000]):
            return _in_title_case(found[1]), _in_title_case(found[2])
    return "", ""


def _in_title_case(party: str) -> str:
    return _SMALL_WORDS.sub(lambda word: word[0].lower(), party.title())


def _spaced(text: str) -> str:
    return " ".join(text.split())
