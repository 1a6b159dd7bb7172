"""`fit`, on hands that are simulated here."""

import gzip
import lzma
from dataclasses import replace

import numpy as np
import pytest
from django.core.management import CommandError

from bots.brains import SLIDERS_2
from bots.brains.brain import Brain, Network
from bots.fitting.fit import fit
from bots.fitting.hands import gather
from bots.network import POPULATION, tendencies_of
from bots.profile import AVERAGE
from bots.style import Style
from bots.tendencies import Choice, choices_in
from coach.audit.habits import played_by_bots
from holdem import histories
from holdem.histories import Record
from holdem.holdings import HOLDINGS
from holdem.money import DOLLARS
from holdem.rules import CALL, FOLD, RAISE, Setup
from holdem.streams import Stream
from tests.hands import command, command_json, played, tracked
from tests.rates import rate

HAS_A_SEVEN = (HOLDINGS // 4 == 5).any(axis=1)
HAS_A_KING = (HOLDINGS // 4 == 11).any(axis=1) & ~HAS_A_SEVEN
NAMES = ("Ann", "Bo", "Cy")


def superstitious(public, profile):
    """Before the flop it raises sevens and folds kings. After it, the cards have no say."""
    policy = np.tile([[0.15], [0.7], [0.15]], len(HOLDINGS))
    if not public.board:
        policy[:, HAS_A_SEVEN], policy[:, HAS_A_KING] = [[0], [0.1], [0.9]], [[0.9], [0.1], [0]]
    for move in {FOLD, RAISE} - set(public.betting.legal_moves):
        policy[CALL] += policy[move]
        policy[move] = 0
    return policy


def recorded(hand, number=1, names=NAMES, **more):
    """With only the cards that a showdown shows."""
    seen = hand._replace(holes=hand.view(-1).holes, runout=hand.board)
    return Record(str(number), names[: len(hand.holes)], seen, DOLLARS, hand.outcome().net, **more)


def simulated(hands):
    setup, styles = Setup.standard(10, (500,) * 3), (Style(AVERAGE, Brain("", 1, superstitious)),)
    return [recorded(played_by_bots(setup, styles * 3, Stream(n)), n) for n in range(1, hands + 1)]


def as_text(records):
    return "".join(histories.write(record, "phh", int(record.id)) for record in records)


def policy_of(file, actions=""):
    brain = SLIDERS_2._replace(decide=Network(str(file)))
    return tracked(3, actions, str(POPULATION), brain)


@pytest.mark.long
def test_a_fit_recovers_a_planted_habit_though_folded_cards_are_never_shown(tmp_path):
    path, out = tmp_path / "hands.phhs.xz", tmp_path / "weights.npz"
    path.write_bytes(lzma.compress(as_text(simulated(4_000)).encode(), preset=0))
    report = command_json("fit", path, "--out", out, "--passes", 12)
    assert (report["fitted"], report["held_out"]) == (3_800, 200)
    assert report["shown_cards"]["value"] > 0
    assert report["next_action"]["value"] < 1.25

    play, others = policy_of(out), ~HAS_A_SEVEN & ~HAS_A_KING
    assert rate(play, RAISE, HAS_A_SEVEN) > 0.75
    assert rate(play, FOLD, HAS_A_KING) > 0.7
    assert rate(play, CALL, others) == pytest.approx(0.7, abs=0.07)


@pytest.mark.parametrize(("unchosen", "folds"), [((), 0.5), ((0,), 0)])
def test_a_departure_teaches_nothing(unchosen, folds, tmp_path):
    stays = recorded(played(3, "raise fold fold"))
    leaves = recorded(played(3, "fold fold"), unchosen=unchosen)
    strangers = [tuple(f"{name} {number}" for name in NAMES) for number in range(400)]
    pairs = zip([stays, leaves] * 200, strangers, strict=True)
    hands, population = gather(replace(record, names=names) for record, names in pairs)
    fit(hands, np.arange(400), population, passes=4).save(file := tmp_path / "weights.npz")
    assert rate(policy_of(file), FOLD) == pytest.approx(folds, abs=0.1)


def test_a_players_sliders_come_from_their_other_hands_alone():
    folds = [recorded(played(3, "fold fold"))] * 50
    loner = recorded(played(3, "raise fold fold"), names=("Ann", "Bo", "Di"))
    hands, _ = gather([*folds, loner, replace(loner, names=NAMES)])
    assert tuple(hands.tendencies[-4]) == tendencies_of(POPULATION)
    assert hands.tendencies[-1, 0] < 0


def test_a_mucked_hand_is_known_to_have_lost():
    hand = played(2, "call check" + " check check" * 3, holes="JdJc 4d5d")
    record = recorded(hand)
    mucked = replace(record, hand=record.hand._replace(holes=(hand.holes[0], ())))
    hands, _ = gather([mucked])
    assert hands.lost_to.tolist() == [0, hand.values()[0]]
    assert not hands.is_fair[0]
    assert gather([record])[0].is_fair[0]


def test_a_bad_hand_is_skipped_with_its_reason(tmp_path):
    path = tmp_path / "hands.phhs.gz"
    text = as_text(simulated(3)).replace("small_bet = 10", "small_bet = 'ten'", 1)
    path.write_bytes(gzip.compress(text.encode()))
    output = command("fit", path, "--out", tmp_path / "weights.npz", "--passes", 1)
    assert "[1] at line 1: The field “small_bet” holds “ten”" in output
    assert "Hands fitted: 2." in output


@pytest.mark.parametrize(
    ("name", "out", "message"),
    [
        ("notes.txt", "w.npz", "notes.txt has no usable hands"),
        ("notes.xz", "w.npz", "not really a .xz file"),
        ("notes.txt", "w.txt", "must end in .npz"),
        ("notes.txt", "nowhere/w.npz", "no folder"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(tmp_path, name, out, message):
    (tmp_path / name).write_text("Some notes about poker.")
    with pytest.raises(CommandError, match=message) as refusal:
        command("fit", tmp_path / name, "--out", tmp_path / out)
    assert "\n" not in str(refusal.value)
    assert not (tmp_path / out).exists()


def test_a_check_made_for_an_absent_player_says_nothing_of_them():
    hand = played(2, "call check / bet fold")
    present, absent = (list(choices_in(recorded(hand, unchosen=steps))) for steps in ((), (1,)))
    (left_out,) = set(present) - set(absent)
    assert left_out[:2] == (hand.betting.log[1].seat, Choice.RAISES_PREFLOP)


def test_players_who_are_named_by_position_are_strangers_in_every_hand():
    texts = ["raise fold fold", "fold raise fold"] * 20
    named, anonymous = (
        gather(recorded(played(3, text), is_anonymous=hidden) for text in texts)[0].tendencies
        for hidden in (False, True)
    )
    assert named.any()
    assert not anonymous.any()
