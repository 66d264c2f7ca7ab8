import json
import os
from dataclasses import dataclass, replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from polispeech.analyses.ideology.model import Settings
from polispeech.corpus import Corpus
from polispeech.errors import InputError
from polispeech.paths import CACHE
from polispeech.store import drafts, folder, recordings
from polispeech.store.corpora import list_corpora, open_corpus, save_corpus
from polispeech.store.export import csv_bytes
from polispeech.store.fits import Source, fit_key, fit_path, list_fits, rename_fit, save_fit


@dataclass(frozen=True)
class Inner:
    names: tuple[str, ...]


@dataclass(frozen=True)
class Outer:
    table: pd.DataFrame
    array: np.ndarray
    inner: Inner | None
    number: float


METHOD = SimpleNamespace(name="x", version=1)
VALUE = Outer(pd.DataFrame({"id": ["007"]}), np.eye(2, 3, dtype=np.float32), Inner(("a",)), 0.5)


@pytest.fixture
def path(tmp_path):
    folder.save(tmp_path / "saved", VALUE)
    return tmp_path / "saved"


def test_what_is_saved_opens_whole(path):
    opened = folder.load(path, Outer)
    pd.testing.assert_frame_equal(opened.table, VALUE.table)
    np.testing.assert_array_equal(opened.array, VALUE.array, strict=True)
    assert (opened.inner, opened.number) == (VALUE.inner, 0.5)


def test_a_failed_save_leaves_the_old_one(path):
    with pytest.raises(TypeError):
        folder.save(path, replace(VALUE, number=object()))
    assert folder.load(path, Outer).number == 0.5 and list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("file", ["table.parquet", "manifest.json"])
@pytest.mark.parametrize(
    "harm", [lambda f: f.unlink(), lambda f: f.write_bytes(f.read_bytes()[:-9])]
)
def test_damage_is_named(path, file, harm):
    harm(path / file)
    with pytest.raises(InputError, match="is damaged"):
        folder.load(path, Outer)


@pytest.mark.parametrize(
    "newer", [{"format": folder.FORMAT + 1}, {"content": {"fields": {"added": {"value": 1}}}}]
)
def test_a_newer_format_or_field_is_refused(path, newer):
    (path / "manifest.json").write_text(json.dumps(folder.read_manifest(path) | newer))
    with pytest.raises(folder.NewerFormat, match="newer PoliSpeech"):
        folder.load(path, Outer)


def test_a_fit_that_is_run_again_keeps_its_name(workspace):
    arguments = (workspace, METHOD, VALUE, Source("a", "d"), Settings())
    rename_fit(save_fit(*arguments), "Final")
    assert save_fit(*arguments).title == "Final"


def test_only_drafts_that_are_surely_abandoned_are_swept(tmp_path):
    nobody = 2**22 + 1  # above any process's id
    kept = [drafts._hidden(tmp_path).name, f".draft-{nobody}-elsewhere-0", ".coverage"]
    for name in [*kept, f".draft-{nobody}-{drafts._MACHINE}-0", ".draft-1-far-0"]:
        (tmp_path / name).mkdir()
    for name in (".coverage", ".draft-1-far-0"):
        os.utime(tmp_path / name, (0, 0))
    drafts.sweep(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == set(kept)


def test_a_rename_waits_for_a_reader_as_windows_demands(path, monkeypatch):
    refused, real = set(), Path.replace

    def busy_at_first(source, target):
        if source not in refused:
            refused.add(source)
            raise PermissionError
        return real(source, target)

    monkeypatch.setattr(Path, "replace", busy_at_first)
    monkeypatch.setattr(drafts, "_PAUSES", (0,))
    folder.save(path, replace(VALUE, number=2))
    assert folder.load(path, Outer).number == 2


def test_a_fits_key_changes_with_all_that_it_depends_on():
    base = ("ideology", 1, "digest", vars(Settings()), "model")
    others = ("other", 2, "changed", vars(Settings(seed=1)), "new model")
    keys = {fit_key(*base[:at], other, *base[at + 1 :]) for at, other in enumerate(others)}
    assert len(keys | {fit_key(*base)}) == 6


def test_one_damaged_fit_hides_no_other(workspace):
    for name in ("good", "bad"):
        save_fit(workspace, METHOD, VALUE, Source("a", "d"), Settings(), name=name)
    (fit_path(workspace.root, "x", "bad") / "manifest.json").write_text("{")
    records, problems = list_fits(workspace, "x")
    assert [record.name for record in records] == ["good"] and "bad is damaged" in problems[0]


def test_corpora_with_one_name_do_not_replace_each_other(workspace):
    corpora = [Corpus.from_frame(pd.DataFrame({"text": [text]}), "../sotu") for text in "ab"]
    references = [save_corpus(workspace, corpus) for corpus in corpora]
    assert set(references) < set(list_corpora(workspace))
    for reference, corpus in zip(references, corpora, strict=True):
        opened = open_corpus(workspace, reference)
        assert opened.digest == replace(opened).digest == corpus.digest  # as saved, and afresh


def test_a_recording_that_may_be_saved_does_not_expire(workspace):
    unread, unfinished = (recordings.recording_path(workspace, digit * 16) for digit in "01")
    (unread / "state" / "manifest.json").mkdir(parents=True)  # so that it cannot be read
    unfinished.mkdir()
    for path in (unread, unfinished):
        os.utime(path, (0, 0))
    recordings.expire(workspace)
    assert unread.exists() and not unfinished.exists()


def test_exports_hold_no_formulas():
    table = pd.DataFrame({"=a": ["=1+1", "@x", "-2", "-2+A1", "ok"], "n": [-1] * 5})
    cells = [line.split(",")[0] for line in csv_bytes(table).decode().splitlines()]
    assert cells == ["'=a", "'=1+1", "'@x", "-2", "'-2+A1", "ok"]


def test_the_cache_stays_small():
    assert 0 < sum(file.stat().st_size for file in CACHE.rglob("*")) < 40e6
