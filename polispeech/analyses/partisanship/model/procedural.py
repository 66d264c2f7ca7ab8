"""What is left out before phrases are counted, because it is form and not speech."""

import re
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pandas as pd

from polispeech.errors import InputError
from polispeech.text import SKIP, Phrases, Tokens, find_phrases, phrase_keys, tokenize

_TITLES = """mr, mrs, ms, madam, speaker, gentleman, gentlemen, gentlewoman, gentlelady, chairman,
chairwoman, senator, sen, rep, congressman, congresswoman, congressmember, hon, ranking member,
presiding officer, pro tempore, distinguished colleague, house of representatives"""
_FLOOR = """yield, quorum, adjourn, unanimous consent, ask unanimous, balance of my time,
reserve the balance, time as I may consume, revise and extend, extend my remarks, extend remarks,
without objection, reserving the right to object, yeas, nays, roll call, rollcall, point of order,
parliamentary inquiry, suspend the rules, motion to reconsider, motion to recommit, move to strike,
strike the last word, laid on the table, printed in the record, congressional record, I rise today,
rise in support, rise in strong support, rise in opposition, urge my colleagues, legislative days,
morning business, committee of the whole, clerk will, time has expired, amendment offered,
pending business, third reading, record as follows, extraneous material, previous question,
rules and pass the bill, immediate consideration, house resolution, parliamentary secretary,
standing order, question period"""
# The form on which House Republicans declared earmarks in the Record from 2008 to 2010.
_EARMARK_FORM = """earmark declaration, pursuant to the republican, pursuant to the house
republican, republican leadership standards, standards on earmarks, submitting the following
information, information regarding earmarks, earmarks I received as part, requesting entity,
legal name of requesting"""
_PRESS = """immediate release, press release, news release, press office, press secretary,
press contact, media contact, click here, read more, full text, print email, next article,
previous article, related links, site filter, originating site, http, https, www, com, gov, org,
html, pdf, tweet, fax, letter is available, text of the letter, full letter"""
_DATES = """january, february, april, june, july, august, september, october, november, december,
monday, tuesday, wednesday, thursday, friday, saturday, sunday"""
_STATES = """alabama, alaska, arizona, arkansas, california, colorado, connecticut, delaware,
florida, georgia, hawaii, idaho, illinois, indiana, iowa, kansas, kentucky, louisiana, maryland,
massachusetts, michigan, minnesota, mississippi, missouri, montana, nebraska, nevada, new hampshire,
new jersey, new mexico, new york, north carolina, north dakota, ohio, oklahoma, oregon,
pennsylvania, rhode island, south carolina, south dakota, tennessee, texas, utah, vermont, virginia,
west virginia, washington state, washington dc, wisconsin, wyoming"""
USUAL = tuple(
    " ".join(phrase.split())
    for listed in (_TITLES, _FLOOR, _EARMARK_FORM, _PRESS, _DATES, _STATES)
    for phrase in listed.split(",")
)
# Parentheticals, and a tag such as "R-Ariz." that would give the party away.
# Both start with one set of characters, for which `re` scans several times as fast.
_ASIDE = re.compile(r"[(DRI](?:(?<=\()[^()]{0,300}\)|(?<=\b[DRI]) ?[-–] ?[A-Z][A-Za-z.]{1,12})")


def without_asides(text: str) -> str:
    """`text` with parentheticals and party tags overwritten, so that offsets still hold."""
    return _ASIDE.sub(lambda found: SKIP * len(found[0]), text)


def stem_phrases(phrases: Iterable[str], language: str) -> list[str]:
    """Each phrase as its stems without stop words; "" if nothing else is in it."""
    texts = list(phrases)
    tokens = tokenize(texts, language, join_hyphens=True)
    stems: list[list[str]] = [[] for _ in texts]
    for document, word in zip(tokens.document.tolist(), tokens.word.tolist(), strict=True):
        if not tokens.stop[word]:
            stems[document].append(tokens.stems[word])
    return [" ".join(phrase) for phrase in stems]


@lru_cache(maxsize=8)
def procedural_stems(own: tuple[str, ...], usual: bool, language: str) -> tuple[str, ...]:
    """The stems of the user's phrases and, for English, of the `usual` ones."""
    stems = stem_phrases(own, language)
    if "" in stems:
        raise InputError(
            f"The procedural phrase “{own[stems.index('')]}” has only stop words, which are "
            "never counted. Remove it."
        )
    if usual and language == "english":
        stems += stem_phrases(USUAL, language)
    return tuple(sorted(set(stems)))


def procedural_tokens(tokens: Tokens, stems: tuple[str, ...]) -> np.ndarray:
    """Which tokens lie inside a procedural phrase."""
    edges = np.zeros(len(tokens.word) + 1, dtype=np.int32)
    for length in {phrase.count(" ") + 1 for phrase in stems}:
        found = find_phrases(tokens, length)
        keys = phrase_keys([phrase for phrase in stems if phrase.count(" ") + 1 == length])
        found = found.take(among(found.key, keys))
        edges[found.first] += 1
        edges[found.last + 1] -= 1
    return np.cumsum(edges)[:-1] > 0


def clear_of(phrases: Phrases, marked: np.ndarray) -> Phrases:
    """The phrases that hold no marked token."""
    before = np.concatenate([[0], np.cumsum(marked)])
    return phrases.take(before[phrases.last + 1] == before[phrases.first])


def among(keys: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """`np.isin` by hashing, which is much faster for 64-bit keys."""
    return pd.Index(keys).isin(wanted)
