"""Read one speech with every layer, and set it against other speeches."""

from collections.abc import Iterable

from polispeech.commands._layers import Lens, Shelf, Speech, family, layers
from polispeech.comparison import Circle, Comparison, compare
from polispeech.comparison.findings import comparison_finding, headline, headline_basis
from polispeech.corpus import Corpus
from polispeech.errors import InputError
from polispeech.progress import Progress, part, silent
from polispeech.report.reading import Reading
from polispeech.store import Workspace

#: What a speech from no stored corpus is compared with. Its text and fits are always at hand.
USUAL_COMPARISON = "sotu_modern"


def circle_of(speech: Speech, reference: str, speaker: str, party: str = "") -> Circle:
    """A speech's place in a corpus, where its speaker has the name `speaker`."""
    id = speech.id if speech.reference in family(reference) else ""
    return Circle(reference, id, speaker, party, speech.document["date"])


def compare_all(
    read: Iterable[tuple[Lens, Reading]], circle: Circle
) -> tuple[list[Comparison], list[str]]:
    """A comparison for each score, and a sentence for each score that can have none."""
    comparisons, lacking = [], []
    for lens, reading in read:
        for score in reading.scores:
            try:
                comparisons.append(compare(score, circle, lens.others(score.measure, circle)))
            except InputError as error:
                lacking.append(f"{score.measure.title}: not compared. {error}")
    return comparisons, lacking


def summary(comparisons: list[Comparison], lacking: list[str]) -> list[str]:
    """The headline, and then each measure."""
    lead = f"{headline(comparisons)} {headline_basis(comparisons)}".strip()
    return [lead, *map(comparison_finding, comparisons), *lacking]


def read_all(
    corpus: Corpus, reference: str, workspace: Workspace, progress: Progress = silent
) -> tuple[dict[str, Reading], dict[str, str], list[str]]:
    """For a corpus of one speech: by layer's title, its reading or why not; and the summary."""
    speech, shelf, known = Speech(corpus, reference), Shelf(workspace), layers()
    read, missing = {}, {}
    for done, layer in enumerate(known.values()):
        step = part(progress, done / len(known), (done + 1) / len(known))
        step(0.0, layer.title)
        try:
            lens = layer.lens(speech, shelf)
            lens.is_slow(speech)  # says why it cannot read, before any download
            read[layer.title] = lens, lens.read(speech, step)
        except InputError as error:
            missing[layer.title] = str(error)
    circle = circle_of(speech, reference or USUAL_COMPARISON, speech.document["speaker"])
    readings = {title: reading for title, (_, reading) in read.items()}
    return readings, missing, summary(*compare_all(read.values(), circle))
