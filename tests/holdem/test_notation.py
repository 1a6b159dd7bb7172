import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from holdem.cards import DECK, cards_text, parse_cards
from holdem.errors import BadCards, PokerError
from holdem.holdings import COUNT, avoiding
from holdem.notation import LONGEST, fitted_text, parse_range, range_text
from tests.examples import examples


@pytest.mark.parametrize(
    ("text", "combos"),
    {
        **{"AA": 6, "AKs": 4, "AKo": 12, "AK": 16, "TT+": 30, "A2s+": 48, "KTo+": 36, "77-22": 36},
        **{"A9s-A2s": 32, "T9s-54s": 24, "AhKh": 1, "random": 1326, "100%": 1326, "AKo:0.5": 6},
        **{"QQ+,KK,AKs AK": 34, "AA,AhAs:0": 5, "0.1%": 6},
    }.items(),
)
def test_notation_names_the_right_number_of_holdings(text, combos):
    assert parse_range(text).sum() == combos


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *[
            (text, "AhKh")
            for text in ("AH KH", "ah,kh", "A♥K♥", "A♥️ K♥️", "KhAh", "[Ah Kh]", "Ah-Kh")
        ],
        ("10h9h", "Th9h"),
        ("1010+", "TT+"),
        ("a10s", "ATs"),
        ("ka", "AK"),
        ("AKS", "AKs"),
        ("22-77", "77-22"),
        ("[22,33]", "33-22"),
        ("77 – 22,", "77-22"),
        ("A2s−A9s", "A9s-A2s"),
        ("T8s+", "T8s,T9s"),
        ("J9s-75s", "J9s T8s 97s 86s 75s"),
        ("ＡＡ，ＫＫ\n QQ +", "QQ+"),
        ("AK:0.25, AKs", "AKo:0.25,AKs"),
        ("AKs, AK : 25%", "AK:.25"),
        ("AKo:0,5", "AKo:0.5"),
        ("AA:0,22,KK", "22,KK"),
        ("Ah Kh:0.5, QQ", "AhKh:0.5,QQ"),
        (" Random ", "100 %"),
    ],
)
def test_ranges_read_as_people_type_them(typed, meant):
    assert (parse_range(typed) == parse_range(meant)).all()


def test_a_percentage_takes_about_that_share_from_the_top():
    for share in range(2, 100, 7):
        assert abs(parse_range(f"{share}%").sum() - 13.26 * share) <= 6
    assert range_text(parse_range("3%")) == "99+,AKs"


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        ("AA,KX,QQ", "“KX”"),
        ("AhAh", "“AhAh” names the same card twice"),
        ("Ah, QQ", "“Ah” is one card"),
        ("AAs", "“AAs”"),
        ("A9s-K2s", "“A9s-K2s”"),
        ("A9s-A2o", "“A9s-A2o”"),
        ("AA-AK", "“AA-AK”"),
        ("AK:2", "“AK:2”"),
        ("AK:0,25", "“AK:0,25” could be read two ways"),
        ("AK:", "“AK:”"),
        ("150%", "“150%”"),
        ("AA:0", "holds no hands"),
        (" ", "empty"),
    ],
)
def test_a_fault_is_quoted(text, quote):
    with pytest.raises(PokerError, match=quote):
        parse_range(text)


def test_the_length_limit_is_exact():
    assert parse_range("AA".ljust(LONGEST)).sum() == 6
    with pytest.raises(PokerError, match="40,000"):
        parse_range("AA".ljust(LONGEST + 1))


def test_cards_read_as_people_type_them():
    assert parse_cards(" 10H, a♠;kd\t2C ") == parse_cards("ThAsKd2c")
    for text, quote in (("Ah Kx", "“Kx”"), ("Ah ah", "“Ah” is named twice"), ("AhK", "“AhK”")):
        with pytest.raises(BadCards, match=quote):
            parse_cards(text)


@given(st.lists(st.sampled_from(DECK), unique=True))
def test_cards_survive_being_printed_and_read(cards):
    assert list(parse_cards(cards_text(cards))) == cards


PIECES = [
    *"AKQJT98765432sohdc+-:,% .01e",
    "AK",
    "TT",
    "A9s",
    "A2s",
    "AhKh",
    ":0.3",
    "random",
    "15%",
    ", ",
]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
@examples(2000)
def test_any_text_is_refused_or_survives_being_printed_and_read(text):
    try:
        weights = parse_range(text)
    except PokerError:
        return
    assert (parse_range(range_text(weights)) == weights).all()


@given(
    st.dictionaries(st.integers(0, COUNT - 1), st.floats(1e-12, 1), min_size=1),
    st.sampled_from(["AA", "30%", "random:.5"]),
)
def test_any_weights_survive_being_printed_and_read(changes, base):
    weights = parse_range(base)
    weights[list(changes)] = list(changes.values())
    assert (parse_range(range_text(weights)) == weights).all()


def test_a_range_too_long_to_write_is_rounded_to_fit():
    weights, gone = np.random.default_rng(0).random(COUNT), parse_cards("AhKd2c")
    for longest in (LONGEST, 1500):
        text = fitted_text(weights, gone, longest)
        assert len(text) <= longest
        assert parse_range(text)[avoiding(gone)].mean() == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("10-10", "TT"), ("A-K", "AK"), ("J-10s", "JTs"), ("Axs", "A2s+"), ("top 15%", "15%")],
)
def test_hands_as_live_players_say_them(typed, meant):
    assert parse_range(typed).tolist() == parse_range(meant).tolist()
