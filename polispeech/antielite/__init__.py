"""Anti-elite rhetoric, paragraph by paragraph, and classifiers for concepts of the user's own.

After Caleb Ziolkowski, "Vox Populism: Analysis of the Anti-Elite Content of Presidential
Candidates' Speeches", master's thesis, UCLA, 2021.
"""

from polispeech.antielite.fitting import Classifier, Fit, fit
from polispeech.antielite.settings import Settings
from polispeech.antielite.training import train

__all__ = ["Classifier", "Fit", "Settings", "fit", "train"]
