"""Where speech sounds left or right, and whether that shifted.

Acree, Gross, Smith, Sim and Boydstun, "Etch-a-Sketching: Evaluating the Post-Primary Rhetorical
Moderation Hypothesis". `train` learns a cue lexicon (SAGE), and `fit` applies it (CLIP).
"""

from polispeech.ideology.fitting import Fit, fit
from polispeech.ideology.lexicon import Lexicon
from polispeech.ideology.settings import Settings
from polispeech.ideology.training import train

__all__ = ["Fit", "Lexicon", "Settings", "fit", "train"]
