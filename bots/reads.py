"""Each player's range, as their own brain implies it, kept in step with a hand in play."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple, overload

import numpy as np

from bots.brains.brain import Policy, PublicState
from bots.profile import Profile
from bots.style import Style
from holdem.cards import Cards
from holdem.holdings import ANY_TWO, Range, avoiding, holding_of
from holdem.money import Chips
from holdem.rules import CALL, FOLD, RAISE, Action, Betting, Hand, Move, Seat, View
from holdem.rules.actions import BLOCK, Log
from holdem.solver.locking import Lock

_TINY = 1e-30


class Reads(NamedTuple):
    """One entry a seat. All of it follows from public actions: no card goes into it."""

    styles: tuple[Style, ...]
    images: tuple[Profile, ...]  # how the others see each seat
    ranges: tuple[Range, ...]  # the chance of the seat's actions so far, with each holding

    @staticmethod
    def start(styles: tuple[Style, ...], images: tuple[Profile, ...] | None = None) -> Reads:
        images = images or tuple(style.profile for style in styles)
        return Reads(styles, images, (ANY_TWO,) * len(styles))

    def policy(self, betting: Betting, board: Cards) -> Policy:
        """How the player to act plays each holding."""
        seat = betting.to_act
        style = self.styles[seat]
        public = PublicState(betting, board, self.images, self.ranges[seat])
        brain = style.brain.playing(betting.setup.structure.is_fixed)
        policy = brain.decide(public, style.profile)
        if style.is_human:
            legal = list(betting.legal_moves)
            policy = policy * (1 - brain.human_floor * len(legal))
            policy[legal] += brain.human_floor
        return policy

    def lock(self, betting: Betting, seat: Seat) -> Lock:
        """For the solver, which then has this seat play by its own brain."""

        def policy(later: Betting, board: Cards, held: Range) -> Policy:
            return self._replace(ranges=(held,) * len(self.ranges)).policy(later, board)

        return Lock(betting.live.index(seat), policy, self.ranges[seat])

    def after(self, seat: Seat, move: Move, policy: Policy) -> Reads:
        if move is FOLD:  # folded cards are treated as unknown
            return self
        held = self.ranges[seat] * policy[move]
        if 0 < held.min() < _TINY**2:  # a long raising war must not round a small chance to none
            held = np.maximum(held / held.max(), _TINY)
        ranges = (*self.ranges[:seat], held, *self.ranges[seat + 1 :])
        return Reads(self.styles, self.images, ranges)

    def seen_from(self, view: View) -> dict[Seat, Range]:
        """The range of each opponent still in, less the cards in sight."""
        possible = avoiding(view.hole + view.board)
        return {seat: np.where(possible, self.ranges[seat], 0) for seat in view.opponents}


class HandWithReads(NamedTuple):
    hand: Hand
    reads: Reads

    @staticmethod
    def rebuild(
        hand: Hand, styles: tuple[Style, ...], images: tuple[Profile, ...] | None = None
    ) -> Sequence[HandWithReads]:
        """The hand as dealt and after each action so far, with its players read as these styles."""
        reads = Reads.start(styles, images)
        dealt = HandWithReads(hand._replace(betting=Betting.start(hand.betting.setup)), reads)
        return _Rebuilt(dealt, hand.betting.log)

    def policy(self) -> Policy:
        return self.reads.policy(self.hand.betting, self.hand.board)

    def apply(self, move: Move, to: Chips | None = None) -> HandWithReads:
        """A move that a person chose."""
        hand = self.hand.apply(move, to=to)
        return HandWithReads(hand, self.reads.after(self.hand.betting.to_act, move, self.policy()))

    def _redo(self, action: Action) -> HandWithReads:
        hand = self.hand._replace(betting=self.hand.betting.redo(action))
        if action.move is FOLD:
            return HandWithReads(hand, self.reads)
        return HandWithReads(hand, self.reads.after(action.seat, action.move, self.policy()))

    def bot_acts(self, chance: float, size_chance: float = 0.5) -> HandWithReads:
        """The player to act draws from the row of their own cards. Each chance is from 0 to 1."""
        seat, policy = self.hand.betting.to_act, self.policy()
        holding = holding_of(self.hand.holes[seat])
        to = None
        if chance < policy.item(RAISE, holding):
            is_fixed = self.hand.betting.setup.structure.is_fixed
            move, size = RAISE, self.reads.styles[seat].brain.playing(is_fixed).size
            if size and not is_fixed:
                to = size(self.hand.betting, self.hand.board, holding, size_chance)
        else:
            move = FOLD if chance >= 1 - policy.item(FOLD, holding) else CALL
        return HandWithReads(self.hand.apply(move, to=to), self.reads.after(seat, move, policy))


class _Rebuilt(Sequence[HandWithReads]):
    """Each action makes a new range of 10 KB, so a long hand is kept a block at a time."""

    def __init__(self, dealt: HandWithReads, log: Log) -> None:
        self._log = log
        self._starts = {0: dealt}  # of each block that has been reached
        self._in_hand: tuple[int, list[HandWithReads]] = -1, []

    def __len__(self) -> int:
        return len(self._log) + 1

    @overload
    def __getitem__(self, index: int) -> HandWithReads: ...

    @overload
    def __getitem__(self, index: slice) -> list[HandWithReads]: ...

    def __getitem__(self, index: int | slice) -> HandWithReads | list[HandWithReads]:
        steps = range(len(self))
        if isinstance(index, slice):
            return [self[step] for step in steps[index]]
        wanted, place = divmod(steps[index], BLOCK)
        block, states = self._in_hand
        if block == wanted and place < len(states):
            return states[place]
        if block != wanted:
            # The block in hand is finished from where it stands, and not begun again.
            if states and block + 1 == len(self._starts) <= wanted:
                self._starts[block + 1] = self._as_far_as(states, block, BLOCK)[-1]
            for block in range(len(self._starts) - 1, wanted):
                self._starts[block + 1] = self._as_far_as([self._starts[block]], block, BLOCK)[-1]
            states = [self._starts[wanted]]
        self._in_hand = wanted, (states := self._as_far_as(states, wanted, place))
        return states[place]

    def _as_far_as(
        self, states: list[HandWithReads], block: int, place: int
    ) -> list[HandWithReads]:
        """A player who has folded needs none of the later ranges."""
        actions = self._log[block * BLOCK + len(states) - 1 : block * BLOCK + place]
        return [*states[:-1], *accumulate(actions, HandWithReads._redo, initial=states[-1])]
