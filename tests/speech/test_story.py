"""What is new in a speech, what is recycled, what can be quoted, and a debate as a whole."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import polispeech
from polispeech.analyses.topics.keywords import policy_words
from polispeech.corpus import Corpus
from polispeech.speech.comparison import ComparisonGroup
from polispeech.speech.story import changes
from polispeech.speech.story.changes import find_changes
from polispeech.speech.story.debate import Debate
from polispeech.speech.story.novelty import Novelty
from polispeech.speech.story.recycling import copies_of, find_recycled


def corpus(*texts, **columns):
    return Corpus.from_frame(pd.DataFrame({"text": texts, **columns}), language="english")


@pytest.fixture(scope="module")
def paragraphs():
    """Those of one president's addresses."""
    documents = polispeech.read("sotu_modern").documents
    texts = documents.loc[documents["speaker"] == "Barack Obama", "text"]
    return [line for text in texts for line in text.split("\n") if line.strip()]


def dealt(paragraphs, seed, speeches=10):
    order = np.random.default_rng(seed).permutation(len(paragraphs))
    return [[paragraphs[at] for at in part] for part in np.array_split(order, speeches)]


def compared(speeches, policy=()):
    first, *others = ("\n\n".join(speech) for speech in speeches)
    return find_changes(corpus(first), corpus(*others), policy)


@given(st.integers(0, 30), st.integers(0, 30), st.floats(0.1, 50), st.floats(0.1, 50))
def test_the_tail_is_scipys(k, rest, a, b):
    law = stats.betabinom(k + rest, a, b)
    ours = changes._tail(*(np.array([value]) for value in (k, k + rest, a, b)))
    assert ours[0] == pytest.approx(min(law.cdf(k), law.sf(k - 1)), abs=1e-9)


@pytest.mark.parametrize("seed", range(4))
def test_speeches_dealt_at_random_show_at_most_one_change(paragraphs, seed):
    assert len(compared(dealt(paragraphs, seed), policy_words()).clear) <= 1


def test_a_phrase_planted_six_times_is_found_once_and_a_burst_is_not(paragraphs):
    speeches = dealt(paragraphs, 0)
    for at in range(6):
        speeches[0][at * 9] += " So, a Quillmoor Dividend."
    speeches[0][3] += " Zorblat! " * 6
    found, _, places = compared(speeches)
    new = found.loc[found["change"] == "new", ["phrase", "uses", "expected"]]
    assert new.to_numpy().tolist() == [["Quillmoor Dividend", 6, 0]]
    text = "\n\n".join(speeches[0])
    assert {text[a:b] for a, b in places[["start", "end"]].to_numpy()} >= {"Quillmoor Dividend"}


def test_more_and_less_have_the_earlier_rate(paragraphs):
    speeches = dealt(paragraphs, 1)
    for number, speech in enumerate(speeches):
        for at in range(0, 60, 2 if number == 0 else 30):
            speech[at] += " Harbours!"
        for at in range(1, 60, 3) if number else ():
            speech[at] += " Canals!"
    found = compared(speeches).clear.set_index("phrase")
    assert found.loc[["Harbours", "Canals"], "change"].tolist() == ["more", "less"]
    assert found.loc["Harbours", "expected"] == pytest.approx(2, rel=0.3)


def test_a_policy_word_that_no_earlier_text_has_is_a_count_and_no_change(paragraphs):
    speeches = dealt(paragraphs, 3)
    speeches[0][2] += " So, zeppelins. Zeppelins! More zeppelins, and gongs, gongs, gongs."
    first, *others = ("\n\n".join(speech) for speech in speeches)
    novelty = Novelty.of(corpus(first), corpus(*others), "9 others", {"zeppelins", *policy_words()})
    assert novelty.changes.empty
    (said,) = novelty.findings(briefly=True)
    assert said.text.startswith("Against 9 others, this one says") and "gongs" not in said.text
    assert said.text.endswith("“zeppelins”, which none of them has.")
    assert "“zeppelins” 3 times" in said.figures and "too few to show a change" in said.figures
    assert len(novelty.uses_of("zeppelins", False, 5)) == 3


@pytest.mark.parametrize(
    ("now", "before", "new"),
    [
        ("harbourmaster", "harbour master", False),
        ("harbour-master", "harbourmaster", False),
        ("QZ", "Q.Z.", False),
        ("harbourmaster", "lighthouse", True),
    ],
)
def test_another_transcribers_spelling_is_not_new(paragraphs, now, before, new):
    speeches = dealt(paragraphs, 0)
    for at in range(8):
        speeches[0][at * 7] += f" So, the {now} then."
    speeches[1][0] += f" So, the {before} then."
    assert (now in set(compared(speeches).clear["phrase"])) == new


def test_a_phrase_from_captions_is_not_shouted(paragraphs):
    speeches = dealt(paragraphs, 0)
    for at in range(8):
        speeches[0][at * 7] += " So, a zeppelin."
    speeches[0] = [line.upper() for line in speeches[0]]
    assert "zeppelin" in set(compared(speeches).clear["phrase"])


def test_a_recycled_sentence_points_at_its_earlier_wording():
    line = "We will rebuild every crumbling bridge and rural harbour in this state"
    speech = corpus(f"Tariffs hurt small family farms across the northern valley. {line} soon.")
    earlier = corpus("Hello there.", f"Good evening. {line}.")
    fresh, old = find_recycled(speech, earlier).itertuples()
    assert not fresh.recycled and old.recycled and old.row == 1
    assert earlier.spoken[1][int(old.earlier_start) : int(old.earlier_end)] == line
    assert copies_of(speech, corpus(speech.spoken[0] + " Thanks.", line)).tolist() == [True, False]


def test_a_debate_gives_each_their_words_mentions_and_exchanges():
    round = (
        "MODERATOR: What would each of you do about the bridges of this state, which many of our "
        "viewers have written to ask about?\nSEN. LIND: Well, Okafor let all the bridges rot.\n"
        "GOV. OKAFOR: I mended nine of them myself.\nSEN. LIND: That is not so at all.\n"
        "GOV. OKAFOR: It is so, and more.\n"
    )
    debate = Debate.of(corpus(round * 4))
    assert debate.shares()[["name", "words"]].to_numpy().tolist() == [["Lind", 52], ["Okafor", 44]]
    assert debate.mentions().groupby(["name", "named"]).size().to_dict() == {("Lind", "Okafor"): 4}
    part = debate.part_of("Okafor")
    assert (
        part.text == "Okafor spoke 46% of the participants’ words, and never said the name “Lind”."
    )
    assert part.figures == "Words: Lind, 52; Okafor, 44. Lind said the name “Okafor” 4 times."
    assert debate.part_of("Moderator") is None
    assert [len(run) for run in debate.exchanges()] == [4] * 4
    assert Debate.of(corpus("We will mend the bridge.")) is None


@pytest.mark.parametrize(
    ("label", "spoken", "shown"),
    [
        ("PEÑA", "Peña", "Peña"),
        ("PEÑA", "Pena’s party", "Peña"),
        ("O’QUILL", "O’Quill", "O’Quill"),
        ("O'QUILL", "O’Quill", "O'Quill"),
        ("McVARGA", "the McVarga-Okafor plan", "McVarga"),
    ],
)
def test_a_name_is_counted_and_shown_with_its_accents_and_capitals(label, spoken, shown):
    round = f"LIND: Well, {spoken} let all the bridges rot.\n{label}: I mended nine of them.\n"
    said = Debate.of(corpus(round * 4)).part_of("Lind").text
    assert said.endswith(f"said the name “{shown}” 4 times.")


def test_the_command_and_the_api_agree_and_name_the_texts(cli, paragraphs, tmp_path):
    speeches = dealt(paragraphs, 2)
    for at in range(6):
        speeches[-2][at * 9] += " So, a Quillmoor Dividend."
    speeches[-1][0] += " A Quillmoor Dividend."  # later, so it does not count
    table = pd.DataFrame({"text": map("\n\n".join, speeches), "speaker": "Marta Lind"})
    table.assign(id=list("abcdefghij"), date=range(2011, 2021)).to_csv(file := tmp_path / "a.csv")
    done = cli("whats-new", file, "--id", "i", "--out", tmp_path)
    assert "Against 8 earlier speeches by Marta Lind (2011 to 2018)" in done.out
    written = pd.read_csv(tmp_path / "changes.csv")
    assert written.iloc[0, :4].tolist() == ["Quillmoor Dividend", "new", 6, 0]
    assert polispeech.whats_new(file, "i").tables["changes"]["phrase"].tolist() == list(
        written["phrase"]
    )
    assert "no speech by Marta Lind before 2011" in cli("whats-new", file, "--id", "a").err
    assert "its ids begin: a, b" in cli("whats-new", file, "--id", "z").err


def test_a_paste_is_not_compared_with_another_edition_of_itself():
    held = pd.DataFrame({"speaker": ["Lind", "Lind", "Okafor"], "words": [5000, 8031, 7973]})
    assert list(ComparisonGroup("debates", speaker="Lind").likely_copy(held, 7973)) == [1]
    assert ComparisonGroup("debates", speaker="Lind").likely_copy(held, 7000).empty
