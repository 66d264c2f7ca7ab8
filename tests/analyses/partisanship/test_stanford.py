"""Stanford's archives, on fictional files in their layout."""

import tracemalloc
import zipfile

import pandas as pd
import pytest

from polispeech.analyses.partisanship.readers import stanford_files
from polispeech.analyses.partisanship.readers.stanford_files import Record
from polispeech.analyses.partisanship.readers.stanford_members import majority_party, members_of
from polispeech.analyses.partisanship.readers.stanford_search import speeches_with
from polispeech.paths import SAMPLES

RECORD = SAMPLES / "fictional_record"
QUICK = ("--subsamples=0", "--shuffles=1")
HEADER = "speakerid|speech_id|lastname|firstname|chamber|state|gender|party|district|nonvoting"


def zipped(path, congresses=(111, 112), **more):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in RECORD.iterdir():
            if any(str(congress) in file.name for congress in congresses):
                archive.write(file, f"{path.stem}/{file.name}")
                archive.writestr(f"__MACOSX/{path.stem}/._{file.name}", b"\0\5")
        for name, content in more.items():
            archive.writestr(f"{path.stem}/{name}.txt", content)
    return path


def test_an_archive_in_small_pieces_gives_what_its_folder_gives(cli, tmp_path, monkeypatch):
    assert cli("partisanship", RECORD, *QUICK, "--out", tmp_path / "a").status == 0
    monkeypatch.setattr(stanford_files, "_PIECE", 1500)
    archive = zipped(tmp_path / "hein-daily.zip")
    assert cli("partisanship", archive, *QUICK, "--out", tmp_path / "b").status == 0
    for name in ("series.csv", "periods.csv", "speakers.csv"):
        assert (tmp_path / "a" / name).read_bytes() == (tmp_path / "b" / name).read_bytes()
    cli("partisanship", archive, *QUICK, "--congresses=112-114", "--out", tmp_path / "c")
    assert pd.read_csv(tmp_path / "c" / "periods.csv")["period"].tolist() == [112]
    assert "hold Congresses 111 to 112" in cli("partisanship", archive, "--congresses=43").err


def test_the_bound_edition_is_used_as_far_as_it_goes(tmp_path):
    bound, daily = zipped(tmp_path / "hein-bound.zip", [111]), zipped(tmp_path / "hein-daily.zip")
    for files in map(Record.find(tmp_path).files.get, ("speakers", "speeches")):
        assert {congress: file.path for congress, file in files.items()} == {111: bound, 112: daily}


def test_an_unfinished_download_is_named(cli, tmp_path):
    archive = zipped(tmp_path / "hein-daily.zip")
    archive.write_bytes(archive.read_bytes()[:900])
    outcome = cli("partisanship", archive)
    assert outcome.status == 2 and "download has not finished" in outcome.err


def test_memory_does_not_grow_with_a_congresss_speeches(tmp_path, monkeypatch):
    monkeypatch.setattr(stanford_files, "_PIECE", 100_000)
    speeches = "speech_id|speech\n" + "".join(f"{n}|{'word ' * 1000}\n" for n in range(2000))
    record = Record.find(zipped(tmp_path / "hein-daily.zip", speeches_113=speeches))
    tracemalloc.start()
    read = sum(len(piece) for piece in record.pieces("speeches", 113))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert read == 2000 and peak < len(speeches) / 5


def test_members_are_treated_as_in_the_paper(tmp_path):
    rows = [
        "1|11|LIND|ANN|H|OH|F|R|1|voting",
        "2|12|LIND|ANN|S|OH|F|R||voting",  # moves to the Senate
        "3|13|OKAFOR|BO|S|PA|M|R||voting",
        "4|14|OKAFOR|BO|S|PA|M|D||voting",  # changes party
        "5|15|VALE|CY|S|UT|M|R||voting",
        "6|16|WREN|DI|H|HI|F|D|0|nonvoting",
        "7|17|WREN|DI|H|HI|F|D|1|voting",  # the territory becomes a state
    ]
    (tmp_path / "110_SpeakerMap.txt").write_text("\n".join([HEADER, *rows]))
    members = members_of(Record.find(tmp_path), 110)
    assert members["speaker_id"].nunique() == 5
    assert "".join(members["party"]) == "RRDDRDD" and set(members["nonvoting"]) == {"voting"}
    # Most of these senators are Republicans, but the Democrats held the 110th Senate.
    assert members["majority"].tolist() == ["no", "no", "yes", "yes", "no", "yes", "yes"]


@pytest.mark.parametrize(
    ("congress", "house", "senate"),
    [(43, "R", "R"), (80, "R", "R"), (97, "D", "R"), (104, "R", "R"), (107, "R", "-"),
     (112, "R", "D"), (114, "R", "R"), (42, None, None), (120, None, None)],
)  # fmt: skip
def test_known_majorities(congress, house, senate):
    assert [majority_party(congress, chamber) for chamber in "HS"] == [house, senate]


def test_sentences_are_found_in_the_archive_with_their_dates(tmp_path):
    speeches = pd.read_csv(RECORD / "speeches_111.txt", sep="|", dtype="str")
    dates = "speech_id|date\n" + "".join(f"{id}|20090106\n" for id in speeches["speech_id"])
    record = Record.find(zipped(tmp_path / "hein-daily.zip", descr_111=dates))
    found = speeches_with(record, 111, "mountain road", "party", [["D"], ["R"]]).documents
    assert found["text"].str.contains("mountain road").all() and set(found["date"]) == {
        "2009-01-06"
    }
    assert found["party"].value_counts().max() == 10
    assert speeches_with(record, 111, "purpl cow", "party", [["D"], ["R"]]) is None
