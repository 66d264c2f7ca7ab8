"""One module for each command: the wiring between files, the store and an analysis.

A module's docstring is its help. It has either `ANALYSIS`, an `Analysis`, or the two functions
`add_arguments(parser)` and `run(args, workspace, progress)`. Modules whose names begin with an
underscore are shared parts.
"""

from polispeech.commands._analysis import Analysis, Task, analyses, analysis_named, run_analysis
from polispeech.commands._arguments import (
    add_corpus_arguments,
    add_settings,
    corpus_from,
    settings_argv,
    settings_from,
)

__all__ = [
    "Analysis",
    "Task",
    "add_corpus_arguments",
    "add_settings",
    "analyses",
    "analysis_named",
    "corpus_from",
    "run_analysis",
    "settings_argv",
    "settings_from",
]
