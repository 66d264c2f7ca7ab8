"""How far to trust the partisanship estimators.

    python -m benchmarks.partisanship_validation [rule intervals adjustment trends shipped passages]

The part rule needs POLISPEECH_DATA.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from benchmarks import partisanship_simulation as simulation
from benchmarks.harness import run_checks, shipped_fit
from polispeech.analyses.partisanship.analysis import ANALYSIS
from polispeech.analyses.partisanship.model import (
    Settings,
    findings,
    fit,
    from_count_tables,
)
from polispeech.analyses.partisanship.model.adjusted import HALVINGS, adjusted, halve, uncertainty
from polispeech.analyses.partisanship.model.counts import B, Counts
from polispeech.analyses.partisanship.model.design import Design, collapse
from polispeech.analyses.partisanship.model.fitting import make_refitter
from polispeech.analyses.partisanship.model.leave_out import leave_out
from polispeech.analyses.partisanship.model.measures import Model
from polispeech.analyses.partisanship.model.path import PATH, fit_at, largest_penalties
from polispeech.analyses.partisanship.model.penalized import (
    columns_of,
    empty_estimates,
    fit_penalized,
)
from polispeech.analyses.partisanship.model.plug_in import plug_in
from polispeech.analyses.partisanship.model.pooled import Pools, pooled_measures
from polispeech.analyses.partisanship.model.resampling import Speakers
from polispeech.corpus.builtin import builtins, congress
from polispeech.corpus.tables import read_table
from polispeech.wording import with_interval

RUNS = 100


def penalized(counts: Counts, side: np.ndarray) -> np.ndarray:
    """By the default rule, with every row another person."""
    return pooled_measures(counts, side, Design.none(len(side)), Pools.of(counts)).posterior[:, 0]


def fit_at_penalties(
    counts: Counts, side: np.ndarray, design: Design, penalties: np.ndarray
) -> Model:
    """Fit every phrase at its given λ, on the scale of the summed log-likelihood."""
    cells = collapse(design, counts.period, counts.periods, side, counts.words)
    columns = columns_of(counts)
    estimates = empty_estimates(cells, columns)
    fit_at(cells, columns, penalties, np.isinf(penalties), estimates)
    return Model(counts, side, design, estimates)


def poisson_means(model: Model, phrase: int) -> np.ndarray:
    """The fitted mean of one phrase's count in each row."""
    counts, design, estimates = model.counts, model.design, model.estimates
    pairs = slice(*counts.phrase_start[phrase : phrase + 2])
    rate, loading = np.zeros((counts.periods, design.strata)), np.zeros(counts.periods)
    rate[counts.pair_period[pairs]] = estimates.rate[pairs]
    loading[counts.pair_period[pairs]] = estimates.loading[pairs]
    utility = (design.features @ estimates.effects[phrase])[design.profile]
    utility += np.where(model.side == B, loading[counts.period], 0.0)
    return counts.words * rate[counts.period, design.stratum] * np.exp(utility)


def brute_force_bic(
    counts: Counts, side: np.ndarray, design: Design
) -> tuple[np.ndarray, np.ndarray]:
    """Phrases by steps: the penalties, and footnote 15's BIC from a cold fit's every mean."""
    cells = collapse(design, counts.period, counts.periods, side, counts.words)
    penalties = np.outer(largest_penalties(cells, columns_of(counts)), PATH)
    observed = np.zeros((counts.phrases, len(side)))
    observed[np.repeat(counts.pair_phrase, np.diff(counts.pair_start)), counts.row] = counts.count
    bic = np.zeros(penalties.shape)
    for step, penalty in enumerate(penalties.T):
        model = fit_at_penalties(
            counts, side, design, np.where((step > 0) & (penalty > 0), penalty, np.inf)
        )
        means = np.array([poisson_means(model, phrase) for phrase in range(counts.phrases)])
        free = np.bincount(counts.pair_phrase, model.estimates.loading != 0, counts.phrases)
        deviance = 2 * (means - special.xlogy(observed, means)).sum(axis=1)
        bic[:, step] = deviance + free * np.log(len(side))
    return penalties, bic


def excess_bic(counts: Counts, side: np.ndarray, design: Design) -> np.ndarray:
    """By phrase: the brute-force BIC at the penalty that we choose, less its minimum."""
    penalties, bic = brute_force_bic(counts, side, design)
    chosen = fit_penalized(counts, side, design, "bic").estimates.penalty
    step = np.abs(penalties - chosen[:, None]).argmin(axis=1)
    return bic[np.arange(len(bic)), step] - bic.min(axis=1)


def rule() -> None:
    path = builtins()[congress.COUNTED].locate()
    tables = read_table(path), read_table(path.with_name(congress.COUNTED_SPEAKERS))
    data = from_count_tables(*tables, Settings())
    counts, side = data.counts, data.side
    print(f"109th Congress, {len(side)} speakers: plug-in {plug_in(counts, side)[0]:.6f}, ", end="")
    print(f"leave-out {leave_out(counts, side)[0]:.6f}")
    for name in ("pooled", "robust", "bic", "cv"):
        refitter = make_refitter(data, Settings(rule=name))
        random = np.mean([refitter.shuffled(number).series[0, 2] for number in range(20)])
        print(
            f"  {name}: real {refitter.measures(side).posterior[0, 0]:.4f}, shuffled {random:.4f}"
        )

    members = simulation.congress(3000, 12, states=20)
    uses = 5 * simulation.paper_frequencies(200)
    simulated, sides, full = simulation.congress_problem(members, uses, 1e7)
    for name, problem in {
        "109th Congress": (counts, side, data.design),
        "12 simulated periods": (simulated, sides, Design.none(len(sides))),
        "with covariates": (simulated, sides, full),
    }.items():
        excess = excess_bic(*problem)
        same = f"{(excess < 1e-6).sum()} of {len(excess)}"
        print(f"BIC, {name}: {same} at the brute-force minimum, worst excess {excess.max():.1e}")


def simulated_intervals(
    estimator: Callable[..., np.ndarray], runs: int, strength: float, words: int, **shape: Any
) -> tuple[float, np.ndarray, np.ndarray]:
    """The truth, and each run's estimate and margin."""
    values, margins = [], []
    for seed in range(runs):
        made = simulation.simulate([strength], [words], seed=1000 + seed, **shape)
        speakers = Speakers(np.arange(len(made.side)), made.counts.period, made.side, 1)
        sides = [
            speakers.subsample(np.random.default_rng([seed, number // 2, 1]), number % 2 == 1)
            for number in range(100)
        ]
        draws = [estimator(made.counts, side) for side in sides]
        values.append(estimator(made.counts, made.side)[0])
        errors = speakers.leave_out_errors if estimator is leave_out else speakers.errors
        margins.append(speakers.margins(errors(np.array(draws)))[0])
    return made.truth[0], np.array(values), np.array(margins)


def coverage(*case: Any, **shape: Any) -> str:
    truth, values, margins = simulated_intervals(*case, **shape)
    true, own = (np.mean(np.abs(values - at) <= margins) for at in (truth, values.mean()))
    return f"truth {truth:.4f}, mean {values.mean():.4f}; covers it {true:.1%}, the mean {own:.1%}"


def intervals() -> None:
    cases = {
        "50 + 50 speakers": (1.5, 200, {}),
        "with habits": (1.5, 200, {"habit": 300}),
        "with habits, talkative": (1.5, 1000, {"habit": 300}),
        "15 + 15": (1.5, 200, {"speakers": (15, 15)}),
        "30 + 90": (1.5, 200, {"speakers": (30, 90)}),
        "weak": (0.7, 200, {}),
        "thin": (1.5, 30, {}),
        "no partisanship": (0.0, 200, {}),
    }
    for name, (strength, words, shape) in cases.items():
        print(
            f"leave-out, {name}: {coverage(leave_out, 200, strength, words, **shape)}", flush=True
        )
    for words in (200, 1000):
        print(f"penalised, noise only, {words} phrases: {coverage(penalized, 40, 1.5, words)}")


def adjusted_runs(
    runs: int, strength: float, halvings: int = HALVINGS, **shape: Any
) -> pd.DataFrame:
    """For each run with a confounder: truth, value, margin, and leave_out, which ignores it."""
    rows = []
    for seed in range(runs):
        made, design = simulation.confounded(strength, seed=2000 + seed, **shape)
        counts, side = made.counts, made.side
        speakers = Speakers(np.arange(len(side)), counts.period, side, 1)
        halves = [halve(counts, design, speakers, [seed, number]) for number in range(halvings)]
        margin = uncertainty(counts, design, side, halves).margin
        rows.append(np.r_[made.truth, adjusted(counts, halves), margin, leave_out(counts, side)])
    return pd.DataFrame(rows, columns=["truth", "value", "margin", "leave_out"])


def adjustment() -> None:
    states = {"places": 50, "speakers": 400}
    cases: dict[str, tuple[float, dict[str, Any]]] = {
        "two places, 20% and 80% B": (1.5, {}),
        "with habits": (1.5, {"habit": 300}),
        "30 phrases each": (1.5, {"verbosity": 30}),
        "weak": (0.7, {}),
        "strong": (4.0, {}),
        "10% and 50% B": (1.5, {"of_b": (0.1, 0.5)}),
        "60 speakers": (1.5, {"speakers": 60}),
        "50 places of 8": (1.5, states),
        "50 places of 2": (1.5, {"places": 50, "speakers": 100}),
        "no partisanship": (0.0, {}),
        "no partisanship, habits": (0.0, {"habit": 300}),
        "no partisanship, 50 places of 8": (0.0, states),
    }
    for name, (strength, shape) in cases.items():
        runs = adjusted_runs(RUNS, strength, **shape)
        height = runs[["truth", "value", "leave_out"]].mean() - 0.5
        covered = ((runs["value"] - runs["truth"]).abs() <= runs["margin"])[runs["margin"].notna()]
        share = f" ({height['value'] / height['truth']:.0%} of its height)" if strength else ""
        truth, value, unadjusted = height + 0.5
        print(
            f"{name}: truth {truth:.4f}, adjusted {value:.4f}{share}, leave-out {unadjusted:.4f}; "
            f"{covered.mean():.1%} of {len(covered)} intervals cover, and are "
            f"{runs['margin'].mean() / 1.96 / runs['value'].std():.1f} times the width needed",
            flush=True,
        )


def trends() -> None:
    cases = {
        "constant, speech grows from 100 to 1,600": ([1.5] * 5, 100 * 2 ** np.arange(5)),
        "constant, speech grows from 2,000 to 32,000": ([1.5] * 5, 2000 * 2 ** np.arange(5)),
        "a rise, 2,000 phrases each": ([0.5, 0.5, 0.5, 1.25, 2.0], [2000] * 5),
    }
    for name, case in cases.items():
        runs = [simulation.simulate(*case, speakers=(100, 100), seed=seed) for seed in range(10)]
        print(f"{name}\n  {'truth':10}", runs[0].truth.round(4))
        for estimator in (plug_in, leave_out, penalized):
            mean = np.mean([estimator(run.counts, run.side) for run in runs], axis=0)
            print(f"  {estimator.__name__:10}", mean.round(4))


def shipped() -> None:
    """The shipped fits: their latest period, the height that the model keeps, and the placebos."""
    for name in ANALYSIS.shipped_fits:
        result = shipped_fit(ANALYSIS.name, name)
        period, leading = findings.default_period(result), result.leading_estimator
        latest = findings.at(result.line(leading), period)[["value", "low", "high"]]
        means = result.series.groupby(["parties", "estimator"])["value"].mean()
        heights = means["real"] - 0.5
        unseen = result.validation.query("estimator == 'penalized'")["out_of_sample"].mean() - 0.5
        print(
            f"{name}, {period}: {with_interval(*latest, '.3f')}; a minute "
            f"{with_interval(*findings.after_a_minute(result, period), '.2f')}. The model keeps "
            f"{heights['penalized']:.4f} of the leave-out's height of {heights['leave_out']:.4f}, "
            f"and {unseen:.4f} on unseen speakers.\n"
            f"  Shuffled: {means['random'].drop('jensen').round(4).to_dict()}"
        )


def passages() -> None:
    """The held-out curve's interval, against the curve's own mean over simulations."""
    settings = Settings(subsamples=0, shuffles=1)
    for name, habit in (("no habits", np.inf), ("with habits", 300)):
        curves = []
        for seed in range(60):
            made = simulation.simulate([1.5], [200], habit=habit, seed=seed)
            curve = fit(from_count_tables(*made.tables(), settings), settings).posterior
            curves.append(curve[curve["phrases"] == 30])
        runs = pd.concat(curves)
        mean = runs["held_out"].mean()
        covered = ((runs["held_out_low"] <= mean) & (mean <= runs["held_out_high"])).mean()
        print(
            f"30 phrases, {name}: model {runs['value'].mean():.1%}, held out {mean:.1%}, ", end=""
        )
        print(f"whose interval covers that mean {covered:.0%}")


if __name__ == "__main__":
    run_checks(rule, intervals, adjustment, trends, shipped, passages)
