import pickle
from random import Random

import numpy as np
import pytest

from holdem.kernels import betting as compiled
from holdem.rules import CALL, FOLD, RAISE
from holdem.rules.actions import BLOCK
from tests.hands import dealt
from tests.wars import bytes_used, lines_run, war


def long_hand(seed, no_limit=False):
    """Each state of a hand that is mostly raises, with its actions gathered in a plain tuple."""
    dice = Random(seed)
    stacks = [dice.randint(2_000, 9_000) for _ in range(dice.randint(2, 4))]
    betting, actions = dealt(stacks, no_limit=no_limit).betting, ()
    while not betting.is_over:
        yield betting, actions
        weights = [
            {FOLD: 3 * len(betting.live) - 6, CALL: 1, RAISE: 60}[move]
            for move in betting.legal_moves
        ]
        (move,) = dice.choices(betting.legal_moves, weights)
        to = min(betting.raise_to + dice.choice([0] * 9 + [3]), betting.most_raise_to)
        betting = betting.apply(move, to=to)
        actions += (betting.log[-1],)


@pytest.mark.parametrize("raises", [BLOCK, BLOCK + 1, 2 * BLOCK, 3 * BLOCK + 5])
def test_a_long_log_reads_like_a_tuple(raises):
    log = war(raises).betting.log
    totals = list(range(20, 20 + 10 * raises, 10))
    assert [action.total for action in log] == totals
    assert [log[place].total for place in range(-raises, raises)] == 2 * totals
    assert [action.total for action in reversed(log)] == totals[::-1]
    assert [action.total for action in log[3:-2:7]] == totals[3:-2:7]
    with pytest.raises(IndexError):
        log[raises]
    same = pickle.loads(pickle.dumps(log))
    assert (log, hash(log)) == (same, hash(same))
    assert log != war(raises + 1).betting.log


def test_two_futures_of_a_long_hand_leave_it_and_each_other_alone():
    hand = war(2 * BLOCK)
    futures = [hand.apply(move) for move in (FOLD, CALL, RAISE)]
    assert [each.betting.log[2 * BLOCK].move for each in futures] == [FOLD, CALL, RAISE]
    assert hand == war(2 * BLOCK)


@pytest.mark.parametrize("no_limit", [False, True])
def test_the_outline_keeps_the_first_and_last_time_that_a_player_did_a_thing(no_limit):
    longest = 0
    for seed in range(8):
        for betting, actions in list(long_hand(seed, no_limit))[::7]:
            for order in (iter, reversed):
                whole, short = (
                    {(each.street, each.seat, each.verb): each for each in order(some)}
                    for some in (actions, betting.outline)
                )
                assert short == whole
            assert len(betting.outline) < 2 * BLOCK
            if no_limit:
                sizes = [a.total - a.price for a in actions if a.street is betting.street]
                assert betting.step == max([10, *sizes])
            longest = max(longest, len(actions))
    assert longest > 3 * BLOCK


def test_a_long_hand_packs_as_if_it_were_replayed_from_the_deal():
    for seed in range(8):
        states = list(long_hand(seed))
        for betting, actions in Random(seed).sample(states, min(len(states), 30)):
            packed, whole = compiled.pack(betting), compiled.pack(betting._replace(log=actions))
            assert all(np.array_equal(packed[name], whole[name]) for name in compiled.STATE.names)


def test_every_state_of_a_war_together_takes_memory_in_step_with_its_length():
    short, long = (
        bytes_used(lambda hand=hand: list(hand.betting.history()))[0]
        for hand in (war(500), war(2_000))
    )
    assert long < 4.5 * short


@pytest.mark.parametrize("no_limit", [False, True])
def test_a_late_raise_is_no_more_work_than_an_early_one(no_limit):
    early, late = (war(blocks * BLOCK + 9, no_limit=no_limit) for blocks in (2, 20))
    assert lines_run(lambda: late.apply(RAISE)) == lines_run(lambda: early.apply(RAISE))
