"""The passes over the hands, their result in integers, and how well that predicts other hands."""

from math import ceil
from typing import Any

import numpy as np

from bots.fitting.gradient import FloatWeights, add_gradient, climb, is_a_choice
from bots.fitting.hands import UNKNOWN, Hands
from bots.network import SCALE, WIDTH, Weights
from bots.network.cards import BOARD, read_board
from bots.network.public import HEADS, ROWS
from bots.network.scores import BETTING_SUMS, CARD_SUMS, fill_policy, prepare
from holdem.arrays import Floats, Ints, frozen
from holdem.holdings import COUNT, HOLDING_BITS
from holdem.kernels.betting import STATE, redo, start
from holdem.kernels.compiler import step, vectorised, widened
from holdem.workers import OnProgress

_HELD_OUT_ONE_IN, _MOST_HELD_OUT = 20, 10_000
_BATCH, _FEWEST_BATCHES = 256, 50  # hands in a step, and steps in a pass
_RATE, _WARM_UP = 0.006, 0.02  # the peak, and the share of the steps that lead up to it
_HEADS_UP_VISITS = 3  # in each pass, since there are few of those hands
_LARGEST = 8 * SCALE


def split(hands: int) -> tuple[Ints, Ints]:
    """The indexes of the hands to fit, and of those to hold out."""
    shuffled = np.random.default_rng(0).permutation(hands)
    held_out = min(hands // _HELD_OUT_ONE_IN, _MOST_HELD_OUT)
    return shuffled[held_out:], shuffled[:held_out]


def untrained(random: np.random.Generator) -> FloatWeights:
    rows, outputs = random.normal(0, 0.05, (ROWS, WIDTH)), random.normal(0, 0.1, (HEADS, 2, WIDTH))
    return FloatWeights(rows.astype(np.float32), outputs.astype(np.float32))


def fit(
    hands: Hands, indexes: Ints, population: Floats, passes: int, progress: OnProgress | None = None
) -> Weights:
    random = np.random.default_rng(0)
    network = untrained(random)
    gradient = FloatWeights(*map(np.zeros_like, network))
    moments = [np.zeros((2, part.size), np.float32) for part in network]
    guesses, is_used = np.full_like(hands.holdings, UNKNOWN), np.zeros(ROWS, bool)
    visits = np.repeat(indexes, np.where(hands.setups[indexes, 0] == 2, _HEADS_UP_VISITS, 1))
    batches = max(ceil(len(visits) / _BATCH), _FEWEST_BATCHES)
    steps = passes * batches
    for done in range(steps):
        if not done % batches:
            random.shuffle(visits)
        batch = visits[done % batches :: batches].copy()
        add_gradient(hands, batch, guesses, network, gradient, done << 32)
        if done < batches:
            is_used |= gradient.rows.any(axis=1)
        rate = _RATE * min((done + 1) / (_WARM_UP * steps), 1 - done / steps)
        for part, slope, means in zip(network, gradient, moments, strict=True):
            climb(part.ravel(), slope.ravel(), means, rate)
        if progress:
            progress((done + 1) / steps)
    network.rows[~is_used] = 0  # a context that never came up should add nothing
    rows, outputs = (np.rint(SCALE * part).clip(-_LARGEST, _LARGEST) for part in network)
    return Weights(frozen(rows.astype(np.int16)), frozen(outputs.astype(np.int16)), population)


@step
def _remove(ranges: Floats, bits: int) -> int:
    """Take these cards out of every range, and count the holdings that are left."""
    left = COUNT
    for holding in range(COUNT):
        if HOLDING_BITS[holding] & bits:
            left -= 1
            for seat in range(len(ranges)):
                ranges[seat, holding] = 0
    return left


def losses(hands: Hands, indexes: Ints, rows: Ints, outputs: Ints) -> Floats:
    """(hands, 4): the bits lost on its actions, from public facts alone, and their number; the
    bits gained on its shown cards over an even guess, and their number.
    """
    records = (
        np.zeros(1, STATE),
        np.zeros(1, BOARD),
        np.zeros(1, BETTING_SUMS),
        np.zeros(1, CARD_SUMS),
    )
    return _losses(records, hands, indexes, rows, outputs)


@vectorised
def _losses(records: Any, hands: Hands, indexes: Ints, rows: Ints, outputs: Ints) -> Floats:
    states, boards, turns, seen = records
    state, board, policy = states[0], boards[0], np.zeros((3, COUNT))
    found = np.zeros((len(indexes), 4))
    for index, hand in enumerate(indexes):
        first = hands.first_player[hand]
        images = hands.tendencies[first : hands.first_player[hand + 1]]
        ranges, street, left = np.ones((len(images), COUNT)), -1, COUNT
        start(state, hands.setups[hand])
        for place in range(hands.first_action[hand], hands.first_action[hand + 1]):
            code = widened(hands.actions[place])
            if state.street != street:
                street = state.street
                read_board(board, hands.boards[hand], street)
                left = _remove(ranges, board.bits)
            if is_a_choice(hands, first, state, code):
                seat, before, after = code >> 2, 0.0, 0.0
                prepare(turns[0], state, images[seat], images, rows)
                fill_policy(policy, turns[0], seen[0], board, rows, outputs)
                for holding in range(COUNT):
                    before += ranges[seat, holding]
                    ranges[seat, holding] *= policy[code & 3, holding]
                    after += ranges[seat, holding]
                found[index, 0] -= np.log2(after / before)
                found[index, 1] += 1
            redo(state, code)
        for seat in range(len(images)):
            shown = hands.holdings[first + seat]
            if street == 3 and shown != UNKNOWN and state.live >> seat & 1:
                found[index, 2] += np.log2(ranges[seat, shown] * left / ranges[seat].sum())
                found[index, 3] += 1
    return found
