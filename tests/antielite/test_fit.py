import numpy as np
import pandas as pd
import pytest

from polispeech.antielite import compare
from polispeech.antielite.fit import Settings, fit
from polispeech.corpus import Corpus
from polispeech.errors import InputError

PLAIN = "We will fix the roads and open the school on time next year, and all of us will help."
ATTACK = "The bankers wrote these rules for themselves, and they left you to pay for all of it."
SPANISH = "Vamos a reparar las carreteras y a abrir la escuela a tiempo el año que viene. "


class Bankers:
    concept, language, threshold, accuracy = compare.CONCEPT, "english", 0.5, ""

    def probabilities(self, texts, encode, progress):
        return np.array([0.9 if "bankers" in text else 0.1 for text in texts])


def fitted(rows, **settings):
    corpus = Corpus.from_frame(pd.DataFrame(rows), language="english")
    return fit(corpus, Bankers(), Settings(**settings), None)


def campaign(speaker, phase, rate, seed, speeches=12):
    draws = np.random.default_rng(seed).random((speeches, 7)) < rate
    texts = (
        "\n\n".join(f"{ATTACK if hit else PLAIN} {PLAIN} {PLAIN}" for hit in row) for row in draws
    )
    return [{"speaker": speaker, "phase": phase, "text": text} for text in texts]


def test_share_weighs_paragraphs_by_their_words_and_offsets_hold():
    text = f"{PLAIN} {PLAIN}\n\n(APPLAUSE)\n\n{ATTACK}"
    result = fitted([{"id": "007", "text": text}])
    plain, attack = 2 * len(PLAIN.split()), len(ATTACK.split())
    speech = result.speeches.iloc[0]
    assert speech["share"] == pytest.approx(
        (0.1 * plain + 0.9 * attack) / (plain + attack), abs=1e-4
    )
    assert speech["flagged_share"] == pytest.approx(attack / (plain + attack), abs=1e-4)
    assert (speech["id"], speech["max_probability"]) == ("007", 0.9)
    assert [text[span.start : span.end] for span in result.spans.itertuples()] == [ATTACK]
    assert "no interval" in compare.ranking_finding(
        result, compare.ranking(compare.counted(result))
    )


def test_other_languages_get_no_score_and_a_note():
    result = fitted({"id": ["a", "b", "c"], "text": [PLAIN, SPANISH * 3, "(APPLAUSE)"]})
    assert result.speeches["share"].isna().tolist() == [False, True, True]
    assert result.notes == (
        "No score for 1 document not in English: b.",
        "No score for 1 document without spoken words: c.",
    )
    with pytest.raises(InputError, match="Spanish"):
        fit(Corpus.from_text(SPANISH * 3), Bankers(), Settings(), None)


def test_a_planted_leader_and_fall_are_found_and_a_placebo_is_not():
    result = fitted(
        campaign("Lind", "general", 0.3, 0)
        + campaign("Lind", "primary", 0.8, 1)
        + campaign("Okoro", "primary", 0.2, 2)
        + campaign("Okoro", "general", 0.2, 3)
        + campaign("Vance", "primary", 1.0, 4, speeches=1)
    )
    speeches = compare.counted(result)
    ranked = compare.ranking(speeches)
    lind = ranked.set_index("name").loc["Lind"]
    assert lind["low"] < 0.1 + 0.8 * 0.55 < lind["high"]
    assert "several speeches for Lind" in compare.ranking_finding(result, ranked)
    assert "clearly more than the next, Okoro" in compare.ranking_finding(result, ranked)
    fall, placebo = (
        compare.shift_finding(result, row) for _, row in compare.shifts(speeches).iterrows()
    )
    assert "Lind" in fall and "fell" in fall and fall.index("primary") < fall.index("general")
    assert "Okoro" in placebo and "no clear change" in placebo


def test_equal_speakers_have_no_clear_leader():
    result = fitted(campaign("Lind", "", 0.3, 0) + campaign("Okoro", "", 0.3, 1))
    speeches = compare.counted(result)
    assert "not clearly more" in compare.ranking_finding(result, compare.ranking(speeches))
    assert compare.shifts(speeches).empty
