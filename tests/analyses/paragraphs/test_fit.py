import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from polispeech.analyses.paragraphs.model import Settings, changes, comparisons, findings, fit
from polispeech.analyses.paragraphs.model.fitting import NOT_ABOVE_CHANCE
from polispeech.analyses.paragraphs.model.tables import tables
from polispeech.analyses.paragraphs.report.rates import speech_rates
from polispeech.corpus import Corpus
from polispeech.errors import InputError
from polispeech.speech.speakers.pairs import Pair, Side

PLAIN = "We will fix the roads and open the school on time next year, and all of us will help."
ATTACK = "The bankers wrote these rules for themselves, and they left you to pay for all of it."
UNDECIDED = "We cannot say who attacked elites most"
SPANISH = "Vamos a reparar las carreteras y a abrir la escuela a tiempo el año que viene. "


class Bankers:
    concept, language, threshold, accuracy = findings.CONCEPT, "english", 0.5, ""
    gives_shares, level_range, counts_flagged = True, (), False

    def classify(self, texts, encode, progress):
        return pd.DataFrame({"probability": [0.9 if "bankers" in text else 0.1 for text in texts]})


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
    assert [text[span.start : span.end] for span in result.flagged().itertuples()] == [ATTACK]
    assert "no interval" in verdict(result)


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
    speeches = comparisons.counted(result)
    ranked = comparisons.ranking(speeches)
    lind = ranked.set_index("name").loc["Lind"]
    assert lind["low"] < 0.1 + 0.8 * 0.55 < lind["high"]
    assert verdict(result).startswith("Lind attacked elites most, of those with 5 speeches or more")
    fall, placebo = (
        changes.shift_finding(result, row, speeches).sentence
        for row in comparisons.shifts(speeches).to_dict("records")
    )
    assert fall == "Lind attacked elites less in the general phase than in the primary phase."
    assert placebo.startswith("We cannot say that Okoro") and "%" not in placebo


def test_equal_speakers_have_no_clear_leader():
    result = fitted(campaign("Lind", "", 0.3, 0) + campaign("Okoro", "", 0.3, 1))
    speeches = comparisons.counted(result)
    assert verdict(result).startswith(UNDECIDED)
    assert comparisons.shifts(speeches).empty


def scored(speakers, shares, **columns):
    """A fit of long speeches with the given shares."""
    base = fitted([{"text": PLAIN}])
    table = pd.DataFrame({"speaker": speakers, "share": shares}).astype({"speaker": str})
    defaults = {"party": "", "phase": "", "date": "", "group": table["speaker"]}
    table = table.assign(id=table.index.astype(str), words=60_000, **defaults | columns)
    return replace(base, speeches=table)


def verdict(result, by="group"):
    speeches = comparisons.counted(result, by)
    return str(findings.ranking_finding(result, speeches, comparisons.ranking(speeches)))


def test_one_talkative_speaker_does_not_speak_for_a_party():
    speakers = np.repeat(range(8), 40)
    noise = np.random.default_rng(0).normal(0, 0.01, 320)
    result = scored(speakers, 0.1 + 0.4 * (speakers == 0) + noise, party=np.repeat(["D", "R"], 160))
    assert "intervals over speakers" in verdict(result, "party")
    assert verdict(result, "party").startswith(UNDECIDED)
    assert verdict(result).startswith("0 attacked elites most")


def test_a_party_of_two_speakers_does_not_hide_a_clear_gap():
    speakers, party = [*range(40), *[40, 41] * 10], np.repeat(["D", "R", "I"], 20)
    result = scored(speakers, [*np.repeat([0.2, 0.1], 20), *[0.1, 0.5] * 10], party=party)
    assert verdict(result, "party").startswith("D attacked elites most, of those with 5 speakers")


def test_a_party_gap_within_the_classifiers_error_is_not_clear():
    party = np.repeat(["D", "R"], 200)
    small, large = (scored(range(400), 0.1 + g * (party == "R"), party=party) for g in (0.01, 0.05))
    assert verdict(small, "party").startswith(UNDECIDED)
    assert verdict(large, "party").startswith("R attacked elites most")
    for result, opening in ((small, "We cannot say whether"), (large, "On average, R attacked")):
        (rates,) = speech_rates(result)
        sides = (Side(name, rows) for name, rows in rates.speeches.groupby("party"))
        assert Pair(rates, *sides, "").finding().text.startswith(opening)


def test_many_unchanged_speakers_give_no_rise_or_fall():
    shares = np.random.default_rng(1).normal(0.3, 0.05, 2400)
    result = scored(np.repeat(range(80), 30), shares, phase=["primary", "general"] * 1200)
    shifts = comparisons.shifts(comparisons.counted(result))
    lucky = shifts[(shifts["low"] > 0) | (shifts["high"] < 0)]
    assert len(lucky) and not shifts["clear"].any()
    assert "among 80 comparisons" in changes.shift_finding(result, lucky.iloc[0], None).figures
    assert verdict(result).startswith(UNDECIDED)


def test_two_lead_together_only_if_both_are_above_the_rest():
    speakers = np.repeat(["Lind", "Okoro", "Varga"], 20)
    noise = np.random.default_rng(0).normal(0, 0.05, 60)
    both = scored(speakers, np.repeat([0.31, 0.3, 0.15], 20) + noise)
    assert re.match("(Lind and Okoro|Okoro and Lind) attacked elites most: in about", verdict(both))
    unsure = scored(
        speakers, np.repeat([0.31, 0.28, 0.26], 20) + noise * np.repeat([1, 5, 1], 20) / 2
    )
    assert "Lind or Okoro attacked elites most, but we cannot say which." in verdict(unsure)


def test_a_gap_that_goes_with_delivery_says_so():
    speakers, shares = np.repeat(["Lind", "Okoro"], 20), np.repeat([0.3, 0.1], 20)
    kinds = ["prepared", "machine transcript"]
    confounded = scored(speakers, shares, delivery=np.repeat(kinds, 20))
    assert "could explain this." in verdict(confounded)
    for delivery in (kinds * 20, np.repeat(["prepared", ""], 20)):
        assert "could explain" not in verdict(scored(speakers, shares, delivery=delivery))


def test_the_highest_single_speech_is_named_as_that():
    assert "The highest of 3: 2 30%" in verdict(scored(range(3), [0.1, 0.2, 0.3]))
    talkative = scored(["Lind"] * 6 + ["Okoro"], [0.1] * 6 + [0.3])
    assert "The highest of 2: Okoro 30%" in verdict(talkative)


def test_a_classifier_that_failed_its_test_ranks_nobody():
    result = scored(np.repeat(["Lind", "Okoro"], 20), np.repeat([0.3, 0.1], 20))
    assert verdict(result).startswith("Lind attacked elites most")
    failed = replace(result, accuracy=NOT_ABOVE_CHANCE)
    assert verdict(failed).startswith(UNDECIDED) and "%" not in verdict(failed)
    assert "chance" in tables(failed)["groups"]["note"][0]


def test_scores_with_no_random_labels_behind_them_are_not_called_shares():
    result = replace(scored([0, 0], [0.3, 0.4]), gives_shares=False)
    assert "not a share of words" in verdict(result)
    assert "0.5 to 1.8 times" in verdict(replace(result, gives_shares=True, level_range=(0.5, 1.8)))


def test_a_speech_with_no_campaign_goes_with_its_speaker():
    rows = {"speaker": ["Lind", "Okoro", "Varga"], "campaign": ["Lind 2024", "", ""], "text": PLAIN}
    assert set(tables(fitted(rows))["groups"]["group"]) == {"Lind 2024", "Okoro", "Varga"}


@pytest.mark.parametrize(("earlier", "later"), [("before", "after"), ("2", "10")])
def test_undated_phases_go_in_their_natural_order(earlier, later):
    result = fitted({"speaker": "Lind", "phase": [later, earlier], "text": [ATTACK, PLAIN]})
    shift = tables(result)["shifts"].iloc[0]
    assert (shift["from_phase"], shift["to_phase"]) == (earlier, later) and shift["change"] > 0


def test_tables_say_when_a_share_only_ranks():
    result = fitted({"text": [PLAIN]})
    ranking = tables(replace(result, gives_shares=False))
    assert all("not a share" in ranking[name]["measure"][0] for name in ("speeches", "groups"))
    assert "measure" not in tables(result)["speeches"]
