"""What a player can do, and the record of having done it."""

from enum import IntEnum
from typing import NamedTuple, TypeAlias

from holdem.money import Chips

Seat: TypeAlias = int  # within one hand: 0 sits left of the button, and the last is the button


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
