"""Which side does each justice sound skeptical of? (Knox and Lucas 2021, appendix, section 4)."""

from polispeech.court.analysis import Fit, Settings, fit_pitch, fit_tone, fit_words

__all__ = ["Fit", "Settings", "fit_pitch", "fit_tone", "fit_words"]
