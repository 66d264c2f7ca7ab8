import tracemalloc

import numpy as np
import pytest

from polispeech.recording.playback import write_mp3
from polispeech.recording.sound import RATE, BadSound, Track, blocks, read_range
from tests.recording.made import CODECS, sweep, write


def length(path):
    with Track(path) as track:
        return track.length()


def distance(samples, expected):
    return np.abs(samples[: len(expected)] - expected)[800:-800].mean()


@pytest.mark.parametrize("ending", CODECS)
def test_every_format_gives_the_same_sound_on_the_same_clock(tmp_path, ending):
    video = 4 if ending in ("mp4", "mov") else 0
    path = write(tmp_path / f"a.{ending}", sweep(4, 48000), 48000, video)
    assert length(path) == pytest.approx(4, abs=0.06)
    assert distance(read_range(path), sweep(4, RATE)) < 0.02
    part = read_range(path, 2.5, 3.5)
    assert len(part) == RATE
    # After a seek, WebM's times can be 10 ms off.
    lags = range(-160, 161) if ending == "webm" else [0]
    assert min(distance(part, sweep(4, RATE)[40000 + lag :][:RATE]) for lag in lags) < 0.02


@pytest.mark.parametrize("ending", ["mp3", "m4a", "webm", "wav", "flac"])
def test_a_file_that_is_shorter_than_it_says_is_refused(tmp_path, ending):
    index_first = {"movflags": "faststart"} if ending == "m4a" else {}
    path = write(tmp_path / f"a.{ending}", sweep(4, RATE), options=index_first)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 6 // 10])
    with pytest.raises(BadSound, match=r"cut off: it should last 0:0[34], and ends at 0:0[12]"):
        length(path)


@pytest.mark.parametrize("ending", ["mp3", "m4a", "opus", "flac"])
@pytest.mark.parametrize("junk", [bytes, np.random.default_rng(0).bytes])
def test_damage_in_the_middle_is_named(tmp_path, ending, junk):
    path = write(tmp_path / f"a.{ending}", sweep(6, RATE))
    content = bytearray(path.read_bytes())
    quarter = len(content) // 4
    content[quarter : 2 * quarter] = junk(quarter)
    path.write_bytes(content)
    with pytest.raises(BadSound, match="is damaged"):
        read_range(path)


def test_a_wav_that_goes_on_past_its_header_is_refused(tmp_path):
    path = write(tmp_path / "a.wav", sweep(2, RATE))
    path.write_bytes(path.read_bytes() + path.read_bytes()[100:])
    with pytest.raises(BadSound, match="holds more than the 0:02"):
        length(path)


def test_a_change_of_rate_midway_loses_nothing(tmp_path):
    bare = {"write_xing": "0", "id3v2_version": "0"}
    parts = [write(tmp_path / f"{r}.mp3", sweep(3, r), r, options=bare) for r in (44100, 22050)]
    (path := tmp_path / "both.mp3").write_bytes(b"".join(part.read_bytes() for part in parts))
    whole, apart = read_range(path), np.concatenate(list(map(read_range, parts)))
    assert len(whole) == pytest.approx(len(apart), abs=0.02 * RATE)  # a part of one frame
    assert distance(whole, apart[: 2 * RATE]) < 0.01
    assert distance(whole[::-1], apart[::-1][: 2 * RATE]) < 0.03
    assert length(path) == pytest.approx(len(whole) / RATE, abs=0.1)


def test_sound_that_starts_after_the_picture_keeps_the_pictures_clock(tmp_path):
    samples = read_range(write(tmp_path / "a.mp4", sweep(1, RATE), video=3, late=2.0))
    assert np.argmax(np.abs(samples) > 0.1) / RATE == pytest.approx(2.0, abs=0.02)


def test_a_browsers_recording_states_no_length(tmp_path):
    path = write(tmp_path / "a.webm", sweep(2, RATE), options={"live": "1"})
    assert length(path) == pytest.approx(2, abs=0.05)


def test_what_is_no_sound_says_why(tmp_path):
    write(tmp_path / "mute.mp4", video=2)
    write(tmp_path / "a.wav", sweep(1, RATE))
    (tmp_path / "list.mp3").write_text("ffconcat version 1.0\nfile a.wav\n")
    (tmp_path / "empty.m4a").touch()
    (tmp_path / "text.flac").write_text("not sound")
    causes = {"mute.mp4": "no sound track", "gone.mp3": "not found"}
    for name in ("mute.mp4", "gone.mp3", "list.mp3", "empty.m4a", "text.flac"):
        with pytest.raises(BadSound, match=f"{name} .*{causes.get(name, 'not readable')}"):
            length(tmp_path / name)


def test_memory_does_not_grow_with_the_file(tmp_path):
    path = write(tmp_path / "a.wav", np.zeros(300 * 8000, np.float32), 8000)
    tracemalloc.start()
    count = sum(map(len, blocks(path)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 300 * RATE and peak < count  # a quarter of the samples' bytes


def test_the_copy_for_browsers_keeps_the_clock_and_cannot_be_made_again(tmp_path):
    for name in "ab":
        write_mp3(np.array_split(sweep(3, RATE), 7), tmp_path / f"{name}.mp3")
    assert distance(read_range(tmp_path / "a.mp3"), sweep(3, RATE)) < 0.02
    # Of a large file, only some parts are hashed for its address. Its opening is one.
    assert (tmp_path / "a.mp3").read_bytes()[:200] != (tmp_path / "b.mp3").read_bytes()[:200]
