import shutil

import pandas as pd
import pytest

from polispeech.paths import SAMPLES

COUNTS, SPEAKERS = SAMPLES / "fictional_counts.csv", SAMPLES / "fictional_speakers.csv"
RECORD = SAMPLES / "fictional_record"
QUICK = ("--subsamples", "0", "--shuffles", "1")
FEW = ("--subsamples", "20", "--shuffles", "5")


@pytest.fixture
def run(cli, tmp_path):
    def run(*argv):
        outcome = cli("partisanship", *argv, "--out", tmp_path / "out")
        assert outcome.status == 0, outcome.err
        files = (tmp_path / "out").glob("*.csv")
        return {file.stem: pd.read_csv(file) for file in files} | {"said": outcome.out}

    return run


def real(tables, estimator):
    return tables["series"].query("parties == 'real' and estimator == @estimator")


def edited(path, tmp_path, old, new):
    assert old in path.read_text()
    (tmp_path / path.name).write_text(path.read_text().replace(old, new, 1))
    return tmp_path / path.name


def test_count_tables_give_the_contracts_tables_and_the_planted_rise(run):
    tables = run("--counts", COUNTS, "--speakers", SPEAKERS, *FEW)
    series = tables["series"]
    assert list(series)[:6] == ["period", "estimator", "parties", "value", "low", "high"]
    assert set(series["estimator"]) == {"plug_in", "leave_out", "penalized"}
    assert len(series) == 12
    assert (series["low"] <= series["value"]).all() and (series["value"] <= series["high"]).all()
    assert real(tables, "leave_out")["value"].tolist() == pytest.approx([0.503, 0.692], abs=0.03)
    zeta = tables["phrases"].query("period == 2").set_index("phrase")["partisanship"]
    assert zeta["boat tax"] > 0 > zeta["harbor levy"]
    scores = tables["speakers"].query("period == 2").groupby("party")["score"]
    assert scores.max()["D"] < 0.5 < scores.min()["R"]
    checks = tables["validation"].query("period == 2")
    assert checks["out_of_sample"].tolist() == pytest.approx(checks["in_sample"].tolist(), abs=0.02)
    assert "became easier to tell apart" in tables["said"] and "minute" not in tables["said"]


def test_the_order_of_the_sides_sets_the_sign(run):
    tables = run("--counts", COUNTS, "--speakers", SPEAKERS, "--compare", "R", "D", *QUICK)
    assert (
        tables["phrases"].query("period == 2 and phrase == 'boat tax'")["partisanship"].item() < 0
    )
    assert "no interval was computed" in tables["said"] and "may be chance" in tables["said"]


def test_the_seed_fixes_the_result(run):
    argv = (
        "--counts",
        COUNTS,
        "--speakers",
        SPEAKERS,
        "--subsamples=20",
        "--shuffles=1",
        "--again",
    )
    first, second, other = (run(*argv, "--seed", seed)["series"] for seed in (1, 1, 2))
    assert first.equals(second) and not first.equals(other)


def test_a_count_table_as_a_spreadsheet_saves_it(run, tmp_path):
    clean = run("--counts", COUNTS, "--speakers", SPEAKERS, "--covariate=state", *QUICK)
    counts = pd.read_csv(COUNTS).astype({"count": float})
    counts["speaker"] = " " + counts["speaker"].str.upper()
    text = counts.rename(columns=str.title).to_csv(sep=";", decimal=",", index=False)
    (tmp_path / "counts.csv").write_text(f"Phrase counts\n\n{text}", encoding="utf-16")
    speakers = edited(SPEAKERS, tmp_path, ",D,OH", ",Democrat,oh.")
    messy = run(
        "--counts", tmp_path / "counts.csv", "--speakers", speakers, "--covariate=state", *QUICK
    )
    assert messy["series"].equals(clean["series"])


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Odile Quill,boat tax,-3,1", "“-3” in row 2 of the count table is negative"),
        ("Odile Quill,boat tax,2.5,1", "is fractional"),
        ("Odile Quill,boat tax,1.000,1", "thousands separator"),
        ("Odile Quill,boat tax,many,1", "is not a number"),
        ("Odile Quill,boat tax,1e30,1", "over the limit"),
        ("Odile Quill,,3,1", "Row 2 of the count table has no phrase"),
        ("Nobody,boat tax,3,1", "Missing from the speaker table, though in the counts: “Nobody”"),
    ],
)
def test_bad_counts_are_explained(cli, tmp_path, row, message):
    counts = edited(COUNTS, tmp_path, "period\n", f"period\n{row}\n")
    outcome = cli("partisanship", "--counts", counts, "--speakers", SPEAKERS)
    assert outcome.status == 2 and message in outcome.err


def test_other_bad_input_is_explained(cli, tmp_path):
    twice = edited(SPEAKERS, tmp_path, "chamber\n", "chamber\nOdile Quill,R,OH,H\n")
    for argv, message in [
        (["--counts", COUNTS, "--speakers", twice], "two different rows"),
        (["--counts", SPEAKERS, "--speakers", COUNTS], "needs the columns"),
        (["--counts", COUNTS], "together"),
        ([], "Name a corpus"),
        (["congress109"], "POLISPEECH_DATA"),
        ([RECORD, "--period", "year"], "one Congress at a time"),
    ]:
        outcome = cli("partisanship", *argv)
        assert outcome.status == 2 and message in outcome.err


def test_topics_come_from_flags_a_table_or_a_document(run, tmp_path):
    (tmp_path / "topics.csv").write_text("topic,keyword\nland,orchards\nland,farm\n")
    (tmp_path / "platform.txt").write_text("The river bridge! The mountain road!")
    own = ["--topic", "sea: harbor, boats", "--topic-table", tmp_path / "topics.csv"]
    tables = run(RECORD, *own, "--topic-document", tmp_path / "platform.txt", *QUICK)
    topics = tables["topics"].query("period == 112").set_index("topic")["value"]
    assert min(topics["sea"], topics["land"]) > 0.6
    assert topics["platform"] == pytest.approx(0.5, abs=0.001)


def test_stanfords_speeches_with_the_papers_covariates(run):
    static = [f"--covariate={name}" for name in ("state", "chamber", "majority")]
    tables = run(RECORD, *static, "--varying-covariate", "region", *QUICK)
    assert tables["periods"]["label"][0] == "the 111th Congress (2009–2010)"
    assert tables["periods"]["uses"].tolist() == [560, 560]
    assert real(tables, "leave_out")["value"].iloc[1] > 0.65
    assert "2 speeches, such as clerks’" in tables["said"]


def test_stanfords_bigram_counts_give_what_its_speeches_give(run, tmp_path):
    folder = shutil.copytree(RECORD, tmp_path / "record")
    for congress in (111, 112):
        speeches = pd.read_csv(folder / f"speeches_{congress}.txt", sep="|")
        speeches = speeches.merge(pd.read_csv(folder / f"{congress}_SpeakerMap.txt", sep="|"))
        said = speeches.assign(
            phrase=(speeches["speech"] + " The yield back.").str.findall(r"The (\w+ \w+)")
        )
        counts = said.explode("phrase").value_counts(["speakerid", "phrase"])
        counts.to_csv(folder / f"byspeaker_2gram_{congress}.txt", sep="|")
        (folder / f"speeches_{congress}.txt").unlink()
    from_counts, from_text = (real(run(path, *QUICK), "leave_out") for path in (folder, RECORD))
    assert from_counts["value"].tolist() == pytest.approx(from_text["value"].tolist())


def test_stray_pipes_line_breaks_and_latin_1_lose_no_speech(run, tmp_path):
    folder = shutil.copytree(RECORD, tmp_path / "record")
    path = folder / "speeches_111.txt"
    text = path.read_text().replace("Speaker. ", "Speaker. Café | \n", 3)
    path.write_bytes(text.replace("\n", "\r\n").encode("latin-1"))
    assert run(folder, *QUICK)["periods"]["uses"].tolist() == [560, 560]


def test_the_109th_congress_gives_the_reference_values(run, shared_data):
    counts, speakers = (
        shared_data / f"congress/congress109_{n}.csv" for n in ("counts", "speakers")
    )
    tables = run("--counts", counts, "--speakers", speakers, *QUICK)
    assert len(tables["speakers"]) == 527
    assert real(tables, "plug_in")["value"].item() == pytest.approx(0.635304, abs=5e-7)
    assert real(tables, "leave_out")["value"].item() == pytest.approx(0.603687, abs=5e-7)
    assert real(tables, "penalized")["value"].item() > 0.56


def test_stanfords_real_files_are_read_and_a_mismatch_is_explained(cli, shared_data):
    outcome = cli("partisanship", shared_data / "congress/hein_format")
    assert outcome.status == 2 and "No line of speeches_111.txt matches" in outcome.err


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("options", [[], ["--length=3"], ["--rule=cv", "--covariate=land"]])
def test_a_small_german_corpus_gets_estimates_and_no_false_confidence(run, tmp_path, options):
    said = {
        "Grün": "Wir wollen sauberes Wasser schützen.",
        "Blau": "Wir wollen hohe Steuern senken.",
    }
    rows = [
        (
            f"Person {party}{n}",
            party,
            "NS"[n % 2],
            f"{words} Die alte Brücke bleibt offen. " * (9 + n),
        )
        for party, words in said.items()
        for n in range(3)
    ]
    pd.DataFrame(rows, columns=["speaker", "fraktion", "land", "text"]).to_csv(tmp_path / "de.csv")
    tables = run(tmp_path / "de.csv", "--party=Fraktion", "--min-speakers=2", *FEW, *options)
    telling = 1 / 3 if "--length=3" in options else 2 / 5  # of the phrases; the rest are shared
    assert real(tables, "leave_out")["value"].item() == pytest.approx(0.5 + telling / 2)
    assert real(tables, "leave_out")["low"].isna().all()
    assert tables["topics"].empty
    assert "A: Blau. B: Grün." in tables["said"] and "too few speakers" in tables["said"]
