"""Nobody's words are scored under another's name, or dropped unannounced."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from streamlit.testing.v1 import AppTest

from polispeech.corpus import Corpus, pasted
from polispeech.corpus.transcripts import read_transcript
from polispeech.errors import InputError
from polispeech.store.corpora import open_corpus, save_corpus
from tests.corpus.loading import load, said

DEBATE = """MODERATOR: Why run?

SEN. MARTA LIND: To fix the bridge. (Applause.)

It is time.

OKAFOR: No.

LIND: I mean it.

VARGA: Nor I."""


def turns(text):
    return [(turn.speaker, text[turn.start : turn.end]) for turn in read_transcript(text).turns]


@pytest.mark.parametrize(
    "layout",
    [
        "{}: ",
        "\u200bSen.\xa0{}:\xa0",
        "Sen. {} (00:14): ",
        "Sen. {} (00:14):\n",
        "[00:01:23] {}: ",
        "**{}:** ",
        "{}  1:23\n",
        "{}\n",
        "  Ms. {}. ",
        "FORMER VICE PRESIDENT PRIME MINISTER {} (I), CANDIDATE: ",
    ],
)
def test_labels_in_every_usual_layout(layout):
    spoken = [("Lind", "Yes we can."), ("Okafor", "No we cannot.\n\nNot ever.")] * 3
    assert turns("\n\n".join(layout.format(name) + words for name, words in spoken)) == spoken


@pytest.mark.parametrize(
    "inside",
    [
        "Let me be clear: we won.",
        "HEALTH CARE: We will fix it.",
        "BRIDGES: We will mend the bridges.",
        "Look: We won.",
        "THE BOTTOM LINE: We won.",
        "Senator Okafor: you are wrong.",
        "I said it before. NATO: That is the answer.",
        "Mr. Speaker. Members of Congress.",
        "AUDIENCE: Boo!\n\nThank you.",
    ],
)
def test_a_heading_or_a_colon_is_no_speaker(inside):
    assert turns(inside) == turns(f"Good evening.\n\n{inside}\n\nTAXES: We will cut them.") == []
    text = f"LIND: Hi.\n\n{inside}\n\nOKAFOR: No.\n\nLIND: Yes.\n\nOKAFOR: No."
    assert turns(text)[0] == ("Lind", f"Hi.\n\n{inside}")


@pytest.mark.parametrize(
    "text",
    [
        "My plan has parts.\n\nRural Roads: Paved.\n\nClean Water: Piped.\n\nRural Roads: Lit.",
        "Host: Alder Library\nKeynote: Marta Lind\n\nWe will build the bridge.",
        "We will build it.\n\nQuestion: Who pays?\n\nAnswer: They do.",
    ],
)
def test_a_speech_with_headings_is_no_transcript(text):
    assert turns(text) == []


def test_each_participant_gets_a_document_and_the_moderator_is_named():
    corpus = load({"d.txt": DEBATE})
    assert said(corpus) == {
        "Marta Lind": "To fix the bridge. It is time. I mean it.",
        "Okafor": "No.",
        "Varga": "Nor I.",
    }
    assert corpus.notes[0] == "Kept apart, as moderators: Moderator in d.txt (2 words)."
    assert len(load({"d.txt": DEBATE}, turns="each", participants=("moderator",))) == 5
    assert list(said(load({"d.txt": DEBATE}, moderators=("Varga",)))) == ["Marta Lind", "Okafor"]
    assert said(load({"d.txt": DEBATE}, headings=("Varga",)))["Marta Lind"].endswith("Nor I.")


@pytest.mark.parametrize(
    "opening",
    [
        "MODERATOR: Ruth Ames (Alder Radio)\n\nAMES: Welcome.",
        "RUTH AMES, MODERATOR: Welcome.",
        "AMES: Why?\n\nLIND: So.\n\nAMES: How?\n\nLIND: So.\n\nAMES: When?",
    ],
)
def test_a_moderator_with_a_name(opening):
    text = f"{opening}\n\nLIND: We will mend the old bridge.\n\nOKAFOR: No.\n\nAMES: Good night."
    assert set(said(load({"d.txt": text}))) == {"Lind", "Okafor"}


def test_two_people_with_one_surname_stay_two():
    text = "ANN LIND: A.\n\nTOM LIND: B.\n\nANN LIND: C.\n\nLIND: D."
    assert [name for name, _ in turns(text)] == ["Ann Lind", "Tom Lind", "Ann Lind", "Lind"]
    text = "MR. LIND: A.\n\nMRS. LIND: B.\n\nMR. LIND: C."
    assert [name for name, _ in turns(text)] == ["Mr. Lind", "Mrs. Lind", "Mr. Lind"]


def test_a_named_speaker_keeps_the_whole_text_and_only_their_words(workspace):
    corpus = load({"d.txt": DEBATE, "m.csv": "file,speaker,party\nd.txt,Marta Lind,R"})
    corpus = open_corpus(workspace, save_corpus(workspace, corpus)).subset([True])
    assert corpus.documents["text"].item() == DEBATE
    assert said(corpus) == {"Marta Lind": "To fix the bridge. It is time. I mean it."}
    assert "Okafor" in corpus.notes[0] and "Varga" in corpus.notes[0]


def test_a_corpus_that_was_just_read_skips_what_a_saved_one_would():
    rows = ["Lind,", "Lind,We won. (Applause.)", f',"{DEBATE}"', "Lind,AUDIENCE: Boo!", "Ames,No."]
    corpus = load({"a.csv": "\n".join(["speaker,text", *rows])})
    assert corpus.unlabelled == [True, False, False, False, False, True]
    assert corpus.skipped == Corpus(corpus.documents).skipped
    assert list(corpus.documents) == ["id", "text", "speaker", "party", "date"]


def test_a_party_goes_only_to_its_own_speaker():
    table = f'speaker,party,campaign,date,text\nMarta Lind,R,Lind 2024,2024,"{DEBATE}"'
    documents = load({"t.csv": table}, turns="speakers").documents
    assert documents[["party", "campaign", "date"]].to_numpy().tolist() == [
        ["R", "Lind 2024", "2024"],
        *[["", "", "2024"]] * 2,
    ]
    rows = "file,speaker,party,date\nd.txt,Marta Lind,R,2024\nd.txt,Tobias Okafor,D,2024"
    documents = load({"d.txt": DEBATE, "m.csv": rows}).documents
    assert documents["party"].tolist() == ["R", "D", ""] and set(documents["date"]) == {"2024"}


def test_a_typed_speaker_does_not_take_others_words():
    assert len(said(load({"d.txt": DEBATE}, fill={"speaker": "Ames"}))) == 3
    speech = "We will build it. " * 30
    corpus = load({"d.txt": f"{speech}\n\nQ: When?\n\nREPORTER: How?"}, fill={"speaker": "Lind"})
    assert said(corpus) == {"Lind": speech.strip()}


def test_speaker_1_of_one_file_is_not_speaker_1_of_another():
    text = "Speaker 1: Yes.\n\nSpeaker 2: No.\n\nSpeaker 1: So."
    assert len(said(load({"a.txt": text, "b.txt": text}))) == 4


def test_labels_that_make_no_exchange_are_pointed_out():
    files = {"d.txt": "LIND: Yes.\n\nOKAFOR: No."}
    assert load(files).notes == (
        "Not split by speaker, as the labels may be headings: d.txt (Lind, Okafor).",
    )
    assert said(load(files, turns="speakers")) == {"Lind": "Yes.", "Okafor": "No."}


@given(
    st.lists(st.sampled_from(["LIND", "OKAFOR", "GOV. VARGA", "MODERATOR"]), max_size=9),
    st.sampled_from(["\n", "\n\n"]),
)
def test_planted_turns_are_recovered(names, gap):
    names = ["MODERATOR", "LIND", *names]
    text = gap.join(f"{name}: This is turn {at}." for at, name in enumerate(names))
    assert turns(text) == [
        (name.split()[-1].title(), f"This is turn {at}.") for at, name in enumerate(names)
    ]


def test_a_pasted_text_counts_only_what_the_user_keeps():
    found = read_transcript(DEBATE).turns
    kept = pasted.kept_turns(found, {"Marta Lind", "Okafor"}, fewest_words=2)
    corpus = pasted.pasted_document(
        DEBATE, turns=kept, left_out=pasted.quoted(DEBATE, "it is\ntime.")
    )
    assert said(corpus) == {"": "To fix the bridge. I mean it."}
    assert corpus.documents["text"].item() == DEBATE
    assert corpus.digest != Corpus.from_text(DEBATE).digest
    with pytest.raises(InputError, match="Every word is left out"):
        pasted.pasted_document(DEBATE, turns=[])


def test_the_paste_form_scores_nobody_under_a_typed_name():
    def page():
        import streamlit

        from polispeech.store import Workspace
        from polispeech.ui.speech.pick import pick_speech

        speech = pick_speech(Workspace())
        streamlit.session_state["corpus"] = speech and speech.corpus

    def hand_in(speaker):
        app.text_area[0].set_value(DEBATE)
        app.text_input[0].set_value(speaker)
        next(button for button in app.button if button.label == "Read it").click().run()
        for question in app.radio:
            if question.value is None:  # most of the text is not theirs
                question.set_value(False).run()
        return said(app.session_state["corpus"])

    app = AppTest.from_function(page, default_timeout=90)
    app.query_params["source"] = "paste"
    app.run()
    assert hand_in("Tobias Okafor") == {"Tobias Okafor": "No."}
    assert list(hand_in("Ruth Ames")) == ["Marta Lind"]
    next(box for box in app.selectbox if "Whose words" in box.label).set_value("*").run()
    app.number_input[0].set_value(3).run()
    assert said(app.session_state["corpus"]) == {"": "To fix the bridge. It is time. I mean it."}
