"""A file that is counted in batches gives what it gives in memory."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from polispeech.analyses.partisanship.model import (
    Settings,
    count_corpus,
    fit,
    passages,
    reading,
    refits,
    spans,
    vocabulary,
)
from polispeech.analyses.partisanship.model.result import IN_BATCHES
from polispeech.analyses.partisanship.readers import sources as command
from polispeech.corpus import Corpus, batches, read_corpus
from polispeech.corpus.choices import Choices
from polispeech.corpus.large import read_large_corpus
from polispeech.corpus.limits import HOST
from polispeech.errors import InputError

QUICK = ("--subsamples", "0", "--shuffles", "1")
SUBJECTS = ["the harbor levy", "a boat tax", "clean water", "the upland farms", "café owners"]


@pytest.fixture(autouse=True)
def tiny_batches(monkeypatch):
    monkeypatch.setattr(batches, "_ROWS", 7)
    monkeypatch.setattr(reading, "_BATCH", 9000)


def messy():
    """What settles a spelling, or the order of day and month, comes only in the last rows."""
    random, rows = np.random.default_rng(0), []
    for number in range(72):
        side, name = number % 2, f"Ann Lind{'abcdefghijkl'[number % 12]}"
        said = random.choice(SUBJECTS, 9, p=np.roll([0.5, 0.1, 0.1, 0.2, 0.1], side))
        rows.append(
            {
                "Speech": f"s{number % 70:036}",
                "Speaker": name.upper() if number < 9 else name,
                "Party": [["Dem", "d", "Democratic"], ["GOP", "R.", "rep"]][side][number % 3],
                "Date": f"03/04/{2001 + number // 36}",
                "Content": " (Applause.)\n".join(f'We care about "{s}"; truly.' for s in said),
                "Age": 40.0,
            }
        )
    rows[20]["Content"], rows[21]["Content"], rows[22]["Date"] = " " * 200, "Short words.", "soon"
    rows[-1] |= {"Date": "25/04/2002", "Age": 40.5}
    debate = "".join(
        f"MODERATOR: And you?\nLINDA: I want {s} for us all.\nLINDB: I doubt {s} very much.\n"
        for s in SUBJECTS
    )
    debated = rows[0] | {"Speaker": "", "Party": "", "Content": debate}
    return pd.DataFrame([*rows, rows[3], debated])


def write(frame, path, encoding="utf-8"):
    if path.suffix == ".parquet":
        frame.astype({"Party": "category"}).to_parquet(path, row_group_size=10)
    elif path.suffix == ".jsonl":
        lines = [json.dumps(row, ensure_ascii=False) for row in frame.to_dict("records")]
        path.write_text("\n\n".join(lines), encoding=encoding)
    else:
        table = frame.to_csv(index=False, sep="\t" if path.suffix == ".tsv" else ";")
        path.write_text(f"Speeches of two fictional parties\n\n{table}", encoding=encoding)
    return path


@pytest.mark.parametrize(
    ("name", "encoding", "choices"),
    [
        ("a.csv", "utf-8-sig", Choices()),
        ("a.csv", "cp1252", Choices(drop_duplicates=True, same_speaker={"Ann Linda": "Bo"})),
        ("a.tsv", "utf-16", Choices(turns="each", language="de")),
        ("a.csv", "utf-8", Choices(headings=("Okafor",))),
        ("a.jsonl", "utf-8", Choices(columns={"id": "Speech"})),
        ("a.parquet", "", Choices()),
    ],
)
def test_the_documents_are_those_read_in_memory(tmp_path, name, encoding, choices):
    path = write(messy(), tmp_path / name, encoding)
    whole, large = read_corpus(path, choices=choices), read_large_corpus(path, choices)
    outline = large.outline
    pd.testing.assert_frame_equal(
        outline.documents.drop(columns="text"), whole.documents.drop(columns="text")
    )
    assert [large.spoken(at) for at in range(len(whole))] == whole.spoken
    assert (outline.notes, outline.language) == (whole.notes, whole.language)
    assert any("same text" in note for note in outline.notes)
    assert outline.documents["date"][0] == "2001-04-03"
    assert outline.documents["text"].str.len().median() < 40


def test_padded_cells_and_long_ids_are_read_as_they_are_in_memory(tmp_path):
    frame = messy()[:12].assign(Date="2001-04-03")
    padded = {name: frame[name].astype(str).str.ljust(255) for name in ("Party", "Date", "Age")}
    frame = frame.assign(id=[f"{'a-long-address/' * 9}{at}" for at in range(12)], **padded)
    path, about = write(frame, tmp_path / "a.csv"), tmp_path / "about.csv"
    frame[["id"]].assign(state="Harbor").to_csv(about, index=False)
    whole, large = read_corpus(path, metadata=about), read_large_corpus(path, Choices(), about)
    pd.testing.assert_frame_equal(
        large.outline.documents.drop(columns="text"), whole.documents.drop(columns="text")
    )
    assert set(whole.documents["party"] + whole.documents["state"]) == {"DHarbor", "RHarbor"}


def test_a_large_file_goes_in_batches_by_itself_and_gives_the_same_tables(
    cli, tmp_path, monkeypatch
):
    path = write(messy(), tmp_path / "big.csv")
    whole = cli("partisanship", path, *QUICK, "--out", tmp_path / "whole")
    monkeypatch.setattr(command, "LARGEST_IN_MEMORY", 1000)
    monkeypatch.setattr(vocabulary, "_FEWEST_TO_MERGE", 0)
    large = cli("partisanship", path, *QUICK, "--out", tmp_path / "large")
    assert (whole.status, large.status) == (0, 0), large.err
    assert IN_BATCHES in large.out and IN_BATCHES not in whole.out
    assert "having no text" in large.out
    tables = {file.name: file.read_bytes() for file in (tmp_path / "whole").iterdir()}
    assert b"harbor levy" in tables["phrases.csv"]
    assert {file.name: file.read_bytes() for file in (tmp_path / "large").iterdir()} == tables


def test_too_many_documents_for_memory_go_in_batches_unless_told_not_to(cli, tmp_path, monkeypatch):
    path = write(messy(), tmp_path / "big.jsonl")
    monkeypatch.setitem(vars(HOST), "documents", 10)
    assert "over the limit" in cli("partisanship", path, "--no-in-batches").err
    assert IN_BATCHES in cli("partisanship", path, *QUICK).out
    assert "Name such a file" in cli("partisanship", "sotu", "--in-batches").err


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b'text,party\nYes,D\n"Open,R\n' + b"More,D\n" * 50, "near row 3"),
        ("a.csv", b"text,party\n" + b"Yes,D\n" * 20 + b"Yes,D,too\n", "Row 22 "),
        ("a.csv", b"text,party\n", "no rows"),
        ("a.csv", b"words,party\nYes,D\n", "no text column"),
        ("a.jsonl", b'{"text": "Yes"}\n\n{"text": \n', "Line 3 "),
        ("a.parquet", b"PAR1 cut short", "not a whole Parquet"),
    ],
)
def test_a_broken_file_is_named_with_its_place(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_large_corpus(tmp_path / name, Choices())


def test_all_of_a_text_can_be_the_speakers(tmp_path):
    path, choices = write(messy(), tmp_path / "a.csv"), Choices(turns="none")
    whole, large = read_corpus(path, choices=choices), read_large_corpus(path, choices)
    assert [large.spoken(at) for at in range(len(whole))] == whole.spoken
    assert whole.spoken != read_corpus(path).spoken


def test_an_encoding_that_shows_only_deep_in_the_file_is_found(tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "_SAMPLE", 200)
    last = "The café owners’ naïve résumé was “well” received."
    content = "text,speaker\n" + "Plain words.,Lind\n" * 50 + f"{last},Lind\n"
    (tmp_path / "a.csv").write_text(content, encoding="cp1252")
    assert read_large_corpus(tmp_path / "a.csv", Choices(language="en")).spoken(50) == last


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.integers(0, 2), min_size=1, max_size=40), st.integers(1, 6))
def test_a_rows_middle_does_not_depend_on_the_batches(rows, pieces):
    row, phrase = np.array(rows), np.arange(len(rows))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(passages, "LONGEST", 5)
        middles = passages.Middles(np.bincount(row, minlength=3))
    for piece in np.array_split(phrase, pieces):
        middles.add(row[piece], piece)
    for number, kept in enumerate(middles.renumbered(phrase)):
        own = phrase[row == number].tolist()
        assert kept.tolist() == own[max(0, len(own) - 5) // 2 :][:5]


def test_large_refits_take_turns_with_the_same_results(tmp_path, monkeypatch):
    chosen = Settings(subsamples=0, shuffles=3)
    data = count_corpus(read_corpus(write(messy(), tmp_path / "a.csv"), "en"), chosen)
    together = fit(data, chosen)
    monkeypatch.setattr(refits, "_MOST_PAIRS_SIDE_BY_SIDE", 0)
    in_turn = fit(data, chosen)
    assert in_turn.series.equals(together.series) and in_turn.validation.equals(together.validation)


def test_lookalikes_in_a_large_corpus_do_not_crowd_out_a_rare_phrase(tmp_path, monkeypatch):
    monkeypatch.setattr(spans, "_SCANNED_AT_A_TIME", 2)
    monkeypatch.setattr(spans, "MOST_DOCUMENTS", 2)
    frame, chosen = messy()[:72], Settings(subsamples=0, shuffles=1, min_uses=2)
    frame["Content"] += ["Red ink is taxing."] * 70 + [" A red tax."] * 2
    corpus = Corpus.from_frame(frame, language="en")
    fitted = fit(count_corpus(corpus, chosen), chosen)
    phrase, places = spans.search(fitted, "red tax")[0], spans.places(corpus, chosen)
    assert len(spans.examples(corpus, fitted, phrase, places)) == 2
    assert spans.examples(corpus, fitted, phrase, places[:0]).empty
