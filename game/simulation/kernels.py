"""Whole hands between bots that have weights, dealt and played exactly as `TrainingHand` does."""

from typing import Any

import numpy as np

from bots.compiled import BETTING_SUMS, CARD_SUMS, SeatWeights, choose, look, prepare
from bots.network.cards import BOARD, read_board
from bots.network.scores import CERTAIN
from holdem.arrays import Ints, aligned, frozen
from holdem.holdings import HOLDING_BITS
from holdem.kernels.betting import FOLD, NOBODY, RAISE, SEAT_COUNT, STATE, State, apply, start
from holdem.kernels.compiler import kernel, step, widened
from holdem.kernels.evaluate import HOLDING_KEYS, value
from holdem.kernels.pots import settle
from holdem.kernels.streams import STREAM, add_name, add_number, restart, shuffle_top, word

STATISTICS = ("vpip", "pfr", "bets", "showdown")  # of holdem.statistics
_VPIP, _PFR, _BETS, _SHOWDOWN = range(len(STATISTICS))
_TIMES, _CHANCES = range(2)
_DECK, _BOT = (frozen(np.array(list(name))) for name in (b"deck", b"bot"))
_TO_A_DRAW = np.uint64(2**64 // CERTAIN)


@step
def _count_action(counts: Ints, street: int, move: int, has_paid: bool) -> None:
    if street:
        counts[_BETS, _TIMES] += move == RAISE
        counts[_BETS, _CHANCES] += has_paid
    else:
        counts[_VPIP, _CHANCES] = counts[_PFR, _CHANCES] = 1
        counts[_VPIP, _TIMES] |= has_paid
        counts[_PFR, _TIMES] |= move == RAISE
        counts[_SHOWDOWN, _CHANCES] = move != FOLD


@step
def _count_ending(counts: Ints, state: State, seat: int) -> None:
    has_stayed = counts[_SHOWDOWN, _CHANCES] != 0 or not counts[_VPIP, _CHANCES]
    counts[_SHOWDOWN, _CHANCES] = state.street > 0 and has_stayed
    counts[_SHOWDOWN, _TIMES] = SEAT_COUNT[state.live] > 1 and state.live >> seat & 1 != 0


def play_hands(
    setup: Ints, seed: int, numbers: Ints, own: Ints, seen: Ints, weights: SeatWeights
) -> tuple[Ints, Ints, int]:
    """Each chair's result in each hand, its rates of `STATISTICS`, and the flops dealt.

    `own` has each chair's tendencies, and `seen` those that the others take it to have.
    `weights` is by chair too.
    """
    kinds = STATE, BOARD, BETTING_SUMS, CARD_SUMS, STREAM
    records = tuple(aligned(np.zeros(len(own), kind)) for kind in kinds)
    return _play_hands(records, setup, seed, numbers, own, seen, weights)


@kernel
def _play_hands(
    records: Any,
    setup: Ints,
    seed: int,
    numbers: Ints,
    own: Ints,
    seen: Ints,
    weights: SeatWeights,
) -> tuple[Ints, Ints, int]:
    size, flops = len(own), 0
    nets, totals = np.zeros((len(numbers), size), np.int64), np.zeros((size, 4, 2), np.int64)
    state, board, turn, cards = records[0][0], records[1][0], records[2][0], records[3]
    stream = records[4][0]
    counts, images = np.zeros((size, 4, 2), np.int64), np.zeros((size, 4), np.int64)
    chairs, holdings = np.zeros(size, np.int64), np.zeros(size, np.int64)
    values, net, deck = np.zeros(size, np.int64), np.zeros(size, np.int64), np.zeros(52, np.int64)
    add_number(stream, seed)
    of_seed = stream.length

    for index, number in enumerate(numbers):
        restart(stream, of_seed)
        add_number(stream, number)
        of_hand = stream.length
        add_name(stream, _DECK)
        shuffle_top(stream, deck, 5 + 2 * size)
        restart(stream, of_hand)
        add_name(stream, _BOT)
        of_bots = stream.length
        for seat in range(size):
            chairs[seat] = chair = (number + (size == 2) + seat) % size
            first, second = deck[5 + 2 * chair], deck[6 + 2 * chair]
            high = max(first, second)
            holdings[seat] = high * (high - 1) // 2 + min(first, second)
            for slider in range(4):
                images[seat, slider] = seen[chair, slider]

        start(state, setup)
        board.street = NOBODY
        while state.to_act != NOBODY:
            seat, street, pot = state.to_act, state.street, state.pot
            if board.street != street:
                read_board(board, deck, street)
            restart(stream, of_bots)
            add_number(stream, chairs[seat])
            add_number(stream, street)
            add_number(stream, state.price)
            draw = widened(word(stream) // _TO_A_DRAW)
            brain = weights.brain_of[chairs[seat]]
            prepare(turn, state, own[chairs[seat]], images, weights, brain)
            if not state.lines[street, seat]:  # It has not seen these cards yet.
                look(cards[seat], board, holdings[seat], weights, brain)
            move = choose(turn, cards[seat], board, holdings[seat], draw, weights, brain)
            apply(state, move)
            _count_action(counts[seat], street, move, state.pot > pot)

        if SEAT_COUNT[state.live] > 1:
            read_board(board, deck, state.street)
            for seat in range(size):
                key, bits = HOLDING_KEYS[holdings[seat]], HOLDING_BITS[holdings[seat]]
                values[seat] = value(board.key + key, board.bits | bits)
        settle(state, values, net)
        flops += state.street > 0
        for seat in range(size):
            nets[index, chairs[seat]] = net[seat]
            _count_ending(counts[seat], state, seat)
            for statistic in range(4):
                for part in range(2):
                    totals[chairs[seat], statistic, part] += counts[seat, statistic, part]
                    counts[seat, statistic, part] = 0
    return nets, totals, flops
