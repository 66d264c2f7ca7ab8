"""Folders, metadata and the user's choices, through the command line."""

import pandas as pd
import pytest

from polispeech.corpus import read_corpus, spellings
from polispeech.corpus.tables import parse_table
from sample_data import make_formats as make

FOLDER = {
    "lind/2024-03-14.txt": "We will cut the red tape.",
    "lind/speech 10.txt": "We will mend the bridge.",
    "okafor/speech 2.html": "<p>We will raise the wage.</p>",
    "old.doc": "",
    "README.txt": "About these files.",
    ".DS_Store": "x",
    "__MACOSX/._old.doc": "x",
    "lind/~$draft.docx": "x",
    "about.csv": "File;Speaker;Party;Remarks\nC:\\x\\2024-03-14.TXT;Lind;R;a\n"
    "speech 2;Okafor;D;b\ngone.txt;Varga;D;c",
}
MESSY = """Who,Side,When,Said,speaker
Marta Lind,Republican,2024-01-09,One.,x
"Lind, Marta",Repub.,2024-07-01,Two.,x
Tobias Okafor,NA,,Three.,x
Tobias Okafor,NA,,Three.,x
,,2024,Four.,x
"""
COLUMNS = [f"--column={pair}" for pair in ("speaker=Who", "party=side", "date=When", "text=Said")]


def write(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content)
    return root


@pytest.fixture
def inspect(cli, tmp_path):
    def run(path, *flags):
        outcome = cli("inspect", path, "--language=en", "--out", tmp_path / "out", *flags)
        assert outcome.status == 0, outcome.err
        return pd.read_csv(tmp_path / "out/documents.csv", dtype=str, na_filter=False), outcome

    return run


def test_a_folder_with_metadata_lists_all_that_does_not_match(inspect, tmp_path):
    documents, outcome = inspect(write(tmp_path / "in", FOLDER))
    assert documents[["id", "speaker", "party"]].to_numpy().tolist() == [
        ["lind/2024-03-14", "Lind", "R"],
        ["lind/speech 10", "", ""],
        ["okafor/speech 2", "Okafor", "D"],
    ]
    notes = pd.read_csv(tmp_path / "out/notes.csv")["where"].tolist()
    assert notes[0].startswith("old.doc") and "save it as .docx" in outcome.err
    assert notes[1:] == ["README.txt", "about.csv, row 4 (gone.txt)", "lind/speech 10.txt"]


def test_a_zipped_folder_equals_the_folder(tmp_path):
    (tmp_path / "in.zip").write_bytes(make.zipped({f"in/{n}": c for n, c in FOLDER.items()}))
    folder, packed = (
        read_corpus(path, "en") for path in (write(tmp_path / "in", FOLDER), tmp_path / "in.zip")
    )
    assert (packed.digest, packed.notes) == (folder.digest, folder.notes)


def test_folder_and_file_names_can_be_speakers_and_dates(inspect, tmp_path):
    root = write(tmp_path, {f"in/{n}": FOLDER[n] for n in list(FOLDER)[:3]})
    write(root, {"people.csv": "name,party\nMarta Lind,R\nInes Varga,D"})
    flags = ["--column=speaker=folder", "--column=date=date in file name"]
    documents, outcome = inspect(root / "in", *flags, "--metadata", root / "people.csv")
    assert documents[["speaker", "party", "date"]].to_numpy().tolist() == [
        ["lind", "R", "2024-03-14"],
        ["lind", "R", ""],
        ["okafor", "", ""],
    ]
    assert all(part in outcome.err for part in ("lind as Marta Lind", "okafor", "Ines Varga"))


def test_tables_join_by_id_and_do_not_settle_each_others_dates(cli, inspect, tmp_path):
    files = {"a.csv": "id,date,text\n1,25/03/2024,A\n2,,B", "b.csv": "id,party\n2,R\n3,D"}
    documents, outcome = inspect(write(tmp_path / "in", files))
    assert documents["party"].tolist() == ["", "R"] and "b.csv, row 3" in outcome.err
    write(tmp_path / "in", {"c.csv": "date,text\n03/04/2024,C"})
    assert "day-first or month-first" in cli("inspect", tmp_path / "in").err


def test_spellings_are_suggested_and_merged_only_on_request(inspect, tmp_path):
    path = write(tmp_path, {"a.csv": MESSY}) / "a.csv"
    documents, outcome = inspect(path, *COLUMNS)
    assert documents["party"].tolist() == ["R", "Repub.", "NA", "NA", ""]
    assert documents["speaker"].nunique() == 4 and set(documents["speaker as given"]) == {"x"}
    flags = "--missing=NA --same-party=Repub.=R --same-speaker='Lind, Marta=Marta Lind'"
    assert flags in outcome.out and "same text earlier: row 5" in outcome.err

    documents, outcome = inspect(
        path, *COLUMNS, "--missing=NA", "--same-party=Repub.=R", "--drop-duplicates",
        "--same-speaker=lind, marta=Marta Lind", "--same-speaker=Nobody=Lind",
        "--party-of=tobias okafor=Dem", "--fill=speaker=Ames", "--fill=party=Green",
        "--fill=date=2 May 2024", "--phases-at=2024-05-02",
    )  # fmt: skip
    assert documents[["speaker", "party", "date", "phase"]].to_numpy().tolist() == [
        ["Marta Lind", "R", "2024-01-09", "before"],
        ["Marta Lind", "R", "2024-07-01", "after"],
        ["Tobias Okafor", "D", "2024-05-02", "before"],
        ["Ames", "Green", "2024", ""],
    ]
    assert all(part in outcome.err for part in ("Nobody", "row 5", "In no phase"))


def test_a_spelling_that_could_be_two_people_is_not_suggested():
    names = ["Ann Lind", "Tom Lind", "Lind", "Sen. Okafor", "Tobias Okafor", "Tobias Okafor"]
    names += ["Tobias Okafer", "Speaker 1", "Speaker 2"]
    parties = ["Lab", "Labour", "Labour", "Liberal", "Liberal Democrats", "Democrates", "", "", ""]
    assert spellings.same_speakers(pd.DataFrame({"speaker": names, "party": ""})) == {
        "Sen. Okafor": "Tobias Okafor",
        "Tobias Okafer": "Tobias Okafor",
    }
    assert spellings.same_parties(pd.DataFrame({"party": parties})) == {
        "Lab": "Labour",
        "Democrates": "D",
    }


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "--column text=NAME"),
        (["--column=text=Nope"], "no column “Nope”"),
        (["--column=colour=Said"], "“colour” is not one of"),
        (["--column=Said"], "Write --column ROLE=NAME"),
        ([*COLUMNS, "--fill=date=soon"], "“soon” is not a date"),
        ([*COLUMNS, "--metadata=nowhere.csv"], "Cannot read"),
    ],
)
def test_a_bad_choice_says_what_to_do(cli, tmp_path, flags, message):
    outcome = cli("inspect", write(tmp_path, {"a.csv": MESSY}) / "a.csv", *flags)
    assert outcome.status == 2 and message in outcome.err


def test_choices_are_not_ignored_for_a_corpus_that_is_already_read(cli):
    assert "has been read already" in cli("inspect", "sample", "--missing=NA").err


def test_a_visitor_names_no_path(cli, workspace, tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"private/a.txt": "The host's own words."}))
    assert cli("inspect", "private", "--language=en").status == 0
    monkeypatch.setenv("POLISPEECH_HOME", str(workspace.for_visitor("token").root))
    assert [cli("inspect", name).status for name in ("private", "private/a.txt")] == [2, 2]


def test_labels_and_other_tables_can_be_workbooks():
    book = make.workbook(About=[["Notes"]], Labels=[["Mine"], ["file", "label"], ["a.wav", 1]])
    table = parse_table(make.saved(book), "a.xlsx", ["file", "label"])
    assert table.to_dict("index") == {3: {"file": "a.wav", "label": "1"}}
