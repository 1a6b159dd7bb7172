"""Everything that the coach has to say about one decision."""

from functools import lru_cache

import numpy as np

from bots.reads import Reads
from coach.chart import ChartSpot, Guide, chart_spot, default_guide
from coach.playout.playouts import Sequel
from coach.playout.sound_play import likeliest, pulls, sound_chances, with_or_without_rake
from coach.playout.values import MoveValues, folds_at_a_glance, value_moves
from coach.values.averages import Amount
from coach.values.odds import Draw, PotOdds, draw_of, pot_odds
from coach.values.standard_spot import ROUGH, StandardSpot
from coach.values.standing import Standing
from coach.values.textbook import FoldEquity, Textbook, textbook
from holdem.arrays import Floats
from holdem.equity import Estimate, Spot
from holdem.equity.calculate import showing_in
from holdem.equity.sampler import Deals, Sampler
from holdem.errors import IllegalAction
from holdem.holdings import ANY_TWO, CELL_OF, CELLS, Range, cards_of, only, starting_hand
from holdem.lazy import cached_property
from holdem.rules import CALL, FOLD, RAISE, Move, Seat, View
from holdem.streams import Stream

VERSION = 3  # stored with each grade; raise it when a change would regrade a decision
DEALS = 20_000
_CROWD_ON_THE_FLOP, _CROWD = 5, 3  # opponents
_BLUFF_EQUITY = 0.1  # when called
_MOSTLY, _ALWAYS = 0.5, 0.95  # chances of the sound player's
_FLOPS_A_WINNING_SET = 0.1  # a set flops 11.8% of the time, and some of those lose


class Analysis:
    """Each part is worked out when first asked for: advice by the chart samples nothing.

    It is given a view and public reads, so it cannot know a hidden card. Nothing but the spot
    seeds its sampling, except in tests of the bands, where each `trial` is a fresh sample.
    """

    def __init__(
        self,
        view: View,
        reads: Reads,
        deals: int = DEALS,
        guide: Guide | None = None,
        trial: int = 0,
    ) -> None:
        if view.betting.to_act != view.seat:
            raise IllegalAction("It is not that player's turn.")
        self.view, self.reads = view, reads
        self.legal = view.betting.legal_moves
        self.guide = guide or default_guide(len(view.betting.stacks), view.betting.setup.rake)
        self._most_deals, self._trial = deals, trial

    @cached_property
    def spot(self) -> StandardSpot:
        return StandardSpot(self.view, self.reads, self._most_deals, self._trial)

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
        return sound_chances(self.view)

    @cached_property
    def ranges(self) -> dict[Seat, Range]:
        return self.reads.seen_from(self.view)

    @cached_property
    def deals(self) -> Deals:
        """Every sum is worked out on these same deals."""
        return self.spot.in_real_suits(self.spot.deals)

    @cached_property
    def equity(self) -> Estimate:
        return self.spot.kept("equity", lambda: showing_in(self.spot.deals, 0).equity)

    @cached_property
    def equity_vs_random(self) -> Estimate:
        if all(self.reads.ranges[seat] is ANY_TWO for seat in self.view.opponents):
            return self.equity
        if not self.view.board:
            hand, opponents = starting_hand(self.view.hole), len(self.view.opponents)
            return _against_random(hand, opponents, self.spot.part_of_the_deals(ROUGH))
        deal = self.spot.deals_against_random_hands
        return self.spot.kept("random", lambda: showing_in(deal(), 0).equity)

    def textbook(self, move: Move) -> Textbook:
        return self.spot.kept(move, lambda: self._textbook(move)[0])

    def _textbook(self, move: Move) -> tuple[Textbook, Floats]:
        return textbook(self.view, self.reads, self.deals, move)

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

        The sound player may go on paying instead, so the value of such a call can be too low.
        """
        betting, needed = self.view.betting, self.odds.equity_needed
        if not needed or CALL not in self.sequels:
            return False
        if self.view.board:
            if self.sequels[CALL].comes_back > 0.5:  # Everyone will pay one more bet.
                seats = (self.view.seat, *self.view.opponents)
                owed = [betting.price + betting.step - betting.bets[seat] for seat in seats]
                pot = self.odds.pot + sum(owed)
                needed = owed[0] / max(pot - betting.setup.rake.of(pot), owed[0])
            return self.standing.next_card > needed
        is_pair = len(starting_hand(self.view.hole)) == 2
        return is_pair and len(betting.waiting) == 1 and needed < _FLOPS_A_WINNING_SET

    @cached_property
    def textbook_values(self) -> dict[Move, Amount]:
        return {move: self.textbook(move).value for move in self.legal}

    @cached_property
    def move_values(self) -> MoveValues:
        """The same under either guide."""

        def work_out() -> MoveValues:
            pull = {FOLD: 0.0} if self._folds_at_a_glance else self._pulls
            return value_moves(self.spot, self.sound, self._sum_by_deal, pull)

        return self.spot.kept("values", work_out)

    @cached_property
    def _pulls(self) -> dict[Move, float]:
        betting, chance = self.view.betting, self.sound.get(RAISE, 1)
        is_raising = bool(self.view.board and betting.price)
        is_for_value = bool(is_raising and chance < _MOSTLY and self.bet and self.bet.is_for_value)
        pull = pulls(betting, with_or_without_rake(self.view, self.sound), is_for_value)
        is_a_war = is_raising and betting.bet_count > 1
        if (is_a_war and chance < _MOSTLY and not is_for_value) or self.bluff_is_hopeless:
            pull.pop(RAISE, None)
        return pull

    @property
    def all_in_opponents(self) -> list[Seat]:
        return [seat for seat in self.view.opponents if not self.view.betting.stacks[seat]]

    @property
    def bluff_is_hopeless(self) -> bool:
        """Whether a bet would be a pure bluff at a crowd, or at a player who is all-in.

        The sound player makes too many, and a slight error in any read decides whether one pays.
        """
        view = self.view
        if not view.board:
            return False
        crowd = _CROWD_ON_THE_FLOP if len(view.board) == 3 else _CROWD
        bet = (len(view.opponents) >= crowd or self.all_in_opponents) and self.bet
        return bool(bet and bet.called < _BLUFF_EQUITY)

    @property
    def usual(self) -> Move:
        """The sound player's likeliest move, of those that may be advised."""
        return likeliest(self.sound, self._pulls)

    def is_barred(self, move: Move) -> bool:
        """Whether no value could make this move the advice."""
        return move not in self._pulls

    def _sum_by_deal(self, move: Move) -> Floats:
        book, chips = self._textbook(move)
        self.spot.kept(move, lambda: book)
        return chips

    @property
    def _always_folds(self) -> bool:
        return not self.view.board and self.sound.get(FOLD, 0) >= _ALWAYS

    @property
    def _folds_at_a_glance(self) -> bool:
        return self._always_folds and self.spot.kept(
            "glance",
            lambda: folds_at_a_glance(self.spot, self.sound, self._sum_by_deal, self._pulls),
        )

    @cached_property
    def is_plain_fold(self) -> bool:
        """Whether the advice is to fold before the flop, and needs no values to say so."""
        if self.chart and self.follows_chart:
            return self.chart.advice is FOLD and self._always_folds
        return self._folds_at_a_glance

    @cached_property
    def values(self) -> dict[Move, Amount]:
        return {move: self.move_values.value(move) for move in self.legal}

    @property
    def sequels(self) -> dict[Move, Sequel]:
        """What followed each move that betting can follow."""
        return self.move_values.sequels

    def gap(self, better: Move | None, worse: Move | None) -> Amount:
        """None stands for sound play."""
        return self.move_values.gap(better, worse)

    @property
    def highest(self) -> Move:
        """The move worth most, which is not always the advice."""
        return best_of(self.values)

    @property
    def follows_chart(self) -> bool:
        return self.guide is Guide.CHART and not self.view.board

    @cached_property
    def advice(self) -> Move:
        if self.chart and self.follows_chart:
            return self.chart.advice
        return FOLD if self.is_plain_fold else self.move_values.advice

    @property
    def is_adjustment(self) -> bool:
        """Whether the reads take the advice away from the sound player's likeliest move."""
        return not self.follows_chart and self.advice is not self.usual

    def of(self, view: View, reads: Reads, deals: int | None = None) -> "Analysis":
        """Another decision in this hand, or this one with other reads."""
        deals = min(deals or self._most_deals, self._most_deals)
        return Analysis(view, reads, deals, self.guide, self._trial)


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
