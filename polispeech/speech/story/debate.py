"""A debate as a whole: who spoke how much, who named whom, and where they went back and forth."""

import itertools
import re
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from polispeech.corpus import Corpus
from polispeech.corpus.names import display_name, titles_and_parts
from polispeech.corpus.pasted import pasted_document
from polispeech.corpus.transcripts import Transcript, Turn, read_transcript
from polispeech.report.pieces import Finding
from polispeech.wording import count_of, percent

MOST_PARTICIPANTS = 12
_LEAST_SHARE = 0.02  # of the words, below which a voice is a questioner's
_FEWEST_TURNS = 3  # of an exchange
_FEWEST_WORDS = 5  # of a turn that is more than an interruption
_WORD = re.compile(r"[^\W_][\w\u0300-\u036f]*(?:['’‘ʼ‐‑-]\w[\w\u0300-\u036f]*)*")


@dataclass(frozen=True, eq=False)
class Debate:
    text: str
    date: str
    transcript: Transcript

    @classmethod
    def of(cls, speech: Corpus) -> "Debate | None":
        """The debate that a document's text holds, if two or more take part."""
        document = speech.documents.iloc[0]
        debate = cls(document["text"], document["date"], read_transcript(document["text"]))
        return debate if debate.transcript.is_exchange and len(debate.names) > 1 else None

    @cached_property
    def names(self) -> list[str]:
        """The participants, whoever said most first."""
        transcript = self.transcript
        people = [name for name in transcript.words if name and name not in transcript.moderators]
        heard = [name for name in people if transcript.share_of([name]) >= _LEAST_SHARE]
        return heard[:MOST_PARTICIPANTS]

    @cached_property
    def speeches(self) -> dict[str, Corpus]:
        """For each participant, the whole text with only their own words counted."""
        return {
            name: pasted_document(
                self.text, name, self.date, self._turns_of(name), transcript=self.transcript
            )
            for name in self.names
        }

    def shares(self) -> pd.DataFrame:
        """`name`, `words`, `turns`, and `share` of the participants' words."""
        rows = [
            (name, int(speech.words[0]), len(self._turns_of(name)))
            for name, speech in self.speeches.items()
        ]
        table = pd.DataFrame(rows, columns=["name", "words", "turns"])
        return table.assign(share=table["words"] / table["words"].sum())

    def mentions(self) -> pd.DataFrame:
        """Each use of another participant's surname: `name`, `named`, `start`, `end`."""
        rows, surnames = [], {name: _surname(name) for name in self.names}
        for name, speech in self.speeches.items():
            spoken, own = speech.spoken[0], surnames[name]
            uncased = spoken.islower()
            for word in _WORD.finditer(spoken):
                if uncased or word[0][0].isupper():
                    said = _folded(word[0])
                    rows += [
                        (name, other, *word.span())
                        for other, surname in surnames.items()
                        if surname not in ("", own) and surname in said
                        if re.search(rf"\b{re.escape(surname)}\b", said)
                    ]
        return pd.DataFrame(rows, columns=["name", "named", "start", "end"])

    def part_of(self, name: str) -> Finding | None:
        """One participant's share of the words, and the rival whom they named most."""
        if name not in self.names:
            return None
        shares, mentions = self.shares().set_index("name"), self.mentions()
        counts = mentions.groupby(["name", "named"]).size()
        rivals = [other for other in self.names if other != name]
        rival = max(rivals, key=lambda other: counts.get((name, other), 0))
        said = f"{name} spoke {percent(shares['share'][name])} of the participants’ words"
        figures = [f"Words: {'; '.join(f'{who}, {n:,}' for who, n in shares['words'].items())}."]
        if (surname := _surname(rival)) != (own := _surname(name)) and surname and own:
            times, back = counts.get((name, rival), 0), counts.get((rival, name), 0)
            if times or len(rivals) == 1:
                said += f", and {_said(rival, times)}"
                figures.append(f"{rival} {_said(name, back)}.")
        return Finding(f"{said}.", "These are counts, without moderators.", " ".join(figures))

    def exchanges(self) -> list[list[Turn]]:
        """Runs in which participants answer each other with no question between, longest first.

        A moderator's few words, such as calling on someone, do not end a run.
        """
        turns = [turn for turn in self.transcript.turns if turn.words >= _FEWEST_WORDS]
        turns = [t for t in turns if t.speaker in self.names or t.words >= 4 * _FEWEST_WORDS]
        runs = [
            list(run)
            for theirs, run in itertools.groupby(turns, lambda turn: turn.speaker in self.names)
            if theirs
        ]

        def changes(run: list[Turn]) -> int:
            return len(list(itertools.groupby(turn.speaker for turn in run)))

        return sorted(
            (run for run in runs if changes(run) >= _FEWEST_TURNS), key=changes, reverse=True
        )

    def _turns_of(self, name: str) -> list[Turn]:
        return [turn for turn in self.transcript.turns if turn.speaker == name]


def _surname(name: str) -> str:
    return "".join(titles_and_parts(name).parts[-1:])


def _folded(word: str) -> str:
    """A word as `_surname` would have it: in lower case, and without accents or curly marks."""
    titles, parts = titles_and_parts(word)
    return " ".join([*titles, *parts])


def _said(name: str, times: int) -> str:
    surname = _surname(name)
    written = next((word for word in _WORD.findall(name) if _folded(word) == surname), surname)
    what = f"the name “{display_name(written)}”"
    return f"said {what} {count_of(times, 'time')}" if times else f"never said {what}"
