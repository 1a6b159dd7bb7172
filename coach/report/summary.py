"""What a set of counts supports saying, and no more."""

from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from coach.averages import Amount
from coach.chart import POSITIONS
from coach.grades import Grade
from coach.report.counts import Counts
from coach.report.leaks import LEAKS, Leak
from holdem.equity.estimate import Z95, Estimate
from holdem.holdings import GRID

FEWEST_FOR_A_BAND = 30  # hands
FEWEST_FOR_A_HABIT = 3  # errors
_Z_OF_MANY = 2.75  # 95% over the eight statistics together

STATISTICS = {
    "vpip": "VPIP",
    "pfr": "PFR",
    "three-bet": "three-bet",
    "steal": "steal",
    "fold-to-steal": "fold to steal",
    "aggression": "aggression factor",
    "showdown": "went to showdown",
    "won": "won at showdown",
}


class Statistic(NamedTuple):
    name: str
    sample: int
    player: Estimate | float | None  # a share, or for aggression a ratio
    coach: Estimate | float | None
    verdict: str  # "high", "low", or empty while the difference could be chance


class Habit(NamedTuple):
    key: str
    leak: Leak
    times: int
    cost: float  # in big bets
    weight: float


def _share(part: float, whole: float) -> Estimate | None:
    return Estimate.sampled(part / whole, int(whole)) if whole else None


def _per_100(hands: float, total: float, squares: float) -> Amount | None:
    if hands < FEWEST_FOR_A_BAND:
        return None
    variance = max(squares - total * total / hands, 0) / (hands - 1)
    return Amount(100 * total / hands, 100 * Z95 * sqrt(variance / hands))


def _leaning(more: float, less: float) -> str:
    """McNemar's test: only the spots where player and coach differ say anything."""
    if abs(more - less) - 1 <= _Z_OF_MANY * sqrt(more + less):
        return ""
    return "high" if more > less else "low"


@dataclass(frozen=True)
class Summary:
    counts: Counts

    def _row(self, key: str, width: int) -> list[float]:
        return self.counts.get(key, [0] * width)

    def _over(self, name: str, width: int, position: str | None) -> list[float]:
        rows = [
            self._row(f"{name}/{each}", width) for each in ([position] if position else POSITIONS)
        ]
        return [sum(column) for column in zip(*rows, strict=True)]

    @cached_property
    def _totals(self) -> list[float]:
        return self._row("hands", 7)

    @property
    def hands(self) -> int:
        return int(self._totals[0])

    @property
    def decisions(self) -> int:
        return int(self._totals[1])

    @property
    def good(self) -> Estimate | None:
        return _share(self._totals[2], self.decisions)

    @property
    def chart_errors(self) -> int:
        return int(self._totals[3])

    @property
    def chart_cost(self) -> float:
        return self._totals[4]

    @property
    def cost(self) -> float:
        """Of errors after the flop, in big bets."""
        return self._totals[5]

    @property
    def cost_per_100(self) -> Amount | None:
        return _per_100(self.hands, *self._totals[5:])

    @property
    def grades(self) -> dict[str, int]:
        return {grade.value: int(self._row(f"grade/{grade}", 1)[0]) for grade in Grade}

    @property
    def money(self) -> dict[str, float]:
        """By currency symbol. Tournament chips have none."""
        return {key[6:]: row[0] for key, row in sorted(self.counts.items()) if key[:6] == "money/"}

    @property
    def net(self) -> float:
        return self._over("result", 3, None)[1]

    def win_rate(self, position: str | None = None) -> Amount | None:
        return _per_100(*self._over("result", 3, position))

    @cached_property
    def habits(self) -> list[Habit]:
        """The dearest first. A slip or two is not a habit."""
        found = [
            Habit(key, leak, int(row[0]), *row[1:])
            for key, leak in LEAKS.items()
            if (row := self._row(f"leak/{key}", 3))[0] >= FEWEST_FOR_A_HABIT
        ]
        return sorted(found, key=lambda habit: -habit.weight)

    def statistics(self, position: str | None = None) -> list[Statistic]:
        return [self._statistic(key, position) for key in STATISTICS]

    def _statistic(self, key: str, position: str | None) -> Statistic:
        name = STATISTICS[key]
        if key == "aggression":
            _, bets, advised_bets, more, less = self._over("bets", 5, position)
            _, calls, advised_calls, *_ = self._over("calls", 5, position)
            player = bets / calls if calls else None
            coach = advised_bets / advised_calls if advised_calls else None
            return Statistic(name, int(bets + calls), player, coach, _leaning(more, less))
        chances, taken, advised, more, less = self._over(key, 5, position)
        own = _share(taken, chances)
        if key == "won":
            reached, won, *_ = self._over("won-as-advised", 5, position)
            return Statistic(name, int(chances), own, _share(won, reached), "")
        return Statistic(name, int(chances), own, _share(advised, chances), _leaning(more, less))

    @property
    def chart(self) -> list[tuple[str, int, int, int]]:
        """For each starting hand: its decisions, and how many were too loose and too tight."""
        rows = ((hand, self._row(f"chart/{hand}", 3)) for hand in GRID)
        return [(hand, int(row[0]), int(row[1]), int(row[2])) for hand, row in rows]


def trend(early: tuple[float, float], late: tuple[float, float]) -> str:
    """Each half is its errors and its hands. Empty while the change could be chance."""
    errors, hands = early[0] + late[0], early[1] + late[1]
    if not (errors and early[1] and late[1]):
        return ""
    share = late[1] / hands
    excess = late[0] - errors * share
    if abs(excess) - 0.5 <= Z95 * sqrt(errors * share * (1 - share)):
        return ""
    return "growing" if excess > 0 else "shrinking"
