"""How the Court's gaps were measured, how to read them, and how far to trust them."""

from polispeech.analyses.court.model import Fit
from polispeech.analyses.court.model.fitting import PITCH, PITCH_OUTLIER
from polispeech.analyses.court.report import questioning_methods
from polispeech.analyses.tone.model import PAPER
from polispeech.analyses.tone.report.methods import models, note_blocks
from polispeech.report.pieces import Block
from polispeech.report.sources import cite, paragraph
from polispeech.store.fits import FitRecord
from polispeech.wording import count_of


def title(fit: Fit) -> str:
    return "How justices speak to each side" if fit.measures else "Who pressed which side"


def reading(fit: Fit) -> list[Block]:
    """How to read the result."""
    blocks = questioning_methods.READING if fit.questioning else []
    return blocks + (_reading_gaps(fit) if fit.measures else [])


def _reading_gaps(fit: Fit) -> list[Block]:
    return [
        "A side is liberal or conservative as the Supreme Court Database codes the outcome it "
        "asks for. A gap is the measure toward the liberal side less the measure toward the "
        "conservative side. It describes how a justice speaks, and not why.",
        independence(fit),
        "“Clear” means surviving Benjamini and Hochberg's control of false discoveries at 5%, "
        "so an interval can just miss zero without its gap being clear.",
    ]


def independence(fit: Fit) -> str:
    """What the intervals assume."""
    if fit.unit == "case":
        return "Intervals treat cases as independent, and utterances within a case as not."
    return (
        "With under five cases, intervals treat speaking turns as independent. They describe "
        "these arguments only, and not a justice in general."
    )


def trust(fit: Fit, record: FitRecord) -> list[Block]:
    """What was checked, and what was left out."""
    blocks = questioning_methods.trust(fit.questioning) if fit.questioning else []
    if fit.voices:
        blocks.append(
            "The tone models are tested on actors' emotions and on the fictional court. They "
            "have not been tested on the Court's own recordings. The paper's authors were "
            "right on 68% of those, so judge a fit by its own held-out accuracy, above."
        )
    if PITCH in fit.measures:
        plain = fit.votes.query("outcome == 'petitioner_vote' and controls == 'none'")
        blocks += [
            f"As a check, the source's own vote for the petitioner, on its pitch difference "
            f"with no controls, has a slope of {row.effect:.4f} on {row.rows:,} rows."
            for row in plain.itertuples()
        ]
    return blocks + note_blocks(fit.notes)


def methods(fit: Fit, record: FitRecord) -> str:
    """What was done. A fit of words or pitch uses none of the tone settings."""
    from_words = questioning_methods.method(fit.questioning) if fit.questioning else ""
    if fit.cases.empty:
        return paragraph(record, from_words)
    cases, settings = fit.cases, record.settings
    measured = []
    if PITCH in fit.measures:
        measured.append(
            "Vocal pitch is as Dietrich, Enos and Sen measured and standardised it; we heard no "
            f"recording. Rows whose sides differ by over {PITCH_OUTLIER:g} standard deviations are "
            "left out of the gaps."
        )
    if fit.voices:
        held = (
            " Each justice's share of that tone was held to its share among their labels, unless "
            "the labels were mostly separate clips or the recordings contradicted it."
        )
        measured += [
            models(fit.voices, record),
            f"A logistic model of the conversation then gave each utterance's probability of the "
            f"tone “{fit.label}” in its context, with {settings['draws']:,} bootstrap draws."
            + (held if settings["known_share"] else ""),
        ]
    if "unpleasant" in fit.measures:
        measured.append(
            "Pleasant and unpleasant words are those that VADER rates at 1.5 or more either way, "
            "less courtroom formulas."
        )
    if "housekeeping" in fit.utterances:
        measured.append("Turns that a classifier took for housekeeping counted for no side.")
    wider = ", or the bootstrap where that is wider" if fit.voices else ""
    return paragraph(
        record,
        f"We compared how {count_of(cases['justice'].nunique(), 'justice')} speak to the liberal "
        f"and to the conservative side in {count_of(cases['case'].nunique(), 'case')} "
        f"(“{record.source.name}”), following Knox and Lucas as PoliSpeech implements it.",
        *measured,
        f"Each gap has a 95% interval from a jackknife over {fit.unit}s{wider}, and is called "
        "clear only if it survives Benjamini and Hochberg's control at 5%.",
        "Votes were predicted by linear probability models, clustered by case."
        if len(fit.votes)
        else "",
        from_words,
    )


def citation(fit: Fit, record: FitRecord) -> str:
    """The paper, any lexicon, and the data."""
    lexicon = "Lexicon: VADER, by C. J. Hutto and Eric Gilbert, 2014."
    return cite(record, PAPER, *([lexicon] if "unpleasant" in fit.measures else []))
