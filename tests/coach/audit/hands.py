"""A brain that can be followed on paper, and the hands that it plays."""

from dataclasses import replace

import numpy as np

from bots.brains.brain import Brain
from bots.profile import AVERAGE
from bots.style import Style
from coach.audit.habits import played_by_bots
from coach.audit.sample import Sample
from holdem.histories import Record
from holdem.holdings import HOLDINGS
from holdem.money import DOLLARS
from holdem.rules import CALL, FOLD, RAISE, Setup
from holdem.streams import Stream

NAMES = ("Ann", "Bo", "Cy", "Di")
ACE = 12
TO_THE_RIVER = "call check / check check / check check /"


def by_aces(with_an_ace, without):
    """A brain that can be followed on paper. It calls in place of a move that is not allowed."""
    has_ace = HOLDINGS[:, 0] // 4 == ACE

    def decide(public, profile):
        policy = np.where(has_ace, np.array(with_an_ace)[:, None], np.array(without)[:, None])
        for move in {FOLD, RAISE} - set(public.betting.legal_moves):
            policy[CALL] += policy[move]
            policy[move] = 0
        return policy

    return Brain("aces", 1, decide, human_floor=0)


LIKES, DISLIKES = (0.1, 0.3, 0.6), (0.35, 0.55, 0.1)
ACES, BACKWARDS = by_aces(LIKES, DISLIKES), by_aces(DISLIKES, LIKES)


def recorded(hand, number=1, departed=(), **more):
    names, log = NAMES[: len(hand.holes)], hand.betting.log
    folds = tuple(n for n, each in enumerate(log) if each.move is FOLD and each.seat in departed)
    more = {"unchosen": folds} | more
    return Record(str(number), names, hand, DOLLARS, hand.outcome().net, **more)


def simulated(brain, hands, profiles=(AVERAGE,) * 3):
    setup = Setup.standard(10, (500,) * len(profiles))
    styles = tuple(Style(profile, brain) for profile in profiles)
    return [recorded(played_by_bots(setup, styles, Stream("test", n)), n) for n in range(hands)]


def showing(record, seats):
    holes = tuple(hole if seat in seats else () for seat, hole in enumerate(record.hand.holes))
    return replace(record, hand=record.hand._replace(holes=holes))


def at_showdown(record):
    return showing(record, record.hand.betting.live if record.hand.is_showdown else ())


def winners_only(record):
    return showing(at_showdown(record), [seat for seat, won in enumerate(record.won) if won])


def sample_of(*files):
    sample = Sample()
    for number, records in enumerate(files):
        sample.add_file(str(number), records)
    return sample
