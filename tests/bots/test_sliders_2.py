"""Each behaviour that docs/bots.md promises of `sliders-2`."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from bots.profile import PRESETS, SLIDERS
from bots.reads import HandWithReads, Reads
from bots.style import new_bot, parse_style
from bots.tables import TABLES
from game.simulation.heroes import parse_hero
from game.simulation.simulation import SimulationPlan, simulate
from game.table.training_hand import TrainingHand
from game.table.training_table import TrainingTable
from holdem.cards import parse_cards
from holdem.holdings import HOLDING_BITS, avoiding, holding_of
from holdem.notation import parse_range
from holdem.rules import CALL, FOLD, RAISE, Betting
from holdem.texture import Made, texture_of
from tests.hands import dealt, moves, tracked
from tests.rates import BOARDS, FOUR_WAY_BETS, HEADS_UP_BETS, rate

DEFAULT = TrainingTable(TABLES["default"].bots)
SMALL = 1 / 4096
TWO_OF_SIX = "fold fold fold fold call check"
AWKWARD_BOARDS = ["As Ks Qs Js Ts", "Ah Ad Ac As Kd", "Kh Kd Kc 2s 2d", "9h 8h 7h 6h 2c"]
AWKWARD_BOARDS += ["Ah Kd Qc Js Td", "Kh Kd Ac 7s 2d", "5h 4h 3h Kd Kh"]


def plays(seats, actions, bot):
    """How often this bot stays in, among average players."""
    seat = tracked(seats, actions).hand.betting.to_act
    bots = " ".join(bot if each == seat else "average" for each in range(seats))
    return 1 - rate(tracked(seats, actions, bots=bots), FOLD)


def mean_rate(bots, seats, actions, move, kinds=tuple(Made)):
    rates = []
    for board in BOARDS[:20]:
        play = tracked(seats, actions, bots=bots, board=board)
        among = np.isin(texture_of(play.hand.board).made, kinds) * avoiding(play.hand.board)
        rates += [rate(play, move, among)] if among.any() else []
    return np.mean(rates)


def is_rising(figures):
    return all(low < high for low, high in pairwise(figures))


@cache
def measured(bot, hands=30_000):
    return simulate(SimulationPlan(DEFAULT, parse_hero(bot), hands))


def holdings_that_beat(board):
    """For each holding, how many of those that could be out against it are better."""
    values = texture_of(board).values
    is_apart = HOLDING_BITS[:, None] & HOLDING_BITS == 0
    return ((values > values[:, None]) & is_apart).sum(axis=1)


@pytest.mark.long
@pytest.mark.parametrize(
    ("preset", "vpip", "pfr", "aggression"),
    [
        ("rock", (8, 14), (2, 6), (0.7, 1.5)),
        ("regular", (16, 23), (8, 14), (1.7, 3)),
        ("average", (28, 42), (4, 9), (0.6, 1.3)),
        ("station", (45, 70), (0, 5), (0.2, 0.7)),
        ("lag", (28, 40), (15, 25), (1.7, 3.2)),
        ("maniac", (55, 85), (30, 60), (2, 5)),
    ],
)
def test_a_preset_measures_as_its_name_says(preset, vpip, pfr, aggression):
    counts = measured(preset).totals.counts[0]
    assert vpip[0] <= 100 * counts["vpip"].share <= vpip[1]
    assert pfr[0] <= 100 * counts["pfr"].share <= pfr[1]
    assert aggression[0] <= counts.aggression_factor <= aggression[1]


def test_the_default_table_reaches_a_showdown_as_often_as_people_do():
    seats = measured("regular").totals.counts
    assert (
        0.35
        < sum(each["showdown"].times for each in seats)
        / sum(each["showdown"].chances for each in seats)
        < 0.45
    )


def test_a_regular_seldom_limps_first_in():
    table, opens = TrainingTable(TABLES["six-max"].bots), np.zeros(3)
    for number in range(1, 601):
        hand = TrainingHand.start(table, 1, number, table.fresh_stacks, parse_style("regular"))
        if not hand.betting.is_over and all(each.move is FOLD for each in hand.betting.log):
            opens += hand.state.policy().mean(axis=1)
    assert opens[CALL] < 0.1 * (opens[CALL] + opens[RAISE])


@pytest.mark.long
@pytest.mark.parametrize("preset", ["average", "regular"])
@pytest.mark.parametrize("slider", SLIDERS)
def test_each_slider_moves_its_statistic_one_way_over_its_whole_travel(preset, slider):
    def statistic(setting):
        bot = str(replace(PRESETS[preset], **{slider: setting}))
        if slider == "position":
            return plays(10, "fold " * 7, bot) - plays(10, "", bot)
        counts = measured(bot, 6_000).totals.counts[0]
        return {
            "looseness": [counts["vpip"].share],
            "aggression": [counts["pfr"].share, counts.aggression_factor],
            "stubbornness": [counts["showdown"].share],
        }[slider]

    by_setting = np.array([statistic(setting) for setting in range(0, 101, 20)])
    assert (np.diff(by_setting, axis=0) > 0).all()


@pytest.mark.parametrize(
    ("slider", "seats", "actions", "move", "sign"),
    [
        ("looseness", 10, "call fold fold", FOLD, -1),
        ("looseness", 2, "", FOLD, -1),
        ("aggression", 10, "fold fold fold", RAISE, 1),
        ("aggression", 6, f"{TWO_OF_SIX} check", RAISE, 1),
        ("stubbornness", 4, FOUR_WAY_BETS[0], FOLD, -1),
        ("stubbornness", 2, HEADS_UP_BETS[2], FOLD, -1),
    ],
)
def test_even_a_small_step_of_a_slider_counts(slider, seats, actions, move, sign):
    play = tracked(seats, actions)

    def chance(setting):
        bot = new_bot(replace(PRESETS["average"], **{slider: setting}))
        return rate(play._replace(reads=play.reads._replace(styles=(bot,) * seats)), move)

    assert is_rising([sign * chance(setting) for setting in range(0, 101, 5)])


@pytest.mark.parametrize(
    ("seats", "actions"), [(2, HEADS_UP_BETS[1]), (4, FOUR_WAY_BETS[0]), (6, f"{TWO_OF_SIX} bet")]
)
def test_a_station_folds_far_less_than_a_rock(seats, actions):
    station, rock = (mean_rate(bot, seats, actions, FOLD) for bot in ("station", "rock"))
    assert station < 0.7 * rock


@pytest.mark.parametrize("preset", PRESETS)
def test_a_blind_defends_more_than_another_seat_and_most_against_a_late_raiser(preset):
    assert is_rising([plays(10, "raise " + "fold " * folds, preset) for folds in (6, 7, 8)])
    raisers = ["fold " * n + "raise " + "fold " * (8 - n) for n in (0, 4, 6, 7)]
    assert is_rising([plays(10, actions, preset) for actions in raisers])


@pytest.mark.parametrize(("seats", "start"), [(2, "call check"), (6, TWO_OF_SIX)])
def test_a_regular_calls_a_maniac_down_lighter(seats, start):
    actions, others = f"{start} / check check / bet call / bet", " average" * (seats - 2)
    maniac, average, rock = (
        mean_rate(f"{bettor} regular{others}", seats, actions, FOLD)
        for bettor in ("maniac", "average", "rock")
    )
    assert maniac < 0.8 * average
    assert average < rock


@pytest.mark.parametrize(("seats", "start"), [(2, "call check"), (6, TWO_OF_SIX)])
def test_a_regular_value_bets_a_station_thinner_and_bluffs_it_less(seats, start):
    def bets(opponent, *kinds):
        bots = f"{opponent} regular" + " average" * (seats - 2)
        return mean_rate(bots, seats, start + " check" * 5, RAISE, kinds)

    pairs = Made.WEAK_PAIR, Made.SECOND_PAIR
    assert bets("station", *pairs) > 1.15 * bets("average", *pairs)
    assert bets("station", Made.NOTHING) < 0.7 * bets("average", Made.NOTHING)


@pytest.mark.parametrize("bot", ["0/0/0/0", "100/100/100/100"])
@pytest.mark.parametrize("checks", [0, 3, 6])
def test_every_legal_move_keeps_a_chance_except_folding_the_nuts(bot, checks):
    for board in BOARDS[:6] + AWKWARD_BOARDS:
        play = tracked(3, "call call check " + "check " * checks + "bet raise", bot, board=board)
        policy, possible = play.policy(), avoiding(play.hand.board)
        is_nuts = holdings_that_beat(play.hand.board) == 0
        assert policy[[CALL, RAISE]].min() >= SMALL
        assert ((policy[FOLD] == 0) == is_nuts)[possible].all()


def test_it_never_folds_aces_before_the_flop_or_when_checking_is_free():
    folds = tracked(10, "raise raise raise", "0/0/0/0").policy()[FOLD]
    assert ((folds == 0) == parse_range("AA")).all()
    for actions in ("call call", "call call check", "call call check / check check check"):
        assert not tracked(3, actions, "0/0/0/0").policy()[FOLD].any()


@pytest.mark.parametrize("preset", PRESETS)
def test_even_a_tight_bot_keeps_the_best_starting_hands(preset):
    def folds(actions, hands):
        return tracked(10, actions, preset).policy()[FOLD][parse_range(hands) > 0].max()

    assert folds("", "JJ+, AK") < 0.02
    assert folds("raise", "QQ+, AKs") < 0.01
    assert folds("raise", "JJ, AKo") < 0.1
    assert folds("raise raise", "KK") < 0.01


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(("seats", "start"), [(2, "call check"), (6, TWO_OF_SIX)])
def test_it_seldom_checks_back_the_nuts_or_calls_the_river_with_nothing(preset, seats, start):
    def chance(last, move, cards):
        play = tracked(seats, f"{start} {'check ' * 4} {last}", preset, board="Ks Qs 9s 7c 5d")
        return play.policy()[move, holding_of(parse_cards(cards))]

    assert chance("check", CALL, "JsTs") < 0.06
    assert chance("bet", CALL, "3h2c") < 0.03


def test_past_four_bets_it_raises_only_with_a_near_lock():
    war, raises_freely = "call check / check check / bet raise raise raise", 0
    for board in BOARDS[:10] + AWKWARD_BOARDS:
        play = tracked(2, war, "100/0/100/100", board=board)
        raising = play.policy()[RAISE] > SMALL
        assert holdings_that_beat(play.hand.board)[raising].max(initial=0) <= 8
        raises_freely += play.policy()[RAISE].max() > 0.1
    assert raises_freely > 10
    raises = tracked(2, "raise raise raise", "100/0/100/100").policy()[RAISE]
    assert ((raises > SMALL) == parse_range("AA")).all()


@pytest.mark.parametrize("preset", PRESETS)
def test_it_calls_a_few_chips_into_a_large_pot(preset):
    for stacks in ([21, 500, 500], [500, 21, 500]):  # the bettor is short, or it is
        assert mean_rate(preset, stacks, "raise call call / bet", FOLD) < 0.06


def test_with_position_at_its_highest_it_checks_weak_hands_to_the_aggressor():
    def bets(position, actions, kinds):
        return mean_rate(f"42/{position}/68/50", 2, actions, RAISE, kinds)

    weak, good = [Made.NOTHING], [Made.TOP_PAIR]
    assert bets(100, "raise call", weak) < bets(80, "raise call", weak) / 2
    assert bets(100, "raise call", good) > 0.8 * bets(80, "raise call", good)
    assert bets(100, "raise call / check", weak) > 0.8 * bets(80, "raise call / check", weak)


def with_setup(actions, **changes):
    hand = dealt(6)
    betting = Betting.start(replace(hand.betting.setup, **changes))
    play = HandWithReads(hand._replace(betting=betting), Reads.start((parse_style("regular"),) * 6))
    for move in moves(actions):
        play = play.apply(move)
    return play.policy()


@pytest.mark.parametrize(
    "changes",
    [{"antes": (2,) * 6}, {"blinds": (5, 10, 0, 0, 0, 10)}, {"stacks": (25,) * 6}],
    ids=["antes", "an extra blind", "short stacks"],
)
def test_it_still_raises_good_cards_and_folds_bad_ones_in_an_unusual_game(changes):
    policy = with_setup("fold", **changes)
    assert policy[RAISE, holding_of(parse_cards("KsKh"))] > 0.7
    assert policy[FOLD, holding_of(parse_cards("7s2h"))] > 0.85


def test_having_posted_it_checks_bad_cards_and_raises_good_ones():
    policy = with_setup("call fold", blinds=(5, 10, 0, 0, 10, 0))
    assert policy[CALL, holding_of(parse_cards("7s2h"))] > 0.8
    assert policy[RAISE, holding_of(parse_cards("KsKh"))] > 0.6
