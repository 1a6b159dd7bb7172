"""A hand in play, with everyone's range kept in step."""

from __future__ import annotations

from typing import NamedTuple

from bots.brains import SIZERS, Policy
from bots.reads import Reads
from holdem.holdings import holding_of
from holdem.money import Chips
from holdem.rules import CALL, FOLD, RAISE, Action, Hand, Move


class Play(NamedTuple):
    hand: Hand
    reads: Reads

    def policy(self) -> Policy:
        return self.reads.policy(self.hand.betting, self.hand.board)

    def apply(self, move: Move, to: Chips | None = None) -> Play:
        """A move that a person chose."""
        hand = self.hand.apply(move, to=to)
        return Play(hand, self.reads.after(self.hand.betting.to_act, move, self.policy()))

    def redo(self, action: Action) -> Play:
        hand = self.hand._replace(betting=self.hand.betting.redo(action))
        if action.move is FOLD:
            return Play(hand, self.reads)
        return Play(hand, self.reads.after(action.seat, action.move, self.policy()))

    def bot_acts(self, chance: float, size_chance: float = 0.5) -> Play:
        """The player to act draws from the row of their own cards. Each chance is from 0 to 1."""
        seat, policy = self.hand.betting.to_act, self.policy()
        holding = holding_of(self.hand.holes[seat])
        to = None
        if chance < policy.item(RAISE, holding):
            move, size = RAISE, SIZERS.get(self.reads.styles[seat].brain)
            if size and not self.hand.betting.setup.structure.is_fixed:
                to = size(self.hand.betting, self.hand.board, holding, size_chance)
        else:
            move = FOLD if chance >= 1 - policy.item(FOLD, holding) else CALL
        return Play(self.hand.apply(move, to=to), self.reads.after(seat, move, policy))
