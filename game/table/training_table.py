"""A training table: its stakes, its rake, its buy-in and its bots."""

from dataclasses import astuple, dataclass, replace
from hashlib import blake2b
from itertools import starmap
from typing import Any, Literal, Self

from msgspec import json

from bots import brains
from bots.brains.brain import Brain
from bots.names import draw_names
from bots.style import Style, stored_bot
from bots.tables import TABLES, draw_strangers
from holdem.errors import BadSetup
from holdem.histories.record import BotNote
from holdem.money import DOLLARS, Chips, Currency
from holdem.rules import MOST_SEATS, NO_RAKE, FixedLimit, Rake, Setup
from holdem.stored import Schema, Text
from holdem.streams import Stream

MOST_HANDS = 5_000  # in one session
SMALL_BET, LARGEST_SMALL_BET = 4, 10_000  # in dollars
BUY_IN, LEAST_BUY_IN, MOST_BUY_IN = 25, 2, 1_000  # in big bets


class StoredTable(Schema, omit_defaults=True):
    """A training table as it is stored."""

    VERSION = 2
    bots: list[BotNote]
    small_bet: Chips
    buy_in: int
    rake: Rake | None = None  # from version 2, as are the rest
    unknown: bool = False
    small_blind: Chips | None = None
    currency: tuple[Text, Literal[1, 100]] | None = None


@dataclass(frozen=True)
class TrainingTable:
    """Chairs are numbered clockwise from the player's, which is 0."""

    bots: tuple[Style, ...]  # where the opponents are unknown, see `seated`
    small_bet: Chips = SMALL_BET
    buy_in: int = BUY_IN
    rake: Rake = NO_RAKE
    is_unknown: bool = False
    small_blind: Chips | None = None  # None for half the small bet
    currency: Currency = DOLLARS

    def __post_init__(self) -> None:
        if not 2 <= self.size <= MOST_SEATS:
            raise BadSetup(
                f"A table seats 1 to {MOST_SEATS - 1} bots beside the player, not {len(self.bots)}."
            )
        is_halved = self.small_blind is not None or not self.small_bet % 2
        if not (is_halved and 0 < self.currency.units(self.small_bet) <= LARGEST_SMALL_BET):
            raise BadSetup(f"The small bet is an even number from 2 to {LARGEST_SMALL_BET:,}.")
        if not 0 <= (self.small_blind or 0) <= self.small_bet:
            raise BadSetup("The small blind is from nothing to a small bet.")
        if not LEAST_BUY_IN <= self.buy_in <= MOST_BUY_IN:
            raise BadSetup(f"The buy-in is {LEAST_BUY_IN} to {MOST_BUY_IN:,} big bets.")
        self.rake.check_against(self.small_bet, self.currency)
        if self.is_unknown and not all(bot.brain.has_sliders for bot in self.bots):
            raise BadSetup(
                "Sound players and house bots have no sliders to hide, so they cannot be unknown."
            )

    @classmethod
    def ready_made(cls, name: str) -> Self:
        return cls(TABLES[name].bots, rake=TABLES[name].rake)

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
    def stakes(self) -> str:
        return "/".join(map(self.currency.text, (self.small_bet, self.big_bet)))

    @property
    def about(self) -> str:
        return f"{'heads-up' if self.size == 2 else f'{self.size}-handed'} {self.stakes}"

    @property
    def rake_text(self) -> str:
        return self.rake.text(self.currency) if self.rake else ""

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

    def seated(self, seed: int) -> tuple[Style, ...]:
        """Who really plays. At an unknown table, only the dealing and the reveal may ask."""
        return draw_strangers(self.bots, seed) if self.is_unknown else self.bots

    @property
    def labels(self) -> list[str]:
        """All that may be said of each bot."""
        return ["unknown" if self.is_unknown else bot.label for bot in self.bots]

    def setup(self, stacks: tuple[Chips, ...] = ()) -> Setup:
        """`stacks` is by seat, and by default fresh."""
        small_blind = self.small_bet // 2 if self.small_blind is None else self.small_blind
        structure = FixedLimit(self.small_bet, self.big_bet)
        return Setup.with_blinds(structure, stacks or self.fresh_stacks, small_blind, self.rake)

    def after_rebuys(self, stacks: tuple[Chips, ...]) -> tuple[Chips, ...]:
        full = self.buy_in * self.big_bet
        return tuple(full if stack < 2 * self.big_bet else stack for stack in stacks)

    def names(self, seed: int, player: str = "You") -> tuple[str, ...]:
        return (player, *draw_names(len(self.bots), Stream(seed, "names")))

    def to_json(self) -> dict[str, Any]:
        currency = None if self.currency == DOLLARS else astuple(self.currency)
        stakes = self.small_bet, self.buy_in, self.rake or None
        notes = [bot.note for bot in self.bots]
        return StoredTable(notes, *stakes, self.is_unknown, self.small_blind, currency).dump()

    @property
    def digest(self) -> str:
        """A short name for it. Progress in a drill is stored under this, so it never changes."""
        fields = self.to_json()
        del fields["version"]
        if len(fields) > 3:  # it has more than bots, stakes and a buy-in
            fields["version"] = 2
        return blake2b(json.encode(fields), digest_size=6).hexdigest()

    @classmethod
    def from_json(cls, stored: object) -> Self:
        layout = StoredTable.load(stored)
        symbol, chips_per_unit = layout.currency or astuple(DOLLARS)
        return cls(
            tuple(starmap(stored_bot, layout.bots)),
            layout.small_bet,
            layout.buy_in,
            layout.rake or NO_RAKE,
            layout.unknown,
            layout.small_blind,
            Currency(symbol[:3], chips_per_unit),
        )
