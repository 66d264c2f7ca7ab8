import numpy as np
import pandas as pd
import pytest

from polispeech.analyses.markers.model import Settings, fit
from polispeech.analyses.markers.model.comparisons import compare
from polispeech.analyses.markers.model.departures import departures
from polispeech.analyses.markers.model.findings import rate_finding, summary
from polispeech.analyses.markers.model.fitting import AUDIENCE_NOTES
from polispeech.analyses.markers.model.model import Model, with_added
from polispeech.analyses.markers.model.summaries import favourites, rates
from polispeech.analyses.markers.model.tables import tables
from polispeech.corpus import Corpus
from polispeech.errors import InputError

TERMS = pd.DataFrame(
    {
        "term": ["maybe", "of course", "ostensibly", "self-evident"],
        "kind": ["hedge", "authority", "hedge", "authority"],
        "human_examples": [30, 20, 0, 0],
        "model_labelled_examples": 0,
        "counted": [True, True, False, False],
        "added": False,
    }
)
MODEL = Model("none", TERMS, pd.DataFrame())


def speech(hedges, authority, words=1000):
    marked = "Maybe so. " * hedges + "Of course. " * authority
    return marked + "Build. " * (words - len(marked.split()))


def corpus(**columns):
    return Corpus.from_frame(pd.DataFrame(columns), language="english")


def test_planted_rates_are_recovered_and_a_short_speaker_gets_a_reason(by_kind):
    texts = [speech(10, 2), speech(30, 4, 3000), speech(0, 5), "Maybe not."]
    result = fit(
        corpus(text=texts, speaker=["Lind", "Lind", "Okoro", "Vale"]), MODEL, Settings(), by_kind
    )
    table = rates(result.speeches, ["speaker"], result.min_words).set_index("speaker")
    assert table.loc["Lind", ["words", "hedge", "authority"]].tolist() == pytest.approx(
        [4000, 10, 1.5]
    )
    assert table.loc["Lind", "hedge_low"] < 10 < table.loc["Lind", "hedge_high"]
    assert table.loc["Okoro", "note"].startswith("No interval")
    assert table.loc["Vale", ["hedge", "authority", "hedge_low"]].isna().all()
    assert table.loc["Vale", "note"] == "No rate: only 2 words, and a rate needs 300."

    liked = favourites(result, result.speeches, "speaker")
    assert liked[["group", "term", "uses"]].values.tolist() == [
        ["Lind", "maybe", 40], ["Lind", "of course", 6], ["Okoro", "of course", 5],
    ]  # fmt: skip
    assert liked["others_rate"].iloc[2] == pytest.approx(1000 * 6 / 4002)


def test_only_the_speakers_words_count_and_offsets_hold(by_kind):
    text = "(Applause, of course.) MAYBE we will. [maybe inaudible] Of\ncourse."
    result = fit(corpus(text=[text]), MODEL, Settings(), by_kind)
    assert [text[a:b] for a, b in result.markers[["start", "end"]].values] == [
        "MAYBE",
        "Of\ncourse",
    ]
    assert result.speeches["words"].tolist() == [5]


def test_a_term_with_few_examples_is_marked_but_counts_only_on_request(by_kind):
    texts = corpus(text=["Ostensibly it is self evident, I reckon."])

    def counts(terms, **settings):
        result = fit(texts, Model("none", terms, pd.DataFrame()), Settings(**settings), by_kind)
        return len(result.markers), *result.speeches.loc[0, ["hedge", "authority"]]

    assert counts(TERMS) == (2, 0, 0)
    assert counts(TERMS, all_terms=True) == (2, 1, 1)
    assert counts(with_added(TERMS, {"reckon": "hedge", "self evident": "authority"})) == (3, 1, 1)
    with pytest.raises(InputError, match="every rate would be zero"):
        counts(TERMS.assign(counted=False))


def test_a_kind_of_thing_is_not_counted_as_a_hedge(by_kind):
    model = Model("none", with_added(TERMS, {"kind of": "hedge"}), pd.DataFrame())
    text = "THE\nkind of town. What kind of plan? I kind of see. We breathe kind of hard."
    result = fit(corpus(text=[text]), model, Settings(), by_kind)
    assert result.markers["counted"].tolist() == [False, False, True, True]
    assert result.speeches["hedge"].tolist() == [2]


def test_no_terms_is_a_rate_of_zero(by_kind):
    result = fit(corpus(text=[speech(0, 0)] * 2), MODEL, Settings(), by_kind)
    assert result.markers.empty
    assert rates(result.speeches, ["speaker"], 300)["hedge"].tolist() == [0]
    assert favourites(result, result.speeches, "speaker").empty
    assert departures(result.speeches, ["speaker"], "id", 300).empty


def test_the_users_columns_survive_and_delivery_is_found(by_kind):
    texts = corpus(text=["Maybe."] * 3, hedge=list("xyz"), Form=["Prepared", "prepared ", ""])
    result = fit(texts, MODEL, Settings(delivery="FORM"), by_kind)
    assert result.speeches["hedge as given"].tolist() == list("xyz")
    assert result.speeches[result.delivery].tolist() == ["prepared", "prepared", "not stated"]
    with pytest.raises(InputError, match="no column “style”"):
        fit(texts, MODEL, Settings(delivery="style"), by_kind)


def test_another_language_is_refused(by_kind):
    german = Corpus.from_frame(pd.DataFrame({"text": ["Vielleicht."]}), language="german")
    with pytest.raises(InputError, match="reads only English"):
        fit(german, MODEL, Settings(), by_kind)


def test_an_unlisted_marker_is_suggested_with_its_sentences(by_kind):
    texts = [f"Friends, we won {n}. And frankly, it was hard. Of course, yes." for n in range(9)]
    found = fit(corpus(text=texts), MODEL, Settings(), by_kind).suggestions
    assert found[["term", "kind", "uses"]].drop_duplicates().values.tolist() == [
        ["frankly", "authority", 9]
    ]
    assert [texts[int(r.id) - 1][r.start : r.end] for r in found.itertuples()] == ["frankly"] * 3


def simulated(random, speakers, speeches):
    words = random.lognormal(7.5, 0.6, speakers * speeches).astype(int) + 300
    frame = pd.DataFrame(
        {"speaker": np.repeat(np.arange(speakers), speeches).astype(str), "words": words}
    )
    for label in ("hedge", "authority"):
        frame[label] = random.poisson(words * 0.008 * random.gamma(9, 1 / 9, len(words)))
    frame[AUDIENCE_NOTES] = "with notes"
    return frame.assign(id=frame.index.astype(str), topic=(frame.index % 4).astype(str))


@pytest.mark.parametrize(
    ("unit", "speeches"), [("id", 8), ("id", 60), ("topic", 12), ("topic", 60)]
)
def test_steady_speakers_rarely_seem_to_depart(unit, speeches):
    table = departures(simulated(np.random.default_rng(0), 400, speeches), ["speaker"], unit, 300)
    assert table.groupby("speaker")["clear"].any().mean() <= 0.07


def test_a_finding_claims_only_the_planted_difference():
    own = others = simulated(np.random.default_rng(2), 1, 40)
    doubled = own.assign(hedge=own["hedge"] * 2)
    said, figures = rate_finding("Lind", doubled, others, 300, "", "the rest", "transcript")
    assert said == "In transcripts, Lind used hedges more often than the average for the rest."
    assert figures.endswith("Authority markers show no clear gap.")
    usual = 1000 * others["hedge"].sum() / others["words"].sum()
    assert f"hedges {2 * usual:.1f} (" in figures and f"against {usual:.1f};" in figures
    unmarked = rate_finding("Lind", doubled, others, 300, AUDIENCE_NOTES).sentence
    assert unmarked.endswith("an unmarked mix of scripts and transcripts could explain this.")
    assert "neither kind of marker clearly" in rate_finding("Lind", own, others, 300, "").sentence
    assert "too few for an interval" in rate_finding("Lind", own[:1], others, 300, "").sentence


def test_the_headline_says_when_delivery_could_explain_a_gap():
    frame = simulated(np.random.default_rng(3), 3, 80).assign(delivery="prepared")
    frame.loc[:119, "delivery"] = "transcript"
    frame.loc[:119, "hedge"] *= 2
    own, others = frame[:80], frame[80:]
    said = rate_finding("Lind", own, others, 300, "delivery").sentence
    assert "hedges at a different rate" in said and said.endswith("could explain that.")
    said = rate_finding(
        "Lind", own.assign(hedge=own["hedge"] * 2), others, 300, "delivery"
    ).sentence
    assert "hedges more often" in said and "could explain" not in said


def test_a_planted_speech_and_topic_stand_out():
    frame = simulated(np.random.default_rng(1), 2, 60)
    frame.loc[7, "hedge"] = int(frame.loc[7, "words"] * 0.04)
    frame.loc[(frame["speaker"] == "1") & (frame["topic"] == "2"), "authority"] //= 3
    first = departures(frame, ["speaker"], "id", 300).iloc[0]
    assert first[["id", "label", "clear"]].tolist() == ["7", "hedge", True]
    others = frame[frame["speaker"] == "0"].drop(7)
    assert first["usual"] == pytest.approx(1000 * others["hedge"].sum() / others["words"].sum())
    first = departures(frame, ["speaker"], "topic", 300).iloc[0]
    assert first[["speaker", "topic", "label", "clear"]].tolist() == ["1", "2", "authority", True]
    assert first["z"] < 0


def with_habits(random, speakers, speeches):
    frame = simulated(random, speakers, speeches)
    habits = np.repeat(random.lognormal(0, 0.3, speakers), speeches)
    return frame.assign(hedge=(frame["hedge"] * habits).round())


def test_parties_drawn_by_lot_rarely_differ():
    random, verdicts = np.random.default_rng(0), []
    for _ in range(100):
        frame = with_habits(random, 12, 25)
        verdicts.append(compare(frame[:150], frame[150:], "hedge", ""))
    assert verdicts.count("higher") + verdicts.count("lower") <= 8
    assert verdicts.count("speakers") > 20


def test_a_gap_that_speakers_share_is_found_between_and_within_them():
    frame = with_habits(np.random.default_rng(1), 12, 60)
    first, second = frame[:360], frame[360:]
    assert compare(first.assign(hedge=first["hedge"] * 3), second, "hedge", "") == "higher"
    before, after = frame[::2], frame[1::2]
    assert compare(before, after.assign(hedge=after["hedge"] * 1.25), "hedge", "") == "lower"


def test_one_talkative_speaker_does_not_set_the_average_that_another_is_above():
    frame = simulated(np.random.default_rng(0), 12, 60)
    own, talkative, brief = frame[:60], frame[60:420].assign(speaker="1"), frame[420::10]
    quiet = talkative.assign(hedge=talkative["hedge"] * 0.7)
    assert compare(own, quiet, "hedge", "") == "higher"
    assert compare(own, pd.concat([quiet, brief]), "hedge", "") == "speakers"
    doubled = own.assign(hedge=own["hedge"] * 2)
    assert compare(doubled, pd.concat([quiet, brief]), "hedge", "") == "higher"


def test_a_gap_of_format_is_not_credited_to_the_speaker():
    frame = simulated(np.random.default_rng(3), 3, 80)
    frame.loc[120:, AUDIENCE_NOTES] = "few or no notes"
    frame.loc[:119, "hedge"] *= 2
    own, others = frame[:80], frame[80:]
    assert compare(own, others, "hedge", "") == "higher"
    assert compare(own, others, "hedge", AUDIENCE_NOTES) == "format"
    assert compare(own, others[40:], "hedge", AUDIENCE_NOTES) == "format"
    assert compare(own.assign(hedge=own["hedge"] * 2), others, "hedge", AUDIENCE_NOTES) == "higher"


def test_searching_many_steady_speakers_together_rarely_finds_a_departure():
    random = np.random.default_rng(0)
    found = [
        departures(simulated(random, 40, 25), ["speaker"], "id", 300, jointly=True)["clear"].any()
        for _ in range(30)
    ]
    assert sum(found) <= 3


def test_the_command_says_when_formats_are_mixed(by_kind):
    columns = {"text": [speech(5, 5)] * 4, "speaker": ["Lind", "Lind", "Okoro", "Okoro"]}
    assert "--delivery" in summary(fit(corpus(**columns), MODEL, Settings(), by_kind))
    marked = corpus(**columns, delivery=["prepared", "spoken", "spoken", "spoken"])
    notes = tables(fit(marked, MODEL, Settings(), by_kind))["rates"]["note"]
    assert notes.str.contains("rates_by_delivery").tolist() == [True, False]


@pytest.mark.parametrize("column", ["note", "words", "label"])
def test_the_delivery_column_may_have_any_name(by_kind, column):
    texts = corpus(text=[speech(5, 5)] * 2, delivery=["a", "b"], **{column: ["Read", "Spoken"]})
    made = tables(fit(texts, MODEL, Settings(delivery=column), by_kind))
    assert made["rates_by_delivery"]["delivery"].tolist() == ["read", "spoken"]
    assert made["speeches"]["delivery as given"].tolist() == ["a", "b"]
    with pytest.raises(InputError, match="cannot tell prepared texts"):
        fit(texts, MODEL, Settings(delivery="text"), by_kind)
