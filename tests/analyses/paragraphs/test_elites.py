"""Which elite is attacked, and that a share agrees with its evidence."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from polispeech.analyses.paragraphs.model import (
    Settings,
    changes,
    comparisons,
    elites,
    findings,
    fit,
)
from polispeech.analyses.paragraphs.model.tables import tables
from polispeech.analyses.paragraphs.report.speech import scored
from polispeech.corpus import Corpus

FILLER = (
    " We will fix the roads and open the school on time next year, and all of us will help." * 2
)
TARGETS = {"bankers": "business and the rich", "networks": "the media", "nurses": "experts"}


class Targets:
    """Flags bankers and networks. Nurses come close, as every plain paragraph does."""

    concept, language, threshold, accuracy = findings.CONCEPT, "english", 0.5, ""
    gives_shares, level_range, counts_flagged = True, (), True

    def classify(self, texts, encode, progress):
        words = pd.Series([text.split()[1] for text in texts])
        probability = np.where(words == "nurses", 0.3, 0.9)
        return pd.DataFrame({"probability": probability, "elite": words.map(TARGETS)})


def speech(*targets):
    return "\n\n".join(f"The {target} did this to you.{FILLER}" for target in targets)


def fitted(**columns):
    return fit(
        Corpus.from_frame(pd.DataFrame(columns), language="english"), Targets(), Settings(), None
    )


def drawn(rates_by_year, seed=0):
    """Twenty speeches a year, whose paragraphs attack bankers and networks at the given rates."""
    rng = np.random.default_rng(seed)
    years = np.repeat(list(rates_by_year), 20)
    chances = ([*rates_by_year[year], 1 - sum(rates_by_year[year])] for year in years)
    texts = [speech(*rng.choice(list(TARGETS), 6, p=chance)) for chance in chances]
    return fitted(speaker="Lind", date=[f"{year}-03-01" for year in years], text=texts)


def test_no_flagged_paragraph_means_no_share_and_no_elite():
    result = fitted(text=[speech("nurses", "nurses"), speech("nurses", "bankers")])
    assert result.speeches["share"].tolist() == [0, 0.5]
    assert result.speeches["mean_probability"].tolist() == [0.3, 0.6]
    assert tables(result)["paragraphs"]["elite"].tolist() == ["", "", "", "business and the rich"]
    quiet, loud = (scored(result, own) for _, own in result.paragraphs.groupby("id"))
    assert (quiet.score.value, loud.score.value) == (0, 0.5)
    assert "none was flagged as attacking an elite. That is 0% (" in quiet.sentence
    assert "2 paragraphs, 1 was flagged" in loud.sentence and "the rich" in loud.sentence


def test_planted_elites_are_recovered_and_add_up():
    result = drawn({2016: (0.4, 0.1), 2024: (0.4, 0.1)})
    written = tables(result)
    shares = written["elites"].set_index("elite")
    for elite, planted in {"business and the rich": 0.4, "the media": 0.1, "courts": 0}.items():
        assert shares.loc[elite, "low"] <= planted <= shares.loc[elite, "high"]
    assert shares["share"].sum() == pytest.approx(written["groups"]["share"][0], abs=1e-4)
    assert set(written["elite_trend"]["period"]) == {"2016", "2024"}
    assert "most often at business and the rich." in findings.summary(result)


def test_experts_are_named_only_in_tables_and_with_a_note():
    result = replace(fitted(text=[speech("nurses", "nurses", "bankers")] * 9), threshold=0.2)
    result.paragraphs["elite"] = result.paragraphs["elite"].replace("", "experts")
    assert "We cannot say which elite" in findings.summary(result)
    assert "xperts" not in findings.summary(result) + scored(result, result.paragraphs).sentence
    assert tables(result)["elites"].query("note != ''")["elite"].tolist() == ["experts"]


def test_level_elites_have_no_winner():
    assert "we cannot say which" in findings.summary(drawn({2016: (0.3, 0.3)}))


def test_a_planted_rise_in_one_elite_is_found_in_that_one_only():
    result = drawn({2012: (0.3, 0.0), 2016: (0.3, 0.05), 2020: (0.3, 0.3), 2024: (0.3, 0.4)})
    halves = elites.in_halves(elites.with_periods(comparisons.counted(result)))
    media, business = (
        comparisons.shifts(elites.narrowed(result, halves, elite)).iloc[0]
        for elite in ("the media", "business and the rich")
    )
    assert media["clear"] and media["low"] < 0.325 < media["high"]
    assert not business["clear"]


def test_a_phase_that_only_later_years_have_is_not_taken_for_a_trend():
    calm, angry = speech("nurses", "nurses", "bankers"), speech("bankers", "bankers", "bankers")
    result = fitted(
        speaker=[f"Speaker {number}" for number in range(90)],
        date=["1976", "1980"] * 15 + ["2016", "2020"] * 30,
        phase=np.repeat(["general", "general", "primary"], 30),
        text=np.repeat([calm, calm, angry], 30),
    )
    found = changes.trend_finding(result, elites.pooled(comparisons.counted(result)))
    assert found.statement.sentence == (
        "We cannot say that these speeches attacked elites more or less from 2016 to 2020 "
        "than from 1976 to 1980, leaving out primary speeches."
    )


@pytest.mark.parametrize(
    ("dates", "periods"),
    [
        (["2024-01-05", "2025-03-01", ""], ["2024-01", "2025-03"]),
        (["2016-01-05", "2024-03-01"], ["2016", "2024"]),
        (["2024", "2024-03-01"], ["2024", "2024"]),
        (["", ""], []),
    ],
)
def test_periods_are_as_fine_as_the_dates_allow(dates, periods):
    result = fitted(date=dates, text=speech("bankers"))
    assert elites.with_periods(comparisons.counted(result))["period"].tolist() == periods
    assert set(tables(result)["elite_trend"]["period"]) == set(periods)


def test_a_corpus_with_no_attack_names_no_leader():
    result = fitted(speaker=["Lind", "Okoro"] * 2, text=speech("nurses"))
    assert findings.summary(result).startswith("No paragraph was flagged")
