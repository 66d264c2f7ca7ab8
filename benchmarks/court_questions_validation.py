"""Skeptical questions and forecasts on the real Court. Needs POLISPEECH_DATA; takes two minutes.

python -m benchmarks.court_questions_validation [CHECK ...]

sides: how many utterances have a side, and how often the order of speaking gives a wrong one.
classifier: the turn classifier on the labelled arguments that it was not designed or trained on.
beyond_words: whether skepticism predicts votes beyond counts of words, within justice and case.
forecasts: the shipped forecasts, beside counts of words alone and two harder tests.
pdf: the 2024 term's arguments printed as the Court prints them, and read back.
placebo: the shipped turns, with each case's sides swapped at random.
"""

import dataclasses
import textwrap
import time
import zlib
from functools import cache

import numpy as np
import pandas as pd

from benchmarks.harness import run_checks, shipped_fit
from polispeech.analyses.court.analysis import Inputs, arguments_task
from polispeech.analyses.court.model import Settings, accuracy, forecast, skepticism, votes
from polispeech.analyses.court.model.hearings import OPPOSITE, PETITIONER
from polispeech.analyses.court.model.names import surnames
from polispeech.analyses.court.model.questioning import questions, score_turns
from polispeech.analyses.court.model.shares import share_table
from polispeech.analyses.court.readers.archive import read_archive, turn_labels
from polispeech.analyses.court.readers.exchanges import exchanges
from polispeech.analyses.court.readers.lectern import advocate_sides, turn_sides
from polispeech.analyses.court.readers.oyez import Argument
from polispeech.analyses.court.readers.transcript import read_argument
from polispeech.progress import silent
from polispeech.stats.classification import auc
from polispeech.store import Workspace
from sample_data import make_formats

SWAPS = 40
arguments = cache(lambda: read_archive(Workspace().downloads))
turns = cache(lambda: exchanges(arguments()))


def sides() -> None:
    rows = []
    for argument in arguments():
        described = advocate_sides(argument.case)
        stated = {person.name: side for person, side in described.items()}
        bare = dataclasses.replace(argument, case=dataclasses.replace(argument.case, advocates=()))
        pairs = zip(turn_sides(argument), turn_sides(bare), strict=True)
        for (_, turn, advocate, side), (*_, by_order) in pairs:
            rows += [(side, stated.get(advocate, ""), by_order)] * len(turn.blocks)
    table = pd.DataFrame(rows, columns=["side", "stated", "by_order"])
    both = table[(table["stated"] != "") & (table["by_order"] != "")]
    print(f"{(table['side'] != '').mean():.1%} of {len(table):,} utterances have a side.")
    wrong = (both["stated"] != both["by_order"]).mean()
    print(f"With descriptions hidden, the order contradicts them in {wrong:.2%} of {len(both):,}.")


def classifier() -> None:
    rows = turn_labels().merge(turns())
    held_out = rows["argument"].map(lambda name: zlib.crc32(name.encode()) % 5 == 0)
    test = rows[held_out]
    scored = score_turns(test, skepticism.train(rows[~held_out], rows["label"][~held_out]))
    print(rows["label"].value_counts().to_dict(), f"{len(test)} held out")
    chore, flagged = test["label"] == skepticism.HOUSEKEEPING, scored["housekeeping"]
    found = test["weight"][chore & flagged].sum()
    print(f"Housekeeping: precision {found / test['weight'][flagged].sum():.2f},", end=" ")
    print(f"recall {found / test['weight'][chore].sum():.2f}, weighted to all turns")
    rest = scored[~chore]
    truth, chance = (rest["label"] == skepticism.CHALLENGES).to_numpy(), rest["skeptical"]
    print(
        f"Challenges among the rest: AUC {auc(truth, chance.to_numpy()):.3f}, by length alone "
        f"{auc(truth, rest['words'].to_numpy()):.3f}; right {np.mean((chance > 0.5) == truth):.2f};"
        f" calibration error {accuracy.calibration_error(truth, chance.to_numpy()):.3f}"
    )


def beyond_words() -> None:
    fit = shipped_fit("court", "sitting").questioning
    labelled = fit.turns.merge(turn_labels(), how="left")["label"].notna().to_numpy()
    table = forecast.features(questions(fit.turns[~labelled], fit.arguments), fit.arguments)
    measures = ["rate", "words", "turns", "interruptions"]
    table = (table[measures] / table[measures].std()).reset_index().merge(fit.forecasts)
    table = table[table["voted"] != ""]
    table = table.assign(case=table["docket"], vote=table["voted"] == PETITIONER)
    print(votes.regressions(table, "vote", measures).tail(len(measures)).round(3).to_string())


def forecasts() -> None:
    fit = shipped_fit("court", "sitting").questioning
    voted = fit.forecasts.set_index(forecast.KEYS)["voted"]

    def report(title: str, chances: pd.Series) -> None:
        made = pd.DataFrame({"for_petitioner": chances, "voted": voted}).dropna().reset_index()
        print(title, accuracy.scorecard(made, fit.arguments).round(3).to_string(), sep="\n")

    table = forecast.features(questions(fit.turns, fit.arguments), fit.arguments)
    report("As shipped", fit.forecasts.set_index(forecast.KEYS)["for_petitioner"])
    print(accuracy.error_rates(fit.forecasts).query("new_format").round(2).to_string())
    tested = voted[(voted != "") & (voted.index.get_level_values("term") >= 2012)] == PETITIONER
    print(f"All since 2012: AUC {_auc(tested, fit.forecasts.set_index(forecast.KEYS)):.3f}")
    by_words = pd.DataFrame({"for_petitioner": -table["words"]})
    for new, part in tested.groupby(tested.index.get_level_values("term") >= accuracy.NEW_FORMAT):
        print(f"Counts of words alone, new format {new}: AUC {_auc(part, by_words):.3f}")
    models = forecast.train_by_term(table, voted)
    unmet = models[~models.index.str.contains(" with | of ")]
    report("As if every justice were new", forecast.predict_by_term(table, unmet))
    early = turn_labels().merge(turns()).query("argument < '2012'")
    scored = score_turns(turns(), skepticism.train(early, early["label"]))
    table = forecast.features(questions(scored, fit.arguments), fit.arguments)
    models = forecast.train_by_term(table, voted.reindex(table.index).fillna(""))
    report("With only the labels from before 2012", forecast.predict_by_term(table, models))


def _auc(happened: pd.Series, made: pd.DataFrame) -> float:
    return auc(happened.to_numpy(), made["for_petitioner"][happened.index].to_numpy())


def pdf() -> None:
    workspace, seconds, made = Workspace(), [], []
    recent = [one for one in arguments() if one.case.term == 2024][::5]
    for argument in recent:
        content = _printed(argument)
        started = time.process_time()
        read, notes = read_argument("a.pdf", content)
        task = arguments_task(workspace, [read], notes, Inputs(), Settings())
        made.append(task.compute(silent).questioning.forecasts)
        seconds.append(time.process_time() - started)
    shipped = shipped_fit("court", "sitting").questioning.forecasts
    shipped = shipped.assign(justice=shipped["justice"].map(surnames(set(shipped["justice"]))))
    both = pd.concat(made).merge(shipped, on=forecast.KEYS)
    apart = (both["for_petitioner_x"] - both["for_petitioner_y"]).abs()
    print(
        f"{len(both)} of {sum(map(len, made))} forecasts in {len(recent)} PDFs match a shipped one,"
        f" within {apart.mean():.3f} on average and {apart.max():.3f} at most. CPU time to the "
        f"fit: median {np.median(seconds):.1f} s, longest {max(seconds):.1f} s."
    )


def _printed(argument: Argument) -> bytes:
    """Pages of 25 numbered lines, with a heading for each advocate."""
    case, day = argument.case, argument.day
    described = {person.identifier: text for person, text in case.advocates}
    cover = [f"{case.parties[0].upper()}, )", "Petitioner, )", f"v. ) No. {case.docket}"]
    cover += [f"{case.parties[1].upper()}, )", "Respondent. )", "- " * 15]
    lines, lectern = [], None
    for turn in (turn for section in argument.sections for turn in section if turn.speaker):
        name = surnames([turn.speaker.name])[turn.speaker.name].upper()
        on_bench = argument.on_bench(turn)
        if not on_bench and turn.speaker != lectern:
            lectern = turn.speaker
            role = described.get(lectern.identifier, "").upper()
            lines += [f"ORAL ARGUMENT OF {lectern.name.upper()}", *textwrap.wrap(role, 50)]
        said = " ".join(text for _, _, text in turn.blocks)
        lines += textwrap.wrap(f"{'JUSTICE' if on_bench else 'MR.'} {name}: {said}", 50)
    pages = [[*cover, f"{day:%A, %B} {day.day}, {day.year}"]]
    pages += [lines[at : at + 25] for at in range(0, len(lines), 25)]
    numbered = [[f"{at} {line}" for at, line in enumerate(page, 1)] for page in pages]
    return make_formats.pdf(numbered, head="Official - Subject to Final Review", step=26)


def placebo() -> None:
    fit = shipped_fit("court", "sitting").questioning
    measures = ["skeptical", "words", "interruptions"]
    keys = ["case", "justice", "issue", "term", "target"]
    asked = questions(fit.turns, fit.arguments).groupby(keys, as_index=False)[measures].sum()
    cases, random = pd.factorize(asked["case"])[0], np.random.default_rng(0)
    tables = []
    for _ in range(SWAPS):
        swapped = (random.random(cases.max() + 1) < 0.5)[cases]
        target = asked["target"].mask(swapped, asked["target"].map(OPPOSITE))
        tables.append(share_table(asked.assign(target=target, side="")).dropna(subset="low"))
    table = pd.concat(tables).query("term == 0")
    table = table.assign(misses=(table["low"] > 0.5) | (table["high"] < 0.5))
    rates = table.groupby([table["issue"] != "", "measure"])[["clear", "misses"]].mean()
    print(rates.rename_axis(["by issue", "measure"]).round(4))


if __name__ == "__main__":
    run_checks(sides, classifier, beyond_words, forecasts, pdf, placebo)
