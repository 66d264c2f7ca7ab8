"""How much our ridge on covariates differs from the paper's lasso, at the paper's shape.

python -m benchmarks.partisanship_lasso_validation

Equation 9 sums ψ = 1e-5 over speaker-sessions, which prices a static effect at 0.36. glum fits
that, and we fit our ridge, on the same simulated phrases at the same penalties on the loadings.
"""

import warnings

import numpy as np

from benchmarks import partisanship_simulation as simulation
from benchmarks.partisanship_glum import GlumProblem
from benchmarks.partisanship_planted import PERIODS
from benchmarks.partisanship_validation import fit_at_penalties
from polispeech.analyses.partisanship.model import path
from polispeech.analyses.partisanship.model.design import collapse
from polispeech.analyses.partisanship.model.penalized import columns_of

_PSI = 1e-5
_USES = np.repeat([100, 1000, 10_000], 4)


def main() -> None:
    members = simulation.congress(simulation.PAPER_ROWS, PERIODS)
    counts, side, design = simulation.congress_problem(members, _USES)
    cells = collapse(design, counts.period, PERIODS, side, counts.words)
    penalties = path.largest_penalties(cells, columns_of(counts)) / 3
    ours = fit_at_penalties(counts, side, design, penalties).estimates.loading
    with warnings.catch_warnings(action="ignore"):
        theirs = np.concatenate(
            [
                GlumProblem(counts, side, design, phrase).fit(penalty, _PSI * len(side))[0]
                for phrase, penalty in enumerate(penalties)
            ]
        )
    for uses in np.unique(_USES):
        chosen = (_USES[counts.pair_phrase] == uses) & ((ours != 0) | (theirs != 0))
        gap, size = np.abs(ours - theirs)[chosen], np.abs(theirs[chosen])
        print(
            f"{uses:,} uses: {chosen.sum()} nonzero loadings, of mean size {size.mean():.3f}, "
            f"differ by {gap.mean():.4f} on average and {gap.max():.4f} at most"
        )


if __name__ == "__main__":
    main()
