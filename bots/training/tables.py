"""The tables that training hands are dealt at: their sizes, stakes, stacks, rakes and players."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from bots.network import tendencies_of
from bots.profile import AVERAGE, PRESETS, Profile
from holdem.arrays import Flags, Ints
from holdem.kernels.betting import setup_row
from holdem.rules import MOST_SEATS, NO_RAKE, FixedLimit, Rake, Setup

_SMALL_BET = 120  # in chips, so that halves, thirds and tenths of it are whole
_SEATS = {2: 32, 3: 6, 4: 5, 5: 5, 6: 20, 7: 4, 8: 4, 9: 13, 10: 11}  # how often, in percent
_WITH_BOTS = 0.3  # the share of tables that are not pure self-play
_WITH_BOTS_HEADS_UP = 0.2
# The mean sliders of each kind of game that the bots make up, and how often it comes.
_GAMES = {(61, 30, 41, 51): 35, (42, 65, 65, 42): 30, (86, 12, 32, 72): 27, (75, 25, 80, 62): 8}
_SLIDER_SPREAD = 14


class Tables(NamedTuple):
    setups: Ints  # (tables, SETUP_SIZE)
    is_learner: Flags  # (tables, MOST_SEATS): the other seats are bots with sliders
    tendencies: Ints  # (tables, MOST_SEATS, 4): how each bot plays, and how it sees a learner


def draw_tables(count: int, random: Random) -> Tables:
    setups, is_learner = [], np.zeros((count, MOST_SEATS), bool)
    tendencies = np.zeros((count, MOST_SEATS, 4), np.int64)
    for table in range(count):
        (seats,) = random.choices([*_SEATS], [*_SEATS.values()])
        setups.append(setup_row(_setup(seats, random)))
        image = random.choice((AVERAGE, PRESETS["regular"], PRESETS["lag"]))
        for seat, bot in enumerate(_bots(seats, random)):
            is_learner[table, seat], tendencies[table, seat] = not bot, tendencies_of(bot or image)
    return Tables(np.array(setups), is_learner, tendencies)


def _bots(seats: int, random: Random) -> list[Profile | None]:
    """By seat, with None for a learner."""
    if random.random() >= (_WITH_BOTS_HEADS_UP if seats == 2 else _WITH_BOTS):
        return [None] * seats
    (means,) = random.choices([*_GAMES], [*_GAMES.values()])
    count = min(max(round(seats * random.uniform(0.3, 1.2)), 1), seats - 1)
    bots: list[Profile | None] = [None] * seats
    for seat in random.sample(range(seats), count):
        sliders = (round(random.gauss(mean, _SLIDER_SPREAD)) for mean in means)
        bots[seat] = Profile(*(min(max(setting, 0), 100) for setting in sliders))
    return bots


def _setup(seats: int, random: Random) -> Setup:
    """Mostly our own game. Each oddity comes by itself, so that they also come together."""
    big_bet = _SMALL_BET * (random.choice((2, 3, 5, 6)) if random.random() < 0.02 else 4) // 2
    cap = 5 if random.random() < 0.05 else 4
    structure = FixedLimit(_SMALL_BET, big_bet, cap, capped_heads_up=random.random() < 0.2)
    short = random.choices((0, 0.25, 1), (88, 9, 3))[0]  # the share of the seats that are short
    stacks = tuple(
        1 + int(8 * big_bet * random.random() ** 1.5) if random.random() < short else 25 * big_bet
        for _ in range(seats)
    )
    small_blind = random.choices((60, 0, 30, 40, 48, 80, 90, 120), (88, 1, 1, 3, 2, 3, 1, 1))[0]
    rake = _rake(random) if random.random() < 0.3 else NO_RAKE
    setup = Setup.with_blinds(structure, stacks, small_blind, rake)
    if random.random() < 0.05:
        setup = replace(setup, antes=(random.choice((6, 12, 15, 24, 30, 60)),) * seats)
    if seats > 3 and random.random() < 0.06:
        blinds, antes = list(setup.blinds), list(setup.antes)
        for seat in random.sample(range(2, seats), random.choice((1, 1, 1, 2))):
            blinds[seat] = _SMALL_BET
            antes[seat] += small_blind * (random.random() < 0.3)  # who missed both blinds
        setup = replace(setup, blinds=tuple(blinds), antes=tuple(antes))
    return setup


def _rake(random: Random) -> Rake:
    """From a high-stakes room's to far worse than any small game's."""
    percent = random.choices((0, 3, 5, 10, 20, 40), (6, 10, 30, 46, 6, 2))[0]
    cap = round(_SMALL_BET * 2 ** random.uniform(-3, 2.5)) if percent else 0
    drop = round(_SMALL_BET * 2 ** random.uniform(-3, 0.5))
    return Rake(100 * percent, cap, drop if not percent or random.random() < 0.45 else 0)
