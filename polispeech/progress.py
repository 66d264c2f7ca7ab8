"""How long work reports how far it is."""

import time
from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

Item = TypeVar("Item")

#: Called with the fraction done, 0 to 1, and a few words on what is happening.
Progress = Callable[[float, str], None]


def silent(fraction: float, message: str) -> None:
    """Report nothing."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """Progress for a step that fills the stretch from `start` to `end` of a larger task."""
    return lambda fraction, message: progress(start + (end - start) * fraction, message)


def parts(progress: Progress, items: Collection[Item]) -> Iterator[tuple[Item, Progress]]:
    """Each item, with the progress of an equal share of the task."""
    for at, item in enumerate(items):
        yield item, part(progress, at / len(items), (at + 1) / len(items))


def throttled(progress: Progress, seconds: float) -> Progress:
    """Passes on one message every `seconds`, a new one sooner, and the end always."""
    last_message, last_time = "", 0.0

    def report(fraction: float, message: str) -> None:
        nonlocal last_message, last_time
        pause = seconds if message == last_message else 0.2
        if fraction >= 1 or time.monotonic() - last_time >= pause:
            last_message, last_time = message, time.monotonic()
            progress(fraction, message)

    return report
