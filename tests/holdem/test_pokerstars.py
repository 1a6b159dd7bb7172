"""samples/cash.txt was written for these tests. Its results are worked out on paper below."""

import json
import random
import re
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

from holdem import histories
from holdem.cards import parse_cards
from holdem.histories import Record, Skipped, packed
from holdem.histories.formats import phh_writer
from tests.examples import tries

SAMPLE = (Path(__file__).parent / "samples" / "cash.txt").read_text(encoding="utf-8")


def read(text, encoding="utf-8"):
    return list(histories.read(text.encode(encoding), "file"))


def nets(record):
    pairs = zip(record.names, record.net, strict=True)
    return {name: record.currency.units(net) for name, net in pairs if net}


def placeless(items):
    return [replace(each, where="") if isinstance(each, Record) else each.reason for each in items]


def test_awkward_names_chat_extra_and_dead_blinds_a_free_fold_one_card_shown_and_rake():
    record = read(SAMPLE)[0]
    assert nets(record) == {
        "[x] (1)": -0.25,
        "Me Myself": 11.75,
        "Zoë": -2.25,
        "he folds": -8,
        "Zoë: calls": -2,
    }
    assert (record.names[record.hero], record.currency.symbol) == ("Me Myself", "€")
    assert "Napper" not in record.names
    assert record.hand.holes[record.names.index("he folds")] == ()
    assert record.hand.betting.setup.structure.capped_heads_up


def test_a_missing_small_blind_and_no_line_for_the_uncalled_bet():
    assert nets(read(SAMPLE)[1]) == {"Me Myself": -2, "Cy": 2}


def test_a_pot_that_still_holds_the_uncalled_bet():
    text = SAMPLE.replace("collected £4", "collected £6").replace("pot £4", "pot £6")
    assert nets(read(text)[1]) == {"Me Myself": -2, "Cy": 2}


def test_another_game_in_the_file_is_skipped_with_its_place():
    assert read(SAMPLE)[2] == Skipped(
        "file, line 71", "This hand is “Hold'em No Limit”, not fixed-limit Hold'em."
    )


def test_a_tournament_with_antes_a_side_pot_a_player_away_and_a_mucked_winner():
    record = read(SAMPLE)[3]
    assert nets(record) == {"Ann": -450, "Me Myself": -250, "Cy": 750, "Di": -50}
    assert record.hand.holes[0] == parse_cards("8c8s")
    assert record.outcome.won == (0, 200, 1100, 0)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (SAMPLE, "utf-8-sig"),
        (SAMPLE, "utf-16"),
        (SAMPLE, "utf-16-be"),
        (SAMPLE, "cp1252"),
        (SAMPLE.replace("\n", " \r\n"), "utf-8"),
        (SAMPLE.replace("\n", "\r"), "utf-8"),
        (SAMPLE.replace("\n", "\n\n   "), "utf-8"),
        ("My hands, March\n=====\n" + SAMPLE, "utf-8"),
        (SAMPLE.replace("\nPokerStars Game", "PokerStars Game"), "utf-8"),
    ],
    ids=range(9),
)
def test_however_it_was_saved_it_reads_the_same(text, encoding):
    assert placeless(read(text, encoding)) == placeless(read(SAMPLE))


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("he folds: bets €1", "he folds: bets €3", "The limit makes this €1"),
        ("he folds: calls €2", "he folds: calls €1", "It costs €2 to call"),
        ("he folds: checks\nLate", "Late", "It is the turn of “he folds”"),
        ("[Ah Kd]", "[As Kd]", "named twice"),
        ("Me Myself collected €19.75", "Me Myself collected €29.75", "do not add up"),
        ("Me Myself collected €", "Zoë collected €", "the rules give"),
        ("Total pot €20.50 | Rake €0.75", "", "cut short"),
        ("[As 7c 2d] [9h]", "[As 7c 4d] [9h]", "does not follow"),
        ("Seat 6: Zoë (", "Seat 4: Zoë (", "listed twice"),
    ],
)
def test_a_bad_hand_is_skipped_with_its_reason_and_costs_no_other(old, new, reason):
    first, *rest = read(SAMPLE.replace(old, new))
    assert reason in first.reason
    assert placeless(rest) == placeless(read(SAMPLE)[1:])


def test_another_sites_hand_in_the_same_file_is_named():
    *_, last = read(SAMPLE + "Full Tilt Poker Game #1: Table A - $1/$2 - Limit Hold'em\n")
    assert "Full Tilt" in last.reason


@pytest.mark.parametrize("format", histories.writable())
def test_house_rules_survive_export(format):
    for record in (each for each in read(SAMPLE) if isinstance(each, Record)):
        (back,) = read(histories.write(record, format, 1))
        assert (back.net, back.hand.betting.log, back.played) == (
            record.net,
            record.hand.betting.log,
            record.played,
        )


@pytest.mark.parametrize("format", histories.writable())
def test_damage_gives_a_whole_hand_or_a_reason(format):
    records = [each for each in read(SAMPLE) if isinstance(each, Record)]
    text = SAMPLE if format == "pokerstars" else "".join(map(phh_writer.write, records, (1, 2, 3)))
    dice, outcomes = random.Random(1), set()
    scraps = [
        "",
        "0",
        "9" * 30,
        "-1",
        "\n",
        " ",
        "[",
        "]",
        "²",
        "é",
        ".",
        ",",
        '"',
        "As",
        "p9",
        "inf",
    ]
    for _ in range(tries(2500)):
        parts = text.splitlines(keepends=True) if dice.random() < 0.5 else list(text)
        for _ in range(dice.randint(1, 3)):
            at = dice.randrange(len(parts))
            parts[at : at + dice.randint(0, 2)] = dice.choice(
                [dice.choice(scraps), dice.choice(parts)]
            )
        for item in read("".join(parts)):
            outcomes.add(type(item))
            if isinstance(item, Skipped):
                assert item.reason.endswith(".")
            elif item.net:
                assert 0 <= -sum(item.net) <= 0.15 * item.hand.betting.pot
                assert packed.unpack(packed.pack(item)) == replace(item, where="", is_numbered=True)
    assert outcomes == {Record, Skipped}


def test_real_files_give_the_published_results(real_histories):
    expected = json.loads((real_histories / "pokerstars-results.json").read_text())
    for name, hands in expected.items():
        records = histories.read((real_histories / "pokerstars" / name).read_bytes(), name)
        assert [{"id": record.id, "net": nets(record)} for record in records] == hands


def test_real_files_of_other_games_and_sites_are_named(real_histories):
    for path in (real_histories / "not-for-us").iterdir():
        (skipped,) = histories.read(path.read_bytes(), path.name)
        causes = ("No Limit", "Omaha", "badugi", "Full Tilt", "Kings Club")
        causes += ("Poker Mavens", "partypoker", "Winning Poker")
        assert any(cause in skipped.reason for cause in causes)


@pytest.mark.parametrize(
    "line", ["Napper: sits out", "Napper will be allowed to play after the button"]
)
def test_a_seated_player_who_is_not_dealt_in(line):
    text = SAMPLE.replace("12 in chips) is sitting out", "12 in chips)").replace(
        "Napper: is sitting out", line
    )
    assert placeless(read(text)) == placeless(read(SAMPLE))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "cp1252"])
def test_padding_and_tabs_cost_no_hand(encoding):
    whole = placeless(read(SAMPLE))
    for text in (SAMPLE.replace(" ET]", " ET]\t"), SAMPLE + "\x1a", SAMPLE + "\0" * 250):
        assert placeless(read(text, encoding)) == whole


ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
TITLES = [
    "",
    "★★★ Мои руки ★★★\n",
    "§§§ ÀÉÎ ¿¡ ×÷ §§§\n",
    "=" * 80 + "\n",
    "我的牌局记录\n",
    "\n" * 99,
]


@pytest.mark.parametrize("name", ["Ann", "à", "ÄÖÜß", "§¤¶™", "猫", "Иван", "😀", "ZoÃ«"])
def test_a_file_in_any_one_encoding_keeps_its_names_whatever_stands_above_it(name):
    for title, encoding in product(TITLES, ENCODINGS):
        text = title + SAMPLE.replace("Zoë", name)
        fits = encoding != "cp1252" or text.encode(encoding, "replace").decode(encoding) == text
        if fits and (name, encoding) != ("ZoÃ«", "cp1252"):  # whose bytes are UTF-8's for Zoë
            assert name in read(text, encoding)[0].names, (title, encoding)


def test_a_hand_with_no_number_is_the_same_wherever_it_stands_and_whatever_is_above_it():
    text = re.sub(r"(?m)^hand = .*", "", phh_writer.write(read(SAMPLE)[1]))
    copies = [read(start + text)[0] for start in ("", "[1]\n", "[2]\n", "Saturday = bad night\n")]
    copies += read(histories.write(copies[1], "pokerstars", 1))
    assert len({each.numbered().fingerprint for each in copies}) == 1


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("stray", [b"\x1a", b"\0" * 3])
def test_utf_16_with_a_stray_byte_is_never_read_with_other_names(encoding, stray):
    data = SAMPLE.replace("Zoë", "Łukasz李").encode(encoding) + stray
    (refused,) = histories.read(data, "file")
    assert "UTF-8" in refused.reason
