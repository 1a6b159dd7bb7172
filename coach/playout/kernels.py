"""Playing deals out to the end of the hand, with each seat on its own brain's weights.

Deals that have been bet alike so far move as one group, so the rules and the betting's part of the
network are worked out once for them all. A seat's cards are looked at once a street, whichever
move they follow. As with `holdem.kernels`, import this only where it is used.
"""

from typing import Any

import numpy as np

from bots.compiled import BETTING_SUMS, CARD_SUMS, SeatWeights, choose, look, prepare
from bots.network.cards import BOARD, RANK_COUNT, TOP_RANK, of_suit, read_board
from bots.network.scores import CERTAIN
from holdem.arrays import Floats, Ints
from holdem.holdings import CARD_BITS, COUNT
from holdem.kernels.betting import CALL, FOLD, NOBODY, RAISE, SEAT_COUNT, STATE, State, apply
from holdem.kernels.compiler import kernel, step, widened
from holdem.kernels.dice import below, fraction, roll
from holdem.kernels.pots import rake_so_far, settle

CHUNK = 1_000  # deals at a time, so that what is kept for each stays in the processor's cache
# The largest of a group's three parts goes on last, so at most two wait for each halving.
_MOST_GROUPS = 2 * CHUNK.bit_length() + 3
_LINE, _CHECKED_TO, _LEAD, _ANSWER = range(4)  # the notes on each deal


def play_deals(
    root: Any,
    moves: tuple[Ints, Ints],
    cards: tuple[Ints, Ints, Ints, Ints],
    players: tuple[Ints, Ints],
    weights: SeatWeights,
    dice: int,
) -> tuple[Ints, Floats, Ints, Ints]:
    """What `Playouts` holds: each deal's next card, the (moves, deals) chips won, the (moves, 4,
    deals) lines and notes on the next street, and the (moves, 2, 3) counts of later moves.

    `root` is an array of one state. `moves` is those that lead from it to the player's turn on the
    same street, and those to follow from there. `cards` is the board so far, each deal's whole
    board as bits, and its (seats, deals) holdings and showdown values. `players` is each seat's
    own tendencies, and those known to the others.
    """
    seats, streets = len(players[0]), 3 - int(root["street"][0])
    records = (
        root.copy(),
        np.empty(_MOST_GROUPS, STATE),
        np.empty(1, BETTING_SUMS),
        np.empty(1 + streets * CHUNK, BOARD),
        np.empty(1 + weights.brains * COUNT + streets * seats * CHUNK, CARD_SUMS),
    )
    return _play_deals(records, moves, cards, players, weights, dice)


@step
def _run_out(cards: Ints, board: Ints, bits: int, dice: int) -> None:
    """The board so far, and then the rest of these five cards in a random order."""
    place = shown = len(board)
    for index, card in enumerate(board):
        cards[index], bits = card, bits ^ CARD_BITS[card]
    for suit in range(4):
        ranks = of_suit(bits, suit)
        for _ in range(RANK_COUNT[ranks]):
            rank = TOP_RANK[ranks]
            other = shown + widened(below(dice + place, place - shown + 1))
            cards[place] = cards[other]
            cards[other] = 4 * rank + suit
            ranks, place = ranks ^ 1 << rank, place + 1


@step
def _pay(
    chips: Floats, state: State, hero: int, stack: int, group: Ints, values: Ints, scratch: Ints
) -> None:
    """Record the result of a group whose hand is over for the hero, who began with `stack`."""
    spent = stack - state.stacks[hero]
    if not state.live >> hero & 1:
        for deal in group:
            chips[deal] = -spent
    elif state.live & ~state.with_chips:  # there may be side pots
        for deal in group:
            for seat in range(state.seats):
                scratch[0, seat] = values[seat, deal]
            settle(state, scratch[0], scratch[1])
            chips[deal] = scratch[1, hero] + state.antes[hero] + state.reach[hero] - stack
    else:
        pot, rivals = state.pot - rake_so_far(state), 0
        for seat in range(state.seats):
            scratch[0, rivals] = seat
            rivals += (state.live & ~(1 << hero)) >> seat & 1
        for deal in group:
            own, wins, sharing = values[hero, deal], True, 1
            for rival in range(rivals):
                theirs = values[np.uint64(scratch[0, rival]), deal]
                wins, sharing = wins & (theirs <= own), sharing + (theirs == own)
            chips[deal] = pot * wins / sharing - spent


@step
def _dice_for(state: State, dice: int) -> int:
    """A seat's first action on a street takes the same roll, whatever the hero did before it."""
    seat, street = state.to_act, state.street
    turn = state.price + 1 if state.lines[street, seat] else 0
    return roll(dice + (turn << 6 | street << 4 | seat))


@kernel
def _play_deals(
    records: Any, moves: Any, cards: Any, players: Any, weights: SeatWeights, dice: int
) -> tuple[Ints, Floats, Ints, Ints]:
    root, boards, seen = records[0][0], records[3], records[4]
    for move in moves[0]:
        apply(root, move)
    size, followed = len(cards[1]), len(moves[1])
    next_cards, chips = np.zeros(size, np.int8), np.zeros((followed, size))
    notes, later = np.full((followed, 4, size), -1, np.int32), np.zeros((followed, 2, 3), np.int64)
    for index in range(followed):
        for deal in range(size):
            notes[index, _LINE, deal] = 0
    run_outs = np.zeros((CHUNK, 5), np.int64)
    is_read, places = np.zeros(len(boards), np.bool_), np.zeros(len(seen), np.uint16)
    groups = (
        np.empty(CHUNK, np.uint32),
        np.empty((_MOST_GROUPS, 3), np.int64),
        np.empty((3, CHUNK), np.uint32),
        np.empty(3, np.int64),
        np.zeros((2, root.seats), np.int64),
    )
    for first in range(0, size, CHUNK):
        is_read[:], places[:] = False, 0
        for place in range(min(CHUNK, size - first)):
            _run_out(
                run_outs[place], cards[0], cards[1][first + place], dice - 8 * (first + place + 1)
            )
            next_cards[first + place] = run_outs[place, min(len(cards[0]), 4)]
        read_board(boards[0], run_outs[0], root.street)
        for index, move in enumerate(moves[1]):
            result = chips[index], notes[index], later[index]
            known = run_outs, is_read, places
            _walk(result, move, first, records, cards, players, weights, known, groups, dice)
    return next_cards, chips, notes, later


@step
def _walk(
    result: Any,
    move: int,
    first: int,
    records: Any,
    cards: Any,
    players: Any,
    weights: SeatWeights,
    known: Any,
    groups: Any,
    dice: int,
) -> None:
    """Follow one move on the chunk of deals that starts at `first`.

    A group is a state in `states`, and in `spans` a span of the deals in `order` and the line so
    far, which is −1 once it has ended. `seen` fills from its start, and `places` says where each
    entry went. Its keys are first each brain's holdings on this street, and then each later
    street's seats and deals. Place 0 counts the entries.
    """
    (chips, notes, later_moves), (_, _, holdings, values) = result, cards
    roots, states, turns, boards, seen = records
    root, turn = roots[0], turns[0]
    own, images = players
    (run_outs, is_read, places), (order, spans, parts, counts, scratch) = known, groups
    hero, top, first_later_key = root.to_act, widened(0), 1 + weights.brains * COUNT
    spans[0, 0], spans[0, 1], spans[0, 2] = 0, min(CHUNK, len(chips) - first), 0
    for place in range(spans[0, 1]):
        order[place] = first + place
    states[0] = root
    apply(states[0], move)

    while top >= 0:
        state = states[top]
        group, seat = order[spans[top, 0] : spans[top, 1]], state.to_act
        if seat == NOBODY or not state.live >> hero & 1:
            _pay(chips, state, hero, root.stacks[hero], group, values, scratch)
            top -= 1
            continue
        later = state.street - root.street
        if seat == hero and not later and spans[top, 2] > 0:
            for deal in group:
                notes[_LINE, deal] = spans[top, 2]
        if seat == hero or later:
            spans[top, 2] = -1

        brain = weights.brain_of[seat]
        prepare(turn, state, own[seat], images, weights, brain)
        turn_dice = _dice_for(state, dice)
        counts[FOLD] = counts[CALL] = counts[RAISE] = 0
        for deal in group:
            holding = widened(holdings[np.uint64(seat), deal])
            at, key = np.uint64(0), np.uint64(1 + brain * COUNT + holding)
            if later:
                index = np.uint64(deal - first)
                at = np.uint64(1 + (later - 1) * CHUNK) + index
                key = np.uint64(first_later_key + ((later - 1) * root.seats + seat) * CHUNK) + index
                if not is_read[at]:
                    read_board(boards[at], run_outs[index], state.street)
                    is_read[at] = True
            if not places[key]:
                places[key] = places[0] = places[0] + 1
                look(seen[places[key]], boards[at], holding, weights, brain)
            draw = roll(turn_dice + deal) & (CERTAIN - 1)
            sums = seen[places[key]]
            chosen = np.uint64(choose(turn, sums, boards[at], holding, draw, weights, brain))
            parts[chosen, np.uint64(counts[chosen])] = deal
            counts[chosen] += 1

        if seat == hero and later == 1:
            _note_next_street(notes, state, parts, counts)
        elif seat != hero and later:
            for made in range(3):
                later_moves[int(state.price > 0), made] += counts[made]
        top = _split(states, spans, top, order, parts, counts)


@step
def _note_next_street(notes: Ints, state: State, parts: Ints, counts: Ints) -> None:
    for move in range(3):
        for deal in parts[move, : counts[move]]:
            if not state.price:
                notes[_LEAD, deal], notes[_CHECKED_TO, deal] = move, SEAT_COUNT[state.waiting] == 1
            elif notes[_LEAD, deal] != RAISE and notes[_ANSWER, deal] < 0:
                notes[_ANSWER, deal] = move


@step
def _split(states: Any, spans: Ints, top: int, order: Ints, parts: Ints, counts: Ints) -> int:
    """Replace the top group by a group for each move that was made. Returns the new top."""
    largest = CALL if counts[CALL] >= counts[FOLD] else FOLD
    largest = RAISE if counts[RAISE] > counts[largest] else largest
    parent, start, line = top, spans[top, 0], spans[top, 2]
    for offset in (1, 2, 0):
        move = (largest + offset) % 3
        if counts[move]:
            at = parent
            if offset:
                top = at = top + 1
                states[at] = states[parent]
            apply(states[at], move)
            for place in range(counts[move]):
                order[start + place] = parts[move, place]
            spans[at, 0], spans[at, 1] = start, start + counts[move]
            spans[at, 2] = 4 * line + move + 1 if line >= 0 else line
            start += counts[move]
    return top


@kernel
def draw_indexes(running_weights: Floats, count: int, dice: int) -> Ints:
    """Indexes drawn in proportion to their weights, which are given as a running sum."""
    spots = np.empty(count)
    for place in range(count):
        spots[place] = fraction(dice + place) * running_weights[-1]
    return np.searchsorted(running_weights, spots, side="right")
