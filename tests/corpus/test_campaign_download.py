"""The campaigns recipe against a loopback server that also fails, stalls and lies."""

import io
import tarfile
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pandas as pd
import pytest

from polispeech.corpus import download
from polispeech.corpus.builtin import builtins, campaigns
from polispeech.store.corpora import open_corpus

TRUMP_FILE = "r/text/2016-01-02 10.00.00 (Complete, As spoken) Speech, Rally.txt"


def archive(name, text):
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as members:
        member = tarfile.TarInfo(name)
        member.size = len(text)
        members.addfile(member, io.BytesIO(text.encode()))
    return content.getvalue()


@pytest.fixture
def answers(monkeypatch):
    """What the server answers for each of the two archives: bytes, or how to misbehave."""
    answers, release = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            answer = answers[campaigns.ARCHIVES.index(self.path[1:])]
            if answer == "fail":
                return self.send_error(503)
            body = answer if isinstance(answer, bytes) else b"start"
            self.send_response(200)
            self.send_header("Content-Length", len(body) + (answer != body) * 1000)
            self.end_headers()
            self.wfile.write(body)
            if answer == "stall":
                release.wait(20)

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    monkeypatch.setattr(campaigns, "HOST", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield answers
    release.set()
    server.shutdown()
    server.server_close()


@pytest.fixture
def tiny(answers, monkeypatch, tmp_path):
    """A campaigns corpus of two placeholder texts."""
    index = pd.DataFrame({"id": ["app-2008-xy-007", "tcc-2016-01-02-1"]})
    index.to_parquet(tmp_path / "index.parquet")
    monkeypatch.setattr(campaigns, "INDEX", tmp_path / "index.parquet")
    builtin = builtins()["campaigns"]
    expected = builtin.corpus(index.assign(text=["One.\n\nTwo.", "Three.\n\nFive."]))
    monkeypatch.setitem(builtins(), "campaigns", replace(builtin, digest=expected.digest))
    answers.append(archive("r/data/rawtext/2008/D/XY_7", " One.\nTwo. \n"))
    answers.append(
        archive(TRUMP_FILE, "DONALD TRUMP: Three.\n\nAUDIENCE: Four.\n\nDONALD TRUMP: Five.")
    )
    return expected


def test_a_download_is_kept(tiny, cli, workspace):
    assert cli("download", "campaigns").status == 0
    assert open_corpus(workspace, "campaigns").digest == tiny.digest


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("fail", "error 503"),
        ("stall", "stopped answering"),
        ("cut", "connection failed"),
        (b"<html>Log in</html>", "other than the archive"),
        (archive(TRUMP_FILE, "DONALD TRUMP: Six."), "not hold the expected documents"),
    ],
    ids=["fails", "stalls", "is cut off", "is no archive", "has other text"],
)
def test_a_bad_download_is_named_and_not_kept(tiny, answers, cli, monkeypatch, answer, message):
    if answer == "stall":
        monkeypatch.setattr(download, "PATIENCE", 1.0)
    answers[1] = answer
    outcome = cli("download", "campaigns")
    assert outcome.status == 2 and message in outcome.err
    assert "not on this machine" in cli("inspect", "campaigns").err


def test_the_real_archives_give_the_real_corpus(answers, cli, workspace, shared_data):
    for name in ("partyAffiliationML", "Trump_Campaign_Corpus"):
        answers.append((shared_data / "campaign" / "raw" / f"{name}.tar.gz").read_bytes())
    assert cli("download", "campaigns").status == 0
    local = builtins()["campaigns"].corpus(
        campaigns.read(shared_data / "campaign/speeches.parquet")
    )
    assert open_corpus(workspace, "campaigns").digest == local.digest
