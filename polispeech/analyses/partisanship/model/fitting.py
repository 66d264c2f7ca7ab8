"""The whole analysis: estimates, intervals, placebo and validation, gathered into tables."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from polispeech.analyses.partisanship.model.adjusted import HALVINGS, adjusted, uncertainty
from polispeech.analyses.partisanship.model.counts import A, B, ratio
from polispeech.analyses.partisanship.model.dataset import Dataset
from polispeech.analyses.partisanship.model.leave_out import leave_out_scores
from polispeech.analyses.partisanship.model.measures import Measures
from polispeech.analyses.partisanship.model.pairs import agreeing, compare_pairs
from polispeech.analyses.partisanship.model.passages import held_out_curve
from polispeech.analyses.partisanship.model.pooled import Pools
from polispeech.analyses.partisanship.model.posterior import LENGTHS
from polispeech.analyses.partisanship.model.refits import (
    ESTIMATORS,
    SERIES,
    HeldOut,
    Refitter,
    Values,
)
from polispeech.analyses.partisanship.model.resampling import FOLDS, SIGNS, Speakers, known_mean
from polispeech.analyses.partisanship.model.result import Fit, with_rates
from polispeech.analyses.partisanship.model.series import Line, changes_table, series_table
from polispeech.analyses.partisanship.model.settings import Settings
from polispeech.analyses.partisanship.model.topics import (
    BETWEEN,
    WITHIN,
    Topics,
    built_in_keywords,
    parse_topics,
    stem_keywords,
)
from polispeech.progress import Progress, part, silent
from polispeech.wording import first_few

_SIGN_DRAWS = 400


def fit(
    data: Dataset,
    settings: Settings,
    progress: Progress = silent,
    keywords: Mapping[str, Sequence[str]] | None = None,
) -> Fit:
    """Measure partisanship in each period. `keywords` adds topics to those in the settings."""
    refitter = make_refitter(data, settings, keywords)
    speakers = refitter.speakers
    progress(0.0, "Fitting each phrase (the first fit after an install compiles for a minute)")
    measures = refitter.measures(data.side, phrases=True, progress=part(progress, 0.0, 0.05))
    real = refitter.values(data.side, measures)

    drawn = refitter.repeat(
        refitter.subsampled, settings.draws, part(progress, 0.05, 0.65), "Finding the intervals"
    )
    shuffled = refitter.repeat(
        refitter.shuffled, settings.shuffles, part(progress, 0.65, 0.8), "Shuffling the parties"
    )
    held_out = refitter.repeat(
        refitter.held_out, FOLDS, part(progress, 0.8, 0.85), "Testing on unseen speakers"
    )
    draws, random = _stack(drawn, real), _stack(shuffled, real)
    errors = Values(*map(speakers.errors, draws))
    direct = SERIES.index("leave_out")
    errors.series[..., direct] = speakers.leave_out_errors(draws.series[..., direct])
    margins = Values(*map(speakers.margins, errors))
    lines = {
        name: Line(*(values.series[..., at] for values in (real, margins, errors, random)))
        for at, name in enumerate(SERIES)
    }
    if settings.covariates or settings.varying:
        lines["adjusted"] = _adjusted(refitter, settings, part(progress, 0.85, 0.9))

    periods = data.periods.assign(
        phrases_per_minute=settings.words_per_minute
        * ratio(data.periods["uses"].to_numpy(), data.periods["words"].to_numpy(), np.nan),
        leaning=real.leaning.astype(np.int64),
        leaning_random=known_mean(random.leaning),
        not_held=[", ".join(data.design.confounded.get(t, ())) for t in range(len(data.periods))],
    )
    names = periods["period"]
    topic_names = [WITHIN, BETWEEN, *refitter.topics.keywords]
    shares = ratio(refitter.topics.uses, periods[["uses"]].to_numpy(), np.nan)
    shares = np.column_stack([np.full((len(names), 2), np.nan), shares])
    posterior = _banded(real.posterior, margins.posterior, random.posterior)
    posterior |= _real_passages(data, held_out)
    topics = _banded(real.topics, margins.topics, random.topics)
    notes = [*data.notes, *_confounding(periods, settings)]
    if measures.failed:
        notes.append(f"The regressions of {measures.failed:,} phrases did not converge.")
    series = series_table(names, lines)
    pairs = pd.DataFrame()
    if data.everyone:
        pairs = compare_pairs(data.everyone, names, settings, part(progress, 0.9, 1.0))
        pairs = agreeing(pairs, series, data.sides)
    vocabulary = data.phrases
    if data.length:
        vocabulary = vocabulary.assign(**data.passages.neighbours(data.counts, vocabulary["stems"]))
    return Fit(
        sides=data.sides,
        periods=periods,
        series=series,
        changes=changes_table(periods, lines),
        validation=_long(
            names,
            "estimator",
            ESTIMATORS,
            in_sample=real.series[:, : len(ESTIMATORS)],
            out_of_sample=known_mean(np.stack([fold.series for fold in held_out])),
        ).dropna(subset="in_sample"),
        posterior=_long(names, "phrases", LENGTHS.tolist(), **posterior).dropna(subset="value"),
        topics=_long(names, "topic", topic_names, **topics, share=shares).dropna(subset="value"),
        speakers=_speakers(data, measures),
        vocabulary=vocabulary,
        usage=_usage(data, measures),
        keywords=refitter.topics.keywords,
        language=data.language,
        length=data.length,
        held_constant=(*settings.covariates, *settings.varying),
        words_per_minute=settings.words_per_minute,
        converged=not measures.failed,
        notes=tuple(notes),
        pairs=pairs,
    )


def make_refitter(
    data: Dataset, settings: Settings, keywords: Mapping[str, Sequence[str]] | None = None
) -> Refitter:
    """What repeats the estimates on subsamples, shuffles and folds of `data`."""
    counts = data.counts
    own = stem_keywords({**parse_topics(settings.topics), **(keywords or {})}, data.language)
    topics = Topics.match(
        own or built_in_keywords(data.language),
        data.phrases["stems"],
        counts.pair_phrase,
        counts.pair_period,
        counts.uses(data.side).sum(axis=1),
        counts.periods,
    )
    person = pd.factorize(data.rows["person"], sort=True)[0]
    speakers = Speakers(person, counts.period, data.side, counts.periods)
    pools = Pools.of(counts, person, data.phrases["stems"])
    # Only a lasso fits one effect for all periods, which can tell such a covariate from the side.
    rule = "robust" if settings.rule == "pooled" and data.design.confounded else settings.rule
    return Refitter(
        counts, data.passages, speakers, data.design, pools, topics, rule, settings.seed
    )


def _adjusted(refitter: Refitter, settings: Settings, progress: Progress) -> Line:
    counts, speakers, message = refitter.counts, refitter.speakers, "Holding covariates constant"
    halvings = refitter.repeat(refitter.halved, HALVINGS, part(progress, 0.0, 0.4), message)
    random = refitter.repeat(
        refitter.adjusted_shuffle, settings.shuffles, part(progress, 0.4, 1.0), message
    )
    influence, margin = uncertainty(counts, refitter.design, speakers.side, halvings)
    # One sign for each person keeps together their errors in different periods.
    generator = np.random.default_rng([settings.seed, SIGNS])
    signs = generator.choice([-1, 1], (_SIGN_DRAWS, speakers.person.max() + 1))
    errors = np.array([counts.period_sums(influence * one[speakers.person]) for one in signs])
    return Line(adjusted(counts, halvings), margin, errors, np.array(random))


def _confounding(periods: pd.DataFrame, settings: Settings) -> list[str]:
    notes = [
        f"“{names}” gives the side away in {first_few(labels, 3)}, so there the adjusted estimate "
        "does not hold it constant."
        for names, labels in periods.groupby("not_held")["label"]
        if names
    ]
    if notes and settings.rule == "pooled":
        notes.append("To hold everything constant, the penalised model follows the rule “robust”.")
    return notes


def _stack(refits: list[Values], like: Values) -> Values:
    """Arrays with a first axis for the refit, even if there is none."""
    return Values(
        *(
            np.array([refit[at] for refit in refits]).reshape(-1, *one.shape)
            for at, one in enumerate(like)
        )
    )


def _long(
    periods: pd.Series, name: str, keys: Sequence[object], **columns: np.ndarray
) -> pd.DataFrame:
    """A row for each period and key, from arrays of periods by keys."""
    index = pd.MultiIndex.from_product([periods, keys], names=["period", name])
    return pd.DataFrame({c: values.ravel() for c, values in columns.items()}, index).reset_index()


def _banded(value: np.ndarray, margin: np.ndarray, random: np.ndarray) -> dict[str, np.ndarray]:
    """A measure of the model, which cannot be under one half."""
    return {
        "value": value,
        "low": np.maximum(value - margin, 0.5),
        "high": np.minimum(value + margin, 1.0),
        "random": known_mean(random),
    }


def _real_passages(data: Dataset, folds: list[HeldOut]) -> dict[str, np.ndarray]:
    leanings = np.empty((len(data.rows), len(LENGTHS)))
    for fold in folds:
        leanings[fold.rows] = fold.leanings
    value, margin = held_out_curve(data.counts, data.side, leanings)
    return {
        "held_out": value,
        "held_out_low": np.maximum(value - margin, 0.0),
        "held_out_high": np.minimum(value + margin, 1.0),
    }


def _speakers(data: Dataset, measures: Measures) -> pd.DataFrame:
    """Figure 8's q̂_it·ρ̂*(x_it), and the score that other speakers' words alone would give."""
    odds = np.exp(measures.loading)
    score, _ = data.counts.row_scores(np.column_stack([np.ones(len(odds)), odds]), measures.balance)
    return pd.DataFrame(
        {
            "period": data.periods["period"].array.take(data.rows["period"]),
            "speaker": data.rows["speaker"],
            "party": data.rows["party"],
            "score": score,
            "held_out_score": leave_out_scores(data.counts, data.side)[0],
            "phrases": data.counts.words.astype(np.int64),
            "roll_call": data.rows["roll_call"],
            "side": data.side,
            "speaker_id": data.rows["person"],
        }
    )


def _usage(data: Dataset, measures: Measures) -> pd.DataFrame:
    counts = data.counts
    uses = counts.uses(data.side).astype(np.int64)
    usage = pd.DataFrame(
        {
            "phrase": counts.pair_phrase,
            "period": counts.pair_period,
            "uses_a": uses[:, A],
            "uses_b": uses[:, B],
            "users": np.diff(counts.pair_start).astype(np.int32),
            "loading": measures.loading.astype(np.float32),
            "clear": measures.clear,
        }
    )
    if measures.phrase_partisanship is None:  # the rest follows from these, and is large
        return usage
    return with_rates(usage, measures.rates, measures.phrase_partisanship)
