"""Ways to put a marker fit's speeches into groups, and each group's rates."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from polispeech.analyses.markers.charts import NAMES
from polispeech.analyses.markers.model import Fit
from polispeech.analyses.markers.model.findings import NO_LIE
from polispeech.analyses.markers.model.fitting import AUDIENCE_NOTES, NOT_STATED
from polispeech.analyses.markers.model.scores import MARKERS
from polispeech.analyses.markers.model.summaries import rates
from polispeech.report.presenter import FitPresenter, cached
from polispeech.report.rate_charts import has_dates
from polispeech.report.style import party_name
from polispeech.wording import heading_of, interval

GROUP = " group"  # no column of a corpus begins with a space
NOT_GIVEN = "Not given"
ALL_KINDS = "All"  # kinds of delivery are in lower case
_MOST_CAMPAIGNS = 30
_BOOKKEEPING = ["date_source", "speaker_id"]  # columns that are no way to compare speech


class Columns(NamedTuple):
    names: list[str]
    default: str


def groupings(speeches: pd.DataFrame) -> list[str]:
    """The columns that put speeches into groups."""
    columns = speeches.columns.drop(["id", "speaker", "date", "words", *MARKERS])
    columns = columns.drop(_BOOKKEEPING, errors="ignore")
    return [name for name in columns if 1 < speeches[name].nunique() < len(speeches)]


def columns(fit: Fit) -> Columns:
    """What the speeches can be compared by, and the best of those to begin with."""
    speeches = _with_year(fit)
    names = ["speaker", *(name for name in groupings(speeches) if name != fit.delivery)]
    if "campaign" in names and speeches["campaign"].nunique() <= _MOST_CAMPAIGNS:
        return Columns(names, "campaign")
    # Where most people speak once, no speaker has an interval, so open on larger groups.
    once = speeches["speaker"].value_counts().median() == 1
    larger = (name for name in ("occupation", "party") if once and name in names)
    return Columns(names, next(larger, "speaker"))


def deliveries(fit: Fit) -> list[str]:
    """The kinds of delivery, the largest first, if there are several."""
    if not fit.delivery or fit.speeches[fit.delivery].nunique() < 2:
        return []
    words = fit.speeches.groupby(fit.delivery)["words"].sum()
    return list(words.sort_values(ascending=False).index)


@dataclass(frozen=True)
class GroupingPresenter(FitPresenter):
    fit: Fit
    by: str
    delivery: str  # one of `deliveries`, or "" for all the speeches

    @property
    def selection(self) -> Hashable:
        return self.by, self.delivery

    @property
    def noun(self) -> str:
        """What it groups by, in a sentence."""
        return self.by.replace("_", " ")

    @property
    @cached
    def speeches(self) -> pd.DataFrame:
        """Those of the chosen delivery, with their `GROUP`."""
        speeches = _with_year(self.fit)
        if self.delivery:
            speeches = speeches[speeches[self.fit.delivery] == self.delivery]
        values = speeches[self.by].where(speeches[self.by] != "", NOT_GIVEN)
        return speeches.assign(**{GROUP: values.map(party_name) if self.by == "party" else values})

    @property
    @cached
    def rates(self) -> pd.DataFrame:
        """Each `group`'s `party`, `speeches`, `words`, `note`, and `hedge` and `authority` rates
        with their `_low` and `_high`. Those with most to go on lead, whatever the result.
        """
        speeches = self.speeches
        known = speeches[(speeches["party"] != "") | (self.by != "speaker")].groupby(GROUP)["party"]
        parties = known.first().where(known.nunique() == 1, "")
        table = rates(speeches, [GROUP], self.fit.min_words).rename(columns={GROUP: "group"})
        table = table.assign(
            party=parties.reindex(table["group"], fill_value="").array,
            named=table["group"] != NOT_GIVEN,
            rated=table["hedge_low"].notna(),
        )
        return table.sort_values(["named", "rated", "words"], ascending=False, ignore_index=True)

    @property
    @cached
    def dated(self) -> bool:
        return has_dates(self.speeches)

    @property
    @cached
    def years(self) -> int:
        """From the first dated speech to the last."""
        dates = self.speeches["date"][self.speeches["date"] != ""]
        return int(dates.max()[:4]) - int(dates.min()[:4]) if len(dates) else 0

    @property
    @cached
    def format_column(self) -> str:
        """What tells these speeches' formats apart, or "" if they have one known delivery."""
        kinds = set(self.speeches[self.fit.delivery]) if self.fit.delivery else {NOT_STATED}
        if kinds == {NOT_STATED}:
            return AUDIENCE_NOTES
        return self.fit.delivery if len(kinds) > 1 else ""

    @property
    def warning(self) -> str:
        """What a marker is not, and what else can make a gap."""
        said = f"{NO_LIE} Prepared text hedges less than a transcript of the same speaker"
        if not self.format_column:
            kind = self.speeches[self.fit.delivery].iloc[0]
            return f"{said}, so only texts marked “{kind}” are compared here."
        how = "not marked as one or the other" if self.unmarked else "of several kinds"
        return f"{said}. These texts are {how}, so a gap may be one of format."

    @property
    def unmarked(self) -> bool:
        """Whether nothing says how these speeches were delivered."""
        return self.format_column == AUDIENCE_NOTES

    def rate_table(self) -> pd.DataFrame:
        """Every group's rates per 1,000 words, to be read."""
        rates = self.rates.sort_values("words", ascending=False)
        table = {heading_of(self.by) + " ": rates["group"]}
        for label, name in NAMES.items():
            ends = rates[[f"{label}_low", f"{label}_high"]].itertuples(index=False)
            table[name] = rates[label].round(1)
            table[f"95% interval ({label})"] = [interval(low, high, ".1f") for low, high in ends]
        sizes = {name.capitalize(): rates[name] for name in ("speeches", "words", "note")}
        return pd.DataFrame(table | sizes)


def _with_year(fit: Fit) -> pd.DataFrame:
    speeches = fit.speeches
    lacking = "year" not in speeches and "date" in speeches
    return speeches.assign(year=speeches["date"].str[:4]) if lacking else speeches
