from collections import Counter

import pytest

from coach.chart import GROUP_OF, ROW_FOR, chart_spot
from holdem.holdings import CELL_OF, CELLS, GRID, cards_of
from holdem.rules import CALL, FOLD, RAISE
from tests.hands import played

# Ten seats. A letter an action, from under the gun; then the worst group to raise, and to call.
CELLS_OF_THE_CHART = [
    *[("f" * folds, 4, 4) for folds in (0, 1, 2)],
    *[("f" * folds, 5, 5) for folds in (3, 4, 5)],
    ("ffffff", 6, 6),
    ("fffffff", 8, 8),
    ("ffffffff", 7, 8),
    ("cf", 3, 6),
    ("cff", 4, 7),
    ("cfffff", 5, 8),
    ("cffffff", 5, 8),
    ("cfffffff", 3, 8),
    ("cffffffff", 4, 9),
    *[("r" + "f" * folds, 2, 3) for folds in (0, 2, 5, 6, 7)],
    *[("fffr" + "f" * folds, 2, 4) for folds in (0, 2, 3, 4)],
    ("ffffffr", 4, 5),
    ("fffffffr", 4, 5),
    ("rffffffff", 2, 7),
    ("crfffffff", 2, 7),
    ("rcfffffff", 2, 8),
    ("fffffrfff", 2, 8),
    *[(actions, 3, 8) for actions in ("ffffffrff", "fffffffrf", "ffffffffr")],
    *[("rr" + "f" * folds, 1, 2) for folds in (0, 1, 4, 5, 6)],
    ("rrfffffff", 1, 3),
    ("rrffffffff", 1, 9),
    ("rrrfffffff", 0, 8),  # capped, so group 1 can only call
    ("crffffffff", 1, 9),
    ("crrfffffff", 0, 4),
]


def spot(letters, hand, stacks=10):
    words = {"f": "fold", "c": "call", "r": "raise"}
    state = played(stacks, " ".join(words[letter] for letter in letters))
    seat, hole = state.betting.to_act, cards_of((CELLS[hand] == CELL_OF).argmax())
    return chart_spot(state.view(seat)._replace(holes=((),) * seat + (hole,)))


def test_each_group_has_its_number_of_holdings():
    sizes = Counter(GROUP_OF[GRID[cell]] for cell in CELL_OF)
    assert [sizes[group] for group in range(1, 10)] == [28, 30, 34, 50, 98, 68, 102, 132, 784]


@pytest.mark.parametrize(("letters", "raise_with", "call_with"), CELLS_OF_THE_CHART)
def test_every_hand_in_every_cell(letters, raise_with, call_with):
    is_crowded = len(letters[len(letters) // 10 :].replace("f", "")) >= 2
    for hand, group in GROUP_OF.items():
        bonus = is_crowded and not hand.endswith("o") and 2 <= group <= 8
        expected = RAISE if group <= raise_with else CALL if group - bonus <= call_with else FOLD
        assert spot(letters, hand).advice is expected, hand


def test_those_cells_cover_every_row():
    assert {spot(letters, "AA").row for letters, *_ in CELLS_OF_THE_CHART} == set(ROW_FOR.values())


def test_a_player_who_has_folded_is_no_longer_in():
    assert spot("ccrfffffff" + "f", "AA").opponents_in == 1


def test_heads_up_the_button_uses_the_buttons_rows():
    assert spot("", "54o", stacks=2).advice is RAISE
    assert spot("r", "99", stacks=2).advice is RAISE


def test_past_four_bets_only_aces_and_kings_raise():
    advice = [spot("rrr", hand, stacks=2).advice for hand in ("AA", "KK", "QQ", "AKs")]
    assert advice == [RAISE, RAISE, CALL, CALL]


def test_an_all_in_for_less_than_half_a_raise_is_a_limp():
    assert spot("r", "AA", stacks=[500, 500, 13, 500]).row.facing == "Limpers, no raise"


@pytest.mark.parametrize(
    ("letters", "hand", "move", "off"),
    [
        ("", "77", RAISE, 1),
        ("", "72o", RAISE, 5),
        ("", "88", FOLD, 1),
        ("", "AA", CALL, 1),  # a row with no calls: as far as a raise, and at least 1
        ("", "22", CALL, 3),
        ("r", "AA", CALL, 2),
        ("r", "KJo", CALL, 2),
        ("rc", "77", CALL, 1),  # with the crowd's bonus
        ("rc", "88", FOLD, 1),
        ("rc", "88", RAISE, 2),
        ("crrfffffff", "AA", RAISE, 1),  # a row with no raises
        ("crrfffffff", "88", RAISE, 3),
        ("rrffffffff", "88", FOLD, 6),  # a row with no folds
        ("rrffffffff", "72o", FOLD, 1),
    ],
)
def test_groups_off(letters, hand, move, off):
    assert spot(letters, hand).groups_off(move) == off
