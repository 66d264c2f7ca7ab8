"""What stands between the words of captions: timestamps, cue numbers, tags and blank lines.

A gap is skipped like a stage direction, but the sentence runs on across it.
"""

import re
from collections import Counter
from itertools import pairwise

from polispeech.text.sentences import ends_sentence
from polispeech.text.spans import Span, blank, merge_spans, overwrite, with_space

_FEWEST_STAMPS = 3
_FEWEST_LINES = 8
_MOST = 0.8  # of the stamps or lines: enough to be the text's layout
_SURELY_CAPTIONS = 40  # stamps, whatever their pace, if nearly all rise
_NEARLY_ALL = 0.95
_SLOWEST = 1  # words a second
_CHARACTERS_A_STAMP = 1500  # at most, on average
_CHARACTERS_AN_INLINE_STAMP = 300
_LONGEST_CAPTION = 100  # characters
_LONGEST_LINE = 50
_NAME_LINES = 0.2  # their least share of the lines, where each caption has a name above it

_CLOCK = r"\d{1,3}(?::\d\d){1,2}(?:[.,:;]\d{1,3})?"
_LOOSE_CLOCK = r"\d{1,3}(?::\d\d?){1,2}(?:[.,]\d{1,3})?"
_ANY_CLOCK = re.compile(r":\d\d?(?<=\d:\d\d)")
_TIMING = re.compile(
    rf"(?<![\d:]){_LOOSE_CLOCK}[ \t]*(?:--?>|[–—]>|→)[ \t]*{_LOOSE_CLOCK}"
    r"(?: +(?:align|line|position|size|vertical|region|[XY][12]):\S+)*"
)
_CUE_NAME = re.compile(r"(?<!\S)(?:\d+|[\da-f-]{36}\S*)[ \t]*\r?\n?[ \t]*\Z")
_STAMP = re.compile(
    rf"(?<![\w:.,])[\[(]?({_CLOCK})(?: ?[-–,] ?{_CLOCK})?[\])]?(?![\d:]\d)"
    r"(?:(?<=[\])])|(?!\w))(?: ?[-–|:](?= ))?"
)
_MARKUP = re.compile(
    rf"""(?: \A\W{{0,3}} | (?<=\n) ) WEBVTT\b .* (?: \r?\n [\w-]+[:=] .* )*
      | (?: (?<=\n\n) | (?<=\n\r\n) ) (?:NOTE|STYLE|REGION)\b .* (?: \n .*\S.* )*
      | </?(?:[bciuv]|font|lang|{_CLOCK})\b [^<>\n]{{0,80}} >
      | \{{\\an\d\}} | &nbsp; | (?:>|&gt;){{2,3}}
    """,
    re.VERBOSE,
)
_SEGMENTS = re.compile(r"\s*start\tend\ttext\b")  # Whisper's TSV
_SEGMENT = re.compile(rf"\A{_SEGMENTS.pattern}|^\d+\t\d+\t", re.MULTILINE)
_VOICE = re.compile(r"<v(?:\.\S+)? ([^<>\n]{1,80})>")
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_BLANK_LINES = re.compile(r"\n[ \t\r]*\n\s*")


def caption_gaps(text: str) -> list[Span]:
    """The gaps of `text` with the space around them, in order; none unless it is captions."""
    found = _timings(text)
    if not found:
        return _double_spacing(text)
    is_vtt = "WEBVTT" in text[:10]
    found += [m.span() for m in _MARKUP.finditer(text) if is_vtt or not m[0][0].isalpha()]
    found += _rolled_lines(blank(text, merge_spans(found)))
    return merge_spans([with_space(text, *span) for span in merge_spans(found)])


def closed(gap: str) -> str:
    """What is read in place of a gap: as many spaces, with no more than one line break."""
    return "\n".ljust(len(gap)) if "\n" in gap else " " * len(gap)


def for_labels(text: str) -> str:
    """A copy of the same length, in which captions' layout neither hides nor mimics a label."""
    gaps = [gap for gap in caption_gaps(text) if gap[0] == 0 or "\n" in text[slice(*gap)]]
    # "Ann Lind 1:23" is a label, and needs its time.
    plain = blank(text, [(text.find("\n", a, b) if a else a, b) for a, b in gaps]) if gaps else text
    if gaps and "<v" in text:
        plain = overwrite(plain, [(m.start(1) - 1, f"{m[1]}: ") for m in _VOICE.finditer(text)])
    if not _has_short_lines(plain):
        return plain
    lines = list(_LINE.finditer(plain))
    if sum(len(line[0]) <= _LONGEST_LINE for line in lines) <= _MOST * len(lines):
        return plain
    # A line such as "BELIEVE ME" can recur, but names on lines of their own alternate with speech.
    bare = [line for line in lines if not re.search(r"[:.]", line[0])]
    uses = Counter(line[0] for line in bare)
    if sum(uses[a[0]] > 2 >= uses[b[0]] for a, b in pairwise(lines)) > _NAME_LINES * len(lines):
        return plain
    return overwrite(plain, [(line.start(), "x") for line in bare])


def seconds_of(clock: str) -> float:
    """A time such as "1:02" or "0:01:02,500". A fourth field counts frames, and is dropped."""
    fields = reversed(re.sub("[,;]", ".", clock).split(":")[:3])
    return sum(float(field) * 60**at for at, field in enumerate(fields))


def _has_short_lines(text: str) -> bool:
    return "\n" in text and text.count("\n") >= max(_FEWEST_LINES, len(text) / _LONGEST_CAPTION)


def _timings(text: str) -> list[Span]:
    """Times that keep rising all through the text. "At 9:30" and "John 3:16" are speech."""
    if _SEGMENTS.match(text):
        return [match.span() for match in _SEGMENT.finditer(text)]
    if ":" not in text or not (_ANY_CLOCK.search(text) or (">" in text and "-->" in text)):
        return []
    if timings := [match.span() for match in _TIMING.finditer(text)]:
        names = (_CUE_NAME.search(text, max(0, start - 60), start) for start, _ in timings)
        return timings + [name.span() for name in names if name]
    stamps = list(_STAMP.finditer(text))
    leading = [stamp for stamp in stamps if _opens_line(text, stamp.start())]
    reach = _CHARACTERS_AN_INLINE_STAMP
    if len(leading) > len(stamps) / 2:
        stamps, reach = leading, _CHARACTERS_A_STAMP
    if len(stamps) < max(_FEWEST_STAMPS, len(text) / reach):
        return []
    throughout = stamps[-1].start() - stamps[0].start() > len(text) / 2
    return [stamp.span() for stamp in stamps] if throughout and _keep_pace(text, stamps) else []


def _keep_pace(text: str, stamps: list[re.Match[str]]) -> bool:
    """Whether the times rise as speech does. A schedule or an index has few words for its time."""
    steps = [
        (seconds_of(b[1]) - seconds_of(a[1]), len(text[a.end() : b.start()].split()))
        for a, b in pairwise(stamps)
    ]
    if len(steps) >= _SURELY_CAPTIONS:
        return sum(seconds >= 0 for seconds, _ in steps) >= _NEARLY_ALL * len(steps)
    return sum(0 < seconds * _SLOWEST <= words for seconds, words in steps) >= _MOST * len(steps)


def _double_spacing(text: str) -> list[Span]:
    """The blank lines inside sentences, where nearly every short line is followed by one."""
    if not _has_short_lines(text):
        return []
    breaks = [found.span() for found in _BLANK_LINES.finditer(text)]
    blocks = [text[a:b] for (_, a), (b, _) in pairwise([(0, 0), *breaks])]
    inside = [
        with_space(text, *gap)
        for gap, block in zip(breaks, blocks, strict=True)
        if block.strip() and not ends_sentence(block)
    ]
    short = sum(len(block) for block in blocks if len(block) <= _LONGEST_CAPTION)
    is_layout = short >= _MOST * sum(map(len, blocks)) > len(text) / 2
    return inside if is_layout and len(inside) >= max(_FEWEST_LINES, len(blocks) / 2) else []


def _rolled_lines(plain: str) -> list[Span]:
    """Roll-up captions show each line again above the next."""
    lines = list(_LINE.finditer(plain))
    again = [b.span() for a, b in pairwise(lines) if a[0].split() == b[0].split()]
    return again if len(again) >= max(_FEWEST_STAMPS, len(lines) / 3) else []


def _opens_line(text: str, at: int) -> bool:
    before = text[max(0, at - 20) : at].rstrip(" \t\ufeff")
    return not before or before[-1] in "\r\n"
