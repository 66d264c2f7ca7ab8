"""Transcribe a recording of the workspace, going on from where it had got."""

import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from polispeech.analyses.tone.model.prosody import measure_words
from polispeech.corpus.limits import limits_for
from polispeech.corpus.sources import files_at, recordings_among
from polispeech.corpus.tables import read_bytes
from polispeech.corpus.transcribed import given_transcript
from polispeech.errors import InputError
from polispeech.options import option
from polispeech.progress import Progress, part, parts
from polispeech.recording import activity, alignment
from polispeech.recording.playback import write_mp3
from polispeech.recording.recognition import Heard, recognise
from polispeech.recording.sound import RATE, BadSound, Track, blocks
from polispeech.recording.transcript import Transcript, unnamed
from polispeech.recording.whisper import MODELS, Whisper
from polispeech.services.voices import fetch_encoder, tell_voices
from polispeech.store import Workspace, drafts, recordings
from polispeech.store.data import Data, files_named
from polispeech.store.recordings import PLAYBACK, UPLOAD, Recording
from polispeech.text.languages import LANGUAGES, identify_language, is_foreign, language_named
from polispeech.wording import clock, first_few

log = logging.getLogger(__name__)
_CODES = {name: code for code, name in LANGUAGES.items()}
_LONG_QUIET = 15.0  # seconds
_SHORTFALL = 1.0  # seconds by which the decoded sound may be shorter than its packets say


@dataclass(frozen=True)
class Options:
    model: str = option(
        "best",
        "Model",
        "best is Whisper small. quick is Whisper base: over twice as fast, with more mistakes.",
        choices=tuple(MODELS),
    )
    language: str = option("", "Language", "What is spoken (default: identified by ear).")


def longest(workspace: Workspace) -> float:
    """The seconds that one recording may last."""
    return limits_for(workspace.visitor).minutes * 60.0


def new_recording(
    workspace: Workspace,
    path: Path,
    sound: Path,
    name: str,
    words: tuple[str, bytes] | None,
    options: Options,
) -> Recording:
    """A recording with no words yet, if its files are fit to use. Nothing is written."""
    with Track(sound, name) as track:
        sure = track.stated_is_sure and track.stated > longest(workspace)
        duration = track.stated if sure else track.length()
        notes = []
        if track.stated_is_sure and duration < track.stated - _LONG_QUIET:
            notes.append(
                f"The sound ends at {clock(duration)}, and the file at {clock(track.stated)}."
            )
        if track.count > 1:
            notes.append(f"The file has {track.count} sound tracks. Only its main one was heard.")
    if duration > longest(workspace) + 1:
        whose = "a visitor's recording" if workspace.visitor else "a recording"
        raise InputError(
            f"{name} lasts {clock(duration)}, and {whose} may last "
            f"{longest(workspace) / 60:g} minutes. Cut it into parts."
        )
    given = words and given_transcript(*words, limits_for(workspace.visitor))
    language = options.language and language_named(options.language)
    empty = Transcript(duration=duration, model=MODELS[options.model], notes=tuple(notes))
    return Recording(path, name, empty, given, language)


def transcribe(path: Path, progress: Progress, source: Path | None = None) -> Recording:
    """Finish the recording at `path`, saving its words as they come.

    Its sound is its upload, which is then deleted, or else the user's own file `source`.
    """
    recording = recordings.read(path)
    if not recording.transcript.finished:
        sound = source or recording.sound
        model = Whisper(recording.transcript.model, part(progress, 0.0, 0.02))
        fetch_encoder(part(progress, 0.02, 0.02))  # fail now, and not after an hour's words
        with ThreadPoolExecutor(1) as beside:
            copying = beside.submit(_copy_sound, recording, sound)
            recording = _listen(recording, sound, model, part(progress, 0.02, 0.95))
            copying.result()
        transcript = _completed(recording, sound, part(progress, 0.95, 1.0))
        recording = recordings.update(path, partial(replace, transcript=transcript, given=None))
    drafts.remove(path / UPLOAD)
    return recording


def transcribe_file(
    workspace: Workspace,
    file: Path,
    progress: Progress,
    options: Options | None = None,
    words: Path | None = None,
) -> Recording:
    """Transcribe a file on the host's disk. With no `options`, any earlier transcript will do."""
    workspace.require_host("name a file or folder on the server")
    given = (words.name, read_bytes(words)) if words else None
    new = new_recording(workspace, Path(), file, file.name, given, options or Options())
    path = recordings.recording_path(workspace, recordings.token_of(file))
    old = recordings.read(path) if path.is_dir() else None
    if old and _will_do(old, new, bool(options)):
        if not old.transcript.finished:
            log.warning("Resuming %s from %s.", file.name, clock(old.transcript.heard))
            recordings.update(path, partial(replace, given=new.given))
    else:
        if old and old.corpus:  # which holds the user's corrections, and stays as it is
            path = recordings.recording_path(workspace, recordings.new_token())
        recordings.write(replace(new, path=path))
    return transcribe(path, progress, file)


def transcribe_named(
    workspace: Workspace, data: Data, progress: Progress, options: Options | None = None
) -> None:
    """Transcribe any recordings among the files that `data` names, so that they can be read."""
    if not (named := files_named(workspace, data)):
        return
    files = list(recordings_among(files_at(named)).values())
    if options is None and data.choices.language:
        options = Options(language=data.choices.language)
    for file, step in parts(progress, files):
        if (done := recordings.transcribed(workspace, file)) and (done.corpus or not options):
            if options and done.transcript.model != MODELS[options.model]:
                log.warning("%s keeps its saved transcript, by another model.", file.name)
            continue
        try:
            transcribe_file(workspace, file, step, options)
        except BadSound as error:
            if file == named:
                raise
            log.warning(error)  # reading the folder then lists it as not read


def _will_do(old: Recording, new: Recording, same_options: bool) -> bool:
    """Whether an earlier transcript of the same sound, whole or begun, is the one asked for."""
    if old.transcript.finished and (old.transcript.given or new.given):
        return False
    asked, used = ((one.transcript.model, one.language) for one in (new, old))
    return asked == used or not same_options


def _copy_sound(recording: Recording, sound: Path) -> None:
    if recording.playback:
        return
    with Track(sound, recording.name) as track, drafts.draft_in(recording.path) as draft:
        write_mp3(track.blocks(), draft / PLAYBACK)
        drafts.move(draft / PLAYBACK, recording.path / PLAYBACK)


def _listen(recording: Recording, sound: Path, model: Whisper, progress: Progress) -> Recording:
    """Add the words from where it had got to the end."""
    start, duration = recording.transcript.heard, recording.transcript.duration
    language = recording.language or (recording.transcript.language if start else "")
    decoded = start

    def counted(track: Track) -> Iterator[np.ndarray]:
        nonlocal decoded
        for block in track.blocks(start):
            decoded += len(block) / RATE
            yield block

    progress(start / duration, f"Transcribing {recording.name}")
    with Track(sound, recording.name) as track:
        windows = activity.windows(counted(track), start, activity.silero())
        for heard in recognise(model, windows, _CODES.get(language, ""), bool(recording.language)):
            recording = recordings.update(recording.path, partial(_with_heard, heard, track))
            progress(heard.end / duration, f"Transcribing {recording.name}")
        if decoded < duration - max(_SHORTFALL, duration / 1000):
            raise track.cut_off(decoded, duration)
    last = Heard([], decoded, _CODES[recording.transcript.language], [])
    return recordings.update(recording.path, partial(_with_heard, last, track))


def _with_heard(heard: Heard, track: Track, recording: Recording) -> Recording:
    so_far = recording.transcript
    language = so_far.language if so_far.heard else LANGUAGES.get(heard.language, so_far.language)
    notes = [
        *(f"The file has no sound from {clock(a)} to {clock(b)}." for a, b in track.gaps),
        *(f"No words could be made out from {clock(a)} to {clock(b)}." for a, b in heard.missed),
    ]
    if heard.words and heard.language != _CODES[language]:
        notes.append("More than one language was heard. Each part is written in its own.")
    notes = list(dict.fromkeys([*so_far.notes, *notes]))
    more = so_far.extended(heard.words)
    more = replace(more, duration=max(more.duration, heard.end))  # joined files state too little
    transcript = replace(more, heard=heard.end, language=language, notes=tuple(notes))
    return replace(recording, transcript=transcript)


def _completed(recording: Recording, sound: Path, progress: Progress) -> Transcript:
    """With the user's own words if there are any, and with voices, pitch and loudness."""
    transcript = replace(recording.transcript, finished=True)
    if not transcript.words:
        return transcript
    transcript = replace(transcript, notes=(*transcript.notes, *_quiet_note(transcript)))
    if recording.given:
        transcript = alignment.timed(recording.given, transcript)
    if not recording.language and is_foreign(transcript.text, transcript.language):
        found = identify_language([transcript.text])  # its opening was in another
        transcript = replace(transcript, language=found) if found in _CODES else transcript
    if transcript.names == (unnamed(0),):  # no given transcript says who speaks
        voices = tell_voices(blocks(sound), transcript.table(), part(progress, 0.0, 0.8))
        transcript = transcript.with_voices(voices.tolist())
    measured = measure_words(blocks(sound), transcript.table(), part(progress, 0.8, 1.0))
    rows = zip(transcript.words, measured["pitch"], measured["loudness"], strict=True)
    words = (word._replace(pitch=pitch, loudness=loudness) for word, pitch, loudness in rows)
    return replace(transcript, words=tuple(words))


def _quiet_note(transcript: Transcript) -> list[str]:
    """Speech under loud music can be missed, so the reader is told where there are no words."""
    edges = [0.0, *(t for word in transcript.words for t in (word.start, word.end))]
    gaps = zip(edges[::2], [*edges[1::2], transcript.duration], strict=True)
    long = [f"{clock(start)} to {clock(end)}" for start, end in gaps if end - start >= _LONG_QUIET]
    return [f"No speech was heard from {first_few(long, 8)}."] if long else []
