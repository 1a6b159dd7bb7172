"""How well finished weights predict hands, by the code that the bots play with."""

from typing import Any

import numpy as np

from bots.brains.sliders_2.board import BOARD, read_board
from bots.brains.sliders_2.network import SEEN, TURN, fill_policy, prepare
from bots.fitting.gradient import is_a_choice
from bots.fitting.hands import UNKNOWN, Hands
from holdem.arrays import Floats, Ints
from holdem.holdings import COUNT, HOLDING_BITS
from holdem.kernels.betting import STATE, redo, start
from holdem.kernels.compiler import step, vectorised, widened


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
    records = np.zeros(1, STATE), np.zeros(1, BOARD), np.zeros(1, TURN), np.zeros(1, SEEN)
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
