"""What is said of the estimates, and the input that would make it misleading."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from benchmarks import partisanship_simulation as simulation
from polispeech.analyses.partisanship import charts
from polispeech.analyses.partisanship.model import Settings, findings, fit, from_count_tables
from polispeech.analyses.partisanship.model.design import Design
from polispeech.analyses.partisanship.model.periods import describe_periods, period_of
from polispeech.analyses.partisanship.model.tables import tables
from polispeech.errors import InputError


@pytest.fixture(scope="module")
def growing():
    """Constant partisanship in thin speech that grows, and its fit by the rule that runs lowest."""
    made = simulation.simulate([1.5, 1.5], [30, 1000], phrases=400, seed=1)
    settings = Settings(subsamples=20, shuffles=1, rule="robust")
    return made.truth, fit(from_count_tables(*made.tables(), settings), settings)


def test_the_penalised_interval_covers_the_truth_where_its_noise_does_not(growing):
    truth, result = growing
    chosen = "estimator == 'penalized' and parties == 'real'"
    assert result.series.query(chosen)["high"].iloc[0] < truth[0]
    for shown in (result.line("penalized"), tables(result)["series"].query(chosen)):
        assert ((shown["low"] <= truth) & (truth <= shown["high"])).all()


def test_with_a_covariate_and_no_adjusted_interval_the_models_noise_is_never_called_an_interval(
    growing,
):
    result = replace(growing[1], held_constant=("state",))
    said = str(findings.level(result, "penalized", "2"))
    assert "interval" not in said and "the true figure may be well above" in said
    for name, table in tables(result).items():
        if "low" in table:
            biased = table.query("estimator != 'leave_out'") if "estimator" in table else table
            assert not biased["interval"].str.contains("interval").any(), name
    line = charts.Line("Real", result.line("penalized"))
    for chart in (charts.series([line]), charts.by_topic(result.topics)):
        assert "sampling noise only" in chart.layout.title.text


def test_more_speech_is_not_reported_as_a_rise(growing):
    result = growing[1]
    assert result.changes.set_index("estimator")["low"]["penalized"] > 0
    said = findings.change(result, "penalized")
    assert "no clear change" in said.sentence


@pytest.mark.parametrize(
    "names",
    [
        ["Q4 2019", "Q1 2020", "Q2 2020"],
        ["Dec 2019", "January 2020", "Feb 2020"],
        ["12/2019", "1/2020", "10/2020"],
        ["2019-12", "2020-01", "2020-10"],
        ["session 2", "session 9", "session 10"],
    ],
)
def test_periods_without_dates_are_put_in_time_order(names):
    notes = []
    period = pd.Series(names[::-1], name="period")
    assert describe_periods(period, pd.Series([""] * 3), notes)["period"].tolist() == names
    assert not notes


def test_a_periods_spellings_are_one_and_a_guessed_order_is_stated():
    notes = []
    period = period_of(pd.DataFrame({"era": ["Before", "After", "before"]}), "era")
    periods = describe_periods(period, pd.Series([""] * 3), notes)
    assert periods["period"].tolist() == ["Before", "After"]
    assert "follows the file: Before, After" in notes[0]


@pytest.mark.parametrize("form", ["{},5", "{},000", "{}%"])
def test_a_quantity_as_people_write_it_is_not_read_as_categories(form):
    def design(values):
        return Design.from_tables(pd.DataFrame({"age": values}), pd.DataFrame(index=range(20)))

    typed, clean = (design([f.format(n) for n in range(30, 50)]) for f in (form, "{}"))
    assert typed.numeric == ("age",)
    assert typed.features == pytest.approx(clean.features)
    with pytest.raises(InputError, match="holds numbers, but not for 1 "):
        design([*map(str, range(30, 49)), "NA"])


@pytest.mark.parametrize("kind", ["covariates", "varying"])
def test_a_covariate_that_gives_the_side_away_is_refused(kind):
    counts, speakers = simulation.simulate([1.5], [20], speakers=(6, 6)).tables()
    speakers["majority"] = np.where(speakers["party"] == "Harbor", "yes", "no")
    with pytest.raises(InputError, match="No value of “majority” has speakers of both sides"):
        from_count_tables(counts, speakers, Settings(**{kind: ("majority",)}))
