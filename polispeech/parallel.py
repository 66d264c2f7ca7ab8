"""The one seam through which work is split over cores."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from joblib import cpu_count

from polispeech.progress import Progress, silent

Item = TypeVar("Item")
Result = TypeVar("Result")


def spread(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    progress: Progress = silent,
    message: str = "",
) -> list[Result]:
    """Apply `function` to each item on a pool of threads, and return the results in order.

    Threads suit our serial `nogil` kernels. Give each item its own seed, so that results do
    not depend on the number of workers.
    """
    work = list(items)
    results: list[Result] = []
    with ThreadPoolExecutor(cpu_count()) as pool:
        try:
            for result in pool.map(function, work):
                results.append(result)
                progress(len(results) / len(work), message)
        finally:
            pool.shutdown(cancel_futures=True)
    return results
