"""The parts of the Speech page."""
