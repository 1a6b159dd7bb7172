"""How a player plays, counted from finished hands. docs/bots.md defines each figure."""

from dataclasses import dataclass, fields
from math import sqrt

from holdem.equity.estimate import Z95
from holdem.rules import FOLD, RAISE, Betting


@dataclass(slots=True)
class ActionCounts:
    hands: int = 0
    asked: int = 0  # hands in which they had a decision before the flop, so not walks
    played: int = 0
    raised: int = 0
    bets: int = 0  # bets and raises after the flop
    calls: int = 0  # after the flop
    flops: int = 0
    showdowns: int = 0

    def add(self, other: "ActionCounts") -> None:
        for field in fields(self):
            setattr(self, field.name, getattr(self, field.name) + getattr(other, field.name))

    @property
    def vpip(self) -> float | None:
        return _ratio(self.played, self.asked)

    @property
    def pfr(self) -> float | None:
        return _ratio(self.raised, self.asked)

    @property
    def aggression_factor(self) -> float | None:
        return _ratio(self.bets, self.calls)

    @property
    def went_to_showdown(self) -> float | None:
        return _ratio(self.showdowns, self.flops)


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def count_hand(betting: Betting, by_seat: list[ActionCounts]) -> None:
    """Add a finished hand to each seat's counts."""
    asked, played, raised, folded = set(), set(), set(), set()
    for seat, move, street, paid, *_ in betting.log:
        if not street:
            asked.add(seat)
            if move is FOLD:
                folded.add(seat)
            elif paid:
                played.add(seat)
                if move is RAISE:
                    raised.add(seat)
        elif move is RAISE:
            by_seat[seat].bets += 1
        elif paid:
            by_seat[seat].calls += 1
    showdown = betting.live if len(betting.live) > 1 else ()
    for seat, counts in enumerate(by_seat):
        counts.hands += 1
        counts.asked += seat in asked
        if seat in played:
            counts.played += 1
            counts.raised += seat in raised
        if betting.street and seat not in folded:
            counts.flops += 1
            counts.showdowns += seat in showdown


@dataclass(slots=True)
class Winnings:
    """Results in chips, as whole-number sums, so that the order of adding changes nothing."""

    hands: int = 0
    net: int = 0
    squares: int = 0

    def record(self, net: int) -> None:
        self.hands += 1
        self.net += net
        self.squares += net * net

    def add(self, other: "Winnings") -> None:
        self.hands += other.hands
        self.net += other.net
        self.squares += other.squares

    def per_100(self, big_bet: int) -> float:
        return 100 * self.net / self.hands / big_bet

    def band(self, big_bet: int) -> float | None:
        """95%, in big bets per 100 hands."""
        spread = self.spread(big_bet)
        return None if spread is None else Z95 * spread * sqrt(100 / self.hands)

    def spread(self, big_bet: int) -> float | None:
        """The standard deviation of the result of 100 hands, in big bets. A few hands say too
        little about it.
        """
        if self.hands < 30:
            return None
        variance = (self.squares - self.net * self.net / self.hands) / (self.hands - 1)
        return sqrt(100 * max(variance, 0)) / big_bet
