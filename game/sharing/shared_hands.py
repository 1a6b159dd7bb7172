"""Finished hands as a link holds them: a table, a seed and the player's moves."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple, Self

from msgspec import Struct, ValidationError, structs

from bots.brains import newest
from game.table.training_hand import TrainingHand
from game.table.training_table import MOST_HANDS, TrainingTable
from game.table.unknown_bots import Seen, check_seen
from holdem.errors import BadSetup, IllegalAction
from holdem.money import Chips
from holdem.rules.actions import parse_moves
from holdem.stored import Version, check_version, convert
from holdem.streams import LARGEST_SEED

VERSION = 3
_LARGEST_STACK = 10**12
_MOST_MOVES = 1_100  # in one hand: enough to raise the largest buy-in all-in


class _Versioned(Struct, array_like=True):
    version: Version


class _StoredHands(_Versioned, forbid_unknown_fields=True):
    layout: dict[str, Any]
    seed: int
    first: int
    count: int
    stacks: tuple[Chips, ...]
    moves: str
    switches: tuple[int, ...] = ()  # from version 2
    seen: Seen = ()  # from version 3


class HandStart(NamedTuple):
    """The start of a hand."""

    number: int
    stacks: tuple[Chips, ...]
    offset: int  # into the moves
    seen: Seen = ()


class ReplayedHand(NamedTuple):
    start: HandStart
    dealt: TrainingHand
    moves: str
    next: HandStart


@dataclass(frozen=True)
class SharedHands:
    table: TrainingTable
    seed: int
    first: int
    count: int
    stacks: tuple[Chips, ...]  # by chair, as the first hand is dealt
    # A letter a decision, in capitals if advice was on the screen. The rules say where hands end.
    moves: str
    # The places in `moves` where the guide changes to the other. It starts as the table's default.
    switches: tuple[int, ...] = ()
    seen: Seen = ()  # of unknown opponents, before the first hand

    def __post_init__(self) -> None:
        if not (self.first >= 1 <= self.count and self.last <= MOST_HANDS):
            raise BadSetup(f"It is past the limit of {MOST_HANDS:,} hands.")
        stacks = self.stacks
        fits = len(stacks) == self.table.size and 0 < min(stacks) <= max(stacks) < _LARGEST_STACK
        if not (fits and 0 <= self.seed <= LARGEST_SEED and re.fullmatch("[fcrFCR]*", self.moves)):
            raise BadSetup("Its seed, stacks or moves are not those of a session.")
        if list(self.switches) != sorted(set(self.switches) & set(range(len(self.moves)))):
            raise BadSetup("Its changes of guide do not match its moves.")
        if self.seen:
            check_seen(self.seen, len(self.table.bots) * self.table.is_unknown)

    @property
    def last(self) -> int:
        return self.first + self.count - 1

    @property
    def start(self) -> HandStart:
        return HandStart(self.first, self.stacks, 0, self.seen)

    @property
    def title(self) -> str:
        what = "A hand" if self.count == 1 else f"{self.count:,} hands"
        return f"{what} of {self.table.about} Limit Hold'em"

    @property
    def assisted(self) -> int:
        return sum(map(str.isupper, self.moves))

    @property
    def older_brains(self) -> list[str]:
        used = {bot.brain for bot in self.table.bots}
        return sorted(brain.name for brain in used if brain != newest(brain.family))

    def hands(self, cursor: HandStart | None = None) -> Iterator[ReplayedHand]:
        start = cursor or self.start
        while start.number <= self.last:
            dealt = TrainingHand.start(
                self.table, self.seed, start.number, start.stacks, seen=start.seen
            )
            offset = start.offset
            try:
                while not dealt.betting.is_over:
                    if offset == len(self.moves) or offset - start.offset == _MOST_MOVES:
                        raise IllegalAction("Its moves do not finish the hand.")
                    dealt, offset = dealt.after(parse_moves(self.moves[offset].lower())), offset + 1
                if start.number == self.last and offset < len(self.moves):
                    raise IllegalAction("It has moves left when the hand is over.")
            except IllegalAction as error:
                raise IllegalAction(f"Hand {start.number} cannot be replayed. {error}") from None
            stacks, seen = dealt.next_stacks(self.table), dealt.next_seen(self.table)
            after = HandStart(start.number + 1, stacks, offset, seen)
            yield ReplayedHand(start, dealt, self.moves[start.offset : offset], after)
            start = after

    def start_of(self, number: int) -> HandStart:
        """Where one of its hands starts. Every hand before that one is replayed."""
        starts = chain([self.start], (hand.next for hand in self.hands()))
        return next(each for each in starts if each.number == number)

    def includes(self, other: Self) -> bool:
        """Whether others of the same cards are these hands, or some of them, played alike."""
        moves, others = self.moves.lower(), other.moves.lower()
        if not (self.first <= other.first and other.last <= self.last and others in moves):
            return False
        try:
            start = self.start_of(other.first)
        except IllegalAction:
            return False
        return start.stacks == other.stacks and moves.startswith(others, start.offset)

    def to_json(self) -> list[Any]:
        hands = self.first, self.count, self.stacks, self.moves, self.switches, self.seen
        return [VERSION, self.table.to_json(), self.seed, *hands]

    @classmethod
    def from_json(cls, stored: object) -> Self:
        try:
            check_version(convert(stored, _Versioned).version, VERSION)
            _, layout, *hands = structs.astuple(convert(stored, _StoredHands))
            return cls(TrainingTable.from_json(layout), *hands)
        except ValidationError as error:
            if "Expected `int`, got `float`" in str(error):
                raise BadSetup("A number in it is not whole.") from None
            raise BadSetup("It does not describe a session.") from None
