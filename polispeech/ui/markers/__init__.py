"""The parts of the Hedges page."""
