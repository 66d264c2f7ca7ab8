"""The seam on a real scheduler, with worker processes."""

import os
import socket
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from polispeech.errors import InputError
from polispeech.parallel import ClusterError, cluster, on_cluster, spread
from polispeech.text.encoders import encode
from polispeech.text.languages import language_named
from tests.parallel.loopback import KILLED, loopback

pytest.importorskip("distributed")


class Stamped:
    """Unpickles as the time at which it is unpickled."""

    def __reduce__(self):
        return time.time_ns, ()


@pytest.fixture(scope="module")
def staffed(tmp_path_factory, recordings):
    """A cluster and its one worker. The last test that uses it kills its scheduler."""
    with loopback(tmp_path_factory.mktemp("cluster") / "dask") as dask:
        yield dask, dask.worker(hidden=recordings)


def test_encoding_goes_to_the_workers_and_gives_the_same_vectors(real_encoder, staffed):
    texts = [f"Number {number} of the harbor's many boats. " * 10 for number in range(12)]
    dask, _ = staffed
    local = encode("e5-small", texts)
    dask.wait_for(1)
    with on_cluster(dask.address) as connected:
        assert (encode("e5-small", texts) == local).all()
    assert connected.sent > 1


def test_tables_equal_the_local_runs_though_a_worker_is_killed(
    tables, tone_command, recordings, staffed
):
    dask, survivor = staffed
    doomed = dask.worker(hidden=recordings, dies_at=2)
    local, _ = tables(*tone_command)
    dask.wait_for(2)
    remote, said = tables(*tone_command, "--scheduler", dask.address)
    assert doomed.poll() == KILLED
    assert remote == local
    assert "The cluster ran" in said and "gone.wav was not found" in said

    with on_cluster(dask.address):
        with pytest.raises(FileNotFoundError, match="Not on this worker"):
            spread(Path.read_text, [tone_command[1]] * 2)
        with pytest.raises(InputError, match="klingon"):
            spread(language_named, ["english", "klingon"])
        assert spread(partial(spread, abs), [[-1, 2], [-3, 4]]) == [[1, 2], [3, 4]]
        arrivals = spread(partial(lambda at, _: (os.getpid(), at), Stamped()), range(20))
        assert [process for process, _ in set(arrivals)] == [survivor.pid]  # it came once

        with pytest.raises(ClusterError, match=r"stopped answering.*resumes"):
            spread(time.sleep, [0.05] * 100, lambda *_: dask.scheduler.kill())


def test_a_cluster_that_cannot_do_the_work_is_refused(cli, tmp_path, monkeypatch):
    def refusal(address):
        outcome = cli("ideology", "sample", "--scheduler", address)
        assert outcome.status == 2
        return outcome.err

    with loopback(tmp_path / "dask") as dask, socket.socket() as closed, socket.socket() as mute:
        closed.bind(("127.0.0.1", 0))
        mute.bind(("127.0.0.1", 0))
        mute.listen()
        ports = [closed.getsockname()[1], mute.getsockname()[1], "port"]
        with monkeypatch.context() as patch:
            patch.setattr(cluster, "ANSWER_WITHIN", 0.2)
            for address in (f"127.0.0.1:{port}" for port in ports):
                assert "No Dask scheduler answers" in refusal(address)
        with monkeypatch.context() as patch:
            dask.wait_for(0)
            patch.setattr(cluster, "STAFFED_WITHIN", 0.2)
            assert "has no workers" in refusal(dask.address)
        dask.worker(installed=False)
        dask.wait_for(1)
        assert "cannot run PoliSpeech" in refusal(dask.address)
        monkeypatch.setitem(sys.modules, "distributed", None)
        assert "needs Dask" in refusal(dask.address)


@pytest.mark.parametrize("name", ["PoliSpeech", "numpy"])
def test_a_worker_with_another_version_does_no_work(name):
    function = cluster._RemoteFunction(cluster._dumps(abs), cluster.build() | {name: "0.0"})
    with pytest.raises(ClusterError, match=f"has {name} .* this machine has 0.0"):
        function(cluster._dumps(-1))
