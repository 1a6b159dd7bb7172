"""The board: entering a spot, branching, changing the table, and what its address holds."""

import re
from dataclasses import replace

import pytest
from django.apps import apps
from django.http import QueryDict
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from bots.brains import SLIDERS_1
from bots.profile import Profile
from bots.style import HUMAN, parse_style, person
from coach.chart import Guide
from game.analysis.address import CUT_SHORT, fields_of, framed, query_of, read_study
from game.analysis.entering import board_after, board_meant, hole_meant
from game.analysis.reading import Reading
from game.analysis.spots import StudyTable
from game.analysis.study import Study
from holdem.cards import cards_text
from holdem.money import CENTS, CHIPS, DOLLARS, Currency
from holdem.rules import NO_RAKE, Betting, FixedLimit, Move, Rake, Setup
from holdem.rules.structures import RoundedLimit
from holdem.streams import Stream
from tests.examples import examples
from tests.game.analysis.pages import FLOP, line_of, link, press

pytestmark = pytest.mark.django_db
STYLES = [
    *map(parse_style, ("sound", "house", "rock", "1/2/3/4")),
    *(HUMAN, person(Profile(9, 8, 7, 6)), parse_style("lag").with_brain(SLIDERS_1)),
]


def test_it_opens_at_six_max_with_sound_players_and_stores_nothing(client):
    page = client.get("/analysis/")
    assert [style.is_sound for style in page.context["spot"].table.styles] == [True] * 6
    assert page.context["actor"] == "Lojack's"
    page = press(client, press(client, page, move="fffrfc"), deal="K-8-3")
    page = press(client, page, move="c", btn_hand="AKs", view="coach", more=1)
    assert (line_of(page), cards_text(page.context["spot"].board)) == ("fffrfcc", "Ks8h3d")
    assert "data-advice" in page.text
    assert not any(model.objects.exists() for model in apps.get_app_config("game").get_models())


def test_one_tap_folds_or_checks_round_to_any_seat(client):
    def offered(address):
        return {each.label: each.letters for each in client.get(address).context["shortcuts"]}

    assert offered("/analysis/?line=fr") == {"BTN": "f", "SB": "ff", "BB": "fff", "": "ffff"}
    assert offered("/analysis/?line=fffrcc&board=K83") == {"BB": "c", "BTN": "cc", "": "ccc"}
    assert offered(FLOP) == {}


@pytest.mark.parametrize(
    ("typed", "held", "cards"),
    [
        *((text, "", "Ks8h3d") for text in ("K83", "k-8-3", " K 8 3 r", "Ks 8 3", "K♠️8♥️3♦️")),
        *((text, "", "Ts9h9d") for text in ("T99", "10-9-9 rainbow", "[Ts, 9h, 9d]", "１０９９")),
        ("K83", "AsKs", "Kh8d3c"),
        ("K 8s 3s", "", "Kh8s3s"),
        *((text, "", "Ks8s3h") for text in ("K83tt", "K-8-3 Two-Tone", "k83ss")),
        *(("K83 mono", "AsKs", "Kh8h3h"), ("K83ddd", "", "Kd8d3d"), ("KK3tt", "", "KsKh3s")),
        ("K83TT", "", "Ks8h3dTcTs"),
    ],
)
def test_a_board_is_read_as_it_is_typed(typed, held, cards):
    assert cards_text(board_meant(typed, hole_meant(held))) == cards


@pytest.mark.parametrize(
    ("typed", "cards"),
    [("AKs", "AcKc"), ("a k", "AhKc"), ("77", "7h7c"), ("A♠ 10♠", "AsTs"), ("", "")],
)
def test_a_starting_hand_gets_the_suits_that_are_least_on_the_board(typed, cards):
    assert cards_text(hole_meant(typed, board_meant("Qs8d3s2h9d"))) == cards


@pytest.mark.parametrize("typed", ["9", "K839", "3-K-8-9", "Ks 8 3d 9h"])
def test_cards_that_are_typed_again_keep_their_suits(client, typed):
    page = client.get("/analysis/", {"line": "fffrfccc", "board": "Ks8s3d", "deal": typed})
    assert cards_text(page.context["spot"].board) == "Ks8s3d9h"


@pytest.mark.parametrize(
    ("typed", "cards"),
    [("K839", "Ks8s3d9h"), ("Q83", "Qh8s3d"), ("K83 rainbow", "Ks8h3d"), ("K83hh 9c", "Kh8h3s9c")],
)
def test_a_board_that_is_edited_keeps_the_suits_that_are_not_typed(client, typed, cards):
    page = client.get("/analysis/", {"line": "fffrfccc", "board": ["Ks8s3d", typed]})
    assert cards_text(page.context["spot"].board) == cards


def test_a_ten_can_be_typed_again_either_way():
    assert cards_text(board_after(board_meant("ThTs3d"), "10-10s-3-2", 1, ())) == "ThTs3d2c"


def test_a_second_branch_says_that_it_replaced_the_first_and_can_be_undone(client):
    first = press(client, client.get(f"{FLOP}&step=5"), move="r")
    longer = press(client, first, move="c")
    assert not first.context["lost_branch"] + longer.context["lost_branch"]
    second = press(client, client.get(link(longer, "BTN</b> raise")), move="f")
    assert "branch=rc&" in link(second, "Undo")


def test_the_line_and_its_branch_both_go_to_a_table_of_another_size(client):
    page = change(client, f"{FLOP}&fork=6&branch=rr&on=branch", seats="3")
    assert "line=rfcc&fork=3&branch=rr&on=branch&end" in page.context["address"]


def test_a_showdown_asks_for_the_hands_that_would_decide_it(client):
    river = "/analysis/?line=fffrfccccccc&board=Ks8h3d9s2s&btn_hand=AhKh"
    assert "To see who wins" in client.get(river).text
    assert "Button wins $18" in client.get(f"{river}&bb_hand=QQ").context["scene"]["results"][0]


def test_random_cards_go_into_the_address_and_a_random_hand_is_from_the_range(client):
    assert len({client.get("/analysis/?line=fffrfc&deal=random").url for _ in range(4)}) > 1
    for _ in range(8):
        page = client.get("/analysis/?line=rffffr&lj_hand=random", follow=True)
        assert page.context["spot"].hole
        assert not page.context["is_out_of_range"]


def test_another_move_branches_and_the_line_stays_one_tap_away(client):
    back = client.get(f"{FLOP}&step=5")
    same, other = (press(client, back, move=move) for move in "cr")
    assert ("branch" in same.context, line_of(same)) == (False, "fffrfc")
    longer = press(client, other, move="c")
    assert line_of(longer) == "fffrfrc"
    returned = client.get(link(longer, "BTN</b> to act"))
    assert (line_of(returned), returned.context["branch"].count("<a")) == ("fffrfcc", 3)
    assert line_of(press(client, client.get(link(returned, "BB</b> call")), move="rc")) == "fffrfrc"
    for text, line in (("Make it the line", "fffrfrc"), ("Delete it", "fffrfcc")):
        assert f"line={line}&" in (address := link(longer, text))
        assert "branch" not in address


def test_the_line_waits_for_a_board_that_is_taken_away(client):
    page = client.get(f"{FLOP}&board=")
    assert (page.context["owed"]["street"], page.context["last"]) == ("flop", 6)
    assert press(client, page, deal="A72").context["last"] == 7


def change(client, address, **fields):
    form = client.get(f"{address}&open=table").context["before"]
    before = "&".join(f"{k}={v}" for k, v in re.findall(r'"(\w+)" value="(.*?)"', form))
    typed = query_of({"seats": QueryDict(before)["seats"], "from": "table"} | fields)
    return client.get(f"/analysis/?{before}&{typed}")


@pytest.mark.parametrize(
    ("fields", "line"),
    [
        ({"seats": "9"}, "ffffffrfcc"),
        ({"seats": "3"}, "rfcc"),
        ({"seats": "2"}, "rcc"),
        ({"stakes": "$20/$40", "rake": "5%, $4, $1", "bb": "station"}, "fffrfcc"),
    ],
)
def test_the_table_can_change_and_the_line_is_kept(client, fields, line):
    page = change(client, f"{FLOP}&btn=lag&btn_hand=QsJs", **fields)
    spot = page.context["spot"]
    assert (page.status_code, line_of(page), cards_text(spot.hole)) == (200, line, "QsJs")
    assert spot.table.styles[-1].label == "lag"
    assert client.get(page.context["address"]).context["spot"] == spot


def test_a_line_is_kept_for_as_long_as_it_is_legal_at_the_new_table(client):
    page = change(client, "/analysis/?line=ffrr", seats="3")
    assert (line_of(page), "has no seat for the cutoff" in page.text) == ("", True)
    page = change(client, "/analysis/?seats=2&line=rrrrr&cap=4", seats="3")
    assert (page.status_code, line_of(page)) == (200, "rfrrrr")
    page = change(client, "/analysis/?line=fffrfr&btn_stack=8&sb_stack=100", stakes="400/800")
    assert page.context["spot"].table.setup.stacks[::5] == (10_000, 800)


def test_a_ready_made_table_seats_the_player_on_the_button(client):
    spot = client.get(link(client.get(f"{FLOP}&open=table"), "Card room")).context["spot"]
    assert (len(spot.holes), spot.table.you, spot.betting.to_act) == (9, 8, 8)
    assert spot.table.setup.rake == Rake(1_000, 4, 1)


@pytest.mark.parametrize(
    ("query", "cause", "line"),
    [
        ("line=fffrfcf", "Move 7 cannot be made. There is no bet to fold to", "fffrfc"),
        ("line=rrrr", "Move 4 cannot be made. The betting is capped", "rrr"),
        ("line=fffffc", "Move 6 cannot be made. The hand is over", "fffff"),
        ("line=ff<b>", "“&lt;” is not a move", "ff"),
        (f"seats=2&bb_stack=9999&btn_stack=9999&line={'r' * 201}", "limited to 200", "r" * 200),
        (f"seats=2&bb_stack=9999&btn_stack=9999&line={'r' * 200}&move=c", "limited to", "r" * 200),
        ("board=KsKs3c", "“Ks” is named twice", "fffrfc"),
        ("board=Ks8d", "three to five cards", "fffrfc"),
        ("board=&deal=K8", "three cards", "fffrfc"),
        ("board=&deal=K8z", "is not a card", "fffrfc"),
        ("board=&deal=K-8-3+wet", "“wet” is not a card", "fffrfc"),
        ("board=&deal=KK3sss", "no such flop", "fffrfc"),
        ("line=fffrfccc&deal=QhJh2c4d", "Give only what comes next", "fffrfccc"),
        ("line=fffrfccc&deal=Ks", "“Ks” is named twice", "fffrfccc"),
        ("btn_hand=88s", "cannot be suited", "fffrfcc"),
        ("board=KKKKK", "more cards of one rank", "fffrfc"),
        ("btn_hand=KsQs", "king of spades is already on the board", "fffrfcc"),
        ("bb_hand=AhQh&btn_hand=Ah2c", "already in the big blind&#x27;s hand", "fffrfcc"),
        ("board=&bb_hand=AhQh&deal=Ah2c2d", "already in the big blind&#x27;s hand", "fffrfc"),
        ("btn_hand=AhKhQh", "A hand is two cards", "fffrfcc"),
        ("btn=shark", "“shark” is not a bot", "fffrfcc"),
        ("btn=sound-9:1/1/1/1", "no brain called", "fffrfcc"),
        ("utg=rock", "no seat “utg”. Its seats are sb, bb, lj", "fffrfcc"),
        ("seats=11", "from 2 to 10", "fffrfcc"),
        ("stakes=NaN", "Each bet is an amount", "fffrfcc"),
        ("stakes=8/4", "big bet must be", "fffrfcc"),
        ("rake=10", "needs three numbers", "fffrfcc"),
        ("rake=0,0,9", "whole pot", "fffrfcc"),
        ("btn_stack=0", "Each stack is", "fffrfcc"),
        ("sb_blind=0&bb_blind=0", "needs a blind", "fffrfcc"),
        ("step=-1", "A step is", "fffrfcc"),
        ("fork=99&branch=c", "A fork is", "fffrfcc"),
        ("v=2&end=1", "newer version", "fffrfcc"),
    ],
)
def test_a_fault_is_named_and_the_rest_is_kept(client, query, cause, line):
    good = QueryDict(FLOP.partition("?")[2]).dict() | QueryDict(query).dict()
    page = client.get("/analysis/", good)
    assert (page.status_code, cause in page.text, line_of(page)) == (400, True, line)
    assert client.get(page.context["address"]).status_code == 200


def test_a_form_that_is_refused_stays_open_with_what_was_typed(client):
    page = change(client, f"{FLOP}&rake=10,4,1", rake="ten", bb="rock")
    assert 'name="rake" value="ten"' in page.text
    table = page.context["spot"].table
    assert (table.setup.rake, table.styles[1].label) == (Rake(1_000, 4, 1), "rock")
    page = client.get(f"{FLOP}&from=cards&board=Ks8d3x")
    assert ('value="Ks8d3x"' in page.text, line_of(page)) == (True, "fffrfcc")


def test_an_address_that_is_cut_anywhere_says_so_and_shows_what_is_left(client):
    whole = client.get(f"{FLOP}&btn=1/2/3/4&rake=5,2.5,0&btn_hand=QsJs").context["address"]
    for end in range(whole.index("?") + 2, len(whole), 2):
        assert CUT_SHORT in client.get(whole[:end]).context["problems"]
    assert client.get(f"{whole}).").status_code == 200  # as a chat program may end it
    assert line_of(client.get(whole.removesuffix("cc&end=1"))) == "fffrf"


def test_an_address_of_version_1_always_means_the_same(client):
    """Players keep these, so this one never changes."""
    address = (
        "/analysis/?v=1&seats=3&stakes=0.50/1.00&symbol=%E2%82%AC&rake=5,3,0+by+0.25&cap=5"
        "&capped_heads_up=1&rounded=1&guide=chart&sb=human:9/8/7/6&sb_blind=0.10&bb=you"
        "&bb_stack=7.25&btn=sliders-1:1/2/3/4&btn_ante=0.05&board=Ks8d3c&bb_hand=QsJs&line=rccmc"
        "&fork=3&branch=r&on=branch&step=3&end=1"
    )
    page = client.get(address)
    rake, structure = Rake(500, 300, 0, 25), RoundedLimit(50, 100, 5, True)
    setup = Setup(structure, (2500, 725, 2500), (10, 50, 0), (0, 0, 5), 1, rake)
    styles = STYLES[5], HUMAN, STYLES[3].with_brain(SLIDERS_1)
    assert page.context["spot"].table == StudyTable(
        setup, styles, 1, Currency("€", 100), Guide.CHART
    )
    assert (page.context["address"], line_of(page)) == (address, "rcc")


@st.composite
def studies(draw):
    seats, bet = draw(st.integers(2, 10)), draw(st.sampled_from([2, 3, 10, 250, 4_000]))
    kind = draw(st.sampled_from([FixedLimit, RoundedLimit]))
    structure = kind(
        bet, bet * draw(st.integers(2, 3)), draw(st.integers(3, 5)), draw(st.booleans())
    )
    amounts = st.lists(st.integers(1, 60 * bet), min_size=seats, max_size=seats).map(tuple)
    rake = draw(st.sampled_from([NO_RAKE, Rake(1_000, 4, 1), Rake(250, 300, 0, 25)]))
    setup = Setup.with_blinds(structure, draw(amounts), draw(st.integers(0, bet)), rake)
    if draw(st.booleans()):  # with antes and a post, and no small blind
        blinds = (bet, *[0] * (seats - 2), bet)
        setup = replace(setup, blinds=blinds, antes=(1,) * seats, big_blind=0)
    styles = tuple(draw(st.sampled_from(STYLES)) for _ in range(seats))
    you = styles.index(HUMAN) if HUMAN in styles else None
    currency = draw(st.sampled_from([DOLLARS, CENTS, CHIPS, Currency("€", 100)]))
    table = StudyTable(
        setup, styles, you, currency, Guide.VALUES if seats > 6 and not rake else None
    )
    line = Betting.start(setup)
    while not line.is_over and draw(st.integers(0, 20)):
        line = line.apply(draw(st.sampled_from([*line.legal_moves, Move.FOLD])), free_fold=True)
    cards = Stream(draw(st.integers(0, 99))).cards(7)
    holes = (*[()] * (seats - 1), cards[5:])
    study = Study(table, line, cards[:5], holes, draw(st.integers(0, len(line.log))))
    if study.spot.has_a_decision:
        study = study.after(draw(st.sampled_from(study.spot.betting.legal_moves)))
    return study


@examples(300)
@given(studies())
def test_any_study_comes_back_from_its_address(study):
    reading = Reading(dict(QueryDict(query_of(framed(fields_of(study)))).lists()))
    assert (read_study(reading), reading.problems) == (study, [])


@examples(150)
@given(
    study=studies(), view=st.sampled_from(["", "sound"]), tool=st.sampled_from(["table", "cards"])
)
def test_any_study_can_be_shown(study, view, tool):
    page = Client().get(
        "/analysis/", fields_of(study) | {"view": view, "open": tool, "cell": "AKo"}
    )
    assert page.context["problems"] == []
