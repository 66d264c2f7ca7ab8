"""A class on one server: each visitor opens a cached page every 20 s while a fit runs.

    python -m benchmarks.classroom_speed [--visitors 30] [--browsers 3] [--seconds 120]

Every visitor has a private corpus, and everything that they are sent is searched for the others'.
Those in Chromium click in the sidebar; the others connect anew, as after a reload. Server and
visitors share this machine, on loopback. The exit status is 1 after any error or leak.
"""

import argparse
import asyncio
import contextlib
import os
import random
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from polispeech.analyses.ideology.analysis import ANALYSIS
from polispeech.analyses.ideology.model import Settings
from polispeech.corpus import Corpus
from polispeech.hosting.gate import VISITOR_COOKIE
from polispeech.services import jobs
from polispeech.services.commands import submit
from polispeech.store import Workspace
from polispeech.store.corpora import save_corpus
from tests.mirror import no_network

PAGES = (
    *("", "candidates", "partisanship", "phrases", "anti_elite"),
    *("hedges", "court", "speech", "corpora", "topics", "speaker", "search"),
)
PAUSE, PATIENCE = 20.0, 120.0  # seconds
LONG_FIT = ANALYSIS.request("sotu", Settings(sweeps=100_000, chains=32))
_DRAWN = """title => document.querySelector('h1')?.innerText.toLowerCase() == title
    && document.querySelector('[data-test-script-state=notRunning]')
    && !document.querySelector('[data-testid=stSkeleton], [data-stale=true]')"""


@dataclass
class Server:
    place: str  # the address and port
    sign_in: str
    host: Workspace
    process: psutil.Process


@contextlib.contextmanager
def serving(home: Path) -> Iterator[Server]:
    """`polispeech --serve` on loopback, with an empty workspace at `home`."""
    root = Path(__file__).parents[1]
    command = [sys.executable, "-m", "polispeech", "--serve", "--address=127.0.0.1", "--port=0"]
    environment = (
        no_network() | os.environ | {"POLISPEECH_HOME": str(home), "PYTHONPATH": str(root)}
    )
    with subprocess.Popen(
        [*command, "--no-browser"], env=environment, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            sign_in = next(line.strip() for line in process.stdout if "?key=" in line)
            place = sign_in.split("/")[2]
            for _ in range(100):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", int(place.split(":")[1]))) == 0:
                        break
                time.sleep(0.1)
            yield Server(place, sign_in, Workspace(home), psutil.Process(process.pid))
        finally:
            for job in jobs.queue(Workspace(home)):
                jobs.cancel(job)
            process.kill()


@dataclass
class Visitor:
    """Over the websocket or, with a `tab`, in Chromium."""

    server: Server
    token: str = field(default_factory=lambda: secrets.token_hex(16))
    name: str = field(default_factory=lambda: f"diary{secrets.token_hex(6)}")
    words: str = field(default_factory=lambda: f"private{secrets.token_hex(6)}")
    reference: str = ""
    tab: Any = None

    @property
    def workspace(self) -> Workspace:
        return self.server.host.for_visitor(self.token)

    def keep_corpus(self) -> None:
        frame = pd.DataFrame({"text": [f"We will mend the bridge, {self.words}."]})
        self.reference = save_corpus(self.workspace, Corpus.from_frame(frame, self.name, "english"))

    async def open(self, page: str, query: str = "") -> tuple[str, list[str]]:
        """All that the page sends, and the errors that it shows."""
        if self.tab:
            name = page.replace("_", "-") or "home"
            links = self.tab.get_by_test_id("stSidebar").get_by_role("link")
            await links.filter(has_text=name).click(timeout=PATIENCE * 1000)
            title = name if page else "polispeech"
            await self.tab.wait_for_function(_DRAWN, arg=title, timeout=PATIENCE * 1000)
            errors = self.tab.locator("[data-testid=stException], .ps-problem")
            return await self.tab.content(), await errors.all_inner_texts()
        request, received, errors = BackMsg(), b"", []
        request.rerun_script.page_name, request.rerun_script.query_string = page, query
        async with connect(
            f"ws://{self.server.place}/_stcore/stream",
            additional_headers={"Cookie": f"{VISITOR_COOKIE}={self.token}"},
            max_size=None,
            open_timeout=PATIENCE,
            ping_interval=None,
            proxy=None,
        ) as connection:
            await connection.send(request.SerializeToString())
            while True:
                received += (data := await connection.recv())
                message = ForwardMsg.FromString(data)
                element = message.delta.new_element
                if element.HasField("exception") or message.HasField("page_not_found"):
                    errors.append("an exception, or no such page")
                errors += re.findall(r'class="ps-problem"[^>]*>([^<]*)', element.html.body)
                finished = message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
                if message.HasField("script_finished") and finished:
                    return received.decode(errors="ignore"), errors


async def isolation(visitor: Visitor, other: Visitor) -> list[str]:
    """What is wrong when a visitor opens their own corpus, and then a link to another's."""
    own, _ = await visitor.open("corpora", f"corpus={visitor.reference}")
    linked, errors = await visitor.open("corpora", f"corpus={other.reference}")
    problems = ["a visitor does not see their own text"] if visitor.words not in own else []
    refused = any("was not found" in error for error in errors)
    return problems + (
        ["a link opened another's corpus"] if other.words in linked or not refused else []
    )


async def _attend(
    visitor: Visitor, everyone: list[Visitor], seconds: float, seed: int, rows: list
) -> list[str]:
    order, problems, page = random.Random(seed), [], ""
    started = time.monotonic()
    for due in np.arange(order.uniform(0, min(PAUSE, seconds)), seconds, PAUSE):
        await asyncio.sleep(started + due - time.monotonic())
        page, asked = order.choice([other for other in PAGES if other != page]), time.monotonic()
        try:
            sent, errors = await asyncio.wait_for(visitor.open(page), PATIENCE)
        except Exception as error:
            sent, errors = "", [repr(error)]
        rows.append((page or "home", bool(visitor.tab), time.monotonic() - asked))
        problems += [f"{page}: {error}" for error in errors]
        others = (other for other in everyone if other is not visitor)
        if any(other.name in sent or other.words in sent for other in others):
            problems.append(f"{page}: another visitor's corpus is visible")
        if "The long fit" in sent and visitor is not everyone[-1]:
            problems.append(f"{page}: another visitor's job is visible")
    return problems


async def _warm(visitor: Visitor) -> None:
    """Fill the caches, then print what each cached page costs the server."""
    costs = {}
    for page in PAGES:
        await visitor.open(page)
        before = sum(visitor.server.process.cpu_times()[:2])
        for _ in range(2):
            await visitor.open(page)
        costs[page or "home"] = (sum(visitor.server.process.cpu_times()[:2]) - before) / 2
    print("CPU seconds a cached page:", ", ".join(f"{p} {cost:.2f}" for p, cost in costs.items()))


async def _lesson(server: Server, args: argparse.Namespace) -> list[str]:
    from playwright.async_api import async_playwright

    everyone, rows = [Visitor(server) for _ in range(args.visitors)], []
    for visitor in everyone:
        visitor.keep_corpus()
    await _warm(Visitor(server))
    async with async_playwright() as driver:
        if args.browsers:
            browser = await driver.chromium.launch(executable_path=shutil.which("chromium"))
        for visitor in everyone[: args.browsers]:
            context = await browser.new_context()
            cookie = {"name": VISITOR_COOKIE, "value": visitor.token}
            await context.add_cookies([{**cookie, "url": f"http://{server.place}"}])
            visitor.tab = await context.new_page()
            await visitor.tab.goto(f"http://{server.place}")
            await visitor.open("")  # a browser fetches Streamlit's scripts once
        fitter = everyone[-1].workspace
        submit(fitter, "The long fit", LONG_FIT)
        while jobs.list_jobs(fitter)[0].state == "waiting":
            await asyncio.sleep(0.5)
        attending = (
            _attend(one, everyone, args.seconds, n, rows) for n, one in enumerate(everyone)
        )
        problems = [problem for found in await asyncio.gather(*attending) for problem in found]
        if (fit := jobs.list_jobs(fitter)[0]).state != "running":
            problems.append(f"the fit did not run to the end of the lesson: {fit.message}")
        jobs.cancel(fit)
        for number, visitor in enumerate(everyone):
            visitor.tab = None  # a table in a browser is a canvas, whose text cannot be searched
            problems += await isolation(visitor, everyone[number - 1])
    _print_times(pd.DataFrame(rows, columns=["page", "browser", "seconds"]))
    print(f"The server's memory: {server.process.memory_info().rss / 2**20:,.0f} MB")
    return problems


def _print_times(table: pd.DataFrame) -> None:
    groups = {
        "All": table,
        "Websocket": table[~table["browser"]],
        "Chromium": table[table["browser"]],
    }
    for name, rows in groups.items():
        if len(seconds := rows["seconds"]):
            print(
                f"{name}: {len(seconds)} pages, median {seconds.median():.2f} s, 95th percentile "
                f"{seconds.quantile(0.95):.2f} s, longest {seconds.max():.2f} s, "
                f"{(seconds <= 3).mean():.1%} within 3 s"
            )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--visitors", type=int, default=30, help="at least 2")
    parser.add_argument("--browsers", type=int, default=3, help="how many of them use Chromium")
    parser.add_argument("--seconds", type=float, default=120, help="at most 500")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, serving(Path(home)) as server:
        problems = asyncio.run(_lesson(server, args))
    print(f"Errors and leaks: {len(problems)}", *sorted(set(problems)), sep="\n  ")
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main())
