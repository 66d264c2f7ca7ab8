import csv
import hashlib
import io

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polispeech.corpus import Corpus, read_corpus
from polispeech.corpus.dates import iso_dates
from polispeech.errors import InputError
from polispeech.paths import SAMPLES
from tests.corpus.loading import cells, load

ROWS = [
    ["id", "speaker", "party", "date", "text"],
    ["007", "José Núñez", "D", "2020-03-14", "We’ll win; “truly”, we will.\nThe café is open."],
    ["008", "Marta Lind", "NA", "2020-04-02", 'She said "no" — and left the hall in a hurry.'],
]


def saved(rows=ROWS, encoding="utf-8", top="", **dialect):
    text = io.StringIO(newline="")
    csv.writer(text, **dialect).writerows(rows)
    return (top + text.getvalue()).encode(encoding)


def read(content, date_order=None):
    return load({"file.csv": content}, dates=date_order)


@pytest.mark.parametrize(
    "content",
    [
        saved(),
        saved(encoding="cp1252"),
        saved(top="sep=;\n", delimiter=";"),
        saved([ROWS[0], [], ROWS[1], [""] * 5, ROWS[2]]),
        saved([[" ID", "Speaker ", "PARTY", "Date", "Speech"], *ROWS[1:]]),
        saved([[*row, ""] for row in ROWS]),
        saved().replace(b"2020-03-14", b"14/3/2020").replace(b"2020-04-02", b"2/4/2020"),
        saved()
        .replace(b"2020-03-14", b'"March 14, 2020"')
        .replace(b"2020-04-02", b"2020-04-02T23:00Z"),
    ],
)
def test_a_file_as_people_save_it_equals_the_clean_one(content):
    assert read(content).documents.to_dict("records") == [
        dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]
    ]


@given(st.text('ab ,;"\n\t', min_size=1).filter(lambda text: text.strip() and text[0] != " "))
def test_any_text_survives(text):
    assert read(saved([["id", "text"], ["1", text]])).documents["text"][0] == text


def test_a_long_cell_is_whole():
    assert len(read(saved([["text"], ["word " * 28_000]])).documents["text"][0]) == 140_000


def test_parquet_equals_csv():
    assert (
        read_corpus(SAMPLES / "speeches.parquet").digest
        == read_corpus(SAMPLES / "speeches.csv").digest
    )


def test_nothing_is_dropped_or_changed_in_silence():
    rows = [*ROWS, ["009", "Lind", "R", "", " "], ["008", "marta lind", "", "soon", ROWS[2][4]]]
    corpus = read(saved(rows))
    assert [note.split(": ")[-1] for note in corpus.notes] == ["row 4.", *["row 5."] * 3]
    assert corpus.documents["id"].is_unique and corpus.documents["speaker"].nunique() == 2
    assert corpus.documents["date as typed"].iloc[-1] == "soon"


@pytest.mark.parametrize("date", ["03/04/2020", "Fri 03/04/2020"])
def test_ambiguous_dates_are_asked_about(date):
    content = saved([["date", "text"], [date, "Hello"]])
    with pytest.raises(InputError, match=f"{date} could be day-first or month-first"):
        read(content)
    assert read(content, date_order="day-first").documents["date"][0] == "2020-04-03"


def test_a_typed_date_follows_the_chosen_order_and_is_not_guessed():
    files, day = {"a.csv": "date,text\n2020-03-20,One.\n2020-05-01,Two."}, "03/04/2020"
    phases = cells(load(files, phases_at=day, dates="day-first"), "phase")
    assert phases == [["before"], ["after"]]
    with pytest.raises(InputError, match="“03/04/2020” could be day-first"):
        load(files, phases_at=day)


def test_dates_keep_their_precision():
    typed = {
        "1863": "1863",
        "June 2008": "2008-06",
        "3.4.2020": "2020-04-03",
        "43831": "2020-01-01",
        "20080603": "2008-06-03",
        "4 Nov 68": "1968-11-04",
        "Tuesday": "",
        "12": "",
    }
    assert iso_dates(pd.Series(list(typed))).tolist() == list(typed.values())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"id,text\n", "no rows"),
        (b"id,text\n1,one, two\n", "Row 2 .* 3 cells"),
        (b'id,text\n1,"open\n2,two\n', "quotation mark"),
        (b"text,Text\na,b\n", "Two columns"),
        (b"PAR1...", "not a whole Parquet"),
    ],
)
def test_a_broken_file_is_named(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_inspect(cli, tmp_path):
    (tmp_path / "in.csv").write_bytes(
        saved([["speaker", "text"], ["=SUM(A1)", "We won. (Applause.)"]])
    )
    outcome = cli("inspect", tmp_path / "in.csv", "--out", tmp_path, "--seed", 1)
    assert outcome.status == 0 and "Words: 2, and 1 skipped" in outcome.out
    assert (tmp_path / "documents.csv").read_text().splitlines() == [
        "id,speaker,party,date,words,text",
        "1,'=SUM(A1),,,2,We won. (Applause.)",
    ]


@pytest.mark.parametrize(
    ("argv", "message"),
    [
        (["inspect", "nowhere.csv"], "no file or corpus named"),
        (["inspect", "campaigns"], "download campaigns"),
        (["frobnicate"], "invalid choice"),
        (["inspect", "sample", "--out", SAMPLES / "speeches.csv"], "Cannot use"),
    ],
)
def test_a_bad_command_gets_one_message(cli, argv, message):
    outcome = cli(*argv)
    assert outcome.status == 2 and message in outcome.err and outcome.err.count("\n") == 1


@pytest.mark.parametrize("rows", [0, 3, 4500])
def test_the_digest_is_that_of_each_cell_after_its_length(rows):
    cells = ["", "Peña 🙂", "a:b"] * (rows // 3)
    halves = [pd.DataFrame({"text": half}, dtype="str") for half in (cells[:2], cells[2:])]
    plain = "english" + "".join(f"{len(cell)}:{cell}" for cell in ["text", *cells])
    assert Corpus(pd.concat(halves)).digest == hashlib.sha256(plain.encode()).hexdigest()
