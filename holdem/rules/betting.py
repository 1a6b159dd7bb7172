"""The betting: all that is public about a hand, apart from the board."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from holdem.errors import IllegalAction
from holdem.money import Chips
from holdem.rules.actions import (
    CALL,
    FOLD,
    RAISE,
    Action,
    Log,
    Move,
    Seat,
    Street,
    extended,
    outline,
)
from holdem.rules.rake import Rake
from holdem.rules.setup import Setup


class Betting(NamedTuple):
    setup: Setup
    street: Street
    stacks: tuple[Chips, ...]
    bets: tuple[Chips, ...]  # in this round
    live: tuple[Seat, ...]  # those who have not folded
    waiting: tuple[Seat, ...]  # those still to act in this round, in turn
    answered: tuple[Seat, ...]  # those who have acted since the last full bet
    price: Chips  # the bet to match
    full_bet: Chips  # the last bet that counted: at fixed limit, a short all-in leaves it be
    bet_count: int  # full bets and raises in this round
    capped: bool
    log: Log

    @staticmethod
    def start(setup: Setup) -> Betting:
        """The hand with its antes and blinds posted."""
        bets = tuple(map(min, setup.blinds, setup.reach))
        stacks = tuple(reach - bet for reach, bet in zip(setup.reach, bets, strict=True))
        live = tuple(setup.seats)
        price = max(setup.blinds)
        waiting = _round_from(setup.big_blind + 1, live, stacks)
        return Betting(
            setup, Street.PREFLOP, stacks, bets, live, waiting, (), price, price, 1, False, ()
        )._moved_on()

    @property
    def is_over(self) -> bool:
        return not self.waiting

    @property
    def to_act(self) -> Seat:
        if not self.waiting:
            raise IllegalAction("The hand is over.")
        return self.waiting[0]

    @property
    def pot(self) -> Chips:
        """Every chip put in so far, this round's bets included."""
        return sum(self.setup.stacks) - sum(self.stacks)

    @property
    def paid(self) -> list[Chips]:
        """What each seat has bet in the whole hand. Antes are not bets."""
        return [reach - stack for reach, stack in zip(self.setup.reach, self.stacks, strict=True)]

    def with_rake(self, rake: Rake) -> Betting:
        """The same betting at a table with another rake."""
        return self._replace(setup=replace(self.setup, rake=rake))

    @property
    def outline(self) -> tuple[Action, ...]:
        """What to search instead of the log, in work that is done at every turn."""
        return outline(self.log)

    @property
    def to_call(self) -> Chips:
        seat = self.to_act
        # A short big blind leaves the price above every bet. It is owed only to a player
        # who could still match it.
        price = self.price if self._has_rival(seat) else max([self.bets[n] for n in self.live])
        return min(price - self.bets[seat], self.stacks[seat])

    @property
    def step(self) -> Chips:
        """What a full bet or raise adds. At no limit, that is the largest of the round so far."""
        return self.setup.structure.step(self.street, self.log)

    @property
    def raise_to(self) -> Chips:
        """The player's bet in this round if they now bet, raise or complete, by the least."""
        seat = self.to_act
        return min(self.full_bet + self.step, self.bets[seat] + self.stacks[seat])

    @property
    def most_raise_to(self) -> Chips:
        all_in = self.bets[self.to_act] + self.stacks[self.to_act]
        return self.setup.structure.largest_raise(self.raise_to, all_in)

    def raise_by_pot(self, fraction: float) -> Chips:
        """The legal raise nearest to calling and then betting this fraction of the pot."""
        wanted = self.price + int(fraction * (self.pot + self.to_call) + 0.5)
        return min(max(wanted, self.raise_to), self.most_raise_to)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        moves = (FOLD, CALL) if self.to_call else (CALL,)
        return moves if self._why_no_raise() else (*moves, RAISE)

    def cost(self, move: Move) -> Chips:
        """The chips that a move puts in."""
        if move is RAISE:
            return self.raise_to - self.bets[self.to_act]
        return self.to_call if move is CALL else 0

    def verb(self, move: Move) -> str:
        """What the move is called here: fold, check, call, bet or raise."""
        return Action(self.to_act, move, self.street, self.cost(move), 0, self.price, False).verb

    def apply(
        self,
        move: Move,
        seat: Seat | None = None,
        *,
        to: Chips | None = None,
        free_fold: bool = False,
    ) -> Betting:
        """The betting after a move by the player whose turn it is.

        `to` sizes a raise, which is otherwise the least allowed. Other moves ignore it.
        `free_fold` allows a fold when a check is free, which other rooms do, and a fold out of
        turn, which is how someone leaves a club table.
        """
        if seat is not None and seat != self.to_act:
            if move is FOLD and free_fold and seat in self.live and self.stacks[seat]:
                return self._without(seat)
            raise IllegalAction("It is not that player's turn.")
        seat = self.to_act
        setup, street, stacks, bets, live, waiting, answered, price, full, count, capped, log = self
        if move is FOLD and not free_fold and not self.to_call:
            raise IllegalAction("There is no bet to fold to: checking is free.")
        if move is RAISE and (reason := self._why_no_raise()):
            raise IllegalAction(reason)

        paid = self.cost(move) if to is None or move is not RAISE else self._sized(to) - bets[seat]
        total = bets[seat] + paid
        log = extended(log, Action(seat, move, street, paid, total, price, paid == stacks[seat]))
        if paid:
            stacks = (*stacks[:seat], stacks[seat] - paid, *stacks[seat + 1 :])
            bets = (*bets[:seat], total, *bets[seat + 1 :])
        waiting = waiting[1:]
        if move is FOLD:
            place = live.index(seat)
            live = live[:place] + live[place + 1 :]
        elif move is RAISE:
            price = total
            others = _round_from(seat + 1, live, self.stacks)
            waiting = others[:-1]
            if setup.structure.counts_as_full(total - full, self.step):
                full, count, answered = total, count + 1, ()
                capped = setup.structure.caps(count, len(others))
            else:
                full = setup.structure.raise_from(full, total)
        answered += (seat,)
        return Betting(
            setup, street, stacks, bets, live, waiting, answered, price, full, count, capped, log
        )._moved_on()

    def _without(self, seat: Seat) -> Betting:
        fold = Action(seat, FOLD, self.street, 0, self.bets[seat], self.price, False)
        live, waiting = (tuple(n for n in some if n != seat) for some in (self.live, self.waiting))
        return self._replace(live=live, waiting=waiting, log=extended(self.log, fold))._moved_on()

    def redo(self, action: Action) -> Betting:
        """Apply an action from the log of the same hand."""
        return self.apply(action.move, action.seat, to=action.total, free_fold=True)

    def history(self) -> Iterator[Betting]:
        """The betting at the deal, and after each action so far."""
        return accumulate(self.log, Betting.redo, initial=Betting.start(self.setup))

    def _sized(self, to: Chips) -> Chips:
        least, most = self.raise_to, self.most_raise_to
        what = "raise is to" if self.price else "bet is"
        if least == most != to:
            raise IllegalAction(f"The only {what} {least:,}.")
        if to < least:
            raise IllegalAction(f"The least {what} {least:,}.")
        if to > most:
            raise IllegalAction(f"The largest {what} {most:,}, which is all-in.")
        return to

    def _has_rival(self, seat: Seat) -> bool:
        """Whether anyone else in the hand has chips left to bet."""
        for other in self.live:  # noqa: SIM110 - any() costs three times as much here
            if other != seat and self.stacks[other]:
                return True
        return False

    def _why_no_raise(self) -> str | None:
        seat = self.to_act
        if self.capped:
            return f"The betting is capped at {self.bet_count} bets in this round."
        if self.bets[seat] + self.stacks[seat] <= self.price:
            return "A raise needs more chips than it takes to call."
        if not self._has_rival(seat):
            return "Nobody could call a raise: every other player is all-in."
        if seat in self.answered:
            return self.setup.structure.why_not_reopened(self.price - self.bets[seat], self.step)
        return None

    def _moved_on(self) -> Betting:
        """This state if someone has a decision to make; if not, the next round or the end."""
        if len(self.live) == 1:
            return self._replace(waiting=())
        if len(self.waiting) > 1:
            return self
        if self.waiting and (self._has_rival(self.waiting[0]) or self.to_call):
            return self
        waiting = _round_from(0, self.live, self.stacks)
        if len(waiting) < 2 or self.street is Street.RIVER:
            street, waiting = Street.RIVER, ()
        else:
            street = Street(self.street + 1)
        bets = (0,) * len(self.bets)
        return Betting(
            self.setup, street, self.stacks, bets, self.live, waiting, (), 0, 0, 0, False, self.log
        )


def _round_from(first: Seat, live: tuple[Seat, ...], stacks: tuple[Chips, ...]) -> tuple[Seat, ...]:
    """Everyone who can still bet, clockwise from a seat."""
    return (
        *[seat for seat in live if seat >= first and stacks[seat]],
        *[seat for seat in live if seat < first and stacks[seat]],
    )
