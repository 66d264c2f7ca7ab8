"""A speech that the user brings, from the box that takes it to the words that count."""
