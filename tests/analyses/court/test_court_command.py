import dataclasses

import numpy as np
import pandas as pd
import pytest

from polispeech.analyses.court import model as court
from polispeech.analyses.court.analysis import fictional_recordings
from polispeech.analyses.court.model import fiction
from polispeech.analyses.court.model.findings import headline
from polispeech.analyses.court.model.flow import TERMS, fit_conversation
from polispeech.analyses.court.model.synthesis import voice_reader
from polispeech.analyses.court.readers.writing import write_court, write_recording
from polispeech.paths import CACHE, SAMPLES
from polispeech.progress import silent
from polispeech.store import folder
from polispeech.store.fits import fit_path

QUICK = ("--bags", 10, "--sounds", 2, "--ridge", 0.1, "--draws", 20, "--restarts", 1)
SETTINGS = court.Settings(bags=10, sounds=2, ridge=0.1, draws=20, restarts=1)


def command(place):
    return "court", place / "oyez", "--cases", place / "cases.csv", "--votes", place / "votes.csv"


def shipped(name):
    return folder.load(fit_path(CACHE, "court", name), court.Fit)


@pytest.fixture
def no_text_baseline(monkeypatch):
    """It takes as long as the tone models, and plays no part in a gap."""
    monkeypatch.setattr("polispeech.analyses.tone.model.fitting.text_accuracy", lambda *_: np.nan)


def test_from_sound_files_to_the_table(cli, tmp_path):
    place = tmp_path / "court"
    cli("fictional-court", place, "--cases", 3, "--labels", 36)
    broken, absent, *_ = sorted((place / "audio").iterdir())
    broken.write_bytes(b"not sound")
    labels = pd.read_csv(place / "labels.csv")
    labels[labels["justice"].str.contains("Ashgrove|Greyling")].to_csv(place / "labels.csv")
    sound = ("--audio", place / "audio", "--labels", place / "labels.csv")
    outcome = cli(*command(place), *sound, *QUICK, "--out", tmp_path)
    assert outcome.status == 0
    assert f"{broken.name} is not readable" in outcome.err
    assert absent.name not in outcome.err
    assert "Imogen Elderkin has too few" in outcome.err
    table = pd.read_csv(tmp_path / "skepticism.csv")
    assert list(table.columns[:7]) == ["justice", "issue", "target", "mean", "low", "high", "n"]
    assert ((table["low"] <= table["mean"]) & (table["mean"] <= table["high"])).all()
    scores = pd.read_csv(tmp_path / "utterances.csv")["skepticism"]
    assert table["n"].sum() == scores.count()
    truth = fiction.fictional_court(3)[0].utterances["true_tone"] == "skeptical"
    assert scores.corr(truth) > 0.4


@pytest.mark.parametrize(
    ("extra", "words"),
    [(("--labels", "labels.csv"), "Add --audio"), (("--audio", SAMPLES), "holds no recording")],
)
def test_missing_inputs_are_explained(cli, extra, words):
    outcome = cli(*command(SAMPLES / "court"), *extra)
    assert outcome.status == 2
    assert words in outcome.err


def test_the_scores_that_predict_votes_never_saw_them(no_text_baseline):
    heard, _ = fiction.fictional_court(12)
    rows = heard.utterances.query("justice == 'Odile Ashgrove'").reset_index(drop=True)
    labels = rows[::5][["id"]].assign(label=rows["true_tone"])
    fits = []
    for votes in (rows["vote"], rows["vote"].map({"liberal": "conservative"}).fillna("liberal")):
        changed = dataclasses.replace(heard, utterances=rows.assign(vote=votes))
        fits.append(court.fit_tone(changed, fictional_recordings(changed, labels), SETTINGS))
    assert fits[0].utterances["by_ear"].equals(fits[1].utterances["by_ear"])
    sides = fits[0].utterances.pivot_table("by_ear", ["case", "vote"], "target")
    sides = sides.dropna()
    words = fits[0].cases.pivot_table("level", "case", ["measure", "target"])
    words = words.loc[sides.index.get_level_values(0)]
    gaps = [
        (t["liberal"] - t["conservative"]).to_numpy()
        for t in (sides, words["unpleasant"], words["pleasant"])
    ]
    design = np.column_stack([*(gap / gap.std(ddof=1) for gap in gaps), np.ones(len(sides))])
    slope = np.linalg.lstsq(design, 1.0 * (sides.index.get_level_values(1) == "liberal"))[0][0]
    assert fits[0].votes["effect"].iloc[0] == pytest.approx(slope)


def test_labels_unrelated_to_the_sound_give_no_gap(no_text_baseline):
    heard, _ = fiction.fictional_court(5)
    rows = heard.utterances.query("justice == 'Barnaby Greyling'").reset_index(drop=True)
    heard = dataclasses.replace(heard, utterances=rows)
    labels = rows[:40][["id"]].assign(label=["skeptical", "neutral", "neutral", "skeptical"] * 10)
    fit = court.fit_tone(heard, fictional_recordings(heard, labels), SETTINGS)
    assert "no better than guessing" in " ".join(fit.notes)
    assert "skepticism" not in set(fit.justices["measure"])
    assert (fit.skepticism["high"] - fit.skepticism["low"] == 1).all()
    assert headline(fit, "skepticism").sentence.startswith("There is too little")


def test_housekeeping_counts_for_no_side_in_any_measure(cli, tmp_path, no_text_baseline):
    """Each argument's liberal side is thanked, with a word that the lexicon finds pleasant."""
    heard, _ = fiction.fictional_court(5)
    rows = heard.utterances.query("justice == 'Odile Ashgrove'").reset_index(drop=True)
    turn = rows["argument"] + "/" + rows["turn"].astype(str)
    planted = turn.isin(turn[rows["target"] == "liberal"].groupby(rows["case"]).last())
    rows.loc[planted, "text"] = "Great. Thank you, counsel."
    write_court(tmp_path, rows, rows[::3][["id"]].assign(label=rows["true_tone"]))
    read = voice_reader(rows)
    for file, own in rows.groupby("file"):
        write_recording(tmp_path / "audio" / file, own, read)
    sound = ("--audio", tmp_path / "audio", "--labels", tmp_path / "labels.csv")
    assert cli(*command(tmp_path), *sound, *QUICK, "--out", tmp_path / "out").status == 0
    said, cases, cells = (
        pd.read_csv(tmp_path / f"out/{name}.csv") for name in ("utterances", "cases", "skepticism")
    )
    assert said["housekeeping"][planted].all() and said["pleasant"][planted].all()
    counted = said[~said["housekeeping"]]
    assert len(counted) > 0.9 * (~planted).sum() and cells["n"].sum() == len(counted)
    totals = (cases["level"] * cases["weight"]).groupby(cases["measure"]).sum()
    assert totals.to_dict() == pytest.approx(counted[totals.index].sum().to_dict())


def test_labels_that_are_no_random_sample_do_not_set_the_share():
    rows = fiction.fictional_court(6)[0].utterances
    by_ear = np.where(rows["true_tone"] == "skeptical", 0.99, 0.01)[None]
    speakers = pd.DataFrame({"labels": 100, "share": 0.8}, index=rows["justice"].unique())
    found = fit_conversation(rows.assign(unit=rows["case"]), by_ear, speakers, True, 20, 0, silent)
    assert "not to be a random sample" in found.notes[0]
    assert found.skepticism.mean() == pytest.approx(by_ear.mean(), abs=0.03)


def test_the_shipped_fictional_court_recovers_what_was_planted():
    fit = shipped("fictional")
    justices = fit.justices.query("measure == 'skepticism'").set_index("justice")
    truth = fiction.true_gaps(fit.utterances)
    assert truth.between(justices["low"], justices["high"]).all()
    leans = pd.Series({justice.name: justice.lean for justice in fiction.BENCH})
    leans[fiction.PET_JUSTICE] = fiction.PET_LEAN
    assert (np.sign(justices["gap"]) == np.sign(leans[justices.index]))[justices["clear"]].all()
    assert justices["clear"][truth.abs() > 0.2].all()
    cells = (
        fit.cells.query("measure == 'skepticism' and clear").groupby("justice")["issue"].agg(list)
    )
    assert cells[fiction.PET_JUSTICE] == [fiction.PET_ISSUE]
    assert leans[cells.index].all()
    effects = fit.conversation.set_index("term")
    for term in TERMS:
        assert 0 < effects.at[term, "low"] < fiction.EFFECTS[term] < effects.at[term, "high"]


def test_the_shipped_words_hold_no_transcript():
    assert (shipped("transcripts").utterances["text"] == "").all()
