"""Score each speech on its own, with the reference's transitions and never its speaker's."""

import hashlib

import numpy as np
import pandas as pd

from polispeech.analyses.ideology.model import hmm
from polispeech.analyses.ideology.model.cues import find_cues, sequences_of
from polispeech.analyses.ideology.model.hmm import Sequences
from polispeech.analyses.ideology.model.lexicon import CONGRESS, FIRST_YEAR, Lexicon, is_early
from polispeech.analyses.ideology.model.political import LEAST_SHARE
from polispeech.analyses.ideology.model.reference import authors_of
from polispeech.analyses.ideology.model.tree import CLASSES
from polispeech.corpus import Corpus
from polispeech.progress import Progress, silent
from polispeech.stats.rates import wilson
from polispeech.stats.uncertainty import jackknife_variance, t_margin

FEWEST_CUES = 3
PARTS = 16  # into which a speech's cues are dealt, for its interval
NOT_POLITICAL = "It does not read as political: too few of its words are about public affairs."
#: Such a speech, as a tribute or a form letter often is, has a score but is given no side: on
#: the floor of Congress, that side would be the wrong one about one time in five.
NOTHING_TELLING = "None of its phrases belongs plainly to one side."
TOO_EARLY = (
    f"Before {FIRST_YEAR}, the parties spoke too differently for today’s left and right to hold."
)


def score_speeches(
    corpus: Corpus, lexicon: Lexicon, progress: Progress = silent
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row for each speech, and a row for each use of a cue with its Viterbi `state`.

    A speech has `id`, `left`, `center`, `right`, `right_low`, `right_high`, `cues`, `words`,
    `note`, `text_digest`, and the `edition` of the lexicon that read it, which never saw its
    author. One that cannot be scored has empty shares. The `note` says why, or is NOTHING_TELLING.
    """
    corpus.require_language(lexicon.language)
    documents = corpus.documents
    uses, political = find_cues(corpus.spoken, lexicon, progress)
    note = _reasons_to_skip(corpus, lexicon, political)
    uses = uses[(note == "").to_numpy()[uses["document"]]].reset_index(drop=True)
    editions = lexicon.editions_of(authors_of(corpus), documents["date"])
    sequences, rows = sequences_of(uses, lexicon, editions)
    fresh = np.zeros(len(documents), dtype=int)
    fresh[rows] = np.diff(sequences.bounds)

    model = lexicon.parameters
    going_on = sequences.going_on(model.restart_rate)
    path = hmm.viterbi(
        sequences, going_on, model.emissions, lexicon.tree.walk.matrix(model.options)
    )
    uses["state"] = path[np.cumsum(uses["time"].to_numpy() > 0) - 1].astype(np.int8)
    scores = np.full((len(documents), 5), np.nan)
    if len(enough := np.flatnonzero(fresh[rows] >= FEWEST_CUES)):
        scores[rows[enough]] = _scores(sequences.take(enough), lexicon)
    few = (fresh < FEWEST_CUES) & (note == "")
    note[few] = [
        f"A score needs {FEWEST_CUES} different cue phrases, and it has {count or 'none'}."
        for count in fresh[few]
    ]
    note[(note == "") & ~note.index.isin(uses["document"][uses["telling"]])] = NOTHING_TELLING

    speeches = pd.DataFrame(scores, columns=[*CLASSES, "right_low", "right_high"])
    speeches.insert(0, "id", documents["id"])
    return speeches.assign(
        cues=np.bincount(uses["document"], minlength=len(documents)),
        words=corpus.words,
        note=note,
        text_digest=[hashlib.sha256(text.encode()).hexdigest()[:12] for text in documents["text"]],
        edition=editions,
    ), uses


def _reasons_to_skip(corpus: Corpus, lexicon: Lexicon, political: np.ndarray) -> pd.Series:
    """For each document, why none of its cues count, or ""."""
    note = pd.Series("", index=corpus.documents.index, dtype="str")
    if lexicon.political_only:
        note[political < LEAST_SHARE] = NOT_POLITICAL
    note[corpus.words == 0] = "None of its words are the speaker’s: no turn has their name."
    if year := lexicon.earliest_year:
        first, last = lexicon.years
        note[is_early(corpus.documents["date"], year - 1)] = (
            TOO_EARLY
            if lexicon.reference == CONGRESS
            else f"It is from before {year}, too long before the text that defines left and "
            f"right here ({first} to {last})."
        )
    return note


def state_probabilities(sequences: Sequences, lexicon: Lexicon) -> np.ndarray:
    """[cue, state], given the whole of each speech."""
    return lexicon.parameters.expect(sequences, lexicon.tree.walk).states


def _shares(sequences: Sequences, lexicon: Lexicon) -> np.ndarray:
    time = sequences.totals(state_probabilities(sequences, lexicon) * sequences.time[:, None])
    return np.asarray(time @ lexicon.tree.to_classes / time.sum(axis=1, keepdims=True))


def _scores(sequences: Sequences, lexicon: Lexicon) -> np.ndarray:
    """Left, center and right, and an interval for right from scoring without each part.

    The jackknife is on the arcsine scale, where a share's variance depends least on its level.
    """

    def angle(some: Sequences) -> np.ndarray:
        return np.arcsin(np.sqrt(_shares(some, lexicon)[:, -1]))

    lengths = np.diff(sequences.bounds)
    parts = np.minimum(lengths, PARTS)
    part = (np.arange(len(sequences.cue)) - np.repeat(sequences.bounds[:-1], lengths)) % PARTS
    without = np.array([angle(sequences.keep(part != left_out)) for left_out in range(PARTS)])
    without[np.arange(PARTS)[:, None] >= parts] = np.nan
    variance = (parts - 1) * np.nanvar(without, axis=0)
    if replicates := lexicon.replicates(sequences):
        variance += jackknife_variance(list(map(angle, replicates)))
    shares, half = _shares(sequences, lexicon), t_margin(np.sqrt(variance), parts - 1)
    ends = np.sin(np.clip(angle(sequences) + np.array([-half, half]), 0, np.pi / 2)) ** 2
    # No speech does better than if each cue told its side for certain. Without this floor, a
    # dozen cues that happen to agree would claim "100% to 100%".
    low, high = wilson(shares[:, -1], lengths)
    return np.c_[shares, np.fmin(ends[0], low), np.fmax(ends[1], high)]
