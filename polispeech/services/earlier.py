"""Which earlier speeches one speech is set against, for what is new in it."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from polispeech.analyses.topics.keywords import policy_words
from polispeech.corpus import Corpus
from polispeech.corpus.names import titles_and_parts
from polispeech.services import people
from polispeech.speech.layers import Speech
from polispeech.speech.story.novelty import Novelty
from polispeech.speech.story.recycling import copies_of
from polispeech.store import Workspace
from polispeech.store.corpora import available_corpora
from polispeech.wording import count_of, with_and, year_span

ALL = "all"
ENOUGH = 3  # earlier speeches of one genre, for like to be compared with like
_MOST_SPEECHES, _MOST_CHARACTERS = 40, 1_500_000  # the latest are taken
_TO_CONGRESS = re.compile(r"(?is)(?=.{0,400}members of congress).*state of (?:the|our) union")

#: Gives at least some documents of a corpus, by their ids, or None if they cannot be had.
OpenDocuments = Callable[[str, Collection[str]], Corpus | None]


class EarlierSet(NamedTuple):
    """Some of a person's speeches, as rows of `people.directory`, the latest last."""

    key: str  # a corpus's reference, or ALL
    rows: pd.DataFrame
    at_hand: bool  # with no download

    @property
    def title(self) -> str:
        return described(self.rows["reference"], self.rows["date"])


def genre_reference(speech: Speech) -> str:
    """The corpus whose documents are of this speech's kind, or ""."""
    if speech.reference:
        return people.WITHIN.get(speech.reference, speech.reference)
    if speech.debate:
        return "debates"
    return "sotu" if _TO_CONGRESS.match(speech.text) else ""


def who_spoke(workspace: Workspace, speech: Speech) -> people.Match:
    """The person behind a speech. For a paste, the genre can tell two of one surname apart."""
    known, reference = people.directory(workspace), genre_reference(speech)
    same_genre, name = known[known["reference"] == reference], speech.document["speaker"]
    if speech.reference:
        return people.Match(list(same_genre.loc[same_genre["speaker"] == name, "person"][:1]))
    if (found := people.match(same_genre, name)).person:
        return found
    found = people.match(known[~known["fictional"]], name)
    # A surname alone stands for a recent presidential candidate, and for nobody else.
    national = known.loc[known["reference"] == "campaigns_all", "person"]
    whole = len(titles_and_parts(name).parts) > 1
    return found._replace(sure=whole or national.isin(found.candidates).any())


def with_last_heard(workspace: Workspace, speech: Speech) -> Speech:
    """An undated paste, with the latest date of anyone whom its speaker's name can mean."""
    if speech.reference or speech.document["date"] or not speech.document["speaker"]:
        return speech
    known = people.directory(workspace)
    dates = known.loc[known["person"].isin(who_spoke(workspace, speech).candidates), "date"]
    return replace(speech, last_heard=max(dates, default=""))


def earlier_sets(workspace: Workspace, speech: Speech, person: str) -> list[EarlierSet]:
    """What a speech can be set against. The first is the default: like with like, if enough."""
    known, own, date = people.directory(workspace), genre_reference(speech), speech.document["date"]
    rows = known[known["person"] == person].sort_values("date", kind="stable")
    rows = rows[~((rows["reference"] == own) & (rows["id"] == speech.id))]
    rows = rows[rows["date"] < date] if date else rows
    here = available_corpora(workspace)
    groups = dict(list(rows.groupby("reference")))
    if len(groups) > 1:
        groups[ALL] = rows
    sets = [
        EarlierSet(str(key), group, set(group["reference"][-_MOST_SPEECHES:]) <= here.keys())
        for key, group in groups.items()
    ]
    alike = {one.key for one in sets if one.key == own and len(one.rows) >= ENOUGH}
    return sorted(sets, key=lambda one: (one.key not in alike, not one.at_hand, -len(one.rows)))


def novelty_of(
    speech: Speech, person: str, earlier: EarlierSet, open_documents: OpenDocuments
) -> Novelty | None:
    """None if no earlier text can be had. A copy of a paste, and all after it, is left out."""
    parts, credits = [], []
    for reference, rows in earlier.rows[-_MOST_SPEECHES:].groupby("reference"):
        corpus = open_documents(str(reference), list(rows["id"]))
        if corpus and corpus.language == speech.corpus.language:
            documents = corpus.documents[corpus.documents["id"].isin(rows["id"])]
            parts.append(documents.assign(reference=reference))
            credits.append(corpus.credit)
    if not parts:
        return None
    documents = pd.concat(parts).fillna("").sort_values("date", kind="stable", ignore_index=True)
    later = documents["text"].str.len()[::-1].cumsum()[::-1] - documents["text"].str.len()
    corpus = Corpus(
        documents[later < _MOST_CHARACTERS].reset_index(drop=True),
        f"speeches by {person}",
        speech.corpus.language,
        "; ".join(filter(None, dict.fromkeys(credits))),
        bool(earlier.rows["fictional"].any()),
    )
    dated, limited = bool(speech.document["date"]), len(corpus) < len(earlier.rows)
    if not speech.reference and (copies := copies_of(speech.corpus, corpus)).any():
        dates = corpus.documents["date"]
        date = dates[copies].min()
        corpus, dated = corpus.subset(dates < date if date else ~copies), dated or bool(date)
    if not len(corpus):
        return None
    which = ("recent " if limited else "earlier ") if dated else "other "
    against = described(corpus.documents["reference"], corpus.documents["date"], which, person)
    return Novelty.of(speech.corpus, corpus, against, policy_words())


def described(references: pd.Series, dates: pd.Series, which: str = "", person: str = "") -> str:
    """Such as "8 earlier debates by Marta Lind (2015 to 2024)"."""
    genres = references.map(people.genre_of).unique()
    count = len(references)
    nouns = [count_of(min(count, 2), genre).partition(" ")[2] for genre in genres]
    by = f" by {person}" if person else ""
    when = f" ({years})" if (years := year_span(dates)) else ""
    return f"{count:,} {which}{with_and(nouns)}{by}{when}"
