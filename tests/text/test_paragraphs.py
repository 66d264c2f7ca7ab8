import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polispeech.corpus import Corpus
from polispeech.text.paragraphs import MOST_WORDS, find_paragraphs, paragraph_spans

SENTENCES = [f"Town {n} has {'very ' * (n % 11)}good roads and a school." for n in range(60)]
PARAGRAPHS = [" ".join(SENTENCES[first : first + 4]) for first in range(0, 60, 4)]


def texts(text):
    return find_paragraphs([text])["text"].tolist()


@pytest.mark.parametrize("gap", ["\n\n", "\n", "\r\n\r\n", "\n \n\t"])
def test_ordinary_paragraphs_stay_as_written(gap):
    assert texts(gap.join(PARAGRAPHS)) == PARAGRAPHS


def test_wrapped_lines_are_not_paragraphs():
    wrapped = "\n\n".join(
        textwrap.fill(paragraph, 1 + len(paragraph) // 2) for paragraph in PARAGRAPHS[:1] * 9
    )
    assert texts(wrapped) == PARAGRAPHS[:1] * 9


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_break_on_every_line_reads_like_none(gap):
    unbroken = texts(" ".join(SENTENCES))
    assert texts(gap.join(SENTENCES)) == unbroken
    assert all(45 <= len(text.split()) <= 75 and text.endswith(".") for text in unbroken)


def test_captions_without_full_stops_are_cut_between_words():
    assert [span.words for span in paragraph_spans("and so on " * 100)] == [60] * 5


def test_applause_is_dropped_and_short_lines_join_a_neighbour():
    speech = (
        f"Thank you.\n\n(APPLAUSE)\n\n{PARAGRAPHS[0]}\n\n[Laughter]\n\n{PARAGRAPHS[1]}\n\nApplause."
    )
    found = find_paragraphs(Corpus.from_text(speech).spoken)
    assert found["text"].tolist() == [f"Thank you. {PARAGRAPHS[0]}", PARAGRAPHS[1]]
    assert speech[found["start"][1] : found["end"][1]] == PARAGRAPHS[1]


@given(st.lists(st.sampled_from([*SENTENCES[:5], "so " * 70, "\n", "\n\n", "\x1f\x1f", "Yes."])))
def test_each_word_is_in_one_paragraph_of_bounded_length(pieces):
    text = " ".join(pieces)
    spans = paragraph_spans(text)
    assert [word for span in spans for word in text[span.start : span.end].split()] == text.split()
    assert all(span.words == len(text[span.start : span.end].split()) for span in spans)
    assert all(span.words <= MOST_WORDS for span in spans)
