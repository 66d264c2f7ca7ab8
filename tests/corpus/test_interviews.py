import pandas as pd
import pytest

from polispeech.corpus.builtin.interviews import identify, person, read


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("TAX. SEN. ADA MCLIND (R-S.C.), MEMBER", ("Ada McLind", "R", "Politician")),
        ("Ms. BO VALE (Author, Tides)", ("Bo Vale", "", "Other")),
        ("CY O'KORO, WHITE HOUSE CORRESPONDENT", ("Cy O'Koro", "", "Journalist")),
        ("DI PARK, SGT. ED PARK'S MOTHER", ("Di Park", "", "Other")),
        ("VALE (voice over)", ("Vale", "", "")),
        ("UNIDENTIFIED MALE", ("", "", "")),
    ],
)
def test_a_label_gives_a_name_party_and_occupation(label, expected):
    found = person(label)
    assert (found.name, found.party, found.occupation) == expected


def test_a_surname_is_resolved_only_when_one_person_was_introduced_with_it():
    labels = ["VALE", "BO VALE, HOST", "VALE", "ADA LIND (D)", "CY LIND (R)", "LIND"]
    names = [one.name for one in identify(labels, "X-1")]
    assert names == ["Vale (X-1)", "Bo Vale", "Bo Vale", "Ada Lind", "Cy Lind", "Lind (X-1)"]


def test_every_turn_is_in_one_document(shared_data):
    location = shared_data / "markers" / "interviews.parquet"
    turns, documents = pd.read_parquet(location), read(location)
    assert (
        documents["text"].str.split().str.len().sum() == turns["text"].str.split().str.len().sum()
    )
    assert not documents[documents["speaker"] != ""].duplicated(["broadcast", "speaker"]).any()
