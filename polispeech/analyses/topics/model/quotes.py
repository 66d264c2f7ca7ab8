"""Which passages on a topic to quote first."""

import pandas as pd

#: A shorter passage seldom stands alone as a quote, and a longer one fills the page.
_QUOTABLE_WORDS = (25, 70)
_ALIKE_IF_CHOPPED = 0.25  # the share of a speech's passages that have its commonest length


def best_quotes(passages: pd.DataFrame, speeches: pd.DataFrame, topic: str) -> pd.DataFrame:
    """Of all the `passages` of some speeches (`id`, `delivery`), those on a topic, best first.

    Whole sentences of a quotable length lead, and then text that no machine transcribed, which
    may be misheard or a guest's. Among equals, each speech has its turn, with its surest first.
    """
    by_machine = speeches["id"][speeches["delivery"] == "machine transcript"]
    # Captions with no full stops are cut in mid-sentence, mostly at one length.
    lengths = passages[passages["id"].isin(by_machine)].groupby("id")["words"]
    alike = lengths.value_counts(normalize=True).groupby("id").max()
    found = passages[passages["topic"] == topic]
    chopped = found["id"].isin(alike.index[alike > _ALIKE_IF_CHOPPED])
    found = found.assign(
        quotable=found["words"].between(*_QUOTABLE_WORDS) & ~chopped,
        trusted=~found["id"].isin(by_machine),
    )
    first = ["quotable", "trusted"]
    found = found.sort_values([*first, "probability"], ascending=False, kind="stable")
    found["turn"] = found.groupby("id").cumcount()
    return found.sort_values([*first, "turn"], ascending=[False, False, True], kind="stable")
