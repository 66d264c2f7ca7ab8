"""Transcripts as services and parliaments set them, and speeches that only look like them."""

import pytest

from polispeech.corpus import pasted
from polispeech.corpus.transcripts import read_transcript
from sample_data import make_formats as make
from tests.corpus.loading import load, said

TURNS = [
    ("Ruth Ames", "Good evening. What will you do?"),
    ("Marta Lind", "We will mend the bridge and cut the tax."),
    ("Tobias Okafor", "We will raise the wage for all of you."),
    ("Ruth Ames", "And who pays for it?"),
    ("Marta Lind", "Nobody pays more than they do today."),
    ("Ruth Ames", "And you?"),
    ("Tobias Okafor", "The big firms will pay their share."),
]
SAID = {name: " ".join(w for who, w in TURNS if who == name) for name, _ in TURNS[1:3]}
PROSE = "We came here to build a better county, and we will do it together."


def read(text, name="a.txt", **choices):
    return load({name: text}, **choices)


def set_as(layout):
    return [
        layout.format(name=name, capitals=name.upper(), words=words, t=f"{7 * at:02}")
        for at, (name, words) in enumerate(TURNS)
    ]


@pytest.mark.parametrize(
    "layout",
    [
        "{name}: (00:{t})\n{words}",
        "{name}:\t{t}:00\t{words}",
        "[{name}] 14:02:{t}\n{words}",
        "{name} (Guest)   0:{t}\n{words}",
        "0:0:{t}.0 --> 0:0:{t}.900\n{name}\n{words}",
        "[10:{t} AM] {name}\n{words}",
        "00:00:{t}\n{name}\n{words}",
        "00:00:{t} - {name}\n{words}",
        "{name} [00:00:{t}] {words}",
        "[{name}]: {words}",
        "[{name}] {words}",
        "{name} — {words}",
        "{capitals}. {words}",
        "10:00:{t} From {name} to Everyone:\n\t{words}",
        "10:00:{t}\t From {name} : {words}",
    ],
)
def test_the_layouts_of_transcription_services(layout):
    text = "\n\n".join([*set_as(layout), "Transcribed by https://example.org"])
    assert said(read(text)) == SAID


@pytest.mark.parametrize("typed", ["marta’s iPad", "..."])
def test_zoom_names_are_whatever_people_typed(typed):
    cues = [cue.replace("Marta Lind", typed) for cue in set_as("{name}: {words}")]
    found = said(read(make.captions(cues, vtt=True), "a.vtt"))
    assert found == {typed: SAID["Marta Lind"], "Tobias Okafor": SAID["Tobias Okafor"]}


@pytest.mark.parametrize(
    "layout",
    [
        "<div><header>{name}</header><p>{words}</p></div>",
        "<p><span class=speaker>{name}</span><span class=time>00:{t}</span>{words}</p>",
    ],
)
def test_a_web_page_that_sets_names_apart_by_style(layout):
    page = "".join(set_as(layout) * 2)
    assert said(read(page, "a.html")) == {name: f"{words} {words}" for name, words in SAID.items()}


@pytest.mark.parametrize("after", ["\n", ": "])
def test_hansard(after):
    turns = [
        ("Marta Lind (Alder North) (Con)", "I beg to move."),
        ("The Prime Minister (Tobias Okafor)", "I thank the hon. Lady."),
        ("Mr Speaker", "Order."),
        ("Marta Lind", "Will he give way?"),
        ("Hon. Members", "Hear, hear!"),
        ("The Prime Minister", "I will not."),
        ("Sir Ian Varga (Pine Hollow and the Isles) (Lab/Co-op)", "Shame."),
        ("Madam Deputy Speaker (Dame Ruth Ames)", "Order."),
    ]
    assert said(read("\n\n".join(map(after.join, turns)))) == {
        "Marta Lind": "I beg to move. Will he give way?",
        "Tobias Okafor": "I thank the hon. Lady. I will not.",
        "Ian Varga": "Shame.",
    }


def test_the_congressional_record_and_hearings():
    text = """  The SPEAKER pro tempore. The Chair recognizes the gentlewoman.
      Ms. LIND of Ohio. Mr. Speaker, I rise.
      Mr. OKAFOR. Will she yield?
      Ms. LIND of New York. I object.
      Dr. Varga. So do I.
      The Chairman. Order.
      Mr. OKAFOR. Thanks."""
    assert said(read(text)) == {
        "Lind (Ohio)": "Mr. Speaker, I rise.",
        "Okafor": "Will she yield? Thanks.",
        "Lind (New York)": "I object.",
        "Varga": "So do I.",
    }


@pytest.mark.parametrize(
    "text",
    [
        "{0}\n\nPROMISE: {0}\n\nDELIVERED: {0}\n\nPROMISE: {0}\n\nDELIVERED: {0}",
        "{0} " * 9 + "\n\nOhio: {0}\n\nIowa: {0}" * 4,
        "{0}\n\nMr. Speaker: {0}\n\nMr. President: {0}\n\nMr. Speaker: {0}",
        "My plan.\n\nA: {0}\n\nB: {0}\n\nC: {0}\n\nA: {0}",
        "{0}" + "\n\nYes We Can\n\n{0}\n\nFired Up\n\n{0}" * 3,
        "{0}" + "\n\nI — I know. {0}\n\nWell — well. {0}" * 3,
    ],
)
def test_a_speech_with_headings_keeps_every_word(text):
    text = text.format(PROSE)
    whole = " ".join(text.split())
    assert said(read(text)) == {"": whole}
    assert said(pasted.pasted_document(text, "Marta Lind")) == {"Marta Lind": whole}
    table = make.delimited([["speaker", "text"], ["Marta Lind", text]])
    assert said(read(table, "a.csv")) == {"Marta Lind": whole}


@pytest.mark.parametrize(
    "openings", ["III VII " * 3, "JOBS SCHOOLS HEALTH DEFENSE FARMS TRADE", "NEVER " * 6]
)
def test_numerals_headings_and_refrains_are_no_speakers(openings):
    assert list(said(read("\n".join(f"{word}. {PROSE}" for word in openings.split())))) == [""]


def test_a_speech_that_quotes_others_by_name_is_no_transcript():
    text = f'{PROSE}\n\nPresident Ames: "A house stands."\n\nDr. Varga: "I had a plan."\n\n{PROSE}'
    assert said(read(text)) == {"": f"{PROSE} President Ames: Dr. Varga: {PROSE}"}


def test_a_name_read_as_a_heading_is_pointed_out():
    text = "LIND: The price?\n\nOKAFOR: High.\n\nPRICE: I object.\n\nLIND: No.\n\nOKAFOR: Yes."
    assert read(text).notes[0].endswith("stay with the speaker before: a.txt (Price).")
    assert said(read(text, participants=("Price",)))["Price"] == "I object."


def test_two_at_once_do_not_rename_one_of_them():
    text = "LIND: Why?\n\nOKAFOR: So.\n\nLIND AND OKAFOR: No.\n\nLIND: Yes.\n\nOKAFOR: Yes."
    assert list(said(read(text))) == ["Lind", "Okafor"]


def test_a_row_does_not_count_its_interviewer():
    text = "RUTH AMES, host: Why?\nSen. LIND: To fix it.\nAMES: Thanks.\nSen. LIND: Bye."
    table = make.delimited([["speaker", "text"], ["Marta Lind", text]])
    assert said(read(table, "a.csv")) == {"Marta Lind": "To fix it. Bye."}


def test_a_moderator_who_mostly_keeps_order():
    rounds = [
        f"AMES: Why?\n\nLIND: {PROSE}\n\nAMES: Time.\n\nOKAFOR: {PROSE}\n\nAMES: Time.\n\nLIND: No."
    ]
    assert list(said(read("\n\n".join(rounds * 3)))) == ["Lind", "Okafor"]


def test_a_short_title_in_capitals_is_no_speaker():
    text = "MODERATOR: What of the bridges?\nSEN. LIND: Mend them.\nGOV. OKAFOR: I did so.\n" * 3
    assert read_transcript(text).words == {"Moderator": 12, "Okafor": 9, "Lind": 6}
