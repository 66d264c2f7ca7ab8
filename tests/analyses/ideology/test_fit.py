"""Stage 2 on planted speakers and on a placebo, and what must not change a result."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

from benchmarks.ideology_simulation import PAPER_TREE, planted_lexicon, planted_speaker, simulate
from polispeech.analyses.ideology.model import Settings, clip, fit, hmm
from polispeech.analyses.ideology.model.cues import find_cues, sequences_of
from polispeech.analyses.ideology.model.findings import (
    overall_finding,
    share_finding,
    shift_finding,
    speech_finding,
    summary,
)
from polispeech.analyses.ideology.model.lexicon import CONGRESS, Editions
from polispeech.analyses.ideology.model.resampling import Estimate, blocks, spread_of, time_shares
from polispeech.analyses.ideology.model.sides import caveat
from polispeech.analyses.ideology.model.speeches import TOO_EARLY
from polispeech.analyses.ideology.model.tree import Tree
from polispeech.corpus import Corpus

QUICK = Settings(chains=2, sweeps=60, rounds=12)
LEXICON = planted_lexicon(Tree.of({"left": [], "center": [], "right": []}))
SIDES = ["left", "center", "right"]


def speaker(right):
    """A speaker whose restarts go to the right with this probability."""
    walk = LEXICON.tree.walk
    options = LEXICON.options.copy()
    from_root = (walk.uses[-1].sum(axis=0) > 0) & ~walk.stops
    options[from_root] = [0.9 - right, 0.1, right]
    return replace(LEXICON, options=options)


def campaign(name, before, after, seed=0, count=16):
    random = np.random.default_rng(seed)
    texts = [
        text for right in (before, after) for text in simulate(speaker(right), count, 60, random)[0]
    ]
    dates = pd.date_range("2020-01-01", periods=2 * count, freq="5D").astype(str)
    phase = np.repeat(["primary", "general"], count)
    return pd.DataFrame({"speaker": name, "text": texts, "date": dates, "phase": phase})


def run(frame, settings=QUICK, lexicon=LEXICON):
    return fit(Corpus.from_frame(frame.reset_index(drop=True), language="en"), lexicon, settings)


@pytest.fixture(scope="module")
def both():
    frame = pd.concat([campaign("Lind", 0.8, 0.45), campaign("Okafor", 0.2, 0.2, seed=1)])
    return frame.reset_index(drop=True), run(frame)


def test_planted_shares_are_recovered_on_the_papers_tree():
    lexicon, random = planted_lexicon(PAPER_TREE), np.random.default_rng(0)
    texts, truth = simulate(planted_speaker(lexicon, random), 40, 100, random)
    found = run(pd.DataFrame({"text": texts}), lexicon=lexicon)
    np.testing.assert_allclose(found.groups.states["share"], truth, atol=0.03)
    assert found.converged and found.groups.shifts.empty


def test_a_planted_shift_is_found_and_a_placebo_is_not(both):
    lind, okafor = (row for _, row in both[1].groups.shifts.iterrows())
    assert lind["high"] < 0 and lind["toward_center"] > 0.95 and lind["mixture_change"] < 0
    assert okafor["low"] < 0 < okafor["high"]
    assert "The wording of Lind moved left after the primary" in summary(both[1])
    assert "We cannot say that the wording of Okafor moved" in summary(both[1])


def test_a_shift_that_delivery_could_explain_says_so_and_is_not_counted(both):
    found = both[1]
    kinds = found.speeches["phase"].map({"primary": "prepared", "general": "transcript"})
    changed = replace(found, speeches=found.speeches.assign(delivery=kinds))
    for fitted, is_doubted in ((found, False), (changed, True)):
        own, overall = shift_finding(fitted, found.groups.shifts.iloc[0]), overall_finding(fitted)
        for said in (own.sentence, overall.figures):
            assert ("were written down could explain" in said) == is_doubted
        assert ("Lind" not in overall.sentence) == is_doubted


def test_the_shipped_lexicon_warns_of_other_parties_and_of_an_old_fits_early_scores():
    shipped = replace(LEXICON, reference=CONGRESS)
    speeches = pd.DataFrame({"party": ["D", "R"], "date": ["2020", ""], "cues": 9})
    assert caveat(shipped, speeches) == ""
    assert "may not fit Labour" in caveat(shipped, speeches.assign(party="Labour"))
    early = speeches.assign(date=["1960-09-26", "2020"])
    assert "before 2000 are often wrong" in caveat(shipped, early)
    assert caveat(shipped, early.assign(cues=[0, 9])) == ""


def test_the_shipped_lexicon_gives_no_score_before_2000():
    frame = campaign("Lind", 0.8, 0.3, count=2).assign(speaker=["Lind"] * 2 + ["Okafor"] * 2)
    frame["date"] = ["1960", "1999-12-31", "2000", ""]
    found = run(frame, lexicon=replace(LEXICON, reference=CONGRESS, years=(1974, 2026)))
    assert found.speeches["right"].isna().tolist() == [True, True, False, False]
    assert found.groups.shares["right"].isna().tolist() == [True, False]
    assert set(found.uses["document"]) == {2, 3}
    assert summary(found).count(TOO_EARLY) == 1 and "--left PARTY" in summary(found)


def test_a_headline_that_cannot_decide_gives_no_number():
    share = {"group": "Lind", "phase": "all", "right": 0.53, "speeches": 9, "note": ""}
    speech = {"left": 0.47, "right_low": 0.25, "right_high": 0.79, "cues": 20}
    row = pd.Series(share | speech | {"position": 0.53, "low": 0.25, "high": 0.79})
    for said in (share_finding(LEXICON, row), speech_finding(LEXICON, row)):
        assert "we cannot say" in said.sentence and "%" not in said.sentence
        assert "53% (95% interval 25% to 79%)" in said.figures


def test_a_group_is_the_same_alone_reordered_and_reseeded(both):
    frame, together = both
    expected = together.groups.shares.query("group == 'Okafor'")[[*SIDES, "right_low"]]
    alone = frame.query("speaker == 'Okafor'").sample(frac=1, random_state=0)
    np.testing.assert_allclose(run(alone).groups.shares[expected.columns], expected)
    reseeded = run(alone, replace(QUICK, seed=5)).groups.shares
    np.testing.assert_allclose(reseeded[expected.columns], expected, atol=0.02)


def test_a_speech_is_the_same_alone_or_under_another_speaker(both):
    frame, together = both
    columns = [*SIDES, "right_low", "right_high", "cues"]
    alone = run(frame[3:4].assign(speaker="Okafor")).speeches[columns]
    np.testing.assert_allclose(alone, together.speeches[columns][3:4])


def test_moving_the_date_equals_fitting_with_it(both):
    frame, together = both
    moved = together.split_at("Lind", "2020-02-15").groups
    direct = run(frame.query("speaker == 'Lind'"), replace(QUICK, split="15 Feb 2020")).groups
    pd.testing.assert_frame_equal(moved.shifts, direct.shifts)
    assert moved.shares["speeches"].tolist() == [10, 22]


def test_the_papers_options_run_and_its_intervals_are_narrower(both):
    frame, default = both
    paper = run(
        frame, replace(QUICK, intervals="paper", learn_emissions=True, rounds=2)
    ).groups.shifts
    assert (paper.eval("high - low") < default.groups.shifts.eval("high - low")).all()
    assert paper["high"][0] < 0


def test_one_speech_or_copies_of_it_give_no_interval():
    frame = campaign("Lind", 0.8, 0.3)
    for rows in ([16], [16] * 6):
        groups = run(frame.loc[[*range(16), *rows]]).groups
        assert groups.shifts[["low", "high"]].isna().all(axis=None)
        assert "one speech in the phase “general”" in groups.shifts["note"][0]


def test_old_and_short_speeches_get_a_reason_and_no_score():
    frame = campaign("Lind", 0.8, 0.3, count=2)
    frame.loc[0, "date"], frame.loc[1, "text"] = "1863-11-19", "Good evening."
    found = run(frame, lexicon=replace(LEXICON, years=(1974, 2022)))
    assert found.speeches["right"].isna().tolist() == [True, True, False, False]
    assert "before 1954" in found.speeches["note"][0] and "has none" in found.speeches["note"][1]
    assert found.groups.shares["right"].isna().tolist() == [True, False]


def test_a_dozen_cues_that_agree_do_not_make_a_speech_certain():
    surest = LEXICON.cues["phrase"][LEXICON.lean.argmax()]
    speech = run(pd.DataFrame({"text": [f"{surest}. " * 12]})).speeches.iloc[0]
    assert speech["cues"] == 12 and speech["right"] > 0.95
    assert speech["right_low"] <= binomtest(12, 12).proportion_ci(method="wilson").low + 1e-4


def test_a_repeated_cue_is_no_fresh_evidence():
    phrases = LEXICON.cues["phrase"][np.argsort(LEXICON.lean)]
    once = f"{'. '.join(phrases[:4])}. {phrases.iloc[-1]}. "
    texts = [once, once + f"{phrases.iloc[-1]}. " * 30]
    uses = find_cues(texts, replace(LEXICON, passage=1000)).uses
    assert uses.groupby("document").size().tolist() == [5, 35]
    assert uses.query("time > 0").groupby("document").size().tolist() == [5, 5]


def test_text_that_is_not_political_gets_a_reason_and_no_score():
    story = campaign("Lind", 0.8, 0.3, count=3)
    speeches = story["text"][:3] + " The governor cut the budget." * 10
    frame = story.assign(text=[*speeches, *story["text"][3:]])
    found = run(frame, lexicon=replace(LEXICON, political_only=True))
    assert found.speeches["right"].isna().tolist() == [False] * 3 + [True] * 3
    assert "not read as political" in found.speeches["note"][3]
    assert found.groups.shares["right"].isna().tolist() == [False, True]


def with_editions(effects, reference="fiction", last_early_year=0):
    """The planted lexicon, whose one author is Lind, with these [era, 1 + fold] effects."""
    authors = pd.DataFrame({"author": ["lind"], "fold": [0]})
    editions = Editions(np.array(effects), authors, last_early_year)
    return replace(LEXICON, editions=editions, reference=reference)


def test_an_author_is_read_by_the_edition_that_never_saw_them():
    usual, mirrored = LEXICON.effects, LEXICON.effects[:, ::-1]
    frame = campaign("Lind", 0.9, 0.9, count=3)
    both = pd.concat([frame, frame.assign(speaker="Okafor")])
    found = run(both, lexicon=with_editions([[usual, mirrored]], CONGRESS))
    for table in (found.speeches, found.groups.shares):
        right = table.groupby("group")["right"].mean()
        assert right["Lind"] < 0.3 and right["Okafor"] > 0.5


def test_a_change_of_era_moves_speeches_but_makes_no_shift():
    usual, mirrored = LEXICON.effects, LEXICON.effects[:, ::-1]
    frame = campaign("Okafor", 0.9, 0.9, count=8)
    frame["date"] = np.where(frame["phase"] == "primary", "2019", "2020") + frame["date"].str[4:]
    found = run(frame, lexicon=with_editions([[usual] * 2, [mirrored] * 2], CONGRESS, 2019))
    right = found.speeches.groupby("phase")["right"].mean()
    assert right["primary"] < 0.3 and right["general"] > 0.5
    assert abs(found.groups.shifts["change"][0]) < 0.2


def test_intervals_widen_with_the_doubt_about_a_users_lexicon():
    frame, usual = campaign("Okafor", 0.7, 0.7, count=8), LEXICON.effects
    doubtful = [usual, usual, usual[:, ::-1], usual, usual]
    sure, unsure, shipped = (
        run(frame, lexicon=with_editions([effects], name))
        for effects, name in (([usual] * 5, "own"), (doubtful, "own"), (doubtful, CONGRESS))
    )

    def widths(found):
        tables = (found.groups.shares, found.speeches)
        return np.array([table.eval("right_high - right_low").mean() for table in tables])

    np.testing.assert_allclose(widths(shipped), widths(sure), atol=1e-6)
    assert (widths(unsure) > 1.5 * widths(sure)).all()


def test_a_speechs_influence_equals_refitting_without_it():
    texts = simulate(speaker(0.6), 30, 40, np.random.default_rng(0))[0]
    sequences, _ = sequences_of(find_cues(texts, LEXICON).uses, LEXICON)
    walk = LEXICON.tree.walk

    def refit(some):
        model = clip.maximize(some, walk, LEXICON.parameters, 150)
        going_on = some.going_on(model.restart_rate)
        time = (
            some.time
            @ hmm.expect(some, going_on, model.emissions, walk.matrix(model.options)).states
        )
        return model, time / time.sum()

    model, shares = refit(sequences)
    estimate = time_shares(sequences, walk, model)
    for speech in range(4):
        moved = shares - refit(sequences.take(np.delete(range(30), speech)))[1]
        predicted = estimate.influence[speech] / (1 - estimate.weight[speech])
        np.testing.assert_allclose(predicted, moved, atol=0.08 * np.abs(moved).max())


def test_single_speeches_give_students_t_interval():
    values = np.random.default_rng(0).normal(size=12)
    spread = spread_of([(Estimate.ratio(values[:, None], np.ones(12)), np.arange(12))])
    assert spread.df == pytest.approx(11)
    assert spread.covariance.item() == pytest.approx(values.var(ddof=1) / 12)


def test_blocks_are_neighbours_and_respect_phases():
    phase, text = np.repeat(["a", "b"], [36, 49]), np.arange(85)
    block = blocks(phase, np.full(85, True), text)
    assert np.bincount(block).tolist() == [6] * 6 + [7] * 7
    assert len(set(blocks(phase, np.full(85, False), text))) == 85


def test_shared_drift_cancels_between_interleaved_phases():
    random, hits = np.random.default_rng(0), []
    for _ in range(400):
        values = np.sin(np.arange(80) / 9) + random.normal(size=80)
        later = random.permutation(80) < 40
        block = blocks(later, np.full(80, True), np.arange(80))
        parts = [(Estimate.ratio(values[h, None], np.ones(40)), block[h]) for h in (~later, later)]
        low, high = spread_of(parts, np.array([[-1.0], [1.0]])).interval()
        hits.append(low > 0 or high < 0)
    assert 0.02 <= np.mean(hits) <= 0.08


def test_a_wing_with_no_cues_claims_no_time():
    lexicon = planted_lexicon(Tree.of({"left": ["wing"], "center": [], "right": []}))
    effects = lexicon.effects * [1, 1, 1, 0]
    texts = simulate(speaker(0.45), 20, 60, np.random.default_rng(0))[0]
    found = run(pd.DataFrame({"text": texts}), lexicon=replace(lexicon, effects=effects))
    assert found.groups.states["share"].iloc[-1] < 0.01


def test_a_form_letter_moves_a_share_only_once():
    frame = campaign("Lind", 0.8, 0.3, count=5)
    letters = frame.loc[[0] * 30].assign(text=[f"{frame['text'][0]} To {n}." for n in range(30)])
    once, often = (run(rows).groups.shares for rows in (frame, pd.concat([frame, letters])))
    assert often["speeches"].tolist() == [35, 5]
    np.testing.assert_allclose(often["right"], once["right"], atol=0.01)


def test_near_copies_and_pieces_of_one_event_count_once():
    frame = campaign("Lind", 0.8, 0.3)
    copies = frame.loc[[0] * 6 + [16] * 6].reset_index(drop=True)
    copies["text"] += [f" Hello {town}!" for town in "ABCDEFGHIJKL"]
    pieces = frame.assign(
        text=frame["text"].str[:700], date=np.repeat(frame["date"][[0, 16]].array, 16)
    )
    for rows in (copies, pieces):
        shift = run(rows).groups.shifts.iloc[0]
        assert pd.isna(shift["low"]) and "count once" in shift["note"]


def test_dates_outrank_the_names_of_phases():
    frame = campaign("Lind", 0.8, 0.3, count=5)
    shift = run(frame.assign(phase=frame["phase"][::-1].array)).groups.shifts.iloc[0]
    assert (shift["from_phase"], shift["to_phase"]) == ("general", "primary")
