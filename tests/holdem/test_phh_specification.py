"""The corners of the PHH specification, with PokerKit as the check where it has an opinion."""

import re
import tomllib
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import pytest
from pokerkit import HandHistory

from holdem import histories
from tests import pokerkit_peer
from tests.holdem.test_phh import HAND, changed, read

NET = (-2, -12, 14)
NO_STACKS = "finishing_stacks = [198, 188, 214]"
DAY = "year = 2025\nmonth = 7\nday = 4\n"
SHORT_ANTE = """variant = 'FT'
antes = [5, 5, 5]
blinds_or_straddles = [2, 4, 0]
small_bet = 4
big_bet = 8
starting_stacks = [200, 200, 3]
actions = ['d dh p1 7c2d', 'd dh p2 QhJh', 'd dh p3 AsKd', 'p1 cbr 8', 'p2 f',
  'p1 sm 7c2d', 'p3 sm AsKd', 'd db Kh9h3c', 'd db 5s', 'd db 4d']
"""


@pytest.mark.parametrize(
    "header", ["['a']", "[ 1 ]", '[ "a ] b" ]', "[night . 'two']", "[[hands]]", "[2] # last"]
)
def test_any_header_that_toml_allows_starts_a_hand(header):
    assert len(tomllib.loads(f"[0]\n{HAND}{header}\n{HAND}")) == 2
    assert [each.net for each in read(f"{header}\n{HAND}{header}\n{HAND}")] == [NET] * 2


@pytest.mark.parametrize("between", ["", "[2\n", "2]\n", "```\n\nAnd then:\n\n```toml\n"])
def test_a_damaged_or_missing_header_costs_no_hand(between):
    assert [each.net for each in read(f"[1]\n{HAND}{between}{HAND}[3]\n{HAND}")] == [NET] * 3


@pytest.mark.parametrize(
    ("line", "net"),
    [
        ("", 10),
        ("ante_trimming_status = false\n", 10),
        ("ante_trimming_status = true\n", 6),
    ],
)
def test_a_short_ante_wins_every_ante_unless_they_are_trimmed(line, net):
    (record,) = read(line + SHORT_ANTE)
    default = {"ante_trimming_status": HandHistory.ante_trimming_status}
    stacks = pokerkit_peer.replay(default | tomllib.loads(line + SHORT_ANTE))
    assert record.net[2] == net == stacks[2] - 3
    written = histories.write(record, "phh", 1)
    fields = tomllib.loads(written)["1"]
    assert (read(written)[0].net, pokerkit_peer.replay(fields)[2]) == (record.net, 3 + net)


def test_winnings_give_the_rake_and_the_winner_of_cards_that_were_never_shown():
    assert changed(NO_STACKS, "winnings = [0, 0, 25.5]").net == (-200, -1200, 1350)
    unseen = ("p2 QhJh", "p2 ????", "'p2 sm QhJh', ", "")
    assert changed(*unseen, NO_STACKS, "winnings = [0, 26, 0]").net == (-2, 14, -12)
    assert "the rules give" in changed(NO_STACKS, "winnings = [0, 26, 0]").reason


@pytest.mark.parametrize("won", [10, 14])
def test_winnings_may_leave_out_an_uncalled_bet_or_hold_it(won):
    start = HAND[: HAND.index("'p2 cc'")].replace("200, 200, 200", "inf, inf, inf")
    assert read(f"{start}'p2 f']\nwinnings = [0, 0, {won}]")[0].net == (-2, -4, 6)


def test_cards_may_be_dealt_one_at_a_time():
    singly = "'d dh p1 7c', 'd dh p2 Qh', 'd dh p3 As', 'd dh p1 2d', 'd dh p2 Jh', 'd dh p3 Kd'"
    deal = "'d dh p1 7c2d', 'd dh p2 QhJh', 'd dh p3 AsKd'"
    flop = "'d db Kh9h2c'", "'d db Kh', 'd db 9h', 'd db 2c'"
    assert changed(deal, singly, *flop) == changed()
    assert changed(deal, singly.replace("2d", "??")).hand.holes[0] == ()
    assert "“p1” is dealt only one" in changed("7c2d", "7c").reason


@pytest.mark.parametrize(
    ("fields", "hour"),
    [
        ("time_zone = 'Europe/Berlin'", 14),
        ("time_zone_abbreviation = 'PDT'", 23),
        ("time_zone_abbreviation = 'BST'", 15),
        ("time_zone_abbreviation = 'AEST'", 6),
        ("time_zone_abbreviation = 'jst'", 7),
        ("time_zone_abbreviation = 'BRT'", 19),
        ("time_zone_abbreviation = '+08'", 8),
        ("time_zone = 'UTC-03:00'", 19),
        ("", 16),  # which is UTC
        ("_hero = 'Cy'", 20),  # as release 1 wrote it
        ("time_zone = '../Nowhere'", 20),
    ],
)
def test_a_time_is_read_in_its_zone(fields, hour):
    assert read(f"{fields}\n{HAND}{DAY}time = 20:15:00")[0].played == datetime(2025, 7, 4, hour, 15)


def test_a_time_is_written_with_its_zone_and_a_bare_date_keeps_its_day():
    (record,) = read(f"{HAND}{DAY}time = 20:15:00\ntime_zone = 'UTC'")
    fields = tomllib.loads(histories.write(record, "phh", 1))["1"]
    day = datetime(fields["year"], fields["month"], fields["day"])
    written = datetime.combine(day, fields["time"], ZoneInfo(fields["time_zone"]))
    assert written == datetime.combine(day, time(20, 15), UTC)
    assert read(HAND + DAY)[0].played == datetime(2025, 7, 4)


@pytest.mark.parametrize(
    "field",
    [
        '_note = """\n[edit]\n"""\n',
        "_note = '''a\n[1]\nb'''\n",
        "_rows = [\n[1]\n]\n",
        '_a."b" = """\n[1]\n"""\n',
        "_rows = [\n[1]\n# last\n]\n",
    ],
)
def test_a_line_of_a_string_or_an_array_is_no_header(field):
    text = f"[1]\n{HAND}{field}[2]\n{HAND}{field}"
    assert len(tomllib.loads(text)) == 2
    assert [each.net for each in read(text)] == [NET] * 2


def test_a_string_that_is_never_closed_costs_only_its_own_hand():
    _, good = read(f'[1]\n{HAND}_note = """\n[2]\n{HAND}_note = """a"""\n')
    assert (good.id, good.net) == ("2", NET)


def test_any_field_may_come_first():
    lines = [*HAND.strip().split("\nactions")[0].splitlines(), "table = 'Aludra'", "hand = 9"]
    actions = HAND[HAND.index("\nactions") :]
    records = [read("\n".join(lines[n:] + lines[:n]) + actions) for n in range(len(lines))]
    assert {(each.table, each.id, each.net) for (each,) in records} == {("Aludra", "9", NET)}


def test_players_of_one_name_are_told_apart_and_the_one_whose_cards_are_known_keeps_it():
    text = re.sub(r"players = .*", "players = ['Al', 'Al', 'Al (2)']", HAND)
    (record,) = read(f"_hero = 'Al'\n{text}".replace("7c2d", "????"))
    assert (record.names, record.hero, record.net) == (("Al (3)", "Al", "Al (2)"), 1, NET)
