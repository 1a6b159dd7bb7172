"""Betting structures: how large a raise is, which all-ins count as one, and how many there are."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct

from holdem.errors import BadSetup
from holdem.money import Chips
from holdem.rules.actions import RAISE, Action, Log, Street, outline


class FixedLimit(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    small_bet: Chips
    big_bet: Chips
    cap: int = 4  # a bet and three raises
    capped_heads_up: bool = False
    kind: ClassVar[str] = "fixed-limit"
    is_fixed: ClassVar[bool] = True

    def __post_init__(self) -> None:
        if not 0 < self.small_bet <= self.big_bet:
            raise BadSetup("The small bet must be above zero and no larger than the big bet.")

    def bet(self, street: Street) -> Chips:
        return self.small_bet if street < 2 else self.big_bet

    def step(self, street: Street, log: Log) -> Chips:
        return self.bet(street)

    def largest_raise(self, least: Chips, all_in: Chips) -> Chips:
        return least

    def counts_as_full(self, added: Chips, step: Chips) -> bool:
        return 2 * added >= step

    def raise_from(self, full_bet: Chips, short_all_in: Chips) -> Chips:
        """The next raise only completes a short all-in."""
        return full_bet

    def why_not_reopened(self, owed: Chips, step: Chips) -> str | None:
        return "An all-in of less than half a bet does not reopen the betting."

    def caps(self, bet_count: int, players_with_chips: int) -> bool:
        return bet_count >= self.cap and (players_with_chips > 2 or self.capped_heads_up)


class NoLimit(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    least_bet: Chips
    kind: ClassVar[str] = "no-limit"
    is_fixed: ClassVar[bool] = False

    def __post_init__(self) -> None:
        if self.least_bet <= 0:
            raise BadSetup("The big blind must be above zero.")

    def bet(self, street: Street) -> Chips:
        return self.least_bet

    def step(self, street: Street, log: Log) -> Chips:
        raises = [each.total - each.price for each in outline(log) if each.street is street]
        return max([self.least_bet, *raises])

    def largest_raise(self, least: Chips, all_in: Chips) -> Chips:
        return all_in

    def counts_as_full(self, added: Chips, step: Chips) -> bool:
        return added >= step

    def raise_from(self, full_bet: Chips, short_all_in: Chips) -> Chips:
        return short_all_in

    def why_not_reopened(self, owed: Chips, step: Chips) -> str | None:
        """Several short all-ins can add up to a full raise."""
        reason = "An all-in of less than a full raise does not reopen the betting."
        return reason if owed < step else None

    def caps(self, bet_count: int, players_with_chips: int) -> bool:
        return False


class RoundedLimit(FixedLimit, frozen=True):
    """An all-in of half a bet or more is raised as if it had been a whole bet: over 8.50 of a bet
    of 16, the raise is to 32, where ours is to 24.50.
    """

    kind: ClassVar[str] = "fixed-limit-rounded"

    def step(self, street: Street, log: Sequence[Action]) -> Chips:
        bet = self.bet(street)
        last = next((each for each in reversed(log) if each.move is RAISE), None)
        part = last.total % bet if last and last.street is street else 0
        return 2 * bet - part if self.counts_as_full(part, bet) else bet
