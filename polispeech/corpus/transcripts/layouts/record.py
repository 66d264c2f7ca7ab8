"""The Congressional Record: `  Mr. LIND of Ohio. Mr. Speaker, I rise`"""

import re
from bisect import bisect_left
from collections.abc import Iterator

from polispeech.corpus.transcripts.labels import AFTER_SENTENCE, Label, is_flat
from polispeech.corpus.transcripts.layouts.model import Layout, has, spans_like
from polispeech.text.spans import Span

_MEMBER = (
    r"(?:Mrs?\.?|Ms\.?|Miss) +"
    r"(?:(?:[A-Z]\.|[A-ZÀ-Þ][\w'’-]*[A-ZÀ-Þ]|(?i:de|la|van|von|st\.)) +){0,3}"
    r"[A-ZÀ-Þ][\w'’-]*(?<=[A-ZÀ-Þ]{2})"
)
_OF_STATE = r"(?:\s+of\s+(?P<state>[A-Z][a-z]+(?:\s+[A-Z][a-z]+){0,2}))?"
_ADDRESS = r"(?:Mr\.|Madam) +(?:Speaker|President|Chair(?:man|woman)?)\b"
_PRESIDING = (
    r"The +(?:ACTING +|Acting +)?(?:SPEAKER|PRESIDING +OFFICER|CHAIR(?:MAN|WOMAN)?|CLERK|"
    r"CHIEF JUSTICE|VICE +PRESIDENT|PRESIDENT(?= +(?i:pro)))(?i: +pro +tempore)?"
)
_RECORD_LABEL = re.compile(
    rf"(?:(?P<marked>{_MEMBER}|The PRESIDENT){_OF_STATE}|(?P<chair>{_PRESIDING}))"
    r"(?: +\([^()]{1,60}\))?\.(?=\s|--|\Z)"
)
_SAYS_ADDRESS = re.compile(rf"\s+{_ADDRESS}")
_NARRATION = re.compile(
    r"""The\ (?:(?:senior|assistant|legislative|bill|executive|Acting)\s+)*[Cc]lerk\s+
        (?:read|proceeded|called|(?:re)?designated|announced)\b
      | The\ (?:text\ of|material\ (?:previously\ )?referred|amendments?|bill|resolution|result|
        yeas\ and\ nays|vote|question|nominations?|letters?|articles?)\b(?:[^.]|\.\s\d){0,160}?
        (?:\bfollows?:|was\s+announced|was\s+taken\b|resulted)
      | (?:The|A|So\ the)\ (?:motion|amendments?|(?:joint\ |concurrent\ )?resolution|bill|preamble|
        nominations?|recorded\ vote|previous\ question|yeas\ and\ nays|rules)(?:\ \([^()]{1,40}\))?
        (?:,\ as\ \w+,|\ to\ \w+)?\s+(?:was|were)\s+(?:agreed\s+to|rejected|ordered|confirmed|
        passed|refused|laid\s+on\s+the\s+table)(?:\.|\s+to\s+be\s+engrossed)
      | There\ (?:being\ no\ objection,|was\ no\ objection\.)
      | (?:Accordingly|Thereupon|Whereupon),?\ \(?at\ \d
      | By\ (?:Mrs?|Ms)\.\ [A-Z]\w*[A-Z]{2}\b | (?:AYES|NOES|YEAS|NAYS)--\d | _{15} | </pre>""",
    re.VERBOSE,
)
_PARAGRAPH = re.compile(r"\n(?:\s*\n|[ \t]|(?=<))\s*+")
_SENTENCE = re.compile(rf"{AFTER_SENTENCE} *+|(?<=\s)(?=[_<])")
_RESUMES = re.compile(rf"\n(?:\n|  |\n  ){_ADDRESS},")
# Bills, letters, headings and roll calls are set five spaces or more from the margin.
_small_type = spans_like(r"     ++(?:\S| (?! )){1,80}+(?:\S| (?! ))*+(?:  ?(?=\n))?")


def _record_labels(text: str) -> Iterator[Label]:
    """A label opens a paragraph or a sentence. "my friend, Mr. LIND." is none."""
    for match in _RECORD_LABEL.finditer(text):
        before = text[max(0, match.start() - 4) : match.start()]
        last = before.rstrip()[-1:]
        inside = (last.islower() or last in (",", "(", "[")) and not before[-2:].isspace()
        if not inside or _SAYS_ADDRESS.match(text, match.end()):
            yield Label.of(match)


def _record_asides(text: str) -> Iterator[Span]:
    """After the clerk's narration, nobody speaks until a new label or a new address."""
    yield from _small_type(text)
    resumptions = [*(found.start() for found in _RESUMES.finditer(text)), len(text)]
    for opening in (_SENTENCE if is_flat(text) else _PARAGRAPH).finditer(text):
        if _NARRATION.match(text, opening.end()):
            yield opening.end(), resumptions[bisect_left(resumptions, opening.end())]


RECORD = Layout(
    "Congressional Record",
    has(
        r"M(?<![(\[]M)(?:rs?|s|iss)\.? +(?:De La |Van |[A-Z]\. )?[A-Z]\w*?[A-Z'’]{2}",
        r"The (?:Acting CH|[A-Z]{5})",
        r"\[Congressional Record",
    ),
    _record_labels,
    accepts=lambda label: label.style == "dotted" and not label.capitals,
    masthead=re.compile(
        r"(?s).{0,300}?\[Congressional Record[^\]]{0,80}?\(\w+, (?P<date>\w+ \d+, \d{4})\)\].*"
    ),
    asides=_record_asides,
    furniture=spans_like(r"\[\[Page \w+\]\]|\{time\} +\d{4}"),
    has_hosts=False,
)
