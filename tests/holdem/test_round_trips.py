from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from holdem import histories
from holdem.histories import Record, packed
from holdem.money import DOLLARS, Currency
from tests.examples import examples
from tests.hands import finished_hands, played

AWKWARD = [
    *("he folds", "a", "a: folds", "a: calls $5", "[Ah Kd]", "x (5 in chips)", "Seat 1: a"),
    *('say "hi"', "back\\slash", "Zoë 猫", "*** FLOP ***", "PokerStars Hand #1: x", "variant = 1"),
    *(
        "[1]",
        "a collected $9 from pot",
        "Dealt to a",
        "=1+1",
        "<b>",
        "Total pot $1",
        "showed [Ah Kd]",
    ),
]


@pytest.mark.parametrize("format", histories.writable())
@given(
    finished_hands(),
    st.permutations(AWKWARD),
    st.sampled_from([DOLLARS, Currency(""), Currency("€", 100)]),
)
@examples(300)
def test_any_hand_survives_being_written_and_read(format, hand, names, currency):
    record = Record("1", tuple(names[: len(hand.holes)]), hand, currency, hand.outcome().net, 0)
    record = record.as_seen()
    (back,) = histories.read(histories.write(record, format, 1).encode(), "file")
    assert (back.names, back.net, back.hero) == (record.names, record.net, 0)
    assert (back.hand.holes, back.hand.board) == (record.hand.holes, hand.board)
    assert back.hand.betting.log == hand.betting.log
    assert back.hand.betting.setup.stacks == hand.betting.setup.stacks


@given(st.booleans().flatmap(lambda no_limit: finished_hands(no_limit=no_limit)))
def test_any_record_survives_being_stored(hand):
    record = Record("1", tuple(AWKWARD[: len(hand.holes)]), hand, DOLLARS, hand.outcome().net)
    assert packed.unpack(packed.pack(record)) == record


def test_a_name_cannot_write_lines_of_its_own():
    hand = played(2, "fold")
    record = Record("1", ("a\nb: folds", "b"), hand, DOLLARS, hand.outcome().net)
    (back,) = histories.read(histories.write(record, "pokerstars", 1).encode(), "file")
    assert back.names == ("a b: folds", "b")


def test_no_limit_is_written_with_its_blinds_and_sizes():
    hand = played(3, "35 fold 100 fold", no_limit=True)
    record = Record("1", ("A", "B", "C"), hand, DOLLARS, hand.outcome().net)
    text = histories.write(record, "pokerstars", 1)
    for line in (
        "No Limit ($5/$10 USD)",
        "B: raises $65 to $100",
        "Uncalled bet ($65) returned to B",
    ):
        assert line in text
    assert 'variant = "NT"' in histories.write(replace(record, hero=0), "phh", 1)
