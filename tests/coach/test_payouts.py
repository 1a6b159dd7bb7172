"""The textbook sums pay pots in compiled code. This holds it to `holdem.rules.pots`."""

from dataclasses import replace
from itertools import product
from math import prod

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from coach.values.textbook import _winnings
from holdem.equity.sampler import Deals
from holdem.rules import CALL, FOLD, RAISE, Betting, Setup, View
from holdem.rules.pots import settle
from tests.examples import examples

DEALS = 8


@st.composite
def spots(draw):
    """Short stacks and antes make side pots, and few values make ties."""
    dice = draw(st.randoms(use_true_random=True))
    stacks = tuple(dice.randint(1, 60) for _ in range(dice.randint(2, 5)))
    setup = replace(Setup.standard(10, stacks), antes=(dice.choice([0, 0, 3]),) * len(stacks))
    states = [Betting.start(setup)]
    while not states[-1].is_over:
        states.append(states[-1].apply(dice.choice([*states[-1].legal_moves, CALL])))
    values = np.array([[dice.randint(1, 3) for _ in range(DEALS)] for _ in stacks], np.int16)
    return states, values, dice


def won_by_the_rules(betting, seats, values):
    """The first seat's chips in each deal, with odd chips shared evenly, as the coach does."""
    outcomes = [settle(betting, dict(zip(seats, deal, strict=True))) for deal in values.T.tolist()]
    return np.array(
        [
            each.returned[seats[0]]
            + sum(a.pot.amount / len(a.winners) for a in each.awards if seats[0] in a.winners)
            for each in outcomes
        ]
    )


@given(spots())
@examples(300)
def test_a_raise_wins_what_the_rules_pay_over_every_way_to_answer_it(spot):
    states, values, dice = spot
    assume(chances := [each for each in states[:-1] if RAISE in each.legal_moves])
    before = dice.choice(chances)
    view, raised = View(before.to_act, before, (), ()), before.apply(RAISE)
    seats = (view.seat, *view.opponents)
    values, stays, if_called = values[: len(seats)], np.ones((len(seats), DEALS)), raised.paid
    for seat in raised.waiting:
        stays[seats.index(seat)] = dice.random()
        if_called[seat] = min(if_called[view.seat], before.setup.reach[seat])

    expected = np.zeros(DEALS)
    for answers in product((FOLD, CALL), repeat=len(raised.waiting)):
        asked = dict(zip(raised.waiting, answers, strict=True))
        paid = [
            raised.paid[n] if asked.get(n) is FOLD else if_called[n] for n in before.setup.seats
        ]
        ended = raised._replace(
            stacks=tuple(np.subtract(before.setup.reach, paid).tolist()),
            live=tuple(seat for seat in raised.live if asked.get(seat) is not FOLD),
        )
        chance = prod(
            stays[seats.index(seat)] if move is CALL else 1 - stays[seats.index(seat)]
            for seat, move in asked.items()
        )
        expected += chance * won_by_the_rules(ended, seats, values)
    deals = Deals(**dict.fromkeys(Deals._fields) | {"values": values, "weights": np.ones(DEALS)})
    assert _winnings(view, deals, stays, raised.paid, if_called)[0] == pytest.approx(expected)
