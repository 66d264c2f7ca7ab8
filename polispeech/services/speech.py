"""Read one speech with every layer, and set it against other speeches."""

from collections.abc import Iterable
from typing import NamedTuple

from polispeech.analyses import registry
from polispeech.corpus import Corpus
from polispeech.errors import InputError
from polispeech.progress import Progress, parts, silent
from polispeech.report.pieces import Finding
from polispeech.services import earlier, people
from polispeech.speech.comparison import Comparison, ComparisonGroup, compare
from polispeech.speech.comparison.findings import comparison_finding, headline
from polispeech.speech.comparison.standing import FEWEST_OTHERS
from polispeech.speech.layers import FitRepository, Speech, SpeechScorer, family
from polispeech.speech.reading import Reading
from polispeech.speech.report import Brief
from polispeech.speech.story.brief import brief_of
from polispeech.store import Workspace
from polispeech.store.fits import find_fits

#: What a speech from no stored corpus is compared with. Its text and fits are always at hand.
USUAL_COMPARISON = "sotu_modern"


class SpeechSummary(NamedTuple):
    readings: dict[str, Reading]  # by layer's title
    missing: dict[str, str]  # why each other layer has none
    lines: list[str]  # the headline, and then each measure
    brief: Brief


def one_speech(corpus: Corpus, id: str) -> Corpus:
    """The document with that id. A corpus of one needs no id."""
    ids = corpus.documents["id"]
    if not (chosen := (ids == id) | (len(ids) == 1 and not id)).any():
        raise InputError(
            f"{corpus.name} has no speech with the id “{id}”. Give --id; its ids begin: "
            f"{', '.join(ids[:5])}. “polispeech inspect CORPUS --out DIR” lists them all."
        )
    return corpus.subset(chosen)


def layer_titles(workspace: Workspace, linked_fit: str = "") -> dict[str, str]:
    """By analysis, the layers that can mark a speech. A link may come from a `linked_fit`."""
    return {
        name: analysis.layer.title
        for name, analysis in registry().items()
        if analysis.layer
        if not analysis.layer.only_from_links
        or linked_fit in (record.name for record in find_fits(workspace, analysis))
    }


def scorer_for(name: str, speech: Speech, repository: FitRepository) -> SpeechScorer:
    """An analysis's layer, with the model that suits a speech."""
    analysis = registry()[name]
    assert analysis.layer
    return analysis.layer.scorer(analysis, speech, repository)


def usual_comparison(workspace: Workspace, speech: Speech, person: str) -> ComparisonGroup:
    """The speaker's speeches of this genre or, with too few, the corpus with most of theirs."""
    known = people.directory(workspace)
    rows = known[known["person"] == person]
    genre, counts = earlier.genre_reference(speech), rows["reference"].value_counts()
    own = speech.reference or (USUAL_COMPARISON if genre in ("", "sotu") else genre)
    reference = own
    if counts.get(genre, 0) <= FEWEST_OTHERS < max(counts, default=0):
        reference = str(counts.index[0])
    names = rows.loc[rows["reference"] == people.WITHIN.get(reference, reference), "speaker"]
    speaker = speech.document["speaker"] if reference == speech.reference else ""
    return comparison_group(speech, reference, next(iter(names), speaker))


def comparison_group(
    speech: Speech, reference: str, speaker: str, party: str = ""
) -> ComparisonGroup:
    """A speech's place in a corpus, where its speaker has the name `speaker`."""
    id = speech.id if speech.reference in family(reference) else ""
    return ComparisonGroup(reference, id, speaker, party, speech.document["date"])


def compare_all(
    read: Iterable[tuple[SpeechScorer, Reading]], peers: ComparisonGroup
) -> tuple[list[Comparison], list[str]]:
    """A comparison for each score, and a sentence for each score that can have none."""
    comparisons, lacking = [], []
    for scorer, reading in read:
        for score in reading.scores:
            try:
                comparisons.append(compare(score, peers, scorer.others(score.measure, peers)))
            except InputError as error:
                lacking.append(f"{score.measure.title}: not compared. {error}")
    return comparisons, lacking


def remarks_on(
    read: Iterable[tuple[SpeechScorer, Reading]], peers: ComparisonGroup
) -> list[Finding]:
    """Every layer's `remarks`."""
    return [remark for scorer, reading in read for remark in scorer.remarks(reading, peers)]


def summary(comparisons: list[Comparison], lacking: list[str]) -> list[str]:
    """The headline, and then each measure."""
    return [str(headline(comparisons)), *map(comparison_finding, comparisons), *lacking]


def read_all(
    corpus: Corpus, reference: str, workspace: Workspace, progress: Progress = silent
) -> SpeechSummary:
    """Read a corpus of one speech, which comes from the corpus `reference`, with every layer."""
    speech = earlier.with_last_heard(workspace, Speech(corpus, reference))
    repository = FitRepository(workspace)
    read, missing = {}, {}
    for (name, title), step in parts(progress, layer_titles(workspace).items()):
        step(0.0, title)
        try:
            scorer = scorer_for(name, speech, repository)
            scorer.is_slow(speech)  # says why it cannot read, before any download
            read[title] = scorer, scorer.read(speech, step)
        except InputError as error:
            missing[title] = str(error)
    person = earlier.who_spoke(workspace, speech).person
    peers = usual_comparison(workspace, speech, person)
    comparisons, lacking = compare_all(read.values(), peers)
    novelty = None
    if at_hand := [one for one in earlier.earlier_sets(workspace, speech, person) if one.at_hand]:
        novelty = earlier.novelty_of(
            speech, person, at_hand[0], lambda name, _: repository.corpus(name)
        )
    readings = {title: reading for title, (_, reading) in read.items()}
    brief = brief_of(speech, readings, novelty, comparisons, remarks_on(read.values(), peers))
    return SpeechSummary(readings, missing, summary(comparisons, lacking), brief)
