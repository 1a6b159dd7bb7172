"""How the blinds go round a table whose players come and go."""

from collections.abc import Iterable


def next_big_blind(chairs: Iterable[int], last: int) -> int:
    """The first occupied chair to the left of the last big blind. Chairs are numbered clockwise."""
    return min(chairs, key=lambda chair: (chair <= last, chair))


def dealing_order(chairs: Iterable[int], big_blind: int) -> tuple[int, ...]:
    """The chair of each seat of the hand: from the left of the button round to the button."""
    ring = sorted(chairs)
    first = ring.index(big_blind) - (len(ring) > 2)
    return (*ring[first:], *ring[:first])
