"""What two cards have made of a board, as a kind of hand and a detail such as its kicker."""

from bots.network.board import (
    ALL_RANKS,
    BEST_STRAIGHT,
    MOST_IN_A_RUN,
    RANK_COUNT,
    TOP_RANK,
    Board,
    of_suit,
    ranks_above,
)
from holdem.holdings import COUNT, HOLDING_BITS, HOLDINGS
from holdem.kernels.compiler import step
from holdem.kernels.evaluate import value
from holdem.kernels.tables import CATEGORY_OF, HOLDING_KEYS, STRAIGHT_TOP

# The first of each group of kinds. Within a group they go from the best to the worst.
_HIGH_CARD, PAIR, _POCKET_PAIR, _TWO_PAIR, TRIPS, _SET = 0, 4, 10, 15, 18, 20
STRAIGHT, _FLUSH, _FULL_HOUSE, _BETTER, _THE_BOARD = 21, 25, 32, 37, 38
KINDS, DETAILS = 39, 8
BELOW_SECOND_PAIR = sum(  # a bit for each kind
    1 << kind
    for kind in (*range(PAIR), PAIR + 4, PAIR + 5, *range(_POCKET_PAIR + 2, _TWO_PAIR), _THE_BOARD)
)

# The members of holdem.evaluator.Category that are needed here.
_IS_TRIPS, _IS_STRAIGHT, _IS_FLUSH, _IS_FULL_HOUSE, _IS_QUADS = range(3, 8)


@step
def _value(board: Board, holding: int) -> int:
    return value(board.key + HOLDING_KEYS[holding], board.bits | HOLDING_BITS[holding])


@step
def plays_the_board(board: Board, holding: int) -> bool:
    return bool(_value(board, holding) == board.value)


@step
def better_ranks(taken: int, rank: int) -> int:
    """How many higher ranks another player could hold in this one's place."""
    return ranks_above(ALL_RANKS & ~taken, rank)


@step
def _pairs(board: Board, high: int, low: int) -> tuple[int, int]:
    """A hand below a straight."""
    ranks, hits = board.ranks, board.ranks & (1 << high | 1 << low)
    if high == low:
        above = ranks_above(ranks, high)
        if hits:
            return _SET, above
        return _POCKET_PAIR + (4 if above == RANK_COUNT[ranks] else min(above, 3)), (12 - high) // 2
    if not hits:
        return _HIGH_CARD + min(better_ranks(ranks, high), 3), better_ranks(ranks, low)
    paired = int(TOP_RANK[hits & board.pairs or hits])
    above, kicker = ranks_above(ranks, paired), better_ranks(ranks, high + low - paired)
    if hits & board.pairs:
        return TRIPS + (above > 0), kicker
    if RANK_COUNT[hits] == 2 and not ranks_above(board.pairs, low):
        return _TWO_PAIR + (2 if above else ranks_above(ranks, low) > 1), ranks_above(ranks, low)
    return PAIR + (2 + min(above, 3) if above else (kicker > 1) + (kicker > 3)), kicker


@step
def _full_house(board: Board, high: int, low: int) -> tuple[int, int]:
    hits = board.ranks & (1 << high | 1 << low)
    best = int(TOP_RANK[hits & board.pairs or hits or 1 << high])
    if board.trips:
        return _FULL_HOUSE + 3 + (ranks_above(board.ranks & ~board.trips, best) > 0), (
            12 - best
        ) // 2
    if RANK_COUNT[board.pairs] == 2:
        return _FULL_HOUSE + 1 + (ranks_above(board.pairs, best) > 0), int(high == low)
    return _FULL_HOUSE, min(ranks_above(board.ranks, best), 3) + 4 * (high == low)


@step
def made_hand(board: Board, holding: int) -> tuple[int, int]:
    """The detail may be `DETAILS` or more, and then counts as the last."""
    high, low = HOLDINGS[holding, 0] >> 2, HOLDINGS[holding, 1] >> 2
    worth = _value(board, holding)
    category = CATEGORY_OF[worth]
    if category < _IS_STRAIGHT:
        return _pairs(board, high, low)
    if worth == board.value:
        return _THE_BOARD, category - _IS_STRAIGHT
    if category == _IS_STRAIGHT:
        is_best = STRAIGHT_TOP[board.ranks | 1 << high | 1 << low] == BEST_STRAIGHT[board.ranks]
        return STRAIGHT + 2 * (MOST_IN_A_RUN[board.ranks] > 3) + (not is_best), 0
    if category == _IS_FLUSH:
        best = TOP_RANK[of_suit(HOLDING_BITS[holding], board.suit)]
        better = better_ranks(of_suit(board.bits, board.suit), best)
        if board.suited == 3:
            return _FLUSH + (better > 0) + (better > 2), better
        return _FLUSH + 3 + (better > 0) + (better > 1) + (better > 3), better
    if category == _IS_FULL_HOUSE:
        return _full_house(board, high, low)
    if category == _IS_QUADS and board.trips and not board.trips & (1 << high | 1 << low):
        return _HIGH_CARD + min(better_ranks(board.trips, high), 3), 0  # the board's four of a kind
    return _BETTER, 0


@step
def is_beaten_by_at_most(board: Board, holding: int, most: int) -> bool:
    """Whether so few holdings beat this one now. Before the flop only aces pass."""
    if not board.street:
        return bool(HOLDINGS[holding, 1] >> 2 == 12)
    worth = _value(board, holding)
    least = _IS_STRAIGHT if MOST_IN_A_RUN[board.ranks] > 2 else _IS_TRIPS
    if board.pairs or board.suited > 2:
        least = _IS_FULL_HOUSE if board.pairs else _IS_FLUSH
    if CATEGORY_OF[worth] < least:
        return False
    seen, better = board.bits | HOLDING_BITS[holding], 0
    for other in range(COUNT - 1, -1, -1):  # high cards first, so that most searches end early
        if not HOLDING_BITS[other] & seen and _value(board, other) > worth:
            better += 1
            if better > most:
                return False
    return True
