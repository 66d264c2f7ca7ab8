"""The court model against planted truth. Needs the shipped fits; takes about five minutes.

python -m benchmarks.court_validation [CHECK ...]

fictional: the shipped fictional court, from sound to table, beside its true tones.
placebo: a placebo court, with nothing planted, from sound to table.
intervals: many courts whose audio scores are simulated, to count how often they are right.
tossed_votes: the shipped court with its votes tossed anew, to count false links with the vote.
pitch: the real pitch table.
"""

import numpy as np
import pandas as pd
from scipy.special import expit

from benchmarks.harness import run_checks, shipped_fit
from polispeech.analyses.court import model as court
from polispeech.analyses.court.analysis import fictional_recordings
from polispeech.analyses.court.model import fiction, votes
from polispeech.analyses.court.model.flow import fit_conversation
from polispeech.analyses.court.model.gaps import gap_tables
from polispeech.progress import silent

COURTS = 20


def report(title: str, fit: court.Fit, planted: bool) -> None:
    utterances = fit.utterances
    truth = utterances["true_tone"] == "skeptical"
    right = ((utterances["by_ear"] > 0.5) == truth).mean()
    print(f"\n{title}: {len(utterances)} utterances, {right:.1%} right by sound alone")
    justices = fit.justices.query("measure == 'skepticism'").set_index("justice")
    justices = justices.assign(true=fiction.true_gaps(utterances))
    print(justices[["true", "gap", "low", "high", "clear"]].round(3).to_string())
    cells = fit.cells.query("measure == 'skepticism' and clear")
    print("clear cells:", cells.groupby("justice")["issue"].agg(list).to_dict())
    effects = fit.conversation.set_index("term").loc[list(fiction.EFFECTS)]
    print(effects.assign(planted=pd.Series(fiction.EFFECTS) if planted else 0).round(2).to_string())
    print(fit.votes.query("controls == 'justice and case'").round(3).to_string())
    print("clear words:", fit.words.query("clear")[["justice", "word"]].to_numpy().tolist())
    print("clear word gaps:", fit.justices.query("measure != 'skepticism'")["clear"].sum())
    print(fit.voices.speakers[["accuracy", "text_accuracy", "majority"]].mean().round(3).to_dict())


def fictional() -> None:
    report("Fictional court", shipped_fit("court", "fictional"), planted=True)


def placebo() -> None:
    heard, labels = fiction.fictional_court(seed=1, planted=False)
    fit = court.fit_tone(heard, fictional_recordings(heard, labels), court.Settings())
    report("Placebo court", fit, planted=False)


def simulated(seed: int, planted: bool, noise: float) -> tuple[pd.DataFrame, ...]:
    """One court whose sound is replaced by a calibrated score: the true tone plus noise."""
    heard, labels = fiction.fictional_court(cases=20, seed=seed, planted=planted)
    rows = heard.utterances.assign(unit=heard.utterances["case"])
    truth = rows["true_tone"] == "skeptical"
    speakers = truth[labels.index].groupby(rows["justice"]).agg(labels="size", share="mean")
    prior = rows["justice"].map(speakers["share"])
    signal = np.random.default_rng(seed).normal(truth, noise)
    by_ear = expit((signal - 0.5) / noise**2 + np.log(prior / (1 - prior))).to_numpy()
    talk = fit_conversation(rows, by_ear[None], speakers, True, 30, seed, silent)
    draws = [rows.assign(total=weights * drawn, weight=weights) for weights, drawn in talk.draws]
    tables = gap_tables(rows.assign(total=talk.skepticism, weight=1.0), draws)
    return *tables, talk.effects.set_index("term").loc[list(fiction.EFFECTS)]


def coverage(noise: float) -> None:
    placebos = [simulated(seed, False, noise) for seed in range(COURTS)]
    justices = pd.concat(found[0] for found in placebos)
    print(
        f"\nnoise {noise}, {COURTS} placebo courts: intervals of gaps hold 0 in "
        f"{((justices['low'] < 0) & (justices['high'] > 0)).mean():.1%};",
        f"some justice clear in {sum(found[0]['clear'].any() for found in placebos)};",
        f"some cell clear in {sum(found[1]['clear'].any() for found in placebos)}",
    )
    nulls = pd.concat(found[2] for found in placebos)
    held = (nulls["low"] < 0) & (nulls["high"] > 0)
    print("placebo effects that hold 0:", held.groupby("term").mean().to_dict())
    effects = pd.concat(simulated(seed, True, noise)[2] for seed in range(COURTS))
    planted = effects.index.map(fiction.EFFECTS)
    effects = effects.assign(
        planted=planted, held=effects["low"].le(planted) & effects["high"].ge(planted)
    )
    print(effects.groupby("term")[["planted", "log_odds", "held"]].mean().round(2).to_string())


def intervals() -> None:
    coverage(noise=0.5)  # right about 85% of the time
    coverage(noise=1.1)  # about 68%, as in the paper


def tossed_votes(tosses: int = 200) -> None:
    rows = shipped_fit("court", "fictional").utterances
    rows = rows.assign(total=rows["by_ear"], weight=1.0)
    table = votes.directed({"skepticism": rows})
    rng = np.random.default_rng(0)
    tossed = (table.assign(liberal_vote=rng.integers(2, size=len(table))) for _ in range(tosses))
    found = pd.concat(votes.regressions(one, "liberal_vote", ["skepticism"]) for one in tossed)
    false = (found["low"] > 0) | (found["high"] < 0)
    print(f"\nfalse links in {tosses} tosses:", false.groupby(found["controls"]).mean().to_dict())


def pitch() -> None:
    fit = shipped_fit("court", "pitch")
    print("\n" + fit.votes.round(4).to_string())
    print(f"cells tested {fit.cells['p_value'].count()}, clear {fit.cells['clear'].sum()}")


if __name__ == "__main__":
    run_checks(fictional, placebo, intervals, tossed_votes, pitch)
