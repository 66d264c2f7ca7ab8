"""Every page by keyboard, on a 390-pixel screen, in light and in dark.

    python -m benchmarks.accessibility_validation [TOUR]... [--all-screens] [--pictures DIR]

Each view gets axe-core, a measure of the contrasts that axe-core leaves undecided (as in charts), a
check that nothing scrolls sideways, and a pass of the Tab key. The exit status is 1 if anything
fails. It needs `chromium`, and the first time `npm`, but no data folder and no model.
"""

import argparse
import base64
import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
import traceback
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from playwright.sync_api import Error, Page, sync_playwright

from benchmarks.accessibility_tours import TOURS, keyboard_route
from tests.browser.conftest import Dashboard, serving

AXE = "4.14.1"
AXE_SHA512 = (
    "FHfa+lmNjQZfJz1q8wKqIDwC6DExcHt/pkjNQb09a3NPjCKg2rhu5qb2S4r76ASyFNNtuFooJpZe37OgudVGtQ=="
)
SCREENS = [(1280, "light"), (390, "dark"), (390, "light"), (1280, "dark")]
#: What must be said of each faulty piece of markup, when it is put at the foot of a real page.
_PLANTED = {
    "label:": "<input>",
    "Pale text": "<p style='color: #bbb'>Pale text</p>",
    "Pale lettering": "<svg><text y='20' fill='#bbb'>Pale lettering</text></svg>",
    "sideways": "<p style='width: 3000px'>Too wide</p>",
    "unmarked": "<button style='all: unset !important'>No ring</button>",
    "unreached": "<button onkeydown='return false'>A trap</button><button>Beyond it</button>",
}
_CHECKS = Path(__file__).with_name("accessibility_checks.js")
_MOST_TABS = 250


@dataclass
class Audit:
    """The faults so far, each with the views that have it."""

    axe: str
    screens: list[tuple[int, str]]
    pictures: Path | None = None
    views: int = 0
    faults: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def take(self, tour: str, dashboard: Dashboard) -> None:
        if tour == "planted":
            for kind in overlooked(dashboard, self.axe):
                self.faults[f"The checks overlook a planted fault: {kind}"].append(tour)
        elif tour == "keyboard":
            for screen in reversed(SCREENS[:2]):
                keyboard_route(dashboard, *screen)
        else:
            for view in TOURS[tour](dashboard):
                self.check(view, dashboard.page)

    def check(self, name: str, page: Page) -> None:
        """One view, on each screen. It is left on the first."""
        self.views += 1
        if not page.evaluate("'checks' in window"):
            page.evaluate(f"{self.axe};{_CHECKS.read_text('utf-8')};null")
        for width, scheme in reversed(self.screens):
            page.set_viewport_size({"width": width, "height": 900})
            page.evaluate("checks.settled()")  # a chart that is being resized misses a new scheme
            page.emulate_media(color_scheme=scheme)
            page.evaluate("scheme => checks.settled(scheme)", scheme)
            where = f"{name} ({width} {scheme})"
            for fault in page.evaluate("checks.faults()"):
                self.faults[fault["message"]].append(where)
            if self.pictures:
                _photograph(page, self.pictures / f"{name}_{width}_{scheme}.png".replace(" ", "_"))
        address = page.url
        page.evaluate("checks.startTabbing()")
        for _ in range(_MOST_TABS):
            page.keyboard.press("Tab")
            if page.evaluate("checks.tabbedThrough()"):
                break
        for message in page.evaluate("checks.tabbingFaults()"):
            self.faults[message].append(name)
        if page.url != address:
            self.faults["Tab alone changes what is selected"].append(name)


def axe_source() -> str:
    """axe-core from its makers' package, which is fetched once."""
    cache = Path(__file__).parents[1] / ".pytest_cache"
    package = cache / f"axe-core-{AXE}.tgz"
    if not package.exists():
        cache.mkdir(exist_ok=True)
        subprocess.run(["npm", "pack", "--silent", f"axe-core@{AXE}"], cwd=cache, check=True)
    if base64.b64encode(hashlib.sha512(package.read_bytes()).digest()).decode() != AXE_SHA512:
        sys.exit(f"{package} is not axe-core {AXE} as published. Delete it, and run this again.")
    with tarfile.open(package) as archive:
        return archive.extractfile("package/axe.min.js").read().decode()


def overlooked(dashboard: Dashboard, axe: str) -> set[str]:
    """The kinds of planted fault that the checks do not find."""
    page, audit = dashboard.open(), Audit(axe, SCREENS[:1])
    page.get_by_test_id("stMainBlockContainer").evaluate(
        "(block, markup) => block.insertAdjacentHTML('beforeend', markup)",
        "".join(_PLANTED.values()),
    )
    audit.check("planted", page)
    return {said for said in _PLANTED if said not in " ".join(audit.faults)}


def _photograph(page: Page, path: Path) -> None:
    size, height = page.viewport_size, page.evaluate("checks.main().scrollHeight")
    page.set_viewport_size(size | {"height": min(height, 9000)})
    page.evaluate("checks.settled()")
    page.screenshot(path=path)
    page.set_viewport_size(size)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    names = ["planted", *TOURS, "keyboard"]
    parser.add_argument("tours", nargs="*", metavar="TOUR", help=f"only these: {', '.join(names)}")
    parser.add_argument("--all-screens", action="store_true", help="also 390 light and 1280 dark")
    parser.add_argument("--pictures", type=Path, metavar="DIR", help="save a screenshot of each")
    args = parser.parse_args()
    if unknown := set(args.tours) - set(names):
        parser.error(f"there is no tour “{min(unknown)}”")
    if not (chromium := shutil.which("chromium")):
        parser.error("this needs chromium on PATH")
    audit = Audit(axe_source(), SCREENS if args.all_screens else SCREENS[:2], args.pictures)

    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as driver:
        (home := Path(scratch, "home")).mkdir()
        profile = driver.chromium.launch_persistent_context(
            Path(scratch, "profile"), executable_path=chromium, args=["--disable-gpu"],
            reduced_motion="reduce", permissions=["clipboard-read"],
            viewport={"width": SCREENS[0][0], "height": 900},
        )  # fmt: skip
        with profile, serving(home) as url:
            dashboard = Dashboard(profile.pages[0], url, home)
            for tour in args.tours or names:
                started = time.monotonic()
                try:
                    audit.take(tour, dashboard)
                except (AssertionError, Error):  # the other tours still have something to tell
                    audit.faults[f"It broke off. {traceback.format_exc()}"].append(tour)
                print(f"{tour}: {time.monotonic() - started:.0f} s", flush=True)
            for address in dashboard.outside:
                audit.faults["A request left the page"].append(address)

    print(f"\n{audit.views} views on {len(audit.screens)} screens, with axe-core {AXE}")
    print(f"Faults: {len(audit.faults)}")
    for fault, places in audit.faults.items():
        first, *more = dict.fromkeys(places)
        print(f"- {fault}\n    on {first}" + (f" and {len(more)} more" if more else ""))
    return int(bool(audit.faults))


if __name__ == "__main__":
    sys.exit(main())
