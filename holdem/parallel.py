"""Long work cut into pieces, with the same result however many workers share it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import TypeAlias, TypeVar

Progress: TypeAlias = Callable[[float], None]  # told the fraction done
_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


def pieces(items: int, size: int) -> Iterator[range]:
    return (range(start, min(start + size, items)) for start in range(0, items, size))


def in_order(
    workers: Executor | None, work: Callable[[_Job], _Result], jobs: Iterable[_Job], ahead: int
) -> Iterator[_Result]:
    """Like `Executor.map`, but with only a few jobs in hand, so that memory stays flat."""
    if workers is None:
        yield from map(work, jobs)
        return
    running: deque[Future[_Result]] = deque()
    for job in jobs:
        running.append(workers.submit(work, job))
        if len(running) > ahead:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()
