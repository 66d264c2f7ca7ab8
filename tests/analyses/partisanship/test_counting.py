import pandas as pd
import pytest

from polispeech.analyses.partisanship.model import Settings, count_corpus, spans
from polispeech.corpus import Corpus
from polispeech.errors import InputError


def corpus_of(text, parties="DDRR", language="english", **columns):
    names = [f"Ann Lind{'abcdefghijklmnopqrstuvwxyz'[n]}" for n in range(len(parties))]
    frame = pd.DataFrame({"text": text, "speaker": names, "party": list(parties), **columns})
    return Corpus.from_frame(frame, language=language)


def count(corpus, **settings):
    return count_corpus(
        corpus, Settings(**{"min_speakers": 2, "min_uses": 1, "min_users": 1} | settings)
    )


def phrases(text, **settings):
    return set(count(corpus_of(text), **settings).phrases["phrase"])


def test_phrases_are_stemmed_skip_stop_words_and_take_their_commonest_form():
    data = count(corpus_of("Raising taxes. Raise the tax. Raise the tax. Middle-class families."))
    assert data.phrases.to_numpy().tolist() == [
        ["middle-class families", "middleclass famili", "Middle-class families"],
        ["raise the tax", "rais tax", "Raise the tax"],
    ]
    assert data.counts.uses(data.side).tolist() == [[2, 2], [6, 6]]
    assert data.counts.pair_phrase[data.passages.pair[:4]].tolist() == [1, 1, 1, 0]


def test_form_is_left_out():
    text = (
        "Mr. Speaker, I ask unanimous consent. Clean water (an aside here) matters greatly. "
        "Ohio farmers. Smith, R-Ariz., agrees. Some 40 boats."
    )
    assert phrases(text) == {"clean water", "matters greatly"}
    assert "unanimous consent" in phrases(text, keep_procedural=True)
    assert phrases(text, procedural=("Cleaning the waters",)) == {"matters greatly"}


def test_a_speakers_own_name_is_left_out_of_their_speech_alone():
    data = count(corpus_of("Clean water. Linda said."))
    assert data.counts.uses(data.side).tolist() == [[2, 2], [1, 2]]


def test_trigrams_and_other_languages():
    assert phrases("Repeal the death tax.", length=3) == {"repeal the death tax"}
    german = count(corpus_of("Die neuen Steuern. Eine neue Steuer.", language="german"))
    assert german.phrases["stems"].tolist() == ["neu steu"]


def test_any_sets_of_groups_can_be_compared_and_the_rest_are_counted():
    corpus = corpus_of("Clean water.", ["Green", "Labour", "Tory", "Tory", "Pirate", ""])
    data = count(corpus, compare=("green, labour", "Tory"))
    assert data.sides.labels == ("Green and Labour", "Tory")
    assert data.side.tolist() == [0, 0, 1, 1]
    assert "2 documents (Pirate: 1, no party: 1)" in data.notes[0]


def test_documents_count_as_speakers_on_request_and_a_stored_fit_of_them_is_still_placed():
    corpus = corpus_of("Clean water.", speaker="")
    people = count(corpus, speaker="id").rows["person"].tolist()
    assert people == corpus.documents["id"].tolist()
    assert spans.places(corpus, Settings())["speaker_id"].tolist() == people


def test_thin_and_one_sided_periods_are_gaps_with_reasons():
    dates = ["2001"] * 4 + ["2002"] * 2 + ["2003"] * 3 + [""]
    data = count(corpus_of("Clean water.", "DDRRDDDDRR", date=dates))
    assert [gap[:14] for gap in data.periods["gap"]] == ["", "Only one party", "Too few speake"]
    assert "Left out, having no year: 1 document." in data.notes


@pytest.mark.parametrize(
    ("column", "order"),
    [
        ({"congress": ["100"] * 4 + ["99"] * 4}, ["99", "100"]),
        ({"period": ["before"] * 4 + ["after"] * 4}, ["before", "after"]),
    ],
)
def test_periods_are_in_the_order_of_time(column, order):
    assert (
        count(corpus_of("Clean water.", "DDRR" * 2, **column)).periods["period"].tolist() == order
    )


def test_namesakes_stay_apart_and_a_switcher_takes_the_later_party():
    dates = ["2001-01", "2001-01", "2001-01", "2001-09", "2001-02"]
    corpus = corpus_of("Clean water.", "DDRRD", speaker="Lee", speaker_id=list("12344"), date=dates)
    data = count(corpus)
    assert data.side.tolist() == [0, 0, 1, 1]
    assert "counted with the later one: Lee" in data.notes[0]


@pytest.mark.parametrize(
    ("corpus", "settings", "message"),
    [
        (corpus_of("Clean water.", "DDDD"), {}, "holds only “D”"),
        (corpus_of("Clean water."), {"compare": ("D", "Whig")}, "No “party” is “Whig”"),
        (corpus_of("Clean water."), {"compare": ("D", "Democrats")}, "on both sides"),
        (corpus_of("Clean water."), {"period": "session"}, "no period “session”"),
        (corpus_of("Clean water."), {"covariates": ("age",)}, "no column “age”"),
        (corpus_of("Clean water."), {"covariates": ("party",)}, "cannot be held constant"),
        (corpus_of("Clean water."), {"min_speakers": 3}, "No period can be measured"),
        (corpus_of("Clean water."), {"procedural": ("of the",)}, "only stop words"),
        (corpus_of("Yes."), {}, "No phrase is said"),
        (corpus_of("Clean water.", speaker=""), {}, "No speaker is named"),
        (corpus_of("Clean water.", speaker=list("abab")), {}, "must not vary within a speaker"),
    ],
)
def test_bad_choices_are_explained(corpus, settings, message):
    with pytest.raises(InputError, match=message):
        count(corpus, **settings)
