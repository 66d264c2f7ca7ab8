"""Dates in any usual spelling, as ISO strings that keep their precision."""

import datetime
import re
import warnings
from collections import Counter

import pandas as pd
from dateutil import parser

from polispeech.errors import InputError

DATE_ORDERS = ("day-first", "month-first")
_WEEKDAY = r"(?i:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +)?"
_NUMERIC = re.compile(_WEEKDAY + r"(\d{1,2})([./ -]) ?(\d{1,2})[./ -] ?(\d{4}|\d\d)\b")
_MONTH_AND_NUMBER = re.compile(r"([A-Za-z]{3,4})-(\d\d)")
_EXCEL_EPOCH = datetime.date(1899, 12, 30)


class AmbiguousDates(InputError):
    """The dates could be day-first or month-first, and the user must say which."""

    def __init__(self, example: str) -> None:
        super().__init__(
            f"The date {example} could be day-first or month-first. Write dates as "
            "year-month-day, or say which they are (--dates day-first or --dates month-first)."
        )
        self.example = example


def iso_dates(values: pd.Series, order: str | None = None) -> pd.Series:
    """Each value as "2008-06-03", "2008-06" or "2008", or "" where it is no date."""
    distinct = [value for value in values.unique() if value]
    day_first = (order or _order_of(distinct)) == "day-first"
    dates = {value: iso_date(value, day_first) for value in distinct}
    return values.map({"": ""} | dates | _months(dates))


def checked_date(typed: str | None, order: str | None = None) -> str:
    """A date that somebody typed, in ISO form; "" if they typed nothing."""
    if not (typed := (typed or "").strip()):
        return ""
    advice = "Write it like 2012, 2012-04 or 2012-04-25."
    try:
        date = iso_date(typed, (order or _order_of([typed])) == "day-first")
    except AmbiguousDates as error:
        raise InputError(f"“{typed}” could be day-first or month-first. {advice}") from error
    if not date:
        raise InputError(f"“{typed}” is not a date. {advice}")
    return date


def split_at(dates: pd.Series, last_day: str, order: str | None = None) -> pd.Series:
    """ "before" up to and including `last_day`, then "after"; "" where the date cannot tell."""
    if not (day := checked_date(last_day, order)):
        raise InputError("Give the last day of the first phase, like 2012-04-25.")
    if (dates == "").all():
        raise InputError("The speeches have no dates, so a date cannot split them.")

    def side(date: str) -> str:
        if len(date) < len(day) and day.startswith(date):
            return ""
        return "before" if date[: len(day)] <= day else "after"

    return dates.map(side)


def _months(dates: dict[str, str]) -> dict[str, str]:
    """Excel's "Mar-16" as 2016-03, if the column shows that the numbers are years and not days.

    It does when one is no day, comes with several months, or is the year of a fuller date.
    """
    found = [match for value in dates if (match := _MONTH_AND_NUMBER.fullmatch(value))]
    months = Counter(match[2] for match in found)
    years = {date[2:4] for value, date in dates.items() if not _MONTH_AND_NUMBER.fullmatch(value)}
    if not any(
        n > 1 or number in years or not 0 < int(number) < 32 for number, n in months.items()
    ):
        return {}
    this_year = datetime.date.today().year
    return {
        match[0]: iso_date(f"{match[1]} {this_year - (this_year - int(match[2])) % 100}")
        for match in found
    }


def _order_of(values: list[str]) -> str:
    """The order that the column itself proves."""
    found = [match for value in values if (match := _NUMERIC.match(value))]
    unclear = [m for m in found if int(m[1]) != int(m[3]) and max(int(m[1]), int(m[3])) <= 12]
    day_first = any(int(match[1]) > 12 for match in found)
    month_first = any(int(match[3]) > 12 for match in found)
    if unclear and day_first == month_first:
        if not month_first and all(match[2] == "." for match in unclear):
            return "day-first"
        raise AmbiguousDates(unclear[0].string)
    return "day-first" if day_first else "month-first"


def iso_date(value: str, day_first: bool = False) -> str:
    """One value whose order is known, in ISO form; "" if it is no date."""
    value = value.removesuffix(".0") if value[:-2].isdigit() else value  # the year 2024.0
    if re.fullmatch(r"[0-6]\d{4}(\.\d+)?", value):  # a spreadsheet's day number
        return (_EXCEL_EPOCH + datetime.timedelta(days=int(float(value)))).isoformat()
    day_first = day_first and bool(_NUMERIC.match(value))
    try:
        with warnings.catch_warnings(action="ignore"):  # about time zones, which we drop
            # Parts that the value lacks come from the default, so two defaults reveal them.
            one, other = (
                parser.parse(value, dayfirst=day_first, default=datetime.datetime(*default))
                for default in ((2000, 1, 1), (2004, 3, 3))
            )
    except (ValueError, OverflowError):
        return ""
    if one.year != other.year or one.year < 1000:
        return ""
    if str(one.year) not in value and one.year > datetime.date.today().year:
        one = one.replace(year=one.year - 100)  # "68" is 1968
    length = 4 if one.month != other.month else 7 if one.day != other.day else 10
    return one.date().isoformat()[:length]
