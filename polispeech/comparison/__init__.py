"""Set one speech's scores against other speeches, or against one other speech."""

from polispeech.comparison.groups import Circle, Others
from polispeech.comparison.scores import Gap, Measure, Score, gap_between, over_passages
from polispeech.comparison.standing import Comparison, Standing, compare

__all__ = [
    "Circle",
    "Comparison",
    "Gap",
    "Measure",
    "Others",
    "Score",
    "Standing",
    "compare",
    "gap_between",
    "over_passages",
]
