"""Captions and typography must not change what the analyses read."""

import re
import textwrap
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from polispeech.analyses.markers.model.contexts import passages
from polispeech.analyses.markers.model.finder import Finder
from polispeech.corpus import Corpus
from polispeech.corpus.caption_gaps import caption_gaps, for_labels
from polispeech.text import SKIP, find_phrases, tokenize
from polispeech.text.invisible import Visible
from polispeech.text.paragraphs import find_paragraphs

SPEECH = (
    "Of course we must protect working families in 2031, and I think that perhaps the harbour "
    "tax isn't fair. The truth is that small businesses need to grow, and they may well do so. "
    "Nobody in this region has seen the style of these insiders change. We will always stand up "
    "for public schools, clean water and honest government. Am I certain? Absolutely. "
) * 3
LINES = textwrap.wrap(re.sub(r"[.,?]", "", SPEECH).upper(), 24)
FINDER = Finder(["of course", "must", "perhaps", "need to", "certain", "absolutely"])


def captions(layout, lines=LINES):
    return "".join(
        layout.format(
            n=n + 1, line=line, before=lines[n - 1] if n else "",
            a=f"{2 * n // 60:02}:{2 * n % 60:02}",
            b=f"{2 * (n + 1) // 60:02}:{2 * (n + 1) % 60:02}",
        )
        for n, line in enumerate(lines)
    )  # fmt: skip


@cache
def read(text, speaker=""):
    """All that reaches a model: the words, phrases, paragraphs and markers' contexts."""
    corpus = Corpus.from_text(text, speaker)
    assert corpus.documents["text"][0] == text and len(corpus.spoken[0]) == len(text)
    return (
        corpus.language,
        corpus.words[0],
        find_phrases(tokenize(corpus.spoken), 2).key.tolist(),
        find_paragraphs(corpus.spoken)["text"].tolist(),
        list(passages(FINDER.table(corpus.spoken))),
    )


def said(text, speaker=""):
    return " ".join(Corpus.from_text(text, speaker).spoken[0].split())


@pytest.mark.parametrize(
    "text",
    [
        captions("{n}\n00:{a},000 --> 00:{b},000\n{line}\n\n"),
        captions("{n}\r\n00:{a},000 --> 00:{b},000\r\n{{\\an8}}<i>{line}</i>\r\n\r\n"),
        captions("{n} 00:{a},000 --> 00:{b},000 {line} "),
        "WEBVTT\nKind: captions\n\nNOTE by a\nmachine\n\n"
        + captions("{a}.000 --> {b}.000 align:start position:0%\n<c>{line}</c>\n\n"),
        captions("{a}.000 --> {b}.000\n{before}\n{line}\n\n"),
        captions("0:{a}.000,0:{b}.000\n{line}\n\n"),
        captions("[00:{a}] {line}\n"),
        captions("({a}) {line}\n"),
        captions("{a} - {line}\n\n"),
        captions("00:{a}:12\t{line}\n"),
        captions("{a}\n{line}\n"),
        captions("{a} {line} "),
        captions("{line}\n\n"),
    ],
    ids=lambda text: repr(text[:28]),
)
def test_every_layout_reads_as_the_bare_words(text):
    assert read(text) == read(" ".join(LINES))


def test_a_phrase_across_a_break_has_its_true_offsets():
    text = captions("[{a}] {line}\n", ["WE ALL KNOW OF", "COURSE THAT WE", "WILL WIN TODAY"])
    ((start, end, _),) = FINDER(Corpus.from_text(text).spoken[0])
    assert text[start:end] == "OF\n[00:02] COURSE"


def test_applause_between_captions_still_ends_a_sentence():
    text = captions("[{a}] {line}\n", ["WE WILL CUT THE", "(APPLAUSE) TAX RATES", "FOR ALL OF YOU"])
    assert SKIP in Corpus.from_text(text).spoken[0]
    assert said(text) == "WE WILL CUT THE TAX RATES FOR ALL OF YOU"


def test_recurring_lines_are_not_speakers():
    lines = [
        line
        for third in range(3)
        for line in ("BELIEVE ME", *(f"{said} {third}" for said in LINES[:14]), "FOLKS")
    ]
    assert said("\n".join(lines)) == " ".join(lines)


@pytest.mark.parametrize("label", ["{}: ", ">> {}: ", "<v {}>", "{}\n"])
def test_other_voices_in_captions_are_left_out(label):
    names = ["MARTA LIND", "TOBIAS OKAFOR"] * 5
    lines = [label.format(name) + line for name, line in zip(names, LINES, strict=False)]
    text = captions("{a}.000 --> {b}.000\n{line}\n\n", lines)
    assert said(text, "Marta Lind") == " ".join(LINES[:10:2])


@pytest.mark.parametrize(
    "text",
    [
        SPEECH,
        "At 8:46 it began. At 9:03 we knew. By 9:37 we had read John 3:16, and at 10:28 we wept.",
        "9:00 Welcome\n9:30 Town meeting\n11:15 Visit to the harbour\n12:00 Lunch",
        "00:20 - Lind on taxes.\n01:25 - Lind on schools.\n03:14 - Lind on the harbour.",
        "We will win.\n\nWe will build.\n\n" * 8,
    ],
)
def test_other_times_and_short_paragraphs_are_speech(text):
    assert caption_gaps(text) == [] and for_labels(text) == text


def test_a_term_in_captions_is_read_in_a_short_stretch():
    assert read(" ".join(LINES))[-1][2] == (
        "I think that perhaps the harbour tax isn't fair the.",
        ((13, 20),),
    )


@pytest.mark.parametrize(
    "typeset",
    [
        lambda text: re.sub(r"(?<=\w\w)(?=\w\w)", "\u00ad", text),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace("'", "’"),
    ],
    ids=["soft hyphens", "non-breaking spaces", "curly quotes"],
)
def test_typography_changes_nothing(typeset):
    text = f"MARTA LIND: {SPEECH} (Sustained applause.)\n\nTHE MODERATOR: Why?\n\nMARTA LIND: So."
    assert read(typeset(text), "Marta Lind") == read(text, "Marta Lind")


@settings(derandomize=True, max_examples=60)
@given(st.text("ab \u00ad\u200b", min_size=1), st.data())
def test_visible_spans_map_back(text, data):
    visible = Visible(text + "c")
    start = data.draw(st.integers(0, len(visible.text) - 1))
    end = data.draw(st.integers(start + 1, len(visible.text)))
    first, last = visible.original_span(start, end)
    assert Visible((text + "c")[first:last]).text == visible.text[start:end]
    assert (visible.offset(first), visible.offset(last)) == (start, end)


PIECES = [
    "\n",
    "\n\n",
    " ",
    "00:01",
    "0:02",
    "-->",
    "7",
    "WORD",
    "<v A>",
    "<v ",
    "(",
    "\u00ad",
    ":",
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_offsets_hold_in_broken_captions(rest):
    text = "00:00 --> 00:01\nWORD" + rest
    assert len(for_labels(text)) == len(Corpus.from_text(text).spoken[0]) == len(text)
