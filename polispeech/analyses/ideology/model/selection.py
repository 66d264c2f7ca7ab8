"""Choose the phrases that set the sides apart, and estimate their effects.

A phrase must be used by many authors of one side, and in source after source: the test is Mantel
and Haenszel's, which compares the sides within each context and pools the differences.
"""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from scipy import sparse

from polispeech.analyses.ideology.model.sage import Design, Penalties, fit_effects

MOST_CUES = 2000
_LEAST_Z = 2.0
_FIRST_BAND = 500  # phrases


@dataclass(frozen=True)
class Bands:
    """Counts of cells by phrases, in bands of phrases that are about equally common.

    Square roots flatten a prolific author's common phrases more than their rare ones. So a phrase
    is compared only with those of its band, or the wordier side would own every rare phrase.
    """

    counts: list[sparse.csc_array]
    designs: list[Design]

    @classmethod
    def of(cls, counts: sparse.csc_array, design: Design) -> "Bands":
        """From counts whose commonest phrase is first. Bands grow about threefold."""
        size = counts.shape[1]
        steps = int(np.log(max(1, size / _FIRST_BAND)) / np.log(3))
        ends = np.geomspace(size, min(size, _FIRST_BAND), steps + 1)[::-1].round().astype(int)
        bands = [counts[:, first:last] for first, last in pairwise([0, *ends])]
        return cls(bands, [replace(design, size=band.sum(axis=1) + 1e-9) for band in bands])

    def weighted(self, weights: np.ndarray) -> "Bands":
        """The bands with each cell counting for so much: with zero, it is left out."""
        counts = [sparse.csc_array(band * weights[:, None]) for band in self.counts]
        return Bands(counts, [replace(d, size=d.size * weights) for d in self.designs])

    def strongest(self) -> np.ndarray:
        """A mask of the phrases with the largest z for some state."""
        z = np.concatenate(list(map(z_scores, self.counts, self.designs)))
        z = np.abs(z).max(axis=1)
        return np.asarray(z >= max(_LEAST_Z, np.sort(z)[-MOST_CUES:][0]))

    def effects(self, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """η as [phrase, state], and whether each converged. It is zero outside the mask."""
        states = np.zeros((len(chosen), len(self.designs[0].parents)))
        converged, first = np.ones(len(chosen), dtype=bool), 0
        for band, design in zip(self.counts, self.designs, strict=True):
            columns = np.flatnonzero(chosen[first : first + band.shape[1]])
            if len(columns):
                found = fit_effects(band[:, columns], design, Penalties())
                states[first + columns], converged[first + columns] = found.states, found.converged
            first += band.shape[1]
        return states, converged


def z_scores(counts: sparse.csc_array, design: Design) -> np.ndarray:
    """[phrase, state]: by how many standard errors the state's authors use it more than others."""
    state = design.state[design.author]
    nodes = np.arange(len(design.parents))
    member = ((state[:, None] == nodes) | (design.parents[state][:, None] == nodes)).astype(float)
    sizes = np.zeros((len(design.levels), len(nodes)))
    np.add.at(sizes, design.context, member * design.size[:, None])
    totals = np.maximum(np.bincount(design.context, design.size), 1e-300)
    share = (sizes / totals[:, None])[design.context]  # of the cell's context
    excess, variance = counts.T @ (member - share), counts.T @ (share * (1 - share))
    return np.asarray(excess / np.sqrt(np.maximum(variance, 1e-9)))
