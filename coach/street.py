"""The rest of the street: play each deal on until this round ends, then check it down."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import numpy as np

from bots.reads import Reads
from coach.averages import average, share
from holdem.arrays import Floats, Ints
from holdem.equity import Estimate
from holdem.equity.deals import Deals
from holdem.rules import CALL, FOLD, RAISE, Betting, Move, Seat, View
from holdem.rules.pots import build_pots

Reply: TypeAlias = tuple[int, Move]  # the number of bets faced, and the player's answer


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
    states: int


class _Branch(NamedTuple):
    betting: Betting
    reads: Reads
    deals: Ints  # those that get here
    reach: Floats  # and the chance that each does
    reply: Reply | None  # None until the action has come back
    turns: int  # four bits a seat: how often each opponent has acted on the way


def play_out(view: View, reads: Reads, deals: Deals, move: Move, dice: int) -> PlayedOut:
    """In `deals` the player comes first, then `view.opponents`.

    Sampled deals roll for each opponent's action. An opponent's n-th roll in a deal is the same
    whatever the player does, which keeps the differences between actions sharp. Counted deals
    follow every action with its probability, so their values stay exact.
    """
    return _Street(view, deals, dice).play_out(reads, move)


class _Street:
    def __init__(self, view: View, deals: Deals, dice: int) -> None:
        from coach.kernels import payoffs

        self.split, self.pay = payoffs.split, payoffs.pay
        self.view, self.deals, self.dice = view, deals, dice >> 1
        self.rows = {seat: row for row, seat in enumerate((view.seat, *view.opponents))}
        size = len(deals.weights)
        self.accounts: defaultdict[Reply | None, Floats] = defaultdict(lambda: np.zeros(size))
        self.comes_back = np.zeros(size)
        self.bets_faced: defaultdict[int, float] = defaultdict(float)
        self.bettors: defaultdict[Seat, float] = defaultdict(float)
        self.raisable: set[int] = set()

    def play_out(self, reads: Reads, move: Move) -> PlayedOut:
        view, size = self.view, len(self.deals.weights)
        everything = np.arange(size, dtype=np.int32), np.ones(size)
        branches = [_Branch(view.betting.apply(move), reads, *everything, None, 0)]
        states = 0
        while branches:
            branch, states = branches.pop(), states + 1
            betting = branch.betting
            if not betting.waiting or betting.street is not view.betting.street:
                self._check_down(branch)
            elif betting.waiting[0] != view.seat:
                branches += self._opponent_acts(branch)
            elif branch.reply:
                branches.append(branch._replace(betting=betting.apply(CALL)))
            else:
                branches += self._player_replies(branch)

        by_deal, replies = self.accounts[None], {}
        for bets, _ in Counter(self.bets_faced).most_common():
            options = (CALL, FOLD, RAISE) if bets in self.raisable else (CALL, FOLD)
            worth = {m: round(average(self.deals, self.accounts[bets, m]).mean, 9) for m in options}
            replies[bets] = max(worth, key=worth.__getitem__)
            by_deal += self.accounts[bets, replies[bets]]
        return PlayedOut(by_deal, self._comeback(replies), states)

    def _opponent_acts(self, branch: _Branch) -> list[_Branch]:
        betting, reads, deals, reach, reply, turns = branch
        seat = betting.waiting[0]
        policy = reads.policy(betting, self.view.board)
        dice = self.dice + ((turns >> 4 * seat & 15) << 4 | seat) * len(self.comes_back)
        holdings = self.deals.holdings[self.rows[seat]]
        deals, reach, *counts = self.split(deals, reach, holdings, policy, dice, self.deals.sampled)
        turns += 1 << 4 * seat
        return [
            _Branch(
                betting.apply(move),
                reads if move is FOLD else reads.after(seat, move, policy),
                deals[move, :count],
                reach[move, :count],
                reply,
                turns,
            )
            for move, count in zip((FOLD, CALL, RAISE), counts, strict=True)
            if count
        ]

    def _player_replies(self, branch: _Branch) -> list[_Branch]:
        """Try every answer. One is chosen later, for all the deals that face this many bets."""
        betting = branch.betting
        bets = -(-betting.to_call // betting.setup.structure.bet(betting.street))
        weight = float(self.deals.weights[branch.deals].dot(branch.reach))
        self.comes_back[branch.deals] += branch.reach
        self.bets_faced[bets] += weight
        self.bettors[next(a.seat for a in reversed(betting.log) if a.move is RAISE)] += weight

        self._settle(branch._replace(reply=(bets, FOLD)), pot=0, rivals=0, charge=True)
        called = raised = betting.apply(CALL)
        if RAISE in betting.legal_moves:
            raised = betting.apply(RAISE)
            self.raisable.add(bets)
        return [
            branch._replace(betting=called, reply=(bets, CALL)),
            branch._replace(betting=raised, reply=(bets, RAISE)),
        ]

    def _check_down(self, branch: _Branch) -> None:
        betting, seat = branch.betting, self.view.seat
        if 0 in betting.stacks:
            pots = build_pots(betting.setup, betting.paid, betting.live)
            ours = [(amount, seats) for amount, seats in pots if seat in seats]
        else:
            ours = [(betting.pot, betting.live)]
        for index, (amount, contenders) in enumerate(ours):
            rivals = sum([1 << self.rows[other] for other in contenders])
            self._settle(branch, amount, rivals, charge=index == 0)

    def _settle(self, branch: _Branch, pot: int, rivals: int, charge: bool) -> None:
        seat = self.view.seat
        spent = self.view.betting.stacks[seat] - branch.betting.stacks[seat] if charge else 0
        account = self.accounts[branch.reply]
        self.pay(account, branch.deals, branch.reach, self.deals.values, rivals, pot, spent)

    def _comeback(self, replies: dict[int, Move]) -> Comeback | None:
        if not replies:
            return None
        bettor = max(self.bettors, key=self.bettors.__getitem__)
        alone = self.bettors[bettor] >= 0.995 * sum(self.bettors.values())
        return Comeback(share(self.deals, self.comes_back), bettor if alone else None, replies)
