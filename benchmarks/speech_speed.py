"""Speech and Search on a large corpus: `python -m benchmarks.speech_speed [DOCUMENTS]`.

Times are of the page's script, which leaves out the browser's drawing.
"""

import logging
import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

CHARACTERS = 1800  # about 300 words
STEPS = (
    ("Speech, first visit", "speech", {}),
    ("Speech, another speech", "speech", {"id": "d7"}),
    ("Speech, against others", "speech", {"id": "d8", "view": "summary"}),
    ("Speech, side by side", "speech", {"id": "d9", "view": "pair"}),
    ("Search, the corpus's first", "search", {"q": "health care"}),
    ("Search, another phrase", "search", {"q": "middle class"}),
    ("Search, “the”", "search", {"q": "the"}),
    ("Search, narrowed", "search", {"q": "the", "who": "Speaker 3"}),
)


def large_corpus(count: int) -> str:
    """Stretches of State of the Union text under made-up names, saved in the workspace."""
    from polispeech.corpus import Corpus
    from polispeech.store import Workspace
    from polispeech.store.corpora import open_corpus, save_corpus

    text = " ".join(open_corpus(Workspace(), "sotu_modern").documents["text"])
    random = np.random.default_rng(0)
    starts = random.integers(0, len(text) - CHARACTERS, count)
    speakers = random.integers(0, 2000, count)
    documents = {
        "id": [f"d{number}" for number in range(count)],
        "text": [text[start : start + CHARACTERS] for start in starts],
        "speaker": [f"Speaker {number}" for number in speakers],
        "party": np.array(["D", "R"])[speakers % 2],
        "date": (np.datetime64("2000-01-01") + random.integers(0, 7000, count)).astype(str),
    }
    corpus = Corpus(pd.DataFrame(documents, dtype="str"), "large", fictional=True)
    return save_corpus(Workspace(), corpus)


def main(count: int = 100_000) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        # With no encoder at hand, only the page's own work is timed.
        os.environ |= {"POLISPEECH_HOME": scratch, "HF_HOME": scratch, "HF_HUB_OFFLINE": "1"}
        from streamlit.testing.v1 import AppTest

        from polispeech.paths import BUNDLE

        logging.disable(logging.WARNING)  # that no server is running

        def visit(page: str, query: dict[str, str]) -> None:
            app = AppTest.from_file(BUNDLE / "app.py", default_timeout=3600)
            app.switch_page(str(Path("pages", f"{page}.py"))).query_params.update(query)
            if app.run().exception:
                raise RuntimeError(app.exception[0].message)

        reference = large_corpus(count)
        for page in ("speech", "search"):  # imports and compiles
            visit(page, {"corpus": "sample", "view": "summary"})
        print(f"{count:,} documents of {CHARACTERS:,} characters; load {os.getloadavg()[0]:.1f}")
        for name, page, query in STEPS:
            wall, cpu = time.perf_counter(), time.process_time()
            visit(page, {"corpus": reference, **query})
            print(
                f"{name}: {time.perf_counter() - wall:.2f} s (CPU {time.process_time() - cpu:.2f})"
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
