"""The Court, told."""
