"""The grids: what is in a range, what it adds up to, and the coach's."""

import numpy as np
import pytest
from phevaluator import evaluate_cards

from bots.brains.brain import PublicState
from bots.style import parse_style
from core import pacing
from game.analysis import coach_range
from holdem.cards import card_text, parse_cards
from holdem.hand_kinds import kinds_on
from holdem.holdings import ANY_TWO, CELL_OF, CELLS, GRID, HOLDINGS, avoiding, holding_of
from holdem.rules import CALL, RAISE
from tests.game.analysis.pages import FLOP, cells_in, link, painted, press, totals_in
from tests.hands import forget_spots

pytestmark = pytest.mark.django_db
RIVER = "/analysis/?line=fffrfccrrcrcr&board=Ks8s3c9s2d&btn=rock&bb=lag"
SPOTS = [
    "/analysis/",
    "/analysis/?seats=9&utg=station&utg1=maniac&utg2=average&line=cr&rake=10,4,1",
    FLOP,
    f"{FLOP}&btn=house&bb_hand=KhQh",
    RIVER,
    f"{RIVER}&view=sound",
]


@pytest.mark.parametrize("address", SPOTS)
def test_the_cells_the_kinds_and_the_picture_each_add_up_to_the_totals(client, address):
    page = client.get(address)
    names, kind_of = kinds_on(page.context["spot"].board)
    for shown in page.context["ranges"]:
        mix, totals, cells = shown["drawn"].mix, totals_in(shown), cells_in(shown["grid"])
        assert (list(cells), sum(totals.values())) == (list(GRID), 100)
        assert {sum(cell.mix.values()) for cell in cells.values()} <= {0, 100}
        share = {hand: mix.weights[CELLS[hand] == CELL_OF].sum() for hand in GRID}
        kinds = {row["name"]: row["percents"].split(" / ") for row in shown["kinds"]}
        for place, (verb, percent) in enumerate(totals.items()):
            by_cell = sum(share[hand] * cell.mix.get(verb, 0) for hand, cell in cells.items())
            by_kind = sum(
                mix.weights[kind_of == names.index(name)].sum() * int(row[place])
                for name, row in kinds.items()
            )
            assert np.array([by_cell, by_kind]) / mix.weights.sum() == pytest.approx(
                percent, abs=1.5
            )
        for total in shown["drawn"].totals:
            heights = np.where(mix.fills < 0.005, 0, np.maximum(mix.fills, 0.06))
            widths = [cell.mix.get(total["verb"], 0) / 100 for cell in cells.values()]
            assert painted(shown["grid"])[total["move"]] == pytest.approx(heights @ widths, abs=0.4)


@pytest.mark.parametrize("kind", ["sound", "station"])
def test_a_range_is_the_product_of_the_chances_of_its_moves(client, kind):
    spot = client.get(f"{RIVER}&btn={kind}").context["spot"]
    style, product = parse_style(kind), avoiding(spot.board).astype(float)
    images = tuple(each.profile for each in spot.table.styles)
    for before, action in zip(spot.betting.history(), spot.betting.log, strict=False):
        if action.seat == spot.betting.to_act:
            public = PublicState(before, spot.board[: before.street.board_size], images, ANY_TWO)
            product *= style.brain.decide(public, style.profile)[action.move]
    assert 1 < product.sum() < 300
    np.testing.assert_allclose(spot.weights, product)


def test_the_hands_that_a_move_takes_along_are_the_range_at_the_next_turn(client):
    opening = client.get("/analysis/?line=fff").context["ranges"][0]["drawn"]
    raised = client.get("/analysis/?line=fffrfr").context["ranges"][0]["drawn"]
    assert raised.combos == pytest.approx(opening.mix.combos[RAISE])


def test_holdings_that_the_board_or_another_known_hand_blocks_are_gone(client):
    def holdings(address, cell):
        shown = client.get(f"{address}&cell={cell}").context["ranges"][0]
        return [each["text"] for each in shown["holdings"]], cells_in(shown["grid"])[cell].mix

    assert holdings(FLOP, "KK")[0] == ["KhKd", "KhKc", "KdKc"]
    assert holdings(f"{FLOP}&bb_hand=Kh2c", "KK")[0] == ["KdKc"]
    assert holdings(f"{FLOP}&bb_hand=KhKd", "KK") == ([], {})
    weights = client.get(f"{FLOP}&bb_hand=KhKd&btn_hand=AsAh").context["spot"].weights
    assert np.count_nonzero(weights) == 47 * 46 // 2


def test_a_limp_by_a_sound_player_is_read_as_a_persons_and_the_page_says_so(client):
    page = client.get("/analysis/?line=cffrff")
    weights = page.context["spot"].weights
    assert weights[holding_of(parse_cards("Ts9s"))] > 5 * weights[holding_of(parse_cards("7s2d"))]
    assert "almost never limp there, so the lojack&#x27;s limp" in page.text
    assert "almost never" not in client.get("/analysis/?line=cffrff&lj=station").text


def test_a_bot_is_set_beside_the_range_that_the_sound_player_would_have(client):
    bot, sound = client.get(f"{FLOP}&btn=rock&view=sound").context["ranges"]
    assert sound["grid"] == client.get(FLOP).context["ranges"][0]["grid"] != bot["grid"]


def test_choosing_a_kind_of_hand_draws_only_that_kind(client):
    shown = client.get(f"{FLOP}&kind=Sets").context["ranges"][0]
    held = [hand for hand, cell in cells_in(shown["grid"]).items() if cell.mix]
    assert (held, shown["drawn"].size) == (["KK", "88", "33"], "9.0")


@pytest.mark.parametrize("board", ["Ks8d3c", "9h8h7h2c", "QsQd5c5hJs", "Ah2h3h4h5h", "6s6d6c"])
def test_made_hands_are_of_the_kind_that_another_evaluator_gives(board):
    names, kind_of = kinds_on(cards := parse_cards(board))
    ranks = {"Full house or better": 322, "Flushes": 1599, "Straights": 1609, "Sets": 2467}
    ranks |= {"Trips": 2467, "Two pair": 3325}  # the worst of each in phevaluator
    own = evaluate_cards(*map(card_text, cards)) if len(cards) == 5 else None
    for holding in np.flatnonzero(avoiding(cards)):
        rank = evaluate_cards(*map(card_text, (*HOLDINGS[holding], *cards)))
        name, floor = names[kind_of[holding]], min(n for n in [*ranks.values(), 7462] if rank <= n)
        assert ranks[name] == floor if name in ranks else rank > 1609 or rank == own


@pytest.mark.parametrize(
    ("hole", "kind"),
    {
        **{"9s9d": "Sets", "KhKd": "Overpairs", "Qc2h": "Top pair", "9c5h": "Second pair"},
        **{"4c4d": "Weak pairs", "Ah5h": "Flush draws", "JcTd": "Straight draws"},
        **{"KcTd": "Gutshots", "Ac5d": "Ace high", "6c5d": "Air", "Qd9d": "Two pair"},
    }.items(),
)
def test_a_holding_is_of_the_strongest_kind_that_fits(hole, kind):
    names, kind_of = kinds_on(parse_cards("Qh9h3s"))
    assert names[kind_of[holding_of(parse_cards(hole))]] == kind


def filled(client, address):
    page = client.get(f"{address}&view=coach")
    while page.context["progress"]:
        page = client.get(link(page, "Continue"))
    return page


@pytest.mark.parametrize(
    "address",
    [
        "/analysis/?line=fffrfccrrcrcc&board=Ks8s3c9s2d&bb=station&bb_hand=AhQh",
        "/analysis/?seats=3&line=r&btn=maniac&bb=rock&rake=10,4,1",
    ],
)
def test_the_coachs_range_has_the_panels_advice_and_adjustments_for_each_holding(client, address):
    page, seen = filled(client, address), set()
    mix, key = page.context["ranges"][0]["drawn"].mix, page.context["hand_key"]
    assert (mix.policy.sum(axis=0) == mix.in_range).all()
    for holding in [*np.flatnonzero(mix.in_range)[::70], *np.flatnonzero(mix.adjusted)[::30][:4]]:
        forget_spots()
        hole = "".join(map(card_text, HOLDINGS[holding]))
        shown = press(client, page, cell=GRID[CELL_OF[holding]], **{key: hole}).context
        analysis = shown["coach"]["analysis"]
        (chosen,) = (each for each in shown["ranges"][0]["holdings"] if each["is_chosen"])
        assert chosen["mix"] == f"{analysis.view.betting.verb(analysis.advice)} 100%"
        assert chosen["is_adjustment"] == analysis.is_adjustment
        seen.add(analysis.is_adjustment)
    assert seen == {True, False}


def test_it_is_filled_in_steps_that_any_worker_can_take_up_but_only_for_its_own_spot(
    client, monkeypatch
):
    monkeypatch.setattr(pacing, "STEP_SECONDS", 0)
    page = client.get(f"{FLOP}&bb=rock&view=coach")
    for done in range(3):
        assert f"Asking the coach: {done} of" in page.text
        coach_range._recent.clear()
        page = client.get(address := link(page, "Continue"))
    assert "s left" in page.text
    assert client.get(f"{FLOP}&bb=rock&view=coach").context["progress"].done == 3
    coach_range._recent.clear()
    assert client.get(address.replace("rock", "lag")).context["progress"].done == 1


def test_under_the_chart_the_coachs_range_is_the_charts(client):
    mix = filled(client, "/analysis/?seats=10").context["ranges"][0]["drawn"].mix
    groups = 28 + 30 + 34 + 50  # the combos of the first four
    assert (mix.combos[RAISE], mix.combos[CALL], mix.adjusted.any()) == (groups, 0, False)
