"""What is new in a speech, against some earlier texts that every sentence of it names."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from polispeech.corpus import Corpus
from polispeech.report.pieces import Finding, Quote
from polispeech.report.sources import corpus_line, quote_of
from polispeech.speech.story.changes import FALSE_DISCOVERIES, find_changes
from polispeech.speech.story.quotes import Reason
from polispeech.speech.story.recycling import find_recycled
from polispeech.wording import count_of, percent, with_and

METHOD = (
    "A phrase is one to three content words, in any of their forms. A change is called clear only "
    "if chance would rarely give it, allowing for uses that come in bursts, for how much the "
    "phrase varies between the earlier texts, and for the number of phrases tried (a false "
    f"discovery rate of {FALSE_DISCOVERIES:.0%}, among policy words and among the rest). A policy "
    "word that is said three times and stands in no earlier text is listed as a plain count. "
    "A sentence is recycled if half of its wording "
    "stands in one earlier sentence. “New” means absent from the texts compared, not unsaid "
    "elsewhere."
)
_NAMED = 3  # phrases of one kind, in a sentence
_IN_BRIEF = 3
_FRAGMENT = 8  # words; a shorter sentence says little alone, and is quoted last
_FEW_RECYCLED = 0.05
_LONGER = 1.1  # transcripts of one speech differ by less


class _Claim(NamedTuple):
    text: str  # what follows "It"
    figures: str = ""
    minor: bool = False


@dataclass(frozen=True, eq=False)
class Novelty:
    """The tables are those of `find_changes` and `find_recycled`."""

    speech: Corpus
    earlier: Corpus
    against: str  # such as "8 earlier debates by Marta Lind (2015 to 2024)"
    changes: pd.DataFrame
    unmatched: pd.DataFrame
    places: pd.DataFrame
    sentences: pd.DataFrame

    @classmethod
    def of(
        cls, speech: Corpus, earlier: Corpus, against: str, policy_words: Collection[str]
    ) -> "Novelty":
        changes = find_changes(speech, earlier, policy_words)
        return cls(speech, earlier, against, *changes, find_recycled(speech, earlier))

    def findings(self, briefly: bool = False) -> list[Finding]:
        """What came, what went, its length, and how much is recycled. The first names the texts.

        A brief has at most three of them, and none that only names a guest or finds nothing.
        """
        new, more, less = (self._of(kind)[:_NAMED] for kind in ("new", "more", "less"))
        came, unmatched = pd.concat([new, more]), self.unmatched[: _NAMED + 1]
        several = len(self.earlier) > 1
        absent = ", which none of them has" if several else ", which that one lacks"
        parts = [
            f"{_listed(rows)}{how}"
            for rows, how in ((new, absent), (more, " far more often"))
            if len(rows)
        ]
        recycled = self.sentences["recycled"]
        only_names = more.empty and not new["policy"].any() and new["phrase"].str.istitle().all()
        claims = []
        if len(came):
            claims.append(_Claim(f"says {', and '.join(parts)}", self._figures(came), only_names))
        if len(unmatched):
            figures = f"{self._figures(unmatched)} Those are too few to show a change of habit."
            claims.append(_Claim(f"says {_listed(unmatched)}{absent}", figures))
        if len(less):
            how = "says {} far less often" if less["uses"].any() else "does not say {}"
            claims.append(_Claim(how.format(_listed(less)), self._figures(less)))
        if len(recycled):
            few = "almost none" if recycled.any() else "none"
            rare = recycled.mean() < _FEW_RECYCLED
            amount = few if rare else f"about {percent(recycled.mean())}"
            figures = f"Repeated: {recycled.sum():,}. Long enough to check: {len(recycled):,}."
            claims.append(
                _Claim(f"repeats the earlier wording in {amount} of its sentences", figures, rare)
            )
        words, longest = self.speech.words[0], self.earlier.words.max()
        if len(self.earlier) >= _NAMED and words >= _LONGER * longest:
            figures = f"{words:,} words. The longest of them has {longest:,}."
            claims.append(_Claim("is longer than any of them", figures))
        claims.sort(key=lambda claim: claim.minor)
        if all(claim.minor for claim in claims) and self.changes.empty:
            claims.insert(0, _Claim("has no phrase that is clearly new, up or down"))
        if briefly:
            claims = [claim for claim in claims if not claim.minor][:_IN_BRIEF] or claims[:1]
        return [
            self._finding(
                f"{'It' if at else f'Against {self.against}, this one'} {one.text}.", one.figures
            )
            for at, one in enumerate(claims)
        ]

    @property
    def phrases(self) -> pd.DataFrame:
        """The clear changes, and then the policy words that no earlier text has."""
        return pd.concat([self._of("new", "more", "less"), self.unmatched], ignore_index=True)

    def tables(self) -> dict[str, pd.DataFrame]:
        """`changes`, and `recycled`: each such sentence beside its earlier wording."""
        rows = self.sentences[self.sentences["recycled"]]
        earlier = [
            self.sentence(row.row + 1, row.earlier_start, row.earlier_end)
            for row in rows.itertuples()
        ]
        recycled = rows[["start", "end"]].assign(
            sentence=[self.sentence(0, *span).text for span in rows[["start", "end"]].to_numpy()],
            earlier_id=self.earlier.documents["id"].to_numpy()[rows["row"].to_numpy(int)],
            earlier_sentence=[quote.text for quote in earlier],
        )
        return {"changes": self.changes.drop(columns="policy"), "recycled": recycled}

    def reasons(self) -> list[Reason]:
        """For quotes: the phrases that came, and then the lines that were said before."""
        own = self.places[self.places["document"] == 0]
        came = self.phrases[self.phrases["change"] != "less"]
        guests = (came["change"] == "new") & came["phrase"].str.istitle()
        came = came[came["policy"].astype(bool) | ~guests]
        came = came.sort_values("policy", ascending=False, kind="stable")
        reasons = [
            Reason(
                f"“{row.phrase}” is absent from the {self.against}."
                if row.change == "new"
                else f"“{row.phrase}” is said far more than in {self.against}.",
                own[own["phrase"] == row.phrase],
            )
            for row in came[: 2 * _NAMED].itertuples()
        ]
        recycled = self.sentences[self.sentences["recycled"]]
        return [*reasons, Reason(f"Much of its wording is also in the {self.against}.", recycled)]

    def uses_of(self, phrase: str, earlier: bool, most: int) -> list[Quote]:
        """Sentences with a changed phrase: this speech's, or else the earlier texts' latest."""
        places = self.places[self.places["phrase"] == phrase]
        places = places[(places["document"] > 0) == earlier]
        places = places.sort_values(["document", "start"], ascending=[False, True])[: 8 * most]
        quotes = (self.quote(*place) for place in places[["document", "start", "end"]].to_numpy())
        distinct = {quote.text: quote for quote in quotes}.values()
        return sorted(distinct, key=lambda quote: len(quote.text.split()) < _FRAGMENT)[:most]

    def quote(self, document: int, start: int, end: int) -> Quote:
        """A span in its sentence. `document` is 0 for the speech, and then `earlier`'s from 1."""
        corpus, row = (self.earlier, document - 1) if document else (self.speech, 0)
        return quote_of(corpus, int(row), int(start), int(end))

    def sentence(self, document: int, start: int, end: int) -> Quote:
        """The same, with nothing marked."""
        return replace(self.quote(document, start, end), marked=[])

    def _of(self, *kinds: str) -> pd.DataFrame:
        """Changes of some kinds. Policy comes first, and last names, which are mostly guests'."""
        rows = self.changes[self.changes["change"].isin(kinds)]
        rank = np.select([rows["policy"].astype(bool), rows["phrase"].str.istitle()], [0, 2], 1)
        return rows.iloc[np.argsort(rank, kind="stable")]

    def _figures(self, changes: pd.DataFrame) -> str:
        """Each phrase's uses form by form, so that a plain search can check them."""
        own, counts = self.places[self.places["document"] == 0], []
        for row in changes.itertuples():
            spans = own.loc[own["phrase"] == row.phrase, ["start", "end"]].to_numpy()
            forms = Counter(" ".join(self.speech.spoken[0][a:b].lower().split()) for a, b in spans)
            said = [f"“{row.phrase}” {count_of(forms.pop(row.phrase.lower(), 0), 'time')}"]
            case = str.capitalize if row.phrase.istitle() else str
            said += [f"“{case(form)}” {uses}" for form, uses in forms.most_common()]
            usual = f" ({row.expected:.1f} in all at the earlier rate)" if row.earlier_uses else ""
            counts.append(with_and(said) + usual)
        return f"{'; '.join(counts)}."

    def _finding(self, sentence: str, figures: str = "") -> Finding:
        basis = (
            f"Compared: {count_of(self.speech.words[0], 'word')} with "
            f"{int(self.earlier.words.sum()):,} in {self.against}, without other voices and "
            f"long quotations. {corpus_line(self.earlier)} Counted with PoliSpeech."
        )
        return Finding(sentence, basis, figures)


def _listed(changes: pd.DataFrame) -> str:
    return with_and([f"“{phrase}”" for phrase in changes["phrase"]])
