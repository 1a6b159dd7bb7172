"""What the network sees in the cards: the board, the made hand, and the rows that they select.

Each is found in constant time. A set of ranks is an integer with one bit a rank.
"""

from itertools import accumulate
from typing import Any, TypeAlias

import numpy as np

from holdem.arrays import Ints, frozen
from holdem.holdings import CARD_BITS, CELL_OF, COUNT, HOLDING_BITS, HOLDINGS
from holdem.kernels.compiler import step
from holdem.kernels.evaluate import CARD_KEYS, CATEGORY_OF, HOLDING_KEYS, STRAIGHT_TOP, value

Board: TypeAlias = Any  # one record of BOARD
BOARD = np.dtype(
    [
        (name, np.int64)
        for name in (
            *("street", "key", "bits", "last_card", "card_before"),
            "value",  # on the river, and 0 before it
            *("ranks", "pairs", "trips", "earlier_ranks"),  # sets; trips are among the pairs
            *("suited", "suit"),  # the most cards of one suit, and which
            *("pairing", "connection", "height", "change", "threat"),  # numbered kinds of each
        )
    ]
)
PAIRINGS, CONNECTIONS, HEIGHTS, CHANGES, THREATS = 5, 6, 5, 36, 12
ALL_RANKS = 0x1FFF

_SETS = np.arange(ALL_RANKS + 1)
RANK_COUNT = frozen(np.bitwise_count(_SETS).astype(np.int8))
TOP_RANK = frozen(np.array([ranks.bit_length() - 1 for ranks in range(ALL_RANKS + 1)], np.int8))
_RUNS = np.array([0b1_0000_0000_1111, *(0b11111 << low for low in range(9))])
_IN_RUN = RANK_COUNT[_SETS[:, None] & _RUNS]  # (8192, 10): the cards held of each straight
MOST_IN_A_RUN = frozen(_IN_RUN.max(axis=1))
RUNS_OF_THREE = frozen((_IN_RUN >= 3).sum(axis=1).astype(np.int8))
BEST_STRAIGHT = frozen(((_IN_RUN >= 3) * np.arange(3, 13)).max(axis=1).astype(np.int8))
_RANKS = 1 << np.arange(13)
STRAIGHT_OUTS = frozen(((STRAIGHT_TOP[_SETS[:, None] | _RANKS] > 0) @ _RANKS).astype(np.int16))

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

_FLUSH_DRAWS, _STRAIGHT_DRAWS = 8, 6
_BEFORE_THE_FLOP = 169, 13, 13, 2 * 6, 2 * 13, 2
_AFTER_IT = 169, 3 * KINDS, DETAILS * KINDS, THREATS * KINDS, 3 * _FLUSH_DRAWS * _STRAIGHT_DRAWS, 36
*_FIRST_ROWS, HOLDING_ROWS = accumulate(_BEFORE_THE_FLOP + _AFTER_IT, initial=0)
_STARTING_HAND, _HIGH, _LOW, _GAP, _SUITED_HIGH, _PAIR_OR_NOT = _FIRST_ROWS[:6]
_STARTED_WITH, _KIND, _DETAIL, _THREAT, _DRAWS, _OVERCARDS = _FIRST_ROWS[6:]

ALIKE = 5 * 169
Rows = tuple[int, int, int, int, int, int]


@step
def of_suit(bits: int, suit: int) -> int:
    """The ranks of one suit among some cards."""
    return bits >> 16 * suit & ALL_RANKS


@step
def ranks_above(ranks: int, rank: int) -> int:
    count: int = RANK_COUNT[ranks >> (rank + 1)]
    return count


@step
def _pairing(board: Board) -> int:
    if board.trips:
        return 4
    if RANK_COUNT[board.pairs] != 1:
        return 3 if board.pairs else 0
    return 2 if TOP_RANK[board.pairs] == TOP_RANK[board.ranks] else 1


@step
def _change(board: Board) -> int:
    """What the turn or river card did: to the ranks, to a flush, and to a straight."""
    rank, before = board.last_card >> 2, board.earlier_ranks
    above = ranks_above(before, rank)
    to_ranks = (2 if above else 3) if before >> rank & 1 else int(above == 0)
    to_flush = min(max(RANK_COUNT[of_suit(board.bits, board.last_card & 3)] - 2, 0), 2)
    to_straight = int(RUNS_OF_THREE[board.ranks] > RUNS_OF_THREE[before])
    if MOST_IN_A_RUN[board.ranks] > max(MOST_IN_A_RUN[before], 3):
        to_straight = 2
    return int(9 * to_ranks + 3 * to_flush + to_straight)


@step
def read_board(board: Board, cards: Ints, street: int) -> None:
    """Fill in the record for as many of these cards as the street shows."""
    board.street = street
    board.key = board.bits = board.last_card = board.card_before = board.earlier_ranks = 0
    board.ranks = board.pairs = board.trips = board.suited = board.suit = 0
    for place in range(street + 2 if street else 0):
        card = cards[place]
        rank = 1 << (card >> 2)
        board.key += CARD_KEYS[card]
        board.bits |= CARD_BITS[card]
        board.card_before, board.last_card, board.earlier_ranks = board.last_card, card, board.ranks
        board.trips |= board.pairs & rank
        board.pairs |= board.ranks & rank
        board.ranks |= rank
        if RANK_COUNT[of_suit(board.bits, card & 3)] > board.suited:
            board.suited, board.suit = board.suited + 1, card & 3
    board.value = value(board.key, board.bits) if street == 3 else 0

    in_a_run = MOST_IN_A_RUN[board.ranks]
    board.pairing = _pairing(board)
    board.connection = in_a_run if in_a_run > 3 else min(RUNS_OF_THREE[board.ranks], 3)
    board.height = min(12 - TOP_RANK[board.ranks], HEIGHTS - 1)
    board.change = _change(board) if street > 1 else 0
    to_flush = min(max(board.suited - 2, 0), 2)
    board.threat = 4 * to_flush + 2 * (in_a_run > 3) + (board.pairs > 0)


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


@step
def flush_draw(board_bits: int, hole_bits: int, has_backdoors: bool) -> int:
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
    to_flush = flush_draw(bits, HOLDING_BITS[holding], street == 0)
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
