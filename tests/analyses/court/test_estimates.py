import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from polispeech.analyses.court import model as court
from polispeech.analyses.court.model import votes
from polispeech.analyses.court.model.affect import affect_spans, count_affect
from polispeech.analyses.court.model.findings import MEASURES, headline, vote_finding
from polispeech.analyses.court.model.fitting import usual_tone
from polispeech.analyses.court.model.gaps import gap_tables
from polispeech.analyses.court.model.hearings import OPPOSITE
from polispeech.analyses.court.readers.pitch import read_pitch


def measured(seed=0, lean=0.0, pet=0.0, cases=120):
    rng = np.random.default_rng(seed)
    keys = [range(cases), list("ABCDEF"), ["liberal", "conservative"]]
    rows = pd.MultiIndex.from_product(keys, names=["unit", "justice", "target"]).to_frame(
        index=False
    )
    rows["issue"] = "area " + (rows["unit"] % 6).astype(str)
    planted = lean * (rows["justice"] == "A") + pet * (rows["justice"] + rows["issue"] == "Barea 2")
    total = rng.normal(size=len(rows)) + planted * (rows["target"] == "liberal")
    return rows.assign(total=total, weight=1.0)


def test_a_gap_is_the_paired_t_test():
    rows = measured()
    sides = rows[rows["justice"] == "A"].pivot(index="unit", columns="target", values="total")
    theirs = stats.ttest_rel(sides["liberal"], sides["conservative"])
    ours = gap_tables(rows)[0].iloc[0]
    assert ours["p_value"] == pytest.approx(theirs.pvalue)
    assert (ours["low"], ours["high"]) == pytest.approx(theirs.confidence_interval())


def test_planted_gaps_are_clear_and_noise_is_shrunk():
    justices, cells = gap_tables(measured(lean=0.6))
    assert justices["clear"].iloc[0] and justices["low"].iloc[0] < 0.6 < justices["high"].iloc[0]
    truth = 0.6 * (cells["justice"] == "A")
    assert (cells["shrunk"] - truth).std() < 0.8 * (cells["gap"] - truth).std()
    _, cells = gap_tables(measured(pet=3.0))
    assert cells.loc[cells["clear"], ["justice", "issue"]].to_numpy().tolist() == [["B", "area 2"]]
    assert cells.loc[cells["clear"], "shrunk"].item() > 1.5


def test_placebos_rarely_colour_a_cell():
    assert sum(gap_tables(measured(seed, cases=48))[1]["clear"].any() for seed in range(20)) <= 3


def test_repeating_utterances_within_a_case_adds_no_certainty():
    rows = measured()
    once, thrice = gap_tables(rows)[0], gap_tables(pd.concat([rows] * 3))[0]
    assert thrice["error"].to_numpy() == pytest.approx(once["error"])


def test_a_bootstrap_of_few_cases_is_no_surer_than_the_t_test():
    """The copies are what carries a model's error, so here the jackknife is given none to see."""
    rows = measured(cases=5).query("justice == 'A'")
    counts = np.random.default_rng(0).multinomial(5, [0.2] * 5, 200)[:, rows["unit"]]
    draws = [rows.assign(total=rows["total"] * count, weight=count) for count in counts]
    exact = gap_tables(rows)[0].iloc[0]
    resampled = gap_tables(rows.assign(total=0.0), draws)[0].iloc[0]
    assert resampled["error"] == pytest.approx(exact["error"], rel=0.07)
    assert resampled["high"] / resampled["error"] > stats.t.ppf(0.975, 4)


def fit_of(rows, label):
    justices, cells = (table.assign(measure="skepticism") for table in gap_tables(rows))
    cases = rows.assign(measure="skepticism", case=rows["unit"], term=2101 + rows["unit"] % 2)
    return court.Fit(["skepticism"], "case", justices, cells, cases, cases[:0], [], label=label)


def test_the_headline_gives_each_justice_their_own_side_and_the_tone_its_own_name():
    rows = measured(lean=2.0)
    rows["total"] += (rows["justice"] == "C") & (rows["target"] == "conservative")
    said = " ".join(headline(fit_of(rows, "skeptical"), "skepticism"))
    assert re.search(r"A's gap is \d+ percentage .* 120 cases from the 2101 to 2102 terms", said)
    assert re.search(
        r"^A [^;]*toward the liberal side; C[^.]*, toward the conservative side\.", said
    )
    assert "these arguments only" not in said
    said = " ".join(headline(replace(fit_of(rows, "angry"), unit="turn"), "skepticism"))
    assert "these arguments only" in said
    assert "A sounded “angry” more often" in said and "skeptic" not in said


def test_train_measures_skepticism_in_whatever_order_the_tones_come():
    assert usual_tone(["neutral", "skeptical"]) == "skeptical"
    assert usual_tone(["amused", "sceptical"]) == "sceptical"
    assert usual_tone(["neutral", "warm", "angry"]) == "warm"


@settings(max_examples=15)
@given(st.integers(0, 1000), st.floats(0, 1))
def test_swapping_the_sides_turns_every_gap(seed, kept):
    rows = measured(seed, cases=12).sample(frac=kept, random_state=seed)
    _, cells = gap_tables(rows)
    _, turned = gap_tables(rows.assign(target=rows["target"].map(OPPOSITE)))
    np.testing.assert_allclose(cells[["gap", "shrunk"]], -turned[["gap", "shrunk"]], atol=1e-9)
    assert not cells["clear"].any()  # no cell has five cases


@pytest.mark.parametrize(
    ("controls", "terms"),
    list(zip(votes.CONTROLS, ["", "+ justice", "+ justice + C(case)"], strict=True)),
)
def test_vote_regressions_agree_with_statsmodels(controls, terms):
    rng = np.random.default_rng(1)
    table = pd.DataFrame({"case": np.arange(400) // 8, "justice": list("ABCDEFGH") * 50})
    table = table.assign(x=rng.normal(size=400), z=rng.normal(size=400))
    table["y"] = 1.0 * (rng.random(400) < 0.5 - 0.15 * table["x"])
    model = smf.ols(f"y ~ x + z {terms}", table)
    theirs = model.fit(cov_type="cluster", cov_kwds={"groups": table["case"]})
    ours = votes.regressions(table, "y", ["x", "z"]).query("controls == @controls")
    assert ours["effect"].to_numpy() == pytest.approx(theirs.params[["x", "z"]])
    # Case effects lie within the clusters, so we do not charge degrees of freedom for them.
    uncharged = np.sqrt((400 - 59) / (400 - 9)) if "case" in controls else 1
    assert ours["error"].to_numpy() == pytest.approx(theirs.bse[["x", "z"]] * uncharged)
    assert ours["high"].iloc[0] < 0 and ours["low"].iloc[1] < 0 < ours["high"].iloc[1]


def test_a_link_that_holds_in_one_regression_only_is_not_claimed():
    table = pd.DataFrame(
        {"controls": votes.CONTROLS, "low": [-1, -1, 0.1], "high": 1, "effect": 0.5}
    )
    assert "no consistent link" in vote_finding(
        table.assign(measure="pitch", outcome="liberal_vote"), "pitch", MEASURES["pitch"]
    )


def test_courtroom_formulas_are_not_affect():
    text = "Thank you, Justice Lind. Your Honor, with all due respect, that's a Terrible idea."
    text += " (Laughter.) Good."
    found = [(text[start:end], kind) for start, end, kind in affect_spans(text)]
    assert found == [("Terrible", "unpleasant"), ("Good", "pleasant")]
    assert count_affect(pd.Series([text])).iloc[0].tolist() == [15, 1, 1, "good", "terrible"]


def test_the_real_pitch_table(shared_data, real_database):
    fit = court.fit_pitch(read_pitch(shared_data / "court/pitch_by_justice.csv", real_database))
    plain = fit.votes.query("outcome == 'petitioner_vote' and controls == 'none'").iloc[0]
    assert (round(plain["effect"], 4), plain["rows"]) == (-0.0575, 5209)
    assert (fit.cells["p_value"].count(), fit.cells["clear"].sum()) == (99, 0)
    assert "Scalia spoke at a higher pitch toward the liberal" in headline(fit, "pitch").sentence
