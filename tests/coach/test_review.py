from itertools import count, islice

import pytest
from django.core.management import CommandError

from coach import bulk_review
from coach.bulk_review import grade_all
from holdem import histories, workers
from holdem.holdings import holding_of
from tests.hands import command, command_json, history
from tests.holdem.test_phh import HAND
from tests.sound import policy


@pytest.fixture
def saved(tmp_path):
    def save(text, name="night.phh"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


def test_every_player_whose_cards_are_known_is_graded(saved):
    (hand,) = command_json("review", saved(HAND.replace("7c2d", "????")))["hands"]
    assert (hand["id"], hand["net"], hand["next"]) == (
        "night",
        {"Zoë": -2, "Bo": -12, "Cy": 14},
        None,
    )
    assert {decision["player"] for decision in hand["decisions"]} == {"Bo", "Cy"}
    opening, call = hand["decisions"][0], hand["decisions"][4]
    assert [opening[key] for key in ("group", "groups_off", "chose", "grade")] == [
        2,
        0,
        "raise",
        "best",
    ]
    assert [call[key] for key in ("street", "pot", "to_call", "group")] == ["flop", 22, 4, None]
    assert call["textbook_values"]["call"] == pytest.approx(call["equity"] * 26 - 4)
    assert list(hand["decisions"][2]["values"]) == ["call", "raise"]


def test_each_decision_has_the_sound_players_chance_of_each_legal_action(saved):
    (hand,) = command_json("review", saved(HAND))["hands"]
    (record,) = histories.read(HAND.encode(), "night")
    turns = zip(hand["decisions"], history(record.hand), strict=False)
    for decision, before in turns:
        holding = holding_of(before.holes[before.betting.to_act])
        chances = policy(before.betting, before.board)[:, holding]
        assert decision["sound"] == {
            move.text: chances[move] for move in before.betting.legal_moves
        }
    assert hand["decisions"][0]["sound"]["raise"] > 0.99


def test_a_named_hero_is_graded_alone(saved):
    (hand,) = command_json("review", saved(HAND), "--hero", "zoë")["hands"]
    assert [decision["player"] for decision in hand["decisions"]] == ["Zoë"]
    with pytest.raises(CommandError, match="“Al” is not in this hand"):
        command("review", saved(HAND), "--hero", "Al")


def test_a_hand_that_stops_early_is_a_question(saved):
    (hand,) = command_json("review", saved(HAND[: HAND.index(" 'p2 cc', 'd db 5s'")] + "]"))[
        "hands"
    ]
    assert hand["net"] is None
    assert (hand["next"]["player"], hand["next"]["to_call"]) == ("p2", 4)
    assert hand["next"]["advice"] == max(hand["next"]["values"], key=hand["next"]["values"].get)
    assert not {"chose", "grade"} & set(hand["next"])


def test_a_fold_when_checking_was_free_is_graded(saved):
    text = HAND[: HAND.index("'p2 cc', 'p3 cbr 4'")] + "'p2 f']"
    fold = command_json("review", saved(text))["hands"][0]["decisions"][-1]
    assert (fold["chose"], fold["grade"]) == ("fold", "blunder")
    assert fold["cost"] + fold["missed"] == pytest.approx(fold["values"][fold["advice"]])


def test_bad_files_are_skipped_and_the_rest_are_read(saved, tmp_path):
    report = command_json(
        "review", saved("variant = 'NT'", "bad.phh"), tmp_path / "gone.phh", saved(HAND)
    )
    assert len(report["hands"]) == 1
    assert ["no-limit" in each["reason"] for each in report["skipped"]] == [True, False]


def test_the_table_shows_names_as_text(saved):
    output = command("review", saved(HAND.replace("'Bo'", '"[red]:smile:\\u001b[2J"')))
    assert "[red]:smile: [2J" in output
    assert "Raise to 8" in output


def test_real_hands_are_graded_and_other_games_skipped(real_histories):
    files = sorted(real_histories.glob("phh/wsop-*")) + sorted(
        real_histories.glob("not-for-us/*.phh")
    )
    report = command_json("review", *files, "--deals", "1000")
    assert len(report["hands"]) == 7
    assert all(hand["decisions"] for hand in report["hands"])
    assert "badugi" in report["skipped"][0]["reason"]


def test_the_guide_is_the_tables_unless_one_is_named(saved):
    def guides(*flag):
        (hand,) = command_json("review", saved(HAND), *flag)["hands"]
        return {decision["guide"] for decision in hand["decisions"]}

    assert (guides(), guides("--preflop", "chart")) == ({"values", None}, {"chart", None})


@pytest.mark.long
def test_more_jobs_change_no_result(tmp_path):
    file = tmp_path / "hands.txt"
    command("simulate", "--hands", 12, "--hero", "lag", "--export", file)
    alone, shared = (command_json("review", file, "--deals", 300, "--jobs", n) for n in (1, 2))
    assert alone == shared
    assert len(alone["hands"]) == 12


def test_hands_are_graded_before_the_rest_are_read(monkeypatch):
    monkeypatch.setattr(bulk_review, "BLOCK", 3)
    (text,), taken = histories.split(HAND.encode(), "night.phh"), count()
    endless = (text for _ in taken)
    with workers.local(1) as pool:
        graded = grade_all(endless, lambda record, reads: reads["Bo"].hands, pool)
        assert list(islice(graded, 4)) == [6, 6, 6, 9]
    assert next(taken) == 9
