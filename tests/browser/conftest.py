"""A real dashboard in real Chromium, with no data folder, no model and no network."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

ROOT = Path(__file__).parents[2]
PATIENCE = 90_000  # milliseconds; the first use of a kernel compiles it


class Dashboard:
    """`page` is Playwright's. `outside` lists requests that tried to leave this machine."""

    def __init__(self, page, url, home):
        self.page, self.url, self.home, self.outside = page, url, home, []
        page.set_default_timeout(PATIENCE)
        page.route(lambda address: urlsplit(address).hostname != "127.0.0.1", self._refuse)

    def _refuse(self, route):
        self.outside.append(route.request.url)
        route.abort()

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
        """Click a mark of the chart whose key is `chart`."""
        mark = self.page.locator(f".st-key-{chart} .cartesianlayer .point").nth(index)
        mark.scroll_into_view_if_needed()
        box = mark.bounding_box()
        place = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.page.mouse.move(*place, steps=3)
        self.page.wait_for_timeout(200)
        self.page.mouse.click(*place)
        self.settle()

    def findings(self):
        self.page.locator(".ps-finding").first.wait_for()
        return self.page.locator(".ps-finding").all_inner_texts()


@contextmanager
def serving(home, port=0):
    with socket.create_server(("127.0.0.1", port)) as free:
        port = free.getsockname()[1]
    environment = {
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


@pytest.fixture(scope="session")
def chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (program := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def server(chromium, tmp_path_factory):
    home = tmp_path_factory.mktemp("dashboard")
    with serving(home) as url:
        yield url, home


@pytest.fixture
def dashboard(chromium, server):
    context = chromium.new_context(viewport={"width": 1280, "height": 1000})
    dashboard = Dashboard(context.new_page(), *server)
    yield dashboard
    context.close()
    shutil.rmtree(dashboard.home / "jobs", ignore_errors=True)
    assert dashboard.outside == []
