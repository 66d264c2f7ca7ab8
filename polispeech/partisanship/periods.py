"""Each record's period, the periods' order, and what to call them."""

import re

import pandas as pd

from polispeech.errors import InputError

WHOLE = "all"
MOST_PERIODS = 1000
_FROM_DATE = {"year": 4, "month": 7, "decade": 3}


def period_of(table: pd.DataFrame, choice: str | None) -> pd.Series:
    """The period of each record, "" where unknown. The series is named for what a period is."""
    filled = [
        name
        for name in ("period", "congress", "date", "year")
        if name in table and table[name].any()
    ]
    name = " ".join((choice or "").lower().split()) or next(iter(filled), "none")
    if name == "date" and not choice:
        name = "year"
    if name in table:
        return table[name].str.replace(r"^(\d+)\.0$", r"\1", regex=True)
    if name == "none":
        return pd.Series(WHOLE, index=table.index, name="period", dtype="str")
    if name in _FROM_DATE and "date" in filled:
        start = table["date"].str[: _FROM_DATE[name]]
        start += "0" * (name == "decade")
        return start.where(table["date"].str.len() >= _FROM_DATE[name], "").rename(name)
    columns = ", ".join(column for column in table if table[column].any())
    raise InputError(
        f"There is no period “{name}”. Name one of the columns ({columns}), or none; with dates, "
        "also year, month or decade."
    )


def describe_periods(period: pd.Series, dates: pd.Series) -> pd.DataFrame:
    """One row for each period, in order: `period`, a `label` for sentences, and its `years`."""
    names = [name for name in period.unique() if name]
    if len(names) > MOST_PERIODS:
        raise InputError(
            f"“{period.name}” makes {len(names):,} periods, and the limit is {MOST_PERIODS:,}. "
            "Use longer periods, such as --period year."
        )
    spans = dates[dates != ""].groupby(period).agg(["min", "max"]).reindex(names).fillna("")
    if all(re.match(r"\d", name) for name in names):
        names.sort(key=_natural)
    elif spans["min"].all():
        names.sort(key=lambda name: spans["min"][name])
    elif all(re.search(r"\d", name) for name in names):
        names.sort(key=_natural)
    years = ["–".join(dict.fromkeys(date[:4] for date in spans.loc[name])) for name in names]
    labels = [_label(str(period.name), *pair) for pair in zip(names, years, strict=True)]
    return pd.DataFrame({"period": names, "label": labels, "years": years}, dtype="str")


def _natural(name: str) -> list[tuple[int, str]]:
    return [(int(digits or 0), rest) for digits, rest in re.findall(r"(\d{0,18})(\D*)", name)]


def _label(kind: str, name: str, years: str) -> str:
    if name == WHOLE:
        return years or "this corpus"
    if kind == "decade":
        return f"the {name}s" if name.isdigit() else name
    if kind == "congress" and name.isdecimal():
        number = int(name)
        ending = (
            "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
        )
        return f"the {number}{ending} Congress" + f" ({years})" * bool(years)
    return f"{kind} {name}" if name.isdecimal() and len(name) < 4 else name
