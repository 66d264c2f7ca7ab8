"""Table 3 of the paper's appendix, as published. Nothing here is computed by us."""

import pandas as pd

from polispeech.analyses.tone.model import PAPER

CREDIT = f"{PAPER} Appendix, Table 3."
_ROWS = (
    ("Breyer", "Economic Activity", 0.56, 0.50, -0.06),
    ("Breyer", "First Amendment", 0.49, 0.38, -0.11),
    ("Breyer", "Other", 0.53, 0.48, -0.05),
    ("Ginsburg", "Civil Rights", 0.15, 0.09, -0.05),
    ("Ginsburg", "Economic Activity", 0.17, 0.11, -0.06),
    ("Ginsburg", "Other", 0.18, 0.10, -0.08),
    ("Kennedy", "Criminal Procedure", 0.55, 0.62, 0.07),
    ("Kennedy", "First Amendment", 0.60, 0.50, -0.10),
    ("Scalia", "Economic Activity", 0.46, 0.51, 0.05),
    ("Scalia", "First Amendment", 0.47, 0.55, 0.08),
)


def table_3() -> pd.DataFrame:
    """The cells whose gap exceeded five points. Gaps were rounded apart from their two sides."""
    return pd.DataFrame(_ROWS, columns=["justice", "issue", "conservative", "liberal", "gap"])
