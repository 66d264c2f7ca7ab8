"""How left and right were measured, how to read them, and how far to trust them."""

from polispeech.analyses.ideology.model import Fit, Lexicon
from polispeech.analyses.ideology.model.lexicon import CONGRESS
from polispeech.analyses.ideology.model.phases import ONLY_PHASE
from polispeech.analyses.ideology.model.published import CITATION as PAPER
from polispeech.analyses.ideology.model.sides import caution
from polispeech.report.pieces import Block, Caution, Prose
from polispeech.report.sources import cite, paragraph, sample
from polispeech.store.fits import FitRecord
from polispeech.wording import count_of

_HOW_TO_READ = """
A **cue** is a word or short phrase that many speakers of one side use more than the other side
does, in source after source (the SAGE model). Only cues that mean something on their own, such as
"tax hike", are highlighted and quoted. Plainer ones, such as "affordable", count too.

A speech is read as a path from cue to cue, during which the speaker tends to stay on one side (the
CLIP model). **Sounds right** is the share of the speaking time spent on the right, and the rest is
on the left. At 50%, the wording is as much like one side's as the other's.

Each **line** is a 95% interval. It reflects how much the group's speeches differ, taking
neighbouring speeches together. With another reference text, every mark would move.

Shares describe **wording**. They show no policy position and no motive, and a change of subject
or of setting moves them too. Quoting an opponent counts as their wording.
"""
_VALIDATION = """
- **Party.** Given one Republican and one Democratic campaign speech, it ranks the Republican's
  further right 97% of the time. For floor speeches by members whom it never saw, 86%.
- **Placebo.** Between random halves of one campaign's speeches, it found a shift in 3 of 210
  tries, where a 95% interval allows about 10.
- **A planted shift** (two in five later speeches swapped for the other party's) was found in 37 of
  40 tries.
- **Highlights.** In sentences that people labelled liberal or conservative, 7 in 10 highlights are
  on the labelled side: a phrase that is quoted or attacked keeps its colour.
- **Tributes and form letters** say little of a side. A speech with no highlighted phrase is given
  none, and its score is little better than chance.
- These checks are on American politics from 2008 to 2026, so trust it less elsewhere. Speeches
  from before 2000 get no score, since half of their Democrats would sound right.
"""


def title(fit: Fit) -> str:
    return "Left and right"


def reading(fit: Fit) -> list[Block]:
    """How to read the result."""
    return [Prose(_HOW_TO_READ)]


def trust(fit: Fit, record: FitRecord) -> list[Block]:
    """The validation, if it holds for this lexicon."""
    blocks: list[Block] = [Caution(caution(fit)) or Prose(_VALIDATION)]
    if fit.settings.intervals == "paper":
        blocks.append(Caution("This fit uses the paper's intervals, which are too narrow."))
    if fit.settings.learn_emissions:
        blocks.append(Caution("This fit relearned what the cues mean, which no check covers."))
    return blocks


def methods(fit: Fit, record: FitRecord) -> str:
    """What was done, with this fit's settings."""
    settings, speeches = fit.settings, fit.speeches
    named = "speaker" if (speeches["group"] == speeches["speaker"]).all() else "campaign"
    groups = speeches["group"].unique()
    whose = f"{len(groups):,} groups by “{settings.group or named}”"
    phases = f"Phases were taken from the column “{settings.phase or 'phase'}”."
    if settings.split:
        phases = f"Speeches up to {settings.split} were compared with those after it."
    unscored = int(speeches["right"].isna().sum())
    return paragraph(
        record,
        f"We measured how left or right the wording of {sample(speeches)} in "
        f"“{record.source.name}” sounds, by the method of Acree and co-authors as PoliSpeech "
        "implements it.",
        _lexicon(fit.lexicon),
        "A hidden Markov model on the ideology tree (CLIP) gave the share of speaking time on each "
        f"side for {whose if len(groups) > 1 else f'“{groups[0]}”'}, with emissions and the "
        "restart rate "
        + ("relearned from this corpus." if settings.learn_emissions else "fixed by the lexicon."),
        phases if (speeches["phase"] != ONLY_PHASE).any() else "",
        f"It was sampled with {settings.chains} Gibbs chains (seed {settings.seed}), in at most "
        f"{count_of(settings.rounds, 'round')} of {settings.sweeps:,} sweeps, aiming at a Monte "
        f"Carlo error of {settings.precision:g}.",
        "The 95% intervals are the paper's posterior, which treats every cue as fresh evidence and "
        "is too narrow."
        if settings.intervals == "paper"
        else "The 95% intervals are a jackknife over blocks of neighbouring speeches, and "
        f"{_as_given(fit.lexicon)}.",
        f"{unscored:,} of the speeches got no score of their own." if unscored else "",
    )


def speech_methods(lexicon: Lexicon) -> str:
    """How one speech is scored."""
    return (
        f"{_lexicon(lexicon)} A hidden Markov model (CLIP) gave the share of the speech spent on "
        "each side. Its 95% interval comes from scoring the speech without each sixteenth of its "
        "cues in turn, and is at least as wide as Wilson's for their number. "
        f"Intervals {_as_given(lexicon)}."
    )


def citation(fit: Fit, record: FitRecord) -> str:
    """The paper, the lexicon's sources and the data."""
    credit = fit.lexicon.credit or fit.lexicon.reference
    return cite(record, PAPER, f"Lexicon: {credit.rstrip('.')}.")


def describe_lexicon(lexicon: Lexicon) -> str:
    """How many cues there are, and from where."""
    years = " ({} to {})".format(*lexicon.years) if lexicon.years else ""
    source = "the speech of Congress" if lexicon.reference == CONGRESS else lexicon.reference
    return f"{len(lexicon.cues):,} cues learned from {source}{years}"


def _lexicon(lexicon: Lexicon) -> str:
    said = f"The lexicon has {describe_lexicon(lexicon)} by a sparse additive model (SAGE)."
    if lexicon.editions:
        said += " Its own authors were scored by a lexicon that was learned without them."
        if year := lexicon.editions.last_early_year:
            said += f" For speeches up to {year}, later text was given less weight."
    return said


def _as_given(lexicon: Lexicon) -> str:
    if lexicon.is_resampled:
        return "add a jackknife over folds of the reference's authors"
    return "take the lexicon as given"
