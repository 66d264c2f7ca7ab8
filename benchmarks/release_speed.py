"""The slowest things that users do, in this checkout and in another. Needs POLISPEECH_DATA.

    python -m benchmarks.release_speed [--against CHECKOUT] [ROW]...

Each figure is one run in a fresh process and workspace, with the kernels compiled and the encoders
converted. The other checkout runs on this one's Python, which must have its packages.
"""

import argparse
import contextlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from benchmarks.pages_speed import first_part
from polispeech.store import Workspace
from polispeech.store.corpora import open_corpus
from tests.mirror import no_network

ROOT = Path(__file__).parents[1]
_SAVE = """import sys, pandas
from polispeech.corpus import Corpus
from polispeech.store import Workspace
from polispeech.store.corpora import save_corpus
print(save_corpus(Workspace(), Corpus(pandas.read_parquet(sys.argv[1]))))"""
DRAWN = """needed => document.querySelector("[data-test-script-state=notRunning]")
    && document.querySelector(needed) && !document.body.innerText.includes("Still reading")"""


class Times(NamedTuple):
    wall: float
    cpu: float


@dataclass(frozen=True)
class Checkout:
    root: Path
    scratch: Path  # its own
    inputs: Path

    def fresh(self) -> dict[str, Any]:
        """How to start its processes, on an empty workspace."""
        home = tempfile.mkdtemp(dir=self.scratch)
        own = {"PYTHONPATH": self.root, "POLISPEECH_HOME": home, "NUMBA_CACHE_DIR": self.scratch}
        environment = {name: value for name, value in os.environ.items() if "_THREADS" not in name}
        environment |= no_network()
        return {"cwd": self.inputs, "env": environment | {k: str(v) for k, v in own.items()}}


def write_inputs(folder: Path) -> None:
    """Files that every checkout can read."""
    floor = open_corpus(Workspace(), "floor").documents
    floor = floor[["id", "text", "speaker", "speaker_id", "party", "date", "chamber"]]
    floor.to_parquet(folder / "floor.parquet")
    long = floor[floor["text"].str.count(" ").between(500, 1500)].drop_duplicates("speaker")
    long[:50].to_parquet(folder / "fifty.parquet")
    long[-40:].assign(date="2025").to_parquet(folder / "small.parquet")
    speeches = open_corpus(Workspace(), "campaigns_all").documents.query("cycle >= '2020'")
    speeches = speeches.sample(frac=1, random_state=0)[["id", "text", "speaker", "date"]]
    words = speeches["text"].str.split().str.len()
    speeches[words.cumsum() <= 214_000].to_parquet(folder / "new.parquet")
    (folder / "one.txt").write_text(speeches["text"][words.between(2800, 3300)].iloc[0], "utf-8")


def command(warm_up: str, line: str, checkout: Checkout) -> Times:
    for argv in (warm_up, line):
        before, started = os.times(), time.perf_counter()
        run = [sys.executable, "-m", "polispeech", *argv.split()]
        done = subprocess.run(run, capture_output=True, text=True, **checkout.fresh())
        assert done.returncode == 0, done.stderr
    return Times(time.perf_counter() - started, sum(os.times()[2:4]) - sum(before[2:4]))


@contextlib.contextmanager
def dashboard(where: dict[str, Any]) -> Iterator[tuple[Any, Callable, psutil.Process]]:
    """A tab on a fresh server, a function that opens an address in it, and the server."""
    from playwright.sync_api import sync_playwright

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    run = [sys.executable, "-m", "polispeech", "--no-browser", f"--port={port}"]
    server = psutil.Popen(run, stdout=subprocess.DEVNULL, **where)
    try:
        while server.poll() is None and not server.net_connections():
            time.sleep(0.2)
        with sync_playwright() as driver:
            tab = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            tab.set_default_timeout(600_000)

            def visit(address: str, needed: str) -> None:
                tab.goto(f"http://127.0.0.1:{port}/{address}")
                tab.wait_for_function(DRAWN, arg=needed, polling=50)

            yield tab, visit, server
    finally:
        for process in [*server.children(), server]:
            process.kill()


def timed(server: psutil.Process, action: Callable[[], object]) -> Times:
    started, used = time.perf_counter(), sum(server.cpu_times()[:2])
    action()
    return Times(time.perf_counter() - started, sum(server.cpu_times()[:2]) - used)


def paste(checkout: Checkout) -> Times:
    """From the click on Home until every layer is drawn. The first server compiles."""

    def read(tab: Any) -> None:
        tab.get_by_role("button", name="Read it").click()
        tab.wait_for_function(DRAWN, arg=".ps-speech mark", polling=50)
        assert "is not shown" not in tab.inner_text("body")

    for _ in range(2):
        with dashboard(checkout.fresh()) as (tab, visit, server):
            visit("", "textarea")
            tab.get_by_label("Paste a speech").fill(
                (checkout.inputs / "one.txt").read_text("utf-8")
            )
            times = timed(server, partial(read, tab))
    return times


def search(at_once: bool, checkout: Checkout) -> Times:
    """As the server's very first page, or once the corpus is open and any indexing has ended."""
    if not (large := checkout.inputs / "large.parquet").exists():
        first_part(100_000, 1_800, 400).documents.to_parquet(large)
    with dashboard(checkout.fresh()) as (_, visit, _):
        visit("search", ".ps-quote")
    where = checkout.fresh()
    saved = subprocess.check_output(
        [sys.executable, "-c", _SAVE, large], text=True, **where
    ).strip()
    with dashboard(where) as (_, visit, server):
        if not at_once:
            visit(
                f"speech?corpus={saved}&off=ideology,partisanship,anti-elite,markers", ".ps-speech"
            )
            while any(child.status() != psutil.STATUS_ZOMBIE for child in server.children()):
                time.sleep(0.5)
        return timed(server, partial(visit, f"search?corpus={saved}&q=health+care", ".ps-quote"))


def _analysis(name: str, data: str, small: str = "one.txt") -> Callable[[Checkout], Times]:
    return partial(command, f"{name} {small}", f"{name} {data}")


#: Each row's title, its target as a ratio to commit 63909ef, and how it is measured.
ROWS = {
    "members": (
        "Left and right, `floor`",
        25 / 224,
        _analysis("ideology", "floor.parquet", "sample"),
    ),
    "fifty": (
        "Left and right, 50 speakers",
        4 / 30,
        _analysis("ideology", "fifty.parquet", "sample"),
    ),
    "anti-elite": ("Anti-elite, 214,000 words", 0.5, _analysis("anti-elite", "new.parquet")),
    "hedges": ("Hedges, 214,000 words", 0.5, _analysis("markers", "new.parquet")),
    "partisanship": (
        "Partisanship, `floor`",
        15 / 41,
        _analysis("partisanship", "floor.parquet", "small.parquet"),
    ),
    "one-anti-elite": ("Anti-elite, one speech", 2 / 6.5, _analysis("anti-elite", "one.txt")),
    "one-hedges": ("Hedges, one speech", 2 / 6.5, _analysis("markers", "one.txt")),
    "paste": ("The first paste (target 3 s)", None, paste),
    "search": ("The first search of 100,000 documents", 2 / 12, partial(search, False)),
    "search-at-once": ("The same, as a server's first page", None, partial(search, True)),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"only some of {list(ROWS)}")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="such as a release")
    args = parser.parse_args()
    if unknown := set(args.rows) - set(ROWS):
        parser.error(f"there is no row “{min(unknown)}”")
    with tempfile.TemporaryDirectory() as scratch:
        write_inputs(inputs := Path(scratch))
        roots = [ROOT, args.against.absolute()] if args.against else [ROOT]
        checkouts = [Checkout(root, Path(tempfile.mkdtemp(dir=scratch)), inputs) for root in roots]
        print(f"Seconds, and CPU seconds in brackets; load average {psutil.getloadavg()[0]:.1f}\n")
        print("| Work | Here | There | Ratio | Target |\n|---|---|---|---|---|")
        for title, target, measure in (ROWS[row] for row in args.rows or ROWS):
            here, *there = map(measure, checkouts)
            cells = [f"{one.wall:.1f} ({one.cpu:.1f})" for one in (here, *there)]
            cells += [f"{here.wall / one.wall:.2f} ({here.cpu / one.cpu:.2f})" for one in there]
            cells += [f"{target:.2f}" if target and there else ""]
            print("|", " | ".join([title, *cells]), "|", flush=True)


if __name__ == "__main__":
    main()
