from dataclasses import replace

import pytest

from bots.brains import SLIDERS_1, SLIDERS_2
from bots.profile import PRESETS
from bots.style import new_bot, parse_style
from bots.tables import TABLES
from game.simulation.heroes import parse_hero
from game.simulation.simulation import SimulationPlan, simulate
from game.table.coaching import analysis_of
from game.table.forecast import forecast
from game.table.training_hand import TrainingHand
from game.table.training_table import TrainingTable
from holdem.errors import BadSetup
from holdem.rules import CALL

TABLE = TrainingTable(TABLES["default"].bots)
each_brain = pytest.mark.parametrize("brain", [SLIDERS_1, SLIDERS_2], ids=lambda brain: brain.name)


def deal(number, table=TABLE, seed=3, stacks=None):
    return TrainingHand.start(table, seed, number, stacks or table.fresh_stacks)


def test_the_cards_depend_on_the_seed_and_the_hands_number_alone():
    usual, other = deal(5), deal(5, TrainingTable(TABLES["wild"].bots, 20, 2), stacks=(90,) * 10)
    assert usual.state.hand[1:] == other.state.hand[1:]
    assert usual.state.hand.holes not in (
        deal(6).state.hand.holes,
        deal(5, seed=4).state.hand.holes,
    )


@pytest.mark.parametrize("name", TABLES)
def test_the_big_blind_moves_one_chair_left_each_hand(name):
    table = TrainingTable.ready_made(name)
    hands = [deal(number, table) for number in range(1, 13)]
    chairs = [dealt.chairs[dealt.betting.setup.big_blind] for dealt in hands]
    assert chairs == [(chairs[0] + step) % table.size for step in range(12)]
    assert all(dealt.by_chair(dealt.chairs) == tuple(range(table.size)) for dealt in hands)


def test_asking_the_coach_changes_no_bots_choice():
    asked = quiet = deal(1)
    while not quiet.betting.is_over:
        assert analysis_of(asked, deals=500).values
        asked, quiet = asked.act(CALL), quiet.act(CALL)
    assert asked.state.hand == quiet.state.hand


def test_advice_before_the_flop_samples_nothing():
    analysis = analysis_of(deal(1))
    assert analysis.advice in analysis.legal
    assert "deals" not in vars(analysis)


def test_a_seat_short_of_two_big_bets_buys_back_up():
    assert TABLE.after_rebuys((15, 16, 0, 900)) == (200, 16, 200, 900)


def test_a_table_is_stored_by_its_numbers():
    table = TrainingTable((*TABLE.bots[:2], parse_style("house")), small_bet=20, buy_in=1000)
    assert table.to_json()["bots"][0] == ["sliders-2", str(PRESETS["average"])]
    assert TrainingTable.from_json(table.to_json()) == table


@pytest.mark.parametrize(
    "change",
    [{"bots": ()}, {"bots": TABLE.bots * 2}, {"small_bet": 3}, {"buy_in": 1}, {"buy_in": 1001}],
)
def test_an_impossible_table_is_refused(change):
    with pytest.raises(BadSetup):
        replace(TABLE, **change)


@pytest.mark.long
@each_brain
@pytest.mark.parametrize(
    ("slider", "statistic"),
    [("looseness", "vpip"), ("aggression", "pfr"), ("aggression", "aggression_factor")],
)
def test_a_slider_moves_its_own_statistic_one_way_over_its_whole_travel(slider, statistic, brain):
    styles = [
        new_bot(replace(PRESETS["average"], **{slider: setting})) for setting in range(0, 101, 10)
    ]
    figures = [getattr(forecast(style.with_brain(brain)), statistic).mean for style in styles]
    assert figures == sorted(set(figures))


@pytest.mark.long
@each_brain
@pytest.mark.parametrize(
    ("preset", "vpip", "pfr", "aggression", "showdown"),
    [
        ("rock", (0.08, 0.14), (0.02, 0.06), (0.7, 1.5), 1),
        ("regular", (0.16, 0.23), (0.08, 0.14), (1.7, 3), 0.58),
        ("average", (0.28, 0.42), (0.04, 0.09), (0.6, 1.3), 1),
        ("station", (0.45, 0.70), (0, 0.05), (0.2, 0.7), 0.70),
        ("lag", (0.28, 0.40), (0.15, 0.25), (1.7, 3.2), 1),
        ("maniac", (0.55, 0.85), (0.30, 0.60), (2, 5), 1),
    ],
)
def test_a_preset_measures_inside_its_row_and_as_forecast(
    preset, vpip, pfr, aggression, showdown, brain
):
    hero = parse_hero(preset)
    hero = replace(hero, style=hero.style.with_brain(brain))
    seat = simulate(SimulationPlan(TABLE.with_brain(brain), hero, hands=5_000, seed=1)).to_json()[
        "seats"
    ][0]
    expected = forecast(parse_style(preset).with_brain(brain))
    for name, (least, most) in (("vpip", vpip), ("pfr", pfr), ("aggression_factor", aggression)):
        figure = getattr(expected, name)
        assert least <= seat[name] <= most
        assert abs(seat[name] - figure.mean) < 1.5 * figure.band + seat.get(
            f"{name}_band", 0.1 * seat[name]
        )
    assert seat["went_to_showdown"] <= showdown
