"""Hedge and authority markers, judged in context.

Wise and Nait El Barj, "PragMaBERT: Analyzing Pragmatic Markers in Political Speech".
"""

from polispeech.markers.fitting import Fit, fit
from polispeech.markers.model import Model
from polispeech.markers.settings import Settings
from polispeech.markers.training import train

__all__ = ["Fit", "Model", "Settings", "fit", "train"]
