"""A few documents for each mark, so that its sentences can be shown without the whole text."""

from dataclasses import replace

import numpy as np
import pandas as pd

from polispeech.analyses.partisanship.model.counts import OUT
from polispeech.analyses.partisanship.model.result import Examples, Fit
from polispeech.analyses.partisanship.model.settings import Settings
from polispeech.analyses.partisanship.model.spans import find_spans, places
from polispeech.corpus import Corpus

FOR_A_SIDE, FOR_A_SPEAKER = 3, 2  # documents
_MOST_LEANING, _MOST_COMMON = 1200, 600  # phrases of a period; a chart draws no more
_BATCH = 2_000_000  # characters
_CELL = ["phrase", "period", "side"]


def choose_examples(corpus: Corpus, fit: Fit, settings: Settings) -> Examples:
    """Documents for each speaker, and for the phrases that a page draws.

    A phrase gets FOR_A_SIDE in a period where it is drawn, from different speakers if it can, and
    one in the other periods. The latest are taken, because those lie in few files.
    """
    drawn = pd.concat(_drawn(fit, period) for period in fit.measured["period"])
    where = places(corpus, settings).assign(id=corpus.documents["id"])
    where = where[where["period"].isin(fit.measured.index) & (where["row"] != OUT)]
    latest_first = corpus.documents["date"][where.index].sort_values(kind="stable").index[::-1]
    phrases = fit.vocabulary.loc[drawn["phrase"].unique()]
    uses = _uses(corpus, latest_first.to_numpy(), phrases, fit.length).merge(where)
    uses = uses.merge(drawn, how="left")

    in_turn = uses.iloc[np.argsort(uses.groupby(["phrase", "row"]).cumcount(), kind="stable")]
    most = np.where(in_turn["leans"].notna(), FOR_A_SIDE, 1)
    by_phrase = in_turn[in_turn.groupby(_CELL).cumcount() < most].sort_values(_CELL, kind="stable")

    leaning = where["id"].map(uses["leans"].eq(True).groupby(uses["id"]).sum()).fillna(0)
    richest = where.loc[leaning.sort_values(ascending=False, kind="stable").index]
    by_speaker = richest.groupby("row").head(FOR_A_SPEAKER).sort_values("row", kind="stable")
    return Examples(
        by_phrase[[*_CELL, "id"]].astype({"id": "category"}).reset_index(drop=True),
        by_speaker[["period", "speaker_id", "id"]].reset_index(drop=True),
    )


def _drawn(fit: Fit, period: str) -> pd.DataFrame:
    """`phrase`, `period` and whether it `leans`: the most partisan phrases, and the commonest."""
    phrases = fit.phrases_in(period)
    leaning = fit.leaning_in(period)["partisanship"].abs().nlargest(_MOST_LEANING).index
    others = phrases.drop(leaning)
    common = (others["uses_a"] + others["uses_b"]).nlargest(_MOST_COMMON).index
    chosen = leaning.append(common)
    return pd.DataFrame(
        {"phrase": chosen, "period": fit.number(period), "leans": chosen.isin(leaning)}
    )


def _uses(corpus: Corpus, rows: np.ndarray, phrases: pd.DataFrame, length: int) -> pd.DataFrame:
    """`id` and `phrase` for each of `phrases` in each document, in the order of `rows`."""
    batch = corpus.documents["text"].str.len().to_numpy()[rows].cumsum() // _BATCH
    found = []
    for some in np.split(rows, np.flatnonzero(np.diff(batch)) + 1):
        spans = find_spans(replace(corpus, documents=corpus.documents.take(some)), phrases, length)
        found.append(spans[["id", "phrase"]].drop_duplicates())
    return pd.concat(found)
