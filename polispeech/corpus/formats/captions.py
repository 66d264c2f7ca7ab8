"""SRT and VTT captions as running text, each word once, with voice tags as speaker labels."""

import html
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from polispeech.corpus.caption_gaps import seconds_of
from polispeech.corpus.formats.parts import Document, tidy
from polispeech.corpus.notes import Note
from polispeech.corpus.transcripts.labels import OPENS_WITH_LABEL
from polispeech.errors import InputError
from polispeech.text.sentences import ends_sentence

OPENING = re.compile(r"webvtt|\d+\n[\d:,.]+[ \t]*-->")
_TIME = r"\d+(?::\d+){1,2}(?:[.,]\d{1,3})?"
_TIMING = re.compile(rf"^[ \t]*({_TIME})[ \t]*-->[ \t]*({_TIME})(?!\S).*\n?", re.MULTILINE)
_ARROW = re.compile(r"^[ \t]*\d[\w:.,]*[ \t]*-->", re.MULTILINE)
#: What may follow a cue's words: a note, a style, the next HLS segment's header, the next name.
_NOT_SPOKEN = re.compile(r"\n\n+(?:NOTE|STYLE|REGION)\b|\n\ufeff?WEBVTT\b|\n[ \t]*\n\d+[ \t]*\n\Z")
_NAMED = re.compile(r"([^:\n]{1,60}): ")
_WORD_TIME = re.compile(r"<[\d:.]+>")
_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s+([^<>\n]+)>")
_TAG = re.compile(r"</?[a-zA-Z][^<>\n]*>|\{\\[^{}\n]*\}")
_PAUSE = 2  # seconds that end a paragraph
_NEARLY_ALL = 0.8
_ROLLING = 0.3  # of the cues repeat the end of the one before, and go on


class Cue(NamedTuple):
    start: float  # seconds
    end: float
    text: str  # may hold tags, such as <v Marta Lind>


def read(name: str, text: str) -> Document:
    """An SRT or WebVTT file as one document."""
    cues = list(_cues(text))
    if len(cues) < len(_ARROW.findall(text)):
        raise InputError(f"{name} has a time that is not like 00:01:02,500. Export it again.")
    # A cue that spans two HLS segments stands in both.
    return document_of(name, list(dict.fromkeys(cues)) if text.count("WEBVTT") > 1 else cues)


def document_of(name: str, cues: list[Cue]) -> Document:
    """Cues are joined by a space. A new voice or a pause after a sentence starts a paragraph."""
    voices: dict[str, None] = {}

    def label(tag: re.Match[str]) -> str:
        voice = " ".join(html.unescape(tag[1]).replace(":", " ").split())
        voices[voice] = None
        return f"\n{voice}: "

    marked = (_VOICE.sub(label, _WORD_TIME.sub("", cue.text)) for cue in cues)
    lines = [list(filter(None, tidy(html.unescape(_TAG.sub("", m))).split("\n"))) for m in marked]
    lines, rolling = _unrolled(lines)
    voices = voices or _names_on_every_cue(lines)
    pauses = [0, *(after.start - before.end for before, after in itertools.pairwise(cues))]
    words = _running_text(lines, pauses, voices)
    if not words:
        raise InputError(f"{name} has no captions. Check that it is an SRT or VTT file.")

    notes = Note.at("Rolling captions: each repeated line was read once", [name] if rolling else [])
    if not voices and len(re.findall(r"(?m)^>> ", words)) > 1:
        mixed = "Several voices count as one, because “>>” marks a change and gives no name"
        notes.append(Note(mixed, (name,)))
    return Document(name, words, voices=tuple(voices), notes=notes)


def _cues(text: str) -> Iterator[Cue]:
    """Each timing and the lines below it. In WebVTT, any line may name the next cue."""
    timings = list(_TIMING.finditer(text))
    is_vtt = "WEBVTT" in text[:200]
    for timing, following in itertools.zip_longest(timings, timings[1:]):
        body = "\n" + text[timing.end() : following.start() if following else len(text)]
        body = body[: found.start()] if (found := _NOT_SPOKEN.search(body)) else body
        above = body.removesuffix("\n").rpartition("\n")[0]
        names_next = is_vtt and following and not found and above.endswith("\n")
        words = above if names_next else body
        yield Cue(seconds_of(timing[1]), seconds_of(timing[2]), words.replace("\\N", "\n").strip())


def _names_on_every_cue(cues: list[list[str]]) -> dict[str, None]:
    """Zoom opens each cue with whatever its speaker typed as a name, such as "ann's iPad: "."""
    names = [found[1] for lines in cues if lines and (found := _NAMED.match(lines[0]))]
    is_layout = len(names) >= _NEARLY_ALL * len(cues) and len(set(names)) < len(names) * _NEARLY_ALL
    return dict.fromkeys(names if is_layout else ())


def _unrolled(cues: list[list[str]]) -> tuple[list[list[str]], bool]:
    """Without the lines that scroll up. A chant repeats whole cues, and is kept."""
    fresh, scrolled, before = [], 0, list[str]()
    for lines in cues:
        new = _after_overlap(before, lines)
        scrolled += bool(new) and new != lines
        fresh.append(new)
        before = lines or before
    rolling = scrolled > 1 and scrolled >= _ROLLING * len(cues)
    return (fresh if rolling else cues), rolling


def _after_overlap(before: list[str], lines: list[str]) -> list[str]:
    for count in range(min(len(before), len(lines)), 0, -1):
        *whole, last = before[-count:]
        if lines[: count - 1] == whole and f"{lines[count - 1]} ".startswith(f"{last} "):
            grown = lines[count - 1][len(last) :].strip()  # a line may grow word by word
            return ([grown] if grown else []) + lines[count:]
    return lines


def _running_text(cues: list[list[str]], pauses: list[float], voices: dict[str, None]) -> str:
    labelled = sum(bool(OPENS_WITH_LABEL.match(line)) for lines in cues for line in lines) > 1
    ends = [bool(re.search(r"[.!?…](\s|$)", line)) for lines in cues for line in lines]
    gap = " " if sum(ends) > len(ends) / 50 else "\n"  # unpunctuated text has only its lines
    pieces, speaking = [""], ""
    for lines, pause in zip(cues, pauses, strict=False):
        for at, line in enumerate(lines):
            finished = ends_sentence(pieces[-1]) or pieces[-1].endswith((")", "]"))
            breaks = finished and not at and pause >= _PAUSE
            voice, _, rest = line.partition(":")
            if voice in voices:
                line = rest.strip() if voice == speaking else line
                breaks, speaking = breaks or voice != speaking, voice
            elif found := OPENS_WITH_LABEL.match(line):
                breaks = breaks or finished or found[0].isupper() or line.startswith(">>")
                line = line.removeprefix(">>").lstrip()
            elif line.startswith(">>"):
                unnamed = "UNIDENTIFIED:" if labelled and not voices else ">>"
                breaks, line = True, f"{unnamed} {line.lstrip('> ')}"
            pieces.append(("\n\n" if breaks else gap) + line)
    return tidy("".join(pieces))
