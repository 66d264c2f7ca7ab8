import csv
import io
import re
import zipfile

import numpy as np
import openpyxl
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from polispeech.store import export
from polispeech.store.export import csv_bytes, excel_bytes, write_tables

AWKWARD = ["007", "=SUM(A1)", "@x", "+1-2", "{=1}", "13-895", "1e5", "http://a.b", "<r>a&b</r>"]


def sheets(content):
    book = openpyxl.load_workbook(io.BytesIO(content))
    return {sheet.title: [list(row) for row in sheet.values] for sheet in book}


def test_excel_keeps_text_as_text_and_numbers_as_numbers():
    table = pd.DataFrame({"=id": AWKWARD, "n": np.arange(9) - 0.5, "yes": True})
    content = excel_bytes(table, "=Source")
    found = sheets(content)
    assert found["Table"] == [list(table), *table.to_numpy().tolist()]
    assert found["About"] == [["=Source"]]
    sheet = zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml")
    assert b"<f" not in sheet and b"hyperlink" not in sheet


def test_excel_keeps_what_its_numbers_cannot_hold():
    table = pd.DataFrame({"id": [2**63 - 1, 7], "x": [np.inf, np.nan], "t": pd.array(["é", None])})
    assert sheets(excel_bytes(table))["Table"][1:] == [
        [str(2**63 - 1), "inf", "é"],
        [7, None, None],
    ]


def test_excel_writes_control_characters_in_its_own_escapes():
    content = excel_bytes(pd.DataFrame({"text": ["a\x00b\x0bc\uffff _x0041_"]}))
    assert sheets(content)["Table"][0] == ["text"]  # the XML is well formed
    stored = zipfile.ZipFile(io.BytesIO(content)).read("xl/sharedStrings.xml").decode()
    decoded = re.sub("_x([0-9A-F]{4})_", lambda found: chr(int(found[1], 16)), stored)
    assert "a\x00b\x0bc\uffff _x0041_" in decoded


def test_a_long_text_goes_on_in_more_columns():
    texts = ["word " * 28_000, "a" + "a😀" * 12_000, "short"]
    found = sheets(excel_bytes(pd.DataFrame({"text": texts, "n": [1, 2, 3]})))
    header, *rows = found["Table"]
    assert header == ["text", *(f"text (part {n})" for n in range(2, 6)), "n"]
    assert ["".join(filter(None, row[:-1])) for row in rows] == texts
    longest = max(len(cell.encode("utf-16-le")) // 2 for row in rows for cell in row[:-1] if cell)
    assert longest == export.CELL_LENGTH
    assert "goes on" in found["About"][0][0]


def test_rows_past_a_sheet_go_on_in_the_next(monkeypatch):
    monkeypatch.setattr(export, "SHEET_ROWS", 2)
    found = sheets(excel_bytes(pd.DataFrame({"n": range(5)})))
    assert [found[name] for name in ("Table", "Table 2", "Table 3")] == [
        [["n"], [0], [1]], [["n"], [2], [3]], [["n"], [4]],
    ]  # fmt: skip
    assert "5 rows" in found["About"][0][0]


def test_only_a_download_has_the_mark_that_excel_needs(tmp_path):
    table = pd.DataFrame({"name": ["Peña"]})
    write_tables(tmp_path, {"t": table})
    assert (tmp_path / "t.csv").read_bytes() == "name\nPeña\n".encode()
    assert csv_bytes(table, for_excel=True) == b"\xef\xbb\xbf" + (tmp_path / "t.csv").read_bytes()


@given(st.lists(st.text("=+-@\t\r\n ,\"'a1(é", max_size=6), min_size=1, max_size=4))
def test_csv_holds_every_cell_and_no_formula(cells):
    table = pd.DataFrame({"a": cells, "b": pd.Categorical(cells)})
    _, *rows = csv.reader(io.StringIO(csv_bytes(table).decode(), newline=""))
    assert len(rows) == len(cells)
    for cell, row in zip(cells, rows, strict=True):
        assert row in ([cell] * 2, [f"'{cell}"] * 2)
        assert not row[0].lstrip().startswith(tuple("=+-@")) or re.fullmatch(r"[+-][\d,]*\n?", cell)
