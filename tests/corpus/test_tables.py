"""Tables as researchers have them: odd column names, statistics packages, Excel's dates."""

import gzip

import pandas as pd
import pytest

from polispeech.corpus import read_corpus
from polispeech.corpus.limits import VISITOR
from polispeech.errors import InputError

SPEECH = "We will mend the old bridge before the winter comes."
FRAME = pd.DataFrame({"speaker": ["Lind", "Muñoz"], "party": [1.0, 2.0], "text": [SPEECH, "No."]})


def read(folder, files):
    for name, content in files.items():
        (folder / name).write_text(content)
    return read_corpus(folder if len(files) > 1 else folder / name)


@pytest.mark.parametrize("column", ["texts", "RawText", "what was said"])
def test_the_text_column_by_its_name_or_its_length(tmp_path, column):
    corpus = read(tmp_path, {"a.csv": f"member_name,{column},place\nMarta Lind,{SPEECH},Alder Bay"})
    assert corpus.documents[["speaker", "text"]].to_numpy().tolist() == [["Marta Lind", SPEECH]]
    assert bool(corpus.notes) == (column == "what was said")


def test_a_table_with_no_header_does_not_lose_its_first_speech(tmp_path):
    with pytest.raises(InputError, match="seems to have no header"):
        read(tmp_path, {"a.csv": f"Lind,R,{SPEECH}\nOkafor,D,{SPEECH} Soon."})
    asked = "What would you say is the most important problem?"
    assert len(read(tmp_path, {"a.csv": f"who,{asked}\nLind,{SPEECH}"})) == 1


def test_two_long_columns_are_asked_about(tmp_path):
    with pytest.raises(InputError, match="no text column"):
        read(tmp_path, {"a.csv": f"asked,answered\n{SPEECH},{SPEECH}"})


@pytest.mark.parametrize("ending", ["dta", "sav", "rds", "RData"])
def test_statistics_packages(tmp_path, ending):
    import pyreadstat
    import rdata

    path = tmp_path / f"a.{ending}"
    labels = {"variable_value_labels": {"party": {1: "Democrat", 2: "Republican"}}}
    factor = FRAME.assign(party=pd.Categorical(["Democrat", "Republican"])).astype(
        {"speaker": object, "text": object}
    )
    if ending in ("dta", "sav"):
        getattr(pyreadstat, f"write_{ending}")(FRAME, path, **labels)
    elif ending == "rds":
        rdata.write_rds(path, factor)
    else:
        rdata.write_rda(path, {"speeches": factor})
    documents = read_corpus(path).documents
    assert documents[list(FRAME)].to_numpy().tolist() == [
        ["Lind", "D", SPEECH],
        ["Muñoz", "R", "No."],
    ]
    path.write_bytes(path.read_bytes()[:60])
    with pytest.raises(InputError, match="not a whole"):
        read_corpus(path)


def test_an_r_file_that_unpacks_to_too_much_is_refused(tmp_path):
    (path := tmp_path / "a.rds").write_bytes(gzip.compress(bytes(VISITOR.unpacked + 1), 1))
    with pytest.raises(InputError, match="over the limit"):
        read_corpus(path, limits=VISITOR)


def test_metadata_finds_numbered_files_and_labels(tmp_path):
    debate = "LIND: Why?\n\nOKAFOR: So.\n\nLIND: No."
    rows = "file,speaker,party\n1,Marta Lind,R\n1,Tobias Okafor,D\n10,Ian Varga,I"
    corpus = read(tmp_path, {"001.txt": debate, "010.txt": SPEECH, "list.csv": rows})
    assert corpus.documents[["speaker", "party"]].to_numpy().tolist() == [
        ["Marta Lind", "R"], ["Tobias Okafor", "D"], ["Ian Varga", "I"],
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("typed", "dates"),
    [
        (["Mar-16", "Apr-16"], ["2016-03", "2016-04"]),
        (["Mar-16", "Nov-98"], ["2016-03", "1998-11"]),
        (["Mar-16", "2016-05-04"], ["2016-03", "2016-05-04"]),
        (["Mar-16", "Mar-17"], ["", ""]),
    ],
)
def test_a_month_and_a_number_where_the_column_settles_it(tmp_path, typed, dates):
    corpus = read(tmp_path, {"a.csv": "date,text\n" + "".join(f"{x},{x}\n" for x in typed)})
    assert corpus.documents["date"].tolist() == dates


def test_each_language_of_a_folder_is_named(tmp_path):
    german = "Wir werden die alte Brücke noch vor dem Winter erneuern, denn sie trägt nicht mehr. "
    corpus = read(tmp_path, {"a.txt": SPEECH * 6, "b.txt": german * 4, "c.txt": f"{SPEECH} " * 7})
    assert corpus.language == "english"
    assert corpus.notes[-1].endswith("English in a, c; German in b.")
