"""Everything about a hand that is settled before the cards are dealt."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from holdem.errors import BadSetup
from holdem.lazy import cached_property
from holdem.money import Chips
from holdem.rules.actions import Seat, Street
from holdem.rules.rake import NO_RAKE, Rake
from holdem.rules.structures import FixedLimit, NoLimit

MOST_SEATS = 10


@dataclass(frozen=True)
class Setup:
    """Each tuple has one entry a seat. Blinds and antes are what is owed, paid in full or not."""

    structure: FixedLimit | NoLimit
    stacks: tuple[Chips, ...]
    blinds: tuple[Chips, ...]  # live: they count towards a call
    antes: tuple[Chips, ...]  # dead: they do not
    big_blind: Seat
    rake: Rake = NO_RAKE

    def __post_init__(self) -> None:
        if not 2 <= len(self.stacks) <= MOST_SEATS:
            raise BadSetup(f"A hand needs 2 to {MOST_SEATS} players, not {len(self.stacks)}.")
        if not len(self.stacks) == len(self.blinds) == len(self.antes):
            raise BadSetup("Stacks, blinds and antes need one entry for each player.")
        if min(self.stacks) <= 0:
            raise BadSetup("Every player needs chips to be dealt in.")
        if min(self.blinds + self.antes) < 0:
            raise BadSetup("A blind or an ante cannot be negative.")

    @classmethod
    def standard(cls, small_bet: Chips, stacks: tuple[Chips, ...], no_limit: bool = False) -> Self:
        """Our own game: blinds of half a small bet and a small bet, and no ante."""
        if small_bet % 2:
            raise BadSetup(f"The small bet must be an even number of chips, not {small_bet}.")
        structure = NoLimit(small_bet) if no_limit else FixedLimit(small_bet, 2 * small_bet)
        return cls.with_blinds(structure, stacks, small_bet // 2)

    @classmethod
    def with_blinds(
        cls,
        structure: FixedLimit | NoLimit,
        stacks: tuple[Chips, ...],
        small_blind: Chips,
        rake: Rake = NO_RAKE,
    ) -> Self:
        nothing, big = (0,) * len(stacks), structure.bet(Street.PREFLOP)
        if len(stacks) == 2:  # the button posts the small blind
            return cls(structure, stacks, (big, small_blind), nothing, 0, rake)
        return cls(structure, stacks, (small_blind, big, *nothing[2:]), nothing, 1, rake)

    @property
    def seats(self) -> range:
        return range(len(self.stacks))

    @property
    def button(self) -> Seat:
        return len(self.stacks) - 1

    @property
    def small_bet(self) -> Chips:
        """At no limit, this and the big bet are both the least bet."""
        return self.structure.bet(Street.PREFLOP)

    @property
    def big_bet(self) -> Chips:
        return self.structure.bet(Street.RIVER)

    @cached_property
    def antes_paid(self) -> tuple[Chips, ...]:
        return tuple(map(min, self.antes, self.stacks))

    @cached_property
    def reach(self) -> tuple[Chips, ...]:
        """The most that each seat can bet in the whole hand."""
        return tuple(stack - ante for stack, ante in zip(self.stacks, self.antes_paid, strict=True))

    def is_small_blind(self, seat: Seat) -> bool:
        """Heads-up the button posts it, but plays as the button."""
        return seat < self.big_blind


def next_big_blind(chairs: Iterable[int], last: int) -> int:
    """The first occupied chair to the left of the last big blind. Chairs are numbered clockwise."""
    return min(chairs, key=lambda chair: (chair <= last, chair))


def dealing_order(chairs: Iterable[int], big_blind: int) -> tuple[int, ...]:
    """The chair of each seat of the hand: from the left of the button round to the button."""
    ring = sorted(chairs)
    first = ring.index(big_blind) - (len(ring) > 2)
    return (*ring[first:], *ring[:first])
