"""One request for every front end, and the one answer to which saved fit it means."""

import json
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

import polispeech
from polispeech.analyses.ideology import analysis as ideology
from polispeech.corpus.choices import Choices
from polispeech.errors import InputError
from polispeech.options import build, options_of
from polispeech.services.commands import commands, from_json, to_json
from polispeech.services.plan import plan
from polispeech.store import folder
from polispeech.store.corpora import open_corpus
from polispeech.store.data import Data
from polispeech.store.models import find_model, model_path

QUICK = {"sweeps": 30, "precision": 1}


def unusual(options_type):
    """An instance in which no option has its default."""
    values = {}
    for option in options_of(options_type):
        usual = {bool: not option.default, Path: "a b/é.csv", str: "-x y"}
        value = usual.get(option.kind, option.maximum or 7)
        value = option.choices[-1] if option.choices else value
        values[option.name] = [value, value] if option.many else value
    return build(options_type, values)


@pytest.mark.parametrize("command", commands().values(), ids=commands())
def test_a_job_stores_its_request_whole(command):
    choices = Choices(columns={"text": "said"}, missing=("NA",), dates="day-first")
    data = Data("-speeches.csv", choices, Path("who.csv"))
    request = command.request(data, unusual(command.settings_type), unusual(command.inputs_type))
    request = replace(request, again=True)
    assert from_json(json.loads(json.dumps(to_json(request)))) == request


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seed": 1.5}, "whole number"),
        ({"seed": -1}, "at least 0"),
        ({"intervals": "wide"}, "one of speeches, paper"),
        ({"learn_emissions": "no"}, "True or False"),
        ({"dates": "sideways"}, "day-first"),
    ],
)
def test_the_api_checks_values_as_the_command_line_does(workspace, options, message):
    with pytest.raises(InputError, match=message):
        polispeech.fit("ideology", "sample", **options)


def test_the_api_prints_nothing_and_returns_the_notes(workspace, tmp_path, capfd):
    speeches = polispeech.read("sample").documents[:4].copy()
    speeches.loc[3, "text"] = ""
    speeches.to_csv(tmp_path / "four.csv", index=False)
    result = polispeech.fit("ideology", tmp_path / "four.csv", **QUICK)
    assert len(result.tables["speeches"]) == 3 and result.notes
    assert capfd.readouterr() == ("", "")


def test_everything_reuses_only_the_fit_that_it_asks_for(cli, workspace, tmp_path, no_encoders):
    corpus = open_corpus(workspace, "sample")

    def done(seed):
        steps = plan(corpus, "sample", workspace, seed)
        return any(step.saved for step in steps if step.analysis.name == "ideology")

    assert cli("ideology", "sample", "--group", "party", "--seed", 7).status == 0
    assert not done(7)
    assert "Done already" not in cli("everything", "sample", "--seed", 7, "--out", tmp_path).out
    groups = set(pd.read_csv(tmp_path / "ideology" / "shares.csv")["group"])
    assert groups == set(corpus.documents["speaker"])
    assert done(7) and not done(0)

    shipped = find_model(workspace, "ideology", ideology.DEFAULT_LEXICON)
    lexicon = folder.load(shipped, ideology.Lexicon)
    other = model_path(workspace.root, "ideology", ideology.DEFAULT_LEXICON)
    folder.save(other, replace(lexicon, cues=lexicon.cues[::-1]))
    assert not done(7)
