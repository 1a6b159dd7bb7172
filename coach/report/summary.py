"""What a set of counts supports saying, and no more."""

from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple, TypeVar

from coach.chart import POSITIONS
from coach.grades import Grade
from coach.leak_names import LEAKS, OFF_THE_CHART, Leak
from coach.luck import FEWEST_FOR_A_BAND, total_of
from coach.missed_adjustments import ADJUSTMENTS
from coach.playout.values import TRIFLE
from coach.report.counts import (
    ChartRow,
    Counts,
    HandsRow,
    LeakRow,
    ResultRow,
    StatisticRow,
    SumRow,
    row_of,
)
from coach.values.averages import Amount
from holdem.equity.estimate import Z95, Estimate
from holdem.holdings import GRID
from holdem.lazy import cached_property
from holdem.money import Currency
from holdem.statistics import AFTER_THE_FLOP, Rate

FEWEST_FOR_A_HABIT = 3  # errors
_LEAST_UNSOUND = 0.1  # of a habit's errors
_Z_OF_MANY = 2.97  # 95% over the seventeen statistics together
_Row = TypeVar("_Row", bound=NamedTuple)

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
    term: str  # in the glossary
    name: str
    sample: int
    player: Estimate | float | None  # a share, or for aggression a ratio
    sound: float | None  # in the same spots
    verdict: str  # "high", "low", or empty while the difference could be chance


class Habit(NamedTuple):
    key: str
    leak: Leak
    times: int
    cost: float  # in big bets


def _per_100(hands: float, total: float, squares: float) -> Amount | None:
    is_enough = hands >= FEWEST_FOR_A_BAND
    return total_of(hands, total, squares).times(100 / hands) if is_enough else None


def _leaning(row: StatisticRow) -> str:
    """It must differ from sound play, and the same way from the advice, which may be to adjust.

    The second is McNemar's test: only the spots where player and coach differ say anything.
    """
    more, less, excess = row.only_taken, row.only_advised, row.compared_taken - row.sound
    leaves_the_advice = abs(more - less) - 1 > _Z_OF_MANY * sqrt(more + less)
    leaves_sound_play = abs(excess) - 0.5 > _Z_OF_MANY * sqrt(row.sound_variance)
    if not (leaves_the_advice and leaves_sound_play and (more > less) == (excess > 0)):
        return ""
    return "high" if excess > 0 else "low"


def _comparable(row: StatisticRow) -> Rate:
    """The player's, in the spots that have sound play's. With none, in all the older ones."""
    return Rate(row.compared_taken, row.compared) if row.compared else Rate(row.taken, row.chances)


def _beside_sound_play(term: str, name: str, row: StatisticRow) -> Statistic:
    own, sound = _comparable(row), row.sound / row.compared if row.compared else None
    return Statistic(term, name, own.chances, own.estimate, sound, _leaning(row))


@dataclass(frozen=True)
class Summary:
    counts: Counts

    def _row(self, key: str, kind: type[_Row]) -> _Row:
        return row_of(self.counts, key, kind)

    def _over(self, name: str, kind: type[_Row], position: str | None) -> _Row:
        places = [position] if position else POSITIONS
        found = [self._row(f"{name}/{each}", kind) for each in places]
        return kind._make(map(sum, zip(*found, strict=True)))

    @cached_property
    def totals(self) -> HandsRow:
        return self._row("hands", HandsRow)

    @property
    def good(self) -> Estimate | None:
        return Rate(self.totals.good, self.totals.decisions).estimate

    @property
    def cost_per_100(self) -> Amount | None:
        return _per_100(self.totals.hands, self.totals.cost, self.totals.cost_squared)

    @property
    def grades(self) -> dict[str, int]:
        return {g.value: int(self._row(f"grade/{g}", SumRow).total) for g in Grade}

    @property
    def money(self) -> dict[str, float]:
        """By currency symbol. Tournament chips have none."""
        keys = sorted(key for key in self.counts if key.startswith("money/"))
        return {key.removeprefix("money/"): self._row(key, SumRow).total for key in keys}

    @property
    def money_text(self) -> str:
        return ", ".join(
            Currency(symbol).text(int(net) if net == int(net) else net, signed=True)
            + ("" if symbol else " chips")
            for symbol, net in self.money.items()
        )

    @property
    def net(self) -> float:
        return self.results.net

    def win_rate(self, position: str | None = None) -> Amount | None:
        return _per_100(*self._over("result", ResultRow, position))

    @property
    def results(self) -> ResultRow:
        return self._over("result", ResultRow, None)

    @cached_property
    def habits(self) -> list[Habit]:
        """The costliest first. A slip or two is not a habit, and nor is what costs nothing.

        The sound player's rarer moves are sometimes errors too, so those alone make no habit.
        """
        found = [
            Habit(key, leak, row.times, row.cost)
            for key, leak in LEAKS.items()
            if (row := self._row(f"leak/{key}", LeakRow)).cost >= TRIFLE * row.times
            and row.times - row.mixed_in >= max(FEWEST_FOR_A_HABIT, _LEAST_UNSOUND * row.times)
            and key != OFF_THE_CHART
        ]
        return sorted(found, key=lambda habit: -habit.cost)

    @cached_property
    def missed_adjustments(self) -> list[Habit]:
        """Those worth most first. Each one's `cost` is what it would have won."""
        rows = {key: self._row(f"adjustment/{key}", LeakRow) for key in ADJUSTMENTS}
        found = [Habit(key, ADJUSTMENTS[key], *row[:2]) for key, row in rows.items() if row.times]
        return sorted(found, key=lambda habit: -habit.cost)

    def statistics(self, position: str | None = None) -> list[Statistic]:
        return [self._statistic(key, position) for key in STATISTICS]

    def _statistic(self, key: str, position: str | None) -> Statistic:
        name = STATISTICS[key]
        if key == "aggression":
            bets, calls = (self._over(each, StatisticRow, position) for each in ("bets", "calls"))
            raised, called = (
                row.compared_taken if bets.compared else row.taken for row in (bets, calls)
            )
            player = raised / called if called else None
            sound = bets.sound / calls.sound if calls.sound >= 1 else None
            return Statistic(name, name, raised + called, player, sound, _leaning(bets))
        return _beside_sound_play(name, name, self._over(key, StatisticRow, position))

    @property
    def after_the_flop(self) -> list[Statistic]:
        return [
            _beside_sound_play(term, name, self._row(key, StatisticRow))
            for key, (term, name) in AFTER_THE_FLOP.items()
        ]

    @property
    def chart(self) -> list[tuple[str, int, int, int]]:
        """For each starting hand: its decisions, and how many were too loose and too tight."""
        return [(hand, *self._row(f"chart/{hand}", ChartRow)) for hand in GRID]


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
