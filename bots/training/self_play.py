"""Training hands: each is played once, and then again from a learner's decisions, by each move.

Every replay has the same cards, and a seat's turn takes the same roll in all of them, so what is
left of the difference between two moves is mostly the moves' own doing.
"""

from typing import Any, NamedTuple

import numpy as np

from bots.network import Weights
from bots.network import scores as sliders
from bots.network.cards import BOARD, read_board
from bots.network.scores import CERTAIN
from bots.sound import SoundWeights
from bots.sound import scores as sound
from bots.training.gradient import Gradient, add_decision
from bots.training.tables import Tables
from holdem.arrays import Flags, Floats, Ints, aligned
from holdem.holdings import HOLDING_BITS, MULTIWAY, percentiles
from holdem.kernels.betting import CALL, FOLD, NOBODY, RAISE, STATE, State, apply, start, to_call
from holdem.kernels.compiler import kernel, step, widened
from holdem.kernels.dice import below, fraction, roll
from holdem.kernels.evaluate import HOLDING_KEYS, value
from holdem.kernels.pots import settle
from holdem.rules import MOST_SEATS

# Kinds of hand. In a trembling one any learner may slip, so that it learns to answer odd lines. In
# a wild one, a single learner plays on and raises at random. Only that learner is then taught,
# since only its opponents' actions still say what they usually do about their cards.
_PLAIN, _TREMBLING, _WILD = range(3)
_TREMBLING_HANDS, _WILD_HANDS = 0.25, 0.15
_SLIPS, _WILD_MOVES, _WILD_RAISES = 0.05, 0.35, 0.6  # the last is a share of the wild moves
# The finished player needs a near lock past four bets. If its opponents in training did too, it
# would learn to fold to a fifth bet, which anyone could then make with any cards.
_FREE_BETS = 7
# Learners take a player who comes in with a call for a weak bot, so a learner would call with its
# best hands to be taken for one. That works only on those who never see its cards, so it is charged
# these many big bets: for limping first in with any hand, and for coming in quietly with the best.
_LIMP_COST, _SLOW_PLAY_COST = 1.0, 3.0
_TOO_GOOD_TO_CALL = 0.12  # a share of the starting hands, of which each raise leaves a third
# Part of what it wins behind callers comes from our bots' own faults, and would lead it to play
# and raise far too many hands there. So it must clear a margin for each caller, in big bets.
_CALLING_MARGIN, _RAISING_MARGIN = 0.025, 0.06  # for each small bet owed, and for a raise on top
# Before the flop, spots with no caller come so often that they need only this much of the pulls.
_PULL_IN_COMMON_SPOTS = 0.5
_PERCENTILES = percentiles(MULTIWAY)
_LEAST_STUDIED = 0.06  # the chance of studying a decision that is certain
_HUMAN_FLOOR = 0.02  # added to a person's chance of a move, so that none is out of reach
_MOST_STUDIED = 48  # decisions of one hand
_ROLLS_A_HAND = 1 << 8
# Places in the arrays of `Scratch`.
_DECK, _HOLDINGS, _VALUES = range(3)
_PLAYED, _REPLAYED = -2, -1
_LEARNER, _PERSON, _AVERAGE = 0, 1, -1
_STUDIED = np.dtype(
    [
        *[(name, np.int64) for name in ("folds", "raises", "move")],  # its chances, and its choice
        ("weight", np.float64),  # how many decisions like it this one stands for
        ("result_stands", np.bool_),  # as that move's: no random move came after it
    ]
)


class Players(NamedTuple):
    learner: SoundWeights
    average: SoundWeights  # of the learner's recent weights
    strengths: Ints
    people: Weights  # the bots play by these, and the learner is pulled toward them
    person: Ints  # the tendencies that it is pulled toward
    unread: Ints  # (MOST_SEATS, 4): how that person sees the other seats


class Seating(NamedTuple):
    """One table's row of each of these in `Tables`."""

    is_learner: Flags
    tendencies: Ints


class Pulls(NamedTuple):
    """What steadies the learning, in big bets."""

    to_person: float  # It settles ties as a person would.
    to_average: float  # Without it, two players chase each other's last mistake for ever.
    from_zero: float  # A move that is never made gets no gradient, and could never come back.


class Scratch(NamedTuple):
    """One job's room to work in. It holds nothing from one hand to the next."""

    states: Any  # at each studied decision, and then one for play and one for replays
    boards: Any  # by street
    turn: Any  # the learner's, and then its average's
    seen: Any  # (seats, streets), and then a row for the average
    persons_turn: Any
    persons_seen: Any
    has_looked: Flags  # (2, seats, streets): as a learner, and as a person
    cards: Ints  # (3, 52): the deck, and by seat the holdings and their showdown values
    net: Ints  # (2, seats): of the hand as it was played, and of a replay
    studied: Any  # a `_STUDIED` for each of those decisions
    worths: Floats  # by move

    @staticmethod
    def empty() -> "Scratch":
        return Scratch(
            np.zeros(_MOST_STUDIED + 2, STATE),
            np.zeros(4, BOARD),
            aligned(np.zeros(2, sound.BETTING_SUMS)),
            aligned(np.zeros((MOST_SEATS + 1, 4), sound.CARD_SUMS)),
            np.zeros(1, sliders.BETTING_SUMS),
            np.zeros((MOST_SEATS, 4), sliders.CARD_SUMS),
            np.zeros((2, MOST_SEATS, 4), bool),
            np.zeros((3, 52), np.int64),
            np.zeros((2, MOST_SEATS), np.int64),
            np.zeros(_MOST_STUDIED, _STUDIED),
            np.zeros(3),
        )


@step
def _deal(scratch: Scratch, seats: int, dice: int) -> None:
    deck, holdings, values = scratch.cards[_DECK], scratch.cards[_HOLDINGS], scratch.cards[_VALUES]
    for card in range(52):
        deck[card] = card
    for place in range(5 + 2 * seats):
        other = place + widened(below(dice + place, 52 - place))
        deck[place], deck[other] = deck[other], deck[place]
    for street in range(4):
        read_board(scratch.boards[street], deck, street)
    river = scratch.boards[3]
    for seat in range(seats):
        first, second = deck[5 + 2 * seat], deck[6 + 2 * seat]
        high = max(first, second)
        holdings[seat] = holding = high * (high - 1) // 2 + min(first, second)
        values[seat] = value(river.key + HOLDING_KEYS[holding], river.bits | HOLDING_BITS[holding])
        for street in range(4):
            scratch.has_looked[_LEARNER, seat, street] = False
            scratch.has_looked[_PERSON, seat, street] = False


@step
def _learners_chances(state: State, scratch: Scratch, players: Players) -> tuple[int, int]:
    seat, street, (rows, layer, outputs) = state.to_act, state.street, players.learner
    turn, seen, board = scratch.turn[_LEARNER], scratch.seen[seat, street], scratch.boards[street]
    holding = scratch.cards[_HOLDINGS, seat]
    if not scratch.has_looked[_LEARNER, seat, street]:
        scratch.has_looked[_LEARNER, seat, street] = True
        sound.look(seen, board, holding, rows, players.strengths)
    sound.prepare(turn, state, rows)
    fold_score, raise_score = sound.scores(turn, seen, layer, outputs)
    can_raise = turn.decision.can_raise != 0
    if state.bet_count >= _FREE_BETS:
        can_raise = sound.may_raise(turn, board, holding)
    return sound.chances_of(fold_score, raise_score, turn.decision.to_call > 0, can_raise, 0)


@step
def _averages_chances(
    state: State, scratch: Scratch, players: Players, can_fold: bool, can_raise: bool
) -> tuple[int, int]:
    turn, seen = scratch.turn[_AVERAGE], scratch.seen[_AVERAGE, 0]
    rows, layer, outputs = players.average
    board, holding = scratch.boards[state.street], scratch.cards[_HOLDINGS, state.to_act]
    sound.look(seen, board, holding, rows, players.strengths)
    sound.prepare(turn, state, rows)
    fold_score, raise_score = sound.scores(turn, seen, layer, outputs)
    return sound.chances_of(fold_score, raise_score, can_fold, can_raise, 0)


@step
def _persons_chances(
    state: State, scratch: Scratch, people: Weights, own: Ints, images: Ints
) -> tuple[int, int]:
    seat, street = state.to_act, state.street
    turn, seen = scratch.persons_turn[0], scratch.persons_seen[seat, street]
    board, holding = scratch.boards[street], scratch.cards[_HOLDINGS, seat]
    if not scratch.has_looked[_PERSON, seat, street]:
        scratch.has_looked[_PERSON, seat, street] = True
        sliders.look(seen, board, holding, people.rows)
    sliders.prepare(turn, state, own, images, people.rows)
    return sliders.chances(turn, seen, board, holding, people.outputs)


@step
def _drawn(state: State, folds: int, raises: int, dice: int) -> int:
    seat, street = state.to_act, state.street
    turn = state.price + 1 if state.lines[street, seat] else 0
    draw = roll(roll(dice) + (turn << 6 | street << 4 | seat)) & (CERTAIN - 1)
    return CALL + (draw < raises) - (draw >= CERTAIN - folds)


@step
def _chances(state: State, scratch: Scratch, players: Players, seating: Seating) -> tuple[int, int]:
    is_learner, tendencies = seating
    if is_learner[state.to_act]:
        return _learners_chances(state, scratch, players)
    return _persons_chances(state, scratch, players.people, tendencies[state.to_act], tendencies)


@step
def _replay(
    decision: int, move: int, scratch: Scratch, players: Players, seating: Seating, dice: int
) -> int:
    """The hand's result for the learner, had it made this move."""
    scratch.states[_REPLAYED] = scratch.states[decision]
    state = scratch.states[_REPLAYED]
    seat = state.to_act
    apply(state, move)
    while state.live >> seat & 1:
        if state.to_act == NOBODY:
            settle(state, scratch.cards[_VALUES], scratch.net[_REPLAYED])
            return widened(scratch.net[_REPLAYED, seat])
        folds, raises = _chances(state, scratch, players, seating)
        apply(state, _drawn(state, folds, raises, dice))
    return widened(state.stacks[seat] - state.reach[seat] - state.antes[seat])


@step
def _play(kind: int, scratch: Scratch, players: Players, seating: Seating, dice: int) -> int:
    """Play the hand out, and count the decisions that were kept for study."""
    state, studied, is_learner = scratch.states[_PLAYED], scratch.studied, seating.is_learner
    wild, count, is_off_course = widened(below(dice + 1, state.seats)), widened(0), False
    while not is_learner[wild]:
        wild = (wild + 1) % state.seats
    rolls = roll(dice + 2)
    while state.to_act != NOBODY:
        seat, rolls = state.to_act, rolls + 3
        folds, raises = _chances(state, scratch, players, seating)
        move = usual = _drawn(state, folds, raises, dice)
        if not is_learner[seat]:
            apply(state, move)
            continue
        if kind == _TREMBLING and fraction(rolls) < _SLIPS:
            move = CALL + (raises > 0 and fraction(rolls + 1) < 0.5)
        elif kind == _WILD and seat == wild and fraction(rolls) < _WILD_MOVES:
            move = CALL + (raises > 0 and fraction(rolls + 1) < _WILD_RAISES)
        if move != usual:
            for earlier in range(count):
                studied[earlier].result_stands = False
        doubt = 1 - max(folds, raises, CERTAIN - folds - raises) / CERTAIN
        chance = min(_LEAST_STUDIED + 4 * doubt, 1.0) if folds or raises else 0.0
        is_taught = seat == wild or not is_off_course
        if is_taught and count < _MOST_STUDIED and fraction(rolls + 2) < chance:
            scratch.states[count] = state
            kept = studied[count]
            kept.folds, kept.raises, kept.weight = folds, raises, 1 / chance
            kept.move, kept.result_stands = move, True
            count += 1
        is_off_course |= kind == _WILD and move != usual
        apply(state, move)
    settle(state, scratch.cards[_VALUES], scratch.net[_PLAYED])
    return count


@step
def _of_each_move(folds: int, raises: int) -> tuple[float, float, float]:
    return folds / CERTAIN, (CERTAIN - folds - raises) / CERTAIN, raises / CERTAIN


@step
def _charge_for_entering(worths: Floats, state: State, holding: int) -> None:
    """At a seat's first turn. A limp's cost is by the price's square, so a cheap one may stand."""
    price = to_call(state) / state.small_bet
    worths[CALL] -= state.callers * _CALLING_MARGIN * price
    worths[RAISE] -= state.callers * (_CALLING_MARGIN * price + _RAISING_MARGIN)
    if price:
        too_good = max(1 - _PERCENTILES[holding] * 3 ** state.raises[0] / _TOO_GOOD_TO_CALL, 0.0)
        worths[CALL] -= _SLOW_PLAY_COST * too_good * too_good
        worths[CALL] -= _LIMP_COST * price * price * (not (state.raises[0] or state.callers))


@step
def _study(
    decision: int,
    scratch: Scratch,
    players: Players,
    seating: Seating,
    gradient: Gradient,
    pulls: Pulls,
    dice: int,
) -> None:
    """Add the policy gradient over all the moves at one decision."""
    state, studied, worths = scratch.states[decision], scratch.studied[decision], scratch.worths
    seat, can_fold, can_raise = state.to_act, studied.folds > 0, studied.raises > 0
    chances = _of_each_move(studied.folds, studied.raises)
    averages = _of_each_move(*_averages_chances(state, scratch, players, can_fold, can_raise))
    person = players.people, players.person, players.unread
    persons = _of_each_move(*_persons_chances(state, scratch, *person))
    mean, pull = 0.0, 1.0 if state.street or state.callers else _PULL_IN_COMMON_SPOTS
    to_person, from_zero = pull * pulls.to_person, pull * pulls.from_zero
    for move in range(3):
        worths[move] = 0
        if chances[move]:
            chips = scratch.net[_PLAYED, seat]
            if not (studied.result_stands and move == studied.move):
                chips = _replay(decision, move, scratch, players, seating, dice)
            worths[move] = chips / state.big_bet
            worths[move] -= to_person * np.log(chances[move] / (persons[move] + _HUMAN_FLOOR))
            worths[move] -= pulls.to_average * np.log(chances[move] / averages[move])
    if can_raise and not (state.street or state.lines[0, seat]):
        _charge_for_entering(worths, state, scratch.cards[_HOLDINGS, seat])
    for move in range(3):
        mean += chances[move] * worths[move]
    legal = 1 + can_fold + can_raise
    to_fold = chances[FOLD] * (worths[FOLD] - mean)
    to_fold += from_zero * (can_fold - legal * chances[FOLD])
    to_raise = chances[RAISE] * (worths[RAISE] - mean)
    to_raise += from_zero * (can_raise - legal * chances[RAISE])
    _learners_chances(state, scratch, players)  # The gradient goes back through its layers.
    turn, seen, weight = scratch.turn[_LEARNER], scratch.seen[seat, state.street], studied.weight
    add_decision(gradient, turn, seen, weight * to_fold, weight * to_raise, players.learner)


@kernel
def add_hands(
    first: int,
    last: int,
    tables: Tables,
    players: Players,
    scratch: Scratch,
    gradient: Gradient,
    pulls: Pulls,
    seed: int,
) -> Floats:
    """Add the gradient of the hands with these numbers, and return a score from them.

    That is the count, the sum and the sum of squares of the learners' mean result in big bets, over
    the plain hands with no rake in which they played against bots.
    """
    score = np.zeros(3)
    for number in range(first, last):
        dice, at = seed + number * _ROLLS_A_HAND, number % len(tables.setups)
        state = scratch.states[_PLAYED]
        seating = Seating(tables.is_learner[at], tables.tendencies[at])
        start(state, tables.setups[at])
        _deal(scratch, state.seats, dice + 4)
        chance = fraction(dice + 3)
        kind = _WILD if chance < _WILD_HANDS else widened(chance > 1 - _TREMBLING_HANDS)
        for decision in range(_play(kind, scratch, players, seating, dice)):
            _study(decision, scratch, players, seating, gradient, pulls, dice)
        learners = won = 0
        for seat in range(state.seats):
            learners += seating.is_learner[seat]
            won += seating.is_learner[seat] * scratch.net[_PLAYED, seat]
        if kind == _PLAIN and learners < state.seats and not (state.rake_cap or state.rake_drop):
            mean = won / learners / state.big_bet
            score[0], score[1], score[2] = score[0] + 1, score[1] + mean, score[2] + mean * mean
    return score
