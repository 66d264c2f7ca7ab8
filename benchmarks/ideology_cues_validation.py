"""Measure what docs/figures/ideology.md says of the lexicon. Needs POLISPEECH_DATA.

python -m benchmarks.ideology_cues_validation [CHECK ...]

`novels` reads the plain-text novels in the folder POLISPEECH_NOVELS. `layers` learns a lexicon,
which takes a minute.
"""

import os
import re
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from benchmarks.harness import run_checks
from benchmarks.ideology_validation import QUICK, report, shipped
from polispeech.analyses.ideology import model as ideology
from polispeech.analyses.ideology.congress_reference import congress_reference
from polispeech.analyses.ideology.model.cues import find_cues
from polispeech.analyses.ideology.model.speeches import (
    NOT_POLITICAL,
    NOTHING_TELLING,
    score_speeches,
)
from polispeech.corpus import Corpus
from polispeech.paths import data_file
from polispeech.store import Workspace
from polispeech.store.corpora import open_corpus

GRADES = Path(__file__).parent / "ideology_highlights.csv"
corpus_named = partial(open_corpus, Workspace())


def _party(name: str, speeches: pd.DataFrame) -> None:
    """A speech with no score counts as a tie. A side is named if the interval leaves out 50%."""
    speeches = speeches[speeches["party"].isin(["D", "R"])]
    republican, right = speeches["party"] == "R", speeches["right"].fillna(0.5)
    named = (speeches["right_low"] > 0.5) | (speeches["right_high"] < 0.5)
    if republican.nunique() == 2:
        print(
            f"{name}, {len(speeches):,} speeches: AUC {roc_auc_score(republican, right):.3f}; "
            f"called wrong {(right[~republican] > 0.5).mean():.1%} of D and "
            f"{(right[republican] < 0.5).mean():.1%} of R; "
            f"scored {speeches['right'].notna().mean():.1%}; of {named.sum():,} clear "
            f"intervals, on the wrong side {((right > 0.5) != republican)[named].mean():.1%}"
        )


def party() -> None:
    _party("floor, 300 words or more", shipped("floor").speeches.query("words >= 300"))
    campaigns = shipped().speeches
    _party("campaigns_all", campaigns)
    _party("  500 words or more", campaigns.query("words >= 500"))
    for column in ("delivery", "election"):
        for value, speeches in campaigns.groupby(column):
            _party(f"  {column} {value or 'unknown'}", speeches)
    _party("debates since 2000", shipped("debates").speeches.query("date >= '2000'"))
    _party("conventions, 300 words or more", shipped("conventions").speeches.query("words >= 300"))
    _party("sotu since 2000", shipped("sotu").speeches.query("date >= '2000'"))


def _scored_at_any_date(corpus: Corpus) -> pd.DataFrame:
    scores = score_speeches(corpus, replace(shipped().lexicon, years=()))[0]
    return scores.join(corpus.documents[["party", "date"]])


def early_speeches() -> None:
    """What the scores that are withheld before 2000 would be. Members are held out."""
    record = corpus_named("record")
    record = _scored_at_any_date(record.subset(record.words >= 300))
    for start, speeches in record.groupby(record["date"].str[:3] + "0s"):
        _party(f"record of the {start}, 300 words or more", speeches)
    _party("record before 2000", record.query("date < '2000'"))
    _party("record since 2000", record.query("date >= '2000'"))
    early = [
        _scored_at_any_date(corpus.subset(corpus.column("date").between("1954", "2000", "left")))
        for corpus in map(corpus_named, ("debates", "sotu"))
    ]
    _party("debates and sotu, 1954 to 1999", pd.concat(early, ignore_index=True))


def nothing_telling() -> None:
    """Scored speeches with no highlight, which are given no side, and those with one."""
    for name in ("floor", "campaigns_all"):
        scored = shipped(name).speeches.dropna(subset="right")
        _party(f"{name}, no highlight", scored[scored["note"] == NOTHING_TELLING])
        _party(f"{name}, some highlight", scored[scored["note"] == ""])


def eras() -> None:
    """Held-out members' documents, joined to the length of a speech, by each era's edition."""
    lexicon = shipped().lexicon
    for name in ("senate_press", "press", "floor"):
        corpus = corpus_named(name)
        rows = corpus.documents.assign(words=corpus.words).query("party in ('D', 'R')")
        rows = rows[rows["words"] >= 150].sample(frac=1, random_state=0)
        rows["part"] = rows.groupby("speaker_id")["words"].cumsum() // 2500
        joined = rows[rows["part"] < 5].groupby(["speaker_id", "party", "part"], as_index=False)
        joined = joined["text"].agg("\n\n".join)
        for era, date in (("early", "2006"), ("latest", "2025")):
            texts = Corpus(joined.assign(id="", speaker="", date=date))
            scores = score_speeches(texts, lexicon)[0]
            _party(f"{name}, by the {era} edition", scores.assign(party=joined["party"]))


def novels() -> None:
    if not (folder := os.environ.get("POLISPEECH_NOVELS")):
        print("Skipped: set POLISPEECH_NOVELS to a folder of novels as .txt files.")
        return
    for path in sorted(Path(folder).rglob("*.txt")):
        chapters = re.split(r"(?im)^chapter ", path.read_text(encoding="utf-8"))[1:]
        corpus = Corpus.from_frame(pd.DataFrame({"text": chapters}), language="english")
        scores = score_speeches(corpus, shipped().lexicon)[0]
        report(f"Chapters of {path.stem} with a score", list(scores["right"].notna()))


def political() -> None:
    """Parliament in Ottawa stands in for politics that is not Washington's."""
    canada = corpus_named("canada")
    found = {name: shipped(name).speeches for name in ("campaigns_all", "debates", "floor")}
    found["canada"] = ottawa = _scored_at_any_date(canada.subset(canada.words >= 300))
    sides = ottawa["party"].map({"NDP": "D", "Conservative": "R"})
    _party("canada, the NDP as D and Conservatives as R", ottawa.assign(party=sides))
    for name, speeches in found.items():
        long = speeches[speeches["words"] >= 300]
        report(f"{name}, 300 words or more: scored", list(long["right"].notna()))
        report("  taken for not political", list(long["note"] == NOT_POLITICAL))


def labelled_sentences() -> None:
    """The side of a sentence's highlights against the Ideological Books Corpus's labels."""
    path, lexicon = data_file("ideology/ibc.csv"), shipped().lexicon
    assert path
    sentences = pd.read_csv(path).query("label != 'neutral'").reset_index(drop=True)
    uses = find_cues(list(sentences["text"]), lexicon).uses.query("telling")
    right = (lexicon.described["side"] == "right").to_numpy()[uses["cue"]]
    conservative = (sentences["label"] == "conservative").to_numpy()
    report("Highlights on the labelled side", list(right == conservative[uses["document"]]))
    votes = pd.Series(np.where(right, 1, -1)).groupby(uses["document"].to_numpy()).sum()
    votes = votes[votes != 0]
    report("Sentences whose highlights agree", list((votes > 0) == conservative[votes.index]))
    print(f"Sentences with a highlighted side: {len(votes) / len(sentences):.1%}")


def highlights_of_2024() -> pd.DataFrame:
    """The grades are of 100 of these, drawn at random: the highlights of the
    campaign speeches and debates of 2024."""
    found = []
    for name in ("campaigns_all", "debates"):
        fit = shipped(name)
        uses = fit.uses.query("telling").join(fit.speeches[["id", "election"]], on="document")
        uses = uses.join(fit.lexicon.described[["phrase", "side"]], on="cue")
        found.append(uses[uses["election"] == "2024"].assign(corpus=name))
    return pd.concat(found)[["corpus", "id", "start", "end", "phrase", "side"]]


def highlights() -> None:
    """The grades are model-labelled, by reading each highlight in its sentence.

    One is accepted if it is a whole phrase, used in its political sense, that a reader would
    know as that side's wording or subject.
    """
    graded = pd.read_csv(GRADES)
    current = graded.merge(highlights_of_2024())
    print(f"Graded highlights that are still highlighted: {len(current)} of {len(graded)}")
    report("Accepted", list(graded["accepted"]))


def layers() -> None:
    """Do a center and wings, by DW-NOMINATE, find such members when they are held out?"""
    reference = congress_reference(corpus_named)
    rows = reference.documents
    score = pd.to_numeric(rows["nominate"])
    side = rows["class"].mask(score.abs() < 0.25, "center")
    wing = np.where((score <= -0.4) | (score >= 0.5), " wing", " mainstream")
    rows = rows.assign(**{"class": side}, subclass=(side + wing).mask(side == "center", ""))
    reference = replace(reference, documents=rows).subset(score.notna())
    floor = reference.subset(reference.column("source") == "floor")
    lexicon = ideology.train(reference, QUICK)
    states = ideology.fit(floor, lexicon, replace(QUICK, group="speaker_id")).groups.states
    shares = states.pivot(index="group", columns="state", values="share")
    members = floor.documents.groupby("speaker_id").first().loc[shares.index]
    moderate = members["class"] == "center"
    print(f"Center, {moderate.sum()} members: AUC {roc_auc_score(moderate, shares['center']):.2f}")
    for name in ("left", "right"):
        own = members["class"] == name
        on_wing = members["subclass"][own] == f"{name} wing"
        area = roc_auc_score(on_wing, shares[f"{name} wing"][own])
        print(f"The {name} wing within its side, {on_wing.sum()} members: AUC {area:.2f}")


if __name__ == "__main__":
    run_checks(
        *(party, early_speeches, nothing_telling, labelled_sentences, highlights),
        *(political, novels, eras, layers),
    )
