"""The value of five to seven cards, from 1 (7-5-4-3-2) to 7,462 (a royal flush).

It is looked up in tables that are built when this is first imported.
Each card has a 64-bit key and a hand's key is their sum. The low 16 bits count the cards of each
suit. The high bits add up one arbitrary number for each rank, so they are already a hash of the
hand's ranks. The top 14 bits choose a bucket, and the bucket's displacement moves its hands to
slots that no other hand uses.
"""

import numpy as np

from holdem.arrays import Ints, frozen
from holdem.cards import DECK, rank_of, suit_of
from holdem.holdings import CARD_BITS, HOLDINGS
from holdem.kernels.compiler import inlined, kernel
from holdem.streams import Stream

BUCKET_SHIFT, BUCKETS = 50, 1 << 14
SLOT_SHIFT, SLOTS = 33, 1 << 17

_RANK_SETS = np.arange(1 << 13)  # every set of ranks, as bits
_HAS_RANK = (_RANK_SETS[:, None] >> np.arange(13)) & 1
_SIZE = _HAS_RANK.sum(axis=1)
_HIGHEST = (_HAS_RANK << np.arange(13)).max(axis=1)


def _top(ranks: Ints, count: int) -> Ints:
    """The highest few of each set of ranks."""
    kept = np.zeros_like(ranks)
    for _ in range(count):
        kept |= _HIGHEST[ranks & ~kept]
    return kept


def _straights() -> Ints:
    """For each set of ranks, the rank that tops its best straight, or 0."""
    tops = np.zeros_like(_RANK_SETS)
    for top in range(3, 13):
        run = 0b1_0000_0000_1111 if top == 3 else 0b11111 << (top - 4)
        tops[_RANK_SETS & run == run] = top
    return tops


STRAIGHT_TOP = frozen(_straights().astype(np.int8))


def _score(category: int, deciding: Ints, kickers: Ints | int = 0) -> Ints:
    """A sortable number. Sets of ranks of one size compare as their bits do."""
    return category << 26 | deciding.astype(np.int64) << 13 | kickers


def _rank_patterns() -> Ints:
    """(73775, 13): every way to hold five to seven cards, as a count for each rank."""
    patterns = np.zeros((1, 13), np.int8)
    for rank in range(13):
        room = 7 - patterns.sum(axis=1)
        grown = [patterns[room >= count] for count in range(5)]
        for count, rows in enumerate(grown):
            rows[:, rank] = count
        patterns = np.concatenate(grown)
    return patterns[patterns.sum(axis=1) >= 5]  # type: ignore[no-any-return]


def _unsuited_scores(patterns: Ints) -> Ints:
    rank_sets: list[Ints] = [(patterns > n) @ (1 << np.arange(13)) for n in range(4)]
    held, pairs, trips, quads = rank_sets
    trip, two_pair, straight = _top(trips, 1), _top(pairs, 2), STRAIGHT_TOP[held]
    best_first = [
        (quads > 0, _score(7, quads, _top(held & ~quads, 1))),
        ((trips > 0) & (_SIZE[pairs] > 1), _score(6, trip, _top(pairs & ~trip, 1))),
        (straight > 0, _score(4, straight)),
        (trips > 0, _score(3, trip, _top(held & ~trip, 2))),
        (_SIZE[pairs] > 1, _score(2, two_pair, _top(held & ~two_pair, 1))),
        (pairs > 0, _score(1, pairs, _top(held & ~pairs, 3))),
    ]
    conditions, scores = zip(*best_first, strict=True)
    best: Ints = np.select(conditions, scores, _score(0, _top(held, 5)))
    return best


@kernel
def _displace(buckets: Ints, slots: Ints) -> Ints:
    """Give each bucket the first displacement that fits. Its hands must be adjacent."""
    displacements = np.zeros(BUCKETS, np.int32)
    taken = np.zeros(SLOTS, np.bool_)
    start = 0
    while start < len(buckets):
        end = start
        while end < len(buckets) and buckets[end] == buckets[start]:
            end += 1
        shift, hand = 0, start
        while hand < end:
            if taken[slots[hand] ^ shift]:
                shift, hand = shift + 1, start
            else:
                hand += 1
        for hand in range(start, end):
            taken[slots[hand] ^ shift] = True
        displacements[buckets[start]] = shift
        start = end
    return displacements


def _build() -> tuple[Ints, Ints, Ints, Ints, Ints]:
    patterns = _rank_patterns()
    unsuited = _unsuited_scores(patterns)
    suited = np.where(STRAIGHT_TOP > 0, _score(8, STRAIGHT_TOP), _score(5, _top(_RANK_SETS, 5)))
    scores = np.unique(np.concatenate([unsuited, suited[_SIZE >= 5]]))

    stream = Stream("rank keys")
    while True:  # until no two patterns share both bucket and slot
        rank_keys = np.array([stream.seed() >> 16 << 17 for _ in range(13)], np.uint64)
        keys = patterns.astype(np.uint64) @ rank_keys
        if np.diff(np.sort(keys >> SLOT_SHIFT)).all():
            break
    buckets = (keys >> BUCKET_SHIFT).astype(np.int64)
    slots = (keys >> SLOT_SHIFT).astype(np.int64) % SLOTS
    fullest_first = np.lexsort((buckets, -np.bincount(buckets)[buckets]))
    displacements = _displace(buckets[fullest_first], slots[fullest_first])

    values = np.zeros(SLOTS, np.int16)
    values[slots ^ displacements[buckets]] = np.searchsorted(scores, unsuited) + 1
    flushes = (np.searchsorted(scores, suited) + 1).astype(np.int16)
    suit_keys = np.array([1 << 4 * suit_of(card) for card in DECK])
    card_keys = rank_keys.view(np.int64)[[rank_of(card) for card in DECK]] + suit_keys
    categories = np.concatenate([[0], scores >> 26]).astype(np.int8)
    return card_keys, displacements, values, flushes, categories


CARD_KEYS, DISPLACEMENTS, VALUES, FLUSH_VALUES, CATEGORY_OF = map(frozen, _build())
HOLDING_KEYS = frozen(CARD_KEYS[HOLDINGS].sum(axis=1))


@inlined
def _flush_in(key: int) -> int:
    return (key + 0x3333) & 0x8888  # a suit's count of five or more carries into its top bit


@inlined
def value(key: int, bits: int) -> int:
    """`key` is the sum of the cards' keys and `bits` the union of their bits."""
    flush = _flush_in(key)
    if flush:  # Seven cards cannot hold a flush as well as a full house or quads.
        suit = (flush > 0x8) + (flush > 0x80) + (flush > 0x800)
        found: int = FLUSH_VALUES[(bits >> 16 * suit) & 0x1FFF]
    else:
        displacement = DISPLACEMENTS[(key >> BUCKET_SHIFT) & (BUCKETS - 1)]
        found = VALUES[((key >> SLOT_SHIFT) ^ displacement) & (SLOTS - 1)]
    return found


@inlined
def add_up(cards: Ints) -> tuple[int, int]:
    key = bits = 0
    for index in range(len(cards)):
        card = np.uint8(cards[index])  # unsigned, to spare the test for a negative index
        key += CARD_KEYS[card]
        bits |= CARD_BITS[card]
    return key, bits


@kernel
def evaluate_rows(hands: Ints) -> Ints:
    values = np.empty(len(hands), np.int16)
    for row in range(len(hands)):
        key = bits = 0
        for place in range(7):  # a fixed count, so that the loop is unrolled
            if place < hands.shape[1]:
                key += CARD_KEYS[np.uint8(hands[row, place])]
        if _flush_in(key):
            key, bits = add_up(hands[row])
        values[row] = value(key, bits)
    return values
