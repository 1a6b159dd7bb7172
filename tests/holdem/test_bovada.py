"""samples/bovada.txt was written for these tests, and its results were worked out on paper."""

import re
from collections import Counter
from datetime import datetime
from decimal import Decimal

import pytest

from holdem import histories
from holdem.histories import packed
from tests.holdem.samples import BOVADA, CLEAN, TOURNAMENT
from tests.holdem.test_pokerstars import nets, placeless, read

FOLDS_FIRST = (
    re.sub(r"(?m)^(Seat 3: .*chips.*\n)", r"\1Seat 4: Di ($50 in chips)\n", CLEAN)
    .replace("Ann: raises", "Di: folds\nAnn: raises", 1)
    .rstrip()
    + "\nSeat 4: Di folded before Flop (didn't bet)\n"
)


def test_a_dead_blind_absent_players_and_a_rake_that_is_not_stated():
    record = read(BOVADA)[0]
    assert nets(record) == {"Small Blind": -1, "Big Blind": -8, "UTG": -3, "Dealer": 11.25}
    assert (record.names[record.hero], record.unchosen) == ("Dealer", (0, 2))
    assert (record.played, record.is_anonymous) == (datetime(2021, 3, 11, 17, 58, 57), True)
    assert all(record.hand.holes)


def test_no_button_no_street_lines_a_side_pot_and_a_raise_over_most_of_a_bet():
    assert nets(read(BOVADA)[1]) == {"Small Blind": 6.66, "Big Blind": -1.16, "UTG+1": -6}


def test_a_short_big_blind_while_the_player_sits_out():
    record = read(BOVADA)[2]
    assert nets(record) == {"Dealer": 1.5, "Big Blind": -1.5}
    assert (record.hero, record.hand.betting.setup.small_bet) == (None, 200)


@pytest.mark.parametrize("format", histories.writable())
def test_its_hands_survive_storing_and_export_and_stay_anonymous(format):
    for record in read(BOVADA):
        (back,) = read(histories.write(packed.unpack(packed.pack(record)), format, 1))
        assert (back.fingerprint, back.net) == (record.fingerprint, record.net)
        assert (back.is_anonymous, back.unchosen) == (True, record.unchosen)


def test_it_may_share_a_file_with_pokerstars_and_have_any_case_and_spacing():
    assert placeless(read(CLEAN + BOVADA + CLEAN)[1:4]) == placeless(read(BOVADA))
    assert placeless(read(BOVADA.replace(" ", "  "))) == placeless(read(BOVADA))
    assert [each.net for each in read(BOVADA.upper())] == [each.net for each in read(BOVADA)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Hand #", "Hand "),
        ("Hand #", "Hnd #"),
        ("HOLDEM  Fixed", "HOLDEM"),
        ("Bodog Hand", "2. Bodog Hand"),
    ],
)
def test_a_first_line_may_be_worded_otherwise(old, new):
    assert old in BOVADA
    assert placeless(read(BOVADA.replace(old, new))) == placeless(read(BOVADA))


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("HOLDEM  Fixed", "HOLDEM No", "“HOLDEM No Limit”, not fixed-limit"),
        ("HOLDEM  Fixed", "OMAHA Fixed", "“OMAHA Fixed Limit”, not fixed-limit"),
        ("Bodog Hand #4000000002 TBL#100", "Bod", "first line is damaged"),
        ("Raises $4\n", "Raises $5\n", "The limit makes this $3.50"),
        ("result $10.16", "result $11.16", "do not add up"),
        ("Total Pot($15.50)", "", "cut short"),
    ],
)
def test_a_bad_hand_is_skipped_with_its_reason_and_costs_no_other(old, new, reason):
    first, bad, last = placeless(read(BOVADA.replace(old, new)))
    assert reason in bad
    assert [first, last] == placeless(read(BOVADA))[::2]


def by_the_files_own_sums(hand):
    """Each "Hand result" less what the player put in, with no rules and none of our reader."""
    net, this_street = Counter(), Counter()
    for line in hand.partition("*** SUMMARY")[0].splitlines():
        if line.startswith(("Card dealt to table", "*** FLOP", "*** TURN", "*** RIVER")):
            this_street.clear()
        if said := re.match(r"(.+?) +(?:\[ME\] )?: ([^$]+)\$([\d,.]+)( to)?", line):
            name, what, amount = said[1], said[2], Decimal(said[3].replace(",", ""))
            if what.startswith(("Hand result", "Return")):
                net[name] += amount
            elif not what.startswith("Table deposit"):
                is_total = what.startswith(("Raises", "All-in(raise)")) and not said[4]
                paid = amount - this_street[name] * is_total
                net[name] -= paid
                this_street[name] += paid * 2 / 3 if "dead" in what else paid
    return {name: float(chips) for name, chips in net.items() if chips}


def test_real_hands_give_the_results_that_their_own_lines_add_up_to(real_histories):
    hands = 0
    for path in (real_histories / "bovada").glob("20*.txt"):
        texts = re.split(r"Bo\w+ Hand #", path.read_text(encoding="utf-8-sig"))[1:]
        for record, text in zip(histories.read_file(path), texts, strict=True):
            if "board in the summary" in getattr(record, "reason", ""):  # it is another hand's
                continue
            assert nets(record) == by_the_files_own_sums(text), record.where
            hands += 1
    assert hands == 364
    for path in (real_histories / "bovada").glob("no-limit*"):
        assert ["No Limit" in each.reason for each in histories.read_file(path)] == [True]


@pytest.mark.parametrize("entrants", [("4", "3", "1", "2"), ("140", "7", "2051", "33")])
def test_a_tournaments_seats_are_in_the_order_of_their_positions(entrants):
    numbers = dict(zip("4312", entrants, strict=True))
    text = re.sub(r"(?<=Seat[ +])\d", lambda seat: numbers[seat[0]], TOURNAMENT)
    (record,) = read(text)
    assert record.names == ("Small Blind", "Big Blind", "UTG", "Dealer")
    assert record.net == (-10, -20, 0, 30)


@pytest.mark.parametrize(
    ("text", "seat"), [(TOURNAMENT, "Seat 4: UTG"), (FOLDS_FIRST, "Seat 4: Di")], ids="ab"
)
def test_a_player_whose_seat_cannot_be_read_is_not_dropped_in_silence(text, seat):
    assert len(read(text)[0].names) == 4
    assert "is dealt in" in read(text.replace(seat, seat.replace("4", "?"), 1))[0].reason
