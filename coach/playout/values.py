"""Each move's value over the whole hand, sampled in stages until the advice is clear."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count, takewhile
from math import inf, sqrt
from typing import NamedTuple

import numpy as np

from coach.playout.playouts import Playouts, Sequel, betting_can_follow, play_out
from coach.playout.sound_play import IN_THE_MIX, likeliest
from coach.values.averages import Amount
from coach.values.folded_cards import card_effects
from coach.values.odds import at_risk
from coach.values.standard_spot import StandardSpot
from holdem.arrays import Floats
from holdem.equity.estimate import Z95
from holdem.equity.sampler import Deals
from holdem.rules import CALL, FOLD, RAISE, Move, Street

TRIFLE = 0.05  # big bets
_GLANCE, FIRST_STAGE = 300, 1_000  # deals
_MOST_FOR_A_COST = 2_000
_CLEAR = 2.6  # standard errors between two moves, for sampling to stop
# Stopping when a gap looks large favours samples that overstate it, so these bands are wider.
_Z_AFTER_STOPPING = 2.1


class _Value(NamedTuple):
    mean: float
    errors: Floats  # each deal's part in the mean's error. Deals are independent.
    unseen: float = 0.0  # the error that one deal of a kind not yet seen would make


class MoveValues:
    """The moves' values, the sampling error of any difference between them, and the advice.

    Where `None` may stand for a move, it means sound play: the moves, weighted by `chances`.
    """

    def __init__(
        self,
        found: dict[Move, _Value],
        chances: dict[Move, float],
        floors: dict[Move, int],
        pull: dict[Move, float],
    ) -> None:
        self.chances, self._pulls, self._usual = chances, pull, likeliest(chances, pull)
        self.sequels: dict[Move, Sequel] = {}  # of the moves that betting can follow
        # A record may show a fold where a check was free, so every move has a value.
        values = [found.get(move, _Value(0.0, np.zeros(0))) for move in Move]
        self.raw = [each.mean for each in values]  # for audits, which must not have the floor
        self.if_sound = self.raw.copy()  # the same, but for later decisions on the river
        self.card_effects: dict[Move, Floats] = {}  # in the standard suits, if anyone has folded
        self._means = [max(self.raw[move], floors.get(move, 0)) for move in Move]
        self._unseen = [each.unseen for each in values]
        self._covariance = [[_overlap(a.errors, b.errors) for a in values] for b in values]
        ahead = [move for move in pull if self._leads_clearly(move)]
        self.advice = max(ahead, key=self._score, default=self._usual)

    def value(self, move: Move | None) -> Amount:
        return self.gap(move, FOLD)

    def gap(self, better: Move | None, worse: Move | None) -> Amount:
        """The difference between two values, with a band of its own."""
        mean, error, is_played = self._difference(better, worse)
        return Amount(mean, (_Z_AFTER_STOPPING if is_played else Z95) * error)

    def cost(self, move: Move, advice: Move) -> Amount:
        """How far a move falls short of both this advice and sound play."""
        return min(self.gap(advice, move), self.gap(None, move))

    def gain(self, move: Move, left: Floats | None = None) -> tuple[float, float]:
        """On sound play, if the sound player goes on from here, with its standard error.

        `left` is `log_chances_left`, in the standard suits.
        """
        worth = self.if_sound.copy()
        if left is not None:
            for each, effects in self.card_effects.items():
                worth[each] += float((effects * left).sum())
        sound = sum(chance * worth[each] for each, chance in self.chances.items())
        return worth[move] - sound, self._difference(move, None)[1]

    def leads_by(self, move: Move, errors: float) -> bool:
        """Whether it may be advised, and is so many standard errors ahead of all else that may."""
        return move in self._pulls and all(
            self._lead(move, other) >= errors * self._difference(move, other)[1]
            for other in self._pulls
            if other is not move
        )

    def could_be_advised(self, move: Move) -> bool:
        """Whether it is the advice, or more deals could well make it so."""
        if move not in self._pulls:
            return False
        return self._lead(move, self.advice) + self.gap(move, self.advice).band >= 0

    def unsettled(self, played: int, trifle: float) -> list[Move]:
        """The moves that need more than so many deals: any rivals of the advice, and the advice.

        A move whose cost is lost in noise would be graded as fine, so for a time it is one too.
        """
        advice, usual, rivals = self.advice, self._usual, []
        for move, chance in self.chances.items():
            doubt = _CLEAR * self._difference(move, advice)[1]
            lead = self._lead(move, advice) if move in self._pulls else -inf
            is_rival = lead + doubt > (0 if move is usual else 2 * trifle)
            is_unpriced = chance < IN_THE_MIX and played < _MOST_FOR_A_COST
            is_unpriced &= trifle - doubt < self.cost(move, advice).mean < doubt
            if move is not advice and doubt and (is_rival or is_unpriced):
                rivals.append(move)
        return [advice, *rivals] if rivals else []

    def _score(self, move: Move) -> float:
        return self._means[move] + self._pulls[move]

    def _lead(self, move: Move, other: Move) -> float:
        return self._score(move) - self._score(other)

    def _leads_clearly(self, move: Move) -> bool:
        return round(self._lead(move, self._usual), 9) > self.gap(move, self._usual).band

    def _difference(self, first: Move | None, second: Move | None) -> tuple[float, float, bool]:
        """Its mean, its standard error, and whether play-outs went into it."""
        weights = [0.0, 0.0, 0.0]
        for side, sign in ((first, 1), (second, -1)):
            for move, weight in self.chances.items() if side is None else [(side, 1)]:
                weights[move] += sign * weight
        mean = variance = unseen = 0.0
        for move in (CALL, RAISE):  # A fold is worth exactly nothing.
            weight, row = weights[move], self._covariance[move]
            mean += weight * self._means[move]
            variance += weight * (weights[CALL] * row[CALL] + weights[RAISE] * row[RAISE])
            unseen = max(unseen, abs(weight) * self._unseen[move])
        return mean, sqrt(max(variance, 0) + unseen * unseen), unseen > 0


def stages(most: int) -> Iterator[range]:
    """Up to 1,000 deals, 2,000, 5,000, 10,000 and so on, for as long as they fit twice."""
    sizes = (times * FIRST_STAGE * 10**power for power in count() for times in (1, 2, 5))
    ends = list(takewhile(lambda size: 2 * size <= most, sizes)) or [min(most, FIRST_STAGE)]
    return map(range, [0, *ends], ends)


def value_moves(
    spot: StandardSpot,
    chances: dict[Move, float],
    textbook: Callable[[Move], Floats],
    pull: dict[Move, float],
    is_rough: bool = False,
) -> MoveValues:
    """`textbook` gives a move's sum on each deal, which is its value if no betting can follow.

    `pull` has the moves that may be advised. Rough values have no sequels and no card effects.
    """
    return _sampled(spot, chances, textbook, pull, stages(spot.most), is_rough)


def folds_at_a_glance(
    spot: StandardSpot,
    chances: dict[Move, float],
    textbook: Callable[[Move], Floats],
    pull: dict[Move, float],
) -> bool:
    """Whether a few deals show that no other move could take the advice from a fold."""
    values = _sampled(spot, chances, textbook, pull, [range(min(_GLANCE, spot.most))], True)
    return values.advice is FOLD and not values.unsettled(_MOST_FOR_A_COST, 0)


def _sampled(
    spot: StandardSpot,
    chances: dict[Move, float],
    textbook: Callable[[Move], Floats],
    pull: dict[Move, float],
    some_stages: Iterable[range],
    is_rough: bool,
) -> MoveValues:
    betting = spot.view.betting
    staying = [move for move in betting.legal_moves if move is not FOLD]
    moves = [move for move in staying if betting_can_follow(betting, move)]
    sums = {move: textbook(move) for move in staying if move not in moves}
    found = {move: _averaged(spot.deals, chips) for move, chips in sums.items()}
    floors = {move: -at_risk(betting, move) for move in staying}  # A player can always give up.
    terms = chances, floors, pull
    values, playouts, deals = MoveValues(found, *terms), dict[Move, Playouts](), None
    for stage in some_stages:
        if not moves:
            break
        wanted = spot.deals if 2 * stage.stop <= len(spot.deals.weights) else spot.all_deals
        if wanted is not deals:
            deals, equity = wanted, _averaged(wanted, shares := wanted.shares())
        for move, more in play_out(spot, wanted, moves, stage).items():
            playouts[move] = playouts[move].plus(more) if stage.start else more
            found[move] = _corrected(playouts[move], shares, equity, betting.pot)
        values = MoveValues(found, *terms)
        unsettled = values.unsettled(stage.stop, TRIFLE * betting.setup.big_bet)
        moves = [move for move in moves if move in unsettled]
    for move, each in playouts.items() if betting.street is Street.RIVER else ():
        values.if_sound[move] += each.mean(each.sound_chips - each.chips)
    if is_rough:
        return values
    values.sequels = {move: Sequel.of(each, betting.street) for move, each in playouts.items()}
    if len(betting.live) < len(betting.stacks):
        for move, chips in sums.items():
            values.card_effects[move] = card_effects(
                spot.deals, slice(None), spot.deals.weights, chips
            )
        for move, each in playouts.items():
            values.card_effects[move] = card_effects(
                wanted, each.deals, each.weights, each.sound_chips
            )
    return values


def _overlap(first: Floats, second: Floats) -> float:
    """The covariance of two means, from the deals that both have."""
    shared = min(len(first), len(second))
    return float((first[:shared] * second[:shared]).sum()) if shared else 0.0


def _averaged(deals: Deals, chips: Floats) -> _Value:
    weights = deals.weights / deals.weights.sum()
    mean = float((weights * chips).sum())
    return _Value(mean, weights * (chips - mean) if deals.sampled else np.zeros(0))


def _corrected(playouts: Playouts, shares: Floats, equity: _Value, pot: int) -> _Value:
    """The play-outs' mean, less the luck of their cards.

    Equity is known from more deals than are played out. If those played would have won more
    showdowns than that, their mean is lowered by what a won showdown was worth in them.
    """
    weights, won = playouts.weights / playouts.weights.sum(), shares[playouts.deals]
    mean, share = playouts.mean(playouts.chips), playouts.mean(won)
    chips, luck = playouts.chips - mean, won - share
    spread = playouts.mean(luck * luck)
    slope = playouts.mean(luck * chips) / spread if spread > 1e-12 else 0.0
    errors = weights * (chips - slope * luck)
    if len(equity.errors):  # equity was sampled too, and from these same deals among others
        errors, own = slope * equity.errors, errors
        errors[playouts.deals] += own
    return _Value(mean - slope * (share - equity.mean), errors, pot / len(weights))
