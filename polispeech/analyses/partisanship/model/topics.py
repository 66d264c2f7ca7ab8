"""Partisanship within and between topics. Section 6.2 of the paper."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from polispeech.analyses.partisanship.model import posterior
from polispeech.analyses.partisanship.model.counts import A, B, ratio
from polispeech.analyses.partisanship.model.procedural import stem_phrases, without_asides
from polispeech.errors import InputError
from polispeech.text import find_phrases, name_phrases, tokenize

#: The first two measures, before one for each topic.
WITHIN, BETWEEN = "(within topics)", "(between topics)"
MOST_TOPICS = 200
BUILT_IN = {
    "budget": "budget, deficit, debt, spending, appropriations, fiscal, sequester, earmark",
    "business": "business, company, corporation, industry, manufacturing, entrepreneur, commerce",
    "crime": "crime, criminal, police, prison, gun, firearm, violence, sheriff, law enforcement",
    "defense": "defense, military, army, navy, troops, missile, weapon, soldier, war, terrorism",
    "economy": "economy, economic, growth, recession, inflation, recovery, stimulus, middle class",
    "education": "education, school, student, teacher, college, tuition, classroom, pell",
    "elections": "election, voter, ballot, campaign, democracy, electoral, voting rights",
    "energy": "energy, oil, gas, coal, fuel, pipeline, drilling, solar, electricity, renewable",
    "environment": "environmental, climate, pollution, wildlife, emissions, carbon, forest, epa",
    "farming": "farm, farmer, agriculture, rural, crop, rancher, livestock, dairy",
    "finance": "bank, financial, mortgage, loan, wall street, investor, credit, currency",
    "foreign affairs": "foreign, china, russia, iran, iraq, israel, afghanistan, soviet, ukraine, "
    "treaty, allies, diplomatic",
    "government": "government, agency, regulation, bureaucrat, bureaucracy, oversight, mandate",
    "health": "health, medicare, medicaid, hospital, patient, doctor, medical, obamacare, "
    "prescription, vaccine, disease, pandemic",
    "immigration": "immigration, border, alien, asylum, refugee, visa, citizenship, amnesty, "
    "undocumented, migrant",
    "justice": "court, judge, justice, judicial, attorney, constitution, lawsuit",
    "labor": "labor, worker, wage, job, employee, unemployment, pension, workforce",
    "race and gender": "civil rights, discrimination, racial, racism, african, hispanic, latino, "
    "tribal, women, gay, lgbtq, transgender",
    "religion and family": "religious, faith, church, god, prayer, marriage, abortion, unborn",
    "social programs": "social security, welfare, poverty, housing, food stamp, homeless, hunger",
    "taxes": "tax, taxpayer, taxation, irs, revenue, deduction, loophole",
    "trade": "trade, tariff, export, nafta, outsourcing",
}


@dataclass(frozen=True)
class Topics:
    """Which pairs (see `Counts`) belong to which topics. A phrase may be in several."""

    keywords: dict[str, list[str]]
    pair: np.ndarray
    cell: np.ndarray  # period × topics + topic
    uses: np.ndarray  # periods by topics

    @classmethod
    def match(
        cls,
        keywords: Mapping[str, Sequence[str]],
        stems: pd.Series,
        pair_phrase: np.ndarray,
        pair_period: np.ndarray,
        uses: np.ndarray,
        periods: int,
    ) -> "Topics":
        """A phrase is in a topic if its `stems` hold one of the topic's stemmed keywords."""
        members = phrases_in_topics(keywords, stems)
        found = [np.flatnonzero(member[pair_phrase]) for member in members]
        pair = np.concatenate([np.zeros(0, np.int64), *found])
        topic = np.repeat(np.arange(len(found)), [len(pairs) for pairs in found])
        cell = pair_period[pair].astype(np.int64) * len(found) + topic
        totals = np.bincount(cell, uses[pair], minlength=periods * len(found))
        return cls(
            {name: list(words) for name, words in keywords.items()},
            pair,
            cell,
            totals.reshape(periods, len(found)),
        )

    def partisanship(self, rates: np.ndarray) -> np.ndarray:
        """Periods by WITHIN, BETWEEN and each topic, from each pair's q_A and q_B."""

        def total(values: np.ndarray) -> np.ndarray:
            return np.bincount(self.cell, values, minlength=self.uses.size).reshape(self.uses.shape)

        mass = [total(rates[self.pair, side]) for side in (A, B)]
        given_a, given_b = (ratio(rates[self.pair, s], mass[s].ravel()[self.cell]) for s in (A, B))
        said = (mass[A] > 0) & (mass[B] > 0)
        each = 1 - total(ratio(given_a * given_b, given_a + given_b))
        weight = said * self.uses.sum(axis=0)
        within = ratio((weight * each).sum(axis=1), weight.sum(axis=1), np.nan)
        share_a, share_b = (ratio(m, m.sum(axis=1, keepdims=True)) for m in mass)
        between = posterior.partisanship(share_a, share_b)
        between[~said.any(axis=1) | (len(self.keywords) < 2)] = np.nan
        return np.column_stack([within, between, np.where(said, each, np.nan)]).round(12)


def phrases_in_topics(keywords: Mapping[str, Sequence[str]], stems: pd.Series) -> np.ndarray:
    """Topics by phrases: whether the phrase holds a keyword."""
    topics_of: dict[str, list[int]] = {}
    for topic, listed in enumerate(keywords.values()):
        for keyword in listed:
            topics_of.setdefault(keyword, []).append(topic)
    members = np.zeros((len(keywords), len(stems)), dtype=bool)
    for index, phrase in enumerate(stems.tolist() if keywords else []):
        words = phrase.split()
        for first in range(len(words)):
            for stop in range(first + 1, len(words) + 1):
                if topics := topics_of.get(" ".join(words[first:stop])):
                    members[topics, index] = True
    return members


def holds_keyword(stems: pd.Series, keywords: Sequence[str]) -> np.ndarray:
    """Which phrases hold one of the stemmed keywords."""
    return np.asarray(phrases_in_topics({"": keywords}, stems)[0])


def parse_topics(lines: Iterable[str]) -> dict[str, list[str]]:
    """From lines such as "energy: oil, wind farm". A line with no name is named by its words."""
    topics: dict[str, list[str]] = {}
    for line in filter(str.strip, lines):
        name, _, listed = line.rpartition(":")
        words = [word.strip() for word in listed.split(",") if word.strip()]
        if not words:
            raise InputError(
                f"The topic “{line.strip()}” has no keywords. Write it as “energy: oil, gas”."
            )
        topics.setdefault(name.strip() or ", ".join(words), []).extend(words)
    return topics


def stem_keywords(topics: Mapping[str, Sequence[str]], language: str) -> dict[str, list[str]]:
    """Each keyword as its stems, and also as typed, since it may be a stem already."""
    if len(topics) > MOST_TOPICS:
        raise InputError(f"There are {len(topics):,} topics, and the limit is {MOST_TOPICS}.")
    return {
        name: sorted(
            {*stem_phrases(words, language), *(" ".join(w.lower().split()) for w in words)} - {""}
        )
        for name, words in topics.items()
    }


def built_in_keywords(language: str) -> dict[str, list[str]]:
    """The built-in topics, which exist only for English."""
    lines = (f"{name}: {words}" for name, words in BUILT_IN.items() if language == "english")
    return stem_keywords(parse_topics(lines), language)


def document_keywords(text: str, language: str, length: int) -> list[str]:
    """The stems of a document's phrases, which make it a topic (section 7)."""
    texts = [without_asides(text)]
    tokens = tokenize(texts, language, join_hyphens=True)
    return list(name_phrases(texts, tokens, find_phrases(tokens, length))["stems"])
