"""PokerStars text as other rooms, trackers and converters write it, and as accidents leave it."""

import re
from datetime import datetime

import pytest

from holdem import histories
from holdem.histories import Record, packed
from holdem.histories.formats import FORMATS
from holdem.histories.replay import Replay
from holdem.rules import CALL, FOLD, RAISE
from tests.coach.audit.hands import recorded
from tests.hands import dealt
from tests.holdem.samples import AWKWARD_FILES, CLEAN, ROOMS
from tests.holdem.test_pokerstars import nets, placeless, read

USUAL = {"Ann": 5, "Bo": -0.5, "Cy": -5}
RESULTS = {
    "unpadded-time-swallows-a-hand.txt": [USUAL] * 3,
    "cash-out-loser.txt": [USUAL | {"Cy": -3.87}],
    "run-twice.txt": [{"Bo": -0.5}],
    "converter-total-pot-colon.txt": [USUAL | {"Ann": 5.5}],
    "markdown-fence.phh": [{"Ann Reed": 2.5, "Bo Lind": -0.5, "Cy Moor": -2}],
}
READABLE = sorted(AWKWARD_FILES.iterdir())
HEADER = CLEAN.partition("\n")[0]


@pytest.mark.parametrize("path", READABLE, ids=lambda path: path.name)
def test_each_file_gives_its_result_which_survives_storing_and_export(path):
    records = list(histories.read_file(path))
    assert [*map(nets, records)] == RESULTS.get(path.name, [USUAL])
    stored = packed.unpack(packed.pack(records[0]))
    for format in histories.writable():
        (back,) = read(histories.write(stored, format, 1))
        assert (nets(back), back.fingerprint) == (nets(records[0]), stored.fingerprint)


def test_a_winner_who_cashed_out_gets_that_and_not_the_pot():
    text = CLEAN.replace(
        "collected $10 from pot", "cashed out the hand for $8.80 | Cash Out Fee $0.09"
    )
    (record,) = read(text)
    assert (nets(record), record.won) == (USUAL | {"Ann": 3.8}, (0, 0, 1000))


def test_two_boards_must_bear_out_what_was_collected():
    text = (AWKWARD_FILES / "run-twice.txt").read_text().replace("[7c]", "[2c]")
    assert "does not fit its two boards" in read(text)[0].reason


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (" ", "  "),
        (" ", "\t"),
        (": ", " : "),
        (": ", ":"),
        (r"(Ann|Bo|Cy): ", r"\1 "),
        (
            r"\b(posts|raises|folds|calls|bets|checks|shows|collected|to)\b",
            lambda word: word[0].upper(),
        ),
        (r"\*\*\* .*", lambda marker: marker[0].title()),
        (r"raises \$1 to", "raises to"),
        ("posts ", "posts the "),
        (" from pot", ""),
        (r" \| Rake \$0.50", ""),
        (r"Rake \$0.50", "Rake $0.30 | Jackpot $0.20 | Tax $0"),
        (r"(TURN \*\*\*) \[.*?\]", r"\1"),
        (r"(?<=[2-9TJQKA][cdhs]) (?=[2-9TJQKA][cdhs])", ", "),
        (r"\$([\d.]+)", r"\1 $"),
        ("Hold'em Limit", "Holdem Fixed Limit"),
        ("Hold'em Limit", "Limit Texas Hold’em"),
        *[
            ("PokerStars", room)
            for room in ("Full Tilt", "PokerMaster", "Run It Once Poker", "Hive Poker")
        ],
        ("Hand #", "Home Game Hand #"),
    ],
)
def test_case_spacing_wording_and_the_room_change_nothing(old, new):
    text = re.sub(old, new, CLEAN)
    assert text != CLEAN
    assert placeless(read(text * 2)) == placeless(read(CLEAN * 2))


def test_however_a_first_line_is_cut_its_hand_is_read_or_reported_and_costs_no_other():
    (whole,) = placeless(read(CLEAN))
    cuts = [part for at in range(0, len(HEADER), 3) for part in (HEADER[:at], HEADER[at:])]
    for header in cuts:
        damaged = CLEAN.replace(HEADER, header)
        items = read(damaged + CLEAN + "\n\n" + damaged + CLEAN)
        assert placeless(items[1::2]) == [whole, whole], header
        for item in items[::2]:
            assert nets(item) == USUAL if isinstance(item, Record) else "first line" in item.reason


@pytest.mark.parametrize(
    ("text", "site"),
    [
        ((ROOMS / "mavens-limit.txt").read_text(), "Poker Mavens"),
        ("***** Hand History for Game 12 *****\n$1/$2 USD FL Texas Hold'em", "partypoker"),
        ("GAME #12: Texas Hold'em L $1/$2", "iPoker"),
        ("Poker Hand #RC12: Hold'em Limit ($1/$2) - 2025/03/08 20:15:00\n", "GGPoker"),
        ("Acorn Poker Hand #12: Limit Hold'em 1-2 - 2025/03/08 20:15:00\nAnn sits", "Acorn Poker"),
    ],
    ids=range(5),
)
def test_a_site_that_cannot_be_read_is_named_alone_or_between_other_hands(text, site):
    assert site in read(text)[0].reason
    first, other, last = read(f"{CLEAN}\n{text}\n\n{CLEAN}")
    assert (nets(first), site in other.reason, nets(last)) == (USUAL, True, USUAL)


def test_a_time_in_another_zone_is_kept_in_eastern_time():
    assert read(CLEAN.replace(":00 ET", ":00 CET"))[0].played == datetime(2025, 3, 8, 14, 15)


def test_a_converter_that_deals_everyones_cards_does_not_make_the_first_its_player():
    text = CLEAN.replace("Dealt to Ann", "Dealt to Bo [2c 2d]\nDealt to Ann")
    assert (read(text)[0].hero, read(text.replace("Ann", "Hero"))[0].hero) == (None, 2)


@pytest.mark.parametrize("format", histories.writable())
def test_a_hand_past_2500_actions_is_refused_unplayed_and_a_stored_one_opens(format, monkeypatch):
    hand = dealt([10**6] * 2)
    for _ in range(2_499):
        hand = hand.apply(RAISE)
    longest, too_long = (
        recorded(each.apply(FOLD)) for each in (hand, hand.apply(CALL).apply(RAISE))
    )
    assert read(histories.write(longest, format, 1))[0].net == longest.net
    assert packed.unpack(packed.pack(too_long)).net == too_long.net
    monkeypatch.delattr(Replay, "run")
    assert "past the limit of 2,500 actions" in read(histories.write(too_long, format, 1))[0].reason


def test_a_fault_of_ours_with_one_hand_costs_no_other(monkeypatch, caplog):
    stars = FORMATS["pokerstars"]
    faulty = stars._replace(parse=lambda hand: stars.parse(hand) if hand.line > 1 else 1 / 0)
    monkeypatch.setitem(FORMATS, "pokerstars", faulty)
    first, second = read(CLEAN * 2)
    assert ("ZeroDivisionError" in first.reason, nets(second)) == (True, USUAL)
    assert "Traceback" in caplog.text


@pytest.mark.parametrize("header", [HEADER.partition(" - ")[0], "junk"])
def test_a_hand_cut_before_the_deal_does_not_swallow_one_with_a_damaged_header(header):
    damaged, cut = CLEAN.replace(HEADER, header), CLEAN.partition("*** HOLE")[0]
    assert placeless(read(cut + damaged + CLEAN))[1:] == placeless(read(damaged + CLEAN))


def test_a_table_line_that_is_there_twice_starts_no_other_hand():
    table = next(line for line in CLEAN.splitlines(keepends=True) if line.startswith("Table"))
    assert placeless(read(CLEAN.replace(table, table * 2))) == placeless(read(CLEAN))


@pytest.mark.parametrize(
    ("clock", "hour"), [("8:15:00 PM", 20), ("12:15am", 0), ("12:15 PM", 12), ("8:15 p.m.", 20)]
)
def test_a_twelve_hour_clock_is_read(clock, hour):
    [record] = read(CLEAN.replace(HEADER, f"{HEADER.partition(' - ')[0]} - 2025/03/08 {clock} ET"))
    assert record.played == datetime(2025, 3, 8, hour, 15)
