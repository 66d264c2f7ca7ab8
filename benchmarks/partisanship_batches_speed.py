"""Peak memory of `polispeech partisanship` on a large file of fictional speeches.

python -m benchmarks.partisanship_batches_speed MIB... [--whole] [--limit MIB] [--format csv]

Twelve speakers over four years draw sentences of made-up words from a pool of 20,000, by Zipf's
law. The fit has no intervals and one shuffle. Linux only.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from polispeech.analyses.partisanship.analysis import ANALYSIS

_SPEAKERS, _YEARS, _POOL, _SENTENCES_IN_SPEECH = 12, 4, 20_000, 40


def speeches(mebibytes: float) -> Iterator[pd.DataFrame]:
    random = np.random.default_rng(0)
    syllables = [consonant + vowel for consonant in "bdfgklmnprstv" for vowel in "aiou"]
    words = np.array(["".join(three) for three in random.choice(syllables, (8000, 3))])
    between = np.array(["the", "of the", "and", "to", "in a", "that we", "for"])
    pairs = random.choice(between, (_POOL, 8)) + " " + random.choice(words, (_POOL, 8))
    pool = np.array([" ".join(row).capitalize() + "." for row in pairs], object)
    chance = 1 / (np.arange(_POOL) + 10)
    size = 0
    while size < mebibytes * 2**20:
        speaker = random.integers(_SPEAKERS, size=500)
        said = random.choice(_POOL, (500, _SENTENCES_IN_SPEECH), p=chance / chance.sum())
        said ^= (speaker[:, None] % 2) * (said % 20 == 0)  # one party rewords a few sentences
        frame = pd.DataFrame(
            {
                "speaker": [f"Member {number}" for number in speaker],
                "party": np.array(["Harbor", "Upland"])[speaker % 2],
                "date": 2001 + random.integers(_YEARS, size=500),
                "text": [" ".join(sentences) for sentences in pool[said]],
            }
        )
        size += frame["text"].str.len().sum()
        yield frame


def write(path: Path, mebibytes: float) -> None:
    frames = speeches(mebibytes)
    if path.suffix == ".parquet":
        first = pa.Table.from_pandas(next(frames))
        with pq.ParquetWriter(path, first.schema) as file:
            file.write(first)
            for frame in frames:
                file.write(pa.Table.from_pandas(frame))
        return
    for number, frame in enumerate(frames):
        if path.suffix == ".csv":
            frame.to_csv(path, mode="a", index=False, header=not number)
        else:
            frame.to_json(path, mode="a", orient="records", lines=True)


def measure(path: Path, flag: str, limit: int | None) -> None:
    def restrict() -> None:
        if limit:
            resource.setrlimit(resource.RLIMIT_DATA, (limit * 2**20, limit * 2**20))

    command = [sys.executable, "-m", "polispeech", ANALYSIS.name, str(path), flag, "--again"]
    command += ["--language", "english", "--subsamples", "0", "--shuffles", "1"]
    start, log = time.perf_counter(), path.with_suffix(".log")
    with log.open("w") as output:
        child = subprocess.Popen(command, stdout=output, stderr=output, preexec_fn=restrict)
        _, status, usage = os.wait4(child.pid, 0)
    lines = log.read_text().splitlines()
    print(
        f"  {flag}: exit {os.waitstatus_to_exitcode(status)}, {time.perf_counter() - start:.0f} s, "
        f"{usage.ru_utime + usage.ru_stime:.0f} s of CPU, peak {usage.ru_maxrss / 1024:,.0f} MiB"
    )
    if status:
        sys.exit("\n".join(lines[-12:]))
    print("   ", *(line for line in lines if "Kept the" in line))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=float, default=[90], metavar="MIB")
    parser.add_argument("--whole", action="store_true", help="also read the file in memory")
    parser.add_argument("--limit", type=int, metavar="MIB", help="a hard limit on writable memory")
    parser.add_argument("--format", choices=("csv", "jsonl", "parquet"), default="csv")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["POLISPEECH_HOME"] = folder
        # Each BLAS thread reserves memory that it never touches, and the limit would count it.
        os.environ["OPENBLAS_NUM_THREADS"] = "1"
        for number, size in enumerate([1, *args.sizes]):
            path = Path(folder, f"speeches{number}.{args.format}")
            write(path, size)
            print(f"{size:g} MiB of fictional text{'' if number else ', to compile'}", flush=True)
            for flag in ("--in-batches", "--no-in-batches")[: 1 + args.whole]:
                measure(path, flag, args.limit if number else None)
            path.unlink()


if __name__ == "__main__":
    main()
