"""The rake: what it takes, how it is typed and written, and how it is told from a table's hands."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given

from holdem import histories
from holdem.errors import BadSetup
from holdem.histories import Record, packed
from holdem.histories.table_rakes import suggest_rakes
from holdem.money import CENTS, DOLLARS
from holdem.rules import NO_RAKE, Rake
from holdem.rules.pots import settle
from holdem.rules.rake import parse_rake
from tests.examples import examples
from tests.hands import CARD_ROOM, NAMES, RAKES, checked_down, finished_hands, played


@pytest.mark.parametrize(
    ("actions", "rake"),
    [
        ("raise raise fold fold", 0),  # no flop, no drop
        ("fold call check / bet fold", 1),  # $8, since the uncalled bet is not raked
        ("call call check / bet fold fold", 2),  # $12
        ("raise call call / bet call fold / check bet fold", 4),  # $32, rounded down
        ("raise raise raise call call / bet call call / bet fold fold", 5),  # $60, capped
    ],
)
def test_the_house_takes_a_capped_share_and_a_drop_once_a_flop_is_dealt(actions, rake):
    assert played(3, actions, small_bet=4, rake=CARD_ROOM).outcome().rake == rake


@pytest.mark.parametrize(("short", "won"), [(4, (0, 16, 8)), (1, (0, 21, 0))])
def test_it_comes_out_of_the_main_pot_first(short, won):
    deal = {"holes": "QcQd KcKd AcAd", "small_bet": 4}
    hand = played([500, 500, short], "call raise call / bet call", rake=Rake(2_000, 3, 1), **deal)
    assert checked_down(hand).outcome().won == won


@given(finished_hands(rake=RAKES))
@examples(400)
def test_chips_in_are_chips_out_plus_the_rake(hand):
    setup, outcome = hand.betting.setup, hand.outcome()
    unraked = settle(hand.betting.with_rake(NO_RAKE), hand.values())
    pot, rake = sum(unraked.won), setup.rake
    due = min(pot * rake.basis_points // 10_000 // rake.step * rake.step, rake.cap) + rake.drop
    assert sum(setup.stacks) == sum(outcome.stacks) + (min(due, pot) if hand.board else 0)
    assert outcome.returned == unraked.returned
    assert all(0 <= ours <= theirs for ours, theirs in zip(outcome.won, unraked.won, strict=True))


@pytest.mark.parametrize("format", histories.writable())
@given(finished_hands(rake=RAKES))
def test_our_exports_import_again_with_their_rake_however_much_of_the_pot_it_is(format, hand):
    record = Record("1", NAMES[: len(hand.holes)], hand, DOLLARS, hand.outcome().net, 0).as_seen()
    (back,) = histories.read(histories.write(record, format, 1).encode(), "file")
    assert (back.net, back.hand.betting.setup.rake) == (record.net, hand.betting.setup.rake)
    assert packed.unpack(packed.pack(back)).hand == back.hand


def test_a_file_that_states_its_rake_may_not_take_more():
    hand = played(2, "call check / bet fold", small_bet=4, rake=CARD_ROOM)
    record = Record("1", NAMES[:2], hand, DOLLARS, hand.outcome().net, 0)
    text = histories.write(record, "phh", 1)
    (skipped,) = histories.read(text.replace('"10,4,1"', '"1,4,0"').encode(), "file")
    assert "$1 go missing" in skipped.reason


@pytest.mark.parametrize(
    ("text", "rake"),
    [
        ("10,4,1", CARD_ROOM),
        (" 10%, $4, $1 ", CARD_ROOM),
        ("2.5,3,0", Rake(250, 3, 0)),
        ("0,0,2", Rake(0, 0, 2)),
        ("0", NO_RAKE),
    ],
)
def test_a_rake_is_read_as_meant(text, rake):
    assert parse_rake(text) == rake


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("10,-4,1", "negative"),
        ("−10,4,1", "negative"),
        ("101,4,1", "more than the pot"),
        ("2,5", "needs three numbers"),
        ("2,5,4,1", "decimal with a point"),
        ("10,4.50,1", "cap of 4.50 is not a whole number of chips"),
        ("10,0,1", "a cap"),
        ("ten,4,1", "“ten”"),
        ("nan,4,1", "“nan”"),
        ("10,inf,1", "“inf”"),
    ],
)
def test_a_bad_rake_is_refused_by_name(text, reason):
    with pytest.raises(BadSetup, match=reason):
        parse_rake(text)


def test_a_rake_that_could_take_the_smallest_pot_is_refused():
    Rake(1_000, 4, 7).check_against(4, DOLLARS)
    with pytest.raises(BadSetup, match=r"whole pot.*\$0.08"):
        Rake(5_000, 4, 4).check_against(4, CENTS)


def flops(rake, hands):
    dice = Random(hands)
    pots = [200 * dice.randint(4, 60) for _ in range(hands)]
    taken = (
        min(pot * rake.basis_points // 10_000 // rake.step * rake.step, rake.cap) for pot in pots
    )
    return Counter((pot, share + rake.drop) for pot, share in zip(pots, taken, strict=True))


def test_each_tables_rake_is_told_from_its_hands_and_a_table_with_no_flop_takes_the_usual():
    online, live = Rake(500, 300, 0), Rake(1_000, 400, 100, 100)
    tables = {
        "400/800/$ 5-10 a": flops(online, 300),
        "400/800/$ 5-10 b": flops(live, 60),
        "400/800/$ 5-10 c": {},
        "400/800/$ 2 e": {(3_000, 0): 1},
        "400/800/ 5-10 d": flops(NO_RAKE, 40),
    }
    assert list(suggest_rakes(tables).values()) == [online, live, online, NO_RAKE, NO_RAKE]


@pytest.mark.parametrize("rake", [Rake(500, 300, 0, 100), Rake(500, 400, 0, 25), Rake(450, 300, 0)])
def test_a_rooms_rounding_is_found_though_one_pot_breaks_its_rule(rake):
    assert (
        suggest_rakes({"400/800/$ 2 a": flops(rake, 150) | {(1_250, 33): 1}}).popitem()[1] == rake
    )


@pytest.mark.parametrize("format", histories.writable())
def test_a_rake_in_cents_survives_a_hand_that_has_none(format):
    rake = Rake(500, 100, 0, 25)
    hand = played([5_000] * 2, "fold", small_bet=200, rake=rake)
    record = Record("1", NAMES[:2], hand, CENTS, hand.outcome().net, 0)
    (back,) = histories.read(histories.write(record, format, 1).encode(), "file")
    assert back.hand.betting.setup.rake == rake
