import numpy as np
import pandas as pd
import pytest

from polispeech.analyses.court import sitting
from polispeech.analyses.court.model import Fit
from polispeech.analyses.court.readers.audio import court_recordings
from polispeech.analyses.court.readers.transcript import read_argument
from polispeech.analyses.tone.model.features import NAMES, extract
from polispeech.corpus.audio import RATE
from polispeech.paths import SAMPLES
from polispeech.store import folder
from polispeech.store.fits import own_fits
from tests.analyses.court.transcripts import ARGUMENT, COVER, as_pdf

P, R = "petitioner", "respondent"


def test_the_courts_pdf_needs_no_database_and_no_labels(cli, tmp_path):
    (tmp_path / "a.pdf").write_bytes(as_pdf())
    outcome = cli("court", tmp_path / "a.pdf", "--out", tmp_path / "out")
    assert (
        "By a model's estimate, "
        "Okafor put more of their skeptical questions to the petitioner's side; Varga, to"
        in outcome.out
    )
    forecasts = pd.read_csv(tmp_path / "out/forecasts.csv").set_index("justice")
    assert set(zip(forecasts["term"], forecasts["docket"], strict=True)) == {(2098, "98-1234")}
    assert forecasts["for_petitioner"]["Okafor"] < 0.5 < forecasts["for_petitioner"]["Varga"]
    assert forecasts["error_rate"].between(0.05, 0.5).all()
    turns = pd.read_csv(tmp_path / "out/turns.csv", keep_default_na=False)
    assert turns["housekeeping"].tolist() == (turns["justice"] == "Quill").tolist()
    assert list(turns["side"][turns["justice"] == "Varga"]) == [P, "", *[R] * 6]


def test_text_and_pdf_give_the_same_argument():
    from_text, _ = read_argument("a.txt", f"{COVER}\n{ARGUMENT}".encode())
    assert from_text == read_argument("a.pdf", as_pdf())[0]
    pasted = f"{COVER}\n{ARGUMENT}".replace(" ", "\u00a0").replace("\n", "\r\n")
    assert from_text == read_argument("a.txt", pasted.encode("utf-16"))[0]
    assert from_text.case.name == "Harbor Towns League, et al. v. State of Meridia"


@pytest.mark.parametrize(
    "content", ["", "A speech on harbors.", "LIND: Yes.\nAMES: No.", "a,b\n1,2"]
)
def test_a_file_that_is_no_argument_is_refused(cli, tmp_path, content):
    (tmp_path / "a.txt").write_text(content)
    outcome = cli("court", tmp_path / "a.txt")
    assert outcome.status == 2 and "a.txt" in outcome.err


def test_half_an_argument_gets_no_forecast(cli, tmp_path):
    (tmp_path / "a.txt").write_text(ARGUMENT[: ARGUMENT.index("ORAL ARGUMENT OF TOM")])
    outcome = cli("court", tmp_path / "a.txt", "--out", tmp_path / "out")
    assert "cannot be compared" in outcome.out
    assert pd.read_csv(tmp_path / "out/forecasts.csv").empty


def test_transcripts_alone_give_words_and_forecasts_that_ignore_the_database(cli, tmp_path):
    court = SAMPLES / "court"
    database = ("--cases", court / "cases.csv", "--votes", court / "votes.csv")
    assert cli("court", court / "oyez", "--out", tmp_path / "a").status == 0
    assert cli("court", court / "oyez", *database, "--out", tmp_path / "b").status == 0
    blind, informed = (pd.read_csv(tmp_path / name / "forecasts.csv") for name in "ab")
    assert list(blind)[:4] == ["term", "docket", "justice", "for_petitioner"]
    assert blind["voted"].isna().all() and informed["voted"].notna().all()
    pd.testing.assert_frame_equal(blind.drop(columns="voted"), informed.drop(columns="voted"))
    said = pd.read_csv(tmp_path / "b/utterances.csv")
    assert " ".join(said.columns[:8]) == "term docket justice start end target issue text"
    assert set(said["target"]) == {"liberal", "conservative"}
    assert not (tmp_path / "b/skepticism.csv").exists()


def test_a_newer_database_codes_the_later_terms(cli, workspace, tmp_path):
    later = sitting.shipped().arguments.query("term == 2024").head(12)
    codes = {"issueArea": 1, "decisionDirection": 2, "partyWinning": 1, "direction": 2}
    made_up = later[["term", "docket"]].assign(caseId=later["argument"], justiceName="X", **codes)
    made_up.to_csv(tmp_path / "new.csv", index=False)
    assert cli("court", "sitting", "--votes", tmp_path / "new.csv").status == 0
    (record,) = own_fits(workspace)
    shares = folder.load(record.path, Fit).questioning.shares
    assert set(shares.query("toward == 'liberal' and term > 0")["term"]) == {2024}


def test_a_past_case_takes_the_shipped_codes_and_the_shipped_forecast(cli, tmp_path, shared_data):
    (tmp_path / "cases").mkdir()
    for file in (shared_data / "court/oyez").glob("2014.13-895*"):
        (tmp_path / "cases" / file.name).write_bytes(file.read_bytes())
    assert cli("court", tmp_path / "cases", "--out", tmp_path / "out").status == 0
    said = pd.read_csv(tmp_path / "out/utterances.csv")
    assert set(said["target"][said["side"] == P]) == {"liberal"}
    assert set(said["vote"][said["justice"] == "Elena Kagan"]) == {"liberal"}
    shipped = sitting.shipped().forecasts.query("docket == '13-895'")
    made = pd.read_csv(tmp_path / "out/forecasts.csv")
    assert np.allclose(made["for_petitioner"], shipped["for_petitioner"], atol=0.01)


@pytest.mark.parametrize("clip", ["antonin_scalia.mp3", "byron_r_white.mp3"])
def test_a_real_justices_turns_are_heard_whole_at_a_mans_pitch(shared_data, clip):
    clips = shared_data / "sources/audio"
    rows = pd.read_csv(clips / "reference.csv").query("file == @clip and end - start > 2")
    rows = rows.assign(id=rows.index.map(str), justice=rows["speaker"], argument="a")
    spans = list(zip(rows["start"], rows["end"], strict=True))
    sounds = list(court_recordings(rows, str(clips), None).read(clip, spans))
    assert not any(sound.problem for sound in sounds)
    lengths = [len(sound.samples) / RATE for sound in sounds]
    assert np.allclose(lengths, rows["end"] - rows["start"], atol=0.1)
    features = np.concatenate([extract(sound.samples) for sound in sounds])
    first, second = (features[:, NAMES.index(name)] for name in ("pitch", "pitch_harmonic"))
    voiced = (first > 0) & (second > 0)
    assert np.isfinite(features).all() and voiced.mean() > 0.3
    assert 80 < np.median(first[voiced]) < 200
    assert np.mean(np.abs(first[voiced] / second[voiced] - 1) < 0.2) > 0.85
