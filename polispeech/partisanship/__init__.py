"""How easily speech reveals party, and through which phrases.

Gentzkow, Shapiro and Taddy (2018), "Measuring Group Differences in High-Dimensional Choices:
Method and Application to Congressional Speech".

    fit(count_corpus(corpus, settings), settings).series
"""

from polispeech.partisanship.count_tables import from_count_tables
from polispeech.partisanship.counting import count_corpus
from polispeech.partisanship.dataset import Dataset
from polispeech.partisanship.fitting import fit
from polispeech.partisanship.result import Fit
from polispeech.partisanship.settings import Settings

__all__ = ["Dataset", "Fit", "Settings", "count_corpus", "fit", "from_count_tables"]
