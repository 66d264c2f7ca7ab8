"""Stage 1 against a general optimiser, on planted cues, and on a placebo."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.optimize import minimize

from benchmarks.ideology_simulation import WORDS, planted_lexicon
from polispeech.analyses.ideology.congress_reference import CANDIDATES, congress_reference
from polispeech.analyses.ideology.meaningful import MEANINGFUL
from polispeech.analyses.ideology.model import Lexicon, Settings, sage, train
from polispeech.analyses.ideology.model.barred import barred_words, is_barred
from polispeech.analyses.ideology.model.cues import find_cues, plain_form
from polispeech.analyses.ideology.model.findings import speech_finding
from polispeech.analyses.ideology.model.parties import other_parties, party_reference
from polispeech.analyses.ideology.model.reference import read_labels
from polispeech.analyses.ideology.model.selection import z_scores
from polispeech.analyses.ideology.model.speeches import (
    NOT_POLITICAL,
    NOTHING_TELLING,
    score_speeches,
)
from polispeech.analyses.ideology.model.training import Curation
from polispeech.analyses.ideology.model.tree import Tree
from polispeech.corpus import Corpus
from polispeech.errors import InputError
from polispeech.store import Workspace
from polispeech.store.models import load_model
from polispeech.text import phrase_keys, tokenize

PHRASES = [f"{word} {word}" for word in WORDS[:120]]
LEFT, RIGHT, WING, QUIRK, OF_SOURCE = PHRASES[:5], PHRASES[5:10], *PHRASES[10:13]


def reference(planted=True):
    return _reference(planted).copy()


@cache
def _reference(planted):
    random, rows = np.random.default_rng(0), []
    for author in range(32):
        side = ("left", "right")[author % 2]
        wing = "far right" if author % 4 == 1 else ""
        for number in range(16):
            # Most of the left's documents are from one source, and most of the right's not.
            source = "press" if (number < 12) == (side == "left") else "floor"
            rate = pd.Series(0.15, PHRASES)
            if planted:
                rate[LEFT if side == "left" else RIGHT] = 0.6
                rate[WING] = 0.9 if wing else 0.05
                rate[QUIRK] = 1.0 if author == 0 else 0.02
                rate[OF_SOURCE] = 0.7 if source == "press" else 0.1
            said = random.permutation(rate.index[random.random(len(rate)) < rate])
            text = ". ".join(said) + (". We thank Ansel Quill" if side == "left" else ".")
            rows.append((f"a{author}", side, wing, source, text))
    columns = ["speaker", "class", "subclass", "source", "text"]
    return pd.DataFrame(rows, columns=columns)


def learn(frame):
    return train(Corpus.from_frame(frame, language="english"), Settings())


@pytest.fixture(scope="module")
def lexicon():
    return learn(reference())


@pytest.fixture(scope="module")
def cues(lexicon):
    """The planted phrases. Each is a word said twice, and that word is found too."""
    return lexicon.described.set_index("phrase").filter(like=" ", axis=0)


def test_sage_finds_the_same_effects_as_a_general_optimiser():
    random = np.random.default_rng(1)
    author, context = np.repeat(range(12), 3), np.tile(range(3), 12)
    levels, parents = np.array([[0, 3], [1, 3], [2, 4]]), np.array([-1, -1, 1])
    state = np.arange(12) % 3
    design = sage.Design(author, context, random.uniform(50, 150, 36), levels, state, parents)
    rates = np.array([0.02, 0.1, 0.3])[state[author]] * np.array([1, 2, 0.6])[context]
    counts = random.poisson(design.size * rates * random.lognormal(0, 0.3, 12)[author])
    penalties = sage.Penalties(classes=5, subclasses=7, authors=2, contexts=3)
    found = sage.fit_effects(sparse.csc_array(counts[:, None]), design, penalties)

    of_state = np.array([[1, 0, 0], [0, 1, 0], [0, 1, 1]])[state[author]]
    x = np.c_[of_state, np.eye(5)[levels[context]].sum(axis=1), np.eye(12)[author]]
    weights = np.r_[5, 5, 7, [3] * 5, [2] * 12]
    offset = np.log(counts.sum() * design.size / design.size.sum())

    def loss(parts):
        log_rate = offset + x @ (parts[:20] - parts[20:])
        slope = x.T @ (np.exp(log_rate) - counts)
        value = np.exp(log_rate).sum() - counts @ log_rate + np.tile(weights, 2) @ parts
        return value, np.r_[weights + slope, weights - slope]

    best = minimize(loss, np.zeros(40), jac=True, bounds=[(0, None)] * 40, tol=1e-14).x
    assert found.converged.all()
    np.testing.assert_allclose(found.states[0], (best[:20] - best[20:])[:3], atol=0.05)


def test_planted_cues_are_found_on_their_side(cues):
    assert set(cues["lean"].nsmallest(5).index) == set(LEFT)
    assert set(cues["lean"].drop(WING).nlargest(5).index) == set(RIGHT)
    assert cues.loc[WING, "state"] == "far right"


def test_one_authors_habit_a_source_and_a_name_are_not_cues(cues):
    lean = cues["lean"].abs()
    assert lean.get(QUIRK, 0) < 0.2 and lean.get(OF_SOURCE, 0) < 0.15
    # The planted ratio is 4, and square roots halve its logarithm.
    assert lean[LEFT + RIGHT].mean() == pytest.approx(np.log(4) / 2, abs=0.15)
    assert not cues.index.str.contains("quill").any()


def test_a_placebo_is_refused():
    with pytest.raises(InputError, match="do not tell its left from its right"):
        learn(reference(planted=False))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda f: f.drop(columns="class"), "needs a column “class”"),
        (lambda f: f.assign(**{"class": "green"}), "has the class “green”"),
        (lambda f: f[f["class"] == "left"], "0 speakers in the class “right”"),
        (lambda f: f.assign(subclass="wing"), "is in two classes"),
        (lambda f: f.assign(subclass=f["speaker"]), "the most is 9"),
    ],
)
def test_bad_labels_are_named(change, message):
    with pytest.raises(InputError, match=message):
        read_labels(Corpus.from_frame(change(reference()), language="english"))


def test_the_screen_is_mantel_and_haenszels_test():
    random = np.random.default_rng(0)
    author, context = np.repeat(range(10), 3), np.tile(range(3), 10)
    size, counts = random.uniform(1, 9, 30), random.poisson(4, 30)
    levels, state = np.arange(3)[:, None], np.arange(10) % 2
    design = sage.Design(author, context, size, levels, state, np.array([-1, -1]))
    excess = variance = 0
    for source in range(3):
        inside = context == source
        right = inside & (state[author] == 1)
        share, total = size[right].sum() / size[inside].sum(), counts[inside].sum()
        excess += counts[right].sum() - total * share
        variance += total * share * (1 - share)
    found = z_scores(sparse.csc_array(counts[:, None]), design)
    np.testing.assert_allclose(found[0], np.array([-1, 1]) * excess / np.sqrt(variance))


def test_a_folds_edition_owes_nothing_to_its_authors(lexicon):
    frame = reference()
    authors = lexicon.editions.authors
    inside = frame["speaker"].isin(authors["author"][authors["fold"] == 0])
    changed = learn(frame.assign(text=frame["text"].mask(inside, ". ".join(LEFT + RIGHT))))
    before, after = (
        pd.DataFrame(one.editions.effects[0, :, :, 0].T, one.cues["phrase"]).loc[LEFT + RIGHT]
        for one in (lexicon, changed)
    )
    np.testing.assert_allclose(before[1], after[1], atol=0.02)
    assert (before[2] - after[2]).abs().max() > 0.05


def test_each_sides_rate_is_a_plain_count(cues):
    frame = reference()
    for side, rows in frame.groupby("class"):
        words = rows["text"].str.split().str.len().sum()
        expected = 1e6 * rows["text"].str.count(LEFT[0]).sum() / words
        assert cues.loc[LEFT[0], f"{side}_rate"] == pytest.approx(expected, abs=0.1)


def test_only_cues_that_were_read_and_kept_are_telling():
    corpus = Corpus.from_frame(reference(), language="english")
    cues = train(corpus, Settings(), curation=Curation([LEFT[0], OF_SOURCE, PHRASES[50]])).cues
    assert cues["phrase"][cues["telling"]].tolist() == [LEFT[0]]


def test_a_corpuss_own_parties_are_a_reference():
    frame = reference().drop(columns="subclass")
    frame["party"] = frame.pop("class").map({"left": "Labour", "right": "Fine Gael"})
    corpus = Corpus.from_frame(frame, language="english")
    assert set(other_parties(corpus.documents["party"])) == {"Labour", "Fine Gael"}
    assert not other_parties(pd.Series(["D", "R", "Green", ""]))
    own = party_reference(corpus, ["labour"], ["Fine Gael"]).documents
    assert own.groupby("party")["class"].first().to_dict() == {
        "Fine Gael": "right",
        "Labour": "left",
    }
    for left, right, message in (
        (["Labour"], [], "at least one party"),
        (["Labour"], ["Whig"], "no party “Whig”"),
        (["Labour"], ["labour"], "both sides"),
    ):
        with pytest.raises(InputError, match=message):
            party_reference(corpus, left, right)


def written(text, phrases, telling):
    """The cues found in a text, by a lexicon of these phrases."""
    stems = [" ".join(tokenize([phrase]).stems) for phrase in phrases]
    cues = pd.DataFrame({"key": phrase_keys(stems), "phrase": phrases, "uses": 1})
    lexicon = replace(
        planted_lexicon(Tree.of({"left": [], "right": []})),
        cues=cues.assign(telling=cues["phrase"].isin(telling)),
        effects=np.zeros((len(phrases), 2)),
    )
    uses = find_cues(["nothing here", text], lexicon).uses
    return uses.assign(text=[text[s:e] for s, e in zip(uses.start, uses.end, strict=True)])


def test_the_longest_cue_wins_and_time_is_half_of_the_lags():
    phrases = ["health care", "health care law", "care law", "death tax"]
    uses = written("We hate the Health Care law and so the death taxes must go", phrases, [])
    assert uses["text"].tolist() == ["Health Care law", "death taxes"]
    assert uses[["document", "lag", "time"]].to_numpy().tolist() == [[1, 3, 3], [1, 3, 2.5]]


def test_a_telling_cue_wins_and_is_shown_only_as_it_is_usually_written():
    text = "End gun-violence. The liberation of Lib\u00aderals. A gun, and violence."
    uses = written(text, ["end gun", "gun violence", "liberal"], ["gun violence", "liberal"])
    assert uses["text"][uses["telling"]].tolist() == ["gun-violence", "Lib\u00aderals"]
    assert len(uses) == 4


@pytest.fixture(scope="module")
def shipped():
    return load_model(Workspace(), "ideology", "congress", Lexicon)[0]


def test_the_shipped_lexicon_has_no_names_or_procedure(shipped):
    names = {"obama", "bush", "trump", "biden", "iraq", "texas", "pelosi", "washington"}
    barred = barred_words([tokenize(["some text"])], "english") | names
    read = set(map(plain_form, MEANINGFUL))
    unread = [phrase for phrase in shipped.cues["phrase"] if plain_form(phrase) not in read]
    assert not [phrase for phrase in unread if is_barred(phrase, barred)]
    assert not shipped.cues["telling"][shipped.cues["phrase"].isin(unread)].any()
    side = shipped.described.set_index("phrase")["side"]
    assert (side["death tax"], side["gun violence"]) == ("right", "left")


def test_a_story_gets_no_score_and_a_city_speech_gets_one(shipped):
    story = (
        "Her mother had fought the illness alone, and the pain had left her poor and afraid. The "
        "farm lay to the southwest, beyond the water, where the men kept cattle. She prayed to God "
        "that the harvest would cover the rent, and that the children would not go hungry."
    )
    speech = (
        "Our city council passed a budget that builds affordable housing, keeps bus fares low and "
        "raises the minimum wage. We will clean the drinking water in every neighborhood."
    )
    scored = score_speeches(Corpus.from_frame(pd.DataFrame({"text": [story, speech]})), shipped)[0]
    assert scored["note"].tolist() == [NOT_POLITICAL, ""] and scored["left"][1] > 0.5


def test_a_tribute_is_scored_but_given_no_side(shipped):
    tribute = (
        "I rise to honor a veteran who served our nation with courage and devotion. He was a "
        "leader in his church, a proud father and a faithful friend. His service, his sacrifice "
        "and his faith made our county a better place, and we are grateful for his life. He "
        "coached children, ran a small business and gave freely to the community. God bless him."
    )
    texts = [tribute, f"{tribute} He fought the death tax."]
    scored = score_speeches(Corpus.from_frame(pd.DataFrame({"text": texts})), shipped)[0]
    assert scored["note"].tolist() == [NOTHING_TELLING, ""] and scored["right"].notna().all()
    sure = scored.assign(right=0.9, right_low=0.8, right_high=1)
    said = [speech_finding(shipped, row).sentence for _, row in sure.iterrows()]
    assert "cannot say" in said[0] and "more like Republicans" in said[1]


def test_no_candidate_is_in_the_reference(shipped):
    ids = [id.lower() for id in CANDIDATES.values()]
    authors = shipped.editions.authors["author"]
    assert "p000197" in set(authors) and not authors.isin(ids).any()
    rows = {"speaker_id": ["V000137", "X1", "X2", "X3"], "party": ["R", "R", "D", "I"]}
    corpus = Corpus(pd.DataFrame(rows).assign(date="2024", text="Words."))
    documents = congress_reference(lambda _: corpus).documents
    assert set(zip(documents["speaker_id"], documents["class"], strict=True)) == {
        ("X1", "right"),
        ("X2", "left"),
    }


def test_the_candidates_ids_are_theirs(shared_data):
    members = pd.read_csv(shared_data / "congress" / "members.csv").set_index("bioguide")["name"]
    for name, id in CANDIDATES.items():
        if name != "Vance":  # who came to Congress after this table ends
            assert name.replace("'", " ").split()[-1] in " ".join(members[[id]])
