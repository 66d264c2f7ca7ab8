import re

import pytest
import Stemmer
from hypothesis import given
from hypothesis import strategies as st

from polispeech.errors import InputError
from polispeech.text import (
    SKIP,
    batches,
    find_phrases,
    name_phrases,
    phrase_keys,
    sentence_around,
    sentence_spans,
    tokenize,
)
from polispeech.text.languages import identify_language, language_named, stop_list


def phrases(text, length=2, **options):
    tokens = tokenize([text], **options)
    found = find_phrases(tokens, length)
    pairs = zip(tokens.start[found.first], tokens.end[found.last], strict=True)
    return [text[start:end] for start, end in pairs]


def keys(text):
    return find_phrases(tokenize([text]), 2).key.tolist()


@given(st.lists(st.text("abÉé 1,.\n-😀", max_size=30), max_size=4))
def test_words_equal_those_of_a_regular_expression(texts):
    tokens = tokenize(texts)
    words = [tokens.words[word] for word in tokens.word]
    expected = [
        (number, match.start(), match.end(), match[0].lower())
        for number, text in enumerate(texts)
        for match in re.finditer(r"\w+", text)
    ]
    assert list(zip(tokens.document, tokens.start, tokens.end, words, strict=True)) == expected


@given(
    st.lists(st.sampled_from(["taxes", "the", "cut", "of", "Jobs", "7"]), max_size=12),
    st.integers(2, 4),
)
def test_phrases_equal_the_obvious_ones(words, length):
    kept = [word.lower() for word in words if word not in stop_list("english")]
    stems = Stemmer.Stemmer("english").stemWords(kept)
    runs = [" ".join(stems[at : at + length]) for at in range(len(stems) - length + 1)]
    found = find_phrases(tokenize([" ".join(words)]), length)
    assert found.key.tolist() == phrase_keys([run for run in runs if "7" not in run]).tolist()


@pytest.mark.parametrize("gap", [". ", '!" ', "\n\n", "\r\n\r\n", f" {SKIP * 3} "])
def test_no_phrase_crosses_a_break(gap):
    assert phrases(f"death tax{gap}Estate tax") == ["death tax", "Estate tax"]


def test_no_phrase_crosses_documents_but_one_crosses_a_wrapped_line():
    assert len(find_phrases(tokenize(["death", "tax"]), 2).key) == 0
    assert phrases("death\ntax") == ["death\ntax"]


@pytest.mark.parametrize(
    "typed",
    ["NATION’S FUTURE", "nations future", "na\u00adtion's fu\u00adture", "nationвЂ™s future"],
)
def test_spelling_does_not_change_a_phrase(typed):
    assert keys(typed) == keys("nation's future") != []


def test_hyphens_can_join():
    assert phrases("middle-class jobs -- now", join_hyphens=True)[0] == "middle-class jobs"
    assert phrases("middle-class jobs") == ["middle-class", "class jobs"]


def test_a_phrase_is_named_by_its_commonest_form():
    texts = ["Illegal immigration. Illegal immigrants. Illegal  immigrants."]
    tokens = tokenize(texts)
    named = name_phrases(texts, tokens, find_phrases(tokens, 2))
    assert named[["stems", "written"]].to_numpy().tolist() == [
        ["illeg immigr", "illegal immigrants"]
    ]


def test_sentences_do_not_end_at_abbreviations():
    text = 'Mr. Lind of the U.S. Senate won. She said "Go!" Then left'
    assert [text[a:b] for a, b in sentence_spans(text)] == [
        "Mr. Lind of the U.S. Senate won.",
        'She said "Go!"',
        "Then left",
    ]
    assert sentence_around(text, 37, 41) == (33, 47)


@pytest.mark.parametrize(
    "sentences",
    [
        ["We love the U.S.", "They do not."],
        ["See H.R. No. 5 on Jan. 6 today."],
        ["She said, “We won.", "They lost.”", "(It is true.", "Ask them.)", '"Go."', "We went."],
        ["We ran — they stood.", "We won — they lost.", "It's 'over.", "Done.'"],
    ],
)
def test_sentences(sentences):
    text = " ".join(sentences)
    assert [text[a:b] for a, b in sentence_spans(text)] == sentences


@given(st.text('aB .!?"“”(\n\r😀' + SKIP))
def test_sentences_hold_every_character_once(text):
    assert "".join("".join(text[a:b] for a, b in sentence_spans(text)).split()) == "".join(
        text.split()
    )


@pytest.mark.parametrize(
    ("language", "text", "phrase"),
    [
        ("french", "L'école publique. D’école publique. Une école publique.", "école publique"),
        ("italian", "L'acqua pubblica. Dell’acqua pubblica. Acqua pubblica.", "acqua pubblica"),
    ],
)
def test_an_elided_article_is_no_part_of_the_word(language, text, phrase):
    assert [found.lower() for found in phrases(text, language=language)] == [phrase] * 3


def test_an_endless_sentence_is_cut_at_words():
    text = "word " * 1000
    start, end = sentence_around(text, 2500, 2504)
    assert end - start < 700 and set(text[start:end].split()) == {"word"}


@given(st.lists(st.text("a 😀", max_size=9)))
def test_batches_hold_every_text_once(texts):
    assert [text for rows in batches(texts, 10) for text in texts[rows]] == texts


def test_languages():
    spanish = "Queremos bajar los impuestos y proteger a las familias trabajadoras de este país."
    assert identify_language([spanish]) == language_named("ES") == "spanish"
    assert (
        identify_language(
            ["WE ARE GOING TO CUT TAXES AND PROTECT THE WORKING FAMILIES OF THIS COUNTRY"]
        )
        == "english"
    )
    with pytest.raises(InputError, match="no stemmer"):
        language_named("klingon")
