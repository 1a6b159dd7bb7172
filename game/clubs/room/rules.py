"""A club table's settings."""

from holdem.money import Chips
from holdem.stored import Schema

_RISES = (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96)  # halves of the first big blind


class Rules(Schema, frozen=True):  # type: ignore[misc]  # msgspec allows an unfrozen base
    is_sit_and_go: bool = False
    no_limit: bool = True
    seats: int = 6
    big_blind: Chips = 10  # at fixed limit, the small bet too
    least_buy_in: Chips = 500  # at a sit-and-go, the starting stack
    most_buy_in: Chips = 1_000
    level_minutes: int = 8
    payouts: tuple[int, ...] = (65, 35)  # percent of the pool, from first place
    clock: int = 30  # seconds for a turn; 0 for no clock
    grace: int = 60  # seconds that a closed page keeps its seat

    def big_blind_at(self, level: int) -> Chips:
        """Levels count from 0. Past the list, the blinds double each time."""
        halves = _RISES[min(level, len(_RISES) - 1)] << min(max(level - len(_RISES) + 1, 0), 20)
        return -(-self.big_blind * halves // 4) * 2

    def stakes(self, level: int = 0) -> str:
        blind = self.big_blind_at(level)
        if self.no_limit:
            return f"{blind // 2:,}/{blind:,} no limit"
        return f"{blind:,}/{2 * blind:,} fixed limit"

    @property
    def about(self) -> str:
        kind = "Sit-and-go" if self.is_sit_and_go else "Cash"
        return f"{kind}, {self.stakes()}, {self.seats} seats"
