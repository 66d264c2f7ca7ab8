"""Ways to put a marker fit's speeches into groups, and each group's rates."""

import pandas as pd

from polispeech.charts.style import party_name
from polispeech.markers.fit import Fit
from polispeech.markers.scores import MARKERS
from polispeech.markers.summaries import rates

GROUP = " group"  # no column of a corpus begins with a space
NOT_GIVEN = "Not given"


def groupings(speeches: pd.DataFrame) -> list[str]:
    """The columns that put speeches into groups."""
    columns = speeches.columns.drop(["id", "speaker", "date", "words", *MARKERS])
    return [name for name in columns if 1 < speeches[name].nunique() < len(speeches)]


def with_year(fit: Fit) -> pd.DataFrame:
    """The fit's speeches, which can be grouped by year too."""
    speeches = fit.speeches
    lacking = "year" not in speeches and "date" in speeches
    return speeches.assign(year=speeches["date"].str[:4]) if lacking else speeches


def columns(speeches: pd.DataFrame, fit: Fit) -> tuple[list[str], str]:
    """What the speeches can be compared by, and the best of those to begin with."""
    names = ["speaker", *(name for name in groupings(speeches) if name != fit.delivery)]
    # Where most people speak once, no speaker has an interval, so open on larger groups.
    once = speeches["speaker"].value_counts().median() == 1
    return names, next((n for n in ("occupation", "party") if once and n in names), "speaker")


def deliveries(speeches: pd.DataFrame, fit: Fit) -> list[str]:
    """The kinds of delivery, the largest first, if there are several."""
    if not fit.delivery or speeches[fit.delivery].nunique() < 2:
        return []
    return list(speeches.groupby(fit.delivery)["words"].sum().sort_values(ascending=False).index)


def grouped(speeches: pd.DataFrame, by: str) -> pd.DataFrame:
    """The speeches with their `GROUP`."""
    values = speeches[by].where(speeches[by] != "", NOT_GIVEN)
    return speeches.assign(**{GROUP: values.map(party_name) if by == "party" else values})


def group_rates(speeches: pd.DataFrame, by: str, min_words: int) -> pd.DataFrame:
    """Each `group`'s rates and party. Those with most to go on come first, whatever the result."""
    known = speeches[(speeches["party"] != "") | (by != "speaker")].groupby(GROUP)["party"]
    parties = known.first().where(known.nunique() == 1, "")
    table = rates(speeches, [GROUP], min_words).rename(columns={GROUP: "group"})
    table = table.assign(
        party=parties.reindex(table["group"], fill_value="").array,
        named=table["group"] != NOT_GIVEN,
        rated=table["hedge_low"].notna(),
    )
    return table.sort_values(["named", "rated", "words"], ascending=False, ignore_index=True)
