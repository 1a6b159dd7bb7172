"""Each move's value over the whole hand, sampled in stages until the advice is clear."""

from collections.abc import Callable, Iterator
from itertools import count, islice, takewhile
from math import inf, sqrt
from typing import NamedTuple

import numpy as np

from bots.network import tendencies_of
from bots.reads import Reads
from coach.playout.model import MODEL, brains_in_play_outs, model_chances, rarity_penalty
from coach.values.averages import Amount
from holdem.arrays import Flags, Floats, Ints
from holdem.equity.estimate import Z95
from holdem.equity.sampler import Deals
from holdem.rules import CALL, FOLD, RAISE, Betting, Move, View
from holdem.streams import Stream

FIRST_STAGE = 1_000
_CLEAR = 2.6  # standard errors between two moves, for sampling to stop
# Stopping when a gap looks large favours samples that overstate it, so these bands are wider.
_Z_AFTER_STOPPING = 2.1


class Playouts(NamedTuple):
    """What followed one move. Each array has an entry for each play-out."""

    deals: Ints  # which deal it was
    weights: Floats
    chips: Floats  # won from here on
    raisers: Ints  # the first opponent to bet or raise again on this street, or −1
    checked_to: Ints  # 1 if everyone checked the next street to the player, who was last

    def plus(self, more: "Playouts") -> "Playouts":
        return Playouts._make(map(np.concatenate, zip(self, more, strict=True)))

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


def play_out(
    view: View, reads: Reads, deals: Deals, moves: list[Move], stage: range, stream: Stream
) -> dict[Move, Playouts]:
    """Follow every move on the same deals, with the same rolls. In `deals` the player is first.

    Sampled deals are taken in their order. If all deals are listed, some are drawn by weight.
    """
    from bots.compiled import weights_by_seat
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
    own, seen = (np.array([*map(tendencies_of, each)]) for each in (profiles, reads.images))
    results = play_deals(
        pack(view.betting),
        np.array(moves, np.int64),
        (np.array(view.board, np.int64), deals.boards[picked], by_seat[0], by_seat[1]),
        (own, seen),
        weights_by_seat(brains_in_play_outs(view, reads)),
        stream.seed() >> 1,
    )
    return {
        move: Playouts(picked, weights, *(each[row] for each in results))
        for row, move in enumerate(moves)
    }


class _Value(NamedTuple):
    mean: float
    errors: Floats  # each deal's part in the mean's error. Deals are independent.
    unseen: float = 0.0  # the error that one deal of a kind not yet seen would make

    def less(self, other: "_Value") -> "_Value":
        errors = np.zeros(max(len(self.errors), len(other.errors)))
        errors[: len(self.errors)] = self.errors
        errors[: len(other.errors)] -= other.errors
        return _Value(self.mean - other.mean, errors, max(self.unseen, other.unseen))

    @property
    def standard_error(self) -> float:
        return sqrt(np.square(self.errors).sum() + self.unseen**2)

    @property
    def amount(self) -> Amount:
        return Amount(self.mean, (_Z_AFTER_STOPPING if self.unseen else Z95) * self.standard_error)


_NOTHING = _Value(0.0, np.zeros(0))


def stages(most: int) -> Iterator[range]:
    """Up to 1,000 deals, 3,000, 10,000, 30,000 and so on, for as long as they fit."""
    sizes = (times * FIRST_STAGE * 10**power for power in count() for times in (1, 3))
    ends = list(takewhile(lambda size: size <= most, sizes)) or [most]
    return map(range, [0, *ends], ends)


class PlayoutValues:
    """`textbook` gives a move's sum deal by deal, which is its value if no betting can follow.

    Advice that comes from the chart needs no settling, so it gets two stages at most. The second
    is short unless the values lean another way, which the player must be told of if it is real.
    """

    def __init__(
        self,
        view: View,
        reads: Reads,
        deals: Deals,
        textbook: Callable[[Move], Floats],
        most: int,
        key: tuple[int | str, ...],
        by_the_chart: Move | None,
    ) -> None:
        betting = view.betting
        self.chances = model_chances(view, reads)
        self.playouts: dict[Move, Playouts] = {}  # the moves that betting can follow
        self._deals, self._textbook, self._big_bet = deals, textbook, betting.setup.big_bet
        staying = [move for move in betting.legal_moves if move is not FOLD]
        moves = [move for move in staying if betting_can_follow(betting, move)]
        self._values = {m: _averaged(deals, textbook(m)) for m in staying if m not in moves}
        equity = _averaged(deals, shares := deals.shares())
        for stage in islice(stages(most), None if by_the_chart is None else 2):
            if not moves:
                break
            if stage.start and self.advice is by_the_chart:
                stage = stage[:FIRST_STAGE]
            found = play_out(view, reads, deals, moves, stage, Stream(*key, stage.stop))
            for move, more in found.items():
                self.playouts[move] = self.playouts[move].plus(more) if stage.start else more
                self._values[move] = _corrected(self.playouts[move], shares, equity, betting.pot)
            unsettled = self._unsettled(is_first_stage=not stage.start)
            moves = [move for move in moves if move in unsettled]

    def value(self, move: Move) -> Amount:
        return self._value(move).amount

    def gap(self, better: Move, worse: Move) -> Amount:
        """The difference between two values, with a band of its own."""
        if better is worse:
            return Amount(0.0, 0.0)
        return self._value(better).less(self._value(worse)).amount

    def later_betting(self, move: Move) -> Amount:
        """What the value adds to the textbook sum."""
        if move not in self.playouts:
            return Amount(0.0, 0.0)
        return self._value(move).less(_averaged(self._deals, self._textbook(move))).amount

    @property
    def advice(self) -> Move:
        """Of moves that score the same, the one that risks least."""
        return max(self.chances, key=lambda move: round(self._score(move), 9))

    def lead_over(self, move: Move) -> float:
        """How far the advice is from being this move instead, in standard errors."""
        error = self._value(self.advice).less(self._value(move)).standard_error
        return (self._score(self.advice) - self._score(move)) / error if error else inf

    def _value(self, move: Move) -> _Value:
        return self._values.get(move, _NOTHING)  # a record may show a fold where a check was free

    def _score(self, move: Move) -> float:
        return self._value(move).mean + rarity_penalty(self.chances[move], self._big_bet)

    def _unsettled(self, is_first_stage: bool) -> list[Move]:
        """The moves that need more deals: any rivals of the advice, and with them the advice.

        A move whose cost is lost in noise would be graded as fine, so it gets a second stage too.
        """
        advice, rivals = self.advice, []
        for move in self.chances:
            gap = self._value(advice).less(self._value(move))
            is_unpriced = is_first_stage and abs(gap.mean) < _CLEAR * gap.standard_error
            if move is not advice and (is_unpriced or self.lead_over(move) < _CLEAR):
                rivals.append(move)
        return [advice, *rivals] if rivals else []


def _averaged(deals: Deals, chips: Floats) -> _Value:
    weights = deals.weights / deals.weights.sum()
    mean = float((weights * chips).sum())
    return _Value(mean, weights * (chips - mean) if deals.sampled else np.zeros(0))


def _corrected(playouts: Playouts, shares: Floats, equity: _Value, pot: int) -> _Value:
    """The play-outs' mean, less the luck of their cards.

    Equity is known from more deals than are played out. If those played would have won more
    showdowns than that, their mean is lowered by what a won showdown was worth in them.
    """
    weights = playouts.weights / playouts.weights.sum()
    mean, share = playouts.mean(playouts.chips), playouts.mean(shares[playouts.deals])
    chips, luck = playouts.chips - mean, shares[playouts.deals] - share
    spread = playouts.mean(luck * luck)
    slope = playouts.mean(luck * chips) / spread if spread > 1e-12 else 0.0
    errors = weights * (chips - slope * luck)
    if len(equity.errors):  # equity was sampled too, and from these same deals among others
        errors, own = slope * equity.errors, errors
        errors[playouts.deals] += own
    return _Value(mean - slope * (share - equity.mean), errors, pot / len(weights))
