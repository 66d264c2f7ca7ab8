"""The tone half of the Train page, and the pieces that Court shares with it."""
