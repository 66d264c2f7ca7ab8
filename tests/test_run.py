"""run.py installs each step once, and requirements.txt agrees with pyproject.toml."""

import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import run


@pytest.fixture
def pip(monkeypatch, tmp_path):
    """The exit statuses that pip will give, in turn."""
    statuses = []
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "PYTHON", tmp_path)
    monkeypatch.setattr(run.subprocess, "call", lambda *_, **__: statuses.pop(0))
    return statuses


def test_a_step_is_installed_once_and_again_after_a_failure_or_a_change(pip, monkeypatch):
    pip += [1, 0, 0]
    assert [run.install("core") for _ in range(3)] == [False, True, True] and pip == [0]
    assert not run.installed("encoders")
    monkeypatch.setattr(run, "sections", lambda: {"core": ["other==1"]})
    assert run.install("core") and pip == []


def test_every_dependency_is_pinned_in_its_step():
    project = tomllib.loads((run.ROOT / "pyproject.toml").read_text())["project"]
    wanted = {"core": project["dependencies"], **project["optional-dependencies"]}
    for step, own in run.sections().items():
        pins = map(Requirement, [*run.sections()["core"], *own])
        versions = {canonicalize_name(pin.name): str(pin.specifier)[2:] for pin in pins}
        for requirement in map(Requirement, wanted[step]):
            assert versions[canonicalize_name(requirement.name)] in requirement.specifier
    assert not any(pin.startswith("torch") for pin in run.sections()["core"])
