"""Each result as one plain sentence, which names what was measured and claims no motive."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from polispeech.analyses.court.model import pressed
from polispeech.analyses.court.model.fitting import SKEPTICAL_LABELS, SKEPTICISM, Fit
from polispeech.analyses.court.model.hearings import CONSERVATIVE, LIBERAL
from polispeech.wording import Statement, count_of, number, with_and


@dataclass(frozen=True)
class Measure:
    """How a measure is named and shown."""

    title: str
    scale: float
    units: str
    digits: int
    more: str  # completes "A justice ... toward the liberal side"
    caution: str
    judge: str = ""  # a sentence that goes with each finding, if a model made the measure

    def judged(self, sentence: str) -> str:
        return f"{sentence} {self.judge}".strip()

    def number(self, value: float, signed: bool = False) -> str:
        return number(value * self.scale, f"{'+' if signed else ''}z.{self.digits}f")


MEASURES = {
    "skepticism": Measure(
        "Skeptical tone",
        100,
        "percentage points",
        0,
        "sounded skeptical more often",
        "Skepticism is what the labels call so, as a model hears it. It is not a motive or a vote.",
        "A model judged the tone.",
    ),
    "pitch": Measure(
        "Vocal pitch",
        1,
        "standard deviations",
        2,
        "spoke at a higher pitch",
        "This is measured pitch, standardised by the study that measured it. A higher voice can "
        "be a sign of emotional arousal. It is not a measure of skepticism.",
    ),
    "unpleasant": Measure(
        "Unpleasant words",
        1000,
        "words in 1,000",
        1,
        "used more unpleasant words",
        "This counts words that a sentiment lexicon rates as unpleasant, many of which are simply "
        "the subject of a case (crime, injury). It is not a measure of skepticism.",
    ),
    "pleasant": Measure(
        "Pleasant words",
        1000,
        "words in 1,000",
        1,
        "used more pleasant words",
        "This counts words that a sentiment lexicon rates as pleasant, whatever their context. It "
        "is not a measure of agreement.",
    ),
}


def measure_of(fit: Fit, measure: str) -> Measure:
    """A measure's wording. A tone other than skepticism is called by its own label."""
    if measure != SKEPTICISM or fit.label in SKEPTICAL_LABELS:
        return MEASURES[measure]
    return replace(
        MEASURES[measure],
        title=f"“{fit.label.capitalize()}” tone",
        more=f"sounded {tone_word(fit)} more often",
        caution="The tone is what the labels call so, as a model hears it. It is not a motive.",
    )


def tone_word(fit: Fit) -> str:
    """What completes "to sound …": skeptical, or the user's own label in quotation marks."""
    return "skeptical" if fit.label in SKEPTICAL_LABELS else f"“{fit.label}”"


def summary(fit: Fit) -> str:
    """How much was measured, and the main measure's headline."""
    spoken = len(fit.utterances)
    rows = fit.utterances if spoken else fit.cases
    if fit.questioning:
        rows = fit.questioning.arguments
    size = count_of(rows["case"].nunique(), "case")
    lines = [f"{spoken:,} utterances by justices in {size}." if spoken else f"{size}."]
    if fit.questioning:
        lines.append(pressed.summary(fit.questioning))
    if fit.voices or not fit.questioning:
        lines.append(" ".join(headline(fit, fit.measures[0])).strip())
    return "\n".join(lines)


def headline(fit: Fit, measure: str) -> Statement:
    """Who has a clear gap, toward which side; and in its figures, the size of the clearest."""
    words = measure_of(fit, measure)
    tested = fit.justices[(fit.justices["measure"] == measure) & fit.justices["low"].notna()]
    cases = fit.cases[fit.cases["measure"] == measure]
    if tested.empty:
        return Statement(
            "There is too little to compare the sides: no justice has enough measured speech "
            "toward both a liberal and a conservative side."
        )
    clear = tested[tested["clear"]].sort_values("p_value")
    if clear.empty:
        return Statement(
            words.judged(f"No justice clearly {words.more} toward one side than the other."),
            f"In {sample_of(cases)}, {len(tested)} could be compared.",
        )
    sides = clear.groupby(np.where(clear["gap"] > 0, LIBERAL, CONSERVATIVE), sort=False)["justice"]
    (side, names), *opposite = ((side, with_and(list(names))) for side, names in sides)
    others = "".join(f"; {names}, toward the {side} side" for side, names in opposite)
    said = f"{names} {words.more} toward the {side} side{others or ' than toward the other'}."
    if fit.unit != "case":
        said += " That describes these arguments only."
    first, unclear = clear.iloc[0], len(tested) - len(clear)
    low, high = sorted(map(abs, first[["low", "high"]]))
    rest = f" For {unclear} other justices, there is no clear gap." if unclear > 1 else ""
    return Statement(
        words.judged(said),
        f"{first['justice']}'s gap is {words.number(abs(first['gap']))} {words.units} (95% "
        f"interval {words.number(low)} to {words.number(high)}), in "
        f"{sample_of(cases[cases['justice'] == first['justice']])}.{rest}",
    )


def vote_finding(votes: pd.DataFrame, measure: str, words: Measure) -> str:
    """What the strictest regression says of one measure, if the others agree with it."""
    rows = votes[(votes["measure"] == measure) & (votes["outcome"] == "liberal_vote")]
    if rows.empty:
        return "There are too few cases with votes to ask whether this predicts them."
    row = rows.iloc[-1]
    held = {"none": "", "justice": ", allowing for the justice"}.get(
        row["controls"], ", allowing for the justice and the case"
    )
    clear = max((rows["low"] > 0).sum(), (rows["high"] < 0).sum())
    if clear < len(rows):
        some = f" It is clear in only {clear} of {len(rows)} regressions." if clear else ""
        kind = "consistent" if clear else "clear"
        return f"{words.title} toward a side: no {kind} link with the vote.{some}"
    low, high = sorted([abs(100 * row["low"]), abs(100 * row["high"])])
    return (
        f"When a justice {words.more} toward one side (by one standard deviation), a vote for that "
        f"side was {abs(100 * row['effect']):.1f} percentage points "
        f"{'more' if row['effect'] > 0 else 'less'} likely{held} (95% interval {low:.1f} to "
        f"{high:.1f})."
    )


def sample_of(rows: pd.DataFrame) -> str:
    """Such as "120 cases from the 2005 to 2012 terms", for rows of `case` and `term`."""
    first, last = rows["term"].min(), rows["term"].max()
    terms = f"the {first} term" if first == last else f"the {first} to {last} terms"
    return f"{count_of(rows['case'].nunique(), 'case')} from {terms}" if len(rows) else "no cases"
