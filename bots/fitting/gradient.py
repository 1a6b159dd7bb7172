"""The gradient of the chance of what people did, in floats.

Shown hands alone would teach a brain never to fold, so every hand counts. A player whose cards
stayed hidden keeps one guessed holding. Each visit redraws it from among itself and some random
others, in proportion to the chance of the player's whole line, which leaves the right distribution
over their holdings unchanged. The gradient is then taken as if the guess had been shown.

The coach lives by its ranges, so the chance of a shown holding given its line counts `_ON_SHOWN`
times more. The gradient of that is the shown holding's, less that of a guess drawn in the same way.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bots.fitting.hands import UNKNOWN, Hands
from bots.network import UNIT, WIDTH
from bots.network.cards import BOARD, Rows, holding_rows, read_board
from bots.network.public import DECISION, FEATURES, INPUTS, describe
from holdem.arrays import Ints
from holdem.holdings import CARD_BITS, COUNT, HOLDING_BITS
from holdem.kernels.betting import FOLD, RAISE, STATE, State, redo, start, to_call
from holdem.kernels.compiler import kernel, step, vectorised, vectorised_step, widened
from holdem.kernels.dice import below, fraction
from holdem.kernels.evaluate import HOLDING_KEYS, value

_F = np.float32
_CANDIDATES = 16
_ON_SHOWN = 2.0
_DECAY, _NOISE = _F(0.05), _F(0.3)  # a gradient well below the noise moves its weight less
_MOST_TURNS = 100  # of one hand; the rest of a longer raising war is left out
_TURN = np.dtype(
    [
        *[(name, _F, WIDTH) for name in ("public", "active")],
        ("decision", DECISION),
        *[(name, np.int64) for name in ("seat", "street", "move")],
    ],
    align=True,
)


class FloatWeights(NamedTuple):
    rows: NDArray[np.float32]
    outputs: NDArray[np.float32]


@step
def is_a_choice(hands: Hands, first_player: int, state: State, code: int) -> bool:
    """Not so a departure, or a fold out of turn or when checking is free."""
    if code & 3 != FOLD:
        return True
    seat = code >> 2
    return seat == state.to_act and to_call(state) > 0 and not hands.departed[first_player + seat]


@vectorised_step
def _add_public(turn: Any, rows: Any) -> None:
    decision, public = turn.decision, turn.public
    for unit in range(WIDTH):
        public[unit] = 0
    for place in range(FEATURES):
        row = np.uint32(decision.rows[place])
        for unit in range(WIDTH):
            public[unit] += rows[row, unit]
    for place in range(INPUTS):
        row, amount = np.uint32(decision.first_input_row + place), _F(decision.inputs[place] / UNIT)
        for unit in range(WIDTH):
            public[unit] += amount * rows[row, unit]


@vectorised_step
def _forward(turn: Any, own: Rows, network: FloatWeights) -> tuple[float, float, float]:
    """The chances of folding, of raising if it could, and of the move that was made."""
    rows, outputs, head = network.rows, network.outputs, np.uint32(turn.decision.head)
    a, b, c = np.uint32(own[0]), np.uint32(own[1]), np.uint32(own[2])
    d, e, f = np.uint32(own[3]), np.uint32(own[4]), np.uint32(own[5])
    public, active = turn.public, turn.active
    fold_score = raise_score = _F(0)
    for unit in range(WIDTH):
        total = public[unit] + rows[a, unit] + rows[b, unit] + rows[c, unit]
        total += rows[d, unit] + rows[e, unit] + rows[f, unit]
        active[unit] = total = total if total > 0 else _F(0)
        fold_score += total * outputs[head, 0, unit]
        raise_score += total * outputs[head, 1, unit]
    folding = np.exp(min(fold_score, _F(30))) if turn.decision.to_call else _F(0)
    raising = np.exp(min(raise_score, _F(30)))
    whole = _F(1) + folding + raising
    calling = _F(1) if turn.decision.can_raise else _F(1) + raising
    made = folding if turn.move == FOLD else raising if turn.move == RAISE else calling
    return folding / whole, raising / whole, made / whole


@vectorised_step
def _backward(
    turn: Any, own: Rows, weight: float, network: FloatWeights, gradient: FloatWeights
) -> None:
    folding, raising, made = _forward(turn, own, network)
    decision, head, active = turn.decision, np.uint32(turn.decision.head), turn.active
    raised = _F(turn.move == RAISE)
    if turn.move != FOLD and not decision.can_raise:
        raised = _F(raising / made)  # the chance that this call stood for a raise
    to_fold = _F(weight * ((turn.move == FOLD) - folding))
    to_raise = _F(weight * (raised - raising))
    outputs, by_output, by_row = network.outputs, gradient.outputs, gradient.rows
    for unit in range(WIDTH):
        by_output[head, 0, unit] += to_fold * active[unit]
        by_output[head, 1, unit] += to_raise * active[unit]
    for unit in range(WIDTH):
        slope = to_fold * outputs[head, 0, unit] + to_raise * outputs[head, 1, unit]
        active[unit] = slope if active[unit] > 0 else _F(0)
    for place in range(len(own) + FEATURES):
        row = np.uint32(own[place] if place < len(own) else decision.rows[place - len(own)])
        for unit in range(WIDTH):
            by_row[row, unit] += active[unit]
    for place in range(INPUTS):
        row, amount = np.uint32(decision.first_input_row + place), _F(decision.inputs[place] / UNIT)
        for unit in range(WIDTH):
            by_row[row, unit] += amount * active[unit]


@step
def _redraw(
    turns: Any,
    line: Ints,
    boards: Any,
    guess: int,
    seen: int,
    lost_to: int,
    network: Any,
    dice: int,
) -> int:
    """The candidate whose chance is the largest multiple of an exponential draw.

    That picks each in proportion to its chance, and a candidate can be dropped in mid-line.
    """
    best, chosen, river = 0.0, guess, boards[3]
    for candidate in range(_CANDIDATES):
        holding = widened(below(dice + 2 * candidate, COUNT))
        if not candidate and guess != UNKNOWN:
            holding = widened(guess)
        bits = HOLDING_BITS[holding]
        if bits & seen:
            continue
        if lost_to and value(river.key + HOLDING_KEYS[holding], river.bits | bits) >= lost_to:
            continue
        score = -1 / np.log(fraction(dice + 2 * candidate + 1) + 1e-17)
        for place in range(len(line)):
            if score > best:
                turn = turns[line[place]]
                score *= _forward(turn, holding_rows(boards[turn.street], holding), network)[2]
        if score > best:
            best, chosen = score, holding
    return chosen


@step
def _replay(hands: Hands, hand: int, state: State, boards: Any, turns: Any, rows: Any) -> int:
    """Fill in the boards and the turns of one hand, and count the turns."""
    first = hands.first_player[hand]
    images = hands.tendencies[first : hands.first_player[hand + 1]]
    for street in range(4):
        if not street or hands.boards[hand, street + 1] != UNKNOWN:
            read_board(boards[street], hands.boards[hand], street)
    start(state, hands.setups[hand])
    count = 0
    for place in range(hands.first_action[hand], hands.first_action[hand + 1]):
        code = widened(hands.actions[place])
        if count < _MOST_TURNS and is_a_choice(hands, first, state, code):
            turn = turns[count]
            turn.seat, turn.street, turn.move = code >> 2, state.street, code & 3
            describe(turn.decision, state, boards[state.street], images[code >> 2], images)
            _add_public(turn, rows)
            count += 1
        redo(state, code)
    return count


@step
def _add_line(
    turns: Any, line: Ints, boards: Any, holding: int, weight: float, network: Any, gradient: Any
) -> None:
    for place in range(len(line)):
        turn = turns[line[place]]
        _backward(turn, holding_rows(boards[turn.street], holding), weight, network, gradient)


@step
def _cards_seen(hands: Hands, hand: int) -> int:
    seen = 0
    for place in range(5):
        if hands.boards[hand, place] != UNKNOWN:
            seen |= CARD_BITS[hands.boards[hand, place]]
    for player in range(hands.first_player[hand], hands.first_player[hand + 1]):
        if hands.holdings[player] != UNKNOWN:
            seen |= HOLDING_BITS[hands.holdings[player]]
    return seen


def add_gradient(
    hands: Hands,
    batch: Ints,
    guesses: Ints,
    network: FloatWeights,
    gradient: FloatWeights,
    dice: int,
) -> None:
    """For the hands at these indexes. `guesses` has an entry for each player, and is updated."""
    records = np.zeros(1, STATE), np.zeros(4, BOARD), np.zeros(_MOST_TURNS, _TURN)
    _add_gradient(records, hands, batch, guesses, network, gradient, dice)


@kernel
def _add_gradient(
    records: Any,
    hands: Hands,
    batch: Ints,
    guesses: Ints,
    network: FloatWeights,
    gradient: FloatWeights,
    dice: int,
) -> None:
    states, boards, turns = records
    own_turns = np.zeros(_MOST_TURNS, np.int64)
    for hand in batch:
        count = _replay(hands, hand, states[0], boards, turns, network.rows)
        seen = _cards_seen(hands, hand)
        for seat in range(states[0].seats):
            player, length = hands.first_player[hand] + seat, 0
            for place in range(count):
                own_turns[length] = place
                length += turns[place].seat == seat
            line, shown = own_turns[:length], widened(hands.holdings[player])
            taken, weight = seen, 1.0
            if shown != UNKNOWN:
                extra = _ON_SHOWN * hands.is_fair[hand]
                _add_line(turns, line, boards, shown, 1 + extra, network, gradient)
                taken, weight = seen & ~HOLDING_BITS[shown], -extra
            if weight:
                dice += 2 * _CANDIDATES
                guess, lost_to = widened(guesses[player]), widened(hands.lost_to[player])
                guess = _redraw(turns, line, boards, guess, taken, lost_to, network, dice)
                guesses[player] = guess
                if guess != UNKNOWN:
                    _add_line(turns, line, boards, guess, weight, network, gradient)


@vectorised
def climb(weights: Any, gradient: Any, moments: Any, rate: float) -> None:
    """One step of Adam with weight decay, on flat arrays. It clears the gradient."""
    first, second = moments[0], moments[1]
    for place in range(len(weights)):
        slope = gradient[place]
        # The tiny term keeps the means of unused weights from becoming slow, subnormal floats.
        first[place] = _F(0.9) * first[place] + _F(0.1) * slope + _F(1e-20)
        second[place] = _F(0.995) * second[place] + _F(0.005) * slope * slope + _F(1e-20)
        change = first[place] / (np.sqrt(second[place]) + _NOISE) - _DECAY * weights[place]
        weights[place] += _F(rate) * change
        gradient[place] = 0
