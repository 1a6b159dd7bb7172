"""One player's pass over a street of a game that `holdem.solver.layout` has laid out.

The betting is walked with sixteen hands side by side. Showdowns cannot be, since each hand's sum
builds on the last, so there the numbers are transposed and sixteen terms of the payoff go side by
side instead. They share one ranking of the hands.
"""

from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from holdem.arrays import WIDTH, Floats, Ints, Places, Singles
from holdem.kernels.compiler import hot_step, step, widened
from holdem.kernels.lanes import Lanes, every, if_above, load, prefetch, store, transpose

if TYPE_CHECKING:
    from holdem.solver.layout import Side, Work

# What a pass does once it has the opponent's reach: nothing; update the player's regrets; value
# their strategy; value their best response; or replace their strategy with that.
REACH, TRAIN, FOLLOW, BEST, RESPOND = range(5)

Discounts: TypeAlias = tuple[float, float, float]  # of good regrets, bad ones, and the average
Tables: TypeAlias = tuple[Singles, Singles, Singles]  # the player's, the opponent's, their average

MOST_OPTIONS = 3
_U = np.uint64  # an unsigned index is spared the test for being negative
_TRACE = 1e-4  # of reach, so that a hand has an average strategy even where it never goes
_TINY = 1e-20  # Anything smaller counts as 0, since processors are slow with the smallest floats.


@hot_step
def _shares(table: Singles, first: int, count: int) -> tuple[Lanes, Lanes, Lanes]:
    """A choice's chances: in proportion to its positive entries, or equal if it has none."""
    zero, tiny = every(0), every(_TINY)
    a = load(table, first - 1)
    b = load(table, first) if count > 1 else zero
    c = load(table, first + 1) if count > 2 else zero
    a, b, c = if_above(a, tiny, a, zero), if_above(b, tiny, b, zero), if_above(c, tiny, c, zero)
    total = a + b + c
    extra = if_above(total, zero, zero, every(1))
    scale = every(1) / if_above(total, zero, total, every(count))
    return (a + extra) * scale, (b + extra) * scale, (c + extra) * scale


@hot_step
def _spread(choices: Places, table: Singles, average: Singles, kept: float, reach: Singles) -> None:
    """Carry the reach in row 0 down to every row, and add it to the average unless `kept` is -1."""
    for choice in range(len(choices)):
        parent, first, count = choices[choice, 0], choices[choice, 1], choices[choice, 2]
        shares, here = _shares(table, first, count), load(reach, parent)
        for option in range(MOST_OPTIONS):
            if option < count:
                row, share = first + option, shares[option]
                store(reach, row, here * share)
                if kept >= 0:
                    earlier = load(average, row - 1)
                    earlier = if_above(earlier, every(_TINY), earlier * every(kept), every(0))
                    store(average, row - 1, earlier + (here + every(_TRACE)) * share)


@hot_step
def _unblocked(total: Lanes, by_card: Singles, cards: Places, hand: int | np.uint64) -> Lanes:
    """A sum over the opponent's hands, less those that hold either of this hand's cards."""
    return total - load(by_card, cards[hand, 0]) - load(by_card, cards[hand, 1])


@step
def _show_down(
    own: "Side", other: "Side", deal: int, scales: Singles, bundle: int, work: "Work", soon: Tables
) -> None:
    """Turn sixteen terms for each of the opponent's hands into payoffs for each of the player's.

    This waits for no memory, so meanwhile it sends for the tables that are wanted `soon`.
    """
    cards, their_cards, twins = own.cards[deal], other.cards[deal], own.twins[deal]
    ends, their_ends = own.ends[deal], other.ends[deal]
    terms, payoffs, by_card = work.terms[bundle], work.payoffs[bundle], work.by_card[bundle]
    if_beaten, always = load(scales, 0), load(scales, 1)
    total, pace, their_pace = every(0), _U(len(soon[0])), _U(len(soon[1]))
    for card in range(len(by_card)):
        store(by_card, card, total)
    for tie in range(1, own.ties[deal]):  # A beaten hand counts twice, and one that ties once.
        start, end = _U(ends[tie - 1]), _U(ends[tie])
        for hand in range(start, end):
            prefetch(soon[0], hand * pace // _U(WIDTH))
            store(payoffs, hand, _unblocked(total, by_card, cards, hand))
        for hand in range(_U(their_ends[tie - 1]), _U(their_ends[tie])):
            prefetch(soon[1], hand * their_pace // _U(WIDTH))
            prefetch(soon[2], hand * their_pace // _U(WIDTH))
            term, high, low = load(terms, hand), their_cards[hand, 0], their_cards[hand, 1]
            total = total + term
            store(by_card, high, load(by_card, high) + term)
            store(by_card, low, load(by_card, low) + term)
        for hand in range(start, end):
            twin = load(terms, twins[hand])  # The very same hand was taken away twice.
            beaten = load(payoffs, hand) + _unblocked(total, by_card, cards, hand) + twin
            store(payoffs, hand, if_beaten * beaten + always * twin)
    for card in range(52):
        store(by_card, card, always * load(by_card, card))
    store(by_card, 52, always * total)


@hot_step
def _gather(
    choices: Places, table: Singles, job: int, discounts: Discounts, values: Singles
) -> None:
    """Carry the values of the last rows up to row 0."""
    zero, good, bad = every(0), every(discounts[0]), every(discounts[1])
    for choice in range(len(choices) - 1, -1, -1):
        parent, first, count = choices[choice, 0], choices[choice, 1], choices[choice, 2]
        a = load(values, first)
        b = load(values, first + 1) if count > 1 else zero
        c = load(values, first + 2) if count > 2 else zero
        if job <= FOLLOW:
            shares = _shares(table, first, count)
            value = shares[0] * a + shares[1] * b + shares[2] * c
        else:
            value = if_above(b, a, b, a) if count > 1 else a
            value = if_above(c, value, c, value) if count > 2 else value
        store(values, parent, load(values, parent) + value)
        for option in range(MOST_OPTIONS):
            if option < count:
                row, its_value = first + option, (a, b, c)[option]
                entry = load(table, row - 1)
                if job == TRAIN:
                    if_bad = if_above(every(-_TINY), entry, entry * bad, zero)
                    entry = if_above(entry, zero, entry * good, if_bad)
                    store(table, row - 1, entry + (its_value - value))
                elif job == RESPOND:  # Between moves of equal value, it keeps the mix that it had.
                    entry = entry + every(_TRACE * _TRACE)
                    store(table, row - 1, if_above(value, its_value, zero, entry))


@step
def _send(
    own: "Side", other: "Side", deal: int, line: int, tables: Tables, kept: float, work: "Work"
) -> None:
    """Follow the opponent's strategy, and make of their reach the terms of the player's payoff."""
    choices, hands = other.choices[line, : other.sizes[line, 0]], other.hands[deal]
    table, average = tables[1][deal, line], tables[2][deal, line]
    rows, factors, is_first = own.rows[line], own.factors[line], not len(work.arriving)
    if not is_first:
        arriving, entry = work.arriving[line], work.entry
        for place in range(len(hands)):
            entry[_U(place // WIDTH), _U(place % WIDTH)] = arriving[hands[place]]
    for block in range(len(table)):
        reach, start = work.reach[block * is_first], block * WIDTH
        store(reach, 0, load(work.entry, block))
        _spread(choices, table[block], average[block], kept, reach)
        weights = load(other.weights[deal], block)
        for bundle in range(own.sizes[line, 1]):
            terms = work.terms[bundle]
            for lane in range(WIDTH):
                term = bundle * WIDTH + lane
                one = every(factors[term, 0]) * load(reach, rows[term, 1])
                two = every(factors[term, 1]) * load(reach, rows[term, 2])
                store(terms, start + lane, weights * (one + two))
            transpose(terms, start)


@step
def _receive(
    own: "Side", deal: int, line: int, table: Singles, job: int, discounts: Discounts, work: "Work"
) -> None:
    """Give each payoff to its row, and do the job on the way up the player's own choices."""
    choices, hands, rows = own.choices[line, : own.sizes[line, 0]], own.hands[deal], own.rows[line]
    totals, share, is_first = work.totals[line], work.chances[deal], not len(work.arriving)
    for block in range(len(table)):
        values, start = work.values[block * is_first], block * WIDTH
        for row in range(len(values)):
            store(values, row, load(work.later[block * is_first], row))
        for bundle in range(own.sizes[line, 1]):
            payoffs, by_card, square = work.payoffs[bundle], work.by_card[bundle], work.square
            total = load(by_card, 52)
            for lane in range(WIDTH):
                met = _unblocked(total, by_card, own.cards[deal], _U(start + lane))
                store(square, lane, load(payoffs, start + lane) + met)
            transpose(square, 0)
            for lane in range(WIDTH):
                row = rows[bundle * WIDTH + lane, 0]
                store(values, row, load(values, row) + load(square, lane))
        _gather(choices, table[block], job, discounts, values)
        if not is_first:
            for lane in range(WIDTH):
                totals[hands[_U(start + lane)]] += np.int64(share * values[0, lane])


@step
def walk(
    own: "Side",
    other: "Side",
    tables: Tables,
    job: int,
    discounts: Discounts,
    work: "Work",
    start: int,
    stop: int,
) -> None:
    """Do a job for every line of the deals from `start` to `stop`, which no other thread has."""
    kept, lines = discounts[2] if job == TRAIN else -1.0, len(own.sizes)
    for deal in range(start, stop):
        for line in range(lines):
            _send(own, other, deal, line, tables, kept, work)
            if job == REACH:
                continue
            table = tables[0][deal, line]
            then = divmod(min(deal * lines + line + 1, stop * lines - 1), lines)
            soon = table[0], tables[1][then][0], tables[2][then][0]
            for bundle in range(own.sizes[line, 1]):
                _show_down(own, other, deal, own.scales[line, bundle], bundle, work, soon)
            _receive(own, deal, line, table, job, discounts, work)


@step
def train_one_street(
    sides: tuple["Side", "Side"],
    tables: tuple[Tables, Tables],
    discounts: Floats,
    work: tuple["Work", "Work"],
) -> None:
    """An iteration for each row of `discounts`. Calls from Python would add half to the time."""
    job, start, stop = widened(TRAIN), widened(0), widened(1)
    for at in range(len(discounts)):
        rates = discounts[at, 0], discounts[at, 1], discounts[at, 2]
        for player in range(2):
            own, other = sides[player], sides[1 - player]
            walk(own, other, tables[player], job, rates, work[player], start, stop)


@step
def add_up_met(cards: Ints, their_cards: Ints, weights: Floats, room: Floats, met: Floats) -> None:
    """`met` (rows, hands) is each row of the opponent's weights, summed over what a hand can meet.

    `room` is (52, 52) zeros. It holds each holding's weight, and each card's on the diagonal.
    """
    for row in range(len(weights)):
        total = 0.0
        for card in range(52):
            room[card, card] = 0
        for hand in range(len(their_cards)):
            high, low, weight = (
                _U(their_cards[hand, 0]),
                _U(their_cards[hand, 1]),
                weights[row, hand],
            )
            total += weight
            room[high, low] = weight
            room[high, high] += weight
            room[low, low] += weight
        for hand in range(len(cards)):
            high, low = _U(cards[hand, 0]), _U(cards[hand, 1])
            left = total - room[high, high] - room[low, low] + room[high, low]
            met[row, hand] = left if left > 1e-13 * total else 0  # Less is only rounding.
