"""A person's sliders, estimated from what they did beside what the population does there.

Only public actions are counted, so every finished hand counts, whether or not cards were shown.
"""

from collections.abc import Iterator
from dataclasses import astuple
from enum import IntEnum
from functools import cache, lru_cache
from typing import TypeAlias

import numpy as np

from bots import brains
from bots.brains.brain import Brain
from bots.network import TENDENCY_AT, UNIT
from bots.profile import PRESETS, Profile
from holdem.arrays import Floats, Ints
from holdem.histories import Record
from holdem.rules import FOLD, RAISE, Move, Seat


class Choice(IntEnum):
    """Something that a player may do or not. The first three are a first turn that costs chips."""

    PLAYS_EARLY = 0
    PLAYS_LATE = 1
    PLAYS_ELSEWHERE = 2
    RAISES_PREFLOP = 3  # these two are among the turns on which they did not fold
    RAISES_LATER = 4
    STAYS_FOR_A_BET = 5  # after the flop


# (..., 6, 3): for each Choice, the chances to make it, the times that it was made, and the times
# that the population would have made it. Those of two hands add up.
Tendencies: TypeAlias = Floats
SHAPE = (len(Choice), 3)

# Table size, street, raises so far, company, and a seat's position or its part in the betting.
_CONTEXTS = (4, 4, 4, 3, 11)
CONTEXTS = int(np.prod(_CONTEXTS))
_SIZE_CLASS = (0, 0, 0, 1, 1, 2, 2, 3, 3, 3, 3)
_SMALL_BLIND, _BIG_BLIND, _ACTED = 8, 9, 10  # a lower position is the seats before the button

# An estimate starts as if the person had had this many chances, and taken them like the population.
# Each is about one over the variance between people, so a slider moves as fast as it safely can.
_PRIOR_PLAYS, _PRIOR_BY_POSITION, _PRIOR_RAISES_PREFLOP, _PRIOR_LATER = 8, 150, 12, 25
_PRIOR_CONTEXT = 20


def choices_in(record: Record) -> Iterator[tuple[Seat, Choice, int, bool]]:
    """Who had each choice, in which context, and whether they made it."""
    setup = record.hand.betting.setup
    size, live = _SIZE_CLASS[len(setup.stacks)], len(setup.stacks)
    now = raises = callers = 0
    acted: dict[Seat, Move] = {}
    bettor = last_bettor = -1
    for step, (seat, move, street, paid, total, price, _) in enumerate(record.hand.betting.log):
        if street != now:
            now, raises, callers, acted, last_bettor, bettor = street, 0, 0, {}, bettor, -1
        if street:
            company = min(live - 2, 2)
            role = 2 * acted.get(seat, FOLD) + (seat == last_bettor)
        else:
            company = min(callers, 2)
            role = _ACTED if seat in acted else _position(seat, setup.big_blind, setup.button)
        context = (((size * 4 + street) * 4 + min(raises, 3)) * 3 + company) * 11 + role

        is_chosen = step not in record.unchosen
        if is_chosen and price > total - paid:
            if street:
                yield seat, Choice.STAYS_FOR_A_BET, context, move is not FOLD
            elif role != _ACTED:
                yield seat, _entry(role), context, move is not FOLD
        if is_chosen and move is not FOLD:
            raising = Choice.RAISES_LATER if street else Choice.RAISES_PREFLOP
            yield seat, raising, context, move is RAISE

        acted[seat] = move
        if move is RAISE:
            raises, callers, bettor = raises + 1, 0, seat
        elif move is FOLD:
            live -= 1
        elif paid:
            callers += 1


def _position(seat: Seat, big_blind: Seat, button: Seat) -> int:
    if seat > big_blind:
        return min(button - seat, _SMALL_BLIND - 1)
    return _BIG_BLIND if seat == big_blind else _SMALL_BLIND


def _entry(position: int) -> Choice:
    if position < 2:
        return Choice.PLAYS_LATE
    return Choice.PLAYS_EARLY if 2 < position < _SMALL_BLIND else Choice.PLAYS_ELSEWHERE


def usual_rates(outcomes: Ints) -> Floats:
    """(6, SITUATIONS), from the times that each choice was declined and made in each context.

    A context that seldom came up leans on those with the same table size, street and raises.
    """
    counts = outcomes.reshape(len(Choice), *_CONTEXTS, 2)
    rates: Floats = np.array(0.5)
    for pooled in ((1, 2, 3, 4, 5), (1, 4, 5), (4, 5), ()):
        some = counts.sum(axis=pooled, keepdims=True)
        rates = (some[..., 1] + _PRIOR_CONTEXT * rates) / (some.sum(axis=-1) + _PRIOR_CONTEXT)
    return rates.reshape(len(Choice), CONTEXTS).clip(0.002, 0.998).round(3)


@cache
def _population(brain: Brain) -> list[list[float]]:
    rates: list[list[float]] = brain.weights.population.tolist()
    return rates


def count_tendencies(record: Record) -> Tendencies:
    """(seats, 6, 3): what one hand says of each player."""
    counts, rates = [0.0] * (len(record.names) * len(Choice) * 3), _population(brains.FOR_PEOPLE)
    for seat, choice, context, was_made in choices_in(record):
        at = (seat * len(Choice) + choice) * 3
        counts[at] += 1
        counts[at + 1] += was_made
        counts[at + 2] += rates[choice][context]
    return np.reshape(counts, (-1, *SHAPE))


def sliders_of(counts: Tendencies) -> Ints:
    """(..., 4), for any number of people at once."""
    early, late, elsewhere, raises_preflop, raises_later, stays = np.moveaxis(counts, -2, 0)
    looseness = _tendency(early + late + elsewhere, _PRIOR_PLAYS)
    tendencies = (
        looseness,
        _tendency(late, _PRIOR_BY_POSITION, looseness)
        - _tendency(early, _PRIOR_BY_POSITION, looseness),
        _tendency(raises_preflop, _PRIOR_RAISES_PREFLOP) / 2
        + _tendency(raises_later, _PRIOR_LATER) / 2,
        _tendency(stays, _PRIOR_LATER),
    )
    settings = [
        _setting(UNIT * tendency, scale)
        for tendency, scale in zip(tendencies, TENDENCY_AT, strict=True)
    ]
    return np.rint(np.stack(settings, axis=-1)).astype(np.int8)


def _setting(tendency: Floats, scale: Ints) -> Floats:
    return np.interp(tendency, scale, np.arange(len(scale)))


def _tendency(counts: Floats, prior_chances: int, prior: Floats | float = 0.0) -> Floats:
    chances, times, expected = np.moveaxis(counts, -1, 0)
    usual = _log_odds((expected + 0.005) / (chances + 0.01))  # even odds, if they had no chance
    prior_times = prior_chances / (1 + np.exp(-usual - prior))
    return _log_odds((times + prior_times) / (chances + prior_chances)) - usual


def _log_odds(share: Floats) -> Floats:
    return np.log(share / (1 - share))


def profile_of(counts: Tendencies) -> Profile:
    """With no hands it is `POPULATION`."""
    return Profile(*sliders_of(counts).tolist())


def nearest_preset(profile: Profile) -> str:
    return presets_by_distance(profile)[0]


@lru_cache(maxsize=1024)
def presets_by_distance(profile: Profile) -> tuple[str, ...]:
    """Position and stubbornness count for little, since they are the least sure."""

    def distance(name: str) -> float:
        gaps = np.subtract(astuple(profile), astuple(PRESETS[name]))
        return float(np.square(gaps * (1, 0.25, 1, 0.25)).sum())

    return tuple(sorted(PRESETS, key=distance))
