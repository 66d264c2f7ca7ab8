"""Left and right, told."""
