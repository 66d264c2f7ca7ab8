"""Mark hedges and claims of authority in context, and give each speaker's rates."""

from argparse import Namespace

import pandas as pd

from polispeech.commands import Analysis, Task, corpus_from
from polispeech.commands._markers import (
    NAME,
    Classifier,
    in_data,
    model_labelled,
    read_examples,
    read_terms,
)
from polispeech.commands.markers_train import train_head
from polispeech.markers.departures import departures
from polispeech.markers.fit import Fit, Settings, fit
from polispeech.markers.model import Model
from polispeech.markers.summaries import favourites, rates
from polispeech.markers.training import Training
from polispeech.progress import Progress, part
from polispeech.store import Workspace

_SPEAKERS_PRINTED = 20
_POOLED = "Pools several kinds of delivery: compare speakers in rates_by_delivery.csv."


def prepare(args: Namespace, settings: Settings, workspace: Workspace, progress: Progress) -> Task:
    corpus, source = corpus_from(args, workspace)
    corpus.require_language("english")
    classifier = Classifier.open(workspace, settings)

    def compute(progress: Progress) -> Fit:
        judge = classifier.judge(part(progress, 0.0, 0.05))
        return fit(corpus, classifier.model, judge, settings, part(progress, 0.05, 1.0))

    return Task(source, compute, classifier.digest)


def habit_columns(result: Fit) -> list[str]:
    """What makes one way of speaking: a speaker, in one kind of delivery if that is known."""
    return ["speaker", result.delivery] if result.delivery else ["speaker"]


def tables(result: Fit) -> dict[str, pd.DataFrame]:
    speeches, habit = result.speeches, habit_columns(result)
    made = {
        "markers": result.markers,
        "rates": rates(speeches, ["speaker"], result.min_words),
        "speeches": speeches.rename(columns={"hedge": "hedges", "authority": "authority_markers"}),
        "favourites": favourites(result, speeches, "speaker").rename(columns={"group": "speaker"}),
        "departures": departures(speeches, habit, "id", result.min_words),
        "suggestions": result.suggestions,
        "terms": result.terms,
        "scores": result.scores,
    }
    if result.delivery:
        made["rates_by_delivery"] = rates(speeches, habit, result.min_words)
        kinds = made["rates"]["speaker"].map(speeches.groupby("speaker")[result.delivery].nunique())
        made["rates"].loc[(kinds > 1) & (made["rates"]["note"] == ""), "note"] = _POOLED
    return made


def summary(result: Fit) -> str:
    habit = habit_columns(result)
    table = rates(result.speeches, habit, result.min_words)
    lines = [f"{len(result.markers):,} terms judged. Markers per 1,000 words, with 95% intervals:"]
    for row in table.nlargest(_SPEAKERS_PRINTED, "words").to_dict("records"):
        name = ", ".join(row[column] or "(no speaker)" for column in habit)
        figures = ", ".join(
            f"{label} {row[label]:.1f}"
            + f" ({row[f'{label}_low']:.1f} to {row[f'{label}_high']:.1f})" * (not row["note"])
            for label in ("hedge", "authority")
            if pd.notna(row[label])
        )
        lines.append(f"  {name}: " + ". ".join(filter(None, [figures, row["note"]])))
    if len(table) > _SPEAKERS_PRINTED:
        lines.append(f"  and {len(table) - _SPEAKERS_PRINTED:,} more, in rates.csv (see --out).")
    if len(result.suggestions):
        best = ", ".join(result.suggestions["term"].unique()[:8])
        lines.append(f"Possible new markers, to add with markers-terms: {best}.")
    if not result.delivery:
        lines.append(
            "Prepared text hedges less than a transcript, so a gap may be one of format. "
            "If a column tells them apart, name it with --delivery."
        )
    lines.append("A marker is a way of speaking, and no evidence of lying.")
    return "\n".join(lines)


def default_model(workspace: Workspace, progress: Progress) -> Model:
    """The shipped classifier."""
    examples = [read_examples(in_data("markers/labels.jsonl")), model_labelled()]
    listed = read_terms(in_data("markers/terms.csv"))
    return train_head(pd.concat(examples, ignore_index=True), listed, Training(), progress)


ANALYSIS = Analysis(
    name=NAME,
    title="Hedges",
    page="pages/hedges.py",
    version=1,
    settings_type=Settings,
    fit_type=Fit,
    prepare=prepare,
    tables=tables,
    summary=summary,
    shipped_models={"default": default_model},
    shipped_fits={
        name: [name] for name in ("sotu_modern", "campaigns", "conventions", "interviews")
    },
)
