"""Following a move to the end of the hand on many deals, and what that shows besides its value."""

from typing import NamedTuple

import numpy as np

from bots.network import tendencies_of
from coach.playout.sound_play import brains_in_play_outs, pulls, sound_chances
from coach.values.standard_spot import StandardSpot
from holdem.arrays import Flags, Floats, Ints
from holdem.equity.sampler import Deals
from holdem.rules import CALL, FOLD, RAISE, Betting, Move, Street
from holdem.streams import Stream

# A later decision on the river is left to the sound player if it comes up too seldom to judge, or
# is further off than this many turns.
_FEWEST_TO_PLAN, _RAREST_TO_PLAN, _TURNS_PLANNED = 20, 0.005, 3


class Playouts(NamedTuple):
    """What followed one move. Each array but the last has an entry for each play-out."""

    deals: Ints  # which deal it was
    weights: Floats
    next_cards: Ints
    chips: Floats  # won from here on
    sound_chips: Floats  # the same if the sound player goes on, even on the river
    lines: Ints  # the opponents' moves until the player's next turn on this street, or 0
    # The rest of these are about the next street, and a move that was never made is −1.
    checked_to: Ints  # 1 if everyone checked to the player, who was last
    leads: Ints  # the player's move when nobody had bet
    answers: Ints  # and to a bet, unless that was a raise of their own
    later: Ints  # (1, 2, 3): the opponents' moves on later streets, without and with a bet to call

    def plus(self, more: "Playouts") -> "Playouts":
        return Playouts._make(map(np.concatenate, zip(self, more, strict=True)))

    def mean(self, each: Floats | Flags | Ints) -> float:
        return float((self.weights * each).sum() / self.weights.sum())


def moves_in(line: int) -> tuple[Move, ...]:
    """A line has a digit in base 4 for each move, which is one more than the move."""
    return (*moves_in(line >> 2), Move(line % 4 - 1)) if line else ()


def betting_can_follow(betting: Betting, move: Move) -> bool:
    """Whether the hand holds any choice after this move that its textbook sum leaves out."""
    after = betting.apply(move)
    while move is RAISE and not after.is_over and after.street is betting.street:
        if RAISE in after.legal_moves:
            return True
        after = after.apply(CALL)
    return not after.is_over


def play_out(
    spot: StandardSpot, deals: Deals, moves: list[Move], stage: range
) -> dict[Move, Playouts]:
    """Follow every move on the same deals, with the same rolls.

    Sampled deals are taken in their order. If all deals are listed, some are drawn by weight.
    """
    from coach.playout.kernels import draw_indexes

    stream = Stream(spot.seed, "play-out", stage.stop)
    if deals.sampled:
        picked = stage.start + np.flatnonzero(deals.weights[stage.start : stage.stop])
        weights = deals.weights[picked]
    else:
        picked = draw_indexes(np.cumsum(deals.weights), len(stage), stream.seed() >> 1)
        weights = np.ones(len(picked))
    dealer = _Dealer(spot, deals, stream.seed() >> 1, len(picked))
    return dealer.follow(spot.view.betting, (), moves, picked, weights, _TURNS_PLANNED)


class _Dealer:
    def __init__(self, spot: StandardSpot, deals: Deals, dice: int, size: int) -> None:
        from bots.compiled import weights_by_seat

        self._spot, self._deals, self._dice = spot, deals, dice
        self._fewest = max(_FEWEST_TO_PLAN, _RAREST_TO_PLAN * size)
        profiles = [style.profile for style in spot.reads.styles], spot.reads.images
        own, seen = (np.array([*map(tendencies_of, each)]) for each in profiles)
        self._players = own, seen
        self._weights = weights_by_seat(brains_in_play_outs(spot.view, spot.reads))

    def follow(
        self,
        betting: Betting,
        since: tuple[Move, ...],
        moves: list[Move],
        picked: Ints,
        weights: Floats,
        turns: int,
    ) -> dict[Move, Playouts]:
        """From a turn of the player's, which the moves `since` the spot have led to."""
        from coach.playout.kernels import play_deals

        spot, deals, view = self._spot, self._deals, self._spot.view
        by_seat = np.zeros((2, len(betting.stacks), len(picked)), np.int16)
        seats = [view.seat, *view.opponents]
        by_seat[:, seats] = deals.holdings[:, picked], deals.values[:, picked]
        next_cards, chips, notes, later = play_deals(
            spot.state,
            (np.array(since, np.int64), np.array(moves, np.int64)),
            (np.array(spot.board, np.int64), deals.boards[picked], by_seat[0], by_seat[1]),
            self._players,
            self._weights,
            self._dice,
        )
        found = {}
        for row, move in enumerate(moves):
            lines, checked_to, leads, answers = notes[row]
            won = chips[row] * spot.chip
            results = won.copy(), won, lines, checked_to, leads, answers, later[row, None]
            found[move] = Playouts(picked, weights, next_cards, *results)
            if betting.street is Street.RIVER and turns:
                self._plan(found[move], betting, since, move, turns)
        return found

    def _plan(
        self, played: Playouts, betting: Betting, since: tuple[Move, ...], move: Move, turns: int
    ) -> None:
        """Change the chips won to those of a player who makes their next decision by value."""
        lines, counts = np.unique(played.lines, return_counts=True)
        for line in lines[(lines > 0) & (counts >= self._fewest)].tolist():
            made, turn, group = (move, *moves_in(line)), betting, played.lines == line
            for each in made:
                turn = turn.apply(each)
            chances = sound_chances(self._spot.view._replace(betting=turn))
            pull = pulls(turn, chances, is_for_value=False)
            staying = [each for each in pull if each is not FOLD]
            deals, weights = played.deals[group], played.weights[group]
            found = self.follow(turn, since + made, staying, deals, weights, turns - 1)
            worth = {each: found[each].mean(found[each].chips) for each in found}
            best = max(pull, key=lambda each: worth.get(each, 0) + pull[each])
            played.chips[group] = (0 if best is FOLD else found[best].chips) - betting.cost(move)


class Sequel(NamedTuple):
    """What followed a move in its play-outs, in few enough numbers to keep."""

    playouts: int
    comes_back: float  # the chance that an opponent bets or raises again on this street
    likeliest_line: tuple[Move, ...]  # of the opponents', with just one such bet; empty if none
    checked_to: float
    later_bets: float  # the share of the opponents' later turns with no bet on which they made one
    later_folds: float  # and the share of those with a bet to call on which they folded
    # (52, 7), for each next card in the standard suits, and empty before the flop. It counts the
    # player's checks and bets; their folds, calls and raises; their wins, and the chips in those.
    by_next_card: Floats

    @staticmethod
    def of(played: Playouts, street: Street) -> "Sequel":
        weights, total = played.weights, played.weights.sum()
        back = np.flatnonzero(played.lines)
        lines, places = np.unique(played.lines[back], return_inverse=True)
        ranked = lines[np.argsort(-np.bincount(places, weights[back]), kind="stable")].tolist()
        single = (moves for moves in map(moves_in, ranked) if moves.count(RAISE) == 1)
        free, priced = played.later.sum(axis=0).tolist()
        columns = []
        if Street.PREFLOP < street < Street.RIVER:
            columns = [played.leads == move for move in (CALL, RAISE)]
            columns += [played.answers == move for move in Move]
            columns += [played.chips > 0, np.maximum(played.chips, 0)]
        scaled = weights * (len(weights) / total)
        by_card = [np.bincount(played.next_cards, scaled * each, 52) for each in columns]
        return Sequel(
            len(weights),
            float(weights[back].sum() / total),
            next(single, ()),
            played.mean(played.checked_to > 0),
            free[RAISE] / max(sum(free), 1),
            priced[FOLD] / max(sum(priced), 1),
            np.array(by_card, float).T,
        )
