import dataclasses
import datetime
import json
import shutil
import zipfile

import pandas as pd
import pytest

from polispeech.analyses.court.model.fiction import fictional_court
from polispeech.analyses.court.model.names import docket_key
from polispeech.analyses.court.readers.audio import court_recordings
from polispeech.analyses.court.readers.hearings import join_hearings, read_folder
from polispeech.analyses.court.readers.lectern import advocate_sides, turn_sides
from polispeech.analyses.court.readers.oyez import Argument, Case, Person, Turn
from polispeech.analyses.court.readers.pitch import read_pitch
from polispeech.analyses.court.readers.scdb import read_database
from polispeech.errors import InputError
from polispeech.paths import SAMPLES

P, R = "petitioner", "respondent"
DAY = datetime.date(2015, 1, 5)
JUSTICE = Person("j", "Jo Bench", ((1.0, 0.0),))
ANN, BEN = Person("ann", "Ann Apt"), Person("ben", "Ben Best")


def case(*descriptions, docket="14-1", term=2014, others=()):
    people = [ANN, BEN, *(Person(name, name) for name in "xyz")]
    advocates = tuple(zip(people, descriptions, strict=False))
    return Case(term, docket, others, "A v. B", ("Apple", "Berry"), advocates, ())


def sides(*descriptions):
    return list(advocate_sides(case(*descriptions)).values())


def heard(*sections):
    turns = [
        [who if isinstance(who, tuple) else (who, "Words.") for who in one] for one in sections
    ]
    built = tuple(tuple(Turn(who, ((0, 1, text),)) for who, text in one) for one in turns)
    argument = Argument("a", case("for the petitioner", "for the respondent"), DAY, (), built)
    return [turn.side for turn in turn_sides(argument)]


@pytest.mark.parametrize(
    ("description", "side"),
    [
        ("For the Appellants", P),
        ("Attorney General, for the defendant", R),
        ("as amicus curiae, supporting the respon\u00addents", R),
        ("for the respondent in support of the petitioner", P),
        ("for the respondents supporting the petitioner in part", ""),
        ("as amicus curiae in support of neither party", ""),
        ("amicus curiae appointed by the Court", ""),
        ("Court-appointed amicus curiae in support of the judgment below", R),
        ("as amicus curiae supporting vacatur", P),
        ("for the respondent/cross-petitioner", R),
        ("for the petitioner in 14-2 and the respondent in 14-1", R),
        ("for the petitioner and the respondent", ""),
        ("", ""),
    ],
)
def test_a_description_gives_a_side_or_none(description, side):
    assert sides(description) == [side]


def test_a_companion_petitioner_is_an_ally_only_against_a_common_opponent():
    both = ("for petitioners in 14-1", "for petitioners in 14-2")
    assert sides(*both, "for the respondents") == [P, P, R]
    assert sides(*both) == [P, ""]


def test_when_the_petitioner_wants_affirmance_captions_say_nothing():
    assert sides("for the petitioner supporting affirmance", "for the respondent") == [R, ""]
    assert sides("for the petitioner", "for the respondent in support of vacatur") == [P, P]


def test_the_side_follows_the_lectern_through_a_rebuttal():
    assert heard([JUSTICE, ANN, JUSTICE], [BEN, JUSTICE], [ANN, JUSTICE]) == [P, P, R, P]


def test_two_advocates_in_one_section_leave_the_handover_open():
    assert heard([ANN, JUSTICE, ANN, JUSTICE, BEN, JUSTICE]) == [P, "", R]
    assert heard([ANN, JUSTICE, None, JUSTICE, ANN]) == [P, P]
    assert heard([ANN, JUSTICE, ANN, *[None, JUSTICE] * 3]) == [P, "", "", ""]


def test_a_misfiled_interjection_is_no_change_of_side():
    assert heard([ANN, JUSTICE], [(BEN, "Well --"), JUSTICE], [ANN], [BEN, JUSTICE]) == [P, "", R]


def test_a_future_justice_at_the_lectern_is_counsel():
    later = Person("ann", "Ann Apt", ((2e9, 0.0),))
    assert heard([later, JUSTICE]) == [P]


def test_one_advocate_under_two_identifiers():
    assert heard(
        [Person("ann_q", "Ann Q. Apt, Jr."), JUSTICE], [Person("c", "Cy Apt"), JUSTICE]
    ) == [P, ""]


def named(parties, *descriptions):
    described = dataclasses.replace(case(*descriptions), parties=parties)
    return list(advocate_sides(described).values())


def test_an_advocate_described_by_party_has_that_partys_side():
    states = ("State of New Apple", "State of New Berry")
    amicus = "for the United States, as amicus curiae, supporting New Berry"
    assert named(states, "for New Apple", "On behalf of New Berry, et al.", amicus) == [P, R, R]
    assert named(states, "for the United States", "for Cherry", "amicus for Apple") == ["", "", ""]
    federal = ("Apple, Inc.", "Kim Berry, Secretary of the Interior")
    assert named(federal, "for the federal parties", "for the private parties") == [R, P]


def in_order(speakers, *descriptions, others=()):
    sections = tuple((Turn(who, ((0, 1, "So."),)), Turn(JUSTICE, ())) for who in speakers)
    argument = Argument("a", case(*descriptions, others=others), DAY, (), sections)
    return [turn.side for turn in turn_sides(argument)]


def test_the_order_of_speaking_gives_only_the_sides_that_it_can():
    third = Person("x", "x")
    assert in_order([ANN, BEN, ANN]) == [P, R, P]
    assert in_order([ANN, third, BEN, ANN]) == [P, "", R, P]
    assert in_order([ANN, BEN, third, ANN], "for Berry", "for Apple", "for tribes") == [R, P, P, R]
    assert in_order([ANN, BEN, ANN], "", "supporting neither party") == [P, "", P]
    assert in_order([ANN, BEN, ANN], others=("14-2",)) == ["", "", ""]
    assert in_order([ANN, third, BEN, ANN], "for Berry", "for Apple", "for Texas") == [R, R, P, R]
    assert in_order([ANN, BEN]) == ["", ""]


def test_dockets_have_one_spelling():
    assert len({docket_key(d) for d in ("137 ORIG", "No. 137, Orig.", "22O137", "137-orig")}) == 1
    assert docket_key("13–1318") == docket_key(" 13-1318") != docket_key("13-131")


def test_reargued_consolidated_and_repeated_dockets(tmp_path):
    rows = [
        "caseId,term,docket,issueArea,decisionDirection,partyWinning,dateArgument,justiceName,direction",
        "again,2015,14-1,1,2,1,,JBench,2",
        "lead,2014,14-5,2,2,0,,JBench,1",
        "stay,2014,14-7,3,1,2,,JBench,",
        "merits,2014,14-7,3,3,1,1/5/2015,JBench,",
        "old,2015,8 ORIG,3,1,1,,JBench,1",
    ]
    with zipfile.ZipFile(tmp_path / "scdb.zip", "w") as archive:
        archive.writestr("scdb.csv", "\n".join(rows))
    database = read_database(tmp_path / "scdb.zip", tmp_path / "scdb.zip")
    cases = [case(), case(docket="14-6", others=("14-5",)), case(docket="14-7")]
    found = [tuple(database.find(one, [DAY])[["case", "petitioner"]]) for one in cases]
    assert found == [("again", "liberal"), ("lead", "conservative"), ("merits", "")]
    assert database.find(case(docket="8 ORIG"), [DAY]) is None
    assert database.votes_in("lead", ["Jo Bench", "Al Bench"]) == {
        "Jo Bench": "conservative",
        "Al Bench": "",
    }


def test_a_prosecutor_is_never_taken_for_the_liberal_side(tmp_path):
    rows = [
        "caseId,term,docket,issueArea,decisionDirection,partyWinning,petitioner,respondent,justiceName,direction",
        "state loses the point,2014,14-1,2,2,1,28,126,JBench,2",
        "accused loses the point,2014,14-2,1,1,1,100,27,JBench,1",
        "state wins,2014,14-3,1,1,1,28,126,JBench,1",
        "accused loses,2014,14-4,1,1,0,100,27,JBench,1",
        "federalism,2014,14-5,10,2,1,27,100,JBench,2",
        "parties swapped,2011,10-209,2,2,1,126,28,JBench,2",
    ]
    (tmp_path / "scdb.csv").write_text("\n".join(rows))
    cases = read_database(tmp_path / "scdb.csv", tmp_path / "scdb.csv").cases
    assert list(cases["petitioner"]) == ["", "", "conservative", "liberal", "liberal", ""]


@pytest.fixture
def sample(tmp_path):
    return shutil.copytree(SAMPLES / "court", tmp_path / "court")


def read_hearings(folder, cases, votes):
    arguments, notes = read_folder(folder)
    return join_hearings(arguments, read_database(cases, votes), cases.name, notes)


def read(folder):
    return read_hearings(folder / "oyez", folder / "cases.csv", folder / "votes.csv")


def test_a_written_court_is_read_back(tmp_path, cli):
    assert cli("fictional-court", tmp_path / "c", "--cases", 3, "--no-audio").status == 0
    columns = ["id", "term", "docket", "justice", "start", "end", "target", "issue", "text", "vote"]
    made = fictional_court(3)[0].utterances
    pd.testing.assert_frame_equal(read(tmp_path / "c").utterances[columns], made[columns])


def test_bad_files_are_named_and_the_rest_is_read(sample):
    whole = read(sample).utterances
    transcript = next((sample / "oyez").glob("*-t01.json"))
    content = json.loads(transcript.read_text())
    transcript.write_text(json.dumps(content | {"id": 7}), encoding="utf-16")
    shutil.copy(transcript, str(transcript).replace("-t01", "-t02"))
    (sample / "oyez/cut.json").write_text('{"docket_number": ')
    (sample / "oyez/list.json").write_text("[]")
    (sample / "oyez/orphan-t01.json").write_text(json.dumps(content))
    found = read(sample)
    pd.testing.assert_frame_equal(found.utterances, whole)
    for name in ("cut.json", "list.json", "orphan-t01", "counted once"):
        assert name in " ".join(found.notes)


@pytest.mark.parametrize(
    ("row", "words"),
    [("2101-001,OAshgrove,,1,1", "lacks a pitch"), ("2101-001,Nobody,0,1,1", "not in the data")],
)
def test_no_row_of_pitch_is_lost_in_silence(sample, row, words):
    database = read_database(sample / "cases.csv", sample / "votes.csv")
    rows = "caseId,justiceName,petitioner_pitch,respondent_pitch,petitioner_vote\n"
    rows += "2101-002, OAshgrove ,0.5,1,1\n"
    (sample / "pitch.csv").write_text(rows)
    assert list(read_pitch(sample / "pitch.csv", database)["justice"]) == ["Ashgrove"]
    (sample / "pitch.csv").write_text(rows + row)
    with pytest.raises(InputError, match=f"Row 3 .* {words}"):
        read_pitch(sample / "pitch.csv", database)


def test_the_wrong_tables_are_refused(sample):
    with pytest.raises(InputError, match="no column justiceName"):
        read_hearings(sample / "oyez", sample / "cases.csv", sample / "cases.csv")
    with pytest.raises(InputError, match="holds no Oyez case"):
        (sample / "empty").mkdir()
        read_hearings(sample / "empty", sample / "cases.csv", sample / "votes.csv")


def test_labels_find_their_utterance_in_each_way(sample):
    utterances = read(sample).utterances
    utterances["file"] = utterances["argument"] + ".mp3"
    one, two, three = (utterances.iloc[at] for at in (0, 5, 9))
    (sample / "extra.wav").touch()
    (sample / "mine.csv").write_text(
        "id,docket,file,start,speaker,label\n"
        f"{one['id']},,,,,a\n"
        f",{two['docket']},,{two['start']:.1f},,b\n"
        f",,audio/{three['argument']}.wav,{three['start']},{three['justice'].split()[-1]},a\n"
        f",,extra.wav,,Justice {one['justice'].split()[-1]},b\n"
        f",{two['docket']},,9999,,b\n"
    )
    recordings = court_recordings(utterances, str(sample), sample / "mine.csv")
    assert list(recordings.labels["id"]) == [one["id"], two["id"], three["id"], "extra.wav"]
    assert recordings.utterances["speaker"].iloc[-1] == one["justice"]
    assert "rows 6" in recordings.notes[0]


def test_the_real_court(shared_data, real_database):
    arguments, notes = read_folder(shared_data / "court/oyez")
    table = join_hearings(arguments, real_database, "the database", notes).utterances
    assert table["case"].nunique() == 120
    assert table["case"].str.fullmatch(r"\d{4}-\d{3}").all()
    alabama = table[table["docket"] == "13-895"]
    targets = alabama.groupby("section")["target"].agg(set)
    assert list(targets) == [{"liberal"}] * 3 + [{"conservative"}, {"liberal"}]
    votes = alabama.groupby("justice")["vote"].first()
    assert (votes["Stephen G. Breyer"], votes["Antonin Scalia"]) == ("liberal", "conservative")
    # The United States changed sides between the two arguments of Kiobel.
    kiobel = table[table["docket"] == "10-1491"].groupby("advocate")["side"].first()
    assert (kiobel["Edwin S. Kneedler"], kiobel["Donald B. Verrilli, Jr."]) == (P, R)
