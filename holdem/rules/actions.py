"""What a player can do, and the log of what was done in a hand.

Heads-up there is no cap, so a raising war can run to thousands of actions.
Every state of a hand has its own log. An ordinary one is a tuple. A long one shares all but its
last few actions with the states before it, or a hand would cost the square of its length.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain
from typing import NamedTuple, TypeAlias, overload

from holdem.money import Chips

Seat: TypeAlias = int  # within one hand: 0 sits left of the button, and the last is the button

BLOCK = 64  # actions


class Street(IntEnum):
    PREFLOP = 0
    FLOP = 1
    TURN = 2
    RIVER = 3

    @property
    def text(self) -> str:
        return self.name.lower()

    @property
    def board_size(self) -> int:
        return self + 2 if self else 0


class Move(IntEnum):
    """A check is a call of nothing, and a bet is a raise from nothing."""

    FOLD = 0
    CALL = 1
    RAISE = 2

    @property
    def text(self) -> str:
        return self.name.lower()

    @property
    def letter(self) -> str:
        return "fcr"[self]


FOLD, CALL, RAISE = Move


def parse_moves(letters: str) -> list[Move]:
    return [Move("fcr".index(letter)) for letter in letters]


class Action(NamedTuple):
    seat: Seat
    move: Move
    street: Street
    paid: Chips  # by this action
    total: Chips  # the player's bet in the round, afterwards
    price: Chips  # the bet to match, beforehand
    all_in: bool

    @property
    def verb(self) -> str:
        if self.move is CALL:
            return "call" if self.paid else "check"
        if self.move is RAISE:
            return "raise" if self.price else "bet"
        return "fold"


@dataclass(frozen=True, eq=False)
class Block:
    actions: tuple[Action, ...]
    outline: tuple[Action, ...]  # of the hand so far


class LongLog(Sequence[Action]):
    __slots__ = ("blocks", "latest")

    def __init__(self, blocks: tuple[Block, ...], latest: tuple[Action, ...]) -> None:
        self.blocks, self.latest = blocks, latest

    def __len__(self) -> int:
        return BLOCK * len(self.blocks) + len(self.latest)

    def __iter__(self) -> Iterator[Action]:
        return chain(chain.from_iterable(block.actions for block in self.blocks), self.latest)

    @overload
    def __getitem__(self, index: int) -> Action: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[Action, ...]: ...

    def __getitem__(self, index: int | slice) -> Action | tuple[Action, ...]:
        places = range(len(self))
        if isinstance(index, slice):
            return tuple(self[place] for place in places[index])
        block, place = divmod(places[index], BLOCK)
        return (self.blocks[block].actions if block < len(self.blocks) else self.latest)[place]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LongLog) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash((len(self), self.latest))


Log: TypeAlias = tuple[Action, ...] | LongLog


def extended(log: Log, action: Action) -> Log:
    if isinstance(log, tuple):
        if len(log) < BLOCK:
            return (*log, action)
        log = LongLog((), log)
    if len(log.latest) < BLOCK:
        return LongLog(log.blocks, (*log.latest, action))
    earlier = log.blocks[-1].outline if log.blocks else ()
    return LongLog((*log.blocks, Block(log.latest, _ends(earlier + log.latest))), (action,))


def outline(log: Log) -> tuple[Action, ...]:
    """The log, less the middle of any raising war, so that it is short in any hand.

    It keeps, in order, the first and the last time that each player did each thing on a street.
    """
    return log if isinstance(log, tuple) else log.blocks[-1].outline + log.latest


def _ends(actions: tuple[Action, ...]) -> tuple[Action, ...]:
    places: dict[object, list[int]] = {}
    for place, each in enumerate(actions):
        places.setdefault((each.street, each.seat, each.verb, each.all_in), []).append(place)
    kept = {place for alike in places.values() for place in (alike[0], alike[-1])}
    return tuple(actions[place] for place in sorted(kept))
