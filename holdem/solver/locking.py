"""Holding one player to a known way of playing, and finding the best response to it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from holdem.arrays import Floats
from holdem.cards import Cards
from holdem.holdings import Range
from holdem.rules import CALL, RAISE, Betting
from holdem.rules.actions import parse_moves
from holdem.solver.cfr import Solver
from holdem.solver.layout import Round, in_blocks
from holdem.solver.solution import Play, play_of
from holdem.solver.subgame import Subgame
from holdem.solver.walker import Strategy, Walker


class Lock(NamedTuple):
    """`policy` gives (3, 1326) chances. It is told the range that the player's own moves leave."""

    player: int
    policy: Callable[[Betting, Cards, Range], Floats]
    held: Range  # that range at the start


@dataclass(frozen=True)
class Exploit:
    """Each amount is the free player's share of the pot, less what they still bet."""

    play: Play  # the best response, against the locked player
    at_equilibrium: float  # if both play the equilibrium
    unadjusted: float  # if the free player does, against the locked one
    best: float  # if the free player plays the best response instead
    if_they_adjust: float  # if the other then plays the best response to that


class LockedStrategy:
    """A lock's play, written into a strategy one deal at a time, since a turn has thousands of
    decisions. The subgame must not merge suits, which the player may not treat alike.
    """

    def __init__(self, subgame: Subgame, walker: Walker, lock: Lock, strategy: Strategy) -> None:
        self.subgame, self.layout, self.lock, self.strategy = subgame, walker.layout, lock, strategy
        holdings = subgame.holdings[lock.player][self.layout.orders[lock.player]]
        self._holdings = np.append(holdings, 0)  # by place, and any for the one left over
        self._held = self._write(0, 0, 0, self.layout.opening, subgame.board, lock.held)

    def write_deal(self, deal: int) -> None:
        for line, each in enumerate(self.layout.opening.next_rounds):
            self._write(1, deal, line, each, self.subgame.boards[deal], self._held[each.line])

    def _write(
        self, street: int, deal: int, line: int, betting: Round, board: Cards, start: Range
    ) -> dict[str, Range]:
        """It returns the player's range after each line of the round."""
        player, held = self.lock.player, {betting.line: start}
        table = self.strategy[street][deal, line]
        holdings = self._holdings[self.layout.streets[street].sides[player].hands[deal]]
        for made, decision in betting.decisions.items():
            if decision.player != player:
                held |= {made + letter: held[made] for letter in decision.letters}
                continue
            policy = np.array(self.lock.policy(self.subgame.betting_after[made], board, held[made]))
            if RAISE not in (moves := parse_moves(decision.letters)):
                policy[CALL] += policy[RAISE]  # Where the solver's cap stops a raise, it calls.
            first = decision.first_row - 1
            table[:, first : first + len(moves)] = in_blocks(policy[moves].take(holdings, axis=1))
            held |= {made + move.letter: held[made] * policy[move] for move in moves}
        return held


def locked_strategy(subgame: Subgame, walker: Walker, lock: Lock) -> Strategy:
    _, (strategy,) = walker.new_strategies(lock.player)
    locked = LockedStrategy(subgame, walker, lock, strategy)
    for deal in range(walker.layout.later_deals):
        locked.write_deal(deal)
    return locked.strategy


def exploit(subgame: Subgame, solver: Solver, player: int, locked: Strategy) -> Exploit:
    """`player` is the locked one. This uses up the solver's averages, to need no more memory.

    Where moves are worth exactly the same, as after one that the locked player never makes, the
    best response plays as the equilibrium does.
    """
    walker, free = solver.walker, 1 - player
    own, other = solver.averages[free], solver.averages[player]
    at_equilibrium, unadjusted = walker.value(free, own, other), walker.value(free, own, locked)
    best = walker.respond(free, own, locked)
    play = play_of(subgame, walker, [own, locked] if player else [locked, own])
    walker.respond(player, other, own)
    return Exploit(play, at_equilibrium, unadjusted, best, walker.value(free, own, other))
