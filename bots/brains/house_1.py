"""The house brain, version 1: a friendly opponent that looks only at its own cards and the price.

It scores a hand from 0 to 100 here, to keep to whole numbers.
"""

from functools import lru_cache

import numpy as np

from bots.brains.brain import Policy, PublicState, round_bet
from bots.profile import Profile
from holdem.arrays import Floats, Ints, frozen
from holdem.cards import RANKS, Cards
from holdem.holdings import CELL_OF, GRID, Holding
from holdem.money import Chips
from holdem.rules import RAISE, Betting
from holdem.texture import Made, texture_of

_NAMED = {
    **{"AA": 95, "KK": 95, "QQ": 90, "JJ": 85, "TT": 78, "99": 65, "88": 65, "77": 65},
    **{"AK": 82, "AQ": 75, "AJ": 70, "AT": 62, "KQ": 68, "KJ": 60, "QJ": 55, "JT": 50},
}
_BY_CATEGORY = np.array([12, 45, 70, 80, 88, 92, 96, 100, 100])
_BOARDS_OWN = np.array([12, 25, 32, 40, 60, 60, 70, 70, 80])  # when the hole cards add nothing
_CHEAP_ODDS, _ANY_HAND_ODDS = 10, 25  # to 1, at no limit, where a big bet can be a small price
_JITTER = 4
_BLUFFS, _BLUFF_SCORE = 0.12, 85


def _starting_score(hand: str) -> int:
    high, low = RANKS.index(hand[0]), RANKS.index(hand[1])
    if hand[:2] in _NAMED:
        score = _NAMED[hand[:2]]
    elif high == low:
        score = 50
    elif hand[0] == "A":
        score = 45
    elif high - low <= 2 and low >= RANKS.index("5"):  # 75 scores 32, and T9 and QT 42
        score = 32 + 2 * (low - RANKS.index("5")) + (2 if high - low == 1 else 0)
    else:
        score = 18
    return score + 7 if hand.endswith("s") else score


@lru_cache(maxsize=64)
def scores(board: Cards) -> Ints:
    if not board:
        return frozen(np.array([_starting_score(hand) for hand in GRID]).take(CELL_OF))
    from holdem.kernels.evaluate import CATEGORY_OF

    texture = texture_of(board)
    category, made = CATEGORY_OF[texture.values], texture.made
    by_pair = np.select([made == Made.OVERPAIR, made == Made.TOP_PAIR], [68, 64], 45)
    pairs = by_pair + np.where(category > 1, 4, 0)  # two pair, one of which is the board's
    choices = [_BOARDS_OWN[category], _BY_CATEGORY[category]]
    by_holding: Ints = np.select([made == Made.NOTHING, made == Made.STRONG], choices, pairs)
    return frozen(by_holding)


def decide(public: PublicState, profile: Profile) -> Policy:
    betting = public.betting
    big_blinds = -(-betting.to_call // max(betting.setup.blinds))  # to call, rounded up
    odds = 0 if betting.setup.structure.is_fixed else betting.pot // max(betting.to_call, 1)
    if odds >= _CHEAP_ODDS:
        big_blinds = min(big_blinds, 1)
    can_raise = RAISE in betting.legal_moves
    by_score = _policy_by_score(min(big_blinds, 5), can_raise, odds >= _ANY_HAND_ODDS)
    return by_score.take(scores(public.board), axis=1)


def size(betting: Betting, board: Cards, holding: Holding, chance: float) -> Chips:
    """Half the pot to nine tenths of it, and more when stronger."""
    strength = min(int(scores(board)[holding]), 100) / 100
    return round_bet(betting, 0.5 + 0.3 * strength + 0.1 * chance)


@lru_cache
def _policy_by_score(big_blinds: int, can_raise: bool, never_folds: bool) -> Floats:
    """(3, 103), with the jitter and the bluffs averaged in."""
    if big_blinds:
        weak = 0.4 if big_blinds == 1 else 0
        middling = 0.75 if big_blinds == 1 else 0.5 if big_blinds == 2 else 0
        fair = 1 if big_blinds <= 4 else 0
        plays = _steps({0: 1} if never_folds else {0: weak, 35: middling, 50: fair, 70: 1})
        raises = _steps({0: 0, 70: 0.1, 80: 0.4})
    else:
        plays, raises = _steps({0: 1}), _steps({0: 0, 40: 0.12, 65: 0.5})
    raises = raises if can_raise else np.zeros_like(raises)
    return frozen(np.array([1 - plays, plays - raises, raises]))


def _steps(chances: dict[int, float]) -> Floats:
    """For each true score, the chance of an action that starts at each of these jittered ones."""
    score, chance, last = np.arange(103), np.full(103, float(chances[0])), chances[0]
    for start, level in chances.items():
        chance += (level - last) * np.clip((score - start + _JITTER) / (2 * _JITTER), 0, 1)
        last = level
    blended: Floats = chance + _BLUFFS * np.maximum(chance[_BLUFF_SCORE] - chance, 0)
    return blended
