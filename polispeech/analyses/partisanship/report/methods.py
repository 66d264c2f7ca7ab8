"""How partisanship was measured, how to read it, and how far to trust it."""

from polispeech.analyses.partisanship.model import Fit
from polispeech.analyses.partisanship.model.adjusted import HALVINGS
from polispeech.analyses.partisanship.model.findings import default_period
from polispeech.analyses.partisanship.model.intervals import TRUTH
from polispeech.analyses.partisanship.model.refits import MOST_MODEL_SUBSAMPLES
from polispeech.analyses.partisanship.model.resampling import FEWEST_FOR_INTERVAL, FEWEST_SUBSAMPLES
from polispeech.report.pieces import Block, Caution, Prose
from polispeech.report.sources import cite, paragraph
from polispeech.store.fits import FitRecord
from polispeech.wording import count_of

ESTIMATES = {
    "adjusted": "Adjusted estimate",
    "leave_out": "Direct estimate",
    "penalized": "Cautious model",
}
PAPER = (
    "Matthew Gentzkow, Jesse M. Shapiro and Matt Taddy (2018), “Measuring Group Differences in "
    "High-Dimensional Choices: Method and Application to Congressional Speech”."
)
_HOW_TO_READ = """
Imagine a listener who knows how often each side says each phrase, and hears one phrase from a
speaker who is as likely to be on either side. **Partisanship** is the probability that the listener
then gives, on average, to the true side. It is 50% when the sides talk alike. A **phrase** is two
(or three) words in a row, reduced to their stems, with very common words skipped.

The **direct estimate** is the paper's leave-out estimator, and the **adjusted estimate** one
that holds covariates constant. The **cautious model** is the paper's model of speech with its
loadings shrunk, and the **naive estimate** its plug-in. A phrase **clearly leans** if its loading
is more than chance is likely to give. Its partisanship is the paper's ζ, in percentage points: how
much the listener's expected belief would move if the phrase were taken out of the language.

The figure describes **wording**: subjects, framing, names and boilerplate alike. It shows no cause,
motive or policy position. Its level depends on the kind of text and on which phrases are counted,
so compare periods within one corpus, and never one corpus with another.
"""
_TRUST = """
**Shuffled labels** should give 50%. **Unseen speakers** are a fifth of the speakers, held out in
turn: an honest estimate is close to that column, and the naive one is far above it.

Intervals come from refitting on halves of the speakers. The cautious model runs low where speech is
thin, so its 95% interval is widened to hold the direct or adjusted estimate's. Topics and longer
speech have no such estimate: their ranges show sampling noise only, and the truth may be higher.
Judge a trend by the direct or adjusted estimate. A passage that several speakers sign counts once.
"""
_RULES = {
    "pooled": "empirical Bayes, from all phrases and the periods around",
    "robust": "an information criterion that allows for speakers who repeat themselves",
    "bic": "BIC, which finds some partisanship in shuffled labels",
    "cv": "cross-validation, which finds some partisanship in shuffled labels",
}


def title(fit: Fit) -> str:
    return "Partisanship"


def reading(fit: Fit) -> list[Block]:
    """How to read the result."""
    return [Prose(_HOW_TO_READ)]


def trust(fit: Fit, record: FitRecord, period: str = "") -> list[Block]:
    """The placebo and the validation of one period, by default the latest."""
    period = period or default_period(fit)
    lines = fit.series[(fit.series["period"] == period) & (fit.series["estimator"] != "jensen")]
    checks = lines.pivot(
        index=["period", "estimator"], columns="parties", values="value"
    ).reset_index()
    checks = checks.merge(fit.validation, how="left").dropna(subset="real")
    names = {"real": "Real labels", "out_of_sample": "Unseen speakers", "random": "Shuffled"}
    table = checks[list(names)].rename(columns=names).map("{:.1%}".format, na_action="ignore")
    table.insert(0, "Estimate", checks["estimator"].map(ESTIMATES | {"plug_in": "Naive estimate"}))
    about = fit.periods.iloc[fit.number(period)]
    sizes = (
        f"In {about['label']}: {about['uses']:,} uses of counted phrases. Speakers: "
        f"{about['speakers_a']:,} ({fit.sides.labels[0]}) and {about['speakers_b']:,} "
        f"({fit.sides.labels[1]})."
    )
    lax = record.settings.get("rule") in ("bic", "cv")
    warning = Caution("This fit's penalty rule tends to find partisanship in shuffled labels.")
    return [*([warning] if lax else []), Prose(_TRUST), table, sizes]


def methods(fit: Fit, record: FitRecord) -> str:
    """What was done, with this fit's settings."""
    settings, measured = record.settings, fit.measured
    labels = dict.fromkeys(measured["label"].iloc[[0, -1]])
    span = f" ({' to '.join(labels)})".replace(" (this corpus)", "")
    constant = [*settings["covariates"], *(f"{v} within each period" for v in settings["varying"])]
    adjusted = fit.leading_estimator == "adjusted"
    rule = settings["rule"]
    if rule == "pooled" and fit.periods["not_held"].any():  # see `make_refitter`
        rule = "robust"
    intervals = "No intervals were computed."
    if fit.line("leave_out")["low"].notna().any() or fit.line("penalized")["low"].notna().any():
        intervals = (
            f"Intervals come from {settings['subsamples']:,} refits on subsamples of the speakers "
            f"(at most {MOST_MODEL_SUBSAMPLES} for the penalised model), "
            f"in periods with at least {FEWEST_FOR_INTERVAL} a side. The leave-out's is a 95% "
            "interval; "
        ) + (
            "the penalised estimate's shows sampling noise only, and the truth may be higher."
            if fit.line("penalized")["interval"].iloc[0] != TRUTH
            else "the penalised estimate's is widened to hold "
            + ("the adjusted one." if adjusted else "it.")
        )
    elif settings["subsamples"] >= FEWEST_SUBSAMPLES:
        intervals = f"No period has the {FEWEST_FOR_INTERVAL} speakers a side that intervals need."
    return paragraph(
        record,
        "We measured partisanship, the probability that a listener gives to a speaker's true "
        f"{fit.sides.noun} after one phrase, by the method of Gentzkow, Shapiro and Taddy as "
        f"PoliSpeech implements it, comparing {' with '.join(fit.sides.labels)} in "
        f"“{record.source.name}”.",
        f"The data are {count_of(measured['uses'].sum(), 'use')} of "
        f"{count_of(len(fit.vocabulary), 'phrase')} by "
        f"{count_of(fit.speakers['speaker_id'].nunique(), 'speaker')}, in "
        f"{count_of(len(measured), 'period')}{span}.",
        _counting(fit, record),
        *fit.notes,
        "We used the leave-out estimator, and the penalised estimator with each phrase's "
        f"penalty chosen by {_RULES[rule]}.",
        f"The penalised estimate holds constant {', '.join(constant)}." if constant else "",
        "So does the adjusted estimate, which leads: each half of the speakers is scored by the "
        f"other, reweighted to equal covariates, over {HALVINGS} halvings. Its 95% interval is "
        "from each speaker's influence."
        if adjusted
        else "",
        intervals,
        f"The placebo shuffles the labels among speakers {count_of(settings['shuffles'], 'time')} "
        f"(seed {settings['seed']}).",
        f"A minute is taken as {fit.words_per_minute} words." if fit.length else "",
    )


def speech_methods(record: FitRecord, fit: Fit) -> str:
    """How one speech is marked."""
    return (
        f"{_counting(fit, record)} A phrase is marked where a penalised model, fitted to "
        f"“{record.source.name}”, finds that it clearly leans to "
        f"{' or to '.join(fit.sides.labels)}."
    )


def citation(fit: Fit, record: FitRecord) -> str:
    """The paper and the data."""
    return cite(record, PAPER)


def _counting(fit: Fit, record: FitRecord) -> str:
    if not fit.length:
        return "The phrases came ready counted."
    settings = record.settings
    more = ", ".join(f"“{phrase}”" for phrase in settings["procedural"])
    said = (
        f"A phrase is {fit.length} stemmed {fit.language.title()} words in a row within a "
        "sentence, with stop words skipped."
    )
    if fit.language == "english":
        fate = "kept" if settings["keep_procedural"] else "left out"
        said += f" The usual procedural phrases were {fate}."
    return f"{said} Left out on request: {more}." if more else said
