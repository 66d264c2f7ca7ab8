import hashlib
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

from polispeech.analyses.court import sitting
from polispeech.analyses.court.actions import Cases
from polispeech.analyses.court.analysis import ANALYSIS
from polispeech.analyses.court.model import Fit, Settings
from polispeech.analyses.court.readers import archive, oyez_download
from polispeech.paths import CACHE, SAMPLES
from polispeech.store import folder
from polispeech.store.fits import fit_path, own_fits, read_record, save_fit
from polispeech.ui.court import own

KAGAN = "Elena Kagan"


@pytest.fixture(scope="module")
def shipped():
    return sitting.shipped()


def test_the_page_opens_on_the_sitting_justices_and_fetches_nothing(view, mirror):
    page = view("court")
    assert "put more of their skeptical questions to the liberal side" in page.findings[0]
    assert len(page.charts["shares"].table) == 9
    assert "Show what was said" in page.buttons and not mirror.requests
    assert len(view("court", earlier=1).charts["shares"].table) == 16


def test_the_cell_that_is_shown_is_the_one_that_opens(view, mirror, shipped):
    page = view("court", justice=KAGAN, issue="Civil Rights")
    wanted = "measure == 'skeptical' and toward == 'liberal' and issue == 'Civil Rights'"
    row = shipped.shares.query(wanted).set_index("justice").loc[KAGAN]
    share, low, high = (f"{100 * row[name]:.0f}" for name in ("share", "low", "high"))
    grid = next(table.value for table in page.app.dataframe if "Kagan" in table.value)
    assert grid.at["Civil Rights", "Kagan"] == f"{share} ({low}–{high})"
    assert grid.at["Attorneys", "Gorsuch"] == "too little"
    assert (
        f"Civil Rights cases, {share}% went to the liberal side (95% interval {low}%" in page.text
    )
    assert "error 404" in page.text  # and the cases are still named, with their sound
    assert any("Play" in label for label in page.buttons)


def test_an_exchange_is_read_from_its_pinned_address(view, mirror, shipped, monkeypatch):
    name = "2014.13-895-t01"
    justice = {"identifier": "j", "roles": [{"type": "scotus_justice"}]}
    turns = [
        {"speaker": justice, "text_blocks": [{"start": 0, "stop": 1, "text": f"Turn {at}."}]}
        for at in range(400)
    ]
    content = json.dumps({"transcript": {"sections": [{"turns": turns}]}}).encode()
    file = replace(
        archive.pinned_files()[name], sha256=hashlib.sha256(content).hexdigest(), archive=""
    )
    monkeypatch.setitem(archive.pinned_files(), name, file)
    mirror.files[file.member] = content
    page = view("court", view="argument", argument=name, turn=7)
    assert "Turn 7." in page.text and len(mirror.requests) == 1
    assert "vot" not in page.findings[0] and "such forecasts were wrong on" in page.text
    assert any("Forecasts like it were wrong (%)" in table.value for table in page.app.dataframe)


def test_a_docket_opens_its_argument(view, mirror, monkeypatch):
    case, argument = (
        json.loads((SAMPLES / f"court/oyez/2101.101-1001{part}.json").read_text())
        for part in ("", "-t01")
    )
    case["oral_argument_audio"] = [{"id": 1, "href": f"{mirror.url}/argument"}]
    mirror.files["cases/2025/25-9999"] = json.dumps(case).encode()
    mirror.files["argument"] = json.dumps(argument).encode()
    monkeypatch.setattr(oyez_download, "API", mirror.url)

    def opened(docket):
        page = view("court", view="argument")
        page.app.text_input[0].set_value(docket)
        next(button for button in page.app.button if button.label == "Open it").click()
        return type(page)(page.app.run(), page.charts)

    assert case["name"] in opened("No. 25-9999").charts["timeline"].title
    assert "Oyez has no case “25-1”" in opened("25-1").text


def test_picked_cases_are_downloaded_with_their_audio(view, monkeypatch):
    requests = []
    monkeypatch.setattr(own, "start_job", lambda _, __, request, ___: requests.append(request))
    app = view("court", fit="own").app
    app.multiselect[0].set_value(["2014.13-895-t01", "2010.137_orig-t01"])
    next(button for button in app.button if button.label == "Download from Oyez").click().run()
    assert requests[0].inputs == Cases(("2010/137_orig", "2014/13-895"), audio=True)


def test_a_fit_from_before_housekeeping_was_marked_still_draws(view, workspace):
    (saved,) = (Path(__file__).parents[1] / "fixtures/workspace-0.1/fits/court").iterdir()
    shutil.copytree(saved, fit_path(workspace.root, "court", saved.name))
    page = view("court", fit=saved.name)
    assert "Another version of the method" in page.text and "timeline" in page.charts


def test_a_tones_label_stays_text(view, workspace):
    record = read_record(fit_path(CACHE, "court", "fictional"))
    fit = replace(folder.load(record.path, Fit), label="<img src=x>", voices=None)
    page = view("court", fit=save_fit(workspace, ANALYSIS, fit, record.source, Settings()).name)
    assert "The most “<img src=x>”, to the liberal side" in page.texts("//b")
    assert not page.texts("//img")


def test_voice_stands_beside_words_with_no_database(view, cli, workspace, tmp_path):
    files = tmp_path / "court"
    assert cli("fictional-court", files, "--cases", 1, "--labels", 12).status == 0
    pd.read_csv(files / "labels.csv").query("justice < 'D'").to_csv(files / "labels.csv")
    given = ("--audio", files / "audio", "--labels", files / "labels.csv")
    quick = ("--sounds", 2, "--ridge", 1, "--bags", 10, "--restarts", 1, "--draws", 20)
    assert cli("court", files / "oyez", *given, *quick).status == 0
    page = view("court", fit=own_fits(workspace)[0].name)
    table = next(one.value for one in page.app.dataframe if "Skeptical by voice (%)" in one.value)
    assert set(table["To the side of the"]) == {"petitioner", "respondent"}
    assert table["Skeptical by words (%)"].between(0, 100).all()
