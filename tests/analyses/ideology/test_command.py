"""The ideology command's contract, its shipped fits and its charts."""

import numpy as np
import pandas as pd
import pytest

from polispeech.analyses.ideology.analysis import ANALYSIS
from polispeech.analyses.ideology.map_chart import candidate_map
from polispeech.analyses.ideology.model import Fit
from polispeech.analyses.ideology.model.findings import with_positions
from polispeech.paths import SAMPLES
from polispeech.store import folder
from polispeech.store.corpora import open_corpus
from polispeech.store.fits import list_fits
from polispeech.store.models import find_model

QUICK = ("--chains", 2, "--sweeps", 60)
COLUMNS = {
    "shares": "group phase left center right left_low left_high right_low right_high",
    "shifts": "group from_phase to_phase change low high",
    "speeches": "id left center right right_low right_high cues",
}
GERMAN = "Wir wollen die Steuern senken und die Familien in unserem Land endlich entlasten. " * 3


@pytest.fixture
def shipped(workspace):
    return {record.name: record for record in list_fits(workspace, "ideology").records}


def test_the_tables_keep_their_contract(cli, tmp_path):
    outcome = cli("ideology", SAMPLES / "speeches.csv", "--out", tmp_path / "out", *QUICK)
    assert outcome.status == 0 and "100% Done" in outcome.err
    tables = {name: pd.read_csv(tmp_path / "out" / f"{name}.csv") for name in COLUMNS}
    for name, columns in COLUMNS.items():
        assert list(tables[name])[: len(columns.split())] == columns.split()
    np.testing.assert_allclose(tables["shares"].eval("left + center + right"), 1)
    assert tables["speeches"].eval("right_low <= right <= right_high").all()
    cues, shown = (pd.read_csv(tmp_path / "out" / f"{n}.csv") for n in ("cues", "highlights"))
    assert 0 < len(shown) == len(shown.merge(cues)) < len(cues) == tables["speeches"]["cues"].sum()
    assert ((shown["left_rate"] > shown["right_rate"]) == (shown["label"] == "left")).all()
    assert set(pd.read_csv(tmp_path / "out/subclasses.csv")["state"]) == {"left", "right"}
    shifts = tables["shifts"].set_index("group")
    assert shifts.loc["Marta Lind", "high"] < 0
    assert shifts.loc["Tobias Okafor", "low"] < 0 < shifts.loc["Tobias Okafor", "high"]


def test_a_reference_of_ones_own_defines_the_sides(cli, tmp_path):
    sample = pd.read_csv(SAMPLES / "speeches.csv").query("phase == 'primary'")
    swapped = sample["party"].map({"D": "Right", "R": "Left"})
    sample.assign(speaker=sample["id"], Class=swapped).to_csv(tmp_path / "own.csv", index=False)
    cli("ideology", "sample", "--reference", tmp_path / "own.csv", "--out", tmp_path, *QUICK)
    shares = pd.read_csv(tmp_path / "shares.csv").set_index(["group", "phase"])
    assert shares.loc[("Ines Varga", "primary"), "right"] > 0.7
    assert shares.loc[("Marta Lind", "primary"), "left"] > 0.7


def test_other_parties_are_told_whose_scale_it_is_and_can_learn_their_own(cli, tmp_path):
    sample = pd.read_csv(SAMPLES / "speeches.csv").query("phase == 'primary'")
    parties = sample["party"].map({"D": "Harbour", "R": "Upland"})
    sample.assign(speaker=sample["id"], party=parties).to_csv(tmp_path / "own.csv", index=False)
    command = ("ideology", tmp_path / "own.csv", "--group", "party", *QUICK)
    said = cli(*command).out
    assert "of the US Congress, which may not fit" in said and "--left PARTY" in said
    said = cli(*command, "--left", "Upland", "--right", "Harbour", "--out", tmp_path).out
    assert "Congress" not in said and "The intervals include" in said
    assert "Harbour (primary) sounded more like Harbour speakers than like Upland speakers" in said
    assert pd.read_csv(tmp_path / "shares.csv").set_index("group")["right"]["Harbour"] > 0.7


def test_a_damaged_fit_is_named_and_fitted_again(cli, workspace):
    command = ("ideology", "sample", *QUICK, "--rounds", 1)
    first = cli(*command)
    (list_fits(workspace, "ideology").records[-1].path / "uses.parquet").write_bytes(b"broken")
    second = cli(*command)
    assert "is damaged" in second.err and second.out == first.out


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        ("speaker,words\nLind,Hello", [], "no text column"),
        ("speaker,text\nLind, \n", [], "Every text is empty"),
        ("text\nZip.\n", [], "No cue phrase"),
        (f"text\n{GERMAN}\n", [], "is in German"),
        ("text\nEnd the death tax.\n", [], "too few cue phrases"),
        ("date,text\n1984,End the death tax.\n", [], "instead, with --left and --right"),
        ("text\nEnd the death tax.\n", ["--group", "team"], "no column “team”"),
        ("text\nEnd the death tax.\n", ["--split", "2020-01-01"], "no dates"),
        ("text\nEnd the death tax.\n", ["--left", "Whig"], "one of the right"),
        ("text\nEnd the death tax.\n", ["--chains", "1"], "at least 2"),
    ],
)
def test_bad_input_is_named(cli, tmp_path, content, flags, message):
    (tmp_path / "in.csv").write_text(content)
    outcome = cli("ideology", tmp_path / "in.csv", *flags)
    assert outcome.status == 2 and message in outcome.err and not outcome.out


def test_the_shipped_fits_are_current(shipped, workspace):
    assert set(shipped) == set(ANALYSIS.shipped_fits)
    lexicon = folder.digest(find_model(workspace, "ideology", "congress"))
    for record in shipped.values():
        assert (record.method_version, record.model) == (ANALYSIS.version, lexicon)
        assert record.converged
        speeches = pd.read_parquet(record.path / "speeches.parquet")
        assert not speeches["right"][speeches["date"].between("1", "2000", "left")].count()
    assert shipped["sotu"].source.digest == open_corpus(workspace, "sotu").digest


def test_the_map_shows_each_phase_and_keeps_names_literal(shipped):
    shares = folder.load(shipped["campaigns"].path, Fit).groups.shares
    shares = shares.replace({"group": {"Obama 2008": "<b>$1$"}})
    chart = candidate_map(with_positions(shares), "Trump 2016")
    marks = [trace for trace in chart.data if trace.customdata is not None]
    assert sum(len(trace.x) for trace in marks) == len(shares)
    labels = chart.layout.yaxis.ticktext
    assert len(labels) == shares["group"].nunique() and "&lt;b&gt;&#36;1&#36;" in labels


def test_a_crowded_map_names_only_the_chosen_group(shipped):
    shares = with_positions(folder.load(shipped["floor"].path, Fit).groups.shares)
    chart = candidate_map(shares, "Aaron Bean")
    assert chart.layout.yaxis.ticktext == ("<b>Aaron Bean</b>",)
    marks = [trace for trace in chart.data if trace.customdata is not None]
    assert sum(len(trace.x) for trace in marks) == shares["right"].count() > 450


def test_members_of_the_reference_are_held_out_of_their_own_scores(shipped):
    fit = folder.load(shipped["floor"].path, Fit)
    members = fit.speeches["id"].str.rsplit("-").str[-1].str.lower()
    fold = members.map(fit.lexicon.editions.authors.set_index("author")["fold"])
    assert fold.notna().mean() > 0.95
    assert (fit.speeches["edition"] == fold.fillna(-1) + 1).all()


def test_what_is_shipped_stays_small(shipped, workspace):
    paths = [find_model(workspace, "ideology", "congress"), *(r.path for r in shipped.values())]
    assert sum(file.stat().st_size for path in paths for file in path.iterdir()) < 9e6
