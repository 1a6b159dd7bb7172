"""The rows of weights that a player's own two cards select. Each is found in constant time."""

from itertools import accumulate

from bots.network.board import (
    RANK_COUNT,
    RUNS_OF_THREE,
    STRAIGHT_OUTS,
    THREATS,
    TOP_RANK,
    Board,
    of_suit,
)
from bots.network.made import (
    BELOW_SECOND_PAIR,
    DETAILS,
    KINDS,
    PAIR,
    STRAIGHT,
    TRIPS,
    better_ranks,
    made_hand,
)
from holdem.holdings import CARD_BITS, CELL_OF, HOLDING_BITS, HOLDINGS
from holdem.kernels.compiler import step

_FLUSH_DRAWS, _STRAIGHT_DRAWS = 8, 6
_BEFORE_THE_FLOP = 169, 13, 13, 2 * 6, 2 * 13, 2
_AFTER_IT = 169, 3 * KINDS, DETAILS * KINDS, THREATS * KINDS, 3 * _FLUSH_DRAWS * _STRAIGHT_DRAWS, 36
*_FIRST_ROWS, HOLDING_ROWS = accumulate(_BEFORE_THE_FLOP + _AFTER_IT, initial=0)
_STARTING_HAND, _HIGH, _LOW, _GAP, _SUITED_HIGH, _PAIR_OR_NOT = _FIRST_ROWS[:6]
_STARTED_WITH, _KIND, _DETAIL, _THREAT, _DRAWS, _OVERCARDS = _FIRST_ROWS[6:]

ALIKE = 5 * 169
Rows = tuple[int, int, int, int, int, int]


@step
def _flush_draw(board_bits: int, hole_bits: int, has_backdoors: bool) -> int:
    """0 for none, 1 and 2 for backdoors, and then from the worst draw to the best."""
    best = 0
    for suit in range(4):
        mine, shared = of_suit(hole_bits, suit), of_suit(board_bits, suit)
        cards = RANK_COUNT[mine | shared]
        if mine and cards > 2:
            better, uses_both = better_ranks(shared, TOP_RANK[mine]), RANK_COUNT[mine] == 2
            if cards == 4:
                best = 6 + (better == 0) if uses_both else 3 + (better < 3) + (better == 0)
            elif cards == 3 and has_backdoors and (uses_both or better < 2):
                best = max(best, 1 + uses_both)
    return best


@step
def _straight_draw(ranks: int, high: int, low: int, has_backdoors: bool) -> int:
    """0 for none, 1 for a backdoor, then gutshots and open ends, with one card and with both."""
    held = ranks | 1 << high | 1 << low
    outs = STRAIGHT_OUTS[held] & ~STRAIGHT_OUTS[ranks]
    if not outs:
        return int(has_backdoors and RUNS_OF_THREE[held] > RUNS_OF_THREE[ranks] + 1)
    needs_both = outs & ~(STRAIGHT_OUTS[ranks | 1 << high] | STRAIGHT_OUTS[ranks | 1 << low])
    return int(2 + 2 * (RANK_COUNT[outs] > 1) + (needs_both != 0))


@step
def _use_of_last_card(board: Board, holding: int, kind: int) -> int:
    """Whether it paired a hole card, may have filled a flush or a straight, or did neither."""
    high, low = HOLDINGS[holding, 0] >> 2, HOLDINGS[holding, 1] >> 2
    rank, suit = board.last_card >> 2, board.last_card & 3
    if board.street == 1:
        return 0
    if kind >= STRAIGHT:
        if RANK_COUNT[of_suit(board.bits | HOLDING_BITS[holding], suit)] == 5:
            return 3
        outs = STRAIGHT_OUTS[board.earlier_ranks | 1 << high | 1 << low]
        if outs >> rank & 1 and RANK_COUNT[outs] < 13:
            return 2
    return int((1 << high | 1 << low) >> rank & 1)


@step
def holding_rows(board: Board, holding: int) -> Rows:
    first, second = HOLDINGS[holding, 0], HOLDINGS[holding, 1]
    high, low = first >> 2, second >> 2
    if not board.street:
        suited = int(first & 3 == second & 3)
        return (
            _STARTING_HAND + CELL_OF[holding],
            _HIGH + high,
            _LOW + low,
            _GAP + 6 * suited + min(high - low, 5),
            _SUITED_HIGH + 13 * suited + high,
            _PAIR_OR_NOT + (high == low),
        )
    kind, detail = made_hand(board, holding)
    bits, ranks, street = board.bits, board.ranks, board.street - 1
    if board.street == 3:  # what it was drawing to, which matters most if it missed
        bits, ranks = bits ^ CARD_BITS[board.last_card], board.earlier_ranks
    to_flush = _flush_draw(bits, HOLDING_BITS[holding], street == 0)
    to_straight = _straight_draw(ranks, high, low, street == 0) if kind < STRAIGHT else 0
    top = TOP_RANK[board.ranks]
    overcards = 0 if high == low else (high > top) + (low > top)
    return (
        _STARTED_WITH + CELL_OF[holding],
        _KIND + 3 * kind + street,
        _DETAIL + DETAILS * kind + min(detail, DETAILS - 1),
        _THREAT + THREATS * kind + board.threat,
        _DRAWS + 3 * (_STRAIGHT_DRAWS * to_flush + to_straight) + street,
        _OVERCARDS + 3 * (4 * overcards + _use_of_last_card(board, holding, kind)) + street,
    )


@step
def is_made(rows: Rows) -> bool:
    """Whether these rows, after the flop, are those of a pair or better."""
    return rows[1] >= _KIND + 3 * PAIR


@step
def is_weak(board: Board, rows: Rows) -> bool:
    """Whether these rows, after the flop, are those of less than second pair and no draw."""
    kind, draws = max(rows[1] - _KIND, 0) // 3, (rows[4] - _DRAWS) // 3
    has_no_draw = (draws // _STRAIGHT_DRAWS < 3) & (draws % _STRAIGHT_DRAWS < 2)
    return bool(BELOW_SECOND_PAIR >> kind & 1 & (has_no_draw | (board.street == 3)))


@step
def could_be_the_nuts(board: Board, rows: Rows) -> bool:
    """A quick test that all of the nuts pass, and few other holdings."""
    return bool((not board.street) | (rows[1] >= _KIND + 3 * TRIPS) | (board.trips != 0))


@step
def alike(board: Board, holding: int) -> int:
    """A number below `ALIKE`. Holdings share it if they differ only in suits that do not matter."""
    first, second = HOLDINGS[holding, 0] & 3, HOLDINGS[holding, 1] & 3
    fewest = 2 if board.street == 1 else 3  # on the board, for one card of that suit to matter
    if first == second:
        suits = (1 + first) * (RANK_COUNT[of_suit(board.bits, first)] >= fewest - 1)
    else:
        suits = ((first == board.suit) + 2 * (second == board.suit)) * (board.suited >= fewest)
    return int(5 * CELL_OF[holding] + suits)
