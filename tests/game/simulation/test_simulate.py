import tomllib
from dataclasses import replace

import pytest
from django.core.management import CommandError

from bots.brains import SLIDERS_1
from bots.style import HUMAN, parse_style
from bots.tables import TABLES
from game.simulation.heroes import parse_hero
from game.simulation.kernels import STATISTICS
from game.simulation.simulation import SimulationPlan, play_at_table, play_batch, simulate
from game.table.coaching import analysis_of
from game.table.training_hand import TrainingHand
from game.table.training_table import TrainingTable
from holdem.rules import CALL
from holdem.statistics import Winnings
from holdem.streams import LARGEST_SEED
from tests import cheats, pokerkit_peer
from tests.hands import command, command_json, contrary_brain

DEFAULT, TOUGH = (TrainingTable(TABLES[name].bots) for name in ("default", "tough"))
# As that release printed them.
RELEASE_1_NETS = {
    "lag": [195, 308, 49, 253, -942, 137],
    "always-call": [-2870, 1024, 731, 915, -284, 484],
}


def test_a_result_has_the_usual_band():
    winnings = Winnings()
    for net in (24, -8) * 50:
        winnings.record(net)
    assert winnings.per_100(big_bet=8) == 100
    assert winnings.band(big_bet=8) == pytest.approx(1.96 * 100 * 2 / 99**0.5, rel=1e-4)


def test_the_report_covers_every_seat_and_chips_add_up():
    seats = "--seats", "Rock, house 10 / 20/30/40,"
    report = command_json("simulate", "--hands", "300", "--deals", "500", *seats, "--versus", "lag")
    assert [seat["profile"] for seat in report["seats"]] == [
        "coach",
        "rock",
        "house",
        "10/20/30/40",
    ]
    assert sum(seat["net"] for seat in report["seats"]) == 0
    alone = command_json(
        "simulate", "--hands", "300", "--seats", "rock,house,10/20/30/40", "--hero", "lag"
    )
    lead = report["seats"][0]["big_bets_per_100"] - alone["seats"][0]["big_bets_per_100"]
    assert report["rivals"][0]["difference"] == pytest.approx(lead)


def test_a_hero_against_itself_differs_by_nothing():
    report = command_json("simulate", "--hands", "100", "--hero", "lag", "--versus", "lag")
    (versus,) = report["rivals"]
    assert (versus["difference"], versus["band"]) == (0, 0)


def test_the_bots_read_any_hero_as_a_human():
    dealt = TrainingHand.start(DEFAULT, 1, 1, DEFAULT.fresh_stacks, parse_style("maniac"))
    assert dealt.state.reads.images[dealt.seat] == HUMAN.profile


@pytest.mark.parametrize(
    ("table", "buy_in", "seed"),
    [("default", 25, 0), ("wild", 2, LARGEST_SEED), ("six-max", 3, 77), ("heads-up", 25, 10**9)],
)
def test_compiled_hands_are_the_very_hands_that_the_table_deals(table, buy_in, seed):
    table = TrainingTable(TABLES[table].bots, 6, buy_in)
    plan = SimulationPlan(table, parse_hero("maniac"), 0, seed, rivals=(parse_hero("10/90/40/70"),))
    assert_both_play_alike(plan)


def test_each_compiled_seat_plays_by_the_weights_of_its_own_brain(tmp_path):
    first, second, *rest = TABLES["six-max"].bots
    table = TrainingTable((first, second.with_brain(contrary_brain(tmp_path)), *rest))
    assert_both_play_alike(SimulationPlan(table, parse_hero("lag"), 0))


@pytest.mark.parametrize(("seats", "buy_in"), [("sound", 25), ("sound maniac sound station", 3)])
def test_so_does_the_sound_player_among_bots_with_sliders(seats, buy_in):
    table = TrainingTable(
        tuple(map(parse_style, seats.split())), 4, buy_in, TABLES["card-room"].rake
    )
    assert_both_play_alike(
        SimulationPlan(table, parse_hero("sound"), 0, rivals=(parse_hero("lag"),))
    )


def assert_both_play_alike(plan):
    assert plan.is_compiled
    for indexes in [*(range(n, n + 1) for n in range(40)), range(10**10 - 60, 10**10)]:
        compiled, at_table = (play(plan, indexes)[0] for play in (play_batch, play_at_table))
        for part in ("winnings", "rivals", "leads"):
            assert getattr(compiled, part) == getattr(at_table, part)
        for ours, theirs in zip(compiled.counts, at_table.counts, strict=True):
            assert [ours[key] for key in STATISTICS] == [theirs[key] for key in STATISTICS]


def test_any_other_seat_or_output_is_played_at_the_table():
    plan = SimulationPlan(DEFAULT, parse_hero("regular"), 1)
    changes = [
        {"table": DEFAULT.with_brain(SLIDERS_1)},
        {"table": TrainingTable((parse_style("house"), *DEFAULT.bots[1:]))},
        {"hero": plan.hero.with_brain(SLIDERS_1)},
        {"hero": cheats.EVERY_FLOP},
        {"rivals": (plan.hero, cheats.ALWAYS_CALL)},
        {"audit": True},
        {"export": "phh"},
    ]
    assert plan.is_compiled
    assert not any(replace(plan, **change).is_compiled for change in changes)


@pytest.mark.parametrize(("hero", "nets"), RELEASE_1_NETS.items())
def test_the_first_bots_give_the_results_of_release_1(hero, nets):
    arguments = "--hands", 300, "--seed", 5, "--table", "six-max", "--hero", hero
    report = command_json("simulate", *arguments, "--brain", "Sliders-1")
    assert [seat["net"] for seat in report["seats"]] == nets


def test_the_tables_and_the_plot_are_drawn_even_for_one_hand(tmp_path):
    for hands in ("1", "250"):
        output = command(
            "simulate",
            "--hands",
            hands,
            "--table",
            "heads-up",
            "--deals",
            "500",
            "--audit",
            "--versus",
            "textbook",
            "--plot",
            tmp_path / "a.svg",
        )
        assert "Brier score" in output
        assert "<svg" in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize("table", ["wild", "heads-up"])
def test_pokerkit_replays_exported_hands_to_the_same_stacks(tmp_path, table):
    path = tmp_path / "hands.phhs"
    command("simulate", "--hands", "250", "--table", table, "--hero", "lag", "--export", path)
    hands = tomllib.loads(path.read_text(encoding="utf-8"))
    assert list(hands) == [str(number) for number in range(1, 251)]
    for fields in hands.values():
        assert pokerkit_peer.replay(fields) == fields["finishing_stacks"]


def test_an_exported_hand_is_analysed_as_it_was_at_the_table(tmp_path):
    command(
        "simulate",
        "--hands",
        "6",
        "--seats",
        "maniac",
        "--hero",
        "always-call",
        "--export",
        tmp_path / "a.phhs",
    )
    table = TrainingTable((parse_style("maniac"),))
    dealt = TrainingHand.start(table, 0, 2, table.fresh_stacks)
    for decision in command_json("review", tmp_path / "a.phhs")["hands"][1]["decisions"]:
        equity = analysis_of(dealt).equity
        assert decision["equity"] == pytest.approx(equity.value, abs=3 * equity.band + 1e-12)
        dealt = dealt.act(CALL)
    assert dealt.betting.is_over


@pytest.mark.long
def test_the_audit_passes_and_fails_when_the_coach_has_the_wrong_profiles():
    plan = SimulationPlan(
        TrainingTable(TABLES["six-max"].bots),
        cheats.ALWAYS_CALL,
        hands=600,
        deals=200,
        audit=True,
    )
    audit = simulate(plan).to_json()["audit"]
    assert audit["ok"]
    assert audit["brier"]["ranges"] < audit["brier"]["random"]
    wrong = simulate(
        replace(plan, believed=(HUMAN, *[replace(parse_style("rock"), is_human=True)] * 5))
    ).to_json()["audit"]
    assert not wrong["ok"]
    for table in ("equity", "folds", "values"):
        assert any(row["ok"] is False for row in wrong[table])


@pytest.mark.long
@pytest.mark.sqlite_only
def test_the_coach_beats_a_regular_on_the_same_cards():
    rivals = "--versus", "textbook", "--versus", "regular"
    report = command_json(
        "simulate", "--table", "heads-up", "--hands", 1200, "--deals", 300, *rivals
    )
    assert [rival["profile"] for rival in report["rivals"]] == ["textbook", "regular"]
    assert report["rivals"][1]["difference"] > report["rivals"][1]["band"]


@pytest.mark.long
@pytest.mark.parametrize(
    "hero", [cheats.ALWAYS_CALL, cheats.ALWAYS_RAISE, cheats.EVERY_HAND], ids=lambda hero: hero.name
)
def test_a_crude_strategy_loses_at_the_tough_table(hero):
    seat = simulate(SimulationPlan(TOUGH, hero, hands=2_500)).to_json()["seats"][0]
    assert seat["big_bets_per_100"] + seat["band"] < 0


@pytest.mark.long
def test_following_the_coach_plays_the_charts_share_of_hands():
    coach = parse_hero("coach")

    def to_the_flop(dealt, deals):  # nothing after it counts here
        if dealt.view.board:
            return dealt.act(dealt.betting.legal_moves[0])
        return coach.take_turn(dealt, deals)

    plan = SimulationPlan(DEFAULT, replace(coach, take_turn=to_the_flop), hands=3_000)
    seat = simulate(plan).to_json()["seats"][0]
    assert 0.17 <= seat["vpip"] <= 0.22
    assert 0.08 <= seat["pfr"] <= 0.12


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--table", "soft"], "invalid choice: 'soft'"),
        (["--seats", "rock,shark"], "“shark” is not a bot. Give one of rock, .*, house, sound, or"),
        (["--seats", "1/2/300/4"], "Aggression is a whole number"),
        (["--seats", "rock," * 10], "1 to 9 bots"),
        (["--brain", "house-1"], "invalid choice: 'house-1'"),
        (["--preflop", "hunch"], "--preflop"),
        (["--mistake-for", "rock"], "needs --audit"),
        (["--hero", "me"], "may also be coach"),
        (["--hands", "0"], "--hands: “0”"),
        (["--export", "hands.csv"], "must end in .phhs"),
        (["--plot", "nowhere/a.svg"], "no folder"),
    ],
)
def test_bad_input_gets_one_line(arguments, message):
    with pytest.raises(CommandError, match=message) as refusal:
        command("simulate", *arguments)
    assert "\n" not in str(refusal.value)
