"""Everything that the coach has to say about one decision."""

from functools import lru_cache

import numpy as np

from bots.reads import Reads
from coach.chart import ChartSpot, Guide, chart_spot, default_guide
from coach.playout.model import sound_chances
from coach.playout.values import PlayoutValues
from coach.values.averages import Amount, average
from coach.values.odds import Draw, PotOdds, draw_of, pot_odds
from coach.values.standing import Standing
from coach.values.textbook import FoldEquity, Textbook, textbook
from holdem.arrays import Floats
from holdem.equity import Estimate, Spot
from holdem.equity.calculate import showing_in
from holdem.equity.counter import ShowdownCounter
from holdem.equity.sampler import Deals, Sampler, every_deal
from holdem.errors import IllegalAction
from holdem.holdings import ANY_TWO, CELL_OF, CELLS, Range, cards_of, only, starting_hand
from holdem.lazy import cached_property
from holdem.rules import CALL, RAISE, Move, Seat, View
from holdem.streams import Stream

VERSION = 2  # stored with each grade; raise it when a change would regrade a decision
DEALS = 20_000
_FLOPS_A_WINNING_SET = 0.1  # a set flops 11.8% of the time, and some of those lose


class Analysis:
    """Each part is worked out when first asked for: advice by the chart samples nothing.

    It is given a view and public reads, so it cannot know a hidden card. `key` seeds its sampling.
    """

    def __init__(
        self,
        view: View,
        reads: Reads,
        key: tuple[int | str, ...] = (),
        deals: int = DEALS,
        guide: Guide | None = None,
    ) -> None:
        if view.betting.to_act != view.seat:
            raise IllegalAction("It is not that player's turn.")
        self.view, self.reads = view, reads
        self.legal = view.betting.legal_moves
        self.guide = guide or default_guide(len(view.betting.stacks), view.betting.setup.rake)
        self._hand_key, self._key = key, (*key, "coach", len(view.betting.log))
        self._sample_size = deals
        self._textbook: dict[Move, Textbook] = {}

    @cached_property
    def odds(self) -> PotOdds:
        return pot_odds(self.view.betting)

    @cached_property
    def draw(self) -> Draw | None:
        return draw_of(self.view)

    @cached_property
    def chart(self) -> ChartSpot | None:
        return None if self.view.board else chart_spot(self.view)

    @cached_property
    def sound(self) -> dict[Move, float]:
        return sound_chances(self.view, self.reads)

    @cached_property
    def ranges(self) -> dict[Seat, Range]:
        return self.reads.seen_from(self.view)

    @cached_property
    def deals(self) -> Deals:
        """Every action is valued on these same deals."""
        return self._deal(list(self.ranges.values()), "ranges")

    @cached_property
    def equity(self) -> Estimate:
        return showing_in(self.deals, 0).equity

    @cached_property
    def equity_vs_random(self) -> Estimate:
        if all(self.reads.ranges[seat] is ANY_TWO for seat in self.ranges):
            return self.equity
        if not self.view.board:
            hand = starting_hand(self.view.hole)
            return _against_random(hand, len(self.ranges), self._sample_size)
        return showing_in(self._deal([ANY_TWO] * len(self.ranges), "random"), 0).equity

    def textbook(self, move: Move) -> Textbook:
        if move not in self._textbook:
            self._textbook[move] = textbook(self.view, self.reads, self.deals, move)
        return self._textbook[move]

    @property
    def bet(self) -> FoldEquity | None:
        """What a bet or a raise would do, if one is legal."""
        return self.textbook(RAISE).fold_equity if RAISE in self.legal else None

    @cached_property
    def standing(self) -> Standing:
        """After the flop only."""
        return Standing(self.view.hole, self.view.board, self.deals)

    @property
    def has_the_price(self) -> bool:
        """Whether a call pays for itself for a player who gives up unless the next cards hit.

        The model player may go on paying instead, so the value of such a call can be too low.
        """
        betting, needed = self.view.betting, self.odds.equity_needed
        if not needed or CALL not in self.playout_values.playouts:
            return False
        if self.view.board:
            if (
                self.playout_values.playouts[CALL].comes_back > 0.5
            ):  # Everyone will pay one more bet.
                seats = (self.view.seat, *self.view.opponents)
                owed = [betting.price + betting.step - betting.bets[seat] for seat in seats]
                pot = self.odds.pot + sum(owed)
                needed = owed[0] / max(pot - betting.setup.rake.of(pot), owed[0])
            return self.standing.next_card > needed
        is_pair = len(starting_hand(self.view.hole)) == 2
        return is_pair and len(betting.waiting) == 1 and needed < _FLOPS_A_WINNING_SET

    @cached_property
    def textbook_values(self) -> dict[Move, Amount]:
        return {move: average(self.deals, self.textbook(move).by_deal) for move in self.legal}

    @cached_property
    def playout_values(self) -> PlayoutValues:
        def by_deal(move: Move) -> Floats:
            return self.textbook(move).by_deal

        key, most = (*self._key, "play-out"), self._sample_size
        return PlayoutValues(
            self.view, self.reads, self.deals, by_deal, most, key, self._by_the_chart
        )

    @cached_property
    def values(self) -> dict[Move, Amount]:
        return {move: self.playout_values.value(move) for move in self.legal}

    def gap(self, better: Move, worse: Move) -> Amount:
        return self.playout_values.gap(better, worse)

    @property
    def highest(self) -> Move:
        """The move worth most, which is not always the advice."""
        return best_of(self.values)

    @property
    def follows_chart(self) -> bool:
        return self.guide is Guide.CHART and not self.view.board

    @property
    def advice(self) -> Move:
        return self.playout_values.advice if self._by_the_chart is None else self._by_the_chart

    @property
    def _by_the_chart(self) -> Move | None:
        """The advice, where the chart gives it."""
        return self.chart.advice if self.chart and self.follows_chart else None

    def of(self, view: View, reads: Reads, deals: int | None = None) -> "Analysis":
        """Another decision in this hand, or this one with other reads."""
        deals = min(deals or self._sample_size, self._sample_size)
        return Analysis(view, reads, self._hand_key, deals, self.guide)

    def _deal(self, ranges: list[Range], purpose: str) -> Deals:
        spot = Spot([only(self.view.hole), *ranges], self.view.board)
        # Listing a deal costs less than drawing one. At the table this counts a heads-up turn.
        if ShowdownCounter(spot).showdowns(limit=self._sample_size * 5 // 2):
            return every_deal(spot)
        deals = Sampler(spot).draw(self._sample_size, Stream(*self._key, purpose))
        return deals.in_order(spot.as_listed)


@lru_cache(maxsize=2048)
def _against_random(hand: str, opponents: int, deals: int) -> Estimate:
    """Before the flop this is the same for every holding of a starting hand."""
    hole = cards_of(int(np.argmax(CELLS[hand] == CELL_OF)))
    sampler = Sampler(Spot([only(hole), *[ANY_TWO] * opponents]))
    drawn = sampler.draw(deals, Stream("random", hand))
    return showing_in(drawn.in_order(sampler.spot.as_listed), 0).equity


def best_of(values: dict[Move, Amount]) -> Move:
    """Of moves that are worth the same, the one that risks least."""
    return max(values, key=lambda move: round(values[move].mean, 9))
