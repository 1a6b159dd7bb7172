"""What the lines of one hand in a room's text say, before any of it is believed."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import Generic, NamedTuple, TypeVar

from holdem.cards import Cards, parse_cards
from holdem.errors import BadHistory, quoted
from holdem.histories.replay import check_length
from holdem.lazy import cached_property
from holdem.money import Chips, Currency
from holdem.rules import MOST_SEATS, NO_RAKE, Rake, Street

_Who = TypeVar("_Who")
_FACE_DOWN = {"xx", "x", "??", "--", "**"}


class Chair(NamedTuple):
    number: int
    name: str
    stack: int
    is_away: bool


class Post(NamedTuple, Generic[_Who]):
    name: _Who
    kind: str  # as PokerStars words it
    amount: int


class ActionLine(NamedTuple):
    name: str
    verb: str
    amount: int  # called or bet, or raised to
    street: Street | None
    line: int
    is_absent: bool


@dataclass
class HandLines:
    """Amounts are in hundredths, since the smallest chip is not known until all have been seen."""

    id: str
    stakes: tuple[int, int]
    played: datetime | None
    symbol: str = ""
    button: int | None = None
    chairs: list[Chair] = field(default_factory=list)
    posts: list[Post[str]] = field(default_factory=list)
    actions: list[ActionLine] = field(default_factory=list)
    hero: str | None = None
    holes: dict[str, Cards] = field(default_factory=dict)
    board: Cards = ()
    second_board: Cards = ()  # if the hand was run twice
    away: set[str] = field(default_factory=set)
    mucked: list[str] = field(default_factory=list)
    collected: Counter[str] = field(default_factory=Counter)
    cashed_out: dict[str, int] = field(default_factory=dict)  # in place of any share of the pot
    returns_a_bet: bool = False
    total_pot: int = 0
    rake: int | None = None  # None if the file leaves it to be worked out
    table: str = ""
    stated_rake: Rake = NO_RAKE  # which only our own text gives

    @cached_property
    def currency(self) -> Currency:
        amounts = [*self.stakes, self.rake or 0, *self.collected.values()]
        amounts += [chair.stack for chair in self.chairs] + [post.amount for post in self.posts]
        amounts += [each.amount for each in self.actions] + list(self.cashed_out.values())
        has_cents = self.stated_rake.needs_cents or any(amount % 100 for amount in amounts)
        return Currency(self.symbol, 100 if has_cents else 1)

    def chips(self, hundredths: int) -> Chips:
        return hundredths * self.currency.chips_per_unit // 100

    def seat(self, chair: Chair) -> None:
        if any(chair.number == other.number or chair.name == other.name for other in self.chairs):
            raise BadHistory(
                f"Seat {chair.number} or the name {quoted(chair.name)} is listed twice."
            )
        if len(self.chairs) == MOST_SEATS:
            raise BadHistory(f"The table has more than {MOST_SEATS} seats.")
        self.chairs.append(chair)

    def act(self, action: ActionLine) -> None:
        self.actions.append(action)
        check_length(len(self.actions))

    def deal(self, street: Street, board: Cards) -> None:
        if len(board) != street.board_size or board[: len(self.board)] != self.board:
            raise BadHistory(f"The {street.text} does not follow from the board before it.")
        self.board = board

    def learn(self, name: str, text: str) -> None:
        words = text.replace(",", " ").split()
        cards = parse_cards("".join(word for word in words if word.lower() not in _FACE_DOWN))
        if len(cards) > 2 or not set(cards) <= set(self.holes.get(name, cards)):
            raise BadHistory(f"{quoted(name)} shows cards that they were not dealt.")
        if len(cards) == 2:  # one card alone is not a hand
            self.holes.setdefault(name, cards)
