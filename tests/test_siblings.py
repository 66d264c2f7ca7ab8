"""The analyses keep one layout, and their docs one set of sections."""

import importlib
import re
from pathlib import Path

import pytest

from polispeech.commands import analyses

DOCS = Path(__file__).parents[1] / "docs"
SECTIONS = [
    "Use", "Method", "Departures from the paper", "Validation", "Speed", "Limits", "Credits",
]  # fmt: skip


@pytest.mark.parametrize("name", analyses())
def test_each_job_is_in_the_same_file(name):
    analysis, package = analyses()[name], f"polispeech.{name.replace('-', '')}"
    exported = importlib.import_module(package)
    assert (analysis.settings_type, analysis.fit_type) == (exported.Settings, exported.Fit)
    assert analysis.settings_type.__module__ == f"{package}.settings"
    assert analysis.summary.__module__ == f"{package}.findings"
    assert analysis.tables.__module__ == f"{package}.tables"


@pytest.mark.parametrize("name", ["ideology", "partisanship", "antielite", "markers", "court"])
def test_each_method_has_the_same_sections(name):
    assert re.findall(r"(?m)^## (.*)", (DOCS / f"{name}.md").read_text("utf-8")) == SECTIONS
