"""What the methods say of the anti-elite classifier."""

import pandas as pd

from polispeech.analyses.anti_elite.model.shipped import Shipped
from polispeech.analyses.paragraphs.report.methods import ClassifierCard, Describer, encoder_name
from polispeech.report.pieces import Block
from polispeech.report.sources import intervals_of
from polispeech.wording import with_interval


def _card(model: Shipped) -> ClassifierCard:
    encoder = encoder_name(model.encoder)
    description = (
        "The classifier was trained on model-labelled paragraphs. A logistic regression on a "
        "paragraph's words settles the clear cases, and for the rest its score is added to that "
        f"of a small network on the token states of {encoder}, which also names the elite."
    )
    return ClassifierCard(description, encoder, _validation(model))


def _validation(model: Shipped) -> list[Block]:
    opening = (
        "The classifier was never trained or tuned on the human-coded passages (Dai and Kustov, "
        "2022) or the human-graded speeches (Hawkins and Team Populism). Our own labels are "
        "model-labelled and cross-validated by speech. AUC is the chance that a passage coded yes "
        "outscores one coded no, and Spearman is a rank correlation. Other genres, such as State "
        "of the Union addresses, and other periods have not been checked against people."
    )
    measures = model.measures[model.measures["method"].isin(["classifier", "keywords"])]
    cells = measures.assign(
        tested=measures["data"].str.capitalize() + ", " + measures["subset"],
        cell=intervals_of(measures[["value", "low", "high"]], ".2f"),
    )
    ours, keywords = (rows.reset_index() for _, rows in cells.groupby("method"))
    columns = {"Tested on": ours["tested"], "Count": ours["n"], "Measure": ours["statistic"]}
    errors = [
        {
            "Paragraphs": row.subset,
            "Attacks missed": f"{row.missed:.0%} of {row.positives}",
            "False alarms": f"{row.false_alarms:.1%}",
            "Error in the share, in points": with_interval(
                100 * row.bias, 100 * row.bias_low, 100 * row.bias_high, "+.1f"
            ),
        }
        for row in model.errors.itertuples()
    ]
    by_elite = [
        {
            "Elite": row.elite,
            "Attacks missed": f"{row.missed:.0%} of {row.positives}",
            "Named rightly, of those found": f"{row.named:.0%}",
        }
        for row in model.errors_by_elite.itertuples()
    ]
    return [
        model.accuracy,
        opening,
        pd.DataFrame(columns | {"Classifier": ours["cell"], "Keyword count": keywords["cell"]}),
        "Errors on our own labels:",
        pd.DataFrame(errors),
        "Errors by the elite attacked, on all our labels, most of which are hard cases:",
        pd.DataFrame(by_elite),
    ]


DESCRIBER = Describer("anti-elite", Shipped, _card)
