"""The parts of the Partisanship and Phrases pages."""
