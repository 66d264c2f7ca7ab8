"""What a visitor of a shared dashboard sees, and each thing that they may not do."""

import itertools
import os
import time

import pytest

from polispeech.analyses.concept.storage import Concept
from polispeech.errors import InputError
from polispeech.hosting import visitors
from polispeech.options import build
from polispeech.progress import silent
from polispeech.services import cleanup, jobs
from polispeech.services.commands import commands, submit
from polispeech.services.run import authorize
from polispeech.services.saved_items import saved_items
from polispeech.store import Workspace, folder, quota
from polispeech.store.corpora import (
    available_corpora,
    corpus_path,
    download_corpus,
    list_corpora,
    open_corpus,
    save_corpus,
)
from polispeech.store.fits import list_fits
from polispeech.ui import session


@pytest.fixture
def ann(workspace):
    return workspace.for_visitor("ann")


def seen_by(workspace):
    fits = [record for record in list_fits(workspace, "ideology").records if not record.shipped]
    return set(available_corpora(workspace)), len(fits)


def test_visitors_see_their_own_and_what_is_published_or_downloaded(stocked, ann, corpus):
    host, reference = stocked
    folder.save(corpus_path(host, "conventions"), corpus())
    built_in, bo = {"sotu", "sotu_modern", "sample", "conventions"}, host.for_visitor("bo")
    anns = save_corpus(ann, corpus("diary"))
    assert seen_by(ann) == (built_in | {anns}, 0) and seen_by(bo) == (built_in, 0)
    assert anns not in seen_by(host)[0]
    for hidden in (anns, reference, f"../../{ann.root.name}/corpora/{anns}"):
        with pytest.raises(InputError, match="no file or corpus"):
            open_corpus(bo, hidden)

    host.publish(reference)
    assert seen_by(bo) == (built_in | {reference}, 1) and len(open_corpus(bo, reference)) == 20
    assert not Concept.all(bo) and not saved_items(bo)  # so there is nothing to rename or delete
    with pytest.raises(InputError, match="Only the host"):
        bo.publish(reference, False)
    host.publish(reference, False)
    assert seen_by(bo) == (built_in, 0)


def test_a_visitor_starts_no_download(ann):
    assert not any(listing.download_size for listing in list_corpora(ann).values())
    allowed = {name for name, command in commands().items() if command.for_visitors}
    assert not allowed & {"download", "download-model", "oyez", "offline", "tone"}
    for name in commands().keys() - allowed:
        with pytest.raises(InputError, match="Only the host"):
            submit(ann, "Job", commands()[name].request())
    with pytest.raises(InputError, match="Only the host"):
        download_corpus(ann, "campaigns", silent)
    assert not ann.root.exists()


@pytest.mark.parametrize(
    "line",
    [
        "ideology {file}",
        "ideology sample --reference {file}",
        "ideology sample --metadata {file}",
        "partisanship {folder}",
        "partisanship --counts {file} --speakers {file}",
        "partisanship sample --topic-document {root}/../../private.csv",
        "court {folder} --votes {root}/votes.csv",
        "court fictional --labels {file}",
        "search x --encoder {folder}",
        "search x --encoder someone/model",
        "court pitch",
    ],
)
def test_a_visitors_job_reaches_nothing_outside(line, ann, cli, monkeypatch):
    ann.root.mkdir(parents=True)
    (file := ann.host.root / "private.csv").write_text("text\nThe host's own words.")
    monkeypatch.setenv("POLISPEECH_HOME", str(ann.root))
    places = {"file": file, "folder": file.parent, "root": ann.root}
    outcome = cli(*(word.format(**places) for word in line.split()))
    assert outcome.status == 2 and "Only the host" in outcome.err


def test_messages_name_no_folder_of_the_server(tmp_path):
    ann = Workspace(tmp_path / "my work").for_visitor("ann")
    message = f"Cannot use {ann.root / 'log.txt'} or /srv/data/a.csv on 03/04/2020, and/or 1 / 2."
    assert ann.redact(message) == "Cannot use log.txt or a.csv on 03/04/2020, and/or 1 / 2."
    assert ann.host.redact(message) == message


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("STORED_BYTES", 1, "can keep"),
        ("CLASS_BYTES", 1, "no room"),
        ("FREE_BYTES", 2**62, "no room"),
    ],
)
def test_a_visitor_cannot_fill_the_disk(limit, value, message, ann, corpus, monkeypatch):
    kept = save_corpus(ann, corpus())
    monkeypatch.setattr(quota, limit, value)
    for write in (
        lambda: save_corpus(ann, corpus("more")),
        lambda: Concept.named(ann, "blame").labels.add("item", "1"),
        lambda: jobs.save_input(ann.root / "counts" / "a.csv", b"a"),
        lambda: submit(ann, "Job", commands()["ideology"].request("sample")),
    ):
        with pytest.raises(InputError, match=message):
            write()
    assert message in jobs.overrun(ann.root, 0)
    assert len(open_corpus(ann, kept)) == 1 and save_corpus(ann.host, corpus())


def test_a_visitors_job_is_bounded_in_time_and_memory(ann, monkeypatch):
    ann.root.mkdir(parents=True)
    monkeypatch.setattr(visitors, "JOB_MEMORY", 2**62)
    assert jobs.overrun(ann.root, 1) == ""
    assert "10 minutes" in jobs.overrun(ann.root, 601)
    monkeypatch.setattr(visitors, "JOB_MEMORY", quota.MB)
    assert "of memory" in jobs.overrun(ann.root, 1)


def test_work_in_the_server_is_bounded(ann):
    with session.heavy(ann.host, 10**6), session.heavy(ann, session.LONGEST_READING):
        pass
    with pytest.raises(InputError, match="shorter text"), session.heavy(ann, 10**6):
        pass
    session.charge(ann, 100)
    assert not session.overdrawn(ann)
    session.charge(ann, 100)
    assert session.overdrawn(ann) > 300 and not session.overdrawn(ann.host.for_visitor("bo"))


def test_reports_made_on_a_click_count_against_a_visitor(ann, monkeypatch):
    write = session.heavy(ann)(str)
    monkeypatch.setattr(time, "thread_time", itertools.count(step=100).__next__)
    assert write() == write() == ""
    with pytest.raises(InputError, match="Wait"):
        write()


def test_work_expires_after_the_last_visit(ann, corpus):
    host, bo = ann.host, ann.host.for_visitor("bo")
    visitors.keep_for(host, 2)
    visitors.keep_for(host, None)  # a later start, without --keep-hours
    for person in (host, ann, bo):
        reference = save_corpus(person, corpus())
        os.utime(person.root, (time.time() - 3 * 3600,) * 2)
    visitors.mark_seen(bo)
    cleanup.expire(host)
    assert visitors.everyone(host) == [bo] and len(open_corpus(host, reference)) == 1


def test_the_dashboards_own_jobs_are_allowed(ann):
    def request(name, data, **files):
        return commands()[name].request(data, inputs=build(commands()[name].inputs_type, files))

    own, hosts = ann.root / "counts" / "a.csv", ann.host.root / "a.csv"
    authorize(request("concept", "my-notes_2-0a1b2c3d"), ann)
    for name, data, role in (("court", "fictional", "labels"), ("partisanship", "", "counts")):
        authorize(request(name, data, **{role: own}), ann)
        with pytest.raises(InputError, match="Only the host"):
            authorize(request(name, data, **{role: hosts}), ann)
