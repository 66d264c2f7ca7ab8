"""Fits of one shape: from measured pitch, from the words, and from the tone of voice."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from scipy import special

from polispeech.analyses.court.model import votes
from polispeech.analyses.court.model.affect import PLEASANT, UNPLEASANT, count_affect
from polispeech.analyses.court.model.flow import Conversation, fit_conversation
from polispeech.analyses.court.model.gaps import (
    FALSE_DISCOVERIES,
    FEWEST_UNITS,
    gap_tables,
    q_values,
)
from polispeech.analyses.court.model.hearings import OPPOSITE, Hearings, as_counted
from polispeech.analyses.court.model.questioning import Questioning
from polispeech.analyses.court.model.settings import Settings
from polispeech.analyses.tone import model as tone
from polispeech.analyses.tone.model.baselines import WORD_COLUMNS, TellingWords, telling_words
from polispeech.corpus.recordings import Recordings
from polispeech.errors import InputError
from polispeech.progress import Progress, part, silent
from polispeech.stats.rates import rates_by

SKEPTICISM, PITCH = "skepticism", "pitch"
SKEPTICAL_LABELS = ("skeptical", "sceptical")
PITCH_OUTLIER = 5.0  # standard deviations between one justice's two sides in one case
FEWEST_PITCH_CASES = 10


@dataclass(frozen=True)
class Fit:
    """`justices`, `cells` and `cases` hold every measure, named in their column `measure`."""

    measures: list[str]  # the main one first
    unit: str  # what the intervals take to be independent: "case", or "turn" if cases are few
    justices: pd.DataFrame
    cells: pd.DataFrame
    cases: pd.DataFrame  # each justice's level toward each side of each case
    votes: pd.DataFrame
    notes: list[str]
    utterances: pd.DataFrame = field(default_factory=pd.DataFrame)
    skepticism: pd.DataFrame = field(default_factory=pd.DataFrame)
    conversation: pd.DataFrame = field(default_factory=pd.DataFrame)
    words: pd.DataFrame = field(default_factory=pd.DataFrame)  # post-lasso, by justice
    voices: tone.Fit | None = None
    inputs: dict[str, str] = field(default_factory=dict)  # where the files were, to go back to
    converged: bool = True
    label: str = "skeptical"  # the tone that the measure "skepticism" stands for
    questioning: Questioning | None = None  # who pressed which side, from the words


def fit_questions(questioning: Questioning, notes: Iterable[str]) -> Fit:
    """A fit that has no measure but those of its `questioning`."""
    none = pd.DataFrame()
    return Fit([], "case", none, none, none, none, list(notes), questioning=questioning)


def fit_words(hearings: Hearings) -> Fit:
    """What the transcripts alone can show: pleasant and unpleasant words toward each side."""
    utterances, unit = _prepared(hearings)
    measures = _word_measures(utterances)
    regressions = votes.regressions(votes.directed(measures), "liberal_vote", list(measures))
    tables = _tables(measures, {})
    return Fit(list(measures), unit, *tables, regressions, list(hearings.notes), utterances)


def fit_tone(
    hearings: Hearings, recordings: Recordings, settings: Settings, progress: Progress = silent
) -> Fit:
    """The whole model, from sound to the table of justices, issues and targets."""
    label = _label_to_measure(recordings, settings.tone)
    levelled = tone.level(recordings, part(progress, 0, 0.1))
    model = tone.train(recordings, levelled, settings, part(progress, 0.1, 0.45))
    voices, bags = tone.fit(recordings, levelled, model, settings, part(progress, 0.45, 0.8))
    speakers = pd.DataFrame(
        [
            (name, len(voice.ids), voice.prior[voice.tones.index(label)])
            for name, voice in model.voices.items()
            if label in voice.tones
        ],
        columns=["justice", "labels", "share"],
    ).set_index("justice")
    utterances, unit = _prepared(hearings)
    scored = voices.utterances.set_index("id")
    by_ear = scored[f"probability_{label}"].where(scored["speaker"].isin(speakers.index))
    utterances = utterances.join(scored[["label", "pitch", "loudness"]], on="id")
    utterances["by_ear"] = utterances["id"].map(by_ear)
    heard = as_counted(utterances[utterances["by_ear"].notna()])
    if heard.empty:
        raise InputError(
            f"No justice has both a usable recording and enough labels of “{label}”. "
            + " ".join(voices.notes[:8])
        )
    # Clips from elsewhere were picked as examples, and say nothing of how common a tone is here.
    sampled = recordings.labels["id"].isin(utterances["id"]).mean() > 0.5
    by_bag = bags[:, scored.index.get_indexer(heard["id"]), voices.tones.index(label)]
    # From models that only guess, EM would make gaps out of noise. Such justices get none.
    guessing = [name for name, voice in model.voices.items() if not voice.informative]
    informative = ~heard["justice"].isin(guessing).to_numpy()
    conversation = fit_conversation(
        heard,
        np.where(informative, by_bag, heard["justice"].map(speakers["share"])),
        speakers,
        settings.known_share and sampled,
        settings.draws,
        settings.seed,
        part(progress, 0.8, 0.95),
        label,
    )
    heard = heard.assign(**{SKEPTICISM: conversation.skepticism})
    utterances[SKEPTICISM] = heard[SKEPTICISM]
    progress(0.95, "Comparing the sides")
    in_context = _rows(heard, heard[SKEPTICISM], 1.0)
    copies = [
        _cell_sums(_rows(heard, weights * drawn, weights)[informative])
        for weights, drawn in conversation.draws
    ]
    word_measures = _word_measures(utterances)
    measures = {SKEPTICISM: in_context[informative], **word_measures}
    # The conversation model has seen the votes, so they are predicted from the sound alone.
    blind = {SKEPTICISM: _rows(heard, heard["by_ear"], 1.0), **word_measures}
    table = _skepticism_table(in_context, conversation)
    table.loc[table["justice"].isin(guessing), ["low", "high"]] = [0.0, 1.0]
    notes = [*hearings.notes, *voices.notes, *conversation.notes]
    words = _words_by_justice(heard[informative], settings.seed)
    if not words.converged:
        notes.append("The model of telling words did not converge, so its effects may be off.")
    if label != "skeptical":
        notes.append(f"In the tables, skepticism means the label “{label}”.")
    return Fit(
        list(measures),
        unit,
        *_tables(measures, {SKEPTICISM: copies}),
        votes=votes.regressions(votes.directed(blind), "liberal_vote", list(blind)),
        notes=notes,
        utterances=utterances,
        skepticism=table,
        conversation=conversation.effects if informative.any() else conversation.effects[:0],
        words=words.table,
        voices=dataclasses.replace(voices, utterances=voices.utterances.query("label != ''")),
        converged=conversation.converged and words.converged,
        label=label,
    )


def fit_pitch(pitch: pd.DataFrame) -> Fit:
    """Gaps in measured pitch, from the rows of `readers.pitch.read_pitch`."""
    pitch = pitch.assign(pitch=pitch["petitioner_pitch"] - pitch["respondent_pitch"])
    wild, undirected = pitch[PITCH].abs() > PITCH_OUTLIER, pitch["petitioner"] == ""
    keys = ["case", "term", "docket", "justice", "issue", "petitioner", "vote"]
    sides = ["petitioner_pitch", "respondent_pitch"]
    usable = pitch[~wild & ~undirected].groupby(keys, as_index=False)[sides].mean()
    usable = usable.assign(unit=usable["case"], name="")
    toward = [
        _rows(usable.assign(target=usable["petitioner"]), usable[sides[0]], 1.0),
        _rows(usable.assign(target=usable["petitioner"].map(OPPOSITE)), usable[sides[1]], 1.0),
    ]
    measures = {PITCH: pd.concat(toward, ignore_index=True)}
    regressions = [
        votes.regressions(votes.directed(measures), "liberal_vote", [PITCH]),
        votes.regressions(pitch, "petitioner_vote", [PITCH]),
    ]
    notes = [
        f"Of {len(pitch):,} rows, the gaps leave out {wild.sum()} whose two sides differ by more "
        f"than {PITCH_OUTLIER:g} standard deviations, and {(undirected & ~wild).sum()} whose sides "
        f"have no direction. {(~wild & ~undirected).sum() - len(usable)} that repeat a case under "
        "another docket are averaged with it."
    ]
    tables = _tables(measures, {}, FEWEST_PITCH_CASES)
    return Fit([PITCH], "case", *tables, pd.concat(regressions, ignore_index=True), notes)


def _prepared(hearings: Hearings) -> tuple[pd.DataFrame, str]:
    """The utterances with their word counts and `unit`."""
    utterances = hearings.utterances.join(count_affect(hearings.utterances["text"]))
    if utterances["case"].nunique() >= FEWEST_UNITS:
        return utterances.assign(unit=utterances["case"]), "case"
    turn = utterances["argument"] + "/" + utterances["turn"].astype(str)
    return utterances.assign(unit=turn), "turn"


def _rows(table: pd.DataFrame, total: object, weight: object) -> pd.DataFrame:
    columns = ["case", "term", "docket", "name", "justice", "issue", "target", "vote", "unit"]
    return table[columns].assign(total=total, weight=weight)


def _cell_sums(rows: pd.DataFrame) -> pd.DataFrame:
    """All that the gaps need of a bootstrap copy, which would otherwise repeat every utterance."""
    return rows.groupby(["justice", "issue", "target"], as_index=False)[["total", "weight"]].sum()


def _word_measures(utterances: pd.DataFrame) -> dict[str, pd.DataFrame]:
    rows = as_counted(utterances)
    return {kind: _rows(rows, rows[kind], rows["words"]) for kind in (UNPLEASANT, PLEASANT)}


def _tables(
    measures: dict[str, pd.DataFrame],
    draws: dict[str, list[pd.DataFrame]],
    fewest: int = FEWEST_UNITS,
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The gaps by justice, the gaps by cell, and the levels by case."""
    found = {}
    keys = ["justice", "issue", "case", "term", "docket", "name", "target"]
    for measure, rows in measures.items():
        cases = rows[rows["target"] != ""].groupby(keys, as_index=False)[["total", "weight"]].sum()
        cases = cases.assign(level=cases.pop("total") / cases["weight"])
        found[measure] = (*gap_tables(rows, draws.get(measure), fewest), cases)
    justices, cells, cases = (
        pd.concat(dict(zip(found, tables, strict=True)), names=["measure"])
        .reset_index("measure")
        .reset_index(drop=True)
        for tables in zip(*found.values(), strict=True)
    )
    return justices, cells, cases


def _skepticism_table(rows: pd.DataFrame, conversation: Conversation) -> pd.DataFrame:
    """Mean skepticism by justice, issue and target, with the wider of two intervals.

    One is over units, and stays honest when they are few. The other is the bootstrap's, which
    includes the model's own uncertainty. A single unit says nothing of others: 0 to 1.
    """
    keys = ["justice", "issue", "target"]
    units = rows.groupby([*keys, "unit"], as_index=False)[["total", "weight"]].sum()
    table = rates_by(units, keys, "total", "weight").set_index(keys)
    cell = table.index.get_indexer(pd.MultiIndex.from_frame(rows[keys]))
    with np.errstate(invalid="ignore"):
        means = [np.bincount(cell, w * p) / np.bincount(cell, w) for w, p in conversation.draws]
    margin = special.ndtri(0.975) * pd.DataFrame(means).std().fillna(0).to_numpy()
    table = pd.DataFrame(
        {
            "mean": table["value"],
            "low": np.minimum(table["low"].fillna(0), table["value"] - margin).clip(0, 1),
            "high": np.maximum(table["high"].fillna(1), table["value"] + margin).clip(0, 1),
            "n": table["chances"].astype(int),
            "units": table["speeches"],
        }
    ).reset_index()
    return table[table["target"] != ""].reset_index(drop=True)


def _words_by_justice(heard: pd.DataFrame, seed: int) -> TellingWords:
    fits = {
        justice: telling_words(
            list(rows["text"]), rows[SKEPTICISM].to_numpy(), rows["unit"].to_numpy(), seed
        )
        for justice, rows in heard.groupby("justice")
    }
    tables = [fit.table.assign(justice=name) for name, fit in fits.items() if len(fit.table)]
    if not tables:
        return TellingWords(pd.DataFrame(columns=["justice", *WORD_COLUMNS, "clear"]))
    words = pd.concat(tables, ignore_index=True)[["justice", *WORD_COLUMNS]]
    words["clear"] = q_values(words["p_value"]) <= FALSE_DISCOVERIES
    return TellingWords(words, all(fit.converged for fit in fits.values()))


def usual_tone(tones: list[str]) -> str:
    """Which of a user's tones to measure: the skeptical one, or else the first but neutral."""
    return min(tones, key=lambda tone: (tone not in SKEPTICAL_LABELS, tone == "neutral"))


def _label_to_measure(recordings: Recordings, wanted: str) -> str:
    labels = sorted(set(recordings.labels["label"]))
    wanted = " ".join(wanted.lower().split())
    same = [label for label in labels if label.replace("scep", "skep") == wanted or label == wanted]
    if len(same) > 1:
        raise InputError(f"The labels have both “{same[0]}” and “{same[1]}”. Use one spelling.")
    if not same and wanted == "skeptical" and len(labels) == 2 and "neutral" in labels:
        same = [label for label in labels if label != "neutral"]
    if not same:
        raise InputError(
            f"No utterance is labelled “{wanted}”. The labels that match an utterance are: "
            f"{', '.join(labels) or 'none'}. Name the one to measure with --tone. "
            + " ".join(recordings.notes[:4])
        )
    return same[0]
