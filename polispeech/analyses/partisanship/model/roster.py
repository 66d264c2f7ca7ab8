"""From records (documents, or rows of a speaker table) to one row for each speaker and period."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from polispeech.analyses.partisanship.model.counts import OUT, A, B
from polispeech.analyses.partisanship.model.periods import describe_periods, period_of
from polispeech.analyses.partisanship.model.settings import Settings
from polispeech.analyses.partisanship.model.sides import Sides, choose_sides
from polispeech.corpus.frames import plain_name
from polispeech.errors import InputError
from polispeech.stats.delivery import deliveries_differ
from polispeech.text.spelling import one_spelling
from polispeech.wording import count_of, first_few

_ROLL_CALL_COLUMNS = ("nominate", "nominate_dim1", "dw_nominate", "roll_call", "cs1")
BENCHES = ("government", "opposition")
MOST_GROUPS = 8  # in the table of every pair
_BENCH_NAMES = {"government": BENCHES[0], "coalition": BENCHES[0], "opposition": BENCHES[1]}
_MOST_SWITCHERS = 0.1
_CENSUS_REGIONS = {
    "Northeast": "CT ME MA NH RI VT NJ NY PA",
    "Midwest": "IL IN MI OH WI IA KS MN MO NE ND SD",
    "South": "DE DC FL GA MD NC SC VA WV AL KY MS TN AR LA OK TX",
    "West": "AZ CO ID MT NV NM UT WY AK CA HI OR WA",
}


class NoSpeakers(InputError):
    """Nothing tells the speakers apart."""


@dataclass(frozen=True)
class Roster:
    """Who is compared with whom, and when."""

    rows: pd.DataFrame  # period (a number), person, speaker, party, side, roll_call
    static: pd.DataFrame  # each row's covariates
    varying: pd.DataFrame
    row_of: np.ndarray  # for each record; OUT if it is left out
    periods: pd.DataFrame  # see `describe_periods`
    sides: Sides
    notes: tuple[str, ...]
    #: All groups, if there are more pairs to compare. Its rows have period, person, speaker,
    #: `group` ("" if it is too small to compare) and `bench` (one of BENCHES, or "").
    everyone: "Roster | None" = None


def build_roster(table: pd.DataFrame, settings: Settings, unit: str = "document") -> Roster:
    """Apply the settings to a table of strings. `unit` is what the notes call a record."""
    table = table.drop(columns="text", errors="ignore").reset_index(drop=True)
    notes: list[str] = []
    party = one_spelling(_column(table, settings.party))
    period = period_of(table, settings.period)
    dates = table.get("date", pd.Series("", index=table.index))
    periods = describe_periods(period, dates, notes)
    person, name = _speakers(table, settings.speaker)
    sides = choose_sides(party, person, settings.compare)

    side = party.map({g: s for s in (A, B) for g in sides.groups[s]}).fillna(OUT).astype(np.int8)
    included = side != OUT
    if not included.all():
        others = party[~included].replace("", f"no {sides.noun}").value_counts()
        listed = first_few((f"{group[:30]}: {n:,}" for group, n in others.items()), 8)
        left_out = count_of(others.sum(), unit)
        notes.append(f"Left out, being on neither side: {left_out} ({listed}).")
    for what, values in ((period.name, period), ("speaker", person)):
        if (unknown := included & (values == "")).any():
            notes.append(f"Left out, having no {what}: {count_of(unknown.sum(), unit)}.")
            included &= ~unknown
    if not included.any():
        raise InputError(f"Nothing is left to compare. {' '.join(notes)}")

    number = pd.Index(periods["period"]).get_indexer(period)
    records = pd.DataFrame(
        {"period": number, "person": person, "speaker": name, "party": party, "side": side}
    )
    placed = records.assign(bench=_bench(table, sides.column)).loc[
        dates.sort_values(kind="stable").index
    ]
    records = records[included]
    grouped = records.groupby(["period", "person"])
    row = grouped.ngroup()
    latest = dates[included].sort_values(kind="stable").index
    rows = records.loc[latest].groupby(row).last()
    _note_switchers(rows[(grouped["side"].nunique() > 1).to_numpy()], len(rows), sides, notes)
    scores = _roll_call(table, settings.roll_call)[included]
    rows["roll_call"] = scores.groupby(row).mean()

    def covariates(names: tuple[str, ...]) -> pd.DataFrame:
        if sides.column in map(plain_name, names):
            raise InputError(
                f"“{sides.column}” is what is compared, so it cannot be held constant."
            )
        chosen = {name: _by_row(_column(table, name)[included], row, notes) for name in names}
        return pd.DataFrame(chosen, index=rows.index)

    static, varying = covariates(settings.covariates), covariates(settings.varying)
    row_of = row.reindex(table.index, fill_value=OUT).to_numpy()
    periods["by_delivery"] = False
    if "delivery" in table and "delivery" not in (*settings.covariates, *settings.varying):
        # Speakers count equally in partisanship, however much they say.
        texts = records.assign(
            delivery=table["delivery"], words=1 / grouped["side"].transform("size")
        )
        for at, own in texts.groupby("period"):
            periods.loc[at, "by_delivery"] = deliveries_differ(
                *(own[own["side"] == s] for s in (A, B))
            )
    roster = Roster(rows, static, varying, row_of, periods, sides, ())
    everyone = _everyone(placed, roster, settings.min_speakers, unit, notes)
    return replace(roster, notes=tuple(notes), everyone=everyone)


def _bench(table: pd.DataFrame, compared: str) -> pd.Series:
    """Each record's bench, from a column that holds little but government and opposition."""
    for name, values in table.items():
        if name != compared and pd.api.types.is_string_dtype(values):
            bench = values.str.lower().map(_BENCH_NAMES)
            if bench.nunique() == 2 and bench.count() > (values != "").sum() / 2:
                return bench.fillna("")
    return pd.Series("", index=table.index)


def _everyone(
    records: pd.DataFrame, roster: Roster, fewest: int, unit: str, notes: list[str]
) -> Roster | None:
    """See `Roster.everyone`. `records` are in order of date."""
    records = records[(records["period"] >= 0) & (records["person"] != "")]
    records = records[(records["party"] != "") | (records["bench"] != "")]
    row = records.groupby(["period", "person"]).ngroup()
    rows = records.groupby(row).last()
    sizes = (
        rows.groupby(["party", "period"]).size().groupby("party").max().drop("", errors="ignore")
    )
    is_group = (sizes >= fewest) & ((sizes.index != "I") | (roster.sides.column != "party"))
    groups = sizes[is_group].nlargest(MOST_GROUPS).index
    if len(groups) < 3 and not set(BENCHES) <= set(rows["bench"]):
        return None
    rows["group"] = rows["party"].where(rows["party"].isin(groups), "")
    if len(small := sizes.index.difference(groups)):
        notes.append(
            f"The table of pairs has at most {MOST_GROUPS} groups, each with {fewest} speakers in "
            f"some period, and no independents. That leaves out: {first_few(small, 12, width=30)}."
        )
    affiliation = ["party", "bench"]
    stayed = (records[affiliation].to_numpy() == rows.loc[row, affiliation].to_numpy()).all(axis=1)
    if not stayed.all():
        notes.append(
            "Left out of the table of pairs, being from before their speaker changed party or "
            f"bench in that period: {count_of((~stayed).sum(), unit)}."
        )
    row_of = row[stayed].reindex(range(len(roster.row_of)), fill_value=OUT).to_numpy()
    return replace(roster, rows=rows, row_of=row_of)


def _column(table: pd.DataFrame, name: str) -> pd.Series:
    name = plain_name(name)
    if name in table:
        return table[name]
    if name == "region" and "state" in table:
        regions = {s: region for region, states in _CENSUS_REGIONS.items() for s in states.split()}
        if (found := table["state"].str.upper().map(regions)).notna().any():
            return found.fillna("").rename(name)
    known = ", ".join(column for column in table if table[column].any())
    raise InputError(f"There is no column “{name}”. The columns are: {known}.")


def _speakers(table: pd.DataFrame, choice: str | None) -> tuple[pd.Series, pd.Series]:
    """What tells speakers apart, and their names."""
    name = table["speaker"]
    if choice:
        person = _column(table, choice)
    else:
        person = table.get("speaker_id", name)
        person = person.where(person != "", name)
    if not person.any():
        raise NoSpeakers(
            "No speaker is named, so one person’s habits would pass for their side’s. Add a column "
            "of speakers or, if each document is by another person, set --speaker to “id”."
        )
    return person, name.where(name != "", person)


def _note_switchers(switchers: pd.DataFrame, rows: int, sides: Sides, notes: list[str]) -> None:
    if switchers.empty:
        return
    names = switchers["speaker"].unique()
    listed = first_few(names, width=40)
    if len(switchers) > max(1, _MOST_SWITCHERS * rows):
        raise InputError(
            f"{len(names):,} speakers are on both sides within one period ({listed}). The method "
            f"compares groups of speakers, so “{sides.column}” must not vary within a speaker. "
            "If different people share a name, add a speaker_id column."
        )
    notes.append(f"On both sides within a period, and counted with the later one: {listed}.")


def _roll_call(table: pd.DataFrame, choice: str | None) -> pd.Series:
    name = choice or next((name for name in _ROLL_CALL_COLUMNS if name in table), None)
    if name is None:
        return pd.Series(np.nan, index=table.index)
    typed = _column(table, name).str.replace(",", ".").str.replace("−", "-")
    scores = pd.to_numeric(typed, errors="coerce").astype(float)
    if choice and scores.isna().all():
        raise InputError(f"The column “{choice}” holds no numbers, so it is no roll-call score.")
    return scores.where(np.isfinite(scores))


def _by_row(values: pd.Series, row: pd.Series, notes: list[str]) -> pd.Series:
    """Each row's commonest value of a covariate."""
    tally = pd.DataFrame({"row": row, "value": one_spelling(values)}).value_counts().reset_index()
    if mixed := tally["row"][tally["row"].duplicated()].nunique():
        notes.append(
            f"“{values.name}” varies within a period for {mixed:,} speakers, who each get their "
            "commonest value."
        )
    chosen = tally.drop_duplicates("row").set_index("row")["value"].sort_index()
    if (blank := chosen == "").any():
        notes.append(
            f"An empty “{values.name}” is a category of its own: "
            f"{count_of(blank.sum(), 'speaker')}."
        )
    return chosen
