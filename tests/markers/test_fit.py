import numpy as np
import pandas as pd
import pytest

from polispeech.corpus import Corpus
from polispeech.errors import InputError
from polispeech.markers.departures import departures
from polispeech.markers.findings import rate_finding
from polispeech.markers.fit import Settings, fit
from polispeech.markers.model import Model, with_added
from polispeech.markers.summaries import favourites, rates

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
        corpus(text=texts, speaker=["Lind", "Lind", "Okoro", "Vale"]), MODEL, by_kind, Settings()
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
    result = fit(corpus(text=[text]), MODEL, by_kind, Settings())
    assert [text[a:b] for a, b in result.markers[["start", "end"]].values] == [
        "MAYBE",
        "Of\ncourse",
    ]
    assert result.speeches["words"].tolist() == [5]


def test_a_term_with_few_examples_is_marked_but_counts_only_on_request(by_kind):
    texts = corpus(text=["Ostensibly it is self evident, I reckon."])

    def counts(terms, **settings):
        result = fit(texts, Model("none", terms, pd.DataFrame()), by_kind, Settings(**settings))
        return len(result.markers), *result.speeches.loc[0, ["hedge", "authority"]]

    assert counts(TERMS) == (2, 0, 0)
    assert counts(TERMS, all_terms=True) == (2, 1, 1)
    assert counts(with_added(TERMS, {"reckon": "hedge", "self evident": "authority"})) == (3, 1, 1)
    with pytest.raises(InputError, match="every rate would be zero"):
        counts(TERMS.assign(counted=False))


def test_no_terms_is_a_rate_of_zero(by_kind):
    result = fit(corpus(text=[speech(0, 0)] * 2), MODEL, by_kind, Settings())
    assert result.markers.empty
    assert rates(result.speeches, ["speaker"], 300)["hedge"].tolist() == [0]
    assert favourites(result, result.speeches, "speaker").empty
    assert departures(result.speeches, ["speaker"], "id", 300).empty


def test_the_users_columns_survive_and_delivery_is_found(by_kind):
    texts = corpus(text=["Maybe."] * 3, hedge=list("xyz"), Form=["Prepared", "prepared ", ""])
    result = fit(texts, MODEL, by_kind, Settings(delivery="FORM"))
    assert result.speeches["hedge as given"].tolist() == list("xyz")
    assert result.speeches[result.delivery].tolist() == ["prepared", "prepared", "not stated"]
    with pytest.raises(InputError, match="no column “style”"):
        fit(texts, MODEL, by_kind, Settings(delivery="style"))


def test_another_language_is_refused(by_kind):
    german = Corpus.from_frame(pd.DataFrame({"text": ["Vielleicht."]}), language="german")
    with pytest.raises(InputError, match="reads only English"):
        fit(german, MODEL, by_kind, Settings())


def test_an_unlisted_marker_is_suggested_with_its_sentences(by_kind):
    texts = [f"Friends, we won {n}. And frankly, it was hard. Of course, yes." for n in range(9)]
    found = fit(corpus(text=texts), MODEL, by_kind, Settings()).suggestions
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
    return frame.assign(id=frame.index.astype(str), topic=(frame.index % 4).astype(str))


@pytest.mark.parametrize(
    ("unit", "speeches"), [("id", 8), ("id", 60), ("topic", 12), ("topic", 60)]
)
def test_steady_speakers_rarely_seem_to_depart(unit, speeches):
    table = departures(simulated(np.random.default_rng(0), 400, speeches), ["speaker"], unit, 300)
    assert table.groupby("speaker")["clear"].any().mean() <= 0.07


def test_a_finding_claims_only_the_planted_difference():
    own = others = simulated(np.random.default_rng(2), 1, 40)
    said = rate_finding("Lind", "“x”", own.assign(hedge=own["hedge"] * 2), others, 300, False)
    assert "hedges are more common, and authority markers are not clearly different" in said
    assert said.endswith("prepared texts and transcripts are not told apart.")
    assert "neither rate is clearly different" in rate_finding("Lind", "x", own, others, 300, True)
    assert "too few for an interval" in rate_finding("Lind", "“x”", own[:1], others, 300, True)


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
