"""Speed of the partisanship estimators: python -m benchmarks.partisanship_speed [PART]...

The parts are path (against glum) and text (whole commands; needs POLISPEECH_DATA).
"""

import os
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks import partisanship_simulation as simulation
from polispeech.analyses.partisanship.model import path
from polispeech.analyses.partisanship.model.design import collapse
from polispeech.analyses.partisanship.model.penalized import columns_of, fit_penalized

SAMPLED_PHRASES = 24


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def against_glum() -> None:
    from benchmarks.partisanship_glum import GlumProblem

    members = simulation.congress(simulation.PAPER_ROWS, simulation.PAPER_PERIODS)
    uses = simulation.paper_frequencies(SAMPLED_PHRASES)
    counts, side, design = simulation.congress_problem(members, uses)
    cells = collapse(design, counts.period, counts.periods, side, counts.words)
    tops = path.largest_penalties(cells, columns_of(counts))
    print(f"{len(side):,} rows, {len(cells.words):,} cells, {cells.effects} static effects")

    def ours(rule: str) -> float:
        def work() -> None:
            assert fit_penalized(counts, side, design, rule).estimates.converged.all()

        work()  # compile
        return float(np.median([cpu_seconds(work) for _ in range(5)])) / SAMPLED_PHRASES

    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        whole, robust = ours("bic"), ours("robust")
        problems = [GlumProblem(counts, side, design, at) for at in range(SAMPLED_PHRASES)]
        times = [
            cpu_seconds(lambda problem=problem, top=top: problem.path(top * path.PATH))
            for problem, top in zip(problems, tops, strict=True)
        ]
    glum = float(np.mean(times))
    print(f"glum, whole path: {glum:.2f} s a phrase (median {np.median(times):.2f})")
    print(f"ours, whole path: {1000 * whole:.2f} ms a phrase, {glum / whole:.0f} times as fast")
    print(f"ours, robust rule, which stops early: {1000 * robust:.2f} ms a phrase")


def from_text() -> None:
    with tempfile.TemporaryDirectory() as home:
        for name in ("floor", "canada"):
            command = [sys.executable, "-m", "polispeech", "partisanship", name, "--again"]
            wall, before = time.perf_counter(), os.times()
            subprocess.run(
                [*command, "--out", home],
                env={**os.environ, "POLISPEECH_HOME": home},
                check=True,
                capture_output=True,
            )
            cpu = sum(os.times()[2:4]) - sum(before[2:4])
            print(f"{name}: {time.perf_counter() - wall:.0f} s, {cpu:.0f} s of CPU")


if __name__ == "__main__":
    parts = {"path": against_glum, "text": from_text}
    for part in sys.argv[1:] or parts:
        parts[part]()
        print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores", flush=True)
