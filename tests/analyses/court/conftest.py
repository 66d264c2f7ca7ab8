import pytest

from polispeech.analyses.court.readers.scdb import read_database


@pytest.fixture(scope="session")
def real_database(shared_data):
    return read_database(
        shared_data / "court/scdb_cases.csv", shared_data / "court/scdb_votes.csv.gz"
    )
