"""A hand in play, with everyone's range kept in step."""

from __future__ import annotations

from typing import NamedTuple

from bots.brains import Policy
from bots.reads import Reads
from holdem.holdings import holding_of
from holdem.rules import CALL, FOLD, RAISE, Hand, Move


class Play(NamedTuple):
    hand: Hand
    reads: Reads

    def policy(self) -> Policy:
        return self.reads.policy(self.hand.betting, self.hand.board)

    def apply(self, move: Move, *, free_fold: bool = False) -> Play:
        """A move that a person chose, or that a record gives."""
        hand = self.hand.apply(move, free_fold=free_fold)
        return Play(hand, self.reads.after(self.hand.betting.to_act, move, self.policy()))

    def bot_acts(self, chance: float) -> Play:
        """The player to act draws from the row of their own cards. `chance` is from 0 to 1."""
        seat, policy = self.hand.betting.to_act, self.policy()
        holding = holding_of(self.hand.holes[seat])
        if chance < policy.item(RAISE, holding):
            move = RAISE
        else:
            move = FOLD if chance >= 1 - policy.item(FOLD, holding) else CALL
        return Play(self.hand.apply(move), self.reads.after(seat, move, policy))
