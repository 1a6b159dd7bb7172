"""Handing a decision's deals to the compiled play-out, a stage at a time."""

from typing import NamedTuple

import numpy as np

from bots.brains.sliders_2.scales import tendencies_of
from bots.brains.sliders_2.weights import shipped
from bots.reads import Reads
from coach.playout.model import MODEL
from holdem.arrays import Flags, Floats, Ints, frozen
from holdem.equity.deals import Deals
from holdem.rules import CALL, RAISE, Betting, Move, View
from holdem.streams import Stream


class Played(NamedTuple):
    """What followed one move. Each array has an entry for each play-out."""

    deals: Ints  # which deal it was
    weights: Floats
    chips: Floats  # won from here on
    raisers: Ints  # the first opponent to bet or raise again on this street, or −1
    checked_to: Ints  # 1 if everyone checked the next street to the player, who was last

    def plus(self, more: "Played") -> "Played":
        return Played._make(map(np.concatenate, zip(self, more, strict=True)))

    def mean(self, each: Floats | Flags | Ints) -> float:
        return float((self.weights * each).sum() / self.weights.sum())

    @property
    def comes_back(self) -> float:
        """The chance that an opponent bets or raises again on this street."""
        return self.mean(self.raisers >= 0)


def betting_can_follow(betting: Betting, move: Move) -> bool:
    """Whether the hand holds any choice after this move that its textbook sum leaves out."""
    after = betting.apply(move)
    while move is RAISE and not after.is_over and after.street is betting.street:
        if RAISE in after.legal_moves:
            return True
        after = after.apply(CALL)
    return not after.is_over


def play(
    view: View, reads: Reads, deals: Deals, moves: list[Move], stage: range, stream: Stream
) -> dict[Move, Played]:
    """Follow every move on the same deals, with the same rolls. In `deals` the player is first.

    Sampled deals are taken in their order. If all deals are listed, some are drawn by weight.
    """
    from coach.playout.kernels import draw_indexes, play_deals
    from holdem.kernels.betting import pack

    if deals.sampled:
        picked = stage.start + np.flatnonzero(deals.weights[stage.start : stage.stop])
        weights = deals.weights[picked]
    else:
        picked = draw_indexes(np.cumsum(deals.weights), len(stage), stream.seed() >> 1)
        weights = np.ones(len(picked))
    by_seat = np.zeros((2, len(reads.styles), len(picked)), np.int16)
    by_seat[:, [view.seat, *view.opponents]] = deals.holdings[:, picked], deals.values[:, picked]
    profiles = [style.profile for style in reads.styles]
    profiles[view.seat] = MODEL
    own, seen = (frozen(np.array([*map(tendencies_of, each)])) for each in (profiles, reads.images))
    results = play_deals(
        pack(view.betting),
        np.array(moves, np.int64),
        (np.array(view.board, np.int64), deals.boards[picked], by_seat[0], by_seat[1]),
        (own, seen),
        (shipped().rows, shipped().outputs),
        stream.seed() >> 1,
    )
    return {
        move: Played(picked, weights, *(each[row] for each in results))
        for row, move in enumerate(moves)
    }
