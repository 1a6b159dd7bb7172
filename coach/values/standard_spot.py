"""A decision in a standard form, which alone seeds its sampling, and the figures kept for it.

The form leaves out what cannot matter: the names of the suits, the order of the flop, the size of a
chip, the exact depth of a deep stack, and whoever has folded.
"""

from collections.abc import Callable, Hashable
from functools import cache
from hashlib import blake2b
from threading import Lock
from typing import Any, TypeVar

import numpy as np
from cachetools import LRUCache

from bots.reads import Reads
from holdem.arrays import Ints, frozen
from holdem.cards import Cards, rank_of, suit_of
from holdem.equity import Spot
from holdem.equity.counter import ShowdownCounter
from holdem.equity.sampler import Deals, Sampler, every_deal
from holdem.holdings import ANY_TWO, Range, avoiding, only
from holdem.lazy import cached_property
from holdem.renamings import RENAMED_CARDS, RENAMED_HOLDINGS, RENAMINGS
from holdem.rules import View
from holdem.streams import Stream

# In big bets beyond the present price. Four capped streets cost 12.
_DEEP, _STANDARD_DEPTH = 12, 25
_SHARES = 2_520  # of the smallest amount, so that up to ten winners split a pot with no odd chip
# The parts of the most deals that the sums get. They get all when a stack is short, since a sum may
# then be a move's whole value.
_AFTER_THE_FLOP, ROUGH = 0.5, 0.2
_FEWEST_DEALS = 1_000
_AMOUNTS = ("small_bet", "big_bet", "price", "full_bet", "pot", "stacks", "bets", "reach", "antes")
_RAKE = ("rake_cap", "rake_drop", "rake_step")

# The figures of spots before the flop, and of later ones, which recur only when shown again.
KEPT: tuple[LRUCache[Hashable, dict[Hashable, Any]], ...] = (LRUCache(4_096), LRUCache(256))
_KEPT_LOCK = Lock()
_Figure = TypeVar("_Figure")


class StandardSpot:
    """It samples at most `most` deals. Each `trial` gives a fresh sample, to test the bands."""

    def __init__(self, view: View, reads: Reads, most: int, trial: int) -> None:
        self.view, self.reads, self.most = view, reads, most
        self._suits = _standard_suits(view.hole, view.board)
        renaming = RENAMINGS.index(self._suits)  # which gives the standard one for each real one
        self.cards, self._holdings = RENAMED_CARDS[renaming], RENAMED_HOLDINGS[renaming]
        self.hole, flop = (self._in_order(cards) for cards in (view.hole, view.board[:3]))
        self.board: Cards = flop + tuple(self.cards[list(view.board[3:])].tolist())
        self.state, self.chip = _standard_betting(view)
        self._ranges = [self._range(reads.ranges[seat]) for seat in view.opponents]

        players = [
            (each.brain.name, each.is_human, each.profile)
            for each in (reads.styles[seat] for seat in view.opponents)
        ]
        images = [reads.images[seat] for seat in view.betting.live]
        digest = blake2b(repr((self.hole, self.board, players, images, trial)).encode())
        digest.update(self.state.view(np.int64).astype("<i8").tobytes())
        for held in self._ranges:
            digest.update(b"any" if held is ANY_TWO else held.astype("<f8").tobytes())
        self.seed = digest.hexdigest()[:32]
        with _KEPT_LOCK:
            self._kept = KEPT[bool(view.board)].setdefault((self.seed, self.chip, most), {})

    def kept(self, name: Hashable, work_out: Callable[[], _Figure]) -> _Figure:
        """A figure that is worked out once for this spot. It must be small, and name no suit."""
        if name not in self._kept:
            self._kept[name] = work_out()
        figure: _Figure = self._kept[name]
        return figure

    @cached_property
    def deals(self) -> Deals:
        """In the standard suits, with the player first. The sums are worked out on these."""
        betting = self.view.betting
        has_short = min(betting.stacks[seat] for seat in betting.live) <= 2 * betting.setup.big_bet
        part = 1 if has_short else _AFTER_THE_FLOP if self.board else ROUGH
        return self._deal(self._ranges, self.part_of_the_deals(part), "ranges")

    def part_of_the_deals(self, part: float) -> int:
        return max(round(part * self.most), min(self.most, _FEWEST_DEALS))

    @cached_property
    def all_deals(self) -> Deals:
        """`deals`, and after them as many more as may be sampled."""
        first = self.deals
        if not first.sampled or len(first.weights) >= self.most:
            return first
        rest = self._deal(self._ranges, self.most - len(first.weights), "more")
        return Deals._make([*map(np.hstack, zip(first[:-1], rest[:-1], strict=True)), True])

    def deals_against_random_hands(self) -> Deals:
        return self._deal([ANY_TWO] * len(self._ranges), self.part_of_the_deals(ROUGH), "random")

    def in_real_suits(self, deals: Deals) -> Deals:
        boards = sum(
            (deals.boards >> 16 * standard & 0xFFFF) << 16 * real
            for real, standard in enumerate(self._suits)
        )
        real_holdings = np.argsort(self._holdings).astype(deals.holdings.dtype)
        return deals._replace(holdings=real_holdings.take(deals.holdings), boards=np.array(boards))

    def _in_order(self, cards: Cards) -> Cards:
        return tuple(sorted(self.cards[list(cards)].tolist(), reverse=True))

    def _range(self, held: Range) -> Range:
        if held is ANY_TWO:
            return held
        standard = np.empty_like(held)
        standard[self._holdings] = held * avoiding(self.view.hole + self.view.board)
        return standard

    def _deal(self, ranges: list[Range], count: int, purpose: str) -> Deals:
        spot = Spot([only(self.hole), *ranges], self.board)
        # Listing a deal costs less than drawing one. At the table this counts a heads-up turn.
        if self.board and ShowdownCounter(spot).showdowns(limit=self.most * 5 // 2):
            return every_deal(spot)
        return Sampler(spot).draw(count, Stream(self.seed, purpose)).in_order(spot.as_listed)


def _standard_suits(hole: Cards, board: Cards) -> tuple[int, ...]:
    """The new name of each suit. Two suits tie only if swapping them would change nothing."""
    parts = hole, board[:3], board[3:4], board[4:]

    def ranks(suit: int) -> list[int]:
        return [sum(1 << rank_of(each) for each in part if suit_of(each) == suit) for part in parts]

    return tuple(map(sorted(range(4), key=ranks).index, range(4)))


def _standard_betting(view: View) -> tuple[Any, float]:
    """An array of one compiled state, and what one of its chips is worth in real ones."""
    from holdem.kernels.betting import pack

    betting = view.betting
    states, setup = pack(betting), betting.setup
    stacks, reach = states["stacks"][0], states["reach"][0]
    for seat, (stack, bet) in enumerate(zip(betting.stacks, betting.bets, strict=True)):
        owed = betting.price - bet
        if seat not in betting.live or stack - owed >= _DEEP * setup.big_bet:
            stacks[seat] = owed + _STANDARD_DEPTH * setup.big_bet
            reach[seat] += stacks[seat] - stack
    if not setup.rake:
        states[["rake_basis_points", *_RAKE]] = 0
    numbers, places = states.view(np.int64), _places_of_amounts(states.dtype)
    smallest = int(np.gcd.reduce(numbers[places]))
    numbers[places] = numbers[places] // smallest * _SHARES
    return states, smallest / _SHARES


@cache
def _places_of_amounts(state: np.dtype[Any]) -> Ints:
    marked = np.zeros(1, state)
    marked[[*_AMOUNTS, *_RAKE]] = 1
    return frozen(np.flatnonzero(marked.view(np.int64)))
