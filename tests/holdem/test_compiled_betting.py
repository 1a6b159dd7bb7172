"""The compiled betting, held to the rules engine.

`python -m tests.holdem.test_compiled_betting HANDS` runs the comparison on that many hands.
"""

import sys
from collections import Counter
from random import Random

import numpy as np

from holdem.kernels import betting as compiled
from holdem.kernels.pots import settle as compiled_settle
from holdem.rules import CALL, FOLD, NO_RAKE, RAISE, Betting, FixedLimit, Rake, Setup
from holdem.rules.pots import settle
from tests.hands import played


def any_setup(dice):
    seats, small = dice.choice([2, 2, 3, 4, 6, 9, 10]), dice.choice([2, 5, 10])
    limit = FixedLimit(small, small * dice.choice([1, 2, 2]), *dice.choice(CAPS))
    deepest = small * dice.choice([2, 6, 15, 100])
    stacks = [dice.randint(1, deepest) for _ in range(seats)]
    big_blind = 0 if seats == 2 or dice.random() < 0.1 else 1
    blinds = [small * (dice.random() < 0.05) for _ in stacks]
    blinds[big_blind] = small
    if seats == 2 or big_blind:
        blinds[1 - big_blind] = dice.randint(1, small)
    antes = dice.choice([[0] * seats, [3] * seats, [dice.randint(0, 4) for _ in stacks]])
    rake = Rake(
        dice.randint(0, 3_000), dice.randint(0, 20), dice.randint(0, 6), dice.choice([1, 1, 3])
    )
    rake = dice.choice([NO_RAKE, rake])
    return Setup(limit, tuple(stacks), tuple(blinds), tuple(antes), big_blind, rake)


CAPS = [(4, False), (4, True), (5, False)]


def seats_of(seats):
    return sum(1 << seat for seat in seats)


def assert_same(state, betting):
    size = len(betting.stacks)
    assert tuple(state["stacks"][:size]) == betting.stacks
    assert tuple(state["bets"][:size]) == betting.bets
    for name in ("street", "pot", "price", "full_bet", "bet_count", "capped"):
        assert state[name] == getattr(betting, name), name
    for name in ("live", "waiting", "answered"):
        assert state[name] == seats_of(set(getattr(betting, name))), name
    assert state["to_act"] == (compiled.NOBODY if betting.is_over else betting.to_act)
    if not betting.is_over:
        assert compiled.to_call(state) == betting.to_call
        assert compiled.can_raise(state) == (RAISE in betting.legal_moves)


def compare(hands):
    """Counts what the hands held, to show that the rare cases came up."""
    dice, seen = Random(12), Counter()
    for _ in range(hands):
        betting = Betting.start(any_setup(dice))
        states, raising = compiled.pack(betting), dice.choice([1, 1, 4])
        while not betting.is_over:
            assert_same(states[0], betting)
            leaver = dice.choice(betting.live)
            if dice.random() < 0.02 and betting.stacks[leaver]:
                seen["departures"] += 1
                betting = betting.apply(FOLD, leaver, free_fold=True)
                compiled.redo(states[0], 4 * leaver)
            else:
                moves = betting.legal_moves
                move = dice.choice([*moves, CALL, *[moves[-1]] * raising])
                betting = betting.apply(move)
                compiled.apply(states[0], int(move))
            if dice.random() < 0.1:
                states = compiled.pack(betting)
            seen["caps"] += betting.capped
            seen["past the cap"] += betting.bet_count > 5
            seen["short raises"] += betting.price > betting.full_bet
        assert_same(states[0], betting)
        values = [dice.randint(1, 4) for _ in betting.stacks]
        outcome, net = settle(betting, dict(enumerate(values))), np.zeros(len(values), np.int64)
        compiled_settle(states[0], np.array(values), net)
        assert tuple(net) == outcome.net
        rake, taken = betting.setup.rake, -net.sum()
        pot = betting.pot - sum(outcome.returned)
        due = min(
            min(pot * rake.basis_points // 10_000 // rake.step * rake.step, rake.cap) + rake.drop,
            pot,
        )
        assert taken == (due if betting.street else 0)
        seen["raked side pots"] += bool(taken) and len(outcome.awards) > 1
        seen["raked splits"] += bool(taken) and len(outcome.awards[0].winners) > 1
        seen["main pots taken whole"] += bool(taken) and not outcome.awards[0].pot.amount
        seen["side pots"] += len(outcome.awards) > 1
        seen["odd chips"] += any(pot.amount % len(winners) for pot, winners in outcome.awards)
        seen["short antes"] += betting.setup.antes != betting.setup.antes_paid
    return seen


def test_it_agrees_with_the_rules_engine_at_every_action_and_payout():
    seen = compare(3_000)
    assert len(seen) == 10
    assert min(seen.values()) > 50


def test_it_keeps_what_each_seat_did_on_each_street():
    actions = "call raise call call / check bet call raise raise fold call"
    state = compiled.pack(played(3, actions).betting)[0]
    passed, called, opened = compiled.PASSED, compiled.CALLED, compiled.OPENED
    assert state["lines"][:2, :3].tolist() == [
        [opened + compiled.RAISED_LAST, called, passed + called],
        [
            passed + compiled.RERAISED + called,
            opened + compiled.RERAISED + compiled.RAISED_LAST,
            called,
        ],
    ]
    assert state["raises"].tolist() == [1, 3, 0, 0]
    assert state["aggressors"].tolist() == [0, 1, -1, -1]


if __name__ == "__main__":
    print(dict(compare(int(sys.argv[1]))))
