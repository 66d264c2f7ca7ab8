"""Quotes, minus signs, party styles and citations."""

import pandas as pd

from polispeech.report import Finding, Quote
from polispeech.report.document import _block
from polispeech.report.sources import cite, heaviest
from polispeech.report.style import party_styles
from polispeech.store.export import csv_bytes
from polispeech.version import __version__
from polispeech.wording import with_interval
from tests.pages.test_presenters import shipped


def test_readers_get_a_true_minus_and_files_a_hyphen():
    kept = "Case 13-895 of 2020-05-01, COVID-19, 1e-05, “Speeches 2008 -2012” and --seed."
    finding = Finding("-1 point", kept, "Gap -0.5 (-2.0 to +1.0).")
    assert str(finding) == f"−1 point Gap −0.5 (−2.0 to +1.0). {kept}"
    assert with_interval(-1, -2, 3, "+.1f") == "−1.0 (−2.0 to +3.0)"
    table = pd.DataFrame({"gap": [-0.5]})
    assert "<td>−0.5</td>" in _block(table) and b"\n-0.5" in csv_bytes(table)


def test_a_quote_has_no_empty_brackets():
    quote = Quote("We will win. [] [sic] Yes.", [(3, 7)], "Lind", "", [(13, 15)])
    assert "[]" not in quote.html + str(quote) and "[sic]" in quote.html


def test_eight_parties_differ_in_colour_and_mark_and_keep_them_in_other_charts():
    parties = ["D", "R", "Conservative", "Liberal", "NDP", "SPD", "CDU", "Sinn Féin"]
    colors, symbols = zip(*map(party_styles(parties).get, parties), strict=True)
    assert len(set(colors)) == len(set(symbols)) == 8
    assert party_styles(["NDP"])["NDP"] == party_styles(parties)["NDP"]


def test_an_average_names_whoever_has_over_a_third_of_it():
    names = pd.Series(["Lind", "Okafor", "Varga", "Lind"])
    assert heaviest(pd.Series([3, 2, 2, 3]), names) == " Lind makes up 60% of the others’ average."
    assert heaviest(pd.Series([1, 2, 2, 1]), names) == heaviest(pd.Series([5]), names[:1]) == ""


def test_a_citation_names_the_version():
    assert f"PoliSpeech {__version__}" in cite(shipped("court", "fictional")[0], "A paper.")
