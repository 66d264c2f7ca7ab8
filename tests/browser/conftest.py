"""A real dashboard in real Chromium, with no data folder, no model and no network."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

from tests.mirror import no_network

ROOT = Path(__file__).parents[2]
PATIENCE = 90_000  # milliseconds; the first use of a kernel compiles it
#: Streamlit slides a fold open even under "reduced motion", and a click into it meanwhile can miss.
STILL_FOLDS = """
const animate = Element.prototype.animate;
Element.prototype.animate = function (frames) { return animate.call(this, frames, 0); };
"""


def address(page):
    """The selection that a page's address holds."""
    return dict(parse_qsl(urlsplit(page.url).query))


class Dashboard:
    """`page` is Playwright's. `outside` lists requests that tried to leave this machine."""

    def __init__(self, page, url, home):
        self.page, self.url, self.home, self.outside = page, url, home, []
        page.set_default_timeout(PATIENCE)
        page.on("request", self._watch)  # routing them would turn the browser's cache off

    def _watch(self, request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname != "127.0.0.1":
            self.outside.append(request.url)

    def open(self, name="", **query):
        self.page.goto(f"{self.url}/{name}?{urlencode(query)}")
        self.page.locator("h1").first.wait_for()
        self.settle()
        return self.page

    def settle(self):
        """Wait until the script has run, and check that it did not fail."""
        for _ in range(2):
            self.page.wait_for_timeout(300)
            self.page.locator('[data-test-script-state="notRunning"]').wait_for(state="attached")
        self.page.wait_for_function("!document.querySelector('[data-testid=stSkeleton]')")
        assert self.page.get_by_test_id("stException").count() == 0

    def click_mark(self, chart, index=0):
        """Click a mark of the chart whose key is `chart`, which changes the address.

        A click misses if the page moves under it, so it is tried again.
        """
        mark = self.page.locator(f".st-key-{chart} .cartesianlayer .point").nth(index)
        before = self.page.url
        for _ in range(3):
            with suppress(Exception):  # the chart may be redrawn meanwhile
                mark.scroll_into_view_if_needed()
            if box := mark.bounding_box():
                place = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
                self.page.mouse.move(*place, steps=3)
                self.page.wait_for_timeout(200)
                if mark.bounding_box() == box:
                    self.page.mouse.click(*place)
            self.settle()
            if self.page.url == before:
                self.page.wait_for_timeout(1500)
                self.settle()
            if self.page.url != before:
                return
        raise AssertionError(f"Mark {index} of {chart} does not answer a click.")

    def paste_box(self):
        """On Speech. It is folded away while the page still holds an earlier paste."""
        if (fold := self.page.get_by_text("paste another speech")).count():
            fold.click()
        return self.page.get_by_label("Paste a speech")

    def findings(self):
        self.page.locator(".ps-finding").first.wait_for()
        return self.page.locator(".ps-finding").all_inner_texts()


@contextmanager
def serving(home, port=0):
    with socket.create_server(("127.0.0.1", port)) as free:
        port = free.getsockname()[1]
    environment = {
        **no_network(),  # unless the caller has a mirror
        **os.environ,
        "PYTHONPATH": str(ROOT),
        "POLISPEECH_HOME": str(home),
        "HF_HOME": str(home / "no-models"),
        "HF_HUB_OFFLINE": "1",
    }
    environment.pop("POLISPEECH_DATA", None)
    command = [sys.executable, "-m", "polispeech", "--port", str(port), "--no-browser"]
    process = subprocess.Popen(command, cwd=home, env=environment)
    try:
        for _ in range(600):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0 or process.poll() is not None:
                    break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        process.kill()
        process.wait()


@pytest.fixture(scope="package")
def launcher():
    """Playwright's Chromium, and the options under which it can reach only this machine."""
    playwright = pytest.importorskip("playwright.sync_api")
    if not (program := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu"]
    with playwright.sync_playwright() as driver:
        yield driver.chromium, {"executable_path": program, "args": flags}


@pytest.fixture(scope="package")
def chromium(launcher):
    """For tests that need a context of their own, such as a visitor's."""
    browser = launcher[0].launch(**launcher[1])
    yield browser
    browser.close()


@pytest.fixture(scope="package")
def profile(launcher, tmp_path_factory):
    """One profile for all tests, which keeps the dashboard's scripts compiled between them."""
    context = launcher[0].launch_persistent_context(
        tmp_path_factory.mktemp("profile"),
        viewport={"width": 1280, "height": 1000},
        reduced_motion="reduce",
        **launcher[1],
    )
    context.add_init_script(STILL_FOLDS)
    yield context
    context.close()


@pytest.fixture(scope="package")
def server(launcher, tmp_path_factory):
    home = tmp_path_factory.mktemp("dashboard")
    with serving(home) as url:
        yield url, home


@pytest.fixture
def dashboard(profile, server):
    dashboard = Dashboard(profile.new_page(), *server)
    yield dashboard
    for page in profile.pages[1:]:
        page.close()
    profile.clear_permissions()
    profile.set_offline(False)
    shutil.rmtree(dashboard.home / "jobs", ignore_errors=True)
    assert dashboard.outside == []
