"""Each accepted format, saved in each of the ways that people save it, reads as the clean file."""

import datetime
import io
import json
import re
import zipfile
from dataclasses import replace

import pandas as pd
import pytest
from docx.oxml import parse_xml
from PIL import Image

from polispeech.corpus import read_corpus
from polispeech.corpus.choices import Choices
from polispeech.corpus.limits import HOST
from polispeech.corpus.sources import File, read_sources
from polispeech.errors import InputError
from polispeech.paths import SAMPLES
from sample_data import make_formats as make
from sample_data.make_formats import DEBATE, SPEECHES
from tests.corpus.loading import load

HEADER, *ROWS = SPEECHES
PARAGRAPHS = make.labelled(DEBATE)
W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def read(name, content, limits=HOST, **choices):
    return load({name: content}, limits=limits, **choices)


def text_of(name, content):
    return read(name, content).documents["text"].item()


def plain(text):
    """Without the marks that the text keeps and that words ignore."""
    return text.translate(str.maketrans("’“”", '\'""', "\xad")).replace("\r\n", "\n")


def curly(text):
    return re.sub(r'"(.*?)"', r"“\1”", text).replace("'", "’")


def soft(text):
    return re.sub(r"(?<=\b[A-Za-z]{3})(?=[a-z]{3})", "\xad", text)


def with_columns(**columns):
    return [HEADER, *pd.DataFrame(ROWS, columns=HEADER).assign(**columns).to_numpy().tolist()]


def each_cell(change):
    return [[change(cell) for cell in row] for row in SPEECHES]


TABLE_WRITERS = {
    "csv": make.delimited,
    "tsv": lambda rows: make.delimited(rows, "\t"),
    "txt": lambda rows: make.delimited(rows, "\t"),  # Excel's "Unicode text"
    "xlsx": lambda rows: make.saved(make.workbook(Speeches=rows)),
    "json": lambda rows: json.dumps(make.records(rows), ensure_ascii=False, indent=1),
    "jsonl": make.json_lines,
    "parquet": make.parquet,
}
TABLE_WAYS = {
    "empty rows": [HEADER, [""] * 5, ROWS[0], [""] * 5, *ROWS[1:]],
    "line breaks in cells": each_cell(lambda cell: cell.replace("\n", "\r\n")),
    "bare carriage returns": each_cell(lambda cell: cell.replace("\n", "\r")),
    "curly quotes and soft hyphens": each_cell(lambda cell: soft(curly(cell))),
    "spellings": with_columns(
        date=["March 14, 2024", "2 Apr 2024", "21/05/2024"], party=["GOP", "Democratic", "d"]
    ),
    "usual names": [["Doc_ID", "SPEAKER ", "Party", "Date", "Transcript"], *ROWS],
    "title": [["Speeches of 2024"], [], *SPEECHES],
}
DOCUMENT_WRITERS = {
    "txt": "\n\n".join,
    "docx": lambda paragraphs: make.saved(make.word(paragraphs)),
    "pdf": lambda paragraphs: make.pdf(make.typeset(paragraphs), head="The Courier"),
    "html": make.web_page,
    "srt": lambda paragraphs: make.captions(make.cue_lines(paragraphs)),
    "vtt": lambda paragraphs: make.captions(make.cue_lines(paragraphs), vtt=True),
}
DOCUMENT_WAYS = {
    "title": [make.TITLE, *PARAGRAPHS],
    "empty rows": [part for paragraph in PARAGRAPHS for part in (paragraph, "", "")],
    "curly quotes": list(map(curly, PARAGRAPHS)),
    "soft hyphens": [f"{speaker.upper()}: {soft(words)}" for speaker, words in DEBATE],
}
ENCODINGS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Windows-1252": lambda text: curly_inside(text).encode("cp1252"),
    "Windows line ends": lambda text: re.sub(r"\r?\n", "\r\n", text).encode(),
}


def curly_inside(text):
    return text.replace("'", "’")


def table_cases():
    for kind, write in TABLE_WRITERS.items():
        for way, rows in TABLE_WAYS.items():
            if way != "title" or kind in ("csv", "tsv", "txt", "xlsx"):
                yield pytest.param(kind, lambda w=write, r=rows: w(r), id=f"{kind}-{way}")
        for way, encode in ENCODINGS.items() if kind not in ("xlsx", "parquet") else ():
            yield pytest.param(kind, lambda w=write, e=encode: e(w(SPEECHES)), id=f"{kind}-{way}")
    for kind in ("csv", "tsv", "txt"):
        yield pytest.param(kind, lambda: make.delimited(SPEECHES, ";"), id=f"{kind}-semicolons")


def document_cases():
    for kind, write in DOCUMENT_WRITERS.items():
        for way, text in DOCUMENT_WAYS.items():
            if (kind, way) != ("pdf", "soft hyphens"):  # a PDF has them only at line ends
                yield pytest.param(kind, lambda w=write, t=text: w(t), id=f"{kind}-{way}")
        for way, encode in ENCODINGS.items() if kind not in ("docx", "pdf") else ():
            yield pytest.param(kind, lambda w=write, e=encode: e(w(PARAGRAPHS)), id=f"{kind}-{way}")


def assert_speeches(corpus):
    assert corpus.documents[HEADER].map(plain).to_numpy().tolist() == ROWS


def assert_debate(corpus):
    said = {name: [w for who, w in DEBATE if who == name] for name, _ in DEBATE[1:3]}
    texts = map(plain, corpus.documents["text"])
    found = dict(zip(corpus.documents["speaker"], texts, strict=True))
    assert found == {name: "\n\n".join(turns) for name, turns in said.items()}
    words = [
        " ".join(turns).replace('"fix the infrastructure"', "").split() for turns in said.values()
    ]
    assert [plain(text).split() for text in corpus.spoken] == words
    assert any(re.match(r"Kept apart.*Moderator.*\(18 words\)", note) for note in corpus.notes)


@pytest.mark.parametrize(("kind", "content"), list(table_cases()))
def test_a_table_saved_any_way_reads_as_the_clean_one(kind, content):
    assert_speeches(read(f"speeches.{kind}", content()))


@pytest.mark.parametrize(("kind", "content"), list(document_cases()))
def test_a_transcript_saved_any_way_reads_as_the_clean_one(kind, content):
    assert_debate(read(f"debate.{kind}", content()))


@pytest.mark.parametrize("path", sorted((SAMPLES / "formats").iterdir()), ids=lambda p: p.name)
def test_the_samples(path):
    corpus = read(path.name, path.read_bytes())
    if path.suffix == ".zip":
        assert sorted(corpus.documents[HEADER[1:]].to_numpy().tolist()) == sorted(
            row[1:] for row in ROWS
        )
    else:
        (assert_debate if path.stem == "debate" else assert_speeches)(corpus)


@pytest.mark.parametrize("kind", TABLE_WRITERS)
def test_dates_that_could_be_either_way_are_asked_about(kind):
    content = TABLE_WRITERS[kind](with_columns(date="03/04/2024"))
    with pytest.raises(InputError, match="could be day-first or month-first"):
        read(f"a.{kind}", content)


def test_excel_cells_read_as_they_are_shown():
    rows = [[7, "Lind", datetime.datetime(2024, 3, 4, 9), "One."], [8, None, None, "Two."]]
    book = make.workbook(A=[["id", "speaker", "date", "text"], *rows])
    sheet = book["A"]
    sheet["A2"].number_format = "000"
    sheet["C3"], sheet["C3"].number_format = datetime.date(2008, 6, 1), "mmm-yy"
    sheet.merge_cells("B2:B3")
    assert read("a.xlsx", make.saved(book)).documents[
        ["id", "speaker", "date"]
    ].to_numpy().tolist() == [["007", "Lind", "2024-03-04"], ["8", "Lind", "2008-06"]]


def test_every_sheet_is_read_or_named():
    book = make.workbook(
        Notes=[["Collected by hand"]],
        Spring=[["speaker", "text"], ["Lind", "x" * 32_767]],
        Fall=[["Speech", "Speaker"], ["Two.", "Okafor"]],
        People=[["speaker", "party"], ["Lind", "R"], ["Okafor", "D"]],
        Old=[["text"], ["Three."]],
    )
    book["Old"].sheet_state = "hidden"
    corpus = read("a.xlsx", content := make.saved(book))
    assert corpus.documents[["speaker", "party", "sheet"]].to_numpy().tolist() == [
        ["Lind", "R", "Spring"],
        ["Okafor", "D", "Fall"],
    ]
    notes = " ".join(corpus.notes)
    assert all(part in notes for part in ("sheet Notes", "hidden: a.xlsx, sheet Old", "cut short"))
    assert read("a.xlsx", content, sheets=("fall",)).documents["text"].tolist() == ["Two."]


FRAME = pd.DataFrame(make.records(SPEECHES))


@pytest.mark.parametrize(
    "content",
    [
        *(FRAME.to_json(orient=orient) for orient in ("columns", "index", "split", "table")),
        json.dumps(FRAME.to_dict("list")),
        json.dumps(SPEECHES),
        json.dumps({"count": 3, "data": {"speeches": make.records(SPEECHES)}}),
        json.dumps({row.pop("id"): row for row in make.records(SPEECHES)}),
        json.dumps([row | {"speaker": {"name": row["speaker"]}} for row in make.records(SPEECHES)]),
    ],
    ids=range(9),
)
def test_json_in_any_wrapping(content):
    assert_speeches(read("a.json", content))


def test_word_loses_nothing_in_silence():
    document = make.word(["We will "])
    for xml in (
        "<w:del {}><w:r><w:delText>never </w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>build</w:t></w:r></w:ins>",
        "<w:r {}><w:rPr><w:vanish/></w:rPr><w:t>secretly</w:t></w:r>",
        "<w:hyperlink {}><w:r><w:tab/><w:t>it.</w:t></w:r></w:hyperlink>",
    ):
        document.paragraphs[0]._p.append(parse_xml(xml.format(W)))
    document.add_table(1, 1).cell(0, 0).text = "Even this."
    document.sections[0].header.paragraphs[0].text = "Draft"
    corpus = read("a.docx", make.saved(document))
    assert corpus.documents["text"].item() == "We will build it.\n\nEven this."
    assert all(word in " ".join(corpus.notes) for word in ("tracked changes", "hidden", "headers"))


def word_table(rows):
    document = make.word([])
    for row, cells in zip(document.add_table(len(rows), len(rows[0])).rows, rows, strict=True):
        for cell, value in zip(row.cells, cells, strict=True):
            cell.text = value
    return make.saved(document)


def test_a_transcript_or_a_corpus_in_a_table():
    turns = [["Time", "Speaker", "Text"], *(["00:14", *turn] for turn in DEBATE)]
    assert_debate(read("a.docx", word_table(turns)))
    cells = "".join(f"<tr><td>{who}</td><td>{words}</td></tr>" for who, words in DEBATE)
    assert_debate(read("a.html", f"<table><tr><th>Who</th><th>Said</th></tr>{cells}</table>"))
    assert_speeches(read("a.docx", word_table(SPEECHES)))


def test_a_web_page_gives_only_its_words():
    page = """<body><div class="site-menu">Sections</div><script>var x = "<p>no</p>"</script>
    <ul><li><a href="/a">Home</a></li><li><a href="/b">Sport</a></li></ul><style>p {}</style>
    <p>We <b>will</b>
       build <a href="/c">the bridge</a> &amp; the road.<br>Soon.<!-- not this --></p>
    <div id="comments"><article>Boo</article></div>
    <img src="pixel.gif"></body><p>And the school after that, too.</p>"""
    corpus = read("a.html", page)
    assert corpus.documents["text"].item() == (
        "We will build the bridge & the road.\nSoon.\n\nAnd the school after that, too."
    )
    assert corpus.notes == ("Left out: a page's menus and margins: a.html (4 words).",)


@pytest.mark.parametrize(("gap", "step"), [(True, 14), (False, 14), (False, 28)])
def test_a_pdf_with_any_spacing(gap, step):
    assert_debate(read("a.pdf", make.pdf(make.typeset(PARAGRAPHS, gap, 5), "Debate", step)))


def test_a_pdf_with_numbered_lines():
    pages = [[f"{n} {line}" for n, line in enumerate(page, 1)] for page in make.typeset(PARAGRAPHS)]
    assert_debate(read("a.pdf", make.pdf(pages)))


def test_words_split_at_a_line_end_are_mended():
    pages = [
        ["We will mend all of the county's worn infra-", "structure for the sake of every middle-"],
        ["class family, and for each of the work\xad", "ers who keep it running."],
    ]
    assert text_of("a.pdf", make.pdf(pages, "A speech")) == (
        "We will mend all of the county's worn infrastructure for the sake of every middle-class "
        "family, and for each of the workers who keep it running."
    )


def test_scanned_pages_are_named():
    scan = [Image.new("L", (8, 8)), "Scanned in 2024"]
    with pytest.raises(InputError, match=r"a\.pdf is a scanned PDF"):
        read("a.pdf", make.pdf([scan]))
    assert read("a.pdf", make.pdf([["We will build it."], scan])).notes == (
        "Not read, being scanned pages that need text recognition (OCR): a.pdf, page 2.",
    )


def test_rolling_captions_are_read_once_and_a_chant_is_kept():
    lines = make.cue_lines([DEBATE[1][1]])
    timed = [line.replace(" ", "<00:00:01.000><c> ", 2) + "</c>" for line in lines]
    cues = [
        cue
        for above, line, new in zip([" ", *lines], lines, timed, strict=False)
        for cue in (f"{above}\n{new}", f"{line}\n ")
    ]
    rolling = make.captions(cues, vtt=True).replace("\n\n", "\nKind: captions\n\nNOTE a\nb\n\n", 1)
    assert text_of("a.vtt", rolling) == DEBATE[1][1]
    assert text_of("a.srt", make.captions(["we will", "build it"])) == "we will\nbuild it"
    assert (
        text_of("a.vtt", make.captions(["Yes. In\n2024", "or\n2025"], True))
        == "Yes. In 2024 or 2025"
    )
    chant = ["<i>Build it.</i>"] * 3
    assert text_of("a.srt", make.captions(chant)) == "Build it. Build it. Build it."


def test_voice_tags_are_speakers_however_they_are_spelled():
    cues = ["<v.loud ana>We will.", "Truly.", "<v SPEAKER_01>We will not.</v>"]
    content = re.sub(r"(?m)^(\d)$", r"cue-\1", make.captions(cues, vtt=True))
    assert read("a.vtt", content).documents[["speaker", "text"]].to_numpy().tolist() == [
        ["ana", "We will. Truly."],
        ["SPEAKER_01", "We will not."],
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.doc", b"\xd0\xcf\x11\xe0...", r"save it as \.docx"),
        ("a.xls", b"\xd0\xcf\x11\xe0...", r"save it as \.xlsx"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0...", "has a password"),
        ("a.docx", b"{\\rtf1 Hello}", "Rich Text"),
        ("a.docx", make.zipped({"word/document.xml": "<"}), "not a whole Word"),
        ("a.xlsx", b"PK\x03\x04 cut", "not a whole Excel"),
        ("a.zip", b"PK\x03\x04 cut", "not a whole zip"),
        ("a.pdf", b"%PDF-1.4 cut", "not a whole PDF"),
        ("a.pdf", make.pdf([["Hello"]], encrypt="word"), "locked with a password"),
        ("a.json", b'[{"text": "a"},\n{"text": }]', "not valid JSON at line 2"),
        ("a.json", b"[" * 100_000, "nested too deeply"),
        ("a.json", b"[]", "no rows"),
        ("a.html", b"<script>draw()</script>", "has no text"),
        ("a.srt", b"Just words.", "has no captions"),
        ("a.mp3", b"ID3", "It is a recording: drop it on Home"),
        ("a.bin", bytes(range(256)), "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content)


@pytest.mark.parametrize(
    ("name", "limit", "message"),
    [
        ("speeches.csv", {"size": 100}, "MiB. Split"),
        *((name, {"unpacked": 100}, "when unpacked") for name in (
            "speeches.zip", "speeches.xlsx", "speeches.parquet", "debate.docx")),
        *((f"speeches.{kind}", {"documents": 2}, "2 documents") for kind in (
            "csv", "xlsx", "json", "jsonl", "parquet", "zip")),
        ("speeches.zip", {"files": 3}, "3 files"),
        ("debate.pdf", {"pages": 1}, "1 PDF pages"),
        ("debate.html", {"markup": 100}, "of markup"),
    ],
)  # fmt: skip
def test_limits(name, limit, message):
    with pytest.raises(InputError, match=f"over the limit of .*{message}"):
        read(name, (SAMPLES / "formats" / name).read_bytes(), replace(HOST, **limit))


def test_too_much_is_refused_before_it_is_read():
    with pytest.raises(InputError, match="over the limit of 2 GiB"):
        read_sources([File(name, 2**30 + 1, pytest.fail) for name in ("a.csv", "b.csv")])
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a.txt", "Its size cannot be trusted.")
    with pytest.raises(InputError, match="packed in an unusual way"):
        read("a.zip", packed.getvalue())


@pytest.mark.parametrize(
    ("cell", "encoding"),
    [
        *((cell, "cp1252") for cell in ("Peña", "Müller pays", "We\xa0won", "½ of it")),
        ("We grew ~{ab~} it", "ascii"),
        ("Мы построим новый мост через реку и снизим налоги.", "cp1251"),
        ("Zbudujemy nowy most przez rzekę i obniżymy podatki dla każdego.", "cp1250"),
    ],
)
def test_a_few_accents_are_not_taken_for_another_alphabet(cell, encoding):
    assert text_of("a.csv", f"speaker,text\nLind,{cell}\n".encode(encoding)) == cell


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("a.tsv", 'id\ttext\n1\tHe is 6"\n2\t"A\nB"\n', ['He is 6"', "A\nB"]),
        ("a.json", '[{"speaker": "Lind", "speeches": [{"text": "A"}, {"text": "B"}]}]', ["A", "B"]),
        ("a.md", "See [our plan](plan.html) now.", ["See our plan now."]),
        ("a.html", "<font><p>A" * 1200, ["\n\n".join("A" * 1200)]),
        ("a.html", "<table><tr><th>Party<th>Text<tr><td>R<td>A<tr><td>D<td>B</table>", ["A", "B"]),
        (
            "a.srt",
            "1\n0:00:01,0 --> 0:00:02,0\nA.\n\nB.\n0:00:02,0 --> 0:00:03,0\nC.",
            ["A. B. C."],
        ),
    ],
    ids=range(6),
)
def test_no_words_are_lost_or_run_together(name, content, texts):
    assert read(name, content).documents["text"].tolist() == texts


@pytest.mark.parametrize("rows", ['1\t"Never\n2\tHe is 6"\n', '1\t"Never," I said.\n'])
def test_a_stray_quotation_mark_in_a_tsv_is_named(rows):
    with pytest.raises(InputError, match=r"quotation mark.*near row 2"):
        read("a.tsv", f"id\ttext\n{rows}")


def test_a_long_number_is_not_guessed_to_be_a_date():
    corpus = read("a.csv", "date,text\n1712016000,One.\n1710374400000,Two.")
    assert not corpus.has("date") and "“1712016000” is not one" in corpus.notes[0]


def test_an_encoding_can_be_given(tmp_path):
    (path := tmp_path / "a.csv").write_bytes("speaker,text\nLind,Müller pays £5\n".encode("cp1252"))
    corpus = read_corpus(path, choices=Choices(encoding="windows-1252"))
    assert corpus.documents["text"].item() == "Müller pays £5"
    for encoding, message in (("utf-8", "not in the encoding utf-8"), ("hex", "not an encoding")):
        with pytest.raises(InputError, match=message):
            read_corpus(path, choices=Choices(encoding=encoding))


def test_a_row_of_values_is_not_taken_for_the_header():
    content = f"Who,Kind,Said\nLind,Rally,One.\nOkafor,Speech,{'Two. ' * 50}\n"
    assert len(read("a.csv", content, columns={"text": "said"})) == 2


def test_a_name_at_the_top_of_a_page_stays_on_its_own_line():
    line = "We will mend the bridge at the ford this year."
    pages = [[f"{name} 0:{at}0", line, line] for at, name in enumerate(["Lind", "Okafor"] * 2)]
    assert read("a.pdf", make.pdf(pages)).documents["speaker"].tolist() == ["Lind", "Okafor"]
