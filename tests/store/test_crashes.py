"""Real kills and a real limit on writing, each in a forked process."""

import itertools
import multiprocessing
import os
import signal
import sys
import time
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pandas as pd
import pytest

from polispeech.analyses import registry
from polispeech.analyses.concept.storage import Concept
from polispeech.corpus.sources import File
from polispeech.errors import InputError
from polispeech.services import cleanup, jobs
from polispeech.services.importing import unpack
from polispeech.store import Workspace, drafts, folder
from polispeech.store.corpora import open_corpus, revise_corpus, save_corpus, saved_corpora
from polispeech.store.fits import own_fits
from polispeech.store.uploads import open_uploads, save_uploads
from polispeech.store.vectors import VectorFile

resource = pytest.importorskip("resource", reason="needs POSIX")
pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
KILLED = -signal.SIGKILL


@dataclass(frozen=True)
class Pair:
    first: pd.DataFrame
    second: pd.DataFrame


def pair(number):
    return Pair(*[pd.DataFrame({"n": [number]})] * 2)


def numbers(path):
    opened = folder.load(path, Pair)
    return opened.first["n"][0], opened.second["n"][0]


def started(work):
    process = multiprocessing.get_context("fork").Process(target=work, daemon=True)
    process.start()
    return process


def status_of(process):
    process.join(120)
    return process.exitcode


def killed_at(step, work, counts=lambda target: ".draft" not in Path(target).parent.name):
    """Run `work`, with SIGKILL just before the `step`th rename that counts. False if none came."""

    def doomed():
        steps = itertools.count()

        def hook(event, arguments):
            if event == "os.rename" and counts(str(arguments[1])) and next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)

        sys.addaudithook(hook)
        work()

    status = status_of(started(doomed))
    assert status in (0, KILLED)
    return status == KILLED


def test_a_save_killed_at_any_step_leaves_the_old_or_the_new(workspace):
    path, found = workspace.root / "fits" / "x" / "saved", []

    def save(number):  # with files attached, as a fine-tuned model is
        with drafts.draft_in(path.parent) as draft:
            (weights := draft / f"network-{number}").mkdir()
            (weights / "weights").write_text(str(number))
            folder.save(path, pair(number), attached=weights)

    for step in itertools.count():
        save(1)
        if not killed_at(step, lambda: save(2)):
            break
        found.append(numbers(path))
        assert (path / f"network-{found[-1][0]}" / "weights").read_text() == str(found[-1][0])
        assert drafts.children(path.parent) == [path] and any(path.parent.glob(".draft*"))
        cleanup.tidy(workspace)
        assert not any(path.parent.glob(".draft*"))
    assert set(found) == {(1, 1), (2, 2)} and len(list(path.iterdir())) == 4


def test_a_correction_killed_at_any_step_leaves_a_corpus_and_its_uploads(corpus, tmp_path):
    def upload(workspace, words):
        revise_corpus(workspace, reference, corpus(text=words))
        save_uploads(workspace, reference, [File.of("a.txt", words.encode())])

    found = set()
    for step in itertools.count():
        reference = save_corpus(workspace := Workspace(tmp_path / str(step)), corpus())
        upload(workspace, "Old.")
        killed = killed_at(step, partial(upload, workspace, "New."))
        saved, (file,) = open_corpus(workspace, reference), open_uploads(workspace, reference)
        assert saved.digest == replace(saved).digest
        found.add((saved.documents["text"].item(), file.read()))
        if not killed:
            break
    assert found == {("Old.", b"Old."), ("New.", b"Old."), ("New.", b"New.")}


def test_two_processes_save_one_fit_while_a_third_reads(tmp_path):
    path = tmp_path / "saved"
    folder.save(path, pair(0))
    writers = [started(lambda n=n: [folder.save(path, pair(n)) for _ in range(15)]) for n in (1, 2)]
    while any(writer.is_alive() for writer in writers):
        assert numbers(path) in ((0, 0), (1, 1), (2, 2))
        time.sleep(0.002)
    assert list(map(status_of, writers)) == [0, 0] and numbers(path) != (0, 0)


def test_an_import_killed_at_any_step_is_all_or_nothing(bundle, tmp_path):
    registry()
    found = []
    for step in itertools.count():
        workspace = Workspace(tmp_path / str(step))
        killed = killed_at(
            step,
            lambda workspace=workspace: unpack(workspace, bundle.open("rb"), "sent"),
            lambda target: f".draft-{os.getpid()}" not in target,
        )
        cleanup.tidy(workspace)
        concepts = [len(concept.examples()) for concept in Concept.all(workspace)]
        found.append((len(saved_corpora(workspace)), len(own_fits(workspace)), *concepts))
        assert not any(workspace.root.rglob(".draft*"))
        if not killed:
            break
    assert found[0] == (0, 0) and set(found[1:]) == {(1, 3, 5)} and len(found) > 5


def test_labels_killed_in_mid_write_keep_every_earlier_action(workspace):
    labels = Concept.named(workspace, "blame").labels
    labels.add("first", "1")
    size = labels.path.stat().st_size

    def many():  # more than SQLite holds in memory, so the file itself is half written
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000))
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)  # the kernel kills it at that size
        labels.add_all((str(n), "1", {"text": "x" * 5000}) for n in range(1000))

    assert status_of(started(many)) == -signal.SIGXFSZ
    assert labels.path.stat().st_size > size and labels.files[1].exists()
    assert list(labels.table()["item"]) == ["first"]
    labels.add("second", "0")
    assert len(labels.table()) == 2


def test_when_nothing_can_be_written_nothing_is_lost(stocked, bundle, corpus, files_in):
    workspace, reference = stocked
    before, saved = files_in(workspace.root), open_corpus(workspace, reference)
    concept = Concept.named(workspace, "promise")

    def on_a_full_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (8, 8))
        for write in (
            lambda: save_corpus(workspace, corpus()),
            lambda: save_corpus(workspace, saved),
            lambda: concept.labels.add("item", "1"),
            lambda: Concept.named(workspace, "new").labels.add("item", "1"),
            lambda: concept.rename("pledge"),
            lambda: unpack(workspace, bundle.open("rb"), "sent"),
            lambda: jobs.start(workspace, "Job", {}),
            lambda: VectorFile(workspace.root / ".vectors").put({}),
        ):
            with pytest.raises((InputError, OSError), match=r"too large|room"):
                write()
        assert len(concept.examples()) == 29 and len(open_corpus(workspace, reference)) == 20

    assert status_of(started(on_a_full_disk)) == 0
    assert [concept.name for concept in Concept.all(workspace)] == ["promise"]
    written = {name: data for name, data in files_in(workspace.root).items() if data}
    assert written == before and not any(workspace.root.rglob(".draft*"))
