"""The cue lexicon: SAGE's effects, and the hidden Markov model that they imply."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import softmax

from polispeech.analyses.ideology.model.clip import Parameters
from polispeech.analyses.ideology.model.hmm import Sequences
from polispeech.analyses.ideology.model.sage import Penalties
from polispeech.analyses.ideology.model.tree import CLASSES, ROOT, Tree

#: The shipped lexicon's reference. A user's is always named "your …".
CONGRESS = "Congress"
#: It gives earlier speeches no score: it takes too many of their Democrats for Republicans.
FIRST_YEAR = 2000
_SMOOTHING = 0.01  # any state can emit any cue
_YEARS_OF_GRACE = 20  # before a user's reference, in which speeches are still scored
_TELLING_PULL = 0.25  # in a lexicon that does not say which of its cues are telling


def is_early(dates: pd.Series, last_year: int) -> pd.Series:
    """Whether each date is known, and in or before a year."""
    return dates.between("0", f"{last_year + 1:04}", "neither")


@dataclass(frozen=True)
class Editions:
    """The lexicon learned for each era: whole, and then without each fold of its authors.

    An edition's number is its place in `effects`, with the first two axes run together.
    """

    effects: np.ndarray  # [era, 1 + fold, cue, state]; the latest era is first
    authors: pd.DataFrame  # author, fold
    last_early_year: int = 0  # of the second era, if there is one
    tilts: tuple[float, ...] = (0.0, 0.0)  # for each era, what is added to every cue's lean

    @property
    def in_era(self) -> int:
        """How many editions an era has."""
        return int(self.effects.shape[1])


@dataclass(frozen=True)
class Lexicon:
    """All that is learned from a reference corpus.

    The defaults describe a lexicon of the first method version.
    """

    #: key, phrase, uses (in the reference), left_rate and right_rate (in a million words of
    #: each side), and telling: whether it means enough to be highlighted and quoted.
    cues: pd.DataFrame
    effects: np.ndarray  # η, [cue, state], in the first edition
    tree: Tree
    options: np.ndarray  # the reference's transitions; see `Walk`
    restart_rate: float
    penalties: Penalties
    reference: str  # the corpus's name
    credit: str
    language: str
    years: tuple[int, ...]  # the reference's first and last, if it has dates
    converged_share: float  # of phrases, in SAGE
    separation: float  # the AUC for left against right among held-out authors
    sharpness: float = 4.0  # what the effects are multiplied by in the emissions
    group_sharpness: float | None = None  # the same for groups, if it differs
    passage: int = 0  # a cue counts once in this many words; with 0, every use counts
    editions: Editions | None = None
    political_only: bool = False  # whether a text must be about public affairs to be scored
    side_names: tuple[str, ...] = ()  # who the left and the right are, if they are parties

    @cached_property
    def keys(self) -> np.ndarray:
        return np.asarray(self.cues["key"], dtype=np.uint64)

    @property
    def earliest_year(self) -> int | None:
        """Speeches before this year are too far from the reference to score."""
        if not self.years:
            return None
        return FIRST_YEAR if self.reference == CONGRESS else self.years[0] - _YEARS_OF_GRACE

    @property
    def is_resampled(self) -> bool:
        """Whether intervals include the lexicon's own uncertainty, as they do for a user's."""
        return self.editions is not None and self.reference != CONGRESS

    @cached_property
    def for_groups(self) -> "Lexicon":
        """The lexicon with the emissions from which groups' shares are estimated."""
        return replace(self, sharpness=self.group_sharpness or self.sharpness)

    def editions_of(self, authors: pd.Series, dates: pd.Series) -> pd.Series:
        """For each document, the edition of its era that has not seen its author."""
        if self.editions is None:
            return pd.Series(0, authors.index, dtype=np.int8)
        fold = authors.map(self.editions.authors.set_index("author")["fold"]).fillna(-1)
        early = is_early(dates, self.editions.last_early_year)
        return (fold + 1 + np.where(early, self.editions.in_era, 0)).astype(np.int8)

    def in_one_era(self, editions: pd.Series, groups: pd.Series) -> pd.Series:
        """Put each group in the era of most of its documents, so that eras make no shift."""
        step = self.editions.in_era if self.editions else 1
        early = (editions // step).groupby(groups).transform("mean") > 0.5
        return editions % step + np.where(early, step, 0)

    def replicates(self, sequences: Sequences) -> list[Sequences]:
        """The same speeches as each fold's edition reads them; none unless `is_resampled`."""
        size = len(self.cues)
        firsts = range(size, size * len(self._editions), size) if self.is_resampled else []
        return [replace(sequences, cue=sequences.cue % size + first) for first in firsts]

    @cached_property
    def parameters(self) -> Parameters:
        """The reference's own model. Its emissions are those of every edition, end to end."""
        frequency = self.cues["uses"].to_numpy()[:, None] + 0.5
        emissions = np.array([frequency * edition.ownership for edition in self._editions])
        emissions /= np.maximum(emissions.sum(axis=1, keepdims=True), 1e-300)
        # A subclass with no cue of its own is left all but silent. Scaled up to sum to one, it
        # would emit every neutral phrase, and claim them for its side.
        emissions = (1 - _SMOOTHING) * emissions + _SMOOTHING * frequency / frequency.sum()
        if self.editions:
            tilts = np.repeat(self.editions.tilts, self.editions.in_era)[: len(emissions)]
            emissions *= np.exp(self.sharpness * tilts[:, None, None] * (self.tree.sides - 1) / 2)
        return Parameters(self.options, np.concatenate(emissions), self.restart_rate)

    @cached_property
    def ownership(self) -> np.ndarray:
        """[cue, state]: how a cue's uses divide among the states.

        They divide among classes by a softmax of the effects. Within a class, a
        subclass gets the part by which it exceeds the lowest of its siblings.
        """
        ownership = np.zeros(self.effects.shape)
        of_class = softmax(self.sharpness * self._class_effects, axis=1)
        for node, below in self._families.items():
            excess = np.zeros((len(ownership), 0))
            if below:
                effects = self.effects[:, below].astype(float)
                floor = effects.min(axis=1, keepdims=True) if len(below) > 1 else 0.0
                excess = np.expm1(self.sharpness * np.maximum(effects - floor, 0))
            parts = np.c_[np.ones(len(ownership)), excess]
            ownership[:, [node, *below]] = of_class[:, [node]] * parts / parts.sum(1, keepdims=True)
        return ownership

    @cached_property
    def lean(self) -> np.ndarray:
        """Each cue's log-odds of coming from the right rather than the left."""
        left, right = (self.tree.names.index(name) for name in ("left", "right"))
        return np.asarray(self._class_effects[:, right] - self._class_effects[:, left])

    @cached_property
    def lean_by_edition(self) -> np.ndarray:
        """`lean` in every edition, end to end."""
        return np.concatenate([edition.lean for edition in self._editions])

    @cached_property
    def described(self) -> pd.DataFrame:
        """A row for each cue: `phrase`, `uses`, `lean`, its likeliest `side` and `state`, `pull`,
        `left_rate`, `right_rate` and `telling`.

        `pull` is how far that side's log rate exceeds the next side's.
        """
        ranked = np.sort(self._class_effects, axis=1)
        side = self._class_effects.argmax(axis=1)
        within = self.tree.sides[None, :] == self.tree.sides[side][:, None]
        pull, names = ranked[:, -1] - ranked[:, -2], np.array(CLASSES)[self.tree.sides[side]]
        return self.cues[["phrase", "uses"]].assign(
            lean=self.lean,
            side=names,
            state=np.array(self.tree.names)[(self.ownership * within).argmax(axis=1)],
            pull=pull,
            left_rate=self.cues.get("left_rate", np.nan),
            right_rate=self.cues.get("right_rate", np.nan),
            telling=self.cues.get("telling", (pull >= _TELLING_PULL) & (names != "center")),
        )

    def top_cues(self, side: str, count: int) -> pd.DataFrame:
        """A side's telling cues that are both strong and common."""
        cues = self.described[(self.described["side"] == side) & self.described["telling"]]
        return cues.loc[(cues["pull"] * np.sqrt(cues["uses"])).nlargest(count).index]

    @cached_property
    def _editions(self) -> list["Lexicon"]:
        every = np.concatenate(self.editions.effects) if self.editions else [self.effects]
        return [replace(self, effects=effects, editions=None) for effects in every]

    @cached_property
    def _families(self) -> dict[int, list[int]]:
        parents = self.tree.parents
        tops = [node for node, parent in enumerate(parents) if parent == ROOT]
        return {top: [node for node, parent in enumerate(parents) if parent == top] for top in tops}

    @cached_property
    def _class_effects(self) -> np.ndarray:
        """Each class's effect, with the average of its subclasses'."""
        effects = self.effects.astype(float)
        columns = [
            effects[:, node] + (np.log(np.exp(effects[:, below]).mean(axis=1)) if below else 0)
            for node, below in self._families.items()
        ]
        return np.column_stack(columns)
