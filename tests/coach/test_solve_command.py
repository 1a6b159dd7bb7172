import pytest
from django.core.management import CommandError

from tests.hands import command, command_json
from tests.holdem.solver.test_solver import SOLVED

CASE = SOLVED[0]
SPOT = (*CASE["ranges"], "--board", CASE["board"], "--pot", "100", "--bet", "20")


def solved(*more):
    report = command_json("solve", *SPOT, *more)
    assert report.pop("seconds") > 0
    return report


def test_the_json_has_each_players_value_and_every_line_of_the_street():
    report = solved()
    first, second = report["players"]
    assert first["value"] == pytest.approx(54.2609, abs=report["exploitability"])
    assert first["value"] + second["value"] == pytest.approx(100, abs=1e-4)
    counted = command_json("equity", *CASE["ranges"], "--board", CASE["board"])["players"]
    for ours, theirs in zip(report["players"], counted, strict=True):
        assert all(ours[key] == theirs[key] for key in ("range", "combos", "equity"))
    assert (report["stopped_by"], report["exploitability"] < 0.1) == ("accuracy", True)
    lines = {check + "r" * bets for check in ("", "c") for bets in range(5)}
    assert report["strategy"].keys() == report["values"].keys() == lines
    assert len(report["strategy"][""]) == first["combos"]
    assert report["strategy"]["cr"]["9d9c"] == pytest.approx(
        {"fold": 0, "call": 0, "raise": 1}, abs=0.01
    )
    assert report["strategy"]["rrrr"]["9d9c"].keys() == {"fold", "call"}
    assert report["values"]["r"]["AsAh"]["fold"] == 0
    assert report["weights"]["cr"]["9d9c"] == report["strategy"][""]["9d9c"]["call"]
    for holdings in report["strategy"].values():
        assert all(sum(each.values()) == pytest.approx(1) for each in holdings.values())


def test_the_tables_give_the_values_the_lines_and_the_opening_move():
    printed = command("solve", *SPOT)
    for text in ("54.26", "check, bet ", "KQo", "It stopped on reaching the accuracy."):
        assert text in printed
    assert "stopped at the limit" in command("solve", *SPOT, "--iterations", "3")


def test_its_limits_and_the_tables_rules_can_be_chosen():
    assert solved("--accuracy", "0.01%")["exploitability"] < 0.01
    assert solved("--iterations", "3")["stopped_by"] == "iterations"
    assert solved("--cap", "1")["strategy"].keys() == {"", "c", "r", "cr"}
    assert solved("--stack", "30")["strategy"].keys() == {"", "c", "r", "cr", "rr", "crr"}
    raked = solved("--rake", "10%, $4, $1")["players"]
    assert sum(each["value"] for each in raked) == pytest.approx(95, abs=1e-4)


def test_amounts_and_cards_are_read_as_people_type_them():
    assert solved("--board", "K♠ 9♥ 5♦ 2♥ 7♣", "--pot", "$100.00", "--bet", " 20") == solved()
    cents = solved("--pot", "2.50", "--bet", "0,50")
    assert (cents["pot"], cents["players"][0]["value"]) == (
        2.5,
        pytest.approx(54.26 / 40, abs=0.003),
    )


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ((*SPOT, "--board", "Ks9h5d"), "starts at the turn or the river.*sound player"),
        (("AA", *SPOT), "two players, and this one has 3"),
        (SPOT[1:], "two players, and this one has 1"),
        (("AsAh", "AsKd", *SPOT[2:]), "cannot both be dealt"),
        (("AA", "KX", *SPOT[2:]), "Second range: “KX”"),
        ((*SPOT, "--board", "KsKs5d2h"), "Board: “Ks” is named twice"),
        *(
            ((*SPOT, "--pot", pot), "is not an amount")
            for pot in ("0", "-5", "nan", "1e99", "1.234")
        ),
        ((*SPOT, "--pot", "0.1"), "over 100 times the pot"),
        ((*SPOT, "--accuracy", "0"), "not a percentage"),
        ((*SPOT, "--rake", "0,0,100"), "whole pot"),
    ],
)
def test_what_cannot_be_solved_gets_one_clear_line(arguments, said):
    with pytest.raises(CommandError, match=said) as refusal:
        command("solve", *arguments)
    assert "\n" not in str(refusal.value)
