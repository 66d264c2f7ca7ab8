"""Each analysis's command at the size of a shipped fit and at ten times it. Needs POLISPEECH_DATA.

Every run is a fresh process with an empty workspace. A run at a tenth of the size shows the costs
that do not grow, so "growth" compares the CPU time for each added unit of input above the shipped
size with that below it: 1 is linear. The encoders are slow at these sizes, so they are
measured on a smaller pair, and the rest of their analyses with stand-in vectors. The court, too,
has a row with a stand-in for its sound.

python -m benchmarks.scaling_speed [NAME]...
"""

import contextlib
import io
import multiprocessing
import os
import re
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import polispeech  # noqa: F401  (which settles where compiled kernels are kept, for every run)

Input = tuple[list[str], str]  # a command's arguments, and their size, as in "60 cases"
SIZES = (0.1, 1, 10)
_SENTENCE = re.compile(r"(?<=[.!?])(?=\s)")
_LETTERS = str.maketrans("0123456789", "bdgklmnprt")


def speeches(
    name: str, times: float, folder: Path, most_words: int = 0, parties: tuple[str, ...] = ()
) -> Input:
    """A file of a built-in corpus's speeches, `times` over, in which no sentence occurs twice.

    Each copy deals a speaker's sentences anew among their speeches of a phase, and puts a word of
    its own in each. Every second copy has new speakers, so both groups and their sizes grow.
    """
    import numpy as np
    import pandas as pd

    from polispeech.corpus.cleaning import SKIP
    from polispeech.store import Workspace
    from polispeech.store.corpora import open_corpus

    corpus, random = open_corpus(Workspace(folder), name), np.random.default_rng(0)
    columns = ["speaker", "party", "date", "campaign", "phase"]
    spoken = [text.replace(SKIP, "") for text in corpus.spoken]
    table = corpus.documents.filter(columns).assign(text=spoken)
    if parties:
        table = table[table["party"].isin(parties)]
    if most_words:  # one long speech, of the corpus's first words
        words = re.findall(r"\S+\s*", "\n\n".join(table["text"]))[: round(most_words * times)]
        table, times = table[:1].assign(text="".join(words)), 1
    table = table.sample(frac=min(times, 1), random_state=0).sort_index()
    sentences, copies, serial = table["text"].map(_SENTENCE.split), [], 0
    for copy in range(max(1, round(times))):
        texts = {}
        for _, own in sentences.groupby([table[c] for c in ("speaker", "phase") if c in table]):
            pool = [sentence for speech in own for sentence in speech]
            dealt = iter(random.permutation(len(pool)))
            for row, speech in own.items():
                picked = enumerate((pool[next(dealt)] for _ in speech), serial)
                texts[row] = "".join(
                    f"{said.rstrip('.!? ')} a{str(number).translate(_LETTERS)}. "
                    for number, said in picked
                )
                serial += len(speech)
        cast = {c: table[c] + f" {copy // 2}" for c in ("speaker", "campaign") if c in table}
        copies.append(table.assign(text=pd.Series(texts), **cast))
    whole = pd.concat(copies)
    whole.to_parquet(folder / "speeches.parquet", index=False)
    words = sum(len(text.split()) for text in whole["text"])
    return [str(folder / "speeches.parquet")], f"{words:,} words"


def voices(times: float, folder: Path) -> Input:
    """The fictional court's labelled utterances, each synthesised anew, as files."""
    import soundfile

    from polispeech.analyses.court.model import fiction, synthesis
    from polispeech.corpus.audio import RATE

    heard, labels = fiction.fictional_court(max(2, round(6 * times)), max(12, round(60 * times)))
    table, read = labels.merge(heard.utterances), synthesis.voice_reader(heard.utterances)
    for number, row in enumerate(table.itertuples()):
        sound = next(read(row.file, [(row.start, row.end)]))
        soundfile.write(folder / f"{number}.wav", sound.samples, RATE)
    files = table[["label"]].assign(file=table.index.astype(str) + ".wav", speaker=table["justice"])
    files.to_csv(folder / "labels.csv", index=False)
    return [str(folder / "labels.csv")], f"{len(table):,} labels"


def hearings(times: float, folder: Path) -> Input:
    return ["fictional"], f"{round(60 * times)} cases"


def more_cases(times: float) -> None:
    from polispeech.analyses.court.model import fiction

    fiction.fictional_court = partial(fiction.fictional_court, round(60 * times))


def stand_in_sound(times: float) -> None:
    """Each utterance is a short hiss, louder if it is skeptical, and is scored by its loudness."""
    import numpy as np

    from polispeech.analyses.court.model import synthesis
    from polispeech.analyses.tone.model import fitting

    def score(model: Any, known: dict, tones: list, row: dict, samples: np.ndarray) -> tuple:
        odds = (np.abs(samples[:200]).mean() * 10 ** (row["gain"] / 20) / 0.075) ** 6
        return np.array([[1, odds]]) / (1 + odds), [0.0] * len(fitting.CUES)

    more_cases(times)
    hiss = np.random.default_rng(0).normal(0, 0.05, 4000).astype(np.float32)
    synthesis.speak = lambda text, seconds, voice, emphasis, seed: hiss * 2 ** float(emphasis)
    fitting._score = score


def stand_in_vectors(times: float) -> None:
    """Random vectors in place of both networks. Keys, caches and heads stay as they are."""
    import numpy as np

    from polispeech.analyses.markers import classifier as _markers
    from polispeech.text import encoders

    def noise(*shape: int) -> np.ndarray:
        return (random.random(shape, np.float32) - 0.5) / 6

    random = np.random.default_rng(0)
    encoders.fetch_model = lambda name, progress: name
    encoders._embed = lambda spec, pooling, texts: (
        [pooling(noise(4, 384)) for _ in texts] if pooling else noise(len(texts), 384)
    )
    _markers.fetch_model = encoders.fetch_model
    _markers.SpanEncoder.__call__ = lambda self, texts, spans, _: noise(sum(map(len, spans)), 768)


def as_it_is(times: float) -> None:
    pass


MODERN = partial(speeches, "sotu_modern")
# A fraction of the default's repetitions, at every size.
FEW_SWEEPS = "--chains 2 --sweeps 30 --rounds 2"
FEW_MODELS = "--bags 10 --sounds 3 --ridge 0.1"
SHORT = partial(speeches, "sotu_modern", most_words=5_000)
# With the copies, the small parties would grow large enough to add a table of pairs.
TWO_PARTIES = partial(speeches, "sotu", parties=("D", "R"))
#: Each row's command, what writes its input, and what is changed in the process that runs it.
ROWS = {
    "ideology": (f"ideology {FEW_SWEEPS}", partial(speeches, "campaigns"), as_it_is),
    "partisanship": ("partisanship --period none", TWO_PARTIES, as_it_is),
    "anti-elite": ("anti-elite", MODERN, stand_in_vectors),
    "anti-elite-encoder": ("anti-elite", SHORT, as_it_is),
    "markers": ("markers", MODERN, stand_in_vectors),
    "markers-encoder": ("markers", SHORT, as_it_is),
    "tone": (f"tone {FEW_MODELS}", voices, as_it_is),
    "court": (f"court {FEW_MODELS} --draws 20", hearings, stand_in_sound),
    "court-sound": (f"court {FEW_MODELS} --draws 20", hearings, more_cases),
}


def run(name: str, times: float, arguments: list[str], folder: Path) -> tuple[float, float, float]:
    """CPU seconds, seconds and peak gibibytes of a command."""
    from polispeech import __main__ as cli

    command, _, change = ROWS[name]
    os.environ["POLISPEECH_HOME"] = str(folder / "home")
    started, said = time.perf_counter(), io.StringIO()
    change(times)
    with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
        status = cli.main([*command.split(), *arguments, "--again"])
    assert status == 0, said.getvalue()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    unit = 2**30 if sys.platform == "darwin" else 2**20
    return time.process_time(), time.perf_counter() - started, peak / unit


def measure(name: str, times: float) -> tuple[str, tuple[float, float, float]]:
    def apart(function: Callable[..., Any], *arguments: object) -> Any:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            return process.submit(function, *arguments).result()

    with tempfile.TemporaryDirectory() as scratch:
        arguments, size = apart(ROWS[name][1], times, Path(scratch))
        return size, apart(run, name, times, arguments, Path(scratch))


def main() -> None:
    for name in sys.argv[1:] or ROWS:
        measure(name, SIZES[0])  # compiles the kernels
        amounts, costs = [], []
        for times in SIZES:
            size, (cpu, wall, peak) = measure(name, times)
            print(f"{name}, {size}: {cpu:.1f} s of CPU, {wall:.1f} s, {peak:.2f} GiB", flush=True)
            amounts.append(int(size.split()[0].replace(",", "")))
            costs.append((cpu, wall, peak))
        cpu, wall, peak = (large / shipped for shipped, large in zip(*costs[1:], strict=True))
        below, above = (
            (costs[at + 1][0] - costs[at][0]) / (amounts[at + 1] - amounts[at]) for at in (0, 1)
        )
        print(
            f"{name}, ratios: CPU {cpu:.1f}, wall {wall:.1f}, memory {peak:.1f}; growth "
            f"{above / below:.2f}; load average {os.getloadavg()[0]:.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
