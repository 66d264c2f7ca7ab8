import pytest
import soundfile

from polispeech.analyses.court.model.synthesis import speak
from polispeech.corpus.audio import RATE


@pytest.fixture(scope="session")
def recordings(tmp_path_factory):
    return tmp_path_factory.mktemp("recordings")


@pytest.fixture(scope="session")
def tone_command(recordings):
    """A small tone fit, on files that it writes in `recordings`."""
    rows = ["file,speaker,label", "gone.wav,Ada,calm"]
    for number in range(18):
        sound = speak("Is the record clear?", 0.6, 120, number % 2, number)
        soundfile.write(recordings / f"{number}.wav", sound, RATE)
        rows.append(f"{number}.wav,Ada,{['calm', 'heated'][number % 2] * (number > 1)}")
    (recordings / "labels.csv").write_text("\n".join(rows))
    return "tone", recordings / "labels.csv", "--bags", 10, "--sounds", 2


@pytest.fixture
def tables(cli, tmp_path):
    """Run a command afresh, and return the bytes of its tables and its messages."""

    def run(*argv):
        out = tmp_path / f"out{len(list(tmp_path.glob('out*')))}"
        outcome = cli(*argv, "--again", "--out", out)
        assert outcome.status == 0, outcome.err
        found = {file.name: file.read_bytes() for file in out.iterdir()}
        assert found
        return found, outcome.err

    return run
