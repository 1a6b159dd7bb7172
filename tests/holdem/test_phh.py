import random
import tomllib

import pytest

from holdem import histories
from holdem.histories import Record, Skipped, packed
from tests.examples import tries

HAND = """variant = 'FT'
antes = [0, 0, 0]
blinds_or_straddles = [2, 4, 0]
small_bet = 4
big_bet = 8
starting_stacks = [200, 200, 200]
actions = ['d dh p1 7c2d', 'd dh p2 QhJh', 'd dh p3 AsKd', 'p3 cbr 8', 'p1 f', 'p2 cc',
  'd db Kh9h2c', 'p2 cc', 'p3 cbr 4', 'p2 cc', 'd db 5s', 'p2 cc', 'p3 cc',
  'd db 3d', 'p2 cc', 'p3 cc', 'p2 sm QhJh', 'p3 sm AsKd']
players = ['Zoë', 'Bo', 'Cy']
finishing_stacks = [198, 188, 214]
"""


def read(text):
    return list(histories.read(text if isinstance(text, bytes) else text.encode(), "night.phh"))


def changed(*swaps):
    text = HAND
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    (item,) = read(text)
    return item


@pytest.mark.parametrize(
    "saved",
    [
        *[
            HAND.encode(code)
            for code in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
        ],
        *[HAND.replace("\n", end) for end in ("\r\n", "\r", "\n\n", "  \n  ")],
        "Saturday at the club\n\n" + HAND,
        HAND.replace("'p1 f'", "'P1  F # sigh', ''"),
    ],
)
def test_however_a_file_was_saved_it_reads_the_same(saved):
    assert read(saved) == read(HAND)
    assert (read(saved)[0].names, read(saved)[0].net) == (("Zoë", "Bo", "Cy"), (-2, -12, 14))


def test_rake_comes_out_of_the_winners_net():
    assert changed("214]", "213]").net == (-2, -12, 13)


def test_cents_are_the_chip_when_any_amount_has_them():
    record = changed("214]", "213.5]")
    assert (record.net, record.currency.units(record.net[2])) == ((-200, -1200, 1350), 13.5)


def test_without_finishing_stacks_the_rules_give_the_result():
    assert changed("finishing_stacks", "_ignored").net == (-2, -12, 14)


def test_cards_that_were_never_shown_leave_the_result_to_the_file():
    record = changed("p2 QhJh", "p2 ????", "'p2 sm QhJh', ", "", "188, 214", "214, 188")
    assert record.net == (-2, 14, -12)


def test_a_mucked_hand_loses_even_if_it_was_best():
    assert changed("p3 sm AsKd", "p3 sm", "188, 214", "214, 188").net == (-2, 14, -12)


def test_a_room_with_a_five_bet_cap_is_read():
    war = "'p3 cbr 8', 'p1 cbr 12', 'p2 cbr 16', 'p3 cbr 20', 'p1 f'"
    assert changed("'p3 cbr 8', 'p1 f'", war, "198, 188, 214", "188, 176, 236").net == (
        -12,
        -24,
        36,
    )


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("'FT'", "'NT'", "no-limit Hold'em"),
        ("small_bet = 4\n", "", "“small_bet” is missing"),
        ("small_bet = 4", "small_bet = 'four'", "not a number"),
        ("small_bet = 4", "small_bet = nan", "not a number"),
        ("small_bet = 4", "small_bet = 1e999", "past"),
        ("big_bet = 8", "big_bet = ", "line 5"),
        ("[2, 4, 0]", "[2, 4]", "2 entries for 3 players"),
        ("[2, 4, 0]", "[2, 4, 8]", "straddle"),
        ("p3 cbr 8", "p3 cbr 9", "Action 4, “p3 cbr 9”: The limit makes this 8"),
        ("p1 f", "p2 f", "turn of p1"),
        ("p1 f", "p9 f", "no player “p9”"),
        ("7c2d", "7c2c", "“2c” is named twice"),
        ("'d db 5s', ", "", "turn has not been dealt"),
        ("sm QhJh", "sm QhTh", "not the cards"),
        ("188, 214", "214, 188", "“Bo” ends on +14, but the rules give −12"),
        ("214]", "190]", "do not add up"),
    ],
)
def test_a_bad_hand_is_skipped_with_its_reason(old, new, reason):
    assert reason in changed(old, new).reason


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b" \n", "empty"),
        (b"\n\n\n", "empty"),
        (b"\x89PNG\0\1" * 9, "not a"),
        (b"Hello", "neither PokerStars text, Bovada text, 888poker text, PHH"),
    ],
)
def test_a_file_that_is_no_history_says_so(data, reason):
    assert reason in read(data)[0].reason


def test_one_damaged_hand_does_not_cost_the_others():
    first, broken, last = read(f"[1]\n{HAND}\n[2]\n{HAND[:150]}\n[3]\n{HAND}")
    assert (first.id, last.id) == ("1", "3")
    assert broken.where == "night.phh, [2] at line 14"


def test_random_damage_gives_a_hand_that_adds_up_or_a_reason():
    dice, kinds = random.Random(0), set()
    for _ in range(tries(3000)):
        data = bytearray(HAND.encode())
        for _ in range(dice.randint(1, 3)):
            at = dice.randrange(len(data))
            data[at : at + dice.randint(0, 3)] = dice.choice(
                [b"", b"0", b"-", b".5", b"'", b"inf", b"\n", b"\xff", b"[", b"?"]
            )
        for item in read(bytes(data)):
            kinds.add(type(item))
            assert item.reason if isinstance(item, Skipped) else sum(item.net or [0]) <= 0
    assert kinds == {Record, Skipped}


def test_real_hands_reach_their_finishing_stacks(real_histories):
    hands = 0
    for path in sorted((real_histories / "phh").iterdir()):
        stated = tomllib.loads(path.read_text())
        stated = stated.values() if path.suffix == ".phhs" else [stated]
        for record, fields in zip(
            read(path.read_bytes().replace(b"finishing_", b"_")), stated, strict=True
        ):
            ends = map(sum, zip(fields["starting_stacks"], record.net, strict=True))
            assert list(ends) == fields["finishing_stacks"]
            hands += 1
    assert hands == 2_007


def test_a_seat_that_left_the_table_is_read_and_stored():
    (record,) = read(HAND + "_quit = [1]\n")
    assert record.departed == packed.unpack(packed.pack(record)).departed == (0,)
