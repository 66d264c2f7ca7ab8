import time

import pytest

from polispeech.errors import InputError
from polispeech.store import jobs
from polispeech.store.fits import list_fits

ENDLESS = ["ideology", "sample", "--sweeps", "100000", "--chains", "32"]


@pytest.fixture(autouse=True)
def stop_jobs(workspace):
    yield
    for job in jobs.list_jobs(workspace):
        jobs.cancel(job)


def states(workspace, until):
    for _ in range(3000):
        listed = jobs.list_jobs(workspace)
        if until(listed):
            return [job.state for job in listed]
        time.sleep(0.05)
    raise AssertionError(listed)


def test_jobs_take_turns_and_can_be_cancelled(workspace):
    first = jobs.start(workspace, "Endless", ENDLESS)
    assert jobs.start(workspace, "Again", ENDLESS).path == first.path
    jobs.start(workspace, "Quick", ["ideology", "sample", "--sweeps", "30"])
    jobs.start(workspace, "Bad", ["inspect", "nowhere"])
    assert states(workspace, lambda listed: listed[0].fraction > 0) == [
        "running",
        "waiting",
        "waiting",
    ]
    jobs.cancel(first)
    assert states(workspace, lambda listed: not listed[2].active) == ["cancelled", "done", "failed"]
    _, done, failed = jobs.list_jobs(workspace)
    assert [r.name for r in list_fits(workspace, "ideology")[0] if not r.shipped] == [done.result]
    assert "no file or corpus named" in failed.message
    jobs.dismiss(done)
    assert len(jobs.list_jobs(workspace)) == 2


def test_a_killed_job_is_failed_and_the_queue_is_bounded(workspace, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_ACTIVE", 1)
    job = jobs.start(workspace, "Endless", ENDLESS)
    with pytest.raises(InputError, match="in the queue"):
        jobs.start(workspace, "More", ["inspect", "sample"])
    jobs._process(job.path).kill()
    assert states(workspace, lambda listed: not listed[0].active) == ["failed"]
