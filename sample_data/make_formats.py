"""Write one small fictional file for each accepted format into formats/ beside this file."""

import csv
import datetime
import html
import io
import json
import re
import textwrap
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import docx
import openpyxl
import pandas as pd
from reportlab.pdfgen.canvas import Canvas

Rows = Sequence[Sequence[Any]]

SPEECHES = [
    ["id", "speaker", "party", "date", "text"],
    ["007", "Marta Lind", "R", "2024-03-14",
     "Small business owners are buried in red tape.\nI will never raise taxes; it's your money."],
    ["008", "Tobias Okafor", "D", "2024-04-02",
     'Working families deserve better than budget cuts. They said "wait", and we will not.'],
    ["009", "Inés Varga", "D", "2024-05-21",
     "Every child should have clean drinking water, from the café by the pier to Pine Hollow."],
]  # fmt: skip
TITLE = "The Alder County debate (fictional)"
DEBATE = [
    ("Moderator", "Good evening. What would you do first for Alder County?"),
    ("Marta Lind",
     "Small business owners here are buried in red tape. Let me be clear: I will never raise "
     "taxes, because your hard-earned money belongs to you. Wasteful spending has run up a debt "
     "for our children and grandchildren, and a balanced budget is what every family keeps."),
    ("Tobias Okafor",
     "Working families deserve better than another round of budget cuts. I'll raise the minimum "
     "wage, because nobody who works full time should live in poverty. Affordable housing and "
     "child care are how a town keeps its middle-class families."),
    ("Moderator", "And what about the bridge at Miller's Ford?"),
    ("Tobias Okafor",
     "We will end the tax breaks for big oil and put that money into public transit. Ask at any "
     'café in town, and they say "fix the infrastructure".'),
    ("Marta Lind",
     "Taxpayer dollars are not a gift, so we will control spending. Limited government and the "
     "free market built this valley, and they can mend its bridge."),
]  # fmt: skip


def delimited(rows: Rows, delimiter: str = ",", **dialect: Any) -> str:
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=delimiter, **dialect).writerows(rows)
    return text.getvalue()


def records(rows: Rows) -> list[dict[str, Any]]:
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def json_lines(rows: Rows) -> str:
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records(rows))


def parquet(rows: Rows) -> bytes:
    return pd.DataFrame(records(rows)).to_parquet(index=False)


def workbook(**sheets: Rows) -> openpyxl.Workbook:
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def word(paragraphs: Sequence[str]) -> Any:
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    return document


def saved(document: Any) -> bytes:
    """A workbook or a Word document as a file."""
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def labelled(turns: Rows) -> list[str]:
    return [f"{speaker.upper()}: {words}" for speaker, words in turns]


def pdf(pages: Sequence[Sequence[Any]], head: str = "", step: int = 14, **options: Any) -> bytes:
    """Each page is its lines, of which any may be a picture."""
    file = io.BytesIO()
    canvas = Canvas(file, invariant=True, **options)
    for number, lines in enumerate(pages, 1):
        if head:
            canvas.drawString(72, 805, head)
            canvas.drawCentredString(297, 40, f"Page {number} of {len(pages)}")
        for at, line in enumerate(lines):
            if isinstance(line, str):
                canvas.drawString(72, 760 - step * at, line)
            else:
                canvas.drawInlineImage(line, 0, 0, 595, 842)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def typeset(paragraphs: Sequence[str], gap: bool = True, per_page: int = 12) -> list[list[str]]:
    """Pages of wrapped lines."""
    between = [""] if gap else []
    lines = [line for text in paragraphs for line in textwrap.wrap(text, 70) + between]
    return [lines[first : first + per_page] for first in range(0, len(lines), per_page)]


def web_page(paragraphs: Sequence[str]) -> str:
    body = "\n".join(f"<p>{html.escape(paragraph, quote=False)}</p>" for paragraph in paragraphs)
    return (
        f"<!doctype html>\n<html><head><title>{TITLE}</title></head><body>\n"
        '<nav><a href="#">Home</a> <a href="#">Politics</a></nav>\n'
        f"<main>\n{body}\n</main>\n<footer>The Alder Courier is made up.</footer></body></html>\n"
    )


def captions(cues: Sequence[str], vtt: bool = False) -> str:
    def clock(seconds: int) -> str:
        return f"00:{seconds // 60:02}:{seconds % 60:02}{'.' if vtt else ','}000"

    blocks = (
        f"{number}\n{clock(3 * number)} --> {clock(3 * number + 3)}\n{cue}\n"
        for number, cue in enumerate(cues, 1)
    )
    return ("WEBVTT\n\n" if vtt else "") + "\n".join(blocks)


def cue_lines(paragraphs: Sequence[str]) -> list[str]:
    return [line for text in paragraphs for line in textwrap.wrap(text, 42, break_on_hyphens=False)]


def voiced(turns: Rows) -> list[str]:
    return [f"<v {speaker}>{line}</v>" for speaker, words in turns for line in cue_lines([words])]


def zipped(files: dict[str, bytes | str]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def main() -> None:
    paragraphs = [TITLE, *labelled(DEBATE)]
    header, *rows = SPEECHES
    dated = [[*row[:3], datetime.date.fromisoformat(row[3]), row[4]] for row in rows]
    names = [re.sub(r".* ", "", row[1]).lower() + ".txt" for row in rows]
    metadata = [["file", *header[1:4]], *([n, *r[1:4]] for n, r in zip(names, rows, strict=True))]
    files: dict[str, bytes | str] = {
        "speeches.csv": delimited(SPEECHES),
        "speeches.tsv": delimited(SPEECHES, "\t"),
        "speeches.xlsx": saved(workbook(Fictional=[header, *dated])),
        "speeches.json": json.dumps(records(SPEECHES), indent=1, ensure_ascii=False) + "\n",
        "speeches.jsonl": json_lines(SPEECHES),
        "speeches.parquet": parquet(SPEECHES),
        "speeches.zip": zipped(
            {name: row[4] for name, row in zip(names, rows, strict=True)}
            | {"metadata.csv": delimited(metadata)}
        ),
        "debate.txt": "\n\n".join(paragraphs) + "\n",
        "debate.docx": saved(word(paragraphs)),
        "debate.pdf": pdf(typeset(paragraphs), head="The Alder Courier (fictional)"),
        "debate.html": web_page(paragraphs),
        "debate.srt": captions(cue_lines(paragraphs)),
        "debate.vtt": captions([TITLE, *voiced(DEBATE)], vtt=True),
    }
    folder = Path(__file__).with_name("formats")
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


if __name__ == "__main__":
    main()
