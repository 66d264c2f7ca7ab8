"""Remake the pictures in docs/images: python -m benchmarks.screenshots

It needs Chromium, and POLISPEECH_DATA for the sentences of the first picture.
"""

import io
import shutil
from pathlib import Path
from typing import NamedTuple

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from benchmarks.sentences_speed import empty_dashboard
from polispeech.corpus.builtin import builtins
from polispeech.paths import required_data
from polispeech.store import Workspace
from tests.browser.conftest import Dashboard
from tests.mirror import running_mirror
from tests.pages.recorded import put_recording

IMAGES = Path(__file__).parents[1] / "docs" / "images"
_COLORS = 64
_MARGIN = 16  # pixels


class Shot(NamedTuple):
    page: str
    query: dict[str, str]
    top: str  # the selector of what it starts at
    height: int


SHOTS = {
    "candidates": Shot("candidates", {"group": "Obama 2008"}, ".ps-finding", 750),
    "brief": Shot("speech", {"corpus": "sotu_modern", "id": "2026-Trump-1"}, "text=2026-02", 540),
    "lesson": Shot("", {"lesson": "naive"}, "text=Why the naive", 425),
    "corpus": Shot("corpora", {"corpus": "sample"}, "text=Analyses", 350),
}


def page_picture(dashboard: Dashboard, shot: Shot) -> bytes:
    page = dashboard.open(shot.page, **shot.query)
    page.wait_for_timeout(2000)  # for the charts
    dashboard.settle()
    return _column(page, page.locator(shot.top).first.bounding_box()["y"] - _MARGIN, shot.height)


def recording_picture(dashboard: Dashboard) -> bytes:
    """A fictional recording, with a sentence chosen. The player stays at the window's foot."""
    address = put_recording(Workspace(dashboard.home), "A fictional town hall.mp4")
    page = dashboard.open("speech", **address)
    page.set_viewport_size({"width": 1280, "height": 560})
    word = page.get_by_text("arbor", exact=True).last
    word.click()
    word.evaluate("word => word.scrollIntoView({block: 'center'})")
    page.evaluate("document.querySelector('audio').pause()")
    page.wait_for_timeout(1000)
    return _column(page, 78, 482)


def _column(page: Page, top: float, height: int) -> bytes:
    box = page.locator("h1").first.bounding_box()
    across = {"x": box["x"] - _MARGIN, "width": box["width"] + 2 * _MARGIN}
    return page.screenshot(clip={**across, "y": top, "height": height})


def save(name: str, png: bytes) -> None:
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    small = picture.quantize(_COLORS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    small.save(IMAGES / f"{name}.png", optimize=True)


def main() -> None:
    with sync_playwright() as driver, running_mirror() as mirror:
        mirror.hold(builtins()["campaigns_all"].recipe.index, required_data(""))
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 2000})
        with empty_dashboard(page, mirror.url) as dashboard:
            for name, shot in SHOTS.items():
                save(name, page_picture(dashboard, shot))
            save("recording", recording_picture(dashboard))


if __name__ == "__main__":
    main()
