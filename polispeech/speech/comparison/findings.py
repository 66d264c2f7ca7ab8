"""Comparisons as plain sentences, each of which says who was compared, and how many."""

from collections.abc import Sequence

from polispeech.report.pieces import Finding
from polispeech.speech.comparison.groups import OWN
from polispeech.speech.comparison.scores import Gap, Score
from polispeech.speech.comparison.standing import FEWEST_OTHERS, Comparison, Standing
from polispeech.wording import interval, number, party_members, with_and, year_span

_VERDICTS = {
    "high": "unusually high",
    "low": "unusually low",
    "above": "higher than most",
    "below": "lower than most",
    "unclear": "not clearly different",
}
_CHANCE = "chance could give such a gap on one of five measures"
_REASONS = dict.fromkeys(["high", "low"], ", beyond how much they vary")
_REASONS |= dict.fromkeys(["above", "below"], ", though not clearly beyond how much they vary")


def score_finding(score: Score) -> str:
    """A measure with its value, interval and sample."""
    figure = score.measure.figure(score.value)
    said = f"{score.measure.title}: {figure} ({score.limits}; {score.words:,} words)."
    return f"{said} {score.measure.basis}".strip()


def standing_finding(comparison: Comparison, standing: Standing) -> str:
    """One group: who they are, the verdict, and the speech's rank among them."""
    measure, against = comparison.score.measure, f"Against {_who(comparison, standing)}"
    if standing.verdict == "few":
        return f"{against}: too few to compare. That takes {FEWEST_OTHERS} with a score."
    median = measure.figure(standing.speeches["value"].median())
    if standing.verdict == "short":
        return f"{against}: this speech is too short to compare. Their median is {median}."
    above, fewest, most = standing.above
    rank = f"{above:,}" if above else "none"
    anywhere = (
        f" (anywhere from {fewest:,} to {most:,}, given its interval)" if fewest < most else ""
    )
    verdict = _VERDICTS[standing.verdict] + _REASONS.get(standing.verdict, "")
    half = len(standing.speeches) / 2
    if standing.verdict == "unclear" and not fewest <= half <= most:
        verdict += f" (it looks {'higher' if fewest > half else 'lower'}, but {_CHANCE})"
    caveat = "" if standing.verdict == "unclear" else measure.caveat
    return (
        f"{against}: {verdict}. Their median is {median}, and this speech is "
        f"above {rank} of them{anywhere}. {caveat}"
    ).strip()


def comparison_finding(comparison: Comparison) -> str:
    """One measure, against every group."""
    groups = (standing_finding(comparison, standing) for standing in comparison.standings)
    return " ".join([score_finding(comparison.score), *groups])


def headline(comparisons: Sequence[Comparison], briefly: bool = False) -> Finding:
    """Where the speech stands out from each group or, `briefly`, from the first that it does."""
    by_group: dict[str, list[tuple[Comparison, Standing]]] = {}
    for comparison in comparisons:
        for standing in comparison.standings:
            by_group.setdefault(standing.group, []).append((comparison, standing))
    if briefly and by_group:
        first = max(by_group, key=lambda group: max(_telling(s) for _, s in by_group[group]))
        by_group = {first: by_group[first]}
    sentences, figures, caveats = [], [], []
    where = f" in “{comparisons[0].others.source}”" if comparisons else ""
    for group, found in by_group.items():
        who = _group(found[0][0], group)
        judged = [pair for pair in found if pair[1].judged]
        if not judged:
            short = any(standing.verdict == "short" for _, standing in found)
            sentences.append(
                f"This speech is too short to compare with {who}."
                if short
                else f"There are too few {who} to compare."
            )
            continue
        clear = [(one, standing) for one, standing in judged if standing.verdict != "unclear"]
        ways = [one.score.measure.compared(s.verdict in ("high", "above")) for one, s in clear]
        outcome = f"it {with_and(ways)} than most" if ways else "nothing clearly stands out"
        sentences.append(f"Against {who}{where}, {outcome}.")
        where = ""
        figures += [_against_median(one.score, standing, who) for one, standing in clear]
        caveats += [one.score.measure.caveat for one, _ in clear]
    said = " ".join(filter(None, dict.fromkeys([*sentences, *caveats])))
    return Finding(
        said or "This speech has no score that can be compared.",
        _headline_basis(comparisons),
        " ".join(figures),
    )


def _headline_basis(comparisons: Sequence[Comparison]) -> str:
    """What `headline` rests on, for where it stands alone."""
    sources = dict.fromkeys(
        f"“{one.others.source}”" + (" (fictional)" if one.others.fictional else "")
        for one in comparisons
    )
    said = [f"Compared within {' and '.join(sources)}."] if sources else []
    for one in comparisons:
        said.append(score_finding(one.score))
        for standing in one.standings:
            if limited := one.others.limited.get(standing.group):
                whose = "the speaker’s own" if standing.group == OWN else "the peers"
                said.append(f"Of {whose}, it was set only against some: {limited}.")
    return " ".join(said)


def gap_finding(gap: Gap, basis: str = "") -> Finding:
    """The verdict on one measure of two speeches, over their difference with its interval."""
    first, second, measure = gap.first, gap.second, gap.first.measure
    verdict = {
        "higher": f"B is clearly higher. {measure.caveat}",
        "lower": f"B is clearly lower. {measure.caveat}",
        "chance": f"B looks {'higher' if gap.change > 0 else 'lower'}, but {_CHANCE}.",
        "unclear": "not clearly different.",
        "short": "a speech is too short to compare.",
    }[gap.verdict]
    figures = f"A {measure.figure(first.value)}; B {measure.figure(second.value)}."
    if gap.verdict != "short":
        change, low, high = (measure.per * value for value in (gap.change, gap.low, gap.high))
        unit = " points" if measure.per == 100 else ""
        figures += (
            f" B minus A is {number(change, '+z.1f')}{unit} "
            f"(95% interval {interval(low, high, '+z.1f')})."
        )
    sample = f"A has {first.words:,} words, and B {second.words:,}."
    basis = " ".join(filter(None, [sample, measure.basis, basis]))
    return Finding(f"{measure.title}: {verdict}".strip(), basis, figures)


def gaps_headline(gaps: Sequence[Gap], first: str = "speech A", second: str = "Speech B") -> str:
    """Where the second speech differs from the first, if it does anywhere."""
    judged = [gap for gap in gaps if gap.verdict != "short"]
    if not judged:
        return "These speeches cannot be compared: no measure has an interval for both."
    clear = [gap for gap in judged if gap.verdict in ("higher", "lower")]
    if not clear:
        measures = f"any of {len(judged)} measures" if judged[1:] else "the one measure compared"
        return f"{second} and {first} are not clearly different on {measures}."
    ways = [gap.first.measure.compared(gap.verdict == "higher") for gap in clear]
    caveats = dict.fromkeys(filter(None, (gap.first.measure.caveat for gap in clear)))
    return " ".join([f"{second} {with_and(ways)} than {first}.", *caveats])


def _telling(standing: Standing) -> tuple[bool, bool]:
    return standing.judged, standing.verdict != "unclear"


def _against_median(score: Score, standing: Standing, who: str) -> str:
    measure, values = score.measure, standing.speeches["value"]
    return (
        f"{measure.title}: {measure.figure(score.value)} ({score.limits}), against a median of "
        f"{measure.figure(values.median())} in {len(values):,} {who}."
    )


def _group(comparison: Comparison, group: str) -> str:
    own = f"other speeches by {comparison.peers.speaker}"
    return own if group == OWN else _peers(comparison)


def _peers(comparison: Comparison) -> str:
    peers = comparison.peers
    party = f" ({party_members(peers.party)})" if peers.party else ""
    return f"speeches by other speakers{party}" if peers.speaker else f"other speeches{party}"


def _who(comparison: Comparison, standing: Standing) -> str:
    """Such as "59 speeches by 12 other speakers in “Debates” (1950 to 2020)"."""
    peers, others, speeches = comparison.peers, comparison.others, standing.speeches
    noun = "speech" if len(speeches) == 1 else "speeches"
    named = speeches.loc[speeches["speaker"] != "", "speaker"]
    if standing.group == OWN:
        who = f"other {noun} by {peers.speaker}"
    elif named.empty:
        who = _peers(comparison).replace("speeches", noun, 1)
    else:
        other = " other" if peers.speaker else ""
        count = named.nunique()
        by = named.iloc[0] if count == 1 else f"{count:,}{other} speakers"
        who = f"{noun} by {by}" + (" and unnamed ones" if len(named) < len(speeches) else "")
        who += f" ({party_members(peers.party)})" if peers.party else ""
    details = [
        others.limited.get(standing.group, ""),
        year_span(speeches["date"].unique()),
        "fictional" if others.fictional else "",
    ]
    detail = "; ".join(filter(None, details))
    return f"{len(speeches):,} {who} in “{others.source}”" + (f" ({detail})" if detail else "")
