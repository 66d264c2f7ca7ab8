"""Hedge and authority markers, judged in context (Wise and Nait El Barj, "PragMaBERT")."""
