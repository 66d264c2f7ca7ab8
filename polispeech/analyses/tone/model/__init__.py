"""Tone of voice, for any speakers and labels: the PAPER's model of audio and speech structure."""

from polispeech.analyses.tone.model.fitting import Fit, fit
from polispeech.analyses.tone.model.settings import Settings
from polispeech.analyses.tone.model.training import Model, level, train

PAPER = (
    "Dean Knox and Christopher Lucas, “A Dynamic Model of Speech for the Social Sciences”, "
    "American Political Science Review, 2021."
)

__all__ = ["PAPER", "Fit", "Model", "Settings", "fit", "level", "train"]
