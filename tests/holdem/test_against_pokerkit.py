import tomllib

from hypothesis import assume, given
from hypothesis import strategies as st

from holdem.histories import Record
from holdem.histories.formats import phh_writer
from holdem.money import DOLLARS
from holdem.rules import RAISE
from tests import pokerkit_peer
from tests.examples import examples
from tests.hands import finished_hands, history


def record_of(hand):
    names = tuple(f'p "{seat}" é' for seat in hand.betting.setup.seats)
    return Record("1", names, hand, DOLLARS, hand.outcome().net)


def assert_same_stacks(hand):
    outcome = hand.outcome()
    theirs = pokerkit_peer.replay(tomllib.loads(phh_writer.write(record_of(hand))))
    if sum(len(award.winners) > 1 for award in outcome.awards) < 2:
        assert tuple(theirs) == outcome.stacks
    else:  # PokerKit merges pots before it gives out odd chips
        assert max(abs(a - b) for a, b in zip(theirs, outcome.stacks, strict=True)) < 10


@given(finished_hands(stack=st.just(2000)))
@examples(300)
def test_random_deep_hands_pay_the_same(hand):
    assert_same_stacks(hand)


@given(finished_hands(stack=st.integers(2, 15).map(lambda bets: 10 * bets), most_seats=6))
@examples(300)
def test_random_side_pots_pay_the_same(hand):
    """Outside the half-bet rule, and the raise that nobody has the chips to answer."""
    for state, action in zip(history(hand), hand.betting.log, strict=False):
        betting = state.betting
        if action.move is RAISE:
            assume(action.total - action.price == betting.setup.structure.bet(action.street))
            others = set(betting.live) - {action.seat}
            assume(any(betting.bets[n] + betting.stacks[n] > action.price for n in others))
    assert_same_stacks(hand)


@given(finished_hands(stack=st.integers(10, 400), most_seats=6, no_limit=True))
@examples(400)
def test_random_no_limit_hands_pay_the_same(hand):
    """PokerKit refuses a raise that nobody has the chips to answer."""
    for state, action in zip(history(hand), hand.betting.log, strict=False):
        betting = state.betting
        if action.move is RAISE:
            others = set(betting.live) - {action.seat}
            assume(any(betting.bets[n] + betting.stacks[n] > action.price for n in others))
    assert_same_stacks(hand)
