"""A training table: its stakes, its buy-in and its bots."""

from dataclasses import dataclass, replace
from itertools import starmap
from typing import Any, Self

from bots import brains
from bots.brains.brain import Brain
from bots.names import draw_names
from bots.style import Style, stored_bot
from holdem.errors import BadSetup
from holdem.histories.record import BotNote
from holdem.money import DOLLARS, Chips
from holdem.rules import MOST_SEATS
from holdem.stored import Schema
from holdem.streams import Stream

MOST_HANDS = 5_000  # in one session
SMALL_BET, LARGEST_SMALL_BET = 4, 10_000
BUY_IN, LEAST_BUY_IN, MOST_BUY_IN = 25, 2, 1_000  # in big bets


class Layout(Schema):
    """A training table as it is stored."""

    bots: list[BotNote]
    small_bet: Chips
    buy_in: int


@dataclass(frozen=True)
class TrainingTable:
    """Chairs are numbered clockwise from the player's, which is 0."""

    bots: tuple[Style, ...]
    small_bet: Chips = SMALL_BET
    buy_in: int = BUY_IN

    def __post_init__(self) -> None:
        if not 2 <= self.size <= MOST_SEATS:
            raise BadSetup(
                f"A table seats 1 to {MOST_SEATS - 1} bots beside the player, not {len(self.bots)}."
            )
        if self.small_bet % 2 or not 2 <= self.small_bet <= LARGEST_SMALL_BET:
            raise BadSetup(f"The small bet is an even number from 2 to {LARGEST_SMALL_BET:,}.")
        if not LEAST_BUY_IN <= self.buy_in <= MOST_BUY_IN:
            raise BadSetup(f"The buy-in is {LEAST_BUY_IN} to {MOST_BUY_IN:,} big bets.")

    @property
    def size(self) -> int:
        return len(self.bots) + 1

    @property
    def big_bet(self) -> Chips:
        return 2 * self.small_bet

    @property
    def fresh_stacks(self) -> tuple[Chips, ...]:
        return (self.buy_in * self.big_bet,) * self.size

    @property
    def about(self) -> str:
        seats = "heads-up" if self.size == 2 else f"{self.size}-handed"
        return f"{seats} {DOLLARS.text(self.small_bet)}/{DOLLARS.text(self.big_bet)}"

    @property
    def brain(self) -> Brain:
        """That of its bots with sliders. The set-up page gives them all the same one."""
        used = (bot.brain for bot in self.bots if bot.brain.has_sliders)
        return next(used, brains.FOR_NEW_BOTS)

    @property
    def has_first_bots(self) -> bool:
        return any(bot.is_first_version for bot in self.bots)

    def with_brain(self, brain: Brain) -> Self:
        return replace(self, bots=tuple(bot.with_brain(brain) for bot in self.bots))

    def after_rebuys(self, stacks: tuple[Chips, ...]) -> tuple[Chips, ...]:
        full = self.buy_in * self.big_bet
        return tuple(full if stack < 2 * self.big_bet else stack for stack in stacks)

    def names(self, seed: int, player: str = "You") -> tuple[str, ...]:
        return (player, *draw_names(len(self.bots), Stream(seed, "names")))

    def to_json(self) -> dict[str, Any]:
        return Layout([bot.note for bot in self.bots], self.small_bet, self.buy_in).dump()

    @classmethod
    def from_json(cls, stored: object) -> Self:
        layout = Layout.load(stored)
        return cls(tuple(starmap(stored_bot, layout.bots)), layout.small_bet, layout.buy_in)
