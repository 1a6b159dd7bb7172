"""When something that was answered comes back. Drills and lessons share it."""

from datetime import timedelta

_WAITS = (timedelta(minutes=2), *(timedelta(days=days) for days in (1, 3, 7, 21, 60)))


def wait_after(streak: int) -> timedelta:
    """`streak` is the run of successes. A miss starts it again."""
    return _WAITS[min(streak, len(_WAITS) - 1)]
