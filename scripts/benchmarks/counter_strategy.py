"""A heads-up strategy that is trained to beat one bot, and knows how that bot plays every hand.

It is a table over the betting tree and about 2,000 buckets of hand strength a street. Each board is
played for all holdings at once against the bot's whole range, which is asked of `Brain.decide`, so
any brain will do. A true best response would win more.
"""

from random import Random

import numba
import numpy as np

from bots.brains.brain import PublicState
from bots.profile import AVERAGE
from core.means import Mean
from holdem.cards import DECK, rank_of, suit_of
from holdem.holdings import ANY_TWO, CELL_OF, COUNT, HOLDINGS, avoiding
from holdem.kernels.texture import read_board, standings
from holdem.rules import FOLD, RAISE, Betting, Setup

SETUP = Setup.standard(4, (200, 200))
_MOST_BETS = 5  # on a street, past which it does not raise
_STRENGTHS, _TEXTURES = 180, 12  # a bucket is one of each
_FROM_ALL_TEXTURES = 0.1  # how much a bucket borrows from the same strength on other boards
# A line that comes up less often than this is followed on only some boards, and weighted up.
_FOLLOWED, _LEAST_TRIED = 0.03, 0.15
_PAIRS_OF_HOLDINGS = 1081 * 990


class Node:
    def __init__(self, betting):
        self.betting, self._children, self.gains = betting, {}, None
        self.paid = betting.paid
        self.moves = () if betting.is_over else betting.legal_moves

    def child(self, move):
        if move not in self._children:
            self._children[move] = Node(self.betting.apply(move))
        return self._children[move]


class Board:
    """Five cards, with each holding's bucket on each street and its place at the showdown."""

    def __init__(self, cards):
        self.shown = [cards[:size] for size in (0, 3, 4, 5)]
        self.possible = avoiding(cards).astype(float)
        self.buckets = [(CELL_OF, 0), *map(_buckets, self.shown[1:])]
        self.values = read_board(np.array(cards))[0]
        self.order = np.argsort(self.values, kind="stable")[COUNT - 1081 :]


def _buckets(cards):
    """Each holding's strength, and the board's texture."""
    values, _, flush_outs, straight_outs, _ = read_board(np.array(cards))
    behind, ahead = standings(values)
    beaten = np.sqrt((behind + 1 - ahead) / 2).clip(0, 0.999)
    draws = 3 * (flush_outs > 0) + np.minimum(straight_outs // 4, 2)
    strengths = (
        6 * (30 * beaten).astype(int) + draws if len(cards) < 5 else (60 * beaten).astype(int)
    )
    ranks, suited = [*map(rank_of, cards)], np.bincount([*map(suit_of, cards)]).max()
    height = (max(ranks) > 9) + (max(ranks) > 11)
    return strengths, 4 * height + 2 * (len({*ranks}) < len(ranks)) + int(suited > 2)


@numba.njit(cache=True)
def _showdowns(reach, values, order):
    """For each holding, the weight of the opposing ones that it beats, less those that beat it."""
    net = np.zeros(COUNT)
    for sign in (1, -1):
        total, by_card, passed = 0.0, np.zeros(52), 0
        ranked = order[::sign]
        for holding in ranked:
            while values[ranked[passed]] != values[holding]:
                other, passed = ranked[passed], passed + 1
                total += reach[other]
                by_card[HOLDINGS[other, 0]] += reach[other]
                by_card[HOLDINGS[other, 1]] += reach[other]
            net[holding] += sign * (
                total - by_card[HOLDINGS[holding, 0]] - by_card[HOLDINGS[holding, 1]]
            )
    return net


@numba.njit(cache=True)
def _faced(reach, order):
    """For each holding, the weight of the opposing holdings that share no card with it."""
    total, by_card, faced = reach.sum(), np.zeros(52), np.zeros(COUNT)
    for holding in order:
        by_card[HOLDINGS[holding, 0]] += reach[holding]
        by_card[HOLDINGS[holding, 1]] += reach[holding]
    for holding in order:
        blocked = by_card[HOLDINGS[holding, 0]] + by_card[HOLDINGS[holding, 1]] - reach[holding]
        faced[holding] = total - blocked
    return faced


@numba.njit(cache=True)
def _best_moves(gains, strengths, texture, can_fold, can_raise):
    best = np.ones(_STRENGTHS, np.int8)
    for strength in range(_STRENGTHS):
        most = 0.0
        for move, is_legal in ((0, can_fold), (2, can_raise)):
            gain = gains[texture, strength, move // 2]
            gain += _FROM_ALL_TEXTURES * gains[_TEXTURES, strength, move // 2]
            if is_legal and gain > most:
                best[strength], most = move, gain
    return best[strengths]


@numba.njit(cache=True)
def _record(gains, strengths, texture, values, weight):
    """Add what folding and raising won over calling, to this texture and to the sum of them all."""
    for holding in range(COUNT):
        for move in (0, 2):
            gain = weight * (values[move, holding] - values[1, holding])
            gains[texture, strengths[holding], move // 2] += gain
            gains[_TEXTURES, strengths[holding], move // 2] += gain


class CounterStrategy:
    """Its play in one seat: 0 is the big blind, and 1 the button."""

    def __init__(self, bot, seat, seed):
        self._bot, self._seat, self._random = bot, seat, Random(f"{seed}/{seat}")
        self._images = (AVERAGE, bot.profile) if seat == 0 else (bot.profile, AVERAGE)
        self._root, self._trained = Node(Betting.start(SETUP)), 0

    def train(self, cards):
        """Later boards count for more, since they are played with a better table."""
        self._trained += 1
        self._play(cards, self._trained)

    def winnings(self, cards):
        """In big bets a hand, over every pair of holdings. It learns nothing from them."""
        return self._play(cards, 0).sum() / _PAIRS_OF_HOLDINGS / SETUP.big_bet

    def _play(self, cards, weight):
        self._board, self._weight = Board(cards), weight
        return self._values(self._root, ANY_TWO, self._board.possible, self._board.possible)

    def _values(self, node, held, reach, own):
        """The chips that each holding wins from here, summed over the bot's holdings by `reach`.

        `held` is the bot's range as the bot knows it, and `own` says which holdings come this way.
        """
        board, betting, seat = self._board, node.betting, self._seat
        if len(betting.live) == 1:
            won = node.paid[1 - seat] if seat in betting.live else -node.paid[seat]
            return won * _faced(reach, board.order)
        guess = min(node.paid) * _showdowns(reach, board.values, board.order)
        if not node.moves:
            return guess
        chance = min(reach.sum() * own.sum() / 1081**2 / _FOLLOWED, 1)
        if self._random.random() >= chance:
            return guess
        turn = self._own_turn if betting.to_act == seat else self._bots_turn
        return guess + turn(node, held, reach / chance, own) - guess / chance

    def _bots_turn(self, node, held, reach, own):
        public = PublicState(
            node.betting, self._board.shown[node.betting.street], self._images, held
        )
        policy = self._bot.brain.decide(public, self._bot.profile)
        return sum(
            self._values(node.child(move), held * policy[move], reach * policy[move], own)
            for move in node.moves
        )

    def _own_turn(self, node, held, reach, own):
        if node.gains is None:
            node.gains = np.zeros((_TEXTURES + 1, _STRENGTHS, 2), np.float32)
        buckets = self._board.buckets[node.betting.street]
        can_raise = RAISE in node.moves and node.betting.bet_count < _MOST_BETS
        best = _best_moves(node.gains, *buckets, FOLD in node.moves, can_raise)
        values, tried = np.zeros((3, COUNT)), _LEAST_TRIED * bool(self._weight)
        for move in node.moves:
            if move is not RAISE or can_raise:
                coming = own * np.maximum(best == int(move), tried)
                values[move] = self._values(node.child(move), held, reach, coming)
        if self._weight:
            _record(node.gains, *buckets, values, self._weight)
        return values[best, np.arange(COUNT)]


def boards(name, count):
    random = Random(name)
    return [tuple(random.sample(DECK, 5)) for _ in range(count)]


def seats_winnings(bot, seat, training, testing, seed=0):
    """What the counter-strategy wins on each of the testing boards, which it was not trained on."""
    counter = CounterStrategy(bot, seat, seed)
    for cards in boards(f"training/{seed}", training):
        counter.train(cards)
    return [counter.winnings(cards) for cards in boards(f"testing/{seed}", testing)]


def per_100(by_seat):
    """The mean of both seats in big bets per 100 hands, and its 95% band."""
    mean = Mean()
    for pair in zip(*by_seat, strict=True):
        mean.add_hand(50 * sum(pair))
    return mean.value, mean.to_json()["band"]
