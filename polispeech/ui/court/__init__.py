"""The pieces of the Court page."""
