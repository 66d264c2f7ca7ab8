"""How long work reports how far it is."""

from collections.abc import Callable

#: Called with the fraction done, 0 to 1, and a few words on what is happening.
Progress = Callable[[float, str], None]


def silent(fraction: float, message: str) -> None:
    """Report nothing."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """Progress for a step that fills the stretch from `start` to `end` of a larger task."""
    return lambda fraction, message: progress(start + (end - start) * fraction, message)
