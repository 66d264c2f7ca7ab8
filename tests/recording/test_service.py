"""From a file to a corpus, by the dashboard's calls and by the command, with a stand-in model."""

import io
import os
import shutil
from pathlib import Path

import pandas as pd
import pytest

import polispeech
from polispeech.corpus.transcribed import time_at
from polispeech.errors import InputError
from polispeech.progress import silent
from polispeech.recording import activity
from polispeech.recording.sound import Track
from polispeech.services import cleanup, commands, saved_items, transcription
from polispeech.services import recordings as service
from polispeech.services.run import execute
from polispeech.store import corpora, quota
from polispeech.store.corpora import open_corpus
from tests.recording.made import VOCABULARY, WORDS, ToneWhisper, loud, speech, spoken, write


@pytest.fixture(autouse=True)
def model(monkeypatch):
    """The second voice asks "Who pays?"."""

    def voices(blocks, words, progress):
        return words["text"].isin(["Who", "pays?"]).astype(int).to_numpy()

    stand_in = ToneWhisper()
    monkeypatch.setattr(transcription, "Whisper", lambda *_: stand_in)
    monkeypatch.setattr(transcription, "tell_voices", voices)
    monkeypatch.setattr(transcription, "fetch_encoder", lambda progress: None)
    monkeypatch.setattr(activity, "silero", loud)
    return stand_in


def talk(path, script=(1, *VOCABULARY)):
    return write(path, spoken(script)[0])


def upload(workspace, path):
    return service.start(workspace, path.name, io.BytesIO(path.read_bytes()))


def run(queued, workspace, progress=silent):
    execute(commands.from_json(queued[-1]), workspace, progress)


def kept(workspace):
    return list(workspace.root.glob("recordings/*"))


def test_a_job_shows_words_as_they_come_and_resumes(workspace, tmp_path, queued, model):
    token = upload(workspace, talk(tmp_path / "a.wav", speech(120)))

    def killed(fraction, message):
        if service.open_recording(workspace, token).transcript.words:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(queued, workspace, killed)
    assert 40 < len(service.open_recording(workspace, token).transcript.words) < 80
    with pytest.raises(InputError, match="not yet transcribed"):
        service.edit(workspace, token, lambda now: now.rename(0, "Lind"))
    model.seconds = 0
    service.resume(workspace, token)
    run(queued, workspace)
    done = service.open_recording(workspace, token)
    assert [word.text for word in done.transcript.words] == speech(120) and model.seconds < 30
    assert done.transcript.words[0].loudness < 0
    assert done.transcript.finished and done.sound == done.playback
    service.close(workspace, token)
    assert not kept(workspace)


def test_saved_recordings_are_a_corpus_that_follows_their_edits(workspace, tmp_path, queued):
    tokens = []
    for name in ("monday.wav", "friday.flac"):
        tokens.append(upload(workspace, talk(tmp_path / name)))
        run(queued, workspace)
        reference = service.save(workspace, tokens[-1], "Harbor")
    service.edit(workspace, tokens[0], lambda now: now.rename(0, "Marta Lind").correct(1, "port"))
    service.edit(workspace, tokens[1], lambda now: now.merge(1, 0))
    service.set_date(workspace, tokens[0], "2024-05-03")
    service.close(workspace, tokens[0])
    corpus = open_corpus(workspace, reference)
    assert corpus.documents[["speaker", "date"]].to_numpy().tolist() == [
        ["Marta Lind", "2024-05-03"],
        ["Speaker 2 (monday)", "2024-05-03"],
        ["Speaker 1 (friday)", ""],
    ]
    assert list(corpus.words) == [13, 2, 15] and "The port needs" in corpus.spoken[0]
    assert corpus.credit == "machine transcript"
    assert service.recording_of(workspace, corpus.documents.iloc[1]).playback
    saved_items.delete(workspace, saved_items.find(workspace, "corpus", reference))
    assert not kept(workspace)


@pytest.mark.parametrize(("reached", "name"), [(False, "Speaker 1"), (True, "Al")])
def test_a_name_stopped_on_its_way_to_the_corpus_is_in_both_or_neither(
    workspace, tmp_path, queued, monkeypatch, reached, name
):
    token = upload(workspace, talk(tmp_path / "a.wav"))
    run(queued, workspace)
    reference, revise = service.save(workspace, token), corpora.revise_corpus

    def killed(*arguments):
        if reached:
            revise(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(corpora, "revise_corpus", killed)
        service.edit(workspace, token, lambda now: now.rename(0, "Al"))
    document = open_corpus(workspace, reference).documents.iloc[0]
    assert service.recording_of(workspace, document).transcript.names[0] == name
    service.edit(workspace, token, lambda now: now.rename(1, "Bo"))
    corpus = open_corpus(workspace, reference)
    assert list(corpus.documents["speaker"].str.removesuffix(" (a)")) == [name, "Bo"]
    assert list(corpus.words) == [13, 2]


def test_one_job_makes_a_corpus_of_several_uploads(workspace, tmp_path, queued):
    paths = [talk(tmp_path / "a.wav"), talk(tmp_path / "hush.wav", [2]), talk(tmp_path / "b.wav")]
    files = [(path.name, io.BytesIO(path.read_bytes())) for path in paths]
    with pytest.raises(InputError, match=r"c\.mp3 is not readable"):
        service.start_corpus(workspace, "Harbor", [*files, ("c.mp3", io.BytesIO(b"no"))])
    assert not kept(workspace)
    service.start_corpus(workspace, "Harbor", [*files, ("B.txt", io.BytesIO(WORDS.encode()))])
    with pytest.raises(InputError, match=r"No speech was heard in hush\.wav\. The other 2"):
        run(queued, workspace)
    corpus = open_corpus(workspace, service.corpora_of_recordings(workspace)["Harbor"])
    assert list(corpus.documents["delivery"]) == ["machine transcript"] * 2 + ["transcript"] * 2


def test_an_abandoned_recording_expires_and_a_saved_one_stays(workspace, tmp_path, queued):
    left, saved = (upload(workspace, talk(tmp_path / "a.wav")) for _ in range(2))
    run(queued, workspace)
    service.save(workspace, saved)
    assert [one.token for one in service.open_recordings(workspace)] == [left]
    for path in kept(workspace):
        os.utime(path, (0, 0))
    cleanup.tidy(workspace)
    assert [path.name for path in kept(workspace)] == [saved]
    for token in (left, "../corpora"):
        with pytest.raises(InputError, match="no longer here"):
            service.open_recording(workspace, token)


def test_a_visitor_has_limits_and_nothing_refused_is_kept(workspace, tmp_path, queued, monkeypatch):
    visitor, path = workspace.for_visitor("one"), talk(tmp_path / "a.wav")
    token = upload(workspace, path)
    with pytest.raises(InputError, match="no longer here"):
        service.open_recording(visitor, token)
    with pytest.raises(InputError, match="Only the host"):
        execute(commands.commands()["transcribe"].request(str(path)), visitor, silent)
    monkeypatch.setattr(Track, "length", lambda self: 16 * 60)
    with pytest.raises(InputError, match="lasts 16:00, and a visitor's recording may last 15 min"):
        upload(visitor, path)
    monkeypatch.setattr(quota, "STORED_BYTES", 1000)
    with pytest.raises(InputError, match="A visitor can keep"):
        upload(visitor, path)
    assert not kept(visitor)


def test_the_command_writes_its_files_and_keeps_nothing(cli, workspace, tmp_path):
    assert cli("transcribe", talk(tmp_path / "a.m4a"), "--out", tmp_path / "out").status == 0
    turns = pd.read_csv(tmp_path / "out" / "turns.csv")
    assert list(turns) == ["start", "end", "speaker", "text"] and " ".join(turns["text"]) == WORDS
    assert list(turns["start"]) == pytest.approx([1, 5, 5.8], abs=0.06)
    assert list(turns["speaker"]) == ["Speaker 1", "Speaker 2", "Speaker 1"]
    assert "Machine transcript" in (tmp_path / "out" / "captions.vtt").read_text()
    assert not kept(workspace)


def test_sound_that_decodes_short_is_refused(cli, workspace, tmp_path, monkeypatch):
    monkeypatch.setattr(Track, "length", lambda self: 70.0)
    outcome = cli("transcribe", talk(tmp_path / "a.wav"))
    assert outcome.status == 2 and "should last 1:10, and ends at 0:07" in outcome.err


def test_a_long_stretch_with_no_words_is_named(cli, tmp_path):
    outcome = cli("transcribe", talk(tmp_path / "a.wav", [*VOCABULARY, 20.5, "The"]))
    assert "No speech was heard from 0:05 to 0:26." in outcome.err


def test_sound_that_ends_long_before_the_picture_is_named(cli, tmp_path):
    path = write(tmp_path / "a.mp4", spoken(VOCABULARY)[0], video=40)
    assert "The sound ends at 0:06, and the file at 0:40." in cli("transcribe", path).err


def test_no_speech_gives_no_words(cli, tmp_path):
    outcome = cli("transcribe", talk(tmp_path / "a.wav", [3]), "--out", tmp_path)
    assert "No speech was heard" in outcome.out and pd.read_csv(tmp_path / "turns.csv").empty


def test_given_captions_keep_their_words_and_speakers(workspace, tmp_path):
    cues = ["<v Lind>The harbour needs a new wall. We will build it. Who pays?", "<v Roe>Nobody."]
    text = "WEBVTT\n" + "".join(f"\n09:00.000 --> 09:01.000\n{cue}\n" for cue in cues)
    (tmp_path / "a.vtt").write_text(text)
    result = polispeech.transcribe(talk(tmp_path / "a.wav"), transcript=tmp_path / "a.vtt")
    assert result.names == ("Lind", "Roe") and "harbour" in result.text
    assert [turn.start for turn in result.turns] == pytest.approx([1, 5.8], abs=0.06)


def test_a_folder_is_a_corpus_and_is_transcribed_once(workspace, tmp_path, model):
    (folder := tmp_path / "talks").mkdir()
    talk(folder / "debate.wav"), talk(folder / "solo.flac", VOCABULARY[:10])
    talk(folder / "written.wav", VOCABULARY[:6])
    (folder / "written.txt").write_text("The harbor needs a new wall.")
    (folder / "broken.mp3").write_text("not sound")
    (folder / "about.csv").write_text("file,speaker,party\nsolo.flac,Marta Lind,D\n")
    corpus, seconds = polispeech.read(folder), model.seconds
    documents = corpus.documents
    speakers = ["Speaker 1", "Speaker 2", "Marta Lind", ""]
    assert list(documents["speaker"]) == speakers and list(corpus.words) == [13, 2, 10, 6]
    assert list(documents["delivery"]) == [*["machine transcript"] * 3, ""]
    asked = documents.iloc[1]
    assert time_at(asked, asked["text"].index("pays")) == pytest.approx(5, abs=0.06)
    assert corpus.credit == "in part a machine transcript"
    assert "broken.mp3 is not readable" in corpus.notes[0] and "written.wav" in corpus.notes[0]
    assert polispeech.read(folder).digest == corpus.digest and model.seconds == seconds


def test_a_silent_file_in_a_folder_is_named_and_not_counted_as_saved(cli, tmp_path):
    (folder := tmp_path / "talks").mkdir()
    talk(folder / "solo.wav", VOCABULARY[:6]), talk(folder / "hush.wav", [1])
    outcome = cli("transcribe", folder, "--out", tmp_path / "out")
    assert "Saved 1 recording as" in outcome.out and "No speech was heard in hush" in outcome.err
    assert list(pd.read_csv(tmp_path / "out/turns.csv")["file"]) == ["solo.wav"]


def test_a_recording_that_an_earlier_release_stored_opens(workspace):
    stored = Path(__file__).parents[1] / "fixtures" / "recording-1"
    shutil.copytree(stored, workspace.root / "recordings" / ("0" * 16))
    recording = service.open_recording(workspace, "0" * 16)
    assert recording.transcript.turns[0].text == WORDS.partition(" Who")[0]
    assert recording.transcript.names == ("Marta Lind", "Speaker 2")
    assert recording.transcript.words[1][:3] == ("harbor", 1.0, 1.5) and recording.date == "2024"
