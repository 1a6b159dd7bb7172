"""888poker, iPoker, Open Hand History and mixed games, and the true reason for each skip."""

import json
import re
from collections import Counter
from datetime import datetime
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from holdem import histories
from holdem.cards import cards_text
from holdem.histories import Record, Skipped
from holdem.histories.skipped import Skips
from holdem.rules import RAISE
from tests.hands import finished_hands
from tests.holdem.samples import CLEAN, IPOKER, OHH, PACIFIC, ROOMS, TOURNAMENT

IDAS = {"Ida": 6.5, "Jon": -1, "Kit": -6, "Lou": 0}


def read(text, source="file"):
    return list(histories.read(text.encode(), source))


def nets(record):
    return dict(zip(record.names, map(record.currency.units, record.net), strict=True))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("stars-horse-cash.txt", IDAS),
        ("stars-homegame-clubname.txt", IDAS),
        ("betonline.txt", IDAS),
        (
            "ignition-tournament-seats.txt",
            {"Dealer": 30, "Small Blind": -10, "Big Blind": -20, "UTG": 0},
        ),
        ("888-ontario.txt", {"Ida": 2, "Kit": -2}),
        ("888-not-named.txt", {"Ann": -0.5, "Bo": 0.5}),
        ("ohh-limit.ohh", {"Ida": 2, "Kit": -2}),
        ("straddle.txt", "has a straddle"),
        ("kill.txt", "has a kill"),
        ("german.txt", "in German, and only English is read"),
        ("mavens-limit.txt", "Poker Mavens"),
    ],
)
def test_each_case_has_its_result_or_its_reason(name, expected):
    (item,) = histories.read_file(ROOMS / name)
    assert expected in item.reason if isinstance(expected, str) else nets(item) == expected


def test_a_mixed_game_gives_its_holdem_hands_and_names_its_others():
    horse = (ROOMS / "stars-horse-cash.txt").read_text()
    games = ("Razz Limit", "Hold'em Limit", "Hold'em No Limit")
    razz, holdem, no_limit = read(
        "".join(horse.replace("HORSE (Hold'em Limit", f"8-Game ({game}") for game in games)
    )
    assert ("“Razz Limit”" in razz.reason, nets(holdem), no_limit.is_other_game) == (
        True,
        IDAS,
        True,
    )


@pytest.mark.parametrize("space", [" ", "\xa0", "\u202f", "."])
def test_a_space_or_a_dot_between_thousands_is_read(space):
    thousands = re.sub(
        r"\$(\d+)(?:\.(\d)0)?", lambda n: f"${int(n[1]) * 1000 + 100 * int(n[2] or 0):,}", CLEAN
    )
    (record,) = read(thousands.replace(",", space))
    assert nets(record) == {"Ann": 5000, "Bo": -500, "Cy": -5000}


def test_chat_about_a_straddle_or_a_kill_skips_no_hand():
    chat = 'Bo said, "posts straddle $4"\nCy said, "kill"\n*** HOLE CARDS'
    assert isinstance(read(CLEAN.replace("*** HOLE CARDS", chat))[0], Record)


def test_a_file_with_no_english_in_it_names_its_language():
    text = "Main PokerStars n°12 : Hold'em Limit\nSiège 1 : Ida (80 €)\nSiège 2 : Kit (8 €)\n"
    assert "in French" in read(text)[0].reason


def test_888_has_dead_blinds_a_declined_blind_and_an_uncalled_bet_among_its_wins():
    (record,) = read(PACIFIC)
    assert nets(record) == {"Ida": -9.5, "Jon": -1, "Jon calls": 12.5, "Lou": -3}
    assert (record.played, record.table) == (datetime(2026, 4, 3, 20, 15), "Rowan")
    assert record.hand.betting.setup.stacks[record.hero] == 200_000
    assert nets(read(PACIFIC.replace("Ida collected [ $0.50 ]", ""))[0]) == nets(record)


def test_888_hands_that_run_together_or_lie_among_other_rooms_are_all_read():
    items = read(PACIFIC.rstrip() + PACIFIC + CLEAN + "\n" + PACIFIC)
    assert [len(each.names) for each in items] == [4, 4, 3, 4]


def test_ipoker_is_read_in_the_order_of_its_action_numbers():
    first, second = read(IPOKER)
    assert nets(first) == {"Ida": 6.5, "Jon & Co": -1, "Kit": -6}
    assert nets(second) == {"Ida": 2.8, "Kit": -3}
    assert (cards_text(first.hand.holes[first.hero]), first.currency.symbol) == ("KsTs", "€")
    assert (first.played, first.table) == (datetime(2026, 4, 3, 20, 15), "Rowan")
    returned = IPOKER.replace("<mode>", "<uncalled_bet_enabled>true</uncalled_bet_enabled><mode>")
    assert nets(read(returned.replace("16.50", "12.50"))[0]) == nets(first)


@pytest.mark.parametrize(
    ("text", "old", "new", "words"),
    [
        (PACIFIC, "Fix Limit", "No Limit", "“No Limit Holdem”"),
        (PACIFIC, "raises [$4]\nJon folds", "raises [$5]\nJon folds", "The limit makes this $4"),
        (PACIFIC, "[ $22 ]", "[ $32 ]", "do not add up"),
        (PACIFIC, "Lou posts dead blind [$1 + $2]", "Lou posts straddle [$4]", "straddle"),
        (PACIFIC, PACIFIC[PACIFIC.index("** Summary") :], "", "cut short"),
        (IPOKER, "Holdem L", "Holdem NL", "“Holdem NL”"),
        (IPOKER, 'type="3" sum="€2"', 'type="7" sum="DP"', "disconnected"),
        (IPOKER, 'type="23"', 'type="44"', "type that is not known"),
        (IPOKER, 'chips="€1,080"', "", "lacks a part"),
        (IPOKER, "€16.50", "€26.50", "do not add up"),
        (OHH, '"FL"', '"PL"', "pot-limit Hold'em"),
        (OHH, '"Post BB"', '"Straddle"', "straddle"),
        (OHH, '"dealer_seat": 1,', "", "dealer_seat"),
        (OHH, '"win_amount": 4', '"win_amount": 1e400', "not an amount"),
        (OHH, OHH[-60:], "", "cut short at line"),
        (OHH, '"win_amount": 4', '"win_amount": 2.5', "do not add up"),
        (PACIFIC, "Ks, Js", "KPik, BPik", "“KPik” is damaged or in another language"),
        (PACIFIC, "Jh, 7c", "Dh, 7c", "“Dh” is damaged or in another language"),
    ],
    ids=range(18),
)
def test_a_fault_is_named(text, old, new, words):
    assert words in read(text.replace(old, new))[0].reason


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        (IPOKER, {'<session sessioncode="5100000001">': "<root>"}),
        (IPOKER, {"Holdem L €2/€4": "LH"}),
        (IPOKER, {"€": "RSD"}),
        (OHH, {'"action_number": 5': '"action_number": null'}),
        (
            PACIFIC,
            {"Jh, 7c, 2d": "Jh7c2d", "Dealt to Ida": "Dealt to Jon [ XX, XX ]\nDealt to Ida"},
        ),
        ((ROOMS / "888-ontario.txt").read_text(), {"Seat 1:": "Seat 9: New ( $9 )\nSeat 1:"}),
        (re.sub(r"€([\d.,]+)", r"\1kr", IPOKER), {"kr": "zł"}),
        (re.sub(r"€([\d.,]+)", r"\1kr", IPOKER), {"kr": " kr"}),
        (PACIFIC, {"$2 000": "2.000,00 $"}),
        (PACIFIC, {"Seat 1 is": "Seat 0 is", "Seat 1: Ida": "Seat 1: New ( $9 )\nSeat 0: Ida"}),
        (OHH, {'"2026-05-09T21:05:00Z"': 'null, "tournament": null'}),
        (OHH, {'"actions": [': '"actions": [{"action": "Sits Down", "player_id": 7},'}),
    ],
    ids=range(12),
)
def test_another_way_to_write_a_hand_gives_the_same_result(text, changes):
    expected = list(map(nets, read(text)))
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    assert list(map(nets, read(text))) == expected


def test_open_hand_history_is_read_in_the_order_of_its_action_numbers():
    fields = json.loads(OHH)
    fields["ohh"]["rounds"][0]["actions"].reverse()
    assert nets(read(json.dumps(fields))[0]) == {"Ida": 2, "Kit": -2}


def test_ipoker_gives_its_stakes_in_any_currency():
    text = IPOKER.replace("€2/€4", "3kr/6kr")
    assert read(text)[0] == read(IPOKER.replace("€2/€4", "3/6"))[0] != read(IPOKER)[0]


JOINED = {"ohh": OHH, "ipoker": IPOKER, "888": PACIFIC, "stars": CLEAN}
JOINED |= {"betonline": (ROOMS / "betonline.txt").read_text()}


@pytest.mark.parametrize("first", JOINED)
@pytest.mark.parametrize("second", [*JOINED, "phh"])
def test_no_hand_vanishes_from_files_of_two_formats_that_were_joined(first, second):
    one, other = JOINED[first], JOINED.get(second) or histories.write(read(CLEAN)[0], "phh", 1)
    items, hands = read(one + other), len(read(one))
    assert len(items) == hands + len(read(other))
    assert list(map(nets, items[:hands])) == list(map(nets, read(one)))
    assert all(isinstance(each, Record) or "one at a time" in each.reason for each in items)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Acme Hand #7 Limit Hold'em (1/2) 20:15\nSeat 1: Ida ($80)\n", "from “Acme”, in a format"),
        ("Game #7: Table 1 - 2026/01/02 20:15\nSeat 1: Ida (€80)\n", "whose hands begin “Game #7"),
        ("Poker Hand #RC7: PLO ($1/$2) - 2026/01/02 20:15:00\n", "“PLO”, not fixed-limit"),
        ("Everleaf Gaming Game #7\n***** Hand history for game #7 *****\n", "from Everleaf"),
        ("PokerStars Tournament #7, Limit Hold'em\nBuy-In: $1\n", "summary of a tournament"),
    ],
)
def test_whole_text_that_is_not_ours_is_not_called_damaged(text, words):
    (skipped,) = read(text)
    assert words in skipped.reason


@given(st.sampled_from([PACIFIC, IPOKER, OHH]), st.integers(0, 2_500), st.integers(1, 40))
def test_no_cut_is_a_fault_of_ours(text, at, length):
    for item in read(text[: at % len(text)] + text[at % len(text) + length :]):
        assert isinstance(item, Record) or "fault in this program" not in item.reason


def as_ohh(hand):
    """Written here from the specification: an amount is the chips that the action adds."""
    setup, outcome = hand.betting.setup, hand.outcome()
    rounds = [
        {"street": name, "cards": cards_text(hand.board[start:stop], " ").split(), "actions": []}
        for name, start, stop in (
            ("Preflop", 0, 0),
            ("Flop", 0, 3),
            ("Turn", 3, 4),
            ("River", 4, 5),
        )
        if stop <= len(hand.board)
    ]
    for seat in setup.seats:
        cards = cards_text(hand.holes[seat], " ").split()
        rounds[0]["actions"].append({"player_id": seat, "action": "Dealt Cards", "cards": cards})
        if blind := setup.blinds[seat]:
            kind = "Post BB" if seat == setup.big_blind else "Post SB"
            rounds[0]["actions"].append({"player_id": seat, "action": kind, "amount": blind})
    for action in hand.betting.log:
        made = {"player_id": action.seat, "action": action.verb.title(), "amount": action.paid}
        rounds[action.street]["actions"].append(made)
    wins = [{"player_id": seat, "win_amount": won} for seat, won in enumerate(outcome.won) if won]
    players = [
        {"id": seat, "seat": seat + 1, "name": f"P {seat}", "starting_stack": stack}
        for seat, stack in enumerate(setup.stacks)
    ]
    fields = json.loads(OHH)["ohh"] | {"players": players, "rounds": rounds}
    fields |= {"dealer_seat": len(players), "big_blind_amount": setup.small_bet}
    return json.dumps(
        {"ohh": fields | {"pots": [{"amount": sum(outcome.won), "player_wins": wins}]}}
    )


@given(finished_hands(stack=st.integers(30, 150)))
def test_any_hand_in_open_hand_history_is_read_as_it_was_played(hand):
    if any(hand.betting.setup.antes):
        return
    (record,) = read(as_ohh(hand))
    assert record.net == hand.outcome().net
    assert [each.paid for each in record.hand.betting.log] == [a.paid for a in hand.betting.log]


def test_open_hand_history_may_give_a_raises_total_and_has_its_time_in_utc():
    (record,) = read(OHH.replace('"amount": 3', '"amount": 4'))
    assert (record.hand.betting.log[0].move, record.played) == (RAISE, datetime(2026, 5, 9, 17, 5))


def test_a_tournament_that_names_no_structure_goes_by_its_files_name_or_its_bets():
    hand = (ROOMS / "ignition-tournament-seats.txt").read_text().replace("Fixed Limit", "Turbo")
    bet = TOURNAMENT[: TOURNAMENT.index("*** HOLE")].replace(
        TOURNAMENT.split("\n")[0], hand.split("\n")[0]
    )

    def first_with(flop, turn):
        others = f"{bet}*** FLOP ***\nUTG : Bets {flop}\n*** TURN ***\nUTG : Bets {turn}\n" * 2
        return read(hand + others)[0]

    assert "too few bets to tell" in read(hand)[0].reason
    assert nets(read(hand, "HH1 - STT - HOLDEM - FL -Tourney No.1.txt")[0])["Dealer"] == 30
    assert read(hand, "Old - FL -1/HH1 - STT - HOLDEM - NL -Tourney No.1.txt")[0].is_other_game
    assert nets(first_with(20, 40))["Dealer"] == 30
    assert first_with(20, 20).is_other_game
    assert isinstance(read(hand.replace("Tournament #", "Tournament #M-"), " - FL -T")[0], Record)


def test_many_no_limit_hands_cannot_hide_one_lost_limit_hand():
    no_limit = CLEAN.replace("Hold'em Limit", "Hold'em No Limit")
    skips = Skips()
    for item in read(no_limit * 120 + CLEAN.replace("Total pot", "") + no_limit):
        skips = Skips(json.loads(json.dumps(skips.examples)), dict(skips.counts))  # as a job does
        skips.add(item)
    lost, others = skips.groups
    assert (lost.hands, "cut short" in lost.reason) == (1, True)
    assert (others.hands, len(others.examples), skips.total) == (121, 5, 122)


def test_reasons_that_differ_only_in_names_and_amounts_are_one_and_their_number_is_limited():
    skips = Skips()
    for n in range(500):
        skips.add(Skipped("", f"Line {n}, “P{n}: calls”: It costs ${n}.50 to call."))
        skips.add(Skipped("", f"This hand is “Game {n}”, not fixed-limit Hold'em."))
    skips.add(Skipped("", "A rare fault."))
    assert [group.hands for group in skips.groups[:2]] == [500, 1]
    assert (len(skips.groups), skips.total) == (62, 1_001)


def money(text):
    return sum(Decimal(each.replace(",", "")) for each in re.findall(r"[\d,]*\.?\d+", text))


def sums_of_888(text):
    """What each player collected, less what they put in and somebody matched."""
    paid, won, dead = Counter(), Counter(), Counter()
    for name, verb, amount in re.findall(
        r"^(\S+) (posts|calls|bets|raises|collected).*\[(.*)\]", text, re.M
    ):
        (won if verb == "collected" else paid)[name] += money(amount)
        dead[name] += money(amount.split("+")[0]) if "+" in amount else 0
    (most, top), (_, second) = (paid - dead).most_common(2)
    if won.total() <= paid.total() - (top - second):
        paid[most] -= top - second
    return {name: won[name] - paid[name] for name in {*paid, *won}}


def sums_of_ipoker(text):
    seats = re.findall(r'name="([^"]+)".*?win="(.*?)" bet="(.*?)"', text)
    return {name: money(won) - money(bet) for name, won, bet in seats}


@pytest.mark.parametrize(
    ("room", "sums", "hands", "skipped"),
    [("888", sums_of_888, 50, "cancelled"), ("ipoker", sums_of_ipoker, 36, "disconnected")],
)
def test_real_hands_match_independent_sums(real_histories, room, sums, hands, skipped):
    texts = list(histories.split_file(real_histories / room))
    items = list(map(histories.parse, texts))
    assert [skipped in each.reason for each in items if isinstance(each, Skipped)] == [True]
    for text, record in zip(texts, items, strict=True):
        if isinstance(record, Record):
            expected = {name: float(net) for name, net in sums(text.text).items() if net}
            assert {name: net for name, net in nets(record).items() if net} == expected
    assert len(items) == hands + 1
