"""A hand with its cards, and the part of it that one seat may know."""

from __future__ import annotations

from typing import NamedTuple

from holdem.cards import Cards, distinct
from holdem.errors import BadSetup, IllegalAction
from holdem.evaluator import Value, evaluate
from holdem.money import Chips
from holdem.rules.actions import Move, Seat
from holdem.rules.betting import Betting
from holdem.rules.pots import Outcome, settle
from holdem.rules.setup import Setup

WATCHER: Seat = -1  # the seat of someone who was not dealt in


class View(NamedTuple):
    """What brains, the coach and pages are given. It holds no card that the seat has not seen."""

    seat: Seat
    betting: Betting
    board: Cards
    holes: tuple[Cards, ...]  # empty for cards that are face down

    @property
    def hole(self) -> Cards:
        return () if self.seat == WATCHER else self.holes[self.seat]

    @property
    def opponents(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.betting.live if seat != self.seat)


class Hand(NamedTuple):
    betting: Betting
    holes: tuple[Cards, ...]  # empty where a record does not say
    runout: Cards  # the whole board, dealt yet or not; a record may know only its start

    @staticmethod
    def deal(setup: Setup, holes: tuple[Cards, ...], runout: Cards) -> Hand:
        if len(holes) != len(setup.stacks) or any(len(hole) not in (0, 2) for hole in holes):
            raise BadSetup("Each player is dealt two cards.")
        if len(runout) not in (0, 3, 4, 5):
            raise BadSetup(f"A board has 0, 3, 4 or 5 cards, not {len(runout)}.")
        distinct(sum(holes, runout))
        return Hand(Betting.start(setup), holes, runout)

    @property
    def board(self) -> Cards:
        return self.runout[: self.betting.street.board_size]

    @property
    def is_showdown(self) -> bool:
        return self.betting.is_over and len(self.betting.live) > 1

    def apply(
        self,
        move: Move,
        seat: Seat | None = None,
        *,
        to: Chips | None = None,
        free_fold: bool = False,
    ) -> Hand:
        betting = self.betting.apply(move, seat, to=to, free_fold=free_fold)
        return Hand(betting, self.holes, self.runout)

    def view(self, seat: Seat) -> View:
        shown = (seat, *self.betting.live) if self.is_showdown else (seat,)
        holes = tuple(hole if owner in shown else () for owner, hole in enumerate(self.holes))
        return View(seat, self.betting, self.board, holes)

    def in_turn(self) -> Hand | None:
        """With each fold that was out of turn put off until its turn, as hand histories need.
        None if the hand would then end otherwise.
        """
        betting, leaving = Betting.start(self.betting.setup), set()
        try:
            for action in self.betting.log:
                if action.move is Move.FOLD and betting.waiting[:1] != (action.seat,):
                    leaving.add(action.seat)
                    continue
                betting = betting.redo(action)
                while betting.waiting and betting.to_act in leaving:
                    betting = betting.apply(Move.FOLD, free_fold=True)
        except IllegalAction:
            return None
        ends_alike = all(
            getattr(betting, part) == getattr(self.betting, part)
            for part in ("stacks", "live", "waiting", "street")
        )
        return self._replace(betting=betting) if ends_alike else None

    def values(self) -> dict[Seat, Value]:
        """On the whole board, of each known hand that is still in."""
        known = (seat for seat in self.betting.live if self.holes[seat])
        return {seat: evaluate(self.holes[seat] + self.runout) for seat in known}

    def outcome(self, mucked: tuple[Seat, ...] = ()) -> Outcome:
        """Who is paid what. Unknown cards lose to shown ones, and the first mucked loses to all."""
        if not self.betting.is_over:
            raise IllegalAction("The hand is not over.")
        values = self.values() if self.is_showdown else {}
        values |= {seat: turn - len(mucked) for turn, seat in enumerate(mucked)}
        return settle(self.betting, values)
