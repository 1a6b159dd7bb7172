"""Each player's range, as their own brain implies it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from bots.brains.brain import Policy, Situation
from bots.profile import Profile
from bots.style import Style
from holdem.cards import Cards
from holdem.holdings import ANY_TWO, Range, avoiding
from holdem.rules import FOLD, Betting, Move, Seat, View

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
        situation = Situation(betting, board, self.images, self.ranges[seat])
        brain = style.brain.playing(betting.setup.structure.is_fixed)
        policy = brain.decide(situation, style.profile)
        if style.is_human:
            legal = list(betting.legal_moves)
            policy = policy * (1 - brain.human_floor * len(legal))
            policy[legal] += brain.human_floor
        return policy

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
