"""Transcripts as their sources publish them. The layouts are real, and the words invented."""

import io
import json
import zipfile

import pytest

from polispeech.corpus import pasted
from polispeech.corpus.participants import MOSTLY_LEFT_OUT, ONE_LABEL
from polispeech.errors import InputError
from polispeech.text import sentence_spans
from sample_data import make_formats as make
from tests.corpus.loading import cells, imported, load, said

MASTHEAD = """[Congressional Record Volume 200, Number 4 (Tuesday, May 4, 2032)]
[House]
[Page H12]
From the Congressional Record Online through the Government Publishing Office [www.gpo.gov]

                           RURAL BRIDGES ACT

"""
RECORD = f"""{MASTHEAD}  Ms. LIND of Ohio. Mr. Speaker, I move to pass the bridge bill.
  The Clerk read the title of the bill.
  The text of the bill is as follows:

       Be it enacted that every bridge shall be inspected.

  The SPEAKER pro tempore (Mr. Ames). The gentlewoman is recognized.
  Ms. LIND of Ohio. Our bridges are old, and the school buses must

[[Page H13]]

go the long way round.
  Mr. De La VARGA. Madam Speaker, my friend, Mr. OKAFOR. He knows the cost.
  Mr. McADAM. I yield back.
  The yeas and nays were ordered.

                                YEAS--2

     Lind
     McAdam
"""
COURT = """ IN THE SUPREME COURT OF THE UNITED STATES
Tuesday, May 4, 2032
APPEARANCES:
Official - Subject to Final Review
 1 CHIEF JUSTICE AMES: We will hear the bridge case.
 2 ORAL ARGUMENT OF MARTA LIND
 3 ON BEHALF OF THE PETITIONER
 4 MS. LIND: The toll of 2 dollars was
 5 never lawful --
 6 JUSTICE OKAFOR: Why not?
 7 MS. LIND: Because no

 Pine Reporting Corporation
Official - Subject to Final Review
 1 statute allows it.
 2 JUSTICE OKAFOR: None?
 3 MS. LIND: None.
 4 (Whereupon, at 11:02 a.m., the case was submitted.)
bridge [1] 3:1
"""
REMARKS = "We are going to rebuild every bridge in this county. " * 9
#: Each layout's text, and who says what in it.
LAYOUTS = {
    "record": (
        RECORD,
        {
            "Lind": "Mr. Speaker, I move to pass the bridge bill. Our bridges are old, and the "
            "school buses must go the long way round.",
            "De La Varga": "Madam Speaker, my friend, Mr. OKAFOR. He knows the cost.",
            "McAdam": "I yield back.",
        },
    ),
    "court": (
        COURT,
        {
            "Ames": "We will hear the bridge case.",
            "Lind": "The toll of 2 dollars was never lawful -- Because no statute allows it. None.",
            "Okafor": "Why not? None?",
        },
    ),
    "briefing": (
        "Briefing Room\n\n1:05 P.M. EDT\n\nMS. LIND: Good day.\n\nQ Is it safe?\n\nWho pays?\n\n"
        "MS. LIND: It is.\n\nQ    Why?\n\nMS. LIND: We looked.\n\nEND 1:20 P.M. EDT",
        {"Lind": "Good day. It is. We looked."},
    ),
    "remarks and questions": (
        f"{REMARKS}\n\nQ When?\n\nTHE PRESIDENT: In May.\n\nQ Which?\n\nTHE PRESIDENT: This one.",
        {"The President": f"{REMARKS}In May. This one."},
    ),
    "chants": (
        f"THE PRESIDENT: Hello.\n\nAUDIENCE: Build it! Build it!\n\n{REMARKS}\n\n"
        "AUDIENCE: Booo --\n\nTHE PRESIDENT: Vote.",
        {"The President": f"Hello. {REMARKS}Vote."},
    ),
    "a wrapped name": (
        "THE PRESIDENT: I want to thank the one who brought us here, my friend\n"
        "Governor Okafor. He built it.\n\nWe will keep it.",
        {
            "The President": "I want to thank the one who brought us here, my friend "
            "Governor Okafor. He built it. We will keep it."
        },
    ),
    "factbase": (
        "Full Transcript\nQuestion 00:00:00-00:00:02 (2 sec)\nNo StressLens\nWho pays?\n"
        "Marta Lind 00:00:02-00:00:05 (3 sec)\nMedium (1.7)\nThe trucks do.\n"
        "Marta Lind 00:00:05-00:00:05 ( sec)\nNo Signal (0)\nAll of them.",
        {"Marta Lind": "The trucks do. All of them."},
    ),
    "bundestag": (
        "Präsident Dr. Ian Varga:\nDas Wort hat Frau Lind.\nDr. Marta Lind (Alder) (SPD):\n"
        "Die Brücke ist alt.\n(Beifall bei der SPD – Tobias Okafor [FDP]: Na und?)\n"
        "Zur Sache: Wir bauen.\nRuth Ames, Bundesministerin für Verkehr:\nDas Geld ist da.",
        {
            "Marta Lind": "Die Brücke ist alt. Zur Sache: Wir bauen.",
            "Ruth Ames": "Das Geld ist da.",
        },
    ),
}
SAVED = {
    "as published": lambda text: text,
    "on Windows": lambda text: text.replace("\n", "\r\n"),
    "without line breaks": lambda text: " ".join(text.split()),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_file_a_cell_and_a_pasted_text_agree(layout, way):
    text, expected = SAVED[way](LAYOUTS[layout][0]), LAYOUTS[layout][1]
    assert said(load({"a.txt": text})) == expected
    table = make.delimited([["speaker", "text"], *([name, text] for name in expected)])
    assert said(load({"a.csv": table})) == expected
    for name, words in expected.items():
        assert said(pasted.pasted_document(text, name)) == {name: words}


@pytest.mark.parametrize("layout", ["remarks and questions", "chants", "a wrapped name"])
def test_the_president_is_whom_the_user_names(layout):
    text, expected = LAYOUTS[layout]
    named = {"Marta Lind": expected["The President"]}
    assert said(pasted.pasted_document(text, "Marta Lind")) == named
    assert said(load({"a.txt": text}, fill={"speaker": "Marta Lind"})) == named


@pytest.mark.parametrize(("text", "across"), [(RECORD, "must go"), (COURT, "no statute")])
def test_a_sentence_runs_across_a_page(text, across):
    corpus = pasted.pasted_document(text, "Lind")
    sentences = [corpus.spoken[0][a:b] for a, b in sentence_spans(corpus.spoken[0])]
    assert any(across in " ".join(sentence.split()) for sentence in sentences)
    assert cells(corpus, "date") == [["2032-05-04"]]


def test_the_courts_pdf():
    lines = [line.strip() for line in COURT.split("\n") if line.strip()]
    assert said(load({"a.pdf": make.pdf([lines[:12], lines[12:]])})) == LAYOUTS["court"][1]


def test_the_bundestags_labels_give_parties():
    assert cells(load({"a.txt": LAYOUTS["bundestag"][0]}), "party") == [["SPD"], [""]]


def test_a_roll_call_of_any_length_hides_no_label():
    names = "\n".join(
        f"Name{a}{b}" for a in "abcdefghijklmnopqrstuvwxyz" for b in "abcdefghijklmnopq"
    )
    text = f"  Mr. LIND. Aye.\n  The vote was taken by machine.\n\n{names}\n\n  Ms. AMES. No."
    assert said(load({"a.txt": text})) == {"Lind": "Aye.", "Ames": "No."}


def day_of_the_record(mods):
    pages = {
        "PgH12": "  Ms. LIND of Ohio. Mr. Speaker, I rise.\n\n       A letter was printed.",
        "PgH13": "  Mr. LIND of Iowa. Mr. Speaker, I object.",
        "PgD1": "The House met.",
    }
    members = {
        "PgH12": ("Ms. LIND of Ohio", "Marta", "R", "OH"),
        "PgH13": ("Mr. LIND of Iowa", "Tom", "D", "IA"),
    }
    items = "".join(
        f"<relatedItem><extension><accessId>CREC-2032-05-04-pt1-{page}</accessId>"
        f'<congMember party="{party}" role="SPEAKING" state="{state}"><name type="parsed">{label}'
        f'</name><name type="authority-fnf">{first} Lind</name></congMember>'
        "</extension></relatedItem>"
        for page, (label, first, party, state) in members.items()
    )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as day:
        for page, text in pages.items():
            html = f"<html><body><pre>\n{MASTHEAD}{text}\n</pre></body></html>"
            day.writestr(f"day/html/CREC-2032-05-04-pt1-{page}.htm", html)
        day.writestr("day/pdf/CREC-2032-05-04.pdf", make.pdf([["Ms. LIND of Ohio. I rise."]]))
        if mods:
            day.writestr("day/mods.xml", f'<mods xmlns="http://www.loc.gov/mods/v3">{items}</mods>')
    return load({"day.zip": packed.getvalue()})


def test_a_day_of_the_record_from_govinfo():
    corpus = day_of_the_record(mods=True)
    assert cells(corpus, "speaker", "party", "state", "date", "text") == [
        ["Marta Lind", "R", "OH", "2032-05-04", "Mr. Speaker, I rise."],
        ["Tom Lind", "D", "IA", "2032-05-04", "Mr. Speaker, I object."],
    ]
    assert all(any(x in note for note in corpus.notes) for x in ("PgD1", ".pdf", "printed matter"))
    assert list(said(day_of_the_record(mods=False))) == ["Lind (Ohio)", "Lind (Iowa)"]
    with pytest.raises(InputError, match="Nobody speaks here"):
        load({"a.txt": f"{MASTHEAD}The House met."})


def test_parlamint():
    files = {}
    for day in ("ParlaMint-XX_2032-05-04", "ParlaMint-XX_2032-05-05"):
        files[f"{day}.txt"] = f'{day}.u1\tOrder.\n{day}.u2\t"Soon" [[Laughter.]] is late.\n'
        files[f"{day}-meta.tsv"] = (
            "Text_ID\tID\tDate\tSpeaker_role\tSpeaker_party\tSpeaker_name\tBody\n"
            f"{day}\t{day}.u2\t{day[-10:]}\tRegular\tLAB\tLind, Marta\tHouse\n"
            f"{day}\t{day}.u1\t{day[-10:]}\tChairperson\tCON\tAmes, Ruth\tHouse\n"
        )
    corpus = load(files)
    assert cells(corpus, "speaker", "party") == [["Ames, Ruth", ""], ["Lind, Marta", "LAB"]] * 2
    assert said(corpus)["Lind, Marta"] == '"Soon" is late.' and corpus.has("date")
    assert not any("no row" in note for note in corpus.notes)
    assert said(pasted.pasted_document(files[f"{day}.txt"])) == {"": 'Order. "Soon" is late.'}


def test_canadas_hansard():
    xml = """<Hansard><ExtractedItem Name="MetaDateNumYear">2032</ExtractedItem>
    <SubjectOfBusiness><SubjectOfBusinessContent><Intervention>
    <PersonSpeaking><Affiliation>Hon. Marta Lind (Alder, Lib.)</Affiliation>:</PersonSpeaking>
    <ParaText>We will build.</ParaText><ParaText><B>Some hon. members:</B> Oh, oh!</ParaText>
    </Intervention></SubjectOfBusinessContent></SubjectOfBusiness></Hansard>"""
    corpus = load({"a.xml": xml})
    assert cells(corpus, "speaker", "party", "text") == [
        ["Marta Lind", "Liberal", "We will build."]
    ]
    assert corpus.notes == ("Left out: cries from the benches: a.xml (2 words).",)
    with pytest.raises(InputError, match="XML of a kind that cannot be read"):
        load({"a.xml": "<notes/>"})


SEGMENTS = [(0, 2, '"Soon" is not'), (2, 4, "a date, and we"), (4, 6, "need one.")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", "start\tend\ttext\n" + "".join(f"{a}000\t{b}000\t{t}\n" for a, b, t in SEGMENTS)),
        ("a.csv", make.delimited([["start", "end", "text"], *SEGMENTS])),
        (
            "a.json",
            {
                "text": "All.",
                "segments": [{"id": a, "start": a, "end": b, "text": t} for a, b, t in SEGMENTS],
            },
        ),
        (
            "a.json",
            {
                "model": {"type": "base"},
                "transcription": [
                    {"offsets": {"from": a, "to": b}, "text": t} for a, b, t in SEGMENTS
                ],
            },
        ),
    ],
)
def test_whispers_segments_are_one_document(name, content):
    words = {"": '"Soon" is not a date, and we need one.'}
    content = json.dumps(content) if isinstance(content, dict) else content
    assert said(load({name: content})) == words
    if name == "a.tsv":
        assert said(pasted.pasted_document(content)) == words


def test_segments_with_speakers_are_a_transcript_and_terms_of_office_are_not():
    table = "start,end,speaker,text\n0,1.5,Lind,We will\n1.5,3,Lind,pay.\n3,4,Okafor,No."
    assert said(load({"a.csv": table})) == {"Lind": "We will pay.", "Okafor": "No."}
    assert len(load({"a.csv": "start,end,text\n1993,2001,One.\n2001,2009,Two."})) == 2


@pytest.mark.parametrize(
    "cues",
    [
        "0:0:0.0 --> 0:0:2.5\nWe meet from\n\n0:0:2.5 --> 0:0:4.80\n{}",
        "one\n00:00.000\t-->\t00:02.500\nWe meet from\n\ntwo\n00:02.500\t-->\t00:04.000\n{}",
        "00:00.000 --> 00:02.500\nWe meet from\n\nWEBVTT\nX-TIMESTAMP-MAP=MPEGTS:9,LOCAL:00:00.000"
        "\n\n00:00.000 --> 00:02.500\nWe meet from\n\nNOTE cut\n\n00:02.500 --> 00:04.000\n{}",
    ],
)
def test_webvtt(cues):
    line = "10:30:00.000 to 11:00:00.000 daily."
    corpus = load({"a.vtt": f"WEBVTT\n\n{cues.format(line)}\n"})
    assert cells(corpus, "text") == [[f"We meet from {line}"]]


def test_front_matter_is_no_speech():
    text = '---\ntitle: "Bridges: a plan"\ndate: 2032-05-04\ntags: [a, b]\n---\n\nWe will build.'
    corpus = load({"a.md": text})
    assert cells(corpus, "title", "date", "text") == [
        ["Bridges: a plan", "2032-05-04", "We will build."]
    ]
    assert said(pasted.pasted_document(text)) == {"": "We will build."}


def test_doubt_is_noted_and_can_be_overruled():
    text = f"LIND: Why?\n\nOKAFOR: {REMARKS}\n\nLIND: So. (Applause.)\n\nRuth Ames: No."
    files = {"a.csv": make.delimited([["speaker", "text"], ["Marta Lind", text]])}
    notes = {note.what: note.places for note in imported(files).notes}
    assert notes[MOSTLY_LEFT_OUT] == ("row 2 (3% counts)",) and notes[ONE_LABEL] == (
        "row 2 (Ruth Ames)",
    )
    whole = {"Marta Lind": " ".join(text.replace("(Applause.)", "").split())}
    assert said(load(files, turns="none")) == whole
    assert said(pasted.pasted_document(text, "Marta Lind", everything=True)) == whole
