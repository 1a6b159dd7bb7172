"""The rest of the street: play each deal on until this round ends, then check it down."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import numpy as np

from bots.reads import Reads
from coach.values.averages import average, share
from holdem.arrays import Floats, Ints
from holdem.equity import Estimate
from holdem.equity.deals import Deals
from holdem.holdings import COUNT
from holdem.rules import CALL, FOLD, RAISE, Betting, Move, Seat, View
from holdem.rules.pots import pots_open_to

# A crowded pot can be bet in a hundred thousand ways. Past the first budget of betting states,
# and past each further one, only half as many deals are played on. A count, not a clock, so
# that the result is the same everywhere.
_STATES, _MORE_STATES, _FEWEST_DEALS = 1_600, 400, 1_000

# The number of bets that the player faces when the action comes back, and their answer.
# The answer is None where a raise is not allowed: that counts for both calling and raising.
Reply: TypeAlias = tuple[int, Move | None]


@dataclass(frozen=True)
class Comeback:
    """The action returning to the player on this street."""

    chance: Estimate
    bettor: Seat | None  # the one opponent who is nearly always the cause, if there is one
    replies: dict[int, Move]  # the best answer to each number of bets, the likeliest first


@dataclass(frozen=True)
class PlayedOut:
    by_deal: Floats = field(repr=False)
    comeback: Comeback | None
    deals: int  # how many were played on


class _Branch(NamedTuple):
    betting: Betting
    reads: Reads
    deals: Ints  # those that get here, in order
    reach: Floats  # and the chance that each does
    payoffs: "_Payoffs"
    reply: Reply | None  # None until the action has come back
    turns: int  # four bits a seat: how often each opponent has acted on the way


def play_out(
    view: View, reads: Reads, deals: Deals, textbook: dict[Move, Floats], dice: int
) -> dict[Move, PlayedOut]:
    """Play on after each move in `textbook`. In `deals` the player comes first.

    Sampled deals roll for each opponent's action. An opponent's n-th roll in a deal is the same
    whatever the player does, which keeps the differences between moves sharp. Counted deals
    follow every action with its probability, so their values stay exact.
    """
    size = len(deals.weights)
    by_move = {move: _Payoffs(size) for move in textbook}
    everything = np.arange(size, dtype=np.int32), np.ones(size)
    kept = _Street(view, deals, dice).walk(
        [
            _Branch(view.betting.apply(move), reads, *everything, payoffs, None, 0)
            for move, payoffs in by_move.items()
        ]
    )
    return {move: payoffs.close(deals, kept, textbook[move]) for move, payoffs in by_move.items()}


class _Payoffs:
    """What follows one move of the player's, deal by deal."""

    def __init__(self, size: int) -> None:
        self.chips: defaultdict[Reply | None, Floats] = defaultdict(lambda: np.zeros(size))
        self.faces: defaultdict[int, Floats] = defaultdict(lambda: np.zeros(size))
        self.bettors: defaultdict[Seat, Floats] = defaultdict(lambda: np.zeros(size))

    def close(self, deals: Deals, kept: int, textbook: Floats) -> PlayedOut:
        """Choose one answer to each number of bets, across all deals: never deal by deal."""
        played = deals._replace(weights=deals.weights[:kept])

        def mean(by_deal: Floats) -> float:
            return round(average(played, by_deal[:kept]).mean, 9)

        total, replies = self.chips[None], {}
        for bets in sorted(self.faces, key=lambda bets: -mean(self.faces[bets])):
            forced = self.chips[bets, None]
            options = {
                CALL: self.chips[bets, CALL] + forced,
                FOLD: self.chips[bets, FOLD],
                RAISE: self.chips[bets, RAISE] + forced,
            }
            worth = {move: mean(by_deal) for move, by_deal in options.items()}
            replies[bets] = max(worth, key=worth.__getitem__)
            total += options[replies[bets]]

        # The deals that were played on stand for them all in what they add to the textbook.
        by_deal = textbook.copy()
        by_deal[:kept] += (total - textbook)[:kept] * (deals.weights.sum() / played.weights.sum())
        comeback, comes_back = None, sum(self.faces.values(), np.zeros(len(total)))
        if chance := mean(comes_back):
            alone = (seat for seat, bets in self.bettors.items() if mean(bets) >= 0.995 * chance)
            comeback = Comeback(share(played, comes_back[:kept]), next(alone, None), replies)
        return PlayedOut(by_deal, comeback, kept)


class _Street:
    def __init__(self, view: View, deals: Deals, dice: int) -> None:
        from coach.values import kernels

        self.split, self.pay = kernels.split, kernels.pay
        self.view, self.deals, self.dice = view, deals, dice >> 1
        self.size = len(deals.weights)
        self.rows = {seat: row for row, seat in enumerate((view.seat, *view.opponents))}

    def walk(self, branches: list[_Branch]) -> int:
        """Follow every branch to its end. Returns how many deals went all the way."""
        view, kept, budget = self.view, self.size, _STATES
        while branches:
            branch, budget = branches.pop(), budget - 1
            betting = branch.betting
            if not betting.waiting or betting.street is not view.betting.street:
                self._check_down(branch)
            elif betting.waiting[0] != view.seat:
                branches += self._opponent_acts(branch)
            elif branch.reply:
                branches.append(branch._replace(betting=betting.apply(CALL)))
            else:
                branches += self._player_replies(branch)
            if not budget and self.deals.sampled and kept // 2 >= _FEWEST_DEALS:
                kept, budget = kept // 2, _MORE_STATES
                branches = [
                    each._replace(deals=each.deals[:count], reach=each.reach[:count])
                    for each in branches
                    if (count := each.deals.searchsorted(kept))
                ]
        return kept

    def _opponent_acts(self, branch: _Branch) -> list[_Branch]:
        betting, reads, deals, reach, payoffs, reply, turns = branch
        seat = betting.waiting[0]
        holdings = self.deals.holdings[self.rows[seat]]
        wanted = holdings.take(deals) if len(deals) < COUNT else None  # most branches have few
        policy = reads.policy(betting, self.view.board, wanted)
        dice = self.dice + ((turns >> 4 * seat & 15) << 4 | seat) * self.size
        deals, reach, *counts = self.split(deals, reach, holdings, policy, dice, self.deals.sampled)
        turns += 1 << 4 * seat
        return [
            _Branch(
                betting.apply(move),
                reads.after(seat, move, policy),
                deals[move, :count],
                reach[move, :count],
                payoffs,
                reply,
                turns,
            )
            for move, count in zip((FOLD, CALL, RAISE), counts, strict=True)
            if count
        ]

    def _player_replies(self, branch: _Branch) -> list[_Branch]:
        """Try every answer. `_Payoffs.close` chooses between them at the end."""
        betting, payoffs = branch.betting, branch.payoffs
        bets = -(-betting.to_call // betting.setup.structure.bet(betting.street))
        bettor = next(action.seat for action in reversed(betting.log) if action.move is RAISE)
        payoffs.faces[bets][branch.deals] += branch.reach
        payoffs.bettors[bettor][branch.deals] += branch.reach

        self._settle(branch._replace(reply=(bets, FOLD)), pot=0, rivals=0, charge=True)
        if RAISE not in betting.legal_moves:
            return [branch._replace(betting=betting.apply(CALL), reply=(bets, None))]
        return [branch._replace(betting=betting.apply(m), reply=(bets, m)) for m in (CALL, RAISE)]

    def _check_down(self, branch: _Branch) -> None:
        for index, (amount, contenders) in enumerate(pots_open_to(branch.betting, self.view.seat)):
            rivals = sum([1 << self.rows[other] for other in contenders])
            self._settle(branch, amount, rivals, charge=index == 0)

    def _settle(self, branch: _Branch, pot: int, rivals: int, charge: bool) -> None:
        seat = self.view.seat
        spent = self.view.betting.stacks[seat] - branch.betting.stacks[seat] if charge else 0
        chips = branch.payoffs.chips[branch.reply]
        self.pay(chips, branch.deals, branch.reach, self.deals.values, rivals, pot, spent)
