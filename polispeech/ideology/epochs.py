"""Estimate epochs. An epoch is one group's speeches in one phase, with its own transitions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from polispeech.ideology import clip
from polispeech.ideology.hmm import Sequences
from polispeech.ideology.lexicon import Lexicon
from polispeech.ideology.mixture import mixture_shares
from polispeech.ideology.resampling import Estimate, time_shares
from polispeech.ideology.settings import Settings
from polispeech.parallel import spread
from polispeech.progress import Progress, part, silent

_SETTLING_STEPS = 20


@dataclass(frozen=True)
class Epoch:
    """What is known about one epoch."""

    shares: Estimate  # of each state; the value is the posterior mean
    draws: np.ndarray  # [chain, draw, state]
    mixture: np.ndarray  # the bag-of-words shares of each state
    plain: Estimate  # the mean log-odds of its cues


def estimate_epochs(
    epochs: Sequence[Sequences], lexicon: Lexicon, settings: Settings, progress: Progress = silent
) -> list[Epoch]:
    """Unless emissions are learned, an epoch's result depends on no other epoch."""
    families = [list(epochs)] if settings.learn_emissions else [[epoch] for epoch in epochs]
    runs = [(family, chain) for family in families for chain in range(settings.chains)]
    sampled = spread(partial(_run, lexicon, settings), runs, part(progress, 0, 0.8), "Sampling")
    chains = [
        of_epoch
        for first in range(0, len(runs), settings.chains)
        for of_epoch in zip(*sampled[first : first + settings.chains], strict=True)
    ]
    pairs = zip(epochs, chains, strict=True)
    return spread(partial(_summarize, lexicon), pairs, part(progress, 0.8, 1), "Resampling")


def _run(
    lexicon: Lexicon, settings: Settings, run: tuple[list[Sequences], int]
) -> list[clip.Chain]:
    epochs, chain = run
    random = np.random.default_rng([settings.seed, chain])
    walk, start = lexicon.tree.walk, lexicon.parameters
    return clip.run_chain(epochs, walk, start, settings.sweeps, random, settings.learn_emissions)


def _summarize(lexicon: Lexicon, sampled: tuple[Sequences, Sequence[clip.Chain]]) -> Epoch:
    sequences, chains = sampled
    walk = lexicon.tree.walk
    mean = replace(chains[0].mean, options=np.mean([c.mean.options for c in chains], axis=0))
    settled, _ = clip.maximize(sequences, walk, mean, _SETTLING_STEPS)
    draws = np.array([chain.shares for chain in chains])
    lean = sequences.totals(lexicon.lean[sequences.cue])
    return Epoch(
        shares=replace(time_shares(sequences, walk, settled), value=draws.mean(axis=(0, 1))),
        draws=draws,
        mixture=mixture_shares(sequences.cue, lexicon.parameters.emissions),
        plain=Estimate.ratio(lean[:, None], np.diff(sequences.bounds)),
    )
